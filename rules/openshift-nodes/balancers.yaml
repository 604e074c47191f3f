version: 1
defaults:
  kinds: [Balancer.openshift]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachineService
  metadata: {name: front, namespace: ocp}
  spec:
    type: LoadBalancer
    selector: {api: prod}
    loadBalancerSourceRanges: [192.168.10.0/24]
    ports:
    - &api {name: api, protocol: TCP, port: 6443, targetPort: 6443}
    - &config {name: config, protocol: TCP, port: 22623, targetPort: 22623}
    - &https {name: https, protocol: TCP, port: 443, targetPort: 443}
    - &http {name: http, protocol: TCP, port: 80, targetPort: 80}
rules:
- id: openshift-balancer-port-missing
  summary: A load balancer service does not pass on a port that the cluster needs.
  each: {port: facts.lacks}
  let:
    listed: spec.ports.exists(entry, entry.port == port.number)
    isBalancer: spec.type == 'LoadBalancer'
  when: port.number > 0 && spec.type != '' && spec.ports.all(entry, entry.protocol != '')
  field: "spec[isBalancer ? 'ports' : 'type']"
  message: >-
    no load balancer passes TCP port {port.number}, for {port.purpose}, to the same port of the nodes:
    {!isBalancer ? 'this service is of the type ' + spec.type
    : listed ? 'here it has another protocol or targetPort' : 'this service does not list it'}
  help: "{isBalancer ? 'list it with protocol TCP and targetPort ' + string(port.number) : 'set `type: LoadBalancer`'}"
  reason: Nodes and clients expect the API on 6443, Ignition on 22623, and routes on 443 and 80.
  remedy: list the port with protocol TCP and the same targetPort, in a service of the type LoadBalancer
  dependsOn: [inventory]
  examples:
    given: &compact
      patch: {}
      files:
        install-config.yaml: |
          apiVersion: v1
          metadata: {name: prod}
          baseDomain: example.com
          platform: {none: {}}
          compute: [{name: worker, replicas: 0}]
      config:
        openshift:
          clusters:
          - installConfig: install-config.yaml
            namespace: ocp
            bootstrap: {role: bootstrap}
            controlPlane: {role: master}
            compute: {role: worker}
      cluster:
      - &master-0
        apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachine
        metadata: {name: master-0, namespace: ocp, labels: {role: master, api: prod}}
        spec: {className: large, imageName: rhcos, storageClass: gold}
      - &master-1 {<<: *master-0, metadata: {name: master-1, namespace: ocp, labels: {role: master, api: prod}}}
      - &master-2 {<<: *master-0, metadata: {name: master-2, namespace: ocp, labels: {role: master, api: prod}}}
    fail:
    - spec: {ports: [*api, *https, *http]}
    - spec: {ports: [*api, *config, *https, {<<: *http, targetPort: 8080}]}
    - spec: {type: ClusterIP}
    pass: {}

- id: openshift-api-balancer-misses-node
  summary: The service for 6443 or 22623 does not select every control plane VM.
  when: size(facts.apiPorts) > 0 && size(facts.missedControlPlane) > 0
  field: spec.selector
  message: >-
    the service for {facts.apiPorts.map(port, string(port)).join(' and ')} does not select the control plane's
    {facts.missedControlPlane}
  reason: A service selects the VMs that have all of its labels, and none if it has no selector.
  remedy: select by a label that the control plane VMs and the bootstrap VM share
  dependsOn: [inventory]
  examples:
    given: *compact
    fail:
    - cluster: [*master-0, *master-1, {<<: *master-0, metadata: {name: master-2, namespace: ocp, labels: {role: master}}}]
    - spec: {selector: null}
    pass: {}

- id: openshift-api-balancer-selects-stranger
  summary: The service for 6443 or 22623 selects a VM that is neither control plane nor bootstrap.
  when: size(facts.apiPorts) > 0 && size(facts.strangers) > 0
  field: spec.selector
  message: >-
    the service for {facts.apiPorts.map(port, string(port)).join(' and ')} also selects {facts.strangers},
    where no API server runs
  reason: A share of all connections would go to a machine that does not answer them.
  remedy: select by a label that only the control plane VMs and the bootstrap VM have
  dependsOn: [inventory]
  examples:
    given: *compact
    fail:
      cluster: [*master-0, *master-1, *master-2, {<<: *master-0, metadata: {name: bastion, namespace: ocp, labels: {api: prod}}}]
    pass: &booting
      cluster:
      - *master-0
      - *master-1
      - *master-2
      - {<<: *master-0, metadata: {name: bootstrap, namespace: ocp, labels: {role: bootstrap, api: prod}}}

- id: openshift-bootstrap-not-balanced
  summary: The bootstrap VM is not behind both 6443 and 22623.
  kinds: [Node.openshift]
  each: {service: facts.missedBy}
  field: metadata.labels
  related: [{label: its selector, object: service, field: spec.selector}]
  message: the API's service "{service.metadata.name}" does not select the bootstrap VM
  reason: Until the control plane is up, only the bootstrap VM serves the API and the nodes' Ignition configs.
  remedy: give it a label that it shares with the control plane VMs, and select by that label
  dependsOn: [inventory]
  examples:
    given: {<<: [*booting, *compact]}
    fail: {spec: {selector: {role: master}}}
    pass: {}

- id: openshift-ingress-balancer-misses-routers
  summary: The service for 443 or 80 selects no VM on which a router runs.
  when: size(facts.ingressPorts) > 0 && size(facts.routers) > 0 && !sets.intersects(facts.selected, facts.routers)
  field: spec.selector
  message: >-
    the service for {facts.ingressPorts.map(port, string(port)).join(' and ')} selects no
    {facts.hasCompute ? 'compute' : 'control plane'} VM
  reason: The routers run on the compute nodes, and on the control plane only if there are none.
  remedy: select the compute VMs, or in a cluster without any the control plane VMs
  dependsOn: [inventory]
  examples:
    given: *compact
    fail:
      cluster: [*master-0, *master-1, *master-2, {<<: *master-0, metadata: {name: worker-0, namespace: ocp, labels: {role: worker}}}]
    pass: {}

- id: openshift-machine-config-exposed
  summary: Port 22623 is open to any source address.
  severity: warning
  when: >-
    22623 in facts.ports && (!has(spec.loadBalancerSourceRanges)
      || spec.loadBalancerSourceRanges.exists(range, range.endsWith('/0')))
  field: spec.loadBalancerSourceRanges
  message: anyone who can reach this load balancer can fetch the nodes' Ignition configs from port 22623
  reason: The machine config server asks for no login, and what it serves includes the cluster's secrets.
  remedy: limit `loadBalancerSourceRanges` to the nodes' network, in a service of its own if the API is public
  dependsOn: [inventory]
  examples:
    given: *compact
    fail:
    - spec: {loadBalancerSourceRanges: null}
    - spec: {loadBalancerSourceRanges: [0.0.0.0/0]}
    pass: {}
