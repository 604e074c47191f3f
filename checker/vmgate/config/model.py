"""What a config file and the flags can say."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from vmgate.findings import Severity
from vmgate.releases import NEWEST_RELEASED

CONFIG_NAMES = (".vmgate.yaml", ".vmgate.yml")

ApplyMode = Literal["server", "client"]


class Selection(NamedTuple):
    """A selection says which rules run. A name is a rule id or an area, and the id wins."""

    select: tuple[str, ...] = ()  # if any: only these
    enable: tuple[str, ...] = ()  # opt-in rules
    ignore: tuple[str, ...] = ()
    severity: tuple[tuple[str, Severity], ...] = ()
    params: str = "{}"  # rule id to parameters, as JSON text so that settings can be hashed


class DefaultTarget(NamedTuple):
    """The release that applies where no target is set."""

    name: str = NEWEST_RELEASED
    is_from_snapshot: bool = False


class Settings(NamedTuple):
    """These settings hold for one path. A setting is None if nobody gave it."""

    target: str | None = None
    apply: ApplyMode | None = None
    privileged: bool = False
    network: str | None = None
    namespace: str | None = None
    features: tuple[tuple[str, bool], ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    cluster_name: str = ""  # objects see each other within one cluster
    cluster_files: tuple[str, ...] = ()  # absolute, like every path here
    cluster_complete: bool = False
    kinds_in_git: tuple[str, ...] = ()  # every object of these kinds is in the tree
    encrypted_storage_classes: tuple[str, ...] | None = None
    crds: tuple[str, ...] = ()
    rules: Selection = Selection()
    stands_in_for: str = (
        ""  # the release that was named, if vmgate lacks it and `target` is another
    )
    default_target: DefaultTarget = DefaultTarget()  # the engine works this out from the input

    @property
    def release(self) -> str:
        """The name of the release that applies, whether or not somebody set it."""
        return self.target or self.default_target.name

    @property
    def is_release_assumed(self) -> bool:
        return self.target is None and not self.default_target.is_from_snapshot


class Override(NamedTuple):
    """An entry of `paths` changes some fields of Settings for the files that it matches."""

    patterns: tuple[str, ...]
    changes: tuple[tuple[str, Any], ...]


class Config(NamedTuple):
    file: str | None = None
    root: str = "."  # the file's folder, else the working directory; patterns start here
    settings: Settings = Settings()
    overrides: tuple[Override, ...] = ()
    flags: tuple[tuple[str, Any], ...] = ()  # Settings fields from the command line; these win
    exclude: tuple[str, ...] = ()
    own_repos: tuple[str, ...] = ()  # if any: a deployer's source is this repo only at these URLs
    foreign_repos: tuple[str, ...] = ()  # never this repo, even if the source's path exists here
    rule_files: tuple[str, ...] = ()
    baseline: str | None = None
    fail_on: Severity = "error"
    fail_on_not_checked: bool = False
    packs: Mapping[str, Any] = MappingProxyType({})  # the `omni` and `openshift` sections
    argocd: Mapping[str, Any] = MappingProxyType({})  # that section, as it is written
    disposable: tuple[str, ...] = ()  # globs of namespace/name
    approved: tuple[str, ...] = ()  # from --approve
    is_baseline_a_flag: bool = False
    sought_from: str | None = None  # where the search for the file began; None if it was named
    replaced_paths: tuple[str, ...] = ()  # it names copies of these, and they are no manifests
