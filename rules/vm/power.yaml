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
- id: created-suspended
  summary: A new VM is to be suspended.
  operations: [create]
  at: spec.powerState
  when: self == 'Suspended'
  denial: Invalid
  explainedByHistory: always
  message: a new VM cannot be suspended
  reason: Suspending saves the memory of a running VM, and a new one has not run.
  remedy: create the VM powered on or off, and suspend it in a later change
  examples:
    given: {spec: {powerState: Suspended}}
    fail: {}
    pass: {old: {}}

- id: suspended-while-off
  summary: A VM that is powered off is to be suspended.
  changed: spec.powerState
  operations: [update]
  at: spec.powerState
  when: self == 'Suspended' && oldSpec.?powerState.orValue('') == 'PoweredOff'
  denial: Invalid
  message: the VM is powered off and cannot be suspended
  reason: Suspending saves the memory of a running VM.
  remedy: leave it powered off, or power it on in one change and suspend it in the next
  examples:
    given: {spec: {powerState: Suspended}}
    fail: {old: {spec: {powerState: PoweredOff}}}
    pass: {old: {spec: {powerState: PoweredOn}}}

- id: power-state-removed
  summary: An apply removes the power state of an existing VM.
  operations: [update]
  when: "!has(spec.powerState)"
  field: spec.powerState
  denial: Invalid
  message: this apply leaves the VM without a powerState; it was {oldSpec.?powerState.orValue('unset')}
  reason: The default applies only to a new VM. Once a manifest has had the field, dropping it removes the value.
  remedy: write the power state that the VM should have
  examples:
    given: {old: {spec: {powerState: PoweredOff}}}
    fail: {spec: {}}
    pass: {spec: {powerState: PoweredOn}}

- id: restart-on-create
  summary: A new VM is asked to restart.
  operations: [create]
  at: spec.nextRestartTime
  denial: Invalid
  explainedByHistory: always
  message: a new VM cannot have a nextRestartTime
  fix: {safe: false, edits: [{remove: true}]}
  reason: Only a VM that is running can restart.
  remedy: remove the field
  examples:
    fail: {spec: {nextRestartTime: now}}
    pass: {}

- id: hardware-version-too-new
  summary: "`minHardwareVersion` is above the newest version that the Supervisor knows."
  behaviours: [HardwareVersionLimit]
  at: spec.minHardwareVersion
  let:
    newest: "behaviours.HardwareVersion22 ? 22 : 21"
  # The server compares only the low byte.
  when: self % 256 > newest
  denial: Invalid
  message: hardware version {self} is above the newest, {newest}
  help: use a version from 13 to {newest}
  reason: The Supervisor cannot upgrade a VM to a version that it does not know.
  remedy: use a version from 13 to 22, or to 21 before release 9.1
  examples:
    fail:
    - spec: {minHardwareVersion: 23}
    - &on-9
      apiVersion: vmoperator.vmware.com/v1alpha3
      config: {target: "9.0"}
      spec: {minHardwareVersion: 22}
    pass:
    - spec: {minHardwareVersion: 22}
    - {<<: *on-9, spec: {minHardwareVersion: 21}}

- id: hardware-version-lowered
  summary: "`minHardwareVersion` is lowered or removed."
  operations: [update]
  changed: spec.minHardwareVersion
  when: has(oldSpec.minHardwareVersion) && spec.?minHardwareVersion.orValue(0) < oldSpec.minHardwareVersion
  field: spec.minHardwareVersion
  denial: Invalid
  message: >-
    minHardwareVersion is {oldSpec.minHardwareVersion} and cannot
    {has(spec.minHardwareVersion) ? 'go down to ' + string(spec.minHardwareVersion) : 'be removed'}
  reason: Virtual hardware cannot be downgraded.
  remedy: >-
    restore the old value, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given: {old: {spec: {minHardwareVersion: 20}}}
    fail:
    - spec: {minHardwareVersion: 19}
    - spec: {}
    pass: {spec: {minHardwareVersion: 20}}

- id: hardware-version-raised-while-running
  summary: "`minHardwareVersion` is raised on a VM that is not powered off."
  operations: [update]
  at: spec.minHardwareVersion
  when: >-
    self > oldSpec.?minHardwareVersion.orValue(0)
    && spec.?powerState.orValue('') != 'PoweredOff' && oldSpec.?powerState.orValue('') != 'PoweredOff'
  denial: Invalid
  message: minHardwareVersion cannot go up to {self} unless the VM is powered off
  reason: vSphere upgrades virtual hardware only while the VM is off.
  remedy: >-
    set `powerState: PoweredOff` in the same change and power on in the next; or restore the old value; or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given: {old: {}, spec: {minHardwareVersion: 21}}
    fail: {}
    pass: {spec: {powerState: PoweredOff}}

- id: bios-uuid-malformed
  summary: The BIOS UUID of a new VM has only some of its dashes.
  operations: [create]
  behaviours: [BiosUUIDChecked]
  at: spec.biosUUID
  # The schema has checked the digits and where the dashes stand.
  when: size(self) != 36 && size(self) != 32
  denial: Invalid
  message: '"{self}" is not a UUID with all four dashes or none'
  reason: The schema lets each dash be left out, but the webhook does not.
  remedy: write the 32 digits in groups of 8-4-4-4-12
  examples:
    fail: {spec: {biosUUID: 5c1f0a52-7d1e4c0b-9a53-0e6f3b8d2a11}}
    pass: {spec: {biosUUID: 5c1f0a527d1e4c0b9a530e6f3b8d2a11}}
