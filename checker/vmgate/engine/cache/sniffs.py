"""The surveys of a large tree. Hashing a file takes a tenth of the time of surveying it."""

from collections.abc import Mapping

from vmgate.engine.cache import store
from vmgate.sources.sniffing import survey_content, survey_name


def remembered_surveys(
    root: str, contents: Mapping[str, bytes], digests: Mapping[str, bytes]
) -> dict[str, int]:
    known: dict[bytes, int] = store.recall(root, "surveys") or {}
    new = {d: survey_content(contents[path]) for path, d in digests.items() if d not in known}
    known |= new
    if store.is_worth_saving(len(new), len(digests)):
        store.remember(root, "surveys", {digest: known[digest] for digest in digests.values()})
    return {path: known[digest] | survey_name(path) for path, digest in digests.items()}
