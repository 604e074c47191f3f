"""Seeded objects for a schema: mostly valid ones, and the same with mistakes."""

from vmgate.apiserver.structural import openapi
from vmgate.values import dig, drop, leaves, put

WORDS = ["aa", "eth0", "IPv4", "IPv6", "PerVM", "3", "vmx-21", "ExternalName", "domain-c7"]
BY_FORMAT = {
    "byte": ["aGk=", "aGk", ""],
    "cidr": ["192.0.2.0/24", "192.0.2.0"],
    "date": ["2024-02-29", "2023-02-29"],
    "date-time": ["2024-02-29T10:00:00Z", "2024-02-29 10:00"],
    "duration": ["1h30m", "soon"],
    "ipv4": ["192.0.2.1", "192.0.2.256", "192.0.02.1"],
    "ipv6": ["2001:db8::1", "192.0.2.1"],
    "mac": ["00:50:56:aa:bb:cc", "00:50:56"],
    "uuid": ["4210a3b2-0000-4000-8000-00000000abcd", "4210A3B200004000800000000000ABCD", "42"],
}
ODD_VALUES = [None, True, 0, -1, 2**31, 1.5, "", "A b", "aa\n", "x" * 130, "5m", [], ["aa"], {}]
ODD_METADATA = [
    {"name": "Upper_case"},
    {"name": None},
    {"name": None, "generateName": "web-"},
    {"name": None, "generateName": "Web"},
    {"labels": {"a b": "c", "example.com/ok": "-", "empty": None}},
    {"labels": {"tier": True}},
    {"labels": {}},
    {"label": {"tier": "web"}},
    {"annotations": {"Example.com/Ok": "é", "a/b/c": ""}},
    {"annotations": {"large": "é" * 131072}},
    {"finalizers": ["example.com/ok", "not ok"]},
    {"finalizers": ["orphan", "foregroundDeletion"]},
    {"ownerReferences": [{"apiVersion": "v1", "kind": "ConfigMap", "name": "a"}]},
]


def value_for(schema, random, depth=0):
    if "enum" in schema:
        return random.choice(schema["enum"])
    if openapi.is_quantity(schema):
        return random.choice([2, "2", "4Gi", "1.5G", "1e3", "500m"])
    if schema.get(openapi.INT_OR_STRING):
        return random.choice([80, "http"])
    match schema.get("type"):
        case "object":
            return _mapping_for(schema, random, depth)
        case "array":
            size = random.choice([0, 1, 1, 2, 2, 3])
            items = [value_for(schema["items"], random, depth + 1) for _ in range(size)]
            if schema.get(openapi.LIST_TYPE) in ("map", "set"):
                return list({openapi.identity(schema, item): item for item in items}.values())
            return items
        case "integer":
            return schema.get("minimum", 0) + random.choice([0, 1]) * schema.get("multipleOf", 1)
        case "number":
            return random.choice([1, 0.5, 2.25])
        case "boolean":
            return random.random() < 0.5
    if ":" in schema.get("pattern", "").replace("?:", ""):
        return BY_FORMAT["mac"][0]
    if "pattern" in schema:
        return "21"
    choices = BY_FORMAT.get(schema.get("format"), WORDS)
    return choices[0] if "format" in schema and random.random() < 0.8 else random.choice(choices)


def _mapping_for(schema, random, depth):
    if values := openapi.values_schema(schema):
        return {key: value_for(values, random, depth + 1) for key in random.sample(WORDS, 2)}
    fields = schema.get("properties", {})
    share = 1 if depth == 0 else min(0.7, 6 / (len(fields) + 1))
    value = {
        name: value_for(field, random, depth + 1)
        for name, field in fields.items()
        if name in schema.get("required", ()) or random.random() < share
    }
    if schema.get(openapi.EMBEDDED):
        value |= {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"labels": {"a": "b"}}}
    return value


def object_for(kind, version, random):
    obj = value_for(version.raw, random)
    name = {"ConfigTarget": "domain-c7", "VirtualMachineConfigOptions": "vmx-21"}.get(kind.kind)
    identity = {"apiVersion": f"{kind.group}/{version.name}", "kind": kind.kind}
    return drop(obj, ("status",)) | identity | {"metadata": {"name": name or "generated"}}


def spoiled(obj, random):
    """The object with one part changed, removed, repeated or misnamed."""
    paths = [path for path, _ in leaves(obj) if path[0] not in ("apiVersion", "kind", "metadata")]
    if not paths:
        return obj
    path = random.choice(paths)
    if len(path) > 2 and random.random() < 0.4:
        path = path[: random.randrange(2, len(path))]
    value, action = dig(obj, *path), random.random()
    if isinstance(value, list) and action < 0.6:
        return put(obj, path, random.choice([value * 2, value * 6, value[::-1], [*value, None]]))
    if action < 0.2:
        return drop(obj, path)
    if action < 0.3 and isinstance(path[-1], str):
        return put(obj, (*path[:-1], f"{path[-1]}x"), value)
    return put(obj, path, random.choice([*ODD_VALUES, *WORDS, {"stray": 1}]))
