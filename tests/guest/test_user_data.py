"""Findings on user data through the command: their place, their number, and what they hide."""

import base64
import subprocess
import sys
import textwrap

import pytest

from tests.support.in_process import found, report, run
from tests.support.programs import require
from tests.support.repos import commit, git, write

SECRET = "hunter2"
BROKEN = f"#cloud-config\npassword: {SECRET}\nruncmd:\n- echo {SECRET}: x\n"
SOUND = "#cloud-config\npackages: [nginx]\n"
WRONG_TYPE = "cloud-config-wrong-type"
RAW = "bootstrap: {cloudInit: {rawCloudConfig: {name: boot, key: user-data}}}"
EXTERNAL = """
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: {name: boot, namespace: team-a}
    spec: {target: {creationPolicy: Merge}, data: [{secretKey: user-data}]}
    """


def machine(name="db", bootstrap=RAW, version="v1alpha5"):
    return (
        f"apiVersion: vmoperator.vmware.com/{version}\nkind: VirtualMachine\n"
        f"metadata: {{name: {name}, namespace: team-a}}\n"
        f"spec:\n  className: small\n  imageName: vmi-0123456789abcdef0\n  storageClass: gold\n"
        f"  {bootstrap}\n"
    )


def holder(text, kind="Secret", part="stringData", key="user-data"):
    """The text starts on line 6."""
    head = f"apiVersion: v1\nkind: {kind}\nmetadata: {{name: boot, namespace: team-a}}\n"
    return f"{head}{part}:\n  {key}: |\n{textwrap.indent(text, '    ')}"


def repo(root, files, config="target: '9.1'\n"):
    return write(root, {".vmgate.yaml": config, "db.yaml": machine(), **files})


def places(root, *arguments):
    findings = report(root, *arguments)["findings"]
    return [(f["rule"], f["file"], f["line"]) for f in findings if f["severity"] != "info"]


def test_a_secret_of_many_vms_is_reported_once_at_its_line(tmp_path):
    repo(tmp_path, {"web.yaml": machine("web"), "secret.yaml": holder(BROKEN)})
    (finding,) = report(tmp_path)["findings"]
    assert (finding["rule"], finding["file"], finding["line"]) == (WRONG_TYPE, "secret.yaml", 9)
    assert (finding["object"]["kind"], finding["path"]) == ("Secret", "stringData.user-data")


def test_checking_the_vm_alone_reports_its_secret(tmp_path):
    git(repo(tmp_path, {"secret.yaml": holder(BROKEN)}), "init")
    assert places(tmp_path, "db.yaml") == [(WRONG_TYPE, "secret.yaml", 9)]


def test_encoded_data_has_its_line_in_the_message(tmp_path):
    repo(tmp_path, {"secret.yaml": holder(base64.b64encode(BROKEN.encode()).decode(), part="data")})
    (finding,) = report(tmp_path)["findings"]
    assert finding["line"] == 5
    assert '"user-data" of Secret "boot" (line 4)' in finding["message"]


def test_a_replica_set_is_reported_in_its_template(tmp_path):
    replicas = """
        apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineReplicaSet
        metadata: {name: web, namespace: team-a}
        spec:
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}}
            spec:
              className: small
              imageName: vmi-0123456789abcdef0
              storageClass: gold
              bootstrap: {cloudInit: {cloudConfig: {runcmd: ["echo {{.Names}}"]}}}
        """
    (finding,) = report(repo(tmp_path, {"db.yaml": replicas}))["findings"]
    assert (finding["object"]["name"], finding["line"]) == ("web", 12)
    assert finding["path"] == "spec.template.spec.bootstrap.cloudInit.cloudConfig.runcmd[0]"


