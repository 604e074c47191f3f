"""Changes whose findings lie outside the namespaces that their own files seem to name."""

import pytest

from tests.engine.changed.test_changed import CONFIG, GOLD, machine, machine_class, narrowed
from tests.inventory.test_discovery import RECORDED
from tests.support.gitops import application, flux, release, vm
from tests.support.in_process import machine as on_units
from tests.support.in_process import report, run
from tests.support.programs import require
from tests.support.repos import commit, git, write

CLASSES_IN_GIT = f"{CONFIG}cluster: {{inGit: [VirtualMachineClass]}}\n"
CHART = "apiVersion: v2\nname: pool\nversion: 1.0.0\n"
UP = "powerState: Up"


def found_after(root, base, change, *arguments):
    """Gives each finding's rule and file. A file whose text is None is removed."""
    commit(root, {".vmgate.yaml": CONFIG, "other.yaml": machine_class("other"), **base})
    for name in [name for name, text in change.items() if text is None]:
        (root / name).unlink()
    write(root, {name: text for name, text in change.items() if text is not None})
    return [(f["rule"], f["file"]) for f in narrowed(root, *arguments)["findings"]]


def test_a_namespace_that_starts_with_that_of_the_release(tmp_path):
    require("helm")
    base = {
        "release.yaml": release(),
        "chart/Chart.yaml": CHART,
        "chart/templates/vm.yaml": machine("{{ .Release.Namespace }}-vms"),
        "class.yaml": machine_class("ci-vms"),
    }
    found = found_after(tmp_path, base, {"class.yaml": None})
    assert "chart/templates/vm.yaml" in dict(found).values()


def test_a_deployers_file_that_is_also_a_resource_of_its_build(tmp_path):
    require("kustomize")
    base = {
        "prod/kustomization.yaml": "resources: [all.yaml, class.yaml]\n",
        "prod/class.yaml": machine_class("green"),
        "prod/all.yaml": f"{flux('./prod')}---\n{machine('red')}",
        "class.yaml": machine_class("red"),
    }
    assert "prod/all.yaml" in dict(found_after(tmp_path, base, {"class.yaml": None})).values()


def test_a_file_parameter_is_an_input_of_its_chart(tmp_path):
    require("helm")
    helm = "path: chart, helm: {fileParameters: [{name: power, path: ../power.txt}]}"
    base = {
        "app.yaml": application(helm),
        "chart/Chart.yaml": CHART,
        "chart/templates/vm.yaml": vm(more="powerState: {{ .Values.power }}"),
        "power.txt": "PoweredOn",
    }
    assert "unsupported-value" in dict(found_after(tmp_path, base, {"power.txt": "Up"}))


def test_a_skipped_file_no_longer_has_what_a_vm_needs(tmp_path):
    require("kustomize")
    base = {
        ".vmgate.yaml": CLASSES_IN_GIT,
        "web.yaml": machine("red"),
        "app/kustomization.yaml": "resources: [class.yaml]\n",
        "app/class.yaml": machine_class("green"),
        "app/unlisted.yaml": machine_class("red"),
    }
    change = {"app/unlisted.yaml": machine_class("red").replace("small", "tiny")}
    assert ("class-not-found", "web.yaml") in found_after(tmp_path, base, change)


def test_an_edit_of_a_template_with_a_cluster_scoped_object_has_everything_checked(tmp_path):
    template = f"{{% if storage %}}\n{GOLD}{{% endif %}}\n".replace("gold", "gold\n  namespace: a")
    commit(tmp_path, {"web.yaml": machine("red"), "gold.yaml": template})
    write(tmp_path, {"gold.yaml": template.replace("gold", "tin")})
    assert narrowed(tmp_path)["summary"]["left_alone"] == 0


def test_a_template_may_compute_a_namespace_that_it_does_not_spell(tmp_path):
    template = machine_class("red").replace("{name: small, namespace: red}", "\n  name: small")
    files = {
        ".vmgate.yaml": CLASSES_IN_GIT,
        "web.yaml": machine("red"),
        "class.yaml": f"{template}{{% include 'place.j2' %}}\n",
    }
    assert report(write(tmp_path, files))["findings"] == []


def test_a_weakened_team_rule_is_reported(tmp_path):
    rule = """\
        version: 1
        rules:
        - {id: small, summary: No small VM., kinds: [VirtualMachine], message: too small,
           when: self.spec.className == 'small', reason: It is slow., remedy: grow it}
    """
    base = {
        ".vmgate.yaml": f"{CONFIG}rules: {{files: [rules.yaml]}}\n",
        "rules.yaml": rule,
        "web.yaml": machine("red"),
    }
    edited = {"rules.yaml": rule.replace("Name == 'small'", "Name != 'tiny'")}
    assert found_after(tmp_path, base, edited) == []  # the base has the same finding
    edited = {"rules.yaml": rule.replace("== 'small'", "== 'tiny'"), "db.yaml": machine("b", "db")}
    assert "gate-weakened" in dict(found_after(tmp_path, base, edited))


