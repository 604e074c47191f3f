"""Every bundled rule is well formed, has examples that hold, and names only real fields."""

import os
import re
from collections import Counter
from pathlib import Path

import pytest

import vmgate
from tests.support.programs import require
from vmgate.checkers import pack_schemas
from vmgate.rule_tests import try_example
from vmgate.rules import bundled
from vmgate.rules.files.examples import examples_of
from vmgate.rules.files.loading import bundled_entries, bundled_files, read_rule_file
from vmgate.rules.files.typos import schemas_by_kind
from vmgate.rules.files.unknown_names import unknown_names
from vmgate.rules.files.verification import verify
from vmgate.rules.functions import FUNCTIONS

WRITING_RULES = Path(__file__).parents[3] / "docs/writing-rules.md"
FILES = [read_rule_file(path) for path in bundled_files()]
EXAMPLES = [example for file in FILES for example in examples_of(file)]
# No manifest can reach these: they report a fault of vmgate itself.
WITHOUT_EXAMPLES = {"internal-error"}


def area_of(path):
    return os.path.basename(os.path.dirname(path))


def rule_name(rule):
    return f"{rule.area}/{rule.id}"


@pytest.mark.parametrize(
    "file", FILES, ids=lambda f: f"{area_of(f.path)}/{os.path.basename(f.path)}"
)
def test_file_is_well_formed(file):
    verify(file)


def test_ids_are_unique():
    uses = Counter(entry["id"] for entry in bundled_entries())
    assert [name for name, count in uses.items() if count > 1] == []
    assert not set(uses) & {rule.area for rule in bundled().values()}


def test_every_rule_has_a_failing_and_a_passing_example():
    for fails in (True, False):
        shown = {example.rule for example in EXAMPLES if example.fails == fails}
        assert set(bundled()) - shown == WITHOUT_EXAMPLES


@pytest.mark.parametrize(
    "example",
    EXAMPLES,
    ids=lambda e: f"{area_of(e.file)}/{e.rule}:{e.line}-{'fail' if e.fails else 'pass'}",
)
def test_example(example, monkeypatch):
    for program in example.needs:
        require(program)
    monkeypatch.setenv("VMGATE_DEBUG", "1")
    assert try_example(example) == ""


def unknown(rule):
    by_kind = schemas_by_kind(rule, pack_schemas)
    return unknown_names(rule, [schema for own in by_kind for schema in own])


@pytest.mark.parametrize("rule", [r for r in bundled().values() if r.kinds], ids=rule_name)
def test_rule_names_only_what_exists(rule):
    assert unknown(rule) == []


def test_a_misspelt_field_would_be_noticed():
    rule = bundled()["scsi-unit-reserved"]
    assert unknown(rule._replace(when="has(spec.volumez)"))
    assert unknown(rule._replace(at=("spec.volumes[volume].unitNumbr",)))


def test_every_function_is_documented_and_used():
    texts = " ".join(str(file.content) for file in FILES) + WRITING_RULES.read_text()
    assert [name for name, function in FUNCTIONS.items() if not function.__doc__] == []
    assert [name for name in FUNCTIONS if not re.search(rf"\b{name}\b", texts)] == []


def test_raised_by_names_the_code_that_has_the_rule():
    for rule in (rule for rule in bundled().values() if rule.raised_by):
        place = Path(vmgate.__file__).parent.joinpath(*rule.raised_by.split("."))
        files = place.rglob("*.py") if place.is_dir() else [place.with_suffix(".py")]
        spellings = f'"{rule.id}"', rule.id.upper().replace("-", "_")
        assert any(word in file.read_text() for file in files for word in spellings), rule.id
