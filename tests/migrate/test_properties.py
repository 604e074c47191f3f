"""What holds for every recorded manifest, however it is written."""

import json
import random
import re

import pytest
import yaml

from tests.migrate import recorded
from tests.support.in_process import report, run

CASES = recorded.older_cases()
SAMPLE = random.Random(12).sample([case for case in CASES if recorded.is_admitted(case)], 20)
REFUSALS = ("read", "apply", "first-update", "next-apply")
COMMENT = re.compile(r"# remark \d+")


def with_comments(obj):
    """Puts a comment beside each line that can take one, and above some."""
    plain = recorded.as_yaml(obj)
    lines = [
        f"# remark {1000 + number}\n" * (number % 3 == 0) + f"{line}  # remark {number}\n"
        for number, line in enumerate(plain.splitlines())
    ]
    return "".join(lines) if yaml.safe_load("".join(lines)) == obj else plain


STYLES = {
    "block": recorded.as_yaml,
    "comments": with_comments,
    "windows": lambda obj: "\ufeff" + with_comments(obj).rstrip().replace("\n", "\r\n"),
    "flow": lambda obj: recorded.as_yaml(obj, flow=True),
    "mixed": lambda obj: recorded.as_yaml(obj, flow=None),
    "json": lambda obj: json.dumps(obj, indent=2),
}


def assert_properties(case, style, root):
    """Says whether the manifest was migrated."""
    before = STYLES[style](case["object"])
    recorded.lay_out(case, root, before)
    done = run(root, "migrate", "new")
    after = (root / "new/manifest.yaml").read_bytes().decode()
    assert done.code in (0, 1), done.err
    assert "cannot edit" not in done.out
    if after == before:
        assert ("left: " if done.code else "nothing to migrate") in done.out
        return False
    assert done.code == 0
    assert yaml.safe_load(after)["apiVersion"] == recorded.newest_for(case)
    assert sorted(COMMENT.findall(after)) == sorted(COMMENT.findall(before))
    assert after.count("\r\n") == (after.count("\n") if style == "windows" else 0)
    assert (after[0] == "\ufeff", after[-1] == "\n") == (before[0] == "\ufeff", before[-1] == "\n")
    if style == "json":
        json.loads(after)
    findings = report(root, "new", "--base", "old")["findings"]
    assert [f for f in findings if f["stage"] in REFUSALS and "denial" in f] == []
    again = run(root, "migrate", "new")
    assert (again.code, again.out) == (0, "nothing to migrate\n")
    return True


@pytest.mark.parametrize("style", STYLES)
def test_a_sample_migrates_and_keeps_its_text(style, tmp_path):
    outcomes = [assert_properties(case, style, tmp_path) for case in SAMPLE]
    assert sum(outcomes) >= 0.7 * len(SAMPLE)


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_every_recorded_manifest_migrates_or_is_left_with_a_reason(case, tmp_path):
    styles = ["block", random.Random(case["id"]).choice(list(STYLES)[1:])]
    outcomes = {style: assert_properties(case, style, tmp_path) for style in styles}
    assert len(set(outcomes.values())) == 1, outcomes
