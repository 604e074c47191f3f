"""Who owns a VM before and after a change, and what then becomes of it."""

import json

import pytest

from tests.support import in_process
from tests.support.gitops import CHART
from tests.support.objects import claim, manifest, vm, volume
from tests.support.programs import require
from tests.support.repos import commit, write
from vmgate.rules.files.examples import as_yaml
from vmgate.values import merge

REPO = "https://git.example.com/vms.git"
FINALIZER = "resources-finalizer.argocd.argoproj.io"
OPTIONS = "argocd.argoproj.io/sync-options"
NO_PRUNE = {"kustomize.toolkit.fluxcd.io/prune": "Disabled"}
KEEP = {"helm.sh/resource-policy": "keep"}
PRUNE = {"automated": {"prune": True}}

DELETED, REPLACED = ("error", "deletes"), ("error", "can delete and re-create")
ORPHANED, PERHAPS = ("warning", "orphans"), ("warning", "may delete")
PERHAPS_REPLACED = "warning", "may delete and re-create"
SAFE = None


def app(name="a", path="vms", policy=PRUNE, cluster="in-cluster", **metadata):
    spec = {
        "source": {"repoURL": REPO, "path": path},
        "destination": {"server" if "://" in cluster else "name": cluster, "namespace": "team-a"},
        "syncPolicy": policy,
    }
    metadata = {"namespace": "argocd", **metadata}
    return manifest("argoproj.io/v1alpha1", "Application", name, spec, **metadata)


def cascading(name="a", path="vms", policy=PRUNE, **metadata):
    return app(name, path, policy, finalizers=[FINALIZER], **metadata)


def app_set(*names, name="set", generator=None, finalizers=None, **policy):
    template = app("{{name}}", policy={}, finalizers=finalizers or [])
    spec = {
        "generators": [generator or {"list": {"elements": [{"name": n} for n in names]}}],
        "template": {key: template[key] for key in ("metadata", "spec")},
        "syncPolicy": policy,
    }
    return manifest("argoproj.io/v1alpha1", "ApplicationSet", name, spec, namespace="argocd")


def flux(name="a", path="vms", metadata=None, **spec):
    spec = {"path": path, "prune": True, "sourceRef": {"kind": "GitRepository", "name": "r"}} | spec
    metadata = {"namespace": "flux-system", **(metadata or {})}
    return manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, spec, **metadata)


def release(name="pool", **spec):
    chart = {"spec": {"chart": "./chart", "sourceRef": {"kind": "GitRepository", "name": "r"}}}
    return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, {"chart": chart, **spec})


def tree(*deployers, db="vms", marks=None, **more):
    """The VM `db` is in the folder that `db` names. Two folders have a Secret besides."""
    files = {f"{folder}/secret.yaml": secret(folder) for folder in ("vms", "other")}
    if deployers:
        files["deployers.yaml"] = list(deployers)
    if db:
        files[f"{db}/db.yaml"] = vm(annotations=marks)
    return files | {f"{name.replace('__', '/')}.yaml": value for name, value in more.items()}


def secret(name):
    return {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "namespace": "team-a"}}


def chart(*deployers, marks=None, name="pool", template=None):
    return {
        "chart/Chart.yaml": CHART["chart/Chart.yaml"].replace("pool", name),
        "chart/templates/vm.yaml": template or vm(annotations=marks),
        "deployers.yaml": list(deployers) or secret("none"),
    }


def texts(files):
    def text(content):
        if isinstance(content, str):
            return content
        return as_yaml(*content) if isinstance(content, list) else as_yaml(content)

    return {".vmgate.yaml": "target: latest\n"} | {path: text(files[path]) for path in files}


@pytest.fixture
def change(tmp_path, monkeypatch):
    """Writes both revisions, and gives a function that runs a command on them."""
    monkeypatch.setenv("VMGATE_DEBUG", "1")

    def run(before, after, *arguments, command="check"):
        for folder, files in (("old", before), ("new", after)):
            write(tmp_path / folder, texts(files))
        base = "--base", tmp_path / "old"
        done = in_process.run(tmp_path / "new", command, "--format", "json", *base, *arguments)
        assert done.code in (0, 1), done.err
        return json.loads(done.out)

    return run


def removals(report):
    return [finding for finding in report["findings"] if finding["rule"].endswith("-removed")]


def fate(report):
    found = [finding for finding in removals(report) if finding["object"]["name"] == "db"]
    if not found:
        return SAFE
    (finding,) = found
    return finding["severity"], finding["message"].removeprefix("this change ").split(" VM ")[0]


