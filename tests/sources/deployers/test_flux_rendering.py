"""What stops Flux, and what it substitutes. The Flux CLI checks more in tests/differential/."""

import json

import pytest

from tests.support import in_process
from tests.support.gitops import CHART, flux, found, not_checked, release, vm
from tests.support.programs import require
from tests.support.repos import spots, write
from vmgate.sources.reading.envsubst import BadExpression, expand

VARIABLES = "postBuild: {substitute: {a: b}}"
FROM = "postBuild: {substituteFrom: [{kind: %s, name: site, optional: %s}]}"
SCRIPT = "bootstrap:\n  cloudInit:\n    cloudConfig:\n      runcmd: ['echo %s']"
VM = "vms/vm.yaml"


def holder(kind, data, namespace="flux-system"):
    metadata = f"{{name: site, namespace: {namespace}}}"
    section = "stringData" if kind == "Secret" else "data"
    return f"apiVersion: v1\nkind: {kind}\nmetadata: {metadata}\n{section}: {data}\n"


def repo(root, spec, files):
    return write(root, {"flux.yaml": flux("./vms", spec), VM: vm(), **files})


def report(root, spec, files):
    return in_process.report(repo(root, spec, files), "--target", "latest")


def grades(result):
    return [(finding["rule"], finding["severity"]) for finding in result["findings"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$$ $$$$ ${1}.", "$ $$ ."),
        ("${no:?a}${no:+b}${v:+c}", "aba/b"),
        ("${v/\\//-} ${v//b/\\/}", "a-b a//"),
        ("${v%[a-b]} ${v#[a-b]}", "a/b /b"),
        ("${#u} ${u:2}", "3 x"),
        ("${v: -1} ${v/#a/}", "a/b a/b"),
    ],
)
def test_forms_that_differ_from_a_shell(text, expected):
    assert expand(text, {"v": "a/b", "u": "éx"}, "unset").text == expected


@pytest.mark.parametrize(
    "text",
    ["${v-d}", "${v//x}", "${@}", "${!v}", "${v[0]}", "${#v[@]}", "${a.b}", "${v:=" * 999],
    ids=lambda text: text[:8],
)
def test_forms_that_fail(text):
    with pytest.raises(BadExpression):
        expand(text, {}, "unknown")


@pytest.mark.parametrize(("optional", "severity"), [("false", "error"), ("true", "warning")])
def test_a_failure_is_sure_only_if_flux_has_a_variable(tmp_path, optional, severity):
    result = report(tmp_path, FROM % ("Secret", optional), {VM: vm(more=SCRIPT % "${@}")})
    assert grades(result) == [("flux-substitution-failed", severity)]


@pytest.mark.parametrize("word", ["${1}", "$$", "/tmp/out.$$"])
def test_what_a_script_loses_whatever_the_variables_are(tmp_path, word):
    result = report(tmp_path, FROM % ("Secret", "false"), {VM: vm(more=SCRIPT % word)})
    assert grades(result) == [("script-variable-blanked", "warning")]


@pytest.mark.parametrize("text", ["hunter${two!}", "hunter${two}"])
def test_no_part_of_a_secret_is_shown(tmp_path, text):
    repo(tmp_path, VARIABLES, {"vms/s.yaml": holder("Secret", f"{{password: '{text}'}}")})
    for form in ("text", "json"):
        output = in_process.run(tmp_path, "check", "--format", form).out
        assert ("flux-" in output, "hunter" in output, "two" in output) == (True, False, False)


@pytest.mark.parametrize("beside", [vm(), ""])
def test_another_kind_matters_only_beside_one_of_ours(tmp_path, beside):
    files = {VM: beside, "vms/c.yaml": holder("ConfigMap", "{run: '${@}'}"), "vms/x.yaml": "a: 1"}
    result = report(tmp_path, VARIABLES, files)
    expected = [("flux-substitution-failed", "vms/c.yaml", 4), ("not-a-manifest", "vms/x.yaml", 1)]
    assert spots(result) == (expected if beside else [])


