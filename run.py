"""Run vmgate or its tests from this checkout, setting up `.venv` when it is missing or stale.

python run.py check PATH                any vmgate command
python run.py test [PYTEST ARGUMENTS]   the test suite, on all cores
"""

import os
import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "installed.txt"
OLDEST_PYTHON = (3, 11)


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        give_up(f"vmgate needs Python 3.11 or later, and this is {sys.version.split()[0]}")
    testing = arguments[:1] == ["test"]
    install(".[dev]" if testing else ".")
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist=worksteal", *arguments[1:]]
    else:
        # -P: no file of the repo being checked may stand in for a module.
        command = [str(PYTHON), "-P", "-m", "vmgate", *arguments]
    if os.name == "nt":  # where exec would return to the shell at once
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def install(requirement):
    # An editable install breaks when the checkout moves, so its place is part of the stamp.
    project = str(zlib.crc32(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()))
    stamp = STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""
    if stamp in (f"{project} {requirement}", f"{project} .[dev]"):
        return
    print(f"run.py: setting up {VENV}", file=sys.stderr, flush=True)
    if not stamp and not succeeds(sys.executable, "-m", "venv", str(VENV)):
        give_up("cannot create .venv; on Debian and Ubuntu, install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(*pip, "--editable", requirement):
        give_up("pip could not install vmgate; if .venv is damaged, delete it and try again")
    STAMP.write_text(f"{project} {requirement}")


def succeeds(*command):
    # Standard input and output belong to vmgate.
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def give_up(message):
    print(f"run.py: {message}", file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        give_up("interrupted")
