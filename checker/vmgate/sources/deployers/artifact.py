"""What Flux builds from: the repo less what is ignored, with other repos mixed in."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from vmgate import fields
from vmgate.config.patterns import compile_patterns
from vmgate.sources.recipes import (
    KustomizeRecipe,
)
from vmgate.sources.tree.files import Tree
from vmgate.sources.tree.walk import rooted
from vmgate.values import Object

_FILE = ".sourceignore"
_DEFAULTS = (
    *(".github/", ".circleci/", ".travis.yml", ".gitlab-ci.yml", "appveyor.yml", ".drone.yml"),
    *("cloudbuild.yaml", "codeship-services.yml", "codeship-steps.yml"),
    *(".goreleaser.yml", ".goreleaser.yaml", ".sops.yaml", ".flux.yaml"),
)


class Artifact(NamedTuple):
    ignores: Callable[[str], bool]
    included: tuple[str, ...]  # the folders that other repos fill, each ending in "/"

    def restrict(
        self, recipe: KustomizeRecipe, inputs: Sequence[str], tree: Tree
    ) -> KustomizeRecipe:
        """The recipe, with the reason why Flux cannot give the build all of these files."""
        for path in inputs:
            if f"{path}/".startswith(self.included):
                return recipe._replace(obstacle=f"Flux takes {path} from another repo")
            if self.ignores(path) and tree.lists(path):
                failure = f"it needs {path}, which an ignore pattern keeps from Flux"
                return recipe._replace(failure=failure)
        return recipe


def artifact_of(repository: Object, root: str, patterns: Iterable[str]) -> Artifact:
    """`repository` is the spec of the source, and `root` the folder that its paths start at."""
    inline = rooted(fields.text(repository, "ignore"), root and f"{root}/")
    places = (
        fields.text(entry, "toPath") or fields.text(entry, "repository", "name")
        for entry in fields.items(repository, "include")
    )
    included = tuple(f"{fields.joined(root, place)}/" for place in places)
    return Artifact(_matcher([*patterns, *inline]), included)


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
        for pattern in reversed(patterns or _DEFAULTS)
    ]
    return lambda path: next((ignores for matches, ignores in tests if matches(path)), False)
