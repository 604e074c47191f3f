"""Compares vmgate with the real cloud-init whose package is in the folder CLOUD_INIT_PATH."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.guest.texts import TEXTS
from vmgate.guest.cloud_init.formats import observe
from vmgate.guest.cloud_init.keys import CLOUD_CONFIG

pytestmark = pytest.mark.slow

IGNORED = {"first-line", "yaml", "jinja-syntax"}
INVALID = {"wrong-type", "unknown-key", "missing-key", "decimal-permissions"}
TYPES = {
    "array": "a list",
    "boolean": "a boolean",
    "integer": "a number",
    "number": "a number",
    "object": "a mapping",
    "string": "text",
}


@pytest.fixture(scope="module")
def real():
    path = os.environ.get("CLOUD_INIT_PATH")
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs CLOUD_INIT_PATH")
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("cloud_init_oracle.py")],
        input=json.dumps([text for text, _ in TEXTS]),
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_cloud_init_ignores_and_refuses_what_vmgate_reports(real):
    differences = []
    for (text, _), outcome in zip(TEXTS, real["outcomes"], strict=True):
        topics = {observation.topic for observation in observe(text.encode())}
        predicted = {
            "is_used": topics.isdisjoint(IGNORED),
            "is_valid": topics.isdisjoint(INVALID),
            "lacks_variable": "jinja-variable" in topics,
        }
        if predicted != outcome:
            differences.append((text, outcome))
    assert differences == []


def alternatives(node, schema):
    while "$ref" in node:
        node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    yield node
    for other in (*node.get("oneOf", ()), *node.get("anyOf", ()), *node.get("allOf", ())):
        yield from alternatives(other, schema)


def gaps(node, shape, schema, path=""):
    """Yields each key and each type that the schema allows and the table does not."""
    for each in alternatives(node, schema):
        stated = each.get("type", [])
        types = {TYPES.get(name) for name in ([stated] if isinstance(stated, str) else stated)}
        if shape.types and not types <= {*shape.types, None}:
            yield path, types
        if shape.items and isinstance(each.get("items"), dict):
            yield from gaps(each["items"], shape.items, schema, f"{path}[]")
        for key, inner in each.get("properties", {}).items() if shape.keys else ():
            if key in shape.keys:
                yield from gaps(inner, shape.keys[key], schema, f"{path}.{key}")
            else:
                yield path, key


def test_the_table_allows_all_that_the_schema_does(real):
    assert list(gaps(real["schema"], CLOUD_CONFIG, real["schema"])) == []
