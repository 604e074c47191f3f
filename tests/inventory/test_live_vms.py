"""A live VM is read with the schema of its cluster's release."""

import pytest

from tests.support.objects import Repo, vm
from vmgate.values import put

ZONE = "topology.kubernetes.io/zone"
TERM = {"topologyKey": ZONE, "labelSelector": {"matchLabels": {"app": "db"}}}
OWN_FIELDS = {
    "bootOptions": {"firmware": "EFI", "bootOrder": ["Disk"]},
    "affinity": {"vmAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [TERM]}},
}
RULE = """
version: 1
rules:
- id: show
  summary: s
  reason: r
  remedy: r
  kinds: [VirtualMachine]
  operations: [update]
  message: "{oldSpec.?FIELD.orValue(null) == spec.FIELD}"
"""


@pytest.mark.parametrize("field", OWN_FIELDS)
def test_it_keeps_the_fields_that_later_releases_dropped(tmp_path, field):
    machine = vm(version=4, **{field: OWN_FIELDS[field]})
    config = {"target": "9.0.1", "cluster": {"files": ["live.yaml"]}}
    findings = Repo(tmp_path).check(
        {"vm": machine},
        config | {"rules": {"files": ["show.yaml"]}},
        vm=put(machine, ("metadata", "labels"), {"app": "db"}),
        live=machine,
        show=RULE.replace("FIELD", field),
    )
    assert [f["message"] for f in findings if f["rule"] == "show"] == ["true"]
