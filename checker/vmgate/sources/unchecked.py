"""What a run leaves unread although it may hold our kinds. Each is listed as not checked."""

import re
from collections.abc import Iterable

from vmgate.findings import NotChecked, Skipped
from vmgate.kinds import GROUPS
from vmgate.sources.tree.files import Selected, Tree


def skipped_files(skipped: Iterable[Skipped], tree: Tree) -> list[NotChecked]:
    """Returns those of the skipped files that name one of our API groups."""
    return [NotChecked(path, why) for path, why in skipped if _names_our_groups(tree.read(path))]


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
    return [NotChecked(f"the submodule {folder[:-1]}", why) for folder in folders]


def _names_our_groups(data: bytes) -> bool:
    if b"\0" in data[:4]:  # UTF-16 or UTF-32
        data = data.replace(b"\0", b"")
    return any(group.encode() in data for group in GROUPS)
