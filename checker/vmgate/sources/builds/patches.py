"""Finds the patch, or the field of a kustomization, that supplied a value."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from vmgate import documents, fields
from vmgate.findings import Location
from vmgate.sources.builds.kustomization import Layer, is_inline
from vmgate.sources.reading.manifests import Written, is_marked, recreate_marks
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.values import FieldPath, Object, dig

# A strategic-merge patch repeats these only to say what it is for.
_ADDRESS = {(), ("apiVersion",), ("kind",), ("metadata",), ("metadata", "name")}


class WrittenPatch(NamedTuple):
    """One document of a patch, as a kustomization lists it."""

    origin: Written
    host: Written | None  # the string that holds an inline patch
    target: Object
    recreate: bool


class Patch(NamedTuple):
    """A value that is written somewhere, and the place in the object where it goes."""

    pointer: tuple[str, ...]
    value: Any
    origin: Written
    host: Written | None = None  # the string that holds an inline patch
    recreate: bool = False

    def supplies(
        self, path: FieldPath, present: FieldPath, built: Object, is_new: bool
    ) -> FieldPath | None:
        """Returns `path` within this patch, or None if the built value did not come from it.

        `present` is as much of `path` as the built object has. `is_new` says that the object lacked
        that before the build.
        """
        depth = len(self.pointer)
        if len(path) < depth or not self._points_at(path[:depth], built):
            return None
        inner = follow(path[depth:], dig(built, *path[:depth]), self.value)
        reached = depth + len(inner)
        mine = dig(self.value, *inner)
        if reached > len(present):
            return inner if mine is None else None  # it removed the field
        if reached < len(present) or (present in _ADDRESS and not depth):
            return None
        final = dig(built, *present)
        if mine == final or (is_new and isinstance(final, dict | list)):
            return inner + path[reached:]
        return None

    def locate(self, path: FieldPath, on_key: bool) -> Location:
        inner = self.origin.locate(path, on_key=on_key)
        if self.host is None:
            return inner
        outer = self.host.locate(())
        lines = self.host.stream.text.split("\n")
        wanted = self.origin.stream.text.split("\n")[inner.line - 1]
        number = outer.line + inner.line
        if number > len(lines) or not lines[number - 1].endswith(wanted):
            return outer  # not a literal block
        column = len(lines[number - 1]) - len(wanted) + inner.column
        place = documents.line_location(self.host.stream, outer.file, number, column)
        return place._replace(width=inner.width)

    def _points_at(self, path: FieldPath, built: Object) -> bool:
        for position, (mine, step) in enumerate(zip(self.pointer, path, strict=True), 1):
            # Later patches may have moved an added item, and "-" never said where it was.
            is_item = position == len(path) and isinstance(step, int)
            if mine != str(step) and not (is_item and _is_same_item(dig(built, *path), self.value)):
                return False
        return True


def follow(path: FieldPath, built: Any, written: Any) -> FieldPath:
    """Translates a path in the built value to the written one, as far as that has it."""
    found: list[str | int] = []
    for step in path:
        item = dig(built, step)
        if isinstance(step, int) and isinstance(written, list):
            if step >= len(written) or not _is_same_item(item, written[step]):
                same = (i for i, other in enumerate(written) if _is_same_item(item, other))
                step = next(same, step)
            if step >= len(written):
                break
        elif not (isinstance(written, dict) and step in written):
            break
        found.append(step)
        built, written = item, dig(written, step)
    return tuple(found)


def patches_of(layer: Layer, kind: str, names: list[str], parsed: ParsedFiles) -> Iterator[Patch]:
    """Yields the layer's patches that may apply to such an object, the last one first."""
    yield from _patches_in(layer, "patchesJson6902", kind, names, parsed)
    yield from _common_fields(layer)
    yield from _patches_in(layer, "patches", kind, names, parsed)
    yield from _patches_in(layer, "patchesStrategicMerge", kind, names, parsed)


def replacement_sources(
    layers: Iterable[Layer], parsed: ParsedFiles
) -> Iterator[tuple[str, str, FieldPath]]:
    """The kind, name and field that each of the layers' replacements copies from."""
    for layer in layers:
        for entry in fields.items(layer.value, "replacements"):
            if path := fields.text(entry, "path"):
                entry = parsed.value(fields.joined(layer.folder, path))
            for replacement in entry if isinstance(entry, list) else [entry]:
                source = fields.mapping(replacement, "source")
                steps = (fields.text(source, "fieldPath") or "metadata.name").split(".")
                field = tuple(int(step) if step.isdecimal() else step for step in steps)
                yield fields.text(source, "kind"), fields.text(source, "name"), field


