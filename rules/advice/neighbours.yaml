version: 1
defaults:
  kinds: [VirtualMachine]
  severity: warning
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: claim-on-two-vms
  summary: Two VMs use a claim that only one can attach.
  at: spec.volumes[volume].persistentVolumeClaim.claimName
  each:
    other: "cluster.isShared('claim/' + self) ? [cluster.otherUser('claim/' + self, metadata.name)] : []"
  let: {claim: "cluster.get('PersistentVolumeClaim', self)"}
  when: >-
    other != null && claim != null
    && claim.?spec.accessModes.orValue(['']).all(mode, mode.startsWith('ReadWriteOnce'))
  message: VM "{other.metadata.name}" uses the claim "{self}" too, and only one VM can attach it
  related:
  - label: the other VM
    object: other
    field: >-
      spec.volumes[other.spec.volumes.map(v, v.?persistentVolumeClaim.claimName.orValue('')).indexOf(self)]
  - {label: its access mode, object: claim, field: spec.accessModes}
  reason: Both VMs are admitted. The one that comes second waits for the disk and does not start.
  remedy: give each VM a claim of its own, or share a ReadWriteMany claim in MultiWriter mode
  examples:
    given:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
      files:
        standby.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: standby, namespace: team-a}
          spec:
            className: small
            imageName: ubuntu-24.04
            storageClass: gold
            volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
    fail:
      cluster:
      - &claim
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data, namespace: team-a}
        spec: {accessModes: [ReadWriteOnce]}
    pass:
      cluster: [{<<: *claim, spec: {accessModes: [ReadWriteMany]}}]

- id: address-used-twice
  summary: Two interfaces on one network have the same static address.
  at: spec.network.interfaces[interface].addresses[address]
  let:
    bare: self.split('/')[0]
    rival: vm.rivalInterface(interfaceIndex, addressMark(self))
  when: rival != null
  message: >-
    interface "{rival.name}" of VM "{rival.vm.metadata.name}" has {bare} too, on the same network
  related:
  - label: the other use
    object: rival.vm
    field: spec.network.interfaces[rival.index].addresses
  reason: Admission looks at one VM at a time, so nothing notices until both guests are up.
  remedy: give one of them another address
  dependsOn: [inventory]
  examples:
    given:
      files:
        web.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec:
            className: small
            imageName: ubuntu-24.04
            storageClass: gold
            network:
              interfaces:
              - {name: eth0, network: {name: backend}, addresses: [192.0.2.10/24]}
    fail:
      spec:
        network: {interfaces: [{name: eth0, network: {name: backend}, addresses: [192.0.2.10/25]}]}
    pass:
      spec:
        network: {interfaces: [{name: eth0, network: {name: lab}, addresses: [192.0.2.10/24]}]}

- id: mac-address-used-twice
  summary: Two interfaces have the same MAC address.
  at: spec.network.interfaces[interface].macAddr
  let:
    rival: vm.rivalInterface(interfaceIndex, macMark(self))
  when: rival != null
  message: interface "{rival.name}" of VM "{rival.vm.metadata.name}" has {self} too
  related:
  - {label: the other use, object: rival.vm, field: "spec.network.interfaces[rival.index].macAddr"}
  reason: Admission does not compare MAC addresses, and a switch delivers to only one of the two.
  remedy: give one of them another MAC address, or leave the field out to have one generated
  examples:
    fail:
      spec:
        network:
          interfaces:
          - &first {name: eth0, macAddr: "00:50:56:00:00:0a"}
          - {name: eth1, macAddr: "00:50:56:00:00:0A"}
    pass:
      spec: {network: {interfaces: [*first, {name: eth1, macAddr: "00:50:56:00:00:0b"}]}}

- id: selector-nearly-matches
  summary: A service's selector matches no known VM, and is one slip away from matching one.
  kinds: [VirtualMachineService]
  at: spec.selector
  let: {near: cluster.nearMatch(self)}
  when: near != null
  field: .[near.key]
  message: >-
    the selector matches no known VM: it asks for {near.key}={self[near.key]}, and
    "{near.owner.metadata.name}" has {near.meant[0]}={near.meant[1]}
  related:
  - label: the near match
    when: near.owner.kind == 'VirtualMachine'
    object: near.owner
    field: metadata.labels[near.meant[0]]
  - label: the near match
    when: near.owner.kind != 'VirtualMachine'
    object: near.owner
    field: spec.template.metadata.labels[near.meant[0]]
  reason: >-
    A service without endpoints is admitted and carries no traffic. A selector that resembles nothing
    in the repo is left alone, since its VMs may not be in Git.
  remedy: spell the label the same way in both places
  examples:
    given:
      kind: VirtualMachineService
      spec:
        {className: null, imageName: null, storageClass: null, type: LoadBalancer,
         ports: [{name: sql, protocol: TCP, port: 5432, targetPort: 5432}]}
      files:
        vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: db, namespace: team-a, labels: {app: postgres, shard: db-1}}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    fail:
    - spec: {selector: {app: postgress}}
    - spec: {selector: {App: postgres, shard: db-1}}
    pass:
    - spec: {selector: {app: postgres}}
    - spec: {selector: {app: redis}}
    - spec: {selector: {app: postgres, shard: db-2}}
