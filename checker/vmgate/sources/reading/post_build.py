"""Flux's post-build substitution: it writes an object as YAML, substitutes, and reads it again."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from vmgate import documents, fields
from vmgate.documents.parsers.scalars import resolve
from vmgate.findings import Fault
from vmgate.kinds import GROUPS
from vmgate.sources.model import Manifest
from vmgate.sources.reading.envsubst import BadExpression, Unlisted, expand, is_disabled, is_script
from vmgate.sources.recipes import PostBuild, Variables
from vmgate.values import FieldPath, Object, put, spell

_FAILED = "flux-substitution-failed"

_SECTIONS = ("labels", "annotations")
_SHELL_NAMES = {"HOME", "HOSTNAME", "PATH", "PWD", "SHELL", "UID", "USER"}
_STAND_IN = re.compile(r"vmgate(\d+)unknown")
_OUTCOME = "it leaves a blank there, or from kustomize-controller 1.9 on it fails"


class _BrokenYaml(Exception):
    pass


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    """Chooses the style of a string as Go's YAML library does, whatever quotes the file had."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        style = "|" if "\n" in text else None if isinstance(resolve(text), str) else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def substituted(manifest: Manifest, variables: Variables, post_build: PostBuild) -> Manifest:
    """The manifest after substitution. If that fails, the fields with a variable are unknown."""
    value = manifest.value
    marked = [(path, text) for path, text in _texts(value, ()) if "${" in text or "$$" in text]
    if not marked or is_disabled(value):
        return manifest
    unlisted: Unlisted = (
        "unknown" if post_build.has_more else "unset" if post_build.is_exact else "default"
    )
    try:
        result, unknown = _round_trip(value, variables, unlisted)
    except (BadExpression, _BrokenYaml):
        fault = _failure(marked, variables, unlisted)
        if post_build.is_optional:
            assumption = "one of the optional sources of variables exists"
            fault = fault._replace(severity="warning", assumes=(assumption,))
        return manifest._replace(
            placeholders=tuple(path for path, _ in marked),
            faults=(*manifest.faults, fault),
        )
    faults = [
        fault
        for path, text in marked
        for fault in _warnings(value, path, text, variables, unlisted)
    ]
    result, retyped = _with_text_metadata(result, [path for path, _ in marked])
    if fields.text(value, "apiVersion").startswith(GROUPS):
        faults += retyped
    return manifest._replace(
        value=value if result == value else result,
        placeholders=tuple(unknown),
        faults=(*manifest.faults, *faults),
    )


