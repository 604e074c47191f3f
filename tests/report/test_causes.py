"""One cause is one finding in the text report, and each denial is one in JSON."""

import re

import pytest

from tests.support.objects import claim, vm, volume
from tests.support.repos import check, commit, vmgate, write
from vmgate.rules.files.examples import as_yaml

SERVER = {".vmgate.yaml": "target: latest\napply: server\n"}
ON_IDE = {"controllerType": "IDE", "controllerBusNumber": 0}


def titles(text):
    return re.findall(r"^\w+\[([a-z-]+)\]", text, re.MULTILINE)


def told(root, *arguments):
    """The rules of the text report's blocks, and of the JSON report's findings."""
    findings = check(root, *arguments)["findings"]
    return titles(vmgate(root, "check", *arguments).stdout), [f["rule"] for f in findings]


@pytest.mark.parametrize(
    ("spec", "rule", "denials"),
    [
        ({"volumes": [{**volume("a"), "unitNumber": 3}]}, "volume-slot-incomplete", 2),
        (
            {"volumes": [{"name": "a", "persistentVolumeClaim": {"claimName": ""}}]},
            "volume-claim-name-empty",
            1,
        ),
        ({"bootstrap": {"cloudInit": {}, "linuxPrep": {}}}, "bootstrap-providers-conflict", 2),
    ],
)
def test_one_mistake_is_one_block(tmp_path, spec, rule, denials):
    blocks, findings = told(write(tmp_path, {**SERVER, "vm.yaml": as_yaml(vm(**spec))}))
    assert (blocks, len(findings)) == ([rule], denials)


def test_each_volume_without_a_slot_is_one_block(tmp_path):
    manifest = vm(volumes=[volume(f"v{n}") for n in range(258)])
    blocks, findings = told(write(tmp_path, {**SERVER, "vm.yaml": as_yaml(manifest)}))
    assert set(findings) == {"volume-unplaced"}
    assert len(findings) == 3 * len(blocks)


def test_a_healthy_repo_with_an_unknown_apply_mode_gets_one_block(tmp_path):
    for n in range(20):
        objects = vm(f"vm{n}", 5, volumes=[volume("data", f"d{n}")]), claim(f"d{n}")
        write(tmp_path, {f"{n}.yaml": as_yaml(*objects)})
    done = vmgate(tmp_path, "check")
    assert (done.returncode, titles(done.stdout)) == (0, ["boot-disk-dropped"])
    assert "the same cause gives 1 more finding: volume-slot-reassigned" in done.stdout
    assert "set `apply:` in .vmgate.yaml" in done.stdout


def test_guesses_with_another_way_out_are_not_grouped(tmp_path):
    machines = [vm(f"vm{n}", 1 if n else 3, volumes=[volume(f"d{n}")]) for n in range(4)]
    write(tmp_path, {"vms.yaml": as_yaml(*machines)})
    blocks, _ = told(tmp_path, "--apply=client", "--ignore=deprecated-version")
    assert blocks == ["boot-disk-dropped"] * 2


def test_a_volume_that_may_not_go_for_two_reasons(tmp_path):
    fixed = {"name": "a", "removable": False, "unitNumber": 0, **ON_IDE}
    commit(tmp_path, {**SERVER, "vm.yaml": as_yaml(vm(volumes=[fixed, volume("b")]))})
    write(tmp_path, {"vm.yaml": as_yaml(vm(volumes=[volume("b")]))})
    both = ["fixed-volume-removed", "unclaimed-volume-removed"]
    assert told(tmp_path) == (both[:1], both)


def test_a_bad_name_is_not_blamed_on_volumes_and_interfaces_too(tmp_path):
    manifest = as_yaml(vm("Db_1", volumes=[volume("data")]))
    write(tmp_path, {**SERVER, "vm.yaml": manifest})
    assert told(tmp_path, "--config=.vmgate.yaml") == (["invalid-name"], ["invalid-name"])
