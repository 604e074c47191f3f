"""Turns a template and its parameters into an Application, and finds what makes one invalid."""

from collections.abc import Iterator

from vmgate import fields
from vmgate.golang.names import is_dns_subdomain
from vmgate.golang.template_values import Partial, Unresolved
from vmgate.golang.templates import NO_VALUE
from vmgate.sources.deployers.applicationset.dialects import (
    MARK,
    Dialect,
    GenerationError,
    is_go_syntax,
)
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.values import FieldPath, Object, merge, merge_patch, put, spell

TEMPLATE = ("spec", "template")
_PATCH = ("spec", "templatePatch")
_NAME = ("metadata", "name")


def template_of(application_set: Object, generator_settings: Object) -> Object:
    own = _without_blanks(fields.mapping(generator_settings, "template"))
    return dict(merge(fields.mapping(application_set, *TEMPLATE), own))


def _without_blanks(value: Object) -> Object:
    """A generator's template must repeat the required fields, and leaves them empty."""
    return {k: _without_blanks(v) if isinstance(v, dict) else v for k, v in value.items() if v}


def application_of(
    template: Object, patch: str, parameters: Object, dialect: Dialect, parsed: ParsedFiles
) -> Object | None:
    """Returns None if the patch is not known."""
    application = template
    if parameters or isinstance(parameters, Partial):
        application = dialect.rendered(template, parameters, TEMPLATE)
    patch = dialect.rendered(patch, parameters, _PATCH)
    if isinstance(patch, Unresolved) or "$patch" in patch:
        return None
    stream = parsed.inline(patch)
    changes = stream.documents[0].value if stream.documents else None
    if (stream.problems and changes is None) or not isinstance(changes, dict | None):
        remedy = "" if dialect.is_go or "{{" not in patch else "set `goTemplate: true`"
        raise GenerationError(_PATCH, "its templatePatch does not render to a YAML mapping", remedy)
    patched: Object = merge_patch(application, changes or {})
    if added := fields.texts(changes, "metadata", "finalizers"):  # the one list that is merged
        both = dict.fromkeys([*added, *fields.texts(application, "metadata", "finalizers")])
        patched = put(patched, ("metadata", "finalizers"), list(both))
    return patched


def source_paths(application: Object) -> list[FieldPath]:
    count = len(fields.items(application, "spec", "sources"))
    return [("spec", "sources", at) for at in range(count)] or [("spec", "source")]


def mistakes(application: Object, dialect: Dialect, names: set[str]) -> Iterator[GenerationError]:
    """Gives what keeps this Application from existing or syncing, and adds it to `names`."""
    paths: list[FieldPath] = [_NAME, ("spec", "project")]
    paths += [("spec", "destination", key) for key in ("name", "server", "namespace")]
    keys = ("repoURL", "path", "chart", "targetRevision")
    paths += [(*source, key) for source in source_paths(application) for key in keys]
    unfilled = [found for path in paths if (found := _unfilled(application, path, dialect))]
    name = fields.text(application, *_NAME)
    if unfilled:
        yield unfilled[0]
    elif isinstance(name, Unresolved) or "${" in name:
        return
    elif not is_dns_subdomain(name):
        cause = f'"{name}" is no valid name for an Application'
        remedy = "use lower-case letters, digits, hyphens and dots"
        yield GenerationError((*TEMPLATE, *_NAME), cause, remedy)
    elif name in names:
        cause = f'it generates two Applications named "{name}"'
        yield GenerationError(
            (*TEMPLATE, *_NAME), cause, "put a parameter that differs into the name"
        )
    names.add(name)


def _unfilled(application: Object, path: FieldPath, dialect: Dialect) -> GenerationError | None:
    text, at = fields.text(application, *path), (*TEMPLATE, *path)
    if isinstance(text, Unresolved):
        return None
    if mark := MARK.search(text):
        needs_go = not dialect.is_go and is_go_syntax(mark[1])
        why = "goTemplate is not true" if needs_go else "no parameter has that name"
        remedy = "set `goTemplate: true`, or write `{{name}}` without the dot" if needs_go else ""
        return GenerationError(
            at, f"{mark[0]} stays as written in {spell(path)}, since {why}", remedy
        )
    if dialect.is_go and NO_VALUE in text:
        cause = f'{spell(path)} reads a parameter that is missing, and becomes "{text}"'
        return GenerationError(at, cause, "give the parameter, or a `default`")
    if dialect.is_go and "map[" in text:
        remedy = "name one of its keys; the path of a Git generator is `{{ .path.path }}`"
        return GenerationError(at, f"{spell(path)} prints a whole map of parameters", remedy)
    return None
