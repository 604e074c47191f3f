"""What a change does to live objects: the real Argo CD does it, and vmgate must have said so."""

from typing import NamedTuple

import pytest

from tests.support.argocd_comparison import (
    ORIGIN,
    application,
    application_set,
    machine,
    objects_with,
    report,
    text,
)

pytestmark = pytest.mark.slow

FINALIZER = "resources-finalizer.argocd.argoproj.io"
PRUNING = {"automated": {"prune": True}}
WEB, DB, CLAIM = (
    "VirtualMachine team-a/web",
    "VirtualMachine team-a/db",
    "PersistentVolumeClaim team-a/data",
)
LOSSES = {"vm-removed", "claim-removed", "force-deletes-object", "deleted-at-every-sync"}


class Case(NamedTuple):
    base: dict
    files: dict
    deleted: set = frozenset()
    replaced: set = frozenset()
    certain: bool = True  # else the loss takes a manual sync, or is the point of a hook
    order: tuple | None = None
    roots: tuple | None = None
    is_race: bool = False  # what is deleted may be created anew in the same sync


def options(value):
    return {"argocd.argoproj.io/sync-options": value}


def hook(phase="Sync", policy=None):
    policies = {"argocd.argoproj.io/hook-delete-policy": policy} if policy else {}
    return {"argocd.argoproj.io/hook": phase, **policies}


def vms(annotations=None, folder="vms"):
    """`web` has the annotations, and `db` is a bystander."""
    web, db = text(machine("web", annotations)), text(machine("db"))
    return {f"{folder}/web.yaml": web, f"{folder}/db.yaml": db}


def app(name="shop", path="vms", policy=PRUNING, **more):
    return {f"apps/{name}.yaml": text(application(name, path, syncPolicy=policy, **more))}


def without(files, *names):
    return {name: content for name, content in files.items() if name not in names}


def touched(files):
    """Automated sync waits until something differs."""
    db = machine("db")
    db["spec"]["powerState"] = "PoweredOff"
    return files | {"vms/db.yaml": text(db)}


def file_removed(annotations=None, policy=PRUNING, **expected):
    base = app(policy=policy) | vms(annotations)
    return Case(base, without(base, "vms/web.yaml"), **expected)


def emptied(policy, **expected):
    rest = app(policy=policy) | {"vms/README.md": "VMs\n"}
    return Case(rest | vms(), rest, **expected)


def application_removed(finalizers, annotations=None, policy=PRUNING, **expected):
    base = app(finalizers=finalizers, policy=policy) | vms(annotations)
    return Case(base, vms(annotations), **expected)


def application_renamed(finalizers, **expected):
    return Case(*(app(n, finalizers=finalizers) | vms() for n in ("shop", "store")), **expected)


def child_removed(finalizers, policy=PRUNING, **expected):
    root = application("root", "apps", namespace="argocd", syncPolicy=policy)
    root["spec"]["destination"]["name"] = "in-cluster"
    rest = {"root.yaml": text(root)} | app("other", "other") | vms()
    rest["other/vm.yaml"] = text(machine("other"))
    return Case(rest | app(finalizers=finalizers), rest, roots=("root.yaml",), **expected)


def generated(generator, name, annotations=None, finalizers=(), **spec):
    template = application(name, f"envs/{name}", finalizers=finalizers)
    return {
        "set.yaml": text(application_set([generator], template, **spec)),
        "envs/web/vm.yaml": text(machine("web", annotations)),
        "envs/db/vm.yaml": text(machine("db")),
    }


def listed(*names, **more):
    return generated({"list": {"elements": [{"env": n} for n in names]}}, "{{env}}", **more)


def element_removed(deleted=frozenset(), **more):
    return Case(listed("web", "db", **more), listed("db", **more), deleted)


def set_removed(deleted=frozenset(), **more):
    base = listed("web", "db", **more)
    return Case(base, without(base, "set.yaml"), deleted)


def set_renamed(replaced=frozenset(), **more):
    base = listed("web", "db", **more)
    renamed = base["set.yaml"].replace("name: shop", "name: store")
    return Case(base, base | {"set.yaml": renamed}, replaced=replaced)


