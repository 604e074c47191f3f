"""Files as people save them, and as nobody should, through the command."""

import json

import pytest
import yaml

from tests.support.gitops import skipped, vm
from tests.support.repos import check, commit, spots, vmgate, write

CONFIG = {".vmgate.yaml": "target: latest\nnamespace: team-a"}
FAULTY = vm(more="powerState: Up")
MIB = 1 << 20


def test_every_form_gives_the_result_of_a_clean_file(tmp_path):
    merged = FAULTY.replace("className: small", "<<: &size {className: small}")
    forms = {
        "bom.yaml": FAULTY.encode("utf-8-sig"),
        "wide.yaml": FAULTY.replace("\n", "\r\n").encode("utf-16"),
        "merged.yml": merged,
        "empty.YAML": FAULTY + "---\n---\n# nothing\n...\n",
        "машины и 虚拟机/a b.yaml": FAULTY,
    }
    report = check(commit(tmp_path, {**CONFIG, **forms, "z.yaml": "%YAML 1.1\n---\n" + FAULTY}))
    expected = [*((name, 9) for name in forms), ("z.yaml", 11)]
    faults = [("unsupported-value", *place) for place in expected]
    assert sorted(spots(report)) == sorted([*faults, ("readers-disagree", "z.yaml", 1)])


def test_a_slip_is_named_by_its_cause(tmp_path):
    slips = {
        "tab": vm().replace("  imageName", "\timageName"),
        "curly quote": vm(more="powerState: \u201cPoweredOn\u201d"),
        "non-breaking space": vm().replace("imageName: ", "imageName:\xa0"),
        "merge conflict": vm() + "<<<<<<< HEAD\n",
        "comment": "// the web tier\n" + json.dumps(yaml.safe_load(vm()), indent=2),
        "boolean": vm(class_name="no"),
        "number": vm(class_name="1.10"),
    }
    report = check(write(tmp_path, {**CONFIG, **{f"{c}.yaml": t for c, t in slips.items()}}))
    named = [f["file"][:-5] for f in report["findings"] if f["file"][:-5] in f["message"]]
    assert sorted(named) == sorted(slips)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_config_and_a_cluster_file_in_other_forms(tmp_path, encoding):
    config = "target: latest\nnamespace: team-a\ncluster: {files: [c.yaml], complete: true}\n"
    large = "{apiVersion: vmoperator.vmware.com/v1alpha5, kind: VirtualMachineClass, <<: *m}"
    listing = f"apiVersion: v1\nkind: List\nx: &m {{metadata: {{name: large}}}}\nitems: [{large}]\n"
    forms = {
        name: f"%YAML 1.1\n---\n{text}---\n".replace("\n", "\r\n").encode(encoding)
        for name, text in {".vmgate.yaml": config, "c.yaml": listing}.items()
    }
    files = {**forms, "large.yaml": vm(class_name="large"), "small.yaml": vm("db")}
    found = spots(check(write(tmp_path, files)))
    assert [file for rule, file, _ in found if rule == "class-not-found"] == ["small.yaml"]


@pytest.mark.parametrize("option", ["--config", "--cluster"])
@pytest.mark.parametrize(
    ("cause", "text"),
    [("tab", "a:\n\tb: c"), ("non-breaking", "a: b\nc:\xa0d\ne: f"), ("conflict", "a: b\n=======")],
)
def test_a_slip_in_the_config_or_a_cluster_file(tmp_path, option, cause, text):
    done = vmgate(write(tmp_path, {"vm.yaml": vm(), "own": text}), "check", option, "own")
    assert (done.returncode, "own:2:" in done.stderr, cause in done.stderr) == (2, True, True)


def test_broken_yaml_that_is_not_ours_is_only_listed(tmp_path):
    files = {**CONFIG, "ours.yaml": vm(more="a: b: c"), "theirs.yaml": "a: b: c"}
    report = check(write(tmp_path, files))
    assert (spots(report), skipped(report)) == ([("syntax-error", "ours.yaml", 9)], ["theirs.yaml"])


def test_a_pasted_character_is_a_warning_unless_an_error_names_it(tmp_path):
    prose = "annotations: {note: \u201cso they say\u201d}"
    pasted = vm(metadata=prose).replace("ubuntu", "\u201cubuntu\u201d").replace("gold", "gold\xa0")
    report = check(write(tmp_path, {**CONFIG, "vm.yaml": pasted}))
    assert spots(report) == [
        ("lookalike-character", "vm.yaml", 8),
        ("impossible-name", "vm.yaml", 9),
    ]
    assert "non-breaking space" in report["findings"][1]["message"]


