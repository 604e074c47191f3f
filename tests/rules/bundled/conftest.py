import pytest

from tests.support.objects import Repo


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.setenv("VMGATE_DEBUG", "1")
    return Repo(tmp_path)
