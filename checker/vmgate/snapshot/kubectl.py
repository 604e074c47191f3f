"""The few questions that a snapshot asks, all through the user's own kubectl."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from vmgate.errors import UsageError
from vmgate.inventory.cluster_files.state import read_cluster
from vmgate.inventory.discovery import kubectl_cache
from vmgate.inventory.discovery.model import Discovery
from vmgate.values import Object

_PATIENCE = 300  # seconds for one call
_REFUSAL = re.compile(r'cannot list resource "([^"]+)" in API group "([^"]*)"')
_LOG_LINE = re.compile(r"[EWI]\d{4} ")


class Endpoint(NamedTuple):
    group: str
    version: str
    kind: str
    plural: str
    namespaced: bool

    def __str__(self) -> str:
        return f"{self.plural}.{self.version}.{self.group}"


class Kubectl:
    def __init__(self, cache: str, context: str | None, kubeconfig: str | None) -> None:
        """`cache` is an empty folder, so that discovery is fresh and of this cluster only."""
        program = shutil.which("kubectl")
        if program is None:
            raise UsageError("a snapshot needs `kubectl` on PATH")
        flags = {"cache-dir": cache, "context": context, "kubeconfig": kubeconfig}
        self._command = [program, *(f"--{k}={v}" for k, v in flags.items() if v is not None)]
        self._cache = cache

    def own_namespace(self) -> str:
        query = "--output=jsonpath={.contexts[0].context.namespace}"
        done = self._run("config", "view", "--minify", query)
        if done.returncode:
            raise _failure("read its configuration", done)
        return done.stdout.strip() or "default"

    def discovery(self) -> Discovery:
        # Some versions fail over one stale group, so the cache tells whether it worked.
        done = self._run("api-resources", "--output=name")
        if not (os.path.isdir(self._cache) and kubectl_cache.find(self._cache)):
            raise _failure("reach the cluster", done)
        return read_cluster([self._cache]).discovery

    def every(
        self, endpoints: Sequence[Endpoint], namespace: str, selector: str = ""
    ) -> tuple[list[Object], list[Endpoint]]:
        """The objects of all these kinds, and the kinds that this account may not list."""
        if not endpoints:
            return [], []
        done = self._get(namespace, ",".join(map(str, endpoints)), f"--selector={selector}")
        if not done.returncode:
            return _objects(done), []
        if not _is_forbidden(done):
            raise _failure("list objects", done)
        # What a failed call printed is not known to be complete, so the rest is asked again.
        named = set(_REFUSAL.findall(done.stderr))
        forbidden = [e for e in endpoints if (e.plural, e.group) in named or len(endpoints) == 1]
        rest = [endpoint for endpoint in endpoints if endpoint not in forbidden]
        objects = []
        for batch in [rest] if forbidden else [[endpoint] for endpoint in rest]:
            found, refused = self.every(batch, namespace, selector)
            objects += found
            forbidden += refused
        return objects, forbidden

    def named(
        self, endpoint: Endpoint, names: Sequence[str], namespace: str = ""
    ) -> list[Object] | None:
        """Those of the objects that exist. None if this account may not get them."""
        done = self._get(namespace, "--ignore-not-found", "--", str(endpoint), *names)
        if done.returncode and not _is_forbidden(done):
            raise _failure(f"get {endpoint.plural}", done)
        return None if done.returncode else _objects(done)

    def _get(self, namespace: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        scope = [f"--namespace={namespace}"] if namespace else []
        return self._run("get", "--output=json", *scope, *arguments)

    def _run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(
                [*self._command, *arguments],
                stdin=subprocess.DEVNULL,  # a prompt for a password would not be seen
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_PATIENCE,
            )
        except subprocess.TimeoutExpired:
            raise UsageError(f"kubectl gave no answer in {_PATIENCE} seconds") from None
        except OSError as error:
            raise UsageError(f"cannot run kubectl: {error.strerror}") from None


def _objects(done: subprocess.CompletedProcess[str]) -> list[Object]:
    try:
        answer = json.loads(done.stdout or '{"kind": "List"}')
        return list(answer.get("items") or ()) if answer["kind"] == "List" else [answer]
    except (ValueError, KeyError, TypeError):
        raise UsageError("kubectl printed something other than objects in JSON") from None


def _is_forbidden(done: subprocess.CompletedProcess[str]) -> bool:
    return "(Forbidden)" in done.stderr or " is forbidden: " in done.stderr


def _failure(what: str, done: subprocess.CompletedProcess[str]) -> UsageError:
    lines = [line for line in done.stderr.splitlines() if line.strip()]
    said = [line for line in lines if not _LOG_LINE.match(line)] or lines[-1:]
    return UsageError("\n".join([f"kubectl could not {what}, so nothing was saved", *said[:5]]))
