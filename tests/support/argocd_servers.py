"""Argo CD's controllers with all that they need, in a network namespace that has only loopback.

Some of their listeners take a port and no address, hence the namespace. The only ways in are two
Unix sockets in the folder: one to kube-apiserver and one to Redis. `argocd_sync.py` is the client.

    python -m tests.support.argocd_servers FOLDER

runs them until it gets SIGTERM, or until no client has come for `IDLE_SECONDS`.
"""

import contextlib
import fcntl
import json
import os
import signal
import socket
import struct
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import apiserver
from tests.support.programs import require

PROGRAMS = (
    *("argocd", "redis-server", "redis-cli", "git", "helm", "kustomize"),
    *("etcd", "kube-apiserver", "kube-controller-manager", "kubectl", "unshare"),
)
IDLE_SECONDS = 600
REPO_SERVER, REDIS = "127.0.0.1:8081", "127.0.0.1:6379"
ARGO = "/apis/argoproj.io/v1alpha1/namespaces/argocd"
CORE = "/api/v1/namespaces/argocd"
VM_KINDS = {"VirtualMachine", "VirtualMachineService"}
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


@contextlib.contextmanager
def running(folder):
    for program in PROGRAMS:
        require(program)
    command = [*_unshare(), sys.executable, "-m", __spec__.name, folder, "isolated"]
    log = folder / "servers.log"
    with open(log, "wb") as output:
        process = subprocess.Popen(
            command, cwd=Path(__file__).parents[2], stdout=output, stderr=subprocess.STDOUT
        )

    def is_ready():
        assert process.poll() is None, log.read_text()[-3000:]
        return (folder / "ready").exists()

    try:
        apiserver.wait_until(is_ready, "Argo CD is ready", seconds=400)
        yield process
    finally:
        process.terminate()
        process.wait()


def _unshare():
    for command in (["unshare", "--net"], ["unshare", "--map-root-user", "--net"]):
        if subprocess.run([*command, "true"], capture_output=True).returncode == 0:
            return command
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up("this test needs a network namespace, and `unshare` cannot make one")


def _serve(folder):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "not in a namespace of its own"
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    parent, ready = os.getppid(), folder / "ready"
    with apiserver.running(folder) as server, contextlib.ExitStack() as stack:
        _install(server)
        environment = _environment(folder, server)
        processes = {
            name: stack.enter_context(_process(name, command, folder, environment))
            for name, command in _commands(folder).items()
        }

        def are_running():
            for name, process in processes.items():
                assert process.poll() is None, (folder / f"{name}.log").read_text()[-2000:]
            return True

        def are_listening():
            with contextlib.suppress(OSError), socket.create_connection(REPO_SERVER.split(":")):
                return (folder / "api.sock").exists() and (folder / "redis.sock").exists()

        apiserver.wait_until(lambda: are_running() and are_listening(), "the servers listen")
        ready.touch()
        stack.callback(ready.unlink)
        while are_running() and os.getppid() == parent:
            time.sleep(1)


def _commands(folder):
    client = "--namespace=argocd", "--repo-server-plaintext"
    return {
        "redis": [
            "redis-server",
            "--bind",
            "127.0.0.1",
            "--save",
            "",
            "--unixsocket",
            "redis.sock",
        ],
        "proxy": ["kubectl", "proxy", "--unix-socket=api.sock"],
        # Argo CD deletes in the foreground, which only the garbage collector can finish.
        "garbage-collector": [
            "kube-controller-manager",
            f"--kubeconfig={folder / 'admin.kubeconfig'}",
            "--controllers=garbagecollector,pvc-protection",
            "--leader-elect=false",
            "--secure-port=0",
        ],
        "argocd-repo-server": ["argocd", "--disable-tls", f"--redis={REDIS}"],
        "argocd-application-controller": [
            *("argocd", *client, f"--repo-server={REPO_SERVER}", f"--redis={REDIS}"),
        ],
        "argocd-applicationset-controller": [
            *("argocd", *client, f"--argocd-repo-server={REPO_SERVER}", "--probe-addr=:8091"),
        ],
    }


def _environment(folder, server):
    folders = "HOME", "TMPDIR", "ARGOCD_GNUPGHOME", "ARGOCD_APP_CONF_PATH"
    folders += "ARGOCD_GPG_DATA_PATH", "ARGOCD_SSH_DATA_PATH", "ARGOCD_TLS_DATA_PATH"
    paths = {name: folder / name.lower() for name in (*folders, "ARGOCD_PLUGINSOCKFILEPATH")}
    for path in paths.values():
        path.mkdir()
    return paths | {
        "PATH": os.environ["PATH"],
        "KUBECONFIG": server.kubeconfig(),
        "ARGOCD_FAKE_IN_CLUSTER": "true",
        "ARGOCD_GPG_ENABLED": "false",
        "ARGOCD_SYNC_WAVE_DELAY": "0",
        "REDIS_COMPRESSION": "none",
    }


def _install(server):
    kinds = _open_crd("Application"), _open_crd("AppProject"), _open_crd("ApplicationSet", "status")
    ours = (crd for crd in apiserver.bundled_crds() if crd["spec"]["names"]["kind"] in VM_KINDS)
    server.install([*kinds, *ours])
    server.namespace("argocd")
    labels = {"app.kubernetes.io/part-of": "argocd"}
    server.create(f"{CORE}/configmaps", {"metadata": {"name": "argocd-cm", "labels": labels}})
    secret = {"metadata": {"name": "argocd-secret", "labels": labels}}
    server.create(f"{CORE}/secrets", secret | {"stringData": {"server.secretkey": "test"}})
    access = {"bearerToken": server.tokens["admin"], "tlsClientConfig": {"insecure": True}}
    cluster = {
        "metadata": {"name": "supervisor", "labels": {"argocd.argoproj.io/secret-type": "cluster"}},
        "stringData": {
            "name": "supervisor",
            "server": f"https://127.0.0.1:{server.port}",
            "config": json.dumps(access),
        },
    }
    server.create(f"{CORE}/secrets", cluster)
    project = {
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "AppProject",
        "metadata": {"name": "default"},
        "spec": {
            "sourceRepos": ["*"],
            "destinations": [{"name": "*", "server": "*", "namespace": "*"}],
            "clusterResourceWhitelist": [{"group": "*", "kind": "*"}],
        },
    }
    server.create(f"{ARGO}/appprojects", project)


def _open_crd(kind, *subresources):
    plural = f"{kind.lower()}s"
    schema = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    version = {
        "name": "v1alpha1",
        "served": True,
        "storage": True,
        "schema": {"openAPIV3Schema": schema},
        "subresources": {name: {} for name in subresources},
    }
    return {
        "metadata": {"name": f"{plural}.argoproj.io"},
        "spec": {
            "group": "argoproj.io",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [version],
        },
    }


@contextlib.contextmanager
def _process(name, command, folder, environment):
    with open(folder / f"{name}.log", "wb") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment | {"ARGOCD_BINARY_NAME": name},
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def main(folder, isolated=False):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    folder = Path(folder).absolute()
    if isolated:
        _serve(folder)
        return
    folder.mkdir()
    with running(folder) as process:
        while process.poll() is None:
            if time.time() - (folder / "ready").stat().st_mtime > IDLE_SECONDS:
                break
            time.sleep(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
