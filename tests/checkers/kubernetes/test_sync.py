"""How a deployer syncs one object: options, hooks, ignored fields and drift."""

import json

import pytest

from tests.support import in_process
from tests.support.gitops import CHART, application, flux, not_checked, release, vm
from tests.support.programs import require
from tests.support.repos import write

OPTIONS, HOOK = "argocd.argoproj.io/sync-options", "argocd.argoproj.io/hook"
HELM_HOOK, HELM_POLICY = "helm.sh/hook", "helm.sh/hook-delete-policy"
SERVER, RESPECT = "ServerSideApply=true", "RespectIgnoreDifferences=true"
DATA = "volumes:\n- {name: data, persistentVolumeClaim: {claimName: data}}\n"
LOGS = DATA + "- {name: logs, persistentVolumeClaim: {claimName: logs}}\n"
SILVER = vm().replace("gold", "silver")
DELETES, EVERY_SYNC = "force-deletes-object", "deleted-at-every-sync"
BLOCKS, NEVER, LOST = "sync-option-blocks-apply", "hook-never-applied", "edit-never-arrives"
REFUSED = {"storage-class-changed": "error"}


def app(*options, ignore=None, automated=None):
    spec = f"syncPolicy: {json.dumps({'syncOptions': options, 'automated': automated})}\n"
    if ignore:
        rule = {"group": "vmoperator.vmware.com", "kind": "VirtualMachine"} | ignore
        spec += f"ignoreDifferences: [{json.dumps(rule)}]"
    return application("path: vms", spec)


def marked(annotations, more=""):
    return vm(more=more, metadata=f"annotations: {json.dumps(annotations)}")


def checked(root, deployer, after, before=None):
    """Checks a change of the one manifest, under a deployer that stays the same."""
    files = {".vmgate.yaml": "target: latest\nnamespace: team-a", "deployer.yaml": deployer}
    name = "vms/vm.yaml"
    if "HelmRelease" in deployer:
        require("helm")
        files, name = files | CHART, "chart/templates/vm.yaml"
    write(root / "new", files | {name: after})
    base = write(root / "old", files | {name: before}) if before else "none"
    return in_process.report(root / "new", "--base", base, "--no-cache")


def graded(report):
    return {f["rule"]: f["severity"] for f in report["findings"] if f["severity"] != "info"}


def finding(report, rule):
    [found] = [each for each in report["findings"] if each["rule"] == rule]
    return found


def test_force_on_the_application_is_never_read(tmp_path):
    assert graded(checked(tmp_path, app("Force=true"), SILVER, vm())) == REFUSED


def test_an_object_cannot_undo_replace(tmp_path):
    report = checked(tmp_path, app("Replace=true"), marked({OPTIONS: "Replace=false"}, DATA))
    assert finding(report, "boot-disk-dropped")["file"] == "deployer.yaml"


@pytest.mark.parametrize(
    ("shared", "before", "after", "expected"),
    [
        ([SERVER], "Force=true,Replace=true", vm(), {DELETES: "error"}),
        ([], "Force=true,Replace=true", marked({OPTIONS: "Force=true"}), {DELETES: "error"}),
        ([], "Force=true", vm(), {}),
        ([], "Force=true", SILVER, {DELETES: "error", **REFUSED}),
        ([SERVER], "Replace=true", vm(), {BLOCKS: "warning"}),
        ([SERVER], "Force=true", vm(), {BLOCKS: "warning"}),
        ([], "Force=true", marked({OPTIONS: SERVER}), {BLOCKS: "error"}),
    ],
)
def test_options_that_only_the_live_object_has(tmp_path, shared, before, after, expected):
    report = checked(tmp_path, app(*shared), after, marked({OPTIONS: before}))
    assert graded(report) == expected
    for rule in expected.keys() - REFUSED.keys():
        command = f"kubectl annotate -n team-a virtualmachine web {OPTIONS}-"
        assert command in finding(report, rule)["help"]


def test_force_fails_a_server_side_apply(tmp_path):
    report = checked(tmp_path, app(SERVER), marked({OPTIONS: "Force=true"}))
    assert graded(report) == {BLOCKS: "error"}


