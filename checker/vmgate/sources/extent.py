"""Tells from a source's text where its objects may be, without parsing or building it.

The answer may name too much, but never too little.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vmgate.kinds import CLUSTER_SCOPED_KINDS
from vmgate.sources.model import Source
from vmgate.sources.recipes import HelmRecipe, KustomizeRecipe
from vmgate.sources.tree.files import Tree
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES

# The group is empty where the value is anything but a plain name.
_VALUE = rb"""["']?[ \t]*:(?:[ \t]*["']?([a-z0-9][\w.-]*)["']?[ \t]*(?:[,}\r\n#]|\Z))?"""
_NAMESPACE_KEY = re.compile(rb"namespace" + _VALUE)
# A patch or a template can set the field without spelling it as a key, and Kustomize ignores case.
_NAMESPACE_WORD = re.compile(rb"""\b(?:namespace\b|(?i:namespace)(?=["']?:))(?:%b)?""" % _VALUE)
_RELEASE_NAMESPACE = re.compile(rb"\{\{-? *\$?\.Release\.Namespace *(?:\| *quote *)?-?\}\}")
_COMMENT = re.compile(rb"(?m)^[ \t]*#.*")

_TOP_KIND = re.compile(rb"\nkind: *(\w+) *\r?\n")
_TOP_NAMESPACE = re.compile(rb"(?m)^namespace: *[\"']?[a-z0-9]")
_OWN_NAMESPACE = re.compile(
    rb"\nmetadata: *(?:\{[^{}\n]*\b|\r?\n(?=( +))(?:\1.*\n)*?\1)namespace: *(?!null\b)[a-z0-9]"
)
_WITHOUT_NAMESPACE = frozenset(kind.encode() for kind in CLUSTER_SCOPED_KINDS)


class Extent(NamedTuple):
    """Where a source may have objects."""

    namespaces: frozenset[str] | None  # None for any; "" is for an object that gets none
    texts: Sequence[bytes] | None  # None if they do not tell its kinds

    def may_be_in(self, namespace: str) -> bool:
        return self.namespaces is None or namespace in self.namespaces

    def may_have_kind(self, kind: str) -> bool:
        word = kind.encode(errors="replace")
        return self.texts is None or any(
            word in text and word in (_top_kinds(b"\n" + text) or text) for text in self.texts
        )


ANYWHERE = Extent(None, None)


def extent_of(source: Source, tree: Tree, content: bytes) -> Extent:
    """`content` is that of the source's file, unless it is built."""
    text = b"\n" + content
    if source.recipe is None:
        texts: Sequence[bytes] = (content,)
        named, is_placed = _NAMESPACE_KEY.findall(text), _has_own_namespaces(text)
    else:
        texts = list(_texts_of_build(source, tree))
        text = b"\n".join(texts)
        named, is_placed = _named_in_build(text), _sets_namespace(source, tree)
    if source.gaps or b"\0" in text:  # UTF-16, or a packed chart
        return ANYWHERE
    if b"" in named:
        return Extent(None, texts)
    namespaces = set(map(bytes.decode, named))
    if source.options and source.options.namespace:
        namespaces.add(source.options.namespace)
    if not is_placed:
        namespaces.add(source.unit.namespace or source.settings.namespace or "")
    if isinstance(source.recipe, HelmRecipe):
        release = source.recipe.namespace
        namespaces.update([release] if release else ["", "default"])
    return Extent(frozenset(namespaces), texts)


def _top_kinds(text: bytes) -> list[bytes]:
    """Gives the kind of each document, or nothing unless all of them are plain to see.

    The text starts with a line end, since a search for that is far quicker than one for `^`.
    """
    kinds = _TOP_KIND.findall(text)
    is_whole = len(kinds) == text.count(b"\n---", 1) + 1 and b"List" not in b"".join(kinds)
    return kinds if is_whole else []


def _has_own_namespaces(text: bytes) -> bool:
    """Says whether every object of a file is seen to name its namespace, or to need none."""
    kinds = _top_kinds(text)
    if _WITHOUT_NAMESPACE.issuperset(kinds):
        return bool(kinds)
    return len(kinds) <= len(_OWN_NAMESPACE.findall(text))


def _texts_of_build(source: Source, tree: Tree) -> Iterator[bytes]:
    """Of the deployer's own file, only the part that is in the recipe counts."""
    recipe = source.recipe
    assert recipe
    declaring = recipe.declaration and recipe.declaration.file
    for path in source.inputs:
        if path != declaring and not path.endswith((".md", "/NOTES.txt")):
            yield tree.read(path)
    if isinstance(recipe, KustomizeRecipe):
        parts: list[object] = [recipe.edits, recipe.own]
    else:
        parts = [*(each.inline for each in recipe.values), *recipe.settings, *recipe.file_settings]
        yield from (tree.read(path) for _, path in recipe.file_settings)
    for part in filter(None, parts):
        yield str(part).replace("\\n", "\n").encode(errors="replace")


def _named_in_build(text: bytes) -> list[bytes]:
    text = _RELEASE_NAMESPACE.sub(b"default", _COMMENT.sub(b"", text))
    return _NAMESPACE_WORD.findall(text)


def _sets_namespace(source: Source, tree: Tree) -> bool:
    """Says whether an overlay puts all of its objects into a namespace."""
    if not isinstance(source.recipe, KustomizeRecipe):
        return False
    if (source.recipe.edits or {}).get("namespace"):
        return True
    tops = (f"{source.path}/{name}".lstrip("/") for name in KUSTOMIZATION_NAMES)
    return any(_TOP_NAMESPACE.search(tree.read(top)) for top in tops if top in source.inputs)
