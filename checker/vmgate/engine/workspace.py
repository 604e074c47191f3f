"""What the discover stage hands to the others."""

import os
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from vmgate.config import settings_for
from vmgate.config.model import Selection
from vmgate.engine.options import Options
from vmgate.engine.trust.accepted import Accepted
from vmgate.engine.trust.base_gate import BaseGate
from vmgate.findings import Location, UsedBase
from vmgate.inventory.revisions import Revision
from vmgate.inventory.sources import LoadedSource
from vmgate.rules import Rule, bundled
from vmgate.rules.rulebook import Rulebook
from vmgate.sources import BaseTree, Selected, Tree
from vmgate.sources.model import Discovered
from vmgate.sources.tree.revisions import on_disk


class Workspace(NamedTuple):
    options: Options
    rules: Mapping[str, Rule]
    rulebooks: dict[Selection, Rulebook]  # those that `rulebook` has made
    tree: Tree
    base_tree: BaseTree | None
    selected: Selected  # by the PATH arguments
    sniffs: Mapping[str, int]  # by file
    digests: Mapping[str, bytes]  # by file, if the cache of sniffs needed them
    discovered: Discovered
    revision: Revision
    sources: list[LoadedSource]  # of the revision, and those that only its base has
    base: UsedBase
    base_gate: BaseGate | None = None  # None without a base, as is the next
    accepted: Accepted | None = None
    unheeded_comments: frozenset[Location] = frozenset()  # these ignore nothing

    def is_selected(self, source: LoadedSource) -> bool:
        return self.selected.covers(source.description)

    def digest_of(self, path: str) -> bytes:
        """Returns a digest of the file's content and real path, in the tree and in the base."""
        from hashlib import sha256

        trees = filter(None, (self.tree, self.base_tree))
        states = [(tree.is_file(path), tree.read(path)) for tree in trees]
        real_path = os.path.realpath(f"{self.tree.root}/{path}")
        return sha256(ascii((real_path, states)).encode()).digest()

    def rulebook(self, selection: Selection) -> Rulebook:
        if self.rules is bundled():
            return _bundled_rulebook(selection)
        if selection not in self.rulebooks:
            self.rulebooks[selection] = Rulebook(self.rules, selection, self.tree.root)
        return self.rulebooks[selection]

    def rulebook_for(self, path: str) -> Rulebook:
        """Returns the rules that are on for a file that is not a source."""
        absolute = f"{self.tree.root}/{on_disk(path)}"
        return self.rulebook(settings_for(self.options.config, absolute).rules)


@cache
def _bundled_rulebook(selection: Selection) -> Rulebook:
    return Rulebook(bundled(), selection)
