"""Patches move together with their bases. The real Kustomize builds them."""

import shutil

import pytest

from tests.migrate.samples import GROUP, METADATA, NETWORK, machine, migrate

pytestmark = pytest.mark.skipif(not shutil.which("kustomize"), reason="needs kustomize")

BASE = {
    "base/kustomization.yaml": "resources: [vm.yaml]\n",
    "base/vm.yaml": machine(NETWORK + METADATA),
}
HEAD = f"apiVersion: {GROUP}/v1alpha1\nkind: VirtualMachine\nmetadata: {{name: db}}\nspec:\n"
NEW_HEAD = HEAD.replace("v1alpha1", "v1alpha6")


def overlay(text, name="prod"):
    return {f"{name}/kustomization.yaml": f"namespace: {name}\nresources: [../base]\n{text}"}


def inline(patch, version="v1alpha1"):
    lines = "".join(f"    {line}\n" for line in patch.splitlines())
    target = f"{{group: {GROUP}, version: {version}, kind: VirtualMachine}}"
    return f"patches:\n- patch: |-  # tuned\n{lines}  target: {target}\n"


def test_a_merge_patch_takes_the_transport_from_its_base(tmp_path):
    patch = {"prod/p.yaml": HEAD + "  powerState: poweredOff\n  vmMetadata:\n    secretName: own\n"}
    done = migrate(tmp_path, BASE | overlay("patches:\n- path: p.yaml\n") | patch, "prod")
    assert set(done.changed) == {"base/vm.yaml", "prod/p.yaml"}, done.out
    assert done.changed["prod/p.yaml"] == NEW_HEAD + (
        "  powerState: PoweredOff\n  bootstrap:\n    cloudInit:\n      rawCloudConfig:\n"
        "        name: own\n        key: user-data\n"
    )


PATCHES = {
    "merge": (HEAD + "  powerOffMode: soft  # gently", NEW_HEAD + "  powerOffMode: Soft  # gently"),
    "value": (
        "- {op: add, path: /spec/powerState, value: poweredOff}",
        "- {op: add, path: /spec/powerState, value: PoweredOff}",
    ),
    "path": (
        "- op: replace\n  path: /spec/networkInterfaces/0/networkName\n  value: b",
        "- op: replace\n  path: /spec/network/interfaces/0/network/name\n  value: b",
    ),
    "source": (
        "- op: replace\n  path: /spec/vmMetadata/secretName\n  value: b",
        "- op: replace\n  path: /spec/bootstrap/cloudInit/rawCloudConfig/name\n  value: b",
    ),
    "item": (
        "- op: add\n  path: /spec/networkInterfaces/-\n  value:\n    networkType: nsx-t\n"
        "    networkName: b",
        "- op: add\n  path: /spec/network/interfaces/-\n  value:\n    name: eth1\n    network:\n"
        "      apiVersion: vmware.com/v1alpha1\n      kind: VirtualNetwork\n      name: b",
    ),
    "new parent": (
        "- op: add\n  path: /spec/resourcePolicyName\n  value: pool",
        "- op: add\n  path: /spec/reserved\n  value:\n    resourcePolicyName: pool",
    ),
    "remove": ("- {op: remove, path: /spec/vmMetadata}", "- {op: remove, path: /spec/bootstrap}"),
}


@pytest.mark.parametrize(("old", "new"), PATCHES.values(), ids=PATCHES)
def test_an_inline_patch_and_its_target_move(old, new, tmp_path):
    done = migrate(tmp_path, BASE | overlay(inline(old)))
    assert done.code == 0, done.out
    assert overlay(inline(new, "v1alpha6")).items() <= done.changed.items()


def test_a_json_patch_in_a_file_moves(tmp_path):
    listed = "patchesJson6902:\n- path: p.json\n  target: {kind: VirtualMachine, name: db}\n"
    patch = '[{"op": "add", "path": "/spec/powerState", "value": "poweredOff"}]\n'
    done = migrate(tmp_path, BASE | overlay(listed) | {"prod/p.json": patch})
    assert done.changed["prod/p.json"] == patch.replace("poweredOff", "PoweredOff")


