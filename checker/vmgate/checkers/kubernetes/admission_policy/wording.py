"""What a failed validation says, and which field it is about."""

from itertools import takewhile

from vmgate import cel
from vmgate.apiserver.structural.complaints import shown
from vmgate.checkers.kubernetes.admission_policy.model import Expression, Read, Validation
from vmgate.checkers.kubernetes.admission_policy.request import Activation, values_at
from vmgate.errors import Unknown
from vmgate.values import FieldPath, dig, leaves, put

_LONGEST_MESSAGE = 5 * 1024
_ADDRESS = {("kind",), ("apiVersion",), ("metadata", "name"), ("metadata", "namespace")}
_NEVER_DEFAULTED = ("metadata", "data", "binaryData")
_MOST_ITEMS_TRIED = 300


def message_of(validation: Validation, activation: Activation) -> str:
    """The server, too, falls back on `message` if the expression gives no short line of text."""
    if validation.message_expression is None or activation.object["kind"] == "Secret":
        return validation.message
    try:
        text = activation.run(validation.message_expression)
    except (cel.EvaluationError, Unknown):
        return validation.message
    text = text.strip() if isinstance(text, str) else ""
    is_fit = 0 < len(text) <= _LONGEST_MESSAGE and "\n" not in text
    reveals = any(
        _holds_a_secret(form, read[1:])
        for read in validation.message_expression.reads
        for name, form in (("object", activation.object), ("oldObject", activation.old))
        if read[0] == name
    )
    return text if is_fit and not reveals else validation.message


def field_of(expression: Expression, activation: Activation) -> FieldPath:
    """The field that it reads, or what all of them lie in. In a list, the item at fault."""
    reads = _object_reads(expression)
    reads = [r for r in reads if r not in _ADDRESS] or reads
    deepest = [r for r in reads if not any(r == other[: len(r)] != other for other in reads)]
    levels = takewhile(lambda steps: len(set(steps)) == 1, zip(*deepest, strict=False))
    common: Read = tuple(steps[0] for steps in levels)
    if "*" not in common:
        return common
    head, tail = common[: common.index("*")], common[common.index("*") + 1 :]
    index = _item_at_fault(expression, activation, head)
    return head if index is None else (*head, index, *tail[: (*tail, "*").index("*")])


def absent_field(expression: Expression, activation: Activation) -> str | None:
    """One that it reads, that the object lacks, and that a default might supply."""
    for read in _object_reads(expression):
        if read and read[0] not in _NEVER_DEFAULTED and None in values_at(activation.object, read):
            return ".".join(read).replace(".*", "[]")
    return None


def _object_reads(expression: Expression) -> list[Read]:
    return sorted(read[1:] for read in expression.reads if read[0] == "object")


def _item_at_fault(expression: Expression, activation: Activation, at: Read) -> int | None:
    """The first that fails on its own, if the object passes without any."""

    def passes(items: list[object]) -> bool:
        try:
            return activation.with_object(put(activation.object, at, items)).run(expression) is True
        except (cel.EvaluationError, Unknown):
            return False

    items = dig(activation.object, *at)
    if not isinstance(items, list) or not passes([]):
        return None
    return next((i for i, item in enumerate(items[:_MOST_ITEMS_TRIED]) if not passes([item])), None)


def _holds_a_secret(obj: object, read: Read) -> bool:
    return any(
        shown((*read, *path), leaf) != shown((), leaf) or "\n" in str(leaf)
        for value in values_at(obj, read)
        for path, leaf in leaves(value)
    )
