"""The CEL and the structure of admission policies: each table holds for vmgate and for a server."""

import random
import re

import pytest
import yaml

from tests.cel import policy_expressions as table
from tests.checkers.kubernetes.test_admission_policy import (
    conditions,
    config_map,
    found,
    guard,
    matching,
    params,
    path_of,
    term,
    variables,
    vm,
)
from tests.support.apiserver import wait_until
from tests.support.repos import write
from vmgate import cel, check
from vmgate.cel.compiler.declarations import signatures
from vmgate.checkers.kubernetes.admission_policy.model import defects

INVALID = "admission-policy-invalid"
ON_CONFIG_MAPS = matching(apiGroups=[""], resources=["configmaps"])["match"] | {
    "objectSelector": {"matchLabels": {"table": "language"}}
}


def with_validations(sources, name="language"):
    policy, binding = guard("true", name=name, match=ON_CONFIG_MAPS, **variables(**table.VARIABLES))
    policy["spec"]["validations"] = [{"expression": source} for source in sources]
    return [policy, binding]


def subject(name):
    return config_map(name, {"table": "language"}, **table.DATA)


def refused_by(server, sources):
    """One request does for all, since the server names each expression that it refuses, and why."""
    policy, _ = with_validations(sources, "compiled")
    answer = server.request("POST", f"{path_of(policy)}?dryRun=All", policy)[1]
    causes = answer.get("details", {}).get("causes", ())
    return {sources[int(re.search(r"\d+", c["field"])[0])]: c["message"] for c in causes}


def test_the_true_expressions_hold(tmp_path):
    findings, unchecked = found(tmp_path, [subject("a")], with_validations([*table.TRUE, "false"]))
    assert not unchecked
    assert [f["message"] for f in findings] == ['policy "language": failed expression: false']


@pytest.mark.parametrize("source", table.FAILS)
def test_an_expression_fails(tmp_path, source):
    """A failure on a ConfigMap is not checked, which tells it from true and from false."""
    outcome = found(tmp_path, [subject("a")], with_validations([source]))
    assert outcome == ([], ['the admission policy "language", which needs a ConfigMap'])


@pytest.mark.parametrize("source", table.REFUSED + table.LATER)
def test_an_expression_is_refused(source):
    (fault,) = defects(with_validations([source])[0])
    assert (fault.rule, fault.path) == (INVALID, ("spec", "validations", 0, "expression"))
    assert bool(fault.assumes) == (source in table.LATER)


def test_a_function_of_a_later_kubernetes_is_a_warning_and_still_runs(tmp_path):
    findings, _ = found(tmp_path, [*guard("[2, 1].sort() == [2, 1]"), vm()], [])
    assert [(f["rule"], f["severity"]) for f in findings] == [
        (INVALID, "warning"),
        ("admission-policy-denied", "error"),
    ]


@pytest.mark.slow
def test_the_server_does_with_each_expression_what_the_table_says(api_server):
    sources = table.TRUE + table.FAILS
    refused = table.REFUSED + table.LATER
    assert set(refused_by(api_server, sources + refused)) == set(refused)

    chosen = [f"object.metadata.name != 'n{n}' || ({s})" for n, s in enumerate([*sources, "false"])]
    for obj in with_validations(chosen):
        api_server.create(path_of(obj), obj)
    api_server.namespace("team-a")

    def outcome(number):
        obj = subject(f"n{number}")
        status, answer = api_server.request("POST", f"{path_of(obj)}?dryRun=All", obj)
        return status == 201 or ("fails" if "resulted in error" in answer["message"] else False)

    wait_until(lambda: outcome(len(sources)) is False, "the policy is in force")
    expected = dict.fromkeys(table.TRUE, True) | dict.fromkeys(table.FAILS, "fails")
    assert {source: outcome(n) for n, source in enumerate(sources)} == expected


