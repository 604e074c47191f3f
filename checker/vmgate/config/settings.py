"""The settings of one path: the top level, each matching entry of `paths`, then the flags."""

import json
import os
from functools import lru_cache
from typing import Any

from vmgate.config.model import Config, Override, Selection, Settings
from vmgate.config.patterns import PatternLists

Changes = tuple[tuple[str, Any], ...]


def settings_for(config: Config, path: str) -> Settings:
    """`path` is absolute. Equal results are the same object, so they are cheap to compare."""
    if not config.overrides:
        return _layered(config.settings, (), config.flags) if config.flags else config.settings
    relative = _below(config.root, path)
    if relative is None:
        relative = _below(os.path.realpath(config.root), os.path.realpath(path))
    if relative is None:
        return _layered(config.settings, (), config.flags)
    if os.path.isdir(path):
        relative = f"{relative}/*".lstrip("/")  # a folder goes with whatever is in it
    matching = _patterns_of(_Same(config.overrides)).matching(relative)
    layers = tuple(config.overrides[at].changes for at in matching)
    return _layered(config.settings, layers, config.flags)


class _Same:
    """A cache key that goes by identity, since hashing the entries would visit them all."""

    def __init__(self, overrides: tuple[Override, ...]) -> None:
        self.overrides = overrides

    def __hash__(self) -> int:
        return id(self.overrides)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.overrides is self.overrides


@lru_cache(maxsize=8)
def _patterns_of(entries: _Same) -> PatternLists:
    return PatternLists([patterns for patterns, _ in entries.overrides])


def _below(root: str, path: str) -> str | None:
    root, path = os.path.join(root, ""), os.path.join(os.path.normpath(path), "")
    if not os.path.normcase(path).startswith(os.path.normcase(root)):
        return None
    return path[len(root) : -1].replace(os.sep, "/")


@lru_cache(maxsize=1024)
def _layered(settings: Settings, layers: tuple[Changes, ...], flags: Changes) -> Settings:
    fields = settings._asdict()
    for changes in layers:
        for name, value in changes:
            fields[name] = _merged(name, fields[name], value)
    for name, value in flags:
        adds = name in ("cluster_files", "crds")
        fields[name] = _union(fields[name], value) if adds else _merged(name, fields[name], value)
    return _first_equal(Settings(**fields))


@lru_cache(maxsize=1024)
def _first_equal(settings: Settings) -> Settings:
    return settings


def _merged(name: str, earlier: Any, later: Any) -> Any:
    if name in ("features", "variables"):
        return _updated(earlier, later)
    return _merged_selection(earlier, later) if name == "rules" else later


def _merged_selection(earlier: Selection, later: Selection) -> Selection:
    params = json.loads(earlier.params)
    for rule, values in json.loads(later.params).items():
        params[rule] = params.get(rule, {}) | values
    wanted = later.select + later.enable
    return Selection(
        select=later.select or earlier.select,
        enable=_union(_without(earlier.enable, later.ignore), later.enable),
        ignore=_union(_without(earlier.ignore, wanted), later.ignore),
        severity=_updated(earlier.severity, later.severity),
        params=json.dumps(params, sort_keys=True),
    )


def _updated(earlier: Changes, later: Changes) -> Changes:
    return tuple(sorted(dict(earlier + later).items()))


def _union(earlier: tuple[str, ...], later: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(earlier + later))


def _without(names: tuple[str, ...], dropped: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in dropped)
