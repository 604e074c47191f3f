"""The settings of an Application's source, rendered by the real Argo CD and by vmgate."""

import pytest

from tests.support.gitops import CHART, application, found, vm
from tests.support.repos import commit

pytestmark = pytest.mark.slow

TRACKING = "argocd.argoproj.io/tracking-id"
PLAIN = {"vm.yaml": vm()}
HELM = {name.removeprefix("chart/"): text for name, text in CHART.items()} | {
    "env/a.yaml": "class: a",
    "env/b.yaml": "class: b",
    "env/a/c.yaml": "class: deep",
    "class.txt": "file",
}
OVERLAY = PLAIN | {
    "kustomization.yaml": "resources: [vm.yaml]\ncomponents: [more]\n"
    "configurations: [fields.yaml]\n"
    "commonLabels: {a: old}\nlabels: [{pairs: {b: old}}]\ncommonAnnotations: {c: old}\n",
    "fields.yaml": "images: [{kind: VirtualMachine, path: spec/imageName}]",
    "more/kustomization.yaml": "kind: Component\nresources: [db.yaml]",
    "more/db.yaml": vm("db"),
}
CASES = [
    (PLAIN, "helm: {valueFiles: []}, kustomize: {forceCommonLabels: true}"),
    (PLAIN, "kustomize: {namePrefix: a}"),
    (PLAIN | {"myChart.yaml": "a: b"}, ""),
    (PLAIN | {".argocd-source.yaml": "helm: {}"}, ""),
    (PLAIN | {"empty.json": ""}, ""),
    (PLAIN | {"db.yaml": vm("db") + "---\n{}"}, ""),
    (PLAIN | {"other.yaml": "- a"}, ""),
    (HELM, "directory: {recurse: true}"),
    (HELM, "helm: {version: v2}"),
    (HELM, "helm: {valueFiles: ['env/**/*.yaml']}"),
    (HELM, "helm: {valueFiles: [env/a.yaml, 'env/*.yaml']}"),
    (HELM, "helm: {valueFiles: [env/a.yaml, env/b.yaml, env/a.yaml]}"),
    (HELM, "helm: {valueFiles: ['none/*']}"),
    (HELM, "helm: {valueFiles: [../../outside.yaml], ignoreMissingValueFiles: true}"),
    (HELM, "helm: {valueFiles: ['/$ARGOCD_APP_SOURCE_PATH/env/a$UNSET.yaml']}"),
    (HELM, "helm: {fileParameters: [{name: class, path: class.txt}]}"),
    (HELM, "helm: {parameters: [{name: class, value: 'a$KUBE_VERSION${B}-$1x-$$-$'}]}"),
    (OVERLAY, "kustomize: {commonLabels: {a: new}}"),
    (OVERLAY, "kustomize: {commonLabels: {a: $ARGOCD_APP_NAME}, forceCommonLabels: true}"),
    (OVERLAY, "kustomize: {commonLabels: {b: new}}"),
    (OVERLAY, "kustomize: {commonLabels: {a: new}, labelWithoutSelector: true}"),
    (OVERLAY, "kustomize: {commonLabels: {b: new}, labelWithoutSelector: true}"),
    (OVERLAY, "kustomize: {commonLabels: {d: new}, labelIncludeTemplates: true}"),
    (OVERLAY, "kustomize: {commonAnnotations: {c: new}}"),
    (OVERLAY, """kustomize: {commonAnnotations: {d: '"a:b"', e: a-$ARGOCD_APP_NAME}}"""),
    (OVERLAY, "kustomize: {components: [more], images: ['ubuntu=photon:5']}"),
    (OVERLAY, "kustomize: {replicas: [{name: web, count: 2}]}"),
]


def content(value):
    metadata = value["metadata"]
    annotations = {k: v for k, v in metadata.get("annotations", {}).items() if k != TRACKING}
    return metadata["name"], metadata.get("labels", {}), annotations, value["spec"]


def by_name(values):
    return {name: rest for name, *rest in map(content, values)}


def test_both_render_the_same_vms_or_both_fail(argocd, tmp_path):
    files = {}
    for number, (folder, settings) in enumerate(CASES):
        name = f"case-{number}"
        files[f"{name}/app.yaml"] = application(f"path: {name}/vms, {settings}", name=name)
        files |= {f"{name}/vms/{path}": text for path, text in folder.items()}
    rendering, ours = argocd.render(files), found(commit(tmp_path, files))
    stopped = {file.partition("/")[0] for _, file, _ in ours.faults}
    assert stopped == {name.removeprefix("Application ") for name in rendering.errors}
    for name in rendering.objects.keys() - stopped:
        vms = [machine.value for machine in ours.vms if machine.unit.name == name]
        assert by_name(vms) == by_name(rendering.objects[name]), files[f"{name}/app.yaml"]
