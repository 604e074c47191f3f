"""Faults for unknown fields, with a guess at what the author meant."""

from functools import lru_cache
from itertools import islice

from vmgate.apiserver.crds.model import Version
from vmgate.apiserver.structural import openapi
from vmgate.apiserver.structural.complaints import respelt, subject
from vmgate.findings import Denial, Fault
from vmgate.spelling import is_slip, nearest
from vmgate.values import FieldPath, Object, dig, spell

_MOST_GUESSES = 50  # a guess is slow, and an object with more is of another shape altogether


def unknown_fields(obj: Object, version: Version, paths: list[FieldPath]) -> list[Fault]:
    faults = []
    for number, path in enumerate(paths):
        message = f'{subject(path[:-1])} has no field "{path[-1]}"'
        denial = Denial(openapi.dotted(path), "Unknown")
        fault = Fault("unknown-field", path, message, denial=denial, on_key=True)
        faults.append(_with_guess(fault, obj, version) if number < _MOST_GUESSES else fault)
    return faults


def _with_guess(fault: Fault, obj: Object, version: Version) -> Fault:
    path, parent, name = fault.path, fault.path[:-1], str(fault.path[-1])
    root = openapi.as_resource(version.raw)
    holder = openapi.descend(root, parent) or {}
    if holder.get("type") == "array":
        return fault._replace(help=f'{spell(parent)} is a list: start each item with "- "')
    if holder.get("type") != "object":
        return fault._replace(help=f"{spell(parent)} cannot be a mapping")

    meant = nearest(name, holder.get("properties", ()))
    if not (meant and meant.lower() == name.lower()):
        if elsewhere := _other_version(version, path):
            message = f"{fault.message} in {version.name}"
            return fault._replace(message=message, help=elsewhere)
        if place := _right_place(version, path):
            return fault._replace(help=f"check its place and indentation: it belongs {place}")
    if meant is None:
        return fault
    fault = respelt(fault, name, meant, holder["properties"])
    # With two spellings of one field, only the author knows which value holds.
    written = dig(obj, *parent)
    others = (str(key) for key in islice(written, _MOST_GUESSES) if key != path[-1])
    is_taken = meant in written or any(is_slip(key, meant, holder["properties"]) for key in others)
    return fault._replace(fix=None) if is_taken else fault


def _other_version(version: Version, path: FieldPath) -> str | None:
    for other in version.alternatives():
        holder = openapi.descend(other.raw, path[:-1]) or {}
        if other is not version and path[-1] in holder.get("properties", ()):
            if other.release != version.release:
                return f"the field is in {other.name} of target {other.release}"
            moved = _right_place(version, path)
            instead = f"; in {version.name} it belongs {moved}" if moved else ""
            return f"the field is in {other.name}{instead}"
    return None


def _right_place(version: Version, path: FieldPath) -> str | None:
    """The one place near by that has a field of this name."""
    here = tuple(step for step in path[:-1] if isinstance(step, str))

    def distance(place: FieldPath) -> int:
        pairs = enumerate(zip(here, place, strict=False))
        common = next((n for n, (a, b) in pairs if a != b), min(len(here), len(place)))
        return len(here) + len(place) - 2 * common

    ranked = sorted((distance(place), place) for place in _places(version).get(path[-1], ()))
    if not ranked or ranked[0][0] > 2 or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
        return None
    return f"under {spell(ranked[0][1])}" if ranked[0][1] else "at the top level"


@lru_cache(maxsize=16)
def _places(version: Version) -> dict[str | int, list[FieldPath]]:
    """For each field name, the objects that have it."""
    places: dict[str | int, list[FieldPath]] = {}
    for path, node in openapi.nodes(openapi.as_resource(version.raw)):
        if path[:1] != ("status",) and not (path[:1] == ("metadata",) and len(path) > 1):
            for name in node.get("properties", ()):
                places.setdefault(name, []).append(tuple(s for s in path if isinstance(s, str)))
    return places
