version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  behaviours: [BootOptionChecks]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
rules:
- id: boot-retry-delay-without-retry
  summary: A boot retry delay is set, but retrying is not enabled.
  at: spec.bootOptions.bootRetryDelay
  when: spec.bootOptions.?bootRetry.orValue('') != 'Enabled'
  message: bootRetryDelay is {self}, but bootRetry is not Enabled
  denial: {type: Required, path: spec.bootOptions.bootRetry}
  reason: The delay is the pause between attempts, and by default there is only one.
  remedy: "set bootRetry: Enabled, or remove the delay"
  examples:
    fail: {spec: {bootOptions: {bootRetryDelay: 10s}}}
    pass: {spec: {bootOptions: {bootRetryDelay: 10s, bootRetry: Enabled}}}

- id: secure-boot-without-efi
  summary: Secure boot is enabled, but the boot options do not name EFI firmware.
  at: spec.bootOptions.efiSecureBoot
  let:
    efi: "behaviours.BootDevices ? 'efi' : 'EFI'"
  when: self == 'Enabled' && spec.bootOptions.?firmware.orValue('') != efi
  message: efiSecureBoot is Enabled, but firmware is {spec.bootOptions.?firmware.orValue('unset')}
  help: "set firmware: {efi} beside it"
  denial: Forbidden
  reason: The server reads the firmware from the boot options only, never from the image.
  remedy: "set firmware: efi beside it"
  examples:
    given: {spec: {bootOptions: {efiSecureBoot: Enabled}}}
    fail:
    - {}
    - &on-9
      apiVersion: vmoperator.vmware.com/v1alpha4
      config: {target: "9.0"}
      spec: {bootOptions: {firmware: BIOS}}
    pass:
    - spec: {bootOptions: {firmware: efi}}
    - {<<: *on-9, spec: {bootOptions: {firmware: EFI, bootOrder: [CDRom, Disk]}}}
