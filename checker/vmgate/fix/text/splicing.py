"""From edits of one document's value to the smallest edits of its text.

Rare YAML can defeat this, so the caller reads the result back and compares.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from vmgate.documents.outline import Entry, OutlineNode
from vmgate.findings import Edit
from vmgate.fix.text.notation import block, inline
from vmgate.fix.text.pieces import Splice
from vmgate.values import FieldPath, Object, put

_PROPERTIES = re.compile(r"(?:[&!][^\s,\]}]*\s*)*")  # an anchor, a tag
_COMMA = re.compile(r"(?:\s|#.*)*+(,[ \t]*)")
_REST_OF_LINE = re.compile(r"[ \t]*+,?[ \t]*+(?:#.*)?\n")
_ALIAS = re.compile(r"\s*:\s*\*[^\s,\]}]+")


def splices(source: str, root: OutlineNode, edits: Sequence[Edit]) -> list[Splice]:
    """In order. `source` ends in a line feed, and no edit lies within another."""
    text = Text(source, root)
    found: list[Splice] = []
    removed: dict[FieldPath, set[str | int]] = defaultdict(set)
    added: dict[FieldPath, Object] = {}
    for action, path, value in edits:
        entries = trail(root, path)
        if len(entries) < len(path):
            parent, rest = path[: len(entries)], path[len(entries) :]
            added[parent] = put(added.get(parent, {}), rest, value)
        elif action == "remove":
            removed[path[:-1]].add(path[-1])
        elif action == "rename":
            assert entries[-1].key
            found += text.rewritten(entries[-1].key, value)
        else:
            found += text.assigned(entries[-1], value)
    # Where two mappings end on one line, what is added to the inner one comes first.
    for parent in sorted(dict.fromkeys([*removed, *added]), key=len, reverse=True):
        holder = (Entry("", None, root), *trail(root, parent))[-1]
        found += text.refilled(holder, removed[parent], added.get(parent, {}))
    return sorted(found, key=lambda splice: splice[:2])


def trail(root: OutlineNode, path: FieldPath) -> list[Entry]:
    """The entries on the way, as far as the document has them."""
    entries = []
    for step in path:
        if step not in root.by_step:
            break
        entries.append(root.by_step[step])
        root = entries[-1].value
    return entries


def is_shared(root: OutlineNode, path: FieldPath) -> bool:
    """Whether the way leads through an alias, a merge key, or an anchor that one of them uses."""
    shared = _shared_nodes(root)
    return any(node in shared for entry in trail(root, path) for node in entry[1:])


@lru_cache(maxsize=8)
def _shared_nodes(root: OutlineNode) -> set[OutlineNode]:
    uses: Counter[OutlineNode] = Counter()
    merged = []
    waiting = [root]
    while waiting:
        for step, key, value in waiting.pop().entries:
            uses.update(filter(None, (key, value)))
            if uses[value] == 1:
                waiting.append(value)
            if step == "<<":
                merged += [item.value for item in value.entries if item.key is None] or [value]
    shared = {node for node, count in uses.items() if count > 1}
    return shared.union(entry.key for node in merged for entry in node.entries if entry.key)


class Text:
    """The text of one document, and the splices that edit it."""

    def __init__(self, source: str, root: OutlineNode) -> None:
        self.source = source
        first_key = root.entries[0].key if root.entries else None
        is_json = self.is_flow(root) and (first_key is None or first_key.style == '"')
        self.quote = '"' if is_json else ""

    def rewritten(self, scalar: OutlineNode, value: Any) -> list[Splice]:
        start, end = self._content_start(scalar), scalar.end
        old = self.source[start:end]
        if not scalar.style and isinstance(value, str) and _is_only_retyped(old, value):
            return [Splice(start, start, '"'), Splice(end, end, '"')]
        new = inline(value, scalar.style if scalar.style in ("'", '"') else self.quote)
        if old[1:-1] == new and scalar.style:
            return [Splice(start, start + 1), Splice(end - 1, end)]
        return [Splice(start, end, new if old else f" {new}")]

    def assigned(self, entry: Entry, value: Any) -> list[Splice]:
        node = entry.value
        if node.text is not None and node.style not in ("|", ">"):
            return self.rewritten(node, value)
        items = [item.value.text for item in node.entries if item.key is None]
        if items and None not in items and isinstance(value, list) and value[:-1] == items:
            return [self._appended(node, value[-1])]
        new, end = inline(value, self.quote), self.end(entry)
        if node.text is not None or self.is_flow(node) or entry.key is None:
            return [Splice(self._content_start(node), end, new)]
        colon = self.source.index(":", entry.key.end) + 1
        below = Splice(self.next_line(colon), self.next_line(end))
        return [Splice(colon, colon, f" {new}"), below]

    def refilled(self, holder: Entry, removed: set[str | int], added: Object) -> list[Splice]:
        """Takes entries out of one mapping or list, and puts others in."""
        node = holder.value
        kept = [entry for entry in node.entries if entry.step not in removed]
        gone = [entry for entry in node.entries if entry.step in removed]
        if not kept:
            return self.assigned(holder, [] if gone and gone[0].key is None else added)
        if self.is_flow(node):
            return [*self._cut_from_flow(gone, kept[-1]), *self._add_to_flow(kept[-1], added)]
        cuts = [self._cut_from_block(entry) for entry in gone]
        if not added:
            return cuts
        column = self.column(self._start(kept[0]))
        step = column - self.column(holder.key.start) if holder.key else 2
        below = self.next_line(self.end(kept[-1]))
        return [*cuts, Splice(below, below, block(added, " " * column, " " * step))]

    def _appended(self, items: OutlineNode, value: Any) -> Splice:
        last = items.entries[-1]
        new, end = inline(value, self.quote), self.end(last)
        if self.is_flow(items):
            return Splice(end, end, f", {new}")
        indent = " " * self.column(self.source.rfind("-", 0, last.value.start))
        return Splice(self.next_line(end), self.next_line(end), f"{indent}- {new}\n")

    def _cut_from_block(self, entry: Entry) -> Splice:
        start = entry.key.start if entry.key else self.source.rfind("-", 0, entry.value.start)
        line, below = start - self.column(start), self.next_line(self.end(entry))
        dash = self.source[line:start].rstrip()  # of the item that this is the first field of
        return Splice(line + len(dash), below - 1) if dash else Splice(line, below)

    def _cut_from_flow(self, gone: list[Entry], last: Entry) -> Iterator[Splice]:
        for entry in gone:
            start, end = self._start(entry), self.end(entry)
            comma = _COMMA.match(self.source, end)
            if self._is_alone(entry):
                yield Splice(start - self.column(start), self.next_line(end))
            else:
                yield Splice(start, comma.end() if comma else end)
            is_last = not comma
            if is_last and (dangling := _COMMA.match(self.source, self.end(last))):
                ends_line = _REST_OF_LINE.match(self.source, dangling.end())
                yield Splice(
                    dangling.start(1), dangling.start(1) + 1 if ends_line else dangling.end()
                )

    def _add_to_flow(self, last: Entry, added: Object) -> Iterator[Splice]:
        quote = '"' if last.key and last.key.style == '"' else self.quote
        start, end = self._start(last), self.end(last)
        for key, value in added.items():
            pair = f"{inline(key, quote)}: {inline(value, quote)}"
            if self._is_alone(last):  # above the last line, which then needs no comma
                line = start - self.column(start)
                yield Splice(line, line, f"{self.source[line:start]}{pair},\n")
            else:
                yield Splice(end, end, f", {pair}")

    def _start(self, entry: Entry) -> int:
        return (entry.key or entry.value).start

    def end(self, entry: Entry) -> int:
        """Where its content ends. The parser ends a block only at whatever comes next."""
        _, key, node = entry
        if key and (alias := _ALIAS.match(self.source, key.end)):
            return alias.end()
        if node.entries and not self.is_flow(node):
            return self.end(node.entries[-1])
        return node.start + len(self.source[node.start : node.end].rstrip())

    def _content_start(self, node: OutlineNode) -> int:
        properties = _PROPERTIES.match(self.source, node.start, node.end)
        return properties.end() if properties else node.start

    def is_flow(self, node: OutlineNode) -> bool:
        return self.source.startswith(("{", "["), self._content_start(node))

    def _is_alone(self, entry: Entry) -> bool:
        start = self._start(entry)
        return bool(_REST_OF_LINE.match(self.source, self.end(entry))) and not (
            self.source[start - self.column(start) : start].strip()
        )

    def column(self, offset: int) -> int:
        return offset - self.source.rfind("\n", 0, offset) - 1

    def next_line(self, offset: int) -> int:
        return self.source.index("\n", offset) + 1


def _is_only_retyped(written: str, value: str) -> bool:
    return written == value and inline(value) != value and not set(value) & set('"\\')
