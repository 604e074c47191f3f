"""Write crds/*.yaml from crds/source/. With --check, only say whether they are current.

docs/crds.md describes the source format.
"""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

import yaml

from vmgate.apiserver.structural.openapi import QUANTITY_PATTERN
from vmgate.values import Object, drop

FOLDER = Path(__file__).parent
HEADER = "# Generated from source/ by generate.py. Edit the source, not this file.\n"

INT_OR_STRING = {
    "anyOf": [{"type": "integer"}, {"type": "string"}],
    "x-kubernetes-int-or-string": True,
}
PRIMITIVES: dict[str, Object] = {
    **{name: {"type": name} for name in ("boolean", "integer", "object", "string")},
    "any": {"x-kubernetes-preserve-unknown-fields": True},
    "bytes": {"type": "string", "format": "byte"},
    "int-or-string": INT_OR_STRING,
    "int32": {"type": "integer", "format": "int32"},
    "int64": {"type": "integer", "format": "int64"},
    "open-object": {"type": "object", "x-kubernetes-preserve-unknown-fields": True},
    "quantity": {**INT_OR_STRING, "pattern": QUANTITY_PATTERN},
}
KEYWORDS = {
    **{name: name for name in ("default", "enum", "format", "pattern", "minimum", "maximum")},
    **{name: name for name in ("multipleOf", "minLength", "maxLength", "maxItems")},
    "doc": "description",
    "keys": "x-kubernetes-list-map-keys",
    "listType": "x-kubernetes-list-type",
    "mapType": "x-kubernetes-map-type",
}
FIELD = re.compile(r"(?P<name>\w+) (?P<type>[^ !]+)(?P<required>!)?(?: (?P<versions>\S+))?")


def span(versions: str | int) -> range:
    """The N of each v1alphaN that `3`, `3-4` or `3+` stands for."""
    first, _, last = str(versions).replace("+", "-99").partition("-")
    return range(int(first), int(last or first) + 1)


def schema_of(type_name: str, body: Object | str | None, version: int, types: Object) -> Object:
    """The OpenAPI schema of a type in one version, with what `body` adds to it."""
    schema: Object
    if type_name.startswith("[]"):
        schema = {"type": "array", "items": schema_of(type_name[2:], None, version, types)}
    elif type_name.startswith("{}"):
        values = schema_of(type_name[2:], None, version, types)
        schema = {"type": "object", "additionalProperties": values}
    elif type_name in PRIMITIVES:
        schema = dict(PRIMITIVES[type_name])
    else:
        definition = dict(types[type_name])
        schema = schema_of(definition.pop("type", "object"), definition, version, types)

    entries: Object = {"doc": body} if isinstance(body, str) else body or {}
    for key, value in entries.items():
        if field := FIELD.fullmatch(key):
            if version in span(field["versions"] or "1+"):
                child = schema_of(field["type"], value, version, types)
                schema.setdefault("properties", {})[field["name"]] = child
                if field["required"]:
                    schema["required"] = sorted([*schema.get("required", ()), field["name"]])
        elif key == "rules":
            for rule in value:
                if version in span(rule.get("versions", "1+")):
                    rules = schema.setdefault("x-kubernetes-validations", [])
                    rules.append(drop(rule, ("versions",)))
        else:
            schema[KEYWORDS[key]] = value
    if "x-kubernetes-list-map-keys" in schema:
        schema["x-kubernetes-list-type"] = "map"
    return schema


def crd_of(group: str, kind: str, entry: Object, types: Object) -> Object:
    numbers = span(entry["versions"])
    subresources = entry.get("subresources", {"status": {}})
    body = {
        "apiVersion string": "The API group and version that this manifest is written in.",
        "kind string": f"Always {kind}.",
        "metadata object": None,
        **entry["schema"],
    }
    versions = []
    for number in numbers:
        version = {"name": f"v1alpha{number}", "served": True, "storage": number == numbers[-1]}
        if number in span(entry.get("deprecated", 0)):
            version["deprecated"] = True
        if subresources:
            version["subresources"] = subresources
        version["schema"] = {"openAPIV3Schema": schema_of("object", body, number, types)}
        versions.append(version)
    plural = entry.get("plural", f"{kind.lower()}s")
    names = {"kind": kind, "listKind": f"{kind}List", "plural": plural, "singular": kind.lower()}
    if "shortNames" in entry:
        names["shortNames"] = entry["shortNames"]
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "names": names,
            "scope": entry.get("scope", "Namespaced"),
            "versions": versions,
        },
    }


def shared(value: Any, seen: dict[str, Any]) -> Any:
    """A copy in which equal large parts are one object, which YAML then writes once."""
    if isinstance(value, list):
        return [shared(item, seen) for item in value]
    if not isinstance(value, dict):
        return value
    copy = {key: shared(item, seen) for key, item in value.items()}
    text = json.dumps(value)
    return seen.setdefault(text, copy) if len(text) > 80 else copy


def generate() -> dict[str, str]:
    """The text of each CRD file, by name."""
    paths = sorted(path for path in FOLDER.glob("source/*.yaml") if path.stem != "older-schemas")
    sources = [yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in paths]
    types = {name: body for source in sources for name, body in source.get("types", {}).items()}
    files = {}
    for source in sources:
        for kind, entry in source.get("kinds", {}).items():
            crd = crd_of(source["group"], kind, entry, types)
            text = yaml.safe_dump(shared(crd, {}), sort_keys=False, width=100)
            files[f"{crd['metadata']['name']}.yaml"] = HEADER + text
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    check = parser.parse_args().check
    wanted = generate()
    present = {path.name: path.read_text("utf-8") for path in FOLDER.glob("*.yaml")}
    stale = sorted(name for name in wanted | present if wanted.get(name) != present.get(name))
    for name in stale:
        if check:
            print(f"crds/{name} is out of date: run `python crds/generate.py`")
        elif name in wanted:
            (FOLDER / name).write_text(wanted[name], "utf-8", newline="\n")
        else:
            (FOLDER / name).unlink()
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
