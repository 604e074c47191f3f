"""Finds new VM files that the kustomization or the deployer around them leaves out."""

from collections.abc import Callable, Iterator

from vmgate import fields
from vmgate.findings import Fault, Skipped
from vmgate.kinds import VM_OPERATOR, identify
from vmgate.sources.model import Discovered, FileFault
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.tree.files import BaseTree, Tree


def with_left_out_vms(discovered: Discovered, tree: Tree, base: BaseTree) -> Discovered:
    """Adds a fault for each VM in such a file. A file that the base has is left alone."""

    def is_new(path: str) -> bool:
        return path in base.changed and not base.lists(path)

    faults = tuple(_faults(discovered.left_out, is_new, ParsedFiles(tree)))
    return discovered._replace(faults=(*discovered.faults, *faults))


def _faults(
    left_out: tuple[Skipped, ...], is_new: Callable[[str], bool], parsed: ParsedFiles
) -> Iterator[FileFault]:
    for path, why in left_out:
        for manifest in parsed.manifests(path) if is_new(path) else ():
            if identify(manifest.value)[:2] == (VM_OPERATOR, "VirtualMachine"):
                name = fields.text(manifest.value, "metadata", "name")
                message = f'this new file with the VM "{name}" is never deployed: {why}'
                fault = Fault("vm-not-deployed", (), message, stage="advice")
                yield FileFault(fault, manifest.origin.locate(("kind",)))
