"""Says what to change, and whether today's release takes that change."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from vmgate.apiserver.crds.catalog import bundled
from vmgate.apiserver.crds.discovery import preference
from vmgate.findings import Finding, Location, Subject
from vmgate.readiness.model import ReleaseDifference, UpgradeStep, When
from vmgate.rules import Rule

# The form that these ask for comes from the new schema, so today's may refuse it.
_NEW_FORMS = ("missing-field", "unsupported-value", "wrong-type")
# That comment tells `check` about a VM's history, and changes nothing in an upgrade.
_RECREATE_ADVICE = re.compile(r"[,;]?\s+or put `# vmgate: recreate`.*", re.DOTALL)


def steps_for(
    differences: Sequence[ReleaseDifference], release: str, rules: Mapping[str, Rule]
) -> tuple[UpgradeStep, ...]:
    places: dict[tuple[When, str, str], dict[Location, list[Finding]]] = {}
    for difference in differences:
        if difference.effect != "admitted":
            when, action = _step(difference, release, rules[difference.finding.rule])
            finding = difference.finding
            step = places.setdefault((when, finding.rule, action), defaultdict(list))
            step[finding.location].append(finding)
    steps = (
        UpgradeStep(*key, tuple((place, tuple(findings)) for place, findings in by_place.items()))
        for key, by_place in places.items()
    )
    return tuple(sorted(steps, key=lambda step: step.when == "after"))


def _step(difference: ReleaseDifference, release: str, rule: Rule) -> tuple[When, str]:
    effect, finding, today = difference
    advice = _RECREATE_ADVICE.sub("", finding.help.strip())
    later = _current_versions(finding.subject, release)
    if later and finding.rule == "unserved-version":
        if shared := [v for v in later if v in _current_versions(finding.subject, today)]:
            return "before", f"move to {shared[0]} with `vmgate migrate --to {shared[0]}`"
        return "after", f"rewrite it in {later[0]} at once; {today} does not serve that version"
    if later and effect == "deprecated":
        return "after", f"move to {later[0]} with `vmgate migrate`, once the target is {release}"
    if finding.rule == "unknown-field":
        # It is no typo, since today's release has the field.
        hint = "" if advice == rule.note.remedy.strip() else f" (for after the upgrade: {advice})"
        advice = f"remove the field, which {release} no longer has in this API version{hint}"
    if effect == "refused" and finding.rule in _NEW_FORMS:
        return "after", f"{advice}; do so at once, or earlier if {today} accepts the new form"
    if finding.fix and finding.fix.at_option:
        advice += f"; `vmgate fix --unsafe --target {release} --select {finding.rule}` does it"
    # What only a create meets can wait, and so can advice that is no error.
    is_urgent = effect in ("refused", "stops") or (effect, finding.severity) == ("advice", "error")
    return "before" if is_urgent else "after", advice


def _current_versions(subject: Subject | None, release: str) -> list[str]:
    """Returns the versions of the kind that are served and not deprecated, newest first."""
    kind = subject and bundled(release).kind(subject.api_version.partition("/")[0], subject.kind)
    versions = kind.versions.items() if kind else ()
    return sorted((name for name, version in versions if not version.deprecated), key=preference)
