"""What a run leaves unread although it may hold our kinds. Each is listed as not checked."""

import re
from collections.abc import Iterable

from vmgate.findings import NotChecked, Skipped
from vmgate.kinds import GROUPS
from vmgate.sources.model import Discovered
from vmgate.sources.tree.files import Selected, Tree

TEMPLATES = (
    *(".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".gotmpl", ".tftpl", ".template"),
    *(".erb", ".mustache", ".hbs", ".envsubst", ".in"),
)
_LANGUAGES = (".jsonnet", ".libsonnet", ".cue", ".dhall", ".pkl", ".k", ".star", ".nix", ".tf")


def unrendered(tree: Tree, discovered: Discovered, selected: Selected) -> list[Skipped]:
    """Returns the templates and programs that name one of our groups, and that nothing reads."""
    found = [p for p in tree.paths if p.lower().endswith(TEMPLATES + _LANGUAGES) and selected(p)]
    if not found:
        return []
    sources = (*discovered.sources, *discovered.unneeded)
    known = {path for source in sources for path in (source.path, *source.inputs)}
    known.update(entry.file for entry in discovered.skipped)
    known.update(each.file for each in discovered.not_checked)
    why = "vmgate does not render this kind of file; check its output, and list it under `exclude`"
    return [
        Skipped(path, why)
        for path in tree.filter.included(found)
        if path not in known and _names_our_groups(tree.read(path))
    ]


def skipped_files(skipped: Iterable[Skipped], tree: Tree) -> list[NotChecked]:
    """Returns those of the skipped files that name one of our API groups."""
    return [
        NotChecked(path, why, path) for path, why in skipped if _names_our_groups(tree.read(path))
    ]


def submodules(tree: Tree, selected: Selected) -> list[NotChecked]:
    """Returns the selected submodules that the config does not exclude."""
    if not tree.lists(".gitmodules"):
        return []
    text = tree.read(".gitmodules").decode(errors="replace")
    declared = re.findall(r'(?im)^[ \t]*path[ \t]*=[ \t]*(?:"(.*)"|([^#;\n]*))', text)
    paths = {(quoted or plain.strip()).rstrip("/") for quoted, plain in declared}
    # Git lists a submodule like a file. Without Git, nothing of it is listed.
    found = (p for p in paths if not tree.is_folder(p) and (tree.lists(p) or not tree.in_git))
    folders = tree.filter.included([f"{path}/" for path in sorted(found) if selected(path)])
    why = "vmgate does not enter submodules; check it on its own, and list it under `exclude`"
    return [NotChecked(f"the submodule {folder[:-1]}", why, folder[:-1]) for folder in folders]


def _names_our_groups(data: bytes) -> bool:
    if b"\0" in data[:4]:  # UTF-16 or UTF-32
        data = data.replace(b"\0", b"")
    return any(group.encode() in data for group in GROUPS)
