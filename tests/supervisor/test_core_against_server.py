"""Seeded random claims, Secrets and ConfigMaps get the answers that a real kube-apiserver gives."""

import copy
import json
import random
import re
import subprocess

import pytest

from tests.conformance.test_recorded import report_on
from tests.support.apiserver import wait_until
from tests.support.objects import Repo, vm
from tests.support.programs import require
from vmgate.values import dig, drop, put

pytestmark = pytest.mark.slow

CASES = 60  # of each kind, in each apply mode
ABSENT = object()
SIZE = ("spec", "resources", "requests", "storage")
SNAPSHOT = {"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": "monday"}
SOURCES = [
    *(SNAPSHOT, SNAPSHOT, SNAPSHOT | {"name": "friday"}, SNAPSHOT | {"name": ""}, {}),
    *(SNAPSHOT | {"apiGroup": "a/v1"}, {"kind": "VolumeSnapshot", "name": "monday"}),
    {"kind": "PersistentVolumeClaim", "name": "other"},
]
TERMS = [
    {"key": "a", "operator": "In", "values": ["b"]},
    {"key": "a b", "operator": "In"},
    {"key": "a", "operator": "Exists", "values": ["b c"]},
    {"key": "a", "operator": "Is"},
]
COMMON = {
    ("metadata", "labels", "app"): ["web", "a b", 1, None],
    ("metadata", "finalizers"): [["example.com/a"], ["keep"]],
}
ENTRIES = COMMON | {("immutable",): [True, True, True, False, None, "true"]}
KINDS = {
    "PersistentVolumeClaim": (
        {
            "spec": {
                "accessModes": ["ReadWriteOnce"],
                "storageClassName": "growing",
                "resources": {"requests": {"storage": "10Gi"}},
            }
        },
        COMMON
        | {
            SIZE: ["20Gi", "20Gi", "5Gi", "10G", "10240Mi", 0, "10GB", None, 1.5, True],
            ("spec", "resources", "limits"): [{"storage": "1Gi"}, {}, None],
            ("spec", "accessModes"): [[], ["RWO"], ["ReadWriteOncePod", "ReadWriteOnce"], None],
            ("spec", "storageClassName"): ["fixed", "absent", "", None, "Gold"],
            ("spec", "volumeMode"): ["Block", "Filesystem", "", None],
            ("spec", "volumeName"): ["", "pv-1", "pv-2", None],
            ("spec", "volumeAttributesClassName"): ["fast", "slow", "", "A_b", None],
            ("spec", "dataSource"): SOURCES,
            ("spec", "dataSourceRef"): [*SOURCES, SNAPSHOT | {"namespace": "other"}],
            ("spec", "selector"): [
                *({}, {"matchLabels": {"a": "b"}}, {"matchLabels": {"a": "b c"}}),
                *({"matchExpressions": [term]} for term in TERMS),
            ],
            ("metadata", "annotations", "volume.beta.kubernetes.io/storage-class"): [
                *("growing", "fixed")
            ],
        },
    ),
    "Secret": (
        {"data": {"a": "YQ=="}, "stringData": {"b": "b"}},
        ENTRIES
        | {
            ("type",): [
                *("Opaque", "", None, "kubernetes.io/basic-auth", "kubernetes.io/ssh-auth"),
                "kubernetes.io/dockerconfigjson",
            ],
            ("data",): [{}, None, {"b": "Yg=="}],
            ("data", "a"): ["Yg==", "YQ", "Y\nQ==", "", None, 1],
            ("stringData",): [{}, None, {"a": "a"}, {"a b": "c"}],
            ("stringData", "password"): ["x", None],
            ("stringData", "ssh-privatekey"): ["x", ""],
            ("stringData", ".dockerconfigjson"): ["{}", "null", "[]", ""],
        },
    ),
    "ConfigMap": (
        {"data": {"a": "a"}},
        ENTRIES
        | {
            ("data",): [{}, None, {"..a": "b"}],
            ("data", "a"): ["b", "", None, False],
            ("data", "large"): ["<" * 50_000, "é" * 100_000, "x" * 1_050_000],
            ("binaryData",): [{}, None, {"a": "YQ=="}, {"b": "YQ=="}, {"b": "a b"}],
        },
    ),
}
CLASSES = [
    {
        "apiVersion": "storage.k8s.io/v1",
        "kind": "StorageClass",
        "metadata": {"name": name},
        "provisioner": "example.com/disks",
        "allowVolumeExpansion": name == "growing",
    }
    for name in ("growing", "fixed")
]
TYPES = {
    "Invalid value": "Invalid",
    "Required value": "Required",
    "Forbidden": "Forbidden",
    "Unsupported value": "NotSupported",
    "Too long": "TooLong",
}
FIELD_ERROR = re.compile(rf"(?:is invalid: |\n\* )(.+?): ({'|'.join(TYPES)})")


