"""The aggregated discovery document that an API server would serve for a set of kinds."""

import re
from collections import defaultdict
from collections.abc import Iterable

from vmgate.apiserver.crds.model import Kind
from vmgate.values import Object

_VERBS = ["delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"]
_SCALE = {"group": "autoscaling", "version": "v1", "kind": "Scale"}
_MATURITIES = (None, "beta", "alpha")


def aggregated(kinds: Iterable[Kind]) -> Object:
    groups: defaultdict[str, defaultdict[str, list[Object]]]
    groups = defaultdict(lambda: defaultdict(list))
    for kind in sorted(kinds, key=lambda kind: (kind.group, kind.plural)):
        for version in kind.versions:
            groups[kind.group][version].append(_resource(kind, version))
    return {
        "kind": "APIGroupDiscoveryList",
        "apiVersion": "apidiscovery.k8s.io/v2",
        "metadata": {},
        "items": [
            {
                "metadata": {"name": group},
                "versions": [
                    {"version": version, "resources": versions[version], "freshness": "Current"}
                    for version in sorted(versions, key=preference)
                ],
            }
            for group, versions in groups.items()
        ],
    }


def preference(version: str) -> tuple[int, int, int, str]:
    """Sorts versions as Kubernetes does: stable, beta, alpha, each newest first, then the rest."""
    parts = re.fullmatch(r"v([0-9]+)(?:(alpha|beta)([0-9]+))?", version)
    if parts is None:
        return len(_MATURITIES), 0, 0, version
    return _MATURITIES.index(parts[2]), -int(parts[1]), -int(parts[3] or 0), version


def _resource(kind: Kind, version: str) -> Object:
    own = {"group": kind.group, "version": version, "kind": kind.kind}
    served = kind.versions[version]
    subresources = [
        {"subresource": name, "responseKind": response, "verbs": ["get", "patch", "update"]}
        for name, response, exists in (
            ("status", own, served.has_status),
            ("scale", _SCALE, served.scale is not None),
        )
        if exists
    ]
    lists = {
        "shortNames": list(kind.short_names),
        "categories": list(kind.categories),
        "subresources": subresources,
    }
    return {
        "resource": kind.plural,
        "responseKind": own,
        "scope": "Namespaced" if kind.namespaced else "Cluster",
        "singularResource": kind.singular,
        "verbs": _VERBS,
        **{key: entries for key, entries in lists.items() if entries},
    }
