"""What a snapshot says of an image's vApp data, and what an older one leaves open."""

import pytest

from vmgate.errors import Unknown
from vmgate.inventory.cluster_files import vapp
from vmgate.inventory.cluster_files.state import read_objects
from vmgate.inventory.stored_form import stored_form
from vmgate.kinds import identify
from vmgate.rules.files.examples import as_yaml
from vmgate.snapshot.trimming import trimmed

HEADER = {"vmgateSnapshot": 1, "objects": 1}


def image(**status):
    return {
        "apiVersion": "vmoperator.vmware.com/v1alpha2",
        "kind": "ClusterVirtualMachineImage",
        "metadata": {"name": "vmi-1"},
        "status": {"name": "photon", **status},
    }


def read(tmp_path, *documents):
    (tmp_path / "cluster.yaml").write_text(as_yaml(*documents))
    [listed] = read_objects(str(tmp_path / "cluster.yaml"))
    return stored_form(listed.value, identify(listed.value))


def test_an_older_snapshot_does_not_tell(tmp_path):
    with pytest.raises(Unknown):
        vapp.properties(read(tmp_path, HEADER, image()))


@pytest.mark.parametrize("documents", [[HEADER, trimmed(image())], [image()]])
def test_a_new_snapshot_and_a_listing_tell_that_there_is_none(tmp_path, documents):
    assert vapp.properties(read(tmp_path, *documents)) == []


def test_a_snapshot_keeps_keys_types_and_reasons_but_no_default(tmp_path):
    kept = {"key": "root", "type": "password"}
    ready = {"type": "Ready", "status": "False", "reason": "NotSynced"}
    live = image(ovfProperties=[{**kept, "default": "x"}], conditions=[{**ready, "message": "m"}])
    saved = trimmed(live)
    assert saved["status"]["conditions"] == [ready]
    assert vapp.properties(read(tmp_path, HEADER, saved)) == [kept]
