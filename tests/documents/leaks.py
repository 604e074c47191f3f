"""Seeded slips in manifests that hold secrets. For a long run: `python -m tests.documents.leaks N`.

Each slip is one edit of punctuation or indentation, so it leaves the secret's letters as they are.
"""

import random
import sys
import tempfile
from pathlib import Path

from tests.support import in_process
from tests.support.repos import write
from vmgate.report import FORMATS

SECRET = "swordfish"  # it looks like a field's name
VM = """\
apiVersion: vmoperator.vmware.com/v1alpha5
kind: VirtualMachine
metadata: {name: web, namespace: team-a}
spec:
  className: small
  imageName: ubuntu
  storageClass: gold
  bootstrap:
"""
RAW = """\
    cloudInit: {rawCloudConfig: {name: web, key: user-data}}
---
apiVersion: v1
kind: Secret
metadata: {name: web, namespace: team-a}
stringData:
"""
# What stays as it is, and what gets the slip.
SEEDS = [
    (
        VM + "    cloudInit:\n      cloudConfig:\n",
        """\
        runcmd:
        - curl -u admin:SECRET -H SECRET https://example.com/SECRET
        # - login SECRET
        - [login, SECRET, SECRET]
        write_files:
        - path: /etc/app
          content: |
            SECRET SECRET
            login: SECRET
          owner: root
""",
    ),
    (
        VM + "    linuxPrep:\n",
        "      scriptText:\n        value: |\n          login SECRET\n          SECRET: SECRET\n",
    ),
    (
        VM + "    vAppConfig:\n      properties:\n",
        "      - {key: a, value: {value: SECRET SECRET}}\n      - key: b\n"
        "        value:\n          value: SECRET SECRET\n",
    ),
    (
        VM + RAW,
        """\
  user-data: |
    #cloud-config
    password: SECRET
    runcmd:
    - login SECRET SECRET
  pin: SECRET SECRET
""",
    ),
]
PIECES = [*":,[]{}&*!|>'\"#?\t ", ": ", ", ", " #", "- ", "\n", ": {", ": ["]


def slips(count, seed=0):
    chance = random.Random(seed)
    for number in range(count):
        head, body = chance.choice(SEEDS)
        text = head + _slipped(body.replace("SECRET", "\0"), chance).replace("\0", SECRET)
        yield text.replace("name: web", f"name: web{number}")


def _slipped(text, chance):
    lines = text.splitlines(keepends=True)
    line = chance.randrange(len(lines))
    at = chance.choice([at for at, each in enumerate(text) if not each.isalpha()])
    match chance.randrange(4):
        case 0:
            indent = len(lines[line]) - len(lines[line].lstrip()) + chance.choice((-4, -2, -1, 2))
            lines[line] = " " * indent + lines[line].lstrip()
            return "".join(lines)
        case 1:
            return text[:at] + text[at + 1 :]
    at += chance.randrange(2)
    return text[:at] + chance.choice(PIECES) + text[at:]


def leaks(root, count, seed=0):
    """The lines that show the secret in any report, and the reports."""
    write(root, {f"vms/{n}.yaml": text for n, text in enumerate(slips(count, seed))})
    write(root, {".vmgate.yaml": in_process.CONFIG})
    in_process.run(root, "check", "--no-cache", *(f"--format={f}=out/{f}" for f in FORMATS))
    reports = {name: (root / "out" / name).read_text() for name in FORMATS}
    for command in (["plan"], ["plan", "--format=json"], ["fix", "--unsafe", "--diff"]):
        done = in_process.run(root, *command)
        reports[" ".join(command)] = done.out + done.err
    lines = [f"{name}: {line}" for name, text in reports.items() for line in text.splitlines()]
    return [line for line in lines if SECRET.lower() in line.lower()], reports


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        shown, _ = leaks(Path(folder), int(sys.argv[1]), seed=1)
    print(*shown, f"{len(shown)} lines show the secret", sep="\n")
    sys.exit(bool(shown))
