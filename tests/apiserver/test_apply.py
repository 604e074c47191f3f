import pytest

from vmgate.apiserver import apply
from vmgate.apiserver.crds.catalog import bundled


@pytest.fixture(scope="module")
def version():
    return bundled("latest").kind("vmoperator.vmware.com", "VirtualMachine").versions["v1alpha6"]


def machine(*volumes, **spec):
    return {
        "apiVersion": "vmoperator.vmware.com/v1alpha6",
        "kind": "VirtualMachine",
        "metadata": {"name": "a"},
        "spec": {"volumes": [{"name": name} for name in volumes], **spec},
    }


def names(obj):
    return [volume["name"] for volume in obj["spec"]["volumes"]]


@pytest.mark.parametrize(
    ("applied", "merged"),
    [(["a", "b"], ["a", "boot", "b"]), (["b", "a"], ["b", "a", "boot"]), (["b"], ["boot", "b"])],
)
def test_server_side_keeps_the_items_of_others_in_place(version, applied, merged):
    previous, live = machine("a"), machine("a", "boot")
    others = apply.changed_fields(previous, live, version)
    assert names(apply.server_side(live, previous, machine(*applied), version, others)) == merged


def test_client_side_replaces_a_list_even_if_the_manifest_did_not_change():
    applied = machine("a")
    assert names(apply.client_side(machine("a", "boot"), applied, applied)) == ["a"]


def test_an_apply_that_changes_nothing_returns_the_live_object(version):
    applied, live = machine("a", className="x"), machine("boot", "a", className="x", guestID="y")
    unneeded = pytest.fail  # working out what others own is costly
    assert apply.server_side(live, applied, applied, version, unneeded) is live
    applied["spec"].pop("volumes")
    assert apply.client_side(live, applied, applied) is live


def test_unchanged_parts_are_shared(version):
    previous, applied = machine("a", guestID="x"), machine("a", className="y")
    live = machine("a", guestID="x")
    for merged in (
        apply.server_side(live, previous, applied, version),
        apply.client_side(live, previous, applied),
    ):
        assert merged == applied
        assert merged["spec"]["volumes"] is live["spec"]["volumes"]
        assert merged["metadata"] is live["metadata"]


def test_untypeable_names_the_items(version):
    applied = machine("a", "b", "a", hardware={"scsiControllers": [{"type": "BusLogic"}]})
    applied["metadata"]["finalizers"] = ["x", "x"]
    assert apply.untypeable(applied, version) == [
        ("metadata", "finalizers", 1),
        ("spec", "volumes", 2),
        ("spec", "hardware", "scsiControllers", 0),
    ]