def test_inline_text_is_reported_at_its_line(tmp_path):
    inline = (
        "bootstrap:\n    cloudInit:\n      cloudConfig:\n        runcmd: [ls]\n"
        "        write_files:\n        - path: /x\n          content: |\n"
        "            a\n            {{ .Host }}\n"
    )
    repo(tmp_path, {"db.yaml": machine(bootstrap=inline)})
    assert places(tmp_path) == [("user-data-jinja-fails", "db.yaml", 16)]


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("files: [user-data=boot.txt]", ("boot.txt", 4)),
        (f'literals: ["user-data={BROKEN.encode("unicode_escape").decode()}"]', None),
    ],
)
def test_a_generator_supplies_the_text(tmp_path, source, place):
    require("kustomize")
    kustomization = (
        "resources: [db.yaml]\nnamespace: team-a\ngeneratorOptions: {disableNameSuffixHash: true}\n"
        f"secretGenerator:\n- name: boot\n  {source}\n"
    )
    repo(tmp_path, {"kustomization.yaml": kustomization, "boot.txt": BROKEN})
    assert places(tmp_path) == [(WRONG_TYPE, *(place or ("kustomization.yaml", 5)))]
    assert SECRET not in run(tmp_path, "check").out


@pytest.mark.parametrize("format", ["text", "json", "sarif"])
@pytest.mark.parametrize("text", [BROKEN, f"{SECRET}\n", f"#cloud-config\na: *{SECRET}\n"])
def test_no_report_shows_a_value(tmp_path, format, text):
    first = machine(bootstrap="vmMetadata: {configMapName: boot, transport: CloudInit}")
    files = {"db.yaml": first.replace("v1alpha5", "v1alpha1")}
    repo(tmp_path, files | {"map.yaml": holder(text, "ConfigMap", "data", "value")})
    shown = run(tmp_path, "check", "--format", format).out
    assert "map.yaml" in shown
    assert SECRET not in shown


def test_a_team_rule_cannot_read_the_text(tmp_path):
    rule = """
        version: 1
        rules:
        - id: curious
          kinds: [VirtualMachine]
          summary: It prints all that it can.
          reason: It is curious.
          remedy: none
          message: "{cluster.lookup('Secret', 'boot')} {vm.userDataFacts('wrong-type')}"
        """
    files = {"secret.yaml": holder(BROKEN), "team/rules.yaml": rule}
    shown = run(repo(tmp_path, files, "target: '9.1'\nrules: {files: [team]}\n"), "check").out
    assert "key: runcmd[0]" in shown
    assert SECRET not in shown


def test_the_cache_follows_the_secret(tmp_path):
    for text, line in [(SOUND, None), (BROKEN, 9), (BROKEN + "\n", 9), ("\n" + BROKEN, 10)] * 2:
        repo(tmp_path, {"secret.yaml": holder(text)})
        assert places(tmp_path) == ([(WRONG_TYPE, "secret.yaml", line)] if line else [])


def test_an_edit_is_an_info_until_it_is_committed(tmp_path):
    git(repo(tmp_path, {"secret.yaml": holder(SOUND)}), "init")
    commit(tmp_path)
    write(tmp_path, {"secret.yaml": holder(SOUND + "bootcmd: [ls]\n")})
    assert found(tmp_path) == []
    write(tmp_path, {"secret.yaml": holder(SOUND + "runcmd: [ls]\n")})
    assert found(tmp_path) == ["user-data-edit-not-applied"]
    commit(tmp_path)
    assert found(tmp_path) == []


def test_a_comment_above_the_key_ignores_the_finding(tmp_path):
    comment = f"  # vmgate: ignore[{WRONG_TYPE}]\n  user-data:"
    repo(tmp_path, {"secret.yaml": holder(BROKEN).replace("  user-data:", comment)})
    assert places(tmp_path) == []


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"secret.yaml": holder("ENC[AES256_GCM,data:a,type:str]") + "\nsops: {mac: x}\n"},
        {"secret.yaml": holder(""), "external.yaml": EXTERNAL},
        {"a.yaml": holder(BROKEN), "b.yaml": holder(SOUND)},
    ],
)
def test_what_is_absent_encrypted_or_ambiguous_is_not_checked(tmp_path, files):
    result = report(repo(tmp_path, files))
    assert [f for f in result["findings"] if "user-data" in f["path"]] == []
    assert "the content of bootstrap data" in [entry["what"] for entry in result["not_checked"]]


def test_a_secret_of_the_cluster_files_is_reported_at_the_vm(tmp_path):
    config = "target: '9.1'\ncluster: {files: [cluster.yaml]}\n"
    repo(tmp_path, {"cluster.yaml": holder(BROKEN)}, config)
    assert places(tmp_path) == [(WRONG_TYPE, "db.yaml", 8)]


