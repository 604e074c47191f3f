"""Reads or builds one source."""

import errno
import re

from vmgate import documents
from vmgate.findings import Location, NotChecked, Skipped
from vmgate.sources.model import FileFault, Loaded, Source
from vmgate.sources.packs.recognise import pack_for
from vmgate.sources.reading.manifests import manifests_of
from vmgate.sources.reading.readers import disagreements
from vmgate.sources.tree.files import TooLarge, Tree


def load(source: Source, tree: Tree, data: bytes | None = None) -> Loaded:
    """`data` spares a second read to a caller who already has the content of a plain file."""
    if source.recipe is not None:
        from vmgate.sources.builds.building import build

        return build(source, tree.with_revisions() if source.pinned_by else tree)
    path = source.path
    try:
        data = data or tree.content(path)
    except OSError as error:
        return _unreadable(path, error)
    stream = documents.read(data, path)
    if pack := pack_for(path, stream):
        from vmgate.sources.packs.loading import load_pack_file

        return load_pack_file(pack, stream, source)
    loaded = Loaded(tuple(manifests_of(stream, path, source.unit)), (), (), (), (path,))
    if not loaded.manifests and not stream.problems and _encloses_ours(stream.text):
        why = "its objects stand inside another format, such as a blueprint or a playbook"
        loaded = loaded._replace(skipped=(Skipped(path, why),))
    if source.unit.deployer or stream.problems or _has_marks(stream.text):
        from vmgate.sources.reading.finishing import finish_file

        loaded = finish_file(loaded, stream, source)
    if loaded.manifests and (faults := disagreements(data, stream, path, source.unit.deployer)):
        return loaded._replace(faults=loaded.faults + faults)
    return loaded


def _encloses_ours(text: str) -> bool:
    return bool(re.search(r"""(?m)^[ "-]+apiVersion"?: *["']?vmoperator\.vmware\.com/""", text))


def _has_marks(text: str) -> bool:
    """Whether the text may have a variable, a template expression or an encrypted value.

    One character is far quicker to find than two, so that is tried first.
    """
    return (
        "$" in text
        or ("{" in text and ("{{" in text or "{%" in text))
        or ("@" in text and "#@" in text)
        or ("<" in text and "<path:" in text)
        or ("[" in text and "ENC[" in text)
    )


def _unreadable(path: str, error: OSError) -> Loaded:
    unread = Loaded(inputs=(path,), incomplete=True)
    if isinstance(error, TooLarge):
        fault = documents.oversized(error.size).fault
        return unread._replace(faults=(FileFault(fault, Location(path)),))
    why = f"cannot be read: {error.strerror}"
    if error.errno == errno.EACCES:  # unlike a FIFO or a stray link, this may well be a manifest
        return unread._replace(not_checked=(NotChecked(path, why),))
    return unread._replace(skipped=(Skipped(path, why),))
