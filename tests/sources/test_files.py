import json

import pytest

from tests.support.gitops import found, place, vm
from tests.support.repos import write
from vmgate.sources.reading.envsubst import substitute

CLASS = ("spec", "className")


def one(root, text, files=None):
    return found(write(root, {"vm.yaml": text, **(files or {})}))


def test_lists_are_opened(tmp_path):
    item = {"apiVersion": "vmoperator.vmware.com/v1alpha5", "kind": "VirtualMachine"}
    typed = {**item, "kind": "VirtualMachineList", "items": [{"metadata": {"name": "a"}}]}
    nested = {"apiVersion": "v1", "kind": "List", "items": [item, typed]}
    vms = one(tmp_path, json.dumps([item, nested], indent=1)).vms
    assert [manifest.line for manifest in vms] == [2, 10, 18]
    assert place(vms[2], "metadata", "name") == ("vm.yaml", 20)
    assert not vms[0].origin.is_verbatim()


@pytest.mark.parametrize(
    ("text", "count"),
    [("kind: VirtualMachine", 1), ("kind: Cluster", 0), ("a: 1", 0), ("- 1", 0), ("text", 0)],
)
def test_what_counts_as_a_manifest(tmp_path, text, count):
    result = one(tmp_path, text)
    assert (len(result.vms), result.faults) == (count, [])


def test_the_recreate_mark_belongs_to_one_document(tmp_path):
    text = f"{vm()}---\n# vmgate: recreate\n{vm()}---\n{vm()}"
    assert [manifest.recreate for manifest in one(tmp_path, text).vms] == [False, True, False]


@pytest.mark.parametrize(
    "value",
    ["${CLASS}", "$CLASS", "'{{ size }}'", "'{{ .Size }}'", "#@ data.values.size", "<path:a#b>"],
)
def test_a_placeholder_makes_only_its_field_unknown(tmp_path, value):
    [manifest] = one(tmp_path, vm(class_name=value)).vms
    assert manifest.placeholders == (CLASS,)
    assert isinstance(manifest.value["spec"]["className"], str)


def test_variables_come_from_the_config_or_a_default(tmp_path):
    text = vm(class_name="${CLASS}", more='a: ${N}\nb: "${N}"\nc: ${ABSENT:=on}-x')
    [manifest] = one(tmp_path, text, {".vmgate.yaml": "variables: {CLASS: big, N: '7'}"}).vms
    assert [manifest.value["spec"][key] for key in ("className", *"abc")] == ["big", 7, "7", "on-x"]
    assert (manifest.placeholders, manifest.origin.is_verbatim()) == ((), False)


def test_marks_for_the_guest_are_meant_as_written(tmp_path):
    more = "a: '{{ V1alpha5_FirstIP }}'\nruncmd: ['cd ${HOME:-/}']\nb: |\n  {{ v1.name }}\n  ${X}"
    [manifest] = one(tmp_path, vm(more=more)).vms
    assert (manifest.placeholders, manifest.origin.is_verbatim()) == ((), True)


def test_sops(tmp_path):
    [manifest] = one(tmp_path, vm(class_name="ENC[AES256_GCM,data:x]") + "sops: {mac: x}").vms
    assert manifest.placeholders == (CLASS,)
    assert "sops" not in manifest.value


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (vm(class_name="{{ .Values.size }}"), "Go"),
        (vm(class_name="{{ size }}"), "Jinja"),
        (vm(class_name='"{{ size | default("x") }}"'), "Jinja"),
        ("{% for n in names %}\n" + vm() + "{% endfor %}", "Jinja"),
        ("#@ for name in names:\n---\n" + vm() + "#@ end", "ytt"),
        (vm(more="zones: [${A}, ${B}]"), "shell-style"),
    ],
)
def test_templates_are_skipped(tmp_path, text, language):
    result = one(tmp_path, text)
    assert (result.vms, result.faults) == ([], [])
    assert f"a {language} template" in result.skipped["vm.yaml"]


def test_an_unquoted_template_of_the_operator_is_a_mistake(tmp_path):
    assert len(one(tmp_path, vm(more="ip: {{ V1alpha5_FirstIP }}")).faults) == 1


def test_broken_yaml_is_an_error_only_if_it_is_ours(tmp_path):
    text = vm(more="script: |\n  name: {{ v1.name }}\nbad: a: b")
    result = one(tmp_path, text, {"other.yaml": "a: b: c"})
    assert result.faults == [("syntax-error", "vm.yaml", 11)]
    assert list(result.skipped) == ["other.yaml"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("${v} $v $${v}", "ab.cd.ef $v ${v}"),
        ("${no:=d}${no:-d}${no=d}${no-d}${e:=d}${no:=${v:0:1}}", "ddddda"),
        ("${v:3} ${v:3:2} ${#v}", "cd.ef cd 8"),
        ("${v/./-} ${v//./-} ${v/#ab/x} ${v/%ef/x}", "ab-cd.ef ab-cd-ef x.cd.ef ab.cd.x"),
        ("${v#*.} ${v##*.} ${v%.*} ${v%%.*}", "cd.ef ef ab.cd ab"),
        ("${v^} ${v^^} ${u,} ${u,,}", "Ab.cd.ef AB.CD.EF xY xy"),
    ],
)
def test_substitution(text, expected):
    assert substitute(text, {"v": "ab.cd.ef", "u": "XY", "e": ""}) == (expected, [])


def test_a_secret_variable_does_not_fall_back_on_its_default():
    assert substitute("${s:=d}", {"s": None}) == ("${s:=d}", ["s"])
