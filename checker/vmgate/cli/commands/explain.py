import json
import re
import textwrap
from collections.abc import Iterator
from typing import NoReturn

import click

from vmgate.apiserver.crds import catalog
from vmgate.apiserver.crds.catalog import Kind
from vmgate.apiserver.crds.export import describe
from vmgate.cli.commands.rules import config_option, rulebook_of
from vmgate.cli.output import write
from vmgate.cli.release import releases_to_describe
from vmgate.errors import UsageError
from vmgate.findings import Fault
from vmgate.releases import LATEST
from vmgate.report.escaping import visible
from vmgate.rules import Rule
from vmgate.rules.files import manual
from vmgate.rules.rulebook import Rulebook
from vmgate.spelling import nearest, series
from vmgate.values import Object

_WIDTH = 100
_CONSTRAINTS = (
    *("default", "enum", "format", "pattern", "minimum", "maximum"),
    *("minLength", "maxLength", "minItems", "maxItems"),
)


@click.command("explain")
@click.argument("name", metavar="RULE|FIELD")
@click.option("--target", metavar="RELEASE", help="For a field. Default: as in `check`.")
@click.option("--api-version", metavar="VERSION", help="For a field. Default: the stored one.")
@config_option
def command(
    name: str, target: str | None, api_version: str | None, config_file: str | None
) -> None:
    """Tell what a rule finds and why, with examples; or what a field means.

    \b
    vmgate explain scsi-unit-reserved
    vmgate explain VirtualMachine.spec.volumes
    """
    rulebook = rulebook_of(config_file)
    if name in rulebook.rules:
        lines = _rule(rulebook.rules[name], rulebook)
    else:
        targets = releases_to_describe(target, config_file)
        lines = _field_in_first_of(targets, name, api_version, rulebook)
    write("".join(f"{visible(line)}\n" for line in lines))


def _field_in_first_of(
    targets: tuple[str, ...], name: str, api_version: str | None, rulebook: Rulebook
) -> Iterator[str]:
    target, *later = targets
    kind_name, *path = re.sub(r"\[\d*\]", "", name).split(".")
    try:
        kind = _kind(kind_name, target) or _refuse(name, target, rulebook)
        version = (api_version or kind.storage).rpartition("/")[2]
        yield from list(_field(kind, version, tuple(path), rulebook))
    except UsageError:
        if not later:
            raise
        yield from _field_in_first_of(tuple(later), name, api_version, rulebook)


def _kind(name: str, target: str) -> Kind | None:
    for kind in catalog.bundled(target).kinds():
        if name.lower() in (kind.kind.lower(), kind.plural, *kind.short_names):
            return kind
    return None


def _refuse(name: str, target: str, rulebook: Rulebook) -> NoReturn:
    first = name.partition(".")[0]
    if newer := _kind(first, LATEST):
        raise UsageError(f"the target {target} has no {newer.kind}; try --target latest")
    if any(rule.area == name for rule in rulebook.rules.values()):
        raise UsageError(f'"{name}" is an area; `vmgate rules {name}` lists its rules')
    kinds = [kind.kind for kind in catalog.bundled(target).kinds()]
    meant = nearest(first, [*rulebook.rules, *kinds])
    hint = f'did you mean "{meant}"?' if meant else "`vmgate rules` lists the rules"
    raise UsageError(f'there is no rule or kind "{first}"; {hint}')


def _rule(rule: Rule, rulebook: Rulebook) -> Iterator[str]:
    traits = [rulebook.grade(Fault(rule.id, (), "")), f"area {rule.area}", *manual.conditions(rule)]
    if not (rulebook.is_on(rule) or rule.opt_in):
        traits.append("off in the config")
    yield f"{rule.id} ({'; '.join(traits)})"
    for title, prose in (("Finds", rule.summary), ("Why", rule.reason), ("Remedy", rule.remedy)):
        yield from ("", f"{title}:", *_wrapped(prose))
    if rule.params:
        yield from ("", f"Parameters, under rules.params.{rule.id} in the config:")
        yield from (f"  {name}: {json.dumps(value)}" for name, value in rule.params.items())
    for example in manual.first_examples(rule):
        yield from ("", "This fails:" if example.fails else "This passes:")
        for caption, text in manual.example_files(example):
            yield from ("", f"  # {caption}")
            yield from (f"  {line}".rstrip() for line in text.rstrip("\n").split("\n"))
    yield from ("", f"Defined at {rule.file}:{rule.line}")


def _field(kind: Kind, version: str, path: tuple[str, ...], rulebook: Rulebook) -> Iterator[str]:
    if version not in kind.versions:
        choices = series(list(kind.versions), "or")
        raise UsageError(f'{kind.kind} has no version "{version}"; choose {choices}')
    try:
        node = describe(kind, version, path)
    except ValueError as error:
        raise UsageError(str(error)) from None
    inner = node.get("items", node)
    yield f"{'.'.join((kind.kind, *path))} ({_type(node)}; {kind.group}/{version})"
    if "description" in node:
        yield from ("", *_wrapped(node["description"]))
    if constraints := [f"  {key}: {json.dumps(node[key])}" for key in _CONSTRAINTS if key in node]:
        yield from ("", *constraints)
    if fields := inner.get("properties"):
        yield from ("", "Fields:")
        for name, field in fields.items():
            yield f"  {name} ({_type(field)}{', required' * (name in inner.get('required', ()))})"
            yield from _wrapped(field.get("description", ""), 4)
    rules = manual.looking_at(rulebook.rules.values(), kind.group, kind.kind, path)
    if rules:
        yield from ("", "Rules that look at it:")
        for rule in sorted(rules, key=lambda rule: rule.id):
            yield f"  {rule.id}: {manual.one_line(rule.summary)}"


def _type(node: Object) -> str:
    if "items" in node:
        return f"list of {_type(node['items'])}"
    if isinstance(node.get("additionalProperties"), dict):
        return f"map of {_type(node['additionalProperties'])}"
    return (
        "integer or string" if node.get("x-kubernetes-int-or-string") else node.get("type", "any")
    )


def _wrapped(prose: str, indent: int = 2) -> list[str]:
    margin = " " * indent
    wrapper = textwrap.TextWrapper(_WIDTH, margin, margin, break_on_hyphens=False)
    return wrapper.wrap(manual.one_line(prose))
