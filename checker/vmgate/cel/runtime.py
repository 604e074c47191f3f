"""All that emitted code can name: it runs with these in place of Python's built-ins."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from vmgate.cel import library, operators
from vmgate.cel.errors import EvaluationError, WorkError
from vmgate.cel.values import ABSENT, TYPE_NAMES, Optional, Type, UInt, no_overload, unwrap
from vmgate.cel.work import LIMIT, Work, exhausted, pay, spend, weigh
from vmgate.errors import Unknown

# Operators, libraries and host functions report a CEL error as any of these.
_ERRORS = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)
_ABSORBED = (*_ERRORS, EvaluationError, Unknown)
_FAILURE_COST = 50


def run_carefully(careful: Callable[..., Any], *variables: Any) -> Any:
    """Run the form of an expression that follows CEL to the letter, after the fast one gave up."""
    try:
        return careful([LIMIT], *variables)
    except KeyError as error:
        raise EvaluationError(f"no such key: {', '.join(map(str, error.args))}") from None
    except _ERRORS as error:
        raise EvaluationError(str(error)) from error
    except RecursionError:
        raise EvaluationError("a value is nested too deeply") from None


def decide(work: Work, decisive: bool, *operands: Callable[[], bool]) -> bool:
    """`&&` and `||`: one decisive operand settles it, whatever became of the others."""
    failure = None
    for operand in operands:
        try:
            if operand() is decisive:
                return decisive
        except _ABSORBED as error:
            failure = graver(work, failure, error)
    if failure:
        raise failure
    return not decisive


def graver(work: Work, earlier: Exception | None, error: Exception) -> Exception:
    """Of two failures, the one to raise if no operand turns out to be decisive."""
    if isinstance(error, WorkError):
        raise error
    spend(work, _FAILURE_COST)
    if earlier is None or (isinstance(error, Unknown) and not isinstance(earlier, Unknown)):
        return error
    return earlier


def defer(compute: Callable[[], Any]) -> Callable[[], Any]:
    """A `cel.bind` variable, whose failure counts only where it is used."""
    outcome: list[tuple[Any, Exception | None]] = []

    def force() -> Any:
        if not outcome:
            try:
                outcome.append((compute(), None))
            except _ABSORBED as error:
                outcome.append((None, error))
        value, failure = outcome[0]
        if failure:
            raise failure.with_traceback(None)
        return value

    return force


def check_iterable(items: Any) -> None:
    if type(items) is not list and type(items) is not dict:
        raise no_overload("iteration", items)


def pairs(items: Any) -> Iterable[tuple[Any, Any]]:
    return items.items() if type(items) is dict else enumerate(items)


def not_bool(value: Any) -> NoReturn:
    raise no_overload("a condition", value)


def required(value: Any) -> Any:
    if value is ABSENT:
        raise ValueError("value() of an empty optional")
    return value


def make_list(*items: Any) -> list[Any]:
    return [item for item in items if item is not ABSENT]


def make_map(*keys_and_values: Any) -> dict[Any, Any]:
    mapping: dict[Any, Any] = {}
    for key, value in zip(keys_and_values[::2], keys_and_values[1::2], strict=True):
        if value is not ABSENT:
            operators.insert(mapping, key, value)
    return mapping


def insert_all(mapping: dict[Any, Any], entries: Any) -> None:
    if type(entries) is not dict:
        raise no_overload("transformMapEntry", entries)
    for key, value in entries.items():
        operators.insert(mapping, key, value)


def sorted_by_key(work: Work, keyed: list[tuple[Any, Any]]) -> list[Any]:
    from vmgate.cel.library.lists import check_sortable

    check_sortable(work, [key for key, _ in keyed])
    return [item for _, item in sorted(keyed, key=lambda pair: pair[0])]


_CALLABLES: tuple[Any, ...] = (
    *(bool, int, str, list, dict, len, type, Optional, Type, UInt, Unknown, WorkError),
    *(run_carefully, decide, graver, defer, check_iterable, pairs, not_bool, unwrap, required),
    *(make_list, make_map, insert_all, sorted_by_key, pay, weigh, exhausted, library.load),
    *(operators.equal, operators.same, operators.compare, operators.contains, operators.negate),
    *(operators.add, operators.subtract, operators.multiply, operators.divide, operators.modulo),
    *(operators.select, operators.select_if_present, operators.insert),
)
NAMES: dict[str, Any] = {
    **{item.__name__: item for item in _CALLABLES},
    "ABSENT": ABSENT,
    "ABSORBED": _ABSORBED,
    "EMPTY": {},
    "KNOWN": TYPE_NAMES,
    "LIMIT": LIMIT,
    "RETRIED": (*_ABSORBED, RecursionError),
    "SIZED": frozenset({str, bytes, list, dict}),
}
