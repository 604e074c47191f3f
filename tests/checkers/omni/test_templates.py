"""Omni templates through the command: what is recognised, and where findings land."""

import json
import pathlib
import shutil

import jsonschema
import pytest
import yaml

import vmgate as library
from tests.support.in_process import report
from tests.support.repos import check, commit, spots, vmgate, write

EXAMPLE = pathlib.Path(__file__).parents[3] / "examples" / "omni"
ID = "430d882a-51a8-48b3-ae00-90c5b0b5b0b"
CLUSTER = "kind: Cluster\nname: prod\ntalos:\n  version: v1.11.2\nkubernetes:\n  version: 1.30\n"
PLANE = f"kind: ControlPlane\nmachines:\n- {ID}1\n"
ENCRYPTED = CLUSTER + "features:\n  diskEncryption: true\n"
MANAGED = CLUSTER + "features:\n  managedControlPlanes:\n    enabled: true\n"
OPTED_IN = "omni:\n  managedControlPlanes: {enabled: true, provider: vsphere}\n"
TALOS = "the Talos settings inside patches"
FORBIDDEN = "machine:\n  type: worker\n"


def template(*documents):
    return "---\n".join(documents)


def with_patch(path):
    return template(CLUSTER + f"patches:\n- file: {path}\n", PLANE)


def report_of(root, *documents, old=None):
    write(root, {"new/t.yaml": template(*documents), "old/t.yaml": template(*(old or ()))})
    return library.check([root / "new"], base=root / "old" if old else None).to_dict()


def lines(report):
    return [(finding["rule"], finding["line"]) for finding in report["findings"]]


