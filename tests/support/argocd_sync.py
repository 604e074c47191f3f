"""Asks the real Argo CD what it renders, and what a sync does.

    def test_something(argocd):
        argocd.render(files).objects        # {application: [object]}; `errors` says why not
        argocd.sync(files)                  # the base
        argocd.sync(changed).deleted        # {"VirtualMachine team-a/web"}

`files` is a whole commit, as `{path: text}`, and any `https://git.example.com/NAME.git` in it means
that repo. A destination is `name: supervisor`, or in-cluster. VMs have their CRD, but no webhook.

The servers take a while to start. To share one set between runs, which then take turns:

    python -m tests.support.argocd_servers /tmp/argocd &    # stops when it has been idle
    export VMGATE_TEST_ARGOCD=/tmp/argocd
    python -m tests.support.argocd_sync BASE_FOLDER CHANGED_FOLDER    # or pytest --slow

A script can say `with connect("/tmp/argocd") as argocd:`. Keep that block short: it holds a lock.
"""

import contextlib
import fcntl
import http.client
import itertools
import json
import os
import pprint
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from tests.support import argocd_servers, repos
from tests.support.apiserver import wait_until
from tests.support.argocd_servers import ARGO

URL = re.compile(r"https://git\.example\.com/\w+\.git")
REFRESH, REFRESH_SET = "argocd.argoproj.io/refresh", "argocd.argoproj.io/application-set-refresh"
VM_OPERATOR = "/apis/vmoperator.vmware.com/v1alpha5"
DEPLOYED = {  # the kinds that are compared, and removed after a test
    "VirtualMachine": (VM_OPERATOR, "virtualmachines"),
    "VirtualMachineService": (VM_OPERATOR, "virtualmachineservices"),
    "PersistentVolumeClaim": ("/api/v1", "persistentvolumeclaims"),
}


class Rendering(NamedTuple):
    applications: dict  # by name, generated ones too
    objects: dict  # a list for each Application, without its hooks
    errors: dict  # why an Application or an ApplicationSet, as "KIND NAME", gives nothing


class Sync(NamedTuple):
    created: set  # each as "KIND NAMESPACE/NAME"
    updated: set
    replaced: set  # they have a new UID
    deleted: set
    failures: dict  # the message of each Application whose sync failed
    live: dict
    rendering: Rendering


class _UnixConnection(http.client.HTTPConnection):
    def __init__(self, path):
        super().__init__("localhost")
        self.path = path

    def connect(self):
        self.sock = socket.socket(socket.AF_UNIX)
        self.sock.settimeout(120)
        self.sock.connect(str(self.path))


