"""Neither the cache nor the number of processes changes a report."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from benchmarks.fleet import write_fleet
from tests.support import repos
from vmgate import config, engine, storage
from vmgate.engine import pipeline, workers

SERVICE = """\
apiVersion: vmoperator.vmware.com/v1alpha5
kind: VirtualMachineService
metadata: {name: shop, namespace: team-0000}
spec:
  type: ClusterIP
  selector: {app.kubernetes.io/part-of: shop_1}
  ports: [{name: http, protocol: TCP, port: 80, targetPort: 80}]
"""
APPLICATION = """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: app, namespace: argocd}
spec:
  source: {repoURL: "https://git.example.com/vms.git", path: app}
  destination: {namespace: team-0000}
"""
EDITS = [
    ("max: 32", "max: 8"),
    ("max: 8", "max: 32"),
    ("cpus: 2,", "cpus: 64,"),
    ("name: large", "name: huge"),
    ("vmClassMode: AsConfig", "vmClassMode: AsPolicy"),
    ("storageClass: gold", "storageClass: silver"),
    ("className: small", "className: large"),
    ("unitNumber: 0", "unitNumber: 7"),
    ("zone: zone-a", "zone: zone-b"),
    ("- name: eth0", "- name: eth0\n      macAddr: 00:50:56:00:00:0a"),
    ("part-of: shop-", "part-of: shop-1\n    x: s"),
    ("namespace: team-0000", "namespace: team-0001"),
    ("spec:", "spec: ["),
    ("apiVersion", "# a comment\napiVersion"),
]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """Compiled rules are copied from the shared cache, so that they need not be compiled again."""
    os.makedirs(os.environ["VMGATE_CACHE_DIR"], exist_ok=True)
    shutil.copytree(os.environ["VMGATE_CACHE_DIR"], tmp_path / "cache")
    shutil.rmtree(tmp_path / "cache/results", ignore_errors=True)
    monkeypatch.setenv("VMGATE_CACHE_DIR", str(tmp_path / "cache"))


def report(root, *, paths=None, **options):
    loaded = config.load(str(root / ".vmgate.yaml"))
    return engine.run(engine.Options(paths or (str(root),), loaded, **options)).report.to_dict()


def disturb(rng, root):
    files = sorted(root.glob("team-*/*.yaml"))
    shared = [file for file in files if file.name.startswith("shared")]
    file = rng.choice(shared if shared and rng.random() < 0.4 else files)
    match rng.choice(["edit", "edit", "edit", "edit", "delete", "rename", "copy", "config"]):
        case "edit":
            text = file.read_text()
            applicable = [edit for edit in EDITS if edit[0] in text]
            file.write_text(text.replace(*rng.choice(applicable), 1))
        case "delete":
            file.unlink()
        case "rename":
            file.rename(rng.choice(files).with_name(f"{file.stem}-moved.yaml"))
        case "copy":
            file.with_name(f"{file.stem}-copy.yaml").write_text(file.read_text())
        case "config":
            mode = rng.choice(["server", "client"])
            (root / ".vmgate.yaml").write_text(f"target: latest\napply: {mode}\n")


@pytest.mark.parametrize("seed", range(4))
def test_cached_uncached_serial_and_parallel_runs_agree(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(workers, "_BATCH", 3)
    monkeypatch.setattr("vmgate.engine.discover._SNIFFS_WORTH_CACHING", 1)
    if seed > 1:  # so that some runs leave the cache as it is
        monkeypatch.setattr("vmgate.engine.cache.store._KNOWN_FOR_EACH_UNSAVED", 5)
    rng, root, old = random.Random(seed), tmp_path / "repo", tmp_path / "old"
    write_fleet(root, 60, per_namespace=25, faulty_every=20, seed=seed)
    (root / "team-0000/service.yaml").write_text(SERVICE)
    shutil.copytree(root, old)
    options = {"base": str(old), "new_only": seed == 3} if seed % 2 else {}
    seen = set()
    for _ in range(10):
        for _ in range(rng.randint(1, 3)):
            disturb(rng, root)
        if rng.random() < 0.2:
            shutil.rmtree(old)
            shutil.copytree(root, old)
        expected = report(root, cache=False, jobs=1, **options)
        assert report(root, jobs=rng.choice([1, 2]), **options) == expected
        assert report(root, cache=False, jobs=3, **options) == expected
        seen.add(str(expected["findings"]))
    assert len(seen) > 3


def test_a_second_run_checks_only_what_a_change_reaches(tmp_path, monkeypatch):
    root = tmp_path / "repo"
    files = write_fleet(root, 60, per_namespace=20)
    report(root)
    checked = []
    check = pipeline.check
    monkeypatch.setattr(pipeline, "check", lambda *a: checked.append(a[1].source.file) or check(*a))
    files[0].write_text(files[0].read_text().replace("gold", "silver"))
    report(root)
    assert checked == [f"team-0000/{files[0].name}"]

    checked.clear()
    policy = root / "team-0002/shared.yaml"
    policy.write_text(policy.read_text().replace("max: 32", "max: 1"))
    assert report(root)["summary"]["errors"] > 0
    assert len(checked) == 21
    assert all(file.startswith("team-0002/") for file in checked)


def test_a_cached_sniff_goes_with_the_content_and_not_the_name(tmp_path, monkeypatch):
    monkeypatch.setattr("vmgate.engine.discover._SNIFFS_WORTH_CACHING", 1)
    root = tmp_path / "repo"
    write_fleet(root, 5)
    faulty = SERVICE.replace("port: 80", "port: eighty")
    repos.write(root, {"a/notes.yaml": "resources: [missing.yaml]\n", "a/b.yaml": "b: 1\n"})
    assert report(root)["findings"] == []
    repos.write(root, {"a/b.yaml": faulty})
    assert report(root)["summary"]["errors"] == 1
    (root / "a/notes.yaml").rename(root / "a/kustomization.yaml")
    assert report(root) == report(root, cache=False)
    assert "b.yaml" not in str(report(root)["findings"])


def test_a_changed_cluster_file_or_rule_file_is_noticed(tmp_path):
    root = tmp_path / "repo"
    write_fleet(root, 45)
    prose = "summary: s, reason: r, remedy: r"
    rule = f"version: 1\nrules: [{{id: x, kinds: [VirtualMachine], when: '%s', {prose}}}]"
    zone = "{apiVersion: v1, kind: Namespace, metadata: {name: team-0000}}"
    settings = "target: latest\napply: server\nrules: {files: [x.yaml]}\ncluster: {files: [c.yaml]}"
    repos.write(root, {".vmgate.yaml": settings, "x.yaml": rule % "false", "c.yaml": zone})
    assert report(root)["summary"]["errors"] == 0
    repos.write(root, {"x.yaml": rule % 'cluster.lookup("Namespace", "other") == null'})
    assert report(root)["summary"]["errors"] == 45
    repos.write(root, {"c.yaml": zone.replace("team-0000", "other")})
    assert report(root)["summary"]["errors"] == 0


def test_a_cluster_file_that_is_a_pipe_never_counts_as_unchanged(tmp_path):
    write_fleet(tmp_path, 45)
    repos.write(tmp_path, {".vmgate.yaml": "target: latest\ncluster: {complete: true}"})
    gold = "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gold}}"
    for text in (gold, gold.replace("gold", "tin")):
        piped = "--cluster", "/dev/stdin"
        cached = repos.check(tmp_path, *piped, stdin=text)
        assert cached == repos.check(tmp_path, *piped, "--no-cache", stdin=text)


def test_an_alternative_that_lacks_the_shared_address_is_noticed(tmp_path):
    root = tmp_path / "repo"
    first, second, *_ = write_fleet(root, 45)
    alternative = second.with_name("alternative.yaml")
    alternative.write_text(second.read_text())
    for file in (first, second):
        addressed = "- name: eth0\n      macAddr: 00:50:56:00:00:0a"
        file.write_text(file.read_text().replace("- name: eth0", addressed))
    before = repos.check(root)
    alternative.unlink()
    assert before["findings"] != repos.check(root, "--no-cache")["findings"]
    assert repos.check(root) == repos.check(root, "--no-cache")


def test_the_first_deployer_is_noticed_by_what_it_does_not_apply(tmp_path):
    root = tmp_path / "repo"
    write_fleet(root, 45)
    (root / "team-0000/shared.yaml").unlink()  # the recorded cluster serves no policies
    certificate = "{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: a}}"
    repos.write(root, {"other/a.yaml": certificate, "app/service.yaml": SERVICE})
    recorded = Path(__file__).parents[1] / "inventory/recorded"
    discovery = ["--cluster", recorded / "aggregated-v2-apis.json"]
    assert repos.check(root, *discovery)["summary"]["errors"] == 1
    repos.write(root, {"argo.yaml": APPLICATION})
    assert repos.check(root, *discovery)["summary"]["errors"] == 0
    assert repos.check(root, *discovery) == repos.check(root, *discovery, "--no-cache")


def test_one_stream_is_shared_among_processes(tmp_path):
    files = write_fleet(tmp_path / "fleet", 320, faulty_every=100)
    root = tmp_path / "repo"
    stream = "---\n".join(file.read_text() for file in files)
    repos.write(root, {".vmgate.yaml": "target: latest\napply: server\n", "all.yaml": stream})
    parallel = report(root, jobs=2)
    assert parallel == report(root, jobs=1)
    assert (parallel["summary"]["objects"], parallel["summary"]["errors"]) == (320, 3)


def test_processes_that_are_spawned_give_the_same_report(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_CAN_FORK", False)
    write_fleet(tmp_path / "repo", 320, faulty_every=100)
    expected = report(tmp_path / "repo", cache=False, jobs=1)
    assert report(tmp_path / "repo", cache=False, jobs=2) == expected


@pytest.mark.parametrize("damage", ["truncated", "flipped", "a folder", "not a folder"])
def test_a_damaged_cache_only_costs_time(damage, tmp_path):
    root = tmp_path / "repo"
    write_fleet(root, 45, faulty_every=20)
    expected = report(root)
    (file,) = (tmp_path / "cache/results").iterdir()
    data = file.read_bytes()
    file.unlink()
    if damage == "a folder":
        file.mkdir()
    elif damage == "not a folder":
        file.parent.rmdir()
        file.parent.touch()
    else:
        file.write_bytes(data[:999] if damage == "truncated" else data.replace(b"SCSI", b"NVME"))
    assert report(root) == expected
    assert report(root) == expected


def test_runs_can_share_a_cache(tmp_path):
    root = tmp_path / "repo"
    write_fleet(root, 45, faulty_every=20)
    before = set(root.rglob("*"))
    with ThreadPoolExecutor() as pool:
        reports = list(pool.map(lambda _: repos.check(root), range(4)))
    assert reports == [repos.check(root, "--no-cache")] * 4
    assert set(root.rglob("*")) == before


def test_no_cache_writes_no_results(tmp_path):
    write_fleet(tmp_path / "repo", 45)
    repos.check(tmp_path / "repo", "--no-cache")
    assert not (tmp_path / "cache/results").exists()


def test_the_oldest_results_go_when_the_cache_is_full(tmp_path, monkeypatch):
    for name in ("first", "second"):
        write_fleet(tmp_path / name, 45)
    report(tmp_path / "first")
    (first,) = (tmp_path / "cache/results").iterdir()
    os.utime(first, (0, 0))
    monkeypatch.setattr("vmgate.engine.cache.store._MAX_BYTES", first.stat().st_size * 3 // 2)
    report(tmp_path / "second")
    (kept,) = (tmp_path / "cache/results").iterdir()
    assert kept != first


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def worker_of(parent):
    while parent.poll() is None:
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                if int(stat.read_text().rpartition(")")[2].split()[1]) == parent.pid:
                    return int(stat.parent.name)
            except OSError:
                continue
    pytest.fail("the run ended before it started a worker")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker through /proc")
@pytest.mark.parametrize("blow", ["interrupt", "kill the worker", "kill the parent"])
def test_an_ended_run_leaves_no_process_and_no_pass(blow, tmp_path):
    write_fleet(tmp_path / "repo", 4000)
    command = [sys.executable, "-m", "vmgate", "check", "--jobs", "2", "--no-cache"]
    with subprocess.Popen(
        command,
        cwd=tmp_path / "repo",
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test runner in the background hands down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        worker = worker_of(parent)
        if blow == "interrupt":
            parent.send_signal(signal.SIGINT)
        else:
            os.kill(worker if blow == "kill the worker" else parent.pid, signal.SIGKILL)
        output, complaint = parent.communicate()
    assert output == ""
    assert parent.returncode == (-signal.SIGKILL if blow == "kill the parent" else 2)
    assert "Traceback" not in complaint
    for _ in range(300):
        if is_running(worker):
            time.sleep(0.1)
    assert not is_running(worker)


def test_a_cache_that_the_repo_could_have_supplied_is_not_used(tmp_path, monkeypatch):
    root = tmp_path / "repo"
    write_fleet(root, 45)
    report(root)
    shutil.move(tmp_path / "cache", root / ".cache")
    monkeypatch.setenv("VMGATE_CACHE_DIR", str(root / ".cache"))
    monkeypatch.setattr(storage, "_is_distrusted", False)  # so that it is restored
    opened = []
    monkeypatch.setattr(storage, "_cache_file", opened.append)
    assert report(root)["summary"]["objects"] == 49
    assert opened == []
