"""The check stage: gives each context to its checker."""

import os
from collections.abc import Iterator

from vmgate.checkers import checker_for
from vmgate.context import Context, Request, Verdict
from vmgate.engine.contexts import contexts_in, removed_contexts
from vmgate.engine.dependents import dependents
from vmgate.engine.packs import related_sources
from vmgate.engine.results import Part
from vmgate.engine.workspace import Workspace
from vmgate.errors import Unknown, UsageError
from vmgate.findings import INTERNAL_ERROR, PLACEHOLDERS, Fault, NotChecked
from vmgate.inventory.sources import LoadedSource
from vmgate.supervisor.applying import prepare

Verdicts = Iterator[tuple[Context, Verdict | None]]


def sources_to_check(workspace: Workspace) -> list[LoadedSource]:
    selected = list(filter(workspace.is_selected, workspace.revision.sources))
    others = [*related_sources(workspace), *dependents(workspace, selected)]
    return [*selected, *dict.fromkeys(others)]


def check(workspace: Workspace, part: Part) -> Verdicts:
    for context in contexts_in(workspace, part):
        yield context, verdict_for(workspace, context)


def verdict_for(workspace: Workspace, context: Context) -> Verdict | None:
    """Checks a context on its target, and on the other releases if the target is an assumption."""
    verdict = check_context(context)
    if not (verdict and verdict.faults and context.settings.is_release_assumed):
        return verdict
    from vmgate.engine.other_releases import across_releases

    return across_releases(workspace, context, verdict, check_context)


def check_context(context: Context) -> Verdict | None:
    """Returns None if the manifest is of a kind that vmgate knows nothing about."""
    try:
        return checker_for(context.manifest.pack)(context)
    except Unknown as unknown:
        context.not_checked.add(NotChecked(unknown.what, unknown.why))
        return Verdict([])
    except UsageError:
        raise
    except Exception as error:  # one object must not hide the rest
        if context.manifest.placeholders:  # a string may stand where a mapping was expected
            context.not_checked.add(PLACEHOLDERS)
            return Verdict([])
        if os.environ.get("VMGATE_DEBUG"):
            raise
        message = f"vmgate failed on this object: {type(error).__name__}"
        return Verdict([Fault(INTERNAL_ERROR, (), message, stage="read")])


def check_removals(workspace: Workspace) -> Verdicts:
    """Runs the `removal` rules on the base's objects that the change does not keep."""
    for context in removed_contexts(workspace):
        if context.is_known and (manifest := prepare(context)).is_decodable:
            request = Request(context, manifest.defaulted, None, context.user)
            yield context, Verdict(context.rules.check_request("removal", request))
