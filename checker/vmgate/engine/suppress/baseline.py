"""The baseline: a file of known findings, counted by object (or file) and rule."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from vmgate import storage
from vmgate.engine.locate import file_findings
from vmgate.engine.results import Results, SourceFinding, Suppressed
from vmgate.engine.suppress.unused import UnusedCheck
from vmgate.engine.trust.baseline_format import VERSION, VERSION_KEY, Key, moved_path, read
from vmgate.engine.workspace import Workspace
from vmgate.errors import UsageError
from vmgate.findings import INTERNAL_ERROR, Fault, Location
from vmgate.folders import overlaid
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.model import FileFault
from vmgate.sources.tree.revisions import on_disk


def without_known(workspace: Workspace, results: Results, found: list[SourceFinding]) -> Suppressed:
    """Drops the findings that the baseline covers, and reports entries that count too many."""
    path = workspace.options.config.baseline
    assert path
    entries = read(path, workspace.tree.root)
    left: Counter[Key] = Counter()
    namesakes: dict[tuple[str, str], list[Key]] = defaultdict(list)
    for key, findings, _ in entries:
        left[key] += findings
        namesakes[key[1:]].append(key)
    kept = []
    sources = _Sources(workspace, results)
    for each in sorted(found, key=lambda each: (each.is_new, each.finding.location[:3])):
        key = _key(each)
        if key not in left and key.object:
            moved = (old for old in namesakes[key[1:]] if left[old] and sources.has_left(old))
            key = next(moved, key)
        if left[key] and key.rule != INTERNAL_ERROR:
            left[key] -= 1
        else:
            kept.append(each)
    file = moved_path(os.path.realpath(path), "", workspace.tree.root)
    lines = {entry.key: entry.line for entry in entries}
    remarks = [
        SourceFinding(finding, None, sources.is_part_of_change(key, file))
        for key, spare in left.items()
        if spare and sources.would_show(key)
        for finding in file_findings(
            [FileFault(_stale(key, spare), Location(file, lines[key]))],
            workspace.rulebook_for(file),
        )
    ]
    return Suppressed(kept + remarks, len(found) - len(kept))


def record(
    workspace: Workspace, results: Results, found: Iterable[SourceFinding], path: str
) -> int:
    """Writes the baseline and returns its total. Entries that this run did not look for stay."""
    root = workspace.tree.root
    counts = Counter(map(_key, found))
    for key in counts:
        if key.rule == INTERNAL_ERROR:
            raise UsageError(f"vmgate failed on {key.object or key.file}, so nothing was written")
    sources = _Sources(workspace, results)
    present = {key[1:] for key in counts}
    with overlaid({}):  # the file on disk is the one that is replaced, also under --staged
        entries = read(path, root) if os.path.exists(path) else []
    for key, findings, _ in entries:
        has_moved = key.object and key[1:] in present and sources.has_left(key)
        if not (key in counts or has_moved or sources.was_looked_for(key)):
            counts[key] = findings
    folder = os.path.dirname(os.path.realpath(path))
    rows = sorted(
        (key._replace(file=moved_path(key.file, root, folder)), n) for key, n in counts.items()
    )
    lines = [{VERSION_KEY: VERSION}, *({**key._asdict(), "count": n} for key, n in rows)]
    try:
        os.makedirs(folder, exist_ok=True)
        text = "".join(f"{json.dumps(line)}\n" for line in lines)
        storage.write_atomically(os.path.realpath(path), text.encode())
    except OSError as error:
        raise UsageError(f"cannot write the baseline {path}: {error.strerror}") from None
    return counts.total()


class _Sources:
    """What this run can tell about the source that an entry names."""

    def __init__(self, workspace: Workspace, results: Results) -> None:
        self._workspace = workspace
        self._results = results
        self._unused_check = UnusedCheck(workspace, results)
        self._by_file: dict[str, list[LoadedSource]] = defaultdict(list)
        for source in workspace.revision.every_source:
            self._by_file[on_disk(source.file)].append(source)
        self._objects: dict[str, set[str]] = {}

    def has_left(self, key: Key) -> bool:
        """Whether the object is no longer in that source, so that it may have moved."""
        sources = self._by_file.get(key.file)
        if not sources:
            return not os.path.exists(os.path.join(self._workspace.tree.root, key.file))
        if key.file not in self._objects:
            self._objects[key.file] = set(_names_in(sources))
        return key.object not in self._objects[key.file]

    def was_looked_for(self, key: Key) -> bool:
        """Whether this run checked the entry's source, with the entry's rule on."""
        workspace = self._workspace
        sources = self._by_file.get(key.file)
        if not sources:
            is_inside = not key.file.startswith(("../", "<"))
            return is_inside and workspace.selected(key.file) and self.has_left(key)
        rule = workspace.rules.get(key.rule)
        return all(
            source in self._results
            and (rule is None or workspace.rulebook(source.settings.rules).is_on(rule))
            for source in sources
        )

    def is_part_of_change(self, key: Key, baseline: str) -> bool:
        """With --new-only, an entry is left out if neither it nor its source has changed."""
        workspace, sources = self._workspace, self._by_file.get(key.file)
        if not (workspace.options.new_only and workspace.base_tree and sources):
            return True
        is_edited = baseline in workspace.base_tree.changed
        return is_edited or not workspace.revision.changed.isdisjoint(sources)

    def would_show(self, key: Key) -> bool:
        """Whether this run would have the entry's findings, if they were still there."""
        sources = self._by_file.get(key.file) or self._moved_to.get(key.object, [])
        return self.was_looked_for(key) and (
            key.rule not in self._workspace.rules
            or all(self._unused_check.is_conclusive(key.rule, source) for source in sources)
        )

    @cached_property
    def _moved_to(self) -> dict[str, list[LoadedSource]]:
        """The checked sources that the change edits or adds, by the objects in them."""
        revision = self._workspace.revision
        moved_to = defaultdict(list)
        for source in revision.changed & self._results.keys() if revision.base else ():
            for name in _names_in([source]):
                moved_to[name].append(source)
        return moved_to


def _names_in(sources: list[LoadedSource]) -> Iterator[str]:
    for source in sources:
        for (_, kind, namespace, name), _ in source.loaded_entries():
            yield _name(kind, namespace, name)


def _key(source_finding: SourceFinding) -> Key:
    finding, source, _ = source_finding
    name = _name(*finding.subject[1:]) if finding.subject else ""
    file = source.file if source and source.is_built else finding.own_location.file
    return Key(on_disk(file), name, finding.rule)


def _name(kind: str, namespace: str, name: str) -> str:
    return f"{kind} {namespace}/{name}" if namespace else f"{kind} {name}"


def _stale(key: Key, spare: int) -> Fault:
    findings = "a finding" if spare == 1 else f"{spare} findings"
    message = f'the baseline lists {findings} of "{key.rule}" that {key.object or key.file}'
    return Fault("stale-baseline-entry", (), f"{message} no longer has", stage="advice")
