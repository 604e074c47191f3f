version: 1
sample:
  apiVersion: vmoperator.vmware.com/v1alpha1
  kind: VirtualMachine
  metadata: {name: web, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: interface-crashes-conversion
  summary: A v1alpha1 interface has neither a network name nor a network type.
  raisedBy: supervisor
  reason: >-
    On 9.0 the conversion webhook crashes on such an interface, so the request fails without naming
    a field.
  remedy: set `networkType` to that of the Supervisor's network, or remove `networkInterfaces`
  examples:
    given: {config: {target: "9.0"}}
    fail: {spec: {networkInterfaces: [{ethernetCardType: vmxnet3}]}}
    pass:
    - spec: {networkInterfaces: [{networkType: nsx-t}]}
    - {spec: {networkInterfaces: [{ethernetCardType: vmxnet3}]}, config: {target: "9.1"}}
