"""`vmgate fix` keeps what a file means and whose it is, and says what it did and did not do."""

import os
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tests.fix.samples import CONFIG, vm, volumes
from tests.support.in_process import run
from tests.support.repos import commit, write
from vmgate import storage
from vmgate.apiserver.crds.catalog import bundled
from vmgate.checkers.omni.schema import DOCUMENTS
from vmgate.checkers.openshift.schema import SCHEMA
from vmgate.releases import RELEASES
from vmgate.spelling import is_slip

POLICY = """\
apiVersion: vim.vmware.com/v1alpha1
kind: VirtualMachineConfigPolicy
metadata: {name: zone-a, namespace: team-a}
spec:
  zone: zone-a
  syncMode: Disabled
"""
OMNI = """\
kind: ControlPlane
machines: [430d882a-51a8-48b3-ae00-90c5b0b5b0b1]
---
kind: Cluster
name: prod
talos: {version: v1.11.2}
kubernetes: {version: v1.34.1}
"""
INSTALL_CONFIG = """\
apiVersion: v1
baseDomain: example.com
metadata: {name: shop}
platform: {none: {}}
"""
NEGATIONS = ("a", "anti", "de", "dis", "ex", "im", "in", "ir", "no", "non", "not", "re", "un")
OPPOSITES = (
    "min/max on/off in/out enable/disable enabled/disabled allow/deny allowed/denied 4/6 1/2 32/64"
    " internal/external ingress/egress include/exclude read/write hard/soft thin/thick pre/post"
    " up/down start/stop public/private http/https tcp/udp amd/arm src/dst add/del get/set"
    " mode/node host/post internal/interval limit/request inbound/outbound import/export"
)
as_root = pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")


@cache
def vocabularies():
    """The fields of each mapping and the values of each enum, in every schema."""
    found = {frozenset(DOCUMENTS)}

    def visit(node):
        if isinstance(node, dict):
            for names in (node.get("properties"), node.get("enum")):
                if isinstance(names, dict | list):
                    found.add(frozenset(name for name in names if isinstance(name, str) and name))
        for child in node.values() if isinstance(node, dict) else node:
            if isinstance(child, dict | list):
                visit(child)

    visit([SCHEMA, *DOCUMENTS.values()])
    for catalog in map(bundled, RELEASES):
        kinds = [kind for group in catalog.groups for kind in catalog.kinds(group)]
        found.add(frozenset(kind.kind for kind in kinds))
        visit([version.raw for kind in kinds for version in kind.versions.values()])
    return found


def contraries(name):
    """The name with each of its words negated, no longer negated, or turned into its opposite."""
    for match in re.finditer("[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+", name):
        word = match[0].lower()
        others = [negation + word for negation in NEGATIONS]
        others += [word.removeprefix(n) for n in NEGATIONS if word.startswith(n)]
        for one, other in (pair.split("/") for pair in OPPOSITES.split()):
            others += [other] * (word == one) + [one] * (word == other)
        for other in others:
            yield name[: match.start()] + other.title() + name[match.end() :]


def test_no_negation_or_opposite_of_any_name_is_a_slip():
    names = frozenset().union(*vocabularies())
    assert {"allowed", "PoweredOn", "diskEncryption", "httpsProxy"} <= names
    # Without rivals, which could only make it stricter.
    assert [(w, name) for name in names for w in contraries(name) if is_slip(w, name, ())] == []


def test_no_name_is_a_slip_for_its_neighbour():
    pairs = {(a, b) for names in vocabularies() for a in names for b in names if a[0] == b[0]}
    assert [(a, b) for a, b in pairs if a != b and is_slip(a, b, (a, b))] == []


def test_case_and_separators_of_every_name_are_slips():
    for name in frozenset().union(*vocabularies()):
        for written in (name.upper(), re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()):
            assert is_slip(written, name, [name]), written


def fixed(root, text, *arguments):
    write(root, CONFIG | {"a.yaml": text})
    done = run(root, "fix", *arguments)
    return (root / "a.yaml").read_text(), done


@pytest.mark.parametrize(
    "text",
    [
        POLICY + "  extraConfig:\n    disallowed:\n    - key: isolation.*\n",
        vm("maxHardwareVersion: 21"),
        vm("powerOnMode: Hard"),
        vm(volumes(logs=0) + "  unremovable: true"),
        OMNI + "features: {noDiskEncryption: true}\n",
        OMNI + "features: {disableWorkloadProxy: true}\n",
        INSTALL_CONFIG + "nofips: true\n",
    ],
)
def test_an_opposite_is_neither_made_nor_suggested_even_with_unsafe(tmp_path, text):
    after, done = fixed(tmp_path, text, "--unsafe")
    assert after == text
    assert "means something else" in done.out


