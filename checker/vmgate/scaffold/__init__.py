"""The files that `vmgate init` proposes for a repo."""

import contextlib
import json
import os
import textwrap
from collections.abc import Collection, Iterator

from vmgate.config.model import CONFIG_NAMES
from vmgate.errors import UsageError
from vmgate.folders import MANIFEST_EXTENSIONS
from vmgate.inventory.cluster_files.snapshot import EXTENSION
from vmgate.inventory.cluster_files.state import read_cluster
from vmgate.inventory.default_target import release_serving
from vmgate.releases import LATEST, NEWEST_RELEASED, TARGETS, release_named
from vmgate.scaffold import github, gitlab
from vmgate.scaffold.installation import git_output
from vmgate.scaffold.model import InstallSource, ProposedFile, quoted, read
from vmgate.sources.deployers.artifact import IGNORED_BY_DEFAULT
from vmgate.sources.sniffing import UNRELEASED, sniff_content

_NOT_MANIFESTS = (".vmgate.yaml", ".pre-commit-config.yaml")

_CONFIG = """\
# The release of your Supervisor: {targets}.
target: "{target}"

# Unset, the apply mode comes from the Argo CD or Flux object that owns a file.
# apply: server

# VPC, NSXT or VDS. Unset, what depends on the network provider is not checked.
# network: VPC

# Classes, images, zones and policies, as `vmgate snapshot` saves them.
{cluster}"""
_NO_CLUSTER = f"# cluster:\n#   files: [cluster{EXTENSION}]\n"
_HOOK = """\
- repo: {url}
  rev: {rev}
  hooks:
    - id: vmgate
"""
_SYSTEM_HOOK = """\
- repo: local
  hooks:
    - id: vmgate
      name: vmgate
      entry: vmgate check --staged --changed --quiet
      language: system
      pass_filenames: false
      always_run: true
      verbose: true
      stages: [pre-commit, pre-merge-commit, pre-push, manual]
"""


def propose(
    root: str, source: InstallSource, target: str | None, ci: str | None
) -> tuple[list[ProposedFile], list[str]]:
    """Returns the files for the repo at `root`, the config first, and what to do next."""
    uses_flux = uses_argo = False
    for text in _manifests(root):
        uses_flux = uses_flux or ".toolkit.fluxcd.io/" in text
        uses_argo = uses_argo or "argoproj.io/v1" in text
    ci = ci or _host(root)
    snapshots = _snapshots(root)
    shown = list(set(filter(None, snapshots.values())))
    config = _config(root, target or (shown[0] if len(shown) == 1 else None), snapshots)
    existing = (name for name in CONFIG_NAMES if os.path.lexists(os.path.join(root, name)))
    proposals = [ProposedFile(next(existing, CONFIG_NAMES[0]), config), _hook(source)]
    if ci == "github":
        proposals.append(github.workflow(source))
    if ci == "gitlab":
        proposals += gitlab.files(root, source)
    if uses_flux:
        proposals.append(_sourceignore(ci))

    advice = []
    if len(snapshots) > 1:
        advice.append("give each snapshot to its folders, with `paths` in .vmgate.yaml")
    if target is None and len(shown) != 1:
        advice.append("see that `target` in .vmgate.yaml is the release of your Supervisor")
    if not (uses_flux or uses_argo):
        advice.append("set `apply` in .vmgate.yaml to server or client, as your deployer applies")
    if not source.url:
        advice.append("the hook runs the vmgate on PATH, so everyone who commits needs it there")
    elif not source.shared_url:
        advice.append(f"the hook's repo, {source.url}, is on this machine: give it a shared URL")
    if source.url and source.rev == "HEAD":
        advice.append("pin vmgate's revision in place of HEAD, as `pre-commit autoupdate` does")
    if ci != "none" and not source.shared_url:
        advice.append("set the CI variable VMGATE_REPO to the Git URL of vmgate")
    if ci == "gitlab":
        advice += gitlab.advice(root)
    return proposals, [*advice, "run `pre-commit install`", "run `vmgate check`"]


def repo_needs_latest(root: str) -> bool:
    """Says whether a manifest below `root` uses something that no shipped release serves."""
    return any(sniff_content(text.encode()) & UNRELEASED for text in _manifests(root))


def _config(root: str, written: str | None, snapshots: Collection[str]) -> str:
    if written is None:
        target = LATEST if repo_needs_latest(root) else NEWEST_RELEASED
    else:
        # A later vmgate may know the very release that was named.
        name, stands_in_for = release_named(written)
        target = stands_in_for or name
    cluster = _NO_CLUSTER
    if len(snapshots) == 1:
        cluster = f"cluster:\n  files: {json.dumps(list(snapshots))}\n"
    return _CONFIG.format(target=target, targets=", ".join(TARGETS), cluster=cluster)


def _snapshots(root: str) -> dict[str, str | None]:
    """Returns the readable snapshots below `root`, each with the release that it shows."""
    found = {}
    for path in _files(root, (EXTENSION,)):
        with contextlib.suppress(UsageError):
            name = os.path.relpath(path, root).replace(os.sep, "/")
            found[name] = release_serving(read_cluster([path]).discovery)
    return found


def _hook(source: InstallSource) -> ProposedFile:
    entry = _SYSTEM_HOOK
    if source.url:
        entry = _HOOK.format(url=quoted(source.url), rev=quoted(source.rev))
    content = f"repos:\n{textwrap.indent(entry, '  ')}"
    return ProposedFile(".pre-commit-config.yaml", content, (("id: vmgate", entry),))


def _sourceignore(ci: str) -> ProposedFile:
    own = (*_NOT_MANIFESTS, gitlab.JOB) if ci == "gitlab" else _NOT_MANIFESTS
    lines = [
        "# Not manifests: Flux would fail to build them.",
        *own,
        "",
        "# Flux stops leaving these out by itself once this file exists.",
        *IGNORED_BY_DEFAULT,
    ]
    needed = (*own, *{"github": [".github/"], "gitlab": [".gitlab-ci.yml"]}.get(ci, []))
    additions = tuple((name.rstrip("/"), f"{name}\n") for name in needed)
    return ProposedFile(".sourceignore", "\n".join(lines) + "\n", additions)


def _manifests(root: str) -> Iterator[str]:
    return map(read, _files(root, MANIFEST_EXTENSIONS))


def _files(root: str, extensions: tuple[str, ...]) -> Iterator[str]:
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if name[0] != "." and name != "node_modules"]
        for name in files:
            if name.endswith(extensions) and os.path.isfile(path := os.path.join(folder, name)):
                yield path


def _host(root: str) -> str:
    has_pipeline = os.path.exists(os.path.join(root, ".gitlab-ci.yml"))
    return "gitlab" if has_pipeline or "gitlab" in git_output(root, "remote", "-v") else "github"
