# The Supervisor releases that vmgate knows, oldest first. Each starts from the one before it.
#
# name        What `target` calls it.
# number      The release that it is, if the name is only its line. With `approximate`, it is a
#             branch that leads to that release, and so it only stands in for it.
# line        The name of the newest release of its line, if that is another. This is what `target`,
#             `since` and `until` mean in a rule.
# stored      The API version in which it stores VM Operator's kinds.
# serves      Kinds, each with its oldest served version. They are served up to the stored one.
#             A kind that no release names here is served as crds/ has it.
# deprecates  The versions that become deprecated, for the kinds whose CRD marks them so.
# features    The features that it adds, each with the capability that turns it on. Null means
#             that only the operator's environment does. They are on, but for those under `unset`.
# doubtful    The features of its preset that a real Supervisor may well have off. An edit that needs
#             one gets a warning, unless the config or a snapshot states it. It is not inherited.
# gains       The behaviours that start with it, each with its meaning. `loses` ends some.
#
# To cut a release, give the last entry the new name and append `- name: latest`.

releases:
- name: "8.0.3"
  stored: v1alpha2
  serves:
    ClusterVirtualMachineImage: v1alpha1
    VirtualMachine: v1alpha1
    VirtualMachineClass: v1alpha1
    VirtualMachineImage: v1alpha1
    VirtualMachinePublishRequest: v1alpha1
    VirtualMachineService: v1alpha1
    VirtualMachineSetResourcePolicy: v1alpha1
    VirtualMachineWebConsoleRequest: v1alpha2
  features:
    AutoVADPBackupRestore: null
    InstanceStorage: null
    PodVMOnStretchedSupervisor: null
    TKGMultipleCL: [MultipleCL_For_TKG_Supported]
  unset: [PodVMOnStretchedSupervisor]
  gains:
    BiosUUIDPrivileged: Only a privileged user may choose the BIOS UUID of a new VM.
    BootstrapFallsBackToConfigMap: A `raw*` bootstrap field reads a ConfigMap if there is no such Secret.
    BootstrapFixedWhileRunning: The bootstrap settings of a running VM cannot change.
    DottedAnnotationPaths: An error names an annotation as `metadata.annotations.KEY`.
    EncryptedClassesInConfigMap: A ConfigMap of the operator lists the classes that encrypt.
    EveryVolumeNeedsClaim: A volume without a claim is refused.
    ImageNameOverwritten: A create replaces a display name in `imageName` with the image's ID.
    LowerCaseResourcePolicyPaths: Errors spell the fields of a resource policy in lower case.
    PlainOptionalFields: A VM cannot tell an empty network reference, or a `false`, from none.
    PortProtocolDefault: The protocol of a v1alpha1 port is TCP by default.
    PublishVersionsListed: The API versions in a publish request must be on a fixed list.
    VPCInOldGroup: The kinds of VPC networking belong to the group `nsx.vmware.com`.
    ZeroTimeZoneKept: A Sysprep `timeZone` of 0 is stored as it is, and not replaced by the default.
    ZoneFixedForEveryone: Not even a privileged user may change the zone label.

