"""What a source's text tells of its namespaces and kinds."""

import pytest

from tests.support.gitops import vm
from tests.support.programs import require
from tests.support.repos import write
from vmgate import config, sources
from vmgate.config.model import Settings
from vmgate.sources.extent import extent_of
from vmgate.sources.model import Source, Unit

IN_RED = vm(metadata="namespace: red")


def extent(text, default=None):
    content = text if isinstance(text, bytes) else text.encode()
    return extent_of(Source("vm.yaml", Unit(namespace=default), Settings()), None, content)


@pytest.mark.parametrize(
    ("text", "namespaces"),
    [
        (IN_RED, {"red"}),
        (IN_RED.replace("\n", "\r\n"), {"red"}),
        (f"---\n{IN_RED}---\n{vm(metadata='namespace: blue')}", {"red", "blue"}),
        ("kind: Secret\nmetadata: {name: a, namespace: red}\n", {"red"}),
        (f"{IN_RED}---\n{vm()}", {"red", "home"}),
        (vm(metadata="labels:\n  namespace: red"), {"red", "home"}),
        (vm(metadata="namespace: null"), {"null", "home"}),
        ('{"kind": "Secret", "metadata": {"namespace": "red"}}', {"red", "home"}),
        (vm(metadata="namespace: ${TEAM}"), None),
        (vm(metadata="namespace: team-${NAME}"), None),
        (vm(metadata="namespace: *team"), None),
        (vm(metadata="namespace:\n  red"), None),
        (vm(metadata="{{ place }}"), None),
        (vm(more="note: |\n  {{ greeting }}"), {"home"}),
        (IN_RED.encode("utf-16"), None),
    ],
)
def test_the_namespaces_of_a_file(text, namespaces):
    assert extent(text, "home").namespaces == namespaces


def test_a_kind_that_an_object_only_refers_to_is_none_of_the_files():
    reference = vm(more="image: {kind: ClusterVirtualMachineImage, name: vmi-1}")
    listed = "kind: List\nitems:\n- kind: ClusterVirtualMachineImage\n"
    assert not extent(reference).may_have_kind("ClusterVirtualMachineImage")
    assert extent(listed).may_have_kind("ClusterVirtualMachineImage")


MOVE = '[{"op": "replace", "path": "/metadata/namespace", "value": "moved"}]'
PATCH = "[{path: move.json, target: {kind: VirtualMachine}}]"
COPY = (
    "[{source: {kind: VirtualMachine, fieldPath: spec.className},"
    " targets: [{select: {kind: VirtualMachine}, fieldPaths: [metadata.namespace]}]}]"
)
TRANSFORMER = "apiVersion: builtin\nkind: NamespaceTransformer\nmetadata: {name: a, namespace: b}\n"


@pytest.mark.parametrize(
    ("fields", "namespaces"),
    [
        ("namespace: green", {"green"}),
        (f"namespace: green\npatches: {PATCH}", {"green"}),
        ("namespace: green\ncomponents: [../component]", {"green"}),
        ("namespace: green\ntransformers: [transformer.yaml]", {"green", "red", "b"}),
        (f"namespace: green\npatchesJson6902: {PATCH.replace('kind', 'name: web, kind')}", None),
        (f"namespace: green\nreplacements: {COPY}", None),
        (f"patches: {PATCH}", None),
        ("namePrefix: my-", {"red", ""}),
    ],
)
def test_an_overlay_builds_nothing_outside_its_extent(tmp_path, fields, namespaces):
    require("kustomize")
    reads_own = "---\napiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: red}\n"
    files = {
        "app/kustomization.yaml": f"resources: [web.yaml]\n{fields}\n",
        "app/web.yaml": f"{IN_RED}{reads_own}spec: {{fieldPath: metadata.namespace}}\n",
        "app/move.json": MOVE,
        "app/transformer.yaml": TRANSFORMER,
        "component/kustomization.yaml": f"kind: Component\nreplacements: {COPY}\n",
    }
    settings = config.load(start=str(write(tmp_path, files)))
    tree, _ = sources.open_tree([str(tmp_path)], settings)
    sniffs = {path: sources.sniff(path, tree.read(path)) for path in tree.files}
    [overlay] = sources.discover(tree, settings, sniffs).sources

    found = extent_of(overlay, tree, b"")

    assert found.namespaces == namespaces
    built = [m.value["metadata"]["namespace"] for m in sources.load(overlay, tree).manifests]
    assert list(map(found.may_be_in, built)) == [True, True]


@pytest.mark.parametrize(
    ("name", "may_be_red"),
    [("red", True), ("blue", False), ("${TEAM}", True), ("r{{ rest }}", True)],
)
def test_the_name_of_a_namespace_object(name, may_be_red):
    found = extent(f"kind: Namespace\nmetadata:\n  name: {name}\n")
    assert found.may_have_name("red") == may_be_red
