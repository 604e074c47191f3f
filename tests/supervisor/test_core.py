"""Which claims, Secrets and ConfigMaps are checked, and what a report says about them."""

import json

import pytest

from tests.support import repos
from tests.support.in_process import CONFIG, found, machine, report, run

CLAIM = """\
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: db-1, namespace: team-a}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: gold
  resources: {requests: {storage: 500Gi}}
"""
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: boot, namespace: team-a}\n"
FORCING = """\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: db, namespace: flux-system}
spec: {path: ./vms, force: true, sourceRef: {kind: GitRepository, name: flux-system}}
"""


def write(root, **files):
    named = {f"vms/{name}.yaml": text for name, text in files.items()}
    repos.write(root, {".vmgate.yaml": CONFIG, "vms/db.yaml": machine(0), **named})
    return root


def change(root, before, after, deployer=""):
    for folder, text in (("old", before), ("new", after)):
        write(root / folder, object=text)
        if deployer:
            repos.write(root / folder, {"flux.yaml": deployer})
    return {f["rule"]: f for f in report(root / "new", "--base", "../old")["findings"]}


def test_another_workloads_secret_is_skipped_until_a_vm_joins_its_namespace(tmp_path):
    write(tmp_path, secret=SECRET.replace("team-a", "shop") + "data: {a: b}\n")
    first = report(tmp_path)
    assert (first["findings"], first["summary"]["objects"]) == ([], 1)
    write(tmp_path, web=machine(0, name="web").replace("team-a", "shop"))
    assert found(tmp_path) == ["not-base64"]


def test_a_claim_without_a_namespace_is_checked_if_a_vm_names_it(tmp_path):
    broken = CLAIM.replace(", namespace: team-a", "").replace("500Gi", "0")
    write(tmp_path, named=broken, other=broken.replace("db-1", "other"))
    findings = report(tmp_path)["findings"]
    assert [f["file"] for f in findings if f["rule"] == "claim-size-invalid"] == ["vms/named.yaml"]


def test_a_value_that_does_not_decode_hides_no_other_fault(tmp_path):
    typos = CLAIM.replace("500Gi", "20GB").replace("Once", "Only").replace("ClassName", "Class")
    expected = {"invalid-quantity", "claim-access-mode-unknown", "unknown-field"}
    assert set(found(write(tmp_path, claim=typos))) == expected


def test_a_misspelt_field_is_not_also_reported_at_the_vm(tmp_path):
    classless = CLAIM.replace("  storageClassName: gold\n", "")
    assert found(write(tmp_path, claim=classless)) == ["claim-without-storage-class"]
    assert found(write(tmp_path, claim=classless + "storageClassName: gold\n")) == ["unknown-field"]


def test_an_empty_volume_name_fails_the_next_apply(tmp_path):
    (finding,) = report(write(tmp_path, claim=CLAIM + '  volumeName: ""\n'))["findings"]
    assert (finding["rule"], finding["stage"]) == ("claim-spec-changed", "next-apply")


def test_a_refused_claim_under_force_is_a_deleted_disk(tmp_path):
    findings = change(tmp_path, CLAIM, CLAIM.replace("500Gi", "50Gi"), FORCING)
    assert set(findings) == {"claim-shrunk", "force-deletes-object"}
    assert "its disk is deleted" in findings["force-deletes-object"]["message"]


def test_force_may_replace_an_immutable_secret(tmp_path):
    before, after = (f"{SECRET}immutable: true\nstringData: {{a: {value}}}\n" for value in "bc")
    assert list(change(tmp_path / "plain", before, after)) == ["immutable-entries-changed"]
    assert change(tmp_path / "forced", before, after, FORCING) == {}


def test_growth_in_an_unknown_class_is_not_checked(tmp_path):
    assert change(tmp_path, CLAIM, CLAIM.replace("500Gi", "1Ti")) == {}


def test_what_sops_encrypted_is_no_fault(tmp_path):
    value = '"ENC[AES256_GCM,data:AAAA,type:str]"'
    text = f"{SECRET}type: {value}\ndata: {{a: {value}}}\nsops: {{mac: {value}}}\n"
    assert found(write(tmp_path, secret=text)) == []


@pytest.mark.parametrize(
    "content",
    ["data: {a: s3cr3t 4242}", "stringData: {a: 4242}", "stringData: {a: {s3cr3t: 4242}}"],
)
@pytest.mark.parametrize("form", ["text", "json", "sarif"])
def test_no_value_of_a_secret_is_shown(tmp_path, content, form):
    done = run(write(tmp_path, secret=f"{SECRET}{content}\n"), "check", "--format", form)
    assert done.code == 1
    assert "4242" not in done.out


@pytest.mark.parametrize(("kind", "expected"), [("Secret", ["ours"]), ("*", [])])
def test_a_teams_rule_sees_a_secret_as_written_and_only_by_name(tmp_path, kind, expected):
    rule = dict.fromkeys(("id", "summary", "reason", "remedy"), "ours")
    rule |= {"kinds": [kind], "when": "has(object.stringData) && !has(object.data)"}
    write(tmp_path, secret=SECRET + "stringData: {a: b}\n")
    config = CONFIG + "rules: {files: [team.yaml]}\n"
    team = json.dumps({"version": 1, "rules": [rule]})
    repos.write(tmp_path, {".vmgate.yaml": config, "team.yaml": team})
    assert found(tmp_path) == expected


@pytest.mark.parametrize(
    "entries", ["data: {pin: 40404, value: hunter2}", "binaryData:\n  value: hunter2!"]
)
def test_no_value_of_a_config_map_is_shown(tmp_path, entries):
    write(tmp_path, settings=f"{SECRET.replace('Secret', 'ConfigMap')}{entries}\n")
    done = run(tmp_path, "check")
    assert done.code == 1
    assert "hunter2" not in done.out and "40404" not in done.out


def test_checking_the_quota_alone_reports_the_total_once(tmp_path):
    quota = SECRET.replace("Secret", "ResourceQuota") + "spec: {hard: {requests.storage: 600Gi}}\n"
    write(tmp_path, quota=quota, one=CLAIM, two=CLAIM.replace("db-1", "db-2"))
    repos.git(tmp_path, "init")
    for paths in (["vms/quota.yaml"], ["vms/quota.yaml", "vms/two.yaml"]):
        findings = report(tmp_path, *paths)["findings"]
        assert [finding["rule"] for finding in findings] == ["storage-total-above-quota"]
