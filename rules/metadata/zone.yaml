version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: zone-not-found
  summary: The zone label names no zone that the VM can use.
  changed: metadata.labels
  at: &zone-label metadata.labels['topology.kubernetes.io/zone']
  let:
    zoneKind: &zone-kind >-
      behaviours.NamespaceZones
      && (features.WorkloadDomainIsolation || !('cluster.x-k8s.io/cluster-name' in labels))
      ? 'Zone' : 'AvailabilityZone'
    others: cluster.known(zoneKind).map(zone, zone.metadata.name)
  when: self != '' && oldLabels[?key].orValue('') == '' && cluster.lacks(zoneKind, self)
  denial: &denial {type: Invalid, path: "metadata.labels[topology.kubernetes.io/zone]"}
  explainedByHistory: unless-mended
  message: >-
    the {zoneKind == 'Zone' ? 'namespace' : 'cluster'} has no {zoneKind} "{self}"
  help: >-
    {size(others) > 0 ? 'use one of ' + others.join(', ') + ', or ' : ''}remove the label to have a zone chosen
  reason: The label pins the VM to a zone, which must be assigned to its namespace.
  remedy: name a zone that `kubectl get zones` lists, or remove the label to have one chosen
  dependsOn: [inventory]
  examples:
    given: {metadata: {labels: {topology.kubernetes.io/zone: zone-a}}}
    fail:
      config: {cluster: {complete: true}}
      spec: {imageName: null, image: {kind: VirtualMachineImage, name: vmi-0a1b2c3d4e5f60718}}
    pass:
      cluster:
      - &zone
        apiVersion: topology.tanzu.vmware.com/v1alpha1
        kind: Zone
        metadata: {name: zone-a, namespace: team-a}

- id: zone-being-deleted
  summary: A tenant pins a VM to a zone that is being deleted.
  changed: metadata.labels
  exempt: privileged
  at: *zone-label
  let:
    zoneKind: *zone-kind
    found: cluster.lookup('Zone', self)
  when: >-
    self != '' && found != null && has(found.metadata.deletionTimestamp)
    && oldLabels[?key].orValue('') == '' && zoneKind == 'Zone'
  denial: *denial
  explainedByHistory: unless-mended
  message: the zone "{self}" is being removed from the namespace
  related: [{label: marked for deletion, object: found, field: metadata.deletionTimestamp}]
  reason: A zone can go only once it is empty, so it takes no new VMs.
  remedy: name another zone, or remove the label to have one chosen
  dependsOn: [inventory]
  examples:
    given:
      metadata: {labels: {topology.kubernetes.io/zone: zone-a}}
      cluster:
      - <<: *zone
        metadata: {name: zone-a, namespace: team-a, deletionTimestamp: "2026-01-01T00:00:00Z"}
    fail: {}
    pass: {config: {privileged: true}}

- id: zone-changed
  summary: The zone label of an existing VM is changed or removed.
  operations: [update]
  changed: metadata.labels
  let:
    before: oldLabels[?'topology.kubernetes.io/zone'].orValue('')
    after: labels[?'topology.kubernetes.io/zone'].orValue('')
  when: before != '' && after != before && (user == 'tenant' || behaviours.ZoneFixedForEveryone)
  field: *zone-label
  denial: *denial
  message: >-
    the VM is in the zone {before == '(chosen by placement)' ? 'that placement chose' : '"' + before + '"'}, and
    {after == '' ? 'its label cannot be removed' : 'cannot move to "' + after + '"'}
  reason: A VM stays in the zone in which it was placed.
  remedy: >-
    restore the old label (client-side apply removes the operator's too if `labels` goes, so keep
    `labels: {}`), or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given: {old: {metadata: {labels: {topology.kubernetes.io/zone: zone-a}}}}
    fail:
    - metadata: {labels: {topology.kubernetes.io/zone: zone-b}}
    - metadata: {labels: {app: db}}
    pass:
      metadata: {labels: {topology.kubernetes.io/zone: zone-b}}
      config: {privileged: true}
