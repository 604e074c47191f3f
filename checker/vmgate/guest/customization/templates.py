"""Finds the first reason why the operator cannot render a Go template. It renders nothing."""

import re
from collections import ChainMap
from collections.abc import Iterable
from typing import NamedTuple

from vmgate import spelling
from vmgate.errors import Unknown
from vmgate.golang import net
from vmgate.golang import template_syntax as syntax
from vmgate.golang.template_syntax import Action, Node, Operand, Pipeline, TemplateError
from vmgate.guest.customization import template_data as data
from vmgate.guest.customization.template_data import TemplateVM, Value

_ITEMS = {"Devices": "device", "addresses": "cidr", "strings": "string"}
_UNKNOWN = Value()


class Failure(NamedTuple):
    offset: int
    cause: str
    remedy: str
    is_certain: bool  # false if it stands in a branch that may never run


class _Scope(NamedTuple):
    dot: Value
    variables: ChainMap[str, Value]
    always_runs: bool


def parsed(text: str) -> tuple[Node, ...]:
    try:
        return syntax.parse(text)
    except syntax.TooDeep:
        raise Unknown("Go templates", f"one nests more than {syntax.DEEPEST} deep") from None


def failure(text: str, machine: TemplateVM) -> Failure | None:
    if "{{" not in text:
        return None
    walker = _Walker(machine)
    try:
        nodes = parsed(text)
        for operand in syntax.operands(nodes):
            if operand.kind == "function":
                walker.look_up(operand)
        root = Value("root")
        walker.walk(nodes, _Scope(root, ChainMap({"$": root}), always_runs=True))
    except TemplateError as error:
        return Failure(error.offset, error.cause, error.remedy, is_certain=True)
    return walker.possible


def _suggestion(name: str, candidates: Iterable[str]) -> str:
    names = list(candidates)
    same = [each for each in names if each.lower() == name.lower()]
    nearest = same[0] if same else spelling.nearest(name, names)
    return f"did you mean `{nearest}`?" if nearest else ""


class _Walker:
    def __init__(self, machine: TemplateVM) -> None:
        self._machine = machine
        self._functions = data.functions(machine)
        self.possible: Failure | None = None

    def look_up(self, function: Operand) -> None:
        """Go refuses an unknown function wherever it stands, before anything runs."""
        if function.text in data.BUILT_IN or function.text in self._functions:
            return
        remedy = (
            self._too_new(function.text)
            or _suggestion(function.text, self._functions)
            or "use Go's built-in functions or the operator's; Helm's and Sprig's do not exist here"
        )
        raise TemplateError(function.offset, "calls a function that does not exist", remedy)

    def _too_new(self, name: str) -> str:
        version = re.match(r"V1alpha\d+", name)
        is_unserved = version and version[0] not in self._machine.specs
        return f"this release goes up to {max(self._machine.specs)}" if is_unserved else ""

    def walk(self, nodes: tuple[Node, ...], scope: _Scope) -> None:
        for node in nodes:
            if not isinstance(node, Action) or node.pipeline is None:
                continue
            if node.keyword in ("if", "range", "with"):
                self._branches(node, node.pipeline, scope)
            else:
                self._pipeline(node.pipeline, scope)

    def _branches(self, node: Action, pipeline: Pipeline, scope: _Scope) -> None:
        scope = scope._replace(variables=scope.variables.new_child())
        value = self._pipeline(pipeline, scope)
        if node.keyword == "range":
            if value.type in data.STRINGS:
                raise TemplateError(node.offset, "has a `range` over a string")
            value = Value(_ITEMS.get(value.type, "unknown"), None, value.version)
            for name, bound in zip(pipeline.variables[::-1], (value, _UNKNOWN), strict=False):
                scope.variables[name] = bound
        dot = scope.dot if node.keyword == "if" else value
        for nodes, inner in ((node.body, dot), (node.otherwise, scope.dot)):
            try:
                self.walk(nodes, _Scope(inner, scope.variables.new_child(), always_runs=False))
            except TemplateError as error:
                found = Failure(error.offset, error.cause, error.remedy, is_certain=False)
                self.possible = self.possible or found

    def _pipeline(self, pipeline: Pipeline, scope: _Scope) -> Value:
        piped: list[Value] = []
        for command in pipeline.commands:
            piped = [self._command(command, piped, scope)]
        for name in pipeline.variables:
            if pipeline.declares:
                scope.variables[name] = piped[0]
            else:
                for variables in scope.variables.maps:
                    variables[name] = _UNKNOWN
        return piped[0]

    def _command(self, command: list[Operand], piped: list[Value], scope: _Scope) -> Value:
        first, *rest = command
        if first.kind != "function" or first.fields:
            value = self._operand(first, scope)
            if (rest or piped) and value.type != "unknown":
                raise TemplateError(first.offset, "gives an argument to what is not a function")
            return value
        if first.text in ("and", "or"):
            rest = rest[:1]  # the others may be skipped
        return self._call(first, [*(self._operand(each, scope) for each in rest), *piped], scope)

    def _operand(self, operand: Operand, scope: _Scope) -> Value:
        if operand.group:
            value = self._pipeline(operand.group, scope)
        elif operand.kind == "function":
            value = self._call(operand, [], scope)
        elif operand.kind == "variable":
            value = scope.variables.get(operand.text, _UNKNOWN)
        elif operand.kind in ("dot", "field"):
            value = scope.dot
        else:
            value = _constant(operand)
        for name in operand.fields:
            value = self._field(value, name, operand.offset)
        return value

    def _field(self, value: Value, name: str, offset: int) -> Value:
        known = data.fields(value, self._machine)
        if known is not None and name in known:
            return known[name]
        if known is None or data.may_be_member(value, name, known):
            return _UNKNOWN
        remedy = self._too_new(name) or _suggestion(name, known)
        if not remedy and 0 < len(known) <= 6:
            remedy = f"the fields here are {', '.join(known)}"
        raise TemplateError(offset, "reads a field that does not exist", remedy)

    def _call(self, function: Operand, arguments: list[Value], scope: _Scope) -> Value:
        if function.text == "index" and len(arguments) == 2:
            return self._item(function, arguments[0], arguments[1], scope)
        if function.text in data.BUILT_IN:
            return _UNKNOWN
        signature = self._functions[function.text]
        _check_arguments(function, signature.parameters, arguments)
        version, _, name = function.text.partition("_")
        index = None
        if name.startswith("First") or name.endswith("FromNIC"):
            index = arguments[0].detail if arguments else 0
            self._need_interface(function, index, scope)
        if name.startswith("FirstIP") and "IPv6" not in name:
            self._need_address(function, index, scope)
        if name == "FormatIP" and (mask := arguments[1].detail) is not None:
            return Value("cidr" if mask else "ip")
        # From this version on, the list falls back on IPv6 addresses.
        is_ipv4_list = name == "IPsFromNIC" and f"{version}_FirstIPv6" not in self._functions
        return Value(signature.result, index if is_ipv4_list else None)

    def _item(self, function: Operand, items: Value, index: Value, scope: _Scope) -> Value:
        if items.type == "Devices":
            position = index.detail if index.type == "int" else None
            self._need_interface(function, position, scope)
            return Value("device", position, items.version)
        if items.type == "addresses":
            self._need_address(function, items.detail, scope)
        return Value(_ITEMS.get(items.type, "unknown"))

    def _need_interface(self, function: Operand, index: int | None, scope: _Scope) -> None:
        addressed = self._machine.addressed
        if not scope.always_runs or index is None or addressed is None:
            return
        if not 0 <= index < len(addressed):
            cause = f"reads an interface that the VM lacks, since it has {len(addressed)}"
            raise TemplateError(
                function.offset, cause, "add the interface; the first one's index is 0"
            )

    def _need_address(self, function: Operand, index: int | None, scope: _Scope) -> None:
        addressed = self._machine.addressed
        if scope.always_runs and index is not None and addressed and not addressed[index]:
            cause = (
                "reads the address of an interface whose subnet allots none before the guest runs"
            )
            remedy = "leave the address to DHCP, or use a subnet that allots addresses"
            raise TemplateError(function.offset, cause, remedy)


