"""What a config file and the flags can say."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from vmgate.findings import Severity

CONFIG_NAMES = (".vmgate.yaml", ".vmgate.yml")

ApplyMode = Literal["server", "client"]


class Selection(NamedTuple):
    """Which rules run. Every name is a rule id or an area; an id outranks its area."""

    select: tuple[str, ...] = ()  # if any: only these
    enable: tuple[str, ...] = ()  # opt-in rules
    ignore: tuple[str, ...] = ()
    severity: tuple[tuple[str, Severity], ...] = ()
    params: str = "{}"  # rule id to parameters, as JSON text so that settings can be hashed


class Settings(NamedTuple):
    """What holds for one path. None means that nobody said."""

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
    encrypted_storage_classes: tuple[str, ...] | None = None
    crds: tuple[str, ...] = ()
    rules: Selection = Selection()


class Override(NamedTuple):
    """An entry of `paths`: the Settings fields that it names, for the files that it matches."""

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
