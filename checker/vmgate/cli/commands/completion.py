import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from vmgate.cli.group import COMPLETE_VARIABLE, vmgate
from vmgate.cli.output import write

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_SHELLS)))
def command(shell: str) -> None:
    """Print the script that completes commands in a shell.

    \b
    ~/.bashrc                    eval "$(vmgate completion bash)"
    ~/.zshrc                     eval "$(vmgate completion zsh)"
    ~/.config/fish/config.fish   vmgate completion fish | source
    """
    write(_SHELLS[shell](vmgate, {}, "vmgate", COMPLETE_VARIABLE).source() + "\n")
