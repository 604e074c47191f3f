"""GitOps repos through `vmgate check`, with the real programs."""

import pathlib
import shutil

import pytest

from tests.support.gitops import CHART, application, flux, release, vm
from tests.support.programs import require
from tests.support.repos import check, commit, spots, write

EXAMPLES = pathlib.Path(__file__).parents[2] / "examples"
CONFIG = {".vmgate.yaml": "target: latest\nnamespace: team-a"}


@pytest.fixture(autouse=True)
def programs():
    require("kustomize")
    require("helm")


def example(name, root):
    return commit(shutil.copytree(EXAMPLES / name, root / name))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def machines(report):
    return sorted(
        (judged["namespace"], judged["name"])
        for judged in report["objects"]
        if judged["kind"] == "VirtualMachine"
    )


def errors(report):
    return [spot[1:] for spot in spots(report, "error")]


@pytest.mark.parametrize("name", ["argocd", "flux"])
@pytest.mark.parametrize("nested", [False, True])
def test_the_examples_are_clean(tmp_path, name, nested):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    commit(tmp_path if nested else tmp_path / "examples" / name)
    report = check(tmp_path / "examples" / name)
    assert spots(report) == []
    assert machines(report) == [
        ("ci", "runners-0"),
        ("ci", "runners-1"),
        ("shop-prod", "web"),
        ("shop-staging", "web"),
    ]
    assert not any("this repo" in unchecked["why"] for unchecked in report["not_checked"])


def test_a_fault_is_reported_where_its_value_was_written(tmp_path):
    root = example("argocd", tmp_path)
    edit(root / "web/overlays/prod/size.yaml", "className", "klassName")
    edit(root / "charts/runners/templates/vm.yaml", "  bootstrap:", "  powerState: 1\n  bootstrap:")
    assert errors(check(root)) == [
        ("charts/runners/templates/vm.yaml", 13),
        ("charts/runners/templates/vm.yaml", 13),
        ("web/overlays/prod/size.yaml", 6),
    ]


def test_a_path_selects_the_builds_that_read_it(tmp_path):
    root = example("flux", tmp_path)
    assert machines(check(root, "apps/web/overlays/prod/size.yaml")) == [("shop-prod", "web")]
    assert len(machines(check(root, "apps/web/base"))) == 2


def test_the_base_revision_is_built_with_its_own_variables(tmp_path):
    root = example("flux", tmp_path)
    edit(root / "clusters/prod/web.yaml", "replicated", "other")
    findings = [f for f in check(root)["findings"] if f["path"] == "spec.storageClass"]
    assert [(f["severity"], f["file"], f["line"], f["unit"]) for f in findings] == [
        ("error", "apps/web/base/vm.yaml", 10, "prod/web")
    ]


def test_a_failed_build_removes_nothing(tmp_path):
    root = example("flux", tmp_path)
    (root / "apps/web/overlays/prod/size.yaml").unlink()
    assert spots(check(root)) == [("build-failed", "apps/web/overlays/prod/kustomization.yaml", 1)]


def test_a_missing_program(tmp_path):
    write(tmp_path, {**CONFIG, **CHART, "release.yaml": release()})
    laptop = check(tmp_path, env={"PATH": "", "CI": ""})
    assert [unchecked["why"] for unchecked in laptop["not_checked"]].count(
        "`helm` is not installed"
    ) == 1
    assert spots(laptop) == []
    assert errors(check(tmp_path, env={"PATH": "", "CI": "true"})) == [("chart/Chart.yaml", 1)]


def test_a_duplicate_key_that_the_build_accepts_is_a_warning(tmp_path):
    twice = vm(more="className: large")
    overlay = "resources: [vm.yaml]\npatches: [{path: patch.yaml}]"
    files = {"k/kustomization.yaml": overlay, "k/vm.yaml": vm(), "k/patch.yaml": twice}
    report = check(write(tmp_path, {**CONFIG, **CHART, **files, "chart/templates/vm.yaml": twice}))
    assert [spot[:2] for spot in spots(report, "warning")] == [
        ("duplicate-key", "chart/templates/vm.yaml"),
        ("duplicate-key", "k/patch.yaml"),
    ]
    assert errors(report) == []


def test_marks_of_other_tools_are_no_mistakes(tmp_path):
    files = {
        "env.yaml": vm("env-${ID}", "powerState: ${POWER}\nminHardwareVersion: ${HW}"),
        "ytt.yaml": vm("ytt", "minHardwareVersion: #@ data.values.hw"),
        "go.yaml": vm("{{ .Name }}"),
        "jinja.yaml": vm("'{{ name }}'", "powerState: '{{ power }}'"),
        "sops.yaml": vm("sops", "powerState: ENC[AES256_GCM,data:x]") + "sops: {mac: x}",
        "playbook.yaml": "- hosts: all",
        "broken.yaml": "a: b: c",
    }
    report = check(write(tmp_path, {**CONFIG, **files}))
    assert spots(report) == []
    assert [skipped["file"] for skipped in report["skipped_files"]] == ["broken.yaml", "go.yaml"]


def test_a_known_variable_is_judged(tmp_path):
    files = {"flux.yaml": flux("vms", "postBuild: {substitute: {power: Up}}")}
    files["vms/vm.yaml"] = vm(more="powerState: ${power}")
    assert errors(check(write(tmp_path, {**CONFIG, **files}))) == [("vms/vm.yaml", 9)]


def test_the_config_says_which_urls_are_this_repo(tmp_path):
    write(tmp_path, {"app.yaml": application("path: vms"), "vms/vm.yaml": vm()})
    write(tmp_path, {".vmgate.yaml": "repos: {own: ['git@git.example.com:vms']}"})
    assert machines(check(tmp_path)) == [("team-a", "web")]
    write(tmp_path, {".vmgate.yaml": "repos: {own: ['https://git.example.com/other']}"})
    report = check(tmp_path)
    assert machines(report) == [("", "web")]
    assert 'the Application "vms"' in [unchecked["what"] for unchecked in report["not_checked"]]


def test_an_excluded_overlay_is_not_built(tmp_path):
    files = {"k/kustomization.yaml": "resources: [gone.yaml]", "app.yaml": application("path: k")}
    assert spots(check(write(tmp_path, {**files, ".vmgate.yaml": "exclude: [k/]"}))) == []


def test_standard_input(tmp_path):
    report = check(write(tmp_path, CONFIG), "-", stdin=vm(more="powerState: Up"))
    assert errors(report) == [("<stdin>", 9)]
