"""ValidatingAdmissionPolicies: against a real API server, and where only vmgate has an answer."""

import json
import subprocess
import sys
from typing import NamedTuple

import pytest
import yaml

import vmgate
from tests.support.apiserver import bundled_crds, wait_until
from tests.support.repos import check, commit, write

GROUP = "vmoperator.vmware.com"
API = "admissionregistration.k8s.io/v1"
CONFIG = {".vmgate.yaml": "target: latest\napply: server\n"}
LIMITS = {"apiVersion": "v1", "kind": "ConfigMap"}


def resources(**changes):
    rule = {"apiGroups": [GROUP], "apiVersions": ["*"], "resources": ["virtualmachines"]}
    return [rule | {"operations": ["CREATE", "UPDATE"]} | changes]


def guard(validation, *, name="guard", match=None, binding=None, **spec):
    """A policy and its binding."""
    validation = {"expression": validation} if isinstance(validation, str) else validation
    spec |= {"matchConstraints": {"resourceRules": resources()} | (match or {})}
    bound = {"policyName": name, "validationActions": ["Deny"]} | (binding or {})
    head = {"apiVersion": API, "metadata": {"name": name}}
    return [
        head | {"kind": "ValidatingAdmissionPolicy", "spec": spec | {"validations": [validation]}},
        head | {"kind": "ValidatingAdmissionPolicyBinding", "spec": bound},
    ]


def vm(version="v1alpha5", metadata=None, **spec):
    return {
        "apiVersion": f"{GROUP}/{version}",
        "kind": "VirtualMachine",
        "metadata": {"name": "web", "namespace": "team-a"} | (metadata or {}),
        "spec": {"className": "small", "imageName": "ubuntu", "storageClass": "gold"} | spec,
    }


def config_map(name, labels=None, **data):
    metadata = {"name": name, "namespace": "team-a", "labels": labels or {}}
    return LIMITS | {"metadata": metadata, "data": data}


def found(root, objects, context, config=CONFIG, base=None):
    """The findings of policies, and the names of what they could not check."""
    files = {"m.yaml": yaml.safe_dump_all(objects), "guard.yaml": yaml.safe_dump_all(context)}
    write(root, config | files)
    report = vmgate.check([root / "m.yaml"], config=root / ".vmgate.yaml", base=base).to_dict()
    assert "internal-error" not in str(report)
    findings = [f for f in report["findings"] if f["rule"].startswith("admission-policy")]
    return findings, [
        unchecked["what"] for unchecked in report["not_checked"] if "admission" in unchecked["what"]
    ]


class Row(NamedTuple):
    outcome: str
    validation: object = "false"
    policy: dict = {}  # noqa: RUF012
    object: dict = vm()
    old: dict | None = None


def params(action="Deny", actions=("Deny",), **reference):
    reference |= {"parameterNotFoundAction": action}
    return {"paramKind": LIMITS, "binding": {"paramRef": reference, "validationActions": actions}}


def matching(**changes):
    return {"match": {"resourceRules": resources(**changes)}}


def term(key, operator, *values):
    return {"matchExpressions": [{"key": key, "operator": operator, "values": values}]}


def conditions(*sources):
    return {"matchConditions": [{"name": f"c{n}", "expression": s} for n, s in enumerate(sources)]}


def variables(**sources):
    return {"variables": [{"name": name, "expression": s} for name, s in sources.items()]}


