import os
import textwrap

import click

from vmgate import scaffold
from vmgate.cli.commands.schema import schema_texts
from vmgate.cli.options import chosen_release
from vmgate.cli.output import write
from vmgate.cli.release import releases_to_describe
from vmgate.errors import UsageError
from vmgate.report.escaping import visible
from vmgate.report.paths import repository_root
from vmgate.scaffold import editor
from vmgate.scaffold.installation import find_source
from vmgate.scaffold.model import ProposedFile, read


@click.command("init")
@click.option(
    "--target",
    metavar="RELEASE",
    help="The Supervisor's release. Default: the one that a snapshot or the repo suggests.",
)
@click.option(
    "--ci",
    type=click.Choice(["github", "gitlab", "none"]),
    help="Where the job runs. Default: by the repo's files and remotes.",
)
@click.option("--source", metavar="URL", help="vmgate's Git repo. Default: where this came from.")
@click.option("--rev", metavar="REF", help="The tag or commit of that repo to use.")
def command(target: str | None, ci: str | None, source: str | None, rev: str | None) -> None:
    """Write a starting config, pre-commit entry, CI job and editor settings.

    They go to the root of the repo. No file is overwritten: for one that exists, the lines to add
    are printed.
    """
    if target is not None:
        chosen_release(target)
    root = repository_root(os.getcwd()) or os.getcwd()
    proposals, advice = scaffold.propose(root, find_source(source, rev), target, ci)
    pastes = _write_all(root, proposals)
    try:
        # The config is on disk by now, and one that was there before has its own target.
        releases = releases_to_describe(None, os.path.join(root, proposals[0].path))
    except UsageError as error:
        advice.insert(0, f"for the editor's schemas, mend this and run `vmgate init`: {error}")
    else:
        schemas = schema_texts(editor.SCHEMAS, releases)
        pastes += _write_all(root, editor.files(root, schemas))
        advice = [*editor.advice(root, schemas), *advice]
    steps = "".join(f"  - {visible(step)}\n" for step in advice)
    write(f"{''.join(pastes)}\nNext:\n{steps}")


def _write_all(root: str, proposals: list[ProposedFile]) -> list[str]:
    """Writes the files that are missing, and returns what to paste into the others."""
    pastes = []
    for proposal in proposals:
        path = os.path.join(root, proposal.path)
        name = visible(os.path.relpath(path))
        if _create(path, proposal.content):
            write(f"wrote {name}\n")
        elif lines := proposal.missing_from(read(path)):
            write(f"kept  {name}, which needs the lines below\n")
            pastes.append(f"\nAdd to {name}:\n\n{textwrap.indent(lines, '  ')}")
        else:
            write(f"kept  {name}\n")
    return pastes


def _create(path: str, content: str) -> bool:
    """Writes the file, or returns False if something is there already."""
    if os.path.lexists(path):
        return False
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "xb") as file:
            file.write(content.encode())
    except OSError as error:
        raise UsageError(f"cannot write {os.path.relpath(path)}: {error.strerror}") from error
    return True
