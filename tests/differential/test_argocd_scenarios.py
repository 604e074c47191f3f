"""The scenarios that have an Application or an ApplicationSet, given to the real Argo CD too."""

from pathlib import Path

import pytest
import yaml

from tests.support.argocd_comparison import assert_same_rendering

pytestmark = pytest.mark.slow

FILE = Path(__file__).parents[1] / "scenarios" / "deployers.yaml"
LEFT_OUT = {
    "deployers/argo-foreign-root": "its Application is for another repo",
    "deployers/argo-source-hydrator": "hydrating needs a commit server and a remote to push to",
}
SCENARIOS = {
    scenario["id"]: scenario
    for scenario in yaml.load(FILE.read_text(encoding="utf-8"), yaml.CSafeLoader)
    if scenario["id"].startswith(("deployers/argo-", "deployers/set-"))
    and scenario["id"] not in LEFT_OUT
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_renders_alike_and_a_failed_sync_is_an_error(name, argocd, tmp_path):
    files = SCENARIOS[name]["files"]
    done = argocd.sync(files)
    findings = assert_same_rendering(done.rendering, tmp_path / "repo", files, bool(done.failures))
    if done.failures and not done.rendering.errors:
        assert any(finding["severity"] == "error" for finding in findings), done.failures
