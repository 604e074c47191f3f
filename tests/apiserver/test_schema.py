"""What the server's answers cannot show: places, advice, fixes and sharing."""

from pathlib import Path

import pytest
import yaml

from vmgate.apiserver import schema
from vmgate.apiserver.crds import catalog
from vmgate.apiserver.structural.metadata import validate_metadata
from vmgate.findings import Denial, Edit, Fix
from vmgate.values import put, spell

GADGETS = yaml.safe_load(Path(__file__).with_name("gadgets.yaml").read_text())


def version_of(name="v1alpha6", kind="VirtualMachine", target="latest"):
    return next(k for k in catalog.bundled(target).kinds() if k.kind == kind).versions[name]


def manifest(spec):
    return {"metadata": {"name": "web"}, "spec": yaml.safe_load(spec)}


def faults_of(spec, version=None):
    version = version or version_of()
    obj, faults, _ = schema.decode(manifest(spec), version)
    return faults or schema.validate(obj, version)


@pytest.mark.parametrize(
    ("spec", "path", "advice"),
    [
        ("classname: a", "spec.classname", 'did you mean "className"?'),
        ("hostName: a", "spec.hostName", "it belongs under spec.network"),
        (
            "volumes: [{name: a, claimName: a}]",
            "spec.volumes[0].claimName",
            "persistentVolumeClaim",
        ),
        ("network: {className: a}", "spec.network.className", "it belongs under spec"),
        ("cdrom: []", "spec.cdrom", "in v1alpha3; in v1alpha6 it belongs under spec.hardware"),
        ("vmMetadata: {}", "spec.vmMetadata", "the field is in v1alpha1"),
        ("volumes: {name: a}", "spec.volumes.name", 'start each item with "- "'),
        ("powerState: poweredOn", "spec.powerState", 'did you mean "PoweredOn"?'),
        ("className: no", "spec.className", "quotes"),
        ("advanced: {bootDiskCapacity: 4 GiB}", "spec.advanced.bootDiskCapacity", '"4Gi"'),
    ],
)
def test_advice(spec, path, advice):
    [fault] = faults_of(spec)
    assert spell(fault.path) == path
    assert advice in fault.help


def test_a_field_of_a_later_release_names_the_release():
    [fault] = faults_of("crypto: {}", version_of("v1alpha2", target="8.0.3"))
    assert fault.help == "the field is in v1alpha3 of target 9.0.0"


@pytest.mark.parametrize(
    ("spec", "action", "value"),
    [
        ("storageclass: a", "rename", "storageClass"),
        ("powerState: poweredoff", "set", "PoweredOff"),
        ("guestID: 7", "set", "7"),
        ("minHardwareVersion: '21'", "set", 21),
    ],
)
def test_safe_fixes(spec, action, value):
    [fault] = faults_of(spec)
    assert fault.fix == Fix((Edit(action, fault.path, value),), safe=True)


def test_no_rename_onto_a_key_that_is_there():
    [fault] = faults_of("{className: a, classname: b}")
    assert fault.fix is None


def test_a_missing_bound_is_fixed_with_zero():
    policy = version_of("v1alpha1", "VirtualMachineConfigPolicy")
    low, high = faults_of("{zone: a, memory: {max: 4Gi}, numCPUCores: {min: 1}}", policy)
    assert low.fix.edits == (Edit("set", ("spec", "memory", "min"), 0),)
    assert high.denial == Denial("spec.numCPUCores.max", "Required")
    assert high.fix.edits == (Edit("set", ("spec", "numCPUCores", "max"), 0),)


@pytest.mark.parametrize(
    "spec",
    [
        "bootstrap: {linuxPrep: {password: '31337'}}",
        "bootstrap: {cloudInit: {cloudConfig: 'x 31337'}}",
        "advanced: {extraConfig: [{key: guestinfo.password, value: 31337}]}",
    ],
)
def test_a_possible_secret_is_not_quoted(spec):
    [fault] = faults_of(spec)
    assert "31337" not in fault.message + fault.help


