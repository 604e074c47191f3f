"""Seeded expressions: well-typed ones against cel-python's interpreter, and wild ones alone."""

import random
import re

import celpy
import pytest

from vmgate import cel
from vmgate.cel import library

DATA = {"n": 3, "s": "abc", "on": True, "ns": [1, 0, -4], "m": {"a": 1}, "no": None}

# A word in angle brackets stands for an expression of that type. The leaves come first.
TYPED = {
    "int": (
        ["0", "1", "-7", "9223372036854775807", "x.n", "x.m.a", "x.m.b"],
        [
            *[f"(<int> {op} <int>)" for op in "+-*/%"],
            *["size(<list>)", "size(<text>)", "(<bool> ? <int> : <int>)", "<list>[1]", "-(<int>)"],
        ],
    ),
    "text": (["''", "'a'", "'é'", "x.s"], ["(<text> + <text>)", "string(<int>)"]),
    "list": (
        ["[]", "[2, 3]", "x.ns"],
        ["[<int>, 1].map(i, i * 2)", "x.ns.filter(i, i < <int>)", "(<list> + <list>)"],
    ),
    "bool": (
        ["true", "false", "x.on", "has(x.m.a)", "has(x.m.b)"],
        [
            *[f"(<int> {op} <int>)" for op in ("==", "!=", "<", ">=")],
            *["(<bool> && <bool>)", "(<bool> || <bool>)", "!(<bool>)", "(<text> < <text>)"],
            *["(<int> in [1, 3])", "<text>.startsWith(<text>)", "(<text> in x.m)"],
            *["x.ns.all(i, 4 / i > <int>)", "x.ns.exists(i, 4 / i == <int>)"],
        ],
    ),
}
WILD_LEAVES = [
    *["x", "x.n", "x.s", "x.ns", "x.m", "x.no", "x.on", "x.zz", "x.?m", "x.?zz", "null", "true"],
    *[
        "0",
        "-1",
        "2",
        "9223372036854775807",
        "1u",
        "1.5",
        "(0.0/0.0)",
        "1e308",
        "''",
        "'a'",
        "b'a'",
    ],
    *["'%s%d'", "[]", "{}", "['a', 'b']", "int", "duration('1h')", "timestamp(0)", "'10.0.0.1'"],
    *["quantity('1Gi')", "ip('::1')", "cidr('10.0.0.0/8')", "url('/a?b')", "semver('1.2.3')"],
]
WILD_FORMS = [
    *[f"(@ {op} @)" for op in ("+", "-", "*", "/", "%", "==", "!=", "<", ">=", "in", "&&", "||")],
    *["!@", "-(@)", "(@ ? @ : @)", "(@).a", "(@).?a", "(@)[@]", "(@)[?@]", "has((@).a)", "[@, ?@]"],
    *["{@: @}", "{?'a': @}", "(@).orValue(@)", "(@).or(@)", "(@).value()", "(@).hasValue()"],
    *[f"(@).{macro}(x, @)" for macro in ("all", "exists", "map", "filter", "sortBy", "optMap")],
    *["(@).optFlatMap(x, @)", "cel.bind(x, @, @)", "(@).transformMapEntry(k, x, @)"],
]


def typed(chance, kind, depth):
    form = chance.choice(TYPED[kind][depth > 0 and chance.random() < 0.85])
    return re.sub(r"<(\w+)>", lambda hole: typed(chance, hole[1], depth - 1), form)


def wild(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(WILD_LEAVES)
    form = chance.choice(WILD_FORMS)
    if chance.random() < 0.3:
        name = chance.choice(sorted(n for n in library.catalogue() if library.ON_SERVER not in n))
        count = len(chance.choice(library.catalogue()[name]).parameters) - name.startswith(".")
        form = f"{'(@)' * name.startswith('.')}{name}({', '.join('@' * count)})"
    return re.sub("@", lambda _: wild(chance, depth - 1), form)


def damaged(chance, source):
    start = chance.randrange(len(source))
    junk = chance.choice([*"?.,:()[]{}'\"\\`-\n\0\ud800", "", " in ", "//", "0x"])
    return source[:start] + junk + source[start + chance.randrange(3) :]


def outcome(source, data=DATA):
    try:
        program = cel.compile(source, ["x"])
        return program.run(*[data for _ in program.variables])
    except (cel.CompileError, cel.EvaluationError) as error:
        return type(error)


def test_agrees_with_the_interpreter():
    chance, environment = random.Random(1), celpy.Environment()
    activation = {"x": celpy.json_to_cel(DATA)}
    failures = 0
    for _ in range(600):
        source = typed(chance, chance.choice(list(TYPED)), 3)
        try:
            expected = environment.program(environment.compile(source)).evaluate(activation)
        except celpy.CELEvalError:
            failures += 1
            assert outcome(source) is cel.EvaluationError, source
        else:
            assert celpy.json_to_cel(outcome(source)) == expected, source
    assert 50 < failures < 300


def test_what_is_not_read_does_not_matter():
    chance = random.Random(1)
    for _ in range(300):
        source = wild(chance, 2)
        reads = cel.compile(source, ["x"]).reads
        if {("x",), ("x", "*")}.isdisjoint(reads):
            read = {path[1] for path in reads}
            changed = {key: DATA[key] if read & {key, "*"} else "changed" for key in DATA}
            assert repr(outcome(source, changed)) == repr(outcome(source)), source


@pytest.mark.filterwarnings("error")
def test_the_fast_and_careful_forms_agree_and_nothing_else_is_raised(seed=1, rounds=600):
    chance = random.Random(seed)
    for _ in range(rounds):
        source = wild(chance, chance.randint(1, 3))
        careful = outcome(f"(1 / 0 > 0 || true) ? ({source}) : 0")
        assert repr(outcome(source)) == repr(careful), source
        outcome(damaged(chance, source))
