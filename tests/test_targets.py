"""How a release is named, which one applies without a target, and what is then a guess."""

import json
from pathlib import Path

import pytest
import yaml

from tests.conformance.test_recorded import CASES
from tests.conformance.test_recorded import lay_out as lay_out_case
from tests.support.in_process import report, run
from tests.support.programs import require
from tests.support.repos import write
from tests.test_releases import CLAIM, GROUP, POLICY, SLOT, lay_out, obj, vm
from vmgate import UsageError, check
from vmgate.apiserver.crds import catalog
from vmgate.releases import LATEST, NEWEST_RELEASED, TARGETS, release_named
from vmgate.storage import bundled

RESERVED_SLOT = {"volumes": [CLAIM | SLOT | {"unitNumber": 7}]}
NO_CLAIM = {"volumes": [{"name": "data"}]}
# Only the releases before latest refuse this version of a source.
PUBLISH = obj(
    "v1alpha5",
    "VirtualMachinePublishRequest",
    {
        "source": {"apiVersion": f"{GROUP}/v1alpha4", "name": "web"},
        "target": {"location": {"name": "library"}},
    },
)


def snapshot(release):
    """Returns a snapshot that holds only the discovery data of a release."""
    discovery = {}
    for kind in catalog.bundled(release).kinds():
        for version in kind.versions:
            scope = ["namespaced"] * kind.namespaced
            served = discovery.setdefault(f"{kind.group}/{version}", {})
            served[kind.kind] = [kind.plural, *scope, "create"]
    return yaml.safe_dump({"vmgateSnapshot": 1, "objects": 0, "discovery": discovery})


def refusals(root, *arguments):
    findings = report(root, "--apply", "server", *arguments)["findings"]
    return [finding for finding in findings if finding["stage"] != "advice"]


def targets(root, *arguments):
    return [tuple(target.values()) for target in report(root, *arguments)["summary"]["targets"]]


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("8.0.3", ["8.0.3", "8.0U3", "8.0 U3", "8.0 Update 3", "vSphere 8.0u3", "8.0", "8"]),
        ("9.0.0", ["9.0.0", "9.0.0.0"]),
        ("9.0", ["9.0", "9", "9.0.1", "VCF 9.0.1.0"]),
        ("9.1.0", ["9.1.0", "v9.1.0"]),
        ("9.1", ["9.1", "v9.1", " 9.1 "]),
        ("latest", ["latest", "Latest"]),
    ],
)
def test_names_of_the_releases_that_are_known(name, spellings):
    assert {release_named(written) for written in spellings} == {(name, "")}


@pytest.mark.parametrize(
    ("written", "name"),
    [("9.0.2", "9.0"), ("9.1.1", "9.1"), ("8.0u3b", "8.0.3"), ("8.0.3.00400", "8.0.3")],
)
def test_a_stand_in_is_named(tmp_path, written, name):
    lay_out(tmp_path, {"web": vm("v1alpha2")})
    said = f"target {name} (stands in for {written})"
    assert said in run(tmp_path, "check", "--target", written).out
    assert said in run(tmp_path, "check", "--target", written, "--format", "markdown").out
    assert f"{name} stands in for {written}" in run(tmp_path, "discovery", "--target", written).err
    write(tmp_path, {".vmgate.yaml": f"paths: [{{match: web.json, target: {written}}}]"})
    assert targets(tmp_path) == [(name, "user", written)]
    assert targets(tmp_path, "--target", name) == [(name, "user")]


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("7.0U3", "older than any"),
        ("8.0U2", "older than any"),
        ("8.1", "not one that"),
        ("9.2", "newer than any"),
        ("9.10", "newer than any"),
        ("lastest", 'did you mean "latest"'),
        ("9.1.x", "not a release"),
        ("", "not a release"),
    ],
)
def test_a_name_that_cannot_be_placed(tmp_path, written, why):
    with pytest.raises(UsageError, match=why):
        release_named(written)
    for command in ("check", "init", "schema", "discovery"):
        done = run(tmp_path, command, "--target", written)
        assert (done.code, why in done.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "release"),
    [
        (json.dumps(vm("v1alpha5")), "9.1"),
        (json.dumps(vm("v1alpha6")), "latest"),
        (yaml.safe_dump(POLICY), "latest"),
        (f"# apiVersion: {GROUP}/v1alpha6\n{yaml.safe_dump(vm('v1alpha5'))}", "9.1"),
    ],
)
def test_the_repo_decides_without_a_snapshot(tmp_path, text, release):
    write(tmp_path, {"one.yaml": text})
    assert targets(tmp_path) == [(release, "assumption")]
    assert f"target {release} (assumed)" in run(tmp_path, "check").out


