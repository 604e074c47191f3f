import json

import pytest

from tests.support.gitops import flux, found, not_checked, probe, probed, skipped, vm
from tests.support.programs import require
from tests.support.repos import check, spots, write

SCRIPT = "bootstrap:\n  cloudInit:\n    cloudConfig:\n      runcmd: ['echo %s']"


def deployed(root, spec, manifest, files=None):
    files = {"flux.yaml": flux("./vms", spec), "vms/sub/vm.yaml": manifest, **(files or {})}
    return found(write(root, files))


def checked(root, spec, manifest, files=None):
    files = {"flux.yaml": flux("./vms", spec), "vms/sub/vm.yaml": manifest, **(files or {})}
    return check(write(root, {".vmgate.yaml": "target: latest", **files}))


def settings(size):
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: site}}\ndata: {{size: {size}}}"


def repository(name, more=""):
    return (
        "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\n"
        f"metadata: {{name: {name}}}\nspec:\n  url: https://git.example.com/{name}\n  {more}\n"
    )


def test_target_namespace_and_common_metadata_overwrite(tmp_path):
    spec = "targetNamespace: shop\ncommonMetadata: {labels: {a: new}}"
    report = checked(tmp_path, spec, probe(metadata="namespace: x\nlabels: {a: no good}"))
    assert (probed(report, "namespace"), len(spots(report))) == ([("shop",)], 1)


@pytest.mark.parametrize(
    ("spec", "label", "expected"),
    [
        ("prune: true", "", {"apply": "server", "prunes": True, "force": False, "step": (0, 4)}),
        ("force: true\ndependsOn: [{name: x}]", "", {"force": True, "depends_on": ("x",)}),
        ("", "force: Enabled", {"force": True}),
        ("prune: true", "prune: disabled", {"prunes": False}),
        ("", "ssa: IfNotPresent", {"create_only": True}),
    ],
)
def test_options(tmp_path, spec, label, expected):
    metadata = label and f"labels: {{kustomize.toolkit.fluxcd.io/{label}}}"
    [manifest] = deployed(tmp_path, spec, vm(metadata=metadata)).vms
    assert {key: getattr(manifest.unit, key) for key in expected} == expected


def test_substitution_loses_the_quotes(tmp_path):
    text = vm(more='powerState: ${size}\nminHardwareVersion: "${num}"\npowerOffMode: ${unset:=}')
    spec = (
        "postBuild:\n  substitute: {num: '17'}\n  substituteFrom: [{kind: ConfigMap, name: site}]"
    )
    report = checked(tmp_path, spec, text, {"site.yaml": settings("big")})
    assert (probed(report, "value"), len(spots(report))) == ([("big",)], 1)


@pytest.mark.parametrize(
    ("post_build", "word", "warns"),
    [
        ("{substitute: {a: b}}", "${x}", True),
        ("{substitute: {a: b}}", "${a} $${x} $x", False),
        ("{}", "${x}", False),
        ("{substituteFrom: [{kind: Secret, name: s}]}", "${x}", False),
        ("{substituteFrom: [{kind: Secret, name: s}]}", "; x=1; echo ${x}", True),
    ],
)
def test_variables_in_scripts(tmp_path, post_build, word, warns):
    report = checked(tmp_path, f"postBuild: {post_build}", vm(more=SCRIPT % word))
    assert spots(report) == [("script-variable-blanked", "vms/sub/vm.yaml", 12)] * warns


def test_patches_are_built_and_located(tmp_path):
    require("kustomize")
    spec = """
        patches:
        - target: {kind: VirtualMachine}
          patch: |
            - op: replace
              path: /spec/powerState
              value: Down
    """
    files = {"vms/k/kustomization.yaml": "resources: [db.yaml]", "vms/k/db.yaml": probe(name="db")}
    report = checked(tmp_path, spec, probe(), files)
    assert probed(report, "value", "file", "line") == [("Down", "flux.yaml", 12)] * 2


def test_files_that_break_the_build(tmp_path):
    files = {"vms/a.yaml": "a: 1", "vms/b.yaml": "a: b: c", "vms/.vmgate.yaml": "{}"}
    assert sorted(spots(checked(tmp_path, "", vm(), files))) == [
        ("not-a-manifest", "vms/a.yaml", 1),
        ("own-file-deployed", "vms/.vmgate.yaml", 1),
        ("syntax-error", "vms/b.yaml", 1),
    ]
    assert spots(checked(tmp_path, "", vm(), {"vms/.sourceignore": "/*.yaml"})) == []


