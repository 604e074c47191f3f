import json

import click

from vmgate import config
from vmgate.checkers import pack_schemas
from vmgate.cli.output import write
from vmgate.errors import UsageError
from vmgate.findings import Fault
from vmgate.report.escaping import inert_json, visible
from vmgate.rules import Rule
from vmgate.rules.files import manual
from vmgate.rules.files.team import with_team_rules
from vmgate.rules.rulebook import Rulebook
from vmgate.spelling import count, nearest, series
from vmgate.values import Object

config_option = click.option(
    "--config",
    "config_file",
    metavar="FILE",
    type=click.Path(readable=False),
    help="Default: the nearest .vmgate.yaml from here upward.",
)


def rulebook_of(config_file: str | None) -> Rulebook:
    """The bundled rules and the team's, under the top level of the config."""
    loaded = config.load(config_file)
    return Rulebook(with_team_rules(loaded.rule_files, pack_schemas), loaded.settings.rules)


@click.command("rules")
@click.argument("areas", nargs=-1, metavar="[AREA]...")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text")
@config_option
def command(areas: tuple[str, ...], format_: str, config_file: str | None) -> None:
    """List the rules, your own too, as the config selects and grades them."""
    rulebook = rulebook_of(config_file)
    known = sorted({rule.area for rule in rulebook.rules.values()})
    for area in areas:
        if area not in known:
            meant = nearest(area, known)
            hint = f'did you mean "{meant}"?' if meant else f"choose {series(known, 'or')}"
            raise UsageError(f'there is no area "{area}"; {hint}')
    chosen = [rule for rule in rulebook.rules.values() if not areas or rule.area in areas]
    entries = [_entry(rule, rulebook) for rule in sorted(chosen, key=lambda r: (r.area, r.id))]
    if format_ == "json":
        write(inert_json(json.dumps({"version": 1, "rules": entries}, indent=2)) + "\n")
    else:
        write(_listing(entries))


def _entry(rule: Rule, rulebook: Rulebook) -> Object:
    return {
        "id": rule.id,
        "area": rule.area,
        "severity": rulebook.grade(Fault(rule.id, (), "")),
        "enabled": rulebook.is_on(rule),
        "opt_in": rule.opt_in,
        **{key: manual.one_line(getattr(rule, key)) for key in ("summary", "reason", "remedy")},
        "kinds": rule.kinds,
        **dict(zip(("since", "until"), rule.span, strict=True)),
        "features": rule.features,
        "behaviours": rule.behaviours,
        "params": dict(rule.params),
        "file": rule.file,
        "line": rule.line,
    }


def _listing(entries: list[Object]) -> str:
    width = max(len(entry["id"]) for entry in entries)
    blocks: dict[str, str] = {}
    for entry in entries:
        state = entry["severity"] if entry["enabled"] else "opt-in" if entry["opt_in"] else "off"
        line = f"  {entry['id']:{width}}  {state:7}  {visible(entry['summary'])}\n"
        blocks[entry["area"]] = blocks.get(entry["area"], f"{visible(entry['area'])}\n") + line
    running = sum(entry["enabled"] for entry in entries)
    total = f"{count(len(entries), 'rule')}, {running} on; `vmgate explain RULE` tells more\n"
    return "\n".join([*blocks.values(), total])
