"""Small manifests, and a check of them through the library."""

import vmgate
from tests.support.repos import write
from vmgate.rules.files.examples import as_yaml
from vmgate.values import merge_patch

ZONE = "topology.kubernetes.io/zone"


def manifest(api_version, kind, name, spec, **metadata):
    metadata = {"name": name, "namespace": "team-a", **metadata}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def vm(name="db", version=6, zone=None, labels=None, annotations=None, **spec):
    basics = {"className": "small", "imageName": "ubuntu", "storageClass": "gold"}
    labels = {**(labels or {}), **({ZONE: zone} if zone else {})}
    metadata = {k: v for k, v in (("labels", labels), ("annotations", annotations)) if v}
    api_version = f"vmoperator.vmware.com/v1alpha{version}"
    return manifest(api_version, "VirtualMachine", name, merge_patch(basics, spec), **metadata)


def vm_class(name="small", cpus=2, memory="4Gi", devices=None, **spec):
    hardware = {"cpus": cpus, "memory": memory, **({"devices": devices} if devices else {})}
    spec = {"hardware": hardware, **spec}
    return manifest("vmoperator.vmware.com/v1alpha6", "VirtualMachineClass", name, spec)


def policy(zone="zone-a", **spec):
    binding = {"zone": zone, "syncMode": "Disabled", "vmClassMode": "AsConfig"}
    spec = merge_patch(binding, spec)
    return manifest("vim.vmware.com/v1alpha1", "VirtualMachineConfigPolicy", zone, spec)


def zone(name):
    api_version = "topology.tanzu.vmware.com/v1alpha1"
    spec = {"availabilityZoneReference": {"apiVersion": api_version, "name": name}}
    return manifest(api_version, "Zone", name, spec)


def image(**status):
    found = manifest("vmoperator.vmware.com/v1alpha6", "VirtualMachineImage", "vmi-1", {})
    return {**found, "status": {"name": "ubuntu", **status}}


def claim(name, mode="ReadWriteOnce"):
    spec = {"accessModes": [mode], "resources": {"requests": {"storage": "1Gi"}}}
    kind = {"volumeMode": "Block", "storageClassName": "gold"}
    return manifest("v1", "PersistentVolumeClaim", name, spec | kind)


def volume(name, claim_name=None, **fields):
    return {"name": name, "persistentVolumeClaim": {"claimName": claim_name or name}, **fields}


class Repo:
    """Files are given as `name=object`, a list of objects, or text, and become `name.yaml`."""

    def __init__(self, root):
        self.root = root / "new"
        self.old = root / "old"

    def check(self, base=None, config=None, **files):
        settings = merge_patch({"target": "latest", "apply": "server"}, config or {})
        write(self.root, {".vmgate.yaml": as_yaml(settings), **_texts(files)})
        if base:
            write(self.old, _texts(base))
        self.report = vmgate.check(
            [str(self.root)],
            config=str(self.root / ".vmgate.yaml"),
            base=str(self.old) if base else None,
        ).to_dict()
        return self.report["findings"]

    def line(self, place):
        """The file's name and the text of the line that a finding, or a related place, is on."""
        name = place["file"].rpartition("/")[2]
        folder = self.root if (self.root / name).exists() else self.old
        return name, (folder / name).read_text().splitlines()[place["line"] - 1].strip()


def _texts(files):
    def text(content):
        if isinstance(content, str):
            return content
        return as_yaml(*content) if isinstance(content, list) else as_yaml(content)

    return {name if "." in name else f"{name}.yaml": text(files[name]) for name in files}


def grades(findings):
    return [(finding["rule"], finding["severity"]) for finding in findings]
