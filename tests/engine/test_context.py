"""What objects see of each other, and what follows when the input does not say."""

import pytest

import vmgate
from tests.support.repos import check, commit, spots, write

CONFIG = {".vmgate.yaml": "target: latest\napply: server\n"}


def vm(spec="", name="web", namespace="team-a", version=6):
    where = f"  namespace: {namespace}\n" if namespace else "  # no namespace\n"
    return (
        f"apiVersion: vmoperator.vmware.com/v1alpha{version}\nkind: VirtualMachine\nmetadata:\n"
        f"  name: {name}\n{where}  labels: {{topology.kubernetes.io/zone: zone-a}}\nspec:\n"
        f"  className: small\n  imageName: ubuntu\n  storageClass: gold\n{spec}"
    )


def policy(cpus, namespace="team-a"):
    return f"""
        apiVersion: vim.vmware.com/v1alpha1
        kind: VirtualMachineConfigPolicy
        metadata: {{name: zone-a, namespace: {namespace}}}
        spec:
          zone: zone-a
          syncMode: Disabled
          vmClassMode: AsConfig
          createMode: Deny
          numCPUCores: {{min: 1, max: {cpus}}}
        """


BIG = "  resources: {size: {cpu: 8}}\n"
PINNED = "  volumes:\n  - {name: a, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 7}\n"
UNPINNED = "  volumes:\n  - {name: data, persistentVolumeClaim: {claimName: data}}\n"


def not_checked(report):
    return {entry["what"]: entry for entry in report["not_checked"]}


def test_a_policy_in_another_file_binds_and_is_shown(tmp_path):
    write(tmp_path, {**CONFIG, "vms/web.yaml": vm(BIG), "zones/a.yaml": policy(4)})
    (finding,) = check(tmp_path)["findings"]
    assert (finding["rule"], finding["file"], finding["line"]) == (
        "size-outside-policy",
        "vms/web.yaml",
        11,
    )
    assert [(r["file"], r["line"]) for r in finding["related"]] == [("zones/a.yaml", 9)]


def test_a_policy_binds_only_its_own_namespace(tmp_path):
    write(tmp_path, {**CONFIG, "web.yaml": vm(BIG), "a.yaml": policy(4, "team-b")})
    report = check(tmp_path)
    assert report["findings"] == []
    assert not_checked(report)["VirtualMachineConfigPolicy objects"]["objects"] == 1


def test_of_two_definitions_the_closer_one_counts(tmp_path):
    files = {"dev/zones/a.yaml": policy(4), "prod/zones/a.yaml": policy(16)}
    write(tmp_path, {**CONFIG, **files, "dev/vms/web.yaml": vm(BIG), "prod/vms/web.yaml": vm(BIG)})
    assert spots(check(tmp_path)) == [("size-outside-policy", "dev/vms/web.yaml", 11)]


def test_definitions_that_disagree_are_unknown_and_hide_nothing_else(tmp_path):
    vm_class = """
        apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachineClass
        metadata: {name: small, namespace: team-a}
        spec: {hardware: {cpus: %d}}
        """
    files = {"a/p.yaml": policy(4), "b/p.yaml": policy(2)}
    files |= {"a/c.yaml": vm_class % 1, "b/c.yaml": vm_class % 2}
    write(tmp_path, {**CONFIG, **files, "c/web.yaml": vm(BIG + PINNED)})
    report = check(tmp_path)
    assert [rule for rule, *_ in spots(report, "error")] == ["scsi-unit-reserved"]
    assert "several files" in not_checked(report)["VirtualMachineConfigPolicy objects"]["why"]


def test_absence_is_an_error_only_in_a_complete_inventory(tmp_path):
    write(tmp_path, {**CONFIG, "web.yaml": vm()})
    report = check(tmp_path)
    assert report["findings"] == []
    assert {"Zone objects", "StorageClass objects", "the network provider"} <= not_checked(
        report
    ).keys()
    write(tmp_path, {".vmgate.yaml": "target: latest\ncluster: {complete: true}\n"})
    assert {"image-not-found", "zone-not-found"} <= {rule for rule, *_ in spots(check(tmp_path))}


def test_without_a_namespace_nothing_of_a_namespace_is_known_to_be_absent(tmp_path):
    config = "target: latest\ncluster: {complete: true}\n"
    write(tmp_path, {".vmgate.yaml": config, "web.yaml": vm(namespace=None)})
    assert "zone-not-found" not in {rule for rule, *_ in spots(check(tmp_path))}
    report = check(tmp_path, "--namespace", "team-a")
    assert "zone-not-found" in {rule for rule, *_ in spots(report)}
    assert report["objects"][0]["namespace"] == "team-a"


def test_a_fault_that_needs_the_assumed_boot_disk_is_a_warning(tmp_path):
    write(tmp_path, {**CONFIG, "web.yaml": vm(UNPINNED)})
    findings = check(tmp_path, "--apply", "client")["findings"]
    assert {(f["severity"], f["stage"]) for f in findings} == {("warning", "next-apply")}
    assert all("SCSI 0:0" in finding["assumes"] for finding in findings)


