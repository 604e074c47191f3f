"""Finds the patch or the value that a failed build complains of. Neither program names its file."""

import re
from collections.abc import Iterator, Sequence

from vmgate import fields
from vmgate.findings import Location
from vmgate.sources.builds.kustomization import Layer
from vmgate.sources.builds.patches import WrittenPatch, written_patches
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.values import FieldPath

_UNMATCHED = r"no matches for Id (\w+)\.[^/\s]*/(\S+)\.[^.\s;]+"
_OPERATION = (
    r"""(?:missing (?:from |destination )?path:|for path:|testing value) ['"]?(/[^\s'":]*)"""
)
_TEMPLATE_VALUE = r"at <\$?\.Values((?:\.\w+)+)>"
_SCHEMA_VALUE = r": - at '/([^']+)':"


def failed_patch(complaint: str, layers: Sequence[Layer], parsed: ParsedFiles) -> Location | None:
    """Returns None unless exactly one place fits Kustomize's complaint."""
    places = {
        patch.host.locate(()) if patch.host else patch.origin.locate(path)
        for layer in layers
        for patch in written_patches(layer, parsed)
        for path in _fitting(complaint, patch)
    }
    return places.pop() if len(places) == 1 else None


def _fitting(complaint: str, patch: WrittenPatch) -> Iterator[FieldPath]:
    value = patch.origin.document.value
    address = fields.text(value, "kind"), fields.text(value, "metadata", "name")
    if unmatched := re.search(_UNMATCHED, complaint):
        if not patch.target and address == unmatched.groups():
            yield "metadata", "name"
    elif operation := re.search(_OPERATION, complaint):
        for index, each in enumerate(value if isinstance(value, list) else ()):
            keys = (key for key in ("path", "from") if fields.text(each, key) == operation[1])
            yield from ((index, key) for key in keys)
    elif "must specify a target" in complaint:
        if isinstance(value, list) and not patch.target:
            yield ()
    elif "PatchTransformer with config" in complaint and not (
        isinstance(value, list) or all(address)
    ):
        yield ()


def failed_value(
    complaint: str, files: Sequence[str], inline: str, parsed: ParsedFiles
) -> Location | None:
    """Looks through Helm's files of values, of which a later one overrides an earlier one.

    No file is blamed for a value whose name also stands in the `inline` values.
    """
    if found := re.search(_TEMPLATE_VALUE, complaint):
        steps = found[1].split(".")[1:]
    elif found := re.search(_SCHEMA_VALUE, complaint):
        steps = found[1].split("/")
    else:
        return None
    for file in reversed(() if steps[0] in inline else files):
        if path := _setting(parsed.value(file), steps):
            return parsed.origin(file).locate(path)
    return None


def _setting(value: object, steps: Sequence[str]) -> FieldPath:
    """Returns where these values set the field, or replace a mapping above it."""
    path: FieldPath = ()
    for step in steps:
        if not isinstance(value, dict):
            break
        if step not in value:
            return ()
        value, path = value[step], (*path, step)
    return path