OPERANDS = (
    *("1", "1u", "1.5", "'1s'", "b'a'", "true", "null", "[]", "{}", "[1]", "['a']", "{'a': true}"),
    *("object.?a", "object.a[?'b']", "optional.of(true)", "request.name", "variables.numbers"),
    *("quantity('1')", "ip('::1')", "cidr('::/0')", "duration('1s')", "timestamp(0)"),
    *["object.a"] * 12,
)
FORMS = (
    *(f"({{}} {operator} {{}})" for operator in ("+", "-", "*", "%", "<", "==", "in", "&&")),
    *("({} ? {} : {})", "{}[{}]", "{}[?{}]", "({}).a", "({}).?a", "[{}, {}]", "{{'a': {}}}"),
    *("({}).map(v, v)", "({}).filter(v, {})", "({}).all(k, v, v)", "({}).optMap(v, v)"),
    *("({}).orValue({})", "({}).transformMap(k, v, {})"),
)


def combined(chance, operands):
    form = chance.choice(FORMS)
    if chance.random() < 0.4:
        name = chance.choice([name for name in signatures() if name[-1].isalpha() and name != "in"])
        holes = ["{}"] * chance.choice([0, 0, 1, 1, 2])
        form = f"({{}}){name}" if name[0] == "." else name
        form += f"({', '.join(holes if name[0] == '.' else ['{}', *holes[1:]])})"
    return form.format(*(chance.choice(chance.choice([OPERANDS, operands])) for _ in range(3)))


@pytest.mark.slow
def test_the_server_refuses_the_same_generated_expressions(api_server):
    """Each round combines what the last one left well typed. The shapes expose a result's type."""
    chance, operands = random.Random(1), OPERANDS
    for _ in range(3):
        made = sorted({combined(chance, operands) for _ in range(1000)})
        shapes = ("dyn({}) == 1", "{}", "[{}, object.a] == []")
        sources = [shape.format(source) for source in made for shape in shapes]
        ours = {source for source in sources if defects(with_validations([source])[0])}
        batches = (sources[start : start + 200] for start in range(0, len(sources), 200))
        theirs = {s: why for batch in batches for s, why in refused_by(api_server, batch).items()}
        # The server also works out constants, and refuses those that fail. vmgate does not.
        ill_typed = {s for s, why in theirs.items() if "program instantiation failed" not in why}
        assert (sorted(ours - set(theirs)), sorted(ill_typed - ours)) == ([], [])
        operands = [source for source in made if shapes[0].format(source) not in theirs]
        assert 100 < len(operands) < len(made) - 100


def policy(validation="true", **changes):
    return guard(validation, **changes)[0]


def binding(**spec):
    return guard("true", binding=spec)[1]


def validation(**fields):
    return policy({"expression": "true", **fields})


def annotated(*keys, source="'a'"):
    return policy(auditAnnotations=[{"key": key, "valueExpression": source} for key in keys])


def selecting(selector):
    return policy(match={"objectSelector": selector})


def named(*names):
    return policy(matchConditions=[{"name": name, "expression": "true"} for name in names])


