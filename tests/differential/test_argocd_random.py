"""Seeded random Applications and ApplicationSets, which vmgate must render as Argo CD does.

`VMGATE_TEST_SEEDS=300` tries more than CI has time for.
"""

import json
import os
import random

import pytest

from tests.support.argocd_comparison import (
    ORIGIN,
    application,
    application_set,
    assert_same_rendering,
    machine,
    text,
)

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("VMGATE_TEST_SEEDS", "15")))
TEMPLATE = """\
apiVersion: vmoperator.vmware.com/v1alpha5
kind: VirtualMachine
metadata:
  name: {{ .Release.Name }}
  annotations:
    namespace: {{ .Release.Namespace | quote }}
    values: {{ toJson .Values | quote }}
    batch: {{ .Capabilities.APIVersions.Has "example.com/v1" | quote }}
spec: {className: {{ .Values.class | quote }}, imageName: ubuntu, storageClass: gold}
"""


class Dice(random.Random):
    def some(self, chance, choices):
        """Each key with that chance, and one of its values."""
        return {k: self.choice(values) for k, values in choices.items() if self.random() < chance}

    def pick(self, *values):
        return self.choice(values)


def directory(dice):
    in_list = {"apiVersion": "v1", "kind": "List", "items": [machine("listed")]}
    files = {"vms/web.yaml": text(machine("web"))} | dice.some(
        0.6,
        {
            "vms/db.yml": [text(machine("db"), machine("db", namespace="team-b"))],
            "vms/cache.json": [json.dumps(machine("cache"))],
            "vms/list.yaml": [text(in_list)],
            "vms/sub/web.yaml": [text(machine("sub"))],
            "vms/sub/deep/db.yaml": [text(machine("deep"))],
            "vms/.hidden/vm.yaml": [text(machine("hidden"))],
            "vms/old.yaml.bak": [text(machine("old"))],
            "vms/UPPER.YAML": [text(machine("upper"))],
            "vms/skipped.yaml": ["# +argocd:skip-file-rendering\n" + text(machine("skipped"))],
            "vms/notes.yaml": ["owner: shop\n", "", "# nothing\n---\n"],
        },
    )
    files |= dice.some(
        0.12,
        {
            "vms/config.json": ['{"env": "dev"}', json.dumps([machine("array")])],
            "vms/sub/mixed.yaml": [text(machine("mixed"), {"owner": "shop"}), text([machine("a")])],
        },
    )
    globs = ["*.yaml", "sub/*", "{web,db}.y*", "*/db.yaml", "**/web.yaml", "[a-d]*", "???.yaml"]
    settings = {"recurse": [True, True, False], "include": globs, "exclude": globs}
    return files, {"directory": dice.some(0.5, settings)}


