"""A failed build points at the patch or the value that caused it."""

import pytest

from tests.support.gitops import CHART, application, vm
from tests.support.in_process import report
from tests.support.programs import require
from tests.support.repos import write

HEALTHY = "- {op: add, path: /spec/powerState, value: PoweredOn}\n"
FOR_VMS = "{path: patch.yaml, target: {kind: VirtualMachine}}"
SCHEMA = '{"properties": {"disk": {"properties": {"size": {"type": "integer"}}}}}'


def failures(root):
    found = report(root)["findings"]
    return [(f["file"], f["line"]) for f in found if f["rule"] == "build-failed"]


@pytest.mark.parametrize(
    ("entry", "patch", "line"),
    [
        ("{path: patch.yaml}", vm("web") + "---\n" + vm("wbe.1"), 13),
        (FOR_VMS, HEALTHY + "- {op: replace, path: /spec/a/b, value: 1}", 2),
        (FOR_VMS, HEALTHY + "- {op: add, path: /spec/a/b, value: 1}", 2),
        (FOR_VMS, HEALTHY + "- {op: remove, path: /spec/a}", 2),
        (FOR_VMS, HEALTHY + "- {op: test, path: /spec/className, value: large}", 2),
        ("{path: patch.yaml}", HEALTHY, 1),
        ("{path: patch.yaml}", "spec: {className: large}", 1),
    ],
)
def test_a_patch(tmp_path, entry, patch, line):
    require("kustomize")
    base = f"resources: [vm.yaml]\npatches: [{entry}]"
    write(tmp_path / "base", {"kustomization.yaml": base, "vm.yaml": vm(), "patch.yaml": patch})
    write(tmp_path, {"prod/kustomization.yaml": "resources: [../base]"})
    assert failures(tmp_path) == [("base/patch.yaml", line)]


def test_an_inline_patch(tmp_path):
    require("kustomize")
    kustomization = """
        resources: [vm.yaml]
        patches:
        - target: {kind: VirtualMachine}
          patch: '[{"op": "remove", "path": "/spec/a"}]'
    """
    write(tmp_path, {"kustomization.yaml": kustomization, "vm.yaml": vm()})
    assert failures(tmp_path) == [("kustomization.yaml", 4)]


@pytest.mark.parametrize(
    ("files", "more", "place"),
    [
        ({"prod.yaml": "class: large\ndisk: 5"}, "", ("chart/prod.yaml", 2)),
        ({"prod.yaml": "class: large\ndisk: null"}, "", ("chart/prod.yaml", 2)),
        (
            {"prod.yaml": "disk:\n  size: big", "values.schema.json": SCHEMA},
            "",
            ("chart/prod.yaml", 2),
        ),
        # Here no file of values is at fault.
        ({"prod.yaml": "disk: {size: 2}"}, ", values: 'disk: 5'", ("chart/templates/a.yaml", 1)),
        ({"prod.yaml": "a: b", "values.yaml": "b: c"}, "", ("chart/templates/a.yaml", 1)),
    ],
)
def test_a_value(tmp_path, files, more, place):
    require("helm")
    source = f"path: chart, helm: {{valueFiles: [prod.yaml]{more}}}"
    write(tmp_path, CHART | {"app.yaml": application(source)})
    own = {"values.yaml": "disk: {size: 1}", "templates/a.yaml": "# {{ .Values.disk.size }}\n"}
    write(tmp_path / "chart", own | files)
    assert failures(tmp_path) == [place]