@pytest.mark.parametrize(
    ("kind", "place"), [("ConfigMap", ("site.yaml", 4)), ("Secret", ("flux.yaml", 7))]
)
def test_an_invalid_name_is_reported_at_its_cause(tmp_path, kind, place):
    result = report(tmp_path, FROM % (kind, "false"), {"site.yaml": holder(kind, "{a-b: hunter}")})
    assert spots(result, "error") == [("flux-setting-invalid", *place)]
    assert "hunter" not in json.dumps(result)


def test_an_invalid_name_needs_an_object_to_substitute_in(tmp_path):
    text = vm(metadata="labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}")
    assert found(repo(tmp_path, "postBuild: {substitute: {a-b: c}}", {VM: text})).faults == []


@pytest.mark.parametrize("spec", ["postBuild: {substitute: {a: 1}}", "components: [/part]"])
def test_other_settings_that_stop_flux(tmp_path, spec):
    assert ("flux-setting-invalid", "flux.yaml", 7) in found(repo(tmp_path, spec, {})).faults


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({}, "web"),
        ({"site.yaml": holder("ConfigMap", "{a: b}", "elsewhere")}, "web${x}"),
        ({"deep/patch.yaml": holder("ConfigMap", "{a: b}")}, "web${x}"),
        ({"k/kustomization.yaml": "configMapGenerator: [{name: site}]"}, "web${x}"),
    ],
)
def test_a_variable_is_unset_only_if_nothing_else_could_set_it(tmp_path, files, name):
    files = {VM: vm("web${x}"), "site.yaml": holder("ConfigMap", "{a: b}"), **files}
    result = found(repo(tmp_path, FROM % ("ConfigMap", "false"), files))
    assert [manifest.value["metadata"]["name"] for manifest in result.vms] == [name]
    assert result.faults == [("flux-variable-unset", VM, 4)] * (name == "web")


@pytest.mark.parametrize(
    ("files", "size", "is_unknown"),
    [
        ({}, "${size:=big}", False),
        ({".vmgate.yaml": "variables: {size: small}"}, "small", False),
        ({"flux.yaml": flux("./vms", "postBuild: {substituteStrategy: Always}")}, "big", False),
        ({"flux.yaml": flux("./vms", name="flux-system")}, "${size:=big}", True),
        ({"flux.yaml": flux("./vms").replace("GitRepo", "OCIRepo")}, "${size:=big}", True),
    ],
)
def test_without_variables_nothing_is_substituted(tmp_path, files, size, is_unknown):
    [manifest] = found(repo(tmp_path, "", {VM: vm(class_name="${size:=big}"), **files})).vms
    assert (manifest.value["spec"]["className"], bool(manifest.placeholders)) == (size, is_unknown)


@pytest.mark.parametrize(("word", "size"), [("disabled", "${a}"), ("Disabled", "b")])
def test_substitution_is_disabled_in_lower_case_only(tmp_path, word, size):
    metadata = f"labels: {{kustomize.toolkit.fluxcd.io/substitute: {word}}}"
    result = found(repo(tmp_path, VARIABLES, {VM: vm(metadata=metadata, class_name="${a}")}))
    assert result.classes() == [("vms", size)]


def test_a_plain_file_is_read_as_kustomize_reads_it(tmp_path):
    text = vm(more="a: yes\nb: 2024-01-31\nc: true", metadata="annotations: {count: 3}")
    [manifest] = found(repo(tmp_path, "", {VM: text})).vms
    assert manifest.value["metadata"]["annotations"] == {"count": "3"}
    assert [manifest.value["spec"][key] for key in "abc"] == ["yes", "2024-01-31T00:00:00Z", True]


def test_a_vm_that_becomes_local_config_is_gone(tmp_path):
    text = vm(metadata="annotations: {config.kubernetes.io/local-config: 'true'}")
    result = found(repo(tmp_path, "", {VM: text}))
    assert (result.vms, list(result.skipped), result.incomplete) == ([], [VM], False)


