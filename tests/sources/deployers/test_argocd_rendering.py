"""What an Application renders, and what stops it."""

import json

import pytest

from tests.support.gitops import CHART, application, found, not_checked, probe, probed, skipped, vm
from tests.support.in_process import report
from tests.support.programs import require
from tests.support.repos import commit, git, spots, write

URL = "https://git.example.com/vms.git"
OVERLAY = {"vms/kustomization.yaml": "resources: [vm.yaml]"}
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: other}\n"
JSON_VM = json.dumps(
    {
        "apiVersion": "vmoperator.vmware.com/v1alpha5",
        "kind": "VirtualMachine",
        "metadata": {"name": "db"},
        "spec": {"className": "small", "imageName": "ubuntu", "storageClass": "gold"},
    }
)
SOURCE_LINE = 6
HOOK = "argocd.argoproj.io/hook"


def checked(root, source, files=None, *arguments):
    app = source if "\n" in source else application(source)
    given = {".vmgate.yaml": "target: latest", "app.yaml": app, "vms/vm.yaml": vm()}
    return report(write(root, given | (files or {})), "--no-cache", *arguments)


def with_sources(*sources):
    """The first source is on line 7."""
    head = application("").partition("  source:")[0]
    entries = (each if "repoURL" in each else f"repoURL: '{URL}', {each}" for each in sources)
    return head + "  sources:\n" + "".join(f"  - {{{each}}}\n" for each in entries)


def charted(root, source, files=None):
    require("helm")
    return checked(root, source, CHART | {"vms/vm.yaml": ""} | (files or {}))


def built(root, settings, kustomization="", files=None):
    require("kustomize")
    given = {
        "app.yaml": application(f"path: vms, kustomize: {settings}"),
        "vms/kustomization.yaml": f"resources: [vm.yaml]\n{kustomization}",
        "vms/vm.yaml": vm(),
    }
    return found(write(root, given | (files or {})))


@pytest.mark.parametrize(
    ("source", "files", "cause"),
    [
        ("path: /vms", {}, "is absolute"),
        ("targetRevision: main", {"vm.yaml": vm()}, "has no path"),
        ("path: vms, helm: {releaseName: a}", {}, "vms has no Chart.yaml"),
        ("path: vms, kustomize: {namePrefix: a}", {}, "vms has no kustomization"),
        ("path: vms, helm: {skipCrds: true}, directory: {recurse: true}", {}, "helm and directory"),
        ("path: vms", {"vms/myChart.yaml": "a: b"}, "makes it choose helm"),
    ],
)
def test_settings_that_stop_an_application(tmp_path, source, files, cause):
    result = checked(tmp_path, source, files)
    assert spots(result) == [("application-invalid", "app.yaml", SOURCE_LINE)]
    assert cause in result["findings"][0]["message"]
    assert result["objects"]


def test_empty_blocks_choose_no_tool(tmp_path):
    blocks = "helm: {valueFiles: []}, kustomize: {forceCommonLabels: true}"
    assert spots(checked(tmp_path, f"path: vms, {blocks}, directory: {{recurse: true}}")) == []


@pytest.mark.parametrize("text", ["\nhelm: {}", "a: b\nc: d: e"])
def test_a_fault_of_an_override_file_stands_there(tmp_path, text):
    result = checked(tmp_path, "path: vms", {"vms/.argocd-source.yaml": text.encode()})
    assert spots(result) == [("application-invalid", "vms/.argocd-source.yaml", 2)]


@pytest.mark.parametrize(
    ("app", "line"),
    [
        (with_sources("path: vms, ref: a", "ref: a"), 8),
        (with_sources("path: vms", "ref: a.b"), 8),
        (application("path: vms").replace("{name: in-cluster", "{name: a, server: b"), 5),
    ],
)
def test_a_spec_that_argocd_refuses(tmp_path, app, line):
    assert spots(checked(tmp_path, app)) == [("application-invalid", "app.yaml", line)]


