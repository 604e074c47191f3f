"""Recorded cases with seeded mistakes in them end in findings, never in a failure of vmgate."""

import contextlib
import json
import random

import pytest

import vmgate
from tests.conformance.test_recorded import BASE_CLUSTER, CASES, STAGES, lay_out
from vmgate.errors import UsageError
from vmgate.releases import FEATURES
from vmgate.rules import rulebook
from vmgate.values import drop, leaves, put

ODD_VALUES = [
    *(None, True, 0, -1, 2**31, 2**64, 1.5),
    *("", " ", "a/b", "a\nb", "é\u202e\U0001f600", "x" * 300, "1e400", "IDE"),
    *({}, {"name": None}, [], [None], [{}], ["a"]),
]
EDGE_CASES = [case for case in CASES if not case["id"].startswith("random/")]
MACHINES = [case for case in CASES if case["object"]["kind"] == "VirtualMachine"]


def with_a_mistake(rng, obj):
    """The object keeps its identity, or it would be paired with nothing."""
    parts = {name: part for name, part in obj.items() if name in ("spec", "status") and part}
    if not (paths := [path for path, _ in leaves(parts) if path]):
        return obj
    path = rng.choice(paths)
    path = path[: rng.choice([len(path), rng.randint(1, len(path))])]
    return drop(obj, path) if rng.random() < 0.2 else put(obj, path, rng.choice(ODD_VALUES))


def spoilt_case(rng):
    case = dict(rng.choice(rng.choice([EDGE_CASES, CASES])))
    obj = case["object"]
    if obj["kind"] == "VirtualMachine":
        other = rng.choice(MACHINES)["object"]
        if rng.random() < 0.3:
            case["old"] = {**other, "metadata": obj["metadata"]}
        if rng.random() < 0.3:
            case["object"] = {**obj, "spec": other["spec"] | obj["spec"]}
        if rng.random() < 0.2:
            version = f"vmoperator.vmware.com/v1alpha{rng.randint(1, 6)}"
            case["object"] = {**case["object"], "apiVersion": version}
    victim = rng.choice(["object", "object", "old", "cluster"])
    if victim == "cluster":
        case[victim] = [with_a_mistake(rng, each) for each in case.get(victim, BASE_CLUSTER)]
    elif victim in case:
        case[victim] = with_a_mistake(rng, case[victim])
    if rng.random() < 0.3:
        case["features"] = {name: rng.random() < 0.5 for name in rng.sample(sorted(FEATURES), 6)}
    return case


def check(case, root):
    base = root / "old" if "old" in case else None
    return vmgate.check([root / "new"], config=root / ".vmgate.yaml", base=base).to_dict()


@pytest.fixture(autouse=True)
def crashes_are_raised(monkeypatch):
    monkeypatch.setenv("VMGATE_DEBUG", "1")


@pytest.mark.parametrize("seed", range(4))
def test_mistakes_break_no_rule_and_skipping_rules_hides_none(seed, tmp_path, monkeypatch):
    rng, reports = random.Random(seed), []
    for number in range(40):
        case, root = spoilt_case(rng), tmp_path / str(number)
        lay_out(case, rng.choice(["server", "client"]), root)
        if rng.random() < 0.3:
            target = rng.choice(["latest", "9.1", "9.0", "8.0.3"])
            config = {"target": target, "cluster": {"files": ["cluster.json"]}}
            (root / ".vmgate.yaml").write_text(json.dumps(config))
        with contextlib.suppress(UsageError):  # how a cluster file that is unusable is reported
            reports.append(report := check(case, root))
            assert "broken-rule" not in {finding["rule"] for finding in report["findings"]}, case
            with monkeypatch.context() as patch:
                patch.setattr(rulebook, "concerned", lambda index, _: index)
                assert check(case, root) == report, case
    assert len(reports) > 30


def test_what_the_server_admits_is_no_error_without_config_and_cluster(tmp_path):
    admitted = [
        case
        for case in CASES
        if case.keys().isdisjoint(("user", "features"))
        and any(not any(map(answers.get, STAGES)) for answers in case["expect"].values())
    ]
    assert admitted
    for number, case in enumerate(admitted[::8]):
        lay_out(case, "server", root := tmp_path / str(number))
        (root / ".vmgate.yaml").write_text("{}")
        assert check(case, root)["summary"]["errors"] == 0, case["id"]
