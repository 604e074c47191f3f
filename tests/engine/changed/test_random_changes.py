"""`--changed` is a shortcut, so it is compared with the plain path on random changes."""

import os
import random

import pytest

from tests.engine.changed.estates import STYLES, edited, estate
from tests.support.in_process import report, run
from tests.support.programs import require
from tests.support.repos import commit, git, write
from vmgate import sources
from vmgate.engine import discover
from vmgate.sources.deployers import follow

SEEDS = range(int(os.environ.get("VMGATE_TEST_SEEDS", "2")))
CHANGES = 6  # of each repo


def discover_each(trees, config, sniffs):
    """The plain path does not take the base's discovery for the change's either."""
    return [sources.discover(tree, config, own) for tree, own in zip(trees, sniffs, strict=True)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("style", STYLES)
def test_changed_finds_what_new_only_finds(style, seed, tmp_path, monkeypatch):
    for program in ("kustomize", "helm") if style != "plain" else ():
        require(program)
    rng = random.Random(f"{style} {seed}")
    base = estate(rng, style)
    for _ in range(rng.randrange(3)):  # so that the base has faults of its own
        base = edited(rng, base)
    commit(tmp_path, base)
    if rng.random() < 0.3:
        run(tmp_path, "baseline")
        commit(tmp_path, {".vmgate.yaml": f"{base['.vmgate.yaml']}baseline: known.vmgate-baseline"})

    left_alone = findings = 0
    for _ in range(CHANGES):
        files = edited(rng, base if rng.random() < 0.6 else edited(rng, base))
        git(tmp_path, "reset", "--quiet", "--hard")
        for name in base.keys() - files.keys():
            (tmp_path / name).unlink()
        write(tmp_path, {name: text for name, text in files.items() if base.get(name) != text})
        git(tmp_path, "add", "--all")

        with monkeypatch.context() as patch:
            patch.setattr(discover, "_discover_both", discover_each)
            patch.setattr(follow, "_place", lambda _: object())  # so each is followed anew
            whole = report(tmp_path, "--base", "HEAD", "--new-only")
        narrowed = report(tmp_path, "--base", "HEAD", "--changed", "--no-cache")

        assert narrowed["findings"] == whole["findings"], git(tmp_path, "diff", "HEAD")
        left_alone += whole["summary"]["files"] - narrowed["summary"]["files"]
        findings += len(whole["findings"])
    assert left_alone or style == "helm"  # a chart without a deployer may go to any namespace
    assert findings
