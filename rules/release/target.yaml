version: 1
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: needs-newer-release
  summary: No target is set, and the repo uses something that older Supervisors lack.
  kinds: ["*"]
  layer: manifest
  severity: warning
  once: true
  only: "!targetIsSet"
  at:
  - "[item]"
  - spec.volumes[item].controllerType
  - spec.volumes[item].controllerBusNumber
  - spec.volumes[item].unitNumber
  - spec.hardware.cdrom[item].controllerType
  when: >-
    key == 'apiVersion' ? self in ['vmoperator.vmware.com/v1alpha6', 'vim.vmware.com/v1alpha1']
    : itemIndex != key && object.kind == 'VirtualMachine'
  message: >-
    no target is set, so "latest" is assumed, and
    {key == 'apiVersion' ? self + ' is in no release branch yet' : 'slot fields need 9.1'}
  reason: >-
    Without a target, vmgate judges by the newest VM Operator with nearly every feature on. Slot
    fields came with 9.1; v1alpha6 and config policies are newer than that.
  remedy: 'set `target` in .vmgate.yaml to the release that you run: latest, "9.1", "9.0" or "8.0.3"'
  dependsOn: [inventory]
  examples:
    given: {config: {target: null}}
    fail:
    - apiVersion: vmoperator.vmware.com/v1alpha6
    - spec: {volumes: [{name: data, controllerType: NVME, persistentVolumeClaim: {claimName: db}}]}
    pass:
    - apiVersion: vmoperator.vmware.com/v1alpha3
    - apiVersion: vmoperator.vmware.com/v1alpha6
      config: {target: latest}
