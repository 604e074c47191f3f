"""Go's standard base64, which the API server and the operator both use."""

import binascii
import re

_BASE64 = re.compile(rb"[A-Za-z0-9+/]*={0,2}")


def from_base64(data: bytes | str) -> bytes | None:
    """Go needs the padding, and passes over line breaks but not spaces. None if that fails."""
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    packed = raw.translate(None, b"\r\n")
    if len(packed) % 4 or not _BASE64.fullmatch(packed):
        return None
    return binascii.a2b_base64(packed)
