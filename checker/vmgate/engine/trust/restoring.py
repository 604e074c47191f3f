"""Gives the base's config the base's form of the files that it names."""

import contextlib
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from vmgate.checkers import pack_schemas
from vmgate.config.model import Config, Selection, Settings
from vmgate.documents import MAX_FILE_BYTES
from vmgate.engine.trust.base_gate import BaseGate, is_in_base, name_of, names_in
from vmgate.errors import UsageError
from vmgate.findings import GATE_WEAKENED
from vmgate.folders import open_named
from vmgate.rules import Rule
from vmgate.rules.files.team import with_team_rules
from vmgate.sources import BaseTree, Tree

Copies = Mapping[str, str | None]  # by the path that the config names; None if the base lacks it


@contextlib.contextmanager
def restored(gate: BaseGate, tree: Tree, base: BaseTree) -> Iterator[tuple[Config, str]]:
    """Gives a config that names copies of what was edited, and the folder of these copies."""
    with tempfile.TemporaryDirectory(prefix="vmgate-") as folder:
        copies: dict[str, str | None] = {}
        for path in gate.edited_paths:
            if is_in_base(base, path):
                copies[path] = _copy(base, path, folder)
            elif path == gate.config.baseline or _is_tracked(tree, base, path):
                copies[path] = None
        yield _naming(gate.config, copies), folder


def without_added_rules(config: Config, rules: Mapping[str, Rule]) -> Config:
    """A flag, or a config that serves both sides, may name a rule that only the change has."""
    earlier = with_team_rules(config.rule_files, pack_schemas)
    added = _names(rules) - _names(earlier)

    def known(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in added)

    def selection(chosen: Selection) -> Selection:
        params = {
            key: value for key, value in json.loads(chosen.params).items() if key not in added
        }
        return Selection(
            # An empty list would select every rule.
            select=chosen.select and (known(chosen.select) or (GATE_WEAKENED,)),
            enable=known(chosen.enable),
            ignore=known(chosen.ignore),
            severity=tuple(pair for pair in chosen.severity if pair[0] not in added),
            params=json.dumps(params, sort_keys=True),
        )

    return _converted(config, {"rules": selection})


def _names(rules: Mapping[str, Rule]) -> set[str]:
    return {*rules, *(rule.area for rule in rules.values())}


def _is_tracked(tree: Tree, base: BaseTree, path: str) -> bool:
    """A snapshot that CI takes just before the check is no part of the change."""
    return not set(names_in(base, path).values()) <= set(tree.untracked)


def _copy(base: BaseTree, path: str, folder: str) -> str:
    name = name_of(base, path)
    copy = os.path.join(folder, os.path.basename(path) if name.startswith("..") else name)
    for file, name in names_in(base, path).items():
        if base.is_file(name):
            destination = copy + file.removeprefix(path)
            os.makedirs(os.path.dirname(destination), exist_ok=True)
            with open(destination, "wb") as opened:
                opened.write(base.read(name) if name in base.changed else _on_disk(file))
    return copy


def _on_disk(file: str) -> bytes:
    try:
        with open_named(file) as opened:
            return opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from None


def _naming(config: Config, copies: Copies) -> Config:
    def paths(named: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (copies.get(path, path) for path in named)))

    return _converted(config, {"cluster_files": paths, "crds": paths})._replace(
        rule_files=paths(config.rule_files),
        baseline=config.baseline and copies.get(config.baseline, config.baseline),
        replaced_paths=tuple(copies),
        sought_from=None,
    )


def _converted(config: Config, converters: Mapping[str, Callable[[Any], Any]]) -> Config:
    """Converts these fields of Settings at the top level, in `paths` and in the flags."""

    def changes(pairs: Iterable[tuple[str, Any]]) -> tuple[tuple[str, Any], ...]:
        return tuple((k, converters[k](value) if k in converters else value) for k, value in pairs)

    return config._replace(
        settings=Settings(**dict(changes(config.settings._asdict().items()))),
        overrides=tuple(each._replace(changes=changes(each.changes)) for each in config.overrides),
        flags=changes(config.flags),
    )
