"""A mistake in a team's rule file is named in plain words, and never leaves the rule silent."""

import jsonschema
import pytest
import yaml

from tests.support.in_process import CONFIG, machine, run
from tests.support.repos import write
from vmgate.checkers import pack_schemas
from vmgate.config.mistakes import mistakes
from vmgate.rules import bundled
from vmgate.rules.files.schema import SCHEMA
from vmgate.rules.files.typos import typos

RULE = {"id": "a", "summary": "S.", "reason": "R.", "remedy": "r", "kinds": ["VirtualMachine"]}


def checked(root, **keys):
    text = yaml.safe_dump({"version": 1, "rules": [keys | RULE | keys]}, sort_keys=False)
    config = CONFIG + "rules: {files: [ours/]}\n"
    write(root, {".vmgate.yaml": config, "ours/a.yaml": text, "db.yaml": machine(1)})
    return run(root, "check")


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ({"kinds": ["VirtualMashine"]}, 4, 'did you mean "VirtualMachine"?'),
        ({"kinds": ["VirtualMachineServices"]}, 4, 'did you mean "VirtualMachineService"?'),
        ({"kinds": ["Deployment"]}, 4, 'name its API group too, as in "Deployment.apps"'),
        ({"kinds": ["Clustr.omni"]}, 4, 'the pack omni has no kind "Clustr"; did you mean'),
        ({"at": "spec.volums[volume]"}, 3, 'no field "volums"; did you mean "volumes"?'),
        (
            {"at": ["spec.volumes[v]", "spec.volumes[v].nam"]},
            5,
            'no field "nam"; did you mean "name"?',
        ),
        ({"when": "params.mots > 1", "params": {"most": 1}}, 3, 'did you mean "most"?'),
        ({"message": "{params.limit}"}, 3, "give it a default under `params`"),
        ({"kinds": "VirtualMachine"}, 3, "rules[0].kinds must be a list, but is a string"),
        ({"severity": "warn"}, 3, "must be error, warning or info"),
        ({"since": 9.1}, 3, "put it in quotes"),
        ({"when": True}, 3, "must be a string, but is a boolean because it has no quotes; put it"),
        ({"when": ""}, 3, "rules[0].when must not be empty"),
        ({"id": "HouseRule"}, 3, "must be lower-case words with hyphens"),
    ],
)
def test_a_mistake_stops_the_check(tmp_path, keys, line, words):
    done = checked(tmp_path, **keys)
    assert done.code == 2
    assert f"a.yaml:{line}:" in done.err
    assert words in done.err


@pytest.mark.parametrize(
    "keys",
    [
        {"kinds": ["Service", "Zone", "Widget.example.com"], "at": "spec.volums"},
        {"at": "spec.fieldOfOurOwnCRD"},
        {"at": "metadata.labels['nam']"},
    ],
)
def test_what_no_bundled_schema_rules_out_is_accepted(tmp_path, keys):
    assert checked(tmp_path, **keys).code == 0


def test_no_bundled_rule_is_taken_for_misspelt():
    assert [found for rule in bundled().values() for found in typos(rule, pack_schemas)] == []


@pytest.mark.parametrize("value", [None, "", "a", "a b", 1, True, [], ["a"], [1], {}, {"a b": "c"}])
def test_a_rule_file_is_refused_just_when_jsonschema_refuses_it(value):
    validator = jsonschema.Draft7Validator(SCHEMA)
    for key in SCHEMA["properties"]["defaults"]["properties"]:
        file = {"version": 1, "rules": [RULE | {key: value}]}
        found = list(mistakes(file, SCHEMA, "", null_is_unset=False))
        assert validator.is_valid(file) == (not found), key
