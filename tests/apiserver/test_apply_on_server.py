"""Both merges against the real API server and the real kubectl, on seeded histories."""

import base64
import http.server
import json
import random
import ssl
import subprocess
import threading

import pytest

from tests.support.programs import require
from vmgate.apiserver import apply
from vmgate.apiserver.crds.catalog import bundled
from vmgate.values import leaves

GROUP = "apply.example.com"
APPLY, MERGE_PATCH = "application/apply-patch+yaml", "application/merge-patch+json"
NUMBER, TEXT = {"type": "integer"}, {"type": "string"}


def mapping(**fields):
    # Nulls are allowed, so that the server shows the ones that pruning leaves.
    return {"type": "object", "nullable": True, "properties": fields}


def keyed(keys, **fields):
    item = {"type": "object", "required": ["name"], "properties": {"name": TEXT, **fields}}
    markers = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys}
    return {"type": "array", "nullable": True, "items": item, **markers}


SPEC = mapping(
    size=NUMBER,
    boot=mapping(cloud=mapping(id=NUMBER, user=NUMBER), delay=NUMBER),
    disks=keyed(["name"], unit=NUMBER, claim=mapping(size=NUMBER, mode=NUMBER)),
    network=mapping(ports=keyed(["name"], mtu=NUMBER, vlans=keyed(["name"], id=NUMBER))),
    members=keyed(["kind", "name"], kind={**TEXT, "default": "a"}, rank=NUMBER),
    tags={"type": "array", "nullable": True, "items": TEXT, "x-kubernetes-list-type": "set"},
    routes={"type": "array", "items": mapping(metric=NUMBER)},
    selector={**mapping(tier=NUMBER, zone=NUMBER), "x-kubernetes-map-type": "atomic"},
    limits={"type": "object", "nullable": True, "additionalProperties": NUMBER},
)
LABELS = {"type": "object", "additionalProperties": TEXT}


def definition(kind, versions, **extra):
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": SPEC}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.lower()}s.{GROUP}"},
        "spec": {
            "group": GROUP,
            "scope": "Cluster",
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [
                {"name": name, "served": True, "storage": name == versions[-1], "schema": schema}
                for name in versions
            ],
            **extra,
        },
    }


def versions_of(crd):
    return bundled("latest").with_crds([crd]).kind(GROUP, crd["spec"]["names"]["kind"]).versions


def generate(rng, schema, density):
    if "properties" in schema:
        return {
            name: generate(rng, child, density)
            for name, child in schema["properties"].items()
            if name in schema.get("required", ()) or rng.random() < density
        }
    if "additionalProperties" in schema:
        names = rng.sample("abc", rng.randrange(3))
        return {name: generate(rng, schema["additionalProperties"], density) for name in names}
    if schema["type"] != "array":
        return rng.choice("ab") if schema["type"] == "string" else rng.randrange(3)
    names = rng.sample("abcde", rng.randrange(5))
    if schema["items"] is TEXT:
        return names
    items = [generate(rng, schema["items"], density) for _ in names]
    if "x-kubernetes-list-type" in schema:
        return [{**item, "name": name} for item, name in zip(items, names, strict=True)]
    return items


def manifest(rng, kind, version, name):
    metadata = {"name": name}
    for field in ("labels", "annotations"):
        if rng.random() < 0.5:
            metadata[field] = generate(rng, LABELS, 1)
    spec = generate(rng, SPEC, 0.6)
    return {"apiVersion": f"{GROUP}/{version}", "kind": kind, "metadata": metadata, "spec": spec}


def with_additions(value, extra):
    """Fields and items added all over `value`, as an operator or a webhook adds them."""
    if isinstance(value, dict) and isinstance(extra, dict):
        return extra | {name: with_additions(item, extra.get(name)) for name, item in value.items()}
    if isinstance(value, list) and extra and isinstance(extra[0], dict) and "name" in extra[0]:
        others = {item["name"]: without_kind(item) for item in extra}
        own = [with_additions(item, others.pop(item["name"], None)) for item in value]
        return own + [{**item, "kind": "a"} if "rank" in item else item for item in others.values()]
    return value


