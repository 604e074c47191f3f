version: 1
defaults:
  kinds: [VirtualMachine]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: impossible-name
  summary: A VM refers to an object by a name that no object can have.
  at:
  - spec.className
  - spec.storageClass
  - spec.volumeAttributesClassName
  - spec.volumes[item].persistentVolumeClaim.claimName
  - spec.crypto.encryptionClassName
  - spec.groupName
  - spec.reserved.resourcePolicyName
  - spec.policies[item].name
  - spec.hardware.cdrom[item].image.name
  let:
    meant: possibleName(self)
    kinds: >-
      {'className': 'VirtualMachineClass', 'storageClass': 'StorageClass',
       'claimName': 'PersistentVolumeClaim'}
  # Where the inventory is complete, another rule says that the object does not exist.
  # The operator names the claim of a boot disk after the VM, whose own name may be at fault.
  when: >-
    self != '' && !isDNSSubdomain(self) && !(key in kinds && cluster.lacks(kinds[key], self)) &&
    (key != 'claimName' || written.spec.?volumes.orValue([]).exists(volume,
    volume.?persistentVolumeClaim.claimName.orValue('') == self))
  dependsOn: []
  message: >-
    no object can be named "{self}"{meant == '' ? '' : '; did you mean "' + meant + '"?'}
  consequence: The VM is refused, or it is admitted and waits for that object for ever.
  reason: >-
    An object's name has up to 253 lower-case letters, digits, hyphens and dots. The name that
    vCenter shows for a storage policy or a library item is not the name of its object.
  remedy: &useTheName use the name that `kubectl get` shows
  examples:
    fail:
    - spec: {storageClass: Gold Storage Policy}
    - spec: {className: best_effort_small}
    - spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: DB-Data}}]}
    pass:
    - spec: {storageClass: gold-storage-policy, imageName: Ubuntu 24.04 LTS}
    - spec: {storageClass: "${STORAGE_CLASS}"}

- id: impossible-secret-name
  summary: A VM's bootstrap names a Secret or ConfigMap by a name that no object can have.
  at: spec.bootstrap
  each: {source: vm.bootstrapSources()}
  when: >-
    !isDNSSubdomain(source.name) && !source.kinds.all(each, cluster.lacks(each, source.name))
  field: .[source.namePath]
  dependsOn: []
  # The text is not shown, since it may be the password itself.
  message: no {source.kinds[0]} can have this name
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
  reason: An object's name has up to 253 lower-case letters, digits, hyphens and dots.
  remedy: *useTheName
  examples:
    fail:
      spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db_init, key: user-data}}}}
    pass:
      spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db-init, key: user-data}}}}

- id: name-nearly-matches
  summary: A VM refers to an object that is not known, and is one slip away from one that is.
  severity: warning
  at:
  - spec.className
  - spec.storageClass
  - spec.volumeAttributesClassName
  - spec.volumes[item].persistentVolumeClaim.claimName
  - spec.crypto.encryptionClassName
  - spec.groupName
  - spec.reserved.resourcePolicyName
  let:
    kind: >-
      key == 'claimName' ? 'PersistentVolumeClaim'
      : key == 'className' ? 'VirtualMachineClass'
      : key == 'storageClass' ? 'StorageClass'
      : key == 'groupName' ? 'VirtualMachineGroup'
      : key == 'encryptionClassName' ? 'EncryptionClass'
      : key == 'resourcePolicyName' ? 'VirtualMachineSetResourcePolicy' : 'VolumeAttributesClass'
    meant: cluster.nearName(kind, self)
  when: meant != '' && isDNSSubdomain(self) && !cluster.lacks(kind, self)
  message: no {kind} "{self}" is known; did you mean "{meant}"?
  related:
  - &nearMatch
    label: the near match
    when: cluster.lookup(kind, meant) != null
    object: cluster.lookup(kind, meant)
    field: metadata.name
  reason: &nearReason >-
    The object may exist outside Git, so this is only a warning. Names of a series, such as web-1 and
    web-2, zone-a and zone-b, or large and xlarge, are no slips of each other.
  remedy: &spellAlike spell the name the same way in both places
  dependsOn: [inventory]
  examples:
    given:
      files:
        claim.yaml: |
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: db-data-1, namespace: team-a}
          spec: {accessModes: [ReadWriteOnce], storageClassName: gold, resources: {requests: {storage: 9Gi}}}
    fail:
    - spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-dat-1}}]}
    - spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data1}}]}
    pass:
    - spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data-1}}]}
    - spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data-2}}]}

- id: secret-name-nearly-matches
  summary: A VM's bootstrap names a Secret that is not known, and is one slip away from one that is.
  severity: warning
  at: spec.bootstrap
  each: {source: vm.bootstrapSources()}
  let:
    kind: source.kinds[0]
    meant: cluster.nearName(kind, source.name)
  when: >-
    meant != '' && isDNSSubdomain(source.name)
    && source.kinds.all(each, cluster.lookup(each, source.name) == null)
    && !source.kinds.all(each, cluster.lacks(each, source.name))
  field: .[source.namePath]
  message: no {kind} "{source.name}" is known; did you mean "{meant}"?
  related: [*nearMatch]
  reason: *nearReason
  remedy: *spellAlike
  dependsOn: [inventory]
  examples:
    given:
      files:
        sealed.yaml: |
          apiVersion: bitnami.com/v1alpha1
          kind: SealedSecret
          metadata: {name: db-cloud-init, namespace: team-a}
          spec: {encryptedData: {user-data: AgBy3i4O}}
    fail:
      spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db-cloudinit, key: user-data}}}}
    pass:
    - spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db-cloud-init, key: user-data}}}}
    - spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: web-cloud-init, key: user-data}}}}
