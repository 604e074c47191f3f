"""Flux's ArtifactGenerator. The expected layouts were read in source-watcher's source."""

import json
from random import Random

import pytest
import yaml

from tests.support.gitops import CHART, flux, found, release, vm
from tests.support.programs import require
from tests.support.repos import write
from vmgate.values import leaves, put

FILES = {"apps/prod/a.yaml": vm("a"), "apps/prod/old/b.yaml": vm("b"), "apps/base/c.yaml": vm("c")}
OVERLAY = {"apps/prod/kustomization.yaml": "resources: [a.yaml, ../base/c.yaml]"}


def copy(source, target="", **more):
    return {"from": f"@git/{source}", "to": f"@artifact/{target}", **more}


def generator(copies, name="repo", **more):
    sources = [{"alias": "git", "kind": "GitRepository", "name": "flux-system"}]
    sources.append({"alias": "oci", "kind": "OCIRepository", "name": "vendor"})
    spec = {"sources": sources, "artifacts": [{"name": name, "copy": copies}], **more}
    return (
        "apiVersion: source.extensions.fluxcd.io/v1beta1\nkind: ArtifactGenerator\n"
        f"metadata: {{name: split}}\nspec: {json.dumps(spec)}"
    )


def deployed(root, path, text, files=None):
    sync = flux(path).replace("GitRepository", "ExternalArtifact")
    result = found(write(root, {**FILES, "sync.yaml": sync, "split.yaml": text, **(files or {})}))
    names = [m.value["metadata"]["name"] for m in result.vms if m.unit.deployer == "flux"]
    return "".join(sorted(names)), result


@pytest.mark.parametrize(
    ("path", "copies", "names"),
    [
        ("./", [copy("apps/prod/**")], "ab"),
        ("./x/prod", [copy("apps/prod/", "x/")], "ab"),
        ("./apps/prod", [copy("apps/*/*.yaml")], "a"),
        ("./", [copy("apps/**", exclude=["prod/old/**", "c.*"])], "a"),
        ("./", [copy("apps/prod/**"), copy("apps/base/c.yaml")], "abc"),
        ("./", [copy("apps/prod/**"), copy("apps/base/c.yaml", "a.yaml")], "bc"),
    ],
)
def test_copies(tmp_path, path, copies, names):
    got, result = deployed(tmp_path, path, generator(copies))
    assert (got, result.faults, result.not_checked) == (names, [], [])


def test_a_path_pattern_names_the_artifact(tmp_path):
    text = generator([copy("envs/{env}/**")], "{env}", pathPattern="@git/envs/{env}")
    files = {"envs/Repo/d.yaml": vm("d"), "envs/other/e.yaml": vm("e")}
    assert deployed(tmp_path, "./", text, files)[0] == "d"


@pytest.mark.parametrize(
    ("other", "names"),
    [
        ({"from": "@oci/**", "to": "@artifact/vendor/"}, "ab"),
        (copy("apps/base/c.yaml", "a.yaml", strategy="Merge"), "b"),
    ],
)
def test_what_is_not_followed_is_listed(tmp_path, other, names):
    got, result = deployed(tmp_path, "./", generator([copy("apps/prod/**"), other]))
    assert (got, len(result.not_checked)) == (names, 1)


@pytest.mark.parametrize(
    ("base", "names", "rules", "notes"),
    [
        ([copy("apps/base/**", "base/")], "ac", [], 0),
        ([], "", ["build-failed"], 0),
        ([copy("apps/prod/a.yaml", "base/c.yaml")], "", [], 1),
    ],
)
def test_an_overlay_needs_its_base_in_the_same_place(tmp_path, base, names, rules, notes):
    require("kustomize")
    text = generator([copy("apps/prod/**", "live/"), *base])
    got, result = deployed(tmp_path, "./live", text, OVERLAY)
    faults = [rule for rule, _, _ in result.faults if rule == "build-failed"]
    assert (got, faults, len(result.not_checked)) == (names, rules, notes)


def test_a_chart(tmp_path):
    require("helm")
    text = release().partition("  chart:")[0] + "  chartRef: {kind: ExternalArtifact, name: repo}"
    files = {**CHART, "release.yaml": text, "split.yaml": generator([copy("chart/**")])}
    assert found(write(tmp_path, files)).classes() == [("pool", "small")]


def test_odd_values_in_a_generator_are_no_crash(tmp_path):
    original = yaml.safe_load(generator([copy("apps/**", exclude=["x"])], pathPattern="@git/{a}"))
    paths = sorted({p[:n] for p, _ in leaves(original) for n in range(1, len(p) + 1)}, key=str)
    odd_values = [None, 7, "", "..", "/", "${x}", "[", "{a}{a}", [], [1], {}]
    for path, odd in Random(1).sample([(p, odd) for p in paths for odd in odd_values], 40):
        _, result = deployed(tmp_path, "./", json.dumps(put(original, path, odd)))
        assert len(result.vms) == len(FILES), (path, odd)
