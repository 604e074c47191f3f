"""Tells from a source's text where its objects may be, without parsing or building it.

The answer errs towards naming too much. docs/changes.md says what a text cannot show.
"""

import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from vmgate import fields
from vmgate.kinds import CLUSTER_SCOPED_KINDS
from vmgate.sources.model import Source
from vmgate.sources.recipes import HelmRecipe, KustomizeRecipe, Recipe
from vmgate.sources.tree.files import Tree
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES

# The group is empty where the value is anything but a plain name.
_VALUE = rb"""["']?[ \t]*:(?:[ \t]*["']?([a-z0-9][\w.-]*)["']?[ \t]*(?:[,}\r\n#]|\Z))?"""
_NAMESPACE_KEY = re.compile(rb"namespace" + _VALUE)
# A patch or a template can set the field without spelling it as a key, and Kustomize ignores case.
_NAMESPACE_WORD = re.compile(rb"""\b(?:namespace\b|(?i:namespace)(?=["']?:))(?:%b)?""" % _VALUE)
_RELEASE_NAMESPACE = re.compile(rb"\{\{-? *\$?\.Release\.Namespace *(?:\| *quote *)?-?\}\}")
# A comment, and a field that is only read, as a Pod does with its own namespace.
_HARMLESS = re.compile(rb"""(?m)^[ \t]*#.*|fieldPath: *["']?metadata\.namespace\b""")
# Of all that a kustomization does, only these come after it has set the namespace.
_LATER_STEP = re.compile(rb"(?i)replacements|transformers|patchesJson6902")
_COMPUTED_NAME = re.compile(
    rb"""(?i)name(?:Prefix|Suffix)|replacements|transformers|\{[{%]|(?:name|value)["']?:\s*.*\$"""
)
# A template expression where the metadata is. One in a block of user data is indented further.
_OPEN_METADATA = re.compile(rb"\n(?:metadata: *| {0,2})(?:\{[{%]|<%|#@|\$\{)")

_TOP_KIND = re.compile(rb"\nkind: *(\w+) *\r?\n")
_TOP_NAMESPACE = re.compile(rb"(?m)^namespace: *(?!null\b)[\"']?[a-z0-9]")
_OWN_NAMESPACE = re.compile(
    rb"\nmetadata: *(?:\{[^{}\n]*\b|\r?\n(?=( +))(?:\1.*\n)*?\1)namespace: *(?!null\b)[a-z0-9]"
)
_WITHOUT_NAMESPACE = frozenset(kind.encode() for kind in CLUSTER_SCOPED_KINDS)


class Extent(NamedTuple):
    """Where a source may have objects."""

    namespaces: frozenset[str] | None  # None for any; "" is for an object that gets none
    texts: Sequence[bytes] | None  # None if they do not tell its kinds
    is_confined: bool = False  # an overlay's last word is to put everything into its namespace

    def may_be_in(self, namespace: str) -> bool:
        return self.namespaces is None or namespace in self.namespaces

    def may_have_kind(self, kind: str) -> bool:
        word = kind.encode(errors="replace")
        return self.texts is None or any(
            word in text and word in (_top_kinds(b"\n" + text) or text) for text in self.texts
        )

    def may_have_name(self, name: str) -> bool:
        """Says whether a Namespace object may have this name."""
        word = name.encode(errors="replace")
        if self.texts is None or any(word in text for text in self.texts):
            return True
        return not self.is_confined and any(map(_COMPUTED_NAME.search, self.texts))


ANYWHERE = Extent(None, None)


def extent_of(source: Source, tree: Tree, content: bytes) -> Extent:
    """`content` is that of the source's file, unless it is built."""
    texts = _texts_of_build(source, tree) if source.recipe else [content]
    text = b"\n".join([b"", *texts])
    if source.gaps or b"\0" in text:  # UTF-16, or a packed chart
        return ANYWHERE
    is_confined = False
    match source.recipe:
        case HelmRecipe(namespace=release):
            own = (release or "default").encode(errors="replace")
            named = _named_in_build(own.join(_RELEASE_NAMESPACE.split(text)))
            named.append(own)
            is_placed = False
        case KustomizeRecipe(edits=edits):
            top = _top_layers(source, tree)
            is_placed = bool((edits or {}).get("namespace") or _TOP_NAMESPACE.search(top))
            is_confined = is_placed and not _LATER_STEP.search(top)
            named = _named_in_build(top if is_confined else text)
        case None:
            named, is_placed = _NAMESPACE_KEY.findall(text), _has_own_namespaces(text)
            if not is_placed and _OPEN_METADATA.search(text):
                named.append(b"")
    if b"" in named:
        return Extent(None, texts)
    namespaces = set(map(bytes.decode, named))
    if source.options and source.options.namespace:
        namespaces.add(source.options.namespace)
    if not is_placed:
        namespaces.add(source.unit.namespace or source.settings.namespace or "")
    return Extent(frozenset(namespaces), texts, is_confined)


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


def _texts_of_build(source: Source, tree: Tree) -> list[bytes]:
    """Of the deployer's own file only the recipe counts, unless the file may be a resource too."""
    recipe = source.recipe
    assert recipe
    declaring = recipe.declaration and recipe.declaration.file
    paths = (p for p in source.inputs if p != declaring and not p.endswith((".md", "/NOTES.txt")))
    texts = [*map(tree.read, paths), *_texts_of_recipe(recipe)]
    if declaring and isinstance(recipe, KustomizeRecipe):
        name = posixpath.basename(declaring).encode(errors="replace")
        if any(name in text for text in texts):
            texts.append(tree.read(declaring))
    return texts


def _texts_of_recipe(recipe: Recipe) -> list[bytes]:
    if isinstance(recipe, KustomizeRecipe):
        parts: list[object] = [recipe.edits, recipe.own]
    else:
        parts = [*(each.inline for each in recipe.values), *recipe.settings, *recipe.file_settings]
    return [str(part).replace("\\n", "\n").encode(errors="replace") for part in parts if part]


def _top_layers(source: Source, tree: Tree) -> bytes:
    """Gives the text of an overlay's own kustomization, and of what its deployer adds."""
    assert source.recipe
    tops = (fields.joined(source.path, name) for name in KUSTOMIZATION_NAMES)
    texts = [tree.read(top) for top in tops if top in source.inputs]
    return b"\n".join([*texts, *_texts_of_recipe(source.recipe)])


def _named_in_build(text: bytes) -> list[bytes]:
    return _NAMESPACE_WORD.findall(_HARMLESS.sub(b"", text))
