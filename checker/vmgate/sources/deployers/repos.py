"""Tells the URLs of this repo from those of others."""

import re
from collections.abc import Callable, Iterable, Iterator

from vmgate import fields
from vmgate.sources.model import Manifest
from vmgate.sources.tree import git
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


def remote_addresses(tree: Tree) -> set[str]:
    """The addresses of this clone's remotes. One that is a local folder says nothing."""
    if not tree.in_git:
        return set()
    try:
        answer = git.ask(tree.root, "config", "--get-regexp", r"^remote\..*\.url$")
    except git.GitError:  # also if there is none
        return set()
    urls = (line.partition(" ")[2] for line in answer.decode(errors="replace").splitlines())
    return {address(url) for url in urls if re.match(r"(?!file:)[\w.@+-]{2,}:", url)}


def may_have_root_here(url: str, remotes: set[str], likely: set[str]) -> bool:
    """Whether a URL whose only path is the root may be this repo's.

    A fork or a mirror has another address than the repo that is deployed, but usually its name.
    """
    wanted = address(url)
    if not (remotes or likely) or wanted in likely:
        return True
    return any(wanted.rpartition("/")[2] == remote.rpartition("/")[2] for remote in remotes)
