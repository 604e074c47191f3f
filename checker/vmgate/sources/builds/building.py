"""Builds an overlay or a chart, and says what it means when that does not work."""

import os

from vmgate import fields
from vmgate.findings import Fault, Location, NotChecked
from vmgate.sources.builds import helm, kustomize
from vmgate.sources.builds.programs import BuildFailed, MissingProgram, NotBuilt
from vmgate.sources.model import FileFault, Loaded, Source
from vmgate.sources.reading.finishing import finish
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.tree.files import Tree


def build(source: Source, tree: Tree) -> Loaded:
    builds, key = tree.builds_of(source.inputs), repr(source)
    if key not in builds:
        builds[key] = _build(source, tree)
    return builds[key]


def _build(source: Source, tree: Tree) -> Loaded:
    recipe = source.recipe or {}
    parsed, tool = ParsedFiles(tree), recipe["tool"]
    what = f"the {'chart' if tool == 'helm' else 'overlay'} {source.path or '.'}"
    try:
        loaded, text = (helm if tool == "helm" else kustomize).render(source, parsed)
        return finish(loaded._replace(inputs=source.inputs), source, text)
    except NotBuilt as obstacle:
        why, fault, place = str(obstacle), None, None
    except MissingProgram:
        why, fault, place = f"`{tool}` is not installed", None, None
        if os.environ.get("CI", "").lower() not in ("", "0", "false"):
            fault = Fault("build-failed", (), f"cannot build {what}: {why}", f"install `{tool}`")
    except BuildFailed as failure:
        why, place = f"`{tool}` cannot build it: {failure}", failure.location
        fault = Fault("build-failed", (), f"`{tool}` cannot build {what}: {failure}")
        if recipe.get("partial"):  # the values that are not in the repo may well mend it
            fault = None
    unbuilt = Loaded(inputs=source.inputs, incomplete=True)
    # A file that a deployer cannot parse is an error whatever it holds.
    if fault is None or (recipe.get("context_only") and not (place and source.unit.deployer)):
        return unbuilt._replace(not_checked=(NotChecked(what, why),))
    fault = fault._replace(stage="read")
    return unbuilt._replace(faults=(FileFault(fault, place or _top_of(source, parsed)),))


def _top_of(source: Source, parsed: ParsedFiles) -> Location:
    recipe = source.recipe or {}
    chart = fields.joined(source.path, "Chart.yaml") if recipe["tool"] == "helm" else None
    if file := chart or parsed.kustomization_in(source.path):
        return parsed.origin(file).locate(())
    return (parsed.declaration(recipe) or parsed.origin(source.inputs[0])).locate(())
