"""Other software names vmware.com too. Only what may be one of our kinds is worth a build."""

import pytest

from tests.support.gitops import CHART, application, not_checked, skipped
from tests.support.programs import require
from tests.support.repos import check, commit, spots, write

MENTIONS = """\
# Copyright VMware, Inc. See https://tanzu.vmware.com/application-catalog
maintainers: [{email: charts@vmware.com, url: "https://www.vmware.com"}]
annotations: {app-catalog.vmware.com/category: Database}
registry: projects.registry.vmware.com
"""
DATABASE = {
    "app.yaml": application("path: chart"),
    "chart/Chart.yaml": CHART["chart/Chart.yaml"],
    "chart/values.yaml": MENTIONS,
    "chart/templates/secret.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: db}",
}
WITHOUT_HELM = {"PATH": "", "CI": "true"}  # any attempt to render is then an error


@pytest.mark.parametrize("flags", [(), ("--changed", "--base", "../base")])
def test_a_chart_that_only_mentions_vmware_is_not_rendered(tmp_path, flags):
    write(tmp_path / "base", DATABASE)
    root = write(tmp_path / "repo", {**DATABASE, "chart/values.yaml": MENTIONS + "replicas: 2"})
    report = check(root, *flags, env=WITHOUT_HELM)
    assert (spots(report), not_checked(report)) == ([], "")
    assert "chart/Chart.yaml" in skipped(report)


@pytest.mark.parametrize(
    ("written", "kind", "value", "rule"),
    [
        ("vim.vmware.com/v1alpha1", "ConfigTargt", "", "unknown-kind"),
        ("vmoperater.vmware.com/v1alpha1", "WebConsoleRequest", "", "misspelt-group"),
        ("topolgy.tanzu.vmware.com", "Zone", "", "misspelt-group"),
        ("{{ .Values.api }}", "Zone", "topolgy.tanzu.vmware.com/v1alpha1", "misspelt-group"),
        ("{{ .Values.api }}/v9", "Zone", "topology.tanzu.vmware.com", "unserved-version"),
    ],
)
def test_a_chart_with_a_mistake_in_our_group_is_rendered(tmp_path, written, kind, value, rule):
    require("helm")
    files = {
        "chart/values.yaml": f"api: {value}",
        "chart/templates/a.yaml": f"apiVersion: {written}\nkind: {kind}\nmetadata: {{name: a}}",
    }
    report = check(commit(tmp_path, {**DATABASE, **files}), "--base", "none")
    assert spots(report, "error")[0][:2] == (rule, "chart/templates/a.yaml")
