"""A cluster on VMs, starting from the example."""

import contextlib
import shutil
from pathlib import Path

import pytest

import vmgate as library
from tests.support.repos import check, commit, spots, vmgate, write

EXAMPLE = Path(__file__).parents[3] / "examples" / "openshift"
CONFIG, INSTALL = ".vmgate.yaml", "install-config.yaml"
BOOTSTRAP, MASTERS = "vms/bootstrap.yaml", "vms/control-plane.yaml"
CLASSES, SERVICES = "vms/classes.yaml", "vms/services.yaml"


@pytest.fixture
def repo(tmp_path):
    return Path(shutil.copytree(EXAMPLE, tmp_path / "repo"))


def edit(repo, name, old, new, count=1):
    text = (repo / name).read_text()
    assert old in text
    (repo / name).write_text(text.replace(old, new, count))


def report_of(repo, path="."):
    with contextlib.chdir(repo):
        return library.check([path], config=CONFIG).to_dict()


def found(repo, path="."):
    places = spots(report_of(repo, path))
    return [(rule.removeprefix("openshift-"), *place) for rule, *place in places]


def not_checked(repo):
    return {unchecked["what"] for unchecked in report_of(repo)["not_checked"]}


def test_the_example_is_clean_and_says_what_was_not_checked(repo):
    report = check(repo)
    assert spots(report, "error", "warning", "info") == [
        ("openshift-dns-records-needed", INSTALL, 4),
        ("openshift-pull-secret-deferred", INSTALL, 23),
        ("openshift-bootstrap-present", BOOTSTRAP, 6),
    ]
    listed = {unchecked["what"].removeprefix("OpenShift: ") for unchecked in report["not_checked"]}
    assert {"latency", "disk speed", "DNS", "firewalls", "Ignition"} <= listed


def test_it_stays_clean_once_the_bootstrap_vm_is_gone(repo):
    (repo / BOOTSTRAP).unlink()
    assert found(repo) == []


def test_an_undeclared_install_config_says_nothing_about_vms(repo):
    write(repo, {CONFIG: "target: latest\napply: server\nnamespace: openshift-prod\n"})
    (repo / SERVICES).unlink()
    assert found(repo) == []
    assert not any(what.startswith("OpenShift") for what in not_checked(repo))


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        (INSTALL, "replicas: 3", "replicas: 5", [("control-plane-count-differs", INSTALL, 9)]),
        (INSTALL, "replicas: 0", "replicas: 2", [("compute-count-unsupported", INSTALL, 12)]),
        (CLASSES, "16Gi", "15G", [("node-too-small", BOOTSTRAP, 10)]),
        (MASTERS, "120Gi", "90Gi", [("boot-disk-too-small", MASTERS, 32)]),
        (BOOTSTRAP, "api: prod", "api: test", [("bootstrap-not-balanced", BOOTSTRAP, 6)] * 2),
        (
            MASTERS,
            "api: prod",
            "api: test",
            [("api-balancer-misses-node", SERVICES, 7), ("api-balancer-misses-node", SERVICES, 24)],
        ),
        (SERVICES, "targetPort: 80", "targetPort: 8080", [("balancer-port-missing", SERVICES, 44)]),
        (
            SERVICES,
            "role: control-plane",
            "role: worker",
            [("ingress-balancer-misses-routers", SERVICES, 42)],
        ),
        (SERVICES, "192.168.10.0/24", "0.0.0.0/0", [("machine-config-exposed", SERVICES, 22)]),
    ],
)
def test_a_mistake_is_reported_where_it_is_written(repo, name, old, new, expected):
    edit(repo, name, old, new)
    assert found(repo) == expected


def test_anti_affinity_must_select_the_other_control_plane_vms(repo):
    edit(repo, MASTERS, "            example.com/role: control-plane", "            app: db", 3)
    assert found(repo) == [("control-plane-not-spread", MASTERS, 25)]


def test_a_vm_is_held_to_the_cluster_when_it_alone_is_checked(repo):
    commit(repo)
    edit(repo, BOOTSTRAP, "120Gi", "90Gi")
    assert found(repo, BOOTSTRAP) == [("boot-disk-too-small", BOOTSTRAP, 14)]


