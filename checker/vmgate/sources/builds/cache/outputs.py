"""Stores what Kustomize or Helm printed, under a digest of everything that it was given."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256

from vmgate import storage
from vmgate.sources.builds.programs import ScratchFolder, version

_FOLDER = "builds"
_MAX_BYTES = 128 << 20
_MAX_FILES = 4000


def output_of(command: Sequence[str], scratch: ScratchFolder) -> bytes:
    """Runs the command, unless its output is stored. A failure is never stored."""
    program = version(command, scratch.tree) if scratch.tree.caches_builds else b""
    if not program:
        return scratch.run(command)
    # The folder has another name in each run.
    arguments = [argument.replace(scratch.folder, "") for argument in command]
    files = [(path, sha256(content).digest()) for path, content in scratch.files.items()]
    key = sha256(ascii((program, arguments, files)).encode()).hexdigest()
    output: bytes | None = storage.cache_get(f"{_FOLDER}/{key}", key)
    if output is None:
        output = scratch.run(command)
        _make_room()
        storage.cache_put(f"{_FOLDER}/{key}", key, output)
    return output


@cache
def _make_room() -> None:
    """Once in a process, since it looks at every file."""
    storage.evict(_FOLDER, _MAX_BYTES, _MAX_FILES)
