"""vmgate and `flux build kustomization` must agree on the VMs, and on a failed build."""

import json
from pathlib import Path
from random import Random

import pytest
import yaml

from tests.support.flux_cli import FAILS, built_by_flux, built_by_vmgate
from tests.support.programs import require
from tests.support.repos import write

pytestmark = pytest.mark.slow

SCENARIOS = [
    scenario
    for scenario in yaml.safe_load((Path(__file__).parents[1] / "scenarios/flux.yaml").read_text())
    if "flux build kustomization" in scenario["known"]
]

VALUES = ["small", "17", "true", "", "a b", "'q'", '"7"', "1.5", "a # b", "[a]", "é", "x\ny", "~"]
BREAKING_VALUES = ["a: b", "it's", "*", '"']
SCALARS = ["plain", "yes", "off", "2024-01-31", "7", "0755", "'no'", "${a}", '"${a}"', "x-${b}"]
SCALARS += ["'${a}${b}'", "${c:=d}", "${unset}", "$${a}", "a$$", "'k: ${a}'", '"\\t${b}"', "${a^^}"]
SCALARS += ['"#!/bin/sh\\necho ${a} ${1} $$\\n"', '" a \\n${b}"', "word " * 20 + "${a:=x y} end"]
BREAKING_SCALARS = ["${@}", "${a-b}", '"echo\\n${list[0]}"', "${a:1:-9}"]
MARKS = [
    "config.kubernetes.io/local-config: 'true'",
    "config.kubernetes.io/local-config: 'false'",
    "kustomize.toolkit.fluxcd.io/substitute: disabled",
    "kustomize.toolkit.fluxcd.io/substitute: Disabled",
    "count: 3",
    "note: v${b}",
]
STRAYS = [
    "team: shop",
    "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster",
    "- {apiVersion: v1, kind: ConfigMap, metadata: {name: listed}}",
    "# nothing\n---\n",
    "{apiVersion: v1, kind: List, items: []}",
    "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: '${!x}'}}",
]
OWN_FIELDS = [
    {"namespace": "own"},
    {"namePrefix": "own-"},
    {"nameSuffix": -1},
    {"namesapce": "lost"},
    {"NamePrefix": "upper-"},
    {"commonAnnotations": {"n": 2}},
    {"labels": [{"pairs": {"tier": "t${a}"}, "unknown": True}]},
    {"images": [{"name": "app", "newName": "own", "newTag": "1"}]},
]
RENAME = {"apiVersion": "vmoperator.vmware.com/v1alpha5", "kind": "VirtualMachine"}
PATCHES = [
    {
        "target": {"kind": "VirtualMachine"},
        "patch": "- {op: add, path: /spec/patched, value: '${b}'}",
    },
    {
        "target": {"name": "vm0"},
        "patch": json.dumps(RENAME | {"metadata": {"name": "renamed"}, "spec": {"x": 1}}),
        "options": {"allowNameChange": True},
    },
]
SETTINGS = [
    {"targetNamespace": "target"},
    {"namePrefix": "flux-"},
    {"nameSuffix": "-x"},
    {"commonMetadata": {"labels": {"team": "shop"}, "annotations": {"note": "common"}}},
    *({"patches": [patch]} for patch in PATCHES),
    {"components": ["../part"]},
    {"components": ["../part", "../absent"], "ignoreMissingComponents": True},
    {"images": [{"name": "app", "newTag": "2"}]},
]
BREAKING_SETTINGS = [{"components": ["../absent"]}, {"components": ["/part"]}]
COMPONENT = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nnameSuffix: -part\n"


def mostly(random, usual, breaking):
    return random.choice(breaking if random.random() < 0.04 else usual)


def machine(random, name):
    lines = [f"{key}: {value}" for key, value in RENAME.items()] + ["metadata:", f"  name: {name}"]
    if random.random() < 0.5:
        lines.append(f"  namespace: {random.choice(['team-a', 'team-${c:=b}'])}")
    if random.random() < 0.4:
        lines += ["  annotations:", f"    {random.choice(MARKS)}"]
    lines += ["spec:", "  containers: [{image: app}]"]
    lines += [f"  {key}: {mostly(random, SCALARS, BREAKING_SCALARS)}" for key in ("p", "q${c}")]
    return "\n".join([*lines, "  list:", f"  - {random.choice(SCALARS)}", ""])


def repo(random):
    files = {"part/kustomization.yaml": COMPONENT, "vms/a.yaml": machine(random, "vm0")}
    files["vms/deep/b.yml"] = machine(random, "vm0" if random.random() < 0.05 else "vm1")
    resources = ["a.yaml", "deep/b.yml"]
    if random.random() < 0.3:
        header = COMPONENT if random.random() < 0.2 else "namespace: inner\n"
        files["vms/inner/kustomization.yaml"] = header + "resources: [c.yaml]"
        files["vms/inner/c.yaml"] = machine(random, "vm2")
        resources.append("inner")
    if random.random() < 0.2:
        files[f"vms/stray.{random.choice(['yaml', 'yaml', 'json'])}"] = random.choice(STRAYS)
    if random.random() < 0.4:
        own = {"resources" if random.random() < 0.9 else "resource": resources}
        files["vms/kustomization.yaml"] = json.dumps(own | random.choice(OWN_FIELDS))
    spec = {"path": "./vms", "prune": True, "interval": "1m"}
    spec["sourceRef"] = {"kind": "GitRepository", "name": "repo"}
    for _ in range(random.choice([0, 0, 1, 2])):
        spec |= mostly(random, SETTINGS, BREAKING_SETTINGS)
    if random.random() < 0.8:
        names = ["a", mostly(random, ["b"], ["b-c", "2b"])][: random.choice([0, 1, 2, 2, 2])]
        variables = {name: mostly(random, VALUES, BREAKING_VALUES) for name in names}
        spec["postBuild"] = {"substitute": variables}
    sync = {"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization", "spec": spec}
    sync["metadata"] = {"name": "vms", "namespace": "flux-system"}
    return files | {"sync.yaml": yaml.safe_dump(sync)}


def compare(root, files):
    require("kustomize")
    write(root, files)
    ours, theirs = built_by_vmgate(root), built_by_flux(root)
    assert ours == theirs, root
    return theirs


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["id"])
def test_scenarios(tmp_path, scenario):
    compare(tmp_path, scenario["files"])


@pytest.mark.parametrize("seed", range(100))
def test_random_kustomizations(tmp_path, seed):
    compare(tmp_path, repo(Random(seed)))


def test_the_random_kustomizations_both_build_and_fail(tmp_path):
    outcomes = [built_by_flux(write(tmp_path / str(n), repo(Random(n)))) for n in range(20)]
    assert 2 <= outcomes.count(FAILS) <= 12
