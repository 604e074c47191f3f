"""The sniffs of a large tree. Hashing a file takes a tenth of the time of surveying it."""

from collections.abc import Mapping

from vmgate.engine.cache import store
from vmgate.sources.sniffing import sniff_content, sniff_name


def cached_sniffs(
    root: str, contents: Mapping[str, bytes], digests: Mapping[str, bytes]
) -> dict[str, int]:
    known: dict[bytes, int] = store.get(root, "sniffs") or {}
    new = {d: sniff_content(contents[path]) for path, d in digests.items() if d not in known}
    known |= new
    if store.is_worth_saving(len(new), len(digests)):
        store.put(root, "sniffs", {digest: known[digest] for digest in digests.values()})
    return {path: known[digest] | sniff_name(path) for path, digest in digests.items()}
