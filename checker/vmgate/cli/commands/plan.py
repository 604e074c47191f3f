import click

from vmgate import engine, plan
from vmgate.cli.options import engine_options
from vmgate.cli.output import Output, output_options, write
from vmgate.plan.planning import draw_up


@click.command("plan")
@engine_options
@output_options(plan.FORMATS)
@click.option("--all", "everything", is_flag=True, help="Also show the VMs that do not change.")
def command(options: engine.Options, outputs: tuple[Output, ...], everything: bool) -> None:
    """Show each VM as it will be: its slots, size, policy, and the zones that it fits.

    With a base, also what is created, changed and deleted. A refused VM does not change the exit
    code: `vmgate check` is the gate.
    """
    drawn = draw_up(options, everything=everything)
    for output in outputs:
        write(plan.render(output.format, drawn, output.color), output.file)