BROKEN = "object.spec.nothing == 1"
OLDER = {"resourceRules": resources(apiVersions=["v1alpha4"])}
ALLOWED = "object.spec.className == params.data.class"
LABELLED = vm(metadata={"labels": {"tier": "db"}})
BY_TIER = {"match": {"objectSelector": {"matchLabels": {"tier": "db"}}}}
TABLE = {
    "holds": Row("admitted", "object.spec.className == 'small'"),
    "no message": Row("denied", "object.spec.className == 'large'"),
    "reason": Row("denied", {"expression": "false", "message": "no", "reason": "Forbidden"}),
    "message expression": Row(
        "denied", {"expression": "false", "messageExpression": "'not ' + object.spec.className"}
    ),
    "broken message expression": Row(
        "denied", {"expression": "false", "message": "m", "messageExpression": "'' + object.a"}
    ),
    "blank message expression": Row("denied", {"expression": "false", "messageExpression": "' '"}),
    "schema default": Row("admitted", "object.spec.powerOffMode == 'TrySoft'"),
    "error": Row("failed", BROKEN),
    "ignored error": Row("admitted", BROKEN, {"failurePolicy": "Ignore"}),
    "warn": Row("warned", policy={"binding": {"validationActions": ["Warn", "Audit"]}}),
    "error under warn": Row("warned", BROKEN, {"binding": {"validationActions": ["Warn"]}}),
    "audit": Row("admitted", policy={"binding": {"validationActions": ["Audit"]}}),
    "broken annotation": Row(
        "failed",
        "true",
        {"auditAnnotations": [{"key": "a", "valueExpression": "'' + object.spec.nothing"}]},
    ),
    "other operation": Row("admitted", policy=matching(operations=["DELETE"])),
    "other resource": Row("admitted", policy=matching(resources=["virtualmachineservices"])),
    "subresource": Row("admitted", policy=matching(resources=["virtualmachines/status"])),
    "any subresource": Row("denied", policy=matching(resources=["virtualmachines/*"])),
    "other scope": Row("admitted", policy=matching(scope="Cluster")),
    "named": Row("denied", policy=matching(resourceNames=["web"])),
    "not named": Row("admitted", policy=matching(resourceNames=["db"])),
    "excluded": Row("admitted", policy={"match": {"excludeResourceRules": OLDER["resourceRules"]}}),
    "equivalent": Row(
        "denied",
        {
            "expression": "false",
            "messageExpression": "[string(object.apiVersion), request.kind.version, "
            "request.requestKind.version, request.resource.resource].join(' ')",
        },
        {"match": OLDER},
    ),
    "exact": Row("admitted", policy={"match": OLDER | {"matchPolicy": "Exact"}}),
    "the binding narrows": Row(
        "admitted",
        policy={"binding": {"matchResources": {"resourceRules": resources(resourceNames=["db"])}}},
    ),
    "namespace label": Row(
        "denied", policy={"match": {"namespaceSelector": term("env", "Exists")}}
    ),
    "other namespace label": Row(
        "admitted", policy={"match": {"namespaceSelector": term("env", "NotIn", "prod")}}
    ),
    "object label": Row("denied", policy=BY_TIER, object=LABELLED),
    "no object label": Row("admitted", policy=BY_TIER),
    "old object label": Row("denied", "request.operation == 'CREATE'", BY_TIER, old=LABELLED),
    "conditions hold": Row("denied", policy=conditions("true", "namespaceObject == null")),
    "a false condition beats an error": Row("admitted", policy=conditions(BROKEN, "false")),
    "broken condition": Row("failed", "true", conditions("true", BROKEN)),
    "lazy variable": Row(
        "admitted", "variables.c || variables.a", variables(a=BROKEN, b="1", c="variables.b == 1")
    ),
    "broken variable": Row("failed", "variables.a", variables(a=BROKEN)),
    "request": Row(
        "admitted",
        "request.name == 'web' && request.namespace == object.metadata.namespace"
        " && !has(request.subResource) && namespaceObject.metadata.labels.env == 'prod'"
        " && namespaceObject.metadata.labels['kubernetes.io/metadata.name'] == request.namespace",
    ),
    "transition": Row(
        "denied",
        "oldObject == null || oldObject.spec.className == object.spec.className",
        old=vm(className="large"),
    ),
    "params by name": Row("admitted", ALLOWED, params(name="small")),
    "params refuse": Row("denied", ALLOWED, params(name="large")),
    "all selected params": Row("denied", ALLOWED, params(selector=term("set", "Exists"))),
    "no params": Row("failed", "true", params(actions=["Warn"], name="none")),
    "no params allowed": Row("admitted", policy=params("Allow", name="none")),
    "no params ignored": Row("admitted", policy=params(name="none") | {"failurePolicy": "Ignore"}),
    "no reference": Row("admitted", "params == null", {"paramKind": LIMITS}),
    "built-in kind": Row(
        "denied",
        "has(object.data.owner)",
        matching(apiGroups=[""], resources=["configmaps"], resourceNames=["app"]),
        config_map("app", a="b"),
    ),
}
IMAGE = {
    "apiVersion": f"{GROUP}/v1alpha5",
    "kind": "ClusterVirtualMachineImage",
    "metadata": {"name": "vmi-0123456789abcdef0"},
    "status": {"name": "ubuntu"},
}
PARAMETERS = [config_map(size, {"set": "a"}, **{"class": size}) for size in ("small", "large")]


def path_of(obj):
    root = "/api" if obj["apiVersion"] == "v1" else "/apis"
    namespace = obj["metadata"].get("namespace")
    plural = obj["kind"].lower().replace("policy", "policie").replace("iebinding", "ybinding") + "s"
    return f"{root}/{obj['apiVersion']}{f'/namespaces/{namespace}' * bool(namespace)}/{plural}"