def overlay(dice):
    own = {
        "namePrefix": ["own-"],
        "nameSuffix": ["-own"],
        "namespace": ["dev"],
        "commonLabels": [{"tier": "own"}],
        "commonAnnotations": [{"note": "own"}],
        "components": [["../large"]],
    }

    def patch(class_name):
        operation = {"op": "replace", "path": "/spec/className", "value": class_name}
        return [{"target": {"kind": "VirtualMachine"}, "patch": json.dumps([operation])}]

    component = {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"}
    files = {
        "vms/kustomization.yaml": text({"resources": ["vms.yaml"], **dice.some(0.3, own)}),
        "vms/vms.yaml": text(machine("web"), machine("db", namespace="team-b")),
        "large/kustomization.yaml": text(component | {"patches": patch("large")}),
    }
    edits = {
        "namePrefix": ["a-"],
        "nameSuffix": ["-z"],
        "namespace": ["prod"],
        "commonLabels": [{"tier": "app"}, {"app": "$ARGOCD_APP_NAME"}, {"x": "a${UNSET}"}],
        "commonAnnotations": [{"note": "app"}, {"in": "${ARGOCD_APP_NAMESPACE}"}, {"count": "1"}],
        "commonAnnotationsEnvsubst": [True],
        "forceCommonLabels": [True],
        "forceCommonAnnotations": [True],
        "labelWithoutSelector": [True],
        "components": [["../large"], ["../large"], ["../large", "../missing"]],
        "ignoreMissingComponents": [True],
        "patches": [patch("medium")],
    }
    files |= dice.some(0.15, {"vms/.argocd-source.yaml": ["kustomize: {nameSuffix: -file}\n"]})
    return files, {"kustomize": dice.some(0.35, edits)}


def chart(dice):
    files = {
        "vms/Chart.yaml": "apiVersion: v2\nname: vm\nversion: 1.0.0\n",
        "vms/templates/vm.yaml": TEMPLATE,
        "vms/values.yaml": "class: small\nsize: {cpu: 1, disks: [a]}\n",
        "vms/env/a.yaml": "class: a\nsize: {cpu: 2}\n",
        "vms/env/b.yaml": "class: b\nsize: {disks: null}\n",
        "vms/shop.yaml": "class: named\n",
        "vms/note.txt": "from a file",
        "shared.yaml": "class: shared\nshared: true\n",
    }
    names = ["env/a.yaml", "env/b.yaml", "env/*.yaml", "../shared.yaml", "/shared.yaml"]
    names += ["$ARGOCD_APP_NAME.yaml", "missing.yaml"]
    values = [
        "x",
        "007",
        "12",
        "true",
        "null",
        "a,b",
        "{a,b}",
        "$ARGOCD_APP_NAME",
        "a$UNSET",
        "$$a",
    ]
    parameters = [
        {"name": name, "value": dice.choice(values)} | dice.some(0.3, {"forceString": [True]})
        for name in dice.sample(["size.cpu", "size.disks[0]", "extra", r"a\.b"], 2)
    ]
    settings = {
        "releaseName": ["release"],
        "namespace": ["prod"],
        "valueFiles": [dice.sample(names, dice.randint(1, 3))],
        "ignoreMissingValueFiles": [True],
        "values": ["class: text\ninline: 1\n"],
        "valuesObject": [{"class": "object"}, {"size": {"cpu": 4}}],
        "parameters": [parameters],
        "fileParameters": [[{"name": "note", "path": "note.txt"}]],
        "apiVersions": [["example.com/v1"]],
    }
    return files, {"helm": dice.some(0.45, settings)}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", [directory, overlay, chart])
def test_an_application_renders_alike(make, seed, argocd, tmp_path):
    dice = Dice(seed)
    files, source = make(dice)
    path = dice.pick("vms", "vms", "./vms", "vms/")
    files["app.yaml"] = text(application(path=path, source=source))
    assert_same_rendering(argocd.render(files), tmp_path / "repo", files)


def generator_of(dice, is_go):
    """A generator, and the names of its parameters. The first tells its Applications apart."""
    git = {"repoURL": ORIGIN, "revision": "main"}
    place = ["path.basenameNormalized", "path.basename", "path.path" if is_go else "path"]
    place.append("index .path.segments 0" if is_go else "path[0]")
    elements = [{"env": "dev", "tier": "low"}, {"env": "prod", "tier": "high"}]
    listed = {"elements": elements}
    listed |= dice.some(0.3, {"elementsYaml": ["- {env: stage, tier: low}\n"]})
    folders = [{"path": dice.pick("envs/*", "envs/*", "envs/*/*", "envs/[dp]*", "*/prod")}]
    folders += dice.pick([], [{"path": "envs/dev", "exclude": True}])
    patterns = "envs/*/app.yaml", "envs/**/app.yaml", "envs/*.yaml", "envs/dev/app.yaml"
    in_folders = {"git": git | {"directories": folders, "values": {"at": "here"}}}
    in_files = {"git": git | {"files": [{"path": dice.choice(patterns)}]}}
    overrides = {
        "list": {"elements": [{"env": "prod", "tier": "top"}, {"env": "lab", "tier": "any"}]}
    }
    merged = {"mergeKeys": ["env"], "generators": [{"list": listed}, overrides]}
    generator, names = dice.pick(
        ({"list": listed}, ["env", "tier"]),
        (in_folders, [*place, "values.at"]),
        (in_files, ["env", "tier", "size.cpu", "path.filename", *place]),
        ({"matrix": {"generators": [in_folders, {"list": listed}]}}, [*place, "env", "tier"]),
        ({"merge": merged}, ["env", "tier"]),
    )
    expressions = [
        {"key": "tier", "operator": dice.pick("In", "NotIn"), "values": ["low"]},
        {"key": "env", "operator": dice.pick("Exists", "DoesNotExist")},
    ]
    selectors = [{"matchLabels": {"tier": "low"}}, {"matchExpressions": [dice.choice(expressions)]}]
    return generator | dice.some(0.3, {"selector": selectors}), names


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("is_go", [False, True], ids=["plain", "goTemplate"])
def test_an_application_set_generates_alike(is_go, seed, argocd, tmp_path):
    dice = Dice(f"{seed} {is_go}")
    generator, names = generator_of(dice, is_go)

    def mark(name, *filters):
        dot = "." if is_go and " " not in name else ""
        space = dice.pick("", " ")
        return "{{" + space + " | ".join([dot + name, *filters]) + space + "}}"

    filters = ["upper", 'replace "e" "3"', "trunc 2", 'default "none"', 'printf "%s!"', "lower"]
    filters = [[], [dice.choice(filters)], ["toString", dice.choice(filters)]] if is_go else [[]]
    texts = [name for name in names if name != "size.cpu"]
    notes = {
        "first": mark(dice.choice(names)),
        "second": mark(dice.choice(texts), *dice.choice(filters)),
    }
    if is_go and "tier" in names:
        notes |= dice.some(0.4, {"if": ['{{ if eq .tier "low" }}a{{ else }}b{{ end }}']})
    name = "-".join(map(mark, [names[0], *(["env"] if "matrix" in generator else [])]))
    name = dice.choice([name] * 9 + ["same"])
    edits = {"namePrefix": f"{name}-", "commonAnnotations": notes}
    template = application(f"shop-{name}", source={"kustomize": edits})
    files = {
        "set.yaml": text(application_set([generator], template, goTemplate=is_go)),
        "vms/kustomization.yaml": "resources: [web.yaml]\n",
        "vms/web.yaml": text(machine()),
        "envs/app.yaml": "{env: top, tier: low, size: {cpu: 1}}\n",
        "envs/dev/app.yaml": "{env: dev, tier: low, size: {cpu: 2}}\n",
        "envs/prod/app.yaml": "{env: prod, tier: high, size: {cpu: 8}}\n",
        "envs/prod/East_1/app.yaml": "- {env: east, tier: high, size: {cpu: 4}}\n",
    }
    assert_same_rendering(argocd.render(files), tmp_path / "repo", files)
