"""What Flux builds from: the repo less what is ignored, with other repos mixed in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from vmgate import fields
from vmgate.config.patterns import compile_patterns
from vmgate.sources.recipes import KustomizeRecipe
from vmgate.sources.tree.files import Tree
from vmgate.sources.tree.walk import rooted
from vmgate.values import Object

_FILE = ".sourceignore"
IGNORED_BY_DEFAULT = (
    *(".github/", ".circleci/", ".travis.yml", ".gitlab-ci.yml", "appveyor.yml", ".drone.yml"),
    *("cloudbuild.yaml", "codeship-services.yml", "codeship-steps.yml"),
    *(".goreleaser.yml", ".sops.yaml", ".flux.yaml"),
    *("*.jpg", "*.jpeg", "*.gif", "*.png", "*.wmv", "*.flv", "*.tar.gz", "*.zip"),
)


class Artifact(NamedTuple):
    """Its paths are those of the tree."""

    ignores: Callable[[str], bool]
    is_foreign: Callable[[str], bool]  # something else may stand in the place of that path
    is_mixed: bool = False  # Flux's path also has files that are not in this repo
    moved: Mapping[str, str] = {}  # files from other folders, by their place under Flux's path

    def restrict(
        self, recipe: KustomizeRecipe, inputs: Sequence[str], tree: Tree
    ) -> KustomizeRecipe:
        """The recipe, with the reason why Flux cannot give the build all of these files."""
        for path in inputs:
            if self.is_foreign(path):
                return recipe._replace(obstacle=f"Flux takes {path} from another repo or folder")
            if self.ignores(path) and tree.lists(path):
                failure = f"it needs {path}, which Flux leaves out of its artifact"
                return recipe._replace(failure=failure)
        return recipe


def artifact_of(
    repository: Object, root: str, patterns: Iterable[str], folder: str = ""
) -> Artifact:
    """`repository` is the spec of the source, and `root` the folder that its paths start at."""
    inline = rooted(fields.text(repository, "ignore"), root and f"{root}/")
    places = (
        fields.text(entry, "toPath") or fields.text(entry, "repository", "name")
        for entry in fields.items(repository, "include")
    )
    included = tuple(_as_prefix(fields.joined(root, place)) for place in places)
    # The checkout compares these with the start of a path, whatever follows there.
    sparse = tuple(fields.joined(root, p) for p in fields.texts(repository, "sparseCheckout"))
    matches, inside = _matcher([*patterns, *inline]), _as_prefix(folder)
    return Artifact(
        ignores=lambda path: matches(path) or (bool(sparse) and not path.startswith(sparse)),
        is_foreign=lambda path: f"{path}/".startswith(included),
        is_mixed=any(p.startswith(inside) or inside.startswith(p) for p in included),
    )


def _as_prefix(folder: str) -> str:
    return folder and f"{folder}/"


def source_ignores(tree: Tree) -> list[str]:
    """The patterns of all `.sourceignore` files, the deeper ones last."""
    files = (path for path in tree.paths if path.rpartition("/")[2] == _FILE)
    return [
        pattern
        for path in sorted(files, key=len)
        for pattern in rooted(
            tree.read(path).decode("utf-8-sig", "replace"), path.removesuffix(_FILE)
        )
    ]


def _matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """One pattern of the user's takes the place of all the defaults.

    Unlike Git, Flux lets `!` bring back a file whose folder is ignored.
    """
    tests = [
        (compile_patterns([pattern.removeprefix("!")]), not pattern.startswith("!"))
        for pattern in reversed(patterns or IGNORED_BY_DEFAULT)
    ]
    return lambda path: next((ignores for matches, ignores in tests if matches(path)), False)
