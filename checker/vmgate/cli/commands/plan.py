from functools import cache

import click

from vmgate import engine, plan
from vmgate.cli.options import engine_options
from vmgate.cli.output import Output, output_options, write
from vmgate.plan.planning import make_plan


@click.command("plan")
@engine_options
@output_options(plan.FORMATS)
@click.option("--all", "everything", is_flag=True, help="Also show the VMs that do not change.")
def command(options: engine.Options, outputs: tuple[Output, ...], everything: bool) -> None:
    """Show what a change creates, changes, replaces and deletes, and the effect of each edit.

    Without a base, show each VM as it will be: its slots, size, policy, and the zones that it fits.
    A refused VM does not change the exit code, so use `vmgate check` to stop a change.
    """
    workspace = engine.loaded_workspace(options)

    @cache
    def planned(with_old_problems: bool) -> plan.Plan:
        return make_plan(workspace, everything=everything, with_old_problems=with_old_problems)

    for output in outputs:
        # Programs rely on the JSON to list every VM that has a problem.
        result = planned(output.format == "json" and not everything)
        write(plan.render(output.format, result, output.color), output.file)