def test_the_example_is_clean_and_its_documents_are_listed(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    report = check(tmp_path)
    assert report["findings"] == []
    assert [each["what"] for each in report["not_checked"]] == [TALOS]
    assert [(o["kind"], o["name"][:7], o["line"]) for o in report["objects"]] == [
        ("Cluster", "shop", 1),
        ("ControlPlane", "", 16),
        ("Workers", "general", 22),
        ("Workers", "storage", 32),
        ("Machine", "4210c5a", 45),
    ]
    assert report["summary"]["skipped"] == 0


def test_the_published_schema_takes_the_example_and_refuses_a_typo(tmp_path):
    validator = jsonschema.Draft7Validator(json.loads(vmgate(tmp_path, "schema", "omni").stdout))
    documents = list(yaml.safe_load_all((EXAMPLE / "cluster.yaml").read_text()))
    assert all(map(validator.is_valid, documents))
    assert not validator.is_valid({**documents[1], "machine": []})


def test_cluster_api_is_not_taken_for_omni_and_imports_no_pack(tmp_path):
    capi = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata: {name: talos}\n"
    write(tmp_path, {"capi.yaml": capi, "kind.yaml": "kind: Cluster\nname: ControlPlane\n"})
    done = vmgate(tmp_path, "check", "--format", "json", env={"PYTHONVERBOSE": "1"})
    assert [o["apiVersion"] for o in json.loads(done.stdout)["objects"]] == [
        "cluster.x-k8s.io/v1beta1"
    ]
    assert "import 'vmgate.engine'" in done.stderr
    assert "import 'vmgate.omni" not in done.stderr
    assert "import 'vmgate.checkers.omni" not in done.stderr
    assert "import 'jsonschema" not in done.stderr


def test_a_typo_is_one_finding_with_a_suggestion(tmp_path):
    plane = PLANE.replace("machines", "machnes")
    report = report_of(tmp_path, CLUSTER, plane, f"kind: Machine\nname: {ID}1\n")
    (finding,) = report["findings"]
    assert (finding["rule"], finding["line"], finding["column"]) == ("omni-unknown-field", 9, 1)
    assert (finding["stage"], finding["help"]) == ("apply", 'did you mean "machines"?')


@pytest.mark.parametrize(
    ("documents", "expected"),
    [
        ((CLUSTER, PLANE, ""), [("omni-unknown-kind", 11)]),
        ((CLUSTER, PLANE, "- a\n"), [("omni-unknown-kind", 12)]),
        ((CLUSTER + "name: test\n", PLANE), [("duplicate-key", 7)]),
        ((CLUSTER + " labels: [\n", PLANE), [("syntax-error", 7)]),
        ((CLUSTER + "labels: {ratio: .inf, empty: }\n", PLANE), []),
        ((CLUSTER + "features:\npatches:\n", PLANE), []),
        ((CLUSTER, PLANE + "-\n"), [("omni-wrong-type", 11)]),
        ((CLUSTER, PLANE + '- {"${KEY}": a}\n'), []),
        ((CLUSTER + "patches: [time.yaml]\n", PLANE), [("omni-wrong-type", 7)]),
        ((CLUSTER, PLANE + "managed: true\n"), [("omni-managed-unreleased", 11)]),
        ((CLUSTER, PLANE + "managed:\n"), [("omni-managed-unreleased", 11)]),
        ((MANAGED,), [("omni-managed-unreleased", 8)]),
    ],
)
def test_one_cause_is_one_finding(tmp_path, documents, expected):
    assert lines(report_of(tmp_path, *documents)) == expected


@pytest.mark.parametrize(
    ("field", "limit", "rule"),
    [
        (lambda n: {"labels": {f"k{i}": "" for i in range(n)}}, 256, "omni-too-many-entries"),
        (lambda n: {"systemExtensions": [f"e{i}" for i in range(n)]}, 256, "omni-too-many-entries"),
        (lambda n: {"labels": {"k": "é" * n}}, 8192, "omni-label-invalid"),
        (lambda n: {"annotations": {"k" * n: ""}}, 1024, "omni-label-invalid"),
        (lambda n: {"kernelArgs": ["quiet"] * n}, 64, "omni-too-many-kernel-args"),
        (lambda n: {"kernelArgs": ["q" * n]}, 256, "omni-kernel-arg-invalid"),
        (
            lambda n: {"bootstrapSpec": {"clusterUUID": f"{ID}9", "snapshot": "s" * n}},
            4096,
            "omni-snapshot-path-invalid",
        ),
    ],
)
def test_limits(tmp_path, field, limit, rule):
    for size, expected in ((limit, []), (limit + 1, [rule])):
        report = report_of(tmp_path, CLUSTER, PLANE + yaml.safe_dump(field(size)))
        assert [finding["rule"] for finding in report["findings"]] == expected


def test_a_finding_shows_the_other_document(tmp_path):
    workers = f"kind: Workers\nmachines:\n- {ID}2\n- {ID}1\n"
    (finding,) = report_of(tmp_path, CLUSTER, PLANE, workers)["findings"]
    assert (finding["rule"], finding["line"]) == ("omni-machine-repeated", 15)
    assert finding["path"] == "machines[1]"
    assert [other["line"] for other in finding["related"]] == [10]


def test_a_fault_in_an_inline_patch_lands_on_its_key(tmp_path):
    patch = "patches:\n- name: role\n  inline:\n  - cluster: {}\n  - machine:\n      type: worker\n"
    (finding,) = report_of(tmp_path, CLUSTER + patch, PLANE)["findings"]
    assert (finding["line"], finding["path"]) == (12, "patches[0].inline[1].machine.type")


def test_a_fault_in_a_patch_file_lands_there_even_if_only_that_is_checked(tmp_path):
    commit(tmp_path, {"a/t.yaml": with_patch("p/role.yaml"), "a/p/role.yaml": FORBIDDEN})
    for path in (".", "a/t.yaml", "a/p/role.yaml"):
        report = check(tmp_path, path)
        assert spots(report) == [("omni-patch-field-forbidden", "a/p/role.yaml", 2)]
        assert [(r["file"], r["line"]) for r in report["findings"][0]["related"]] == [
            ("a/t.yaml", 8)
        ]


def test_a_changed_patch_file_is_never_answered_from_the_cache(tmp_path):
    filler = {f"other/{n}.yaml": "a: 1\n" for n in range(50)}
    write(tmp_path, {**filler, "t.yaml": with_patch("role.patch"), "role.patch": "machine: {}\n"})
    assert spots(check(tmp_path)) == []
    write(tmp_path, {"role.patch": FORBIDDEN})
    assert spots(check(tmp_path)) == [("omni-patch-field-forbidden", "role.patch", 2)]


@pytest.mark.parametrize("way", ["../outside.yaml", "absolute", "link.patch", ".git/inside.yaml"])
def test_no_file_outside_the_repo_is_read(tmp_path, way):
    repo, outside = tmp_path / "repo", tmp_path / "outside.yaml"
    outside.write_text(FORBIDDEN)
    commit(repo, {"t.yaml": with_patch(outside.as_posix() if way == "absolute" else way)})
    write(repo, {".git/inside.yaml": FORBIDDEN})
    if way == "link.patch":
        (repo / way).symlink_to(outside)
    report = check(repo)
    assert spots(report) == spots(report, "warning") == [("omni-file-outside-folder", "t.yaml", 8)]
    assert "outside the repo" in report["not_checked"][0]["what"]


def test_a_secret_in_a_patch_is_not_shown(tmp_path):
    patch = "machine:\n  token: hunter2\n  ca: {crt: abc, key: hunter2}\n"
    write(tmp_path, {"t.yaml": with_patch("p.yaml"), "p.yaml": patch})
    done = vmgate(tmp_path, "check")
    assert done.stdout.count("omni-patch-field-forbidden") == 2
    assert "hunter2" not in done.stdout


def test_placeholders_are_unknown_and_the_rest_is_judged(tmp_path):
    cluster = """kind: Cluster
name: ${NAME}
talos: {version: "${TALOS}"}
kubernetes:
  version: v$KUBERNETES
  healthchecks:
  - {name: dns, interval: "${EVERY}", file: "${JOB}"}
features:
  diskEncryption: ${ENCRYPT}
  disablePublicDiscoveryService: true
  useEmbeddedDiscoveryService: ${EMBEDDED}
  backupConfiguration:
    interval: ${INTERVAL}
patches:
- name: extra
  inline: ${PATCH}
"""
    plane = "kind: ControlPlane\nmachineClass:\n  name: small\n  size: ${SIZE}\n"
    workers = "kind: Workers\nmachines:\n- $FIRST\n- worker-2\n"
    others = "kind: Workers\nname: b\nmachines: ${REST}\n", f"kind: Machine\nname: {ID}5\n"
    report = report_of(tmp_path, cluster, plane, workers, *others)
    assert lines(report) == [("omni-machine-id-invalid", 26)]
    assert [unchecked["what"] for unchecked in report["not_checked"]] == [
        "fields that hold a placeholder"
    ]


def test_a_variable_of_the_config_is_filled_in_as_text(tmp_path):
    cluster = CLUSTER.replace("v1.11.2", "${TALOS}")
    config = 'variables: {TALOS: "1.10"}\n'
    write(tmp_path, {".vmgate.yaml": config, "t.yaml": template(cluster, PLANE)})
    (finding,) = check(tmp_path)["findings"]
    assert finding["message"] == 'the Talos version "1.10" does not start with "v"'


def test_a_template_is_paired_with_its_base_when_it_moves(tmp_path):
    commit(tmp_path, {"t.yaml": template(CLUSTER, PLANE)})
    (tmp_path / "t.yaml").unlink()
    write(tmp_path, {"prod/cluster.yaml": template(ENCRYPTED, PLANE)})
    assert spots(check(tmp_path)) == [("omni-encryption-changed", "prod/cluster.yaml", 8)]
    assert spots(check(tmp_path, "--base", "none")) == []


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("# vmgate: recreate\n" + ENCRYPTED, CLUSTER),
        (ENCRYPTED, CLUSTER.replace("prod", "test")),
        (CLUSTER, ENCRYPTED.replace("v1.11.2", "v1.4.0")),
        (ENCRYPTED, ENCRYPTED.replace("true", "${ENCRYPT}")),
        (ENCRYPTED.replace("true", "${ENCRYPT}"), CLUSTER),
    ],
    ids=["recreated", "another cluster", "never accepted", "was unknown", "is unknown"],
)
def test_what_is_no_change_of_an_existing_cluster(tmp_path, new, old):
    assert lines(report_of(tmp_path, new, PLANE, old=(old, PLANE))) == []


