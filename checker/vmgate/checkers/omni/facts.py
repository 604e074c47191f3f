"""What rules read as `facts`: how a document relates to the others of its template."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from vmgate.checkers.omni.template import FLAGS, SETS, TemplateDocument, is_opted_in, provider_of
from vmgate.values import FieldPath, Object, dig


class Listing(NamedTuple):
    """A list in a document. Rules check its items one by one, as a kind of their own."""

    kind: str
    at: FieldPath
    naming: tuple[str, ...]  # an item needs one of these fields
    unique: tuple[str, ...]  # no other item may share the first of these that it has


LISTINGS = (
    Listing("Patch", ("patches",), ("name", "idOverride", "file"), ("idOverride",)),
    Listing("Manifest", ("kubernetes", "manifests"), ("name", "file"), ("name", "file")),
    Listing(
        "Healthcheck",
        ("kubernetes", "healthchecks"),
        ("name", "idOverride"),
        ("idOverride", "name"),
    ),
)


class Template:
    def __init__(
        self,
        documents: Sequence[TemplateDocument],
        earlier: Sequence[TemplateDocument],
        config: Object,
        whole: bool,
    ) -> None:
        self.documents = documents
        self._earlier = {(old.kind, old.name): old for old in reversed(earlier)}
        self._taken: dict[Hashable, Object] = {}
        sets = [document for document in documents if document.kind in SETS]
        self._homes = {
            machine: _place(document, index)
            for document in reversed(sets)
            for index, machine in enumerate(document.value.get("machines", ()))
        }
        self._own_arguments = {
            d.name for d in documents if d.kind == "Machine" and "kernelArgs" in d.value
        }
        cluster = next((d for d in documents if d.kind == "Cluster"), None)
        self._sets = sets
        enabling = next((d for d in documents if d.flag not in (None, False)), None)
        self._flag_holder = enabling or next((d for d in documents if d.flag is False), cluster)
        is_comparable = whole and earlier and not any(d.omitted for d in (*earlier, *documents))
        self._shared = {
            "kinds": sorted({document.kind for document in documents}),
            "kindsAreKnown": whole and all(document.kind for document in documents),
            "machinesAreKnown": whole and _lists_are_known(documents),
            "clusterName": cluster.name if cluster else "",
            "classUser": next((_place(d) for d in sets if "machineClass" in d.value), None),
            "managed": {
                "optedIn": is_opted_in(config),
                "provider": provider_of(config),
                "enabled": _flag(documents),
                "wasEnabled": _flag(earlier) if is_comparable else None,
                "byCluster": _place(cluster) if cluster and cluster.flag is True else None,
            },
        }

    def before(self, document: TemplateDocument) -> Object | None:
        old = self._earlier.get((document.kind, document.name))
        return None if not old or old.omitted or document.manifest.recreate else old.value

    def facts(self, document: TemplateDocument) -> Object:
        kind, value = document.kind, document.value
        key = kind if kind == "Cluster" else (kind, document.name)
        facts = {
            **self._shared,
            "isFirst": document is self.documents[0],
            "holdsFlag": document is self._flag_holder,
            "flag": list(FLAGS.get(kind, ())),
            "twin": self._earlier_use(key, document),
            "argumentsApply": "kernelArgs" in value and self._arguments_apply(document),
        }
        if kind in SETS:
            machines = enumerate(value.get("machines", ()))
            repeats = [
                (i, self._earlier_use(("machine", name), document, i)) for i, name in machines
            ]
            facts["repeatedMachines"] = [
                {"index": i, "twin": first} for i, first in repeats if first
            ]
        elif kind == "Machine":
            facts["set"] = self._homes.get(document.name)
            facts["twins"] = {
                field: first
                for field in _resources_of(value)
                if (first := self._earlier_use((field, document.name), document))
            }
        return facts

    def item_facts(self, document: TemplateDocument, listing: Listing, index: int) -> Object:
        item = dig(document.value, *listing.at, index)
        key = next((field for field in listing.unique if item.get(field)), None)
        return {
            "clusterName": self._shared["clusterName"],
            "list": list(listing.at),
            "naming": list(listing.naming),
            "key": key,
            "twin": self._earlier_use((listing.kind, item[key]), document, index) if key else None,
        }

    def _earlier_use(
        self, key: Hashable, document: TemplateDocument, index: int = 0
    ) -> Object | None:
        """Returns the earlier place with the same key, if any. Call it in document order."""
        place = _place(document, index)
        first = self._taken.setdefault(key, place)
        return None if first is place else first

    def _arguments_apply(self, document: TemplateDocument) -> bool:
        """Whether some machine gets this document's kernel arguments rather than closer ones."""
        if document.kind == "Machine":
            return True
        sets = [document]
        if document.kind == "Cluster":
            sets = [other for other in self._sets if "kernelArgs" not in other.value]
        machines = (name for each in sets for name in each.value.get("machines", ()))
        return any(name not in self._own_arguments for name in machines)


def _place(document: TemplateDocument, index: int = 0) -> Object:
    """Returns what a rule needs to name and point at another document, or an item of it."""
    is_named = document.kind in ("Workers", "Machine")
    return {
        "document": document.manifest.identity,
        "kind": document.kind,
        "title": f'{document.kind} "{document.name}"' if is_named else f"the {document.kind}",
        "index": index,
    }


def _flag(documents: Sequence[TemplateDocument]) -> Any:
    return next((d.flag for d in documents if d.flag not in (None, False)), False)


def _lists_are_known(documents: Sequence[TemplateDocument]) -> bool:
    return all(
        document.kind
        and not (document.kind in SETS and document.may_lack(("machines",)))
        and not any(path[0] == "machines" for path in document.manifest.placeholders)
        for document in documents
    )


def _resources_of(machine: Object) -> list[str]:
    """The fields of a Machine from which Omni makes a resource that is named after it."""
    installs = dig(machine, "install", "disk") or dig(machine, "install", "diskSelector")
    return ["install"] * bool(installs) + ["systemExtensions"] * ("systemExtensions" in machine)
