# How the schemas of older releases depart from the CRDs in crds/, which are the newest.
#
# unless    The change holds for each release that lacks this behaviour of releases.yaml.
# roots     The kinds that it concerns, each with the field at which its paths start.
#           A path passes through lists.
# versions  The API versions that it concerns.
# remove    Fields that such a release lacks.
# borrow    Fields that it has as a later version does.
# patch     A JSON merge patch for the schema of a field.
#
# A version that crds/ no longer has takes the schema of the oldest one there. Where the shape of a
# field in a release is not known, the field is left open.

- unless: SysprepNamesRequired
  roots: &vmSpec {VirtualMachine: spec, VirtualMachineReplicaSet: spec.template.spec}
  versions: [v1alpha5]
  patch:
    bootstrap.sysprep.sysprep.userData.fullName: {minLength: null}
    bootstrap.sysprep.sysprep.userData.orgName: {minLength: null}

- unless: CdromOnAnyController
  roots: *vmSpec
  versions: [v1alpha5]
  patch:
    hardware.cdrom.controllerType: {enum: [IDE, SATA]}

- unless: BackportedFields
  roots: *vmSpec
  versions: [v1alpha2]
  remove: [affinity, crypto, groupName, network.interfaces.macAddr]

- unless: BackportedFields
  roots: *vmSpec
  versions: [v1alpha3]
  remove: [affinity, groupName, network.interfaces.macAddr]

- unless: BackportedFields
  roots: *vmSpec
  versions: [v1alpha4]
  remove: [network.interfaces.macAddr]
  borrow:
    bootOptions: v1alpha5
    bootstrap.cloudInit.waitOnNetwork4: v1alpha5
    bootstrap.cloudInit.waitOnNetwork6: v1alpha5
    class: v1alpha5
  patch:
    affinity: &open {type: object, properties: null, x-kubernetes-preserve-unknown-fields: true}
    currentSnapshot: *open

- unless: SnapshotChecks
  roots: {VirtualMachineSnapshot: spec}
  versions: [v1alpha4]
  patch:
    vmRef: *open

- unless: GlobalDNSForCloudInit
  roots: *vmSpec
  versions: [v1alpha2]
  remove:
  - bootstrap.cloudInit.useGlobalNameserversAsDefault
  - bootstrap.cloudInit.useGlobalSearchDomainsAsDefault

- unless: DomainOU
  roots: *vmSpec
  versions: [v1alpha2, v1alpha3]
  remove: [bootstrap.sysprep.sysprep.identification.domainOU]

- unless: OptionalRouteMetric
  roots: *vmSpec
  versions: [v1alpha2]
  patch:
    network.interfaces.routes: {items: {required: [metric, to, via]}}
