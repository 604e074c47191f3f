"""What the plan says that an edit does, and what it keeps to itself."""

import json
import re

import pytest

from tests.plan.test_plan import CLASSES, obj, vm, volume
from tests.support.gitops import application
from tests.support.in_process import run
from tests.support.repos import write
from vmgate import plan
from vmgate.plan.vms import machine
from vmgate.rules.files.examples import as_yaml

PRUNES = "syncPolicy: {automated: {prune: true}}"
KEEPS_POWER_STATE = """
    syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}
    ignoreDifferences:
    - {group: vmoperator.vmware.com, kind: VirtualMachine, jsonPointers: [/spec/powerState]}
    """
OPTIONS = "argocd.argoproj.io/sync-options"
RAW = {"rawCloudConfig": {"name": "init", "key": "user-data"}}
OFF = {"powerState": "PoweredOff"}


def claim(name, size="10Gi", **metadata):
    spec = {"accessModes": ["ReadWriteOnce"], "storageClassName": "gold"}
    spec["resources"] = {"requests": {"storage": size}}
    return obj("PersistentVolumeClaim", name, "v1", spec=spec, metadata=metadata)


def secret(**entries):
    return obj("Secret", "init", "v1", stringData={"user-data": "#cloud-config\n{}"} | entries)


@pytest.fixture
def change(tmp_path, monkeypatch):
    """Gives a function that plans a change of `vms/all.yaml`, or of the files that are named."""
    monkeypatch.setenv("VMGATE_DEBUG", "1")

    def planned(old, new, *, app=None, live=(), config=""):
        settings = f"target: latest\ncluster: {{files: [cluster.yaml]}}\n{config}"
        shared = {".vmgate.yaml": settings, "cluster.yaml": as_yaml(*CLASSES, *live)}
        if app:
            shared["app.yaml"] = application("path: vms", app)
        for folder, files in (("old", old), ("new", new)):
            own = files if isinstance(files, dict) else {"vms/all.yaml": as_yaml(*files)}
            write(tmp_path / folder, shared | own)
        outputs = [f"--format={name}={tmp_path / name}" for name in plan.FORMATS]
        done = run(tmp_path / "new", "plan", "--base", tmp_path / "old", *outputs)
        assert (done.code, done.err) == (0, "")
        texts = {name: (tmp_path / name).read_text(encoding="utf-8") for name in plan.FORMATS}
        return json.loads(texts["json"]) | {"text": texts["text"], "all": "".join(texts.values())}

    return planned


def impacts(entry):
    return {c["field"]: c["impact"] for c in (*entry["changes"], *entry["further_changes"])}


def linux(**settings):
    return {"bootstrap": {"linuxPrep": settings}}


def cloud_init(**settings):
    return {"bootstrap": {"cloudInit": settings}}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({}, OFF, ["downtime"]),
        ({}, {"powerState": "Suspended"}, ["downtime"]),
        (OFF, {"powerState": "PoweredOn"}, ["hot"]),
        ({}, {"powerState": "PoweredOn"}, ["none"]),
        ({}, {"nextRestartTime": "now"}, ["downtime"]),
        ({}, {"className": "large"}, ["restart"]),
        (OFF, {"className": "large", **OFF}, ["while-off"]),
        ({}, {"className": "large", **OFF}, ["while-off", "downtime"]),
        ({}, {"guestID": "ubuntu64Guest"}, ["refused"]),
        (OFF, {"guestID": "ubuntu64Guest", **OFF}, ["while-off"]),
        ({}, {"advanced": {"changeBlockTracking": True}}, ["hot"]),
        ({}, {"advanced": {"defaultVolumeProvisioningMode": "Thick"}}, ["ignored"]),
        ({"volumes": [volume("data")]}, {}, ["hot"]),
        (linux(timeZone="UTC"), linux(timeZone="Europe/Oslo"), ["restart"]),
        (linux(), {"network": {"hostName": "db1"}, **linux()}, ["restart"]),
        (
            linux(timeZone="UTC", customizeAtNextPowerOn=False),
            linux(timeZone="Europe/Oslo", customizeAtNextPowerOn=False),
            ["ignored"],
        ),
        (
            cloud_init(cloudConfig={"timezone": "a"}),
            cloud_init(cloudConfig={"timezone": "b"}),
            ["ignored"],
        ),
        (
            cloud_init(cloudConfig={"timezone": "a"}, instanceID="1"),
            cloud_init(cloudConfig={"timezone": "b"}, instanceID="2"),
            ["restart", "restart"],
        ),
    ],
)
def test_the_impact_of_an_edit(change, old, new, expected):
    [entry] = change([vm(**old)], [vm(**new)])["machines"]
    assert list(impacts(entry).values()) == expected