def test_past_a_limit_the_other_files_are_still_checked(tmp_path):
    doublings = (f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30))
    files = {
        "aliases.yaml": vm(more=f"x: [&x {'x' * MIB}, *x, *x, *x]"),
        "document.yaml": vm(more="x: " + "x" * 3 * MIB),
        "nesting.yaml": vm(more="x: " + "[" * 101 + "]" * 101),
        "nodes.yaml": vm() + "a0: &a0 [1, 1]\n" + "".join(doublings),
        "size.yaml": "",
    }
    write(tmp_path, {**CONFIG, **files, "vm.yaml": FAULTY})
    with (tmp_path / "size.yaml").open("wb") as sparse:
        sparse.truncate(512 * MIB + 1)
    errors = [f for f in check(tmp_path)["findings"] if f["severity"] == "error"]
    assert [(f["file"], f["rule"], f["stage"]) for f in errors] == [
        *((name, "limit-exceeded", "read") for name in files),
        ("vm.yaml", "unsupported-value", "apply"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_huge_file_is_read_up_to_its_oversized_document(tmp_path, encoding):
    text = f"{FAULTY}---\nx: {'é' * 5 * MIB}"
    report = check(write(tmp_path, {**CONFIG, "vms.yaml": text.encode(encoding)}))
    assert spots(report) == [
        ("unsupported-value", "vms.yaml", 9),
        ("limit-exceeded", "vms.yaml", 10),
    ]


@pytest.mark.parametrize(
    ("unit", "times"),
    [
        ("\n", 9 * MIB),
        ("# \U0001f600\r\n", 2 * MIB),
        ("----\n", 2 * MIB),
        ("x: " + "x" * 3 * MIB + "\n---\n", 4),
        ('{"x": "' + "x" * 3 * MIB + '"}\n', 4),
        ("x: " + "[" * MIB + "\n---\n", 9),
    ],
    ids=["blank", "comments", "dashes", "documents", "json", "nesting"],
)
def test_a_huge_file_is_refused_once(tmp_path, unit, times):
    text = f"{FAULTY}...\n{unit * times}---\n{FAULTY}"
    report = check(write(tmp_path, {**CONFIG, "vms.yaml": text.encode()}))
    first, limit = (f for f in report["findings"] if f["rule"] != "readers-disagree")
    assert (first["line"], limit["rule"], limit["line"]) == (9, "limit-exceeded", 11)
    assert limit["message"].endswith("the rest of the file is not read")


@pytest.mark.parametrize("between", ["\n", "\r---\r"])
def test_a_huge_file_within_the_limits_is_read_to_its_end(tmp_path, between):
    filler = json.dumps({"x": "\xe9" * MIB}, ensure_ascii=False)
    text = between.join([*[filler] * 6, json.dumps(yaml.safe_load(FAULTY))])
    report = check(write(tmp_path, {**CONFIG, "vms.json": text.encode()}))
    assert [rule for rule, _, _ in spots(report)] == ["readers-disagree", "unsupported-value"]


def test_the_part_of_a_document_that_was_read_is_not_judged(tmp_path):
    text = vm(more="x: " + "x" * 5 * MIB)
    report = check(write(tmp_path, {**CONFIG, "vm.yaml": text.encode("utf-16")}))
    assert spots(report) == [("limit-exceeded", "vm.yaml", 1)]


def test_an_object_inside_another_format_is_listed(tmp_path):
    blueprint = "resources:\n  web:\n    manifest:\n      " + vm().replace("\n", "\n      ")
    report = check(write(tmp_path, {"blueprint.yaml": blueprint, "other.yaml": "a: 1"}))
    assert skipped(report) == ["blueprint.yaml"]


def test_what_is_ignored_excluded_or_outside_is_not_read(tmp_path):
    files = dict.fromkeys(("vm.yaml", "ignored.yaml", "old/vm.yaml"), FAULTY)
    files |= {".gitignore": "ignored.yaml", ".vmgate.yaml": "target: latest\nexclude: [old/]"}
    root = commit(tmp_path / "repo", files)
    write(tmp_path, {"outside/vm.yaml": FAULTY})
    (root / "link.yaml").symlink_to(tmp_path / "outside/vm.yaml")
    (root / "folder").symlink_to(tmp_path / "outside")
    assert spots(check(root)) == [("unsupported-value", "vm.yaml", 9)]