def cases(**named):
    return pytest.mark.parametrize(("before", "after", "expected"), named.values(), ids=named)


def removed(*deployers, marks=None):
    return tree(*deployers, marks=marks), tree(*deployers, db=None)


def moved(*deployers, marks=None):
    return tree(*deployers, marks=marks), tree(*deployers, db="other", marks=marks)


def alone(*deployers):
    return {"deployers.yaml": list(deployers), "vms/README.md": "VMs"}


def with_options(*options):
    return {**PRUNE, "syncOptions": list(options)}


B = app("b", "other")
MAY_EMPTY = app(policy={"automated": {"prune": True, "allowEmpty": True}})
DB = {"vms/db.yaml": vm()}


@cases(
    pruned=(*removed(app()), DELETED),
    manual=(*removed(app(policy={})), ORPHANED),
    disabled=(*removed(app(policy={"automated": {"prune": True, "enabled": False}})), ORPHANED),
    prune_false=(*removed(app(), marks={OPTIONS: "Prune=false"}), ORPHANED),
    prune_confirm=(*removed(app(), marks={OPTIONS: "Prune=confirm"}), ORPHANED),
    delete_false_does_not_stop_pruning=(*removed(app(), marks={OPTIONS: "Delete=false"}), DELETED),
    keep_does_not_stop_pruning=(*removed(app(), marks=KEEP), DELETED),
    hook=(*removed(app(), marks={"argocd.argoproj.io/hook": "Sync"}), ORPHANED),
    option_of_the_application=(*removed(app(policy=with_options("Prune=false"))), ORPHANED),
    object_outranks_application=(
        *removed(app(policy=with_options("Prune=false")), marks={OPTIONS: "Prune=true"}),
        DELETED,
    ),
    prune_turned_on=(tree(app(policy={})), tree(app(), db=None), DELETED),
    prune_turned_off_too_late=(tree(app()), tree(app(policy={}), db=None), DELETED),
    last_object=(alone(app()) | DB, alone(app()), ORPHANED),
    allow_empty=(alone(MAY_EMPTY) | DB, alone(MAY_EMPTY), DELETED),
    folder_is_gone=(alone(app()) | DB, {"deployers.yaml": app()}, PERHAPS),
    file_leaves_the_path=(tree(app()), tree(app(), db="archive"), DELETED),
    path_changes=(tree(app()), tree(app(path="other")), DELETED),
    path_follows_the_file=(tree(app()), tree(app(path="other"), db="other"), SAFE),
    first_deployer=(tree(), tree(app(cluster="east")), SAFE),
    other_cluster=(tree(app(cluster="east")), tree(app(cluster="west")), ORPHANED),
    cluster_by_url=(tree(app(cluster="east")), tree(app(cluster="https://east.example")), SAFE),
)
def test_an_application_that_stays(change, before, after, expected):
    assert fate(change(before, after)) == expected


@cases(
    finalizer=(tree(cascading(policy={})), tree(), DELETED),
    background=(tree(app(finalizers=[f"{FINALIZER}/background"])), tree(), DELETED),
    other_finalizer=(tree(app(finalizers=["example.com/audit"])), tree(), ORPHANED),
    no_finalizer=(tree(app()), tree(db=None), ORPHANED),
    delete_false=(tree(cascading(), marks={OPTIONS: "Delete=false"}), tree(), ORPHANED),
    keep=(tree(cascading(), marks=KEEP), tree(), ORPHANED),
    prune_false_does_not_help=(tree(cascading(), marks={OPTIONS: "Prune=false"}), tree(), DELETED),
    renamed=(tree(cascading()), tree(cascading("b")), REPLACED),
    other_namespace=(tree(cascading()), tree(cascading(namespace="apps")), REPLACED),
    renamed_without_finalizer=(tree(app()), tree(cascading("b")), SAFE),
    guard_comes_too_late=(
        tree(cascading()),
        tree(cascading("b"), marks={OPTIONS: "Delete=false"}),
        REPLACED,
    ),
    only_the_live_object_has_the_guard=(
        tree(cascading(), marks={OPTIONS: "Delete=false"}),
        tree(cascading("b")),
        SAFE,
    ),
    option_that_older_versions_ignore=(
        tree(cascading(policy=with_options("Delete=false"))),
        tree(cascading("b")),
        PERHAPS_REPLACED,
    ),
    its_file_moves=(tree(cascading()), tree(apps__a=cascading()), SAFE),
    namespace_written_out=(tree(cascading(namespace="")), tree(cascading()), SAFE),
    name_not_known=(tree(cascading()), tree(cascading("${name}")), PERHAPS_REPLACED),
    namesakes_swap_their_order=(
        tree(cascading(), cascading(path="other", namespace="apps")),
        tree(cascading(path="other", namespace="apps"), cascading()),
        SAFE,
    ),
)
def test_an_application_that_goes(change, before, after, expected):
    assert fate(change(before, after)) == expected


