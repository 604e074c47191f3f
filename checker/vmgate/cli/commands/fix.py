import io
import os
import sys
from collections.abc import Iterable

import click

from vmgate import engine, fix
from vmgate.cli import progress
from vmgate.cli.checking import require_complete
from vmgate.cli.options import engine_options
from vmgate.cli.output import Output, output_options, write
from vmgate.errors import UsageError
from vmgate.findings import Finding
from vmgate.report import FORMATS, Style, render, wording
from vmgate.report.escaping import visible
from vmgate.spelling import count


@click.command("fix")
@engine_options
@output_options(FORMATS)
@click.option("--unsafe", is_flag=True, help="Also make the fixes that change what is deployed.")
@click.option("--diff", is_flag=True, help="Write nothing; print a patch for `git apply`.")
def command(options: engine.Options, outputs: tuple[Output, ...], unsafe: bool, diff: bool) -> int:
    """Mend what has one clear remedy, keeping comments and layout, and report what remains.

    Each PATH is a file or a folder. The default is the working directory.
    """
    if diff and [output[:2] for output in outputs] != [(FORMATS[0], None)]:
        raise UsageError("--diff prints a patch and no report, so it takes no --format or --output")
    mended = fix.mend(options, unsafe=unsafe)
    progress.erase()
    if diff:
        _print_patch(mended)
    else:
        _save(mended)
    _tell(mended, "would fix" if diff else "fixed")
    if diff:
        print(f"after that: {wording.summary(mended.report)}", file=sys.stderr)
    else:
        for output in outputs:
            write(render(output.format, mended.report, Style(output.color, True)), output.file)
    require_complete(mended.report)
    return int(mended.report.total("error") > 0 or (diff and bool(mended.drafts)))


def _print_patch(mended: fix.Mended) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # a patch must have the line ends of its file
    write("".join(fix.patch(draft, mended.root or os.getcwd()) for draft in mended.drafts))


def _save(mended: fix.Mended) -> None:
    obstacles = [
        f"{os.path.relpath(draft.path)} was left alone: {why}"
        for draft in mended.drafts
        if (why := fix.save(draft))
    ]
    if obstacles:
        written = count(len(mended.drafts) - len(obstacles), "file")
        raise UsageError("\n".join([*obstacles, f"{written} fixed; run it again for the rest"]))


def _tell(mended: fix.Mended, verb: str) -> None:
    lines = _lines(verb, zip(mended.fixed, mended.accounts, strict=True))
    total = f"{verb} {count(len(lines), 'finding')} in {count(len(mended.drafts), 'file')}"
    more = f"; --unsafe has a fix for {count(mended.withheld, 'finding')}" * bool(mended.withheld)
    left = _lines("left", mended.left)
    nothing = f"{verb} nothing" if left else "nothing to fix"
    print(*lines, *left, (total if lines else nothing) + more, sep="\n", file=sys.stderr)


def _lines(verb: str, entries: Iterable[tuple[Finding, str]]) -> list[str]:
    """Overlays that share a base have the same entry, which is told once."""
    lines = (
        f"{verb} [{finding.rule}] {wording.place(finding.location)}: {visible(text)}"
        for finding, text in sorted(entries, key=lambda entry: entry[0].location[:3])
    )
    return list(dict.fromkeys(lines))
