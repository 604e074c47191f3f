"""The walk that holds a value to its schema, its list keys and its CEL rules."""

from typing import Any

from vmgate.apiserver.structural import complaints, openapi
from vmgate.apiserver.structural.constraints import SCALAR_KEYWORDS, scalar_faults, size_faults
from vmgate.apiserver.structural.crd_rules import CrdRules, is_transition
from vmgate.apiserver.structural.metadata import embedded_faults
from vmgate.findings import Fault, NotChecked
from vmgate.values import FieldPath, Object

ABSENT: Any = object()  # there is no old value to compare with

_COMBINATORS = frozenset(("allOf", "anyOf", "oneOf", "not"))
_SIZES = frozenset(("minItems", "maxItems", "minProperties", "maxProperties"))
_UNUSUAL = _COMBINATORS | _SIZES | {"enum", openapi.EMBEDDED}
_SCALAR_CHECKS = SCALAR_KEYWORDS | _COMBINATORS | {"enum", openapi.RULES}
_MOST_REMEMBERED = 4096
_NO_FIELDS: Object = {}


class Walk:
    """The state of one validation."""

    __slots__ = ("faults", "not_checked", "root", "rule_faults", "skips_unchanged")

    def __init__(self, root: Object, skips_unchanged: bool, not_checked: list[NotChecked]) -> None:
        self.root = root
        self.skips_unchanged = skips_unchanged
        self.not_checked = not_checked
        self.faults: list[Fault] = []
        self.rule_faults: list[Fault] = []


def blocks_rules(fault: Fault) -> bool:
    """Whether the server, having found this, leaves all CEL rules unevaluated."""
    return fault.rule in ("wrong-type", "invalid-format") or (
        fault.denial is not None
        and fault.denial.type in ("NotSupported", "Required", "TooLong", "TooMany")
    )