def folder_renamed(replaced=frozenset(), **more):
    git = {"repoURL": ORIGIN, "revision": "main", "directories": [{"path": "envs/*"}]}
    base = generated({"git": git}, "{{path.basename}}", **more)
    files = without(base, "envs/web/vm.yaml") | {"envs/www/vm.yaml": base["envs/web/vm.yaml"]}
    return Case(base, files, replaced=replaced)


def moved(order, annotations=None, policy=PRUNING, **expected):
    """The new owner waits for a manual sync, so that there is no race."""
    rest = app("old", "old", policy) | app("new", "new", {})
    rest |= {"old/db.yaml": text(machine("db")), "new/other.yaml": text(machine("other"))}
    web = text(machine("web", annotations))
    return Case(rest | {"old/web.yaml": web}, rest | {"new/web.yaml": web}, order=order, **expected)


def synced_again(before, after=None, policy=PRUNING, **expected):
    files = app(policy=policy) | vms(before if after is None else after)
    return Case(app(policy=policy) | vms(before), touched(files), **expected)


def claim_refused(before, after, policy=PRUNING, **expected):
    """The API server itself refuses a claim's new storage class."""

    def files(annotations, storage_class):
        spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
        claim = {
            "apiVersion": "v1",
            "kind": "PersistentVolumeClaim",
            "metadata": {"name": "data", "annotations": annotations},
            "spec": spec | {"storageClassName": storage_class},
        }
        return app(policy=policy) | vms() | {"vms/data.yaml": text(claim)}

    return Case(files(before, "fast"), files(after, "slow"), **expected)


def with_options(*sync_options):
    return PRUNING | {"syncOptions": list(sync_options)}