def _texts(value: Any, path: FieldPath) -> Iterator[tuple[FieldPath, str]]:
    """Every key and every string, with its path."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield (*path, key), key
            yield from _texts(item, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _texts(item, (*path, index))


def _round_trip(
    value: Object, variables: Variables, unlisted: Unlisted
) -> tuple[Object, list[FieldPath]]:
    """Returns the new object, and its fields that are not known."""
    left: list[str] = []
    unknown: list[FieldPath] = []

    def stand_in(expression: str) -> str:
        left.append(expression)
        return f"vmgate{len(left) - 1}unknown"

    def as_written(text: str) -> str:
        return _STAND_IN.sub(lambda m: left[n] if (n := int(m[1])) < len(left) else m[0], text)

    def restored(part: Any, path: FieldPath) -> Any:
        if isinstance(part, list):
            return [restored(item, (*path, index)) for index, item in enumerate(part)]
        if isinstance(part, dict):
            names = {key: as_written(key) for key in part}
            for name in (name for key, name in names.items() if name != key):
                unknown.extend([path, (*path, name)] if path else [(name,)])
            return {name: restored(part[key], (*path, name)) for key, name in names.items()}
        if isinstance(part, str) and (text := as_written(part)) != part:
            if not is_script(text, path):  # the guest's shell may be the one to expand it
                unknown.append(path)
            return text
        return part

    try:
        text = yaml.dump(value, Dumper=_Dumper, allow_unicode=True)
        stream = documents.read(expand(text, variables, unlisted, stand_in).text.encode(), "")
    except UnicodeError:  # a character was cut in two
        raise _BrokenYaml from None
    result = stream.documents[0].value if stream.documents else None
    if stream.problems or not isinstance(result, dict):
        raise _BrokenYaml
    return restored(result, ()) if left else result, unknown


def _failure(
    marked: list[tuple[FieldPath, str]], variables: Variables, unlisted: Unlisted
) -> Fault:
    """Names the first field that fails by itself, and none of its text, which may be secret."""
    for path, text in marked:
        try:
            expand(text, variables, unlisted)
            _round_trip({"field": text}, variables, unlisted)
        except BadExpression as error:
            line = text.count("\n", 0, error.offset) + 1
            where = f"line {line} of {spell(path)}" if "\n" in text else spell(path)
            message = f"Flux cannot read a `${{...}}` in {where}, so its build fails"
            return Fault(_FAILED, path, message, stage="read")
        except _BrokenYaml:
            message = f"{spell(path)} is no valid YAML after substitution, so Flux's build fails"
            remedy = (
                "Flux drops the quotes that the file has, so put quotes into the variable's value"
            )
            return Fault(_FAILED, path, message, remedy, stage="read")
    message = "Flux cannot substitute in this object, so its build fails"
    return Fault(_FAILED, marked[0][0], message, stage="read")


def _warnings(
    value: Object, path: FieldPath, text: str, variables: Variables, unlisted: Unlisted
) -> Iterator[Fault]:
    try:
        expansion = expand(text, variables, unlisted)
    except BadExpression:  # it is open, and runs on to a `}` in a later field
        message = f"a `${{...}}` in {spell(path)} does not end there, and takes in later fields"
        yield Fault(_FAILED, path, message, stage="advice", severity="warning")
        return
    is_user_data = "user-data" in path or text.startswith(("#cloud-config", "## template"))
    holds_data = value.get("kind") in ("Secret", "ConfigMap")
    if is_script(text, path) and ("bootstrap" in path or (holds_data and is_user_data)):
        names = [name for name in expansion.unknown if name not in variables]
        if unlisted == "unknown":  # any other name may be one that Flux does know
            own = _SHELL_NAMES.union(*re.findall(r"\b(\w++)=|\bfor (\w++) in ", text))
            names = [name for name in names if name in own]
        if names := expansion.unset + names:
            message = f"Flux has no value for {_listed(names)} in this script: {_OUTCOME}"
            yield Fault("script-variable-blanked", path, message, stage="advice")
        elif re.search(r"(?<![$\w])\$\$(?![$\w{(?@*#!])|[._-]\$\$(?![$\w{(])", text):
            message = "Flux turns `$$` in this script into `$`"
            remedy = "write `$$$$` for the shell's process id"
            yield Fault("script-variable-blanked", path, message, remedy, stage="advice")
    elif expansion.unset:
        # What looks like a name may be a part of a password.
        is_secret = value.get("kind") == "Secret" or "bootstrap" in path
        what = "a `${...}` in this field" if is_secret else _listed(expansion.unset)
        message = f"Flux has no value for {what}: {_OUTCOME}"
        yield Fault("flux-variable-unset", path, message, stage="advice")


def _listed(names: list[str]) -> str:
    return ", ".join(f"${{{name}}}" for name in list(dict.fromkeys(names))[:5])


def _with_text_metadata(value: Object, paths: list[FieldPath]) -> tuple[Object, list[Fault]]:
    """What the controller does with a label that is no text is not known, so it stays text."""
    faults = []
    for path in paths:
        if len(path) == 3 and path[0] == "metadata" and path[1] in _SECTIONS:
            new = fields.mapping(value, *path[:2]).get(str(path[2]), "")
            if isinstance(new, int | float):
                kind = "a boolean" if isinstance(new, bool) else "a number"
                message = f"{spell(path)} has no quotes after Flux's build, so it becomes {kind}"
                faults.append(Fault("flux-value-retyped", path, message, stage="advice"))
            if new is None or isinstance(new, int | float):
                value = put(value, path, fields.as_text(new))
    return value, faults
