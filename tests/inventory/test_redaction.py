"""A live VM that was saved without its user data is judged as if it had been saved whole."""

import json

import pytest

import vmgate
from tests.support.repos import write
from vmgate.snapshot.trimming import trimmed

SYSPREP = {
    "userData": {"fullName": "CANARY", "orgName": "CANARY"},
    "guiRunOnce": {"commands": ["CANARY"]},
    "guiUnattended": {"autoLogon": False},
    "identification": {"joinWorkgroup": "CANARY"},
}
BOOTSTRAPS = [
    {
        "cloudInit": {
            "cloudConfig": {"users": [{"name": "CANARY"}], "defaultUserEnabled": True},
            "sshAuthorizedKeys": ["CANARY"],
        }
    },
    {"sysprep": {"sysprep": SYSPREP}},
    {"vAppConfig": {"properties": [{"key": "login", "value": {"value": "CANARY"}}]}},
]
RAW = {"name": "setup", "key": "data"}


def vm(version, **spec):
    return {
        "apiVersion": f"vmoperator.vmware.com/{version}",
        "kind": "VirtualMachine",
        "metadata": {"name": "db", "namespace": "team-a"},
        "spec": {"className": "small", "imageName": "vmi-1", "storageClass": "gold", **spec},
    }


def findings(root, target, live, old, new):
    files = {"live.json": live, "old/vm.json": old, "new/vm.json": new}
    files["new/.vmgate.yaml"] = {"target": target, "cluster": {"files": ["../live.json"]}}
    write(root, {name: json.dumps(value) for name, value in files.items()})
    report = vmgate.check(
        [str(root / "new")], config=str(root / "new/.vmgate.yaml"), base=str(root / "old")
    )
    return [(f["rule"], f["severity"], f["path"]) for f in report.to_dict()["findings"]]


@pytest.mark.parametrize("bootstrap", BOOTSTRAPS)
@pytest.mark.parametrize(("target", "version"), [("8.0.3", "v1alpha2"), ("latest", "v1alpha6")])
def test_findings_are_those_of_the_whole_vm(tmp_path, bootstrap, target, version):
    image = {} if target == "8.0.3" else {"image": {"kind": "VirtualMachineImage", "name": "vmi-1"}}
    stated = vm(version, bootstrap=bootstrap, powerState="PoweredOn")
    live = vm(version, **stated["spec"], **image) | {"status": {"powerState": "PoweredOn"}}
    assert "CANARY" not in json.dumps(trimmed(live))
    edited = json.loads(json.dumps(stated).replace("CANARY", "other"))
    raw = {"cloudInit": "rawCloudConfig", "sysprep": "rawSysprep"}
    moved = vm(version, bootstrap={p: {raw[p]: RAW} for p in bootstrap if p in raw})
    silent = vm(version)
    assert findings(tmp_path, target, trimmed(live), stated, stated) == []
    for old, new in (({}, stated), (silent, silent), (stated, edited), (stated, moved)):
        whole = findings(tmp_path, target, live, old, new)
        assert findings(tmp_path, target, trimmed(live), old, new) == whole