def test_a_power_off_keeps_its_released_effect(change):
    [edit] = change([vm()], [vm(**OFF)])["machines"][0]["changes"]
    assert (edit["effect"], edit["impact"]) == ("hot", "downtime")


@pytest.mark.parametrize("config", ["", "rules: {ignore: [edit-never-arrives]}"])
def test_an_edit_that_the_deployer_ignores(change, config):
    old, new = vm(powerState="PoweredOn"), vm(className="large", **OFF)
    [entry] = change([old], [new], app=KEEPS_POWER_STATE, config=config)["machines"]
    assert impacts(entry) == {"spec.powerState": "ignored", "spec.className": "restart"}


def test_a_misspelt_power_state_does_not_stop_the_vm(change):
    document = change([vm(powerState="PoweredOn")], [vm(powerstate="PoweredOn")], app=PRUNES)
    assert impacts(document["machines"][0]) == {"spec.powerState": "refused"}


def test_a_volume_that_gets_another_claim(change):
    other = volume("data") | {"persistentVolumeClaim": {"claimName": "new"}}
    text = change([vm(volumes=[volume("data")])], [vm(volumes=[other])])["text"]
    assert "one disk is detached and the other attached; no data is copied" in text


@pytest.mark.parametrize(
    ("label", "selected", "expected"),
    [
        ("b", "a", ['it is no longer selected by the service "lb"']),
        ("a", "b", ['it no longer selects VM "db"']),
        ("b", "b", []),
    ],
)
def test_a_vm_that_leaves_its_service_has_downtime(change, label, selected, expected):
    def files(label, selected):
        ports = [{"name": "web", "protocol": "TCP", "port": 80, "targetPort": 80}]
        spec = {"type": "LoadBalancer", "selector": {"app": selected}, "ports": ports}
        return [vm("db", {"labels": {"app": label}}), obj("VirtualMachineService", "lb", spec=spec)]

    document = change(files("a", "a"), files(label, selected))
    edits = [c for each in (*document["machines"], *document["objects"]) for c in each["changes"]]
    assert [c["reason"] for c in edits if c["impact"] == "downtime"] == expected


def test_a_deleted_namespace_takes_its_vms_and_their_disks(change):
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "team-a"}}
    others = {"vms/db.yaml": as_yaml(vm(volumes=[volume("data")]), claim("db-data"))}
    text = change(others | {"vms/namespace.yaml": as_yaml(namespace)}, others, app=PRUNES)["text"]
    assert "disks that go: the boot disk, data (claim db-data, 10Gi, gold)" in text
    assert "VMs: 0 to create, 0 to change, 1 to delete" in text


def test_no_guard_keeps_a_vm_whose_namespace_is_deleted(change, tmp_path):
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "team-a"}}
    guarded, other = (
        vm("db", {"annotations": {OPTIONS: "Prune=false"}}),
        vm("b", {"namespace": "b"}),
    )
    [entry] = change([namespace, guarded, other], [other], app=PRUNES)["machines"]
    assert (entry["outcome"], entry["disks"][0]["deleted"]) == ("delete", True)
    done = run(tmp_path / "new", "check", "--base", tmp_path / "old")
    assert done.code == 1
    assert 'error[namespace-removed]: this change deletes the namespace "team-a"' in done.out


