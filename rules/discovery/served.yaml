version: 1
sample:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: team-a}
rules:
- id: unserved-group
  summary: The cluster's discovery data does not list the manifest's API group.
  raisedBy: checkers.kubernetes.served
  reason: Nothing in the cluster serves the group, so the apply fails with "no matches for kind".
  remedy: >-
    correct the apiVersion, add the CRD, or take a new snapshot if it was installed since;
    exclude the file if it goes to another cluster
  dependsOn: [inventory]
  examples:
    given: &discovery
      cluster:
      - apiVersion: apidiscovery.k8s.io/v2
        kind: APIGroupDiscoveryList
        items:
        - metadata: {name: apps}
          versions:
          - version: v1
            resources:
            - resource: deployments
              responseKind: {kind: Deployment}
              scope: Namespaced
              verbs: [create]
              subresources: [{subresource: scale}, {subresource: status}]
            - {resource: daemonsets, responseKind: {kind: DaemonSet}, scope: Namespaced, verbs: [create]}
        - metadata: {name: example.com}
          versions:
          - version: v1
            resources:
            - {resource: regions, responseKind: {kind: Region}, scope: Cluster, verbs: [create]}
            - {resource: readings, responseKind: {kind: Reading}, scope: Namespaced, verbs: [get]}
            - {resource: scalers, responseKind: {kind: Scaler}, scope: Namespaced, verbs: [create]}
          - {version: v2, freshness: Stale}
    fail:
      apiVersion: extensions/v1beta1
    pass:
      apiVersion: apps/v1

- id: stale-api-version
  summary: The cluster could not say what it serves in the manifest's API version.
  raisedBy: checkers.kubernetes.served
  severity: warning
  reason: >-
    An extension server provides that version, and was not answering when discovery was saved.
    Applies fail for as long as that lasts.
  remedy: see to the APIService of that version, then save discovery again
  dependsOn: [inventory]
  examples:
    given: *discovery
    fail: {apiVersion: example.com/v2, kind: Scaler}
    pass: {apiVersion: example.com/v1, kind: Scaler}

- id: uncreatable-kind
  summary: The cluster serves the manifest's kind for reading only.
  raisedBy: checkers.kubernetes.served
  reason: The resource has no create verb, so the server refuses it whoever applies it.
  remedy: remove the manifest
  dependsOn: [inventory]
  examples:
    given: *discovery
    fail: {apiVersion: example.com/v1, kind: Reading}
    pass: {apiVersion: example.com/v1, kind: Scaler}

- id: namespace-out-of-scope
  summary: An object that discovery calls cluster-scoped names a namespace.
  raisedBy: checkers.kubernetes.served
  severity: warning
  reason: The apply succeeds without the namespace, so the object is shared by the whole cluster.
  remedy: remove metadata.namespace
  dependsOn: [inventory]
  examples:
    given: *discovery
    fail: {apiVersion: example.com/v1, kind: Region}
    pass: {apiVersion: example.com/v1, kind: Region, metadata: {namespace: null}}

- id: namespace-left-open
  summary: An object that discovery calls namespaced gets a namespace from nowhere in the repo.
  raisedBy: checkers.kubernetes.served
  severity: info
  reason: It lands in the namespace that the deploying tool happens to be set to.
  remedy: set metadata.namespace, or tell vmgate the namespace with --namespace or in the config
  dependsOn: [inventory]
  examples:
    given: *discovery
    fail: {metadata: {namespace: null}}
    pass:
    - {metadata: {namespace: team-a}}
    - {metadata: {namespace: null}, config: {namespace: team-a}}

- id: status-not-applied
  summary: A manifest has a status, and discovery says that its kind has a status subresource.
  raisedBy: checkers.kubernetes.served
  severity: warning
  reason: Only a request to that subresource sets the status, so an apply leaves it out.
  remedy: remove the status
  dependsOn: [inventory]
  examples:
    given: *discovery
    fail: {status: {replicas: 2}}
    pass: {status: {}}

- id: unscalable-target
  summary: An autoscaler's target is of a kind that has no scale subresource.
  raisedBy: checkers.kubernetes.served
  severity: warning
  reason: The autoscaler is admitted, and then can neither read nor set the number of replicas.
  remedy: aim it at a kind that can be scaled, such as a VirtualMachineReplicaSet or a Deployment
  dependsOn: [inventory]
  examples:
    given: *discovery
    fail:
      apiVersion: example.com/v1
      kind: Scaler
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: DaemonSet, name: agent}}
    pass:
      apiVersion: example.com/v1
      kind: Scaler
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
