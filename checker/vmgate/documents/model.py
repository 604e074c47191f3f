"""The values that reading a file returns."""

from typing import Any, NamedTuple

from vmgate.findings import Fault
from vmgate.values import FieldPath


class Problem(NamedTuple):
    fault: Fault
    line: int
    column: int


class Document(NamedTuple):
    value: Any
    line: int  # of its first content
    start: int  # offsets in Stream.text, from its `---` or the comments above that
    end: int
    first_line: int  # the line at `start`
    problems: tuple[Problem, ...] = ()


class Stream(NamedTuple):
    text: str  # without a byte order mark; every line ends in LF
    documents: tuple[Document, ...] = ()
    problems: tuple[Problem, ...] = ()  # one for each document that could not be read


class Span(NamedTuple):
    line: int
    column: int  # in code points, from 1
    width: int
    exact: bool  # False if the field is missing and this is its nearest ancestor


class Comment(NamedTuple):
    line: int
    column: int
    text: str  # from the `#` on
    alone: bool  # nothing else is on its line


class Unquoted(str):
    """The text of a scalar that was written without quotes."""

    __slots__ = ()


class Unreadable(Exception):
    """Ends the reading of one document. `offset` counts from the start of that document."""

    def __init__(self, rule: str, message: str, offset: int, help: str = "") -> None:
        super().__init__(message)
        self.fault = Fault(rule, (), message, help, "read")
        self.offset = offset


class Repeat(NamedTuple):
    """A duplicate key, with the offsets of both occurrences in their document."""

    path: FieldPath
    offset: int
    earlier: int


class Parsed(NamedTuple):
    value: Any
    offset: int  # of its first content
    repeats: tuple[Repeat, ...] = ()
