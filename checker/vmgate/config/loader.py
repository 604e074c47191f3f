"""Finds the config file, checks it and turns it into a Config."""

import contextlib
import json
import os
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from vmgate import documents
from vmgate.config.mistakes import Mistake, mistakes
from vmgate.config.model import CONFIG_NAMES, Config, Override, Selection, Settings
from vmgate.config.schema import SCHEMA, VERSION
from vmgate.errors import UsageError
from vmgate.folders import is_named_file, leads_out_of_repo, open_named
from vmgate.releases import release_named
from vmgate.values import FieldPath, Object, dig, put, spell

_PACKS = ("omni", "openshift")


def load(
    file: str | None = None, *, start: str = ".", flags: Mapping[str, Any] = MappingProxyType({})
) -> Config:
    """Reads `file`, else the nearest config from `start` upward. `flags` are Settings fields."""
    given = tuple(
        (name, tuple(value) if isinstance(value, list) else value)
        for name, value in {**flags, **_target(flags.get("target"))}.items()
        if value is not None
    )
    if file:
        return from_content(os.path.abspath(file), None, given)
    start = os.path.abspath(start)
    file = find(start)
    config = _found(file, given) if file else Config(root=start, flags=given)
    return config._replace(sought_from=start)


def _found(file: str, flags: tuple[tuple[str, Any], ...]) -> Config:
    """Whether a link may lead out depends on the base, so until then no error quotes the file."""
    if not leads_out_of_repo(file):
        return from_content(file, None, flags)
    with contextlib.suppress(UsageError):
        if os.path.isfile(file):
            return from_content(file, None, flags)
    raise UsageError(
        f"{_shown(file)}: this link leads out of the repo, and to no valid config; "
        "to see why, pass it with `--config`"
    )


def from_content(file: str, content: bytes | None, flags: tuple[tuple[str, Any], ...]) -> Config:
    """Gives the config that `file` is with this content. None stands for what is on disk."""
    root = os.path.dirname(file)
    value = _checked(file, content)
    baseline = dig(value, "baseline")
    return Config(
        file=file,
        root=root,
        settings=Settings(**_settings(value, root)),
        overrides=tuple(_override(entry, root) for entry in dig(value, "paths", default=())),
        flags=flags,
        exclude=tuple(dig(value, "exclude", default=())),
        own_repos=tuple(dig(value, "repos", "own", default=())),
        foreign_repos=tuple(dig(value, "repos", "foreign", default=())),
        rule_files=_absolute(dig(value, "rules", "files", default=()), root),
        baseline=baseline and _absolute([baseline], root)[0],
        fail_on=dig(value, "failOn", default="error"),
        fail_on_not_checked=dig(value, "failOnNotChecked", default=False),
        packs={name: value[name] for name in _PACKS if value.get(name) is not None},
        argocd=dig(value, "argocd", default={}),
        disposable=tuple(dig(value, "disposable", default=())),
    )


def find(start: str, exists: Callable[[str], bool] = is_named_file) -> str | None:
    folder = os.path.abspath(start)
    while True:
        paths = [os.path.join(folder, name) for name in CONFIG_NAMES]
        found = [path for path in paths if exists(path)]
        if len(found) > 1:
            raise UsageError(f"{_shown(found[1])}:1:1: {CONFIG_NAMES[0]} is here too; keep one")
        if found:
            return found[0]
        if folder == (folder := os.path.dirname(folder)):
            return None


def _checked(file: str, content: bytes | None) -> Object:
    stream = _read(file) if content is None else documents.read(content, file)
    _require_one_document(stream, file)
    if not stream.documents:
        return {}
    document = stream.documents[0]
    value = _as_written(document.value, stream, file)
    found = mistakes(value, SCHEMA, "the config", null_is_unset=True)
    mistake = _too_new(value) or next(found, None) or _unknown_release(value)
    if mistake:
        span = documents.locate(stream, document, mistake.path, mistake.on_key)
        raise UsageError(f"{_shown(file)}:{span.line}:{span.column}: {mistake.message}")
    return dict(value)


def _read(file: str) -> documents.Stream:
    try:
        with open_named(file) as opened:
            data = opened.read(documents.MAX_FILE_BYTES + 1)
            if len(data) > documents.MAX_FILE_BYTES:
                size = opened.seek(0, os.SEEK_END) if opened.seekable() else len(data)
                return documents.Stream("", problems=(documents.oversized(size),))
            return documents.read(data, file)
    except OSError as error:
        raise UsageError(f"{_shown(file)}: cannot read the config: {error.strerror}") from None