class ArgoCD:
    def __init__(self, folder, root):
        self.folder, self.root = folder, root
        self._applied = set()

    def render(self, files, roots=None):
        """Commit the files, and apply their Applications and ApplicationSets as an admin would.

        Those that the last commit had and this one lacks are deleted. If `roots` names files, only
        theirs are applied, which leaves the others to an Application of Applications.
        """
        url = self.root.as_uri()
        files = {name: URL.sub(url, text) for name, text in files.items()}
        if (self.root / ".git").exists():
            repos.git(self.root, "rm", "-r", "--quiet", "--ignore-unmatch", ".")
        for name, text in files.items():
            repos.write(self.root, {name: text.encode(errors="surrogateescape")})
        repos.commit(self.root)
        self._redis("del", f"git-refs|{url}")  # as a webhook of the Git server would
        self._apply([files[name] for name in (files if roots is None else roots)])
        return self._rendering()

    def sync(self, files, roots=None, order=None):
        """Render, and sync each Application: by itself if it is automated, or else with pruning.

        `order` names the Applications to sync by hand, in turn. The default is all, by name.
        """
        before, failures, done = self.live(), {}, set()
        rendering = self.render(files, roots)
        while waiting := [n for n in order or rendering.applications if n not in done]:
            done.add(name := waiting[0])
            if failure := self._sync(name):
                failures[name] = failure
            if any(each["kind"].startswith("Application") for each in rendering.objects[name]):
                rendering = self._rendering()
        self._wait_for_deletions()
        after = self.live()

        def differ(key):
            kept = before.keys() & after.keys()
            return {n for n in kept if before[n]["metadata"][key] != after[n]["metadata"][key]}

        replaced = differ("uid")
        created, deleted = after.keys() - before.keys(), before.keys() - after.keys()
        updated = differ("resourceVersion") - replaced
        return Sync(created, updated, replaced, deleted, failures, after, rendering)

    def live(self):
        return {
            label(kind, each["metadata"]): each
            for kind, (group, plural) in DEPLOYED.items()
            for each in self.request("GET", f"{group}/{plural}")["items"]
        }

    def request(self, method, path, body=None, patch="merge-patch+json", allow=(404,)):
        """The answer of kube-apiserver, or None if its status is among `allow`."""
        headers = {"Content-Type": f"application/{patch if method == 'PATCH' else 'json'}"}
        with contextlib.closing(_UnixConnection(self.folder / "api.sock")) as connection:
            connection.request(method, path, body and json.dumps(body, default=str), headers)
            response = connection.getresponse()
            answer = response.read()
        if response.status in allow:
            return None
        assert response.status < 300, answer
        return json.loads(answer)

    def clear(self):
        """Remove all that a test has made."""
        (self.folder / "ready").touch()

        def is_empty():
            paths = [
                f"{ARGO}/{p}/{n}" for p in ("applicationsets", "applications") for n in self._all(p)
            ]
            for key, each in self.live().items():
                (group, plural), metadata = DEPLOYED[key.split()[0]], each["metadata"]
                paths.append(
                    f"{group}/namespaces/{metadata['namespace']}/{plural}/{metadata['name']}"
                )
            for path in paths:
                if self.request("DELETE", path):
                    self.request("PATCH", path, {"metadata": {"finalizers": None}})
            return not paths

        wait_until(is_empty, "the cluster is empty")

    def _all(self, plural):
        items = self.request("GET", f"{ARGO}/{plural}")["items"]
        return {each["metadata"]["name"]: each for each in items}

    def _apply(self, texts):
        wanted = {
            f"{ARGO}/{each['kind'].lower()}s/{each['metadata']['name']}": each
            for text in texts
            for each in _deployers(text)
        }
        for path in sorted(self._applied - wanted.keys()):
            self.request("DELETE", path)
        self._wait_for_deletions()
        for path, each in wanted.items():
            each["metadata"]["namespace"] = "argocd"
            spec = each["spec"].get("template", each).get("spec", {})
            spec.setdefault("project", "default")
            self.request("PATCH", f"{path}?fieldManager=test&force=true", each, "apply-patch+yaml")
        self._applied = set(wanted)

    def _wait_for_deletions(self):
        def is_done():
            sets, applications = self._all("applicationsets"), self._all("applications")
            everything = *sets.values(), *applications.values(), *self.live().values()
            owners = (
                o for a in applications.values() for o in a["metadata"].get("ownerReferences", ())
            )
            return all(owner["name"] in sets for owner in owners) and not any(
                "deletionTimestamp" in each["metadata"] for each in everything
            )

        wait_until(is_done, "the deletions are finished")

    def _rendering(self):
        errors = {
            f"ApplicationSet {name}": error
            for name in self._all("applicationsets")
            if (error := self._generate(name))
        }
        self._wait_for_deletions()
        applications, objects = {}, {}
        for name in self._all("applications"):
            application = self._refresh(name)
            if application is None:  # its parent has pruned it
                continue
            applications[name] = application
            conditions = application.get("status", {}).get("conditions", ())
            stops = [c for c in conditions if c["type"] in ("ComparisonError", "InvalidSpecError")]
            if stops:
                errors[f"Application {name}"] = "\n".join(c["message"] for c in stops)
            objects[name] = [] if stops else self._objects(name)
        return Rendering(applications, objects, errors)

    def _generate(self, name):
        path, error = f"{ARGO}/applicationsets/{name}", None
        self.request("PATCH", f"{path}/status", {"status": {"conditions": None}})
        self.request("PATCH", path, {"metadata": {"annotations": {REFRESH_SET: "true"}}})

        def is_done():
            nonlocal error
            found = self.request("GET", path)
            conditions = found.get("status", {}).get("conditions", ())
            failed = (
                c for c in conditions if (c["type"], c["status"]) == ("ErrorOccurred", "True")
            )
            error = next(failed, None)
            # An invalid Application does not stop the others. Any other error ends the attempt.
            ended = error and error["reason"] != "ApplicationValidationError"
            return ended or REFRESH_SET not in found["metadata"].get("annotations", {})

        wait_until(is_done, f"the ApplicationSet {name} has generated")
        return error and error["message"]

    def _refresh(self, name, depth="hard"):
        path = f"{ARGO}/applications/{name}"
        self.request("PATCH", path, {"metadata": {"annotations": {REFRESH: depth}}})
        return self._wait_for(
            path,
            lambda found: REFRESH not in found["metadata"].get("annotations", {}),
            f"{name} is refreshed",
        )

    def _wait_for(self, path, is_done, what):
        """The object once it is done, or None once it is gone.

        The controller can overwrite a request in its cache with its own older copy, and then never
        see it. So the object is touched now and then.
        """
        polls, found = itertools.count(1), None

        def poll():
            nonlocal found
            if (count := next(polls)) % 20 == 0:
                self.request("PATCH", path, {"metadata": {"annotations": {"poll": str(count)}}})
            found = self.request("GET", path)
            return found is None or is_done(found)

        wait_until(poll, what)
        return found

    def _redis(self, *command):
        socket_path = self.folder / "redis.sock"
        return subprocess.check_output(["redis-cli", "-s", socket_path, "--raw", *command])

    def _compared(self, name):
        """What the controller compared with the cluster. Only its cache has that in full."""
        return json.loads(self._redis("get", f"app|managed-resources|{name}|1.8.3")) or ()

    def _objects(self, name):
        return list(filter(None, (json.loads(c["targetState"]) for c in self._compared(name))))

    def _has_caught_up(self, name):
        """Whether the controller has seen what its sync did, which the next commit relies on."""
        if self._refresh(name, "normal") is None:
            return True
        live = self.live()
        return all(
            _version(json.loads(each["liveState"])) == _version(live.get(label(each["kind"], each)))
            for each in self._compared(name)
            if each["kind"] in DEPLOYED and not each.get("hook")
        )

    def _sync(self, name):
        path = f"{ARGO}/applications/{name}"
        application = self.request("GET", path)
        if application is None:
            return None
        policy = application["spec"].get("syncPolicy") or {}
        automated = policy.get("automated")
        if automated is None or automated.get("enabled") is False:
            # As `argocd app sync --prune` does.
            sync = {"prune": True, "syncOptions": policy.get("syncOptions")}
            self.request("PATCH", path, {"operation": {"sync": sync}})

        def is_done(found):
            state = _operation_state(found)
            if state.get("phase") == "Running" and state.get("retryCount"):
                ending = {"status": {"operationState": {"phase": "Terminating"}}}
                self.request("PATCH", path, ending)
            is_running = state.get("phase") in ("Running", "Terminating")
            return not is_running and not found.get("operation")

        state = _operation_state(self._wait_for(path, is_done, f"the sync of {name} has ended"))
        if state.get("phase") in ("Failed", "Error"):
            return state["message"]
        if state:
            wait_until(lambda: self._has_caught_up(name), f"{name} has seen its objects")
        return None


