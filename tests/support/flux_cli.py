"""What the Flux CLI renders without a cluster, and what vmgate makes of the same repo."""

import subprocess

from tests.support import in_process
from tests.support.gitops import found
from tests.support.programs import require
from vmgate import documents, fields

FAILS = "the build fails"

_FAILURES = {
    *("build-failed", "not-a-manifest", "syntax-error", "duplicate-key", "duplicate-object"),
    *("flux-substitution-failed", "flux-setting-invalid"),
}
_OWNER_LABELS = ("kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace")


def _run(*arguments, **options):
    done = subprocess.run(
        [require("flux"), *arguments], capture_output=True, timeout=120, **options
    )
    return done.stdout if done.returncode == 0 else FAILS


def envsubst(text, variables, *flags):
    output = _run("envsubst", *flags, input=text.encode(), env=variables)
    return output if output is FAILS else output.decode(errors="surrogateescape").removesuffix("\n")


def built_by_flux(root):
    """The VMs of the Kustomization `vms` in sync.yaml, whose path is `vms`."""
    command = "build kustomization vms --path vms --kustomization-file sync.yaml --dry-run"
    output = _run(*command.split(), cwd=root, env={"HOME": str(root)})
    if output is FAILS:
        return FAILS
    values = (document.value for document in documents.read(output, "").documents)
    return _comparable(value for value in values if value["kind"] == "VirtualMachine")


def built_by_vmgate(root):
    result = found(root)
    names = {repr(vm.value["metadata"].get("name")) for vm in result.vms}
    has_repeats = len(names) < len(result.vms)
    may_fail = has_repeats or any(rule in _FAILURES for rule, _, _ in result.faults)
    findings = in_process.report(root, "--no-cache")["findings"] if may_fail else []
    if any(f["rule"] in _FAILURES and f["severity"] == "error" for f in findings):
        return FAILS
    return _comparable(vm.value for vm in result.vms if vm.unit.deployer == "flux")


def _comparable(values):
    """Flux's own labels are left out. vmgate keeps labels and annotations as text, and warns."""
    comparable = []
    for value in values:
        metadata = dict(value["metadata"])
        for section in ("labels", "annotations"):
            metadata[section] = {
                key: "" if item == "null" else fields.as_text(item)
                for key, item in fields.mapping(metadata, section).items()
                if key not in _OWNER_LABELS
            }
        comparable.append(value | {"metadata": metadata})
    return sorted(
        comparable, key=lambda vm: [vm["metadata"].get(k, "") for k in ("name", "namespace")]
    )
