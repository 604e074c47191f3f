"""A small Argo CD repo with one VM that has a volume. The real Argo CD is in `argocd_sync.py`."""

from tests.support.repos import write

APPLICATION = """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  source: {repoURL: https://git.example.com/infra.git, path: vms}
  destination: {namespace: shop}
"""
APPLICATION_SET = """\
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: shop}
spec:
  generators:
  - list: {elements: [{name: dev}, {name: prod}]}
  template:
    metadata: {name: '{{name}}'}
    spec:
      source: {repoURL: https://git.example.com/infra.git, path: vms}
      destination: {namespace: '{{name}}'}
      syncPolicy:
        syncOptions:
        - CreateNamespace=true  # needed
"""
VOLUMES_LINE = 9
CLUSTER = """\
apiVersion: vmoperator.vmware.com/v1alpha5
kind: ClusterVirtualMachineImage
metadata: {name: vmi-0123456789abcdef0}
status:
  name: ubuntu
  disks: [{name: boot, controllerType: SCSI, controllerBusNumber: 0, unitNumber: 0}]
"""


def application(*options):
    return APPLICATION + f"  syncPolicy:\n    syncOptions: [{', '.join(options)}]\n"


def machine(version="v1alpha3", *, name="db", sync_options="", beside=""):
    annotations = f"argocd.argoproj.io/sync-options: '{sync_options}'" if sync_options else ""
    return f"""\
apiVersion: vmoperator.vmware.com/{version}
kind: VirtualMachine
metadata: {{name: {name},
  annotations: {{{annotations}}}}}
spec:
  className: small
  imageName: vmi-0123456789abcdef0
  storageClass: gold
  volumes:{beside}
  - {{name: data, persistentVolumeClaim: {{claimName: {name}-data}}}}
"""


def repo(root, app=APPLICATION, vm=None, config="", target="9.1"):
    config = f"target: '{target}'\ncluster: {{files: [cluster.yaml]}}\n{config}"
    files = {".vmgate.yaml": config, "cluster.yaml": CLUSTER, "app.yaml": app}
    return write(root, {**files, "vms/db.yaml": vm or machine()})
