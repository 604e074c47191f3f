"""Makes the steps of each part in the text of its file, in memory."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from vmgate import documents
from vmgate.documents.lines import split_lines
from vmgate.documents.outline import outline
from vmgate.fix.text.drafts import Draft, Drafts
from vmgate.fix.text.pieces import Splice, spliced
from vmgate.fix.text.splicing import trail
from vmgate.fix.text.steps import Step, Uneditable, restructured
from vmgate.migrate.model import Passage, Rewrites
from vmgate.values import dig


class Editor:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read = read  # takes a real path
        self._drafts: dict[str, Draft] = {}
        self._texts: dict[str, str] = {}  # by the repr of a document's rewrites

    def check(self, rewrites: Rewrites) -> None:
        """Raises Uneditable unless the files can take these."""
        for (file, number), own in _by_document(rewrites).items():
            if any(dig(each.value, "sops", "mac") for each in self._draft(file).stream.documents):
                raise Uneditable("its file is encrypted with SOPS, and an edit would break its MAC")
            if not os.access(file, os.W_OK):
                raise Uneditable("a file that must change is read-only")
            self._rewritten(file, number, own)

    def drafts(self, rewrites: Rewrites) -> Drafts:
        splices: dict[str, list[Splice]] = defaultdict(list)
        for (file, number), own in sorted(_by_document(rewrites).items()):
            stream = self._draft(file).stream
            start, end = stream.documents[number][2:4]
            new = self._rewritten(file, number, own)
            splices[file] += _changed_lines(stream.text[start:end], new, start)
        return {file: self._draft(file).with_splices(found) for file, found in splices.items()}

    def _draft(self, file: str) -> Draft:
        if file not in self._drafts:
            try:
                self._drafts[file] = Draft.of(file, self._read(file))
            except UnicodeDecodeError:
                raise Uneditable("its file is not valid Unicode") from None
        return self._drafts[file]

    def _rewritten(self, file: str, number: int, rewrites: Rewrites) -> str:
        key = repr(rewrites)
        if key not in self._texts:
            stream = self._draft(file).stream
            text = stream.text[slice(*stream.documents[number][2:4])]
            for part, steps in rewrites.items():
                if part.inline is None:
                    text = restructured(text, file, (_below(part, step) for step in steps))
                else:
                    text = _with_inline_patch(text, part, part.inline, steps)
            self._texts[key] = text
        return self._texts[key]


def _by_document(rewrites: Rewrites) -> dict[tuple[str, int], Rewrites]:
    grouped: dict[tuple[str, int], Rewrites] = defaultdict(dict)
    for part, steps in rewrites.items():
        grouped[part.file, part.document][part] = steps
    return grouped


def _below(part: Passage, step: Step) -> Step:
    value = (*part.at, *step.value) if step.action == "move" else step.value
    return step._replace(path=(*part.at, *step.path), value=value)


def _with_inline_patch(text: str, part: Passage, number: int, steps: tuple[Step, ...]) -> str:
    old = dig(documents.read_text(text, part.file).documents[0].value, *part.at)
    start, end = documents.read_text(old, "").documents[number][2:4]
    new = old[:start] + restructured(old[start:end], "", steps) + old[end:]
    node = trail(outline(text, 0, len(text)), part.at)[-1].value
    if node.style != "|":
        return restructured(text, part.file, [Step("set", part.at, new)])
    first = text.index("\n", node.start) + 1
    written, lines = split_lines(text[first:]), old.rstrip("\n").split("\n")
    indent = next(
        " " * (len(outer.rstrip("\n")) - len(inner))
        for outer, inner in zip(written, lines, strict=False)
        if inner
    )
    last = first + len("".join(written[: len(lines)]).removesuffix("\n"))
    body = "\n".join(line and indent + line for line in new.rstrip("\n").split("\n"))
    return spliced(text, [Splice(first, last, body)])


def _changed_lines(old: str, new: str, offset: int) -> Iterator[Splice]:
    before, after = (split_lines(text.removesuffix("\n") + "\n") for text in (old, new))
    starts = list(accumulate(map(len, before), initial=offset))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield Splice(starts[start], starts[end], "".join(after[new_start:new_end]))
