"""Writes a kustomization or a plugin's config in the one form that has only one reading.

Kustomize matches field names in any letter case, and its YAML parser is not vmgate's. So it never
gets such a file as it was written, and can follow no path that vmgate did not see.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from vmgate import fields
from vmgate.values import Object

GENERATORS = {"configMapGenerator": "ConfigMap", "secretGenerator": "Secret"}
PLUGIN_FIELDS = ("generators", "transformers", "validators")
INERT_FIELDS = {"apiVersion", "kind", "metadata", "resources", "bases"}
FIELDS = {
    *(*INERT_FIELDS, *PLUGIN_FIELDS, *GENERATORS, "generatorOptions", "components", "crds"),
    *("namespace", "namePrefix", "nameSuffix", "labels", "commonLabels", "commonAnnotations"),
    *("patches", "patchesJson6902", "patchesStrategicMerge", "replacements", "vars"),
    *("images", "imageTags", "replicas", "configurations", "openapi", "buildMetadata"),
    *("helmCharts", "helmGlobals", "helmChartInflationGenerator", "sortOptions"),
}
_ENTRY_FIELDS = ("path", "paths", "targetFilePath", "files", "envs", "env", "patch", "jsonOp")
_LISTS = (*GENERATORS, "patches", "patchesJson6902", "replacements")
_BY_FOLDED = {name.casefold(): name for name in (*FIELDS, *_ENTRY_FIELDS)}


def respelt(value: Any) -> Any:
    """Gives each field that can lead to a file its usual name. In Go, the last in order wins."""
    if not isinstance(value, dict):
        return value
    names = {key: _BY_FOLDED.get(key.casefold(), key) for key in value}
    chosen = {names[key]: value[key] for key in sorted(value)}
    result = {name: chosen[name] for name in names.values()}
    for key in filter(result.get, _LISTS):
        if entries := fields.items(result, key):
            result[key] = [respelt(entry) for entry in entries]
    return result


def as_json(values: Iterable[Object]) -> str:
    """Go's parser takes no surrogate pairs, and sees line ends or errors in a few characters."""
    text = "\n---\n".join(json.dumps(respelt(value), ensure_ascii=False) for value in values)
    odd = r"[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
    return re.sub(odd, lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"
