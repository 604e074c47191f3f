"""What gets fixed, and what must not be."""

import json
from pathlib import Path

import pytest
import yaml

from tests.fix.samples import CONFIG, errors, indented, mend, vm, volumes
from tests.support.gitops import application, flux
from tests.support.programs import require
from tests.support.repos import commit, write
from vmgate.fix import loop

POLICY = """\
apiVersion: vim.vmware.com/v1alpha1
kind: VirtualMachineConfigPolicy
metadata: {name: zone-a, namespace: team-a}
spec:
  zone: zone-a
  syncMode: Disabled
"""
EXPORTED = """
annotations:
  kubectl.kubernetes.io/last-applied-configuration: |
    {"kind": "VirtualMachine"}
creationTimestamp: "2026-01-01T00:00:00Z"
resourceVersion: "12"
uid: 5c1f0a52-7d1e-4c0b-9a53-0e6f3b8d2a11
"""


def as_json(text):
    return json.dumps(yaml.safe_load(text), indent=4) + "\n"


def as_list(*texts):
    items = "".join("-" + indented(text)[1:] for text in texts)
    return f"apiVersion: v1\nkind: List\nitems:\n{items}"


MENDED = {
    "near match": (vm("powerStte: 'poweredOff'"), vm("powerState: 'PoweredOff'")),
    "quotes": (
        vm("", "labels: {version: 1.10, eu: no, mode: 0644}"),
        vm("", 'labels: {version: "1.10", eu: "no", mode: "0644"}'),
    ),
    "no quotes": (vm('minHardwareVersion: "21"'), vm("minHardwareVersion: 21")),
    "kind": (vm().replace("VirtualMachine", "Virtualmachine"), vm()),
    "name": (vm(name="123"), vm(name='"123"')),
    "min": (
        POLICY + "  memory:\n    max: 8Gi # cap\n# end\n",
        POLICY + "  memory:\n    max: 8Gi # cap\n    min: 0\n# end\n",
    ),
    "max": (POLICY + "  numCPUCores: {min: 2}\n", POLICY + "  numCPUCores: {min: 2, max: 0}\n"),
    "export": (vm("", EXPORTED) + "status:\n  powerState: PoweredOn\n# end\n", vm() + "# end\n"),
    "JSON export": (as_json(vm("", EXPORTED) + "status: {zone: a}"), as_json(vm())),
    "list": (
        as_list(vm(name="a"), vm("powerState: poweredoff", name="b")),
        as_list(vm(name="a"), vm("powerState: PoweredOff", name="b")),
    ),
    "beside a variable": (
        vm("powerState: poweredoff", name="${NAME}"),
        vm("powerState: PoweredOff", name="${NAME}"),
    ),
    "an anchor that nothing uses": (
        vm("powerState: &p poweredoff"),
        vm("powerState: &p PoweredOff"),
    ),
    "after a broken document": (
        "a: [\n---\n" + vm("powerState: poweredoff"),
        "a: [\n---\n" + vm("powerState: PoweredOff"),
    ),
}
LEFT = {
    "shared anchor": vm("powerState: &p poweredoff\nnextRestartTime: *p"),
    "alias": vm("powerState: *p", "labels: {power: &p poweredoff}"),
    "merge key": vm("<<: &common {powerState: poweredoff}"),
    "the key that was meant is there": vm("classname: large"),
    "a new error at the field": vm("powerState: suspended"),
    "a second fix that fails": vm("powerstate: suspended"),
    "a wrong type that would become a wrong unit": vm(volumes(logs='"7"')),
    "a misspelt key that would take another's slot": vm(
        volumes(a=2, b=2).replace("unitNumber", "unitnumber", 1)
    ),
}


@pytest.mark.parametrize("name", MENDED)
def test_safe_fixes(tmp_path, name):
    write(tmp_path, CONFIG | {"m.yaml": MENDED[name][0]})
    mend(tmp_path)
    assert (tmp_path / "m.yaml").read_text() == MENDED[name][1]