def staged(name):
    """The row and its context, in a namespace that only its own policy binds."""
    namespace = "guard-" + name.replace(" ", "-")
    row = TABLE[name]
    policy, binding = guard(row.validation, name=namespace, **row.policy)
    selector = {"matchLabels": {"kubernetes.io/metadata.name": namespace}}
    bound = binding["spec"].get("matchResources", {}) | {"namespaceSelector": selector}
    binding["spec"] = binding["spec"] | {"matchResources": bound}
    metadata = {"name": namespace, "labels": {"env": "prod"}}
    context = [{"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}, *PARAMETERS]
    everything = [row.object, row.old, [*context, policy, binding]]
    return json.loads(json.dumps(everything).replace("team-a", namespace))


@pytest.fixture(scope="module")
def server(api_server):
    api_server.install(c for c in bundled_crds() if c["spec"]["names"]["kind"] == "VirtualMachine")
    for name in TABLE:
        for obj in staged(name)[2]:
            api_server.create(path_of(obj), obj)
    # The server takes up policies in the order of their making, some time later.
    namespace = api_server.namespace("guard-last")
    only = {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}}}
    last = guard(ALLOWED, name=namespace, match=only, **params(name="large"))
    probe = vm(metadata={"namespace": namespace})
    for obj in json.loads(json.dumps([*PARAMETERS, *last]).replace("team-a", namespace)):
        api_server.create(path_of(obj), obj)

    def refuses():
        answer = api_server.request("POST", f"{path_of(probe)}?dryRun=All", probe)[1]
        return "failed expression" in answer.get("message", "")

    wait_until(refuses, "the policies are in force")
    return api_server


def ask(server, new, old):
    """The Status of a refusal, or else the warnings."""
    path, method = path_of(new), "POST"
    if old:
        status, stored = server.request("POST", path, old)
        assert status == 201, stored
        new = new | {
            "metadata": new["metadata"] | {"resourceVersion": stored["metadata"]["resourceVersion"]}
        }
        path, method = f"{path}/{new['metadata']['name']}", "PUT"
    status, answer = server.request(method, f"{path}?dryRun=All", new)
    return (answer if status >= 400 else None), server.warnings


@pytest.mark.parametrize("name", TABLE)
def test_the_verdict_is_that_of_a_real_server(server, tmp_path, name):
    new, old, context = staged(name)
    refusal, warnings = ask(server, new, old)
    base = write(tmp_path / "old", {"m.yaml": yaml.safe_dump(old)}) if old else None
    config = {".vmgate.yaml": "target: latest\napply: server\ncluster: {complete: true}"}
    findings, unchecked = found(tmp_path / "new", [new], [*context, IMAGE], config, base)

    outcome = TABLE[name].outcome
    assert not unchecked
    denials = [f["denial"] for f in findings if f["stage"] == "apply" and "denial" in f]
    assert len(denials) == bool(refusal) == (outcome in ("denied", "failed")), refusal
    warned = any(f["severity"] == "warning" for f in findings)
    assert warned == ("ValidatingAdmissionPolicy" in warnings) == (outcome == "warned")
    if refusal:
        assert denials[0]["type"] == refusal["reason"]
        assert ("text" in denials[0]) == (outcome == "denied")
        assert refusal["message"].endswith(denials[0].get("text", ""))


MALFORMED = {
    "syntax": (guard("object.spec.className =="), "spec.validations[0].expression"),
    "params without a kind": (guard("params.a == 1"), "spec.validations[0].expression"),
    "later variable": (
        guard("true", **variables(a="variables.b", b="1")),
        "spec.variables[0].expression",
    ),
    "variable in a condition": (
        guard("true", **variables(a="true"), **conditions("variables.a")),
        "spec.matchConditions[0].expression",
    ),
    "enum": (guard("true", failurePolicy="fail"), "spec.failurePolicy"),
}


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_policy_is_refused_at_its_own_field(api_server, tmp_path, name):
    (policy, binding), path = MALFORMED[name]
    status, answer = api_server.request("POST", f"{path_of(policy)}?dryRun=All", policy)
    assert (status, answer["details"]["causes"][0]["field"]) == (422, path)
    findings, unchecked = found(tmp_path, [policy, binding, vm()], [])
    assert [(f["rule"], f["path"]) for f in findings] == [("admission-policy-invalid", path)]
    assert unchecked


def test_it_lands_on_the_item_at_fault_and_points_to_the_expression(tmp_path):
    volumes = [{"name": n, "persistentVolumeClaim": {"claimName": n}} for n in ("web-a", "b")]
    context = guard(
        "variables.all.all(v, v.persistentVolumeClaim.claimName.startsWith(object.metadata.name))",
        **variables(all="object.spec.?volumes.orValue([])"),
    )
    (finding,), _ = found(tmp_path, [vm(volumes=volumes)], context)
    assert finding["path"] == "spec.volumes[1].persistentVolumeClaim.claimName"
    (related,) = finding["related"]
    lines = (tmp_path / "guard.yaml").read_text().splitlines()
    assert "variables.all.all" in lines[related["line"] - 1]


