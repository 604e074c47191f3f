"""Downloads each program of programs.toml that is not on PATH.

Usage: programs.py FOLDER

If VMGATE_MIRROR is set, it is the URL of a folder that has the same archives.
"""

import hashlib
import io
import os
import platform
import shutil
import sys
import tarfile
import tomllib
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

_TIMEOUT = 30  # seconds without progress


def download(name: str, url: str, sha256: str) -> bytes:
    """Returns the program in the archive. Raises ValueError if that is not the pinned one."""
    if mirror := os.environ.get("VMGATE_MIRROR"):
        url = f"{mirror.rstrip('/')}/{url.rpartition('/')[2]}"
    with urlopen(url, timeout=_TIMEOUT) as answer:
        data = answer.read()
    if hashlib.sha256(data).hexdigest() != sha256:
        raise ValueError("the archive has the wrong checksum")
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        [member] = [member for member in archive if member.name.rpartition("/")[2] == name]
        program = archive.extractfile(member)
        assert program
        return program.read()


def main(folder: Path) -> int:
    pins = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    machine = f"{platform.system()}-{platform.machine()}"
    status = 0
    for name, builds in pins.items():
        if shutil.which(name):
            continue
        try:
            if machine not in builds:
                raise ValueError(f"no build is pinned for {machine}")
            program = download(name, **builds[machine])
        except (OSError, HTTPException, ValueError) as error:
            print(f"cannot get {name}: {error}", file=sys.stderr)
            status = 1
        else:
            (folder / name).write_bytes(program)
            (folder / name).chmod(0o755)
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
