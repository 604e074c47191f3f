"""Files that the deployers read otherwise than vmgate. The slow test asks the real programs."""

import subprocess

import pytest

from tests.support.argocd import APPLICATION
from tests.support.in_process import CONFIG, RESERVED, found, machine, report
from tests.support.programs import require
from tests.support.repos import write

A, B = machine(0, name="a"), machine(0, name="b")
TWO = f"{A}---\n{B}"
# Each file has two VMs. With it stand the readers that lose one or both.
FORMS = {
    "directive": (f"%YAML 1.1\n---\n{TWO}".encode(), "kubectl argocd kustomize"),
    "dots": (f"{A}...\n{B}".encode(), "kubectl argocd kustomize"),
    "cr": (TWO.replace("\n", "\r").encode(), "kubectl argocd kustomize"),
    "cr-before": (f"{A.rstrip()}\r---\n{B}".encode(), "kubectl argocd kustomize"),
    "cr-after": (f"{A}---\r{B}".encode(), "kubectl argocd kustomize"),
    "cr-first": (f"---\r{TWO}".encode(), "kubectl argocd"),
    "cr-within": (TWO.replace("\n", "\r", 1).encode(), ""),
    "cr-twice": (TWO.replace("\n", "\r\r\n").encode(), ""),
    "marker": (f"--- !!map\n{TWO}".encode(), "kubectl argocd"),
    "unmarked": (TWO.encode("utf-16-le"), "kubectl argocd kustomize"),
    "wide": (TWO.encode("utf-32"), "kubectl argocd kustomize"),
    "marked": (TWO.encode("utf-16"), "kustomize"),
    "sound": (f"{A}...\n--- # b\n{B}...\n".replace("\n", "\r\n").encode(), ""),
}


def severities(root):
    return [f["severity"] for f in report(root)["findings"] if f["rule"] == "readers-disagree"]


@pytest.mark.parametrize(("data", "losers"), FORMS.values(), ids=FORMS)
def test_it_is_an_error_only_under_a_deployer_that_loses_an_object(tmp_path, data, losers):
    write(tmp_path, {".vmgate.yaml": CONFIG, "vms/a.yaml": data})
    assert severities(tmp_path) == ["warning"] * bool(losers)
    write(tmp_path, {"app.yaml": APPLICATION})
    assert severities(tmp_path) == ["error" if "argocd" in losers else "warning"] * bool(losers)


@pytest.mark.parametrize(("unit", "expected"), [(7, ["warning"]), (0, [])])
def test_a_late_merge_matters_if_it_changes_a_value(tmp_path, unit, expected):
    write(tmp_path, {"a.yaml": f"{A}    <<: {{unitNumber: {unit}}}\n"})
    assert severities(tmp_path) == expected


def test_a_ytt_mark_in_a_block_scalar_is_text(tmp_path):
    vm = machine(7) + "  guestID: |\n    #@data/values\n"
    assert RESERVED in found(write(tmp_path, {".vmgate.yaml": CONFIG, "a.yaml": vm}))


@pytest.mark.slow
@pytest.mark.parametrize(("data", "losers"), FORMS.values(), ids=FORMS)
def test_the_real_programs_lose_them(tmp_path, data, losers):
    write(tmp_path, {"a.yaml": data, "kustomization.yaml": "resources: [a.yaml]"})
    commands = {"kubectl": "label --local -f a.yaml x=y -o yaml", "kustomize": "build ."}
    for name, arguments in commands.items():
        command = [require(name), *arguments.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (done.stdout.count("kind: VirtualMachine") < 2) == (name in losers)


@pytest.mark.slow
def test_the_real_argo_cd_loses_them(argocd):
    files = {}
    for name, (data, _) in FORMS.items():
        files[f"{name}/a.yaml"] = data.decode(errors="surrogateescape")
        own = APPLICATION.replace("name: shop", f"name: {name}").replace("vms", name)
        files[f"{name}.yaml"] = own.replace("{namespace:", "{name: supervisor, namespace:")
    objects = argocd.render(files, [f"{name}.yaml" for name in FORMS]).objects
    for name, (_, losers) in FORMS.items():
        assert (len(objects[name]) < 2) == ("argocd" in losers), name


@pytest.mark.slow
def test_the_real_argo_cd_applies_a_late_merge(argocd):
    """It refuses nothing and drops no object, so the finding stays a warning."""
    own = APPLICATION.replace("{namespace:", "{name: supervisor, namespace:")
    files = {"vms/a.yaml": f"{A}    <<: {{unitNumber: 7}}\n", "app.yaml": own}
    (vm,) = argocd.render(files, ["app.yaml"]).objects["shop"]
    assert vm["spec"]["volumes"][-1]["unitNumber"] == 7
