"""Manifests in older versions, and a repo to migrate them in."""

from tests.support import repos
from tests.support.in_process import run

GROUP = "vmoperator.vmware.com"
MODES = "  powerOffMode: Hard\n  suspendMode: Hard\n  restartMode: Hard\n"
NETWORK = "  networkInterfaces:\n  - networkType: nsx-t\n    networkName: front\n"
METADATA = "  vmMetadata:\n    secretName: boot\n    transport: CloudInit\n"


def machine(more="", version="v1alpha1", name="db"):
    return f"""\
apiVersion: {GROUP}/{version}
kind: VirtualMachine
metadata:
  name: {name}
spec:
  imageName: vmi-0123456789abcdef0
  storageClass: gold
  className: small
{more}"""


def write(root, files, target="latest", apply="server"):
    config = f'target: "{target}"\nnamespace: team-a\nnetwork: NSXT\n'
    files = {".vmgate.yaml": config + f"apply: {apply}\n" * bool(apply), **files}
    repos.write(root, {n: t.encode() if isinstance(t, str) else t for n, t in files.items()})


def migrate(root, files, *arguments, **config):
    """Gives the command's result, with the text of each file that it changed."""
    write(root, files, **config)
    done = run(root, "migrate", *arguments)
    texts = {name: (root / name).read_text() for name in files}
    done.changed = {name: text for name, text in texts.items() if text != files[name]}
    return done
