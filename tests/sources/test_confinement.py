"""Nothing in `.git` is read, and nothing that names our groups is skipped quietly."""

import pytest

from tests.support.gitops import CHART, probe, vm
from tests.support.in_process import CONFIG, RESERVED, found, machine, report, run
from tests.support.programs import require
from tests.support.repos import commit, git, write
from vmgate.report import FORMATS

TOKEN = "canary0123"
REFUSAL = "it is in .git, which vmgate never reads"
TEMPLATE = "{% for name in names %}\n" + vm("{{ name }}") + "{% endfor %}\n"


def printing(path, generator="configMapGenerator", files="files"):
    """An overlay that puts a file's text where a finding shows it."""
    kustomization = f"""\
resources: [db.yaml]
{generator}: [{{name: c, {files}: [k={path}]}}]
replacements:
- source: {{kind: ConfigMap, name: c, fieldPath: data.k}}
  targets: [{{select: {{kind: VirtualMachine}}, fieldPaths: [spec.powerState]}}]
"""
    return {"kustomization.yaml": kustomization, "db.yaml": probe("PoweredOn")}


@pytest.fixture
def repo(tmp_path):
    commit(tmp_path, {".vmgate.yaml": CONFIG})
    return write(tmp_path, {".git/token": TOKEN, ".git/vm.yaml": probe(TOKEN)})


def test_the_overlay_shows_an_ordinary_file(repo):
    require("kustomize")
    assert TOKEN in run(write(repo, {**printing("token"), "token": TOKEN}), "check").out


@pytest.mark.parametrize(
    "path",
    [".git/token", "a/../.git/token", "sub/.GIT/token", "sub/.git./token", "file", "folder/token"],
)
def test_an_overlay_gets_nothing_from_the_git_folder(repo, path):
    require("kustomize")
    write(repo, {**printing(path), "sub/.GIT/token": TOKEN, "sub/.git./token": TOKEN})
    (repo / "file").symlink_to(".git/token")
    (repo / "folder").symlink_to(".git")
    shown = run(repo, "check").out
    assert TOKEN not in shown
    assert REFUSAL in shown


def test_a_git_folder_of_another_name_is_not_read(tmp_path):
    require("kustomize")
    git(tmp_path, "init", "--quiet", "--separate-git-dir", "meta")
    shown = run(write(tmp_path, {**printing("meta/token"), "meta/token": TOKEN}), "check").out
    assert TOKEN not in shown
    assert REFUSAL in shown


def test_a_chart_gets_nothing_from_the_git_folder(repo):
    require("helm")
    write(repo, {**CHART, "chart/templates/vm.yaml": probe('x{{ .Files.Get "token" }}')})
    (repo / "chart/token").symlink_to("../.git/token")
    shown = run(repo, "check").out
    assert '"x"' in shown
    assert TOKEN not in shown


@pytest.mark.parametrize("path", [".", "link.yaml", ".git/vm.yaml"])
def test_a_manifest_in_the_git_folder_is_not_read(repo, path):
    (repo / "link.yaml").symlink_to(".git/vm.yaml")
    shown = run(repo, "check", path).out
    assert TOKEN not in shown
    assert REFUSAL in shown


def test_a_tracked_folder_that_became_a_link_is_not_followed(repo):
    commit(repo, {"vms/vm.yaml": vm()})
    (repo / "vms/vm.yaml").unlink()
    (repo / "vms").rmdir()
    (repo / "vms").symlink_to(".git")
    assert REFUSAL in run(repo, "check", "--base", "none").out


@pytest.mark.parametrize("path", [".git/patch.yaml", ".Git/patch.yaml", "link"])
def test_an_omni_patch_in_the_git_folder_is_not_read(repo, path):
    template = f"""\
kind: Cluster
name: one
kubernetes: {{version: v1.33.0}}
talos: {{version: v1.11.0}}
patches: [{{file: {path}}}]
"""
    broken = f"{TOKEN}: [\n"
    write(repo, {"cluster.yaml": template, ".git/patch.yaml": broken, ".Git/patch.yaml": broken})
    (repo / "link").symlink_to(".git/patch.yaml")
    checked = report(repo)
    assert {finding["file"] for finding in checked["findings"]} <= {"cluster.yaml"}
    assert any("outside the repo" in entry["what"] for entry in checked["not_checked"])


@pytest.mark.parametrize(
    "setting", ["cluster: {files: [link]}", "baseline: link", "crds: [.git/vm.yaml]"]
)
def test_the_config_cannot_name_a_file_in_the_git_folder(repo, setting):
    (repo / "link").symlink_to(".git/vm.yaml")
    done = run(write(repo, {".vmgate.yaml": setting, "db.yaml": vm()}), "check", "--base", "none")
    assert done.code == 2
    assert REFUSAL in done.err


def test_a_name_that_only_ends_like_the_configs_is_a_manifest(tmp_path):
    write(tmp_path, {".vmgate.yaml": CONFIG, "db.vmgate.yaml": machine(7)})
    assert RESERVED in found(tmp_path)
    assert RESERVED in found(tmp_path, "db.vmgate.yaml")


@pytest.fixture
def with_submodule(repo):
    head = git(repo, "rev-parse", "HEAD").strip()
    write(repo, {".gitmodules": '[submodule "a"]\n\tpath = lib/shared-vms\n\turl = ../a.git\n'})
    (repo / "lib/shared-vms").mkdir(parents=True)
    git(repo, "update-index", "--add", "--cacheinfo", f"160000,{head},lib/shared-vms")
    return repo


@pytest.mark.parametrize("format", sorted({*FORMATS} - {"admission", "gitlab"}))
def test_every_format_names_what_is_left_unread(with_submodule, format):
    write(with_submodule, {"fleet.yaml": TEMPLATE})
    done = run(with_submodule, "check", "--format", format)
    assert "fleet.yaml" in done.out + done.err
    assert "lib/shared-vms" in done.out + done.err


def test_a_submodule_fails_a_strict_run_until_it_is_excluded(with_submodule):
    strict = "check", "--base", "none", "--fail-on-not-checked"
    assert run(with_submodule, *strict).code == 1
    write(with_submodule, {".vmgate.yaml": "exclude: [shared-vms/]\n"})
    assert run(with_submodule, *strict).code == 0


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"fleet.yaml": TEMPLATE}, 1),
        ({"fleet.yaml": TEMPLATE.encode("utf-16")}, 1),
        ({"kustomization.yaml": "resources: [a.yaml]", "a.yaml": "", "old.yaml": vm()}, 1),
        ({"other.yaml": "{% if a %}\na: b\n{% endif %}\n"}, 0),
    ],
)
def test_a_skipped_file_fails_a_strict_run_if_it_names_our_groups(tmp_path, files, code):
    skipped = report(write(tmp_path, files))["skipped_files"]
    assert list(files)[-1] in [entry["file"] for entry in skipped]
    assert run(tmp_path, "check", "--fail-on-not-checked").code == code
