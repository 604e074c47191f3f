"""`vmgate plan`, through the command."""

import json

import pytest

from tests.support.repos import commit, vmgate, write
from vmgate import config, engine, plan
from vmgate.plan import planning, sections
from vmgate.plan.model import Drawing, Section, Table
from vmgate.rules.files.examples import as_yaml
from vmgate.values import merge_patch

CONFIG = {".vmgate.yaml": "{target: latest, apply: server, cluster: {files: [cluster.yaml]}}"}
ZONE = "topology.kubernetes.io/zone"


def obj(kind, name, api_version="vmoperator.vmware.com/v1alpha6", **rest):
    metadata = {"name": name, "namespace": "team-a"}
    return merge_patch({"apiVersion": api_version, "kind": kind, "metadata": metadata}, rest)


def vm(name="db", metadata=None, **spec):
    spec = {"className": "small", "imageName": "ubuntu", "storageClass": "gold", **spec}
    return obj("VirtualMachine", name, metadata=metadata or {}, spec=spec)


def volume(name, bus=None, unit=None):
    slot = {"controllerType": "SCSI", "controllerBusNumber": bus, "unitNumber": unit}
    claim = {"name": name, "persistentVolumeClaim": {"claimName": f"db-{name}"}}
    return claim if bus is None else claim | slot


def vm_class(name, cpus, memory):
    return obj("VirtualMachineClass", name, spec={"hardware": {"cpus": cpus, "memory": memory}})


def policy(zone, most_cpus):
    spec = {"zone": zone, "syncMode": "Disabled", "vmClassMode": "AsConfig"}
    spec |= dict.fromkeys(("createMode", "updateMode", "powerOnMode"), "Deny")
    spec["numCPUCores"] = {"min": 1, "max": most_cpus}
    return obj("VirtualMachineConfigPolicy", zone, "vim.vmware.com/v1alpha1", spec=spec)


CLASSES = [vm_class("small", 2, "4Gi"), vm_class("large", 16, "64Gi")]


def repo(root, new, old=None, cluster=()):
    write(root, CONFIG | {"cluster.yaml": as_yaml(*CLASSES, *cluster)})
    if old is not None:
        commit(root, {"vms.yaml": as_yaml(*old)})
    return write(root, {"vms.yaml": as_yaml(*new)})


