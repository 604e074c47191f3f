"""`--target` through the command, and what outranks it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.conformance.test_recorded import CASES
from tests.conformance.test_recorded import lay_out as lay_out_case
from tests.support.programs import require
from tests.support.repos import check, vmgate, write
from vmgate import rules
from vmgate.apiserver.crds import catalog
from vmgate.releases import BEHAVIOURS, CAPABILITIES, FEATURES, LATEST, TARGETS, target
from vmgate.storage import bundled

ROOT = Path(__file__).parents[1]
GROUP = "vmoperator.vmware.com"


def obj(version, kind, spec):
    metadata = {"name": "one", "namespace": "team-a"}
    return {"apiVersion": f"{GROUP}/{version}", "kind": kind, "metadata": metadata, "spec": spec}


def vm(version, **spec):
    usual = {"className": "small", "imageName": "vmi-0a1b2c3d4e5f60718", "storageClass": "gold"}
    return obj(version, "VirtualMachine", usual | spec)


def lay_out(folder, manifests):
    named = {
        f"{name}.json": json.dumps(each | {"metadata": each["metadata"] | {"name": name}})
        for name, each in manifests.items()
    }
    return write(folder, named)


def errors(root, *arguments):
    """The rules that refuse each manifest."""
    found = {}
    for finding in check(root, "--apply", "server", *arguments)["findings"]:
        if finding["severity"] == "error":
            found.setdefault(Path(finding["file"]).stem, set()).add(finding["rule"])
    return found


CLAIM = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
SLOT = {"controllerType": "SCSI", "controllerBusNumber": 1, "unitNumber": 2}
POLICY = obj("", "VirtualMachineConfigPolicy", {"zone": "policy"}) | {
    "apiVersion": "vim.vmware.com/v1alpha1"
}
# Each manifest, with the first target that takes it and the rule that refuses it before.
NEWCOMERS = {
    "a1": (vm("v1alpha1"), "8.0.3", None),
    "a2": (vm("v1alpha2"), "8.0.3", None),
    "a3": (vm("v1alpha3"), "9.0.0", "unserved-version"),
    "a4": (vm("v1alpha4"), "9.0", "unserved-version"),
    "a5": (vm("v1alpha5", volumes=[CLAIM | SLOT]), "9.1.0", "unserved-version"),
    "a6": (vm("v1alpha6"), "latest", "unserved-version"),
    "group": (obj("v1alpha4", "VirtualMachineGroup", {}), "9.0", "unknown-kind"),
    "policy": (POLICY, "latest", "unknown-kind"),
    "member": (vm("v1alpha2", groupName="another"), "9.1.0", "unknown-field"),
}


@pytest.mark.parametrize("target", TARGETS)
def test_versions_kinds_and_fields(tmp_path, target):
    lay_out(tmp_path, {name: manifest for name, (manifest, _, _) in NEWCOMERS.items()})
    assert errors(tmp_path, "--target", target) == {
        name: {rule}
        for name, (_, first, rule) in NEWCOMERS.items()
        if TARGETS.index(target) < TARGETS.index(first)
    }


@pytest.mark.parametrize(
    ("target", "refused"),
    [("8.0.3", "edited"), ("9.0", "edited"), ("9.1", "dropped"), ("latest", "dropped")],
)
def test_bootstrap_checks_differ(tmp_path, target, refused):
    def machine(power, time_zone=None):
        bootstrap = {"bootstrap": {"linuxPrep": {"timeZone": time_zone}}} if time_zone else {}
        return vm("v1alpha2", powerState=power, **bootstrap)

    old = {"edited": machine("PoweredOn", "Etc/UTC"), "dropped": machine("PoweredOff", "Etc/UTC")}
    new = {"edited": machine("PoweredOn", "Asia/Tokyo"), "dropped": machine("PoweredOff")}
    lay_out(tmp_path / "old", old)
    found = errors(lay_out(tmp_path / "new", new), "--target", target, "--base", "../old")
    assert list(found) == [refused]


@pytest.mark.parametrize(("target", "refused"), [("9.1", True), ("latest", False)])
def test_publishing_from_v1alpha4_differs(tmp_path, target, refused):
    spec = {
        "source": {"apiVersion": f"{GROUP}/v1alpha4", "name": "web"},
        "target": {"location": {"name": "library"}},
    }
    lay_out(tmp_path, {"request": obj("v1alpha5", "VirtualMachinePublishRequest", spec)})
    assert bool(errors(tmp_path, "--target", target)) == refused


def test_config_outranks_capabilities_and_they_the_preset(tmp_path):
    capabilities = {
        "apiVersion": "iaas.vmware.com/v1alpha1",
        "kind": "Capabilities",
        "metadata": {"name": "supervisor-capabilities"},
        "status": {"supervisor": {"supports_VM_service_VM_groups": {"activated": False}}},
    }
    lay_out(tmp_path, {"member": vm("v1alpha5", groupName="tier")})
    write(tmp_path, {"saved": json.dumps(capabilities)})
    assert errors(tmp_path, "--target", "9.1") == {}
    assert list(errors(tmp_path, "--target", "9.1", "--cluster", "saved")) == ["member"]
    write(tmp_path, {".vmgate.yaml": "features: {VMGroups: true}"})
    assert errors(tmp_path, "--target", "9.1", "--cluster", "saved") == {}


@pytest.mark.parametrize("target", ["8.0.3", "latest"])
def test_discovery_outranks_the_preset(tmp_path, target):
    write(tmp_path, {"saved": vmgate(tmp_path, "discovery", "--target", "9.1").stdout})
    manifests = {"a5": vm("v1alpha5"), "a6": vm("v1alpha6"), "typo": vm("v1alpha5", clasName="x")}
    assert errors(lay_out(tmp_path, manifests), "--target", target, "--cluster", "saved") == {
        "a6": {"unserved-version"},
        "typo": {"unknown-field"},
    }


def test_cluster_newer_than_vmgate(tmp_path):
    crd = yaml.load(
        Path(bundled("crds"), f"virtualmachineservices.{GROUP}.yaml").read_text(), yaml.CSafeLoader
    )
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": {"type": "object"}}}}
    newer = {"name": "v1beta1", "served": True, "storage": False, "schema": schema}
    crd["spec"]["versions"].append(newer)
    write(tmp_path, {"crd": json.dumps(crd)})
    write(tmp_path, {"served": vmgate(tmp_path, "discovery", "--crds", "crd").stdout})
    lay_out(tmp_path, {"service": obj("v1beta1", "VirtualMachineService", {"colour": "red"})})

    assert errors(tmp_path) == {"service": {"unserved-version"}}
    report = check(tmp_path, "--cluster", "served")
    assert report["findings"] == []
    assert "--crds" in report["not_checked"][0]["why"]
    assert "unknown-field" in errors(tmp_path, "--cluster", "served", "--cluster", "crd")["service"]


def test_manual_lists_each_feature_as_it_is():
    page = (Path(__file__).parents[1] / "docs" / "targets.md").read_text(encoding="utf-8")
    for feature, since in FEATURES.items():
        [row] = [line for line in page.splitlines() if line.startswith(f"| `{feature}` ")]
        assert f"| {since} | {'on' if feature in target(since).features else 'off'} |" in row
        assert all(f"`{key}`" in row for key, name in CAPABILITIES.items() if name == feature)


def sources():
    python = (ROOT / "checker").rglob("*.py")
    data = (file for folder in ("rules", "policies") for file in (ROOT / folder).rglob("*.yaml"))
    return {file.relative_to(ROOT).as_posix(): file.read_text() for file in (*python, *data)}


def test_nothing_compares_a_target_with_a_literal():
    in_python = re.compile("|".join(f"[\"']{re.escape(name)}[\"']" for name in TARGETS))
    in_rules = re.compile(r"(?m)^ *(since|until):|(?<![.\w])target *(==|!=|<|>|in |\.startsWith)")
    found = [
        name
        for name, text in sources().items()
        if (in_python if name.endswith(".py") else in_rules).search(text)
    ]
    assert found == []


def test_the_behaviours_that_are_asked_for_are_those_of_the_file():
    asking = r'"(\w+)" (?:not )?in [\w.]*behaviours|\bbehaviours\.([A-Z]\w+)'
    found = (match for text in sources().values() for match in re.finditer(asking, text))
    names = {match[1] or match[2] for match in found}
    names |= {
        n for r in rules.bundled().values() for n in re.findall(r"\w+", " ".join(r.behaviours))
    }
    changes = yaml.safe_load((ROOT / "crds/source/older-schemas.yaml").read_text())
    assert (
        names | {change.get("unless") or change["when"] for change in changes} == BEHAVIOURS.keys()
    )


def test_the_newest_release_serves_what_the_crds_do():
    for file in (ROOT / "crds").glob("*.yaml"):
        spec = yaml.load(file.read_text(), yaml.CSafeLoader)["spec"]
        kind = catalog.bundled(LATEST).kind(spec["group"], spec["names"]["kind"])
        served = {name: (v.deprecated, name == kind.storage) for name, v in kind.versions.items()}
        declared = {v["name"]: (v.get("deprecated", False), v["storage"]) for v in spec["versions"]}
        assert served == declared


ANSWERS = """
import json, pathlib, sys, vmgate
for folder in sorted(pathlib.Path("cases").iterdir()):
    config = json.loads((folder / ".vmgate.yaml").read_text()) | {"target": sys.argv[1]}
    (folder / ".vmgate.yaml").write_text(json.dumps(config))
    base = folder / "old" if (folder / "old").exists() else None
    report = vmgate.check(folder / "new", config=folder / ".vmgate.yaml", base=base)
    print(json.dumps(report.to_dict()))
