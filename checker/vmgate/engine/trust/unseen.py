"""What a run could not get from Git: the base, or some files of the checked tree."""

from collections.abc import Iterator

from vmgate.engine.locate import file_findings
from vmgate.engine.workspace import Workspace
from vmgate.findings import Fault, Finding, Location, NotChecked
from vmgate.sources.model import FileFault


def lost_base(workspace: Workspace) -> list[Finding]:
    base, tree, config = workspace.base, workspace.tree, workspace.options.config
    if not base.lost:
        return []
    # A finding needs a file, and the config stands for the whole repo.
    first = next((path for path in tree.files if workspace.selected(path)), ".")
    file = tree.path_of(config.file) if config.file else first
    message = f"{_updates(workspace)} were not checked: {base.lost}"
    fault = Fault("base-not-found", (), message, stage="advice")
    found = file_findings([FileFault(fault, Location(file))], workspace.rulebook_for(file))
    return [finding._replace(help=base.remedy) for finding in found]


def unseen_in_git(workspace: Workspace) -> Iterator[NotChecked]:
    base, tree = workspace.base, workspace.tree
    if base.lost:
        yield NotChecked(_updates(workspace), f"{base.lost}; {base.remedy}")
    if any(workspace.selected(path) for path in tree.checkout.unfetched):
        why = "this partial clone lacks them; run `git sparse-checkout disable`"
        yield NotChecked("the files outside the sparse checkout", why)


def _updates(workspace: Workspace) -> str:
    return "committed updates and deletions" if workspace.base.name else "updates and deletions"
