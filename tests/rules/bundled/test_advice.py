"""Where advice lands, what it points to, and when it keeps quiet."""

import pytest

from tests.support.gitops import application
from tests.support.objects import (
    claim,
    grades,
    image,
    manifest,
    policy,
    vm,
    vm_class,
    volume,
    zone,
)
from tests.support.repos import vmgate

SERVICE_PORTS = [{"name": "sql", "protocol": "TCP", "port": 5432, "targetPort": 5432}]
CLOUD_INIT = {"cloudInit": {"rawCloudConfig": {"name": "db", "key": "user-data"}}}
BOOT_SLOT = {"controllerType": "SCSI", "controllerBusNumber": 0, "unitNumber": 0}
COMPLETE = {"cluster": {"complete": True}}


def service(**selector):
    spec = {"type": "LoadBalancer", "ports": SERVICE_PORTS, "selector": selector}
    return manifest("vmoperator.vmware.com/v1alpha6", "VirtualMachineService", "sql", spec)


def secret(*keys, kind="Secret"):
    data = dict.fromkeys(keys, "IyFodW50ZXIy")
    metadata = {"name": "db", "namespace": "team-a"}
    return {"apiVersion": "v1", "kind": kind, "metadata": metadata, "data": data}


def addressed(name, network):
    interface = {"name": "eth0", "network": {"name": network}, "addresses": ["192.0.2.9/24"]}
    return vm(name, network={"interfaces": [interface]})


def test_a_healthy_repo_is_quiet(repo):
    limits = policy(createMode="Deny", powerOnMode="Deny", numCPUCores={"min": 1, "max": 8})
    machines = [
        vm(zone="zone-a", labels={"app": "db"}, bootstrap=CLOUD_INIT, volumes=[volume("data")]),
        addressed("web", "front"),
        addressed("lab", "lab"),
    ]
    context = [limits, vm_class(), claim("data"), secret("user-data"), service(app="db")]
    files = {"machines": machines, "context": context}
    assert repo.check(**files) == []
    assert repo.check(files, **files) == []


def test_an_address_is_the_same_however_it_is_spelt(repo):
    def machine(name, address):
        return vm(name, network={"interfaces": [{"name": "eth0", "addresses": [address]}]})

    findings = repo.check(a=machine("a", "fd00::5/64"), b=machine("b", "FD00:0::0005/64"))
    assert grades(findings) == [("address-used-twice", "warning")] * 2


def test_advice_on_a_refusal_does_not_call_it_admitted(repo):
    generated = {**vm(), "metadata": {"generateName": "db-", "namespace": "team-a"}}
    findings = repo.check({"vm": vm()}, vm=vm(zone="zone-a"), generated=generated)
    assert grades(findings) == [("generated-name", "warning"), ("zone-label-added", "warning")]
    text = vmgate(repo.root, "check", "--base", repo.old).stdout
    assert "An apply is refused. Only `kubectl create`" in text
    assert "The apply is refused if the VM is in another zone." in text
    assert "does not refuse" not in text


def test_a_default_policy_binds_nobody(repo):
    findings = repo.check(limits=policy(vmClassMode=None))
    assert sorted(f["rule"] for f in findings) == [
        "policy-denies-nothing",
        "policy-exempts-tenants",
    ]


def test_an_unzoned_vm_is_told_which_zones_refuse_it(repo):
    limits = policy(powerOnMode="Deny", numCPUCores={"min": 4, "max": 8})
    (finding,) = repo.check(vm=vm(), context=[limits, vm_class(), zone("zone-a"), zone("zone-b")])
    assert "zone-a (" in finding["message"]
    assert "zone-b" in finding["help"]


@pytest.mark.parametrize(("disks", "count"), [([], 0), ([BOOT_SLOT], 1)])
def test_the_boot_slot_is_where_the_image_says(repo, disks, count):
    findings = repo.check(vm=vm(volumes=[volume("data", **BOOT_SLOT)]), image=image(disks=disks))
    assert [repo.line(f) for f in findings] == [("vm.yaml", "unitNumber: 0")] * count
    assert not any(finding.get("assumes") for finding in findings)


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ("ServerSideApply=true", "volume-unplaced"),
        ("Force=true,Replace=true", "no-slot-for-volume"),
    ],
)
def test_a_volume_without_a_slot_is_reported_once(repo, options, rule):
    volumes = [volume(name, controllerType="IDE", controllerBusNumber=0) for name in "abc"]
    machine = vm(volumes=volumes, annotations={"argocd.argoproj.io/sync-options": options})
    findings = repo.check(**{"app": application("path: vms"), "vms/db.yaml": machine})
    assert [(f["rule"], f["severity"]) for f in findings if "volumes" in f["path"]] == [
        (rule, "error")
    ]


def test_a_claim_on_two_vms_points_to_the_other(repo):
    machines = {name: vm(name, volumes=[volume(name, "data")]) for name in ("one", "two")}
    first, _ = repo.check(claim=claim("data"), **machines)
    assert repo.line(first) == ("one.yaml", "claimName: data")
    assert [repo.line(place)[0] for place in first["related"]] == ["two.yaml", "claim.yaml"]


def test_an_address_twice_points_to_the_other(repo):
    first, second = repo.check(one=addressed("one", "front"), two=addressed("two", "front"))
    assert repo.line(first) == ("one.yaml", "- 192.0.2.9/24")
    assert repo.line(second["related"][0])[0] == "one.yaml"


def test_now_on_a_new_vm_is_only_the_refusal(repo):
    assert grades(repo.check(vm=vm(nextRestartTime="now"))) == [("restart-on-create", "error")]


