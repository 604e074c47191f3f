"""Seeded random substitutions must come out as they do in `flux envsubst`."""

from random import Random

import pytest

from tests.support.flux_cli import FAILS, envsubst
from vmgate.sources.reading.envsubst import BadExpression, expand

pytestmark = pytest.mark.slow

VARIABLES = {"v": "ab.cd/ef.ab", "U": "Größe X", "e": "", "n": "2", "p": "*.", "s": "a$$b ${v}"}
NAMES = [*VARIABLES, "v", "v", "unset", "1", "é", "@", "!v", "v[0]", "a.b", "#v", "#U", ""]
OPERATORS = ["", ":=", ":-", "=", "-", ":?", ":+", "+", ":", ":", "^", "^^", ",", ",,", "^,"]
OPERATORS += ["#", "##", "%", "%%", "/", "//", "/#", "/%"] * 2
PATTERNS = ["ab", "*", "?", ".", "*.", ".*", "/*", "[a-b]", "]b-a[", "[^a]", "\\.", "\\/", "[", "b"]
BOUNDS = ["0", "1", "3", "40", "-2", " -2", "+1", "x", "", "é"]
TEXTS = ["", "x", " ", "$", "$$", "$v", "{", "}", "\\", "\\\\", "\\/", "/", ":", "é"]


def expression(random, depth=0):
    def part(choices):
        if depth < 2 and random.random() < 0.12:
            return expression(random, depth + 1)
        return "".join(random.choices(choices, k=random.choice([1, 1, 1, 2])))

    operator = random.choice(OPERATORS)
    if operator == ":":
        rest = ":".join(part(BOUNDS) for _ in range(random.choice([1, 2])))
    elif operator.startswith("/"):
        rest = part(PATTERNS) + random.choice(["/", "/", "/", "//", ""]) + part(TEXTS)
    elif operator.startswith(("#", "%")):
        rest = part(PATTERNS)
    else:
        rest = part(TEXTS) if operator.strip("^,") else ""
    name = random.choice(NAMES if random.random() < 0.3 else list(VARIABLES))
    return f"${{{name}{operator}{rest}}}"


@pytest.mark.parametrize("seed", range(4))
def test_random_substitutions(seed):
    random, outcomes = Random(seed), []
    for _ in range(75):
        text = f"<{random.choice(TEXTS)}{expression(random)}{random.choice(TEXTS)}>"
        try:
            expansion = expand(text, VARIABLES, "unset")
        except BadExpression:
            ours = FAILS
        else:
            if expansion.unknown:  # a wildcard against bytes that are not ASCII
                continue
            ours = expansion.text
        assert ours == envsubst(text, VARIABLES), text
        outcomes.append(ours is FAILS)
    assert outcomes.count(False) > 35
    assert outcomes.count(True) > 5


@pytest.mark.parametrize("text", ["${unset}", "${unset:=d}", "${e}", "${v:=${unset}}", "${1}"])
def test_an_unset_variable_is_what_fails_a_strict_substitution(text):
    is_unset = bool(expand(text, VARIABLES, "unset").unset)
    assert is_unset == (envsubst(text, VARIABLES, "--strict") is FAILS)
