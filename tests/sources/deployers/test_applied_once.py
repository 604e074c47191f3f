"""Objects that are only ever created: those with a generated name, and a chart's CRDs."""

import pytest

from tests.support.gitops import CHART, application, probe, probed, release, vm
from tests.support.in_process import found, report
from tests.support.programs import require
from tests.support.repos import commit, write


@pytest.mark.parametrize("options", ["Replace=true", "Replace=true,Force=true"])
def test_a_generated_name_is_never_updated(tmp_path, options):
    annotations = f"annotations: {{argocd.argoproj.io/sync-options: '{options}'}}"
    job = vm("job-", metadata=annotations).replace("  name:", "  generateName:")
    files = {"app.yaml": application("path: vms"), "vms/job.yaml": job}
    assert found(commit(tmp_path, files)) == ["generated-name"]
    write(tmp_path, {"vms/job.yaml": job.replace("gold", "silver")})
    assert found(tmp_path) == ["generated-name"]


@pytest.mark.parametrize(
    ("spec", "is_applied"),
    [
        ("", True),
        ("install: {skipCRDs: true}", True),
        ("install: {crds: Skip}", False),
        ("install: {crds: Skip}\nupgrade: {crds: CreateReplace}", True),
    ],
)
def test_a_release_may_skip_the_crds_folder(tmp_path, spec, is_applied):
    require("helm")
    commit(tmp_path, {**CHART, "chart/crds/probe.yaml": probe(), "release.yaml": release(spec)})
    assert bool(probed(report(tmp_path), "value")) == is_applied
