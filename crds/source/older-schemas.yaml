# How the schemas of older releases depart from the CRDs in crds/, which are the newest.
#
# unless    The change holds for each release that lacks this behaviour of releases.yaml.
# when      In place of `unless`: it holds for each release that has this behaviour.
# roots     The kinds that it concerns, each with the field at which its paths start.
#           A path passes through lists.
# versions  The API versions that it concerns.
# remove    Fields that such a release lacks.
# borrow    Fields that it has as a later version does.
# replace   The whole schema of a field.
# patch     A JSON merge patch for the schema of a field.
#
# The changes are made in this order. A version that crds/ no longer has takes the schema of the
# oldest one there.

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

- unless: BootDevices
  roots: *vmSpec
  versions: [v1alpha4]
  replace:
    bootOptions.bootOrder:
      description: The types of device to boot from, in order.
      type: array
      items: {type: string, enum: [Disk, Network, CDRom]}
    bootOptions.enterBootSetup:
      description: Whether the VM stops in the firmware's setup when it next boots.
      type: string
      enum: [Enabled, Disabled]
      default: Disabled
  patch:
    bootOptions.firmware: {enum: [BIOS, EFI]}

- unless: AffinityChecks
  roots: *vmSpec
  versions: [v1alpha4]
  replace:
    affinity:
      description: Where the VM is placed, relative to other VMs and to zones.
      type: object
      properties:
        vmAffinity:
          description: The VMs that this one should be placed with.
          type: object
          properties: &vmTermLists
            requiredDuringSchedulingIgnoredDuringExecution: &vmTerms
              description: Terms that select other VMs.
              type: array
              x-kubernetes-list-type: atomic
              items:
                type: object
                required: [topologyKey]
                properties:
                  topologyKey:
                    description: The label that defines "together".
                    type: string
                  labelSelector:
                    description: The VMs that the term is about.
                    type: object
                    x-kubernetes-map-type: atomic
                    properties:
                      matchLabels:
                        description: Labels that must all be present with these values.
                        type: object
                        additionalProperties: {type: string}
                      matchExpressions:
                        description: Conditions on labels, all of which must hold.
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: object
                          required: [key, operator]
                          properties: &requirement
                            key: {description: The label or field to test., type: string}
                            operator: {description: How to test it., type: string}
                            values:
                              description: The values to compare it with.
                              type: array
                              x-kubernetes-list-type: atomic
                              items: {type: string}
            preferredDuringSchedulingIgnoredDuringExecution: *vmTerms
        vmAntiAffinity:
          description: The VMs that this one should be kept apart from.
          type: object
          properties:
            <<: *vmTermLists
            requiredDuringSchedulingPreferredDuringExecution: *vmTerms
            preferredDuringSchedulingPreferredDuringExecution: *vmTerms
        zoneAffinity:
          description: The zones that the VM should be placed in.
          type: object
          properties: &zoneTermLists
            requiredDuringSchedulingIgnoredDuringExecution: &zoneTerms
              description: Terms that select zones.
              type: array
              x-kubernetes-list-type: atomic
              items:
                type: object
                properties:
                  matchExpressions: &zoneRequirements
                    description: Conditions on a zone, all of which must hold.
                    type: array
                    x-kubernetes-list-type: atomic
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        <<: *requirement
                        operator:
                          description: How to test it.
                          type: string
                          enum: [In, NotIn, Exists, DoesNotExist, Gt, Lt]
                  matchFields: *zoneRequirements
            preferredDuringSchedulingIgnoredDuringExecution: *zoneTerms
        zoneAntiAffinity:
          description: The zones that the VM should be kept out of.
          type: object
          properties: *zoneTermLists

- unless: SnapshotChecks
  roots: *vmSpec
  versions: [v1alpha4]
  replace:
    currentSnapshot: &localReference
      description: The snapshot that the VM is to be reverted to.
      type: object
      required: [apiVersion, kind, name]
      properties:
        apiVersion: {description: The API version of the object., type: string}
        kind: {description: The kind of the object., type: string}
        name: {description: The name of the object in this namespace., type: string}

- unless: SnapshotChecks
  roots: {VirtualMachineSnapshot: spec}
  versions: [v1alpha4]
  remove: [vmName]
  replace:
    vmRef: {<<: *localReference, description: The VM to take the snapshot of.}

- unless: ImageCacheProfiles
  roots: {VirtualMachineImageCache: ""}
  versions: [v1alpha3, v1alpha4]
  remove: [spec.locations.profileID]
  patch:
    spec: {required: [providerID, providerVersion]}
    spec.locations:
      x-kubernetes-list-map-keys: [datacenterID, datastoreID]
      items: {required: [datacenterID, datastoreID]}

- when: SysprepTimeZoneRequired
  roots: *vmSpec
  versions: [v1alpha3, v1alpha4]
  patch:
    bootstrap.sysprep.sysprep.guiUnattended: {required: [timeZone]}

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
  versions: [v1alpha2, v1alpha3]
  patch:
    network.interfaces.routes: {items: {required: [metric, to, via]}}
    network.interfaces.routes.metric: {minimum: null}

- unless: ClassReservations
  roots: {VirtualMachineClass: spec}
  versions: [v1alpha1, v1alpha2]
  remove: [reservedProfileID, reservedSlots]

- when: PortProtocolDefault
  roots: {VirtualMachine: spec}
  versions: [v1alpha1]
  patch:
    ports.protocol: {default: TCP}
