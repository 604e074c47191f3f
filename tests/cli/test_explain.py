"""`vmgate rules`, `vmgate explain` and the rule reference."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.support.in_process import CONFIG, RESERVED, found, run
from tests.support.repos import write
from vmgate.rules import bundled
from vmgate.rules.files import manual


def test_every_rule_is_listed(tmp_path):
    listed = json.loads(run(tmp_path, "rules", "--format", "json").out)["rules"]
    assert {entry["id"] for entry in listed} == set(bundled())
    assert all(entry["enabled"] != entry["opt_in"] for entry in listed)


def test_the_list_shows_the_state_of_each_rule(tmp_path):
    rules = f"rules: {{ignore: [{RESERVED}], severity: {{slot-taken: info}}}}"
    text = run(write(tmp_path, {".vmgate.yaml": rules}), "rules", "slots", "team").out
    states = dict(line.split()[:2] for line in text.splitlines() if line.startswith("  "))
    assert (states[RESERVED], states["slot-taken"]) == ("off", "info")
    assert states["volume-not-pinned"] == "opt-in"
    assert "unknown-field" not in states


def test_the_examples_can_be_pasted(tmp_path):
    text = run(tmp_path, "explain", RESERVED).out
    assert manual.one_line(bundled()[RESERVED].reason) in manual.one_line(text)
    failing, passing = text.split("This fails:")[1].split("Defined at")[0].split("This passes:")
    for example, rules in ((failing, [RESERVED]), (passing, [])):
        write(tmp_path, {".vmgate.yaml": CONFIG, "vm.yaml": textwrap.dedent(example)})
        assert found(tmp_path) == rules


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("storage-class-changed", "# manifest.yaml in the base revision"),
        ("vm-removed", "(now removed)"),
        ("power-on-size-outside-policy", "kind: VirtualMachineConfigPolicy"),
        ("bootstrap-changed-while-running", "# .vmgate.yaml"),
        ("internal-error", "Remedy:"),
    ],
)
def test_an_example_comes_with_all_that_it_needs(tmp_path, rule, words):
    assert words in run(tmp_path, "explain", rule).out


def test_a_field(tmp_path):
    text = run(tmp_path, "explain", "VirtualMachine.spec.volumes").out
    assert "unitNumber (integer)" in text
    assert f"  {RESERVED}: " in text
    assert "storage-class-changed" not in text
    older = run(tmp_path, "explain", "vm.spec.volumes[0]", "--api-version", "v1alpha3").out
    assert "persistentVolumeClaim" in older
    assert "unitNumber (integer)" not in older


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("explain scsi-unit-reservd", f'did you mean "{RESERVED}"'),
        ("explain VirtualMachne.spec", 'did you mean "VirtualMachine"'),
        ("explain VirtualMachine.spec.volums", 'did you mean "volumes"'),
        ("explain VirtualMachine --api-version v9", "choose v1alpha"),
        ("explain VirtualMachineConfigPolicy --target 9.0", "try --target latest"),
        ("explain slots", "`vmgate rules slots`"),
        ("rules slot", 'did you mean "slots"'),
    ],
)
def test_a_wrong_name(tmp_path, arguments, words):
    done = run(tmp_path, *arguments.split())
    assert (done.code, done.out) == (2, "")
    assert words in done.err


def test_the_rule_reference_is_current():
    script = Path(__file__).parents[2] / "docs" / "rule_reference.py"
    done = subprocess.run([sys.executable, script, "--check"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
