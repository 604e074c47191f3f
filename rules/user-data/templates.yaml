version: 1
defaults:
  kinds: [VirtualMachine]
  severity: warning
  only: >-
    has(spec.bootstrap) && has(spec.bootstrap.cloudInit) && !spec.bootstrap.?disabled.orValue(false)
    && vm.hasUserDataFacts()
  at: spec.bootstrap.cloudInit
  inside: fact.place
  dependsOn: [inventory]
sample:
- apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
    bootstrap: {cloudInit: {rawCloudConfig: {name: db, key: user-data}}}
- apiVersion: v1
  kind: Secret
  metadata: {name: db, namespace: team-a}
  stringData: {user-data: "#cloud-config\npackages: [nginx]\n"}
rules:
- id: user-data-jinja-fails
  summary: User data is a Jinja template that cloud-init cannot render.
  each: {fact: "vm.userDataFacts('jinja-syntax')"}
  message: >-
    {fact.place} fails as a Jinja template: {fact.detail}
  consequence: >-
    The VM starts, but cloud-init ignores all of the user data, with its users and keys.
  reason: >-
    The operator always sends an inline `cloudConfig` as a Jinja template, with the files that come
    from a Secret. Raw user data is one if its first line says so.
  remedy: >-
    put {% raw %} and {% endraw %} around the braces, or give the file in base64 with `encoding:
    b64`
  examples:
    fail:
    - patch:
      - spec:
          bootstrap:
            cloudInit:
              rawCloudConfig: null
              cloudConfig: {runcmd: ["docker ps --format '{{.Names}}'"]}
      - {}
    - patch: [{}, {stringData: {user-data: "## template: jinja\n#cloud-config\nruncmd: ['echo ${#a[@]}']"}}]
    pass:
    - patch:
      - spec:
          bootstrap:
            cloudInit:
              rawCloudConfig: null
              cloudConfig: {runcmd: ["echo {% raw %}{{.Names}}{% endraw %}"]}
      - {}
    - patch: [{}, {stringData: {user-data: "#cloud-config\nruncmd: ['echo {{.Names}}']"}}]

- id: user-data-jinja-variable
  summary: A Jinja template in user data reads a variable that cloud-init does not have.
  each: {fact: "vm.userDataFacts('jinja-variable')"}
  message: >-
    {fact.place} is a Jinja template, and reads a variable that cloud-init does not have{fact.detail
    == '' ? '' : ': ' + fact.detail}
  consequence: The guest gets CI_MISSING_JINJA_VAR/ and the name in its place.
  reason: >-
    cloud-init renders the template from its instance data alone. An inline `cloudConfig` is always
    a template.
  remedy: >-
    use instance data, such as v1.local_hostname, or put {% raw %} and {% endraw %} around the
    braces
  examples:
    fail:
    - patch:
      - spec:
          bootstrap:
            cloudInit:
              rawCloudConfig: null
              cloudConfig: {runcmd: ["echo {{ name }}"]}
      - {}
    pass:
    - patch:
      - spec:
          bootstrap:
            cloudInit:
              rawCloudConfig: null
              cloudConfig: {runcmd: ["echo {{ v1.local_hostname }}"]}
      - {}

- id: user-data-template-not-rendered
  summary: Raw user data holds a template that nothing renders.
  each: {fact: "vm.userDataFacts('unrendered')"}
  message: >-
    {fact.place} holds {fact.detail == 'jinja' ? 'a Jinja template, but its first line is not "##
    template: jinja"' : 'a template of the operator, which renders none in user data'}
  consequence: The guest gets the braces as text.
  reason: >-
    The operator renders its templates only in `rawSysprep` and in vApp values, and cloud-init
    renders Jinja only if the first line asks for it.
  remedy: >-
    make `## template: jinja` the first line, and use instance data such as v1.local_hostname
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nruncmd: ['echo {{ V1alpha2_FirstIP }}']"}}]
    - patch: [{}, {stringData: {user-data: "#cloud-config\nhostname: '{{ v1.instance_id }}'"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "## template: jinja\n#cloud-config\nhostname: {{ v1.instance_id }}"}}]

- id: sysprep-template-not-rendered
  summary: Inline sysprep holds a template of the operator.
  only: has(spec.bootstrap) && !spec.bootstrap.?disabled.orValue(false)
  at: spec.bootstrap.sysprep.sysprep
  each: {path: operatorTemplatesIn(self)}
  field: .[path]
  inside: "null"
  dependsOn: []
  message: inline sysprep holds a template of the operator, which renders none there
  consequence: The guest gets the braces as text.
  reason: The operator renders its templates only in `rawSysprep` and in vApp values.
  remedy: write the value out, or move the settings to rawSysprep
  examples:
    fail:
      patch:
      - spec:
          bootstrap:
            cloudInit: null
            sysprep:
              sysprep:
                userData: {fullName: ops, orgName: acme}
                guiRunOnce: {commands: ["echo {{ V1alpha5_FirstIP }}"]}
      - {}
    pass:
      patch:
      - spec:
          bootstrap:
            cloudInit: null
            sysprep: {sysprep: {userData: {fullName: ops, orgName: acme}}}
      - {}