PRESERVE = {"preserveResourcesOnDeletion": True}
FORCE, BOTH = options("Force=true"), options("Force=true,Replace=true")
CASES = {
    "file removed": file_removed(deleted={WEB}),
    "file removed, manual sync": file_removed(policy={}, deleted={WEB}, certain=False),
    "file removed, automated without prune": file_removed(policy={"automated": {}}),
    "file removed, Prune=false": file_removed(options("Prune=false")),
    "file removed, Delete=false": file_removed(options("Delete=false"), deleted={WEB}),
    "file removed, Prune=false on the Application": file_removed(
        policy=with_options("Prune=false")
    ),
    "emptied": emptied(PRUNING),
    "emptied, allowEmpty": emptied(
        {"automated": {"prune": True, "allowEmpty": True}}, deleted={WEB, DB}
    ),
    "VM renamed": Case(
        app() | vms(), app() | vms() | {"vms/web.yaml": text(machine("www"))}, deleted={WEB}
    ),
    "only VM renamed": Case(
        *(app() | {"vms/vm.yaml": text(machine(name))} for name in ("web", "www")), deleted={WEB}
    ),
    "destination changed": Case(app() | vms(), app(namespace="team-b") | vms(), deleted={WEB, DB}),
    "Application removed": application_removed([]),
    "Application removed, finalizer": application_removed([FINALIZER], deleted={WEB, DB}),
    "Application removed, background finalizer, no policy": application_removed(
        [f"{FINALIZER}/background"], policy={}, deleted={WEB, DB}
    ),
    "Application removed, Delete=false": application_removed(
        [FINALIZER], options("Delete=false"), deleted={DB}
    ),
    "Application removed, Prune=false": application_removed(
        [FINALIZER], options("Prune=false"), deleted={WEB, DB}
    ),
    "Application removed, Helm's keep": application_removed(
        [FINALIZER], {"helm.sh/resource-policy": "keep"}, deleted={DB}
    ),
    "Application removed, Delete=false on it": application_removed(
        [FINALIZER], policy=with_options("Delete=false")
    ),
    "Application renamed": application_renamed([]),
    "Application renamed, finalizer": application_renamed([FINALIZER], replaced={WEB, DB}),
    "child removed": child_removed([]),
    "child removed, finalizer": child_removed([FINALIZER], deleted={WEB, DB}),
    "child removed, parent does not prune": child_removed([FINALIZER], {"automated": {}}),
    "element removed": element_removed({WEB}),
    "element removed, preserved": element_removed(syncPolicy=PRESERVE),
    "element removed, preserved, finalizer in the template": element_removed(
        {WEB}, syncPolicy=PRESERVE, finalizers=[FINALIZER]
    ),
    "element removed, Delete=false": element_removed(annotations=options("Delete=false")),
    "element removed, create-update": element_removed(
        syncPolicy={"applicationsSync": "create-update"}
    ),
    "element removed, create-only": element_removed(syncPolicy={"applicationsSync": "create-only"}),
    "set removed": set_removed({WEB, DB}),
    "set removed, preserved": set_removed(syncPolicy=PRESERVE),
    "set removed, create-update": set_removed(
        {WEB, DB}, syncPolicy={"applicationsSync": "create-update"}
    ),
    "set renamed": set_renamed({WEB, DB}),
    "set renamed, preserved": set_renamed(syncPolicy=PRESERVE),
    "folder renamed": folder_renamed({WEB}),
    "folder renamed, preserved": folder_renamed(syncPolicy=PRESERVE),
    "moved, the new owner syncs first": moved(("new", "old"), policy={}),
    "moved, the old owner syncs first": moved(("old", "new"), replaced={WEB}),
    "moved, Prune=false": moved(("old", "new"), options("Prune=false")),
    "hook": synced_again(hook(), replaced={WEB}, certain=False),
    "hook, BeforeHookCreation": synced_again(
        hook("PreSync", "BeforeHookCreation"), replaced={WEB}, certain=False
    ),
    "hook, HookFailed": synced_again(hook(policy="HookFailed")),
    # Argo CD prunes the VM and creates the hook side by side.
    "becomes a hook": synced_again({}, hook(), deleted={WEB})._replace(is_race=True),
    "becomes a hook, HookSucceeded": synced_again({}, hook(policy="HookSucceeded"), deleted={WEB}),
    "becomes a Skip hook": synced_again({}, hook("Skip")),
    "hook removed": file_removed(hook()),
    "Force": synced_again(FORCE),
    "Force and Replace": synced_again(BOTH, replaced={WEB}),
    "Force and Replace put on": synced_again({}, BOTH, replaced={WEB}),
    "Force and Replace taken off": synced_again(BOTH, {}, replaced={WEB}),
    "Force on the live object, Replace in Git": synced_again(
        FORCE, options("Replace=true"), replaced={WEB}
    ),
    "Force, and Replace on the Application": synced_again(
        FORCE, policy=with_options("Replace=true"), replaced={WEB}
    ),
    "Force and Replace on the Application": synced_again(
        {}, policy=with_options("Force=true", "Replace=true")
    ),
    "refused": claim_refused({}, {}),
    "refused, Force": claim_refused(FORCE, FORCE, replaced={CLAIM}),
    "refused, Force taken off": claim_refused(FORCE, {}, replaced={CLAIM}),
    "refused, Force on the Application": claim_refused({}, {}, with_options("Force=true")),
}


@pytest.mark.parametrize("name", CASES)
def test_vmgate_foresees_what_a_sync_does(name, argocd, tmp_path):
    case = CASES[name]
    first = argocd.sync(case.base, case.roots)
    assert first.created
    assert (first.failures, first.rendering.errors) == ({}, {})
    done = argocd.sync(case.files, case.roots, case.order)
    lost = done.deleted | done.replaced
    assert lost == case.deleted | case.replaced, "the real Argo CD"
    # A claim's finalizer delays its deletion, so that the create may have to wait for a retry.
    either = {CLAIM, *case.deleted} if case.is_race else {CLAIM}
    assert done.replaced - either == case.replaced - either, "the real Argo CD"

    findings = report(tmp_path / "repo", case.files, case.base)["findings"]
    losses = [f for f in findings if f["rule"] in LOSSES and f["severity"] != "info"]
    errors = objects_with(f for f in losses if f["severity"] == "error")
    assert errors <= lost, "a false error"
    assert lost <= (errors if case.certain else objects_with(losses)), "a loss goes unnoticed"

    # Only an update can change a storage class, which tells it from a create.
    probe = {path: content.replace("gold", "silver") for path, content in case.files.items()}
    findings = report(tmp_path / "probe", probe, case.base)["findings"]
    changes = {"storage-class-changed", "force-deletes-object"}
    updates = objects_with(f for f in findings if f["rule"] in changes)
    assert {each for each in done.updated if each != CLAIM} <= updates
    assert not done.created & updates
