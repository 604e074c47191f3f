version: 1
defaults:
  raisedBy: documents
rules:
- id: syntax-error
  summary: A document is not valid YAML or JSON, as Kubernetes reads them.
  reason: Nothing in the document can be applied, and Argo CD and Flux stop the whole sync at it.
  remedy: correct the syntax here; the cause may be on an earlier line
  examples:
    fail:
    - files:
        class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata:
            name: small
              namespace: team-a
    - files:
        class.json: |
          {"apiVersion": "vmoperator.vmware.com/v1alpha5" "kind": "VirtualMachineClass"}
    pass: &clean
      files:
        class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata:
            name: small
            namespace: team-a
          spec:
            hardware: {cpus: 2, memory: 4Gi}

- id: duplicate-key
  summary: A mapping has the same key twice.
  reason: >-
    Strict validation refuses the manifest. A client that accepts it keeps only the last value, so
    the first is lost without a word.
  remedy: keep one of the two, or merge their contents
  examples:
    fail:
      files:
        class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata:
            name: small
            namespace: team-a
          spec:
            hardware: {cpus: 2}
            hardware: {memory: 4Gi}
    pass: *clean

- id: merge-conflict
  summary: A file still has the markers of a merge conflict.
  reason: The markers are not YAML, and it is undecided which side should be deployed.
  remedy: choose a side, then delete the other and the three marker lines
  examples:
    fail:
      files:
        class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata:
          <<<<<<< HEAD
            name: small
          =======
            name: tiny
          >>>>>>> rename
    pass: *clean

- id: invalid-character
  summary: A document has a control character, or bytes that are not valid in its encoding.
  reason: >-
    Kubernetes refuses the document, even if the character is in a comment. The usual causes are an
    editor that saves in a legacy code page and text pasted from a terminal.
  remedy: save the file as UTF-8
  examples:
    fail:
      files:
        class.yaml: "apiVersion: vmoperator.vmware.com/v1alpha5\nkind: VirtualMachineClass\e[0m\n"
    pass: *clean

- id: limit-exceeded
  summary: A file or document is too large or too deeply nested to be read.
  reason: >-
    The limits are 3 MiB for a document, 512 MiB for a file, 100 levels of nesting and one million
    nodes with aliases expanded. The API server takes no larger request, and the other limits keep
    one file from stalling the whole check.
  remedy: split the file, or exclude it in the config
  examples:
    fail:
      files:
        class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          a: &a [x, x, x, x, x, x, x, x, x, x]
          b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
          c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
          d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
          e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
          f: [*e, *e, *e, *e, *e, *e, *e, *e, *e, *e]
    pass: *clean

- id: lookalike-character
  summary: A value is in curly quotes, or starts or ends in a space that is not the ordinary one.
  raisedBy: sources
  severity: warning
  reason: >-
    YAML takes neither for punctuation, so the character becomes part of the value, and a name no
    longer matches what it refers to. Where that makes the value invalid, the error says so instead.
  remedy: type the quotes or the space again in plain ASCII
  examples:
    fail:
      files:
        vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: “ubuntu-24.04”, storageClass: gold}
    pass: *clean

- id: readers-disagree
  summary: kubectl, Argo CD or Kustomize reads a file otherwise than vmgate does.
  raisedBy: sources
  severity: warning
  reason: >-
    What is applied is then not what was checked. It is an error if the file's own deployer refuses
    the file or drops an object of it.
  remedy: write plain YAML in UTF-8, with a line "---" between documents
  examples:
    fail:
      files:
        class.yaml: |
          --- !!map
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata: {name: small, namespace: team-a}
    pass: *clean
