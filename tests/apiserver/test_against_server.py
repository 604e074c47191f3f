"""Our schema layer and a real kube-apiserver, given the same seeded objects."""

import copy
import os
import re
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import pytest
import yaml

from tests.support.apiserver import CRDS, bundled_crds
from tests.support.generated_objects import ODD_METADATA, object_for, spoiled
from tests.support.programs import require
from vmgate import storage
from vmgate.apiserver import schema
from vmgate.apiserver.crds import catalog
from vmgate.apiserver.structural import openapi
from vmgate.apiserver.structural.metadata import validate_metadata
from vmgate.values import dig, drop, leaves, put

GADGETS = yaml.safe_load(Path(__file__).with_name("gadgets.yaml").read_text())
NAMESPACE = "schema"
# For a longer search: VMGATE_TEST_ROUNDS=20 pytest tests/apiserver
ROUNDS = int(os.environ.get("VMGATE_TEST_ROUNDS", "1"))
ADMITTED = None


@pytest.fixture(scope="module")
def server(api_server):
    api_server.install([*bundled_crds(), GADGETS])
    api_server.namespace(NAMESPACE)
    return api_server


def known_kinds():
    return catalog.bundled("latest").with_crds([GADGETS]).kinds()


def named(name):
    return next(kind for kind in known_kinds() if kind.kind == name)


def collection(kind, version):
    scope = f"/namespaces/{NAMESPACE}" if kind.namespaced else ""
    return f"/apis/{kind.group}/{version.name}{scope}/{kind.plural}"


def content(obj):
    metadata = {key: obj["metadata"].get(key) for key in ("labels", "annotations")}
    return drop(obj, ("status",)) | {"metadata": metadata}


def server_verdict(server, method, url, obj):
    """The denials that name a field, or ADMITTED and the object that would be stored."""
    status, answer = server.request(method, f"{url}?dryRun=All&fieldValidation=Strict", obj)
    if status < 300:
        return ADMITTED, content(answer)
    assert status in (400, 422), answer
    denials = {
        (path, "Unknown") for path in re.findall(r'unknown field "(.*?)"', answer["message"])
    }
    for cause in answer.get("details", {}).get("causes", ()):
        reason = cause["reason"].removeprefix("FieldValue").removeprefix("Type")
        if cause.get("field", "<nil>") != "<nil>":
            denials.add((cause["field"], reason))
    return denials, None


def our_verdict(kind, version, obj, old=None):
    untouched, not_checked = copy.deepcopy(obj), []
    decoded, faults, _ = schema.decode(obj, version)
    if not faults:
        faults = validate_metadata(decoded, kind.namespaced)
        faults += schema.validate(decoded, version, old, not_checked)
    assert obj == untouched
    assert not not_checked
    if not faults:
        # The answer has been through the stored version, and no webhook converts here.
        stored = schema.decode(decoded, kind.versions[kind.storage]).obj
        return ADMITTED, content(schema.decode(stored, version).obj)
    return {fault.denial[:2] for fault in faults if fault.denial and fault.denial.path}, None


def compare(server, method, url, kind, version, obj, old=None):
    """Returns the denials."""
    expected = server_verdict(server, method, url, obj)
    if not hides_a_list(obj, version):
        assert our_verdict(kind, version, obj, old) == expected, obj.get("spec")
    return expected[0]


def hides_a_list(obj, version):
    """The server overlooks a list in place of a string that has a format. We do not."""
    for path, _ in leaves(obj):
        for field in (path, path[:-1]):
            node = openapi.descend(version.raw, field) or {}
            if "format" in node and node["type"] == "string" and type(dig(obj, *field)) is list:
                return True
    return False


def compare_creates(server, kind, version, count):
    random, seen = Random(f"{kind.kind} {version.name}"), Counter()
    for number in range(count * ROUNDS):
        obj = object_for(kind, version, random)
        for _ in range(number % 3):
            obj = spoiled(obj, random)
        denials = compare(server, "POST", collection(kind, version), kind, version, obj)
        seen.update(["admitted"] if denials is ADMITTED else [reason for _, reason in denials])
    return seen


def test_creates_of_every_kind_and_version(server):
    seen = Counter()
    for kind in known_kinds():
        for version in kind.versions.values():
            seen += compare_creates(server, kind, version, 3)
    assert seen.keys() >= {"admitted", "Invalid", "Required", "Unknown"}