def test_a_kustomization_outranks_a_chart_beside_it(tmp_path):
    require("kustomize")
    chart = {name.replace("chart/", "vms/"): text for name, text in CHART.items()}
    files = chart | OVERLAY | {"vms/values.yaml": "power: Chart", "vms/vm.yaml": probe("Overlay")}
    assert probed(checked(tmp_path, "path: vms", files), "unit", "value") == [("vms", "Overlay")]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("config.json", '{"env": "prod"}', 1),
        ("empty.json", "", 1),
        ("db.json", f"[{JSON_VM}]", 1),
        ("db.yaml", "- " + vm("db").replace("\n", "\n  "), 1),
        ("db.yaml", "owner: shop\n---\n" + vm("db"), 1),
        ("db.yaml", CONFIG_MAP + "---\nowner: shop", 5),
        ("db.yaml", CONFIG_MAP + "---\n{}", 5),
        ("kind.yaml", "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4", 1),
        ("map.yaml", "kind: ConfigMap\nmetadata: {name: a}", 1),
        ("sub/kustomization.yaml", "kind: Kustomization\nresources: []", 1),
        ("sub/templates/vm.yaml", vm("{{ .Release.Name }}-a"), 4),
    ],
)
def test_a_stray_file_stops_plain_files(tmp_path, name, text, line):
    result = checked(tmp_path, "path: vms, directory: {recurse: true}", {f"vms/{name}": text})
    assert spots(result, "error") == [("not-a-manifest", f"vms/{name}", line)]


def test_two_objects_in_a_json_file(tmp_path):
    result = checked(tmp_path, "path: vms", {"vms/db.json": f"{JSON_VM}\n{JSON_VM}"})
    assert [file for _, file, _ in spots(result, "error")] == ["vms/db.json"]


@pytest.mark.parametrize(
    "text",
    [
        "owner: shop",
        "- a",
        "resources: [vm.yaml]",
        "a: {{ .b }}-c",
        CONFIG_MAP + "---\n# nothing\n---\n",
        "# +argocd:skip-file-rendering\nkind: Cluster",
        "apiVersion: v1\nkind: List\nitems: []",
    ],
)
def test_yaml_that_argocd_lets_pass(tmp_path, text):
    assert spots(checked(tmp_path, "path: vms", {"vms/other.yaml": text})) == []


def test_a_vm_in_a_file_that_argocd_passes_over_is_listed(tmp_path):
    result = checked(tmp_path, "path: vms", {"vms/db.yaml": f"[{JSON_VM}]"})
    assert (spots(result), skipped(result)) == ([], ["vms/db.yaml"])


def test_a_plugin_may_render_a_template(tmp_path):
    result = checked(tmp_path, "path: vms", {"vms/db.yaml": vm("{{ .name }}-a")})
    [finding] = result["findings"]
    assert (finding["severity"], "plugin" in finding["assumes"]) == ("warning", True)


def test_an_application_without_our_kinds_never_fails(tmp_path):
    app = application("path: /site, helm: {releaseName: a}").replace(", namespace: team-a", "")
    files = {
        "site/config.json": "{}",
        "site/map.yaml": CONFIG_MAP,
        "site/broken.yaml": CONFIG_MAP + "a: b: c",
    }
    assert spots(checked(tmp_path, app, files)) == []


def test_an_overlay_is_not_ours_for_having_a_remote_base(tmp_path):
    own = "resources: ['https://git.example.com/a.git']\ncommonLabels: {a: b}"
    source = "path: site, kustomize: {commonLabels: {a: c}}"
    assert spots(checked(tmp_path, source, {"site/kustomization.yaml": own})) == []


def test_a_source_that_renders_nothing_concerns_the_vms_below_it(tmp_path):
    files = {"fleet/dev/vm.yaml": vm()}
    result = checked(tmp_path, "path: fleet, kustomize: {namePrefix: a}", files)
    assert spots(result) == [("application-invalid", "app.yaml", SOURCE_LINE)]


def test_a_helm_version_that_argocd_lacks(tmp_path):
    result = charted(tmp_path, "path: chart, helm: {version: v2}")
    assert spots(result) == [("application-invalid", "app.yaml", SOURCE_LINE)]


