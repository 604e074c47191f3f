"""Reads the server's discovery documents and kubectl's listings of them."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from vmgate.inventory.cluster_files.typed import Malformed, items, optional, required, strings
from vmgate.inventory.discovery.model import (
    ANY_VERSION,
    Api,
    Discovery,
    GroupVersion,
    Resource,
    split,
)
from vmgate.values import FieldPath, Object, dig, spell

_VERSION_LINE = r"v1|[a-z0-9.-]+/[a-z0-9-]+"
_TABLE_HEADER = r"NAME\s+SHORTNAMES\s+APIVERSION\s+NAMESPACED\s+KIND\b.*"
_TABLE_ROW = r"(\S+)\s+(?:\S+\s+)?(\S+)\s+(true|false)\s+(\w+)(?:\s+(\[.*\]|\S+).*)?"


def from_document(value: Any) -> Discovery | None:
    """None if this is no discovery document. Raises Malformed."""
    kind = dig(value, "kind")
    read = _READERS.get(kind) if isinstance(kind, str) else None
    return read(value) if read else None


def from_text(text: str) -> Discovery | None:
    """What `kubectl api-versions` or `api-resources` printed; None if it is neither.

    Raises Malformed, whose path is the number of the line.
    """
    first = re.search(r"(?m)^[ \t]*([^\s#].*)", text)
    for form, read in (
        (_VERSION_LINE, _version_lines),
        (f'{_TABLE_HEADER}|(?!\\S*[:"]){_TABLE_ROW}', _table),
    ):
        if first and re.fullmatch(form, first[1].strip()):
            lines = enumerate(map(str.strip, text.split("\n")), 1)
            return read({number: line for number, line in lines if line[:1] not in ("", "#")})
    return None


def _aggregated(document: Object) -> Discovery:
    apis = {}
    groups = set()
    required(document, ("items",), list)
    for item in items(document, ("items",)):
        group = optional(document, (*item, "metadata", "name"), str) or ""
        groups.add(group)
        for at in items(document, (*item, "versions")):
            kinds = {
                kind: _aggregated_resource(document, entry)
                for entry in items(document, (*at, "resources"))
                # An entry without a kind serves only its subresources.
                if (kind := optional(document, (*entry, "responseKind", "kind"), str))
            }
            stale = optional(document, (*at, "freshness"), str) == "Stale"
            apis[group, required(document, (*at, "version"), str)] = Api(kinds, not stale, stale)
    return Discovery(apis, frozenset(groups), any(groups))


def _aggregated_resource(document: Object, at: FieldPath) -> Resource:
    scope = required(document, (*at, "scope"), str)
    if scope not in ("Namespaced", "Cluster"):
        raise Malformed((*at, "scope"), f"{spell(at)}.scope must be Namespaced or Cluster")
    subresources = items(document, (*at, "subresources"))
    return Resource(
        required(document, (*at, "resource"), str),
        scope == "Namespaced",
        "create" in strings(document, (*at, "verbs")),
        frozenset(required(document, (*each, "subresource"), str) for each in subresources),
    )


def _group_list(document: Object) -> Discovery:
    required(document, ("groups",), list)
    found = Discovery()
    for at in items(document, ("groups",)):
        found |= _group(document, at)
    return found._replace(has_all_groups=any(found.has_all_versions))


def _group(document: Object, at: FieldPath = ()) -> Discovery:
    group = optional(document, (*at, "name"), str) or ""
    apis = {
        (group, required(document, (*entry, "version"), str)): Api()
        for entry in items(document, (*at, "versions"))
    }
    return Discovery(apis or {(group, ANY_VERSION): Api(stale=True)}, frozenset([group]))


def _core_versions(document: Object) -> Discovery:
    apis = {("", version): Api() for version in strings(document, ("versions",))}
    return Discovery(apis, frozenset([""] if apis else []))


def _resource_list(document: Object) -> Discovery:
    """One group version in full, or from `api-resources -o json` one version of each resource."""
    own = optional(document, ("groupVersion",), str)
    entries = {at: required(document, (*at, "name"), str) for at in items(document, ("resources",))}
    subresources = defaultdict(set)
    for plural, _, subresource in (name.partition("/") for name in entries.values()):
        if subresource:
            subresources[plural].add(subresource)
    kinds: defaultdict[GroupVersion, dict[str, Resource]] = defaultdict(dict)
    if own:
        kinds[split(own)] = {}
    for at, name in entries.items():
        if "/" in name:
            continue
        if own:
            api = split(own)
        else:
            group = optional(document, (*at, "group"), str) or ""
            api = group, required(document, (*at, "version"), str)
        kinds[api][required(document, (*at, "kind"), str)] = Resource(
            name,
            required(document, (*at, "namespaced"), bool),
            "create" in strings(document, (*at, "verbs")),
            frozenset(subresources[name]) if own else None,
        )
    return Discovery({api: Api(found, bool(own)) for api, found in kinds.items()})


def _version_lines(lines: dict[int, str]) -> Discovery:
    for number, line in lines.items():
        if not re.fullmatch(_VERSION_LINE, line):
            raise Malformed((number,), "expected GROUP/VERSION, as `kubectl api-versions` prints")
    apis = {split(line): Api() for line in lines.values()}
    # Every cluster serves v1, so a list without it was filtered or cut short.
    is_whole = ("", "v1") in apis and len(apis) > 1
    return Discovery(apis, frozenset([""] if is_whole else []), is_whole)


def _table(lines: dict[int, str]) -> Discovery:
    kinds: defaultdict[GroupVersion, dict[str, Resource]] = defaultdict(dict)
    for number, line in lines.items():
        if row := re.fullmatch(_TABLE_ROW, line):
            plural, api_version, namespaced, kind, verbs = row.groups()
            creatable = "create" in re.findall(r"\w+", verbs) if verbs else None
            kinds[split(api_version)][kind] = Resource(plural, namespaced == "true", creatable)
        elif not re.fullmatch(_TABLE_HEADER, line):
            raise Malformed((number,), "expected a row of `kubectl api-resources`")
    return Discovery({api: Api(found) for api, found in kinds.items()})


_READERS: dict[str, Callable[[Object], Discovery]] = {
    "APIGroupDiscoveryList": _aggregated,
    "APIGroupList": _group_list,
    "APIGroup": _group,
    "APIVersions": _core_versions,
    "APIResourceList": _resource_list,
}