def test_a_patch_of_a_flux_kustomization_moves(tmp_path):
    def flux(patch, version):
        lines = "".join(f"  {line}\n" for line in inline(patch, version).splitlines())
        return (
            "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n"
            "metadata: {name: vms, namespace: flux-system}\nspec:\n  path: ./base\n"
            f"  sourceRef: {{kind: GitRepository, name: flux-system}}\n{lines}"
        )

    old, new = PATCHES["path"]
    done = migrate(tmp_path, BASE | {"flux.yaml": flux(old, "v1alpha1")})
    assert done.changed.get("flux.yaml") == flux(new, "v1alpha6"), done.out


def test_a_patch_of_an_argo_cd_application_moves(tmp_path):
    def application(patch, version):
        lines = "".join(f"      {line}\n" for line in inline(patch, version).splitlines())
        return (
            "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: vms}\nspec:\n"
            "  destination: {name: east, namespace: prod}\n  source:\n    path: base\n"
            f"    repoURL: https://git.example.com/infra.git\n    kustomize:\n{lines}"
        )

    old, new = PATCHES["path"]
    done = migrate(tmp_path, BASE | {"app.yaml": application(old, "v1alpha1")})
    assert done.changed.get("app.yaml") == application(new, "v1alpha6"), done.out


def test_a_patch_of_several_objects_holds_them_together(tmp_path):
    other = {
        "base/kustomization.yaml": "resources: [vm.yaml, web.yaml]\n",
        "base/web.yaml": machine("  minHardwareVersion: 0\n", name="web"),
    }
    done = migrate(tmp_path, BASE | other | overlay(inline(PATCHES["value"][0])))
    assert (done.code, done.changed) == (1, {})
    assert "it shares a patch with VirtualMachine web" in done.out


def test_a_base_gets_the_newest_version_that_all_its_overlays_are_served(tmp_path):
    config = "target: latest\napply: server\npaths:\n- {match: [dev/], target: '9.0'}\n"
    files = BASE | overlay("") | overlay("", "dev") | {".vmgate.yaml": config}
    assert f"{GROUP}/v1alpha4" in migrate(tmp_path, files, "prod").changed["base/vm.yaml"]


OBSTACLES = {
    "in dev, in v1alpha6": inline("- {op: add, path: /spec/minHardwareVersion, value: 0}"),
    "cannot read or build": "components: [https://example.com/extra]\n",
    "no longer build": (
        "replacements:\n- source: {kind: VirtualMachine, name: db, fieldPath:"
        " spec.vmMetadata.secretName}\n  targets:\n  - select: {name: db}\n"
        "    fieldPaths: [spec.className]\n"
    ),
}


@pytest.mark.parametrize(("why", "text"), OBSTACLES.items(), ids=OBSTACLES)
def test_one_overlay_holds_back_the_base_and_all_its_patches(why, text, tmp_path):
    files = BASE | overlay(inline(PATCHES["value"][0])) | overlay(text, "dev")
    done = migrate(tmp_path, files, "prod")
    assert (done.code, done.changed) == (1, {})
    assert why in done.out


def test_a_build_that_breaks_holds_back_only_the_object_to_blame(tmp_path):
    other = {
        "base/kustomization.yaml": "resources: [vm.yaml, web.yaml]\n",
        "base/web.yaml": machine(name="web"),
    }
    done = migrate(tmp_path, BASE | other | overlay(OBSTACLES["no longer build"]))
    assert (done.code, list(done.changed)) == (1, ["base/web.yaml"])


def test_a_component_that_nothing_uses_is_named(tmp_path):
    component = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"
    files = {
        "spare/kustomization.yaml": component + "patches:\n- path: p.yaml\n",
        "spare/p.yaml": HEAD + "  powerState: poweredOff\n",
    }
    done = migrate(tmp_path, BASE | files)
    assert (done.code, list(done.changed)) == (1, ["base/vm.yaml"])
    assert "spare/p.yaml:1" in done.out
