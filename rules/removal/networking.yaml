version: 1
defaults:
  layer: removal
  at: metadata.name
  approvable: true
  params: {acknowledged: []}  # the suppress stage reads it
  warnWhen: "!(fate.deletes && fate.certain)"
  assumes: "{fate.assumes}"
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a, labels: {app: db}}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
    network:
      interfaces:
      - {name: eth0, network: {apiVersion: crd.nsx.vmware.com/v1alpha1, kind: Subnet, name: backend}}
rules:
- id: subnet-removed
  summary: A change deletes a Subnet or a SubnetSet that a VM still uses.
  kinds: [Subnet.crd.nsx.vmware.com, SubnetSet.crd.nsx.vmware.com]
  let:
    machines: >-
      cluster.known('VirtualMachine').filter(machine,
      machine.?spec.network.interfaces.orValue([]).exists(each, each.?network.name.orValue('') == self &&
      each.network.?kind.orValue('') in (object.kind == 'Subnet' ? ['Subnet'] : ['SubnetSet', '']))
      && vm.isOutlastedBy(machine))
  when: fate.deletes && size(machines) > 0
  message: >-
    this change {fate.verb} the {object.kind} "{self}", which VM "{machines[0].metadata.name}" uses:
    {fate.reason}
  help: >-
    {fate.steps == '' ? 'keep it' : fate.steps}; if it is meant to go, take the VMs off it in an
    earlier change
  related:
  - {label: used here, object: "machines[0]", field: spec.network.interfaces}
  consequence: >-
    The deletion is refused while a port uses it, so the sync fails. The line shown is that of the base revision.
  reason: >-
    The NSX operator refuses to delete a Subnet or a SubnetSet that has ports. The deployer keeps
    failing, and a VM that is created later has no network once the deletion is through.
  remedy: keep the network, or approve its deletion with the commit trailer `Vmgate-Approve`
  examples:
    given:
      old: {}
      oldFiles:
        subnet.yaml: |
          apiVersion: crd.nsx.vmware.com/v1alpha1
          kind: Subnet
          metadata: {name: backend, namespace: team-a}
    fail: {}
    pass: {files: {}}

- id: service-removed
  summary: A change deletes a VirtualMachineService whose VMs stay.
  kinds: [VirtualMachineService]
  severity: warning
  let:
    id: "(has(metadata.namespace) ? metadata.namespace + '/' : '') + self"
    selector: spec.?selector.orValue({})
    machines: >-
      cluster.known('VirtualMachine').filter(machine,
      selector.all(label, machine.metadata.?labels[label].orValue(null) == selector[label])
      && vm.isOutlastedBy(machine))
  when: fate.deletes && size(selector) > 0 && size(machines) > 0
  message: >-
    this change {fate.verb} the service "{self}", which selects VM "{machines[0].metadata.name}":
    {fate.reason}
  help: >-
    {fate.steps == '' ? '' : fate.steps + '; '}if it is meant to go, end a commit message with
    `Vmgate-Approve: {id}`
  related:
  - {label: selected here, object: "machines[0]", field: metadata.labels}
  consequence: Clients lose the service's address. The line shown is that of the base revision.
  reason: A service gives up its addresses when it is deleted, and one that is created anew may get others.
  remedy: keep the service, or approve its deletion with the commit trailer `Vmgate-Approve`
  examples:
    given:
      old: {}
      oldFiles:
        service.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineService
          metadata: {name: db, namespace: team-a}
          spec:
            type: LoadBalancer
            selector: {app: db}
            ports: [{name: sql, protocol: TCP, port: 5432, targetPort: 5432}]
    fail: {}
    pass: {metadata: {labels: {app: cache}}}