def test_new_only_blames_a_changed_patch_file_and_no_more(tmp_path):
    old = with_patch("p.yaml").replace("prod", "prod.example")
    commit(tmp_path, {"t.yaml": old, "p.yaml": "machine: {}\n"})
    write(tmp_path, {"p.yaml": FORBIDDEN})
    report = check(tmp_path, "--new-only")
    assert spots(report) == [("omni-patch-field-forbidden", "p.yaml", 2)]
    assert report["summary"]["preexisting"] == 1


def test_a_template_beside_a_kustomization_is_still_judged(tmp_path):
    files = {"kustomization.yaml": "resources: [a.yaml]\n", "t.yaml": CLUSTER}
    write(tmp_path, {**files, "a.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n"})
    assert spots(check(tmp_path)) == [("omni-document-missing", "t.yaml", 1)]


def test_a_template_that_argo_cd_reads_is_judged_once_and_can_be_removed(tmp_path):
    application = """
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {name: %s}
        spec:
          source: {repoURL: "https://example.com/repo", path: prod}
          destination: {namespace: team-a}
        """
    apps = {f"{name}.yaml": application % name for name in ("one", "two")}
    commit(tmp_path, {**apps, "prod/t.yaml": CLUSTER, "prod/notes.txt": ""})
    report = check(tmp_path)
    assert spots(report) == [("omni-document-missing", "prod/t.yaml", 1)]
    assert [(o["kind"], o["namespace"]) for o in report["objects"]] == [("Cluster", "")]
    (tmp_path / "prod/t.yaml").unlink()
    assert check(tmp_path)["findings"] == []