def test_only_the_json_lists_an_old_problem(change):
    faulty = vm("old", powerState="Sideways")
    document = change([faulty, vm()], [faulty, vm(**OFF)])
    found = [(m["name"], m["action"], bool(m["problems"])) for m in document["machines"]]
    assert found == [("old", "unchanged", True), ("db", "change", False)]
    assert "team-a/old" not in document["text"]


def test_a_list_without_names_is_one_field_in_json_and_finer_in_text(change):
    def routed(gateway):
        routes = [{"to": "10.0.0.0/8", "via": "10.0.0.1"}, {"to": "10.1.0.0/16", "via": gateway}]
        return [vm(network={"interfaces": [{"name": "eth0", "routes": routes}]}, **cloud_init())]

    document = change(routed("10.0.0.2"), routed("10.0.0.3"))
    assert list(impacts(document["machines"][0])) == ["spec.network.interfaces[eth0].routes"]
    assert "routes[1].via: 10.0.0.2 → 10.0.0.3" in document["text"]


def test_a_grown_claim_changes_the_outcome_and_not_the_action(change):
    same = vm(volumes=[volume("data")])
    document = change([same, claim("db-data")], [same, claim("db-data", "20Gi")])
    [entry], [other] = document["machines"], document["objects"]
    assert (entry["action"], entry["outcome"], entry["changes"]) == ("unchanged", "change", [])
    assert impacts(entry) == {"size of volume data": "hot"}
    assert impacts(other) == {"spec.resources.requests.storage": "hot"}
    assert document["summary"] == {"create": 0, "change": 0, "delete": 0, "unchanged": 1}
    assert document["outcomes"]["machines"]["change"] == 1
    [totals] = document["namespaces"]
    assert (totals["before"]["storage"], totals["after"]["storage"]) == (10 * 2**30, 20 * 2**30)


def test_a_claims_class_shows_on_its_vm(change):
    same, moved = vm(volumes=[volume("data")]), claim("db-data")
    moved["spec"]["storageClassName"] = "silver"
    text = change([same, claim("db-data")], [same, moved])["text"]
    assert re.search(r"  refused +class of volume data: gold → silver \(claim db-data\)", text)


@pytest.mark.parametrize(
    ("edit", "settings", "expected"),
    [
        ({"user-data": "#cloud-config\npackages: [hunter2]"}, {}, "ignored"),
        ({"user-data": "#cloud-config\npackages: [hunter2]"}, {"instanceID": "2"}, "restart"),
        ({"unread": "hunter2"}, {}, None),
    ],
)
def test_user_data(change, edit, settings, expected):
    old = [vm(**cloud_init(**RAW)), vm("other"), secret()]
    document = change(old, [vm(**cloud_init(**RAW, **settings)), vm("other"), secret(**edit)])
    found = {m["name"]: impacts(m)["user data"] for m in document["machines"]}
    assert found == ({"db": expected} if expected else {})
    assert "hunter2" not in document["all"]


@pytest.mark.parametrize(
    ("kind", "version", "holding"),
    [
        ("Secret", "v1", lambda word: {"stringData": {"pin": word}}),
        ("Secret", "v1", lambda word: {"stringData": {"pin": {"inner": word}}}),
        ("Secret", "v1", lambda word: {"data": {"pin": word + "!"}}),
        ("ConfigMap", "v1", lambda word: {"data": {"pin": word}}),
        ("ConfigMap", "v1", lambda word: {"data": word}),
        ("ConfigMap", "v1", lambda word: {"metadata": {"annotations": {"was": word}}}),
        ("StorageClass", "storage.k8s.io/v1", lambda word: {"parameters": {"restuserkey": word}}),
        ("Gateway", "example.com/v1", lambda word: {"spec": {"clients": [{"key": word}]}}),
        ("Database", "example.com/v1", lambda word: {"spec": {"pin": word, "all": [{"a": word}]}}),
    ],
)
def test_the_values_of_other_kinds_are_not_shown(change, kind, version, holding):
    old, new = ([vm(), obj(kind, "x", version, **holding(w))] for w in ("hunter1", "hunter2"))
    document = change(old, new)
    assert re.search(f"~ change {kind} (team-a/)?x", document["text"])
    assert "hunter" not in document["all"]


