"""What a source's text tells of its namespaces and kinds."""

import pytest

from tests.support.gitops import vm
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
