import sys

import click

from vmgate import engine, readiness, releases
from vmgate.cli.options import fixed_engine_options
from vmgate.cli.output import Output, output_options, write
from vmgate.readiness.comparing import assess
from vmgate.readiness.formats.wording import summary


@click.command("upgrade")
# These compare revisions or reuse results, and an upgrade compares releases in one process.
@fixed_engine_options(
    base="none", new_only=False, changed=False, baseline=None, no_cache=True, jobs=None
)
@output_options(readiness.FORMATS)
@click.option("--to", required=True, metavar="RELEASE", help="The release to upgrade to.")
def command(options: engine.Options, outputs: tuple[Output, ...], to: str) -> int:
    """Tell what a Supervisor upgrade changes for this repo, and what to do before and after it.

    Each object is replayed as created on today's target, then upgraded, then applied again. The
    exit code is 1 if anything breaks.
    """
    assessed = assess(options, releases.release_named(to))
    for output in outputs:
        write(readiness.render(output.format, assessed, output.color), output.file)
    if all(output.file for output in outputs):
        print(summary(assessed), file=sys.stderr)
    return int(assessed.affected("error") > 0)
