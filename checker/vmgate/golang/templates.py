"""Runs a Go template on JSON values. An action that cannot be evaluated stays in the text."""

import json
from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from vmgate.golang import template_syntax as syntax
from vmgate.golang.template_functions import OTHER_NAMES, Function
from vmgate.golang.template_syntax import Action, Node, Operand, Pipeline, Verbatim
from vmgate.golang.template_values import (
    ExecutionError,
    Partial,
    StringMap,
    Unevaluated,
    Unresolved,
    known,
    printed,
)

NO_VALUE = "<no value>"
_MOST_STEPS = 100_000
_LONGEST = 1_000_000
_CHANGE_THEIR_ARGUMENT = (
    "merge",
    "mergeOverwrite",
    "mustMerge",
    "mustMergeOverwrite",
    "set",
    "unset",
)
_UNKNOWN = Unresolved("{{ }}")

Variables = ChainMap[str, Any]

_parse = lru_cache(maxsize=1024)(syntax.parse)


class Executor:
    """`missing_key` is Go's option of that name. `unevaluated` collects what was skipped."""

    def __init__(self, functions: Mapping[str, Function], missing_key: str, unevaluated: list[str]):
        self._functions = functions
        self._missing_key = missing_key
        self._unevaluated = unevaluated
        self._steps = 0

    def render(self, text: str, data: Any) -> str:
        """Raises ExecutionError where Go would fail to parse or to run the template."""
        try:
            nodes = self._parsed(text)
        except Unevaluated as error:
            self._unevaluated.append(str(error))
            return Unresolved(text)
        self._steps = 0
        variables: Variables = ChainMap({"$": data})
        parts: list[str] = []
        for node in nodes:
            written: list[str] = []
            try:
                self._run((node,), data, variables, written)
            except Unevaluated as error:
                assert isinstance(node, Action)
                self._unevaluated += filter(None, [str(error)])
                declared = node.pipeline.variables if node.pipeline else ()
                assigned = (*declared, *variables) if node.keyword else declared
                variables.update({name: _UNKNOWN for name in assigned if name != "$"})
                mark = text[node.offset : text.index("}}", node.offset) + 2]
                written = [Unresolved(mark)] if node.keyword or not declared else []
            parts += written
        is_whole = not any(isinstance(part, Unresolved) for part in parts)
        return "".join(parts) if is_whole else Unresolved("".join(parts))

    def _parsed(self, text: str) -> tuple[Node, ...]:
        try:
            nodes = _parse(text)
        except syntax.TemplateError as error:
            raise ExecutionError(error.cause) from None
        except syntax.TooDeep:
            raise Unevaluated("a template that is nested so deeply") from None
        for name in (each.text for each in syntax.operands(nodes) if each.kind == "function"):
            if name in _CHANGE_THEIR_ARGUMENT:
                raise Unevaluated(f"the function `{name}`")
            if name not in self._functions and name not in OTHER_NAMES:
                raise ExecutionError(f"calls `{name}`, which is no function")
        return nodes

    def _run(self, nodes: tuple[Node, ...], dot: Any, variables: Variables, out: list[str]) -> str:
        """Returns `break` or `continue` if one of them ended the nodes."""
        for node in nodes:
            if isinstance(node, Verbatim):
                out.append(node.text)
            elif node.keyword in ("break", "continue"):
                return node.keyword
            elif node.pipeline is None or node.keyword in ("block", "template"):
                raise Unevaluated(f"`{node.keyword}`")
            elif node.keyword:
                if ended_by := self._block(node, node.pipeline, dot, variables.new_child(), out):
                    return ended_by
            else:
                value = self._pipeline(node.pipeline, dot, variables)
                if not node.pipeline.variables:
                    out.append(_output(value))
        return ""

    def _block(
        self, node: Action, pipeline: Pipeline, dot: Any, variables: Variables, out: list[str]
    ) -> str:
        value = known(self._pipeline(pipeline, dot, variables))
        if node.keyword == "range" and not isinstance(value, dict | list | None):
            if type(value) is int:
                raise Unevaluated("`range` over a number")
            raise ExecutionError("has a `range` over what is neither a list nor a map")
        if not value:
            return self._run(node.otherwise, dot, variables, out)
        if node.keyword != "range":
            return self._run(node.body, value if node.keyword == "with" else dot, variables, out)
        for key, item in sorted(value.items()) if isinstance(value, dict) else enumerate(value):
            bound = dict(zip(pipeline.variables[::-1], (item, key), strict=False))
            self._count_step()
            if self._run(node.body, item, variables.new_child(bound), out) == "break":
                break
        return ""

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Unevaluated("a template that runs so long")

    def _pipeline(self, pipeline: Pipeline, dot: Any, variables: Variables) -> Any:
        piped: list[Any] = []
        for first, *rest in pipeline.commands:
            if first.kind == "function" and not first.fields:
                piped = [self._call(first.text, rest, piped, dot, variables)]
            elif rest or piped:
                raise ExecutionError("gives an argument to what is no function")
            else:
                piped = [self._operand(first, dot, variables)]
        for name in pipeline.variables:
            holders = (scope for scope in variables.maps if pipeline.declares or name in scope)
            next(holders, variables)[name] = piped[0]
        return piped[0]

    def _call(
        self, name: str, operands: list[Operand], piped: list[Any], dot: Any, variables: Variables
    ) -> Any:
        self._count_step()
        arguments = []
        for operand in operands:
            arguments.append(known(self._operand(operand, dot, variables)))
            if name in ("and", "or") and bool(arguments[-1]) == (name == "or"):
                return arguments[-1]
        arguments += map(known, piped)
        if name in ("and", "or") and arguments:
            return arguments[-1]
        if name not in self._functions:
            raise Unevaluated(f"the function `{name}`")
        try:
            result = self._functions[name](*arguments)
        except (AttributeError, TypeError, ValueError):
            raise Unevaluated(f"`{name}` with these arguments") from None
        if isinstance(result, str) and len(result) > _LONGEST:
            raise Unevaluated("a text that is so long")
        return result

    def _operand(self, operand: Operand, dot: Any, variables: Variables) -> Any:
        if operand.group:
            value = self._pipeline(operand.group, dot, variables)
        elif operand.kind == "variable":
            value = variables.get(operand.text, _UNKNOWN)
        elif operand.kind == "function":
            value = self._call(operand.text, [], [], dot, variables)
        else:
            value = dot if operand.kind in ("dot", "field") else _constant(operand.text)
        return self._fields(value, operand.fields)

    def _fields(self, value: Any, names: tuple[str, ...]) -> Any:
        for at, name in enumerate(names):
            if isinstance(value, dict) and name in value:
                value = value[name]
            elif isinstance(value, Partial | Unresolved):
                raise Unevaluated
            elif value is None and not at and self._missing_key != "error":
                return None
            elif not isinstance(value, dict) or self._missing_key == "error":
                raise ExecutionError(f"reads `.{'.'.join(names[: at + 1])}`, which is no parameter")
            elif self._missing_key == "zero":
                value = "" if isinstance(value, StringMap) else None
            else:
                return None
        return value


def _constant(text: str) -> Any:
    if text.startswith("`"):
        return text[1:-1].replace("\r", "")
    try:
        return None if text == "nil" else json.loads(text, strict=False)
    except ValueError:
        raise Unevaluated("a constant in a form that JSON lacks") from None


def _output(value: Any) -> str:
    if isinstance(value, str):
        return value
    return NO_VALUE if value is None else printed(known(value))