def test_a_forced_sync_replaces_the_vm(change):
    forced = {"annotations": {OPTIONS: "Force=true"}}
    old, new = (vm("db", forced, storageClass=name, volumes=[volume("data")]) for name in "ab")
    document = change([old, claim("db-data")], [new, claim("db-data")], app=PRUNES)
    [entry] = document["machines"]
    assert (entry["action"], entry["outcome"], entry["impact"]) == (
        "change",
        "replace",
        "data-loss",
    )
    assert [(d["claim"], d["deleted"]) for d in entry["disks"]] == [
        (None, True),
        ("db-data", False),
    ]
    assert "this update is refused (storage-class-changed) and force is on" in document["text"]


def test_a_vm_that_every_sync_replaces_goes_with_an_edit_of_another(change):
    forced = vm("db", {"annotations": {OPTIONS: "Force=true,Replace=true"}})
    document = change([forced, vm("web")], [forced, vm("web", **OFF)], app=PRUNES)
    assert {m["name"]: m["outcome"] for m in document["machines"]} == {
        "db": "replace",
        "web": "change",
    }


def test_a_vm_that_becomes_a_hook_is_replaced_for_that_reason(change):
    hook = vm("db", {"annotations": {"argocd.argoproj.io/hook": "Sync"}})
    [entry] = change([vm()], [hook], app=PRUNES)["machines"]
    assert entry["outcome"] == "replace"
    assert entry["notes"][0].endswith("it is a hook")


def test_a_guarded_claim_stays(change):
    kept = claim("db-data", annotations={OPTIONS: "Prune=false"})
    old = [vm(volumes=[volume("data"), volume("logs")]), kept, claim("db-logs"), vm("web")]
    text = change(old, [vm("web")], app=PRUNES)["text"]
    assert "disks that go: the boot disk, logs (claim db-logs, 10Gi, gold)\n" in text
    assert "disks that stay: data (claim db-data, 10Gi, gold)\n" in text
    assert text.index("- delete claim team-a/db-logs") < text.index("! orphan claim team-a/db-data")


@pytest.mark.parametrize(("policy", "outcome"), [(PRUNES, "replace"), ("project: a", "change")])
def test_a_move_to_another_application(change, policy, outcome):
    apps = {f"{n}.yaml": application(f"path: {n}", policy, n) for n in ("a", "b")}
    apps |= {f"{n}/stays.yaml": as_yaml(vm(n)) for n in ("a", "b")}
    document = change(*(apps | {f"{n}/db.yaml": as_yaml(vm())} for n in ("a", "b")))
    counts = {key: n for key, n in document["outcomes"]["machines"].items() if n}
    assert counts == {outcome: 1, "unchanged": 2}
    assert document["text"].count("VM team-a/db\n") == 1


def test_a_replica_set_counts_its_replicas(change):
    def replicas(number):
        template = {"metadata": {"labels": {"a": "b"}}, "spec": vm()["spec"]}
        spec = {"replicas": number, "selector": {"matchLabels": {"a": "b"}}, "template": template}
        return [obj("VirtualMachineReplicaSet", "pool", spec=spec)]

    document = change(replicas(5), replicas(2))
    assert impacts(document["objects"][0]) == {"spec.replicas": "data-loss"}
    assert "it deletes 3 VMs" in document["text"]
    assert "5 → 2  10 → 4  20Gi → 8Gi" in document["text"]


