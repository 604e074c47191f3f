"""vmgate gives the answers that a real server gave. README.md says how they were recorded."""

import gzip
import json
from functools import cache
from pathlib import Path

import pytest
import yaml

import vmgate
from tests.support import repos

FOLDER = Path(__file__).with_name("cases")
STAGES = ("apply", "first-update", "next-apply")
BASE_CLUSTER = list(yaml.safe_load_all((FOLDER / "base-cluster.yaml").read_text()))
SAMPLED = 16  # the default run takes one in so many cases of the releases
# The runs in which vmgate differs on purpose. README.md gives the reason for each.
DIFFERENT = {("9.1-random/mixed-12-171", "client")}


def cases_in(folder):
    return [
        json.loads(line)
        for file in sorted(folder.glob("*.jsonl.gz"))
        for line in gzip.decompress(file.read_bytes()).splitlines()
    ]


CASES = cases_in(FOLDER)  # those of `latest`
RELEASE_CASES = cases_in(FOLDER / "releases")


@cache
def base_cluster(target):
    if target == "latest":
        return BASE_CLUSTER
    return list(yaml.safe_load_all((FOLDER / f"releases/base-cluster-{target}.yaml").read_text()))


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["id"])


def lay_out(case, mode, root):
    def identity(obj):
        return obj["kind"], obj["metadata"].get("namespace"), obj["metadata"]["name"]

    target = case.get("target", "latest")
    cluster = {identity(obj): obj for obj in base_cluster(target) + case.get("cluster", [])}
    config = {
        "target": target,
        "apply": mode,
        "privileged": case.get("user") == "privileged",
        "network": case.get("network", "VPC"),
        "features": case.get("features", {}),
        "cluster": {"files": ["cluster.json"], "complete": True},
    }
    files = {
        ".vmgate.yaml": config,
        "cluster.json": {"apiVersion": "v1", "kind": "List", "items": list(cluster.values())},
        "new/manifest.json": case["object"],
        **({"old/manifest.json": case["old"]} if "old" in case else {}),
    }
    repos.write(root, {name: json.dumps(value, indent=1).encode() for name, value in files.items()})


def assert_same_answers(case, recorded, report):
    for stage in (stage for stage in STAGES if stage in recorded):
        refusals = [f for f in report["findings"] if f["stage"] == stage and "denial" in f]
        denials = [finding["denial"] for finding in refusals]
        assert bool(denials) == bool(recorded[stage]), (stage, refusals)
        if named := {(error["path"], error["type"]) for error in recorded[stage] if error["path"]}:
            assert {(d["path"], d["type"]) for d in denials if d["path"]} == named, stage
        texts = {error["text"] for error in recorded[stage] if "text" in error}
        assert texts <= {denial.get("text") for denial in denials}
        for finding in refusals:
            assert finding["file"].endswith("manifest.json")
            assert finding["severity"] == "error" or finding["assumes"]
            if stage == "apply" and not has_an_image_of_unknown_disks(case):
                assert finding["severity"] == "error"
    if not any(recorded.get(stage) for stage in STAGES):
        errors = [finding for finding in report["findings"] if finding["severity"] == "error"]
        assert [error for error in errors if error["stage"] in ("read", *recorded)] == []
    assert not {"broken-rule", "internal-error"} & {f["rule"] for f in report["findings"]}
    for outcome in recorded.keys() & {"slots", "sync"}:
        assert report["objects"][0].get(outcome) == recorded[outcome]


def has_an_image_of_unknown_disks(case):
    images = [obj for obj in case.get("cluster", []) if obj["kind"].endswith("Image")]
    return any("disks" not in image.get("status", {}) for image in images)


def report_on(case, mode, root):
    lay_out(case, mode, root)
    base = root / "old" if "old" in case else None
    return vmgate.check([root / "new"], config=root / ".vmgate.yaml", base=base).to_dict()


@each(CASES)
def test_library_answers_as_the_server_did(case, tmp_path):
    for mode, recorded in case["expect"].items():
        assert_same_answers(case, recorded, report_on(case, mode, tmp_path))


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=case["id"], marks=[pytest.mark.slow] if number % SAMPLED else [])
        for number, case in enumerate(RELEASE_CASES)
    ],
)
def test_library_answers_as_each_release_did(case, tmp_path):
    for mode, recorded in case["expect"].items():
        if (case["id"], mode) not in DIFFERENT:
            assert_same_answers(case, recorded, report_on(case, mode, tmp_path))


@pytest.mark.parametrize(("name", "mode"), sorted(DIFFERENT))
def test_only_the_unrecorded_zone_label_makes_an_answer_differ(name, mode, tmp_path):
    (case,) = (case for case in CASES + RELEASE_CASES if case["id"] == name)
    assert case["expect"][mode]["apply"] == []
    findings = report_on(case, mode, tmp_path)["findings"]
    assert [finding["rule"] for finding in findings if "denial" in finding] == ["zone-changed"]


@each(CASES[::20])
def test_command_answers_as_the_server_did(case, tmp_path):
    for mode, recorded in case["expect"].items():
        lay_out(case, mode, tmp_path)
        base = ["--base", "old"] if "old" in case else []
        done = repos.vmgate(tmp_path, "check", "new", "--format", "json", *base)
        report = json.loads(done.stdout)
        assert done.returncode == (report["summary"]["errors"] > 0)
        assert_same_answers(case, recorded, report)