def test_a_stray_file_stops_the_applications_that_another_applies(tmp_path):
    files = {"apps/vms.yaml": application("path: vms"), "apps/config.json": "{}"}
    result = checked(tmp_path, application("path: apps", name="root"), files)
    assert spots(result) == [("not-a-manifest", "apps/config.json", 1)]


def test_the_last_value_of_a_duplicate_key_counts(tmp_path):
    text = vm(more="powerState: Up\npowerState: PoweredOn")
    result = checked(tmp_path, "path: vms", {"vms/vm.yaml": text})
    assert [(f["rule"], f["severity"]) for f in result["findings"]] == [
        ("duplicate-key", "warning")
    ]


@pytest.mark.parametrize(
    ("destination", "metadata", "errors"),
    [
        ("", "", [("namespace-missing", "vms/vm.yaml", 3)]),
        ("", "namespace: own", []),
        ("", f"annotations: {{{HOOK}: PreSync}}", [("namespace-missing", "vms/vm.yaml", 3)]),
        ("", f"annotations: {{{HOOK}: PostDelete}}", []),
        (", namespace: '${TEAM}'", "", []),
    ],
)
def test_an_object_needs_a_namespace(tmp_path, destination, metadata, errors):
    app = application("path: vms").replace(", namespace: team-a", destination)
    assert spots(checked(tmp_path, app, {"vms/vm.yaml": vm(metadata=metadata)}), "error") == errors


@pytest.mark.parametrize(("option", "severity"), [("", "error"), ("Replace=true", "warning")])
def test_a_generated_name_fails_an_apply(tmp_path, option, severity):
    app = application("path: vms", f"syncPolicy: {{syncOptions: [{option}]}}")
    result = checked(tmp_path, app, {"vms/vm.yaml": vm().replace("  name:", "  generateName:")})
    assert [f["severity"] for f in result["findings"] if f["rule"] == "generated-name"] == [
        severity
    ]


def test_only_the_later_source_is_applied(tmp_path):
    files = {"vms/vm.yaml": probe("First"), "over/vm.yaml": probe("Second")}
    files["vms/db.yaml"] = probe("Alone", "db")
    result = checked(tmp_path, with_sources("path: vms", "path: over"), files)
    assert probed(result, "value") == [("Alone",), ("Second",)]
    assert spots(result, "warning") == [("duplicate-object", "vms/vm.yaml", 4)]


def test_one_of_several_sources_without_a_path_renders_nothing(tmp_path):
    result = checked(tmp_path, with_sources("path: vms", "name: a"), {"db.yaml": probe(name="db")})
    assert probed(result, "unit", "name") == [("", "db")]


def test_a_hydrator_renders_its_dry_source(tmp_path):
    hydrator = f"sourceHydrator: {{drySource: {{repoURL: '{URL}', path: vms}}}}"
    app = application("path: unused", hydrator)
    result = checked(tmp_path, app, {"vms/vm.yaml": probe()})
    assert probed(result, "unit", "namespace") == [("vms", "team-a")]


@pytest.mark.parametrize(
    ("origin", "unit"),
    [
        ("git@git.example.com:vms.git", "vms"),
        ("https://git.example.com/fork/vms", "vms"),
        ("/srv/mirror", "vms"),
        ("https://git.example.com/fleet.git", ""),
    ],
)
def test_the_root_is_this_repos_only_if_a_remote_fits(tmp_path, origin, unit):
    git(tmp_path, "init", "--quiet")
    git(tmp_path, "remote", "add", "origin", origin)
    result = checked(tmp_path, "path: .", {"db.yaml": probe(name="db")}, "--base", "none")
    assert probed(result, "unit") == [(unit,)]


def test_an_application_for_loose_files_removes_nothing(tmp_path):
    commit(tmp_path, {".vmgate.yaml": "target: latest", "vms/vm.yaml": vm()})
    app = application("path: vms").replace("in-cluster", "supervisor")
    assert spots(checked(tmp_path, app, {}, "--base", "HEAD")) == []


def test_files_with_other_endings_are_listed(tmp_path):
    source = "path: vms, directory: {disableExtensionFilter: true}"
    assert "vms/db.sealed: " in not_checked(checked(tmp_path, source, {"vms/db.sealed": vm("db")}))


