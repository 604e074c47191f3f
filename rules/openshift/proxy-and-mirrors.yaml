version: 1
defaults:
  kinds: [InstallConfig.openshift]
  layer: validation
sample:
  apiVersion: v1
  metadata: {name: prod}
  baseDomain: example.com
  platform: {none: {}}
rules:
- id: openshift-proxy-empty
  summary: The proxy section names no proxy.
  at: proxy
  when: "!has(self.httpProxy) && !has(self.httpsProxy)"
  message: proxy has neither httpProxy nor httpsProxy
  reason: "`noProxy` only lists the exceptions to a proxy."
  remedy: add one, or remove the section
  examples:
    fail: {patch: {proxy: {noProxy: .example.com}}}
    pass: &proxied {patch: {proxy: {httpProxy: "http://proxy.example.com:3128"}}}

- id: openshift-proxy-url-invalid
  summary: A proxy's address is no URL of a scheme that it may have.
  at: [proxy.httpProxy, proxy.httpsProxy]
  when: "!isURL(self) || !(url(self).getScheme() in ['http', key == 'httpsProxy' ? 'https' : 'http'])"
  message: "{key} must be a URL that starts with http://{key == 'httpsProxy' ? ' or https://' : ''}"
  reason: The scheme is that of the connection to the proxy, not that of the traffic through it.
  remedy: write it like http://proxy.example.com:3128
  examples:
    fail:
    - patch: {proxy: {httpProxy: "https://proxy.example.com:3128"}}
    - patch: {proxy: {httpsProxy: "proxy.example.com:3128"}}
    pass: {patch: {proxy: {httpsProxy: "https://proxy.example.com:3128"}}}

- id: openshift-proxy-inside-cluster
  summary: A proxy's IP address lies in a cluster or service network.
  at: [proxy.httpProxy, proxy.httpsProxy]
  each: {index: lists.range(size(facts.networks))}
  let:
    host: url(self).getHostname()
    network: facts.networks[index]
  when: network.role != 'machine' && isURL(self) && isIP(host) && cidr(network.cidr).containsIP(host)
  related: [{label: that network, field: "facts.networks[index]"}]
  message: the proxy {host} lies in {network.label}
  reason: Nodes route that range into the cluster, so they would never reach the proxy.
  remedy: move that network to a range that nothing else uses
  examples:
    fail: {patch: {proxy: {httpProxy: "http://10.128.4.1:3128"}}}
    pass: {patch: {proxy: {httpProxy: "http://10.0.4.1:3128"}}}

- id: openshift-no-proxy-invalid
  summary: "`noProxy` is not a list of domains, IP addresses and CIDRs with only commas between them."
  at: proxy.noProxy
  let:
    bad: >-
      self.split(',').map(item, item.trim()).filter(item, ipFamily(item) == 0 && cidrFamily(item) == 0
        && !isDNSSubdomain(item.substring(item.startsWith('.') ? 1 : 0,
          size(item) - (item.endsWith('.') && item != '.' ? 1 : 0))))
  when: self != '*' && (self.contains(' ') || size(bad) > 0)
  fix: {safe: false, when: size(bad) == 0, edits: [{set: "self.replace(' ', '')"}]}
  message: >-
    {size(bad) == 0 ? 'noProxy may not hold a space' : bad[0] == '' ? 'noProxy has an empty item'
    : '"' + bad[0] + '" in noProxy is no domain, IP address or CIDR'}
  reason: Programs differ in how they read this list, so the installer takes only the form that all share.
  remedy: write it like .example.com,10.0.0.0/8; a leading dot covers all subdomains
  examples:
    given: *proxied
    fail:
    - patch: {proxy: {noProxy: "example.com, example.org"}}
    - patch: {proxy: {noProxy: "*.example.com"}}
    - patch: {proxy: {noProxy: "example.com,"}}
    pass:
    - patch: {proxy: {noProxy: "*"}}
    - patch: {proxy: {noProxy: ".example.com,example.org.,10.0.0.0/8,fd00::1"}}

- id: openshift-mirror-lists-both
  summary: Both the old and the new list of image mirrors are set.
  at: imageContentSources
  when: has(object.imageDigestSources)
  related: [{label: the new list, field: imageDigestSources}]
  message: imageContentSources cannot be set together with imageDigestSources
  reason: A cluster is configured with one kind of mirror policy.
  remedy: move these entries to `imageDigestSources`
  examples:
    given: &mirrored
      patch:
        imageDigestSources: &mirrors
        - {source: registry.example.com/release, mirrors: ["mirror.example.com:5000/release"]}
    fail: {patch: {imageContentSources: *mirrors}}
    pass: {}

- id: openshift-mirror-list-deprecated
  summary: Image mirrors are listed under their old key.
  layer: advice
  severity: warning
  at: imageContentSources
  when: "!has(object.imageDigestSources)"
  message: imageContentSources is deprecated
  reason: It makes an ImageContentSourcePolicy, which ImageDigestMirrorSet has replaced.
  remedy: rename it to `imageDigestSources`
  examples:
    fail: {patch: {imageContentSources: *mirrors}}
    pass: *mirrored

- id: openshift-mirror-source-tagged
  summary: The source of a mirror has a tag or a digest.
  at: ["imageDigestSources[entry].source", "imageContentSources[entry].source"]
  when: &tagged self.matches('@|/[^/]*:[^/]*$|^[^/:\\[]+:[^/]*[^0-9/][^/]*$')
  message: the source must be a repository, without a tag or digest
  reason: &whole-repositories A mirror stands in for a whole repository or registry.
  remedy: &cut cut off the tag or digest
  examples:
    fail: {patch: {imageDigestSources: [{source: "registry.example.com/release:4.19"}]}}
    pass: {patch: {imageDigestSources: [{source: "registry.example.com:5000"}]}}

- id: openshift-mirror-tagged
  summary: A mirror has a tag or a digest.
  at: ["imageDigestSources[entry].mirrors[mirror]", "imageContentSources[entry].mirrors[mirror]"]
  when: *tagged
  message: a mirror must be a repository, without a tag or digest
  reason: *whole-repositories
  remedy: *cut
  examples:
    fail: {patch: {imageDigestSources: [{source: registry.example.com/release, mirrors: ["mirror.example.com/release@sha256:0a1b"]}]}}
    pass: *mirrored

- id: openshift-mirror-without-registry
  summary: A mirror or its source does not start with the host of a registry.
  at:
  - imageDigestSources[entry].source
  - imageContentSources[entry].source
  - imageDigestSources[entry].mirrors[mirror]
  - imageContentSources[entry].mirrors[mirror]
  when: self.contains('://') || (self.matches('^[a-z0-9_-]*/') && !self.startsWith('localhost/'))
  message: >-
    a repository must start with the host of its registry{self.contains('://') ? ', without a scheme' : ''}
  reason: >-
    The installer takes only full names. The part before the first slash is a host only if it has a
    dot or a port, or is localhost.
  remedy: write it like mirror.example.com/release or mirror:5000/release
  examples:
    fail:
    - patch: {imageDigestSources: [{source: registry.example.com/release, mirrors: [mirror/release]}]}
    - patch: {imageDigestSources: [{source: openshift/release}]}
    - patch: {imageDigestSources: [{source: "https://registry.example.com/release"}]}
    pass:
    - *mirrored
    - patch: {imageDigestSources: [{source: registry.example.com, mirrors: [localhost/release, "mirror:5000/release", mirror]}]}