def edited(obj, choices, chance):
    for path in chance.sample(sorted(choices), chance.choice([1, 1, 2, 3])):
        value = chance.choice([*choices[path], ABSENT])
        if value is ABSENT:
            obj = drop(obj, path) if dig(obj, *path) is not None else obj
        elif dig(obj, *path[:-1]) is not None or path[0] == "metadata":
            obj = put(obj, path, copy.deepcopy(value))
    return obj


def kubectl_apply(server, obj, mode):
    """Gives None if the object is admitted, and otherwise the fields that the answer names."""
    flags = ["--server-side", "--force-conflicts"] if mode == "server" else []
    # Under kubectl's own name, the server would keep the annotation of client-side apply.
    command = [require("kubectl"), "apply", "--field-manager=deployer", "-f", "-", *flags]
    command += [f"--kubeconfig={server.kubeconfig()}", f"--cache-dir={server.folder / 'kubectl'}"]
    done = subprocess.run(command, input=json.dumps(obj), capture_output=True, text=True)
    if done.returncode == 0:
        return None
    named = FIELD_ERROR.findall(done.stderr)
    # The cluster's own finalizer on a claim shifts the index, and vmgate does not count it.
    return {
        (re.sub(r"finalizers\[\d\]", "finalizers[0]", path.strip()), TYPES[words])
        for path, words in named
        if "patch" not in path
    }


def bind(server, name, namespace="team-a"):
    """Does what the volume binder would."""
    url, patch = f"/api/v1/namespaces/{namespace}/persistentvolumeclaims/{name}", "merge-patch+json"
    spec = server.request("GET", url)[1]["spec"]
    volume = {"spec": {"volumeName": spec.get("volumeName") or "bound"}}
    status = {
        "phase": "Bound",
        "capacity": spec["resources"]["requests"],
        "currentVolumeAttributesClassName": spec.get("volumeAttributesClassName") or None,
    }
    for path, body in ((url, volume), (f"{url}/status", {"status": status})):
        assert server.request("PATCH", path, body, f"application/{patch}")[0] == 200


@pytest.mark.parametrize("mode", ["server", "client"])
@pytest.mark.parametrize("kind", KINDS)
def test_answers_are_the_servers(api_server, kind, mode, tmp_path):
    api_server.namespace("team-a")
    for storage_class in CLASSES:
        api_server.create("/apis/storage.k8s.io/v1/storageclasses", storage_class)
    chance, (start, choices) = random.Random(f"{kind} {mode}"), KINDS[kind]
    differences, outcomes = [], set()
    for number in range(CASES):
        name = f"{mode}-{number}"
        metadata = {"name": name, "namespace": "team-a"}
        first = edited(
            {"apiVersion": "v1", "kind": kind, "metadata": metadata, **start}, choices, chance
        )
        case = {"object": first, "cluster": CLASSES}
        theirs = kubectl_apply(api_server, first, mode)
        if theirs is None:
            if kind == "PersistentVolumeClaim":
                bind(api_server, name)
            case |= {"old": first, "object": edited(first, choices, chance)}
            theirs = kubectl_apply(api_server, case["object"], mode)
        outcomes.add(("old" in case, theirs is None))
        findings = report_on(case, mode, tmp_path / name)["findings"]
        assert not {"broken-rule", "internal-error"} & {f["rule"] for f in findings}, case
        denials = [f["denial"] for f in findings if f["stage"] == "apply" and "denial" in f]
        ours = {(d["path"], d["type"]) for d in denials if d["path"]} if denials else None
        if ours != theirs:
            shown = [json.dumps(case.get(key))[:500] for key in ("old", "object")]
            differences.append(f"{shown}: the server says {theirs}, and vmgate {ours}")
    assert not differences, "\n".join(differences)
    assert outcomes == {(False, False), (True, False), (True, True)}


