"""Manifests with known faults, and the command run in this process, which is quicker."""

import contextlib
import io
import json
from types import SimpleNamespace

from vmgate.cli import main

CONFIG = "target: latest\napply: server\n"
RESERVED = "scsi-unit-reserved"
UNIT_LINE = 13  # of the first volume's unitNumber


def machine(*units, name="db", above="", beside="", before=""):
    """A VM with a volume on each unit of SCSI 1. The comments go at the first volume's unit."""
    text = f"""\
{above}apiVersion: vmoperator.vmware.com/v1alpha6
kind: VirtualMachine
metadata: {{name: {name}, namespace: team-a}}
spec:
  className: small
  imageName: ubuntu-24.04
  storageClass: gold
  volumes:
"""
    for bus, unit in enumerate(units, 1):
        text += f"""\
  - name: disk-{bus}
    persistentVolumeClaim: {{claimName: {name}-{bus}}}
    controllerType: SCSI
    controllerBusNumber: {bus}
{before}    unitNumber: {unit}{beside}
"""
        before = beside = ""
    return text


def run(root, *arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.chdir(root), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = main(list(map(str, arguments)))
    return SimpleNamespace(code=code, out=out.getvalue(), err=err.getvalue())


def report(root, *arguments):
    done = run(root, "check", "--format", "json", *arguments)
    assert done.code in (0, 1), done.err
    return json.loads(done.out)


def found(root, *arguments):
    return [finding["rule"] for finding in report(root, *arguments)["findings"]]
