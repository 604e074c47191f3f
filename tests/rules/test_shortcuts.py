"""Neither skipping rules nor writing a plan out as a function changes a report."""

import pytest

import vmgate
from tests.conformance.test_recorded import CASES, lay_out
from vmgate.engine import workspace
from vmgate.rules import rulebook
from vmgate.rules.evaluation import index


def reports(cases, root):
    workspace._bundled_rulebook.cache_clear()
    for number, case in enumerate(cases):
        for mode in case["expect"]:
            folder = root / f"{number}-{mode}"
            lay_out(case, mode, folder)
            if number % 2:
                (folder / ".vmgate.yaml").write_text("{}")
            base = folder / "old" if "old" in case else None
            yield vmgate.check([folder / "new"], config=folder / ".vmgate.yaml", base=base)


@pytest.mark.parametrize("start", range(3))
def test_the_long_way_gives_the_same_reports(start, tmp_path, monkeypatch):
    cases = CASES[start::15]
    monkeypatch.setattr(index, "_PATIENCE", 1)
    quick = list(reports(cases, tmp_path))
    monkeypatch.setattr(index, "_PATIENCE", -1)
    monkeypatch.setattr(rulebook, "concerned", lambda plan, _: plan)
    assert list(reports(cases, tmp_path)) == quick
    assert sum(len(report.findings) for report in quick) > len(cases)
    workspace._bundled_rulebook.cache_clear()