class Validator:
    """One schema node. Those below it are made when a value first reaches them."""

    __slots__ = (
        "accepted",
        "branches",
        "children",
        "is_just_fields",
        "is_unusual",
        "key",
        "plain",
        "required",
        "rules",
        "schema",
        "types",
    )

    def __init__(self, schema: Object) -> None:
        self.schema = schema
        self.types = openapi.python_types(schema)
        self.required = schema.get("required", ())
        self.rules = CrdRules(schema) if schema.get(openapi.RULES) else None
        self.is_unusual = not _UNUSUAL.isdisjoint(schema)
        # Without an old value, `check` would have nothing to add to `_mapping`.
        self.is_just_fields = dict in self.types and not self.rules and not self.is_unusual
        keys = schema.get(openapi.LIST_KEYS, ())
        self.key = keys[0] if len(keys) == 1 else None
        self.children: dict[str | None, Validator] = {}  # None: the items, or the map's values
        self.branches: dict[int, Validator] = {}
        self.plain: dict[str, type] = {}  # fields with nothing to check but this type
        self.accepted: set[str] = set()  # strings that are known to pass

    def check(self, value: Any, old: Any, path: FieldPath, walk: Walk) -> None:
        faults = walk.faults
        start, kind = len(faults), type(value)
        if kind not in self.types:
            if value is None and self._takes_null():
                return
            faults.append(complaints.wrong_type(path, self.schema, value))
        elif kind is dict:
            self._mapping(value, old, path, walk)
        elif kind is list:
            self._list(value, old, path, walk)
        else:
            faults += scalar_faults(self.schema, value, path)
        if self.is_unusual:
            self._unusual(value, path, walk)
        if len(faults) > start:
            # An update may keep a fault that the stored object has: the server calls it ratcheting.
            if old is not ABSENT and openapi.same(self.schema, value, old):
                del faults[start:]
            elif any(map(blocks_rules, faults[start:])):
                return
        if self.rules:
            previous = None if old is ABSENT else old
            broken = self.rules.faults(value, previous, path, walk.root, walk.not_checked)
            walk.rule_faults += broken
            if (
                broken
                or walk.not_checked
                or any(is_transition(rule) for rule, _ in self.rules.rules)
            ):
                return
        if kind is str and old is ABSENT and len(faults) == start:
            self._remember(value)

    def _mapping(self, value: Object, old: Any, path: FieldPath, walk: Walk) -> None:
        plain, children = self.plain, self.children
        olds = old if type(old) is dict else None
        before = ABSENT
        for key, item in value.items():
            if olds is not None:
                before = olds.get(key, ABSENT)
                if item is before and walk.skips_unchanged:
                    continue
            kind = type(item)
            if key in plain and kind is plain[key]:
                continue
            node = children.get(key) or self._field(key)
            if node is None or (kind is str and item in node.accepted):
                continue
            if kind is dict and before is ABSENT and node.is_just_fields:
                node._mapping(item, before, (*path, key), walk)
            else:
                node.check(item, before, (*path, key), walk)
        for key in self.required:
            if key not in value:
                walk.faults.append(complaints.missing_field(path, self.schema, key))

    def _list(self, value: list[Any], old: Any, path: FieldPath, walk: Walk) -> None:
        schema = self.schema
        node = self.children.get(None)
        if node is None:
            node = self.children[None] = Validator(schema.get("items", openapi.ANYTHING))
        if schema.get(openapi.LIST_TYPE, "atomic") == "atomic":
            for index, item in enumerate(value):
                node.check(item, ABSENT, (*path, index), walk)
            return
        identities = self._identities(value)
        olds = {}
        if type(old) is list and openapi.LIST_KEYS in schema:
            olds = dict(zip(self._identities(old), old, strict=True))
        for index, item in enumerate(value):
            before = olds.get(identities[index], ABSENT)
            if type(item) is dict and before is ABSENT and node.is_just_fields:
                node._mapping(item, before, (*path, index), walk)
            elif item is not before or not walk.skips_unchanged:
                node.check(item, before, (*path, index), walk)
        if len(set(identities)) < len(value):
            walk.faults += complaints.duplicates(walk.root, path, schema, value, identities)

    def _identities(self, items: list[Any]) -> list[object]:
        identities: list[object] = []
        for item in items:
            name = item.get(self.key) if type(item) is dict else None
            is_plain = type(name) is str or type(name) is int
            identities.append(name if is_plain else openapi.identity(self.schema, item))
        return identities

    def _field(self, key: str) -> "Validator | None":
        schema = self.schema.get("properties", _NO_FIELDS).get(key)
        if schema is None:
            if "additionalProperties" not in self.schema:
                return None
            if None not in self.children and (values := openapi.values_schema(self.schema)):
                self.children[None] = Validator(values)
            return self.children.get(None)
        node = self.children[key] = Validator(schema)
        checks = _SCALAR_CHECKS & schema.keys()
        if node.types == (int,):
            checks -= {"format"}  # the server does not hold an integer to its width
        if not checks and node.types in ((str,), (bool,), (int,)):
            self.plain[key] = node.types[0]
        elif not checks and node.types == (dict,) and len(schema) == 1:
            self.plain[key] = dict
        return node

    def _takes_null(self) -> bool:
        is_typed = "type" in self.schema or openapi.INT_OR_STRING in self.schema
        return bool(self.schema.get("nullable")) or not is_typed

    def _remember(self, text: str) -> None:
        if len(self.accepted) < _MOST_REMEMBERED and len(text) < 256:
            self.accepted.add(text)

    def _unusual(self, value: Any, path: FieldPath, walk: Walk) -> None:
        schema = self.schema
        if "enum" in schema and not any(openapi.same({}, value, one) for one in schema["enum"]):
            walk.faults.append(complaints.unsupported_value(path, schema["enum"], value))
        if type(value) not in self.types:
            return
        if type(value) is list or type(value) is dict:
            walk.faults += size_faults(schema, value, path)
        if schema.get(openapi.EMBEDDED):
            walk.faults += embedded_faults(value, path)
        if not _COMBINATORS.isdisjoint(schema):
            walk.faults += self._combined(value, path, walk.root)

    def _combined(self, value: Any, path: FieldPath, root: Object) -> list[Fault]:
        def trial(branch: Object) -> list[Fault]:
            if id(branch) not in self.branches:
                self.branches[id(branch)] = Validator(branch)
            aside = Walk(root, False, [])
            self.branches[id(branch)].check(value, ABSENT, path, aside)
            return aside.faults

        schema = self.schema
        faults = [fault for branch in schema.get("allOf", ()) for fault in trial(branch)]
        if "not" in schema and not trial(schema["not"]):
            faults.append(complaints.wrong_form(path, "has a form that its schema rules out"))
        for keyword in ("anyOf", "oneOf"):
            outcomes = [trial(branch) for branch in schema.get(keyword, ())]
            matches = outcomes.count([])
            if outcomes and not matches:
                problem = f"has none of the {len(outcomes)} forms that its schema allows"
                faults += [complaints.wrong_form(path, problem), *min(outcomes, key=len)]
            elif keyword == "oneOf" and matches > 1:
                problem = f"has {matches} of the forms of which its schema allows only one"
                faults.append(complaints.wrong_form(path, problem))
        return faults
