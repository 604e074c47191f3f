import pytest

from tests.support.gitops import application, found, not_checked, probe, probed, skipped, vm
from tests.support.programs import require
from tests.support.repos import check, commit, spots, write


def deployed(root, source, spec="", files=None):
    files = {"app.yaml": application(source, spec), "vms/vm.yaml": vm(), **(files or {})}
    return found(write(root, files))


def checked(root, source, spec="", files=None):
    files = {"app.yaml": application(source, spec), "vms/vm.yaml": probe(), **(files or {})}
    return check(write(root, {".vmgate.yaml": "target: latest", **files}))


@pytest.mark.parametrize(
    ("directory", "applied", "left_out"),
    [
        ("{}", ["vms/vm.yaml"], []),
        ("{recurse: true}", ["vms/sub/db.yml", "vms/vm.yaml"], []),
        ("{recurse: true, include: '{*.yml,x}'}", ["vms/sub/db.yml"], ["vms/vm.yaml"]),
        ("{recurse: true, include: '*', exclude: 'sub/*'}", ["vms/vm.yaml"], ["vms/sub/db.yml"]),
    ],
)
def test_directory_filters(tmp_path, directory, applied, left_out):
    files = {"vms/sub/db.yml": probe(name="db")}
    report = checked(tmp_path, f"path: vms, directory: {directory}", "", files)
    assert [file for file, unit in probed(report, "file", "unit") if unit] == applied
    assert skipped(report) == left_out


def test_the_destination_only_fills_a_gap(tmp_path):
    files = {"vms/db.yaml": probe(name="db", metadata="namespace: own")}
    report = checked(tmp_path, "path: vms", "", files)
    assert probed(report, "name", "namespace") == [("db", "own"), ("web", "team-a")]


@pytest.mark.parametrize(("option", "stage"), [("", "advice"), ("ServerSideApply=true", "apply")])
def test_the_apply_mode_decides_whether_an_unknown_field_is_refused(tmp_path, option, stage):
    policy, files = f"syncPolicy: {{syncOptions: [{option}]}}", {"vms/vm.yaml": vm(more="a: b")}
    report = checked(tmp_path, "path: vms", policy, files)
    [error] = (finding for finding in report["findings"] if finding["severity"] == "error")
    assert (error["path"], error["stage"], "denial" in error) == ("spec.a", stage, bool(option))


def test_replace_drops_what_the_supervisor_has_set(tmp_path):
    policy = "syncPolicy: {syncOptions: [Replace=true]}"
    report = checked(tmp_path, "path: vms", policy, {"vms/vm.yaml": vm()})
    assert "uuid-changed" in {rule for rule, _, _ in spots(report, "error")}


@pytest.mark.parametrize(
    ("options", "annotations", "expected"),
    [
        ("", "", {"apply": "client", "namespace": "team-a", "prunes": True, "force": False}),
        ("ServerSideApply=true", "", {"apply": "server"}),
        ("ServerSideApply=true", "sync-options: ServerSideApply=false", {"apply": "client"}),
        ("", "sync-options: 'Force=true, Prune=false'", {"force": True, "prunes": False}),
        ("ServerSideApply=true", "sync-options: Force=true", {"force": False}),
        ("Replace=true", "sync-options: Force=true", {"replace": True, "recreates": True}),
        ("", "sync-wave: '-2'", {"step": (0, -2)}),
        ("", "hook: PreSync", {"step": (-1, 0), "recreates": True}),
    ],
)
def test_sync_options(tmp_path, options, annotations, expected):
    metadata = annotations and f"annotations:\n  argocd.argoproj.io/{annotations}"
    policy = f"syncPolicy: {{automated: {{prune: true}}, syncOptions: [{options}]}}"
    [manifest] = deployed(tmp_path, "path: vms", policy, {"vms/vm.yaml": vm(metadata=metadata)}).vms
    assert {key: getattr(manifest.unit, key) for key in expected} == expected


def test_the_config_beats_the_application(tmp_path):
    [manifest] = deployed(tmp_path, "path: vms", "", {".vmgate.yaml": "apply: server"}).vms
    assert manifest.unit.apply == "server"


@pytest.mark.parametrize("source", ["path: elsewhere", "chart: x", "path: vms, plugin: {name: x}"])
def test_other_sources_are_listed(tmp_path, source):
    report = checked(tmp_path, source)
    assert [e["what"] for e in report["not_checked"]].count('the Application "vms"') == 1
    assert ("vms",) not in probed(report, "unit")