def test_the_options_of_a_patch_are_dropped(tmp_path):
    require("kustomize")
    patch = {"target": {"name": "web"}, "patch": vm("db"), "options": {"allowNameChange": True}}
    [manifest] = found(repo(tmp_path, f"patches: [{json.dumps(patch)}]", {})).vms
    assert manifest.value["metadata"]["name"] == "web"


def test_a_flux_object_in_the_place_of_a_kustomization_file(tmp_path):
    result = found(repo(tmp_path, "", {"vms/sub/kustomization.yaml": flux("./x", name="x")}))
    assert result.faults == [("build-failed", "vms/sub/kustomization.yaml", 1)]


@pytest.mark.parametrize(
    ("setting", "names", "note"),
    [
        ("sparseCheckout: [vms/a]", ["a"], ""),
        ("include: [{repository: {name: x}, toPath: vms/x}]", ["a", "web"], "another repo"),
        ("recurseSubmodules: true", ["a", "web"], "another repo"),
    ],
)
def test_settings_of_the_source(tmp_path, setting, names, note):
    source = (
        "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: repo}\n"
    )
    files = {"source.yaml": f"{source}spec: {{{setting}}}", "vms/a/a.yaml": vm("a")}
    result = found(repo(tmp_path, "", files | {".gitmodules": "[submodule 'x']\npath = vms/x"}))
    assert [manifest.value["metadata"]["name"] for manifest in result.vms] == names
    assert [note in line for line in result.not_checked] == [True] * bool(note)


def test_a_suspended_kustomization_is_listed(tmp_path):
    assert "it is suspended" in not_checked(report(tmp_path, "suspend: true", {}))


def released(root, text, files=None):
    require("helm")
    return found(write(root, {**CHART, "release.yaml": text, **(files or {})}))


def test_a_long_release_name_gets_a_hash(tmp_path):
    name = "release-name-with-very-long-name-which-is-longer-than-53-characters"
    [manifest] = released(tmp_path, release(f"releaseName: {name}")).vms
    assert manifest.value["metadata"]["name"] == f"{name[:40]}-788ca0d0d7b0"


@pytest.mark.parametrize(
    ("more", "inline", "size"),
    [
        (
            "{kind: ConfigMap, name: site, valuesKey: a, targetPath: class, literal: true}",
            "",
            "a,b",
        ),
        ("{kind: ConfigMap, name: site}", "", "later"),
        ("{kind: ConfigMap, name: site, valuesKey: none, optional: true}", "", "first"),
        ("", "class: inline", "${unknown}"),
    ],
)
def test_values_from_a_config_map(tmp_path, more, inline, size):
    first = "{kind: ConfigMap, name: site, valuesKey: b, targetPath: class}"
    site = holder("ConfigMap", "{a: 'a,b', b: first, values.yaml: 'class: later'}", "ci")
    spec = f"valuesFrom: [{first}, {more}]\nvalues: {{{inline}}}"
    result = released(tmp_path, release(spec), {"site.yaml": site})
    assert (result.classes(), result.faults) == ([("pool", size)], [])
    assert len(result.not_checked) == bool(inline)


def test_a_chart_that_waits_for_a_new_version_is_listed(tmp_path):
    [note] = released(tmp_path, release().replace("Revision", "ChartVersion")).not_checked
    assert "`reconcileStrategy`" in note


def test_a_missing_key_stops_a_release(tmp_path):
    text = release("valuesFrom: [{kind: ConfigMap, name: site}]")
    result = released(tmp_path, text, {"site.yaml": holder("ConfigMap", "{a: b}", "ci")})
    assert result.faults == [("flux-setting-invalid", "release.yaml", 6)]


def test_a_chart_by_reference_and_without_its_ignored_templates(tmp_path):
    text = release().partition("  chart:")[0] + "  chartRef: {kind: HelmChart, name: c}\n---\n"
    text += "apiVersion: source.toolkit.fluxcd.io/v1\nkind: HelmChart\nmetadata: {name: c}\n"
    text += "spec: {chart: chart, sourceRef: {kind: GitRepository, name: repo}}"
    files = {"chart/templates/old.yaml": vm("old"), ".sourceignore": "old.yaml"}
    assert released(tmp_path, text, files).classes() == [("pool", "small")]
