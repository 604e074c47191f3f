version: 1
defaults:
  kinds: [Cluster.omni, ControlPlane.omni, Workers.omni, Machine.omni]
  layer: validation
sample:
- {kind: Cluster, name: prod, talos: {version: v1.11.2}, kubernetes: {version: v1.34.1}}
- {kind: ControlPlane, machines: [430d882a-51a8-48b3-ae00-90c5b0b5b0b1]}
rules:
- id: omni-label-reserved
  summary: A label or annotation has a key that Omni keeps for itself.
  kinds: &labelled
  - Cluster.omni
  - ControlPlane.omni
  - Workers.omni
  - Machine.omni
  - Patch.omni
  - Manifest.omni
  - Healthcheck.omni
  at: ["labels[entry]", "annotations[entry]"]
  when: key.startsWith('omni.sidero.dev/')
  onKey: true
  message: the key "{key}" has Omni's own prefix
  reason: Omni's controllers act on keys under omni.sidero.dev/, so a template may not set them.
  remedy: remove it, or use a prefix of your own
  examples:
    fail:
    - patch: [{labels: {omni.sidero.dev/managed: ''}}]
    - patch:
      - patches:
        - name: ntp
          annotations: {omni.sidero.dev/owner: ops}
          inline: {machine: {time: {disabled: true}}}
    pass:
      patch: [{labels: {example.com/owner: ops}}]

- id: omni-label-invalid
  summary: A label or annotation has an empty key, is too long, or has a control character.
  kinds: *labelled
  at: ["labels[entry]", "annotations[entry]"]
  params: {maxKeyBytes: 1024, maxValueBytes: 16384}
  let:
    complaint: >-
      key == '' ? 'its key is empty'
      : size(bytes(key)) > params.maxKeyBytes
      ? 'its key is over %d bytes'.format([params.maxKeyBytes])
      : key.matches(r'\p{Cc}') ? 'its key has a control character'
      : size(bytes(self)) > params.maxValueBytes
      ? 'its value is over %d bytes'.format([params.maxValueBytes])
      : self.contains('\n') ? 'its value has a line break'
      : self.matches(r'\p{Cc}') ? 'its value has a control character'
      : ''
  when: complaint != ''
  message: "Omni cannot store this entry: {complaint}"
  reason: The template validates, and then the server refuses the resource.
  remedy: keep it short and on one line; `>-` folds a block without a final line break
  examples:
    fail:
    - patch:
      - annotations:
          description: |
            The shop's cluster.
    - patch: [{labels: {? '' : prod}}]
    pass:
      patch: [{annotations: {description: The shop's cluster.}}]

- id: omni-too-many-entries
  summary: There are more labels, annotations or extensions than Omni takes.
  kinds: *labelled
  at: [labels, annotations, systemExtensions]
  params: {max: 256}
  when: size(self) > params.max
  message: "{key} has {size(self)} entries, and the limit is {params.max}"
  reason: The template validates, and then the server refuses the resource.
  remedy: remove some
  dependsOn: [inventory]
  examples:
    given:
      config: {rules: {params: {omni-too-many-entries: {max: 2}}}}
    fail:
      patch: [{labels: {team: shop, tier: gold, site: ams}}]
    pass:
      patch: [{labels: {team: shop, tier: gold}}]

- id: omni-extension-repeated
  summary: A system extension is listed twice.
  at: systemExtensions
  each:
    repeat: "repeats(self.map(name, name.contains('/') ? name : 'siderolabs/' + name))"
  field: .[repeat.index]
  message: the extension "{self[repeat.index]}" is already in the list
  related: [{label: listed here first, field: ".[repeat.first]"}]
  reason: >-
    The template validates, and then the server refuses the list. A bare name is one of siderolabs/.
  remedy: remove one of the two
  examples:
    fail:
      patch: [{systemExtensions: [siderolabs/zfs, zfs]}]
    pass:
      patch: [{systemExtensions: [siderolabs/zfs, example/zfs]}]

- id: omni-too-many-kernel-args
  summary: A machine gets more kernel arguments than Omni takes.
  at: kernelArgs
  params: {max: 64}
  when: facts.argumentsApply && size(self) > params.max
  message: there are {size(self)} kernel arguments, and the limit is {params.max}
  reason: The template validates, and then the server refuses the machine's arguments.
  remedy: remove some
  dependsOn: [inventory]
  examples:
    given:
      config: {rules: {params: {omni-too-many-kernel-args: {max: 2}}}}
    fail:
      patch: [{}, {kernelArgs: [quiet, nosmt, console=ttyS0]}]
    pass:
      patch: [{}, {kernelArgs: [quiet, nosmt]}]

- id: omni-kernel-arg-invalid
  summary: A kernel argument is too long or has a control character.
  at: kernelArgs[argument]
  params: {maxBytes: 256}
  let: {isLong: size(bytes(self)) > params.maxBytes}
  when: facts.argumentsApply && (isLong || self.matches(r'\p{Cc}'))
  message: >-
    this kernel argument {isLong ? 'is over %d bytes'.format([params.maxBytes])
    : 'has a line break or another control character'}
  reason: >-
    The template validates, and then the server refuses the machine's arguments. Only the closest
    list counts: a Machine's, else its set's, else the Cluster's.
  remedy: give each argument its own short item
  examples:
    fail:
      patch: [{kernelArgs: ["quiet\tnosmt"]}]
    pass:
      patch: [{kernelArgs: ["quiet\tnosmt"]}, {kernelArgs: [quiet, nosmt]}]
