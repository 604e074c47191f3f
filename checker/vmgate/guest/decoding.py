"""Undoes the encodings of raw user data and raw sysprep, as the operator does."""

import io
import zlib

from vmgate.documents.limits import MAX_DOCUMENT_BYTES
from vmgate.errors import Unknown
from vmgate.golang.base64 import from_base64

_GZIP_START = b"\x1f\x8b\x08"
_GZIP_HEADER_BYTES = 10
_TOO_LARGE = f"it unpacks to more than {MAX_DOCUMENT_BYTES >> 20} MiB"


class DamagedGzip(Exception):
    """The data starts as gzip and cannot be unpacked, so the operator never powers the VM on."""


def decoded(data: bytes) -> bytes:
    """Undoes base64 as often as that succeeds, and then gzip once.

    Each round of base64 shortens the data by a quarter, so only gzip needs a limit.
    """
    while data and (inner := from_base64(data)) is not None:
        data = inner
    if not data.startswith(_GZIP_START) or len(data) < _GZIP_HEADER_BYTES:
        return data
    import gzip

    try:
        plain = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_DOCUMENT_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise DamagedGzip from None
    if len(plain) > MAX_DOCUMENT_BYTES:
        raise Unknown("compressed bootstrap data", _TOO_LARGE)
    return plain
