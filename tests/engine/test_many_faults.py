"""Many faults on one VM each land on their own field, and the work grows in step with them."""

import cProfile
import pstats

import pytest

from tests.support.objects import Repo, vm, volume

RESERVED = {"controllerType": "SCSI", "controllerBusNumber": 1, "unitNumber": 7}
SHAPES = {
    "spec.advanced.extraConfig[{}].key": lambda numbers: vm(
        advanced={"extraConfig": [{"key": f"guestinfo.k{n}", "value": "x"} for n in numbers]}
    ),
    "spec.volumes[{}].unitNumber": lambda numbers: vm(
        volumes=[volume(f"v{n}", **RESERVED) for n in numbers]
    ),
}


@pytest.mark.parametrize("path", SHAPES)
def test_twice_the_faults_take_twice_the_calls(tmp_path, path):
    def calls(size):
        profile = cProfile.Profile()
        findings = profile.runcall(Repo(tmp_path).check, vm=SHAPES[path](range(size)))
        assert [finding["path"] for finding in findings] == list(map(path.format, range(size)))
        return pstats.Stats(profile).total_calls

    calls(2)  # compiles the rules
    assert calls(160) < 2.1 * calls(80)