def _require_one_document(stream: documents.Stream, file: str) -> None:
    for fault, line, column in sum((each.problems for each in stream.documents), stream.problems):
        advice = f"; {fault.help}" if fault.help else ""
        raise UsageError(f"{_shown(file)}:{line}:{column}: {fault.message}{advice}")
    if len(stream.documents) > 1:
        line = stream.documents[1].line
        raise UsageError(f"{_shown(file)}:{line}:1: a second document starts here; keep one")


def _as_written(value: Any, stream: documents.Stream, file: str) -> Any:
    """Restores the text of targets and variables, so that 1.10 does not become 1.1."""
    written = documents.read_text(stream.text, file, scalars="text").documents
    for scope in _scopes(value) if written else ():
        if isinstance(target := dig(written[0].value, *scope, "target"), str):
            value = put(value, (*scope, "target"), str(target))
        if isinstance(variables := dig(written[0].value, *scope, "variables"), dict):
            texts = {str(k): str(v) if isinstance(v, str) else v for k, v in variables.items()}
            value = put(value, (*scope, "variables"), texts)
    return value


def _scopes(value: Any) -> list[FieldPath]:
    """Returns the places that can hold settings: the top level, and each entry of `paths`."""
    entries = dig(value, "paths")
    return [(), *(("paths", at) for at in range(len(entries) if type(entries) is list else 0))]


def _unknown_release(value: Any) -> Mistake | None:
    for path in ((*scope, "target") for scope in _scopes(value)):
        try:
            _target(dig(value, *path))
        except UsageError as error:
            return Mistake(path, f"{spell(path)}: {error}")
    return None


def _target(written: str | None) -> Object:
    """Returns the fields of Settings that the name of a release sets."""
    if written is None:
        return {}
    name, stands_in_for = release_named(written)
    return {"target": name, "stands_in_for": stands_in_for}


def _too_new(value: Any) -> Mistake | None:
    version = dig(value, "version")
    if type(version) is not int or version <= VERSION:
        return None
    message = f"version {version} of the config needs a newer vmgate; this one reads {VERSION}"
    return Mistake(("version",), message)


def _override(entry: Object, root: str) -> Override:
    patterns = [entry["match"]] if isinstance(entry["match"], str) else entry["match"]
    return Override(tuple(patterns), tuple(_settings(entry, root).items()))


def _settings(section: Object, root: str) -> Object:
    """Returns the fields of Settings that `section` sets."""

    def field(*path: str, convert: Any = lambda value: value) -> Any:
        value = dig(section, *path)
        return None if value is None else convert(value)

    fields = {
        **_target(field("target")),
        **{name: field(name) for name in ("apply", "privileged", "network", "namespace")},
        "features": field("features", convert=_pairs),
        "variables": field("variables", convert=_pairs),
        "cluster_name": field("cluster", "name"),
        "cluster_files": field("cluster", "files", convert=lambda paths: _absolute(paths, root)),
        "cluster_complete": field("cluster", "complete"),
        "kinds_in_git": field("cluster", "inGit", convert=tuple),
        "encrypted_storage_classes": field("cluster", "encryptedStorageClasses", convert=tuple),
        "crds": field("crds", convert=lambda paths: _absolute(paths, root)),
        "rules": field("rules", convert=_selection),
    }
    return {name: value for name, value in fields.items() if value is not None}


def _selection(rules: Object) -> Selection:
    return Selection(
        select=tuple(dig(rules, "select", default=())),
        enable=tuple(dig(rules, "enable", default=())),
        ignore=tuple(dig(rules, "ignore", default=())),
        severity=_pairs(dig(rules, "severity", default={})),
        params=json.dumps(dig(rules, "params", default={}), sort_keys=True),
    )


def _pairs(mapping: Object) -> tuple[tuple[str, Any], ...]:
    return tuple(sorted(pair for pair in mapping.items() if pair[1] is not None))


def _absolute(paths: list[str], root: str) -> tuple[str, ...]:
    return tuple(os.path.normpath(os.path.join(root, path)) for path in paths)


def _shown(file: str) -> str:
    return file.removeprefix(os.path.join(os.getcwd(), ""))