PRESERVE = {"preserveResourcesOnDeletion": True}
CREATE_ONLY = {"applicationsSync": "create-only"}


@cases(
    element_removed=(tree(app_set("a")), tree(app_set()), DELETED),
    element_renamed=(tree(app_set("a")), tree(app_set("b")), REPLACED),
    set_removed=(tree(app_set("a")), tree(), DELETED),
    set_renamed=(tree(app_set("a")), tree(app_set("a", name="new")), REPLACED),
    preserved=(tree(app_set("a", **PRESERVE)), tree(app_set(**PRESERVE)), ORPHANED),
    preserved_and_renamed=(tree(app_set("a", **PRESERVE)), tree(app_set("b", **PRESERVE)), SAFE),
    preserved_too_late=(tree(app_set("a")), tree(app_set(**PRESERVE)), DELETED),
    template_has_the_finalizer=(
        tree(app_set("a", finalizers=[FINALIZER], **PRESERVE)),
        tree(),
        DELETED,
    ),
    template_has_another=(tree(app_set("a", finalizers=["example.com/audit"])), tree(), ORPHANED),
    create_only=(tree(app_set("a", **CREATE_ONLY)), tree(app_set(**CREATE_ONLY)), ORPHANED),
    create_only_set_removed=(tree(app_set("a", **CREATE_ONLY)), tree(), DELETED),
    create_only_set_with_finalizer=(
        tree(merge(app_set("a", **CREATE_ONLY), {"metadata": {"finalizers": [FINALIZER]}})),
        tree(),
        ORPHANED,
    ),
)
def test_an_application_set(change, before, after, expected):
    assert fate(change(before, after)) == expected


def test_what_an_unknown_generator_makes_is_a_guess(change):
    report = change(tree(app_set("a")), tree(app_set(generator={"pullRequest": {}})))
    (finding,) = removals(report)
    assert finding["severity"] == "warning"
    assert finding["assumes"].startswith('the ApplicationSet "set" syncs')


@cases(
    pruned=(*removed(flux()), DELETED),
    last_object=(alone(flux()) | DB, alone(flux()), DELETED),
    no_pruning=(*removed(flux(prune=False)), ORPHANED),
    guarded=(*removed(flux(), marks=NO_PRUNE), ORPHANED),
    suspended=(*removed(flux(suspend=True)), ORPHANED),
    removed=(tree(flux()), tree(), DELETED),
    removed_without_pruning=(tree(flux(prune=False)), tree(), ORPHANED),
    removed_while_suspended=(tree(flux(suspend=True)), tree(), ORPHANED),
    orphan=(tree(flux(deletionPolicy="Orphan")), tree(), ORPHANED),
    delete=(tree(flux(prune=False, deletionPolicy="Delete")), tree(), DELETED),
    wait=(tree(flux(prune=False, deletionPolicy="WaitForTermination")), tree(), DELETED),
    renamed=(tree(flux()), tree(flux("b")), REPLACED),
    renamed_and_guarded=(tree(flux(), marks=NO_PRUNE), tree(flux("b")), SAFE),
    renamed_after_prune_was_turned_off=(tree(flux(prune=False)), tree(flux("b")), SAFE),
    cluster_folder_renamed=(tree(clusters__p__a=flux()), tree(clusters__prod__a=flux()), SAFE),
    second_cluster_added=(
        tree(clusters__p__a=flux()),
        tree(clusters__p__a=flux(), clusters__q__a=flux()),
        SAFE,
    ),
    moved_to_another_cluster=(
        tree(
            clusters__p__a=flux(),
            clusters__p__b=flux("b", "other"),
            clusters__q__b=flux("b", "other"),
        ),
        tree(
            clusters__q__a=flux(),
            clusters__p__b=flux("b", "other"),
            clusters__q__b=flux("b", "other"),
        ),
        DELETED,
    ),
)
def test_a_kustomization(change, before, after, expected):
    assert fate(change(before, after)) == expected


FIXED = release(releaseName="pool")
IN_PLACE = release(upgrade={"chartNameChangeStrategy": "InPlaceUpdate"})