def without_kind(item):
    return {name: value for name, value in item.items() if name != "kind"}


def essence(obj, normalise=lambda value: value):
    """What an apply decides: not the server's bookkeeping, nor a default that it fills later."""
    spec = dict(obj.get("spec") or {})
    if spec.get("members"):
        spec["members"] = [{"kind": "a", **member} for member in spec["members"]]
    metadata = {name: dict(obj["metadata"].get(name) or {}) for name in ("labels", "annotations")}
    metadata["annotations"].pop("kubectl.kubernetes.io/last-applied-configuration", None)
    return dict(leaves({"spec": normalise(spec), **metadata}))


def url(obj):
    return f"/apis/{obj['apiVersion']}/{obj['kind'].lower()}s/{obj['metadata']['name']}"


def send(server, method, obj, query="", content_type="application/json"):
    status, answer = server.request(method, url(obj) + query, obj, content_type)
    assert status in (200, 201), answer
    return answer


def apply_as_git(server, obj):
    return send(server, "PATCH", obj, "?fieldManager=git&force=true", APPLY)


def read(server, obj, version):
    return server.request("GET", url({**obj, "apiVersion": f"{GROUP}/{version}"}))[1]


def add_fields(server, rng, live, manager):
    """The updated object, and the one that was sent."""
    sent = {**live, "spec": with_additions(live["spec"], generate(rng, SPEC, 0.4))}
    if sent["spec"].get("members"):
        sent["spec"]["members"] = [{"kind": "a", **item} for item in sent["spec"]["members"]]
    labels = {"labels": generate(rng, LABELS, 1)}
    sent["metadata"] = {
        **with_additions(live["metadata"], labels),
        "finalizers": [f"a.b/{manager}"],
    }
    return send(server, "PUT", sent, f"?fieldManager={manager}"), sent


def settle(server, rng, previous, hub, version):
    """Apply `previous`, then add fields that nobody owns and fields that the operator owns."""
    owners = apply_as_git(server, previous)["metadata"]["managedFields"]
    live, _ = add_fields(server, rng, read(server, previous, hub), "webhook")
    live["metadata"]["managedFields"] = owners
    live = send(server, "PUT", live, "?fieldManager=webhook")
    stored, sent = add_fields(server, rng, live, "operator")
    return stored, apply.changed_fields(live, sent, version)


@pytest.fixture(scope="module")
def widget(api_server):
    crd = definition("Widget", ["v1"])
    api_server.install([crd])
    return api_server, versions_of(crd)["v1"]


@pytest.mark.parametrize("seed", range(60))
def test_server_side_agrees_with_the_server(widget, seed):
    server, version = widget
    rng = random.Random(seed)
    previous, applied = (manifest(rng, "Widget", "v1", f"server-{seed}") for _ in range(2))
    if seed % 5 == 0:
        applied = previous
    elif seed % 5 == 1:
        applied["spec"][rng.choice(["boot", "disks", "limits"])] = None
    live, others = settle(server, rng, previous, "v1", version)
    ours = apply.server_side(live, previous, applied, version, others)
    assert essence(ours) == essence(apply_as_git(server, applied))


@pytest.mark.parametrize(
    "spec",
    [
        {"disks": [{"name": "a"}, {"name": "b"}]},
        {"disks": [{"name": "a"}, {"name": "a"}]},
        {"disks": [{"unit": 1}]},
        {"disks": [None]},
        {"tags": ["a", "b", "a"]},
        {"tags": [None]},
        {"routes": [{}, {}]},
        {"members": [{"name": "x"}, {"name": "x", "kind": "a"}]},
        {"members": [{"name": "x"}, {"name": "x", "kind": "b"}]},
        {"members": [{"kind": "b"}]},
        {"members": [{}]},
        {"network": {"ports": [{"name": "a", "vlans": [{"name": "v"}, {"name": "v"}]}]}},
    ],
    ids=json.dumps,
)
def test_untypeable_agrees_with_the_server(widget, spec):
    server, version = widget
    obj = {"apiVersion": f"{GROUP}/v1", "kind": "Widget", "metadata": {"name": "dry"}, "spec": spec}
    status, answer = server.request("PATCH", url(obj) + "?fieldManager=git&dryRun=All", obj, APPLY)
    assert bool(apply.untypeable(obj, version)) == (status == 500), answer


