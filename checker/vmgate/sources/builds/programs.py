"""Runs `kustomize` and `helm` on a private copy of their inputs, and on nothing else."""

import contextlib
import errno
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence

from vmgate.findings import Location
from vmgate.sources.tree.files import Tree

# The commands that build, in order of preference.
KUSTOMIZE = (("kustomize", "build"), ("kubectl", "kustomize"))
HELM = (("helm", "template"),)

_SECONDS = 120
_MEMORY_MIB = 2048
_SETTINGS_FOLDERS = (
    *("HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME", "HELM_PLUGINS"),
    *("KUBECONFIG", "KUSTOMIZE_PLUGIN_HOME"),
)
_versions: dict[tuple[str, str], bytes] = {}
_asking = threading.Lock()  # builds start side by side, and one question serves them all


class NotBuilt(Exception):
    """The build needs something that an offline check does not have. The text says what."""


class MissingProgram(Exception):
    """The text is the program's name."""


class BuildFailed(Exception):
    def __init__(self, message: str, location: Location | None = None) -> None:
        super().__init__(message)
        self.location = location


class ScratchFolder:
    """A temporary folder; `root` stands for the root of the tree."""

    def __init__(self, folder: str, tree: Tree) -> None:
        self.folder = folder
        self.tree = tree
        depth = os.path.relpath(tree.root, tree.reach)
        self.root = os.path.normpath(os.path.join(folder, "tree", depth))
        self.files: dict[str, bytes] = {}  # all that it holds, by path within the folder

    def copy(self, paths: Iterable[str]) -> None:
        """A missing file is left for the program to complain about."""
        for path in paths:
            try:
                self.write(path, self.tree.content(path))
            except OSError as error:
                if error.errno in (errno.EXDEV, errno.EFBIG, errno.ENOSPC):
                    raise NotBuilt(f"{path} cannot be used: {error.strerror}") from error

    def write(self, path: str, content: bytes) -> str:
        target = os.path.normpath(os.path.join(self.root, path))
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with open(target, "wb") as file:
            file.write(content)
        self.files[target.removeprefix(self.folder)] = content
        return target

    def run(self, command: Sequence[str]) -> bytes:
        # Version managers need PATH and HOME. Plugins, repos and clusters stay hidden.
        nowhere = os.path.join(self.folder, "nothing")
        environment = {k: v for k, v in os.environ.items() if not k.startswith(("HELM_", "GIT_"))}
        environment |= dict.fromkeys(_SETTINGS_FOLDERS, nowhere)
        environment["GIT_ALLOW_PROTOCOL"] = ""  # in case a remote base went unnoticed
        environment["GOMEMLIMIT"] = f"{_MEMORY_MIB * 3 // 4}MiB"  # Go then collects in time
        environment["GOGC"] = "400"  # less collecting takes a tenth off a small build
        try:
            process = subprocess.Popen(
                command,
                cwd=self.tree.root,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            raise BuildFailed(f"cannot run {command[0]}: {error.strerror}") from error
        with process:
            try:
                _bound_memory(process.pid)
                stdout, stderr = process.communicate(timeout=_SECONDS)
            except subprocess.TimeoutExpired as error:
                raise BuildFailed(f"it did not finish in {_SECONDS} seconds") from error
            finally:
                process.kill()
        if not process.returncode:
            return stdout
        if re.search(rb"(?m)^fatal error: .*(?:out of|cannot allocate) memory", stderr):
            raise BuildFailed(f"it needs more than {_MEMORY_MIB} MiB of memory")
        raise BuildFailed(self._error_message(stderr) or f"exit code {process.returncode}")

    def _error_message(self, stderr: bytes) -> str:
        text = stderr.decode(errors="replace")
        text = text.replace(self.root + os.sep, "").replace(self.root, ".").replace(self.folder, "")
        start = re.search(r"(?im)^error: ", text)
        lines = text[start.end() if start else 0 :].partition("\n\n")[0].split("\n")
        # Continuation lines are indented or follow a colon; any other may quote a Secret.
        kept = lines[:1]
        for line in lines[1:6]:
            if not kept[-1].rstrip().endswith(":") and not line.startswith(("  executing", "    ")):
                break
            kept.append(line.strip())
        return " ".join(kept).strip()


def _bound_memory(pid: int) -> None:
    """Bounds the data, not the address space, of which Go reserves far more than it uses."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError):  # it has ended, or has a lower bound already
            resource.prlimit(pid, resource.RLIMIT_DATA, (_MEMORY_MIB << 20,) * 2)


@contextlib.contextmanager
def scratch_folder(tree: Tree) -> Iterator[ScratchFolder]:
    with tempfile.TemporaryDirectory(prefix="vmgate-", ignore_cleanup_errors=True) as folder:
        scratch = ScratchFolder(os.path.realpath(folder), tree)
        os.makedirs(scratch.root)
        yield scratch


def find(choices: Sequence[Sequence[str]]) -> list[str]:
    """The first of the commands whose program is installed."""
    for name, *arguments in choices:
        if path := shutil.which(name):
            return [os.path.abspath(path), *arguments]
    raise MissingProgram(choices[0][0])


def version(command: Sequence[str], tree: Tree) -> bytes:
    """Gives the version of a command that `find` gave, or nothing if its program fails.

    The program has to be asked: a version manager's file stays the same, and chooses by the folder.
    """
    program, verb, *_ = command
    key = program, tree.root
    with _asking:
        if key not in _versions:
            flags = ["--client"] * (verb == "kustomize")
            try:
                with scratch_folder(tree) as scratch:
                    _versions[key] = scratch.run([program, "version", *flags])
            except BuildFailed:
                _versions[key] = b""
        return _versions[key]


def installed_version(choices: Sequence[Sequence[str]], tree: Tree) -> bytes:
    """Gives nothing if none of the programs is installed."""
    try:
        return version(find(choices), tree)
    except MissingProgram:
        return b""


@contextlib.contextmanager
def asking_versions(choices: Iterable[Sequence[Sequence[str]]], tree: Tree) -> Iterator[None]:
    """Has these programs asked while the block runs, since each is slow to start."""

    def ask() -> None:
        for commands in choices:
            installed_version(commands, tree)

    thread = threading.Thread(target=ask)
    thread.start()
    try:
        yield
    finally:
        thread.join()
