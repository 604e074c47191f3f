"""What a run is asked to do."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from vmgate.config.model import Config

BASELINE_EXTENSION = ".vmgate-baseline"  # no deployer reads such a file


class Options(NamedTuple):
    """What to check, and against what."""

    paths: tuple[str, ...]
    config: Config
    base: str | None = None  # a Git ref or a folder
    default_base: bool = False  # without `base`, look for one in Git
    new_only: bool = False
    changed: bool = False  # with `new_only`, check only what the change can affect
    staged: bool = False
    cache: bool = True
    jobs: int | None = None
    progress: Callable[[int, int], None] | None = None  # given the sources done, and their number
    edited: Mapping[str, bytes] | None = None  # read in place of these files of the tree
    everywhere: bool = False  # also check the sources outside `paths`
    compares_gates: bool = True  # report what the change hides by editing its gate
