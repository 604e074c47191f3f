"""The whole way from CEL to Python text. Only a miss in the store imports this."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from vmgate.cel.compiler.emit import emit, walk
from vmgate.cel.compiler.reads import find_reads
from vmgate.cel.compiler.resolve import resolve
from vmgate.cel.compiler.syntax import parse


def translate(
    source: str,
    variables: Sequence[str],
    functions: Mapping[str, Callable[..., Any]],
    types: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """JSON data: the `python` text, and the `variables`, `hosts` and `reads` that it uses.

    With `types` the expression is a policy's, and the data has its `result` and `later` too.
    """
    parsed = parse(source)
    root = resolve(parsed, variables, functions, on_server=types is not None)
    checked = {}
    if types is not None:
        from vmgate.cel.compiler.type_check import check

        result, later = check(parsed, types)
        checked = {"result": str(result), "later": later}
    present = {node.value for node in walk(root) if node.op == "variable"}
    used = {f"v{index}": name for index, name in enumerate(variables) if f"v{index}" in present}
    module = emit(root, list(used))
    return {
        "python": module.text,
        "variables": list(used.values()),
        "hosts": module.hosts,
        "reads": [list(path) for path in find_reads(root, used)],
        **checked,
    }
