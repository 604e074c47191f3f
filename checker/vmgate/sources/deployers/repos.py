"""Tells the URLs of this repo from those of others."""

import re
from collections.abc import Callable, Iterable, Iterator

from vmgate import fields
from vmgate.sources.model import Manifest
from vmgate.sources.tree.files import Tree


def address(url: str) -> str:
    """The same for a repo's HTTPS and SSH URLs."""
    bare = re.sub(r"^(?:[a-z+]+://)?(?:[^/@]*@)?", "", url.strip().lower())
    return re.sub(r":(?:\d+/)?", "/", bare).rstrip("/").removesuffix(".git")


def urls_with_a_folder_here(
    deployers: Iterable[Manifest], named: Callable[[str, str], list[Manifest]], tree: Tree
) -> Iterator[str]:
    """`named` finds Flux's sources by kind and name."""
    for manifest in deployers:
        spec = fields.mapping(manifest.value, "spec")
        for source in (spec, spec.get("source"), *fields.items(spec, "sources")):
            folder = fields.joined("", fields.text(source, "path").lstrip("/"))
            if folder and tree.is_folder(folder):
                yield fields.text(source, "repoURL")
                for found in named("GitRepository", fields.text(source, "sourceRef", "name")):
                    yield fields.text(found.value, "spec", "url")
