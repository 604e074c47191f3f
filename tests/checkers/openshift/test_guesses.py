"""What vmgate infers about the installer, and that a guess at it is never an error."""

import pytest

from tests.support.in_process import report
from tests.support.repos import write

HEAD = """\
apiVersion: v1
baseDomain: example.com
metadata: {name: shop}
pullSecret: '{"auths":{"registry.example.com":{"auth":"dXNlcjpwYXNz"}}}'
"""
VSPHERE = HEAD + "platform: {vsphere: {apiVIPs: [10.0.0.10], ingressVIPs: [10.0.0.11]}}\n"
SDN = "networking: {networkType: OpenShiftSDN}"
BARE = "capabilities: {baselineCapabilitySet: None}"
ADDED = "capabilities: {baselineCapabilitySet: vCurrent, additionalEnabledCapabilities: [%s]}"


def grades(root):
    return [(f["severity"], bool(f.get("assumes"))) for f in report(root)["findings"]]


def test_an_agent_config_beside_it_shows_the_installer_unless_the_config_differs(tmp_path):
    write(tmp_path, {"a/install-config.yaml": VSPHERE, "agent-config.yaml": "kind: AgentConfig\n"})
    assert grades(tmp_path) == [("error", False)]
    write(tmp_path, {"a/agent-config.yaml": "kind: AgentConfig\n"})
    assert grades(tmp_path) == []
    write(tmp_path, {".vmgate.yaml": "openshift: {agentBased: false}\n"})
    assert grades(tmp_path) == [("error", False)]


@pytest.mark.parametrize(
    ("line", "release", "expected"),
    [
        (SDN, None, [("warning", True)]),
        (SDN, "4.15", [("error", False)]),
        (BARE, None, [("warning", True)]),
        (BARE, "4.15", []),
        (BARE, "4.16", [("error", False)]),
        (BARE.replace("None", "vcurent"), None, [("error", False)]),
        (BARE.replace("None", "v4.30"), None, [("warning", True)]),
        (ADDED % "Consol", None, [("error", False)]),
        (ADDED % "Telepathy", None, [("warning", True)]),
        (ADDED % "'${EXTRA}'", None, []),
        ("imageDigestSources: [{source: a.example/b, mirrors: [b/c]}]", None, [("error", False)]),
    ],
)
def test_only_what_holds_for_the_release_is_an_error(tmp_path, line, release, expected):
    config = {".vmgate.yaml": f'openshift: {{release: "{release}"}}\n'} if release else {}
    write(tmp_path, config | {"install-config.yaml": f"{HEAD}platform: {{none: {{}}}}\n{line}\n"})
    assert grades(tmp_path) == expected