def test_an_export_is_one_finding_and_is_fixed(repo):
    exported = vm(annotations={"vmoperator.vmware.com/created-at-build-version": "v0.0.0"})
    exported["metadata"] |= {"uid": "0b5e", "resourceVersion": "47", "generation": 2}
    findings = repo.check(vm={**exported, "status": {"powerState": "PoweredOn"}})
    assert grades(findings) == [("server-owned-fields", "warning")]
    assert vmgate(repo.root, "fix").returncode == 0
    fixed = (repo.root / "vm.yaml").read_text()
    assert repo.check(vm=vm()) == []
    assert fixed == (repo.root / "vm.yaml").read_text()


def test_an_ignored_edit_lands_on_the_edit(repo):
    def first_version(name):
        return vm(version=1, vmMetadata={"secretName": name, "transport": "OvfEnv"})

    findings = repo.check({"vm": first_version("one")}, vm=first_version("two"))
    assert grades(findings) == [("deprecated-version", "info"), ("edit-ignored", "warning")]
    assert repo.line(findings[1]) == ("vm.yaml", "secretName: two")


def missing(findings):
    """Of all that a complete, empty inventory lacks, what the server does not look for."""
    return [
        (f["rule"], f["path"])
        for f in findings
        if f["stage"] == "advice" and f["severity"] == "error"
    ]


def test_references_are_errors_only_in_a_complete_inventory(repo):
    machine = vm(bootstrap=CLOUD_INIT, volumes=[volume("data")])
    assert repo.check(vm=machine) == []
    assert missing(repo.check(config=COMPLETE, vm=machine, image=image())) == [
        ("class-not-found", "spec.className"),
        ("secret-not-found", "spec.bootstrap.cloudInit.rawCloudConfig.name"),
        ("claim-not-found", "spec.volumes[0].persistentVolumeClaim.claimName"),
    ]


def test_the_operators_own_volumes_need_no_claim(repo):
    local = {"storageClass": "local", "volumes": [{"size": "8Gi"}]}
    small = vm_class()
    small["spec"]["hardware"]["instanceStorage"] = local
    assert missing(repo.check(config=COMPLETE, vm=vm(), context=[small, image()])) == []


def test_every_secret_reference_is_followed(repo):
    entry = {"name": "db", "key": "key"}
    cloud_config = {
        "users": [
            {"name": "a", "passwd": entry, "lock_passwd": False},
            {"name": "b", "hashed_passwd": entry, "lock_passwd": False},
        ],
        "write_files": [{"path": "/a", "content": entry}, {"path": "/b", "content": "text"}],
    }
    sysprep = {
        "userData": {"fullName": "A", "orgName": "B", "productID": entry},
        "guiUnattended": {"password": entry},
        "identification": {"domainAdmin": "admin", "domainAdminPassword": entry},
        "scriptText": {"from": entry},
    }
    bootstraps = [
        {"cloudInit": {"rawCloudConfig": entry}},
        {"cloudInit": {"cloudConfig": cloud_config}},
        {"sysprep": {"rawSysprep": entry}},
        {"sysprep": {"sysprep": sysprep}},
        {"linuxPrep": {"password": entry, "scriptText": {"from": entry}}},
        {"vAppConfig": {"properties": [{"key": "a", "value": {"from": entry}}]}},
        {"vAppConfig": {"rawProperties": "db"}},
    ]
    network = {"domainName": "example.com"}
    machines = [vm(f"vm-{i}", bootstrap=b, network=network) for i, b in enumerate(bootstraps)]
    gone = repo.check({"secret": secret("key")}, machines=machines)
    assert grades(gone) == [("secret-not-found", "error")] * 13
    keyless = repo.check(machines=machines, secret=secret("other"))
    assert grades(keyless) == [("secret-key-not-found", "error")] * 12


@pytest.mark.parametrize(("kind", "count"), [("Secret", 1), ("ConfigMap", 0)])
def test_the_config_map_transport_needs_a_config_map(repo, kind, count):
    machine = vm(version=1, vmMetadata={"configMapName": "db", "transport": "CloudInit"})
    context = [vm_class(), image(), secret("user-data", kind=kind)]
    findings = repo.check(config=COMPLETE, vm=machine, context=context)
    assert missing(findings) == [("secret-not-found", "spec.vmMetadata.configMapName")] * count


def test_an_external_secret_provides_its_target(repo):
    external = manifest(
        "external-secrets.io/v1", "ExternalSecret", "vault", {"target": {"name": "db"}}
    )
    assert repo.check({"secret": secret()}, vm=vm(bootstrap=CLOUD_INIT), secret=external) == []


@pytest.mark.parametrize(
    ("selector", "count"),
    [
        ({"app": "wbe"}, 1),
        ({"app": "Web", "site": "east-a"}, 1),
        ({"example.com/app": "web"}, 1),
        ({"app": "wbe", "site": "west"}, 0),
        ({"app": "web", "site": "east-b"}, 0),
        ({"app": "api"}, 0),
    ],
)
def test_a_selector_that_nearly_matches(repo, selector, count):
    machine = vm(labels={"app": "web", "site": "east-a"})
    findings = repo.check(vm=machine, service=service(**selector))
    assert [repo.line(f["related"][0]) for f in findings] == [("vm.yaml", "app: web")] * count


def test_a_newer_release_is_mentioned_once(repo):
    findings = repo.check(config={"target": None}, one=vm("one"), two=vm("two"))
    assert grades(findings) == [("needs-newer-release", "warning")]
