"""A source that is a folder of plain files."""

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers.argocd_tools.globs import alternatives, matches_any
from vmgate.sources.deployers.argocd_tools.source import ApplicationSource, Rendering
from vmgate.sources.recipes import DeployerOptions
from vmgate.sources.tree.files import under

_ENDINGS = (".yaml", ".yml", ".json", ".jsonnet")


def render(source: ApplicationSource) -> Rendering:
    factory, what = source.factory, source.application.what
    settings = fields.mapping(source.settings, "directory")
    include, exclude = (alternatives(fields.text(settings, key)) for key in ("include", "exclude"))
    options = (source.whole.options or DeployerOptions())._replace(may_use_plugin=not settings)
    rendering = Rendering([], [], [], {})
    start = len(source.folder) + bool(source.folder)
    for path in under(factory.tree.paths, source.folder):
        name = path[start:]
        has_ending = name.endswith(_ENDINGS)
        if not (has_ending or settings.get("disableExtensionFilter")):
            continue
        if "/" in name and not settings.get("recurse"):
            continue
        if (exclude and matches_any(exclude, name)) or (include and not matches_any(include, name)):
            rendering.passed_over[path] = f"filtered out by {what}"
        elif name.endswith(".jsonnet"):
            rendering.not_checked.append(NotChecked(path, "vmgate does not evaluate Jsonnet", path))
        elif factory.is_included(path):
            rendering.sources.append(factory.source(path, source.whole.unit, options))
        elif factory.tree.filter.is_own(path):
            if _looks_like_a_manifest(factory.tree.read(path)):
                rendering.faults.extend(factory.picked_up(path, what))
        elif not has_ending:
            why = f"{what} sets disableExtensionFilter, but vmgate reads only YAML and JSON files"
            rendering.not_checked.append(NotChecked(path, why, path))
    return rendering


def _looks_like_a_manifest(data: bytes) -> bool:
    """Argo CD passes over any other file without a word."""
    return all(word in data for word in (b"apiVersion", b"kind", b"metadata"))
