"""vmgate's side of a comparison with the real Argo CD."""

import yaml

from tests.support import gitops, in_process, repos
from tests.support.argocd_sync import URL, label

ORIGIN = "https://git.example.com/vms.git"
TRACKING = "argocd.argoproj.io/tracking-id"


def text(*documents):
    return yaml.safe_dump_all(documents, sort_keys=False)


def machine(name="web", annotations=None, **metadata):
    if annotations:
        metadata["annotations"] = annotations
    return {
        "apiVersion": "vmoperator.vmware.com/v1alpha5",
        "kind": "VirtualMachine",
        "metadata": {"name": name, **metadata},
        "spec": {"className": "small", "imageName": "ubuntu", "storageClass": "gold"},
    }


def application(name="shop", path="vms", *, finalizers=(), namespace="team-a", source=None, **spec):
    return {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "metadata": {"name": name, "namespace": "argocd"}
        | ({"finalizers": list(finalizers)} if finalizers else {}),
        "spec": {
            "project": "default",
            "destination": {"name": "supervisor", "namespace": namespace},
            "source": {"repoURL": ORIGIN, "targetRevision": "main", "path": path, **(source or {})},
            **spec,
        },
    }


def application_set(generators, template, **spec):
    del template["metadata"]["namespace"]
    template = {"metadata": template["metadata"], "spec": template["spec"]}
    return {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "ApplicationSet",
        "metadata": {"name": "shop", "namespace": "argocd"},
        "spec": {"generators": generators, "template": template, **spec},
    }


def report(root, files, base=None):
    """vmgate's report on a new repo with these files, and with `base` as its last commit."""
    root.mkdir()
    repos.commit(root, {name: content.encode() for name, content in (base or {}).items()})
    origin = URL.search("".join((files | (base or {})).values()))[0]
    repos.git(root, "remote", "add", "origin", origin)
    repos.git(root, "rm", "-r", "--quiet", "--ignore-unmatch", ".")
    repos.write(root, {name: content.encode() for name, content in files.items()})
    repos.git(root, "add", "--all")
    return in_process.report(root, "--base", "HEAD" if base else "none")


def objects_with(findings):
    return {label(f["object"]["kind"], f["object"]) for f in findings if f.get("object")}


def assert_same_rendering(rendering, root, files, sync_failed=False):
    """Both fail, or both give each Application the same VMs. Returns vmgate's findings."""
    findings = report(root, files)["findings"]
    shown = "\n".join(f"# {name}\n{content}" for name, content in files.items())
    if rendering.errors:
        # What a setting of Argo CD itself could allow is a warning that names the assumption.
        stops = [f for f in findings if f["severity"] == "error" or f.get("assumes")]
        assert stops, f"vmgate misses {rendering.errors}\n{shown}"
        return findings
    refusals = [f["message"] for f in findings if (f["stage"], f["severity"]) == ("read", "error")]
    if refusals and sync_failed:
        return findings
    assert not refusals, f"Argo CD renders this, but vmgate says {refusals}\n{shown}"
    real = {
        (name, label(each["kind"], each["metadata"])): _content(each)
        for name, objects in rendering.objects.items()
        for each in objects
        if each["kind"] == "VirtualMachine"
    }
    ours = {
        (vm.unit.name, _label(vm)): _content(vm.value)
        for vm in gitops.found(root).vms
        if vm.unit.deployer == "argocd" and not _is_hook(vm.value)
    }
    assert ours == real, f"vmgate: {ours}\nArgo CD: {real}\n{shown}"
    return findings


def _is_hook(value):
    """Argo CD does not compare hooks with the cluster, so its rendering lacks them."""
    return {"argocd.argoproj.io/hook", "helm.sh/hook"} & set(
        value["metadata"].get("annotations", ())
    )


def _label(manifest):
    metadata = {"namespace": manifest.unit.namespace} | manifest.value["metadata"]
    return label(manifest.value["kind"], metadata)


def _content(value):
    metadata = value["metadata"]
    annotations = {k: v for k, v in (metadata.get("annotations") or {}).items() if k != TRACKING}
    return value["apiVersion"], metadata.get("labels") or {}, annotations, value["spec"]