"""


def test_a_release_that_is_cut_from_latest_answers_as_latest_does(tmp_path):
    for folder in ("checker", "crds", "policies", "rules"):
        shutil.copytree(ROOT / folder, tmp_path / "cut" / folder)
    file = tmp_path / "cut/checker/vmgate/releases.yaml"
    file.write_text(
        file.read_text().replace("\n- name: latest", '\n- name: "99.0"') + "- name: latest\n"
    )
    for number, case in enumerate(CASES[::8]):
        if case.get("target", LATEST) == LATEST:
            mode = sorted(case["expect"])[number % len(case["expect"])]
            lay_out_case(case, mode, tmp_path / "cases" / str(number))
    cut = {"PYTHONPATH": str(tmp_path / "cut/checker"), "VMGATE_CACHE_DIR": str(tmp_path / "cache")}

    def answers(name, environment):
        command = [sys.executable, "-c", ANSWERS, name]
        return subprocess.check_output(
            command, cwd=tmp_path, env=os.environ | environment, text=True
        )

    today = answers(LATEST, {})
    assert '"denial"' in today
    assert answers("99.0", cut).replace("99.0", LATEST) == today
    assert answers(LATEST, cut) == today
    chart = ROOT / "examples/argocd"
    require("helm")
    from_cut = json.dumps(check(chart, "--base", "none", "--target", "99.0", env=cut))
    from_latest = json.dumps(check(chart, "--base", "none", "--target", LATEST))
    assert from_cut.replace("99.0", LATEST) == from_latest