- name: "9.0.0"
  line: "9.0"
  stored: v1alpha3
  serves:
    VirtualMachineReplicaSet: v1alpha3
  deprecates: [v1alpha1]
  features:
    BringYourOwnEncryptionKey: [supports_BYOK_encryption, Bring_Your_Own_Key_Provider_Supported]
    FastDeploy: null
    IsoSupport: null
    K8sWorkloadMgmtAPI: null
    SVAsyncUpgrade: null
    UnifiedStorageQuota: null
    VMImportNewNet: null
    VMIncrementalRestore: null
    VMResize: null
    VMResizeCPUMemory: null
    WorkloadDomainIsolation: [Workload_Domain_Isolation_Supported]
  unset: [FastDeploy, SVAsyncUpgrade]
  gains:
    BareInterfaceCrashes: A v1alpha1 interface with neither name nor type crashes the conversion.
    CdromSwitch: A VM can have a CD-ROM only with the feature IsoSupport.
    ClaimZonesLimitPlacement: Placement keeps to the zones that the claims of a VM ask for.
    ClassReservations: A class can name a reserved profile and a number of slots.
    ConfigMapTransportKept: A v1alpha1 `configMapName` is read back as it was written.
    EmptyCommandFails: An empty item in an inline `runcmd` keeps the VM from starting.
    EncryptionChecks: The encryption settings of a VM are checked.
    FailoverFreesInterfaces: The interfaces of a VM that has failed over may change.
    FirstUpdateNotesClass: The operator's first update notes the class, the vCenter and the UUIDs.
    GeneratedIdentifiers: A create fills in the two UUIDs and cloud-init's `instanceID`.
    GlobalDNSForCloudInit: Cloud-init can use the DNS settings of the whole network.
    GuestIDFixedWhileRunning: The guest ID of a running VM cannot change.
    GuestNameChecks: The guest's host name and domain name are checked.
    HardwareVersionLimit: A `minHardwareVersion` that is too new is refused.
    ImageIDLookedUp: An `imageName` that is an ID must exist too.
    ImageReference: A VM refers to its image in `spec.image`, which cannot change.
    IndexedSourceRanges: An error names the index of a load balancer's source range.
    LateBindingRefused: A VM cannot use a claim that waits for its first consumer.
    NamespaceZones: Zones are objects of a namespace.
    NetworkMayComeAndGo: An update may add or remove `network` as a whole.
    OptionalSysprepUserData: Inline sysprep needs no `userData`.
    PausedLabelGuarded: A tenant cannot touch the label that marks a VM as paused.
    PortHasOneOwner: A VM cannot take over the network port of another.
    PowerOnChecks: An annotation can keep a VM from being powered on.
    PrivilegedUsersAlwaysCount: The configured privileged users count without the feature AutoVADPBackupRestore.
    PublicKeysSuffice: A Secret with `ssh-public-keys` needs no `user-data`.
    PublishFromV1alpha3: The source of a publish request may be in v1alpha3.
    RestoreAnnotationsGuarded: A tenant cannot mark a VM as restored, imported or failed over.
    ServiceNameStartsWithLetter: The name of a service cannot start with a digit.
    StrictSourceRanges: A source range of a load balancer cannot have leading zeros.
    SysprepTimeZoneRequired: From v1alpha3, sysprep's `timeZone` is a required field.
    UUIDsFixed: The BIOS UUID and the instance UUID cannot change.
    VAppSectionRequired: A VM with vApp properties stays off if its image has no vApp section.
  loses:
  - BootstrapFallsBackToConfigMap
  - DottedAnnotationPaths
  - ImageNameOverwritten
  - LowerCaseResourcePolicyPaths
  - PlainOptionalFields
  - PortProtocolDefault
  - VPCInOldGroup