def test_comments_suppress_in_the_template_and_in_a_patch_file(tmp_path):
    ignore = "# vmgate: ignore[omni-control-plane-count-even] until the third host arrives\n"
    patch = "machine:\n  type: worker  # vmgate: ignore[omni-patch-field-forbidden] a test\n"
    text = template(CLUSTER + "patches:\n- file: p.yaml\n", f"{ignore}{PLANE}- {ID}2\n")
    report = check(write(tmp_path, {"t.yaml": text, "p.yaml": patch}))
    assert (report["findings"], report["summary"]["suppressed"]) == ([], 2)
    write(tmp_path, {"t.yaml": f"{text}- {ID}3\n"})
    assert lines(check(tmp_path)) == [("unused-ignore", 10)]


def test_fix_mends_a_version_and_a_misspelt_field(tmp_path):
    mended = template(CLUSTER + "patches:\n- name: a  # kept\n  inline: {}\n", PLANE)
    write(tmp_path, {"t.yaml": mended.replace("v1.11", "1.11").replace("inline", "inlin")})
    assert vmgate(tmp_path, "fix", "--unsafe").returncode == 0
    assert (tmp_path / "t.yaml").read_text() == mended


def test_the_config_can_turn_the_pack_off(tmp_path):
    write(tmp_path, {"t.yaml": CLUSTER + "nmae: a\n", ".vmgate.yaml": "rules: {ignore: [omni]}\n"})
    assert check(tmp_path)["findings"] == []


def test_a_changed_managed_flag_lands_on_the_flag(tmp_path):
    commit(tmp_path, {".vmgate.yaml": OPTED_IN, "t.yaml": template(CLUSTER, PLANE)})
    write(tmp_path, {"t.yaml": MANAGED})
    assert lines(check(tmp_path)) == [("omni-managed-changed", 9), ("omni-managed-requests", 9)]


def plan_rows(root):
    return [line.split() for line in vmgate(root, "plan").stdout.splitlines()]


def test_the_plan_lists_machine_sets_and_their_changes(tmp_path):
    gpu = "kind: Workers\nname: gpu\nmachineClass: {name: a100, size: %s}\n"
    commit(tmp_path, {"t.yaml": template(CLUSTER, PLANE, gpu % 2, "kind: Workers\n")})
    write(tmp_path, {"t.yaml": template(CLUSTER, PLANE, gpu % "∞")})
    rows = [" ".join(row) for row in plan_rows(tmp_path) if row and row[0].startswith("prod-")]
    assert rows == [
        "prod-control-planes control plane 1 listed ids",
        "prod-gpu workers unlimited class a100 was 2 from class a100",
        "prod-workers workers 0 listed ids delete",
    ]