@pytest.mark.parametrize(
    "name", ["VirtualMachine", "VirtualMachineService", "VirtualMachineConfigPolicy", "Gadget"]
)
def test_creates_in_depth(server, name):
    kind = named(name)
    seen = compare_creates(server, kind, kind.versions[kind.storage], 60)
    assert seen.keys() >= {"admitted", "Invalid"}


@pytest.mark.parametrize("metadata", ODD_METADATA, ids=lambda metadata: str(metadata)[:50])
def test_metadata(server, metadata):
    kind = named("VirtualMachineSnapshot")
    version = kind.versions[kind.storage]
    obj = object_for(kind, version, Random(0))
    obj["metadata"] |= metadata
    expected = server_verdict(server, "POST", collection(kind, version), obj)
    assert our_verdict(kind, version, obj) == expected


def compare_updates(server, kind, version, stored, random):
    url = f"{collection(kind, version)}/{stored['metadata']['name']}"
    for _ in range(12):
        obj = spoiled(drop(stored, ("metadata", "managedFields")), random)
        compare(server, "PUT", url, kind, version, obj, stored)


@pytest.mark.parametrize(
    "name", ["VirtualMachine", "VirtualMachineService", "ConfigTarget", "Gadget"]
)
def test_updates(server, name):
    kind, random = named(name), Random(name)
    version = kind.versions[kind.storage]
    for number in range(4 * ROUNDS):
        status = None
        while status != 201:
            obj = put(object_for(kind, version, random), ("metadata", "name"), f"domain-c9{number}")
            status, stored = server.request("POST", collection(kind, version), obj)
            assert status in (201, 422), stored
        compare_updates(server, kind, version, stored, random)


def test_an_update_may_keep_what_a_stricter_crd_refuses(server):
    """Objects are stored through a version that takes anything, and updated through v1."""
    crd = copy.deepcopy(GADGETS)
    crd["metadata"]["name"] = "relics.schema.example.com"
    crd["spec"]["names"] = {"kind": "Relic", "plural": "relics"}
    anything = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    crd["spec"]["versions"] += [
        {"name": "v0", "served": True, "storage": False, "schema": anything}
    ]
    server.install([crd])
    kind = catalog.bundled("latest").with_crds([crd]).kind("schema.example.com", "Relic")
    lax, strict = kind.versions["v0"], kind.versions["v1"]
    spec = {
        "max-size": 12,
        "ratio": 2.25,
        "note": "",
        "tags": ["x" * 30, "a"],
        "ports": [{"port": 1, "protocol": "SCTP", "name": "a"}, {"port": 2, "name": "b"}],
        "pools": {"a": {"weight": 0}},
    }
    obj = {"apiVersion": f"{kind.group}/v0", "kind": "Relic", "metadata": {"name": "old"}}
    server.create(collection(kind, lax), obj | {"spec": spec})
    stored = server.request("GET", f"{collection(kind, strict)}/old")[1]
    assert our_verdict(kind, strict, stored)[0] is not ADMITTED
    assert our_verdict(kind, strict, copy.deepcopy(stored), stored)[0] is ADMITTED
    random = Random(0)
    for _ in range(4 * ROUNDS):
        compare_updates(server, kind, strict, stored, random)


def test_a_negative_replica_count(server):
    kind = named("VirtualMachineReplicaSet")
    version = kind.versions[kind.storage]
    obj = object_for(kind, version, Random(0)) | {"spec": {"replicas": -1}}
    expected = server_verdict(server, "POST", collection(kind, version), obj)
    assert our_verdict(kind, version, obj) == expected == ({(".spec.replicas", "Invalid")}, None)


def test_kubectl_applies_the_folder(server, tmp_path):
    """Client-side apply copies each CRD into an annotation, whose size is limited."""
    command = [require("kubectl"), "--kubeconfig", server.kubeconfig(), "--cache-dir", tmp_path]
    command += ["apply", "--dry-run=server", "--filename", storage.bundled("crds")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(done.stdout.splitlines()) == len(catalog.bundled("latest").kinds())


def test_a_crd_read_back_from_the_server_gives_the_same_schema(server):
    crd = server.request("GET", f"{CRDS}/virtualmachines.vmoperator.vmware.com")[1]
    kind = catalog.bundled("8.0.3").with_crds([crd]).kind("vmoperator.vmware.com", "VirtualMachine")
    assert kind.versions["v1alpha6"].raw == named("VirtualMachine").versions["v1alpha6"].documented
