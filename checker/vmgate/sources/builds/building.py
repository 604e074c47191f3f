"""Builds an overlay or a chart. A failure becomes a fault, or is listed as not checked."""

import os
import re

from vmgate import fields
from vmgate.findings import Fault, Location, NotChecked
from vmgate.sources.builds import helm, kustomize
from vmgate.sources.builds.limits import require_inline_within_limits, require_within_limits
from vmgate.sources.builds.programs import BuildFailed, MissingProgram, NotBuilt
from vmgate.sources.model import FileFault, Loaded, Source
from vmgate.sources.reading.finishing import finish
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.recipes import HelmRecipe, Recipe
from vmgate.sources.tree.files import Tree


def build(source: Source, tree: Tree) -> Loaded:
    builds, key = tree.builds_of(source.inputs), repr(source)
    if key not in builds:
        builds[key] = _build(source, tree)
    return builds[key]


def _build(source: Source, tree: Tree) -> Loaded:
    recipe, parsed = source.recipe, ParsedFiles(tree)
    assert recipe is not None
    tool, noun = ("helm", "chart") if isinstance(recipe, HelmRecipe) else ("kustomize", "overlay")
    what = f"the {noun} {source.path or '.'}"
    try:
        if isinstance(recipe, HelmRecipe):
            require_within_limits(_parsed_by_helm(source, recipe), parsed)
            for values in recipe.values:
                if isinstance(values.inline, str):
                    require_inline_within_limits(values.inline, parsed)
            loaded, text = helm.render(source, recipe, parsed)
        else:
            loaded, text = kustomize.render(source, recipe, parsed)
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
        # The values that are not in the repo may well mend it.
        if isinstance(recipe, HelmRecipe) and recipe.partial:
            fault = None
    unbuilt = Loaded(inputs=source.inputs, incomplete=True)
    # A file that a deployer cannot parse is an error whatever it holds.
    if fault is None or (source.holds == "context" and not (place and source.unit.deployer)):
        return unbuilt._replace(not_checked=(NotChecked(what, why),))
    fault = fault._replace(stage="read")
    return unbuilt._replace(faults=(FileFault(fault, place or _top_of(source, recipe, parsed)),))


def _parsed_by_helm(source: Source, recipe: HelmRecipe) -> list[str]:
    """A chart's other files may hold anything."""
    own = re.compile(r"(?:^|/)(?:Chart|values|templates/.*)\.ya?ml$")
    return [*filter(own.search, source.inputs), *(each.file for each in recipe.values if each.file)]


def _top_of(source: Source, recipe: Recipe, parsed: ParsedFiles) -> Location:
    if isinstance(recipe, HelmRecipe):
        origin = parsed.origin(fields.joined(source.path, "Chart.yaml"))
    elif file := parsed.kustomization_in(source.path):
        origin = parsed.origin(file)
    elif recipe.declaration:
        origin = parsed.origin_of(recipe.declaration)
    else:
        origin = parsed.origin(source.inputs[0])
    return origin.locate(())