@pytest.mark.parametrize(("target", "is_read"), [("8.0.3", True), ("9.0", False)])
def test_only_the_oldest_release_falls_back_to_a_config_map(tmp_path, target, is_read):
    files = {
        "db.yaml": machine(version="v1alpha2"),
        "map.yaml": holder(BROKEN, "ConfigMap", "data"),
    }
    assert (WRONG_TYPE in found(repo(tmp_path, files, f"target: '{target}'\n"))) == is_read


def test_damaged_gzip_names_its_condition(tmp_path):
    repo(tmp_path, {"secret.yaml": holder("H4sIAAAAAAACA1NOzskvTdFNzs9Ly0wH\n")})
    (finding,) = report(tmp_path)["findings"]
    condition = {"type": "VirtualMachinePowerStateSynced", "reason": "NotSynced"}
    assert (finding["severity"], finding["condition"]) == ("error", condition)


@pytest.mark.parametrize(
    ("files", "module"),
    [
        ({"db.yaml": machine(bootstrap="")}, "vmgate.guest.cloud_init"),
        ({"secret.yaml": holder(SOUND)}, "jinja2"),
        ({}, "vmgate.supervisor.core"),
    ],
)
def test_nothing_is_imported_without_need(tmp_path, files, module):
    code = f"import sys, vmgate; vmgate.check(['.']); sys.exit({module!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=repo(tmp_path, files)).returncode == 0


def test_a_windows_guest_may_have_other_keys(tmp_path):
    repo(tmp_path, {"secret.yaml": holder("#cloud-config\nset_timezone: UTC\n")})
    assert found(tmp_path) == ["cloud-config-unknown-key"]
    write(tmp_path, {"db.yaml": machine() + "  guestID: windows2019srv_64Guest\n"})
    assert found(tmp_path) == []


def test_a_chart_supplies_the_text(tmp_path):
    require("helm")
    included = holder("").rstrip("\n") + '\n{{ .Files.Get "boot.txt" | indent 4 }}\n'
    files = {
        ".vmgate.yaml": "target: '9.1'\n",
        "chart/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0\n",
        "chart/boot.txt": BROKEN,
        "chart/templates/db.yaml": machine(),
        "chart/templates/secret.yaml": included,
    }
    assert places(write(tmp_path, files)) == [(WRONG_TYPE, "chart/boot.txt", 4)]


@pytest.mark.parametrize("paths", [["secret.yaml"], ["secret.yaml", "web.yaml"]])
def test_checking_the_secret_alone_reads_its_user_data(tmp_path, paths):
    unsound = machine() + "  noSuchField: 1\n"
    files = {"secret.yaml": holder(BROKEN), "web.yaml": machine("web")}
    git(repo(tmp_path, files | {"other.yaml": unsound.replace("db", "other")}), "init")
    assert places(tmp_path, *paths) == [(WRONG_TYPE, "secret.yaml", 9)]


@pytest.mark.parametrize(
    "text",
    [
        "users:\n- {name: a, lock_passwd: false, plain_text_passwd: x,Tiger: y}\n",
        "write_files:\n- path: /a\n  content: |\n  Tiger: y\n",
        "write_files:\n- path: /a\n  content: |\nTiger: y\n",
    ],
)
def test_a_piece_of_a_value_is_not_named_as_a_key(tmp_path, text):
    repo(tmp_path, {"secret.yaml": holder(f"#cloud-config\n{text}")})
    assert found(tmp_path) == ["cloud-config-unknown-key"]
    assert "Tiger" not in run(tmp_path, "check").out


def test_a_misspelt_part_of_a_secret_is_not_also_a_missing_key(tmp_path):
    repo(tmp_path, {"secret.yaml": holder(SOUND, part="stringdata")})
    assert found(tmp_path) == ["unknown-field"]


def test_an_edit_that_breaks_the_text_is_one_finding(tmp_path):
    commit(repo(tmp_path, {"secret.yaml": holder(SOUND)}))
    write(tmp_path, {"secret.yaml": holder(SOUND.replace("#", "# "))})
    assert found(tmp_path) == ["user-data-first-line"]