@pytest.mark.parametrize(
    ("helm", "power"),
    [
        ("valueFiles: ['env/*.yaml']", "B"),
        ("valueFiles: ['env/**/*.yaml']", "Deep"),
        ("valueFiles: ['env/*.yaml', env/a.yaml]", "A"),
        ("valueFiles: [env/a.yaml, env/b.yaml, env/a.yaml]", "B"),
        ("valueFiles: [/chart/env/a.yaml, 'no/*', no.yaml], ignoreMissingValueFiles: true", "A"),
        ("valueFiles: ['env/a$UNSET.yaml']", "A"),
        ("fileParameters: [{name: power, path: ../power.txt}]", "File"),
        ("parameters: [{name: power, value: 'Up$A${B}-$1x-$$-$'}]", "Up-x-$-$"),
        ("parameters: [{name: power, value: $ARGOCD_APP_SOURCE_PATH$KUBE_VERSION}]", "chart"),
    ],
)
def test_values(tmp_path, helm, power):
    files = {
        "chart/env/a.yaml": "power: A",
        "chart/env/b.yaml": "power: B",
        "chart/env/a/c.yaml": "power: Deep",
        "power.txt": "File",
    }
    result = charted(tmp_path, f"path: chart, helm: {{{helm}}}", files)
    assert (probed(result, "value"), not_checked(result).count("values")) == ([(power,)], 0)


def test_a_changed_file_parameter_is_not_answered_from_the_cache(tmp_path):
    source = "path: chart, helm: {fileParameters: [{name: power, path: ../power.txt}]}"
    charted(tmp_path, source, {"power.txt": "One"})
    assert probed(report(tmp_path), "value") == [("One",)]
    write(tmp_path, {"power.txt": "Two"})
    assert probed(report(tmp_path, "power.txt"), "value") == [("Two",)]


def test_a_variable_stays_unknown_in_an_application_that_is_a_template(tmp_path):
    app = application("path: chart, helm: {parameters: [{name: power, value: 'Up${STATE}'}]}")
    assert spots(charted(tmp_path, app.replace("team-a", "'${TEAM}'"))) == []


@pytest.mark.parametrize(
    ("helm", "other", "cause"),
    [
        ("valueFiles: [typo.yaml]", "ref: v", "chart/typo.yaml does not exist"),
        ("valueFiles: ['env/*']", "ref: v", "no file matches chart/env/*"),
        ("valueFiles: [$v/typo.yaml]", "ref: v", "typo.yaml does not exist"),
        ("valueFiles: [$w/chart/values.yaml]", "ref: v", "no source has `ref: w`"),
        ("valueFiles: [$v/values.yaml]", "ref: v, chart: a", "is a chart"),
        ("fileParameters: [{name: a, path: a.txt}]", "ref: v", "chart/a.txt does not exist"),
    ],
)
def test_values_that_argocd_cannot_get(tmp_path, helm, other, cause):
    result = charted(tmp_path, with_sources(f"path: chart, helm: {{{helm}}}", other))
    assert spots(result) == [("build-failed", "app.yaml", 7)]
    assert cause in result["findings"][0]["message"]


def test_values_of_another_repo_are_listed(tmp_path):
    other = "repoURL: 'https://git.example.com/values.git', ref: v"
    result = charted(tmp_path, with_sources("path: chart, helm: {valueFiles: [$v/a.yaml]}", other))
    assert (spots(result), "$v/a.yaml is not in this repo" in not_checked(result)) == ([], True)


def test_an_optional_values_file_hides_no_failure(tmp_path):
    helm = "{valueFiles: [$v/a.yaml], ignoreMissingValueFiles: true}"
    files = {"chart/templates/db.yaml": '{{ required "no size" .Values.size }}'}
    result = charted(tmp_path, with_sources(f"path: chart, helm: {helm}", "ref: v"), files)
    assert spots(result) == [("build-failed", "chart/templates/db.yaml", 1)]


