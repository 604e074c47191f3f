"""Chooses the release that applies where neither the config nor a flag sets a target."""

import contextlib

from vmgate import releases
from vmgate.config.model import Config, DefaultTarget, Override
from vmgate.errors import UsageError
from vmgate.inventory.cluster_files.state import ClusterState, read_cluster
from vmgate.inventory.discovery.model import ANY_VERSION, Discovery
from vmgate.kinds import OPERATOR_GROUPS, VM_OPERATOR, identify, version_of
from vmgate.releases import LATEST, NEWEST_RELEASED, OLDEST, RELEASES

States = dict[tuple[str, ...], ClusterState]  # by the files that each was read from


def release_serving(discovery: Discovery) -> str | None:
    """Returns the release that a cluster's discovery data shows, or None if it does not tell.

    A release serves every API version up to the one that it stores. Releases that store the same
    version look alike, so the newest of them is taken.
    """
    served = discovery.versions(VM_OPERATOR).keys() - {ANY_VERSION}
    if not served or not discovery.covers(VM_OPERATOR):
        return None
    from vmgate.apiserver.crds.discovery import preference

    newest = min(served, key=preference)
    if preference(newest) < preference(RELEASES[LATEST].preset.stored):
        return LATEST
    return releases.newest_storing(newest) or OLDEST


def default_target(state: ClusterState, repo_needs_latest: bool) -> DefaultTarget:
    if shown := release_serving(state.discovery):
        return DefaultTarget(shown, is_from_snapshot=True)
    return DefaultTarget(LATEST if repo_needs_latest or _needs_latest(state) else NEWEST_RELEASED)


def with_default_targets(config: Config, repo_needs_latest: bool, states: States) -> Config:
    """Gives a default target to each part of the config that names its own cluster files.

    The files that it reads are added to `states`, so that nothing reads them twice.
    """
    flags = dict(config.flags)
    if config.settings.target or flags.get("target"):
        return config

    def default_for(own: tuple[str, ...]) -> DefaultTarget:
        files = tuple(dict.fromkeys(own + flags.get("cluster_files", ())))
        with contextlib.suppress(UsageError):  # it is raised again if a source needs these files
            states[files] = states.get(files) or read_cluster(files)
        return default_target(states.get(files, ClusterState()), repo_needs_latest)

    def completed(override: Override) -> Override:
        changes = dict(override.changes)
        if "cluster_files" in changes and "target" not in changes:
            changes["default_target"] = default_for(changes["cluster_files"])
        return override._replace(changes=tuple(changes.items()))

    settings = config.settings._replace(default_target=default_for(config.settings.cluster_files))
    return config._replace(settings=settings, overrides=tuple(map(completed, config.overrides)))


def _needs_latest(state: ClusterState) -> bool:
    """Says whether the cluster has something that no shipped release serves."""
    versions, kinds = releases.unreleased()
    if not versions.isdisjoint(state.discovery.versions(VM_OPERATOR)):
        return True
    return any(
        group in OPERATOR_GROUPS and (kind in kinds or version_of(listed.value) in versions)
        for listed in state.objects
        for group, kind, _, _ in [identify(listed.value)]
    )