def _is_same_item(one: Any, other: Any) -> bool:
    name = fields.text(one, "name")
    return name == fields.text(other, "name") if name else bool(one == other)


def _at(origin: Written, *path: str | int) -> Written:
    return origin._replace(at=origin.at + path)


def _common_fields(layer: Layer) -> Iterator[Patch]:
    value, origin = layer.value, layer.origin
    if namespace := fields.text(value, "namespace"):
        is_flux = dig(origin.document.value, *origin.at, "targetNamespace")
        key = "targetNamespace" if is_flux else "namespace"
        yield Patch(("metadata", "namespace"), namespace, _at(origin, key))
    places: list[tuple[str, FieldPath]] = [
        ("annotations", ("commonAnnotations",)),
        ("labels", ("commonLabels",)),
        *(("labels", ("labels", i, "pairs")) for i in range(len(fields.items(value, "labels")))),
    ]
    for section, at in places:
        if pairs := fields.mapping(value, *at):
            yield Patch(("metadata", section), pairs, _at(origin, *at))


def written_patches(layer: Layer, parsed: ParsedFiles) -> Iterator[WrittenPatch]:
    """Yields all of the layer's patches, whatever they are for."""
    for key in ("patchesJson6902", "patches", "patchesStrategicMerge"):
        for index, entry in enumerate(fields.items(layer.value, key)):
            yield from _documents_of(layer, (key, index), entry, parsed)


def _documents_of(
    layer: Layer, at: tuple[str, int], entry: Any, parsed: ParsedFiles
) -> Iterator[WrittenPatch]:
    """Yields the documents of one entry, the last one first."""
    host: Written | None = _at(layer.origin, *at)
    if text := fields.text(entry, "patch"):
        stream, host = parsed.inline(text), _at(layer.origin, *at, "patch")
    elif is_inline(text := fields.text(entry) or fields.text(entry, "path")):
        stream = parsed.inline(text)
    else:
        text, host = fields.joined(layer.folder, text), None
        stream = parsed.stream(text)
    marks, target = recreate_marks(stream), fields.mapping(entry, "target")
    for document in reversed(stream.documents):
        origin = Written(stream, document, "" if host else text)
        yield WrittenPatch(origin, host, target, is_marked(marks, document))


def _patches_in(
    layer: Layer, key: str, kind: str, names: list[str], parsed: ParsedFiles
) -> Iterator[Patch]:
    for index, entry in reversed(list(enumerate(fields.items(layer.value, key)))):
        target = fields.mapping(entry, "target")
        if target and not _selects(target, kind, names):
            continue
        for origin, host, _, marked in _documents_of(layer, (key, index), entry, parsed):
            value = origin.document.value
            if isinstance(value, list):
                yield from _operations(value, origin, host, marked)
            elif target or _is_addressed_to(value, kind, names):
                yield Patch((), value, origin, host, marked)


def _operations(
    operations: list[Any], origin: Written, host: Written | None, recreate: bool
) -> Iterator[Patch]:
    for index, operation in reversed(list(enumerate(operations))):
        steps = fields.text(operation, "path").split("/")[1:]
        pointer = tuple(step.replace("~1", "/").replace("~0", "~") for step in steps)
        action = fields.text(operation, "op")
        if action in ("add", "replace", "remove"):
            place = _at(origin, index, "path" if action == "remove" else "value")
            yield Patch(pointer, dig(operation, "value"), place, host, recreate)


def _is_addressed_to(patch: Any, kind: str, names: list[str]) -> bool:
    return fields.text(patch, "kind") == kind and fields.text(patch, "metadata", "name") in names


def _selects(target: Object, kind: str, names: list[str]) -> bool:
    """A pattern or a label selector is assumed to match, since the values are compared later."""

    def allows(key: str, actual: list[str]) -> bool:
        wanted = fields.text(target, key)
        return wanted in actual or not wanted.replace("-", "").isalnum()

    return allows("kind", [kind]) and allows("name", names)
