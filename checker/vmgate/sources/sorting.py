"""Sorts a tree that has overlays, charts or deployers. Each file ends up read, built or skipped."""

from collections.abc import Callable

from vmgate import fields
from vmgate.findings import Skipped
from vmgate.sources.factory import Applied, SourceFactory, consumed_files, top_file
from vmgate.sources.model import Discovered, FileFault, Source, Unit
from vmgate.sources.packs.recognise import pack_for
from vmgate.sources.recipes import HelmRecipe, KustomizeRecipe
from vmgate.sources.sniffing import CHART, DEPLOYER, KUSTOMIZATION, OURS, PACK, combined


def sort_tree(factory: SourceFactory) -> Discovered:
    builds, parts = _standalone_builds(factory)
    loose = [factory.source(path, Unit()) for path in factory.tree.files if path not in parts]
    deployments: list[Applied] = []
    if combined(factory.sniffs) & DEPLOYER:
        from vmgate.sources.deployers.follow import follow_deployers

        deployments = follow_deployers(factory, [*builds, *loose])

    sources = [
        source
        for deployment in deployments
        for source in deployment.sources
        if _is_wanted(factory, source)
    ]
    consumed = {path for source in sources for path in consumed_files(source)}
    left_out = {
        path: why for deployment in deployments for path, why in deployment.passed_over.items()
    }
    sources += [b for b in builds if top_file(b) not in consumed and top_file(b) not in left_out]
    consumed.update(path for source in sources for path in consumed_files(source))

    skipped, unlisted = [], []
    around = _surroundings(factory, sources)
    overlays = {fields.folder_of(p) for p in parts if factory.sniffs.get(p, 0) & KUSTOMIZATION}
    for source in loose:
        path = source.path
        if path in consumed:
            continue
        why = left_out.get(path)
        if not why and overlays and _is_leftover(path, overlays):
            why = "no kustomization lists it"
        if factory.sniffs[path] & OURS and (reason := why or around(path)):
            unlisted.append(Skipped(path, reason))
        if why and path not in factory.tree.selected.files:
            skipped.append(Skipped(path, why))
        else:
            sources.append(source)
    unused = "part of a component or chart that nothing uses"
    unused_parts = parts.difference(consumed, *(source.inputs for source in sources))
    skipped += [Skipped(p, left_out.get(p, unused)) for p in unused_parts if factory.is_included(p)]

    unread = _pack_files(factory) - {source.path for source in sources}
    sources += [factory.source(path, Unit()) for path in sorted(unread)]
    skipped = [entry for entry in skipped if entry.file not in unread]

    unneeded = [source for source in sources if source.holds == "neither"]
    skipped += [Skipped(top_file(source), "builds none of our kinds") for source in unneeded]
    faults = [fault for deployment in deployments for fault in deployment.faults]
    faults += [
        fault for source in sources if source.inputs for fault in _own_files(factory, source)
    ]
    return Discovered(
        tuple(s for s in sources if s.holds != "neither"),
        tuple(dict.fromkeys(faults)),
        tuple(
            dict.fromkeys(
                [
                    *factory.not_checked,
                    *(
                        unchecked
                        for deployment in deployments
                        for unchecked in deployment.not_checked
                    ),
                ]
            )
        ),
        tuple(sorted(set(skipped))),
        factory.incomplete,
        tuple(unneeded),
        tuple(factory.owners.values()),
        left_out=tuple(entry for entry in unlisted if "plugin" not in entry.why),
    )


def _standalone_builds(factory: SourceFactory) -> tuple[list[Source], set[str]]:
    """Returns the overlays and charts that no other includes, and the files of all of them."""
    charts, overlays = [], []
    parts: set[str] = set()
    special = [
        (p, f) for p in factory.tree.files if (f := factory.sniffs[p]) & (CHART | KUSTOMIZATION)
    ]
    for path, flags in special:
        folder = fields.folder_of(path)
        unit = Unit(name=folder or ".")
        if flags & CHART:
            # Nothing says which values it is meant for, so what it leaves blank is unknown.
            source = factory.chart(factory.source(folder, unit), HelmRecipe(partial=True))
            if fields.text(factory.value(path), "type") != "library":
                charts.append(source)
        elif path == factory.kustomization_in(folder):
            source = factory.overlay(factory.source(folder, unit), KustomizeRecipe())
            if fields.text(factory.value(path), "kind") != "Component":
                overlays.append(source)
        else:
            continue
        parts.update(consumed_files(source))
    candidates = [*charts, *overlays]
    inner = {
        path for source in candidates for path in consumed_files(source) if path != top_file(source)
    }
    builds = [source for source in candidates if top_file(source) not in inner]
    covered = {path for source in builds for path in consumed_files(source)}
    for source in overlays:  # any overlay left is in a cycle, which the build will report
        if top_file(source) not in covered:
            builds.append(source)
            covered.update(source.inputs)
    return builds, parts


def _pack_files(factory: SourceFactory) -> set[str]:
    """Returns the pack files outside charts.

    They are checked whether or not an overlay lists them.
    """
    sniffs = factory.sniffs.items()
    charts = tuple(path.removesuffix("Chart.yaml") for path, flags in sniffs if flags & CHART)
    flagged = (path for path, flags in sniffs if flags & PACK and not path.startswith(charts))
    return {path for path in flagged if pack_for(path, factory.stream(path))}


def _is_wanted(factory: SourceFactory, source: Source) -> bool:
    """False for a build whose folder is excluded."""
    return not source.inputs or factory.is_included(top_file(source))


def _surroundings(factory: SourceFactory, sources: list[Source]) -> Callable[[str], str]:
    """Tells why a loose file is not deployed, if its neighbours are."""
    listed = {
        fields.folder_of(path)
        for source in sources
        if isinstance(source.recipe, KustomizeRecipe)
        for path in source.inputs
        if factory.sniffs.get(path, 0) & OURS and path.startswith(f"{source.path}/".lstrip("/"))
    }
    applications = {
        fields.folder_of(source.path): source.unit.name
        for source in sources
        if source.unit.deployer == "argocd" and not source.recipe
    }

    def why(path: str) -> str:
        if (folder := fields.folder_of(path)) in listed:
            return "no kustomization lists it"
        while folder := fields.folder_of(folder):
            if name := applications.get(folder):
                return f'the Application "{name}" reads {folder} without `recurse`'
        return ""

    return why


def _is_leftover(path: str, overlays: set[str]) -> bool:
    """An unlisted file beside a kustomization is never deployment, and is often an old patch."""
    folder = fields.folder_of(path)
    above, patches, _ = f"{folder}/".rpartition("patches/")
    return folder in overlays or (bool(patches) and fields.folder_of(above) in overlays)


def _own_files(factory: SourceFactory, build: Source) -> list[FileFault]:
    if isinstance(build.recipe, HelmRecipe):
        templates = fields.joined(build.path, "templates/")
        read = [path for path in build.inputs if path.startswith(f"{templates}/")]
    elif build.recipe and any(factory.tree.filter.is_own(path) for path in build.inputs):
        read = factory.closure(build.path, build.recipe).resources
    else:
        return []
    by = f"the build of {build.path or '.'}"
    return [
        f for path in read if not factory.is_included(path) for f in factory.picked_up(path, by)
    ]
