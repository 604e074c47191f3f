"""Finds misspelt names that would leave a team's rule valid and always silent."""

from collections.abc import Iterator

from vmgate.apiserver import builtin
from vmgate.apiserver.crds import catalog
from vmgate.apiserver.structural import openapi
from vmgate.kinds import VM_OPERATOR, resolve
from vmgate.releases import LATEST
from vmgate.rules.evaluation.notation import Embedded, parse_path
from vmgate.rules.evaluation.variables import compiled
from vmgate.rules.files.verification import expressions
from vmgate.rules.model import PackSchemas, Rule
from vmgate.sources.packs.recognise import PACKS
from vmgate.spelling import series, suggestion
from vmgate.values import FieldPath, Object

_CORE_KINDS = (
    *("Binding", "ConfigMap", "Endpoints", "Event", "LimitRange", "Namespace", "Node", "Pod"),
    *("PersistentVolume", "PersistentVolumeClaim", "PodTemplate", "ReplicationController"),
    *("ResourceQuota", "Secret", "Service", "ServiceAccount"),
)


def typos(rule: Rule, pack_schemas: PackSchemas) -> Iterator[tuple[FieldPath, str]]:
    """Gives each misspelt name as the key of the rule that has it, with a message."""
    for index, name in enumerate(rule.kinds):
        if problem := _kind_problem(name, pack_schemas):
            yield ("kinds", index), problem
    schemas = [_schemas(*resolve(name)[:2], pack_schemas) for name in rule.kinds]
    for index, path in enumerate(rule.at if all(schemas) else ()):
        if problem := _path_problem(path, [schema for own in schemas for schema in own]):
            yield ("at", index), problem
    for key, source, variables in expressions(rule):
        for variable, *steps in compiled(source, variables).reads:
            if variable == "params" and steps and steps[0] not in ("*", *rule.params):
                hint = suggestion(steps[0], rule.params) or "; give it a default under `params`"
                yield key, f'there is no parameter "{steps[0]}"{hint}'


def schemas_by_kind(rule: Rule, pack_schemas: PackSchemas) -> list[list[Object]]:
    """Gives the schemas of each of the rule's kinds. A kind that vmgate does not know has none."""
    return [
        [builtin.SCHEMAS[kind]]
        if builtin.is_builtin(group, kind)
        else _schemas(group, kind, pack_schemas)
        for group, kind, _ in map(resolve, rule.kinds)
    ]


def _kind_problem(name: str, pack_schemas: PackSchemas) -> str:
    group, kind, _ = resolve(name)
    if group in PACKS:
        known = list(pack_schemas(group))
        hint = suggestion(kind, known) or f"; it has {series(known)}"
        return "" if kind in known else f'the pack {group} has no kind "{kind}"{hint}'
    is_guessed = "." not in name and group in ("", VM_OPERATOR)
    if not is_guessed or name in ("*", *_CORE_KINDS) or _schemas(group, kind, pack_schemas):
        return ""
    names = [*_CORE_KINDS, *(known.kind for known in catalog.bundled(LATEST).kinds())]
    hint = suggestion(name, names) or '; name its API group too, as in "Deployment.apps"'
    return f'there is no kind "{name}"{hint}'


def _path_problem(path: str, schemas: list[Object]) -> str:
    """Only a near miss counts: a team's own CRDs may have fields that the bundled ones lack."""
    for step in parse_path(path):
        fields = {name for schema in schemas for name in schema.get("properties", ())}
        steps: list[str | int] = [0, "", *fields] if isinstance(step, Embedded) else [step]
        schemas = [inner for s in schemas for each in steps if (inner := openapi.child(s, each))]
        if not schemas and isinstance(step, str) and (hint := suggestion(step, fields)):
            return f'there is no field "{step}"{hint}'
    return ""


def _schemas(group: str, name: str, pack_schemas: PackSchemas) -> list[Object]:
    if group in PACKS:
        return [schema for kind, schema in pack_schemas(group).items() if kind == name]
    kind = catalog.bundled(LATEST).kind(group, name)
    return [version.raw for version in kind.versions.values()] if kind else []