@pytest.mark.parametrize("release", TARGETS)
def test_a_snapshot_outranks_the_repo(tmp_path, release):
    shown = "9.1" if release == "9.1.0" else release  # the two serve the same
    write(lay_out(tmp_path, {"new": vm("v1alpha6")}), {"saved": snapshot(release)})
    assert targets(tmp_path, "--cluster", "saved") == [(shown, "snapshot")]
    assert targets(tmp_path, "--cluster", "saved", "--target", "9.0") == [("9.0", "user")]


def test_each_path_follows_its_own_snapshot(tmp_path):
    config = "paths: [{match: east/, cluster: {files: [east.vmgate-snapshot]}}]"
    write(tmp_path, {".vmgate.yaml": config, "east.vmgate-snapshot": snapshot("9.0")})
    for folder in ("east", "west"):
        lay_out(tmp_path / folder, {folder: vm("v1alpha2", **NO_CLAIM)})
    assert set(targets(tmp_path)) == {("9.0", "snapshot"), ("9.1", "assumption")}
    assert [(f["file"], f["severity"]) for f in refusals(tmp_path)] == [("east/east.json", "error")]


def test_a_fault_that_another_release_lacks_is_a_guess(tmp_path):
    write(lay_out(tmp_path, {"request": PUBLISH}), {"saved": snapshot("9.1")})
    [guess] = refusals(tmp_path)
    assert guess["severity"] == "warning"
    assert "runs 9.1" in guess["assumes"]
    for settled in (("--target", "9.1"), ("--cluster", "saved")):
        [certain] = refusals(tmp_path, *settled)
        assert (certain["rule"], certain["severity"]) == (guess["rule"], "error")


@pytest.mark.parametrize(
    "manifest",
    [
        vm("v1alpha5", **RESERVED_SLOT),  # no release before 9.1 serves the version
        vm("v1alpha2", clasName="small"),
        vm("v1alpha2", groupName="Not A Name", powerState="Sleeping"),
        vm("v1alpha5", hardware={"cdrom": [{"name": "cd0", "controllerType": "Floppy"}]}),
        vm("v1alpha9"),
    ],
)
def test_a_fault_that_every_release_has_stays_an_error(tmp_path, manifest):
    assert run(lay_out(tmp_path, {"one": manifest}), "check").code == 1


def test_a_type_that_only_an_older_release_serves_is_still_checked(tmp_path):
    source = {"apiVersion": f"{GROUP}/v1alpha4", "kind": "VirtualMachine", "name": "db"}
    lay_out(tmp_path, {"one": obj("v1alpha4", "VirtualMachineSnapshot", {"vmRef": source, "x": 1})})
    assert {(f["rule"], f["path"], f["severity"]) for f in refusals(tmp_path)} >= {
        ("unserved-version", "apiVersion", "warning"),
        ("unknown-field", "spec.x", "error"),
    }


def test_the_cache_notices_that_the_default_has_changed(tmp_path):
    lay_out(tmp_path, {f"request-{number}": PUBLISH for number in range(45)})
    assert len(refusals(tmp_path)) == len(refusals(tmp_path)) == 45
    lay_out(tmp_path, {"new": vm("v1alpha6")})
    assert refusals(tmp_path) == []


def test_a_chart_is_told_what_the_default_serves(tmp_path):
    require("helm")
    template = (
        '{{ $new := .Capabilities.APIVersions.Has "GROUP/v1alpha5" }}\n'
        'apiVersion: GROUP/{{ ternary "v1alpha5" "v1alpha2" $new }}\n'
        "kind: VirtualMachine\nmetadata: {name: web}\n"
        "spec: {className: small, imageName: ubuntu, storageClass: gold}\n"
    )
    files = {
        "web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
        "web/templates/vm.yaml": template.replace("GROUP", GROUP),
        "saved": snapshot("8.0.3"),
    }
    write(tmp_path, files)
    for arguments, version in (((), "v1alpha5"), (("--cluster", "saved"), "v1alpha2")):
        [rendered] = report(tmp_path, *arguments)["objects"]
        assert rendered["apiVersion"] == f"{GROUP}/{version}"


