"""Nothing in `.git` is read, and nothing that names our groups is skipped quietly."""

import json

import pytest

from tests.support.gitops import CHART, probe, vm
from tests.support.in_process import CONFIG, RESERVED, found, machine, report, run
from tests.support.programs import require
from tests.support.repos import commit, git, write
from vmgate.report import FORMATS

TOKEN = "canary0123"
REFUSAL = "it is in .git, which vmgate never reads"
TEMPLATE = "{% for name in names %}\n" + vm("{{ name }}") + "{% endfor %}\n"
JSONNET = "{ apiVersion: 'vmoperator.vmware.com/v1alpha5', kind: 'Virtual' + 'Machine' }"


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
    "setting",
    [
        "cluster: {files: [link]}",
        "baseline: link",
        "crds: [.git/vm.yaml]",
        "rules: {files: [link]}",
    ],
)
def test_the_config_cannot_name_a_file_in_the_git_folder(repo, setting):
    (repo / "link").symlink_to(".git/vm.yaml")
    done = run(write(repo, {".vmgate.yaml": setting, "db.yaml": vm()}), "check", "--base", "none")
    assert done.code == 2
    assert REFUSAL in done.err


@pytest.mark.parametrize("flag", ["--config", "--baseline", "--cluster", "--crds"])
def test_a_flag_cannot_name_a_file_in_the_git_folder(repo, flag):
    done = run(write(repo, {"db.yaml": vm()}), "check", flag, ".git/vm.yaml")
    assert done.code == 2
    assert REFUSAL in done.err


def test_the_config_cannot_be_a_link_into_the_git_folder(repo):
    (repo / ".vmgate.yaml").unlink()
    (repo / ".vmgate.yaml").symlink_to(".git/vm.yaml")
    assert REFUSAL in run(repo, "check").err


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


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("unit", [1, 7])
def test_every_format_names_its_base_its_target_and_what_is_unread(with_submodule, format, unit):
    unread = {"fleet.yaml": TEMPLATE, "web.yaml.j2": TEMPLATE, "lib/vm.jsonnet": JSONNET}
    write(with_submodule, unread | {"db.yaml": machine(unit), "motd.j2": "{{ greeting }}"})
    done = run(with_submodule, "check", "--format", format)
    # The array of Statuses holds refusals and nothing else.
    told = done.err if format == "admission" else done.out
    base = git(with_submodule, "rev-parse", "HEAD")[:7]
    assert [name for name in (*unread, "lib/shared-vms", base, "latest") if name not in told] == []
    assert "motd.j2" not in told
    if format == "admission":
        messages = [status["message"] for status in json.loads(done.out)]
        assert [base in each and "target latest" in each for each in messages] == [True] * (
            unit == 7
        )


@pytest.mark.parametrize("format", ["gitlab", "admission"])
def test_a_clean_list_stays_empty(repo, format):
    done = run(repo, "check", "--format", format, "--base", "none")
    assert json.loads(done.out) == []
    assert done.err.endswith("; target latest; no base\n")


@pytest.mark.parametrize(
    ("flags", "severity"), [((), "info"), (("--fail-on-not-checked",), "critical")]
)
def test_gitlab_puts_a_skipped_file_at_its_path(repo, flags, severity):
    write(repo, {"lib/vm.jsonnet": JSONNET})
    [entry] = json.loads(run(repo / "lib", "check", "--format", "gitlab", *flags).out)
    assert (entry["check_name"], entry["severity"]) == ("not-checked", severity)
    assert entry["location"] == {"path": "lib/vm.jsonnet", "lines": {"begin": 1}}


def test_a_template_is_not_listed_if_it_is_excluded_or_part_of_a_chart(repo):
    require("helm")
    helper = '{{ define "group" }}vmoperator.vmware.com{{ end }}'
    files = {"Chart.yaml": "{apiVersion: v2, name: c, version: 1.0.0}", "templates/_a.tpl": helper}
    write(repo / "chart", files | {"templates/db.yaml": vm()})
    write(repo, {".vmgate.yaml": "exclude: [old/]", "old/vm.j2": TEMPLATE})
    assert report(repo)["skipped_files"] == []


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
        ({"fleet.yaml.j2": TEMPLATE}, 1),
        ({"vm.libsonnet": JSONNET}, 1),
        ({"other.yaml": "{% if a %}\na: b\n{% endif %}\n"}, 0),
    ],
)
def test_a_skipped_file_fails_a_strict_run_if_it_names_our_groups(tmp_path, files, code):
    skipped = report(write(tmp_path, files))["skipped_files"]
    assert list(files)[-1] in [entry["file"] for entry in skipped]
    assert run(tmp_path, "check", "--fail-on-not-checked").code == code
