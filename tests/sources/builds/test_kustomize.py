import pytest

from tests.support.gitops import found, place, skipped, vm
from tests.support.programs import require
from tests.support.repos import check, spots, write

VOLUMES = """
    volumes:
    - name: a
      persistentVolumeClaim: {claimName: a}
    - name: b
      persistentVolumeClaim: {claimName: b}
"""
BASE = {"base/kustomization.yaml": "resources: [vm.yaml]", "base/vm.yaml": vm(more=VOLUMES)}
PATCH = """
    apiVersion: vmoperator.vmware.com/v1alpha5
    kind: VirtualMachine
    metadata: {name: web}
    spec:
      className: large
"""
CLASS = ("spec", "className")


@pytest.fixture(autouse=True)
def kustomize():
    return require("kustomize")


def laid_out(root, more, files):
    text = f"resources: [../base]\n{more}"
    return write(root, {**BASE, "prod/kustomization.yaml": text, **(files or {})})


def overlay(root, more, files=None):
    return found(laid_out(root, more, files))


def checked(root, more, files=None, **options):
    return check(laid_out(root, more, files), **options)


def test_each_overlay_is_built_once_and_no_part_alone(tmp_path):
    files = {
        "prod/size.yaml": PATCH,
        "prod/old-patch.yaml": PATCH,
        "dev/Kustomization": "resources: [../base]",
        "unused/kustomization.yaml": "kind: Component\npatches: [{path: size.yaml}]",
        "unused/size.yaml": PATCH,
    }
    result = overlay(tmp_path, "patches: [{path: size.yaml}]", files)
    assert result.classes() == [("dev", "small"), ("prod", "large")]
    assert {"prod/old-patch.yaml", "unused/size.yaml"} <= set(result.skipped)
    dev, prod = result.vms
    assert place(dev, *CLASS) == ("base/vm.yaml", 6)
    assert place(prod, *CLASS) == ("prod/size.yaml", 5)
    assert place(prod, "spec", "imageName") == ("base/vm.yaml", 7)
    assert place(prod, "spec", "absent") == ("base/vm.yaml", 5)


def test_inline_json_patches_and_common_fields_are_located(tmp_path):
    more = """namespace: shop
namePrefix: prod-
labels:
- pairs: {tier: gold}
patches:
- target: {kind: VirtualMachine, name: web}
  patch: |-
    - op: add
      path: /spec/volumes/0
      value:
        name: first
        unitNumber: 7
    - op: remove
      path: /spec/imageName
"""
    [built] = overlay(tmp_path, more).vms
    file = "prod/kustomization.yaml"
    unit = built.origin.locate(("spec", "volumes", 0, "unitNumber"))
    assert (unit.file, unit.line, unit.column) == (file, 13, 21)
    assert place(built, "spec", "volumes", 2, "name") == ("base/vm.yaml", 12)
    assert place(built, "spec", "imageName") == (file, 15)
    assert place(built, "metadata", "namespace") == (file, 2)
    assert place(built, "metadata", "labels", "tier") == (file, 5)
    assert place(built, "metadata", "name") == ("base/vm.yaml", 4)


def test_components_replacements_and_recreate_marks(tmp_path):
    more = """components: [../big]
replacements:
- source: {kind: ConfigMap, name: site, fieldPath: data.image}
  targets: [{select: {kind: VirtualMachine}, fieldPaths: [spec.imageName]}]
"""
    files = {
        "big/kustomization.yaml": "kind: Component\nresources: [s.yaml]\npatches: [{path: p.yaml}]",
        "big/p.yaml": "    # vmgate: recreate" + PATCH,
        "big/s.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: site}\ndata: {image: x}",
    }
    [built] = overlay(tmp_path, more, files).vms
    assert place(built, *CLASS) == ("big/p.yaml", 6)
    assert place(built, "spec", "imageName") == ("big/s.yaml", 4)
    assert built.recreate


