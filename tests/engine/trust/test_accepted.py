"""A refusal that a team accepted does not make every later edit of the VM a create."""

import pytest

from tests.support.in_process import found
from tests.support.repos import commit, write

CONFIG = 'target: "9.0"\nnetwork: VPC\napply: server\n'
REFUSAL, CHANGED = "tcp-probe-on-vpc", "image-name-changed"
HEADER = '{"vmgate-baseline": 1}\n'
ENTRY = f'{{"file": "db.yaml", "object": "VirtualMachine a/db", "rule": "{REFUSAL}", "count": 1}}\n'
BASELINED = {".vmgate.yaml": f"{CONFIG}baseline: known", "known": HEADER + ENTRY}
PROBE = "  readinessProbe: {tcpSocket: {port: 22}}"


def vm(image, rest=PROBE, above="", name="db"):
    return f"""\
{above}apiVersion: vmoperator.vmware.com/v1alpha3
kind: VirtualMachine
metadata: {{name: {name}, namespace: a}}
spec:
  className: small
  imageName: {image}
  storageClass: gold
{rest}
"""


@pytest.mark.parametrize(
    ("files", "form", "expected"),
    [
        ({}, {}, [REFUSAL]),
        (BASELINED, {}, [CHANGED]),
        ({".vmgate.yaml": f"{CONFIG}rules: {{ignore: [{REFUSAL}]}}"}, {}, [CHANGED]),
        ({}, {"rest": f"{PROBE}  # vmgate: ignore[{REFUSAL}]"}, [CHANGED]),
        ({}, {"above": f"# vmgate: ignore[{REFUSAL}]\n"}, [CHANGED]),
        ({}, {"rest": "  tier: 2  # vmgate: ignore[unknown-field]"}, [CHANGED]),
        (
            {".vmgate.yaml": f"{CONFIG}rules: {{ignore: [unknown-field]}}"},
            {"rest": "  tier: 2"},
            [CHANGED],
        ),
    ],
)
def test_an_immutable_field_is_still_checked(tmp_path, files, form, expected):
    commit(tmp_path, {".vmgate.yaml": CONFIG, "db.yaml": vm("ubuntu", **form), **files})
    write(tmp_path, {"db.yaml": vm("rocky", **form)})
    assert found(tmp_path) == expected


def test_the_bases_entry_counts_when_the_change_removes_it(tmp_path):
    commit(tmp_path, {**BASELINED, "db.yaml": vm("ubuntu")})
    write(tmp_path, {"known": HEADER, "db.yaml": vm("rocky", "")})
    assert found(tmp_path) == [CHANGED]


def test_a_cached_result_follows_the_baseline(tmp_path):
    others = {f"{n}.yaml": vm("ubuntu", "", name=f"web-{n}") for n in range(45)}
    commit(tmp_path, {**BASELINED, **others, "known": HEADER, "db.yaml": vm("ubuntu")})
    write(tmp_path, {"db.yaml": vm("rocky")})
    assert found(tmp_path) == [REFUSAL]
    write(tmp_path, {"known": HEADER + ENTRY})
    assert CHANGED in found(tmp_path)


NO_NEW_HARD_STOP = """\
version: 1
rules:
- id: hard-stop
  summary: A VM is stopped hard.
  kinds: [VirtualMachine]
  layer: validation
  severity: error
  changed: [spec.powerOffMode]
  when: spec.powerOffMode == 'Hard'
  message: it is stopped hard
  reason: The guest may lose data.
  remedy: use Soft
"""


@pytest.mark.parametrize("is_baselined", [False, True])
@pytest.mark.parametrize("name", ["db.yaml", "renamed.yaml"])
@pytest.mark.parametrize(("rule", "mode"), [("unsupported-value", "Gentle"), ("hard-stop", "Hard")])
def test_what_only_the_create_needs_is_not_unused(tmp_path, rule, mode, name, is_baselined):
    """An update may keep such a fault. Once it is merged, the VM is checked as a create again."""
    comment = "" if is_baselined else f"# vmgate: ignore[{rule}]\n"
    text = vm("ubuntu", f"  powerOffMode: {mode}", above=comment)
    files = {
        ".vmgate.yaml": f"{CONFIG}baseline: known\nrules: {{files: [team.yaml]}}",
        "team.yaml": NO_NEW_HARD_STOP,
        "known": HEADER + ENTRY.replace(REFUSAL, rule) * is_baselined,
    }
    assert found(commit(tmp_path, {**files, "db.yaml": text})) == []
    (tmp_path / "db.yaml").unlink()
    assert found(write(tmp_path, {name: text + "  suspendMode: Hard\n"})) == []
    commit(tmp_path, {name: text.replace(mode, "Soft")})
    assert found(tmp_path) == ["stale-baseline-entry" if is_baselined else "unused-ignore"]
