"""What `sources` hands to the engine: units, the sources in them, and their manifests."""

from typing import Literal, NamedTuple

from vmgate.config.model import ApplyMode, Settings
from vmgate.findings import Fault, Identity, Location, NotChecked, Origin, Skipped
from vmgate.sources.owners import Owner, OwnerId
from vmgate.sources.recipes import DeployerOptions, Recipe
from vmgate.values import FieldPath, Object


class IgnoreRule(NamedTuple):
    """An entry of Argo CD's `ignoreDifferences`, or of a Flux Kustomization's `ignore`."""

    target: tuple[tuple[str, str], ...]  # the keys and values that select objects
    paths: tuple[tuple[str, ...], ...]
    # For each jq expression or list of managers that is not followed, a path that it stays within.
    unfollowed: tuple[tuple[str, ...], ...] = ()


class SyncSettings(NamedTuple):
    """What a deployer's object says about comparing and updating all of its objects."""

    ignores: tuple[IgnoreRule, ...] = ()
    keeps_ignored: bool = False  # Argo CD sends the live values of the ignored fields
    self_heals: bool = False
    server_side_diff: bool = False
    uninstalls: bool = False  # a failed upgrade uninstalls the Helm release
    without_hooks: tuple[str, ...] = ()  # the Helm actions that run none


class Hook(NamedTuple):
    """How a deployer treats an object that is marked as a hook."""

    annotation: str  # the key of the mark
    runs: bool = True  # False if the deployer never creates it
    deleted: Literal["before", "after"] | None = None  # each time that it runs


class Unit(NamedTuple):
    """What is applied together to one cluster. The loose files of a repo have no name."""

    name: str = ""
    deployer: str = ""  # "argocd", "flux" or "helm" (a HelmRelease); empty if none is known
    cluster: str = ""  # as the deployer names it; empty for the one that it runs in
    apply: ApplyMode | None = None
    namespace: str | None = None  # for objects that name none
    prunes: bool = False
    force: bool = False  # a refused update deletes the object
    replace: bool = False  # updates are sent as a whole object
    recreates: bool = False  # every sync deletes the object and creates it anew
    create_only: bool = False  # the deployer leaves an existing object alone
    # Lower goes first within the unit: Argo CD's (phase, wave), Flux's (0, stage). Within one
    # step Argo CD sends built-in kinds first and custom kinds by name.
    step: tuple[int, int] = (0, 0)
    depends_on: tuple[str, ...] = ()  # the units that Flux applies before this one
    sync: SyncSettings = SyncSettings()
    hook: Hook | None = None


class Gap(NamedTuple):
    """A part of an overlay that an offline check cannot have, such as a remote resource."""

    what: str
    why: str
    kind: str  # of its objects, if that is known
    checksum: int  # of the entry that names it, so that another version is another gap


class Source(NamedTuple):
    """What is read in one go: a file, or the output of one build."""

    path: str  # the file, or the built folder, from the root of the tree
    unit: Unit
    settings: Settings
    options: DeployerOptions | None = None
    recipe: Recipe | None = None  # None for a file
    inputs: tuple[str, ...] = ()  # the files that a build reads
    # What the files of a build seem to hold: our kinds, what those refer to, or neither.
    holds: Literal["ours", "context", "neither"] = "ours"
    owner: OwnerId | None = None  # the deployer object that applies it
    gaps: tuple[Gap, ...] = ()  # what an overlay is built without
    pinned_by: tuple[str, ...] = ()  # if it is read at another revision, the files that say so
    is_unpromoted: bool = False  # its deployer follows another revision, so it deploys nothing yet


class Manifest(NamedTuple):
    """One object as the cluster will receive it."""

    value: Object
    file: str  # from the root of the tree
    line: int
    origin: Origin
    unit: Unit  # with the object's own sync options applied
    pack: str = "kubernetes"  # who checks it
    placeholders: tuple[FieldPath, ...] = ()  # values that something else fills in later
    recreate: bool = False  # marked `# vmgate: recreate`
    faults: tuple[Fault, ...] = ()  # found while reading or building it
    identity: Identity | None = None  # of a pack's document, which has no metadata to tell it


class FileFault(NamedTuple):
    """A fault that belongs to no object, such as broken YAML or a failed build."""

    fault: Fault
    location: Location


class Loaded(NamedTuple):
    manifests: tuple[Manifest, ...] = ()
    faults: tuple[FileFault, ...] = ()
    not_checked: tuple[NotChecked, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    inputs: tuple[str, ...] = ()  # every file of the tree that went into it
    incomplete: bool = False  # it may hold more objects than these, so none counts as removed
    unapplied: tuple[Identity, ...] = ()  # its objects that the deployer leaves alone


class Discovered(NamedTuple):
    """A tree, sorted into sources."""

    sources: tuple[Source, ...] = ()
    faults: tuple[FileFault, ...] = ()
    not_checked: tuple[NotChecked, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    incomplete: bool = False  # a deployer's objects could not be read, so sources may be missing
    unneeded: tuple[Source, ...] = ()  # builds that show no sign of our kinds, and are left out
    owners: tuple[Owner, ...] = ()
    left_out: tuple[Skipped, ...] = ()  # files of our kinds that what is around them omits