def test_replace_outranks_server_side_apply_and_drops_an_unknown_field(tmp_path):
    report = checked(tmp_path, app(SERVER, "Replace=true"), vm(more="size: big"))
    assert finding(report, "unknown-field")["stage"] == "advice"
    assert "does not refuse" not in in_process.run(tmp_path / "new", "check").out


@pytest.mark.parametrize("forced", ["web", "other"])
def test_fix_does_not_put_server_side_apply_beside_force(tmp_path, forced):
    force = f"annotations: {{{OPTIONS}: Force=true}}"
    machines = (
        vm(name, more, force * (name == forced)) for name, more in (("web", DATA), ("other", ""))
    )
    assert "boot-disk-dropped" in graded(checked(tmp_path, app(), "---\n".join(machines)))
    in_process.run(tmp_path / "new", "fix", "--unsafe")
    assert BLOCKS not in in_process.found(tmp_path / "new")


@pytest.mark.parametrize(
    ("heals", "options", "more", "rule", "loops"),
    [
        (True, "Force=true", DATA, DELETES, True),
        (False, "Force=true", DATA, DELETES, False),
        (True, "Force=true,Replace=true", DATA, EVERY_SYNC, True),
        (True, "Force=true,Replace=true", "", EVERY_SYNC, False),
    ],
)
def test_self_heal_with_force(tmp_path, heals, options, more, rule, loops):
    report = checked(tmp_path, app(automated={"selfHeal": heals}), marked({OPTIONS: options}, more))
    assert ("without end" in finding(report, rule)["message"]) == loops


@pytest.mark.parametrize(
    ("deployer", "annotations", "rule"),
    [
        (app(), {HOOK: "Sync", f"{HOOK}-delete-policy": "HookSucceeded"}, EVERY_SYNC),
        (app(), {HOOK: "Sync", f"{HOOK}-delete-policy": "hookfailed"}, EVERY_SYNC),
        (app(), {HOOK: "Sync", OPTIONS: "Force=true"}, EVERY_SYNC),
        (app(), {HOOK: "Skip,Sync"}, EVERY_SYNC),
        (app(), {HOOK: "presync", HELM_HOOK: "pre-install"}, EVERY_SYNC),
        (app(), {HOOK: "presync"}, NEVER),
        (app(), {HOOK: "PreSync PostSync"}, NEVER),
        (app(), {HELM_HOOK: "pre-rollback"}, NEVER),
        (app(), {HELM_HOOK: "crd-install"}, None),
        (app(), {HOOK: "PostDelete"}, None),
        (release(), {HELM_HOOK: "pre-install, Pre-Upgrade"}, EVERY_SYNC),
        (release(), {HELM_HOOK: "post-install"}, None),
        (release(), {HELM_HOOK: "post-install", HELM_POLICY: "hook-succeeded"}, EVERY_SYNC),
        (release("upgrade: {disableHooks: true}"), {HELM_HOOK: "pre-upgrade"}, NEVER),
        (flux("vms"), {HELM_HOOK: "pre-upgrade", HOOK: "presync"}, None),
    ],
)
def test_hooks(tmp_path, deployer, annotations, rule):
    report = checked(tmp_path, deployer, marked(annotations))
    assert graded(report) == ({rule: "warning"} if rule else {})


@pytest.mark.parametrize(
    ("deployer", "annotations", "expected"),
    [
        (app(), {HOOK: "PreSync"}, {EVERY_SYNC: "error"}),
        (app(), {HOOK: "presync"}, {NEVER: "warning"}),
        (app(automated={"prune": True}), {HOOK: "presync"}, {NEVER: "error"}),
        (app(automated={"prune": True}), {HOOK: "PostDelete"}, {EVERY_SYNC: "error"}),
        (release(), {HELM_HOOK: "pre-install"}, {EVERY_SYNC: "error"}),
    ],
)
def test_an_existing_vm_that_becomes_a_hook(tmp_path, deployer, annotations, expected):
    assert graded(checked(tmp_path, deployer, marked(annotations), vm())) == expected