- name: "9.0"
  number: 9.0.1
  doubtful: [MutableNetworks]
  stored: v1alpha4
  serves:
    VirtualMachineClassInstance: v1alpha4
    VirtualMachineGroup: v1alpha4
    VirtualMachineGroupPublishRequest: v1alpha4
    VirtualMachineImageCache: v1alpha3
    VirtualMachineSnapshot: v1alpha4
  features:
    ImmutableClasses: [supports_VM_service_immutable_VM_classes]
    InventoryContentLibrary: [supports_inventory_content_library]
    MutableNetworks: [supports_VM_service_mutable_networks]
    VMGroups: [supports_VM_service_VM_groups]
    VMPlacementPolicies: [supports_VM_service_VM_placement_policies]
    VMSnapshots: [supports_VM_service_VM_snapshots]
  unset: [ImmutableClasses]
  gains:
    BootOptionChecks: Boot options that contradict each other are refused.
    CanonicalClusterIP: The cluster address of a service must be in canonical form.
    CheckAnnotationsGuarded: A tenant cannot touch the annotations that hold back a VM.
    ClasslessVMsEditable: An update that leaves `className` empty is not checked for a class.
    ClusterModuleChecks: The annotation that names a cluster module is checked.
    DomainOU: Sysprep can name the organisational unit of a domain.
    GatewayAcceptsNone: A gateway may be `None`.
    InterfacesRestored: An update in v1alpha1 gets the stored interfaces back, whatever it lists.
    ListedInterfacesCompleted: Interfaces get their default network in spite of `no-default-nic`.
    OptionalRouteMetric: A route needs no `metric`.
    PowerTimeChecked: The annotation that delays a change of power state must be a time.
    ProtectedAnnotationsGuarded: A tenant cannot touch the annotations that delay power or deletion.
    PublishFromV1alpha4: The source of a publish request may be in v1alpha4.
    QuotaByPolicyID: A StoragePolicyQuota assigns a storage class by the ID of its policy.
    RouteAcceptsDefault: The destination of a route may be `default`.
    SchemaUpgrade: The operator marks each VM with its build and its stored version.
    SkipValidation: An annotation lets a privileged user past the validating webhook.
  loses:
  - CdromSwitch
  - LateBindingRefused

- name: "9.1.0"  # the tag
  line: "9.1"
  stored: v1alpha5
  serves:
    VirtualMachineGroup: v1alpha2
    VirtualMachineGroupPublishRequest: v1alpha5
    VirtualMachineSnapshot: v1alpha5
  deprecates: [v1alpha3, v1alpha4]
  features:
    AllDisksArePVCs: [supports_vm_service_all_disks_are_pvcs]
    GuestCustomizationVCDParity: [supports_guest_customization_vcd_parity]
    VMSharedDisks: [supports_shared_disks_with_VM_service_VMs]
    VMWaitForFirstConsumerPVC: [supports_VM_service_WFFC_PVC]
    VSpherePolicies: [supports_iaas_compute_policies]
  gains:
    AffinityChecks: A VM's group and affinity are checked, and its affinity cannot change.
    BackportedFields: Older API versions have `affinity`, `groupName` and `macAddr` too.
    BiosUUIDChecked: The format of a BIOS UUID is checked.
    BootDevices: The boot order lists devices, and the firmware is spelt in lower case.
    BootOptionsFixedWhileRunning: The boot options of a running VM cannot change.
    BootOrderChecks: The boot order must name devices that the VM has.
    BootstrapProviderFixed: A tenant cannot remove or replace the bootstrap provider.
    CdromCondition: A condition says whether the CD-ROMs of a VM are as specified.
    CdromsMatchedByName: A running VM cannot swap one CD-ROM for another.
    CdromUnderHardware: An error names a CD-ROM under `hardware`.
    ClaimCheckedBeforeAttach: An unbound claim needs a storage class that the operator can have bound.
    ClaimUsedOnce: Two volumes of a VM cannot name one claim.
    ControllersInSpec: A VM lists its controllers, and a create adds the two for IDE.
    FeatureUpgrade: The operator backfills a VM for each feature, and marks which it has done.
    GatewayFromSubnet: An interface with static addresses and no gateway gets its subnet's.
    GroupMemberChecks: A group cannot repeat a member or contain itself.
    GroupPlacesMembers: A new VM waits until its group has linked and placed it.
    GroupPublishChecks: A group publish request and its parts are checked.
    HardwareVersion22: The newest hardware version is 22, not 21.
    ImageCacheProfiles: Each location of an image cache names a storage profile.
    ImageRegistryV1alpha2: A publish request may name the image registry's v1alpha2.
    IsoNeedsFastDeploy: Only with the feature FastDeploy is an empty VM made from an ISO image.
    NetworkVersionParsed: The `apiVersion` of a network reference must be well formed.
    PartialReferencesCompleted: A network reference gets whichever of group and kind it lacks.
    PortReservesAddress: The port of a VPC reserves the first of its interface's addresses.
    PowerOnCheckHoldsVM: A VM that a power-on check holds back does not count as running.
    ProxyAnnotationsGuarded: A tenant cannot touch the annotations of the management proxy.
    PublishFromV1alpha5: The source of a publish request may be in v1alpha5.
    PublishQuotaGuarded: A tenant cannot touch the quota annotations of a publish request.
    SkipValidationForTenants: The annotation that skips validation works for a tenant too.
    SnapshotChecks: Snapshots, and reverting to them, are checked.
    SubnetDecidesDHCP: An interface on a subnet with DHCP uses that, even if it has static addresses.
    UnplacedVolumeUnshared: A volume without a controller type counts as not shared.
    VAppValuesChecked: Each vApp value is parsed as the type of its property.
    VolumeChangeChecks: Fixed volumes cannot be removed, and the slot of a volume cannot change.
  loses:
  - BareInterfaceCrashes
  - BiosUUIDPrivileged
  - BootstrapFixedWhileRunning
  - EncryptedClassesInConfigMap
  - EveryVolumeNeedsClaim
  - FirstUpdateNotesClass
  - ProtectedAnnotationsGuarded
  - PublishFromV1alpha4
  - SysprepTimeZoneRequired
  - ZeroTimeZoneKept
  - ZoneFixedForEveryone

