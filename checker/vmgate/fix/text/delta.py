"""Git's binary patch. As a delta it holds the new text alone, and the offsets of what stays."""

import hashlib
import string
import zlib
from base64 import b85encode
from collections.abc import Iterator

from vmgate.fix.text.drafts import Draft

_LENGTH_LETTERS = string.ascii_uppercase + string.ascii_lowercase  # for 1 to 52 bytes a line
_LONGEST_COPY = 0xFFFFFF
_LONGEST_INSERT = 0x7F


def binary_patch(draft: Draft) -> str:
    """What follows the `diff --git` line."""
    old, new = draft.original, draft.content
    delta = b"".join([_size(old), _size(new), *_instructions(draft)])
    lines = [f"index {_blob_id(old)}..{_blob_id(new)}", "GIT binary patch", f"delta {len(delta)}"]
    for part in _parts(zlib.compress(delta), len(_LENGTH_LETTERS)):
        lines.append(_LENGTH_LETTERS[len(part) - 1] + b85encode(part, pad=True).decode())
    return "\n".join(lines) + "\n\n"


def _instructions(draft: Draft) -> Iterator[bytes]:
    text, encoding = draft.pieces.original, draft.encoding
    done = offset = 0  # in characters, and in bytes
    for part in draft.pieces.parts:
        if isinstance(part, str):
            for insert in _parts(part.encode(encoding), _LONGEST_INSERT):
                yield bytes([len(insert)]) + insert
            continue
        start = offset + len(text[done : part.start].encode(encoding))
        done, offset = part.stop, start + len(text[part.start : part.stop].encode(encoding))
        for at in range(start, offset, _LONGEST_COPY):
            length = min(offset - at, _LONGEST_COPY)
            yield b"\xff" + at.to_bytes(4, "little") + length.to_bytes(3, "little")


def _size(content: bytes) -> bytes:
    """Seven bits a byte, the lowest first."""
    size, encoded = len(content), bytearray()
    while size > 0x7F:
        encoded.append(0x80 | size & 0x7F)
        size >>= 7
    return bytes([*encoded, size])


def _blob_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def _parts(data: bytes, length: int) -> list[bytes]:
    return [data[start : start + length] for start in range(0, len(data), length)]