def printed(root, *arguments):
    done = vmgate(root, "plan", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def planned(root, *arguments):
    return json.loads(printed(root, "--format", "json", *arguments))


def slots(machine):
    return [(d["slot"], d["name"] or d["kind"], d["placement"]) for d in machine["devices"]]


def test_a_new_vm_is_drawn(tmp_path):
    repo(tmp_path, [vm(volumes=[volume("data"), volume("logs", 1, 3)])])
    assert printed(tmp_path).startswith(
        """\
+ create VM team-a/db
    2 CPUs, 4Gi, class small, image ubuntu
    disks: data (claim db-data), logs (claim db-logs)

NAMESPACE  VMS  CPUS  MEMORY
team-a     1    2     4Gi

team-a/db (vms.yaml:1)
    policy: decided by placement, since the VM has no zone label

    SCSI 0 (ParaVirtual)
    ├─ SCSI 0:0  boot disk                   assumed
    └─ SCSI 0:1  volume data  claim db-data  will be assigned
    SCSI 1 (ParaVirtual)
    └─ SCSI 1:3  volume logs  claim db-logs  pinned
"""
    )


def test_a_known_image_is_no_assumption(tmp_path):
    disk = {"controllerType": "SCSI", "controllerBusNumber": 0}
    disks = [{"name": f"disk-{unit}", **disk, "unitNumber": unit} for unit in (0, 1)]
    image = obj("VirtualMachineImage", "vmi-1", status={"name": "ubuntu", "disks": disks})
    document = planned(repo(tmp_path, [vm(volumes=[volume("data")])], cluster=[image]))
    assert document["version"] == 1
    assert slots(document["machines"][0]) == [
        ("SCSI 0:0", "boot disk", "image"),
        ("SCSI 0:1", "image disk", "image"),
        ("SCSI 0:2", "data", "assigned"),
    ]


def test_a_volume_keeps_its_slot_when_another_is_put_before_it(tmp_path):
    old, new = vm(volumes=[volume("data")]), vm(volumes=[volume("logs"), volume("data")])
    [machine] = planned(repo(tmp_path, [new], [old]))["machines"]
    assert slots(machine)[1:] == [("SCSI 0:1", "data", "kept"), ("SCSI 0:2", "logs", "assigned")]
    assert [(c["field"], c["effect"]) for c in machine["changes"]] == [
        ("spec.volumes[logs]", "hot")
    ]


def test_a_refused_vm_says_so_and_the_exit_code_is_still_0(tmp_path):
    text = printed(repo(tmp_path, [vm(volumes=[volume("logs", 1, 7)])]))
    assert "refused  at the operator's first update" in text
    assert "[scsi-unit-reserved]" in text
    assert "1 with problems" in text


def test_policy_and_zones(tmp_path):
    machine = vm(className="large", metadata={"labels": {ZONE: "big"}})
    repo(tmp_path, [machine], cluster=[policy("big", 32), policy("tiny", 4)])
    [machine] = planned(tmp_path)["machines"]
    assert machine["policy"]["name"] == "big"
    assert (machine["size"]["cpus"], machine["size"]["memory"]) == (16, "64Gi")
    big, tiny = machine["zones"]
    assert (big["chosen"], big["fits"], tiny["chosen"], tiny["fits"]) == (True, True, False, False)
    assert "16" in tiny["reasons"][0]


def test_effects(tmp_path):
    shared = {"cpuAdvanced": {"hotAddEnabled": True}}
    old = vm(**shared, resources={"size": {"cpu": "2", "memory": "4Gi"}})
    new = vm(
        **shared,
        resources={"size": {"cpu": "4", "memory": "8Gi"}},
        metadata={"labels": {"tier": "gold"}},
        className="large",
        storageClass="silver",
        guestID="ubuntu64Guest",
        powerState="PoweredOff",
        network={"hostName": "db1"},
    )
    [machine] = planned(repo(tmp_path, [new], [old]))["machines"]
    assert {c["field"]: (c["effect"], *c["rules"]) for c in machine["changes"]} == {
        "metadata.labels.tier": ("hot",),
        "spec.powerState": ("hot",),
        "spec.resources.size.cpu": ("hot",),
        "spec.resources.size.memory": ("power-off",),
        "spec.className": ("power-off",),
        "spec.guestID": ("power-off", "guest-id-changed-while-running"),
        "spec.storageClass": ("immutable", "storage-class-changed"),
        "spec.network.hostName": ("unknown",),
    }


def test_a_new_api_version_alone_is_one_change(tmp_path):
    old = vm() | {"apiVersion": "vmoperator.vmware.com/v1alpha3"}
    [machine] = planned(repo(tmp_path, [vm()], [old]))["machines"]
    assert [change["field"] for change in machine["changes"]] == ["apiVersion"]


def test_unchanged_vms_are_only_counted(tmp_path):
    repo(tmp_path, [vm("same"), vm("new")], [vm("same"), vm("gone")])
    document = planned(tmp_path)
    assert [(m["action"], m["name"]) for m in document["machines"]] == [
        ("delete", "gone"),
        ("create", "new"),
    ]
    assert document["summary"] == {"create": 1, "change": 0, "delete": 1, "unchanged": 1}
    assert 'size: 2 CPUs, 4Gi, from class "small"' in printed(tmp_path, "--all")
    assert planned(tmp_path, "--all")["machines"][-1]["name"] == "same"


def test_an_unchanged_vm_shows_if_a_stricter_policy_breaks_it(tmp_path):
    machine = vm(className="large", metadata={"labels": {ZONE: "a"}})
    repo(tmp_path, [machine, policy("a", 4)], [machine, policy("a", 32)])
    [machine] = planned(tmp_path)["machines"]
    assert machine["action"] == "unchanged"
    assert machine["problems"]


def test_mending_a_refused_manifest_is_a_create(tmp_path):
    [machine] = planned(repo(tmp_path, [vm()], [vm(powerState="Sideways")]))["machines"]
    assert (machine["action"], machine["changes"]) == ("create", [])


@pytest.mark.parametrize("breakage", [{}, {"volumes": "none"}], ids=["replayed", "undecodable"])
def test_secrets_are_not_shown(tmp_path, breakage):
    def holding(secret, **more):
        cloud_config = {"timezone": secret, "users": [{"name": secret}]}
        return vm(
            metadata={"annotations": {"repo": f"https://me:{secret}@example.com"}},
            bootstrap={"cloudInit": {"cloudConfig": cloud_config}},
            advanced={"extraConfig": [{"key": f"db.{len(secret)}.password", "value": secret}]},
            **more,
        )

    repo(tmp_path, [holding("hunter22", **breakage)], [holding("hunter1")])
    printed(tmp_path, *(f"--format={name}=out/{name}" for name in plan.FORMATS))
    for name in plan.FORMATS:
        text = (tmp_path / "out" / name).read_text(encoding="utf-8")
        assert "cloudConfig" in text
        assert "hunter" not in text


def test_a_broken_file_is_named(tmp_path):
    write(repo(tmp_path, [vm()]), {"bad.yaml": as_yaml(vm("other")) + "status: [\n"})
    [section] = planned(tmp_path)["sections"]
    assert section["parts"][0].startswith("bad.yaml:")


def test_placeholders_do_not_stop_the_plan(tmp_path):
    new = vm(volumes=[volume("data", 0, "${UNIT}")], resources={"size": {"cpu": "${CPUS}"}})
    document = planned(repo(tmp_path, [new], [vm()]))
    assert document["machines"][0]["action"] == "change"
    assert "fields that hold a placeholder" in [
        unchecked["what"] for unchecked in document["not_checked"]
    ]


def test_what_is_not_checked_is_named(tmp_path):
    assert 'VirtualMachineClass "rare"' in printed(repo(tmp_path, [vm(className="rare")]))


def test_markdown_is_bounded_and_escaped(tmp_path):
    note = {"annotations": {"note": "<img src=x> | @all"}}
    old = [vm(f"vm-{number}") for number in range(400)]
    new = [vm(f"vm-{n}", note, volumes=[volume(f"{'d' * 50}{n}")]) for n in range(400)]
    text = printed(repo(tmp_path, new, [*old, vm("gone")]), "--format", "markdown")
    assert len(text) < 65_536
    assert "more rows." in text
    assert "|---|\n| **delete** | VM team-a/gone |" in text
    assert "<img" not in text
    assert "&lt;img src=x&gt; \\| `@all" in text


def test_a_provider_adds_a_section_to_every_format(tmp_path, monkeypatch):
    rows = [("::error::\x1b[2J", str(number)) for number in range(5000)]
    section = Section("Pools", ["a note", Table(("Pool", "Nodes"), rows), Drawing(["```", "end"])])
    monkeypatch.setattr(sections, "PROVIDERS", (lambda workspace: [section],))
    monkeypatch.chdir(repo(tmp_path, [vm()]))
    workspace = engine.loaded_workspace(engine.Options((".",), config.load(None)))
    drawn = planning.make_plan(workspace, everything=False, with_old_problems=False)
    for name in plan.FORMATS:
        text = plan.render(name, drawn, False)
        assert "Pools" in text
        assert "a note" in text
        assert "\x1b" not in text
        assert not any(line.lstrip().startswith("::") for line in text.splitlines())
    assert len(plan.render("markdown", drawn, False)) < 65_536


def test_an_unknown_base_is_exit_2(tmp_path):
    done = vmgate(repo(tmp_path, [vm()], [vm()]), "plan", "--base", "nowhere")
    assert (done.returncode, done.stdout) == (2, "")
