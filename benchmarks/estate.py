"""Writes a repo of overlays and charts to measure on: `python -m benchmarks.estate DIR APPS`.

Each app has a Kustomize base of three VMs with their claims, user data and service, and three
overlays, which one ApplicationSet deploys. There is one chart of runners for every ten apps.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

_CLASSES = {"dev": "best-effort-small", "stage": "best-effort-large", "prod": "guaranteed-large"}

_VM = """\
apiVersion: vmoperator.vmware.com/v1alpha5
kind: VirtualMachine
metadata:
  name: {name}
  labels: {{app: {app}}}
spec:
  className: best-effort-small
  imageName: vmi-0a0044d7c690bcbea
  storageClass: gold
  powerState: PoweredOn
  bootstrap:
    cloudInit:
      rawCloudConfig: {{name: {app}-init, key: user-data}}
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: {name}-data
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {name}-data
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: gold
  resources:
    requests:
      storage: 20Gi
"""
_SHARED = """\
apiVersion: v1
kind: Secret
metadata:
  name: {app}-init
stringData:
  user-data: |
    #cloud-config
    packages: [nginx]
    runcmd:
    - systemctl enable --now nginx
    - echo {app} > /etc/motd
---
apiVersion: vmoperator.vmware.com/v1alpha5
kind: VirtualMachineService
metadata:
  name: {app}
spec:
  type: LoadBalancer
  selector: {{app: {app}}}
  ports:
  - {{name: https, protocol: TCP, port: 443, targetPort: 443}}
"""
_OVERLAY = """\
namespace: {app}-{stage}
resources: [../../base]
patches:
- target: {{kind: VirtualMachine}}
  patch: |
    - {{op: replace, path: /spec/className, value: {size}}}
"""
_SET = """\
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: apps, namespace: argocd}
spec:
  goTemplate: true
  generators:
  - git:
      repoURL: https://git.example.com/infra.git
      revision: main
      directories: [{path: apps/*/overlays/*}]
  template:
    metadata: {name: "{{ index .path.segments 1 }}-{{ .path.basename }}"}
    spec:
      project: vms
      source:
        repoURL: https://git.example.com/infra.git
        targetRevision: main
        path: "{{ .path.path }}"
      destination: {name: supervisor}
      syncPolicy: {automated: {prune: true}, syncOptions: [ServerSideApply=true]}
"""
_APPLICATION = """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: {app}, namespace: argocd}}
spec:
  project: vms
  source: {{repoURL: https://git.example.com/infra.git, targetRevision: main, path: charts/{app}}}
  destination: {{name: supervisor, namespace: {app}}}
  syncPolicy: {{automated: {{prune: true}}, syncOptions: [ServerSideApply=true]}}
"""


def _app(app: str) -> Iterator[tuple[str, str]]:
    machines = (_VM.format(app=app, name=f"{app}-{number}") for number in range(3))
    yield f"apps/{app}/base/kustomization.yaml", "resources: [vms.yaml, shared.yaml]\n"
    yield f"apps/{app}/base/vms.yaml", "---\n".join(machines)
    yield f"apps/{app}/base/shared.yaml", _SHARED.format(app=app)
    for stage, size in _CLASSES.items():
        overlay = _OVERLAY.format(app=app, stage=stage, size=size)
        yield f"apps/{app}/overlays/{stage}/kustomization.yaml", overlay


def _chart(app: str) -> Iterator[tuple[str, str]]:
    machine = _VM.format(app=app, name="runner-{{ $n }}")
    machines = "{{- range $n := until (int .Values.count) }}\n---\n" + machine + "{{- end }}\n"
    yield f"argocd/{app}.yaml", _APPLICATION.format(app=app)
    yield f"charts/{app}/Chart.yaml", f"apiVersion: v2\nname: {app}\nversion: 1.0.0\n"
    yield f"charts/{app}/values.yaml", "count: 5\n"
    yield f"charts/{app}/templates/shared.yaml", _SHARED.format(app=app)
    yield f"charts/{app}/templates/vms.yaml", machines


def write_estate(root: Path, apps: int) -> None:
    files = {".vmgate.yaml": 'target: "9.1"\n', "argocd/apps.yaml": _SET}
    for number in range(apps):
        files.update(_app(f"app{number:03}"))
        if number % 10 == 0:
            files.update(_chart(f"runners{number:03}"))
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("apps", type=int)
    arguments = parser.parse_args()
    write_estate(arguments.folder, arguments.apps)
