"""Kubernetes' library for semantic versions."""

import re
from typing import NamedTuple

from vmgate.cel.library import provides
from vmgate.cel.values import TYPE_NAMES
from vmgate.cel.work import Work, spend

_NUMBER = r"0|[1-9][0-9]{0,17}"
_LABEL = rf"(?:[0-9]*+[A-Za-z-][0-9A-Za-z-]*+|{_NUMBER})"
_VERSION = (
    rf"({_NUMBER})\.({_NUMBER})\.({_NUMBER})(?:-({_LABEL}(?:\.{_LABEL})*))?"
    r"(?:\+[0-9A-Za-z-]++(?:\.[0-9A-Za-z-]++)*)?"
)


class Semver(NamedTuple):
    """Its order as a tuple is the order of precedence."""

    major: int
    minor: int
    patch: int
    is_release: bool
    labels: tuple[tuple[bool, int | str], ...]


TYPE_NAMES[Semver] = "kubernetes.Semver"


@provides("isSemver")
def is_version(work: Work, text: str, normalize: bool = False) -> bool:
    try:
        to_version(work, text, normalize)
    except ValueError:
        return False
    return True


@provides("semver")
def to_version(work: Work, text: str, normalize: bool = False) -> Semver:
    spend(work, len(text))
    parts = re.fullmatch(_VERSION, _normalized(text) if normalize else text)
    if not parts:
        raise ValueError(f'"{text}" is not a semantic version')
    words = parts[4].split(".") if parts[4] else []
    labels = tuple((False, int(word)) if word.isdigit() else (True, word) for word in words)
    return Semver(int(parts[1]), int(parts[2]), int(parts[3]), not labels, labels)


def _normalized(text: str) -> str:
    """Without a `v` or leading zeros, and with all three numbers."""
    parts = [re.sub("^0+(?=[0-9])", "", part) for part in text.removeprefix("v").split(".", 2)]
    return ".".join([*parts, "0", "0"][:3])


@provides(".major")
def major(version: Semver) -> int:
    return version.major


@provides(".minor")
def minor(version: Semver) -> int:
    return version.minor


@provides(".patch")
def patch(version: Semver) -> int:
    return version.patch


@provides(".compareTo")
def compare_to(left: Semver, right: Semver) -> int:
    return (left > right) - (left < right)


@provides(".isLessThan")
def is_less_than(left: Semver, right: Semver) -> bool:
    return left < right


@provides(".isGreaterThan")
def is_greater_than(left: Semver, right: Semver) -> bool:
    return left > right