def _constant(operand: Operand) -> Value:
    text = operand.text
    if operand.kind == "string":
        return Value("string", None if "\\" in text else text[1:-1])
    if operand.kind == "number":
        return Value("int", int(text) if re.fullmatch(r"[-+]?(0|[1-9][0-9]{0,17})", text) else None)
    return Value("bool") if operand.kind == "bool" else _UNKNOWN


def _check_arguments(function: Operand, parameters: tuple[str, ...], given: list[Value]) -> None:
    name = function.text
    usage = f"write `{' '.join((name, *map(str.upper, parameters)))}`"
    if len(given) != len(parameters):
        cause = f"gives {name} {len(given)} of its {len(parameters)} arguments"
        if len(given) > len(parameters):
            cause = f"gives {name} too many arguments"
        raise TemplateError(function.offset, cause, usage)
    for wanted, value in zip(parameters, given, strict=True):
        if ("string" if value.type in data.STRINGS else value.type) not in (wanted, "unknown"):
            raise TemplateError(
                function.offset, f"gives {name} an argument of the wrong type", usage
            )
    if problem := _address_problem(name.partition("_")[2], given):
        raise TemplateError(function.offset, f"gives {name} {problem}")


def _address_problem(name: str, given: list[Value]) -> str:
    if name == "IP" and _form(given[0]) in ("cidr", "neither"):
        return "what is not an address without a prefix length"
    if name in ("SubnetMask", "PrefixLength") and _form(given[0]) in ("ip", "neither"):
        return "what is not an address with a prefix length"
    if name == "FormatIP":
        if _form(given[0]) == "neither":
            return "what is not an address"
        mask = given[1].detail
        if mask and not (net.parse_ip(mask) or re.fullmatch("/[0-9]+", mask)):
            return 'a mask that is not written like "/24" or "255.255.255.0"'
    return ""


def _form(value: Value) -> str:
    """Gives `cidr`, `ip` or `neither`, or else the type if the text is not known."""
    if value.type != "string" or value.detail is None:
        return value.type
    return (
        "cidr"
        if net.parse_cidr(value.detail)
        else "ip"
        if net.parse_ip(value.detail)
        else "neither"
    )
