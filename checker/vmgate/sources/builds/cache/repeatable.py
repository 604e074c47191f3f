"""Tells whether a chart gives the same output whenever its files are the same."""

import re

from vmgate.sources.model import Source
from vmgate.sources.tree.files import Tree

# The words of Go's templates, and those functions of Sprig 3.3 and Helm 4.2 whose result depends on
# their arguments alone. A function that is missing here only costs a render. Left out on purpose:
# all that use the clock, the time zone, chance or the network; `keys` and `values`, whose order is
# random; `lookup`; and `tpl`, which runs text that may be put together from anything.
_REPEATABLE_WORDS = b"""
    block break continue define else end false if nil range template true with
    and eq ge gt html index js le len lt ne not or print printf println slice urlquery
    fail include required
    abbrev abbrevboth camelcase cat contains hasPrefix hasSuffix indent initials kebabcase lower
    nindent nospace plural quote repeat replace snakecase squote substr swapcase title trim trimAll
    trimPrefix trimSuffix trimall trunc untitle upper wrap wrapWith
    join sortAlpha split splitList splitn
    atoi float64 int int64 toDecimal toString toStrings
    add add1 add1f addf biggest ceil div divf floor max maxf min minf mod mul mulf round seq sub
    subf until untilStep
    all any coalesce default empty ternary deepCopy deepEqual kindIs kindOf typeIs typeIsLike typeOf
    fromJson fromJsonArray fromYaml fromYamlArray toJson toPrettyJson toRawJson toYaml toYamlPretty
    append chunk compact concat first has initial last list prepend push rest reverse tuple uniq
    without dict dig get hasKey merge mergeOverwrite omit pick pluck set unset
    adler32sum b32dec b32enc b64dec b64enc sha1sum sha256sum sha512sum
    base clean dir ext isAbs semver semverCompare urlJoin urlParse
    regexFind regexFindAll regexMatch regexQuoteMeta regexReplaceAll regexReplaceAllLiteral
    regexSplit
"""
_REPEATABLE = frozenset(_REPEATABLE_WORDS.split())

# A string, a character or a comment. Helm refuses one that is never closed.
_LITERAL = rb""""(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?|`[^`]*+`?|/\*.*?(?:\*/|\Z)"""
_ACTION = re.compile(rb"\{\{((?:%b|[^}]|\}(?!\}))*+)" % _LITERAL, re.DOTALL)
_FUNCTION = re.compile(rb"%b|(?<![\w.$])([^\W\d]\w*)" % _LITERAL, re.DOTALL)
# What these give can depend on the order of a Go map.
_UNORDERED = re.compile(rb"\.(?:AsConfig|AsSecrets|APIVersions(?!\.Has\b))")


def is_repeatable(chart: Source, tree: Tree) -> bool:
    """A chart with a packed dependency is in doubt, and so it is not."""
    if any(path.endswith(".tgz") for path in chart.inputs):
        return False
    templates = (tree.read(path) for path in chart.inputs if "/templates/" in f"/{path}")
    actions = {action for template in templates for action in _ACTION.findall(template)}
    return all(map(_is_repeatable_action, actions))


def _is_repeatable_action(action: bytes) -> bool:
    # Many functions have a twin, such as `mustToJson`, that differs only in how it fails.
    names = (_without_must(name) for name in _FUNCTION.findall(action) if name)
    return _REPEATABLE.issuperset(names) and not _UNORDERED.search(action)


def _without_must(name: bytes) -> bytes:
    return name[4:5].lower() + name[5:] if name.startswith(b"must") else name