- name: "9.1"  # the release branch, which is past the tag
  number: 9.1.1
  approximate: true
  features:
    VMAffinityDuringExecution: [supports_VM_service_VM_affinity_during_execution]
  gains:
    OnlyAffinityLabelsTagged: A VM is tagged only with the labels that its own affinity terms name.

- name: latest
  stored: v1alpha6
  serves:
    ConfigTarget: v1alpha1
    VirtualMachineConfigOptions: v1alpha1
    VirtualMachineConfigPolicy: v1alpha1
    VirtualMachineGuestOptions: v1alpha1
    VirtualMachineReservedProfile: v1alpha6
  features:
    ExtensionCompatConstraint: [supports_extension_compat_constraint]
    PerNamespaceNetworkProvider: [supports_per_namespace_network_provider]
    StoragePolicyMutability: [supports_VM_PVC_storage_policy_mutability]
    TelcoVMServiceAPI: [supports_telco_vm_service_api]
    VMVlanSubinterface: [supports_vm_service_vlan_subinterface]
    VirtualMachineConfigPolicy: [supports_vm_service_vm_config_policy]
    WorkloadIPv6: [supports_workload_ipv6]
    WorkloadNetworkConfiguration: [supports_workload_network_configuration]
  unset: [PerNamespaceNetworkProvider]
  gains:
    AdvancedRestored: An update in an older version gets the stored `advanced` settings back.
    CdromOnAnyController: The schema lets a CD-ROM name any type of controller.
    ControllerConflictChecks: A VM's controllers are held against those of its class and image.
    DHCPCanBeRefused: An interface can turn down the DHCP of its subnet by setting `dhcp4` to false.
    DisabledNetworkCompleted: The interfaces of a disabled network get their default network too.
    GuestSettingsRestored: An update in v1alpha1 keeps an empty `network` and all of `linuxPrep`.
    NetworkProviderChecks: A network reference must belong to the namespace's provider.
    SnapshotLabelRestored: The VM label of a snapshot must be right, and is put back.
    SnapshotNameRestored: An update in an older version keeps the stored `currentSnapshotName`.
    StoragePolicyRequired: A storage class must name a storage policy that exists.
    SysprepNamesRequired: Sysprep's `fullName` and `orgName` cannot be empty.
    TelcoFeatureBit: The annotation that marks a VM as upgraded has a fourth bit.
    UnclaimedVolumesFixed: A volume that has a slot and no claim cannot be removed.
  loses: [PublishVersionsListed, UnplacedVolumeUnshared]
