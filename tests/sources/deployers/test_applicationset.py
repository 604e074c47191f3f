"""The expected values are also put to the real controller, in the slow tests at the end."""

import json

import pytest
import yaml

from tests.support.in_process import machine, report
from tests.support.repos import commit, write
from vmgate.golang.template_functions import FUNCTIONS
from vmgate.golang.template_values import Partial, Unresolved, from_json
from vmgate.sources.deployers.applicationset.dialects import Dialect, GenerationError

URL = "https://git.example.com/vms.git"
FILES = {
    "vms/vm.yaml": machine(7),  # its finding names each Application that deploys it
    "envs/dev/note.txt": "a",
    "envs/Pro_d/note.txt": "a",
    "envs/.hidden/note.txt": "a",
    "cfg/app.yaml": "env: top",
    "cfg/x/app.yaml": "{env: deep, size: {cpus: 2}}",
    "cfg/x/more.json": '[{"env": "one"}, {"env": "two"}]',
}
LIST = "{list: {elements: [{env: dev}, {env: prod}]}}"


def git(rest):
    return f"{{git: {{repoURL: '{URL}', revision: HEAD, {rest}}}}}"


def application_set(generator, name, more="", path="vms", annotations=None):
    template = {
        "metadata": {"name": name, "annotations": annotations or {}},
        "spec": {
            "project": "default",
            "destination": {"name": "supervisor", "namespace": "team-a"},
            "source": {"repoURL": URL, "targetRevision": "HEAD", "path": path},
        },
    }
    spec = {"generators": [yaml.safe_load(generator)], "template": template}
    return yaml.safe_dump(
        {
            "apiVersion": "argoproj.io/v1alpha1",
            "kind": "ApplicationSet",
            "metadata": {"name": "shop", "namespace": "argocd"},
            "spec": spec | (yaml.safe_load(more) or {}),
        }
    )


def checked(root, text, config=""):
    files = {**FILES, "set.yaml": text, ".vmgate.yaml": f"target: latest\n{config}"}
    return report(write(root, files))


def units(found):
    return " ".join(sorted({each["unit"] for each in found["findings"] if "unit" in each}))


def failures(found):
    return [each for each in found["findings"] if each["rule"] == "applicationset-fails"]


def gaps(found):
    return " ".join(g["why"] for g in found["not_checked"] if "ApplicationSet" in g["what"])


