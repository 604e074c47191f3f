import io
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import click

from vmgate import engine, fix, migrate
from vmgate.cli import progress
from vmgate.cli.options import fixed_engine_options
from vmgate.cli.output import write
from vmgate.errors import UsageError
from vmgate.report.escaping import visible
from vmgate.spelling import count, series


@click.command("migrate")
@fixed_engine_options(changed=False)
@click.option(
    "--to",
    metavar="VERSION",
    help="Such as v1alpha4. Default: the newest that each path's target serves.",
)
@click.option("--diff", is_flag=True, help="Write nothing; print a patch for `git apply`.")
def command(options: engine.Options, to: str | None, diff: bool) -> int:
    """Rewrite manifests and their patches in a newer API version, keeping comments and layout.

    What cannot be proven to stay the same is left, with the reason. Each PATH is a file or a
    folder. The default is the working directory.
    """
    migration = migrate.migrated(options, None if to is None else _version(to))
    progress.erase()
    if diff:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # a patch must have the line ends of its file
        root = migration.root if migration.in_git else os.getcwd()
        write("".join(fix.patch(draft, root) for draft in migration.drafts))
    else:
        _save(migration)
    lines = _account(migration, "would migrate" if diff else "migrated")
    account = "".join(f"{visible(line)}\n" for line in lines).lstrip("\n")
    if diff:
        sys.stderr.write(account)
    else:
        write(account)
    return int(bool(migration.left or (diff and migration.drafts)))


def _version(text: str) -> str:
    name, known = text.removeprefix("vmoperator.vmware.com/"), migrate.known_versions()
    if name not in known:
        raise UsageError(f'--to takes {series(known, "or")}, not "{visible(text)}"')
    return name


def _save(migration: migrate.Migration) -> None:
    """A base and its patches only work together, so a failure takes back what was written."""
    for done, draft in enumerate(migration.drafts):
        if why := fix.save(draft):
            stuck = [each.path for each in migration.drafts[:done] if fix.save(each.undone())]
            names = series([os.path.relpath(path) for path in stuck]) if stuck else ""
            state = f"{names} could not be put back" if stuck else "nothing was migrated"
            raise UsageError(f"cannot write {os.path.relpath(draft.path)}: {why}; {state}")


def _account(migration: migrate.Migration, verb: str) -> Iterator[str]:
    def named(place: migrate.Place) -> str:
        file = os.path.relpath(os.path.join(migration.root, place.file)).replace(os.sep, "/")
        return f"{file}:{place.line}" + (f" {place.subject}" if place.subject else "")

    notes, reasons = defaultdict(list), defaultdict(list)
    for place, old, new, own in migration.moved:
        yield f"{verb} {named(place)}: {old} to {new}"
        for note in own:
            notes[f"note: {note}"].append(place)
    for place, why in migration.left:
        reasons[f"left: {why}"].append(place)
    for heading, places in (notes | reasons).items():
        yield from ("", heading)
        for _, (first, *others) in groupby(places, key=lambda place: place[:2]):
            yield f"  {named(first)}" + f" and {len(others)} more" * bool(others)
    if not (migration.moved or migration.left):
        yield "nothing to migrate"
        return
    total = f"{count(len(migration.moved), 'object')} in {count(len(migration.drafts), 'file')}"
    done = f"{verb} {total}" if migration.moved else f"{verb} nothing"
    yield from ("", done + f"; left {len(migration.left)}" * bool(migration.left))
