"""Finds the line of a file that holds a line of bootstrap data. The excerpt shows none of it."""

import re
from functools import cached_property

from vmgate.context import Context
from vmgate.findings import Fault, Identity, Location, Origin, Subject
from vmgate.guest.bootstrap_data import BootstrapValue, Holder
from vmgate.guest.decoding import DamagedGzip
from vmgate.inventory.index import Definition, ObjectSource
from vmgate.inventory.sources import LoadedSource
from vmgate.values import FieldPath

_MAX_EXCERPT = 200


class TextPlace:
    """A field that holds a text, and perhaps a line of that text, counted from 0.

    It is what the rule key `place` takes. A rule can pass it on, but cannot look into it.
    """

    def __init__(
        self,
        definition: Definition,
        subject: Subject,
        path: FieldPath,
        text: str = "",
        line: int | None = None,
    ) -> None:
        self._source: ObjectSource = definition[0]
        self._origin: Origin | None = definition[0].unredacted(definition[1]).origin
        self._subject, self._path, self._text, self._line = subject, path, text, line

    def __str__(self) -> str:
        """Names the place for a message, with the line if the finding cannot point at it."""
        kind, name = self._subject.kind, self._subject.name
        is_inline = kind not in ("Secret", "ConfigMap")
        where = "the inline cloud-config" if is_inline else f'"{self._path[-1]}" of {kind} "{name}"'
        is_shown = self._line is None or self._exact or is_inline
        return where if is_shown else f"{where} (line {(self._line or 0) + 1})"

    def moved(self, fault: Fault) -> Fault:
        """Gives the fault at this place. The cluster's own files are never the place of one."""
        if self._origin is None:
            return fault
        unit = self._source.unit
        return fault._replace(origin=self, subject=self._subject, path=self._path, unit=unit)

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        """Gives the line of the text, or with `on_key` the field that holds it."""
        assert self._origin
        if self._exact and not on_key:
            return self._exact
        key = self._origin.locate(self._path, on_key=True)
        if self._subject.kind not in ("Secret", "ConfigMap"):
            return key
        # A ConfigMap's value is otherwise masked only if it looks like user data.
        start, end = key.column - 1, key.column + key.width
        before, name, after = key.excerpt[:start], key.excerpt[start:end], key.excerpt[end:]
        return key._replace(excerpt=_masked(before) + name + _masked(after))

    def is_verbatim(self) -> bool:
        return False

    @cached_property
    def _exact(self) -> Location | None:
        """Looks in a literal block scalar, and then in the files that went into a build."""
        source, line = self._source, self._line
        if line is None or self._origin is None or not isinstance(source, LoadedSource):
            return None
        wanted = self._text.split("\n")
        line = min(line, self._text.rstrip().count("\n"))
        value = self._origin.locate(self._path)
        lines = _text_of(source, value.file).split("\n")[value.line - 1 :]
        is_block = bool(lines) and lines[0][value.column - 1 :].startswith("|")
        if is_block and line + 1 < len(lines) and lines[line + 1].strip() == wanted[line].strip():
            return _location(value.file, value.line + line + 1, lines[line + 1])
        for file in source.inputs if source.is_built else ():
            if _text_of(source, file) == self._text:
                return _location(file, line + 1, wanted[line])
        return None


def in_value(value: BootstrapValue, line: int | None) -> TextPlace:
    """Gives the place of a line of the value, as it is once it is decoded."""
    try:
        text = value.text if line is None else value.decoded().text
    except DamagedGzip:
        text = value.text
    return TextPlace(value.definition, _subject(value.holder), value.path, text, line)


def in_holder(holder: Holder, key: str) -> TextPlace:
    return TextPlace(holder.definition, _subject(holder.identity), holder.paths[key])


def in_manifest(
    context: Context, path: FieldPath, text: str = "", line: int | None = None
) -> TextPlace:
    """Gives the place of a VM's field. That of a replica is in its replica set's template."""
    source, position, subject = context.source, context.position, context.subject
    _, kind, _, name = source.entries[position][0]
    if kind != subject.kind:
        subject, path = subject._replace(kind=kind, name=name), ("spec", "template", *path)
    return TextPlace((source, position), subject, path, text, line)


def _subject(holder: Identity) -> Subject:
    return Subject("v1", holder.kind, holder.namespace, holder.name)


def _text_of(source: LoadedSource, file: str) -> str:
    if not source.is_built:
        return source.content.decode(errors="replace")
    return source.tree.read(file).decode(errors="replace") if source.tree.is_file(file) else ""


def _location(file: str, number: int, line: str) -> Location:
    shown = line[:_MAX_EXCERPT].rstrip()
    indent = len(shown) - len(shown.lstrip())
    stars = "*" * (len(shown) - indent)
    return Location(file, number, indent + 1, max(len(stars), 1), " " * indent + stars)


def _masked(text: str) -> str:
    return re.sub(r"[^\s|{}:-]", "*", text)
