"""Compares two checks, and says which fixes may be to blame for what went wrong."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from vmgate.engine import check_context
from vmgate.findings import Finding, Fix, Stage
from vmgate.fix.proposals import OpenFiles, Proposal, touched
from vmgate.fix.recheck import FindingKey, Owner, Recheck
from vmgate.fix.targets import field_at
from vmgate.fix.volumes import moves_a_volume
from vmgate.values import FieldPath

_STAGES = get_args(Stage)


class Trouble(NamedTuple):
    """A finding that stayed in spite of its fix, a new error, or a volume that moved."""

    finding_key: FindingKey | None
    suspects: list[Proposal]  # the fixes nearest to it; none if its object had no fix
    remedy: Fix | None = None  # of a new error


def troubles(
    before: Recheck, after: Recheck, open_files: OpenFiles, applied: Sequence[Proposal]
) -> Iterator[Trouble]:
    """`open_files` has the files as `after` saw them."""
    yield from _moves_elsewhere(before, after, applied)
    by_owner = _by_owner(before, applied)
    for proposal in applied:
        if after.counts[proposal.finding_key] >= max(before.counts[proposal.finding_key], 1):
            yield Trouble(proposal.finding_key, [proposal])
    for finding_key, errors in after.errors.items():
        if len(errors) <= len(before.errors.get(finding_key, ())):
            continue
        own = by_owner.get(finding_key[0], [])
        for error in errors:
            causes = [proposal for proposal in own if _involves(error, proposal, after, open_files)]
            if causes or not any(_hid(proposal, error, before) for proposal in own):
                yield Trouble(finding_key, causes or own, error.fix)


def _by_owner(before: Recheck, applied: Sequence[Proposal]) -> dict[Owner, list[Proposal]]:
    """A fix also belongs to the other objects that are made from the same text."""
    by_owner = defaultdict(list)
    for proposal in applied:
        by_owner[proposal.finding_key[0]].append(proposal)
    by_spot = {before.spot(proposal.finding): proposal for proposal in applied}
    for finding in before.report.findings:
        if finding.fix and (shared := by_spot.get(before.spot(finding))):
            own = by_owner[before.owner(finding)]
            if not any(other.targets == shared.targets for other in own):
                own.append(shared)
    return by_owner


def _moves_elsewhere(
    before: Recheck, after: Recheck, applied: Sequence[Proposal]
) -> Iterator[Trouble]:
    """A volume that is new to one overlay may be old to another that has the same base."""
    by_file = defaultdict(list)
    for proposal in applied:
        if any("volumes" in path for edit in proposal.edits for path in touched(edit)):
            for file in {target.file for target in proposal.targets}:
                by_file[file].append(proposal)
    for file, suspects in by_file.items():
        if len(before.readers[file]) == 1 and not before.readers[file][0].is_built:
            continue
        fixed = {(source.unit, source.file): source for source in after.readers.get(file, ())}
        for source in before.readers[file]:
            twin = fixed.get((source.unit, source.file))
            for position, manifest in enumerate(twin.load().manifests if twin else ()):
                if position < len(source.entries) and moves_a_volume(
                    before.context_at(source, position), manifest.value
                ):
                    yield Trouble(None, suspects)


def _involves(error: Finding, proposal: Proposal, after: Recheck, open_files: OpenFiles) -> bool:
    """Whether the error is at a field that the fix touched, or points to one."""
    for edit in proposal.edits:
        # What changes the deployment answers for its whole volume, interface or other item.
        items = [end for end, step in enumerate(edit.path, 1) if isinstance(step, int)]
        paths = touched(edit) if proposal.safe or not items else [edit.path[: items[-1]]]
        if any(_overlap(error.path, path) for path in paths):
            return True
    for _, location in error.related:
        draft = open_files.open(after.in_tree(location.file))
        field = field_at(draft, location) if draft else None
        if field and any(
            field[:2] == target[:2] and _overlap(field.path, path)
            for target in proposal.targets
            for path in touched(target.edit)
        ):
            return True
    return False


def _hid(proposal: Proposal, error: Finding, before: Recheck) -> bool:
    """Whether the fault that was fixed kept the first check from getting as far as the error."""
    fixed = proposal.finding
    if fixed.stage == "advice":
        return False
    if _STAGES.index(fixed.stage) < _STAGES.index(error.stage) and error.stage != "advice":
        return True
    for known in before.errors.get(proposal.finding_key, ())[:1]:
        context = before.context(known)
        verdict = check_context(context) if context else None
        return verdict is not None and verdict.replay is None  # it could not even be decoded
    return False


def _overlap(one: FieldPath, other: FieldPath) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))
