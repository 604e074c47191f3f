import json
import os
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import import_module

import click

from vmgate.apiserver.crds import catalog
from vmgate.apiserver.crds.export import json_schema
from vmgate.cli.output import write
from vmgate.cli.release import releases_to_describe
from vmgate.config import schema as config_schema
from vmgate.errors import UsageError
from vmgate.report import schema as report_schema
from vmgate.rules.files import schema as rule_schema
from vmgate.spelling import count, nearest
from vmgate.values import Object

Makers = dict[str, Callable[[], Object]]

_OWN: Makers = {
    "config": lambda: config_schema.SCHEMA,
    "rules": lambda: rule_schema.SCHEMA,
    "report": lambda: report_schema.SCHEMA,
    "omni": lambda: import_module("vmgate.checkers.omni.schema").SCHEMA,
    "install-config": lambda: import_module("vmgate.checkers.openshift.schema").SCHEMA,
}


@click.command("schema")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--dir", "folder", type=click.Path(file_okay=False), help="Save NAME.json here.")
@click.option(
    "--target",
    metavar="RELEASE",
    help="The release whose kinds to describe. Default: the one that `check` takes.",
)
def command(names: tuple[str, ...], folder: str | None, target: str | None) -> None:
    """Print a JSON Schema for editors, or save several. Without NAME: list, or save, them all.

    NAME is config, rules, report, omni, install-config, manifests (every bundled kind), or one
    kind, as in vmoperator.vmware.com/virtualmachine_v1alpha5.
    """
    # The schema of the config must be at hand even while the config is broken.
    needs_release = target is not None or not names or not set(names) <= _OWN.keys()
    makers = _makers(releases_to_describe(target, None) if needs_release else ())
    for name in names:
        if name not in makers:
            meant = nearest(name, makers)
            hint = f"did you mean {meant}?" if meant else "`vmgate schema` lists them"
            raise UsageError(f'there is no schema "{name}"; {hint}')
    if folder is not None:
        for name in names or makers:
            write(_text(makers[name]()), os.path.join(folder, f"{name}.json"))
        write(f"saved {count(len(names or makers), 'schema')} in {folder}\n")
    elif len(names) > 1:
        raise UsageError("several schemas need --dir")
    elif names:
        write(_text(makers[names[0]]()))
    else:
        write("".join(f"{name}\n" for name in makers))


def schema_texts(names: Iterable[str], targets: tuple[str, ...]) -> dict[str, str]:
    """Returns what the command prints for each name."""
    makers = _makers(targets)
    return {name: _text(makers[name]()) for name in names}


def _text(schema: Object) -> str:
    return json.dumps(schema, indent=1) + "\n"


def _makers(targets: tuple[str, ...]) -> Makers:
    kinds: Makers = {
        f"{kind.group}/{kind.kind.lower()}_{version}": cache(partial(json_schema, kind, version))
        for target in reversed(targets)
        for kind in catalog.bundled(target).kinds()
        for version in kind.versions
    }
    return {
        **_OWN,
        "manifests": lambda: _combined([make() for make in kinds.values()]),
        **kinds,
    }


def _combined(schemas: list[Object]) -> Object:
    """Returns one schema that applies each of these where `apiVersion` and `kind` ask for it."""

    def branch(schema: Object) -> Object:
        naming = {
            key: {"enum": schema["properties"][key]["enum"]} for key in ("apiVersion", "kind")
        }
        return {
            "if": {"type": "object", "required": list(naming), "properties": naming},
            "then": {key: value for key, value in schema.items() if key != "$schema"},
        }

    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Supervisor manifest",
        "allOf": list(map(branch, schemas)),
    }