@pytest.mark.parametrize("key", ["power_state", "PowerState", "powerSatte", "powerStte"])
def test_a_slip_is_renamed_and_the_edit_is_told(tmp_path, key):
    after, done = fixed(tmp_path, vm(f"{key}: poweredon"))
    assert after == vm("powerState: PoweredOn")
    assert f'a.yaml:10:3: spec.{key} renamed to "powerState"\n' in done.err
    assert 'spec.powerState set to "PoweredOn"\n' in done.err


@pytest.mark.parametrize(
    "text",
    [
        vm("powerStage: PoweredOn"),
        vm().replace("kind:", "find:"),
        vm().replace("vmoperator.", "vmoperators2."),
        vm().replace("v1alpha5", "v1alpho5"),
    ],
)
def test_a_match_that_may_be_another_word_needs_unsafe(tmp_path, text):
    assert fixed(tmp_path, text)[0] == text


def test_neither_of_two_spellings_of_a_field_is_chosen(tmp_path):
    text = vm("PowerState: PoweredOn") + "  power_state: PoweredOff\n"
    after, done = fixed(tmp_path, text)
    assert (after, done.code) == (text, 1)


def test_a_value_between_two_choices_is_left(tmp_path):
    after, done = fixed(tmp_path, vm("powerState: PoweredOf"))
    assert (after, done.code) == (vm("powerState: PoweredOf"), 1)
    assert "so it needs --unsafe" in done.err


@pytest.mark.parametrize(
    "spec",
    [
        "  numCPUCores: {min: 1, maximum: 8}\n",
        "  numCPUCores: {min: 1, mx: 8}\n",
        "  numCPUCores:\n    min: 1\n  max: 8\n",
    ],
)
def test_no_bound_is_added_beside_a_misspelt_one(tmp_path, spec):
    for arguments in ([], ["--select", "missing-field"]):
        assert fixed(tmp_path, POLICY + spec, *arguments)[0] == POLICY + spec


def test_it_says_why_it_added_no_bound(tmp_path):
    _, done = fixed(tmp_path, POLICY + "  numCPUCores: {min: 1, maximum: 8}\n")
    assert "may be that bound" in done.err


def test_a_bound_in_the_wrong_case_is_renamed(tmp_path):
    after, _ = fixed(tmp_path, POLICY + "  numCPUCores: {min: 1, Max: 8}\n")
    assert after == POLICY + "  numCPUCores: {min: 1, max: 8}\n"


def test_no_document_of_a_sops_file_is_edited(tmp_path):
    mark = "sops:\n  mac: ENC[AES256_GCM,data:eA==,iv:eA==,tag:eA==,type:str]\n"
    text = vm("powerState: poweredOn") + "---\n" + vm(name="db") + mark
    after, done = fixed(tmp_path, text, "--unsafe")
    assert (after, done.code) == (text, 1)
    assert "left [unsupported-value] a.yaml:10:15" in done.err
    assert "`sops edit`" in done.err


def test_the_log_shows_no_secret(tmp_path):
    spec = "bootstrap: {vAppConfig: {properties: [{key: password, value: {value: 90210}}]}}"
    after, done = fixed(tmp_path, vm(spec))
    assert '"90210"' in after
    assert "value.value put in quotes" in done.err
    assert "90210" not in done.err + done.out


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (vm(volumes(logs='"7"')), "would bring a new error, scsi-unit-reserved"),
        (vm("powerState: &a poweredon", "labels: {a: b}") + "  biosUUID: *a\n", "an alias"),
    ],
)
def test_it_says_why_a_finding_was_left(tmp_path, text, why):
    after, done = fixed(tmp_path, text)
    assert after == text
    assert why in done.err


def test_it_says_that_a_deployed_volume_stays(tmp_path):
    commit(tmp_path, CONFIG | {"a.yaml": vm(volumes(logs=7))})
    assert "would move a volume" in run(tmp_path, "fix", "--unsafe").err


@as_root
@pytest.mark.parametrize("command", ["fix", "migrate"])
def test_the_owner_and_group_stay(tmp_path, command):
    text = vm("powerState: poweredon" if command == "fix" else "")
    file = write(tmp_path, CONFIG | {"a.yaml": text}) / "a.yaml"
    os.chown(file, 1234, 5678)
    assert run(tmp_path, command).code == 0
    assert file.read_text() != text
    assert (file.stat().st_uid, file.stat().st_gid) == (1234, 5678)


@as_root
@pytest.mark.parametrize("content", [b"x", b"longer than before"])
def test_another_user_writes_a_shared_file_in_place(content):
    with tempfile.TemporaryDirectory() as folder:  # others cannot enter pytest's folders
        file = Path(folder, "a.yaml")
        file.write_bytes(b"before")
        file.chmod(0o666)
        file.parent.chmod(0o777)
        os.seteuid(1234)
        try:
            storage.write_atomically(str(file), content)
        finally:
            os.seteuid(0)
        assert (file.read_bytes(), file.stat().st_uid) == (content, 0)
        assert os.listdir(folder) == ["a.yaml"]
