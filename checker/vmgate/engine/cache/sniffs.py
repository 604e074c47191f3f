"""Caches what each file of a large tree may hold. Hashing takes a tenth of the time of sniffing."""

from collections.abc import Mapping
from hashlib import sha256

from vmgate.engine.cache import store
from vmgate.sources.sniffing import sniff_content, sniff_name


def cached_sniffs(
    root: str, contents: Mapping[str, bytes]
) -> tuple[dict[str, int], dict[str, bytes]]:
    """What each file may hold, and its digest."""
    digests = {path: sha256(data).digest() for path, data in contents.items()}
    known: dict[bytes, int] = store.get(root, "sniffs") or {}
    new = {d: sniff_content(contents[path]) for path, d in digests.items() if d not in known}
    known |= new
    if store.is_worth_saving(len(new), len(digests)):
        store.put(root, "sniffs", {digest: known[digest] for digest in digests.values()})
    return {path: known[digest] | sniff_name(path) for path, digest in digests.items()}, digests
