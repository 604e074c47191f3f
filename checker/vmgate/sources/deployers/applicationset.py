"""The Applications that an ApplicationSet generates."""

import json
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from typing import Any

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers.argocd import application_sources
from vmgate.sources.factory import Applied, Declared, SourceFactory, is_resolved
from vmgate.sources.tree.files import under
from vmgate.values import Object, dig, merge

_MARK = re.compile(r"\{\{-?([^{}]*?)-?\}\}")
_FILTERS: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "normalize": lambda text: _normal(text),
    "quote": json.dumps,
    "trim": str.strip,
    "upper": str.upper,
}


def application_set_sources(factory: SourceFactory, declared: Declared) -> list[Applied]:
    value, unknown = declared.manifest.value, Applied()
    what = f'the ApplicationSet "{fields.text(value, "metadata", "name")}"'
    all_applied, roots = [unknown], factory.roots(declared)
    for generator in fields.items(value, "spec", "generators"):
        template = fields.mapping(value, "spec", "template")
        for settings in fields.mapping(generator).values():
            template = merge(template, _without_blanks(fields.mapping(settings, "template")))
        reasons: list[str] = []
        for parameters in _parameters(factory, roots, generator, reasons):
            application = _rendered(template, parameters)
            patch = _rendered(fields.text(value, "spec", "templatePatch"), parameters)
            if not is_resolved(patch):
                reasons.append("its templatePatch has logic that vmgate does not evaluate")
                continue
            for document in factory.inline(patch).documents:
                application = merge(application, fields.mapping(document.value))
            all_applied.append(
                application_sources(factory, declared, application, ("spec", "template"))
            )
        unknown.not_checked += [NotChecked(what, why) for why in reasons]
    return all_applied


def _parameters(
    factory: SourceFactory, roots: list[str], generator: Any, reasons: list[str]
) -> list[Object]:
    """One mapping for each Application. What cannot be known is left out, with the reason."""
    if elements := fields.items(generator, "list", "elements"):
        found = [fields.mapping(element) for element in elements]
    elif git := fields.mapping(generator, "git"):
        found = next(filter(None, (list(_from_git(factory, root, git)) for root in roots)), [])
        if not found:
            reasons.append("its Git generator matches nothing in this repo")
    elif len(pair := fields.items(generator, "matrix", "generators")) == 2:
        found = [
            merge(second, first)
            for first in _parameters(factory, roots, pair[0], reasons)
            for second in _parameters(factory, roots, _rendered(pair[1], first), reasons)
        ]
    elif "list" in fields.mapping(generator) and not dig(generator, "list", "elementsYaml"):
        return []
    else:
        kind = next((key for key in fields.mapping(generator) if key != "selector"), "?")
        reasons.append(f"the parameters of its {kind} generator are not known offline")
        return [{}]
    wanted = fields.mapping(generator, "selector", "matchLabels")
    return [each for each in found if all(_lookup(each, key) == wanted[key] for key in wanted)]


def _from_git(factory: SourceFactory, root: str, git: Object) -> Iterator[Object]:
    if not factory.is_this_repo(fields.text(git, "repoURL")):
        return
    found: list[tuple[Object, Object]] = []
    paths = [path[len(root) + bool(root) :] for path in under(factory.tree.paths, root)]
    if entries := fields.items(git, "directories"):
        for folder in _folders(paths):
            if _is_chosen(folder, entries, one_level=True):
                found.append(({}, _describe(folder)))
    elif entries := fields.items(git, "files"):
        for path in paths:
            if _is_chosen(path, entries, one_level=False):
                folder, _, name = path.rpartition("/")
                place = {**_describe(folder), "filename": name, "filenameNormalized": _normal(name)}
                content = factory.value(fields.joined(root, path))
                each = content if isinstance(content, list) else [content]
                found += [(fields.mapping(item), place) for item in each]
    prefix = fields.text(git, "pathParamPrefix")
    for content, place in found:
        parameters = {**content, **({prefix: {"path": place}} if prefix else {"path": place})}
        yield {
            **parameters,
            "values": _rendered(git.get("values") or content.get("values"), parameters),
        }


def _folders(paths: list[str]) -> list[str]:
    folders: set[str] = set()
    for path in paths:
        while (path := fields.folder_of(path)) and path not in folders:
            folders.add(path)
    return sorted(folder for folder in folders if "/." not in f"/{folder}")


def _is_chosen(path: str, entries: list[Any], *, one_level: bool) -> bool:
    """With `one_level`, a `*` does not cross a `/`."""
    verdicts = [
        not dig(entry, "exclude")
        for entry in entries
        for pattern in [fields.text(entry, "path")]
        if (fnmatchcase(path, pattern) or fnmatchcase(path, pattern.replace("**/", "")))
        and not (one_level and path.count("/") != pattern.count("/"))
    ]
    return bool(verdicts) and all(verdicts)


def _describe(folder: str) -> Object:
    name = folder.rpartition("/")[2]
    return {
        "path": folder or ".",
        "basename": name,
        "basenameNormalized": _normal(name),
        "segments": folder.split("/"),
    }


def _normal(name: str) -> str:
    return re.sub(r"[^a-z0-9.-]", "-", name.lower()).strip("-.")


def _without_blanks(value: Object) -> Object:
    """A generator's template must repeat the required fields, and leaves them empty."""
    return {k: _without_blanks(v) if isinstance(v, dict) else v for k, v in value.items() if v}


def _rendered(template: Any, parameters: Object) -> Any:
    """Marks that cannot be evaluated stay, and make their field unknown."""
    if isinstance(template, dict):
        return {_rendered(k, parameters): _rendered(v, parameters) for k, v in template.items()}
    if isinstance(template, list):
        return [_rendered(item, parameters) for item in template]
    if not isinstance(template, str):
        return template

    def fill(mark: re.Match[str]) -> str:
        result = _evaluate(mark[1], parameters)
        return mark[0] if result is None else result

    return _MARK.sub(fill, template)


def _evaluate(expression: str, parameters: Object) -> str | None:
    """Both dialects: `path.basename`, `path[1]`; `.path.basename`, `index .path.segments 1`."""
    first, *filters = (part.strip() for part in expression.split("|"))
    first = re.sub(r'^index (\S+) +"?([\w-]+)"?$', r"\1.\2", first)
    result = _lookup(parameters, re.sub(r"\[(\d+)\]$", r".segments.\1", first).lstrip("."))
    for name in filters:
        if default := re.fullmatch(r'default +"([^"]*)"', name):
            result = result or default[1]
        elif result is None or name not in _FILTERS:
            return None
        else:
            result = _FILTERS[name](result)
    return result


def _lookup(parameters: Object, name: str) -> str | None:
    steps = [int(step) if step.isdecimal() else step for step in name.split(".")]
    found = parameters.get(name, dig(parameters, *steps))
    if steps[-1] == "path" and isinstance(found, dict):
        found = found.get("path")
    return None if found is None or isinstance(found, dict | list) else fields.as_text(found)
