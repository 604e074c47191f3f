"""What is known of a referenced object when there is no snapshot."""

import json

import pytest

from tests.support import repos
from tests.support.in_process import found, report, run
from tests.support.programs import require
from vmgate.inventory.near_names import is_slip

IN_GIT = "target: '9.1'\napply: server\ncluster: {inGit: [Secret]}\n"
MACHINE = """\
apiVersion: vmoperator.vmware.com/v1alpha5
kind: VirtualMachine
metadata: {name: db, namespace: team-a}
spec:
  className: small
  imageName: ubuntu
  storageClass: gold
  bootstrap: {linuxPrep: {password: {name: login, key: password}}}
"""
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: login, namespace: team-a}\n"
TEMPLATE = SECRET + "stringData:\n{% if east %}\n  password: a\n{% endif %}\n"
MISSING, NO_KEY = ["secret-not-found"], ["secret-key-not-found"]


def repo(root, files):
    return repos.write(root, {".vmgate.yaml": IN_GIT, "vm.yaml": MACHINE} | files)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("db-dat", "db-data"),
        ("db-cloudinit", "db-cloud-init"),
        ("db-dtaa", "db-data"),
        ("db-dada", "db-data"),
        ("web1", "web-1"),
        ("db.data", "db-data"),
    ],
)
def test_a_slip(written, meant):
    assert is_slip(written, meant)
    assert is_slip(meant, written)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("web-1", "web-2"),
        ("web", "web2"),
        ("web-12", "web-21"),
        ("web-1-1", "web-11"),
        ("zone-a", "zone-b"),
        ("db-a-data", "db-b-data"),
        ("data-sdb", "data-sdc"),
        ("best-effort-large", "best-effort-xlarge"),
        ("size-xl", "size-xxl"),
        ("db-east", "db-west"),
    ],
)
def test_names_of_a_series_are_no_slips(one, other):
    assert not is_slip(one, other)
    assert not is_slip(other, one)


def test_only_the_kinds_in_git_are_complete(tmp_path):
    checked = report(repo(tmp_path, {}))
    assert [finding["rule"] for finding in checked["findings"]] == MISSING
    assert "VirtualMachineClass objects" in [entry["what"] for entry in checked["not_checked"]]


def test_a_misspelt_kind_in_git_is_refused(tmp_path):
    done = run(repo(tmp_path, {".vmgate.yaml": "cluster: {inGit: [Secrets]}\n"}), "check")
    assert done.code == 2
    assert "Secret" in done.err.replace("Secrets", "")


@pytest.mark.parametrize(
    "files",
    [
        {"secret.yaml": TEMPLATE},
        {"secret.yaml": TEMPLATE.replace("login", '"{{ name }}"')},
        {"secret.yaml": SECRET + "stringData: [\n"},
        {"other/secret.yaml": SECRET, "other/kustomization.yaml": "resources: []\n"},
    ],
    ids=["a template", "an open name", "broken YAML", "not listed"],
)
def test_an_object_in_an_unread_file_is_unknown(tmp_path, files):
    checked = report(repo(tmp_path, files), "vm.yaml")
    assert checked["findings"] == []
    assert any("secret.yaml may define one" in entry["why"] for entry in checked["not_checked"])


def test_a_cached_result_follows_an_unread_file(tmp_path):
    assert found(repo(tmp_path, {})) == MISSING
    assert found(repo(tmp_path, {"secret.yaml": TEMPLATE})) == []
    assert found(repo(tmp_path, {"secret.yaml": TEMPLATE.replace("login", "other")})) == MISSING


def maker(kind, spec, **metadata):
    group = "bitnami.com/v1alpha1" if kind == "SealedSecret" else "external-secrets.io/v1"
    metadata = {"name": "login", "namespace": "team-a"} | metadata
    return json.dumps({"apiVersion": group, "kind": kind, "metadata": metadata, "spec": spec})


def external(key, **target):
    return maker("ExternalSecret", {"data": [{"secretKey": key}], "target": target})


def for_cluster(**spec):
    wrapped = {"externalSecretName": "login", "externalSecretSpec": {"data": [{"secretKey": "a"}]}}
    return maker("ClusterExternalSecret", wrapped | spec, name="all")


OTHER_KEY = {"encryptedData": {"a": "AgBy"}}
PATCH = {"sealedsecrets.bitnami.com/patch": "true"}
MAKERS = {
    "sealed": (maker("SealedSecret", {"encryptedData": {"password": "AgBy"}}), []),
    "sealed, another key": (maker("SealedSecret", OTHER_KEY), NO_KEY),
    "sealed template": (
        maker("SealedSecret", OTHER_KEY | {"template": {"data": {"password": "x"}}}),
        [],
    ),
    "sealed patch": (maker("SealedSecret", OTHER_KEY, annotations=PATCH), []),
    "sealed as a whole": (maker("SealedSecret", {"data": "AgBy"}), []),
    "external": (external("password"), []),
    "external, another key": (external("a"), NO_KEY),
    "another target": (external("password", name="other"), MISSING),
    "dataFrom": (maker("ExternalSecret", {"data": [{"secretKey": "a"}], "dataFrom": [{}]}), []),
    "a template replaces": (external("password", template={"data": {"a": "x"}}), NO_KEY),
    "a template merges": (
        external("password", template={"data": {"a": "x"}, "mergePolicy": "Merge"}),
        [],
    ),
    "templateFrom": (external("a", template={"templateFrom": [{}]}), []),
    "creates nothing": (external("password", creationPolicy="None"), MISSING),
    "only merges": (external("password", creationPolicy="Merge"), MISSING),
    "creates or merges": (external("a", creationPolicy="CreateOrMerge"), []),
    "another kind": (external("password", manifest={"kind": "ConfigMap"}), MISSING),
    "for this namespace": (for_cluster(namespaces=["team-a"]), NO_KEY),
    "for another namespace": (for_cluster(namespaces=["team-b"]), MISSING),
    "for selected namespaces": (for_cluster(namespaceSelectors=[{}]), []),
}


@pytest.mark.parametrize(("text", "expected"), MAKERS.values(), ids=MAKERS)
def test_a_controller_supplies_a_secrets_name_and_keys(tmp_path, text, expected):
    repos.commit(repo(tmp_path, {"secrets/login.yaml": text}))
    assert found(tmp_path, "vm.yaml", "--base", "none") == expected


@pytest.mark.parametrize(("key", "expected"), [("password", []), ("pasword", NO_KEY)])
def test_a_generator_supplies_a_secrets_name_and_keys(tmp_path, key, expected):
    require("kustomize")
    kustomization = f"""\
        resources: [vm.yaml]
        namespace: team-a
        generatorOptions: {{disableNameSuffixHash: true}}
        secretGenerator: [{{name: login, literals: [{key}=swordfish]}}]
    """
    assert found(repo(tmp_path, {"kustomization.yaml": kustomization})) == expected
