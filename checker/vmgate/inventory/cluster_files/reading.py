"""Reads saved files, and tells by their content what they are."""

import os
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from vmgate import documents, storage
from vmgate.errors import UsageError
from vmgate.folders import MANIFEST_EXTENSIONS, is_named_folder, named_files, open_named
from vmgate.inventory.cluster_files import snapshot, vapp
from vmgate.inventory.cluster_files.listed import Listed, stream_of
from vmgate.inventory.cluster_files.typed import Malformed, items, optional, required
from vmgate.inventory.discovery import forms, kubectl_cache
from vmgate.inventory.discovery.model import Discovery
from vmgate.inventory.index import Key
from vmgate.values import FieldPath, Object, dig

_EXPECTED = "expected a vmgate snapshot, the output of `kubectl get -o yaml`, or discovery data"
_WORTH_CACHING = 100_000  # bytes
_MOST_CACHED = 64


class Saved(NamedTuple):
    objects: tuple[Listed, ...] = ()
    listings: frozenset[Key] = frozenset()
    discovery: Discovery = Discovery()


def read_path(path: str) -> Iterable[Saved]:
    """Raises UsageError."""
    return _read_folder(path) if is_named_folder(path) else [_read_file(path)]


def _read_folder(path: str) -> Iterator[Saved]:
    server = kubectl_cache.find(path)
    if server:
        yield Saved(discovery=kubectl_cache.read(server, lambda file: _read_file(file).discovery))
    files = [
        file
        for file in named_files(path, (*MANIFEST_EXTENSIONS, snapshot.EXTENSION, ".txt"))
        if not (server and file.startswith(os.path.join(server, "")))
        and not os.path.basename(file).startswith("._")  # macOS leaves these on foreign drives
        and (not file.lower().endswith(".txt") or _printed_discovery(file, _content(file)))
    ]
    if not (server or files):
        raise UsageError(f"there is no snapshot, YAML or JSON file in {path}")
    yield from map(_read_file, files)


def _read_file(file: str) -> Saved:
    data = _content(file)
    if discovery := kubectl_cache.from_answer(data):
        return Saved(discovery=discovery)
    # The parsed form of other files is not kept, since they may hold Secrets.
    key = len(data), zlib.crc32(data), zlib.adler32(data)
    # The name comes from the content, since the base's form of a file has a new path in each run.
    name = f"snapshots/{key[1] % _MOST_CACHED:02x}"
    is_large = len(data) > _WORTH_CACHING
    if is_large and (values := storage.cache_get(name, key)):
        return _sorted_out(values, file, data)
    if discovery := _printed_discovery(file, data):
        return Saved(discovery=discovery)
    values = _values(file, data)
    saved = _sorted_out(values, file, data)
    if is_large and snapshot.is_header(values[0]):
        storage.cache_put(name, key, values)
    return saved


def _content(file: str) -> bytes:
    try:
        with open_named(file) as handle:
            return handle.read(documents.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from None


def _printed_discovery(file: str, data: bytes) -> Discovery | None:
    try:
        return forms.from_text(stream_of(data, file).text)
    except Malformed as malformed:
        raise UsageError(f"{file}:{malformed.path[0]}: {malformed}") from None


def _values(file: str, data: bytes) -> list[Any]:
    stream = stream_of(data, file)
    duplicates = (problem for document in stream.documents for problem in document.problems)
    for fault, line, column in (*stream.problems, *duplicates):
        advice = f"; {fault.help}" if fault.help else ""
        raise UsageError(f"{file}:{line}:{column}: {fault.message}{advice}")
    if not stream.documents:
        raise UsageError(f"{file} is empty; {_EXPECTED}")
    return [document.value for document in stream.documents]


def _sorted_out(values: list[Any], file: str, data: bytes) -> Saved:
    objects = []
    headers = []
    discovery = Discovery()
    for number, value in enumerate(values):
        try:
            if snapshot.is_header(value):
                headers.append(snapshot.decode(value))
                discovery |= headers[-1].discovery
            elif found := forms.from_document(value):
                discovery |= found
            else:
                objects += [Listed(obj, file, data, number, at) for at, obj in _objects(value, ())]
        except Malformed as malformed:
            raise Listed(value, file, data, number).error(malformed) from None
    # What a snapshot lacks counts as absent, so a part of one would cause false errors.
    if len(objects) < (promised := sum(header.objects for header in headers)):
        raise UsageError(
            f"{file} has only {len(objects):,} of its {promised:,} objects;"
            " take the snapshot again, or correct `objects` if you removed some"
        )
    if headers:
        objects = [listed._replace(value=vapp.from_snapshot(listed.value)) for listed in objects]
    listings = frozenset(listing for header in headers for listing in header.listed)
    return Saved(tuple(objects), listings, discovery)


def _objects(
    root: Any, at: FieldPath, implied: Object | None = None
) -> Iterator[tuple[FieldPath, Object]]:
    value = dig(root, *at)
    if isinstance(value, list) and not at:
        for item in items(root, at):
            yield from _objects(root, item)
        return
    if isinstance(value, dict) and implied:
        value = implied | value
    if not isinstance(value, dict) or not (value.get("apiVersion") and value.get("kind")):
        raise Malformed(at, _EXPECTED)
    optional(root, (*at, "apiVersion"), str)
    kind = optional(root, (*at, "kind"), str) or value["kind"]
    if kind.endswith("List") and "items" in value:
        # The API server leaves the type off the items of a typed list.
        implied = {"apiVersion": value["apiVersion"], "kind": kind.removesuffix("List")}
        for item in items(root, (*at, "items")):
            yield from _objects(root, item, implied)
    elif kind == "Status" and "reason" in value:
        raise Malformed(at, f"this is the server's refusal ({value['reason']}), not a listing")
    elif "metadata" not in value:
        raise Malformed(at, f"this {kind} has no metadata; {_EXPECTED}")
    else:
        _check_types(root, at, kind)
        yield at, value


def _check_types(root: Any, at: FieldPath, kind: str) -> None:
    """Those that checks rely on and no schema vouches for."""
    required(root, (*at, "metadata", "name"), str)
    optional(root, (*at, "metadata", "namespace"), str)
    if kind.endswith("VirtualMachineImage"):
        optional(root, (*at, "status"), dict)
        for disk in items(root, (*at, "status", "disks")):
            required(root, disk, dict)
            optional(root, (*disk, "controllerType"), str)
            optional(root, (*disk, "controllerBusNumber"), int)
            optional(root, (*disk, "unitNumber"), int)
