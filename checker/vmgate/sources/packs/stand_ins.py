"""Reads a pack's file whose template expressions are all values, as in `name: {{ cluster }}`.

Before parsing, each expression (a "mark") is replaced by as many private-use characters, so
positions do not change.
"""

import re
from typing import Any, NamedTuple

from vmgate import documents
from vmgate.documents import Stream
from vmgate.findings import Location, Origin
from vmgate.values import FieldPath, leaves

_MARK = r"\{\{[^{}\n]{1,500}\}\}"
_LOGIC = r"\{[%#]|\{\{-|-\}\}|\{\{ *(?:/\*|(?:if|else|end|range|with|define|block|template)\b)"
_PRIVATE = range(0xE000, 0xF900)
_STAND_IN = "([\ue000-\uf8ff])\\1*"


class StandIns(NamedTuple):
    stream: Stream  # with the stand-ins
    marks: list[str]

    def restored(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.restored(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self.restored, value))
        if isinstance(value, str) and re.search(_STAND_IN, value):
            return re.sub(_STAND_IN, self._mark, value)
        return value

    def _mark(self, match: re.Match[str]) -> str:
        return self.marks[_PRIVATE.index(ord(match[1]))][: len(match[0])]


class Restored(NamedTuple):
    """An origin whose excerpts show the marks again."""

    origin: Origin
    stand_ins: StandIns

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        found = self.origin.locate(path, on_key=on_key)
        return found._replace(excerpt=self.stand_ins.restored(found.excerpt))

    def is_verbatim(self) -> bool:
        return False


def read(text: str, path: str) -> StandIns | None:
    """None if the marks may also decide which fields there are."""
    marks = re.findall(_MARK, text)
    if len(marks) > len(_PRIVATE) or re.search(f"{_LOGIC}|{_STAND_IN}", text):
        return None
    codes = iter(_PRIVATE)
    stream = documents.read_text(re.sub(_MARK, lambda m: chr(next(codes)) * len(m[0]), text), path)
    values = [document.value for document in stream.documents]
    keys = (str(step) for steps, _ in leaves(values) for step in steps)
    if stream.problems or any(isinstance(value, str) for value in values):
        return None
    return None if any(re.search(_STAND_IN, key) for key in keys) else StandIns(stream, marks)
