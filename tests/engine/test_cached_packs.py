"""The cached result of an Omni or OpenShift file follows the other files that it depends on."""

import os
import shutil
from pathlib import Path

import pytest

from vmgate import config, engine
from vmgate.engine import cache, pipeline

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """Even a small tree is cached. Compiled rules are copied, so as not to compile them again."""
    os.makedirs(os.environ["VMGATE_CACHE_DIR"], exist_ok=True)
    without_results = shutil.ignore_patterns("results")
    shutil.copytree(os.environ["VMGATE_CACHE_DIR"], tmp_path / "cache", ignore=without_results)
    monkeypatch.setenv("VMGATE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_WORTH_CACHING", 1)


@pytest.fixture
def rules_found(monkeypatch):
    """Checks the current folder with whatever is cached, and compares that with a fresh run."""
    checked = []
    check = pipeline.check

    def recording(workspace, part):
        checked.append(part.source.file)
        return check(workspace, part)

    monkeypatch.setattr(pipeline, "check", recording)

    def rules_found():
        options = engine.Options((".",), config.load(None), jobs=1)
        report = engine.run(options).report
        assert report.to_dict() == engine.run(options._replace(cache=False)).report.to_dict()
        checked.clear()
        assert engine.run(options).report.to_dict() == report.to_dict()
        assert not checked, "the next step must start from a full cache"
        return {finding.rule for finding in report.findings if finding.severity != "info"}

    return rules_found


# A YAML patch is also a source of its own, and any other patch is not.
@pytest.mark.parametrize("name", ["time.yaml", "time.patch"])
def test_an_omni_template_follows_its_patch_file(name, tmp_path, monkeypatch, rules_found):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / "omni", tmp_path / "repo"))
    template = Path("cluster.yaml")
    template.write_text(template.read_text().replace("time.yaml", name))
    patch = Path("patches/time.yaml").rename(f"patches/{name}")
    valid = patch.read_text()
    assert rules_found() == set()

    patch.write_text("cluster:\n  clusterName: other\n")
    assert rules_found() == {"omni-patch-field-forbidden"}

    patch.unlink()
    assert rules_found() == {"omni-file-missing"}

    patch.write_text(valid)
    assert rules_found() == set()


def test_an_openshift_cluster_follows_its_vms(tmp_path, monkeypatch, rules_found):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / "openshift", tmp_path / "repo"))
    machines = Path("vms/control-plane.yaml")
    valid = machines.read_text()
    others, _, last = valid.rpartition("---\n")
    assert rules_found() == set()

    machines.write_text(valid.replace("120Gi", "20Gi"))
    assert "openshift-boot-disk-too-small" in rules_found()

    machines.write_text(others)
    assert "openshift-control-plane-count-differs" in rules_found()

    Path("vms/added.yaml").write_text(last)
    assert rules_found() == set()
