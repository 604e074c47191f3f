"""Lists, lists taken as sets, and the greatest and least of numbers."""

from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import Any

from vmgate.cel.library import provides
from vmgate.cel.operators import NUMBERS, add, compare, contains, equal
from vmgate.cel.values import ABSENT, Duration, Optional, no_overload, unwrap
from vmgate.cel.work import VISIT, Work, pay, spend


@provides(".isSorted")
def is_sorted(work: Work, items: list[Any]) -> bool:
    spend(work, len(items) * VISIT)
    return all(compare(pay(work, left), right) <= 0 for left, right in pairwise(items))


@provides(".sum")
def total(work: Work, items: list[Any]) -> Any:
    spend(work, len(items) * VISIT)
    if items and type(items[0]) not in NUMBERS and type(items[0]) is not Duration:
        raise no_overload("sum()", items[0])
    return reduce(add, items) if items else 0


@provides(".min")
def least(work: Work, items: list[Any]) -> Any:
    return _extreme(work, items, min)


@provides(".max")
def greatest(work: Work, items: list[Any]) -> Any:
    return _extreme(work, items, max)


def _extreme(work: Work, items: list[Any], choose: Callable[[list[Any]], Any]) -> Any:
    if not items:
        raise ValueError(f"{choose.__name__}() of an empty list")
    check_sortable(work, items)
    return choose(items)


@provides("math.least")
def least_number(work: Work, *numbers: Any) -> Any:
    return least(work, _numbers(numbers))


@provides("math.greatest")
def greatest_number(work: Work, *numbers: Any) -> Any:
    return greatest(work, _numbers(numbers))


def _numbers(arguments: tuple[Any, ...]) -> list[Any]:
    numbers = arguments[0] if len(arguments) == 1 and type(arguments[0]) is list else [*arguments]
    if numbers and type(numbers[0]) not in NUMBERS:
        raise no_overload("math.greatest() or math.least()", numbers[0])
    return numbers


@provides(".sort")
def sort(work: Work, items: list[Any]) -> list[Any]:
    check_sortable(work, items)
    return sorted(items)


def check_sortable(work: Work, items: list[Any]) -> None:
    """If every item compares with the first, Python's order is CEL's."""
    spend(work, len(items) * 2 * VISIT)
    for item in items:
        compare(items[0], pay(work, item))


@provides(".indexOf")
def index_of(work: Work, items: list[Any], wanted: Any) -> int:
    spend(work, len(items) * VISIT)
    return next((index for index, item in enumerate(items) if equal(work, item, wanted)), -1)


@provides(".lastIndexOf")
def last_index_of(work: Work, items: list[Any], wanted: Any) -> int:
    from_end = index_of(work, items[::-1], wanted)
    return -1 if from_end < 0 else len(items) - 1 - from_end


@provides(".slice")
def part(work: Work, items: list[Any], start: int, end: int) -> list[Any]:
    if not 0 <= start <= end <= len(items):
        raise IndexError(f"cannot slice a list of {len(items)} from {start} to {end}")
    spend(work, end - start)
    return items[start:end]


@provides(".flatten")
def flatten(work: Work, items: list[Any], depth: int = 1) -> list[Any]:
    if depth < 0:
        raise ValueError("the depth of flatten() cannot be negative")
    spend(work, len(items) * VISIT)
    flat = []
    for item in items:
        flat += flatten(work, item, depth - 1) if depth and type(item) is list else [item]
    return flat


@provides(".distinct")
def distinct(work: Work, items: list[Any]) -> list[Any]:
    if _are_hashable(work, items):
        return list(dict.fromkeys(items))
    kept: list[Any] = []
    for item in items:
        if not contains(work, item, kept):
            kept.append(item)
    return kept


@provides(".reverse")
def reverse(work: Work, items: list[Any]) -> list[Any]:
    spend(work, len(items))
    return items[::-1]


@provides("lists.range")
def numbers_below(work: Work, end: int) -> list[int]:
    spend(work, max(end, 0) * VISIT)
    return list(range(end))


@provides(".first")
def first(items: list[Any]) -> Optional:
    return Optional(items[0] if items else ABSENT)


@provides(".last")
def last(items: list[Any]) -> Optional:
    return Optional(items[-1] if items else ABSENT)


@provides("optional.unwrap", ".unwrapOpt")
def present_values(work: Work, optionals: list[Any]) -> list[Any]:
    spend(work, len(optionals) * VISIT)
    return [value for value in map(unwrap, optionals) if value is not ABSENT]


@provides("sets.contains")
def is_superset(work: Work, items: list[Any], wanted: list[Any]) -> bool:
    if _are_hashable(work, items + wanted):
        return set(items).issuperset(wanted)
    return all(contains(work, item, items) for item in wanted)


@provides("sets.equivalent")
def are_equivalent(work: Work, left: list[Any], right: list[Any]) -> bool:
    return is_superset(work, left, right) and is_superset(work, right, left)


@provides("sets.intersects")
def intersect(work: Work, left: list[Any], right: list[Any]) -> bool:
    if _are_hashable(work, left + right):
        return not set(left).isdisjoint(right)
    return any(contains(work, item, right) for item in left)


def _are_hashable(work: Work, items: list[Any]) -> bool:
    """Whether a Python set would tell these apart as CEL does."""
    spend(work, len(items) * VISIT)
    return set(map(type, items)) <= {str, int}
