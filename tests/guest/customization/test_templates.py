"""Go templates, against the answers that Go's own text/template gave."""

import json
import random
import re
from pathlib import Path

import pytest

from vmgate.apiserver.crds import catalog
from vmgate.errors import Unknown
from vmgate.guest.customization import templates, unattend
from vmgate.guest.customization.template_data import TemplateVM

# Model-written templates. recorded/record.go gave the answers, with Go 1.26.
LINES = (Path(__file__).parent / "recorded" / "templates.jsonl").read_text("utf-8").splitlines()
RECORDED = [json.loads(line) for line in LINES]


@pytest.fixture(scope="module")
def machine():
    kind = catalog.bundled("9.1").kind("vmoperator.vmware.com", "VirtualMachine")
    return TemplateVM(
        {"V1alpha5": kind.versions["v1alpha5"].raw["properties"]["spec"]}, (True, False)
    )


@pytest.mark.parametrize(("answer", "text"), RECORDED)
def test_a_template_fails_where_go_fails(machine, answer, text):
    failure = templates.failure(text, machine)
    assert (failure is None) == (answer == "renders")
    assert answer != "does not parse" or failure.is_certain


def test_a_fault_in_a_branch_is_not_certain(machine):
    failure = templates.failure("{{ if false }}{{ .Nothing }}{{ end }}", machine)
    assert (failure.offset, failure.is_certain) == (17, False)


def test_no_failure_quotes_the_template(machine):
    chance = random.Random(1)
    failures = []
    for _, text in RECORDED * 10:
        words = re.findall(r"\w+|.", text, re.DOTALL)
        words[chance.randrange(len(words))] = "hunter2"
        failures.append(templates.failure("".join(words), machine))
    assert sum(map(bool, failures)) > len(RECORDED)
    assert "hunter2" not in str(failures)


@pytest.mark.parametrize(
    "text",
    ["{{ if 1 }}" * 2000, "{{ " + "(" * 2000 + " }}", "{{ if 1 }}" + "{{ else if 1 }}" * 2000],
)
def test_deep_nesting_is_not_checked(machine, text):
    with pytest.raises(Unknown):
        templates.failure(text, machine)


@pytest.mark.parametrize(
    "text",
    [
        '\ufeff<?xml version="1.0" encoding="utf-16"?>\n<a>é</a>',
        '{{ $a := 1 -}}\n<?xml version="1.0"?><a/>',
        '<a b={{ printf "%q" "c" }}/>',
        '<{{ "a" }}></{{ "a" }}>',
        '<a>{{ print "<&" | html }}</a>',
        "{{ if true }}<a/>{{ else }}<b/>{{ end }}",
        "<a><![CDATA[ & ]]></a>",
    ],
)
def test_xml_that_may_be_well_formed_passes(text):
    assert unattend.malformed(templates.parsed(text)) is None


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("<a>\néééééééé\nR & D\n</a>", 3),
        ("<a>\n{{ print\n1 -}}\n\n</b>\n\n", 5),
        ('\n<?xml version="1.0"?><a/>', 2),
        ("<a>\n&nbsp;</a>", 2),
        ("<a>\n<b/>", 2),
    ],
)
def test_malformed_xml_has_its_line(text, line):
    fault = unattend.malformed(templates.parsed(text))
    assert text.count("\n", 0, fault.offset) + 1 == line


def test_entities_are_never_expanded():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    with pytest.raises(Unknown, match="DOCTYPE"):
        unattend.malformed(
            templates.parsed(f'<!DOCTYPE a [<!ENTITY e0 "x">{entities}]><a>&e12;</a>')
        )