def test_one_base_used_twice(tmp_path):
    files = {
        "a/kustomization.yaml": "resources: [../base]\nnameSuffix: -a\npatches: [{path: p.yaml}]",
        "b/kustomization.yaml": "resources: [../base]\nnameSuffix: -b\npatches: [{path: p.yaml}]",
        "a/p.yaml": PATCH,
        "b/p.yaml": PATCH,
        "kustomization.yaml": "resources: [a, b]",
    }
    vms = found(write(tmp_path, {**BASE, **files})).vms
    assert [place(built, *CLASS) for built in vms] == [("a/p.yaml", 5), ("b/p.yaml", 5)]


@pytest.mark.parametrize(
    "more",
    [
        "components: ['https://git.invalid/x?ref=v1']",
        "components: ['git@git.invalid:x/y']",
        "patches: [{path: 'https://git.invalid/p.yaml'}]",
        "transformers: ['{apiVersion: builtin, kind: PatchTransformer, path: \"http://x.invalid\"}']",
        "generators: ['{apiVersion: viaduct.ai/v1, kind: ksops}']",
        "crds: [../../outside.json]",
    ],
)
def test_what_needs_the_network_or_a_plugin_is_not_built(tmp_path, more):
    # Without a PATH, a miss here shows as a missing program.
    report = checked(tmp_path, more, env={"PATH": "", "CI": "true"})
    assert (report["objects"], spots(report), len(report["not_checked"])) == ([], [], 1)


@pytest.mark.parametrize(
    ("more", "files", "expected"),
    [
        ("components:\n- nowhere", {}, ("prod/kustomization.yaml", 3)),
        ("nonsense: 1", {}, ("prod/kustomization.yaml", 1)),
        ("", {"base/vm.yaml": vm(more="a: b: c")}, ("base/vm.yaml", 9)),
        (
            "",
            {"prod/kustomization.yaml": "bases:\n- ../base\na: b: c"},
            ("prod/kustomization.yaml", 3),
        ),
        (
            "",
            {"base/kustomization.yaml": "bases: [../prod, vm.yaml]"},
            ("base/kustomization.yaml", 1),
        ),
    ],
)
def test_a_failed_build_is_one_finding(tmp_path, more, files, expected):
    report = checked(tmp_path, more, files)
    assert (report["objects"], spots(report)) == ([], [("build-failed", *expected)])


def test_kubectl_stands_in_for_kustomize(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/kubectl").symlink_to(require("kubectl"))
    report = checked(tmp_path / "repo", "namePrefix: a-", env={"PATH": str(tmp_path / "bin")})
    assert [judged["name"] for judged in report["objects"]] == ["a-web"]


def test_an_overlay_without_our_kinds_is_not_built(tmp_path):
    files = {"base/vm.yaml": "apiVersion: apps/v1\nkind: Deployment", "vm.yaml": vm()}
    report = checked(tmp_path, "nonsense: 1", files)
    assert (spots(report, "error"), skipped(report)) == ([], ["prod/kustomization.yaml"])


def test_a_generator_hash_leaves_a_reference_behind(tmp_path):
    more = "bootstrap:\n  cloudInit:\n    rawCloudConfig:\n      name: init\n      key: user-data"
    generator = "secretGenerator: [{name: init, literals: [user-data=x]}]"
    files = {"base/vm.yaml": vm(more=more)}
    assert overlay(tmp_path, generator, files).faults == [
        ("reference-left-behind", "base/vm.yaml", 12)
    ]
    kept = f"{generator}\ngeneratorOptions: {{disableNameSuffixHash: true}}"
    assert overlay(tmp_path, kept, files).faults == []


def test_an_overlay_reaches_its_base_outside_git(tmp_path, monkeypatch):
    overlay(tmp_path, "")
    monkeypatch.chdir(tmp_path)
    [built] = found(tmp_path / "prod").vms
    assert place(built, *CLASS) == ("../base/vm.yaml", 6)