GO = "goTemplate: true\n"
PATCH = "templatePatch: '{{ if eq .env \"prod\" }}metadata: {name: live}{{ end }}'"
ONLY_PROD = "selector: {matchExpressions: [{key: env, operator: NotIn, values: [dev]}]}"
GENERATED = [
    (LIST, "a-{{ env }}", "", "a-dev a-prod"),
    (LIST, "a-{{ .env }}", GO + PATCH, "a-dev live"),
    (f"{LIST[:-1]}, {ONLY_PROD}}}", "{{env}}", "", "prod"),
    (
        "{list: {elements: [{values: {x: a}}], elementsYaml: '- values.x: b'}}",
        "{{values.x}}",
        "",
        "a b",
    ),
    ("{list: {elements: [{size: 2}]}}", "a{{ .size }}", GO, "a2"),
    (
        git("directories: [{path: envs/*}]"),
        "{{path[0]}}-{{path.basenameNormalized}}",
        "",
        "envs-dev envs-pro-d",
    ),
    (git("files: [{path: 'cfg/**/app.yaml'}]"), "{{env}}{{size.cpus}}", "", "deep2"),
    (git("files: [{path: 'cfg/*.yaml'}]"), "{{env}}", "", "deep top"),
    (
        git("files: [{path: cfg}, {path: cfg/app.yaml, exclude: true}]"),
        "{{env}}",
        "",
        "deep one two",
    ),
    (
        git("files: [{path: cfg/x/app.yaml}], pathParamPrefix: p, values: {v: '{{.env}}'}"),
        "{{ .values.v }}-{{ .p.path.filename }}",
        GO,
        "deep-app.yaml",
    ),
    (
        "{matrix: {generators: [" + git("files: [{path: cfg/x/app.yaml}]") + ","
        " {list: {elements: [], elementsYaml: '{{ list .size | toJson }}'}}]}}",
        "{{ .env }}{{ .cpus }}",
        GO,
        "deep2",
    ),
    (
        f"{{merge: {{mergeKeys: [env], generators: [{LIST},"
        " {list: {elements: [{env: prod, x: big}, {env: other, x: none}]}}]}}",
        '{{ .env }}-{{ .x | default "small" }}',
        GO,
        "dev-small prod-big",
    ),
]
FAILING = [
    (LIST, "a-{{ .env }}", "", "goTemplate is not true"),
    (LIST, "a-{{env}}", GO, "`env`, which is no function"),
    (LIST, "a-{{other}}", "", "no parameter has that name"),
    (LIST, "a-{{ .other }}", GO, "a-<no value>"),
    (LIST, '{{ .env }}{{ .x | default "" }}', GO + "goTemplateOptions: [missingkey=error]", "`.x`"),
    (LIST, "same", "", 'two Applications named "same"'),
    (LIST, "A_{{env}}", "", "no valid name"),
    (LIST, "{{env}}", "templatePatch: '- a'", "templatePatch"),
    ("{list: {elements: [{size: 2}]}}", "a{{size}}", "", '"size" is no string'),
    ("{list: {elements: [], elementsYaml: 'a: b'}}", "a", "", "elementsYaml"),
    (git("files: [{path: envs/dev}]"), "a", "", "reads envs/dev/note.txt"),
    (git("values: {}"), "a", "", "neither"),
    (f"{{matrix: {{generators: [{LIST}]}}}}", "{{env}}", "", "two generators"),
    (f"{{matrix: {{generators: [{LIST}, {LIST}]}}}}", "{{env}}", "", 'set "env"'),
    (f"{{merge: {{mergeKeys: [x], generators: [{LIST}, {LIST}]}}}}", "{{env}}", "", "merge keys"),
    (
        LIST[:-1] + ", selector: {matchExpressions: [{key: a, operator: In}]}}",
        "{{env}}",
        "",
        "selector",
    ),
]
DATA = {"s": " Ab-c ", "e": "", "n": 1000000, "f": 1.5, "l": ["a", "b"], "m": {"k": {"x": True}}}
EXPRESSIONS = {
    "{{ .n }} {{ .f }} {{ .l }} {{ .m }} {{ .x }} {{ .x.y }}": (
        "1e+06 1.5 [a b] map[k:map[x:true]] <no value> <no value>"
    ),
    "{{ .s | trim | lower }} {{ upper .s | quote }} {{ squote .f }}": "ab-c \" AB-C \" '1.5'",
    "{{ normalize .s }} {{ trunc 2 .s }} {{ trunc -2 .s }}|": "ab-c  A c |",
    '{{ coalesce .x .e "c" }} {{ empty .e }} {{ or .e "o" }} {{ and .l .f }}': "c true o 1.5",
    '{{ contains "b-" .s }} {{ hasPrefix "A" .s }} {{ hasSuffix " " .s }}': "true false true",
    '{{ dig "k" "x" 0 .m }} {{ dig "z" 0 .m }} {{ hasKey .m "k" }} {{ get .m "z" }}|': (
        "true 0 true |"
    ),
    '{{ eq .e "a" "" }} {{ ne .e "" }} {{ eq .x "a" }} {{ not .l }}': "true false false false",
    '{{ first .l }}{{ last .l }} {{ len .l }} {{ join "+" .l }} {{ index .l 1 }}': "ab 2 a+b b",
    '{{ printf "%s-%d-%v" "a" 1 .f }} {{ ternary 1 2 true }} {{ toString .f }}': "a-1-1.5 1 1.5",
    '{{ splitList "-" "a-b" }} {{ "aba" | trimPrefix "a" | trimSuffix "a" | replace "b" "c" }}': (
        "[a b] c"
    ),
    '{{ list .n .m "<" | toJson }}': '[1000000,{"k":{"x":true}},"\\u003c"]',
    "{{ toYaml .m | nindent 2 }}{{ indent 1 `a` }}": "\n  k:\n    x: true a",
    "{{ range $i, $v := .l }}{{ $i }}{{ $v }}{{ $.f }}{{ break }}{{ end }}": "0a1.5",
    "{{ $v := 1 }}{{ with .m.k }}{{ $v = .x }}{{ end }} {{- $v }}": "true",
    "{{ range .x }}a{{ else }}b{{ end }}{{ if .e }}c{{ else if .s }}d{{ end }}": "bd",
}
BAD_EXPRESSIONS = [
    "{{ lower .x }}",
    "{{ eq .f 1 }}",
    "{{ index .l 2 }}",
    "{{ .s.x }}",
    "{{ if .s }}",
]


@pytest.mark.parametrize(("generator", "name", "more", "names"), GENERATED)
def test_what_is_generated(tmp_path, generator, name, more, names):
    found = checked(tmp_path, application_set(generator, name, more))
    assert (units(found), failures(found), gaps(found)) == (names, [], "")


@pytest.mark.parametrize(("generator", "name", "more", "words"), FAILING)
def test_what_fails(tmp_path, generator, name, more, words):
    [failure] = failures(checked(tmp_path, application_set(generator, name, more)))
    assert (failure["severity"], words in failure["message"]) == ("error", True), failure


def test_a_failure_points_at_its_cause(tmp_path):
    generator = git("directories: [{path: vms}]")
    text = application_set(generator, "a", GO, path="{{ .path }}")
    [failure] = failures(checked(tmp_path, text))
    assert "{{ .path }}" in text.splitlines()[failure["line"] - 1]
    assert ".path.path" in failure["help"]


def test_a_set_that_deploys_nothing_of_ours_is_only_a_warning(tmp_path):
    [failure] = failures(checked(tmp_path, application_set(LIST, "same", path="envs/{{env}}")))
    assert failure["severity"] == "warning"


