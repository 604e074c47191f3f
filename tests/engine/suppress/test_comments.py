"""`# vmgate: ignore[...]`."""

import pytest

from tests.support.in_process import CONFIG, RESERVED, UNIT_LINE, found, machine, report
from tests.support.programs import require
from tests.support.repos import check, commit, spots, write

IGNORE = f"# vmgate: ignore[{RESERVED}]"


def repo(root, text, config=""):
    return write(root, {".vmgate.yaml": CONFIG + config, "db.yaml": text})


@pytest.mark.parametrize(
    "text",
    [
        machine(7, beside=f"  {IGNORE}"),
        machine(7, beside=f"  {IGNORE} the vendor insists"),
        machine(7, before=f"    {IGNORE}\n    # a longer reason\n\n"),
        machine(7, above=f"{IGNORE}\n"),
        machine(7, above=f"{IGNORE}\n---\n"),
        machine(7, above=f"--- {IGNORE}\n"),
        machine(1, name="other") + machine(7, above=f"{IGNORE}\n---\n"),
        machine(7, beside=f"  {IGNORE}").replace("\n", "\r\n").encode(),
        machine(7, beside=f"  {IGNORE}").encode("utf-16"),
    ],
    ids=range(9),
)
def test_a_comment_suppresses_and_is_counted(tmp_path, text):
    result = report(repo(tmp_path, text))
    assert (result["findings"], result["summary"]["suppressed"]) == ([], 1)


def test_a_comment_on_a_line_covers_that_line_only(tmp_path):
    result = check(repo(tmp_path, machine(7, 7, beside=f"  {IGNORE}")))
    assert spots(result) == [(RESERVED, "db.yaml", UNIT_LINE + 5)]


def test_a_comment_above_a_document_covers_that_document_only(tmp_path):
    text = machine(7, 7, above=f"{IGNORE}\n") + machine(7, name="other", above="---\n")
    assert [f["object"]["name"] for f in report(repo(tmp_path, text))["findings"]] == ["other"]


def test_a_string_is_no_comment(tmp_path):
    text = machine(7).replace("    unitNumber: 7", f'    unitNumber: 7\n  guestID: "a {IGNORE}"')
    assert found(repo(tmp_path, text)) == [RESERVED, "guest-id-unknown"]


def test_each_rule_of_a_comment_must_be_needed(tmp_path):
    repo(tmp_path, machine(7, beside=f"  # vmgate: ignore[{RESERVED}, slot-taken]"))
    [finding] = report(tmp_path)["findings"]
    assert (finding["rule"], finding["line"], finding["column"]) == ("unused-ignore", UNIT_LINE, 57)


@pytest.mark.parametrize(
    ("comment", "words"),
    [
        (f"ingore[{RESERVED}]", 'did you mean "ignore"'),
        ("ignore[scsi-unit-reservd]", f'did you mean "{RESERVED}"'),
        (f"ignore {RESERVED}", "names no rule"),
        (f"ignore[{RESERVED}", "names no rule"),
        ("ignore[]", "names no rule"),
        ("recreate", "belongs above a document"),
    ],
)
def test_a_misspelt_comment_is_reported_and_does_nothing(tmp_path, comment, words):
    first, second = report(repo(tmp_path, machine(7, beside=f"  # vmgate: {comment}")))["findings"]
    assert (first["rule"], second["rule"]) == (RESERVED, "invalid-directive")
    assert words in second["message"]


@pytest.mark.parametrize(
    ("text", "config"),
    [
        (machine(1, above="# vmgate: recreate\n"), ""),
        (machine(1, beside=f"  {IGNORE}"), "rules: {ignore: [slots]}"),
        (machine(1, beside=f"  {IGNORE}"), "features: {VMSharedDisks: false}"),
        (machine("${UNIT}", beside=f"  {IGNORE}"), ""),
        (machine(1, above="# vmgate: ignore[storage-class-changed]\n"), ""),
        (machine(1, above="# vmgate: ignore[claim-not-found]\n"), ""),
        (machine(1, above="# vmgate: ignore[vm-removed]\n"), ""),
        (machine(1, above=f"# vmgate: ignore[{RESERVED}, unused-ignore]\n"), ""),
        (machine("seven", beside=f"  {IGNORE}"), ""),
    ],
    ids=range(9),
)
def test_no_false_alarm(tmp_path, text, config):
    assert not {"unused-ignore", "invalid-directive"} & {*found(repo(tmp_path, text, config))}


