import os
import sys
import tempfile

import click

from vmgate import storage
from vmgate.cli.output import write
from vmgate.errors import UsageError
from vmgate.folders import MANIFEST_EXTENSIONS
from vmgate.inventory.cluster_files.snapshot import EXTENSION, Header
from vmgate.inventory.default_target import release_serving
from vmgate.kinds import VM_OPERATOR
from vmgate.report.escaping import visible
from vmgate.snapshot.advice import config_advice
from vmgate.snapshot.kubectl import Kubectl
from vmgate.snapshot.taking import take
from vmgate.snapshot.writing import as_text
from vmgate.spelling import count, series


@click.command("snapshot")
@click.option(
    "--namespace",
    "-n",
    "namespaces",
    multiple=True,
    metavar="NAME",
    help="Default: the context's. Repeatable.",
)
@click.option("--context", metavar="NAME", help="The kubeconfig context. Default: the current one.")
@click.option(
    "--kubeconfig", type=click.Path(readable=False), metavar="FILE", help="Default: kubectl's."
)
@click.option("--vms", is_flag=True, help="Also save the live VMs, without their user data.")
@click.option("--crds", is_flag=True, help="Also save the CRDs of the Supervisor's kinds.")
@click.option(
    "--output",
    "-o",
    type=click.Path(readable=False),
    metavar="FILE",
    default=f"cluster{EXTENSION}",
    help=f"Default: cluster{EXTENSION}. With -, standard output.",
)
def command(
    namespaces: tuple[str, ...],
    context: str | None,
    kubeconfig: str | None,
    vms: bool,
    crds: bool,
    output: str,
) -> None:
    """Save what a cluster has, for `vmgate check --cluster`. It only reads, through kubectl.

    The file is meant to be committed: it holds no Secret, user data, token or address.
    """
    if "" in (*namespaces, context, kubeconfig, output):
        raise UsageError("an option is empty; is a variable unset?")
    if os.path.isdir(output):
        raise UsageError(f"cannot write {output}: it is a folder")
    with tempfile.TemporaryDirectory() as cache:
        snapshot = take(Kubectl(cache, context, kubeconfig), namespaces, vms=vms, crds=crds)
    if output == "-":
        write(as_text(snapshot))
    else:
        _save(as_text(snapshot), output)
        write(f"saved {count(len(snapshot.objects), 'object')} in {visible(output)}\n")
    for note in _notes(snapshot.header, output):
        print(f"vmgate: {visible(note)}", file=sys.stderr)


def _save(text: str, file: str) -> None:
    target = os.path.realpath(file)  # a link stays a link
    try:
        if os.path.exists(target) and not os.path.isfile(target):  # a device or a pipe
            write(text, file)
            return
        os.makedirs(os.path.dirname(target), exist_ok=True)
        storage.write_atomically(target, text.encode())
    except OSError as error:
        raise UsageError(f"cannot write {file}: {error.strerror}") from None


def _notes(header: Header, output: str) -> list[str]:
    notes = []
    for namespace in sorted({listing[2] for listing in header.forbidden}):
        kinds = sorted(kind for _, kind, place in header.forbidden if place == namespace)
        where = f'in namespace "{namespace}"' if namespace else "cluster-wide"
        notes.append(f"forbidden {where}, so unknown to checks: {series(kinds)}")
    if not header.discovery.versions(VM_OPERATOR):
        notes.append(f"this cluster does not serve {VM_OPERATOR}; is it the Supervisor?")
    elif target := release_serving(header.discovery):
        effect = f'checks with this snapshot default to `target: "{target}"`'
        notes.append(f"the cluster serves the API versions of {target}; {effect}")
    if output.lower().endswith(MANIFEST_EXTENSIONS):
        notes.append(f"a deployer may try to apply {output}; a name ending in {EXTENSION} is safe")
    if output != "-" and os.path.isfile(output):
        notes += config_advice(output)
    return notes
