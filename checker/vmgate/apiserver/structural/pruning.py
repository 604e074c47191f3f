"""The walk that removes what a schema does not declare, and notes what Go could not decode."""

from typing import Any, NamedTuple

from vmgate import quantity
from vmgate.apiserver.structural import openapi
from vmgate.values import FieldPath, Object

DROPPED = object()


class Misfit(NamedTuple):
    path: FieldPath
    schema: Object
    value: Any


class Notes:
    __slots__ = ("in_metadata", "undecodable", "unknown")

    def __init__(self) -> None:
        self.unknown: list[FieldPath] = []
        self.undecodable: list[Misfit] = []
        self.in_metadata: list[Misfit] = []


def integer_bits(schema: Object) -> int:
    is_port = openapi.INT_OR_STRING in schema and not openapi.is_quantity(schema)
    return 32 if is_port or schema.get("format") == "int32" else 64


class Pruner:
    """One schema node. Those below it are made when a value first reaches them."""

    __slots__ = (
        "children",
        "is_open",
        "is_quantity",
        "limit",
        "plain",
        "schema",
        "takes_mapping",
        "types",
    )

    def __init__(self, schema: Object, is_open: bool = False) -> None:
        self.schema = openapi.as_resource(schema) if schema.get(openapi.EMBEDDED) else schema
        self.types = openapi.python_types(schema)
        self.takes_mapping = dict in self.types
        self.is_open = is_open or bool(schema.get(openapi.OPEN))
        self.is_quantity = openapi.is_quantity(schema)
        self.limit = 1 << integer_bits(schema) - 1
        self.children: dict[str | None, Pruner] = {}  # None: the items, or the map's values
        self.plain: dict[str, type] = {}  # fields with nothing to check but this type

    def prune(self, value: Any, path: FieldPath, notes: Notes) -> Any:
        kind = type(value)
        if kind is dict and self.takes_mapping:
            return self._mapping(value, path, notes)
        if kind is list and kind in self.types:
            return self._list(value, path, notes)
        return value if self._decodes(value) else self._misfit(value, path, notes)

    def _mapping(self, value: Object, path: FieldPath, notes: Notes) -> Object:
        """Most of a run's schema time is spent here, so the usual cases do without `prune`."""
        result, plain, children = value, self.plain, self.children
        for key, item in value.items():
            kind = type(item)
            if kind is plain.get(key):
                continue
            node = children.get(key) or self._field(key)
            if node is None:
                if self.is_open:
                    continue
                notes.unknown.append((*path, key))
                new = DROPPED
            elif kind is dict and node.takes_mapping:
                new = node._mapping(item, (*path, key), notes)
            elif kind is int and -node.limit <= item < node.limit and kind in node.types:
                continue
            elif item is None:
                new = self._null(node, (*path, key), notes)
            else:
                new = node.prune(item, (*path, key), notes)
            if new is not item:
                if result is value:
                    result = dict(value)
                if new is DROPPED:
                    del result[key]
                else:
                    result[key] = new
        return result

    def _list(self, value: list[Any], path: FieldPath, notes: Notes) -> list[Any]:
        node = self.children.get(None)
        if node is None:
            node = self.children[None] = type(self)(self.schema.get("items", {}), self.is_open)
        result = value
        for index, item in enumerate(value):
            if type(item) is dict and node.takes_mapping:
                new = node._mapping(item, (*path, index), notes)
            else:
                new = node.prune(item, (*path, index), notes)
            if new is not item:
                if result is value:
                    result = list(value)
                result[index] = new
        return result if result is value else [item for item in result if item is not DROPPED]

    def _field(self, key: str) -> "Pruner | None":
        schema = self.schema.get("properties", {}).get(key)
        if schema is None:
            if None not in self.children and (values := openapi.values_schema(self.schema)):
                self.children[None] = type(self)(values)
            return self.children.get(None) if "additionalProperties" in self.schema else None
        is_metadata = schema is openapi.OBJECT_META or self._is_embedded_type(key)
        node = self.children[key] = (MetadataPruner if is_metadata else type(self))(schema)
        if node.types in ((str,), (bool,)):
            self.plain[key] = node.types[0]
        return node

    def _is_embedded_type(self, key: str | int) -> bool:
        return key in ("apiVersion", "kind") and bool(self.schema.get(openapi.EMBEDDED))

    def _decodes(self, value: Any) -> bool:
        kind = type(value)
        if value is None:
            return True
        if self.is_quantity and kind in (str, int, float):
            try:
                quantity.parse(value)
            except ValueError:
                return False
            return True
        if kind is int and float not in self.types:
            return kind in self.types and -self.limit <= value < self.limit
        return kind in self.types

    def _null(self, node: "Pruner", path: FieldPath, notes: Notes) -> Any:
        if self._is_embedded_type(path[-1]):
            return node._misfit(None, path, notes)
        return None if node.schema.get("nullable") or "default" in node.schema else DROPPED

    def _misfit(self, value: Any, path: FieldPath, notes: Notes) -> Any:
        notes.undecodable.append(Misfit(path, self.schema, value))
        # The server prunes before it looks at types, so every key in here is an unknown field.
        return Pruner({}, self.is_open).prune(value, path, notes)


class MetadataPruner(Pruner):
    """`metadata` is decoded into a Go struct, so a wrong type in it ends the request."""

    __slots__ = ()

    def _mapping(self, value: Object, path: FieldPath, notes: Notes) -> Object:
        if "additionalProperties" in self.schema:
            for item in value.values():
                if type(item) is not str:
                    break
            else:
                return value
        result = Pruner._mapping(self, value, path, notes)
        if self.schema is openapi.OBJECT_META and not all(result.values()):
            return {key: item for key, item in result.items() if item}
        return result

    def _null(self, node: Pruner, path: FieldPath, notes: Notes) -> Any:
        return "" if "additionalProperties" in self.schema else DROPPED

    def _misfit(self, value: Any, path: FieldPath, notes: Notes) -> Any:
        notes.in_metadata.append(Misfit(path, self.schema, value))
        # Later checks go on with what the author meant, and can rely on the types.
        if self.types == (str,) and isinstance(value, int | float):
            return str(value).lower()
        return DROPPED
