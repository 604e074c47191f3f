"""vmgate tells what became of an admitted VM. README.md says how that was recorded."""

import gzip
import json
from collections import defaultdict
from pathlib import Path

import pytest
import yaml

import vmgate
from tests.support.repos import write

HERE = Path(__file__).parent
CASES = list(map(json.loads, gzip.decompress((HERE / "cases.jsonl.gz").read_bytes()).splitlines()))
BASE = list(yaml.safe_load_all((HERE / "../cases/releases/base-cluster-9.1.yaml").read_text()))
IN_GIT = (
    *("Secret", "ConfigMap", "PersistentVolumeClaim", "Subnet"),
    *("VirtualMachine", "VirtualMachineGroup"),
)
MAY_BE_MEANT = ("held", "probe")  # topics for which a warning is right
SAMPLED = 12  # the default run takes one in so many stuck and healthy cases


def outcome(case):
    expected = case["expect"]["server"]
    return "stuck" if expected["reconcile"] else "silent" if expected.get("silent") else "healthy"


def stream(objects):
    return "\n---\n".join(json.dumps(obj, indent=1, ensure_ascii=False) for obj in objects)


def findings(case, root):
    def identity(obj):
        return obj["kind"], obj["metadata"].get("namespace"), obj["metadata"]["name"]

    beside = [obj for obj in case["cluster"] if obj["kind"] in IN_GIT]
    cluster = {identity(obj): obj for obj in BASE + case["cluster"] if obj not in beside}
    config = {
        "target": case["target"],
        "apply": "server",
        "network": "VPC",
        "features": {"VMResize": True, **case.get("features", {})},
        "cluster": {"files": ["cluster.yaml"], "complete": True},
    }
    files = {
        ".vmgate.yaml": [config],
        "cluster.yaml": cluster.values(),
        "new/manifest.yaml": [case["object"], *beside],
        **({"old/manifest.yaml": [case["old"], *beside]} if "old" in case else {}),
    }
    write(root, {name: f"---\n{stream(objects)}".encode() for name, objects in files.items()})
    base = root / "old" if "old" in case else None
    report = vmgate.check([root / "new"], config=root / ".vmgate.yaml", base=base)
    return report.to_dict()["findings"]


def is_exact(case, finding):
    stuck = case["expect"]["server"]["reconcile"]
    condition = {"type": stuck["condition"], "reason": stuck["reason"]}
    is_named = not stuck["condition"] or finding.get("condition") == condition
    is_firm = finding["severity"] == "error" or "assumes" in finding
    return is_named and (is_firm or case["topic"] in MAY_BE_MEANT)


@pytest.mark.parametrize(
    "case", [c for c in CASES if outcome(c) != "silent"][::SAMPLED], ids=lambda case: case["id"]
)
def test_a_sample(case, tmp_path):
    serious = [finding for finding in findings(case, tmp_path) if finding["severity"] != "info"]
    if outcome(case) == "stuck":
        assert any(is_exact(case, finding) for finding in serious), serious
    else:
        assert serious == []


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Gives each outcome's cases with their findings, less the infos that healthy cases get too."""
    found = [(case, findings(case, tmp_path_factory.mktemp("case"))) for case in CASES]
    routine = {
        (finding["rule"], "info")
        for case, each in found
        for finding in each
        if outcome(case) == "healthy" and finding["severity"] == "info"
    }
    by_outcome = defaultdict(list)
    for case, each in found:
        telling = [f for f in each if (f["rule"], f["severity"]) not in routine]
        by_outcome[outcome(case)].append((case, telling))
    return by_outcome


@pytest.mark.slow
def test_the_figures_hold(results):
    stuck, silent = results["stuck"], results["silent"]
    assert [case["id"] for case, found in results["healthy"] if found] == []
    assert [case["id"] for case, found in stuck if not found] == []
    inexact = [case["id"] for case, found in stuck if not any(is_exact(case, f) for f in found)]
    assert len(inexact) <= 0.05 * len(stuck), inexact
    missed = [case["id"] for case, found in silent if not found]
    assert len(missed) <= 0.05 * len(silent), missed