@pytest.mark.parametrize(("power", "stale"), [("Up", []), ("PoweredOn", ["stale-baseline-entry"])])
def test_a_baseline_entry_whose_object_moved_in_an_earlier_change(tmp_path, power, stale):
    commit(tmp_path, {".vmgate.yaml": CONFIG, "old.yaml": machine("red", more=UP)})
    run(tmp_path, "baseline")
    (tmp_path / "old.yaml").unlink()
    base = {
        ".vmgate.yaml": f"{CONFIG}baseline: known.vmgate-baseline\n",
        "new.yaml": machine("red", more=f"powerState: {power}"),
    }
    found = found_after(tmp_path, base, {"db.yaml": machine("green", "db")})
    assert [rule for rule, _ in found] == stale


def test_a_baseline_entry_of_a_chart_with_two_releases(tmp_path):
    require("helm")
    base = {
        "chart/Chart.yaml": CHART,
        "chart/templates/vm.yaml": on_units("{{ .Values.unit }}").replace(
            ", namespace: team-a", ""
        ),
        "ci.yaml": release("values: {unit: 7}"),
        "qa.yaml": release("values: {unit: 1}").replace("ci}", "qa}"),
    }
    run(commit(tmp_path, {".vmgate.yaml": CONFIG, **base}), "baseline")
    base[".vmgate.yaml"] = f"{CONFIG}baseline: known.vmgate-baseline\n"
    found = found_after(tmp_path, base, {"ci.yaml": release("values: {unit: 1}")})
    assert "stale-baseline-entry" in dict(found)


@pytest.mark.parametrize("how", ["flag", "trailer"])
def test_an_approved_vm_is_checked_as_a_create_although_it_did_not_change(tmp_path, how):
    volumes = "volumes: [{name: a, persistentVolumeClaim: {claimName: a}}]"
    old = machine("red", more=f"powerState: Suspended\n{volumes}")
    commit(tmp_path, {".vmgate.yaml": "target: latest\napply: client\n", "web.yaml": old})
    git(tmp_path, "commit", "--allow-empty", "-m", "Again\n\nVmgate-Approve: red/web")
    arguments = ["--base", "HEAD^"] if how == "trailer" else ["--approve", "red/web"]
    assert [f["rule"] for f in narrowed(tmp_path, *arguments)["findings"]] == ["created-suspended"]


def test_a_removed_owner_beside_one_that_applies_the_same_folder(tmp_path):
    def app(name):
        source = f"path: vms, directory: {{include: {name}.yaml}}"
        return application(source, "syncPolicy: {automated: {prune: true}}", name)

    base = {f"vms/{team}.yaml": machine(team, team) for team in ("red", "green")}
    base |= {f"{team}.yaml": app(team) for team in ("red", "green")}
    assert found_after(tmp_path, base, {"red.yaml": None, "vms/red.yaml": None})


def test_an_owner_that_is_left_with_only_an_empty_file(tmp_path):
    base = {
        "app.yaml": application("path: vms", "syncPolicy: {automated: {prune: true}}"),
        "vms/web.yaml": machine("red"),
        "vms/empty.yaml": "# Later, a VirtualMachine.\n",
    }
    assert found_after(tmp_path, base, {"vms/web.yaml": None})


def test_a_link_to_an_edited_file(tmp_path):
    write(tmp_path, {"shared/web.txt": machine("red")})
    (tmp_path / "web.yaml").symlink_to("shared/web.txt")
    found = found_after(tmp_path, {}, {"shared/web.txt": machine("red", more=UP)})
    assert found == [("unsupported-value", "web.yaml")]


def test_the_last_deployed_object_goes_to_a_cluster_without_files(tmp_path):
    """While a deployer applies anything, a loose file is only assumed to be applied."""
    discovery = (RECORDED / "aggregated-v2-apis.json").read_text()
    base = {
        ".vmgate.yaml": f"{CONFIG}paths: [{{match: [loose/], cluster: {{files: [apis.json]}}}}]\n",
        "apis.json": discovery,
        "loose/web.yaml": machine("red").replace("vmoperator.vmware.com/v1alpha5", "a.example/v1"),
        "app.yaml": application("path: vms"),
        "vms/class.yaml": machine_class("green"),
    }
    found = found_after(tmp_path, base, {"app.yaml": None, "vms/class.yaml": None})
    assert ("unserved-group", "loose/web.yaml") in found
