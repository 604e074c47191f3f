"""A change cannot make the config lead out of the repo."""

import os
import shutil

import pytest

from tests.support.in_process import CONFIG, machine, run
from tests.support.repos import commit, write

ZONE = "apiVersion: topology.tanzu.vmware.com/v1alpha1\nkind: Zone\nmetadata: {name: a}\n"
OUTSIDE = "cluster: {files: [../outside.yaml]}\n"


@pytest.fixture
def repo(tmp_path):
    write(tmp_path, {"outside.yaml": ZONE, "other.yaml": ZONE})
    return commit(tmp_path / "repo", {".vmgate.yaml": CONFIG, "db.yaml": machine(0)})


def is_refused(root, *arguments):
    done = run(root, "check", *arguments)
    assert done.code == 0 or (done.code == 2 and "out of the repo" in done.err), done.err
    return done.code == 2


@pytest.mark.parametrize(
    "setting",
    [
        OUTSIDE,
        "crds: [../outside.yaml]",
        "rules: {files: [../outside.yaml]}",
        "baseline: ../outside.yaml",
        "paths: [{match: db.yaml, cluster: {files: [..]}}]",
        "cluster: {files: [.git/config]}",
        "openshift: {clusters: [{installConfig: ../outside.yaml, controlPlane: {a: b}}]}",
    ],
)
def test_a_new_path_is_refused(repo, setting):
    assert is_refused(write(repo, {".vmgate.yaml": CONFIG + setting}))


def test_flags_and_the_bases_paths_may_lead_anywhere(repo):
    assert not is_refused(repo, "--cluster", "../outside.yaml")
    write(repo, {".vmgate.yaml": CONFIG + OUTSIDE})
    assert not is_refused(repo, "--config", ".vmgate.yaml")
    assert not is_refused(repo, "--base", "none")
    commit(repo)
    assert not is_refused(write(repo, {".vmgate.yaml": f"{CONFIG}{OUTSIDE}network: VPC"}))


@pytest.mark.parametrize("is_committed", [False, True])
def test_no_baseline_is_written_to_a_new_path(repo, is_committed):
    write(repo, {".vmgate.yaml": f"{CONFIG}baseline: ../known.vmgate-baseline"})
    if is_committed:
        commit(repo)
    done = run(repo, "baseline", *(["--base", "HEAD~"] if is_committed else []))
    assert done.code == 2
    assert "out of the repo" in done.err
    assert not (repo.parent / "known.vmgate-baseline").exists()


def test_no_baseline_is_written_through_a_new_link(repo):
    (repo / "known.vmgate-baseline").symlink_to("../new")
    assert "out of the repo" in run(repo, "baseline").err
    assert not (repo.parent / "new").exists()


def test_a_baseline_is_written_where_a_flag_or_the_base_says(repo):
    assert run(repo, "baseline", "--baseline", "../flag").code == 0
    commit(repo, {".vmgate.yaml": f"{CONFIG}baseline: ../named"})
    assert run(repo, "baseline").code == 0
    (repo.parent / "named").unlink()
    write(repo, {".vmgate.yaml": f"{CONFIG}baseline: ../named\nnetwork: VPC"})
    assert run(repo, "baseline").code == 0
    assert (repo.parent / "flag").exists()
    assert (repo.parent / "named").exists()


def test_a_broken_base_keeps_its_paths_and_allows_no_others(repo):
    commit(repo, {".vmgate.yaml": f"{OUTSIDE}target: ["})
    assert not is_refused(write(repo, {".vmgate.yaml": CONFIG + OUTSIDE}))
    assert is_refused(write(repo, {".vmgate.yaml": CONFIG + OUTSIDE.replace("outside", "other")}))


@pytest.mark.parametrize("named", ["live", "live/zone.yaml"])
def test_a_link_must_be_the_bases(repo, named):
    commit(repo, {".vmgate.yaml": f"{CONFIG}cluster: {{files: [{named}]}}", "live/zone.yaml": ZONE})
    link = repo / "live/zone.yaml"
    link.unlink()
    link.symlink_to("../../outside.yaml")
    assert is_refused(repo)
    commit(repo)
    os.utime(link, (1, 1), follow_symlinks=False)
    assert not is_refused(repo)
    link.unlink()
    link.symlink_to("../../other.yaml")
    assert is_refused(repo)


@pytest.mark.parametrize("command", ["check", "plan", "rules", "fix"])
@pytest.mark.parametrize("text", ["canary: 1", "target: canary", "canary: 1\ncanary: 2"])
def test_no_error_quotes_a_file_that_the_config_is_a_link_to(repo, command, text):
    write(repo.parent, {"private.yaml": text})
    (repo / ".vmgate.yaml").unlink()
    (repo / ".vmgate.yaml").symlink_to("../private.yaml")
    done = run(repo, command)
    assert (done.code, "out of the repo" in done.err, "canary" in done.err) == (2, True, False)
    assert "canary" in run(repo, command, "--config", ".vmgate.yaml").err


def test_the_config_may_be_a_link_that_the_base_had(repo):
    write(repo.parent, {"shared.yaml": CONFIG})
    (repo / ".vmgate.yaml").unlink()
    (repo / ".vmgate.yaml").symlink_to("../shared.yaml")
    assert is_refused(repo)
    assert not is_refused(commit(repo))


def test_an_old_link_cannot_be_newly_named(repo):
    (repo / "live").symlink_to("../outside.yaml")
    commit(repo)
    assert is_refused(write(repo, {".vmgate.yaml": f"{CONFIG}cluster: {{files: [live]}}"}))


def test_a_new_link_is_not_followed_for_the_bases_config_either(repo):
    commit(repo, {".vmgate.yaml": f"{CONFIG}cluster: {{files: [live]}}", "live/zone.yaml": ZONE})
    write(repo.parent, {"elsewhere/zone.yaml": ZONE})
    shutil.rmtree(repo / "live")
    (repo / "live").symlink_to("../elsewhere")
    done = run(write(repo, {".vmgate.yaml": CONFIG}), "check")
    assert "what this change hides is not known" in done.out
