"""What becomes of each field, and what is left."""

import pytest

from tests.migrate.samples import GROUP, METADATA, MODES, NETWORK, machine, migrate

FIRST = {
    "power": (
        "  powerState: 'poweredOff'  # for now\n  restartMode: trySoft\n",
        "  powerState: 'PoweredOff'  # for now\n  powerOffMode: Hard\n  suspendMode: Hard\n"
        "  restartMode: TrySoft\n",
    ),
    "interfaces": (
        """\
  networkInterfaces:  # two
  # public
  - networkName: front  # VLAN 7
    networkType: nsx-t
    ethernetCardType: vmxnet3  # fast
  - {networkType: nsx-t, networkName: back}
""",
        f"""{MODES}\
  network:
    interfaces:  # two
    # public
    - name: eth0
      network:
        apiVersion: vmware.com/v1alpha1
        kind: VirtualNetwork
        name: front  # VLAN 7
      # fast
    - {{name: eth1, network: {{apiVersion: vmware.com/v1alpha1, kind: VirtualNetwork, name: back}}}}
""",
    ),
    "sysprep": (
        "  vmMetadata:\n    transport: Sysprep\n    secretName: boot\n",
        f"{MODES}  bootstrap:\n    sysprep:\n      rawSysprep:\n        name: boot\n"
        "        key: unattend\n",
    ),
    "ovf": (
        "  vmMetadata: {transport: OvfEnv, secretName: boot}\n",
        f"{MODES}  bootstrap: {{vAppConfig: {{rawProperties: boot}},"
        " linuxPrep: {hardwareClockIsUTC: true}}\n",
    ),
    "disks": (
        """\
  advancedOptions:
    defaultVolumeProvisioningOptions:
      thinProvisioned: true
  volumes:
  - name: root
    vSphereVolume: {deviceKey: 2000, capacity: {ephemeral-storage: 40Gi}}
  - name: data
    persistentVolumeClaim: {claimName: data}
""",
        f"""{MODES}\
  advanced:
    defaultVolumeProvisioningMode: Thin
    bootDiskCapacity: 40Gi
  volumes:
  - name: data
    persistentVolumeClaim: {{claimName: data}}
""",
    ),
    "policy": (
        "  resourcePolicyName: pool\n",
        f"{MODES}  reserved:\n    resourcePolicyName: pool\n",
    ),
    "null": ("  vmMetadata:\n  readinessProbe:\n", MODES),
}
CDROM = "- name: cd\n  image: {kind: VirtualMachineImage, name: vmi-0123456789abcdef1}\n"


