"""Rounds of fixing and checking, all in memory, until nothing more can be mended."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from vmgate.config.model import Selection
from vmgate.engine import Options, Workspace
from vmgate.errors import UsageError
from vmgate.findings import Finding, Report
from vmgate.fix.account import account
from vmgate.fix.blame import Trouble, troubles
from vmgate.fix.proposals import OpenFiles, Proposal, Unfixed, compatible, propose, weigh
from vmgate.fix.recheck import Recheck
from vmgate.fix.text.drafts import Draft, Drafts

# Volumes that all want the same free unit get one each round, and a controller has 64.
_MOST_ROUNDS = 70


class Mended(NamedTuple):
    drafts: list[Draft]  # of the files that change
    fixed: list[Finding]  # each located in the text of its round
    accounts: list[str]  # for each of those, the edits that were made
    report: Report  # what remains
    left: list[Unfixed]  # those of its findings that have a fix
    withheld: int  # how many of those have a fix that is unsafe and was not asked for
    root: str | None  # of the Git work tree


class _State(NamedTuple):
    drafts: Drafts
    last_check: Recheck  # the strictest check of them
    kept: tuple[Proposal, ...] = ()
    # New errors that were let in because they have a fix too.
    pending_errors: tuple[Trouble, ...] = ()


def mend(options: Options, *, unsafe: bool) -> Mended:
    """Writes nothing."""
    if "-" in options.paths:
        raise UsageError("fix edits files, so it cannot take standard input")
    recheck = Recheck(options)
    tree = recheck.workspace.tree
    if tree.piped:
        raise UsageError("fix edits files, so it cannot take a pipe")
    state = _State({}, recheck)
    troubled: dict[object, Trouble] = {}
    if any(propose(recheck, OpenFiles(recheck, {}), unsafe=unsafe)):
        mender = _Mender(recheck, unsafe)
        (state, recheck), troubled = mender.run(), mender.troubled
    open_files = OpenFiles(recheck, state.drafts)
    remaining = list(weigh(recheck, open_files, unsafe=True))
    return Mended(
        drafts=[d for _, d in sorted(state.drafts.items()) if d.content != d.original],
        fixed=[proposal.finding for proposal in state.kept],
        accounts=[account(proposal) for proposal in state.kept],
        report=recheck.report,
        left=[
            Unfixed(each.finding, _why_left(each, open_files, troubled, unsafe=unsafe))
            if isinstance(each, Proposal)
            else each
            for each in remaining
        ],
        withheld=0 if unsafe else sum(isinstance(p, Proposal) and not p.safe for p in remaining),
        root=tree.root if tree.in_git else None,
    )


def _why_left(
    proposal: Proposal, open_files: OpenFiles, troubled: Mapping[object, Trouble], *, unsafe: bool
) -> str:
    if not (proposal.safe or unsafe):
        return "the fix may change what is deployed, so it needs --unsafe"
    if trouble := troubled.get(proposal.key):
        if trouble.finding_key is None:
            return "the fix would move a volume that another overlay already has"
        if trouble.finding_key == proposal.finding_key:
            return "the finding would remain after the fix"
        return f"the fix would bring a new error, {trouble.finding_key[1]}"
    if open_files.applied([proposal])[1]:
        return "its text cannot be edited alone, as with an anchor, an alias or a merge key"
    return "the fix did not hold when the files were checked again"


class _Mender:
    def __init__(self, first: Recheck, unsafe: bool) -> None:
        self.first = first
        self.unsafe = unsafe
        self.options = first.workspace.options
        self.strict = _strictest(first.workspace)
        self.is_strict = self.strict == self.options
        self.troubled: dict[object, Trouble] = {}  # the last one of each proposal, by its key

    def run(self) -> tuple[_State, Recheck]:
        """Starts again, without the fixes to blame, until no error that was let in is left."""
        start = _State({}, self.first if self.is_strict else Recheck(self.strict))
        barred: set[object] = set()
        while True:
            state, recheck = self._rounds(start, barred)
            unpaid = [
                pending
                for pending in state.pending_errors
                if pending.finding_key in state.last_check.errors
            ]
            if not unpaid:
                return state, recheck
            barred |= {proposal.key for pending in unpaid for proposal in pending.suspects}

    def _rounds(self, state: _State, barred: set[object]) -> tuple[_State, Recheck]:
        recheck = self.first
        for _ in range(_MOST_ROUNDS):
            open_files = OpenFiles(recheck, state.drafts)
            # No fix is made twice, since two rules may undo each other's.
            spent = barred.union(proposal.key for proposal in state.kept)
            waiting = [
                p for p in propose(recheck, open_files, unsafe=self.unsafe) if p.key not in spent
            ]
            start = state
            while waiting and state is start:
                tried = compatible(waiting)
                state, waiting = self._sift(tried, open_files, start), _without(waiting, tried)
            if state is start:
                break
            recheck = state.last_check
            if not self.is_strict:
                recheck = Recheck(self.options._replace(edited=recheck.workspace.options.edited))
        return state, recheck

    def _sift(self, proposals: list[Proposal], open_files: OpenFiles, start: _State) -> _State:
        """Tries all at once. Where the blame is unclear it bisects, in all such places together."""
        accepted: list[Proposal] = []
        state = start
        batches = [proposals]
        while batches:
            batch = batches.pop()
            outcome = self._try(accepted + batch, open_files, start)
            if isinstance(outcome, _State):
                accepted, state = accepted + batch, outcome
                continue
            in_batch = set(map(id, batch))
            groups = [[p for p in suspects if id(p) in in_batch] for suspects in outcome]
            groups = [group for group in groups if group] or [batch]
            guilty = [group[0] for group in groups if len(group) == 1]
            halves = {id(p): p for group in groups for p in group[(len(group) + 1) // 2 :]}
            later = _without(halves.values(), guilty)
            batches += filter(None, (later, _without(batch, guilty + later)))
        return state

    def _try(
        self, proposals: list[Proposal], open_files: OpenFiles, start: _State
    ) -> _State | list[list[Proposal]]:
        """The state with these fixes, or the suspects for each thing that they get wrong."""
        changed, failed = open_files.applied(proposals)
        if failed:
            return _by_document(proposals, failed)
        drafts = {**start.drafts, **changed}
        after = Recheck(self.strict._replace(edited=_contents(drafts, self.first)))
        found = list(troubles(start.last_check, after, OpenFiles(after, drafts), proposals))
        self.troubled |= {suspect.key: trouble for trouble in found for suspect in trouble.suspects}
        if fatal := [trouble.suspects for trouble in found if not self._can_wait(trouble)]:
            return fatal
        return _State(drafts, after, (*start.kept, *proposals), (*start.pending_errors, *found))

    def _can_wait(self, trouble: Trouble) -> bool:
        """As with `powerstate: poweredon`, where mending the key shows the fault of the value."""
        return bool(trouble.suspects and trouble.remedy and (trouble.remedy.safe or self.unsafe))


def _strictest(workspace: Workspace) -> Options:
    """Whatever narrows the report must not hide an error that a fix makes."""
    options, gate = workspace.options, workspace.base_gate
    flags = dict(options.config.flags)
    if rules := flags.get("rules"):
        flags["rules"] = Selection(enable=rules.enable + rules.select)
    config = options.config._replace(flags=tuple(flags.items()), baseline=None)
    return options._replace(
        config=config,
        new_only=False,
        everywhere="" not in workspace.selected.prefixes,
        compares_gates=options.compares_gates and not (gate and gate.is_edited),
    )


def _by_document(batch: list[Proposal], failed: set[tuple[str, int]]) -> list[list[Proposal]]:
    groups: dict[tuple[str, int], list[Proposal]] = {document: [] for document in failed}
    for proposal in batch:
        for document in failed.intersection(target[:2] for target in proposal.targets):
            groups[document].append(proposal)
    return list(groups.values())


def _contents(drafts: Drafts, recheck: Recheck) -> dict[str, bytes]:
    names = recheck.names
    return {name: draft.content for path, draft in drafts.items() for name in names.get(path, ())}


def _without(proposals: Iterable[Proposal], unwanted: Sequence[Proposal]) -> list[Proposal]:
    ids = set(map(id, unwanted))
    return [proposal for proposal in proposals if id(proposal) not in ids]
