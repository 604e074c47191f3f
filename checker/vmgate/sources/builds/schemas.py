"""Finds a chart's schemas that refer to a URL or a file, which Helm would download or read."""

import io
import json
import re
import zlib

from vmgate.values import leaves

_STANDARD = r"https?://json-schema\.org/(?:draft-0[467]/|draft/(?:2019-09|2020-12)/)?schema#?"
_MAX_UNPACKED_BYTES = 100 << 20
_MAX_DEPTH = 5


def refers_elsewhere(name: str, content: bytes, depth: int = 0) -> bool:
    """Whether a file of a chart is such a schema, or a packed chart that may hold one."""
    if name.endswith("values.schema.json"):
        return _has_outer_reference(content)
    return name.endswith(".tgz") and (depth > _MAX_DEPTH or _packs_one(content, depth))


def _has_outer_reference(schema: bytes) -> bool:
    try:
        named = [(path[-1], text) for path, text in leaves(json.loads(schema), ("",))]
    except (ValueError, RecursionError):
        return bool(re.search(rb"[$\\]", schema))  # without one, Helm can only complain
    return any(
        (key in ("$ref", "$dynamicRef", "$recursiveRef") and not text.startswith("#"))
        or (key == "$schema" and not re.fullmatch(_STANDARD, text))
        for key, text in named
        if isinstance(text, str)
    )


def _packs_one(archive: bytes, depth: int) -> bool:
    import tarfile

    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:gz") as packed:
            for member in packed:
                if member.offset_data + member.size > _MAX_UNPACKED_BYTES:
                    return True
                file = packed.extractfile(member) if member.isfile() else None
                if file and refers_elsewhere(member.name.rstrip("/."), file.read(), depth + 1):
                    return True
    except (tarfile.TarError, OSError, EOFError, zlib.error):
        return True
    return False
