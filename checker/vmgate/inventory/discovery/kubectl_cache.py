"""Reads the folder that `kubectl --cache-dir` fills."""

import os
from collections.abc import Callable

from vmgate.errors import UsageError
from vmgate.inventory.cluster_files.typed import Malformed
from vmgate.inventory.discovery.forms import from_document
from vmgate.inventory.discovery.model import Api, Discovery
from vmgate.values import dig

GROUPS_FILE = "servergroups.json"
_CHECKSUM_BYTES = 32


def find(path: str) -> str | None:
    """The folder of the one server whose cache lies at or below `path`."""
    servers = sorted(folder for folder, _, names in os.walk(path) if GROUPS_FILE in names)
    if len(servers) > 1:
        listing = "".join(f"\n  {server}" for server in servers)
        raise UsageError(f"{path} holds kubectl's cache of several clusters; give one:{listing}")
    return servers[0] if servers else None


def read(server: str, read_file: Callable[[str], Discovery]) -> Discovery:
    """The server's own answers if they are there: only they name every stale version."""
    answers = _aggregated_answers(server)
    if sorted(answer.has_all_groups for answer in answers) == [False, True]:
        return answers[0] | answers[1]
    groups = read_file(os.path.join(server, GROUPS_FILE))
    # A reused folder keeps the files of groups that are gone, so the list of groups leads.
    apis = {}
    for name in groups.apis:
        file = os.path.join(server, *name, "serverresources.json")
        saved = read_file(file).apis.get(name) if os.path.isfile(file) else None
        apis[name] = saved or Api(stale=True)
    return groups._replace(apis=apis)


def from_answer(data: bytes) -> Discovery | None:
    """A file of `http/`: a checksum, then an HTTP answer. None unless it is an aggregated list."""
    if not data.startswith(b"HTTP/", _CHECKSUM_BYTES):
        return None
    import hashlib
    import json

    checksum, answer = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if hashlib.sha256(answer).digest() != checksum:
        return None
    try:
        body = json.loads(answer.partition(b"\r\n\r\n")[2])
        return from_document(body) if dig(body, "kind") == "APIGroupDiscoveryList" else None
    except (ValueError, RecursionError, Malformed):  # the format is kubectl's private matter
        return None


def _aggregated_answers(server: str) -> list[Discovery]:
    """`http/` mixes the answers of all servers, so it is of use only if there was one."""
    servers = os.path.dirname(os.path.abspath(server))
    folder = os.path.join(os.path.dirname(servers), "http")
    answers = []
    try:
        if sum(entry.is_dir() for entry in os.scandir(servers)) == 1:
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
                if entry.is_file():
                    with open(entry, "rb") as file:
                        answers.append(from_answer(file.read()))
    except OSError:
        return []
    return [answer for answer in answers if answer]