def test_a_set_that_breaks_removes_nothing(tmp_path):
    files = {"set.yaml": application_set(LIST, "{{env}}"), "vms/vm.yaml": machine(1)}
    commit(tmp_path, files | {".vmgate.yaml": "target: latest"})
    write(tmp_path, {"set.yaml": application_set(LIST, "{{env}}", GO)})
    rules = {each["rule"] for each in report(tmp_path)["findings"]}
    assert ("applicationset-fails" in rules, "vm-removed" in rules) == (True, False)


def test_a_broken_set_of_other_things_hides_no_removal(tmp_path):
    commit(tmp_path, {**FILES, "vms/web.yaml": machine(1, name="web")})
    (tmp_path / "vms/web.yaml").unlink()
    found = checked(tmp_path, application_set(LIST, "same", path="envs/{{env}}"))
    assert "vm-removed" in {each["rule"] for each in found["findings"]}


CLUSTERS = """argocd:
  clusters:
  - {name: East_1, server: https://east.example.com, labels: {env: prod}}
  - {name: west, server: https://west.example.com, labels: {env: dev}}
"""


@pytest.mark.parametrize(
    ("settings", "name", "more", "names"),
    [
        ("{}", "{{nameNormalized}}", "", "east-1 in-cluster west"),
        ("{selector: {matchLabels: {env: dev}}}", "{{metadata.labels.env}}", "", "dev"),
        ("{selector: {matchLabels: {env: dev}}}", 'a{{ index .metadata.labels "x" }}', GO, "a"),
        ("{flatList: true}", "a{{ len .clusters }}", GO, "a3"),
    ],
)
def test_clusters_from_the_config(tmp_path, settings, name, more, names):
    found = checked(tmp_path, application_set(f"clusters: {settings}", name, more), CLUSTERS)
    assert (units(found), failures(found), gaps(found)) == (names, [], "")


def test_the_new_globbing(tmp_path):
    text = application_set(git("files: [{path: 'cfg/**/app.yaml'}]"), "{{env}}")
    assert units(checked(tmp_path, text, "argocd: {newGitFileGlobbing: true}")) == "deep top"


@pytest.mark.parametrize(
    ("generator", "name", "more", "words"),
    [
        ("clusters: {}", "{{name}}", "", "argocd.clusters"),
        (
            "clusters: {}",
            "{{ .name | lower }}",
            GO + "goTemplateOptions: [missingkey=error]",
            "argocd.clusters",
        ),
        (f"matrix: {{generators: [{LIST}, {{plugin: {{}}}}]}}", "same", "", "plugin generator"),
        (LIST, "{{ .env | sha1sum }}", GO, "`sha1sum`"),
        ("clusters: {}", "a", GO + PATCH, "templatePatch"),
    ],
)
def test_what_is_unknown_is_listed_and_is_no_error(tmp_path, generator, name, more, words):
    found = checked(tmp_path, application_set(generator, name, more))
    assert (failures(found), words in gaps(found)) == ([], True)


def go(text, data=DATA):
    return Dialect({"goTemplate": True}).rendered(text, from_json(data), ())


def test_go_expressions():
    assert {text: go(text) for text in EXPRESSIONS} == EXPRESSIONS
    assert [name for name in FUNCTIONS if name not in json.dumps([*EXPRESSIONS, GENERATED])] == []


@pytest.mark.parametrize("text", BAD_EXPRESSIONS)
def test_go_expressions_that_fail(text):
    with pytest.raises(GenerationError):
        go(text)


def test_an_unknown_condition_makes_what_it_may_assign_unknown():
    text = "{{ .a }}{{ $v := 1 }}{{ if .b }}{{ $v = 2 }}{{ end }}-{{ $v }}"
    result = Dialect({"goTemplate": True}).rendered(text, Partial(a="x"), ())
    assert (isinstance(result, Unresolved), result) == (True, "x{{ if .b }}-{{ }}")


def real(controller, text):
    controller.clear()
    return controller.render({**FILES, "set.yaml": text})


@pytest.mark.slow
@pytest.mark.parametrize(("generator", "name", "more", "names"), GENERATED)
def test_the_controller_generates_the_same(argocd, generator, name, more, names):
    rendering = real(argocd, application_set(generator, name, more))
    assert " ".join(sorted(rendering.applications)) == names, rendering.errors


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [application_set(*case[:3]) for case in FAILING]
    + [
        application_set(
            json.dumps({"list": {"elements": [DATA]}}), "a", GO, annotations={"a": text}
        )
        for text in BAD_EXPRESSIONS
    ],
    ids=[case[3] for case in FAILING] + BAD_EXPRESSIONS,
)
def test_the_controller_fails_too(argocd, text):
    assert "ApplicationSet shop" in real(argocd, text).errors


@pytest.mark.slow
def test_the_controller_evaluates_the_same(argocd):
    keyed = {f"e{number}": text for number, text in enumerate(EXPRESSIONS)}
    text = application_set(json.dumps({"list": {"elements": [DATA]}}), "a", GO, annotations=keyed)
    annotations = real(argocd, text).applications["a"]["metadata"]["annotations"]
    assert {text: annotations[key] for key, text in keyed.items()} == EXPRESSIONS