def test_a_comment_about_a_change_is_unused_at_the_next_change(tmp_path):
    moved = machine(1, above="# vmgate: ignore[storage-class-changed]\n").replace("gold", "silver")
    commit(repo(tmp_path, machine(1)))
    assert report(repo(tmp_path, moved))["summary"]["suppressed"] == 1
    assert found(commit(tmp_path)) == []
    resized = repo(tmp_path, moved.replace("small", "large"))
    assert found(resized) == ["unused-ignore", "resize-waits-for-power-off"]


def test_a_removal_is_ignored_by_a_comment_in_the_base(tmp_path):
    comment, other = "# vmgate: ignore[vm-removed]\n", machine(1, name="other")
    commit(repo(tmp_path, machine(1)))
    assert found(repo(tmp_path, comment + other)) == ["vm-removed"]
    commit(repo(tmp_path, comment + machine(1)))
    assert found(repo(tmp_path, other)) == []


def test_new_only(tmp_path):
    files = {
        "needed.yaml": machine(7, name="needed", beside=f"  {IGNORE}"),
        "unused.yaml": machine(1, name="unused", beside=f"  {IGNORE}"),
    }
    result = report(commit(repo(tmp_path, machine(7)), files), "--new-only")
    assert result["findings"] == []
    assert (result["summary"]["suppressed"], result["summary"]["preexisting"]) == (1, 2)


def test_cached_results_are_sifted_too(tmp_path):
    files = {f"{n}.yaml": machine(7, name=f"vm-{n}", beside=f"  {IGNORE}") for n in range(45)}
    commit(repo(tmp_path, machine(1)), files)
    for _ in range(2):
        result = report(tmp_path, "--new-only")
        assert (result["findings"], result["summary"]["suppressed"]) == ([], 45)


PATCH = """\
apiVersion: vmoperator.vmware.com/v1alpha6
kind: VirtualMachine
metadata: {name: db, namespace: team-a}
spec: {className: large}
"""
INLINE = """\
- target: {kind: VirtualMachine}
  patch: |
    - op: replace
      path: /spec/volumes/0/unitNumber
      value: UNIT
"""


def overlays(root, base, **patches):
    require("kustomize")
    files = {"base/db.yaml": base, "base/kustomization.yaml": "resources: [db.yaml]"}
    for name, patch in patches.items():
        listed = patch if patch.startswith("- ") else "- path: patch.yaml\n"
        files[f"{name}/kustomization.yaml"] = f"resources: [../base]\npatches:\n{listed}"
        if listed != patch:
            files[f"{name}/patch.yaml"] = patch
    return write(root, {".vmgate.yaml": CONFIG, **files})


def test_a_comment_in_a_base_is_used_if_one_overlay_needs_it(tmp_path):
    overlays(
        tmp_path, machine(7, beside=f"  {IGNORE}"), dev=INLINE.replace("UNIT", "1"), prod=PATCH
    )
    assert found(tmp_path) == []
    assert found(commit(tmp_path), "dev") == []


def test_a_comment_in_a_base_that_no_overlay_needs_is_reported_once(tmp_path):
    overlays(tmp_path, machine(1, beside=f"  {IGNORE}"), dev=PATCH, prod=PATCH)
    assert spots(report(tmp_path)) == [("unused-ignore", "base/db.yaml", UNIT_LINE)]


def test_a_comment_above_a_base_covers_what_a_patch_adds(tmp_path):
    assert found(overlays(tmp_path, machine(1), dev=INLINE.replace("UNIT", "7"))) == [RESERVED]
    assert found(write(tmp_path, {"base/db.yaml": machine(1, above=f"{IGNORE}\n")})) == []


def test_a_comment_in_an_inline_patch(tmp_path):
    assert found(overlays(tmp_path, machine(1), dev=INLINE.replace("UNIT", f"7  {IGNORE}"))) == []


def test_a_comment_above_a_patch_covers_its_overlay_only(tmp_path):
    overlays(tmp_path, machine(7), dev=f"{IGNORE}\n{PATCH}", prod=PATCH)
    assert [(f["rule"], f["unit"]) for f in report(tmp_path)["findings"]] == [(RESERVED, "prod")]


def test_a_comment_in_a_chart(tmp_path):
    require("helm")
    files = {
        "chart/Chart.yaml": "{apiVersion: v2, name: db, version: 1.0.0}",
        "chart/values.yaml": "unit: 7",
        "chart/templates/vm.yaml": machine("{{ .Values.unit }}", beside=f"  {IGNORE}"),
    }
    result = report(write(tmp_path, {".vmgate.yaml": CONFIG, **files}))
    assert (result["findings"], result["summary"]["suppressed"]) == ([], 1)