FLUX = {
    "apiVersion": "kustomize.toolkit.fluxcd.io/v1",
    "kind": "Kustomization",
    "metadata": {"name": "db", "namespace": "flux-system"},
    "spec": {"path": "./vms", "force": True, "sourceRef": {"kind": "GitRepository", "name": "a"}},
}
ARGO = {
    "apiVersion": "argoproj.io/v1alpha1",
    "kind": "Application",
    "metadata": {"name": "db", "namespace": "argocd"},
    "spec": {"source": {"path": "vms"}, "destination": {"name": "in-cluster"}},
}
# The claim's class, the edit, and the status of a server-side and of a client-side apply.
REFUSALS = {
    "shrunk": ("growing", SIZE, "5Gi", 422, 422),
    "other-class": ("growing", ("spec", "storageClassName"), "fixed", 422, 422),
    "not-expandable": ("fixed", SIZE, "11Gi", 403, 403),
    "beyond-quota": ("growing", SIZE, "500Gi", 403, 403),
    "no-quantity": ("growing", SIZE, "20GB", 500, 422),
    "wrong-type": ("growing", ("spec", "accessModes"), "ReadWriteOnce", 500, 422),
}


@pytest.mark.parametrize("mode", ["server", "client"])
@pytest.mark.parametrize("refusal", REFUSALS)
def test_force_deletes_a_claim_only_if_the_server_answers_422(api_server, refusal, mode, tmp_path):
    storage_class, path, value, *statuses = REFUSALS[refusal]
    namespace = f"{refusal}-{mode}"
    api_server.namespace(namespace)
    for each in CLASSES:
        api_server.create("/apis/storage.k8s.io/v1/storageclasses", each)
    annotations = {"argocd.argoproj.io/sync-options": "Force=true"}
    metadata = {"name": "data", "namespace": namespace, "annotations": annotations}
    old = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata}
    old = put(old | KINDS[old["kind"]][0], ("spec", "storageClassName"), storage_class)
    new = put(old, path, value)
    assert kubectl_apply(api_server, old, mode) is None
    bind(api_server, "data", namespace)
    hard, home = {"requests.storage": "100Gi"}, f"/api/v1/namespaces/{namespace}"
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": metadata}
    quota["spec"] = {"hard": hard}
    quota["status"] = {"hard": hard, "used": {"requests.storage": "10Gi"}}
    api_server.create(f"{home}/resourcequotas", quota)
    url, merge = f"{home}/resourcequotas/data/status", "application/merge-patch+json"
    assert api_server.request("PATCH", url, {"status": quota["status"]}, merge)[0] == 200

    url = f"{home}/persistentvolumeclaims/data?dryRun=All&fieldManager=deployer"
    if mode == "server":
        request = f"{url}&force=true", new, "application/apply-patch+yaml"
    else:
        request = url, put({}, path, value), "application/strategic-merge-patch+json"
    # The server's admission plugins learn of the quota a moment later.
    wait_until(lambda: api_server.request("PATCH", *request)[0] != 200, "the refusal", 30)
    status = api_server.request("PATCH", *request)[0]
    assert status == statuses[mode == "client"]

    context = {"apiVersion": "v1", "kind": "List", "items": [*CLASSES, quota]}
    machine = put(vm(), ("metadata", "namespace"), namespace)
    files = {"deployer": FLUX if mode == "server" else ARGO, "vms/db.yaml": machine}
    findings = Repo(tmp_path).check(
        files | {"vms/claim.yaml": old},
        {"apply": None, "cluster": {"files": ["cluster.yaml"]}},
        **files | {"vms/claim.yaml": new, "cluster": context},
    )
    assert any("denial" in finding for finding in findings)
    assert ("force-deletes-object" in [f["rule"] for f in findings]) == (status == 422)