def test_the_plan_of_a_managed_control_plane_has_three_requests_and_the_label(tmp_path):
    write(tmp_path, {"t.yaml": MANAGED})
    assert ["REFUSED:"] in [row[:1] for row in plan_rows(tmp_path)]
    write(tmp_path, {".vmgate.yaml": OPTED_IN})
    rows = plan_rows(tmp_path)
    assert [row for row in rows if row[1:3] == ["of", "3"]] == [
        [number, "of", "3", "prod-control-planes", "vsphere", "v1.11.2"] for number in "123"
    ]
    assert any("omni.sidero.dev/managed" in word for row in rows for word in row)


def test_slips_that_omni_refuses_have_safe_fixes(tmp_path):
    workers = "kind: Workers\nupdateStrategy: {type: Rolling, rolling: {maxParallelism: 2}}\n"
    slipped = right = template(ENCRYPTED, PLANE, workers)
    slips = {"diskEncryption: true": 'diskencryption: "true"', "ControlPlane": "controlPlane"}
    for text, slip in (slips | {"Rolling": "rolling", ": 2": ': "2"'}).items():
        slipped = slipped.replace(text, slip)
    assert vmgate(write(tmp_path, {"t.yaml": slipped}), "fix").returncode == 0
    assert (tmp_path / "t.yaml").read_text() == right


def test_settings_for_the_path_of_a_patch_apply(tmp_path):
    write(tmp_path, {"t.yaml": with_patch("patches/a.yaml"), "patches/a.yaml": FORBIDDEN})
    for rules, severities in (("ignore: [omni]", []), ("severity: {omni: info}", ["info"])):
        write(tmp_path, {".vmgate.yaml": f"paths:\n- match: patches/\n  rules: {{{rules}}}\n"})
        assert [finding["severity"] for finding in check(tmp_path)["findings"]] == severities


@pytest.mark.parametrize("options", [[], ["--new-only"]])
def test_a_misspelt_or_unused_comment_in_a_patch_is_reported(tmp_path, options):
    commit(tmp_path, {"t.yaml": with_patch("a.yaml"), "a.yaml": "machine: {}\n"})
    patch = """
        machine:
          type: worker  # vmgate: ignore[omni-patch-field-forbidden]
          time: {}  # vmgate: ignore[omni-patch-field-forbidden]
          env: {}  # vmgate: ignore[omni-patch-feild]
        """
    assert spots(check(write(tmp_path, {"a.yaml": patch}), *options)) == [
        ("unused-ignore", "a.yaml", 3),
        ("invalid-directive", "a.yaml", 4),
    ]


def test_the_top_level_of_a_patch_is_checked_and_the_rest_is_listed(tmp_path):
    patch = template(
        "machien: {}\n",
        "apiversion: v1alpha1\nkind: ExtensionServiceConfig\n",
        "apiVersion: v1alpha1\nkind: HostnameConfig\nanything: goes\n",
    )
    report = check(write(tmp_path, {"t.yaml": with_patch("p.yaml"), "p.yaml": patch}))
    assert lines(report) == [("omni-patch-section-unknown", 1), ("omni-patch-type-incomplete", 3)]
    assert [finding["help"] for finding in report["findings"]] == [
        'did you mean "machine"?',
        'did you mean "apiVersion"?',
    ]
    assert [each["what"] for each in report["not_checked"]] == [TALOS]


def test_a_recreate_comment_that_the_base_has_too_is_stale(tmp_path):
    commit(tmp_path, {"t.yaml": template("# vmgate: recreate\n" + CLUSTER, PLANE)})
    write(tmp_path, {"t.yaml": template("# vmgate: recreate\n" + ENCRYPTED, PLANE)})
    assert {(f["rule"], f["severity"]) for f in report(tmp_path)["findings"]} == {
        ("stale-approval", "warning"),
        ("omni-encryption-changed", "warning"),
    }
