import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.support.apiserver", "tests.support.argocd_sync"]

SERVERS = {"api_server", "argocd"}  # the fixtures that start one
INHERITED = ("GIT_", "PRE_COMMIT", "GITHUB_", "CI_")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also install things and start servers")


def pytest_collection_modifyitems(config, items):
    runs_all = config.getoption("--slow") or os.environ.get("CI") == "true"
    for item in items:
        if "argocd" in item.fixturenames:
            # Real controllers race with each other. A true disagreement fails every time.
            item.add_marker(pytest.mark.flaky(reruns=2))
        is_slow = item.get_closest_marker("slow") or SERVERS.intersection(item.fixturenames)
        if is_slow and not runs_all:
            item.add_marker(pytest.mark.skip(reason="runs with --slow or under CI=true"))


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """Tests neither use the user's cache nor notice a hook or CI job that they may run in."""
    with pytest.MonkeyPatch.context() as patch:
        if "VMGATE_CACHE_DIR" not in os.environ:
            patch.setenv("VMGATE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        for name in [name for name in os.environ if name.startswith(INHERITED)]:
            patch.delenv(name)
        # Or each of the many commands that tests start would compile the whole package again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield
