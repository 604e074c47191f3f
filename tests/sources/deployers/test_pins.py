"""Deployers that follow a tag, a commit or another branch."""

import pytest

from tests.support.gitops import CHART, application, flux, not_checked, probe, probed, release, vm
from tests.support.in_process import found, report, run
from tests.support.programs import require
from tests.support.repos import commit, git, write

CONFIG = {".vmgate.yaml": "target: '9.1'\n"}
PRUNES = "syncPolicy: {automated: {prune: true}, syncOptions: [ServerSideApply=true]}"
VMS = {"vms/db.yaml": vm("db"), "vms/web.yaml": vm("web")}
OTHER_IMAGE = {"vms/db.yaml": vm("db").replace("ubuntu", "debian")}


def argocd(revision, path="vms", name="vms"):
    source = f"path: {path}, targetRevision: '{revision}'"
    return {f"apps/{name}.yaml": application(source, PRUNES, name)}


def repository(ref):
    return {
        "repo.yaml": "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\n"
        f"metadata: {{name: repo, namespace: flux-system}}\nspec: {{ref: {{{ref}}}}}\n"
    }


def under_flux(revision):
    sync = flux("./vms", "prune: true\ntargetNamespace: team-a")
    return {"sync.yaml": sync, **repository(f"branch: main, tag: {revision}")}


def tagged(root, tag, files):
    git(commit(root, {**CONFIG, **files}), "tag", "--annotate", "--message=release", tag)
    return root


def rows(root, *arguments):
    return [
        (finding["rule"], finding["severity"], finding["file"], finding.get("revision"))
        for finding in report(root, *arguments)["findings"]
    ]


@pytest.mark.parametrize("deployer", [argocd, under_flux])
@pytest.mark.parametrize("is_overlay", [False, True])
def test_only_the_promotion_updates_and_deletes(tmp_path, deployer, is_overlay):
    def overlay(names):
        require("kustomize")
        return {"vms/kustomization.yaml": f"resources: [{names}]"} if is_overlay else {}

    tagged(tmp_path, "v1", {**VMS, **deployer("v1"), **overlay("db.yaml, web.yaml")})
    (tmp_path / "vms/web.yaml").unlink()
    write(tmp_path, {**OTHER_IMAGE, **overlay("db.yaml")})
    assert rows(tmp_path) == []
    assert "0 to create, 0 to change, 0 to delete, 2 unchanged" in run(tmp_path, "plan").out
    assert rows(tagged(tmp_path, "v2", {})) == []
    write(tmp_path, deployer("v2"))
    expected = [
        ("image-name-changed", "error", "vms/db.yaml", "v2"),
        ("vm-removed", "error", "vms/web.yaml", "v1"),
    ]
    assert rows(tmp_path) == rows(tmp_path, "--new-only") == expected


def test_a_promotion_deletes_a_vm_that_the_checked_tree_still_has(tmp_path):
    tagged(tmp_path, "v1", {"vms/db.yaml": vm("db")})
    write(tagged(tmp_path, "v2", {**VMS, **argocd("v2")}), argocd("v1"))
    assert rows(tmp_path) == [("vm-removed", "error", "vms/web.yaml", "v2")]


def test_naming_the_file_of_the_pin_checks_the_promotion(tmp_path):
    tagged(tmp_path, "v1", {**VMS, **under_flux("v1")})
    write(tagged(tmp_path, "v2", OTHER_IMAGE), under_flux("v2"))
    assert found(tmp_path, "repo.yaml") == ["image-name-changed"]


def test_an_edit_that_is_not_promoted_is_checked_in_itself(tmp_path):
    write(tagged(tmp_path, "v1", {**VMS, **argocd("v1")}), {"vms/web.yaml": probe()})
    result = report(tmp_path, "--new-only")
    assert probed(result, "unit", "namespace") == [("vms (not promoted)", "team-a")]
    assert result["summary"]["objects"] == 2
    assert "updates and deletions in vms (not promoted)" in not_checked(result)
    assert "promot" not in not_checked(report(commit(tmp_path)))


@pytest.mark.parametrize("name", ["v1", "refs/tags/v1", "release/1", "hash"])
def test_a_finding_names_its_revision_even_if_the_folder_is_gone(tmp_path, name):
    git(tagged(tmp_path, "v1", {"vms/web.yaml": probe()}), "branch", "release/1")
    name = git(tmp_path, "rev-parse", "HEAD")[:10] if name == "hash" else name
    (tmp_path / "vms/web.yaml").unlink()
    [finding] = report(commit(tmp_path, argocd(name)))["findings"]
    assert finding["file"] == "vms/web.yaml"
    assert finding["message"].endswith(f"(in revision {name})")


@pytest.mark.parametrize("name", ["HEAD", "main", "topic", "prod"])
def test_the_default_the_current_and_the_base_branch_mean_this_tree(tmp_path, name):
    git(commit(tmp_path, {**CONFIG, **VMS, **argocd(name)}), "branch", "prod")
    git(tmp_path, "switch", "--create", "topic")
    expected = [("image-name-changed", "error", "vms/db.yaml", None)]
    assert rows(write(tmp_path, OTHER_IMAGE), "--base", "prod") == expected


