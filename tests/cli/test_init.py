import json
import subprocess
import textwrap

import pytest
import yaml

from tests.hooks.project import vm
from tests.support.programs import require
from tests.support.repos import check, commit, git, spots, vmgate, write
from vmgate import config, scaffold

HOSTED = ("--source", "https://github.com/example/vmgate.git", "--rev", "v1.0")
ELSEWHERE = ("--source", "https://user:token@git.example.com/tools/vmgate.git", "--rev", "1.0")
FLUX = "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n"


def init(root, *arguments):
    done = vmgate(root, "init", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def files(root):
    paths = (path.relative_to(root) for path in root.rglob("*") if path.is_file())
    return {path.as_posix(): (root / path).read_text() for path in paths if path.parts[0] != ".git"}


def test_writes_at_the_root_of_the_repo(tmp_path):
    commit(tmp_path, {"vms/notes.txt": ""})
    said = init(tmp_path / "vms", *HOSTED)
    written = files(tmp_path)
    assert said.count("wrote ") == len(written) - 1 == 7
    assert config.load(str(tmp_path / ".vmgate.yaml")).settings.target == "9.1"
    assert yaml.safe_load(written[".pre-commit-config.yaml"]) == {
        "repos": [{"repo": HOSTED[1], "rev": "v1.0", "hooks": [{"id": "vmgate"}]}]
    }
    assert "example/vmgate/hooks/github@v1.0" in written[".github/workflows/vmgate.yml"]


@pytest.mark.parametrize(
    ("manifest", "arguments", "target"),
    [
        ("apiVersion: vmoperator.vmware.com/v1alpha6", (), "latest"),
        ("kind: VirtualMachineConfigPolicy", (), "latest"),
        ("apiVersion: vmoperator.vmware.com/v1alpha5", (), "9.1"),
        ("apiVersion: vmoperator.vmware.com/v1alpha6", ("--target", "9.0"), "9.0"),
    ],
)
def test_target(tmp_path, manifest, arguments, target):
    init(write(tmp_path, {"a/vm.yaml": manifest}), *arguments)
    assert yaml.safe_load(files(tmp_path)[".vmgate.yaml"]) == {"target": target}


@pytest.mark.parametrize("source", [HOSTED, ELSEWHERE, ("--source", "/some/clone")])
def test_workflow_is_valid_and_holds_no_token(tmp_path, source):
    init(commit(tmp_path), *source)
    assert "token@" not in "".join(files(tmp_path).values())
    workflow = yaml.safe_load(files(tmp_path)[".github/workflows/vmgate.yml"])
    assert workflow["permissions"] == {"contents": "read", "pull-requests": "write"}
    assert workflow["jobs"]["vmgate"]["steps"][-1]["with"] == {"changed": True, "comment": True}
    subprocess.run([require("actionlint")], cwd=tmp_path, check=True)


def test_gitlab_is_told_by_the_remote(tmp_path):
    git(commit(tmp_path), "remote", "add", "origin", "git@gitlab.example.com:team/vms.git")
    init(tmp_path, *ELSEWHERE)
    written = files(tmp_path)
    [included] = yaml.safe_load(written[".gitlab-ci.yml"])["include"]
    variables = yaml.safe_load(written[included["local"]])["vmgate"]["variables"]
    assert variables["VMGATE_REPO"] == "https://git.example.com/tools/vmgate.git"
    assert variables["VMGATE_REV"] == "1.0"
    assert variables["VMGATE_CHANGED"] == variables["VMGATE_COMMENT"] == "true"


@pytest.mark.parametrize(
    ("pipeline", "is_advised"),
    [
        ("lint: {script: [make]}", True),
        ("lint: {script: !reference [.a, script], rules: [{if: $CI_COMMIT_BRANCH}]}", True),
        ("""a: {script: a, rules: [if: '$CI_PIPELINE_SOURCE != "merge_request_event"']}""", True),
        ("include: [{template: Security/SAST.gitlab-ci.yml}]", True),
        ("workflow: {name: CI}\nlint: {extends: .lint}", True),
        ("""a: {script: a, rules: [if: '$CI_PIPELINE_SOURCE == "merge_request_event"']}""", False),
        ("ship: {script: a, rules: [if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH]}", False),
        ("ship: {script: a, only: [tags, merge_requests]}", False),
        ("include: [{local: .gitlab/vmgate.yml}]\n.lint: {script: a}\nstages: [test]", False),
        ("workflow: {rules: [if: $CI_MERGE_REQUEST_IID]}\nlint: {script: a}", False),
        ("[", False),
        ("", False),
    ],
)
def test_workflow_rules_are_advised_against_a_second_pipeline(tmp_path, pipeline, is_advised):
    said = init(write(tmp_path, {".gitlab-ci.yml": pipeline}))
    assert ("  workflow:\n    rules:\n" in said, "`workflow:rules`" in said) == (is_advised,) * 2


def test_the_pasted_lines_end_the_advice(tmp_path):
    pipeline = "lint: {script: [make]}\n"
    said = init(write(tmp_path, {".gitlab-ci.yml": pipeline}))
    pasted = textwrap.dedent(said.partition(".gitlab-ci.yml:\n\n")[2].partition("\nNext:")[0])
    assert yaml.safe_load(pipeline + pasted).keys() == {"lint", "include", "workflow"}
    assert "workflow" not in init(write(tmp_path, {".gitlab-ci.yml": pipeline + pasted}))


def test_workflow_rules_that_may_keep_the_job_from_running_are_pointed_out(tmp_path):
    said = init(write(tmp_path, {".gitlab-ci.yml": "workflow: {rules: [if: $CI_COMMIT_BRANCH]}"}))
    assert "see that `workflow:rules`" in said


@pytest.mark.parametrize(
    ("existing", "arguments"),
    [({}, ("--target", "9.0")), ({".vmgate.yml": 'target: "9.0"'}, ("--target", "9.1"))],
)
def test_the_editor_gets_the_schemas_of_the_repos_target(tmp_path, existing, arguments):
    init(write(tmp_path, existing), *arguments)
    schemas = json.loads(files(tmp_path)[".vscode/settings.json"])["yaml.schemas"]
    assert {globs[0]: (tmp_path / path).read_text() for path, globs in schemas.items()} == {
        ".vmgate.yaml": vmgate(tmp_path, "schema", "config").stdout,
        "*.yaml": vmgate(tmp_path, "schema", "manifests", "--target", "9.0").stdout,
    }


def test_schemas_of_another_target_are_pointed_out(tmp_path):
    assert "another target" not in init(tmp_path, "--target", "9.0")
    said = init(write(tmp_path, {".vmgate.yaml": 'target: "9.1"'}))
    assert "vmgate-manifests.schema is of another target" in said


def test_a_broken_config_costs_only_the_schemas(tmp_path):
    said = init(write(tmp_path, {".vmgate.yaml": "tagret: latest"}))
    assert "run `vmgate init`: .vmgate.yaml:1:1: " in said
    assert ".pre-commit-config.yaml" in files(tmp_path)
    assert not (tmp_path / ".vscode").exists()


@pytest.mark.parametrize(
    ("settings", "paste"),
    [
        (b'{\r\n\t// mine\r\n\t"editor.tabSize": 2,\r\n}', '"yaml.schemas": {'),
        (b'{"yaml.schemas": {"mine.json": "a.yaml"}}', '"./.vscode/vmgate-config.schema": ['),
    ],
)
def test_the_users_settings_stay_as_they_are(tmp_path, settings, paste):
    said = init(write(tmp_path, {".vscode/settings.json": settings}))
    assert (tmp_path / ".vscode/settings.json").read_bytes() == settings
    assert f"Add to .vscode/settings.json:\n\n  {paste}" in said
    assert ".vscode/.gitignore" not in files(tmp_path)


def test_argo_cd_can_still_read_the_whole_repo(tmp_path):
    application = """
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {name: vms, namespace: argocd}
        spec:
          project: default
          source: {repoURL: "https://git.example.com/vms.git", path: ., directory: {recurse: true}}
          destination: {server: "https://kubernetes.default.svc", namespace: team-a}
        """
    init(commit(tmp_path, {"app.yaml": application, "web.yaml": vm()}))
    assert spots(check(commit(tmp_path)), "error") == []
    git(tmp_path, "add", "--force", ".vscode")
    assert [file for _, file, _ in spots(check(tmp_path), "error")] == [".vscode/settings.json"]


def test_flux_is_kept_away_from_what_it_cannot_build(tmp_path):
    init(commit(tmp_path, {"flux/sync.yaml": FLUX}), *HOSTED)
    ignored = git(tmp_path, "ls-files", "--others", "--ignored", "--exclude-from=.sourceignore")
    read_by_flux = {name for name in files(tmp_path) if name.endswith((".yaml", ".yml"))}
    assert set(ignored.split()) == read_by_flux - {"flux/sync.yaml"}


def test_overwrites_nothing_and_says_what_to_paste(tmp_path):
    existing = {
        ".vmgate.yaml": "target: latest\n",
        ".pre-commit-config.yaml": "repos: []\n",
        ".gitlab-ci.yml": "lint: {script: [make]}\n",
        ".sourceignore": ".vmgate.yaml\n",
        "sync.yaml": FLUX,
    }
    said = init(write(tmp_path, existing), *HOSTED)
    assert files(tmp_path).items() > existing.items()
    assert "Add to .pre-commit-config.yaml:\n\n  - repo: " in said
    assert "Add to .gitlab-ci.yml:\n\n  include:\n" in said
    assert "Add to .sourceignore:\n\n  .pre-commit-config.yaml\n" in said


def test_a_second_run_has_nothing_to_do(tmp_path):
    init(write(tmp_path, {"sync.yaml": FLUX}), "--ci", "gitlab")
    said = init(tmp_path)
    assert "wrote" not in said
    assert "Add to" not in said


def test_without_a_source_the_hook_is_the_published_one_run_from_the_path(tmp_path, pytestconfig):
    proposals, advice = scaffold.propose(str(tmp_path), scaffold.InstallSource(), None, None)
    [repo] = yaml.safe_load(proposals[1].content)["repos"]
    published = yaml.safe_load((pytestconfig.rootpath / ".pre-commit-hooks.yaml").read_text())[0]
    assert repo["repo"] == "local"
    assert {k: published[k] for k in repo["hooks"][0]} | {"language": "system"} == repo["hooks"][0]
    assert any("VMGATE_REPO" in step for step in advice)


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    done = vmgate(write(tmp_path, {".github": "a file"}), "init")
    assert done.returncode == 2
    assert done.stderr.startswith("vmgate: cannot write .github")


@pytest.mark.parametrize(
    ("manifest", "asks"), [("", True), (FLUX, False), ("apiVersion: argoproj.io/v1alpha1", False)]
)
def test_it_asks_for_the_apply_mode_unless_a_deployer_tells(tmp_path, manifest, asks):
    assert ("set `apply`" in init(write(tmp_path, {"a.yaml": manifest}))) == asks
