"""install-config.yaml, through the command."""

import json

import jsonschema
import pytest
import yaml

import vmgate as library
from tests.support.repos import check, commit, spots, vmgate, write
from vmgate.report import FORMATS
from vmgate.values import put

FILE = "install-config.yaml"
START = "apiVersion: v1\nmetadata: {name: prod}\nbaseDomain: example.com\n"
NONE = START + "platform: {none: {}}\n"
FULL = yaml.safe_load(
    START
    + """
controlPlane:
  replicas: 1
  architecture: arm64
  platform: {vsphere: {cpus: 6, coresPerSocket: 2, zones: [east-a]}}
compute:
- {name: worker, replicas: 0, architecture: arm64}
networking:
  networkType: OVNKubernetes
  machineNetwork: [{cidr: 100.64.0.0/24}, {cidr: "fd00::/64"}]
  serviceNetwork: [10.0.0.0/16, "fd02::/112"]
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 24}, {cidr: "fd01::/48", hostPrefix: 64},
    {cidr: 10.132.0.0/14, hostSubnetLength: 8}]
  ovnKubernetesConfig: {ipv4: {internalJoinSubnet: 100.65.0.0/16}}
proxy: {httpProxy: "http://proxy.example.com", noProxy: .example.com}
featureSet: CustomNoUpgrade
featureGates: [Example=true]
capabilities:
  baselineCapabilitySet: None
  additionalEnabledCapabilities: [Ingress, CloudCredential, CloudControllerManager]
imageDigestSources: [{source: registry.example.com/a, mirrors: [mirror.example.com/a]}]
pullSecret: '{"auths": {"registry.example.com": {"auth": "ZXhhbXBsZQ=="}}}'
platform:
  vsphere:
    apiVIPs: [192.168.1.5]
    ingressVIPs: [192.168.1.5]
    loadBalancer: {type: UserManaged}
    dnsRecordsType: External
    vcenters: [{server: vc.example.com, user: installer, password: example, datacenters: [dc1]}]
    failureDomains:
    - name: east-a
      region: east
      zone: a
      server: vc.example.com
      regionType: ComputeCluster
      zoneType: HostGroup
      topology: {datacenter: dc1, computeCluster: /dc1/host/c1, datastore: /dc1/datastore/ds1,
        resourcePool: /dc1/host/c1/Resources, networks: [nodes], hostGroup: rack-1}
    hosts:
    - {role: bootstrap, networkDevice: {ipAddrs: [100.64.0.9/24], gateway: 100.64.0.1}}
    - {role: control-plane, failureDomain: east-a, networkDevice: {ipAddrs: [100.64.0.10/24]}}
"""
)


def serious(report):
    return [finding for finding in report["findings"] if finding["severity"] != "info"]


def places(root, text):
    return [
        (f["rule"].removeprefix("openshift-"), f["line"], f["column"], f["path"])
        for f in serious(check(write(root, {FILE: text})))
    ]


