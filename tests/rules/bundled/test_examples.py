"""Every bundled rule is well formed, has examples that hold, and names only real fields."""

import os
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import vmgate
from tests.support.programs import require
from vmgate.apiserver import builtin
from vmgate.apiserver.crds import catalog
from vmgate.kinds import resolve
from vmgate.rule_tests import try_example
from vmgate.rules import bundled
from vmgate.rules.evaluation.notation import Embedded, item_paths, parse_path
from vmgate.rules.evaluation.variables import compiled, item_names
from vmgate.rules.files.examples import examples_of
from vmgate.rules.files.loading import bundled_entries, bundled_files, read_rule_file
from vmgate.rules.files.verification import expressions, verify
from vmgate.rules.functions import FUNCTIONS
from vmgate.sources.packs.recognise import PACKS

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


def starred(steps):
    return tuple("*" if isinstance(step, Embedded) else step for step in steps)


def steps_of(path):
    return starred(parse_path(path))


def named_paths(rule):
    """For each field that the rule names, the paths from the object's root that it may mean."""
    places = [steps_of(path) for path in rule.at]
    roots = {"object": [()], "old": [()], "written": [()], "previous": [()], "self": places}
    roots |= {"spec": [("spec",)], "oldSpec": [("spec",)]}
    for name in item_names(rule):
        roots[name] = list(map(starred, item_paths(rule.at, name)))
    yield from ([place] for place in (*places, *map(steps_of, rule.changed)))
    starts = places if rule.field[:1] in ("", ".") else [()]
    yield [start + steps_of(rule.field) for start in starts]
    for _, source, variables in expressions(rule):
        for variable, *rest in compiled(source, variables).reads:
            if variable in roots:
                yield [(*root, *rest) for root in roots[variable]]


def has_field(schema, path):
    if not path or schema.get("x-kubernetes-preserve-unknown-fields"):
        return True
    if schema.get("additionalProperties") is True:
        return True
    step, *rest = path
    properties = schema.get("properties", {})
    children = list(properties.values()) if step == "*" else [properties.get(step)]
    children += [schema.get("additionalProperties"), schema.get("items") if step == "*" else None]
    return any(has_field(child, rest) for child in children if isinstance(child, dict))


def schemas_of_kind(group, name):
    if group in PACKS:
        return [import_module(f"vmgate.checkers.{group}.schema").KINDS[name]]
    if builtin.is_builtin(group, name):
        return [builtin.SCHEMAS[name]]
    kind = catalog.bundled("latest").kind(group, name)
    return [version.raw for version in kind.versions.values()] if kind else []


def schemas_of(rule):
    return [schema for name in rule.kinds for schema in schemas_of_kind(*resolve(name)[:2])]


def unknown_fields(rule):
    return [
        meanings
        for meanings in named_paths(rule)
        if not any(
            path[:1] in (("kind",), ("metadata",)) or has_field(schema, path)
            for path in meanings
            for schema in schemas_of(rule)
        )
    ]


@pytest.mark.parametrize("rule", [r for r in bundled().values() if schemas_of(r)], ids=rule_name)
def test_rule_names_only_fields_that_its_schema_has(rule):
    assert unknown_fields(rule) == []


def test_a_misspelt_field_would_be_noticed():
    rule = bundled()["scsi-unit-reserved"]
    assert unknown_fields(rule._replace(when="has(spec.volumez)"))
    assert unknown_fields(rule._replace(at=("spec.volumes[volume].unitNumbr",)))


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