@pytest.mark.parametrize(("hook", "expected"), [("presync", {}), ("PreSync", REFUSED)])
def test_a_hook_that_never_ran_is_created_once_it_is_mended(tmp_path, hook, expected):
    assert graded(checked(tmp_path, app(), SILVER, marked({HOOK: hook}))) == expected


@pytest.mark.parametrize("option", ["Force=true", "Replace=true"])
def test_advice_to_apply_server_side_gives_the_safe_order(tmp_path, option):
    findings = checked(tmp_path, app(), marked({OPTIONS: option}, DATA))["findings"]
    advice = [each["help"] for each in findings if SERVER in each["help"]]
    assert advice and all("kubectl annotate" in each for each in advice)


@pytest.mark.parametrize(
    ("more", "beside", "deletes"),
    [
        ("", "", False),
        ("retries: 1", "", True),
        ("retries: -1", "", True),
        ("remediateLastFailure: true", "", True),
        ("retries: 1", "strategy: {name: RetryOnFailure}", False),
    ],
)
def test_a_release_is_uninstalled_only_if_its_remediation_runs(tmp_path, more, beside, deletes):
    deployer = release(f"upgrade: {{remediation: {{strategy: uninstall, {more}}}, {beside}}}")
    assert (DELETES in graded(checked(tmp_path, deployer, SILVER, vm()))) == deletes


def test_any_refused_object_uninstalls_the_release(tmp_path):
    deployer = release("upgrade: {remediation: {strategy: uninstall, retries: 1}}")
    before = vm() + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, immutable: true,"
    report = checked(tmp_path, deployer, before + " data: {a: c}}", before + " data: {a: b}}")
    assert finding(report, DELETES)["object"]["kind"] == "ConfigMap"


@pytest.mark.parametrize(
    ("upgrade", "after", "is_refused"),
    [
        ("", DATA + "powerState: PoweredOff", False),
        ("", LOGS, True),
        ("upgrade: {serverSideApply: enabled}", LOGS, False),
    ],
)
def test_helm_sends_only_what_differs(tmp_path, upgrade, after, is_refused):
    deployer = release(f"install: {{serverSideApply: false}}\n{upgrade}")
    report = checked(tmp_path, deployer, vm(more=after), vm(more=DATA))
    assert ("boot-disk-dropped" in graded(report)) == is_refused
    if is_refused:
        assert "upgrade.serverSideApply" in finding(report, "boot-disk-dropped")["help"]


@pytest.mark.parametrize(
    ("options", "ignore", "expected"),
    [
        ([RESPECT], {"jsonPointers": ["/spec/storageClass"]}, {LOST: "warning"}),
        ([RESPECT], {"jqPathExpressions": ['.spec["storageClass"]']}, {LOST: "warning"}),
        ([RESPECT], {"group": "*", "kind": "Virt*", "jsonPointers": ["/spec"]}, {LOST: "warning"}),
        ([RESPECT], {"group": "", "jsonPointers": ["/spec"]}, REFUSED),
        ([RESPECT], {"name": "db", "jsonPointers": ["/spec"]}, REFUSED),
        ([RESPECT], {"jqPathExpressions": [".spec.volumes[] | select(.a)"]}, REFUSED),
        ([RESPECT], {"jqPathExpressions": [".spec | .a"]}, {"storage-class-changed": "warning"}),
        ([RESPECT], {"managedFieldsManagers": ["x"]}, {"storage-class-changed": "warning"}),
        ([], {"managedFieldsManagers": ["x"]}, REFUSED),
        ([], {"jsonPointers": ["/spec/storageClass"]}, REFUSED),
    ],
)
def test_an_ignored_edit_of_an_immutable_field(tmp_path, options, ignore, expected):
    report = checked(tmp_path, app(*options, ignore=ignore), SILVER, vm())
    assert graded(report) == expected
    is_unfollowed = "managedFieldsManagers" in ignore or "|" in str(ignore)
    assert ("ignoreDifferences" in not_checked(report)) == is_unfollowed


