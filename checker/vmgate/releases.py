"""The Supervisor releases of releases.yaml, and the target that a release and its features make."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from vmgate import documents
from vmgate.values import Object

FILE = os.path.join(os.path.dirname(__file__), "releases.yaml")


class Target(NamedTuple):
    """Code asks a target for a feature or a behaviour. It never compares the name."""

    name: str
    line: str  # such as 9.0, for both 9.0.0 and 9.0
    stored: str  # the API version in which VM Operator's kinds are stored
    features: frozenset[str]  # those that are on
    behaviours: frozenset[str]


class Release(NamedTuple):
    preset: Target
    serves: Mapping[str, str]  # kinds, each with its oldest version
    deprecated: frozenset[str]  # versions


def _entries() -> list[Object]:
    with open(FILE, "rb") as file:
        content = documents.read(file.read(), FILE).documents[0].value
    entries: list[Object] = content["releases"]
    return entries


def _accumulated(entries: Iterable[Object]) -> Iterator[Release]:
    last = Release(Target("", "", "", frozenset(), frozenset()), {}, frozenset())
    for entry in entries:
        *_, stored, features, behaviours = last.preset
        preset = Target(
            entry["name"],
            entry.get("line") or entry["name"],
            entry.get("stored", stored),
            features.union(entry.get("features", ())).difference(entry.get("unset", ())),
            behaviours.union(entry.get("gains", ())).difference(entry.get("loses", ())),
        )
        serves = {**last.serves, **entry.get("serves", {})}
        last = Release(preset, serves, last.deprecated.union(entry.get("deprecates", ())))
        yield last


_ENTRIES = _entries()
RELEASES = {release.preset.name: release for release in _accumulated(_ENTRIES)}
TARGETS = tuple(RELEASES)  # oldest first
LINES = tuple(dict.fromkeys(release.preset.line for release in RELEASES.values()))
OLDEST, *_, NEWEST_RELEASED, LATEST = TARGETS
ALIASES = {alias: entry["name"] for entry in _ENTRIES for alias in entry.get("aliases", ())}
# Each with the first release that has it.
FEATURES = {name: entry["name"] for entry in _ENTRIES for name in entry.get("features", ())}
# Each with its meaning.
BEHAVIOURS = {name: text for entry in _ENTRIES for name, text in entry.get("gains", {}).items()}
CAPABILITIES = {
    capability: feature
    for entry in _ENTRIES
    for feature, capabilities in entry.get("features", {}).items()
    for capability in capabilities or ()
}


def target(name: str, overrides: Iterable[tuple[str, bool]] = ()) -> Target:
    """The release's preset, with each override of a feature applied in turn."""
    preset = RELEASES[name].preset
    state = dict.fromkeys(preset.features, True) | dict(overrides)
    return preset._replace(features=frozenset(feature for feature, on in state.items() if on))


def between(first: str, last: str) -> tuple[str, ...]:
    """The releases from one to the other, both included."""
    return TARGETS[TARGETS.index(first) : TARGETS.index(last) + 1]


def after(name: str) -> tuple[str, ...]:
    return between(name, LATEST)[1:]
