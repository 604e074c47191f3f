"""Works out from crds/ what each release serves. That is slow, so the catalog keeps the results."""

import os
from functools import cache
from typing import Any

import yaml

from vmgate import storage
from vmgate.kinds import alpha_versions
from vmgate.releases import LATEST, RELEASES, TARGETS, Release
from vmgate.values import FieldPath, Object, dig, drop, merge_patch, put


def index() -> dict[str, list[Object]]:
    """Gives, for each target, the `spec` of each CRD without its schemas.

    Each version says under `schemaOf` which target's schema it has. Most have that of `latest`.
    """
    files = sorted(name for name in os.listdir(storage.bundled("crds")) if name.endswith(".yaml"))
    specs = [_read(name)["spec"] for name in files]
    return {
        target: [
            {**spec, "versions": versions} for spec in specs if (versions := _served(spec, target))
        ]
        for target in TARGETS
    }


def schema(target: str, crd_name: str, version: str) -> Object:
    spec = _read(f"{crd_name}.yaml")["spec"]
    schemas = {entry["name"]: entry["schema"]["openAPIV3Schema"] for entry in spec["versions"]}
    result: Object = schemas.get(version) or next(iter(schemas.values()))
    for root, change in _changes(target, spec["names"]["kind"], version):
        for field in change.get("remove", ()):
            result = drop(result, _locate(result, f"{root}.{field}"))
        for field, lender in change.get("borrow", {}).items():
            path = _locate(result, f"{root}.{field}")
            result = put(result, path, dig(schemas[lender], *path))
        for field, whole in change.get("replace", {}).items():
            result = put(result, _locate(result, f"{root}.{field}"), whole)
        for field, patch in change.get("patch", {}).items():
            path = _locate(result, f"{root}.{field}")
            result = put(result, path, merge_patch(dig(result, *path), patch))
    return result


def without_descriptions(node: Object) -> Object:
    bare = {key: value for key, value in node.items() if key != "description"}
    for key in bare.keys() & {"items", "additionalProperties"}:
        bare[key] = without_descriptions(bare[key])
    if "properties" in bare:
        bare["properties"] = {
            name: without_descriptions(field) for name, field in bare["properties"].items()
        }
    return bare


def _read(name: str) -> Any:
    with open(os.path.join(storage.bundled("crds"), name), "rb") as file:
        return _parsed(file.read())


@cache
def _parsed(text: bytes) -> Any:
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _served(spec: Object, target: str) -> list[Object]:
    kind, release = spec["names"]["kind"], RELEASES[target]
    entries = {entry["name"]: drop(entry, ("schema",)) for entry in spec["versions"]}
    if kind not in RELEASES[LATEST].serves:
        return [
            {**entry, "deprecated": _is_deprecated(entry, name, release), "schemaOf": LATEST}
            for name, entry in entries.items()
        ]
    if kind not in release.serves:
        return []
    names = alpha_versions(release.serves[kind], min(release.preset.stored, max(entries)))
    versions = []
    for name in names:
        entry = entries.get(name) or next(iter(entries.values()))
        differences = {
            "name": name,
            "storage": name == names[-1],
            "deprecated": _is_deprecated(entry, name, release),
            "schemaOf": target if _changes(target, kind, name) else LATEST,
        }
        versions.append(entry | differences)
    return versions


def _is_deprecated(entry: Object, version: str, release: Release) -> bool:
    return entry.get("deprecated", False) and version in release.deprecated


def _changes(target: str, kind: str, version: str) -> list[tuple[str, Object]]:
    behaviours = RELEASES[target].preset.behaviours
    return [
        (change["roots"][kind], change)
        for change in _read("source/older-schemas.yaml")
        if kind in change["roots"]
        and version in change["versions"]
        and (
            change["when"] in behaviours if "when" in change else change["unless"] not in behaviours
        )
    ]


def _locate(root: Object, field: str) -> FieldPath:
    """Gives the place in the schema where a dotted field is, or would be."""
    path: FieldPath = ()
    for name in field.removeprefix(".").split("."):
        if dig(root, *path, "items"):
            path += ("items",)
        path += ("properties", name)
    return path
