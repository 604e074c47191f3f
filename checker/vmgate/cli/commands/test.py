import os
import shutil
from collections.abc import Iterator, Sequence

import click

from vmgate import config
from vmgate.checkers import pack_schemas
from vmgate.cli.commands.rules import config_option
from vmgate.cli.output import write
from vmgate.engine import display_names
from vmgate.errors import UsageError
from vmgate.findings import INTERNAL_ERROR
from vmgate.folders import files_below
from vmgate.report.escaping import visible
from vmgate.rule_tests import try_example
from vmgate.rules import Rule
from vmgate.rules.files.examples import Example, examples_of
from vmgate.rules.files.loading import RuleFile, bundled_files, read_rule_file
from vmgate.rules.files.team import with_team_rules
from vmgate.spelling import count


@click.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))
@config_option
def command(paths: tuple[str, ...], config_file: str | None) -> int:
    """Run the examples of rule files.

    Each PATH is a rule file or a folder of them. The default is `rules.files` of the config.
    Exit code: 1 if an example does not hold or a rule lacks one, 2 if a rule file is broken.
    """
    named = [os.path.abspath(path) for path in paths] or config.load(config_file).rule_files
    if not named:
        raise UsageError("name a rule file, or list some under `rules.files` in the config")
    files = list(dict.fromkeys(file for path in named for file in files_below(path)))
    bundled = set(map(os.path.realpath, bundled_files()))
    own = [file for file in files if os.path.realpath(file) not in bundled]
    loaded = with_team_rules(own, pack_schemas)  # refuses a broken file before any example runs
    shown = display_names(os.getcwd())
    for each in loaded.values():
        for line, _, message in each.unknown_names:
            write(visible(f"WARN {shown(each.file)}:{line}: {message}") + "\n")
    rules, failed = 0, set()
    for file in map(read_rule_file, files):
        rules += len(file.content["rules"])
        # Alone, so that one rule's examples need not satisfy the rules of every other file.
        for line, rule, complaint in _outcomes(file, [file.path] if file.path in own else []):
            if complaint:
                failed.add(rule)
                text = f"FAIL {rule} ({shown(file.path)}:{line}): {complaint}"
                write("".join(f"{visible(part)}\n" for part in text.split("\n")))
    if not rules:
        raise UsageError(f"there is no rule in {', '.join(named)}")
    write(f"{count(rules, 'rule')}: {rules - len(failed):,} passed, {len(failed):,} failed\n")
    return int(bool(failed))


def _outcomes(file: RuleFile, rule_files: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """The line, the rule, and what is wrong, if anything."""
    examples = examples_of(file)
    for rule in (Rule(**entry) for entry in file.entries()):
        own = [example for example in examples if example.rule == rule.id]
        for example in own:
            yield example.line, rule.id, _complaint(example, rule_files)
        for fails, key in ((True, "fail"), (False, "pass")):
            if rule.id != INTERNAL_ERROR and not any(e.fails == fails for e in own):
                yield rule.line, rule.id, f"the rule has no `examples.{key}`"


def _complaint(example: Example, rule_files: Sequence[str]) -> str:
    for program in example.needs:
        if shutil.which(program) is None:
            return f"the example needs `{program}`, which is not on the PATH"
    try:
        return try_example(example, rule_files)
    except UsageError as error:
        return f"the example cannot run\n  {' '.join(str(error).split())}"