def test_two_applications_of_one_name_are_two_units(tmp_path):
    result = deployed(tmp_path, "path: vms", "", {"b.yaml": application("path: vms", "project: b")})
    assert result.classes() == [("vms", "small"), ("vms (b.yaml)", "small")]


def test_broken_yaml_fails_only_if_argocd_would_try_it(tmp_path):
    broken = "apiVersion: v1\nkind: Secret\nmetadata: a: b"
    files = {"vms/db.yaml": vm("db"), "vms/vm.yaml": broken, "vms/b.yaml": "a: b: c"}
    report = checked(tmp_path, "path: vms", "", files)
    assert (spots(report), skipped(report)) == (
        [("syntax-error", "vms/vm.yaml", 3)],
        ["vms/b.yaml"],
    )


def test_a_broken_application_leaves_the_picture_incomplete(tmp_path):
    commit(tmp_path, {"app.yaml": application("path: vms"), "vms/vm.yaml": vm()})
    report = checked(tmp_path, "path: vms", "a: b: c", {"vms/vm.yaml": vm("other")})
    assert spots(report) == []
    assert "the deployer objects in app.yaml: line 7 cannot be parsed" in not_checked(report)


def test_a_cluster_file_that_would_be_applied(tmp_path):
    config = "target: latest\ncluster: {files: [vms/live.yaml]}"
    files = {".vmgate.yaml": config, "vms/live.yaml": vm("live")}
    report = checked(tmp_path, "path: ., directory: {recurse: true}", "", files)
    assert spots(report, "warning") == [("own-file-deployed", "vms/live.yaml", 1)]
    assert probed(report, "unit", "name") == [("vms", "web")]


def test_kustomize_settings(tmp_path):
    require("kustomize")
    files = {"vms/kustomization.yaml": "resources: [vm.yaml]\nnamespace: weak\nnamePrefix: weak-"}
    report = checked(tmp_path, "path: vms, kustomize: {namespace: X, namePrefix: a-}", "", files)
    assert probed(report, "namespace", "name") == [("X", "a-web")]
    assert ("app.yaml", 6) in [spot[1:] for spot in spots(report, "error")]


@pytest.mark.parametrize(
    ("generator", "path", "team"),
    [
        ("list: {elements: [{t: a}]}", "teams/{{.t}}", "{{ .t | lower }}"),
        (
            "git: {directories: [{path: teams/*}, {path: teams/b, exclude: true}]}",
            "{{path}}",
            "{{path[1]}}",
        ),
        ("git: {directories: [{path: '*/a'}]}", "{{.path.path}}", "{{index .path.segments 1}}"),
        ("git: {files: [{path: 'teams/**/team.json'}]}", "{{path}}", "{{team.name}}"),
        (
            "matrix: {generators: [{clusters: {}}, {git: {directories: [{path: teams/a}]}}]}",
            "{{path}}",
            "{{path.basename}}",
        ),
    ],
)
def test_application_sets(tmp_path, generator, path, team):
    application_set = f"""
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {{name: teams}}
        spec:
          goTemplate: {"{{ ." in team or "index" in team}
          generators:
          - {generator}
          template:
            metadata: {{name: "vms-{team}"}}
            spec:
              source: {{repoURL: x, path: "{path}"}}
              destination: {{namespace: "ns-{team}"}}
    """
    files = {"set.yaml": application_set, "teams/a/team.json": '{"team": {"name": "a"}}'}
    files |= {"teams/a/vm.yaml": probe(), "teams/b/vm.yaml": probe()}
    report = check(write(tmp_path, files))
    assert probed(report, "unit", "namespace") == [("", ""), ("vms-a", "ns-a")]
    assert not_checked(report).count("ApplicationSet") == ("clusters" in generator)


def test_a_file_that_is_marked_for_argocd_to_skip(tmp_path):
    marked = "# +argocd:skip-file-rendering\n" + probe()
    report = check(write(tmp_path, {"app.yaml": application("path: vms"), "vms/vm.yaml": marked}))
    assert (spots(report), skipped(report)) == ([], ["vms/vm.yaml"])


def test_the_root_of_another_repo_is_not_this_one(tmp_path):
    other = application("path: ., directory: {recurse: true}", name="other")
    files = {"a.yaml": application("path: vms"), "b.yaml": other.replace("vms.git", "other.git")}
    report = check(write(tmp_path, {**files, "vms/vm.yaml": probe()}))
    assert (probed(report, "unit"), 'Application "other"' in not_checked(report)) == (
        [("vms",)],
        True,
    )
