"""The upgrade report for a terminal."""

from collections.abc import Iterator

from vmgate.readiness.formats import wording
from vmgate.readiness.model import Cause, Readiness, When
from vmgate.report.escaping import shortened, visible
from vmgate.report.formats.text import Paint, painter
from vmgate.report.wording import named, not_checked_lines, place

_LONGEST_TEXT = 2000


def render(readiness: Readiness, color: bool) -> str:
    paint = painter(color)
    blocks = [[paint("strong", wording.title(readiness)), *map(_text, readiness.notes)]]
    for effect, heading in wording.EFFECTS.items():
        if causes := [cause for cause in readiness.causes if cause.effect == effect]:
            lines = (line for cause in causes for line in _cause(cause, paint))
            blocks.append([paint("strong", f"{heading}:"), *lines])
    for when, heading in wording.TIMES.items():
        if steps := list(_steps(readiness, when)):
            blocks.append([paint("strong", f"{heading}:"), *steps])
    if readiness.not_checked:
        entries = (f"  - {line}" for line in not_checked_lines(readiness.not_checked))
        blocks.append([paint("strong", "Not checked:"), *entries])
    role = next((s for s in ("error", "warning") if readiness.affected(s)), "clean")
    blocks.append([paint(role, wording.summary(readiness))])
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def _text(text: str) -> str:
    return visible(shortened(text.strip(), _LONGEST_TEXT))


def _cause(cause: Cause, paint: Paint) -> Iterator[str]:
    label = paint(cause.severity, f"{cause.severity}[{visible(cause.rule)}]")
    yield f"  {label}: {_text(cause.message)}"
    if consequence := wording.consequence(cause):
        yield f"    = {_text(consequence)}"
    for assumption in cause.assumes:
        yield f"    = assumes: {_text(assumption)}"
    for finding in cause.findings:
        assert finding.subject
        detail = _text(wording.detail(cause, finding))
        yield f"    - {named(finding.subject)} at {place(finding.own_location)}{detail}"


def _steps(readiness: Readiness, when: When) -> Iterator[str]:
    steps = [step for step in readiness.steps if step.when == when]
    first = 1
    if when == "after" and readiness.upgraded:
        yield f"  1. {wording.first_step_after(readiness)}"
        first = 2
    for number, step in enumerate(steps, first):
        yield f"  {number}. {_text(step.action)}"
        for location, findings in step.places:
            yield f"     --> {place(location)} ({wording.affected_objects(findings)})"
