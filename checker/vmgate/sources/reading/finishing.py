"""Turns manifests as they are written or built into what the cluster receives."""

from vmgate import documents, fields
from vmgate.documents import Problem, Stream
from vmgate.findings import NotChecked, Skipped
from vmgate.kinds import GROUPS, identify, is_namespaced
from vmgate.sources.deployers import options
from vmgate.sources.model import FileFault, Loaded, Manifest, Source
from vmgate.sources.reading import argocd, flux_files, placeholders, templates
from vmgate.sources.reading.manifests import Written
from vmgate.sources.recipes import DeployerOptions
from vmgate.sources.sniffing import DEPLOYER, sniff
from vmgate.values import drop, put


def finish_file(loaded: Loaded, stream: Stream, source: Source) -> Loaded:
    path = source.path
    if source.unit.deployer == "argocd":
        if why := argocd.why_passed_over(stream, path):
            return Loaded(skipped=(Skipped(path, why),), inputs=loaded.inputs)
        loaded = loaded._replace(manifests=tuple(map(argocd.with_last_values, loaded.manifests)))
    if language := templates.language_of(stream):
        why = f"a {language} template: render it, and check the result with `vmgate check -`"
        unread = Loaded(skipped=(Skipped(path, why),), inputs=loaded.inputs, incomplete=True)
        if _is_for_argocd(source):
            return unread._replace(faults=argocd.template_faults(stream, source, language))
        return unread
    faults: list[FileFault] = []
    skipped: list[Skipped] = []
    stopping = None  # Flux then prunes nothing, whether or not the unit still has our kinds
    if stream.problems and _must_parse(stream, source):
        faults += [located(stream, path, problem) for problem in stream.problems]
    elif stream.problems:
        first = stream.problems[0]
        skipped.append(
            Skipped(
                path, f"cannot be parsed at line {first.line}, and names none of our API groups"
            )
        )
        if sniff(path, stream.text.encode(errors="replace")) & DEPLOYER:
            why = f"line {first.line} cannot be parsed: {first.fault.message}"
            loaded = loaded._replace(
                not_checked=(NotChecked(f"the deployer objects in {path}", why),)
            )
        if first.fault.rule == "limit-exceeded":
            warning = first._replace(fault=first.fault._replace(severity="warning"))
            faults.append(located(stream, path, warning))
    if source.unit.deployer == "flux":
        stopping = flux_files.stopping_problem(stream)
        if stopping and _is_for_flux(source):
            faults.append(located(stream, path, stopping))
        built = flux_files.as_built(loaded.manifests, stream.text, source.options)
        if len(built) < len(loaded.manifests):
            skipped.append(Skipped(path, f"an object is marked {flux_files.LOCAL_CONFIG}"))
        loaded = loaded._replace(manifests=built)
    if _is_for_argocd(source) and not stream.problems:
        faults += argocd.stray_faults(stream, path)
    finished = finish(loaded, source, stream.text)
    return finished._replace(
        faults=(*faults, *finished.faults),
        skipped=(*skipped, *finished.skipped),
        incomplete=finished.incomplete or bool(stream.problems or faults or stopping),
    )


def finish(loaded: Loaded, source: Source, text: str) -> Loaded:
    """`text` is the YAML that the manifests were read from."""
    scope = placeholders.scope_of(source, text)
    manifests, unapplied, skipped = [], [], list(loaded.skipped)
    for written in loaded.manifests:
        manifest = placeholders.filled(written, scope)
        if manifest.value is not written.value and isinstance(written.origin, Written):
            manifest = manifest._replace(origin=written.origin._replace(altered=True))
        if ("kind",) in manifest.placeholders or ("apiVersion",) in manifest.placeholders:
            skipped.append(Skipped(manifest.file, "an object's type is a placeholder or encrypted"))
            continue
        if source.recipe or source.options:
            manifest = _addressed(manifest, source.options or DeployerOptions())
        if unit := options.unit_of(manifest.value, source):
            manifests.append(manifest._replace(unit=unit))
        else:
            skipped.append(Skipped(manifest.file, "an object is marked never to be applied"))
            unapplied.append(identify(manifest.value))
    loaded = loaded._replace(
        manifests=tuple(manifests),
        skipped=tuple(dict.fromkeys(skipped)),
        incomplete=bool(skipped),
        unapplied=tuple(unapplied),
    )
    if source.unit.deployer == "flux":
        return flux_files.with_failures(loaded, is_related=_is_for_flux(source))
    return argocd.as_synced(loaded, source.options) if source.options else loaded


def located(stream: Stream, file: str, problem: Problem) -> FileFault:
    place = documents.line_location(stream, file, problem.line, problem.column)
    return FileFault(problem.fault, place)


def _addressed(manifest: Manifest, added: DeployerOptions) -> Manifest:
    """Adds the namespace, labels and annotations that the deployer or the build sets."""
    value, unknown = manifest.value, manifest.placeholders
    if not isinstance(value.get("metadata"), dict):
        return manifest
    namespace = ("metadata", "namespace")
    if not is_namespaced(*identify(value)[:2]):
        value = drop(value, namespace)
    elif forced := added.namespace:
        value = put(value, namespace, forced)
        unknown = tuple(path for path in unknown if path != namespace)
    for section, common in (added.metadata or {}).items():
        own = fields.mapping(value, "metadata", section)
        value = put(value, ("metadata", section), {**own, **common})
        unknown += tuple(("metadata", section, k) for k, v in common.items() if "${" in str(v))
    return manifest._replace(value=value, placeholders=unknown)


def _must_parse(stream: Stream, source: Source) -> bool:
    if _is_for_flux(source) or any(group in stream.text for group in GROUPS):
        return True
    return _is_for_argocd(source) and argocd.fails_at(stream.problems[0].line, stream, source.path)


def _is_for_flux(source: Source) -> bool:
    return source.unit.deployer == "flux" and not (source.options and source.options.is_unrelated)


def _is_for_argocd(source: Source) -> bool:
    """Whether a fault in the source would keep Argo CD from syncing something to a Supervisor."""
    return source.unit.deployer == "argocd" and not (source.options and source.options.is_unrelated)
