import json

import pytest

from tests.support.gitops import (
    CHART,
    application,
    flux,
    found,
    not_checked,
    probe,
    probed,
    release,
    vm,
)
from tests.support.programs import require
from tests.support.repos import check, spots, vmgate, write
from vmgate.releases import TARGETS


@pytest.fixture(autouse=True)
def helm():
    return require("helm")


def with_chart(root, files):
    return found(write(root, {**CHART, **files}))


def checked(root, files):
    return check(write(root, {".vmgate.yaml": "target: latest", **CHART, **files}))


def test_a_finding_is_at_the_template_with_the_rendered_line(tmp_path):
    write(tmp_path, {**CHART, "chart/values.yaml": "class: small\npower: Up"})
    text = vmgate(tmp_path, "check").stdout
    assert "chart/templates/vm.yaml:10:15" in text
    assert "10 |   powerState: Up" in text


def test_what_a_chart_without_a_deployer_leaves_blank_is_unknown(tmp_path):
    [rendered] = with_chart(tmp_path, {"chart/values.yaml": "power: PoweredOn"}).vms
    assert rendered.placeholders == (("spec", "className"),)


@pytest.mark.parametrize(
    ("helm_settings", "expected"),
    [
        ("valueFiles: [../big.yaml]", "big"),
        ("valueFiles: [$values/big.yaml, no.yaml], ignoreMissingValueFiles: true", "big"),
        ("valueFiles: [/big.yaml], values: 'power: text'", "text"),
        ("valuesObject: {power: object}", "object"),
        ("valuesObject: {power: object}, parameters: [{name: power, value: 'a,b'}]", "a,b"),
        ("valueFiles: [../$ARGOCD_APP_NAME.yaml]", "named"),
        ("parameters: [{name: power, value: '${ARGOCD_APP_NAMESPACE}'}]", "team-a"),
        ("parameters: [{name: power, value: $ARGOCD_APP_REVISION}]", None),
    ],
)
def test_argocd_values(tmp_path, helm_settings, expected):
    app = application(f"path: chart, helm: {{{helm_settings}}}")
    values = {"big.yaml": "power: big", "vms.yaml": "power: named"}
    report = checked(tmp_path, {"app.yaml": app, **values})
    assert probed(report, "unit", "value") == [("vms", expected)] * bool(expected)
    assert len(report["objects"]) == 1


@pytest.mark.parametrize(
    ("deployer", "rules"),
    [
        (release(), ["build-failed"]),
        (release("install: {disableSchemaValidation: true}"), []),
        (application("path: chart, helm: {skipSchemaValidation: true}"), []),
    ],
)
def test_the_schema_of_the_values_can_be_turned_off(tmp_path, deployer, rules):
    files = {"deployer.yaml": deployer, "chart/values.schema.json": '{"required": ["size"]}'}
    assert [rule for rule, _, _ in spots(checked(tmp_path, files))] == rules


def test_a_helm_release(tmp_path):
    spec = "targetNamespace: pool\nvaluesFrom: [{kind: ConfigMap, name: v}]\nvalues: {power: Off_}"
    values = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: v}\n"
    values += 'data: {values.yaml: "{class: big, power: x}"}'
    report = checked(tmp_path, {"release.yaml": release(spec), "v.yaml": values})
    assert probed(report, "namespace", "name", "value") == [("pool", "pool-pool", "Off_")]
    report = checked(tmp_path, {"release.yaml": release(spec.partition("\nvalues:")[0])})
    assert probed(report, "value") == [("x",)]


def test_a_release_is_taken_as_its_overlay_patches_it(tmp_path):
    require("kustomize")
    patch = "- {op: add, path: /spec/values, value: {class: '${size}'}}"
    files = {
        "base/kustomization.yaml": "resources: [release.yaml]",
        "base/release.yaml": release(),
        "prod/kustomization.yaml": "resources: [../base]\n"
        f'patches: [{{target: {{kind: HelmRelease}}, patch: "{patch}\\n"}}]',
        "flux.yaml": flux("./prod", "postBuild: {substitute: {size: big}}"),
    }
    assert with_chart(tmp_path, files).classes() == [("vms/pool", "big")]
    broken = with_chart(tmp_path, {"prod/kustomization.yaml": "bases: [../base]\npatches: 1"})
    assert broken.classes() == [("chart", "small")]
    assert "cannot be built" in broken.not_checked[0]


def test_a_failed_render_is_an_error_only_if_the_values_are_known(tmp_path):
    files = {"chart/templates/vm.yaml": vm(class_name='{{ required "set size" .Values.size }}')}
    alone = checked(tmp_path, files)
    assert (spots(alone), "set size" in not_checked(alone)) == ([], True)
    deployed = checked(tmp_path, {**files, "release.yaml": release()})
    assert spots(deployed) == [("build-failed", "chart/templates/vm.yaml", 6)]


@pytest.mark.parametrize("target", TARGETS)
def test_a_chart_is_told_the_versions_that_the_target_serves(tmp_path, target):
    template = (
        '{{- $served := list }}{{ range untilStep 1 9 1 }}{{ $v := printf "v1alpha%d" . }}'
        '{{ if $.Capabilities.APIVersions.Has (print "vmoperator.vmware.com/" $v) }}'
        "{{ $served = prepend $served $v }}{{ end }}{{ end }}\n"
    ) + probe('{{ join "," $served }}').replace("v1alpha5", "v1alpha2")
    write(tmp_path, {**CHART, "chart/templates/vm.yaml": template})
    groups = json.loads(vmgate(tmp_path, "discovery", "--target", target).stdout)["items"]
    [group] = [each for each in groups if each["metadata"]["name"] == "vmoperator.vmware.com"]
    served = ",".join(entry["version"] for entry in group["versions"])
    assert probed(check(tmp_path, "--target", target), "value") == [(served,)]


def test_what_only_the_cluster_can_answer_fails_no_chart(tmp_path):
    files = {
        "release.yaml": release(),
        "chart/Chart.yaml": CHART["chart/Chart.yaml"] + "kubeVersion: '<1.20.0'",
        "chart/templates/vm.yaml": probe().replace(
            "small", '{{ (lookup "v1" "ConfigMap" "ci" "sizes").size }}'
        ),
    }
    assert spots(checked(tmp_path, files)) == [("unsupported-value", "chart/templates/vm.yaml", 9)]


def test_broken_values_are_shown_at_their_line(tmp_path):
    files = {"release.yaml": release(), "chart/values.yaml": "class: small\npower: a: b"}
    assert spots(checked(tmp_path, files)) == [("build-failed", "chart/values.yaml", 2)]


def test_dependencies(tmp_path):
    parent = (
        "apiVersion: v2\nname: all\nversion: 1.0.0\ndependencies: [{name: pool, version: 1.0.0, "
    )
    [rendered] = with_chart(
        tmp_path, {"all/Chart.yaml": parent + "repository: 'file://../chart'}]"}
    ).vms
    assert (rendered.unit.name, rendered.file) == ("all", "chart/templates/vm.yaml")
    files = {
        "all/Chart.yaml": parent + "repository: 'oci://x.invalid'}]",
        "all/templates/a.yaml": vm(),
    }
    assert "helm dependency build" in with_chart(tmp_path, files).not_checked[0]


def test_applications_that_a_chart_makes_are_followed(tmp_path):
    files = {
        "root.yaml": application("path: chart", name="root"),
        "chart/templates/vm.yaml": application('path: {{ "vms" }} ', name="child"),
        "vms/vm.yaml": probe(),
    }
    assert probed(checked(tmp_path, files), "unit") == [("child",)]
