"""What a file that was skipped, or that cannot be read in full, may define."""

import re
from typing import NamedTuple

from vmgate.apiserver.crds.catalog import bundled
from vmgate.kinds import NAMED_KINDS
from vmgate.releases import LATEST
from vmgate.sources.model import Gap

_KIND = rb"""kind["']?: *["']?(\w+)"""
_OPEN_NAME = rb"""\bname["']?:[^\n,}]*(?:\{[{%]|\$|<%|#@)"""
_PRODUCTS = {
    b"SealedSecret": "Secret",
    b"ExternalSecret": "Secret",
    b"secretGenerator": "Secret",
    b"configMapGenerator": "ConfigMap",
}


class Unread(NamedTuple):
    file: str
    kinds: frozenset[str]
    text: bytes | None = None  # None if its objects may have any name

    def may_define(self, name: str | None) -> bool:
        """Without a name, the question is about any object of its kinds."""
        return name is None or self.text is None or name.encode(errors="replace") in self.text


def known_kinds() -> frozenset[str]:
    return frozenset((*NAMED_KINDS, *(kind.kind for kind in bundled(LATEST).kinds())))


def unread_gap(gap: Gap) -> Unread:
    """The part that an overlay is built without may hold any object."""
    return Unread(gap.what, frozenset([gap.kind]) if gap.kind else known_kinds())


def unread_file(file: str, text: bytes, *, is_built: bool = False) -> Unread:
    """A build may rename an object, and so may a template expression."""
    written = re.findall(rb"(?m)^" + _KIND, text)
    if not written or any(kind.endswith(b"List") for kind in written):
        written = re.findall(_KIND, text)
    kinds = {kind.decode() for kind in written}
    kinds.update(kind for word, kind in _PRODUCTS.items() if word in text)
    return Unread(file, frozenset(kinds), None if is_built or re.search(_OPEN_NAME, text) else text)
