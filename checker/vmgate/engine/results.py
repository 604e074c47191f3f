"""What one source adds to the report, and its plain form for the cache and for other processes."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from vmgate.findings import Approval, CheckedObject, Finding, NotChecked, Skipped, Subject
from vmgate.inventory.index import Key
from vmgate.inventory.revisions import Revision
from vmgate.inventory.sources import LoadedSource

Packed = tuple[Any, ...]


class Result(NamedTuple):
    """What checking one source gave. File names start at the root of the tree."""

    findings: Sequence[Finding] = ()
    objects: Sequence[CheckedObject] = ()
    not_checked: Sequence[NotChecked] = ()  # once for each object that has it
    skipped_objects: Sequence[CheckedObject] = ()
    skipped_files: Sequence[Skipped] = ()
    preexisting: Sequence[Finding] = ()  # left out by --new-only
    lookups: bytes = b""  # the `checksums` of all that it depends on besides the source itself
    files: Sequence[tuple[str, bytes]] = ()  # the other files that were read, with their digests
    sought: Sequence[tuple[str, str, str]] = ()  # `what` and `why`, and a name that was sought


Results = Mapping[LoadedSource | None, Result]  # None for what belongs to no one source


class Part(NamedTuple):
    """A range of a source's manifests. Faults of the whole source go with its first part."""

    revision: Revision
    source: LoadedSource
    positions: range


class SourceFinding(NamedTuple):
    finding: Finding
    source: LoadedSource | None
    is_new: bool  # False if --new-only leaves it out


class Suppressed(NamedTuple):
    """The outcome of the suppress stage."""

    kept: list[SourceFinding]
    hidden: int = 0  # how many findings a comment or the baseline hides
    approved: tuple[Approval, ...] = ()


def checksums(lookups: Iterable[Key]) -> bytes:
    """Packs a checksum of each lookup. A collision only makes a source be checked again."""
    return b"".join(map(_checksum, lookups))


def each_checksum(packed: bytes) -> Iterable[int]:
    return memoryview(packed).cast("I")


@lru_cache(maxsize=1024)
def _checksum(lookup: Key) -> bytes:
    return zlib.crc32("/".join(map(str, lookup)).encode(errors="replace")).to_bytes(4)


def joined(results: Sequence[Result]) -> Result:
    if len(results) == 1:
        return results[0]

    def every(field: str) -> list[Any]:
        return list(chain.from_iterable(map(attrgetter(field), results)))

    return Result(
        findings=every("findings"),
        objects=every("objects"),
        not_checked=every("not_checked"),
        skipped_objects=every("skipped_objects"),
        skipped_files=every("skipped_files"),
        preexisting=every("preexisting"),
        lookups=b"".join(result.lookups for result in results),
        files=every("files"),
        sought=every("sought"),
    )


class Packer:
    """Packs results. Equal lists of what was not checked are stored once, as are equal names."""

    def __init__(self) -> None:
        self._shared: dict[tuple[NotChecked, ...], tuple[Any, ...]] = {}
        self._sought: dict[tuple[str, str, str], tuple[str, str, str]] = {}

    def pack(self, result: Result) -> Packed:
        not_checked = tuple(result.not_checked)
        if not_checked not in self._shared:
            self._shared[not_checked] = tuple(map(tuple, not_checked))
        pickled = b""
        if result.findings or result.skipped_files or result.preexisting:
            import pickle

            pickled = pickle.dumps((result.findings, result.skipped_files, result.preexisting))
        return (
            _packed_objects(result.objects),
            self._shared[not_checked],
            _packed_objects(result.skipped_objects),
            pickled,
            result.lookups,
            result.files,
            [self._sought.setdefault(each, each) for each in result.sought],
        )


def unpack(packed: Packed) -> Result:
    objects, not_checked, skipped_objects, pickled, lookups, files, sought = packed
    findings = skipped_files = preexisting = ()
    if pickled:
        import pickle

        findings, skipped_files, preexisting = pickle.loads(pickled)
    # A NotChecked is equal to its plain tuple, and is only made one again for the report.
    return Result(
        findings,
        _objects(objects),
        not_checked,
        _objects(skipped_objects),
        skipped_files,
        preexisting,
        lookups,
        files,
        sought,
    )


def _packed_objects(objects: Sequence[CheckedObject]) -> list[Packed]:
    return [(tuple(subject), *rest) for subject, *rest in objects]


def _objects(packed: list[Packed]) -> list[CheckedObject]:
    return [
        CheckedObject(Subject(*subject), file, line, rest) for subject, file, line, rest in packed
    ]
