"""The Python function behind each comprehension macro."""

from collections.abc import Sequence

from vmgate.cel.compiler.resolve import Loop

_HEADER = """\
def {name}({parameters}):
    if type(items) is not list:
        check_iterable(items)
    work[0] -= len(items) * {cost}
    if work[0] < 0:
        raise exhausted()
"""
_QUANTIFIER = """\
    failure = None
    for {variables} in {items}:
        try:
            if {test}:
                return {decisive}
        except ABSORBED as error:
            failure = graver(work, failure, error)
    if failure:
        raise failure
    return not {decisive}
"""
_ACCUMULATOR = """\
    total = {start}
    for {variables} in {items}:
        if {test}:
            {step}
    return {finish}
"""
# For each macro that visits every item: its type, and the start, step and finish of its total.
_ACCUMULATORS = {
    "exists_one": (bool, "0", "total += 1", "total == 1"),
    "existsOne": (bool, "0", "total += 1", "total == 1"),
    "filter": (list, "[]", "total.append({first})", "total"),
    "map": (list, "[]", "total.append({result})", "total"),
    "sortBy": (list, "[]", "total.append(({result}, {first}))", "sorted_by_key(work, total)"),
    "transformList": (list, "[]", "total.append({result})", "total"),
    "transformMap": (dict, "{}", "total[{first}] = {result}", "total"),
    "transformMapEntry": (dict, "{}", "insert_all(total, {result})", "total"),
}
TRANSFORMS = {macro for macro, (_, _, step, _) in _ACCUMULATORS.items() if "{result}" in step}


def kind(macro: str) -> type:
    return _ACCUMULATORS[macro][0] if macro in _ACCUMULATORS else bool


def define(name: str, loop: Loop, free: Sequence[str], cost: int, test: str, result: str) -> str:
    """A function of the allowance, the list or map, and the `free` variables of its body."""
    header = _HEADER.format(name=name, parameters=", ".join(["work", "items", *free]), cost=cost)
    shared = {
        "variables": ", ".join(loop.variables),
        "items": "items" if len(loop.variables) == 1 else "pairs(items)",
        "test": f"not {test}" if loop.macro == "all" else test,
    }
    if loop.macro not in _ACCUMULATORS:
        return header + _QUANTIFIER.format(**shared, decisive=loop.macro == "exists")
    _, start, step, finish = _ACCUMULATORS[loop.macro]
    step = step.format(first=loop.variables[0], result=result)
    return header + _ACCUMULATOR.format(**shared, start=start, step=step, finish=finish)
