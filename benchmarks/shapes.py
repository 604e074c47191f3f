"""Repos in which one thing grows, to show that the time grows no faster."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from benchmarks.fleet import CONFIG, write_fleet

_SERVICE = """\
apiVersion: vmoperator.vmware.com/v1alpha5
kind: VirtualMachineService
metadata: {{name: {name}, namespace: team-0000}}
spec:
  type: ClusterIP
  selector: {{app.kubernetes.io/name: {name}}}
  ports: [{{name: ssh, protocol: TCP, port: 22, targetPort: 22}}]
"""


def in_one_namespace(repo: Path, count: int) -> list[Path]:
    return write_fleet(repo, count, per_namespace=count)


def in_one_stream(repo: Path, count: int) -> None:
    write_fleet(repo, count)
    files = sorted(repo.glob("*/*.yaml"))
    (repo / "all.yaml").write_text("---\n".join(file.read_text() for file in files))
    for file in files:
        file.unlink()


def with_volumes(repo: Path, count: int) -> None:
    for file in write_fleet(repo, 1000):
        claims = ({"claimName": f"{file.stem}-{index}"} for index in range(count))
        volumes = [{"name": f"v{i}", "persistentVolumeClaim": c} for i, c in enumerate(claims)]
        head = file.read_text().partition("  volumes:")[0]
        file.write_text(head + "  volumes:\n" + "".join(f"  - {json.dumps(v)}\n" for v in volumes))


def with_services(repo: Path, count: int) -> None:
    """One for each VM, all in one namespace."""
    for file in in_one_namespace(repo, count):
        file.write_text(f"{file.read_text()}---\n{_SERVICE.format(name=file.stem)}")


def with_patterns(repo: Path, count: int) -> None:
    write_fleet(repo, 1000)
    patterns = "".join(f'    - key: "legacy{index}.*"\n' for index in range(count))
    for file in repo.glob("*/shared.yaml"):
        file.write_text(file.read_text().replace("    denied:\n", f"    denied:\n{patterns}"))


def with_paths_entries(repo: Path, count: int) -> None:
    """One for each VM."""
    files = [file.relative_to(repo).as_posix() for file in write_fleet(repo, count)]
    entries = "".join(f"- {{match: [{file}], namespace: n-{i}}}\n" for i, file in enumerate(files))
    (repo / ".vmgate.yaml").write_text(f"{CONFIG}paths:\n{entries}")


def on_one_claim(repo: Path, count: int) -> None:
    for file in in_one_namespace(repo, count):
        file.write_text(file.read_text().replace(f"{file.stem}-data-0", "shared"))


def with_one_mac_address(repo: Path, count: int) -> None:
    _with_interface(repo, count, 'macAddr: "00:50:56:00:00:0a"')


def with_one_ip_address(repo: Path, count: int) -> None:
    """Each VM is on a network of its own, so all of them have to be compared."""
    _with_interface(repo, count, "addresses: [192.0.2.10/24], network: {name: NAME}")


def _with_interface(repo: Path, count: int, fields: str) -> None:
    for file in in_one_namespace(repo, count):
        rest = re.sub(r"(?m)^  network:.*\n(?:   .*\n)*", "", file.read_text())
        network = f"network: {{interfaces: [{{name: eth0, {fields.replace('NAME', file.stem)}}}]}}"
        file.write_text(rest.replace("\nspec:\n", f"\nspec:\n  {network}\n", 1))


def with_one_name(repo: Path, count: int) -> None:
    """Each file lies in a folder of its own, as those of environments do."""
    for file in in_one_namespace(repo, count):
        file.with_suffix("").mkdir()
        (file.with_suffix("") / "vm.yaml").write_text(file.read_text().replace(file.stem, "web"))
        file.unlink()


# By title: the smaller size, and what writes a repo of a size.
SHAPES: dict[str, tuple[int, Callable[[Path, int], object]]] = {
    "VMs": (10_000, write_fleet),
    "VMs in one namespace": (10_000, in_one_namespace),
    "VMs in one stream": (10_000, in_one_stream),
    "Volumes on each of 1,000 VMs": (20, with_volumes),
    "Services, each with its VM": (1000, with_services),
    "Patterns in each policy, 1,000 VMs": (100, with_patterns),
    "Entries of `paths`, each with its VM": (1000, with_paths_entries),
    "VMs on one claim": (1000, on_one_claim),
    "VMs with one MAC address": (1000, with_one_mac_address),
    "VMs with one IP address": (1000, with_one_ip_address),
    "Files with one VM name": (1000, with_one_name),
}
