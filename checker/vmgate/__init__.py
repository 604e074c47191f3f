"""What will the vSphere Supervisor do with these manifests?"""

from __future__ import annotations

import os
from collections.abc import Iterable

from vmgate.errors import UsageError
from vmgate.findings import Finding, Report
from vmgate.version import __version__

__all__ = ["Finding", "Report", "UsageError", "__version__", "check"]

AnyPath = str | os.PathLike[str]


def check(
    paths: AnyPath | Iterable[AnyPath] = ".",
    *,
    config: AnyPath | None = None,
    base: AnyPath | None = None,
) -> Report:
    """Check files and folders, as `vmgate check` does.

    `config` defaults to the nearest `.vmgate.yaml` from the working directory upward. `base` is a
    Git ref or an earlier copy of the tree; without one, every object is a create.
    Raises UsageError if the check cannot run.
    """
    from vmgate import engine
    from vmgate.config import load

    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    options = engine.Options(
        paths=tuple(os.fspath(path) for path in listed),
        config=load(None if config is None else os.fspath(config)),
        base=None if base is None else os.fspath(base),
        cache=False,
        jobs=1,
    )
    return engine.run(options).report
