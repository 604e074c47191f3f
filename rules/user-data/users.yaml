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
- id: user-data-no-default-user
  summary: >-
    User data lists users without the default one, which is the one that the SSH keys are for.
  each: {fact: "vm.userDataFacts('no-default-user')"}
  message: the users in {fact.place} leave out the default user, so only root gets the SSH keys
  consequence: The VM starts, but those keys usually let nobody log in.
  reason: >-
    A list of users replaces the image's own. Keys at the top of a cloud-config or in
    `sshAuthorizedKeys` go to the default user and to root, who usually cannot log in.
  remedy: add `default` to users (inline, set defaultUserEnabled), or give the keys to a user
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nusers: [{name: app}]\nssh_authorized_keys: [k]"}}]
    - patch:
      - spec:
          bootstrap:
            cloudInit:
              rawCloudConfig: null
              cloudConfig: {users: [{name: app}]}
              sshAuthorizedKeys: [ssh-ed25519 AAAA]
      - {}
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nusers: [default, app]\nssh_authorized_keys: [k]"}}]
    - patch:
      - spec:
          bootstrap:
            cloudInit:
              rawCloudConfig: null
              cloudConfig: {defaultUserEnabled: true, users: [{name: app}]}
              sshAuthorizedKeys: [ssh-ed25519 AAAA]
      - {}

- id: user-data-keys-overridden
  summary: A VM has `sshAuthorizedKeys`, and its Secret has `ssh-public-keys` too.
  each: {fact: "vm.userDataFacts('overridden-keys')"}
  message: sshAuthorizedKeys replaces the key "ssh-public-keys" of "{fact.detail}"
  consequence: The VM starts without those keys.
  reason: The operator sends one list of keys or the other, and never both.
  remedy: keep all keys in one of the two places
  examples:
    fail:
    - patch:
      - {spec: {bootstrap: {cloudInit: {sshAuthorizedKeys: [ssh-ed25519 AAAA]}}}}
      - &keys {stringData: {ssh-public-keys: ssh-ed25519 BBBB}}
    pass:
    - patch: [{}, *keys]

- id: user-password-stays-locked
  summary: >-
    A user has a password, but not `lock_passwd: false`.
  each: {fact: "vm.userDataFacts('locked-password')"}
  message: >-
    {fact.key} in {fact.place} sets a password that stays locked
  consequence: The VM starts, but the user cannot log in with the password.
  reason: cloud-init locks the password of each user that it adds, unless `lock_passwd` is false.
  remedy: set lock_passwd to false, or to true if the lock is meant
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nusers: [{name: ops, passwd: $6$a$b}]"}}]
    - patch:
      - spec:
          bootstrap:
            cloudInit:
              rawCloudConfig: null
              cloudConfig: {users: [{name: ops, passwd: {name: db, key: user-data}}]}
      - {}
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nusers: [{name: ops, passwd: $6$a$b, lock_passwd: false}]"}}]

- id: user-password-not-hashed
  summary: A user's `passwd` or `hashed_passwd` is not a hash.
  each: {fact: "vm.userDataFacts('plain-password')"}
  message: >-
    {fact.key} in {fact.place} needs a hash, and gets plain text
  consequence: The VM starts, but the user cannot log in with the password.
  reason: cloud-init writes the value to /etc/shadow as it is.
  remedy: give it a hash, such as that from `openssl passwd -6`
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nusers: [{name: ops, passwd: example, lock_passwd: false}]"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nusers: [{name: ops, passwd: $6$a$b, lock_passwd: false}]"}}]