def test_a_class_that_is_not_known_makes_the_totals_a_lower_bound(change):
    text = change([vm()], [vm(), vm("web", className="odd")])["text"]
    assert "1 → 2  2 → at least 2" in text


def test_a_live_vm_shows_its_drift(change):
    live = vm(className="large", metadata={"labels": {"added": "by-hand"}}, **OFF)
    files = [vm(powerState="PoweredOn"), vm("web")]
    document = change(files, files, live=[live])
    [entry] = document["machines"]
    assert (entry["outcome"], entry["live"]) == ("unchanged", True)
    assert [(each["field"], each["git"], each["live"]) for each in entry["drift"]] == [
        ("spec.className", "small", "large"),
        ("spec.powerState", "PoweredOn", "PoweredOff"),
    ]
    assert re.search("drift +spec.className is large on the live VM, and small", document["text"])


@pytest.mark.parametrize(("app", "impact"), [(PRUNES, "downtime"), (KEEPS_POWER_STATE, None)])
def test_an_apply_that_undoes_drift_can_stop_the_vm(change, app, impact):
    labelled = vm(metadata={"labels": {"a": "b"}}, **OFF)
    document = change([vm(**OFF)], [labelled], app=app, live=[vm(powerState="PoweredOn")])
    assert [each["impact"] for each in document["machines"][0]["drift"]] == [impact]
    line = "downtime  the next apply undoes the drift of spec.powerState"
    assert (line in document["text"]) is bool(impact)


def test_a_refused_apply_undoes_no_drift(change):
    document = change([vm(**OFF)], [vm(storageClass="b", **OFF)], live=[vm(powerState="PoweredOn")])
    assert [each["impact"] for each in document["machines"][0]["drift"]] == [None]


def test_a_change_that_follows_the_live_vm_is_no_drift(change):
    large = vm(className="large", **OFF)
    assert "drift" not in change([vm(**OFF)], [large], live=[large])["text"]


@pytest.mark.parametrize("is_live", [False, True])
def test_only_a_vm_from_a_snapshot_is_called_live(change, is_live):
    old, new = vm(volumes=[volume("data")]), vm(volumes=[volume("data"), volume("logs")])
    document = change([old], [new], live=[vm(volumes=[volume("data", 0, 1)])] * is_live)
    assert ("live" in document["text"]) is is_live
    assert document["machines"][0]["drift"] == []


def test_only_the_vms_that_a_change_can_affect_are_replayed(change, monkeypatch, tmp_path):
    replayed, planned_object = [], machine.planned_object

    def recorded(workspace, context, is_synced):
        replayed.append(context.identity.name)
        return planned_object(workspace, context, is_synced)

    monkeypatch.setattr(machine, "planned_object", recorded)
    same = [vm(volumes=[volume("data")]), *(vm(f"vm-{number}") for number in range(5))]
    old, new = [vm("web"), claim("db-data")], [vm("web", **OFF), claim("db-data", "20Gi")]
    document = change([*same, *old], [*same, *new])
    replayed.clear()
    assert run(tmp_path / "new", "plan", "--base", tmp_path / "old").code == 0
    assert replayed == ["db", "web"]
    assert document["outcomes"]["machines"]["unchanged"] == 5


@pytest.mark.parametrize("part", ["metadata", "spec"])
@pytest.mark.parametrize("broken", [vm("web"), claim("logs"), CLASSES[0]], ids=lambda o: o["kind"])
def test_a_malformed_object_does_not_stop_the_totals(change, broken, part):
    document = change([vm()], [vm(**OFF), broken | {part: "text"}])
    assert document["namespaces"][-1]["before"]["vms"] == 1


def test_the_terminal_gets_colour(tmp_path):
    write(tmp_path, {"old/vm.yaml": as_yaml(vm()), "new/vm.yaml": as_yaml(vm(**OFF))})
    text = run(tmp_path / "new", "plan", "--base", "../old", "--color", "always").out
    assert "\x1b[1;31mdowntime\x1b[0m" in text