@pytest.mark.parametrize("pointer", ["/spec/volumes", "/spec/volumes/0/unitNumber"])
@pytest.mark.parametrize("options", [[RESPECT], [RESPECT, SERVER]])
def test_an_ignored_list_is_sent_whole_from_the_live_vm(tmp_path, options, pointer):
    deployer = app(*options, ignore={"jsonPointers": [pointer]})
    report = checked(tmp_path, deployer, vm(more=LOGS), vm(more=DATA))
    assert finding(report, LOST)["path"] == "spec.volumes"
    # A narrower path leaves the rest of the list in the comparison.
    drifts = {} if pointer == "/spec/volumes" else {"stays-out-of-sync": "warning"}
    assert graded(report) == {LOST: "warning", **drifts}


def test_an_ignored_field_of_a_claim(tmp_path):
    claim = vm(more=DATA) + (
        "---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},"
        " spec: {storageClassName: gold, accessModes: [ReadWriteOnce],"
        " resources: {requests: {storage: 9Gi}}}}"
    )
    ignore = {"group": "", "kind": "PersistentVolumeClaim", "jsonPointers": ["/spec/resources"]}
    report = checked(
        tmp_path, app(RESPECT, SERVER, ignore=ignore), claim.replace("9Gi", "1Gi"), claim
    )
    assert graded(report) == {LOST: "warning"}


@pytest.mark.parametrize(("class_name", "waits"), [("small", True), ("large", False)])
def test_without_respect_an_ignored_edit_waits_for_a_sync(tmp_path, class_name, waits):
    deployer = app(ignore={"jsonPointers": ["/metadata/labels/a.com~1tier"]})
    after = vm(metadata="labels: {a.com/tier: web}", class_name=class_name)
    assert ("edit-starts-no-sync" in graded(checked(tmp_path, deployer, after, vm()))) == waits


@pytest.mark.parametrize(
    ("target", "is_lost"),
    [
        ({}, True),
        ({"kind": "Virtual.*", "name": "web|db"}, True),
        ({"kind": "Virtual"}, False),
        ({"labelSelector": "tier in (web, db),!old,env!=dev"}, True),
        ({"labelSelector": "tier=db"}, False),
        ({"annotationSelector": "tier"}, False),
    ],
)
def test_flux_keeps_an_ignored_field(tmp_path, target, is_lost):
    deployer = flux("vms", f"ignore: [{{paths: [/spec/powerState], target: {json.dumps(target)}}}]")
    before = vm(metadata="labels: {tier: web}")
    report = checked(tmp_path, deployer, before + "  powerState: PoweredOff", before)
    assert graded(report) == ({LOST: "warning"} if is_lost else {})


def test_flux_still_tries_an_ignored_field_out(tmp_path):
    deployer = flux("vms", "force: true\nignore: [{paths: [/spec/storageClass]}]")
    assert graded(checked(tmp_path, deployer, SILVER, vm())) == {DELETES: "error", **REFUSED}


CONTROLLER = "hardware: {scsiControllers: [{busNumber: 1}]}"
SERVER_DIFF = "name: vms, annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}"


@pytest.mark.parametrize(
    ("deployer", "more", "path"),
    [
        (app(), "network: {interfaces: [{name: eth0}], disabled: false}", None),
        (app(), CONTROLLER, "spec.hardware.scsiControllers"),
        (app(SERVER), CONTROLLER, None),
        (app().replace("name: vms", SERVER_DIFF), CONTROLLER, None),
        (app(ignore={"jsonPointers": ["/spec/hardware"]}), CONTROLLER, None),
        (app(SERVER), DATA, None),
        (app(SERVER), "nextRestartTime: now", "spec.nextRestartTime"),
        (flux("vms"), CONTROLLER, None),
    ],
)
def test_an_application_that_stays_out_of_sync(tmp_path, deployer, more, path):
    findings = checked(tmp_path, deployer, vm(more=more), vm())["findings"]
    paths = [each["path"] for each in findings if each["rule"] == "stays-out-of-sync"]
    assert paths == ([path] if path else [])


def test_a_refusal_of_the_drifted_list_tells_the_status(tmp_path):
    assert "stays-out-of-sync" not in graded(checked(tmp_path, app(), vm(more=DATA)))
    assert "stays OutOfSync" in in_process.run(tmp_path / "new", "check").out