def test_capabilities_and_crds(tmp_path):
    has = '{{ .Capabilities.APIVersions.Has "%s/v1alpha5" }}'
    power = f"{has % 'a.com'}-{has % 'vmoperator.vmware.com'}-{{{{ .Capabilities.KubeVersion }}}}"
    files = {"chart/templates/vm.yaml": probe(power), "chart/crds/a.yaml": probe(name="db")}
    helm = "{apiVersions: [a.com/v1alpha5], kubeVersion: 1.28.0, skipCrds: true}"
    result = charted(tmp_path, f"path: chart, helm: {helm}", files)
    assert probed(result, "value") == [("true-false-v1.28.0",)]


@pytest.mark.parametrize(("envsubst", "annotation"), [("true", "team-a"), ("false", None)])
def test_build_variables_in_labels_and_annotations(tmp_path, envsubst, annotation):
    written = "$ARGOCD_APP_NAMESPACE"
    pairs = f"commonLabels: {{a: $ARGOCD_APP_NAME}}, commonAnnotations: {{a: {written}}}"
    [machine] = built(tmp_path, f"{{{pairs}, commonAnnotationsEnvsubst: {envsubst}}}").vms
    metadata = machine.value["metadata"]
    assert (metadata["labels"]["a"], metadata["annotations"]["a"]) == ("vms", annotation or written)


@pytest.mark.parametrize(
    ("settings", "own", "fails"),
    [
        ("commonLabels: {a: new}", "commonLabels: {a: old}", True),
        ("commonLabels: {a: new}, forceCommonLabels: true", "commonLabels: {a: old}", False),
        ("commonLabels: {a: new}", "labels: [{pairs: {a: old}}]", False),
        ("commonLabels: {a: new}, labelWithoutSelector: true", "labels: [{pairs: {a: old}}]", True),
        ("commonLabels: {a: new}, labelIncludeTemplates: true", "", True),
        ("commonLabels: {a: new}, commonAnnotations: {b: c}", "commonAnnotations: {b: c}", True),
    ],
)
def test_an_edit_that_kustomize_refuses(tmp_path, settings, own, fails):
    result = built(tmp_path, f"{{{settings}}}", own)
    assert result.faults == [("build-failed", "app.yaml", SOURCE_LINE)] * fails
    assert result.vms[0].value["metadata"]["labels"] == {"a": "new"}


def test_a_component_is_added_once(tmp_path):
    files = {
        "vms/more/kustomization.yaml": "kind: Component\nresources: [db.yaml]",
        "vms/more/db.yaml": vm("db"),
    }
    result = built(tmp_path, "{components: [more, more]}", "components: [more]", files)
    assert (len(result.vms), result.faults) == (2, [])


def test_images_and_replicas(tmp_path):
    files = {"vms/fields.yaml": "images: [{kind: VirtualMachine, path: spec/imageName}]"}
    result = built(tmp_path, "{images: [ubuntu=photon]}", "configurations: [fields.yaml]", files)
    assert result.vms[0].value["spec"]["imageName"] == "photon"
    result = built(tmp_path, "{replicas: [{name: absent, count: '2'}]}")
    assert [rule for rule, _, _ in result.faults] == ["build-failed"]


def test_kustomize_settings_that_are_not_followed(tmp_path):
    result = built(tmp_path, "{version: v4, images: ['a:2']}", "images: [{name: a, newName: b}]")
    assert [gap.split()[0] for gap in result.not_checked] == [
        "kustomize.version",
        "kustomize.images",
    ]


@pytest.mark.parametrize(
    ("own", "needs"),
    [
        ("patches: [{path: ../common/patch.yaml}]", True),
        ("configMapGenerator: [{name: a, files: [b=../common/patch.yaml]}]", True),
        ("helmCharts: [{name: a}]", True),
        ("patches: [{path: ../vms/vm.yaml}]", False),
    ],
)
def test_an_overlay_that_needs_a_build_option(tmp_path, own, needs):
    result = built(tmp_path, "{}", own, {"common/patch.yaml": vm()})
    assert result.faults == [("build-option-needed", "vms/kustomization.yaml", 2)] * needs
