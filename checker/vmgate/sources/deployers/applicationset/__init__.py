"""The Applications that an ApplicationSet generates."""

from collections.abc import Iterator

from vmgate import fields
from vmgate.findings import Fault, NotChecked
from vmgate.golang.template_values import Partial
from vmgate.sources.deployers.applicationset.applications import (
    TEMPLATE,
    application_of,
    mistakes,
    source_paths,
    template_of,
)
from vmgate.sources.deployers.applicationset.dialects import Dialect, GenerationError
from vmgate.sources.deployers.applicationset.generators import Generators, kinds_of
from vmgate.sources.deployers.argocd import application_sources
from vmgate.sources.factory import Applied, Declared, SourceFactory
from vmgate.sources.model import FileFault
from vmgate.sources.sniffing import DEPLOYER, KUSTOMIZATION, OURS
from vmgate.sources.tree.files import under
from vmgate.values import Object

_SOURCES = (("spec", "source"), ("spec", "sources"))


def application_set_sources(factory: SourceFactory, declared: Declared) -> list[Applied]:
    """The first entry holds what concerns the set itself, and each other one an Application."""
    value, own = declared.manifest.value, Applied()
    what = f'the ApplicationSet "{fields.text(value, "metadata", "name")}"'
    dialect = Dialect(fields.mapping(value, "spec"))
    generators = Generators(factory, factory.roots(declared), dialect)
    all_applied = [own]
    failures: list[GenerationError] = []
    try:
        for application in _applications(factory, value, generators, dialect, failures):
            all_applied.append(application_sources(factory, declared, application, TEMPLATE))
    except GenerationError as error:
        failures.append(error)
    whys = [f"vmgate does not evaluate {each}" for each in dialect.unevaluated]
    own.not_checked = [NotChecked(what, why) for why in dict.fromkeys(generators.reasons + whys)]
    if failures:
        is_ours = _may_deploy_ours(factory, declared)
        factory.incomplete |= is_ours  # the Applications that exist stay, so nothing is removed
        for at, failure in {each.at: each for each in reversed(failures)}.items():
            message = f"{what} fails: {failure.cause}"
            fault = Fault("applicationset-fails", (), message, stage="read", help=failure.remedy)
            fault = fault if is_ours else fault._replace(severity="warning")
            own.faults.append(FileFault(fault, declared.manifest.origin.locate(at)))
    return all_applied


def _applications(
    factory: SourceFactory,
    value: Object,
    generators: Generators,
    dialect: Dialect,
    failures: list[GenerationError],
) -> Iterator[Object]:
    patch = fields.text(value, "spec", "templatePatch")
    names: set[str] = set()
    for number, generator in enumerate(fields.items(value, "spec", "generators")):
        for kind in kinds_of(generator):
            template = template_of(value, fields.mapping(generator, kind))
            for parameters in generators.parameters(
                generator, kind, ("spec", "generators", number)
            ):
                application = application_of(template, patch, parameters, dialect, factory)
                if application is None:
                    generators.reasons.append("what its templatePatch changes is not known")
                    continue
                # Partial parameters may stand for no Application, so they prove no clash.
                taken = set() if isinstance(parameters, Partial) else names
                found = list(mistakes(application, dialect, taken))
                failures += found
                if not any(failure.at[2:4] in _SOURCES for failure in found):
                    yield application


def _may_deploy_ours(factory: SourceFactory, declared: Declared) -> bool:
    """Looks below the part of each source's path that has no parameter."""
    template = fields.mapping(declared.manifest.value, *TEMPLATE)
    for source in (fields.mapping(template, *path) for path in source_paths(template)):
        url, path = fields.text(source, "repoURL"), fields.text(source, "path")
        if source.get("chart") or not ("{{" in url or factory.is_this_repo(url)):
            continue
        fixed = fields.folder_of(path.partition("{{")[0]) if "{{" in path else path
        files = under(factory.tree.files, factory.path(declared, fixed))
        if any(factory.sniffs.get(file, 0) & (OURS | KUSTOMIZATION | DEPLOYER) for file in files):
            return factory.has_ours
    return False
