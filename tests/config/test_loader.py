import json
import subprocess
import sys

import jsonschema
import pytest

from tests.support.repos import write
from vmgate import config, documents
from vmgate.config.mistakes import mistakes
from vmgate.config.model import Config, Selection, Settings
from vmgate.config.schema import SCHEMA
from vmgate.errors import UsageError
from vmgate.values import drop, leaves, put

EVERY_KEY = """\
version: 1
target: 9.0  # unquoted
apply: server
privileged: true
network: VPC
namespace: team-a
features:
  VMSharedDisks: false
variables: {VERSION: 1.10, N: no}
cluster:
  name: east
  files: [cluster.yaml]
  complete: true
  encryptedStorageClasses: []
crds: [../crds]
exclude: ["charts/"]
repos:
  own: [https://example.com/a]
  foreign: [https://example.com/b]
baseline: known.json
failOn: warning
failOnNotChecked: true
rules:
  files: [rules]
  select: [storage]
  enable: [a]
  ignore: [b]
  severity: {c: info}
  params:
    a: {limit: 3}
paths:
- match: prod/
  target: "9.1"
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(content, **flags):
        write(tmp_path, {".vmgate.yaml": content})
        return config.load(flags=flags)

    return load


def test_every_key(load, tmp_path):
    assert load(EVERY_KEY) == Config(
        sought_from=str(tmp_path),
        file=str(tmp_path / ".vmgate.yaml"),
        root=str(tmp_path),
        settings=Settings(
            target="9.0",
            apply="server",
            privileged=True,
            network="VPC",
            namespace="team-a",
            features=(("VMSharedDisks", False),),
            variables=(("N", "no"), ("VERSION", "1.10")),
            cluster_name="east",
            cluster_files=(str(tmp_path / "cluster.yaml"),),
            cluster_complete=True,
            encrypted_storage_classes=(),
            crds=(str(tmp_path.parent / "crds"),),
            rules=Selection(("storage",), ("a",), ("b",), (("c", "info"),), '{"a": {"limit": 3}}'),
        ),
        overrides=((("prod/",), (("target", "9.1"), ("stands_in_for", ""))),),
        exclude=("charts/",),
        own_repos=("https://example.com/a",),
        foreign_repos=("https://example.com/b",),
        rule_files=(str(tmp_path / "rules"),),
        baseline=str(tmp_path / "known.json"),
        fail_on="warning",
        fail_on_not_checked=True,
    )


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n", "features:\nrules:\n  ignore:\n"])
def test_what_is_empty_says_nothing(load, text):
    assert load(text).settings == Settings()


def test_other_ways_of_saving(load):
    expected = load("target: 9.1\napply: client\n")
    assert load("target: 9.1\r\napply: client\r\n".encode("utf-16")) == expected
    assert load(json.dumps({"target": 9.1, "apply": "client"}, indent="\t")) == expected


def test_the_nearest_file_is_found(tmp_path):
    write(tmp_path, {".vmgate.yaml": "", "a/.vmgate.yml": "", "a/b/vm.yaml": ""})
    assert config.load(start=str(tmp_path / "a" / "b")).root == str(tmp_path / "a")


def test_no_file(tmp_path):
    assert config.load(start=str(tmp_path)) == Config(root=str(tmp_path), sought_from=str(tmp_path))
    with pytest.raises(UsageError, match=r"absent\.yaml: cannot read"):
        config.load(str(tmp_path / "absent.yaml"))


def test_two_files(tmp_path):
    write(tmp_path, {".vmgate.yaml": "", ".vmgate.yml": ""})
    with pytest.raises(UsageError, match="keep one"):
        config.load(start=str(tmp_path))


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("traget: latest", "1:1", 'did you mean "target"?'),
        ("complete: true", "1:1", 'belongs under "cluster"'),
        ("cluster: {zzz: 1}", "1:11", "the keys are name, files"),
        ("features:\n  VMSharedDisk: true", "2:3", 'did you mean "VMSharedDisks"?'),
        ("network: vpc", "1:10", 'did you mean "VPC"?'),
        ("target: 9.10", "1:9", "newer than any that vmgate knows"),
        ("target: \u201c9.1\u201d", "1:9", "curly quote"),
        ("cluster:\n\xa0\xa0name: a", "2:1", "non-breaking space"),
        ("cluster:\n\tname: a", "2:1", "tab"),
        ("namespace: no", "1:12", "put it in quotes"),
        ("namespace: Team_A", "1:12", "lower-case"),
        ("privileged: 'true'", "1:13", "must be true or false"),
        ("exclude: charts", "1:10", "[brackets]"),
        ("exclude:\n- *.json", "2:3", "quotes"),
        ("rules: {severity: {a: warn}}", "1:23", "error, warning or info"),
        ("paths:\n- target: latest", "2:3", 'needs the key "match"'),
        ("paths:\n- match: a\n  rules: {files: [b]}", "3:11", 'unknown key "files"'),
        ("later: key\nversion: 2", "2:10", "needs a newer vmgate"),
        ("apply: server\napply: client", "2:1", "already set on line 1"),
        ("apply: server\n---\ntarget: latest", "3:1", "second document"),
        ("- a", "1:1", "must be a mapping"),
    ],
)
def test_mistakes(load, text, place, words):
    with pytest.raises(UsageError) as raised:
        load(text)
    assert str(raised.value).startswith(f".vmgate.yaml:{place}: ")
    assert words in str(raised.value)


def test_the_walker_agrees_with_jsonschema():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    validator = jsonschema.Draft7Validator(SCHEMA)
    valid = documents.read_text(EVERY_KEY, "").documents[0].value
    paths = {path[:end] for path, _ in leaves(valid) for end in range(1, len(path) + 1)}
    others = ["", "a", "A", "server", 1, 9.1, True, [], ["a"], [1], {}, {"a": "info"}, {"a": {}}]
    for path in paths:
        for value in [drop(valid, path), *(put(valid, path, other) for other in others)]:
            assert validator.is_valid(value) == (
                not any(mistakes(value, SCHEMA, "", null_is_unset=True))
            ), (path, value)


def test_the_schema_needs_no_keyword_that_the_walker_lacks():
    def keywords(schema):
        below = [*schema.get("properties", {}).values()]
        below += [schema.get("items"), schema.get("additionalProperties")]
        return set(schema).union(*(keywords(each) for each in below if isinstance(each, dict)))

    assert keywords(SCHEMA) <= {
        *("$schema", "title", "description", "default", "type", "enum", "properties", "items"),
        *("additionalProperties", "required", "minLength", "pattern", "minimum"),
    }


def test_loading_imports_no_library(tmp_path):
    write(tmp_path, {".vmgate.yaml": EVERY_KEY})
    script = (
        "import sys, vmgate.config as c; c.load(); print({'yaml', 'jsonschema'} & {*sys.modules})"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output == "set()\n"
