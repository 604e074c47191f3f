"""Recognises templates, which must be rendered before they can be checked."""

import re
from collections.abc import Iterator

from vmgate.documents import Stream
from vmgate.documents.lines import position
from vmgate.documents.positions import is_in_scalar

_YTT_LOGIC = (
    r"(?m)^[ \t-]*(#)@(?: *(?:if|for|def|elif|else|end)\b|overlay/|data/|yaml/| +template\.)"
)
# A mark that opens a line or a value. VM Operator's own templates there are a mistake: they
# need quotes.
_UNQUOTED_MARK = r"""(?:[^#"']*?(?:[:-] |[,\[]))?\s*+(?:\{\{(?!.*V1alpha)|\{%|\{#|<%)"""
_BLOCK_HEADER = r"(?:: |- )\s*[|>][-+0-9]*\s*(?:#.*)?$"


def language_of(stream: Stream) -> str | None:
    """The name of the template language, if the file cannot be checked as it stands."""
    if "#@" in stream.text and _has_ytt_logic(stream):
        return "ytt"
    broken = {p.line for p in stream.problems if p.fault.rule != "limit-exceeded"}
    if not broken or ("{" not in stream.text and "<%" not in stream.text):
        return None
    for number, line in _structural_lines(stream.text):
        if re.match(_UNQUOTED_MARK, line):
            return _dialect(stream.text)
        if number in broken and ("{{" in line or "${" in line) and _is_cause(line):
            return _dialect(stream.text) if "{{" in line else "shell-style"
        if re.fullmatch(r"\s*\$\{\w+\}\s*", line):
            return "shell-style"
    return None


def _has_ytt_logic(stream: Stream) -> bool:
    """A mark is a comment. In a block scalar or in quotes it is text, to ytt as well."""
    marks = [found.start(1) for found in re.finditer(_YTT_LOGIC, stream.text)]
    lines = {position(stream.text, mark)[0] for mark in marks if not is_in_scalar(stream, mark)}
    if lines and stream.problems:  # a broken document has only its indentation to go by
        return any(number in lines for number, _ in _structural_lines(stream.text))
    return bool(lines)


def _dialect(text: str) -> str:
    is_go = re.search(r"\{\{-? *(?:[.$]|(?:include|range|if|end|with|toYaml) )", text)
    return "Go" if is_go else "Jinja"


def _is_cause(line: str) -> bool:
    """Whether a template expression is what breaks this line's YAML.

    Quotes in a quoted expression do that, and so do the braces of a variable in flow style.
    """
    return bool(re.search(r"""\{\{[^}]*["']|[\[{,] *(?:[\w-]+: *)?[\w-]*[${]\{""", line))


def _structural_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields the lines outside block scalars, in which cloud-init may have its own templates."""
    block_indent = None
    for number, line in enumerate(text.split("\n"), 1):
        indent = len(line) - len(line.lstrip(" "))
        if block_indent is not None and (indent > block_indent or not line.strip()):
            continue
        line = line[:1000]
        block_indent = indent if re.search(_BLOCK_HEADER, line) else None
        yield number, line
