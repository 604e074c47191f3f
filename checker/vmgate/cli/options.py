"""The options that say what to read and how to check it, shared by the commands that do."""

import functools
import os
import re
import sys
from collections.abc import Callable
from typing import Any

from vmgate import config, engine
from vmgate.cli.parameters import Command, Option, declare
from vmgate.cli.progress import progress_line
from vmgate.config.model import Config, Selection
from vmgate.errors import UsageError
from vmgate.releases import TARGETS, release_named

ENGINE_OPTIONS = (
    Option("--config", "Default: the nearest .vmgate.yaml from here upward.", "FILE"),
    Option(
        "--base",
        "Check objects as updates of this revision or earlier copy."
        " Default: the merge base with the default branch, else HEAD.",
        "REF|DIR|none",
    ),
    Option(
        "--new-only",
        "Count, but do not report, what the base has too in a file that did not change.",
        negatable=True,
    ),
    Option("--changed", "The same as --new-only, but check only what the change can affect."),
    Option("--staged", "Check what is in Git's index, not what is on disk."),
    Option(
        "--cluster",
        "A snapshot or export of the cluster, to look objects up in. Repeatable.",
        "PATH",
        repeatable=True,
    ),
    Option("--crds", "CRDs to load over the bundled ones. Repeatable.", "PATH", repeatable=True),
    Option("--target", f"The Supervisor's release, such as {', '.join(TARGETS)}.", "RELEASE"),
    Option("--apply", "The apply mode.", choices=("server", "client")),
    Option("--namespace", "For objects that get none otherwise.", "NAME"),
    Option("--select", "Run only these rules or areas.", "RULE,...", repeatable=True),
    Option("--enable", "Also run these opt-in rules or areas.", "RULE,...", repeatable=True),
    Option("--ignore", "Do not run these rules or areas.", "RULE,...", repeatable=True),
    Option("--baseline", "Suppress the findings that this file lists.", "FILE"),
    Option(
        "--approve",
        "Approve the deletion or re-creation of this object. Repeatable.",
        "NAMESPACE/NAME",
        repeatable=True,
    ),
    Option("--no-cache", "Neither read nor write cached results and builds."),
    Option("--jobs", "The most processes to use.", "N"),
)


def engine_options(command: Command) -> Command:
    """Give a click command PATH... and ENGINE_OPTIONS, as one first argument: `engine.Options`."""
    return declare(ENGINE_OPTIONS, taking_engine_options(command), paths=True)


def fixed_engine_options(**fixed: object) -> Callable[[Command], Command]:
    """The same as `engine_options`, but these have the given values, and no flag."""

    def decorate(command: Command) -> Command:
        taking = taking_engine_options(command)
        with_fixed = functools.wraps(taking)(lambda **values: taking(**values, **fixed))
        options = [option for option in ENGINE_OPTIONS if option.name not in fixed]
        return declare(options, with_fixed, paths=True)

    return decorate


def taking_engine_options(command: Command) -> Command:
    @functools.wraps(command)
    def with_options(
        paths: tuple[str, ...],
        base: str | None,
        new_only: bool | None,
        changed: bool,
        staged: bool,
        no_cache: bool,
        jobs: str | None,
        **others: Any,
    ) -> int | None:
        if base == "":
            raise UsageError("--base is empty; give a Git ref, a folder or `none`")
        paths = paths or (".",)
        with progress_line() as progress, engine.staged_gate(paths, staged=staged):
            options = engine.Options(
                paths=paths,
                config=_take_config(others),
                base=None if base == "none" else base,
                default_base=base is None,
                new_only=changed if new_only is None else new_only,
                changed=changed,
                staged=staged,
                cache=not no_cache,
                jobs=None if jobs is None else _processes(jobs),
                progress=progress,
            )
            if staged:
                engine.require_staged(options.config)
            return command(options, **others)

    return with_options


def chosen_release(written: str) -> str:
    """Returns the release that an option names. If it is a stand-in, standard error says so."""
    name, stands_in_for = release_named(written)
    if stands_in_for:
        print(f"vmgate: the target {name} stands in for {stands_in_for}", file=sys.stderr)
    return name


def _take_config(values: dict[str, Any]) -> Config:
    rules = Selection(
        select=_names(values.pop("select")),
        enable=_names(values.pop("enable")),
        ignore=_names(values.pop("ignore")),
    )
    flags = {
        "apply": values.pop("apply"),
        "namespace": values.pop("namespace"),
        "cluster_files": tuple(map(os.path.abspath, values.pop("cluster"))),
        "crds": tuple(map(os.path.abspath, values.pop("crds"))),
        "rules": rules if rules != Selection() else None,
    }
    given = {name: value for name, value in flags.items() if value}
    loaded = config.load(values.pop("config"), flags={"target": values.pop("target"), **given})
    loaded = loaded._replace(approved=_approved(values.pop("approve")))
    baseline = values.pop("baseline")
    if baseline:
        return loaded._replace(baseline=os.path.abspath(baseline), is_baseline_a_flag=True)
    return loaded


def _approved(lists: tuple[str, ...]) -> tuple[str, ...]:
    for name in _names(lists):
        if not re.fullmatch(r"([^/*?]+/)?[^/*?]+", name):
            raise UsageError(f'--approve takes NAMESPACE/NAME, with no wildcard, not "{name}"')
    return _names(lists)


def _names(lists: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(",".join(lists).replace(",", " ").split())


def _processes(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise UsageError(f'--jobs takes a number from 1 up, not "{text}"')
    return int(text)
