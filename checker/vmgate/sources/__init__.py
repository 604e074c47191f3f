"""Finds what the cluster will receive: files, Git revisions, Kustomize, Helm, Argo CD and Flux."""

from vmgate.sources.discovery import discover, with_former_builds
from vmgate.sources.loading import load
from vmgate.sources.sniffing import sniff
from vmgate.sources.tree.base import open_base
from vmgate.sources.tree.default_base import find_base
from vmgate.sources.tree.files import BaseTree, Selected, Tree
from vmgate.sources.tree.opening import open_tree

__all__ = [
    "BaseTree",
    "Selected",
    "Tree",
    "discover",
    "find_base",
    "load",
    "open_base",
    "open_tree",
    "sniff",
    "with_former_builds",
]