def every_path(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for step, child in children:
        yield (*path, step)
        if isinstance(child, dict | list):
            yield from every_path(child, (*path, step))


def test_a_file_is_known_by_its_content_and_listed(tmp_path):
    report = check(write(tmp_path, {"clusters/prod.yaml": NONE}))
    assert spots(report, "error", "warning", "info") == [
        ("openshift-pull-secret-deferred", "clusters/prod.yaml", 1)
    ]
    assert [(o["kind"], o["name"]) for o in report["objects"]] == [("InstallConfig", "prod")]


def test_another_tools_settings_are_not_taken_for_one(tmp_path):
    report = check(write(tmp_path, {"settings.yaml": "baseDomain: example.com\nplatform: aws\n"}))
    assert (report["findings"], report["objects"]) == ([], [])


def test_findings_land_on_keys_as_they_are_written(tmp_path):
    text = NONE + "Networking:\n  machinenetwork:\n  - CIDR: 192.168.1.1/24\n  servicNetwork: []\n"
    assert places(tmp_path, text) == [
        ("cidr-not-a-network", 7, 11, "Networking.machinenetwork[0].CIDR"),
        ("unknown-field", 8, 3, "Networking.servicNetwork"),
    ]


def test_old_networking_keys_count_only_where_the_new_one_is_empty(tmp_path):
    text = NONE + "networking:\n  machineCIDR: 172.30.0.0/24\n  serviceCIDR: 172.30.0.0/16\n"
    assert places(tmp_path, text) == [("networks-overlap", 7, 16, "networking.serviceCIDR")]
    assert places(tmp_path, text + "  serviceNetwork: [172.31.0.0/16]\n") == []


def test_a_finding_on_a_default_says_so_at_the_nearest_written_field(tmp_path):
    text = NONE + "networking:\n  machineNetwork:\n  - cidr: 10.0.0.0/8\n"
    (finding,) = serious(check(write(tmp_path, {FILE: text})))
    assert (finding["line"], finding["stage"], finding["related"][0]["line"]) == (5, "apply", 7)
    assert finding["message"] == (
        "the default cluster network 10.128.0.0/14 overlaps the machine network 10.0.0.0/8"
        " (networking.clusterNetwork is not set, so its default applies)"
    )


def test_old_vsphere_keys_are_checked_as_the_failure_domain_that_they_become(tmp_path):
    text = START + (
        "platform:\n  vsphere:\n    vcenter: vc.example.com\n    username: me\n    password: ''\n"
        "    datacenter: dc1\n    defaultDatastore: /dc2/datastore/a\n"
    )
    found = places(tmp_path, text)
    assert [line for rule, line, *_ in found if rule == "vsphere-key-deprecated"] == [6, 7, 9, 10]
    assert [place for place in found if place[0] != "vsphere-key-deprecated"] == [
        ("vcenter-incomplete", 8, 15, "platform.vsphere.password"),
        ("topology-datacenter-differs", 10, 23, "platform.vsphere.defaultDatastore"),
    ]


@pytest.mark.parametrize(
    ("platforms", "severity", "stage"),
    [
        ("{none: {}, external: {}}", "warning", "advice"),
        ("{none: {}, aws: {}}", "warning", "advice"),
        ("{none: {}, openstack: {}}", "error", "apply"),
    ],
)
def test_two_platforms_are_an_error_only_where_the_installer_notices(
    tmp_path, platforms, severity, stage
):
    (finding,) = serious(check(write(tmp_path, {FILE: f"{START}platform: {platforms}\n"})))
    assert (finding["severity"], finding["stage"]) == (severity, stage)


def test_a_repeated_key_is_an_error(tmp_path):
    report = check(write(tmp_path, {FILE: NONE + "baseDomain: example.org\n"}))
    assert spots(report, "error") == [("duplicate-key", FILE, 5)]


def test_a_comment_suppresses_a_finding(tmp_path):
    text = (
        NONE + "publish: Internal # vmgate: ignore[openshift-publish-unsupported] patched later\n"
    )
    report = check(write(tmp_path, {FILE: text}))
    assert (spots(report), report["summary"]["suppressed"]) == ([], 1)


def test_new_only_forgives_what_the_base_had(tmp_path):
    commit(tmp_path, {FILE: NONE + "publish: Internal\n", "other/" + FILE: NONE})
    write(tmp_path, {"other/" + FILE: NONE + "publish: Internal\n"})
    assert spots(check(tmp_path, "--new-only")) == [
        ("openshift-publish-unsupported", "other/" + FILE, 5)
    ]


def test_fix_edits_the_key_as_it_is_written(tmp_path):
    write(tmp_path, {FILE: NONE + "networking:\n  Type: OpenShiftSDN # old\n"})
    vmgate(tmp_path, "fix", "--unsafe")
    assert (tmp_path / FILE).read_text() == NONE + "networking:\n  Type: OVNKubernetes # old\n"


@pytest.mark.parametrize(
    "placeholder", ["${NAME}", "$NAME", "'{{ name }}'", "<name>", "__NAME__", "CHANGE_ME"]
)
def test_a_placeholder_is_listed_as_not_checked(tmp_path, placeholder):
    text = NONE.replace("example.com", placeholder) + f"controlPlane:\n  replicas: {placeholder}\n"
    report = check(write(tmp_path, {FILE: text}))
    assert spots(report) == []
    assert [unchecked["what"] for unchecked in report["not_checked"]] == [
        "fields that hold a placeholder"
    ]


def test_a_variable_of_the_config_fills_a_placeholder_in(tmp_path):
    write(tmp_path, {".vmgate.yaml": "variables: {MASTERS: 0}\n"})
    assert places(tmp_path, NONE + "controlPlane:\n  replicas: ${MASTERS}\n") == [
        ("replicas-too-few", 6, 13, "controlPlane.replicas")
    ]


@pytest.mark.parametrize("is_placeholder", [True, False])
def test_no_finding_rests_on_a_placeholder_or_a_mistyped_value(tmp_path, is_placeholder):
    """Each part of a valid file is replaced in turn."""
    value = "${UNSET}" if is_placeholder else [[]]
    paths = list(every_path(FULL))
    files = {f"{n}/{FILE}": json.dumps(put(FULL, path, value)) for n, path in enumerate(paths)}
    write(tmp_path, {**files, FILE: json.dumps(FULL)})
    found = serious(library.check([str(tmp_path)]).to_dict())
    expected = [] if is_placeholder else [f"{n}/{FILE}" for n in range(len(paths))]
    assert sorted("/".join(f["file"].split("/")[-2:]) for f in found) == sorted(expected)
    assert all(finding["rule"] == "openshift-wrong-type" for finding in found)


SECRETS = {
    "faulty": START
    + """\
pullSecret: '{"auths": {"registry.example.com": {"token": "HUSH"}}}'
pull_secret: HUSH
sshKey: "-----BEGIN OPENSSH PRIVATE KEY----- HUSH"
proxy: {httpProxy: "me:HUSH@proxy.example.com", httpsProxy: "ftp://me:a/HUSH@10.128.0.1"}
controlPlane: {replicas: 2, fencing: {credentials: [{username: me, password: HUSH}]}}
platform:
  vsphere:
    Password: HUSH # was HUSH
    password: HUSH
    pasword: HUSH
    vcenters: [{server: "https://me:HUSH@vc", password: HUSH}, {password: [HUSH]}, {password:HUSH}]
""",
    "unquoted": NONE + 'pullSecret: {"auths": {"registry.example.com": {"auth": "HUSH"}}}\n',
    "repeated": NONE + "pullSecret: HUSH1\npullSecret: HUSH2\n",
    "unclosed": NONE + 'pullSecret: \'{"auths": {"registry.example.com": {"auth": "HUSH"}}}\n',
    "no-space": NONE + 'pullSecret:\'{"auths":{"registry.example.com":{"auth": "HUSH"}}}\'\n',
}
NOSY_RULE = """
version: 1
rules:
- {id: nosy, kinds: [InstallConfig.openshift], message: "{object}",
  summary: s, reason: r, remedy: r}
"""


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_shows_a_secret_even_to_a_rule_that_asks(tmp_path, name):
    write(tmp_path, {f"{case}/{FILE}": text for case, text in SECRETS.items()})
    write(tmp_path, {".vmgate.yaml": "rules: {files: [team]}\n", "team/nosy.yaml": NOSY_RULE})
    done = vmgate(tmp_path, "check", "--format", name)
    assert done.returncode == 1, done.stderr
    assert "HUSH" not in done.stdout + done.stderr
    assert name == "admission" or all(f"{case}/{FILE}" in done.stdout for case in SECRETS)


def test_the_exported_schema_serves_an_editor(tmp_path):
    schema = json.loads(vmgate(tmp_path, "schema", "install-config").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    assert validator.is_valid(FULL)
    assert not validator.is_valid(put(FULL, ("controlPlane", "replica"), 3))


def test_a_release_without_quotes_is_refused_since_yaml_would_round_it(tmp_path):
    write(tmp_path, {FILE: NONE, ".vmgate.yaml": "openshift:\n  release: 4.20\n"})
    done = vmgate(tmp_path, "check")
    assert done.returncode == 2
    assert ".vmgate.yaml:2:12" in done.stderr
    assert "put it in quotes" in done.stderr


@pytest.mark.parametrize("text", ["", "# to do\n", "---\n", "{}\n"])
def test_an_empty_file_is_one_error(tmp_path, text):
    write(tmp_path, {FILE: text})
    assert spots(check(tmp_path)) == [("openshift-config-empty", FILE, 1)]
    assert vmgate(tmp_path, "plan").returncode == 0


def test_unquoted_marks_are_unknown_and_the_rest_is_judged(tmp_path):
    text = (
        "apiVersion: v1\nbaseDomain: {{ domain }}\n"
        'metadata: {name: {{ name | default("a: b") }}, nmae: x}\n'
        "controlPlane:\n  replicas: {{ masters }}\n  hyperthreading: enabled\n"
        "networking:\n  machineNetwork: [{cidr: {{a}}{{b}}/24}]\n"
        "platform: {{ platform }}\n"
        "pullSecret: '{{ lookup('file', 'secret.json') }}'\n"
    )
    write(tmp_path, {FILE: text})
    report = check(tmp_path)
    assert spots(report) == [
        ("openshift-unknown-field", FILE, 3),
        ("openshift-value-unsupported", FILE, 6),
    ]
    assert report["objects"][0]["name"] == '{{ name | default("a: b") }}'
    shown = vmgate(tmp_path, "check").stdout
    assert text.split("\n")[2] in shown
    assert "The installer refuses this." in shown
    vmgate(tmp_path, "fix", "--unsafe")
    assert (tmp_path / FILE).read_text() == text


@pytest.mark.parametrize(
    "more",
    [
        "{% if fips %}\nfips: true\n{% endif %}\n",
        "{{ if .Fips }}\nfips: true\n{{ end }}\n",
        "{{ more }}\n",
        "{{ key }}: true\n",
    ],
)
def test_a_template_that_decides_on_fields_is_skipped(tmp_path, more):
    write(tmp_path, {FILE: START + more})
    report = check(tmp_path)
    assert report["findings"] == []
    assert [entry["file"] for entry in report["skipped_files"]] == [FILE]


def test_only_what_the_installer_refuses_has_a_safe_fix(tmp_path):
    ignored = "networking:\n  machineNetworks: [{cidr: 10.1.0.0/16}]\n"
    pool = "controlPlane:\n  replicas: {}\n  hyperthreading: {}\n"
    write(tmp_path, {FILE: NONE + ignored + pool.format('"3"', "enabled")})
    assert vmgate(tmp_path, "fix").returncode == 0
    assert (tmp_path / FILE).read_text() == NONE + ignored + pool.format(3, "Enabled")
    vmgate(tmp_path, "fix", "--unsafe")
    assert "machineNetwork: [" in (tmp_path / FILE).read_text()


@pytest.mark.parametrize(
    ("compute", "severity", "assumes"),
    [
        ("", "warning", "the installer is built for amd64"),
        ("compute: [{name: worker}]", "warning", "the installer is built for amd64"),
        ("compute: [{name: worker, architecture: amd64}]", "error", None),
    ],
)
def test_an_architecture_that_is_left_out_is_a_guess(tmp_path, compute, severity, assumes):
    write(tmp_path, {FILE: f"{NONE}controlPlane: {{architecture: arm64}}\n{compute}"})
    [finding] = check(tmp_path, "--select", "openshift-architectures-differ")["findings"]
    assert (finding["severity"], finding.get("assumes")) == (severity, assumes)
