"""What the command says of sysprep and vApp values."""

import base64
import gzip

import pytest

from tests.support.in_process import report, run
from vmgate.rules.files.examples import as_yaml

IMAGE = "vmi-0123456789abcdef0"
SYSPREP = {"sysprep": {"rawSysprep": {"name": "boot", "key": "unattend"}}}
RAW_PROPERTIES = {"vAppConfig": {"rawProperties": "boot"}}


def resource(kind, name, **parts):
    version = "v1" if kind == "Secret" else "vmoperator.vmware.com/v1alpha2"
    metadata = {"name": name, "namespace": "team-a"}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **parts}


def write(root, bootstrap, values, target="9.1", cluster=()):
    spec = {"className": "small", "imageName": IMAGE, "storageClass": "gold"}
    vm = resource("VirtualMachine", "db", spec=spec | {"bootstrap": bootstrap})
    (root / "vm.yaml").write_text(as_yaml(vm))
    if values is not None:
        (root / "secret.yaml").write_text(as_yaml(resource("Secret", "boot", stringData=values)))
    config = {"target": target, "apply": "server"}
    if cluster:
        (root / "cluster.yaml").write_text(as_yaml(*cluster))
        config["cluster"] = {"files": ["cluster.yaml"]}
    (root / ".vmgate.yaml").write_text(as_yaml(config))


def image(**status):
    conditions = [{"type": "Ready", "status": "True"}]
    return resource("VirtualMachineImage", IMAGE, status={"conditions": conditions, **status})


@pytest.mark.parametrize(
    ("target", "newest"), [("8.0.3", 2), ("9.0.0", 3), ("9.0", 4), ("9.1", 5), ("latest", 6)]
)
def test_each_release_has_the_functions_of_its_versions(tmp_path, target, newest):
    values = {f"v{n}": f"{{{{ V1alpha{n}_FirstIP }}}}" for n in (1, newest, newest + 1)}
    write(tmp_path, RAW_PROPERTIES, values, target)
    [finding] = [f for f in report(tmp_path)["findings"] if f["severity"] != "info"]
    assert f'"v{newest + 1}" calls a function that does not exist' in finding["message"]
    assert finding["help"] == f"this release goes up to V1alpha{newest}"


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_finding_names_the_line_and_shows_no_text(tmp_path, is_packed):
    text = "<unattend>\n<a>hunter2</a>\n<b>hunter2 {{ V1alpha5_FirstIp }}</b>\n</unattend>\n"
    if is_packed:
        text = base64.b64encode(gzip.compress(text.encode())).decode()
    write(tmp_path, SYSPREP, {"unattend": text})
    [finding] = report(tmp_path)["findings"]
    assert "line 3 of the sysprep XML" in finding["message"]
    assert finding["help"] == "did you mean `V1alpha5_FirstIP`?"
    assert finding["file"] == "secret.yaml"
    for format_ in ("text", "json", "markdown", "sarif"):
        assert "hunter2" not in run(tmp_path, "check", "--format", format_).out


def test_a_failed_template_of_a_typed_property_is_one_error(tmp_path):
    appliance = image(ovfProperties=[{"key": "ip0", "type": "ip"}])
    write(tmp_path, RAW_PROPERTIES, {"ip0": "{{ V1alpha5_FirstIp }}"}, cluster=[appliance])
    [finding] = report(tmp_path)["findings"]
    assert (finding["rule"], finding["severity"]) == ("vapp-value-invalid", "error")
    assert finding["condition"] == {"type": "VirtualMachinePowerStateSynced", "reason": "NotSynced"}


def test_an_older_snapshot_proves_nothing_about_vapp_data(tmp_path):
    header = {"vmgateSnapshot": 1, "objects": 1}
    write(tmp_path, RAW_PROPERTIES, {"ip0": "none"}, cluster=[header, image()])
    result = report(tmp_path)
    assert result["findings"] == []
    assert "the vApp properties of an image" in [each["what"] for each in result["not_checked"]]


def test_an_absent_secret_is_not_checked(tmp_path):
    write(tmp_path, SYSPREP, None)
    result = report(tmp_path)
    assert result["findings"] == []
    assert "the content of bootstrap data" in [each["what"] for each in result["not_checked"]]


def test_an_edit_of_the_secret_alone_changes_a_cached_result(tmp_path):
    write(tmp_path, SYSPREP, {"unattend": "<a>R&amp;D</a>"})
    assert report(tmp_path)["findings"] == []
    (tmp_path / "secret.yaml").write_text(
        as_yaml(resource("Secret", "boot", stringData={"unattend": "<a>R&D</a>"}))
    )
    assert [each["rule"] for each in report(tmp_path)["findings"]] == ["sysprep-xml-malformed"]


@pytest.mark.parametrize(("transport", "key"), [("Sysprep", "unattend"), ("OvfEnv", "motd")])
def test_a_finding_points_inside_a_config_map_and_hides_the_line(tmp_path, transport, key):
    (tmp_path / ".vmgate.yaml").write_text("target: '9.1'\n")
    (tmp_path / "vm.yaml").write_text(f"""\
apiVersion: v1
kind: ConfigMap
metadata: {{name: boot, namespace: team-a}}
data:
  {key}: |
    <unattend>hunter2
    hunter2 {{{{ V1alpha1_FirstIp }}}}
    </unattend>
---
apiVersion: vmoperator.vmware.com/v1alpha1
kind: VirtualMachine
metadata: {{name: db, namespace: team-a}}
spec:
  className: small
  imageName: {IMAGE}
  storageClass: gold
  powerState: poweredOn
  vmMetadata: {{transport: {transport}, configMapName: boot}}
""")
    findings = report(tmp_path)["findings"]
    assert [f["line"] for f in findings if f["rule"] == "template-not-renderable"] == [7]
    assert "hunter2" not in run(tmp_path, "check").out