@pytest.mark.parametrize("name", ["v9", "1.*", "--output=x", "HEAD~1", "0123456789"])
def test_a_revision_that_the_clone_lacks_is_not_checked_and_deletes_nothing(tmp_path, name):
    commit(commit(tmp_path, {**CONFIG, **VMS, **argocd(name)}))
    (tmp_path / "vms/web.yaml").unlink()
    result = report(tmp_path)
    assert f'the revision "{name}" that the Application "vms" follows' in not_checked(result)
    assert result["summary"]["errors"] == 0


def test_a_chart_and_its_values_come_from_the_revision(tmp_path):
    require("helm")
    tagged(tmp_path, "v1", {**CHART, "chart/values.yaml": "class: small\npower: Old\n"})
    commit(tmp_path, {**CHART, "release.yaml": release(), **repository("tag: v1")})
    assert probed(report(tmp_path), "value", "revision") == [("Old", "v1")]


def test_a_pinned_application_may_apply_one_that_follows_this_tree(tmp_path):
    root = {"root.yaml": argocd("v1", "apps", "root")["apps/root.yaml"]}
    tagged(tmp_path, "v1", {**VMS, **argocd("main"), **root})
    assert rows(write(tmp_path, OTHER_IMAGE)) == [
        ("image-name-changed", "error", "vms/db.yaml", None)
    ]
    tagged(tmp_path, "v2", {})
    assert rows(write(tmp_path, {"root.yaml": root["root.yaml"].replace("'v1'", "v2")})) == []


def test_a_git_generator_lists_the_folders_of_its_revision(tmp_path):
    def application_set(revision):
        source = f"repoURL: 'https://git.example.com/vms.git', targetRevision: {revision}"
        return {
            "set.yaml": f"""
            apiVersion: argoproj.io/v1alpha1
            kind: ApplicationSet
            metadata: {{name: vms}}
            spec:
              generators: [{{git: {{revision: {revision}, directories: [{{path: vms/*}}]}}}}]
              template:
                metadata: {{name: '{{{{path.basename}}}}'}}
                spec:
                  project: default
                  destination: {{name: in-cluster, namespace: team-a}}
                  source: {{{source}, path: '{{{{path}}}}'}}
            """
        }

    files = {f"vms/{name}/vm.yaml": vm(name) for name in ("db", "web")}
    tagged(tmp_path, "v1", {**files, **application_set("v1")})
    (tmp_path / "vms/web/vm.yaml").unlink()
    assert rows(tmp_path) == []
    write(tagged(tmp_path, "v2", {}), application_set("v2"))
    assert rows(tmp_path) == [("vm-removed", "error", "vms/web/vm.yaml", "v1")]


def test_fix_and_migrate_edit_nothing_for_a_revision(tmp_path):
    old = vm(more="powerState: poweredOn").replace("v1alpha5", "v1alpha3")
    tagged(tmp_path, "v1", {"vms/web.yaml": old})
    commit(tmp_path, {"vms/web.yaml": vm(), **argocd("v1")})
    assert found(tmp_path) == ["unsupported-value"]
    assert (run(tmp_path, "fix", "--unsafe").code, run(tmp_path, "migrate").code) == (1, 0)
    assert git(tmp_path, "status", "--porcelain") == ""


def test_the_cache_sees_a_branch_move(tmp_path):
    require("kustomize")
    files = {f"{name}/kustomization.yaml": "resources: [vm.yaml]" for name in "ab"}
    commit(tmp_path, {**CONFIG, **files, "b/vm.yaml": vm("b"), **argocd("prod", "a")})
    for value in ("First", "Second"):
        git(commit(tmp_path, {"a/vm.yaml": probe(value)}), "branch", "--force", "prod")
        assert probed(report(commit(tmp_path, {"a/vm.yaml": vm()})), "value") == [(value,)]


@pytest.mark.parametrize(
    ("ref", "value"),
    [("tag: prod", "Tag"), ("branch: prod", "Branch"), ("tag: prod, semver: '>1'", "Tag")],
)
def test_the_key_of_a_flux_ref_says_what_is_meant(tmp_path, ref, value):
    tagged(tmp_path, "prod", {"vms/web.yaml": probe("Tag")})
    git(commit(tmp_path, {"vms/web.yaml": probe("Branch")}), "branch", "prod")
    commit(tmp_path, {**VMS, "sync.yaml": flux("./vms"), **repository(ref)})
    assert probed(report(tmp_path), "value") == [(value,)]


def test_a_range_with_an_x_is_called_a_range(tmp_path):
    assert "range of versions" in not_checked(report(commit(tmp_path, {**VMS, **argocd("1.x")})))


def test_a_recreate_comment_is_not_stale_before_or_at_its_promotion(tmp_path):
    tagged(tmp_path, "v1", {**VMS, **argocd("v1")})
    tagged(tmp_path, "v2", {"vms/db.yaml": "# vmgate: recreate\n" + OTHER_IMAGE["vms/db.yaml"]})
    assert rows(tmp_path) == []
    assert rows(write(tmp_path, argocd("v2"))) == []
    assert rows(commit(tmp_path)) == [("stale-approval", "warning", "vms/db.yaml", "v2")]