def test_a_pattern_of_the_users_replaces_the_default_exclusions(tmp_path):
    files = {"vms/.sops.yaml": "creation_rules: []", "other/.sourceignore": "# nothing yet"}
    report = checked(tmp_path, "", vm(), files)
    assert (spots(report), skipped(report)) == ([], ["vms/.sops.yaml"])
    report = checked(tmp_path, "", vm(), {"other/.sourceignore": "*.md"})
    assert spots(report) == [("not-a-manifest", "vms/.sops.yaml", 1)]


@pytest.mark.parametrize(
    ("patterns", "is_read"),
    [("/*\n!/vms/sub/", True), ("vms/\n!vm.yaml", True), ("!vm.yaml\nvms/", False)],
)
def test_the_last_pattern_decides_even_within_an_ignored_folder(tmp_path, patterns, is_read):
    in_a_file = checked(tmp_path / "a", "", probe(), {".sourceignore": patterns})
    source = repository("repo", f"ignore: {json.dumps(patterns)}")
    in_the_source = checked(tmp_path / "b", "", probe(), {"source.yaml": source})
    assert probed(in_a_file, "unit") == probed(in_the_source, "unit") == [("vms",)] * is_read


def test_an_overlay_that_needs_an_ignored_file_fails(tmp_path):
    files = {"vms/kustomization.yaml": "resources: [sub/vm.yaml]", ".sourceignore": "sub/"}
    [finding] = checked(tmp_path, "", vm(), files)["findings"]
    assert (finding["rule"], finding["file"]) == ("build-failed", "vms/kustomization.yaml")
    assert "vms/sub/vm.yaml" in finding["message"]


def test_an_overlay_that_reads_an_included_repo_is_listed(tmp_path):
    files = {
        "source.yaml": repository("repo", "include: [{repository: {name: a}, toPath: shared}]"),
        "vms/kustomization.yaml": "resources: [sub/vm.yaml, ../shared/base]",
    }
    report = checked(tmp_path, "", vm(), files)
    assert (spots(report), "shared/base from another repo" in not_checked(report)) == ([], True)


def test_the_root_of_another_repo_is_not_this_one(tmp_path):
    tenant = flux("./", name="tenant").replace("name: repo", "name: theirs")
    files = {
        "tenant.yaml": "---\n".join([repository("repo"), repository("theirs"), tenant]),
        "mkdocs.yml": "site_name: VMs",
    }
    report = checked(tmp_path, "", probe(), files)
    assert (probed(report, "unit"), len(spots(report))) == ([("vms",)], 1)
    assert 'Kustomization "tenant": its source "./" is not in this repo' in not_checked(report)


@pytest.mark.parametrize(("kind", "values"), [("ConfigMap", [("Up",)]), ("Secret", [])])
def test_a_default_counts_only_if_all_variables_are_known(tmp_path, kind, values):
    spec = f"postBuild: {{substituteFrom: [{{kind: {kind}, name: site}}]}}"
    report = checked(tmp_path, spec, probe("${power:=Up}"), {"site.yaml": settings("big")})
    assert probed(report, "value") == values


def test_a_bootstrapped_repo_with_two_clusters(tmp_path):
    files = {"vms/vm.yaml": vm(class_name="${size}")}
    for cluster, size in (("prod", "large"), ("test", "small")):
        home = f"clusters/{cluster}"
        files |= {
            f"{home}/flux-system/kustomization.yaml": "resources: [gotk-sync.yaml]",
            f"{home}/flux-system/gotk-sync.yaml": flux(f"./{home}", name="flux-system"),
            f"{home}/site.yaml": settings(size),
            f"{home}/a.yaml": flux(
                "vms", "postBuild: {substituteFrom: [{kind: ConfigMap, name: site}]}"
            ),
        }
    result = found(write(tmp_path, files))
    assert result.classes() == [("prod/vms", "large"), ("test/vms", "small")]
    assert [manifest.unit.cluster for manifest in result.vms] == ["prod", "test"]
    assert (result.faults, result.not_checked) == ([], [])


def test_a_kustomization_that_applies_itself(tmp_path):
    files = {"kustomization.yaml": flux("./", "postBuild: {substitute: {a: b}}"), "vm.yaml": vm()}
    assert found(write(tmp_path, files)).classes() == [("vms", "small")]


def test_a_vm_in_the_file_of_the_kustomization_that_applies_it(tmp_path):
    require("kustomize")
    files = {
        "vms/kustomization.yaml": "resources: [all.yaml]\n",
        "vms/all.yaml": f"{flux('./vms')}---\n{probe()}",
    }
    report = check(write(tmp_path, files), "--target", "9.1")
    assert spots(report) == [("unsupported-value", "vms/all.yaml", 16)]
    assert report["skipped_files"] == []
