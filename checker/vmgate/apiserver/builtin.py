"""The schemas of the built-in kinds that a VM depends on: claims, Secrets and ConfigMaps.

They give fields, types and merge strategies. The checks of values are the rules in rules/core/.
They are not in the catalog, because they are no CRDs.
"""

from functools import cache

from vmgate.apiserver.crds.model import Version
from vmgate.apiserver.structural import openapi
from vmgate.kinds import CLAIM_KIND
from vmgate.values import Object


def _fields(**properties: Object) -> Object:
    return {"type": "object", "properties": properties}


def _map_of(values: Object) -> Object:
    return {"type": "object", "additionalProperties": values}


def _list_of(items: Object) -> Object:
    return {"type": "array", "items": items}


_ATOMIC = {"x-kubernetes-map-type": "atomic"}
_TEXT = {"type": "string"}
_FLAG = {"type": "boolean"}
_SIZES = _map_of({openapi.INT_OR_STRING: True, "pattern": openapi.QUANTITY_PATTERN})
_REQUIREMENT = _fields(key=_TEXT, operator=_TEXT, values=_list_of(_TEXT))
_SELECTOR = _fields(matchLabels=_map_of(_TEXT), matchExpressions=_list_of(_REQUIREMENT))

SCHEMAS = {
    CLAIM_KIND: _fields(
        spec=_fields(
            accessModes=_list_of(_TEXT),
            dataSource=_fields(apiGroup=_TEXT, kind=_TEXT, name=_TEXT) | _ATOMIC,
            dataSourceRef=_fields(apiGroup=_TEXT, kind=_TEXT, name=_TEXT, namespace=_TEXT),
            resources=_fields(limits=_SIZES, requests=_SIZES),
            selector=_SELECTOR | _ATOMIC,
            storageClassName=_TEXT,
            volumeAttributesClassName=_TEXT,
            volumeMode=_TEXT,
            volumeName=_TEXT,
        )
    ),
    "ConfigMap": _fields(data=_map_of(_TEXT), binaryData=_map_of(_TEXT), immutable=_FLAG),
    "Secret": _fields(data=_map_of(_TEXT), stringData=_map_of(_TEXT), immutable=_FLAG, type=_TEXT),
}
BASE64_FIELDS = {"ConfigMap": "binaryData", "Secret": "data"}


def is_builtin(group: str, kind: str) -> bool:
    return not group and kind in SCHEMAS


@cache
def version(kind: str) -> Version:
    entry = {"name": "v1", "subresources": {"status": {}} if kind == CLAIM_KIND else {}}
    return Version(entry, lambda _: SCHEMAS[kind], tuple, "")
