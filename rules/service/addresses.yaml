version: 1
defaults:
  kinds: [VirtualMachineService]
  layer: validation
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachineService
  metadata: {name: web, namespace: team-a}
  spec:
    type: LoadBalancer
    ports: [{name: https, protocol: TCP, port: 443, targetPort: 8443}]
rules:
- id: service-cluster-ip-invalid
  summary: A service's cluster address is not an IP address in canonical form.
  at: spec.clusterIp
  when: >-
    self != 'None' && (behaviours.CanonicalClusterIP ? canonicalIP(self) != self
    : ipFamily(withoutLeadingZeros(self)) == 0)
  message: '"{self}" is not an IP address{canonicalIP(self) == "" ? "" : " in canonical form"}'
  help: >-
    {canonicalIP(self) == '' ? 'give an address without leading zeros, or None'
    : 'write it as ' + canonicalIP(self)}
  denial: {type: Invalid, path: spec.clusterIP}
  fix: {safe: true, when: "canonicalIP(self) != ''", edits: [{set: canonicalIP(self)}]}
  reason: Kubernetes accepts only one spelling of each address, so that all programs read it alike.
  remedy: give an address in its shortest, lower-case form, or None
  examples:
    fail: [{spec: {clusterIp: 10.96.0.020}}, {spec: {clusterIp: "FD00:0:0:0:0:0:0:20"}}]
    pass:
    - spec: {clusterIp: "fd00::20"}
    - apiVersion: vmoperator.vmware.com/v1alpha2
      config: {target: 9.0.0}
      spec: {clusterIp: 10.96.0.020}

- id: service-headless-load-balancer
  summary: A LoadBalancer service is headless.
  at: spec.clusterIp
  when: self == 'None' && spec.type == 'LoadBalancer'
  message: "a LoadBalancer service cannot have clusterIp: None"
  denial: {type: Invalid, path: spec.clusterIP}
  reason: The load balancer forwards to the service's cluster address.
  remedy: remove clusterIp, or use the type ClusterIP
  examples:
    given: {spec: {clusterIp: None}}
    fail: {}
    pass: {spec: {type: ClusterIP}}

- id: service-external-name-with-cluster-ip
  summary: An ExternalName service has a cluster address.
  at: spec.clusterIp
  when: spec.type == 'ExternalName'
  message: "an ExternalName service cannot have clusterIp: {self}"
  denial: {type: Forbidden, path: spec.clusterIP}
  reason: Such a service is only an alias in DNS, and has no address.
  remedy: remove clusterIp
  examples:
    given: {spec: {type: ExternalName, externalName: web.example.com}}
    fail: {spec: {clusterIp: None}}
    pass: {}

- id: service-source-ranges-unused
  summary: A service that is no load balancer has source ranges.
  at: spec.loadBalancerSourceRanges
  when: spec.type != 'LoadBalancer'
  onKey: true
  message: a service of the type "{spec.type}" cannot have loadBalancerSourceRanges
  denial: Forbidden
  reason: Only a load balancer can filter clients by their address.
  remedy: remove the ranges, or use the type LoadBalancer
  examples:
    given: {spec: {loadBalancerSourceRanges: [192.0.2.0/24]}}
    fail: {spec: {type: ClusterIP}}
    pass: {}

- id: service-source-range-invalid
  summary: A source range of a service is not in CIDR notation.
  at: spec.loadBalancerSourceRanges[range]
  when: >-
    cidrFamily(behaviours.StrictSourceRanges ? self.trim() : withoutLeadingZeros(self.trim())) == 0
  message: '"{self}" is not an address with a prefix length'
  denial:
    type: Invalid
    path: "spec.loadBalancerSourceRanges{behaviours.IndexedSourceRanges ? '[' + string(key) + ']' : ''}"
  reason: Each entry is a network, even if it holds one address.
  remedy: write it as 192.0.2.0/24, or as 192.0.2.7/32 for one address
  examples:
    fail: {spec: {loadBalancerSourceRanges: [192.0.2.7]}}
    pass:
    - spec: {loadBalancerSourceRanges: [" 192.0.2.7/24", "2001:db8::/32"]}
    - apiVersion: vmoperator.vmware.com/v1alpha2
      config: {target: 8.0.3}
      spec: {loadBalancerSourceRanges: [192.000.002.0/24]}

- id: service-ip-families-unavailable
  summary: A service chooses IP families where that feature is off.
  features: ["!WorkloadIPv6"]
  at: [spec.ipFamilies, spec.ipFamilyPolicy]
  onKey: true
  message: "{key} needs the feature WorkloadIPv6"
  denial: Forbidden
  reason: Without that feature every service has IPv4 only.
  remedy: remove ipFamilies and ipFamilyPolicy
  dependsOn: [inventory]
  examples:
    given: {apiVersion: vmoperator.vmware.com/v1alpha6, spec: {ipFamilies: [IPv4]}}
    fail: {config: {features: {WorkloadIPv6: false}}}
    pass: {}
