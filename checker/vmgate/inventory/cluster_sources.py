"""The sources of one cluster. One that a run leaves alone is loaded when a lookup needs it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from vmgate.inventory.index import Definition, Scope, by_scope
from vmgate.inventory.sources import LoadedSource
from vmgate.inventory.unread import Unread, unread_file, unread_gap
from vmgate.kinds import OPERATOR_GROUPS


class LeftAlone:
    """The sources that a change cannot affect. Both revisions have them."""

    def __init__(self, sources: Iterable[LoadedSource] = ()) -> None:
        self.sources = frozenset(sources)
        self._within: dict[Scope, frozenset[LoadedSource]] = {}

    def within(self, scope: Scope) -> frozenset[LoadedSource]:
        """Gives those that may have an object in the scope."""
        if scope not in self._within:
            self._within[scope] = frozenset(s for s in self._near(scope) if s.may_be_in(scope))
        return self._within[scope]

    def _near(self, scope: Scope) -> Iterable[LoadedSource]:
        """Rules out most sources more quickly than asking each would."""
        if isinstance(scope, str):
            return (*self._by_namespace[scope], *self._by_namespace[None])
        word = scope[1].encode(errors="replace")
        return [
            s
            for s in self.sources
            if word in s.content or s.extent.namespaces is None or s.is_built
        ]

    @cached_property
    def _by_namespace(self) -> defaultdict[str | None, list[LoadedSource]]:
        groups: defaultdict[str | None, list[LoadedSource]] = defaultdict(list)
        for source in self.sources:
            namespaces = source.extent.namespaces
            for namespace in (None,) if namespaces is None else namespaces:
                groups[namespace].append(source)
        return groups


class ClusterSources:
    def __init__(self, sources: Sequence[LoadedSource], left_alone: LeftAlone) -> None:
        self.every = sources
        self.loaded = [source for source in sources if source not in left_alone.sources]
        self._left_alone = left_alone

    def definitions(self, scope: Scope) -> Sequence[Definition]:
        if not (late := self._loaded_for(scope)):
            return self._by_scope.get(scope, ())
        wanted = {*late, *self.loaded}
        return by_scope(source for source in self.every if source in wanted).get(scope, ())

    def unread(self, scope: Scope) -> Iterator[Unread]:
        """Gives what could not be read, and may have an object in the scope."""
        for source, unread in (*self._unread, *_unread_in(self._loaded_for(scope))):
            if source.may_be_in(scope):
                yield unread

    def unread_kinds(self) -> set[str]:
        return {kind for _, unread in self._unread for kind in unread.kinds}

    @cached_property
    def has_operator_objects(self) -> bool:
        return any(identity[0] in OPERATOR_GROUPS for identity in self._identities(self.every))

    @cached_property
    def has_deployed_objects(self) -> bool:
        return any(self._identities([source for source in self.every if source.deployer]))

    def _identities(self, sources: Sequence[LoadedSource]) -> Iterator[tuple[str, ...]]:
        """Those that are known come first, so that a search seldom has to load a source."""
        for source in sorted(sources, key=lambda source: not source.has_entries):
            yield from (identity for identity, _ in source.loaded_entries())

    def _loaded_for(self, scope: Scope) -> list[LoadedSource]:
        within = self._left_alone.within(scope)
        late = [source for source in self.every if source in within] if within else []
        for source in late:
            source.load()
        return late

    @cached_property
    def _by_scope(self) -> defaultdict[Scope, list[Definition]]:
        return by_scope(self.loaded)

    @cached_property
    def _unread(self) -> list[tuple[LoadedSource, Unread]]:
        return list(_unread_in(self.loaded))


def _unread_in(sources: Iterable[LoadedSource]) -> Iterator[tuple[LoadedSource, Unread]]:
    for source in sources:
        if source.is_built:
            yield from ((source, unread_gap(gap)) for gap in source.description.gaps)
            # The cache never keeps a failed build, so one that is not loaded is whole.
            if source.loaded and source.loaded.incomplete:
                for path in source.inputs:
                    yield source, unread_file(path, source.tree.read(path), is_built=True)
        elif _has_more_kinds_than_objects(source) and source.load().incomplete:
            yield source, unread_file(source.file, source.content)


def _has_more_kinds_than_objects(source: LoadedSource) -> bool:
    """This quick test spares a sound file from being parsed again."""
    text = source.content
    if not source.entries:
        return b"kind" in text
    return text.count(b"\nkind:") + text.startswith(b"kind:") > len(source.entries)