def test_client_side_agrees_with_kubectl(widget):
    server, _ = widget
    command = [require("kubectl"), "--kubeconfig", server.kubeconfig()]
    command += ["--cache-dir", server.folder / "kubectl", "apply", "--validate=false", "-f", "-"]

    def kubectl_apply(objects):
        items = json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
        subprocess.run(command, input=items, text=True, check=True, capture_output=True)

    rng = random.Random(1)
    names = [f"client-{number}" for number in range(20)]
    previous, applied = ([manifest(rng, "Widget", "v1", name) for name in names] for _ in range(2))
    for obj in applied[::3]:
        obj["spec"][rng.choice(["boot", "disks", "limits"])] = None
    kubectl_apply(previous)
    live = [add_fields(server, rng, read(server, obj, "v1"), "operator")[0] for obj in previous]
    kubectl_apply(applied)
    for history in zip(live, previous, applied, strict=True):
        assert essence(apply.client_side(*history)) == essence(read(server, history[0], "v1"))


def lossy(value):
    """As a conversion through Go types: nulls, zeros and empty lists do not survive."""
    if isinstance(value, dict):
        return {name: lossy(item) for name, item in value.items() if item not in (None, 0, [])}
    return [lossy(item) for item in value] if isinstance(value, list) else value


def converted(obj, version):
    metadata = {name: value for name, value in obj.get("metadata", {}).items() if value}
    spec = lossy(obj.get("spec") or {})
    return {**obj, "apiVersion": f"{GROUP}/{version}", "metadata": metadata, "spec": spec}


class Webhook(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = review.pop("request")
        version = request["desiredAPIVersion"].partition("/")[2]
        review["response"] = {
            "uid": request["uid"],
            "result": {"status": "Success"},
            "convertedObjects": [converted(obj, version) for obj in request["objects"]],
        }
        body = json.dumps(review).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def gadget(api_server):
    """A kind with two versions, whose conversion webhook runs here."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(api_server.certificate, api_server.certificate.with_suffix(".key"))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as webhook:
        webhook.socket = context.wrap_socket(webhook.socket, server_side=True)
        threading.Thread(target=webhook.serve_forever, daemon=True).start()
        client = {
            "url": f"https://127.0.0.1:{webhook.server_port}/",
            "caBundle": base64.b64encode(api_server.certificate.read_bytes()).decode(),
        }
        conversion = {
            "strategy": "Webhook",
            "webhook": {"clientConfig": client, "conversionReviewVersions": ["v1"]},
        }
        crd = definition("Gadget", ["v1", "v2"], conversion=conversion)
        api_server.install([crd])
        yield api_server, versions_of(crd)
        webhook.shutdown()


@pytest.mark.parametrize("seed", range(45))
def test_pruning_across_versions_agrees_with_the_server(gadget, seed):
    server, versions = gadget
    rng = random.Random(seed)
    previous = manifest(rng, "Gadget", "v1", f"gadget-{seed}")
    name = ["v1", "v1", "v2"][seed % 3]
    applied = manifest(rng, "Gadget", name, f"gadget-{seed}") if seed % 3 else previous
    _, others = settle(server, rng, previous, "v2", versions["v2"])
    conversion = apply.Conversion(versions, "v2", converted)
    live = read(server, previous, name)
    ours = apply.server_side(live, previous, applied, versions[name], others, conversion)
    theirs = apply_as_git(server, applied)
    assert essence(ours, lossy) == essence(theirs, lossy)
