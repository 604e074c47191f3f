"""Seeded mutations of small documents. For a long run: `python -m tests.documents.mutation N`."""

import random
import sys

from vmgate import documents
from vmgate.documents.parsers import builder, plain
from vmgate.values import leaves

SEEDS = [
    """\
# a comment
apiVersion: vmoperator.vmware.com/v1alpha6
metadata:
  name: web  # why
  labels:
    example.com/tier: "1"
    'on': 'it''s'
spec:
  volumes:
  - name: data
    unitNumber: 7
    claim:
      size: 1.5Gi
  -   name: logs
      shared: no
""",
    """\
---
files:
  - path: /etc/motd
    content: |
      one

        two # three
    mode: 0644
  - text: |-
      four
  - |
    five
last: |
  six
""",
    """\
range: {min: 1, max: 32Gi}
list: [a b, "c\\n", 'd', -1, [e], {f: ~, "g": http://h/i}]
empty: []
items:
- {type: Regex, key: "^a[.]"}  # note
- -x
- a:
  - b
  c:
""",
    "base: &b {a: 1}\nuse:\n  <<: *b\n  c: !!str 2\n---\nd: >\n  e\n...\n",
    '{"a": [1, 2.5, "x\\u00e9"],\n\t"b": {"password": null}}\n{"c": true}\n',
]
PIECES = [
    *" \n\n\t-:#,[]{}&*!|>'\"%@`?~._\\/=<+$0a\xe9\xa0\x85\u2028\U0001f600",
    *("  ", "\n  ", "\n    ", ": ", ":\n", "- ", " #", "\n- ", "|\n", "|-", "|+", "<<", "''"),
    *("\n---\n", "\n...\n", "---", "null", "y", "1e3", "0x1", ".inf", "1_0", "{}", "k: v", "\n\n"),
]


def mutants(count, seed=0):
    chance = random.Random(seed)
    for _ in range(count):
        text = chance.choice(SEEDS)
        for _ in range(chance.randint(1, 3)):
            text = _mutated(text, chance) or text
        yield text


def _mutated(text, chance):
    at = chance.randrange(len(text))
    lines = text.splitlines(keepends=True)
    line = chance.randrange(len(lines))
    match chance.randrange(8):
        case 0:
            return text[:at] + text[at + chance.randint(1, 6) :]
        case 1:
            return text[:at]
        case 2:
            lines.insert(line, chance.choice(lines))
        case 3:
            lines[line] = " " * chance.randrange(9) + lines[line].lstrip(" ")
        case 4:
            del lines[line]
        case _:
            return text[:at] + chance.choice(PIECES) + text[at + chance.randrange(2) :]
    return "".join(lines)


def compare_readers(text):
    """How many documents of `text` the line reader took. It must agree with the builder on each."""
    taken = 0
    stream = documents.read_text(text, "vm.yaml", keep_empty=True)
    for document in stream.documents:
        source = stream.text[document.start : document.end]
        for as_text in (False, True):
            if fast := plain.parse(source, as_text=as_text):
                slow = builder.build(source, as_text=as_text)
                assert _typed(fast.value) == _typed(slow.value), source
                assert fast.value is None or fast == slow, source
                taken += not as_text
    return taken


def _typed(value):
    return [(path, type(leaf), leaf) for path, leaf in leaves(value)]


def locate_everything(text):
    stream = documents.read_text(text, "vm.yaml")
    lines = stream.text.split("\n")
    for document in stream.documents:
        for path, _ in leaves(document.value):
            span = documents.locate(stream, document, path)
            assert span.exact, (text, path)
            assert span.column <= len(lines[span.line - 1]), (text, path)
    for problem in stream.problems:
        assert problem.column <= len(lines[problem.line - 1]) + 1, text
    for number, line in enumerate(lines, 1):
        assert len(documents.line_location(stream, "", number, 1).excerpt) == len(line), text


if __name__ == "__main__":
    total = 0
    for number, mutant in enumerate(mutants(int(sys.argv[1]), seed=1)):
        total += compare_readers(mutant)
        if number % 10 == 0:
            locate_everything(mutant)
    print(f"the line reader took {total:,} documents and agreed with the builder on all")
