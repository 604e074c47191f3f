import re
import textwrap
from typing import get_args

import pytest

from tests.report.samples import FULL, GUESS, OLD_VERSION, RESERVED, only, show
from vmgate.findings import Location, Report, Stage
from vmgate.report import Threshold


def test_whole_report():
    assert show("text", FULL) == textwrap.dedent("""\
        error[scsi-unit-reserved]: volume "logs" is pinned to SCSI 1:7
          --> vms/db.yaml:21:19
           |
        21 |       unitNumber: 7
           |                   ^
           = The apply succeeds, then the operator's first update is refused and the VM never \
powers on.
           = help: use a free unit
           = object: VirtualMachine team-a/db

        info[old-version]: v1alpha1 is deprecated
         --> vms/web.yaml:1:1
          = help: move on
          = object: VirtualMachine team-a/web

        warning[slot-taken]: SCSI 0:0 is taken
           --> vms/web.yaml:9:19
            |
          9 |       unitNumber: 0
            |                   ^
           ... base/vm.yaml:104:14
            |
        104 |   imageName: ubuntu
            |              ------ the image
            = If the assumption holds, the apply succeeds, then the operator's first update is \
refused and the VM never powers on.
            = assumes: the image boots from SCSI 0:0
            = help: move the volume
            = object: VirtualMachine team-a/web
            = unit: overlays/prod

        not checked:
          - VM classes (for 2 objects): pass --cluster

        skipped:
          - notes.yaml: not a manifest

        1 error, 1 warning, 1 info; 2 objects checked in 3 files, 4 objects skipped, \
1 file skipped, 1 thing not checked, 5 suppressed, 6 pre-existing
        """)


def test_nothing_to_report():
    assert show("text", Report()) == "no errors or warnings; 0 objects checked in 0 files\n"


def test_quiet_and_clean_is_one_line_that_still_counts():
    [line] = show("text", FULL._replace(findings=(OLD_VERSION,)), quiet=True).splitlines()
    assert line.startswith("no errors or warnings, 1 info;")
    assert "1 thing not checked" in line


def test_quiet_keeps_warnings_and_whatever_fails_the_run():
    text = show("text", FULL, quiet=True, threshold=Threshold(not_checked=True))
    assert "warning[slot-taken]" in text
    assert "not checked, which fails this run:\n  - VM classes" in text


def test_each_stage_on_a_cluster_says_something_else():
    stages = set(get_args(Stage)) - {"read"}
    assert len({show("text", only(RESERVED._replace(stage=s))) for s in stages}) == len(stages)


def test_colour_adds_nothing_but_colour():
    coloured = show("text", FULL, color=True)
    assert "\x1b[1;31merror[scsi-unit-reserved]\x1b[0m" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == show("text", FULL)


def quoted(line, column, width):
    finding = RESERVED._replace(location=Location("a.yaml", 1, column, width, line))
    return [row[4:] for row in show("text", only(finding)).splitlines()[3:5]]


@pytest.mark.parametrize(
    ("line", "shown", "carets"),
    [
        ("a: X", "a: X", "   ^"),
        ("\ta:\tX", "    a:    X", "          ^"),
        ("名前: X", "名前: X", "      ^"),
        ("e\u0301: X", "e\u0301: X", "   ^"),
        ("\x1b\u202e X", "\\x1b\\u202e X", "           ^"),
        ("##[ X", "##\\[ X", "     ^"),
    ],
)
def test_caret_sits_under_the_value(line, shown, carets):
    assert quoted(line, len(line), 1) == [shown, carets]


def test_carets_cover_wide_characters_and_reach_past_the_end():
    assert quoted("a: 名前", 4, 2)[1] == "   ^^^^"
    assert quoted("a:", 9, 4)[1] == "  ^"


@pytest.mark.parametrize("before", [0, 30, 5000, 9990])
def test_long_line_is_cut_around_the_value(before):
    shown, carets = quoted("a" * before + "VALUE" + "z" * (9990 - before), before + 1, 5)
    assert len(shown) <= 106
    assert (shown.index("VALUE"), 5) == (carets.index("^"), carets.count("^"))


def spread(finding, number):
    return only(*(finding._replace(location=Location(f"vm{n}.yaml")) for n in range(number)))


@pytest.mark.parametrize("finding", [GUESS, OLD_VERSION])
def test_recurring_advice_and_guesses_are_told_once(finding):
    text = show("text", spread(finding, 40))
    assert text.count(finding.message) == 1
    assert "also at vm10.yaml:1:1" in text
    assert "and 29 more" in text


def test_grouped_findings_that_fail_the_run_are_all_listed():
    assert show("text", spread(GUESS, 40), threshold=Threshold("warning")).count("also at") == 39


def test_refusals_are_never_grouped():
    assert show("text", spread(RESERVED, 40)).count("error[scsi-unit-reserved]") == 40