@pytest.mark.parametrize("name", LEFT)
def test_what_is_left_alone(tmp_path, name):
    write(tmp_path, CONFIG | {"m.yaml": LEFT[name]})
    mended = mend(tmp_path)
    assert errors(mended.report)
    assert not mended.drafts


def test_a_variable_is_not_replaced_by_its_value(tmp_path):
    config = {".vmgate.yaml": "variables: {POWER: poweredoff}"}
    mended = mend(write(tmp_path, config | {"m.yaml": vm("powerState: ${POWER}")}))
    assert errors(mended.report)
    assert not mended.drafts


def test_a_fault_that_was_only_hidden_does_not_block_a_fix(tmp_path):
    write(tmp_path, CONFIG | {"m.yaml": vm('minHardwareVersion: "21"\n' + volumes(logs=7))})
    mended = mend(tmp_path)
    assert [finding.rule for finding in mended.fixed] == ["wrong-type"]
    assert errors(mended.report) == [("scsi-unit-reserved", ("spec", "volumes", 0, "unitNumber"))]


def test_new_volumes_each_get_a_free_unit(tmp_path):
    write(tmp_path, CONFIG | {"m.yaml": vm(volumes(a=7, b=2, c=2, d=99))})
    mended = mend(tmp_path, unsafe=True)
    slots = mended.report.objects[0].to_dict()["slots"]["volumes"]
    assert not errors(mended.report)
    assert slots["b"] == "SCSI 1:2"
    assert len(set(slots.values())) == 4


def test_volumes_are_pinned_to_the_slots_that_they_get(tmp_path):
    listed = "volumes:\n- {name: a, persistentVolumeClaim: {claimName: a}}\n"
    listed += "- name: b\n  persistentVolumeClaim:\n    claimName: b\n"
    config = {".vmgate.yaml": "target: latest\nrules: {enable: [volume-not-pinned]}"}
    before = mend(write(tmp_path, config | {"m.yaml": vm(listed)}))
    assert not before.drafts
    assert mend(tmp_path, unsafe=True).report.objects == before.report.objects
    pinned = yaml.safe_load((tmp_path / "m.yaml").read_text())["spec"]["volumes"]
    slots = ["{controllerType} {controllerBusNumber}:{unitNumber}".format(**v) for v in pinned]
    assert slots == list(before.report.objects[0].to_dict()["slots"]["volumes"].values())


def rule(when, edits, at="spec"):
    entry = {"id": "ours", "summary": "s", "reason": "r", "remedy": "r", "at": at, "when": when}
    entry["kinds"] = ["VirtualMachine"]
    if edits:
        entry["fix"] = {"safe": True, "edits": edits}
    return {
        ".vmgate.yaml": "target: latest\napply: server\nrules: {files: [team]}",
        "team/ours.yaml": json.dumps({"version": 1, "rules": [entry]}),
    }


def test_a_volume_of_the_base_stays_whatever_the_rule_says(tmp_path):
    """The base never got through its first update, so nothing but the guard objects."""
    files = rule("self == 3", [{"set": "4"}], "spec.volumes[v].unitNumber")
    commit(tmp_path, files | {"old.yaml": vm("powerState: Sideways\n" + volumes(a=3))})
    write(tmp_path, {"old.yaml": vm(volumes(a=3)), "new.yaml": vm(volumes(b=3), name="db")})
    mend(tmp_path, unsafe=True, base="HEAD")
    assert (tmp_path / "old.yaml").read_text() == vm(volumes(a=3))
    assert (tmp_path / "new.yaml").read_text() == vm(volumes(b=4), name="db")


def test_a_fix_is_judged_against_the_base(tmp_path):
    files = rule("self == 'gold'", [{"set": "'silver'"}], "spec.storageClass")
    commit(tmp_path, files | {"old.yaml": vm()})
    write(tmp_path, {"new.yaml": vm(name="db")})
    (draft,) = mend(tmp_path, base="HEAD").drafts
    assert draft.path.endswith("new.yaml")