def test_init_schema_and_explain_follow_a_snapshot(tmp_path):
    write(tmp_path, {"cluster.vmgate-snapshot": snapshot("9.0.0")})
    run(tmp_path, "init", "--ci", "none")
    cluster = {"cluster": {"files": ["cluster.vmgate-snapshot"]}}
    assert yaml.safe_load((tmp_path / ".vmgate.yaml").read_text()) == {"target": "9.0.0", **cluster}
    write(tmp_path, {".vmgate.yaml": json.dumps(cluster)})
    schemas = run(tmp_path, "schema").out
    assert ("virtualmachine_v1alpha3" in schemas, "v1alpha4" in schemas) == (True, False)
    assert f"{GROUP}/v1alpha3" in run(tmp_path, "explain", "VirtualMachine.spec").out


def test_explain_turns_to_latest_for_what_the_assumed_release_lacks(tmp_path):
    assert f"{GROUP}/v1alpha5" in run(tmp_path, "explain", "VirtualMachine.spec").out
    assert f"{GROUP}/v1alpha6" in run(tmp_path, "explain", "VirtualMachine.spec.resources").out


def capabilities(activated):
    status = {"supervisor": {"supports_VM_service_mutable_networks": {"activated": activated}}}
    return {
        "apiVersion": "iaas.vmware.com/v1alpha1",
        "kind": "Capabilities",
        "metadata": {"name": "supervisor-capabilities"},
        "status": status,
    }


@pytest.mark.parametrize(
    ("config", "severities"),
    [
        ({"target": "9.0"}, ["warning"]),
        ({"target": "9.0", "features": {"MutableNetworks": True}}, []),
        ({"target": "9.0", "features": {"MutableNetworks": False}}, ["error"]),
        ({"target": "9.0", "cluster": {"files": ["on"]}}, []),
        ({"target": "9.0", "cluster": {"files": ["off"]}}, ["error"]),
        ({"target": "9.0.0"}, ["error"]),
        ({"target": "9.1"}, []),
    ],
)
def test_an_edit_that_needs_a_doubtful_feature(tmp_path, config, severities):
    def with_interfaces(*names):
        interfaces = [{"name": name} for name in names]
        return {"web": vm("v1alpha3", powerState="PoweredOff", network={"interfaces": interfaces})}

    lay_out(tmp_path / "old", with_interfaces("eth0"))
    new = lay_out(tmp_path / "new", with_interfaces("eth0", "eth1"))
    files = {"on": capabilities(True), "off": capabilities(False), ".vmgate.yaml": config}
    write(new, {name: json.dumps(value) for name, value in files.items()})
    found = refusals(new, "--base", "../old")
    assert [finding["severity"] for finding in found] == severities
    for finding in found:
        is_guess = finding["severity"] == "warning"
        assert ("MutableNetworks" in finding.get("assumes", "")) == is_guess
        assert ("denial" in finding) != is_guess
    assert refusals(new, "--base", "none") == []


def test_the_default_gives_no_error_that_latest_would_not(tmp_path):
    def errors(folder, settings):
        write(folder, {".vmgate.yaml": json.dumps(settings)})
        base = folder / "old" if (folder / "old").exists() else None
        findings = check(folder / "new", config=folder / ".vmgate.yaml", base=base).findings
        return {(f.rule, f.path) for f in findings if f.severity == "error"}

    older = [case for case in CASES if "v1alpha6" not in json.dumps(case["object"])]
    refused = 0
    for number, case in enumerate(older[:: len(older) // 40]):
        folder = tmp_path / str(number)
        lay_out_case(case, sorted(case["expect"])[number % len(case["expect"])], folder)
        settings = json.loads((folder / ".vmgate.yaml").read_text())
        assumed = errors(folder, settings | {"target": None, "cluster": None})
        assert assumed <= errors(folder, settings | {"target": "latest", "cluster": None}), case[
            "id"
        ]
        refused += bool(assumed)
    assert refused > 3


def test_the_rule_on_unreleased_types_lists_those_that_no_release_serves():
    def api_versions(release):
        return {f"{k.group}/{v}" for k in catalog.bundled(release).kinds() for v in k.versions}

    rule = Path(bundled("rules"), "release/target.yaml").read_text()
    listed = yaml.safe_load(yaml.safe_load(rule)["rules"][0]["when"].removeprefix("self in "))
    assert set(listed) == api_versions(LATEST) - api_versions(NEWEST_RELEASED)
