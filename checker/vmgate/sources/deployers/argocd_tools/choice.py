"""Chooses the tool that renders a source, as Argo CD does."""

from vmgate import documents, fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers.argocd_tools import directory, helm, kustomize
from vmgate.sources.deployers.argocd_tools.source import Application, ApplicationSource, Rendering
from vmgate.sources.factory import SourceFactory
from vmgate.sources.model import FileFault, Source
from vmgate.sources.tree.files import under
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES
from vmgate.values import FieldPath, Object, leaves, merge_patch

# Argo CD drops a tool's block from the Application unless one of these is set. It keeps `plugin`.
_TELLING_SETTINGS = {
    "helm": (
        *("valueFiles", "values", "valuesObject", "parameters", "fileParameters", "releaseName"),
        *("namespace", "version", "kubeVersion", "apiVersions", "passCredentials", "skipCrds"),
        *("skipTests", "skipSchemaValidation", "ignoreMissingValueFiles"),
    ),
    "kustomize": (
        *("namePrefix", "nameSuffix", "namespace", "images", "replicas", "patches", "components"),
        *("commonLabels", "commonAnnotations", "version", "kubeVersion", "apiVersions"),
        "ignoreMissingComponents",
    ),
    "directory": ("recurse", "include", "exclude", "jsonnet", "disableExtensionFilter"),
}
_TOOLS = ("plugin", *_TELLING_SETTINGS)
_NEEDS = {"helm": "Chart.yaml", "kustomize": "kustomization file"}


def render(
    factory: SourceFactory, application: Application, place: FieldPath, whole: Source
) -> Rendering:
    """If Argo CD cannot render the source, its likely meaning is still checked."""
    names = (".argocd-source.yaml", f".argocd-source-{application.name}.yaml")
    overrides = tuple(filter(factory.tree.lists, (fields.joined(whole.path, n) for n in names)))
    settings = _without_empty_tools(fields.mapping(application.value, "spec", *place))
    for file in overrides:
        settings = merge_patch(settings, fields.mapping(factory.value(file)))
    source = ApplicationSource(factory, application, place, settings, overrides, whole)
    tool, faults = _tool(source)
    if tool == "plugin":
        rendering = _plugin(source)
    elif tool == "helm":
        rendering = helm.render(source)
    elif tool == "kustomize":
        rendering = kustomize.render(source)
    else:
        rendering = directory.render(source)
    for other, file in _tool_files(source).items():
        if other != tool:
            rendering.passed_over.setdefault(file, f"{application.what} does not build it")
    faults = [*_unreadable(source), *faults, *rendering.faults]
    return rendering._replace(faults=faults, folder=whole.path)


def _without_empty_tools(settings: Object) -> Object:
    def is_set(tool: str, key: str) -> bool:
        value = fields.mapping(settings, tool).get(key)
        return any(leaf for _, leaf in leaves(value)) if key == "jsonnet" else bool(value)

    empty = [t for t, keys in _TELLING_SETTINGS.items() if not any(is_set(t, k) for k in keys)]
    return {key: value for key, value in settings.items() if key not in empty}


def _tool_files(source: ApplicationSource) -> dict[str, str]:
    chart = fields.joined(source.folder, "Chart.yaml")
    found = {
        "kustomize": source.factory.kustomization_in(source.folder),
        "helm": chart if source.factory.tree.lists(chart) else None,
    }
    return {tool: file for tool, file in found.items() if file}


def _tool(source: ApplicationSource) -> tuple[str, list[FileFault]]:
    named = [tool for tool in _TOOLS if source.settings.get(tool) is not None]
    present = _tool_files(source)
    wanted = named or [_detected(source)]
    possible = [tool for tool in wanted if tool in present or tool not in _NEEDS]
    tool = next(iter((*possible, *present)), "directory")
    if len(named) > 1:
        cause = f"a source may name only one tool, and this one has {' and '.join(named)}"
        return tool, [source.fault(cause, (named[-1],), "keep the settings of one tool")]
    if possible:
        return tool, []
    lacks = f"{source.folder or '.'} has no {_NEEDS[wanted[0]]}"
    if named:
        cause = f"its `{named[0]}` settings choose that tool, but {lacks}"
        return tool, [source.fault(cause, (named[0],), "remove the settings, or correct the path")]
    cause = f"the name of a file in its folder makes it choose {wanted[0]}, but {lacks}"
    return tool, [source.fault(cause, ("path",), "rename the file, or set `directory.include`")]


def _detected(source: ApplicationSource) -> str:
    """The last telling file name in the folder decides. Any that ends in Chart.yaml is Helm's."""
    start = len(source.folder) + bool(source.folder)
    for path in reversed(under(source.factory.tree.paths, source.folder)):
        name = path[start:]
        if name in KUSTOMIZATION_NAMES:
            return "kustomize"
        if name.endswith("Chart.yaml") and "/" not in name:
            return "helm"
    return "directory"


def _unreadable(source: ApplicationSource) -> list[FileFault]:
    return [
        source.application.fault(
            f"{file} does not parse: {fault.message}",
            documents.line_location(source.factory.stream(file), file, line, column),
            "mend the file",
        )
        for file in source.overrides
        for fault, line, column in source.factory.stream(file).problems[:1]
    ]


def _plugin(source: ApplicationSource) -> Rendering:
    files = under(source.factory.tree.files, source.folder)
    why = f"input of a plugin of {source.application.what}"
    not_checked = NotChecked(source.application.what, "a plugin makes its manifests")
    return Rendering([], [], [not_checked], dict.fromkeys(files, why))
