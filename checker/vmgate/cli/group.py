"""The `vmgate` command itself, which loads a subcommand when it is asked for."""

import os
from collections.abc import Sequence
from importlib import import_module

import click

from vmgate.cli.commands import COMMANDS
from vmgate.errors import UsageError
from vmgate.spelling import nearest
from vmgate.version import __version__

COMPLETE_VARIABLE = "_VMGATE_COMPLETE"


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"vmgate.cli.commands.{cmd_name}").command
            command.short_help = COMMANDS[cmd_name]
            return command
        if ctx.resilient_parsing:
            return None
        meant = nearest(cmd_name, COMMANDS)
        hint = f"did you mean `{meant}`?" if meant else "`vmgate --help` lists them"
        raise UsageError(f'there is no command "{cmd_name}"; {hint}')

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit code: 0 if nothing fails the check, 1 if something does, 2 if it could not run.",
)
@click.version_option(__version__, message="vmgate %(version)s")
def vmgate() -> None:
    """Tell what the vSphere Supervisor will do with VM manifests, without a cluster."""


def dispatch(arguments: Sequence[str]) -> int:
    """Run the command. Not `vmgate.main()`, which exits with 1 on Ctrl-C or a closed pipe."""
    if instruction := os.environ.get(COMPLETE_VARIABLE):
        from click.shell_completion import shell_complete

        return shell_complete(vmgate, {}, "vmgate", COMPLETE_VARIABLE, instruction)
    try:
        with vmgate.make_context("vmgate", list(arguments)) as context:
            return vmgate.invoke(context) or 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        raise UsageError(" ".join(error.format_message().split())) from error
