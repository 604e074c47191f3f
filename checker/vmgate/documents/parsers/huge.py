"""Finds where to stop reading a huge file. Decoding all of it would take five times its size."""

import codecs
import io
import json
import re

from vmgate.documents.characters import normalized
from vmgate.documents.limits import MAX_DOCUMENT_BYTES

_STEP = MAX_DOCUMENT_BYTES // 3
_BEFORE_A_DOCUMENT = re.compile(r"\n(?:(?=(?:---|%YAML|%TAG)\s)|\.\.\.(?=\s).*\n)")
_JSON_START = re.compile(r"[ \t\n]*+(?=[{\[])")


def readable_part(data: bytes) -> bytes:
    """The file up to its first oversized document, and enough of that to refuse it."""
    characters = codecs.getincrementaldecoder(json.detect_encoding(data))("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    pending = ""  # from the start of the last document so far
    for end in range(_STEP, len(data), _STEP):
        pending = normalized(pending + decoder.decode(data[end - _STEP : end]))
        starts = [found.end() for found in _BEFORE_A_DOCUMENT.finditer(pending)]
        first = pending[: starts[0]] if starts else pending
        if _is_oversized(first) and _is_oversized(first := _after_json_values(first)):
            half_a_character = characters.getstate()[0]
            return data[: end - len(half_a_character)]
        pending = pending[starts[-1] :] if starts else first
    return data


def _is_oversized(text: str) -> bool:
    return len(text.encode()) > MAX_DOCUMENT_BYTES


def _after_json_values(text: str) -> str:
    """JSON values in a row are documents too, with no marker between them."""
    decoder, start = json.JSONDecoder(parse_int=len), 0  # only the extent matters
    while opening := _JSON_START.match(text, start):
        try:
            _, end = decoder.raw_decode(text, opening.end())
        except (ValueError, RecursionError):
            break
        if _is_oversized(text[opening.end() : end]):
            break
        start = end
    return text[start:]