@cases(
    no_longer_rendered=(chart(FIXED), chart(FIXED, template=vm("web")), DELETED),
    kept=(chart(FIXED, marks=KEEP), chart(FIXED, template=vm("web")), ORPHANED),
    removed=(chart(FIXED), chart(), DELETED),
    removed_while_suspended=(chart(release(suspend=True)), chart(), ORPHANED),
    renamed=(chart(FIXED), chart(release("new", releaseName="pool")), REPLACED),
    release_name=(chart(FIXED), chart(release(releaseName="new")), REPLACED),
    release_name_written_out=(chart(release()), chart(FIXED), SAFE),
    target=(chart(FIXED), chart(release(releaseName="pool", targetNamespace="b")), REPLACED),
    storage=(chart(release()), chart(release(storageNamespace="b")), REPLACED),
    chart_name=(chart(FIXED), chart(FIXED, name="new"), REPLACED),
    chart_name_in_place=(chart(IN_PLACE), chart(IN_PLACE, name="new"), SAFE),
    reinstalled_and_kept=(chart(FIXED, marks=KEEP), chart(release(releaseName="new")), SAFE),
)
def test_a_helm_release(change, before, after, expected):
    require("helm")
    assert fate(change(before, after)) == expected


@cases(
    argocd=(*moved(app(), B), REPLACED),
    argocd_guarded=(*moved(app(), B, marks={OPTIONS: "Prune=false"}), SAFE),
    from_a_manual_application=(*moved(app(policy={}), B), SAFE),
    to_another_cluster=(*moved(app(), app("b", "other", cluster="east")), DELETED),
    flux=(*moved(flux(), flux("b", "other")), REPLACED),
    flux_waits=(*moved(flux(dependsOn=[{"name": "b"}]), flux("b", "other")), SAFE),
    from_flux_to_argocd=(*moved(flux(), B, marks={OPTIONS: "Prune=false"}), REPLACED),
    both_had_it=(tree(app(), B, other__db=vm()), tree(app(), B, db="other"), PERHAPS_REPLACED),
)
def test_a_move_between_two_owners(change, before, after, expected):
    assert fate(change(before, after)) == expected


def nested(parent, *children, **more):
    return tree(*filter(None, [parent]), apps__all=[secret("apps"), *children], **more)


ROOT, IDLE = flux("root", "apps"), flux("root", "apps", prune=False)
ROOT_APP = cascading("root", "apps")


@cases(
    child_pruned=(nested(ROOT, flux()), nested(ROOT), DELETED),
    child_renamed=(nested(ROOT, flux()), nested(ROOT, flux("b")), REPLACED),
    child_left_running=(nested(IDLE, flux()), nested(IDLE), ORPHANED),
    child_left_running_prunes=(nested(IDLE, flux()), nested(IDLE, db=None), DELETED),
    child_guarded=(nested(ROOT, flux(metadata={"labels": NO_PRUNE})), nested(ROOT), ORPHANED),
    child_leaves_the_path=(nested(ROOT, flux()), nested(ROOT, archive__a=flux()), DELETED),
    child_gets_a_parent=(tree(apps__a=flux()), tree(ROOT, apps__a=flux()), SAFE),
    parent_removed=(nested(ROOT, flux()), nested(None, flux()), DELETED),
    parent_renamed=(nested(ROOT, flux()), nested(flux("top", "apps"), flux()), REPLACED),
    idle_parent_renamed=(nested(IDLE, flux()), nested(flux("top", "apps"), flux()), SAFE),
    app_of_apps=(nested(ROOT_APP, cascading()), nested(ROOT_APP), DELETED),
    app_of_apps_removed=(nested(ROOT_APP, cascading()), tree(), DELETED),
    child_without_finalizer=(nested(ROOT_APP, app()), nested(ROOT_APP), ORPHANED),
    set_in_an_app=(nested(ROOT_APP, app_set("a")), nested(ROOT_APP), DELETED),
    parent_applies_itself=(nested(None, ROOT, flux()), nested(None, ROOT), DELETED),
)
def test_nested_deployers(change, before, after, expected):
    assert fate(change(before, after)) == expected


def test_the_message_follows_the_chain_and_the_help_gives_the_order(change):
    (finding,) = removals(change(nested(ROOT, flux()), nested(ROOT, flux("b"))))
    assert finding["message"] == (
        'this change can delete and re-create VM "db": the Kustomization "root" prunes the '
        'Kustomization "a", which has prune: true, and the Kustomization "b" may adopt it too late'
    )
    assert (
        'first merge a change that only sets prune: false on the Kustomization "a"'
        in finding["help"]
    )


def test_a_deployer_object_that_the_change_breaks_removes_nothing(change):
    broken = as_yaml(flux()) + "  : [\n"
    assert fate(change(tree(flux()), tree() | {"deployers.yaml": broken})) == SAFE


