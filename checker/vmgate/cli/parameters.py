"""Options as data, so that a well-formed `vmgate check` need not import click.

That import takes about as long as checking a small repo. click still does the rest: help,
completion, every other command, and whatever `read_plainly` declines.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

Command = Callable[..., int | None]


class Option(NamedTuple):
    flag: str
    help: str
    takes: str = ""  # the value's name in the help; FILE and PATH complete as paths
    choices: tuple[str, ...] = ()
    repeatable: bool = False
    negatable: bool = False  # a switch that has a `--no-` form, to undo a hook's default

    @property
    def name(self) -> str:
        return self.flag.removeprefix("--").replace("-", "_")

    @property
    def opposite(self) -> str:
        return f"--no-{self.flag.removeprefix('--')}"

    @property
    def default(self) -> bool | tuple[()] | None:
        """A negatable switch is None unless it is given in either form."""
        if self.is_switch and not self.negatable:
            return False
        return () if self.repeatable else None

    @property
    def is_switch(self) -> bool:
        return not (self.takes or self.choices)


def read_plainly(options: Sequence[Option], arguments: Sequence[str]) -> dict[str, Any] | None:
    """What click would pass for these options and PATH..., or None if anything is amiss."""
    by_flag = {option.flag: option for option in options}
    by_flag |= {option.opposite: option for option in options if option.negatable}
    values: dict[str, Any] = {option.name: option.default for option in options}
    paths = []
    words = iter(arguments)
    for word in words:
        if word == "-" or not word.startswith("-"):
            paths.append(word)
            continue
        flag, joined, rest = word.partition("=")
        option = by_flag.get(flag)
        if option is None or (option.is_switch and joined):
            return None
        if option.is_switch:
            values[option.name] = flag == option.flag
            continue
        value = rest if joined else next(words, None)
        if value is None or (option.choices and value not in option.choices):
            return None
        values[option.name] = (*values[option.name], value) if option.repeatable else value
    return values | {"paths": tuple(paths)}


def declare(options: Sequence[Option], command: Command, *, paths: bool = False) -> Command:
    """The function, with the options attached as click's decorators would."""
    import click

    any_path = click.Path(readable=False)
    for option in reversed(options):
        flags = f"{option.flag}/{option.opposite}" if option.negatable else option.flag
        settings: dict[str, Any] = {"metavar": option.takes or None, "multiple": option.repeatable}
        if option.is_switch:
            settings = {"is_flag": True, "default": option.default}
        elif option.choices:
            settings["type"] = click.Choice(option.choices)
        elif option.takes in ("FILE", "PATH"):
            settings["type"] = any_path
        command = click.option(flags, option.name, help=option.help, **settings)(command)
    if paths:
        command = click.argument("paths", nargs=-1, metavar="[PATH]...", type=any_path)(command)
    return command