def test_an_error_in_a_file_that_was_not_asked_for_blocks_a_fix(tmp_path):
    files = rule("cluster.lookup('VirtualMachine', 'web') != null && metadata.name == 'db'", [])
    web = vm().replace("VirtualMachine", "Virtualmachine")
    write(tmp_path, files | {"db.yaml": vm(name="db"), "web.yaml": web})
    commit(tmp_path, {"ok.yaml": vm("powerState: poweredon", name="ok")})
    (draft,) = mend(tmp_path, "web.yaml", "ok.yaml").drafts
    assert draft.path.endswith("ok.yaml")


def test_missing_mappings_are_made_in_the_style_of_the_file(tmp_path):
    files = rule("!has(labels.tier)", [{"field": "metadata.labels.tier", "set": "'on'"}])
    mend(write(tmp_path, files | {"m.yaml": vm()}))
    assert (tmp_path / "m.yaml").read_text() == vm("", 'labels:\n  tier: "on"')


@pytest.mark.parametrize("deployer", [application("path: vms"), flux("./vms")])
def test_the_plain_files_of_a_deployer(tmp_path, deployer):
    write(tmp_path, CONFIG | {"app.yaml": deployer, "vms/m.yaml": vm("powerState: poweredon")})
    mend(tmp_path)
    assert (tmp_path / "vms/m.yaml").read_text() == vm("powerState: PoweredOn")


def test_the_base_and_the_patches_of_overlays(tmp_path):
    require("kustomize")
    head = vm().partition("spec:")[0]

    def files(key, merged, replaced):
        patches = "patches: [{path: patch.yaml, target: {kind: VirtualMachine}}]"
        return {
            "base/kustomization.yaml": "resources: [vm.yaml]",
            "base/vm.yaml": vm(f"{key}: Hard\npowerState: PoweredOn"),
            "dev/kustomization.yaml": f"resources: [../base]\nnamespace: dev\n{patches}",
            "dev/patch.yaml": f"{head}spec: {{powerState: {merged}}}\n",
            "prod/kustomization.yaml": f"resources: [../base]\nnamespace: prod\n{patches}",
            "prod/patch.yaml": f"- {{op: replace, path: /spec/powerState, value: {replaced}}}\n",
        }

    mend(write(tmp_path, CONFIG | files("poweroffmode", "poweredoff", "POWEREDOFF")))
    wanted = files("powerOffMode", "PoweredOff", "PoweredOff")
    assert {name: (tmp_path / name).read_text() for name in wanted} == wanted


def test_a_new_overlay_does_not_move_the_volume_of_an_old_one(tmp_path):
    require("kustomize")
    base = {"base/kustomization.yaml": "resources: [vm.yaml]", "base/vm.yaml": vm(volumes(a=7))}
    overlay = "resources: [../base]\nnamespace: "
    commit(tmp_path, CONFIG | base | {"prod/kustomization.yaml": overlay + "prod"})
    write(tmp_path, {"dev/kustomization.yaml": overlay + "dev"})
    assert not mend(tmp_path, "dev", unsafe=True, base="HEAD").drafts
    assert mend(tmp_path, "dev", unsafe=True).drafts


def test_the_document_of_a_pack(tmp_path):
    template = (Path(__file__).parents[2] / "examples/omni/cluster.yaml").read_text()
    write(tmp_path, {"cluster.yaml": template.replace("kubernetes:", "Kubernetes:", 1)})
    assert mend(tmp_path, unsafe=True).drafts
    assert (tmp_path / "cluster.yaml").read_text() == template


def test_many_fixes_take_few_checks(tmp_path, monkeypatch):
    checks = []
    recheck = loop.Recheck
    monkeypatch.setattr(loop, "Recheck", lambda options: checks.append(1) or recheck(options))
    powers = ("poweredon", "suspended")
    files = {f"{n}.yaml": vm(f"powerState: {powers[n % 2]}", name=f"vm{n}") for n in range(80)}
    mended = mend(write(tmp_path, CONFIG | files))
    assert (len(mended.drafts), len(errors(mended.report))) == (40, 40)
    assert len(checks) <= 4