def test_a_comment_in_a_vms_file_suppresses_its_finding(repo):
    edit(repo, BOOTSTRAP, "120Gi", "90Gi # vmgate: ignore[openshift-boot-disk-too-small] a lab")
    assert found(repo) == []


def test_another_applications_service_is_not_taken_for_the_ingress(repo):
    web = (repo / BOOTSTRAP).read_text().replace("example.com/", "web.example.com/")
    write(repo, {"vms/web.yaml": web.replace("name: bootstrap", "name: web")})
    edit(repo, SERVICES, "example.com/role: control-plane", "web.example.com/api: prod")
    assert found(repo) == [("balancer-missing", INSTALL, 5)]


def test_an_outside_load_balancer_replaces_the_services(repo):
    (repo / SERVICES).unlink()
    assert found(repo) == [("balancer-missing", INSTALL, 5)]
    edit(repo, CONFIG, "    compute:", "    externalLoadBalancer: true\n    compute:")
    assert found(repo) == []
    assert "OpenShift: the outside load balancer" in not_checked(repo)


@pytest.mark.parametrize(
    ("name", "old"),
    [(MASTERS, "role: control-plane"), (MASTERS, "api: prod"), (SERVICES, "api: prod")],
)
def test_a_placeholder_in_a_label_leaves_the_nodes_unknown(repo, name, old):
    edit(repo, name, old, old.partition(":")[0] + ": ${UNSET}")
    assert found(repo) == []
    assert "OpenShift: the nodes" in not_checked(repo)


def test_a_placeholder_in_a_size_is_no_finding(repo):
    edit(repo, CLASSES, "cpus: 4", "cpus: ${CPUS}")
    assert ("openshift-node-size-unknown", BOOTSTRAP, 10) in spots(check(repo), "info")
    edit(repo, MASTERS, "120Gi", "${DISK}")
    assert found(repo) == []
    assert "VirtualMachine objects" in not_checked(repo)


def test_vms_are_found_where_a_deployer_sends_them(repo):
    application = """
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {name: prod, namespace: argocd}
        spec:
          source: {repoURL: "https://git.example.com/infra.git", path: vms}
          destination: {server: "https://supervisor.example.com", namespace: openshift-prod}
        """
    write(repo, {"application.yaml": application})
    edit(repo, BOOTSTRAP, "120Gi", "90Gi")
    assert found(repo) == [("boot-disk-too-small", BOOTSTRAP, 14)]


@pytest.mark.parametrize("command", ["check", "plan"])
@pytest.mark.parametrize(
    ("declared", "complaint"),
    [("missing.yaml", "there is no such file"), (CLASSES, "no file of that pack")],
)
def test_a_declaration_that_matches_no_file_ends_the_run(repo, command, declared, complaint):
    (repo / INSTALL).unlink()
    edit(repo, CONFIG, INSTALL, declared)
    done = vmgate(repo, command)
    assert done.returncode == 2
    assert declared in done.stderr
    assert complaint in done.stderr


def test_a_declared_file_that_is_excluded_is_listed_as_not_checked(repo):
    edit(repo, CONFIG, "openshift:\n", f"exclude: [{INSTALL}]\nopenshift:\n")
    assert f"what the config declares for {INSTALL}" in not_checked(repo)


def test_the_plan_lists_nodes_balancers_records_and_the_rest(repo):
    output = vmgate(repo, "plan").stdout
    rows = [" ".join(line.split()) for line in output.splitlines()]
    assert {
        "OpenShift cluster prod.example.com",
        "master-2 control plane openshift-node 8 32Gi 120Gi any",
        "22623 the machine config server api-int bootstrap, master-0, master-1, master-2",
        "api-int.prod.example.com the service api-int",
        "*.apps.prod.example.com the service ingress",
        "master-0.prod.example.com the VM master-0",
    } <= set(rows)
    assert all(any(row.startswith(what) for row in rows) for what in ("latency", "firewalls"))


def test_settings_for_the_path_of_a_node_apply(repo):
    edit(repo, MASTERS, "bootDiskCapacity: 120Gi", "bootDiskCapacity: 10Gi")
    assert [rule for rule, *_ in found(repo)] == ["boot-disk-too-small"]
    entry = "paths:\n- match: vms/\n  rules: {ignore: [openshift-boot-disk-too-small]}\n"
    edit(repo, CONFIG, "openshift:\n", f"{entry}openshift:\n")
    assert found(repo) == []