def test_a_duplicate_points_at_both_keys():
    [fault] = faults_of("volumes: [{name: a}, {name: b}, {name: a}]")
    assert spell(fault.path) == "spec.volumes[2].name"
    assert spell(fault.pointers[0].path) == "spec.volumes[0].name"
    assert fault.denial == Denial("spec.volumes[2]", "Duplicate")


def test_a_rule_that_the_server_would_skip_is_reported_without_a_denial():
    faults = faults_of("{powerState: Up, resources: {size: {cpu: 500m}}}")
    assert [(fault.rule, bool(fault.denial)) for fault in faults] == [
        ("unsupported-value", True),
        ("crd-rule-broken", False),
    ]


@pytest.mark.parametrize(
    ("spec", "rules"),
    [
        ("minHardwareVersion: 2147483648", ["number-out-of-range"]),
        ("network: {interfaces: [{name: aa, mtu: 2147483648}]}", []),
        ("readinessProbe: {tcpSocket: {port: 2147483648}}", ["number-out-of-range"]),
        ("advanced: {bootDiskCapacity: lots}", ["invalid-quantity"]),
        ("advanced: {bootDiskCapacity: 0.5}", []),
        ("volumes: [a, null]", ["wrong-type"]),
        ("powerState: Up", []),
    ],
)
def test_what_go_cannot_decode(spec, rules):
    assert [
        fault.rule for fault in schema.decode(manifest(spec), version_of()).wrong_types
    ] == rules


def test_unchanged_parts_are_shared():
    obj = manifest("{network: {interfaces: [{name: eth0}]}, volumes: [{name: a}]}")
    decoded = schema.decode(obj, version_of()).obj
    assert decoded["spec"]["volumes"] == [{"name": "a", "removable": True}]
    assert decoded["spec"]["network"] is obj["spec"]["network"]
    assert decoded["metadata"] is obj["metadata"]
    assert schema.decode(decoded, version_of()).obj is decoded


def test_defaulting_leaves_a_null_for_validation_to_find():
    obj = schema.default(manifest("{bootstrap: null, restartMode: null}"), version_of())
    assert obj["spec"]["restartMode"] == "TrySoft"
    [fault] = schema.validate(obj, version_of())
    assert fault.denial == Denial("spec.bootstrap", "Invalid")


def test_a_ratcheted_value_is_still_refused_on_a_create():
    old = manifest("powerState: Sleeping")
    assert schema.validate(manifest("powerState: Sleeping"), version_of(), old) == []
    assert len(schema.validate(old, version_of())) == 1


def test_a_rule_that_does_not_compile_is_a_gap():
    at = ("spec", "versions", 0, "schema", "openAPIV3Schema", "x-kubernetes-validations")
    crd = put(GADGETS, at, [{"rule": "self.fromTheFuture()"}])
    version = catalog.Catalog("latest", []).with_crds([crd]).kinds()[0].versions["v1"]
    not_checked = []
    assert schema.validate(manifest("{}"), version, not_checked=not_checked) == []
    assert ["fromTheFuture" in unchecked.what for unchecked in not_checked] == [True]


def test_metadata_of_a_built_in_kind():
    metadata = {"name": "data", "labels": {"ok": "a", "tier": 1, "owner": "web team"}}
    claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata}
    assert [(f.rule, f.path[-1], f.denial.path) for f in validate_metadata(claim, True)] == [
        ("wrong-type", "tier", ""),
        ("invalid-label", "owner", "metadata.labels"),
    ]


@pytest.mark.parametrize(
    ("api_version", "kind", "is_valid"),
    [("rbac.authorization.k8s.io/v1", "Role", True), ("v1", "Secret", False)],
)
def test_names_follow_the_rule_of_their_kind(api_version, kind, is_valid):
    obj = {"apiVersion": api_version, "kind": kind, "metadata": {"name": "team:reader"}}
    assert (validate_metadata(obj, True) == []) is is_valid
