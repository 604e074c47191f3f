"""Compares what vmgate says of one VM's sync with what the real Argo CD does to it."""

import json

import pytest

from tests.support import in_process
from tests.support.gitops import application, vm
from tests.support.repos import write

OPTIONS, HOOK = "argocd.argoproj.io/sync-options", "argocd.argoproj.io/hook"
SERVER, RESPECT = "ServerSideApply=true", "RespectIgnoreDifferences=true"
WEB = "VirtualMachine team-a/web"
IGNORE = "[{group: vmoperator.vmware.com, kind: VirtualMachine, jsonPointers: [/spec/powerState]}]"


def repo(options, annotations, power):
    policy = {"syncOptions": options, "automated": {"prune": True, "enabled": True}}
    spec = f"syncPolicy: {json.dumps(policy)}\n"
    if RESPECT in options:
        spec += f"ignoreDifferences: {IGNORE}"
    machine = vm(more=f"powerState: {power}", metadata=f"annotations: {json.dumps(annotations)}")
    return {
        "app.yaml": application("path: vms", spec),
        "vms/web.yaml": machine,
        "vms/db.yaml": vm("db", metadata=f"labels: {{power: {power}}}"),  # it starts a sync
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "before", "after", "power"),
    [
        ([SERVER], {OPTIONS: "Force=true,Replace=true"}, {}, "PoweredOff"),
        ([], {OPTIONS: "Force=true"}, {}, "Up"),  # the schema refuses it
        ([], {OPTIONS: "Force=true"}, {}, "PoweredOff"),
        ([], {OPTIONS: "Force=true"}, {OPTIONS: SERVER}, "PoweredOff"),
        (["Force=true"], {}, {}, "Up"),
        ([], {}, {HOOK: "presync"}, "PoweredOff"),
        ([], {}, {HOOK: "Sync", f"{HOOK}-delete-policy": "HookFailed"}, "PoweredOff"),
        ([], {}, {HOOK: "PostDelete"}, "PoweredOff"),
        ([RESPECT], {}, {}, "Up"),
    ],
)
def test_a_change(argocd, tmp_path, options, before, after, power):
    old, new = repo(options, before, "PoweredOn"), repo(options, after, power)
    assert WEB in argocd.sync(old).created
    real = argocd.sync(new)
    is_deleted = WEB in real.deleted | real.replaced
    arrives = is_deleted or real.live[WEB]["spec"]["powerState"] == power

    base, config = write(tmp_path / "old", old), {".vmgate.yaml": "target: latest"}
    findings = in_process.report(write(tmp_path / "new", new | config), "--base", base)["findings"]
    assert any("DELETE" in each["message"] for each in findings) == is_deleted
    # A sync that prunes the VM and creates a hook of its name has been seen to pass and to fail.
    if after.get(HOOK) != "Sync":
        assert any(each["stage"] == "apply" for each in findings) == bool(real.failures)
    is_lost = any(each["rule"] == "edit-never-arrives" for each in findings)
    assert is_lost == (not arrives and not real.failures)
