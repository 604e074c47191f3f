"""However a build spells a path, Kustomize and Helm get no file from outside their copy."""

import io
import json
import tarfile

import pytest

from tests.support.gitops import CHART, application, probe
from tests.support.in_process import CONFIG, run
from tests.support.programs import require
from tests.support.repos import commit, write

TOKEN = "canary0123"
UP = "../" * 30
PRINTING = """
resources: [db.yaml]
replacements:
- source: {kind: ConfigMap, name: c, fieldPath: data.k}
  targets: [{select: {kind: VirtualMachine}, fieldPaths: [spec.powerState]}]
"""
PLUGIN = "{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: c}, files: [k=PATH]}"
HARMLESS = PLUGIN.replace("PATH", "db.yaml")
EDITING = """
resources: [g.yaml]
patches:
- target: {name: c}
  patch: '[{"op": "replace", "path": "/files/0", "value": "k=PATH"}]'
"""
# The kustomization's generator, and other files.
SPELLINGS = {
    "plain": ("configMapGenerator: [{name: c, files: [k=PATH]}]", {}),
    "inner case": ("configMapGenerator: [{name: c, Files: [k=PATH]}]", {}),
    "outer case": ("CONFIGMAPGENERATOR: [{name: c, files: [k=PATH]}]", {}),
    "long s": ("configMapGenerator: [{name: c, file\u017f: [k=PATH]}]", {}),
    "line end": (f'configMapGenerator: [{{name: c, files: ["k=\\n/{UP}PATH"]}}]', {}),
    "late merge": ("configMapGenerator: [{name: c, files: [], <<: {files: [k=PATH]}}]", {}),
    "inline plugin": (f"generators: ['{PLUGIN.replace('files', 'FILES')}']", {}),
    "plugin": ("generators: [g.yaml]", {"g.yaml": PLUGIN.replace("files", "Files")}),
    "list of plugins": (
        "generators: [g.yaml]",
        {"g.yaml": f"apiVersion: builtin\nkind: List\nitems: [{PLUGIN}]"},
    ),
    "patched plugin": ("generators: [g]", {"g/kustomization.yaml": EDITING, "g/g.yaml": HARMLESS}),
    "base that is embedded first": (
        "bases: [a, b]",
        {
            "a/kustomization.yaml": "secretGenerator: [{name: s, files: [../b/Kustomization]}]",
            "b/Kustomization": "configMapGenerator: [{name: c, files: [k=PATH]}]",
        },
    ),
}


@pytest.fixture
def repo(tmp_path):
    commit(tmp_path / "repo", {".vmgate.yaml": CONFIG})
    return write(tmp_path / "repo", {".git/token": TOKEN, "../token": TOKEN, "token": TOKEN})


def shown_by(repo, spelling, path):
    require("kustomize")
    generator, others = SPELLINGS[spelling]
    files = {"kustomization.yaml": generator + PRINTING, "db.yaml": probe("PoweredOn"), **others}
    write(repo, {name: text.replace("PATH", str(path)) for name, text in files.items()})
    return run(repo, "check").out


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("path", ["{repo}/../token", UP + "{repo}/.git/token"])
def test_an_overlay_gets_no_file_from_outside(repo, spelling, path):
    shown = shown_by(repo, spelling, path.format(repo=repo))
    assert TOKEN not in shown
    assert "the overlay" in shown


@pytest.mark.parametrize("spelling", ["inner case", "outer case", "inline plugin", "plugin"])
def test_a_field_in_another_letter_case_builds(repo, spelling):
    assert TOKEN in shown_by(repo, spelling, "token")


def test_a_path_that_leaves_the_repo_and_comes_back_is_not_followed(repo):
    assert "lies outside the repo" in shown_by(repo, "plain", f"{UP}{repo}/token")


@pytest.mark.parametrize(
    "files",
    [
        {"kustomization.yaml": "---\n---\nresources: [db.yaml]"},
        {
            "kustomization.yaml": "resources: [db.yaml]\ngenerators: [g.yaml]",
            "g.yaml": HARMLESS.replace("files:", "files: [], files:"),
        },
    ],
)
def test_what_kustomize_refuses_as_written_still_fails(repo, files):
    require("kustomize")
    assert "build-failed" in run(write(repo, {**files, "db.yaml": probe()}), "check").out


def packed(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


@pytest.mark.parametrize("key", ["$ref", "\\u0024ref"])
@pytest.mark.parametrize("is_packed", [False, True])
def test_a_charts_schema_gets_no_file_from_outside(repo, key, is_packed):
    require("helm")
    write(repo, {**CHART, "chart/values.yaml": "{class: a, power: Up}"})
    write(repo, {".git/token": json.dumps({"required": [TOKEN]})})
    schema = f'{{"{key}": "{(repo / ".git/token").as_uri()}"}}'
    inner = {"a/Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}"}
    archive = packed({**inner, "a/values.schema.json": schema})
    write(
        repo, {"chart/charts/a.tgz": archive} if is_packed else {"chart/values.schema.json": schema}
    )
    shown = run(repo, "check").out
    assert TOKEN not in shown
    assert '"Up"' in shown


@pytest.mark.parametrize("link", ["values.yaml", "templates/more.yaml", "more.yaml"])
@pytest.mark.parametrize("target", [".git/token", "../token"])
def test_a_chart_with_a_link_to_the_outside_says_so(repo, link, target):
    require("helm")
    helm = "valueFiles: [more.yaml]" if link == "more.yaml" else ""
    write(repo, {**CHART, "app.yaml": application(f"path: chart, helm: {{{helm}}}")})
    write(repo, {target: f"power: {TOKEN}"})
    (repo / "chart" / link).unlink(missing_ok=True)
    (repo / "chart" / link).symlink_to(repo / target)
    shown = run(repo, "check").out
    assert TOKEN not in shown
    assert "the chart chart" in shown
