import json
import subprocess
import sys
from pathlib import Path
from random import Random

import jsonschema
import pytest
import yaml

from tests.support.generated_objects import object_for, spoiled
from vmgate import storage
from vmgate.apiserver import schema
from vmgate.apiserver.crds import catalog
from vmgate.apiserver.crds.export import describe, json_schema
from vmgate.apiserver.crds.recognise import unrecognised
from vmgate.apiserver.structural import openapi
from vmgate.releases import TARGETS
from vmgate.values import drop, leaves, put

GROUP = "vmoperator.vmware.com"
GADGETS = yaml.safe_load(Path(__file__).with_name("gadgets.yaml").read_text())
GADGET_SPEC = ("spec", "versions", 0, "schema", "openAPIV3Schema", "properties", "spec")


def vm(target="latest"):
    return catalog.bundled(target).kind(GROUP, "VirtualMachine")


def test_the_generated_crds_are_current():
    generator = Path(storage.bundled("crds"), "generate.py")
    done = subprocess.run([sys.executable, generator, "--check"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("target", "stored", "deprecated"),
    [("8.0.3", 2, False), ("9.0", 4, True), ("9.1", 5, True), ("latest", 6, True)],
)
def test_each_release_serves_its_versions(target, stored, deprecated):
    kind = vm(target)
    assert list(kind.versions) == [f"v1alpha{n}" for n in range(1, stored + 1)]
    assert kind.storage == f"v1alpha{stored}"
    assert kind.versions["v1alpha1"].deprecated is deprecated
    assert ("vim.vmware.com" in catalog.bundled(target).groups) is (target == "latest")


@pytest.mark.parametrize(
    ("version", "path", "targets"),
    [
        ("v1alpha2", ("crypto",), ["9.1.0", "9.1", "latest"]),
        ("v1alpha3", ("crypto",), ["9.0.0", "9.0", "9.1.0", "9.1", "latest"]),
        ("v1alpha4", ("network", "interfaces", 0, "macAddr"), ["9.1.0", "9.1", "latest"]),
        ("v1alpha4", ("bootOptions", "firmware"), ["9.0"]),
        ("v1alpha4", ("currentSnapshot",), ["9.0"]),
    ],
)
def test_one_version_differs_between_releases(version, path, targets):
    served = {t: vm(t).versions[version] for t in TARGETS if version in vm(t).versions}
    assert [t for t, v in served.items() if openapi.descend(v.raw, ("spec", *path))] == targets


def test_a_replica_set_has_the_vm_spec_of_its_release():
    for target in TARGETS[1:]:
        sets = catalog.bundled(target).kind(GROUP, "VirtualMachineReplicaSet")
        for name, version in sets.versions.items():
            template = openapi.descend(version.raw, ("spec", "template", "spec"))
            assert template == vm(target).versions[name].raw["properties"]["spec"]


def test_a_prebuilt_catalog_needs_no_yaml_parser(tmp_path):
    for name, data in catalog.prebuild().items():
        (tmp_path / f"{name}.json").write_text(json.dumps(data))
    script = f"""
import sys
from vmgate import storage
storage.PREBUILT = {str(tmp_path)!r}
storage.cache_get = None
from vmgate.apiserver.crds import catalog
for target in {TARGETS}:
    for kind in catalog.bundled(target).kinds():
        assert all(version.raw["type"] == "object" for version in kind.versions.values())
assert "yaml" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_given_crds_leave_the_bundled_catalog_alone():
    extended = catalog.bundled("latest").with_crds([GADGETS])
    assert extended.kind("schema.example.com", "Gadget").plural == "gadgets"
    assert extended.kind(GROUP, "VirtualMachine") is vm()
    assert "schema.example.com" not in catalog.bundled("latest").groups


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("spec", "names", "kind"), None, "spec.names.kind is missing"),
        (("spec", "scope"), "Global", "spec.scope must be"),
        (("spec", "versions", 0, "storage"), False, "exactly one"),
        ((*GADGET_SPEC, "properties", "note", "pattern"), "(?=a)", "note.pattern is not a regular"),
        ((*GADGET_SPEC, "required"), "note", "required must be a list"),
    ],
)
def test_a_malformed_crd_is_named_with_the_cause(path, value, cause):
    with pytest.raises(ValueError, match=f"gadgets.schema.example.com: .*{cause}"):
        catalog.bundled("latest").with_crds([put(GADGETS, path, value)])


def test_a_damaged_crd_is_refused_or_usable():
    random = Random(0)
    kind = catalog.bundled("latest").with_crds([GADGETS]).kinds("schema.example.com")[0]
    objects = [object_for(kind, kind.versions["v1"], random) for _ in range(3)]
    refused = 0
    for _ in range(200):
        try:
            damaged = catalog.Catalog("latest", []).with_crds([spoiled(GADGETS, random)])
        except ValueError:
            refused += 1
            continue
        for version in damaged.kinds()[0].versions.values():
            for obj in objects:
                schema.validate(schema.decode(obj, version).obj, version)
    assert 0 < refused < 200


def test_describe_passes_through_lists_and_suggests_a_field():
    assert "unit" in describe(vm(), "v1alpha6", ("spec", "volumes", "unitNumber"))["description"]
    with pytest.raises(ValueError, match=r'spec has no field "volume" .* did you mean "volumes"'):
        describe(vm(), "v1alpha6", ("spec", "volume"))


def test_every_field_of_the_current_vm_is_described():
    for path, node in openapi.nodes(vm().versions["v1alpha6"].documented["properties"]["spec"]):
        assert node.get("description") or path[-1] in (0, "*"), path


@pytest.mark.parametrize("name", ["VirtualMachine", "VirtualMachineConfigPolicy", "Gadget"])
def test_jsonschema_agrees_with_the_walker(name):
    kinds = catalog.bundled("latest").with_crds([GADGETS]).kinds()
    kind, random = next(kind for kind in kinds if kind.kind == name), Random(name)
    version, exported = kind.versions[kind.storage], json_schema(kind, kind.storage)
    jsonschema.Draft7Validator.check_schema(exported)
    validator, verdicts = jsonschema.Draft7Validator(exported), set()
    beyond_json_schema = {"crd-rule-broken", "duplicate-entry", "invalid-format"}
    for _ in range(100):
        obj = spoiled(object_for(kind, version, random), random)
        # Python's `$` matches before a final newline. And editors cannot see a null as absent.
        if any(v == "aa\n" or (v is None and "source" in p) for p, v in leaves(obj)):
            continue
        decoded, faults, _ = schema.decode(obj, version)
        rules = {fault.rule for fault in faults + schema.validate(decoded, version)}
        if rules - beyond_json_schema or not rules:
            verdicts.add(not rules)
            assert validator.is_valid(obj) is (not rules), obj
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("api_version", "kind", "rule", "advice"),
    [
        ("vmoperator.vmare.com/v1alpha3", "VirtualMachine", "misspelt-group", f"{GROUP}/v1alpha3"),
        ("vmoperator.vmware.io/v1alpha3", "VirtualMachine", "misspelt-group", f"{GROUP}/v1alpha3"),
        ("vmoperators.vmware.com/v1alpha3", "VirtualMachin", "misspelt-group", GROUP),
        ("vmoperator/v1alpha3", "VirtualMachine", "misspelt-group", f"{GROUP}/v1alpha3"),
        (GROUP, "VirtualMachine", "misspelt-group", f"{GROUP}/VERSION"),
        ("v1", "VirtualMachineService", "misspelt-group", f"{GROUP}/VERSION"),
        ("topology.tanzu.vmware.io/v1alpha1", "Zone", "misspelt-group", "tanzu.vmware.com"),
        (f"{GROUP}/v1alpha6", "VirtualMachine", "unserved-version", "needs target latest"),
        (f"{GROUP}/v1alpah5", "VirtualMachine", "unserved-version", f'"{GROUP}/v1alpha5"?'),
        (f"{GROUP}/v1alpha1", "VirtualMachineGroup", "unserved-version", "use v1alpha2"),
        (f"{GROUP}/v1alpha5", "virtualmachine", "unknown-kind", '"VirtualMachine"?'),
        (f"{GROUP}/v1alpha5", "VM", "unknown-kind", '"VirtualMachine"?'),
        (f"{GROUP}/v1alpha5", "VirtualMachineConfigPolicy", "unknown-kind", "vim.vmware.com"),
        ("vim.vmware.com/v1alpha1", "ConfigTarget", "unknown-kind", "needs target latest"),
        ("topology.tanzu.vmware.com/v1alpha1", "zone", "unknown-kind", '"Zone"?'),
        (None, "VirtualMachine", "missing-type", GROUP),
        (f"{GROUP}/v1alpha5", None, "missing-type", ""),
    ],
)
def test_a_mistake_in_one_of_our_types(api_version, kind, rule, advice):
    obj = {"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}}
    fault = unrecognised(obj, catalog.bundled("9.1"))
    assert fault.rule == rule
    assert advice in fault.help


@pytest.mark.parametrize(
    ("api_version", "kind"),
    [
        (f"{GROUP}/v1alpha5", "VirtualMachine"),
        ("kubevirt.io/v1", "VirtualMachine"),
        ("snapshot.kubevirt.io/v1beta1", "VirtualMachineSnapshot"),
        ("compute.azure.com/v1api20220301", "VirtualMachine"),
        ("virtualmachine.vsphere.upbound.io/v1alpha1", "VirtualMachine"),
        ("netoperator.vmware.com/v1alpha1", "Network"),
        ("vmware.com/v1alpha1", "VirtualNetwork"),
        ("run.tanzu.vmware.com/v1alpha3", "TanzuKubernetesCluster"),
        ("topology.tanzu.vmware.com/v1alpha1", "AvailabilityZone"),
        ("topology.tanzu.vmware.com/v1alpha1", "VSphereZone"),
        ("route53.aws.upbound.io/v1beta1", "Zone"),
        ("v1", "ConfigMap"),
        (None, "Deployment"),
        (["v1"], {"a": 1}),
    ],
)
def test_the_types_of_others_are_left_alone(api_version, kind):
    obj = {"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}}
    assert unrecognised(obj, catalog.bundled("9.1")) is None


def test_a_reference_to_a_vm_is_not_a_vm():
    reference = {"kind": "VirtualMachine", "name": "web", "metadata": {}}
    assert unrecognised(reference, catalog.bundled("latest"))
    assert unrecognised(drop(reference, ("metadata",)), catalog.bundled("latest")) is None
