import click

from vmgate.cli import checking
from vmgate.cli.parameters import declare

command = click.command("check")(declare(checking.OPTIONS, checking.run, paths=True))
