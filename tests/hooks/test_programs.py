"""Both jobs get Kustomize and Helm. The archives are the tests' own, on a mirror on loopback."""

import hashlib
import io
import platform
import re
import shutil
import sys
import tarfile
import tomllib

import pytest

from tests.hooks.project import CONFIG, ROOT, vm
from tests.hooks.runners import JOB, Job, run_gitlab
from tests.support.programs import require
from tests.support.repos import check, spots, write

PINS = tomllib.loads((ROOT / "hooks/programs.toml").read_text())
MACHINE = f"{platform.system()}-{platform.machine()}"
MEMBERS = {"kustomize": "kustomize", "helm": "linux-amd64/helm"}

pytestmark = pytest.mark.skipif(MACHINE not in PINS["helm"], reason="no build is pinned")


def archive(name):
    """Its program runs the real one."""
    script = f'#!/bin/sh\nexec "{require(name)}" "$@"\n'.encode()
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as packed:
        for path in ("linux-amd64/LICENSE", MEMBERS[name]):
            member = tarfile.TarInfo(path)
            member.size = len(script)
            packed.addfile(member, io.BytesIO(script))
    return data.getvalue()


def file_name(name):
    return PINS[name][MACHINE]["url"].rpartition("/")[2]


def on_github(home):
    job = Job(home, home / "temp")
    action = str(home / "source/hooks/github")
    done = job.run("programs", PATH=str(home / "bin"), GITHUB_ACTION_PATH=action)
    return done, home / (home / "temp/path").read_text().strip()


def on_gitlab(home):
    (home / "venv/bin").mkdir(parents=True)
    script = JOB["before_script"][1:]
    return run_gitlab(
        home, script, PATH=str(home / "bin"), vmgate_home=str(home)
    ), home / "venv/bin"


@pytest.fixture(params=[on_github, on_gitlab])
def get(request, tmp_path, host):
    """Runs the step on a machine that has neither program, with the tests' archives pinned."""
    hooks = shutil.copytree(ROOT / "hooks", tmp_path / "source/hooks")
    pins = (hooks / "programs.toml").read_text()
    for name in PINS:
        data = host.archives[file_name(name)] = archive(name)
        pins = pins.replace(PINS[name][MACHINE]["sha256"], hashlib.sha256(data).hexdigest())
    (hooks / "programs.toml").write_text(pins)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python").symlink_to(sys.executable)
    (tmp_path / "bin/mkdir").symlink_to(require("mkdir"))

    def run():
        done, folder = request.param(tmp_path)
        assert done.returncode == 0, done.stderr
        return done, folder

    return run


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_what_is_downloaded_builds_an_overlay_and_a_chart(get, tmp_path):
    done, folder = get()
    assert (done.stdout, done.stderr, names(folder)) == ("", "", ["helm", "kustomize"])
    files = {
        "overlay/kustomization.yaml": "resources: [vm.yaml]\nnamePrefix: a-",
        "overlay/vm.yaml": vm(power="Sideways"),
        "chart/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0",
        "chart/templates/vm.yaml": vm("db", '{{ print "Side" "ways" }}'),
    }
    repo = write(tmp_path / "repo", CONFIG | files)
    report = check(repo, "--base", "none", "--no-cache", env={"PATH": str(folder)})
    assert [rule for rule, *_ in spots(report)] == ["unsupported-value"] * 2


def test_a_program_on_the_path_is_not_downloaded(get, host, tmp_path):
    (tmp_path / "bin/kustomize").symlink_to(require("kustomize"))
    assert names(get()[1]) == ["helm"]
    assert host.requests == [("GET", f"/mirror/{file_name('helm')}")]


def test_another_archive_is_refused(get, host):
    host.archives[file_name("kustomize")] += b"\0"
    done, folder = get()
    assert names(folder) == ["helm"]
    assert "cannot get kustomize: the archive has the wrong checksum" in done.stderr


def test_a_failed_download_does_not_stop_the_job(get, host):
    host.archives.clear()
    done, folder = get()
    assert names(folder) == []
    assert "cannot get helm: HTTP Error 404" in done.stderr
    assert "could not be downloaded" in done.stdout + done.stderr


def test_the_manual_names_the_pinned_versions():
    manual = " ".join((ROOT / "docs/ci.md").read_text().split())
    for name, builds in PINS.items():
        [version] = {re.search(r"v(\d+\.\d+\.\d+)", build["url"])[1] for build in builds.values()}
        assert f"{name.title()} {version}" in manual
