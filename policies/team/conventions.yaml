# House rules. Each runs only if the config turns it on:
#
#   rules:
#     enable: [required-label-missing]
#     params:
#       required-label-missing: {labels: [owner, cost-centre]}
version: 1
defaults:
  kinds: [VirtualMachine]
  layer: manifest
  optIn: true
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: required-label-missing
  summary: A VM lacks a label that the team requires.
  params: {labels: [app.kubernetes.io/name]}
  each: {label: params.labels}
  when: labels[?label].orValue('') in ['', null]
  field: metadata.labels[label]
  message: the VM lacks the required label {label}
  reason: Billing, backup and monitoring tend to find VMs by their labels.
  remedy: add the label, with a value
  dependsOn: [inventory]
  examples:
    given:
      config: {rules: {params: {required-label-missing: {labels: [owner]}}}}
    fail:
    - metadata: {labels: {app: db}}
    - metadata: {labels: {owner: ""}}
    pass:
      metadata: {labels: {owner: payments}}

- id: zone-label-missing
  summary: A VM leaves its zone to placement.
  params: {zones: []}
  let:
    zone: labels[?'topology.kubernetes.io/zone'].orValue('')
  when: zone in ['', null] || size(params.zones) > 0 && !(zone in params.zones)
  field: metadata.labels['topology.kubernetes.io/zone']
  message: >-
    {zone in ['', null] ? 'the VM has no label topology.kubernetes.io/zone'
    : '"' + string(zone) + '" is not one of the zones ' + params.zones.join(', ')}
  reason: >-
    A zone's policy sees a create only if the VM names the zone. If `zones` is not empty, the label
    must be one of them.
  remedy: label the VM with its zone; for one that exists, with the zone that it is in
  examples:
    fail:
    - {}
    - metadata: &zoned {labels: {topology.kubernetes.io/zone: zone-a}}
      config: {rules: {params: {zone-label-missing: {zones: [zone-b]}}}}
    pass:
      metadata: *zoned

- id: class-not-allowed
  summary: A VM uses a class that is not on the team's list.
  params: {classes: ["*"]}
  at: spec.className
  when: "!params.classes.exists(pattern, self.matchesGlob(pattern))"
  message: 'the class "{self}" is not among those allowed: {params.classes}'
  reason: A namespace often offers more classes than a team wants to pay for. Entries are globs.
  remedy: use an allowed class, or add this one to the rule's `classes`
  dependsOn: [inventory]
  examples:
    given:
      config: {rules: {params: {class-not-allowed: {classes: [small, best-effort-*]}}}}
    fail:
      spec: {className: guaranteed-large}
    pass:
      spec: {className: best-effort-large}

- id: image-not-allowed
  summary: A VM or one of its CD-ROM drives uses an image that is not on the team's list.
  params: {images: ["*"]}
  at:
  - "[item].imageName"
  - "[item].image.name"
  - spec.cdrom[item].image.name
  - spec.hardware.cdrom[item].image.name
  let:
    names: >-
      [self] + ['VirtualMachineImage', 'ClusterVirtualMachineImage']
      .map(kind, cluster.lookup(kind, self)).filter(image, image != null)
      .map(image, image.?status.name.orValue(self))
  when: >-
    itemIndex != 'status'
    && !names.exists(name, params.images.exists(pattern, name.matchesGlob(pattern)))
  message: 'the image "{self}" is not among those allowed: {params.images}'
  reason: >-
    Keeps VMs on images that the team patches. Entries are globs, for the name in the manifest or,
    where the inventory has the image, its display name.
  remedy: use an allowed image, or add this one to the rule's `images`
  examples:
    given:
      config: {rules: {params: {image-not-allowed: {images: [ubuntu-24.*]}}}}
    fail:
    - spec: {imageName: ubuntu-18.04}
    - spec: {imageName: null, image: {kind: VirtualMachineImage, name: vmi-0123456789abcdef0}}
    pass:
    - spec: {imageName: ubuntu-24.04}
    - spec: {imageName: vmi-0123456789abcdef0}
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineImage
        metadata: {name: vmi-0123456789abcdef0, namespace: team-a}
        status: {name: ubuntu-24.04}

- id: inline-password
  summary: A VM's manifest seems to hold a password.
  layer: advice
  params:
    keys: (?i)pass(word|wd|phrase)$
    text: >-
      (?i)\bchpasswd\b|\bnet user \S+ [^/*\s]|pass(word|wd|phrase)["']?[ \t]*[:=][ \t]*["']?[^\s"'$]
  at:
  - spec.advanced.extraConfig[item].value
  - spec.bootstrap.vAppConfig.properties[item].value.value
  - spec.bootstrap.cloudInit.cloudConfig.write_files[item].content
  - spec.bootstrap.cloudInit.cloudConfig.runcmd[item]
  - spec.bootstrap.sysprep.sysprep.guiRunOnce.commands[item]
  - spec.bootstrap[item].scriptText.value
  - spec.bootstrap.sysprep[item].scriptText.value
  let:
    text: >-
      type(self) == string ? self
      : type(self) == list ? self.filter(word, type(word) == string).join(' ') : ''
  when: >-
    text != ''
    && (type(item) == map && item.?key.orValue('').matches(params.keys) || text.matches(params.text))
  message: this value seems to hold, or to set, a password
  reason: >-
    Whoever can read the repo or the VM can read it. The parameters `keys` and `text` are regular
    expressions for the names of properties, and for scripts and files.
  remedy: move it to a Secret and refer to that, then change the password
  examples:
    fail:
    - spec:
        bootstrap: {vAppConfig: {properties: [{key: root_password, value: {value: changeme}}]}}
    - spec:
        bootstrap: {cloudInit: {cloudConfig: {runcmd: ["echo root:changeme | chpasswd"]}}}
    pass:
    - spec:
        bootstrap:
          vAppConfig: {properties: [{key: root_password, value: {from: {name: db, key: root}}}]}
    - spec:
        bootstrap:
          cloudInit:
            cloudConfig:
              write_files: [{path: /etc/ssh/sshd_config.d/a.conf, content: PasswordAuthentication no}]
