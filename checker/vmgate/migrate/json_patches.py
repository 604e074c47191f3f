"""Takes the operations of a JSON patch to a newer version."""

from collections.abc import Iterator
from typing import Any

from vmgate import fields
from vmgate.context import Context
from vmgate.conversion.edits import list_at
from vmgate.fix.text.steps import Step
from vmgate.migrate.fields import Rewrite
from vmgate.values import FieldPath, Object, dig

_SOME_VALUE = "?"  # for an operation that only names a field


def operation_steps(operations: list[Any], context: Context, to: str) -> Iterator[Step]:
    """`context` is that of the object that the patch goes into."""
    for index, operation in enumerate(operations):
        if not isinstance(operation, dict):
            continue
        for key in ("from", "path"):
            if pointer := fields.text(operation, key):
                yield from _steps(operation, (index, key), pointer, context, to)


def _steps(
    operation: Object, at: tuple[int, str], pointer: str, context: Context, to: str
) -> Iterator[Step]:
    """Rewrites an object that holds nothing but the operation's value, and follows that value."""
    built = context.written
    old = path = _parsed(pointer, built)
    has_value = at[1] == "path" and "value" in operation
    value = operation["value"] if has_value else dig(built, *old, default=_SOME_VALUE)
    rewrite = Rewrite(_holding(value, old), context, to, is_patch=True)
    holder: FieldPath = (at[0], "value")
    for step in rewrite.steps:
        depth = len(path)
        if step.action == "move" and path[: len(step.path)] == step.path:
            path = (*step.value, *path[len(step.path) :])
        elif step.action == "set" and path[: len(step.path)] == step.path:
            path = step.path
            if has_value:
                yield Step("set", holder, step.value)
        elif has_value and step.path[:depth] == path and len(step.path) > depth:
            moved = (*holder, *step.value[depth:]) if step.action == "move" else step.value
            yield step._replace(path=(*holder, *step.path[depth:]), value=moved)
    if len(old) == 2 < len(path):  # the base may lack the new mapping around the field
        if has_value:
            yield Step("move", holder, (*holder, *path[2:]))
        path = path[:2]
    if path != old:
        appends = pointer.endswith("/-")
        yield Step("set", at, _spelt((*path[:-1], "-") if appends else path))


def _parsed(pointer: str, built: Object) -> FieldPath:
    path: list[str | int] = []
    for token in pointer.split("/")[1:]:
        items = list_at(built, *path)
        if token == "-":
            path.append(max(len(items) - 1, 0))
        elif token.isdecimal() and int(token) <= len(items) + 1 and path[:1] == ["spec"]:
            path.append(int(token))
        else:
            path.append(token.replace("~1", "/").replace("~0", "~"))
    return tuple(path)


def _spelt(path: FieldPath) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


def _holding(value: Any, path: FieldPath) -> Any:
    for step in reversed(path):
        value = [*[None] * step, value] if isinstance(step, int) else {step: value}
    return value if isinstance(value, dict) else {}