def test_a_slot_fault_that_holds_for_any_image_is_an_error(tmp_path):
    write(tmp_path, {"web.yaml": vm(PINNED)})
    (error,) = [f for f in check(tmp_path)["findings"] if f["severity"] == "error"]
    assert (error["rule"], error["stage"]) == ("scsi-unit-reserved", "first-update")
    assert "assumes" not in error


def test_what_only_one_apply_mode_refuses_is_a_warning_that_names_it(tmp_path):
    image = """
        apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachineImage
        metadata: {name: vmi-1, namespace: team-a}
        status:
          name: ubuntu
          disks: [{controllerType: SCSI, controllerBusNumber: 0, unitNumber: 0}]
        """
    write(tmp_path, {"vms/web.yaml": vm(UNPINNED), "image.yaml": image})
    arguments = ("vms", "--target", "latest", "--cluster", "image.yaml")
    unknown = check(tmp_path, *arguments)["findings"]
    guess = "client-side apply (to settle this, set `apply:` in .vmgate.yaml)"
    assert {(f["severity"], f["assumes"]) for f in unknown} == {("warning", guess)}
    known = check(tmp_path, *arguments, "--apply", "client")["findings"]
    assert {f["severity"] for f in known} == {"error"}
    assert check(tmp_path, *arguments, "--apply", "server")["findings"] == []


def test_later_layers_are_shown_without_a_denial(tmp_path):
    write(tmp_path, {**CONFIG, "web.yaml": vm("  colour: red\n  powerState: Suspended\n" + PINNED)})
    found = [(f["rule"], "denial" in f) for f in check(tmp_path)["findings"]]
    assert found[:2] == [("unknown-field", True), ("created-suspended", False)]
    assert ("scsi-unit-reserved", False) in found


def test_a_misspelt_field_is_one_finding(tmp_path):
    write(tmp_path, {**CONFIG, "web.yaml": vm().replace("imageName", "imagename")})
    assert spots(check(tmp_path)) == [("unknown-field", "web.yaml", 9)]


@pytest.mark.parametrize("version", [1, 3, 5, 6])
def test_a_vm_without_an_image_is_told_about_the_field_that_people_write(version, tmp_path):
    write(
        tmp_path, {**CONFIG, "web.yaml": vm(version=version).replace("  imageName: ubuntu\n", "")}
    )
    (error,) = [f for f in check(tmp_path)["findings"] if f["severity"] == "error"]
    assert (error["path"], error["denial"]["path"]) == ("spec.imageName", "spec.image")


@pytest.mark.parametrize(
    "spec",
    [
        "  network: {hostName: '${HOST}'}\n",
        "  minHardwareVersion: ${VERSION}\n",
        "  network: ${NETWORK}\n",
        "  volumes: ${VOLUMES}\n",
        "  resources: {size: {memory: '${MEMORY}'}}\n",
        "  network:\n    interfaces: [{name: eth0, addresses: ['${IP}/24'], gateway4: 10.0.0.1}]\n",
        PINNED.replace("7", "'${UNIT}'"),
    ],
)
def test_a_placeholder_makes_only_its_own_field_unknown(spec, tmp_path):
    write(tmp_path, {**CONFIG, "web.yaml": vm(spec)})
    report = check(tmp_path)
    assert spots(report) == []
    assert "fields that hold a placeholder" in not_checked(report)
    write(tmp_path, {"web.yaml": vm("  powerState: Suspended\n" + spec)})
    assert spots(check(tmp_path)) == [("created-suspended", "web.yaml", 11)]


def test_crds_of_any_group_come_from_a_path_or_from_the_tree(tmp_path):
    crd = """
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: backups.example.com}
        spec:
          group: example.com
          scope: Namespaced
          names: {kind: Backup, plural: backups}
          versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    properties: {keep: {type: integer}}
                    x-kubernetes-validations: [{rule: self.keep > 0, message: keep at least one}]
        """
    backup = "apiVersion: example.com/v1\nkind: Backup\nmetadata: {name: b}\nspec: {keep: 0}\n"
    write(tmp_path, {"apps/backup.yaml": backup, "crds/backup.yaml": crd})
    expected = [("crd-rule-broken", "apps/backup.yaml", 4)]
    assert check(tmp_path, "apps")["summary"]["skipped"] == 1
    assert spots(check(tmp_path, "apps", "--crds", "crds")) == expected
    assert spots(check(tmp_path)) == expected


def test_library_calls_are_independent(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {**CONFIG, "web.yaml": vm(BIG), "a.yaml": policy(4)}))
    assert vmgate.check().to_dict() == check(tmp_path)
    write(tmp_path, {"a.yaml": policy(8)})
    assert vmgate.check(["."]).findings == ()
    with pytest.raises(vmgate.UsageError, match="missing"):
        vmgate.check("missing")


def test_a_neighbour_with_its_own_config_is_another_project(tmp_path):
    files = {"shop/web.yaml": vm(BIG), "zones/a.yaml": policy(4)}
    commit(tmp_path, {**files, "shop/.vmgate.yaml": CONFIG[".vmgate.yaml"]})
    assert spots(check(tmp_path / "shop", "--base", "none"), "error") != []
    write(tmp_path, {"zones/.vmgate.yaml": "target: latest\n"})
    assert spots(check(tmp_path / "shop", "--base", "none")) == []