def test_one_that_was_always_broken_hides_no_removal(change):
    broken = {"broken.yaml": as_yaml(flux("b")) + "  : [\n"}
    assert fate(change(tree(flux()) | broken, tree(flux(), db=None) | broken)) == PERHAPS


def overlay(*resources):
    return {"vms/kustomization.yaml": {"resources": ["secret.yaml", *resources]}}


SKIP = {"argocd.argoproj.io/hook": "Skip"}
SKIPPED, OPEN = vm("web", annotations=SKIP), vm("${name}")
REMOTE = "https://git.example.com/more.git"


@cases(
    now_skipped=(tree(app()), tree(app(), marks=SKIP), SAFE),
    beside_a_skipped_one=(
        tree(app(), vms__db=[vm(), SKIPPED]),
        tree(app(), vms__db=SKIPPED),
        DELETED,
    ),
    beside_an_open_name=(tree(app(), vms__db=[vm(), OPEN]), tree(app(), vms__db=OPEN), PERHAPS),
    beside_a_remote_resource=(
        tree(app()) | overlay("db.yaml", REMOTE),
        tree(app(), db=None) | overlay(REMOTE),
        DELETED,
    ),
)
def test_a_source_that_is_read_in_part(change, before, after, expected):
    require("kustomize")
    assert fate(change(before, after)) == expected


def test_the_path_of_the_deployer_object_selects_its_objects(tmp_path):
    commit(tmp_path, texts(tree(flux())))
    write(tmp_path, texts(tree(flux("b"))))
    assert fate(in_process.report(tmp_path, "deployers.yaml")) == REPLACED
    assert fate(in_process.report(tmp_path, "other")) == SAFE


def test_a_claim_is_reported_if_it_fares_worse_than_its_vm(change):
    machine = vm(volumes=[volume("data")], annotations=NO_PRUNE)
    files = {"vms/db.yaml": machine, "vms/data.yaml": claim("data")}
    report = change(tree(flux()) | files, tree(flux("b")) | files)
    assert [(f["rule"], f["severity"]) for f in removals(report)] == [("claim-removed", "error")]


def test_what_goes_with_its_vms_is_no_finding_of_its_own(change):
    network = {"interfaces": [{"name": "eth0", "network": {"name": "backend"}}]}
    service = {"type": "ClusterIP", "selector": {"app": "db"}}
    files = {
        "vms/db.yaml": vm(volumes=[volume("data")], labels={"app": "db"}, network=network),
        "vms/rest.yaml": [
            claim("data"),
            manifest("crd.nsx.vmware.com/v1alpha1", "SubnetSet", "backend", {}),
            manifest("vmoperator.vmware.com/v1alpha6", "VirtualMachineService", "web", service),
        ],
    }
    (finding,) = removals(change(tree(flux()) | files, tree() | files))
    assert 'deletes VM "db" and its claims data' in finding["message"]
    report = change(tree(flux()) | files, tree(flux()) | files | {"vms/rest.yaml": claim("data")})
    found = [(f["rule"], f["severity"]) for f in removals(report)]
    assert found == [("subnet-removed", "error"), ("service-removed", "warning")]


def test_the_cache_follows_the_owners(change):
    """Only the parent's settings differ between the runs, and no source has those."""
    files = {"other/web.yaml": vm("web", volumes=[volume("data")]), "vms/data.yaml": claim("data")}
    east = (
        app("b", "other", with_options("ServerSideApply=true"), "east"),
        cascading(cluster="east"),
    )
    before = nested(ROOT_APP, *east) | files
    unknown = merge(ROOT_APP, {"spec": {"source": {"path": "gone"}}})
    for parent, is_missing in ((ROOT_APP, True), (unknown, False), (ROOT_APP, True)):
        after = nested(parent, east[0]) | files
        report = change(before, after)
        assert report["findings"] == change(before, after, "--no-cache")["findings"]
        assert ("claim-not-found" in [f["rule"] for f in report["findings"]]) == is_missing


@pytest.mark.parametrize(
    ("after", "actions", "note"),
    [
        (tree(flux("b")), ["delete", "create"], "can delete and re-create the VM: it removes"),
        (tree(), ["delete"], "deletes the VM: it removes"),
        (tree(flux(), db=None), ["delete"], 'the Kustomization "a" prunes it'),
    ],
)
def test_the_plan_uses_the_same_model(change, after, actions, note):
    plan = change(tree(flux()), after, command="plan")
    assert [machine["action"] for machine in plan["machines"]] == actions
    assert note in plan["machines"][0]["notes"][0]
    assert plan["summary"]["unchanged"] == 0
