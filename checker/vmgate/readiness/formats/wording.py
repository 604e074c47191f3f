"""What the text and the Markdown report say in the same words."""

from collections.abc import Iterator, Sequence

from vmgate.findings import Finding
from vmgate.readiness.model import Cause, Effect, Readiness, When
from vmgate.report import wording
from vmgate.spelling import count, series

EFFECTS: dict[Effect, str] = {
    "refused": "Starts to be refused",
    "stops": "Stops working",
    "refused-anew": "Keeps working, but fails if it is created anew",
    "advice": "New advice",
    "deprecated": "Becomes deprecated",
    "admitted": "Stops being refused",
}
TIMES: dict[When, str] = {"before": "Before the upgrade", "after": "After the upgrade"}


def title(readiness: Readiness) -> str:
    if not readiness.upgraded:
        return f"Nothing to upgrade to {readiness.release}"
    return f"Upgrade from {series(list(readiness.upgraded))} to {readiness.release}"


def consequence(cause: Cause) -> str:
    """Returns an empty text where the heading says it all."""
    first = cause.findings[0]
    if cause.effect == "refused":
        return "After the upgrade an apply is refused, even of the unchanged manifest."
    if cause.effect == "stops" and first.stage == "first-update":
        return "The new operator's update of the VM is refused, so it stops configuring the VM."
    if cause.effect == "stops":
        return "Once the VM is off, the zone's policy keeps it from starting."
    if cause.effect == "refused-anew":
        return "A create is refused." if first.stage == "apply" else wording.consequence(first)
    return ""


def detail(cause: Cause, finding: Finding) -> str:
    return "" if finding.message == cause.message else f": {finding.message}"


def affected_objects(findings: Sequence[Finding]) -> str:
    """Names the objects that one line affects."""
    subjects = list(dict.fromkeys(filter(None, (finding.subject for finding in findings))))
    return wording.named(subjects[0]) if len(subjects) == 1 else count(len(subjects), "object")


def first_step_after(readiness: Readiness) -> str:
    return (
        f'set `target: "{readiness.release}"` in the config, take any snapshot again,'
        " and run `vmgate check`"
    )


def summary(readiness: Readiness) -> str:
    return "; ".join(_summary(readiness))


def _summary(readiness: Readiness) -> Iterator[str]:
    total, broken = sum(readiness.upgraded.values()), readiness.affected("error")
    if broken:
        yield f"the upgrade breaks {broken:,} of {count(total, 'object')}"
    elif readiness.affected("warning"):
        yield f"of {count(total, 'object')}, none is certain to break"
    elif total:
        yield f"the upgrade breaks none of {count(total, 'object')}"
    elif not readiness.left_out:
        yield "there is no object of VM Operator here"
    if warned := readiness.affected("warning"):
        yield f"{count(warned, 'object')} with a warning"
    for release, objects in readiness.left_out.items():
        yield f"{count(objects, 'object')} already on {release}"
    if readiness.not_checked:
        yield f"{count(len(readiness.not_checked), 'thing')} not checked"
    if readiness.suppressed:
        yield f"{count(readiness.suppressed, 'finding')} suppressed"
