"""The upgrade report for a pull request, a ticket or a job summary."""

from collections.abc import Callable, Iterator, Sequence

from vmgate.findings import Location
from vmgate.readiness.formats import wording
from vmgate.readiness.model import Cause, Readiness, When
from vmgate.report.formats.markdown import code, literal, prose
from vmgate.report.paths import from_root
from vmgate.report.wording import named, not_checked_lines, place

_MOST_ITEMS = 50  # in one list
_BUDGET = 60_000  # characters; GitHub refuses a comment of more than 65,536

Place = Callable[[Location], str]


def render(readiness: Readiness, color: bool) -> str:
    respell = from_root()

    def at(location: Location) -> str:
        return code(place(location._replace(file=respell(location.file))))

    title = f"### vmgate: {wording.title(readiness)}"
    blocks = [title, f"**{wording.summary(readiness)}**", *map(prose, readiness.notes)]
    for effect, heading in wording.EFFECTS.items():
        if causes := [cause for cause in readiness.causes if cause.effect == effect]:
            blocks += [f"#### {heading}", *("\n".join(_cause(cause, at)) for cause in causes)]
    for when, heading in wording.TIMES.items():
        if steps := list(_steps(readiness, when, at)):
            blocks += [f"#### {heading}", "\n".join(steps)]
    if entries := list(map(prose, not_checked_lines(readiness.not_checked))):
        blocks += ["#### Not checked", "\n".join(_items(entries))]
    text = "\n\n".join(blocks) + "\n"
    if len(text) <= _BUDGET:
        return text
    return text[: text.rindex("\n", 0, _BUDGET)] + "\n\nThe rest is not shown, for length.\n"


def _items(items: Sequence[str], indent: str = "") -> Iterator[str]:
    yield from (f"{indent}- {item}" for item in items[:_MOST_ITEMS])
    if len(items) > _MOST_ITEMS:
        yield f"{indent}- and {len(items) - _MOST_ITEMS:,} more, which the other formats list"


def _cause(cause: Cause, at: Place) -> Iterator[str]:
    yield f"**{cause.severity}** {code(cause.rule)}: {literal(cause.message)}"
    if consequence := wording.consequence(cause):
        yield from ("", literal(consequence))
    for assumption in cause.assumes:
        yield from ("", f"Assumes: {prose(assumption)}")
    yield ""
    yield from _items(
        [
            f"{code(named(f.subject))} at {at(f.own_location)}{literal(wording.detail(cause, f))}"
            for f in cause.findings
            if f.subject
        ]
    )


def _steps(readiness: Readiness, when: When, at: Place) -> Iterator[str]:
    if when == "after" and readiness.upgraded:
        yield f"- [ ] {wording.first_step_after(readiness)}"
    for step in readiness.steps:
        if step.when == when:
            yield f"- [ ] {prose(step.action)}"
            places = [
                f"{at(line)} ({literal(wording.affected_objects(found))})"
                for line, found in step.places
            ]
            yield from _items(places, "  ")
