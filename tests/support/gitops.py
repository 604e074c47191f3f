"""Parts of GitOps repos, and what `vmgate.sources` makes of a repo."""

import textwrap
from typing import NamedTuple

from vmgate import config, sources


def _indented(text):
    return textwrap.indent(textwrap.dedent(text).strip("\n") + "\n", "  ") if text else ""


def vm(name="web", more="", metadata="", class_name="small"):
    """`className` is on line 6 unless there is `metadata`; `more` starts three lines below."""
    return (
        "apiVersion: vmoperator.vmware.com/v1alpha5\nkind: VirtualMachine\n"
        f"metadata:\n  name: {name}\n{_indented(metadata)}"
        f"spec:\n  className: {class_name}\n  imageName: ubuntu\n  storageClass: gold\n"
        + _indented(more)
    )


def application(source, spec="", name="vms"):
    return (
        f"apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: {name}}}\nspec:\n"
        "  destination: {name: in-cluster, namespace: team-a}\n"
        f"  source: {{repoURL: 'https://git.example.com/vms.git', {source}}}\n{_indented(spec)}"
    )


def flux(path, spec="", name="vms"):
    """`spec` starts on line 7."""
    return (
        "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n"
        f"metadata: {{name: {name}, namespace: flux-system}}\nspec:\n"
        f"  sourceRef: {{kind: GitRepository, name: repo}}\n  path: {path}\n{_indented(spec)}"
    )


def release(spec=""):
    return (
        "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n"
        "metadata: {name: pool, namespace: ci}\nspec:\n"
        "  chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: repo},"
        " reconcileStrategy: Revision}}\n" + _indented(spec)
    )


CHART = {
    "chart/Chart.yaml": "apiVersion: v2\nname: pool\nversion: 1.0.0\n",
    "chart/values.yaml": "class: small\npower: PoweredOn\n",
    "chart/templates/vm.yaml": "{{- /* one VM */ -}}\n"
    + vm("{{ .Release.Name }}", "powerState: {{ .Values.power }}", "", "{{ .Values.class }}"),
}


def probe(value="Up", name="web", metadata=""):
    """A VM whose power state is refused, so that a report shows what arrives, and from where."""
    return vm(name, f"powerState: {value}", metadata)


def probed(report, *keys):
    """For each probe, these of its unit, namespace, name, value, file and line."""
    rows = (
        {"unit": "", **finding, **finding["object"], "value": finding["message"].split('"')[1]}
        for finding in report["findings"]
        if (finding["rule"], finding["path"]) == ("unsupported-value", "spec.powerState")
    )
    return sorted(tuple(row[key] for key in keys) for row in rows)


def not_checked(report):
    return "\n".join(
        f"{unchecked['what']}: {unchecked['why']}" for unchecked in report["not_checked"]
    )


def skipped(report):
    return [entry["file"] for entry in report["skipped_files"]]


class Found(NamedTuple):
    vms: list
    faults: list  # (rule, file, line)
    not_checked: list
    skipped: dict
    incomplete: bool

    def classes(self):
        return sorted((vm.unit.name, vm.value["spec"]["className"]) for vm in self.vms)


def found(root):
    settings = config.load(start=str(root))
    tree, _ = sources.open_tree([str(root)], settings)
    sniffs = {path: sources.sniff(path, tree.read(path)) for path in tree.files}
    layout = sources.discover(tree, settings, sniffs)
    loaded = [sources.load(source, tree) for source in layout.sources]
    manifests = [manifest for each in loaded for manifest in each.manifests]
    parts = [layout, *loaded]
    faults = [(fault, place) for part in parts for fault, place in part.faults]
    faults += [(f, m.origin.locate(f.path)) for m in manifests for f in m.faults]
    return Found(
        [manifest for manifest in manifests if manifest.value.get("kind") == "VirtualMachine"],
        [(fault.rule, place.file, place.line) for fault, place in faults],
        [f"{unchecked.what}: {unchecked.why}" for part in parts for unchecked in part.not_checked],
        dict(skipped for part in parts for skipped in part.skipped),
        any(part.incomplete for part in parts),
    )


def place(manifest, *path):
    location = manifest.origin.locate(path)
    return location.file, location.line
