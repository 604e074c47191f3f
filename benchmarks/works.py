"""The rows of the benchmark: for each a repo, an edit to it, and what vmgate and its peer run."""

import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.estate import write_estate
from benchmarks.fleet import write_fleet
from benchmarks.processes import do

_GIT = ("git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")

# Each script gets the command of kubeconform as its arguments.
_EACH_FILE = r"""exec "$@" -ignore-filename-pattern '\.vmgate' ."""
# Without the network kubeconform has no schema of a core kind, so it skips the estate's two.
_EACH_BUILD = r"""
{ printf 'kustomize build %s\n' apps/*/overlays/*; printf 'helm template %s\n' charts/*; } |
  xargs -P 2 -I BUILD bash -o pipefail -c 'BUILD | "$@" -skip Secret,PersistentVolumeClaim' - "$@"
"""


class Repo(NamedTuple):
    name: str
    write: Callable[[Path], object]
    peer: str = _EACH_FILE
    is_in_git: bool = False


class Work(NamedTuple):
    title: str
    repo: Repo
    options: Sequence[str] = ()
    edited: str = ""  # a pattern of the files to edit before each run
    rounds: int = 5


_ESTATE = Repo("estate", partial(write_estate, apps=50), _EACH_BUILD)
_FLEET = Repo("fleet", partial(write_fleet, count=10_000))
_GIT_ESTATE = _ESTATE._replace(name="estate-in-git", is_in_git=True)
_GIT_FLEET = _FLEET._replace(name="fleet-in-git", is_in_git=True)
_BASE = ("--base", "HEAD")
_CHANGED = (*_BASE, "--changed", "--no-cache")
_ONE_APP = "apps/app025/base/vms.yaml"

WORKS = {
    "estate-changed": Work(
        "The estate, one app edited, `--changed --no-cache`", _GIT_ESTATE, _CHANGED, _ONE_APP
    ),
    "estate-warm": Work(
        "The estate, one app edited since the last run", _GIT_ESTATE, _BASE, _ONE_APP
    ),
    "estate-cold": Work("The estate, all of it, `--no-cache`", _ESTATE, ["--no-cache"]),
    "fleet-changed": Work(
        "10,000 VMs, ten files edited, `--changed --no-cache`",
        _GIT_FLEET,
        _CHANGED,
        "*/*-00?500.yaml",  # in ten namespaces
    ),
    "fleet-warm": Work(
        "10,000 VMs, one file edited since the last run", _GIT_FLEET, _BASE, "*/*-005000.yaml"
    ),
    "fleet-cold": Work("10,000 VMs, all of them, `--no-cache`", _FLEET, ["--no-cache"]),
    "one": Work("One VM, whole process", Repo("one", partial(write_fleet, count=1)), rounds=31),
    "hook": Work(
        "The hook on 20 VMs, one file edited",
        Repo("twenty-in-git", partial(write_fleet, count=20), is_in_git=True),
        ["--staged", "--changed", "--quiet"],
        "*/*-000007.yaml",
        rounds=31,
    ),
}


def unedited(repo: Repo, folder: Path) -> Path:
    """Writes the repo into the folder, or undoes the edits to the one that is there."""
    root = folder / repo.name
    if not root.exists():
        draft = folder / f"{repo.name}.draft"  # so that an interrupted run leaves no half repo
        repo.write(draft)
        if repo.is_in_git:
            do(*_GIT, "init", "--quiet", "--initial-branch=main", draft)
            do(*_GIT, "-C", draft, "add", "--all")
            do(*_GIT, "-C", draft, "-c", "gc.auto=0", "commit", "--quiet", "--message=base")
        draft.rename(root)
    if repo.is_in_git:
        do(*_GIT, "-C", root, "reset", "--quiet", "--hard")
    return root


def edit(work: Work, root: Path) -> None:
    """Gives each VM of the edited files a label with a value that no cache has seen."""
    if not work.edited:
        return
    label = f"edit: e{time.time_ns()}"
    for file in root.glob(work.edited):
        text = re.sub(r"edit: e\d+(, |\n    )", "", file.read_text())
        text = text.replace("labels: {", f"labels: {{{label}, ")
        file.write_text(text.replace("labels:\n", f"labels:\n    {label}\n"))
    if "--staged" in work.options:
        do(*_GIT, "-C", root, "add", "--all")
