version: 1
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: web, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: invalid-duration
  summary: A duration is not written as Go reads it.
  raisedBy: supervisor
  reason: >-
    The schema takes any string there, but the webhook cannot decode the object and refuses it
    without naming the field.
  remedy: give a number and a unit of ns, us, ms, s, m or h, such as 30s or 1h30m
  examples:
    fail: {spec: {bootOptions: {bootDelay: "30"}}}
    pass: {spec: {bootOptions: {bootDelay: 30s}}}

- id: list-key-missing
  summary: An entry of a list lacks the field that identifies it.
  raisedBy: supervisor
  reason: >-
    Server-side apply merges such a list by that field, and refuses the manifest before the
    webhook can fill in a zero for it.
  remedy: add the field, such as a controller's busNumber
  dependsOn: [inventory]
  examples:
    given: {config: {apply: server}}
    fail: {spec: {hardware: {scsiControllers: [{sharingMode: Physical}]}}}
    pass: {spec: {hardware: {scsiControllers: [{busNumber: 1, sharingMode: Physical}]}}}

- id: controller-bus-beyond-limit
  summary: A volume or CD-ROM asks for a controller on a bus that a VM cannot have.
  raisedBy: supervisor
  reason: >-
    Placement adds whichever controller a device names, and the schema then refuses that controller.
    The server's error is about a list entry that nobody wrote.
  remedy: use bus 0 to 3, or 0 to 1 for IDE
  examples:
    fail:
      spec: {volumes: [{name: data, controllerType: SCSI, controllerBusNumber: 4, unitNumber: 0}]}
    pass:
      spec: {volumes: [{name: data, controllerType: SCSI, controllerBusNumber: 3, unitNumber: 0}]}
