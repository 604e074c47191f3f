"""What is built, how often, and what a build that fails means."""

import os
import sys

import pytest

from tests.support.gitops import (
    CHART,
    application,
    flux,
    not_checked,
    probe,
    probed,
    release,
    skipped,
    vm,
)
from tests.support.programs import require
from tests.support.repos import check, commit, spots, vmgate, write

CONFIG = {".vmgate.yaml": "target: latest\nnamespace: team-a"}
PLAIN = {"flux.yaml": flux("vms", "prune: true"), "vms/vm.yaml": vm()}
OVERLAY = {
    "app.yaml": application("path: prod"),
    "prod/kustomization.yaml": "resources: [../base]",
    "base/kustomization.yaml": "resources: [vm.yaml]",
    "base/vm.yaml": vm(),
}
RELEASE = {**CHART, "release.yaml": release()}


@pytest.fixture(autouse=True)
def programs():
    require("kustomize")
    require("helm")


@pytest.mark.parametrize(
    ("repo", "file", "text", "rules"),
    [
        (PLAIN, "vms/vm.yaml", "# gone", {"vm-removed"}),
        (PLAIN, "vms/vm.yaml", "a: b", set()),
        (PLAIN | {"vms/db.yaml": vm("db")}, "vms/vm.yaml", "a: b", {"not-a-manifest"}),
        (PLAIN, "vms/vm.yaml", vm().replace("kind:", "knd:"), {"missing-type"}),
        (
            PLAIN,
            "vms/vm.yaml",
            vm().replace("  name: web", "  labels: {}"),
            {"missing-name", "not-a-manifest"},
        ),
        (PLAIN, "vms/vm.yaml", vm('"{{ name }}"'), set()),
        (OVERLAY, "base/vm.yaml", "# gone", {"vm-removed"}),
        (OVERLAY, "base/vm.yaml", "a: b: c", {"build-failed"}),
        (OVERLAY, "base/kustomization.yaml", "resources: [vm.yaml", {"build-failed"}),
        (OVERLAY, "prod/kustomization.yaml", "resource: [../base]", {"build-failed"}),
        (
            OVERLAY,
            "prod/kustomization.yaml",
            "resources: ['https://git.invalid/x']",
            {"vm-removed"},
        ),
        (RELEASE, "chart/templates/vm.yaml", "{{ if", {"build-failed"}),
    ],
)
def test_only_what_can_be_read_removes_a_vm(tmp_path, repo, file, text, rules):
    report = check(write(commit(tmp_path, {**CONFIG, **repo}), {file: text}))
    assert {rule for rule, _, _ in spots(report)} == rules


def test_a_broken_kustomization_is_an_error_without_a_base(tmp_path):
    files = {**CONFIG, **OVERLAY, "prod/kustomization.yaml": "resources: [../base"}
    assert spots(check(write(tmp_path, files))) == [("build-failed", "prod/kustomization.yaml", 1)]


@pytest.mark.parametrize("path", ["k/old.yaml", "k/patches/old.yaml", "k/patches/db/old.yaml"])
def test_a_patch_that_nothing_lists_is_not_judged(tmp_path, path):
    require("kustomize")
    patch = vm().partition("  className")[0] + "  powerState: PoweredOff"
    files = {"k/kustomization.yaml": "resources: [vm.yaml]", "k/vm.yaml": vm(), path: patch}
    report = check(write(tmp_path, files))
    assert (spots(report, "error"), skipped(report)) == ([], [path])


@pytest.mark.parametrize(
    "deployer",
    [
        application("path: k, kustomize: {components: [../no], ignoreMissingComponents: true}"),
        flux("k", "components: [../no]\nignoreMissingComponents: true"),
        application("path: k, directory: {recurse: false}"),
    ],
)
def test_settings_that_leave_a_build_as_it_is(tmp_path, deployer):
    require("kustomize")
    files = {"k/kustomization.yaml": "resources: [vm.yaml]\nnamePrefix: a-", "k/vm.yaml": probe()}
    report = check(write(tmp_path, {**CONFIG, **files, "deployer.yaml": deployer}))
    assert probed(report, "unit", "name") == [("vms", "a-web")]


def test_a_secret_that_is_kept_out_of_git_fails_only_under_a_deployer(tmp_path):
    require("kustomize")
    overlay = "resources: [vm.yaml]\nsecretGenerator: [{name: boot, envs: [boot.env]}]"
    report = check(write(tmp_path, {**CONFIG, "k/kustomization.yaml": overlay, "k/vm.yaml": vm()}))
    assert (spots(report), "k/boot.env" in not_checked(report)) == ([], True)
    report = check(write(tmp_path, {"flux.yaml": flux("k")}))
    assert spots(report) == [("build-failed", "k/kustomization.yaml", 1)]


def test_a_repo_without_vms_is_left_in_peace(tmp_path):
    remote = release().replace("GitRepository", "HelmRepository")
    files = {f"{n}.yaml": remote.replace("pool", f"pool-{n}") for n in range(10, 30)}
    done = vmgate(write(tmp_path, {**files, "k/kustomization.yaml": "bases: [made]"}), "check")
    assert done.returncode == 0
    assert 'the HelmRelease "pool-12" and 17 more: its chart is not in this repo' in done.stdout
    assert "pool-13" not in done.stdout


def counting_kustomize(folder):
    """An environment whose Kustomize writes the name of each folder that it builds to `log`."""
    script = f'#!/bin/sh\necho "${{3##*/}}" >> "{folder}/log"\nexec "{require("kustomize")}" "$@"'
    write(folder, {"bin/kustomize": script})
    (folder / "bin/kustomize").chmod(0o755)
    return {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}


@pytest.mark.skipif(sys.platform == "win32", reason="the counter is a shell script")
def test_a_later_check_builds_only_the_overlays_that_changed(tmp_path):
    env = counting_kustomize(tmp_path)
    files = {f"{name}/vm.yaml": probe(name=name) for name in "abc"}
    files |= {f"{name}/kustomization.yaml": "resources: [vm.yaml]" for name in "abc"}
    root = write(tmp_path / "repo", {**CONFIG, **files})
    check(root, env=env)
    write(tmp_path, {"log": "", "repo/b/vm.yaml": probe("Down", name="b")})
    assert probed(check(root, env=env), "name", "value") == [
        ("a", "Up"),
        ("b", "Down"),
        ("c", "Up"),
    ]
    assert (tmp_path / "log").read_text().split() == ["b"]


@pytest.mark.skipif(sys.platform != "linux", reason="only forked processes share builds")
def test_an_overlay_is_built_once_for_each_revision_that_differs(tmp_path):
    env = counting_kustomize(tmp_path)
    files = {
        "base/kustomization.yaml": "resources: [vms.yaml]",
        "base/vms.yaml": "---\n".join(vm(f"vm-{number}") for number in range(160)),
        "a/kustomization.yaml": "resources: [../base]\nnamespace: a",
        "b/kustomization.yaml": "resources: [../base]\nnamespace: b",
        "apps/kustomization.yaml": "resources: [app.yaml, vm.yaml]\nnamePrefix: x-",
        "apps/app.yaml": application("path: a"),
        "apps/vm.yaml": vm(),
    }
    root = commit(tmp_path / "repo", {**CONFIG, **files})
    write(root, {"b/kustomization.yaml": files["b/kustomization.yaml"] + "\n# changed"})
    report = check(root, "--jobs", "2", "--no-cache", env=env)
    assert (spots(report), len(report["objects"])) == ([], 321)
    assert sorted((tmp_path / "log").read_text().split()) == ["a", "apps", "b", "b"]