def label(kind, metadata):
    return f"{kind} {metadata.get('namespace')}/{metadata.get('name')}"


def _operation_state(application):
    return (application or {}).get("status", {}).get("operationState", {})


def _version(value):
    return value and value["metadata"]["resourceVersion"]


def _deployers(text):
    with contextlib.suppress(yaml.YAMLError):  # such as a chart's template
        for document in yaml.safe_load_all(text):
            if isinstance(document, dict) and document.get("kind") in (
                "Application",
                "ApplicationSet",
            ):
                yield document


@contextlib.contextmanager
def connect(folder, namespaces=("team-a", "team-b", "shop", "dev", "prod")):
    """An empty cluster and a new repo. `ArgoCD.request` can make further namespaces."""
    folder = Path(folder)
    with open(folder / "lock", "w") as lock, contextlib.ExitStack() as stack:
        fcntl.flock(lock, fcntl.LOCK_EX)
        argocd = ArgoCD(folder, Path(tempfile.mkdtemp(prefix="repo-", dir=folder)))
        stack.callback(shutil.rmtree, argocd.root)
        stack.callback(argocd.clear)
        argocd.clear()
        for name in namespaces:
            argocd.request("POST", "/api/v1/namespaces", {"metadata": {"name": name}}, allow=[409])
        yield argocd


@pytest.fixture(scope="session")
def argocd_folder():
    if shared := os.environ.get("VMGATE_TEST_ARGOCD"):
        yield shared
        return
    # Not under pytest's folder, whose path may be too long for a socket.
    with tempfile.TemporaryDirectory() as folder, argocd_servers.running(Path(folder)):
        yield folder


@pytest.fixture
def argocd(argocd_folder):
    with connect(argocd_folder) as connected:
        yield connected


def main(*commits):
    with connect(os.environ["VMGATE_TEST_ARGOCD"]) as connected:
        for root in map(Path, commits):
            paths = (p for p in root.rglob("*") if p.is_file() and ".git" not in p.parts)
            done = connected.sync({str(p.relative_to(root)): p.read_text() for p in paths})
            _, objects, errors = done.rendering
            shown = done._asdict() | {"live": list(done.live), "rendering": objects}
            pprint.pp({"commit": str(root), "errors": errors, **shown}, width=100)


if __name__ == "__main__":
    main(*sys.argv[1:])
