"""A stored build spares its program a run, and never changes a report."""

import os
import stat
import sys

import pytest

from tests.support.gitops import CHART, application, probe, probed, vm
from tests.support.programs import require
from tests.support.repos import check, commit, write
from vmgate import config, engine, storage
from vmgate.engine import pipeline
from vmgate.sources.builds.cache.repeatable import is_repeatable
from vmgate.sources.model import Source, Unit

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the counter is a shell script")

REPO = {
    **CHART,
    ".vmgate.yaml": "target: latest",
    "app.yaml": application("path: chart"),
    "chart/values.yaml": "class: small\npower: Up",
    **{f"{name}/vm.yaml": probe(name=name) for name in "ab"},
    **{f"{name}/kustomization.yaml": f"resources: [vm.yaml]\nnamespace: {name}" for name in "ab"},
}


@pytest.fixture
def built(tmp_path):
    """Checks the repo, compares that with a run without the cache, and gives what was built."""
    for name in ("helm", "kustomize"):
        script = f"""
            #!/bin/sh
            [ "$1" = version ] && exec cat "{tmp_path}/version"
            for last; do :; done
            echo "${{last##*/}}" >> "{tmp_path}/log"
            exec "{require(name)}" "$@"
        """
        write(tmp_path, {f"bin/{name}": script})
        (tmp_path / "bin" / name).chmod(0o755)
    write(tmp_path, {"version": "1"})
    env = {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    root = commit(tmp_path / "repo", REPO)

    def run(files, *flags):
        write(root, files)
        write(tmp_path, {"log": ""})
        report = check(root, *flags, env=env)
        names = sorted((tmp_path / "log").read_text().split())
        assert probed(report, "value")
        assert report == check(root, *flags, "--no-cache")
        return names

    return run


def test_only_what_differs_is_built_again(built):
    assert built({}) == ["a", "b", "chart"]
    assert built({}) == []
    assert built({"chart/values.yaml": "class: small\npower: Down"}) == ["chart"]
    assert built({"app.yaml": application("path: chart, helm: {releaseName: x}")}) == ["chart"]
    assert built({"../version": "2"}).count("a") == 1


def test_a_narrowed_run_builds_its_base_once(built):
    assert built({"a/vm.yaml": probe("Down", "a")}, "--changed") == ["a", "a"]
    assert built({"a/vm.yaml": probe("Left", "a")}, "--changed") == ["a"]
    assert built({}, "--changed", "--no-cache") == ["a", "a"]


def test_a_chart_that_uses_chance_is_rendered_every_time(built):
    files = {"chart/templates/db.yaml": vm("db") + "# {{ uuidv4 }}"}
    built(files, "--base", "none")
    assert built({}, "--base", "none") == ["chart"]


def test_an_unchanged_chart_is_not_checked_again(tmp_path, monkeypatch):
    require("kustomize")
    require("helm")
    root = write(tmp_path, REPO)
    options = engine.Options((str(root),), config.load(str(root / ".vmgate.yaml")))
    first = engine.run(options).report.to_dict()
    monkeypatch.delattr(pipeline, "check")
    assert engine.run(options).report.to_dict() == first


def test_outputs_are_private_and_no_cache_writes_none(tmp_path):
    require("kustomize")
    require("helm")
    root, env = write(tmp_path / "repo", REPO), {"VMGATE_CACHE_DIR": str(tmp_path / "cache")}
    check(root, "--no-cache", env=env)
    assert not (tmp_path / "cache/builds").exists()
    check(root, env=env)
    files = [*tmp_path.glob("cache/builds/*"), *tmp_path.glob("cache/results/*")]
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 4


def test_the_oldest_files_go_when_there_are_too_many(tmp_path, monkeypatch):
    monkeypatch.setenv("VMGATE_CACHE_DIR", str(tmp_path))
    for age, name in enumerate("abc"):
        os.utime(write(tmp_path, {f"builds/{name}": name}) / "builds" / name, (9 - age,) * 2)
    storage.evict("builds", 100, 2)
    assert sorted(os.listdir(tmp_path / "builds")) == ["a", "b"]


class Files(dict):
    read = dict.__getitem__


def repeats(path, text):
    return is_repeatable(Source("", Unit(), None, inputs=(path,)), Files({path: text.encode()}))


@pytest.mark.parametrize(
    "action",
    [
        *("now", "date `2006` .Values.none", "ago 1", "randAlpha 3", "randInt 1 9", "uuidv4"),
        *("genCA `a` 1", "htpasswd `a` `b`", "`a`|bcrypt", "shuffle `ab`", "encryptAES `a` `b`"),
        *("keys .Values", "values .Values", "lookup `v1` `Secret` `a` `b`", "tpl .Values.a ."),
        *("$a:=now", 'print "}}" now', "print `}}` (now)", "print '\"' now", 'print "\\"" now'),
        *("print\nnow", "mustToDate `a` `b`", "aFunctionOfALaterHelm", ".Files.AsConfig"),
        "range .Capabilities.APIVersions",
    ],
)
def test_an_action_that_may_differ_from_run_to_run(action):
    assert not repeats("charts/inner/templates/_helpers.tpl", f"{{{{/* it's */}}}}{{{{{action}}}}}")


def test_words_that_are_not_called_do_not_count():
    text = """
        values: now # {{/* keys */}} {{ .Values.date | default "now" | mustToJson }}
        {{- range $keys := until 0x10 }}{{ $.Capabilities.APIVersions.Has `tpl` }}{{ end }}
    """
    assert repeats("templates/a.yaml", text)
    assert repeats("README.md", "{{ now }}")
    assert not repeats("charts/inner-1.0.0.tgz", "")
