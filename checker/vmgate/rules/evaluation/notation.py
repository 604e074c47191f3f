"""The two small notations of a rule: field paths, and text with CEL in braces."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple


class Embedded(NamedTuple):
    """An expression in the brackets of a path or the braces of a text."""

    source: str


Pieces = tuple[str | Embedded, ...]


@cache
def parse_path(path: str) -> Pieces:
    """Splits a path such as `spec.volumes[volume].name`. A quoted string in brackets is a key."""
    steps: list[str | Embedded] = []
    for piece in _split(path, "[", "]"):
        if isinstance(piece, str):
            steps += filter(None, piece.split("."))
        elif piece.source[0] == piece.source[-1] == "'" and piece.source.count("'") == 2:
            steps.append(piece.source[1:-1])
        else:
            steps.append(piece)
    return tuple(steps)


def item_paths(paths: Iterable[str], name: str) -> list[Pieces]:
    """Gives each of the paths that binds the name, up to the step that does."""
    step = Embedded(name)
    return [path[: path.index(step) + 1] for path in map(parse_path, paths) if step in path]


@cache
def parse_text(text: str) -> Pieces:
    """Splits a text such as `unit {self} is taken`. A doubled brace is a literal one."""
    return tuple(
        piece.replace("}}", "}") if isinstance(piece, str) else piece
        for piece in _split(text, "{", "}")
    )


def _split(text: str, opening: str, closing: str) -> list[str | Embedded]:
    pieces: list[str | Embedded] = []
    while opening in text:
        literal, _, text = text.partition(opening)
        pieces.append(literal)
        if opening == "{" and text.startswith(opening):
            pieces.append(opening)
            text = text[1:]
            continue
        end = _closing_index(text, opening, closing)
        if not text[:end].strip():
            raise ValueError(f"nothing stands between {opening} and {closing}")
        pieces.append(Embedded(text[:end].strip()))
        text = text[end + 1 :]
    return [*pieces, text]


def _closing_index(text: str, opening: str, closing: str) -> int:
    depth, quote, escaped = 0, "", False
    for index, character in enumerate(text):
        if escaped:
            escaped = False
        elif quote:
            escaped = character == "\\"
            quote = "" if character == quote else quote
        elif character in "'\"":
            quote = character
        elif character == opening:
            depth += 1
        elif character == closing:
            if depth == 0:
                return index
            depth -= 1
    raise ValueError(f"a {opening} is never closed")