def indented(text, depth):
    return "".join(" " * depth + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(("old", "new"), FIRST.values(), ids=FIRST)
def test_fields_of_the_first_version_move(old, new, tmp_path):
    done = migrate(tmp_path, {"vm.yaml": machine(old)})
    assert (done.code, done.changed) == (0, {"vm.yaml": machine(new, "v1alpha6")}), done.out


@pytest.mark.parametrize(
    ("version", "old", "new"),
    [
        (
            "v1alpha4",
            f"  guestID: otherGuest\n  cdrom:\n{indented(CDROM, 2)}",
            f"  guestID: otherGuest\n  hardware:\n    cdrom:\n{indented(CDROM, 4)}",
        ),
        (
            "v1alpha5",
            "  network:\n    interfaces:\n    - name: eth0\n      dhcp4: false\n",
            "  network:\n    interfaces:\n    - name: eth0\n",
        ),
    ],
)
def test_fields_of_later_versions_move(version, old, new, tmp_path):
    done = migrate(tmp_path, {"vm.yaml": machine(old, version)})
    assert done.changed == {"vm.yaml": machine(new, "v1alpha6")}, done.out


def test_a_resource_policy_moves(tmp_path):
    head = f"kind: VirtualMachineSetResourcePolicy\nmetadata: {{name: p}}\napiVersion: {GROUP}/"
    old = (
        "spec:\n  resourcepool: {name: a}\n  folder:\n    name: b\n"
        "  clustermodules:\n  - groupname: c  # apart\n"
    )
    new = "spec:\n  resourcePool: {name: a}\n  folder: b\n  clusterModuleGroups:\n  - c  # apart\n"
    done = migrate(tmp_path, {"p.yaml": f"{head}v1alpha1\n{old}"})
    assert done.changed == {"p.yaml": f"{head}v1alpha6\n{new}"}


def test_a_config_map_is_carried_over(tmp_path):
    done = migrate(tmp_path, {"vm.yaml": machine(METADATA.replace("secret", "configMap"))})
    assert f'{GROUP}/v1a1-configmap-md-transport: "true"' in done.changed["vm.yaml"]
    assert "make it a Secret" in done.out


def test_a_field_that_the_server_discards_is_named(tmp_path):
    ports = "  ports:\n  - {name: ssh, port: 22, ip: 10.0.0.1, protocol: TCP}\n"
    done = migrate(tmp_path, {"vm.yaml": machine(ports)})
    assert done.changed == {"vm.yaml": machine(MODES, "v1alpha6")}
    assert "spec.ports is removed" in done.out


ANCHORED = "  networkInterfaces:\n  - &nic {networkType: nsx-t, networkName: a}\n  - *nic\n"
LEFT = {
    "holds a placeholder": machine("  powerState: ${STATE}\n"),
    "SOPS": machine() + "---\napiVersion: v1\nkind: Secret\nmetadata: {name: s}\nsops: {mac: x}\n",
    "YAML anchor": machine(ANCHORED),
    "no known transport": machine("  vmMetadata: {secretName: boot}\n"),
    "faulty as it stands: [unknown-field]": machine("  colour: red\n"),
    "refused as it stands": machine("  volumes:\n  - {name: a, persistentVolumeClaim: {}}\n"),
    "vm.yaml:2": "{{ if .on }}\n" + machine() + "{{ end }}\n",
    "spec.minHardwareVersion": machine("  minHardwareVersion: 0\n"),
}


@pytest.mark.parametrize(("why", "text"), LEFT.items(), ids=LEFT)
def test_what_cannot_be_proven_is_left_with_its_reason(why, text, tmp_path):
    done = migrate(tmp_path, {"vm.yaml": text, "other.yaml": machine(name="other")})
    assert (done.code, list(done.changed)) == (1, ["other.yaml"])
    assert why in done.out


def test_an_object_that_would_differ_is_left(tmp_path):
    """No webhook converts a ReplicaSet, so its CD-ROMs would appear for the first time."""
    spec = machine(f"  cdrom:\n{indented(CDROM, 2)}").partition("  name: db\n")[2]
    text = (
        f"apiVersion: {GROUP}/v1alpha3\nkind: VirtualMachineReplicaSet\nmetadata: {{name: r}}\n"
        "spec:\n  selector: {matchLabels: {a: b}}\n  template:\n    metadata: {labels: {a: b}}\n"
    )
    done = migrate(tmp_path, {"r.yaml": text + indented(spec, 4)})
    assert (done.code, done.changed) == (1, {})
    assert "spec.template.spec.hardware.cdrom differs" in done.out


@pytest.mark.parametrize(("apply", "moves"), [("server", True), ("client", False), (None, False)])
def test_the_update_must_be_admitted_in_the_apply_mode(apply, moves, tmp_path):
    """Client-side apply replaces the list, and with it the kind that the create filled in."""
    text = machine(
        "  network:\n    interfaces:\n    - {name: eth0, network: {name: a}}\n", "v1alpha2"
    )
    done = migrate(tmp_path, {"vm.yaml": text}, target="9.0.0", apply=apply)
    assert bool(done.changed) == moves, done.out
    assert ("client-side apply" in done.out) != moves


def test_only_the_failing_object_of_a_file_stays(tmp_path):
    stays = "---\n" + machine("  minHardwareVersion: 0\n", name="stays")
    done = migrate(tmp_path, {"vm.yaml": machine(NETWORK) + stays})
    assert done.changed["vm.yaml"].startswith(f"apiVersion: {GROUP}/v1alpha6\n")
    assert done.changed["vm.yaml"].endswith(stays)


def test_a_template_is_named_unless_the_config_excludes_it(tmp_path):
    files = {".vmgate.yaml": "exclude: [old/]\n", "vm.j2": machine(), "old/vm.j2": machine()}
    done = migrate(tmp_path, files)
    assert (done.code, done.changed) == (1, {})
    assert "templates are not rewritten\n  vm.j2:1\n\n" in done.out


SYSPREP = """\
  bootstrap:
    sysprep:
      sysprep:
        userData: {fullName: a, orgName: b}
        guiUnattended:
          autoLogon: false
        identification:
          domainAdmin: a
          domainAdminPassword: {name: s, key: k}
"""


@pytest.mark.parametrize(
    ("target", "version", "zone"), [("9.0", "v1alpha4", 0), ("9.1", "v1alpha5", 85)]
)
def test_sysprep_keeps_its_domain_and_its_time_zone(target, version, zone, tmp_path):
    old = f"{SYSPREP}          joinDomain: example.com  # ours\n        guiRunOnce: {{}}\n"
    new = SYSPREP.replace("false\n", f"false\n          timeZone: {zone}\n")
    new += "  network:\n    domainName: example.com  # ours\n"
    done = migrate(tmp_path, {"vm.yaml": machine(old, "v1alpha2")}, target=target)
    assert done.changed == {"vm.yaml": machine(new, version)}, done.out


def test_a_config_map_must_become_a_secret_where_nothing_carries_it(tmp_path):
    text = machine(METADATA.replace("secret", "configMap"))
    done = migrate(tmp_path, {"vm.yaml": text}, target="8.0.3")
    assert (done.code, done.changed) == (1, {})
    assert "a Secret, and name it in secretName" in done.out