MALFORMED = {
    "dyn message": validation(messageExpression="object.metadata.name"),
    "authorizer in a message": validation(
        messageExpression="authorizer.path('/').check('a').reason()"
    ),
    "blank message expression": validation(messageExpression=" "),
    "dyn condition": policy(**conditions("object.a")),
    "dyn annotation": annotated("a", source="object.a"),
    "variable's name": policy(**variables(**{"my-var": "1"})),
    "reserved variable": policy(**variables(namespace="1")),
    "nameless condition": policy(matchConditions=[{"expression": "true"}]),
    "condition's name": named("a b"),
    "repeated condition": named("a", "a"),
    "65 conditions": policy(**conditions(*["true"] * 65)),
    "two lines": validation(message="a\nb"),
    "blank message": validation(message=" "),
    "reason": validation(reason="Unauthorized"),
    "no key": policy(auditAnnotations=[{"valueExpression": "'a'"}]),
    "key with a prefix": annotated("a/b"),
    "repeated key": annotated("a", "a"),
    "21 annotations": annotated(*(f"k{n}" for n in range(21))),
    "long annotation": annotated("a", source=repr("a" * 5120)),
    "operations": policy(**matching(operations=["*", "CREATE"])),
    "groups": policy(**matching(apiGroups=["*", "apps"])),
    "versions": policy(**matching(apiVersions=["v1", "*"])),
    "empty version": policy(**matching(apiVersions=[""])),
    "empty resource": policy(**matching(resources=[""])),
    "all resources": policy(**matching(resources=["*", "pods"])),
    "everything": policy(**matching(resources=["pods", "*/*"])),
    "all subresources": policy(**matching(resources=["pods/*", "pods/log"])),
    "every status": policy(**matching(resources=["*/status", "pods/status"])),
    "resource name": policy(**matching(resourceNames=["a/b"])),
    "repeated resource name": policy(**matching(resourceNames=["a", "a"])),
    "In without values": selecting(term("a", "In")),
    "Exists with values": selecting(term("a", "Exists", "b")),
    "term's key": selecting(term("a b", "Exists")),
    "term's value": selecting(term("a", "In", "b c")),
    "label": selecting({"matchLabels": {"a": "b c"}}),
    "parameters' version": policy(paramKind={"apiVersion": "a/b/v1", "kind": "A"}),
    "parameters' kind": policy(paramKind={"apiVersion": "v1", "kind": "A b"}),
    "policy's name": policy(name="Guard"),
    "unknown field": validation(mesage="a"),
    "bound name": binding(policyName="A"),
    "repeated action": binding(validationActions=["Deny", "Deny"]),
    "parameter's name": binding(**params(name="a/b")["binding"]),
    "parameter's selector": binding(**params(selector=term("a", "In"))["binding"]),
    "unknown field of a binding": binding(matchResource={}),
}
WELL_FORMED = {
    "typed message": validation(messageExpression="'no ' + object.metadata.name"),
    "decision in a message": policy(
        {"expression": "variables.may.allowed()", "messageExpression": "variables.may.reason()"},
        **variables(may="authorizer.requestResource.check('get')"),
    ),
    "null annotation": annotated("a", source="null"),
    "final line break": validation(message="a\n"),
    "two lines without a message": policy("true &&\ntrue"),
    "repeated variable": policy(variables=[{"name": "a", "expression": "1"}] * 2),
    "condition with a prefix": named("example.com/a"),
    "star last": policy(**matching(resources=["pods", "*"])),
    "star and a subresource": policy(**matching(resources=["*", "pods/log"])),
    "narrower first": policy(**matching(resources=["pods/log", "pods/*"])),
    "empty label": selecting({"matchLabels": {"a": ""}}),
}
STRUCTURES = MALFORMED | WELL_FORMED


@pytest.mark.parametrize("name", STRUCTURES)
def test_structure(tmp_path, name):
    write(tmp_path, {"p.yaml": yaml.safe_dump_all([STRUCTURES[name], vm()])})
    errors = [f.rule for f in check([tmp_path]).findings if f.severity == "error"]
    assert len(errors) == (name in MALFORMED)
    assert set(errors) <= {INVALID, "unknown-field", "invalid-name"}


def test_argo_cd_drops_an_unknown_field(tmp_path):
    source = {"repoURL": "https://git.example.com/a.git", "path": "live"}
    application = {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "metadata": {"name": "a"},
        "spec": {"source": source, "destination": {"namespace": "team-a", "name": "a"}},
    }
    live = yaml.safe_dump_all([MALFORMED["unknown field"], vm()])
    write(tmp_path, {"app.yaml": yaml.safe_dump(application), "live/p.yaml": live})
    (finding,) = [f for f in check([tmp_path]).findings if f.rule == "unknown-field"]
    assert "silently dropped" in finding.message


@pytest.mark.slow
def test_the_server_refuses_the_same_structures(api_server):
    def is_refused(obj):
        path = f"{path_of(obj)}?dryRun=All&fieldValidation=Strict"
        return api_server.request("POST", path, obj)[0] in (400, 422)

    assert {name for name, obj in STRUCTURES.items() if is_refused(obj)} == set(MALFORMED)


def test_a_rule_keeps_its_own_results():
    source = (
        "quantity('1.5Gi').isInteger() && '%s'.format([['a', 1.5]]) == '[a, 1.5]'"
        " && {'a-b': true}.a__dash__b"
    )
    assert cel.compile(source, []).run() is True
    with pytest.raises(cel.CompileError):
        cel.compile_for_policy("math.least(1)", {}, {})
    assert cel.compile_for_policy(source, {}, {}).run() is False
    assert cel.compile("math.least(1)", []).run() == 1


def test_a_type_cannot_grow_without_bound():
    (fault,) = defects(policy("[1]" + ".map(x, {x: x})" * 40 + " == []"))
    assert "nested too deeply" in fault.message