def test_it_sees_the_mutated_object_in_the_version_that_it_names(tmp_path):
    old_form = "object.spec.powerState == 'poweredOn' && object.spec.powerOffMode == 'trySoft'"
    older = matching(apiVersions=["v1alpha1"])
    assert found(tmp_path, [vm()], guard(old_form, **older)) == ([], [])
    assert found(tmp_path, [vm(powerState="PoweredOff")], guard(old_form, **older))[0]


def test_it_binds_the_operator_too_and_cannot_be_skipped(tmp_path):
    frozen = guard(
        "oldObject == null || object.metadata.annotations == oldObject.metadata.annotations"
    )
    (finding,), _ = found(tmp_path, [vm()], frozen)
    assert (finding["stage"], finding["severity"]) == ("first-update", "error")
    skipping = vm(metadata={"annotations": {"vmoperator.vmware.com.protected/skip-validation": ""}})
    assert found(tmp_path, [skipping], guard("false"))[0]


@pytest.mark.parametrize(
    "context",
    [
        guard("request.userInfo.username == 'admin'"),
        guard("authorizer.group('').resource('pods').namespace('a').check('get').allowed()"),
        guard("authorizer.requestResource.check('own').allowed()"),
        guard("false", **conditions("!('admins' in request.userInfo.groups)")),
        guard("false", match={"namespaceSelector": term("env", "DoesNotExist")}),
        guard("has(namespaceObject.metadata.labels.env)"),
        guard("false", **params(name="limits")),
        guard("false", **params(selector={})),
        guard("object.metadata.uid == ''"),
        guard("object.spec.className == 'large'"),
        guard("false")[1:],
    ],
)
def test_what_the_input_cannot_tell_is_not_checked(tmp_path, context):
    findings, unchecked = found(tmp_path, [vm(className="${CLASS}")], context)
    assert unchecked
    assert not findings


def test_what_is_known_decides_in_spite_of_what_is_not(tmp_path):
    assert found(tmp_path, [vm()], guard("request.userInfo.username == 'a' || true")) == ([], [])
    by_name = {"namespaceSelector": term("kubernetes.io/metadata.name", "In", "team-a")}
    assert found(tmp_path, [vm()], guard("namespaceObject.metadata.name == ''", match=by_name))[0]


def test_a_kind_without_a_schema_may_lack_a_default(tmp_path):
    metadata = {"name": "app", "namespace": "team-a"}
    app = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": {}}
    match = matching(apiGroups=["apps"], resources=["deployments"])
    few = guard("object.spec.replicas < 3", **match)
    assert found(tmp_path, [app | {"spec": {"replicas": 5}}], few)[0][0]["severity"] == "error"
    findings, unchecked = found(tmp_path, [app], few)
    assert (findings, len(unchecked)) == ([], 1)
    (guess,), _ = found(tmp_path, [app], guard("has(object.spec.replicas)", **match))
    assert guess["severity"] == "warning"


def test_a_message_shows_no_secret(tmp_path):
    config = {"properties": [{"key": "password", "value": {"value": "hunter2"}}]}
    shows = "string(object.spec.bootstrap.vAppConfig.properties[0].value.value)"
    context = guard({"expression": "false", "message": "no", "messageExpression": shows})
    (finding,), _ = found(tmp_path, [vm(bootstrap={"vAppConfig": config})], context)
    assert finding["message"] == 'policy "guard": no'


def test_a_base_that_the_policy_refuses_may_be_older_than_the_policy(tmp_path):
    context = {"guard.yaml": yaml.safe_dump_all(guard("object.spec.storageClass == 'silver'"))}
    commit(tmp_path, CONFIG | context | {"m.yaml": yaml.safe_dump(vm())})
    write(tmp_path, {"m.yaml": yaml.safe_dump(vm(storageClass="silver"))})
    errors = [f for f in check(tmp_path)["findings"] if f["severity"] == "error"]
    assert [f["path"] for f in errors] == ["spec.storageClass"]
    assert not errors[0]["rule"].startswith("admission-policy")


def test_cached_results_follow_a_policy_and_its_parameters(tmp_path):
    many = {f"{n}.yaml": yaml.safe_dump(vm(metadata={"name": f"vm{n}"})) for n in range(45)}
    assert check(write(tmp_path, CONFIG | many))["summary"]["errors"] == 0
    write(tmp_path, {"guard.yaml": yaml.safe_dump_all(guard(ALLOWED, **params(name="limits")))})
    for size, errors in (("large", 45), ("small", 0)):
        write(tmp_path, {"limits.yaml": yaml.safe_dump(config_map("limits", **{"class": size}))})
        assert check(tmp_path)["summary"]["errors"] == errors


def test_nothing_is_loaded_where_there_is_no_policy(tmp_path):
    write(tmp_path, CONFIG | {"m.yaml": yaml.safe_dump_all([vm(), config_map("app")])})
    code = (
        "import sys, vmgate; vmgate.check(['.']); sys.exit('admission_polic' in str(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 0
