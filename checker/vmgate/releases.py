"""The Supervisor releases of releases.yaml, and the target that a release and its features make."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from vmgate import documents, storage
from vmgate.errors import UsageError
from vmgate.spelling import series, suggestion
from vmgate.values import Object

FILE = os.path.join(os.path.dirname(__file__), "releases.yaml")

_PRODUCT = r"(?:(?:vsphere|vcenter|vcf|vc)[ -]?)?v?"
_NUMBER = r"(0|[1-9]\d?)"
_WRITTEN = (
    rf"{_PRODUCT}{_NUMBER}(?:\.{_NUMBER})?(?:(?:\.|[ -]?u(?:pdate)? ?){_NUMBER}([a-z]|\.\d+)?)?"
)


class Target(NamedTuple):
    """Code asks a target for a feature or a behaviour. It never compares the name."""

    name: str
    line: str  # such as 9.0, for both 9.0.0 and 9.0
    stored: str  # the API version in which VM Operator's kinds are stored
    features: frozenset[str]  # those that are on
    behaviours: frozenset[str]
    doubtful: frozenset[str] = frozenset()  # the features that only a guess turns on


class Release(NamedTuple):
    preset: Target
    serves: Mapping[str, str]  # kinds, each with its oldest version
    deprecated: frozenset[str]  # versions


class Named(NamedTuple):
    """The release that a user's words mean."""

    name: str  # one of TARGETS
    stands_in_for: str = ""  # the release that was named, if vmgate lacks that very one


def read_entries() -> list[Object]:
    with open(FILE, "rb") as file:
        content = documents.read(file.read(), FILE).documents[0].value
    entries: list[Object] = content["releases"]
    return entries


def _accumulated(entries: Iterable[Object]) -> Iterator[Release]:
    last = Release(Target("", "", "", frozenset(), frozenset()), {}, frozenset())
    for entry in entries:
        before = last.preset
        preset = Target(
            entry["name"],
            entry.get("line") or entry["name"],
            entry.get("stored", before.stored),
            before.features.union(entry.get("features", ())).difference(entry.get("unset", ())),
            before.behaviours.union(entry.get("gains", ())).difference(entry.get("loses", ())),
            frozenset(entry.get("doubtful", ())),
        )
        serves = {**last.serves, **entry.get("serves", {})}
        last = Release(preset, serves, last.deprecated.union(entry.get("deprecates", ())))
        yield last


_ENTRIES: list[Object] = storage.prebuilt("releases") or read_entries()
RELEASES = {release.preset.name: release for release in _accumulated(_ENTRIES)}
TARGETS = tuple(RELEASES)  # oldest first
LINES = tuple(dict.fromkeys(release.preset.line for release in RELEASES.values()))
OLDEST, *_, NEWEST_RELEASED, LATEST = TARGETS
# The number of each release that has shipped, such as (9, 0, 1) for the name 9.0.
_NUMBERS = {
    entry["name"]: tuple(map(int, f"{entry.get('number', entry['name'])}.0".split(".")[:3]))
    for entry in _ENTRIES[:-1]
}
_APPROXIMATE = {entry["name"] for entry in _ENTRIES if entry.get("approximate")}
# Each feature, with the first release that has it.
FEATURES = {name: entry["name"] for entry in _ENTRIES for name in entry.get("features", ())}
# Each behaviour, with its meaning.
BEHAVIOURS = {name: text for entry in _ENTRIES for name, text in entry.get("gains", {}).items()}
CAPABILITIES = {
    capability: feature
    for entry in _ENTRIES
    for feature, capabilities in entry.get("features", {}).items()
    for capability in capabilities or ()
}


def target(name: str, overrides: Iterable[tuple[str, bool]] = ()) -> Target:
    """Returns the release's preset, with each override of a feature applied in turn."""
    preset, stated = RELEASES[name].preset, dict(overrides)
    state = dict.fromkeys(preset.features, True) | stated
    return preset._replace(
        features=frozenset(feature for feature, on in state.items() if on),
        doubtful=preset.doubtful.difference(stated),
    )


def release_named(written: str) -> Named:
    """Finds the release for a name as people write it, such as `v9.1`, `9.0.2` or `8.0 U3`.

    A line means its newest release. For a release that vmgate lacks, the nearest earlier one of the
    same line stands in. Raises UsageError if there is none.
    """
    text = written.strip().lower()
    if text in RELEASES:
        return Named(text)
    choices = series(list(TARGETS), "or")
    match = re.fullmatch(_WRITTEN, text, re.ASCII)
    if not match:
        odd = documents.odd_character(written)
        hint = f"; it has {odd}" if odd else suggestion(text, [LATEST])
        raise UsageError(f'"{written[:100]}" is not a release; choose {choices}{hint}')
    major, minor, update, patch = match.groups()
    wanted = (int(major), int(minor or 0), *([int(update)] if update else []))
    fitting = [
        name
        for name, number in _NUMBERS.items()
        if number[:2] == wanted[:2] and number[: len(wanted)] <= wanted
    ]
    if not fitting:
        raise UsageError(
            f'the release "{written.strip()}" {_why_unknown(wanted)}; choose {choices}'
        )
    name = fitting[-1]
    is_patched = bool(patch) and patch != ".0"
    is_exact = not update or (_NUMBERS[name] == wanted and name not in _APPROXIMATE)
    return Named(name, "" if is_exact and not is_patched else written.strip())


def _why_unknown(number: tuple[int, ...]) -> str:
    if number < _NUMBERS[OLDEST]:
        return "is older than any that vmgate knows"
    if number > _NUMBERS[NEWEST_RELEASED]:
        return f"is newer than any that vmgate knows, and {LATEST} comes closest"
    return "is not one that vmgate knows"


def newest_storing(version: str) -> str | None:
    """Returns the newest release that stores VM Operator's kinds in this API version."""
    storing = [name for name, release in RELEASES.items() if release.preset.stored == version]
    return storing[-1] if storing else None


def unreleased() -> tuple[frozenset[str], frozenset[str]]:
    """Returns the API versions and the kinds of VM Operator that no shipped release serves."""
    shipped, latest = RELEASES[NEWEST_RELEASED], RELEASES[LATEST]
    versions = {latest.preset.stored} - {shipped.preset.stored}
    return frozenset(versions), frozenset(latest.serves.keys() - shipped.serves.keys())


def between(first: str, last: str) -> tuple[str, ...]:
    """Returns the releases from one to the other, both included."""
    return TARGETS[TARGETS.index(first) : TARGETS.index(last) + 1]


def after(name: str) -> tuple[str, ...]:
    return between(name, LATEST)[1:]
