"""How to build a source, and what its deployer then does to each object."""

from collections.abc import Mapping
from typing import NamedTuple

from vmgate.findings import Identity
from vmgate.values import FieldPath, Object

Variables = Mapping[str, str | None]  # None means that it is set, to a value that is not known


class Declaration(NamedTuple):
    """The part of an Argo CD or Flux object that asks for a build."""

    file: str
    line: int
    path: FieldPath


class KustomizeRecipe(NamedTuple):
    edits: Object | None = None  # the fields that a deployer adds to the kustomization
    declaration: Declaration | None = None
    obstacle: str = ""  # why it cannot be built offline
    failure: str = ""  # why the deployer's own build is sure to fail
    own: Object | None = None  # the folder's kustomization, if the deployer reads it otherwise


class HelmValues(NamedTuple):
    """One `--values` of Helm: a file of the tree, or else what a deployer's object holds."""

    file: str = ""
    inline: str | Object = ""


class HelmRecipe(NamedTuple):
    release: str | None = None
    namespace: str | None = None
    values: tuple[HelmValues, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()  # each a flag, such as `set`, and its argument
    skips_schema: bool = False
    partial: bool = False  # it gets more values than the repo has
    declaration: Declaration | None = None
    obstacle: str = ""  # why it cannot be rendered offline
    omitted: tuple[str, ...] = ()  # the files of the chart that the deployer keeps from Helm
    file_settings: tuple[tuple[str, str], ...] = ()  # each a value's name, and the file that has it
    api_versions: tuple[str, ...] = ()  # in place of those that the target serves
    kube_version: str | None = None
    skips_crds: bool = False


Recipe = KustomizeRecipe | HelmRecipe


class PostBuild(NamedTuple):
    """What the repo shows of a Flux Kustomization's variables."""

    variables: Variables | None = None  # None unless Flux substitutes
    has_more: bool = False  # Flux has some that are not in the repo
    is_exact: bool = False  # a variable that is not listed is surely unset
    is_optional: bool = False  # Flux may find no variable at all, and then does not substitute


class DeployerOptions(NamedTuple):
    """What a deployer does to every object of a source, once that is read or built."""

    sync_options: tuple[str, ...] = ()  # of an Argo CD Application
    declaration: Declaration | None = None  # where it has them, or would
    post_build: PostBuild | None = None  # None unless a Flux Kustomization applies it
    metadata: Object | None = None  # the labels and annotations that Flux adds
    namespace: str | None = None  # replaces the one that an object names
    lacks_namespace: bool = False  # the Application's destination has none
    is_unrelated: bool = False  # the unit holds nothing for a Supervisor
    lacks_decryption: bool = False  # Flux refuses a Secret that SOPS encrypted
    may_use_plugin: bool = False  # the Application names no tool, so a plugin may take the folder
    overridden: tuple[tuple[Identity, str], ...] = ()  # by a later source, with the place there
