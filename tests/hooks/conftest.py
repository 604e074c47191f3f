import os

import pytest

from tests.hooks import hosts
from tests.hooks.project import publish


@pytest.fixture(autouse=True)
def quick_installs(monkeypatch):
    monkeypatch.setenv("PIP_COMPILE", "0")


@pytest.fixture(autouse=True)
def host(monkeypatch):
    """Every test has it as the mirror, so that none can download from the programs' makers."""
    with hosts.running() as server:
        monkeypatch.setenv("VMGATE_MIRROR", f"{server.url}/mirror")
        monkeypatch.setenv("no_proxy", ",".join(["127.0.0.1", os.environ.get("no_proxy", "")]))
        monkeypatch.delenv("VMGATE_TOKEN", raising=False)
        yield server


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("vmgate"))
