"""What an Argo CD Application applies."""

import re
from collections.abc import Iterator

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers import sync_settings
from vmgate.sources.deployers.argocd_tools import choice
from vmgate.sources.deployers.argocd_tools.overriding import with_overrides
from vmgate.sources.deployers.argocd_tools.source import Application, Rendering
from vmgate.sources.deployers.options import with_argocd_options
from vmgate.sources.deployers.pins import argocd_revisions, at_revisions
from vmgate.sources.factory import (
    Applied,
    Declared,
    SourceFactory,
    consumed_files,
    is_resolved,
    resolved,
)
from vmgate.sources.model import FileFault, Source, Unit
from vmgate.sources.recipes import DeployerOptions
from vmgate.sources.sniffing import DEPLOYER, OURS, sniff_content
from vmgate.sources.tree.files import under
from vmgate.values import FieldPath, Object

_IN_CLUSTER = ("", "in-cluster", "https://kubernetes.default.svc")


def application_sources(
    factory: SourceFactory, declared: Declared, application: Object, at: FieldPath = ()
) -> Applied:
    """`at` leads to the application within the declared object, which may be an ApplicationSet."""
    return at_revisions(
        factory,
        f'the Application "{_unit(application).name}"',
        argocd_revisions(factory, application),
        (declared.manifest.file,),
        lambda reader: _applied(reader, declared, application, at),
    )


def _applied(
    factory: SourceFactory, declared: Declared, application: Object, at: FieldPath
) -> Applied:
    applied, spec = Applied(), fields.mapping(application, "spec")
    applied.application = application
    destination = fields.mapping(spec, "destination")
    options = DeployerOptions(
        tuple(fields.texts(spec, "syncPolicy", "syncOptions")),
        declared.declaration(*at, "spec", "syncPolicy", "syncOptions"),
        lacks_namespace=bool(destination) and not destination.get("namespace"),
    )
    unit = with_argocd_options(_unit(application), options.sync_options, None)
    whole = Application(declared, application, at, unit.name)
    renderings = [_render(factory, whole, place, unit, options) for place in _places(spec)]
    applied.sources = with_overrides([each.sources for each in renderings], factory.tree)
    for rendering in renderings:
        applied.not_checked += rendering.not_checked
        applied.passed_over |= rendering.passed_over
    faults = [*_spec_faults(whole), *(fault for each in renderings for fault in each.faults)]
    if any(_concerns_a_supervisor(factory, each) for each in renderings):
        applied.faults += faults
    else:
        applied.faults += [each for each in faults if each.fault.rule == "own-file-deployed"]
        applied.sources = list(map(_as_unrelated, applied.sources))
    return applied


def _unit(application: Object) -> Unit:
    destination = fields.mapping(application, "spec", "destination")
    cluster = fields.text(destination, "name") or fields.text(destination, "server").rstrip("/")
    automated = fields.mapping(application, "spec", "syncPolicy", "automated")
    return Unit(
        name=fields.text(application, "metadata", "name") or "application",
        deployer="argocd",
        sync=sync_settings.of_application(application),
        cluster="" if cluster in _IN_CLUSTER else cluster,
        namespace=resolved(fields.text(destination, "namespace")),
        prunes=automated.get("prune") is True and automated.get("enabled") is not False,
    )


def _places(spec: Object) -> list[FieldPath]:
    """Where the spec has its sources. What a hydrator renders is what the Application syncs."""
    if fields.mapping(spec, "sourceHydrator"):
        return [("sourceHydrator", "drySource")]
    count = len(fields.items(spec, "sources"))
    return [("sources", index) for index in range(count)] if count else [("source",)]


def _render(
    factory: SourceFactory,
    application: Application,
    place: FieldPath,
    unit: Unit,
    options: DeployerOptions,
) -> Rendering:
    source = fields.mapping(application.value, "spec", *place)
    url, path, chart = (fields.text(source, key) for key in ("repoURL", "path", "chart"))
    if not path and not chart and (place[0] == "sources" or not url):
        return Rendering([], [], [], {})
    folder = factory.folder(application.declared, path)
    if folder is None or chart or not factory.is_this_repo(url, at_root=not folder):
        why = (
            f'its source "{chart or path}" at {fields.without_credentials(url)} is not in this repo'
        )
        if not is_resolved(path):
            why = f"its path {path} is not known"
        return Rendering([], [], [NotChecked(application.what, why)], {})
    rendering = choice.render(factory, application, place, factory.source(folder, unit, options))
    if path.startswith("/") or (not path and place == ("source",)):
        cause = f"its path {path} is absolute" if path else "its source has no path"
        help = f"write `path: {path.lstrip('/') or '.'}`"
        rendering.faults.append(application.fault(cause, application.locate(*place, "path"), help))
    return rendering


def _spec_faults(application: Application) -> Iterator[FileFault]:
    spec = fields.mapping(application.value, "spec")
    if fields.text(spec, "destination", "name") and fields.text(spec, "destination", "server"):
        cause = "its destination has both a name and a server"
        yield application.fault(cause, application.locate("destination", "server"), "keep one")
    refs = [fields.text(source, "ref") for source in fields.items(spec, "sources")]
    for index, ref in enumerate(refs):
        if not ref or not is_resolved(ref):
            continue
        if ref in refs[:index] or not re.fullmatch(r"[\w-]+", ref, re.ASCII):
            cause = f'the ref "{ref}" is {"used twice" if ref in refs[:index] else "not valid"}'
            help = "give each source a ref of its own, of letters, digits, `-` and `_`"
            yield application.fault(cause, application.locate("sources", index, "ref"), help)


def _concerns_a_supervisor(factory: SourceFactory, rendering: Rendering) -> bool:
    """Whether its files show our kinds, or the deployer objects that may lead to them.

    A source that renders nothing may have been meant for any file in its folder.
    """
    paths = [path for source in rendering.sources for path in consumed_files(source)]
    if not paths and rendering.folder is not None:
        paths += under(factory.tree.files, rendering.folder)
    wanted = OURS | DEPLOYER if factory.has_ours else OURS
    flags = (
        factory.sniffs[path] if path in factory.sniffs else sniff_content(factory.tree.read(path))
        for path in paths
    )
    recipes = ascii([source.recipe for source in rendering.sources if source.recipe])
    return any(each & wanted for each in flags) or bool(sniff_content(recipes.encode()) & OURS)


def _as_unrelated(source: Source) -> Source:
    return source._replace(options=source.options and source.options._replace(is_unrelated=True))
