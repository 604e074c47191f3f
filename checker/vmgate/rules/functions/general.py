"""Functions that look objects up, and that check text as Go and Kubernetes do."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from vmgate import spelling
from vmgate.golang import glob, names, net, regexp, times
from vmgate.inventory.view import View
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.supervisor.webhooks import lookups


def _on_text(function: Callable[[str], Any]) -> Callable[[str], Any]:
    @wraps(function)
    def checked(text: str) -> Any:
        if not isinstance(text, str):
            raise TypeError("expected a string")
        return function(text)

    return checked


def _repeats(items: list[Any]) -> list[dict[str, int]]:
    """Gives the `index` of each item that equals an earlier one, and that one's as `first`.

    Nulls are passed over.
    """
    if list not in map(type, items) and len(set(items)) == len(items):
        return []
    first: dict[Any, int] = {}
    hashable = [tuple(item) if isinstance(item, list) else item for item in items]
    return [
        {"index": index, "first": first[item]}
        for index, item in enumerate(hashable)
        if item is not None and first.setdefault(item, index) != index
    ]


def _matches_regex(text: str, pattern: str) -> bool:
    """Says whether the text has a match of a Go pattern. A malformed pattern matches nothing."""
    return regexp.is_valid(pattern) and regexp.matcher(pattern)(text)


def _matches_glob(text: str, pattern: str) -> bool:
    """Says whether the text matches a Go glob. A malformed pattern matches nothing."""
    return glob.match(pattern, text)


def _nearest(word: str, candidates: list[str]) -> str:
    """Gives the one candidate that the word was clearly meant to be, or an empty string."""
    return spelling.nearest(word, candidates) or ""


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "get": View.get,
    "lookup": View.find,
    "lacks": View.lacks,
    "canTell": View.can_tell,
    "canTellOf": View.can_tell_of,
    "known": View.known,
    "every": View.every,
    "marked": View.marked,
    "isShared": View.is_shared,
    "wasRemoved": View.was_removed,
    "linkedMembers": lookups.linked_members,
    "defaultLibraries": lookups.default_libraries,
    "defaultEncryptionClasses": lookups.default_encryption_classes,
    "encrypts": VMFacts.encrypts,
    "isDNSLabel": _on_text(names.is_dns_label),
    "isDNS1035Label": _on_text(names.is_dns1035_label),
    "isDNSSubdomain": names.is_dns_subdomain,  # the hottest; its regex refuses other types
    "isQualifiedName": _on_text(names.is_qualified_name),
    "isLabelValue": _on_text(names.is_label_value),
    "isRFC3339": _on_text(times.is_rfc3339),
    "ipFamily": _on_text(net.family),
    "cidrFamily": _on_text(net.cidr_family),
    "isGlob": _on_text(glob.is_valid),
    "isRegex": _on_text(regexp.is_valid),
    "matchesGlob": _matches_glob,
    "matchesRegex": _matches_regex,
    "repeats": _repeats,
    "nearest": _nearest,
}
