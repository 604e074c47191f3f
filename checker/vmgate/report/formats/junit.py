"""JUnit XML: a test case for each object, which fails if one of its findings fails the run."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from vmgate.findings import Finding, Report, Subject
from vmgate.report import Style, Threshold, wording
from vmgate.report.escaping import visible
from vmgate.report.paths import from_root, rooted


class _Case(NamedTuple):
    file: str
    subject: Subject | None  # None: the file as a whole


def render(report: Report, style: Style) -> str:
    cases = [*_checked(report, style.threshold), *_left_out(report, style.threshold)]
    _make_names_unique(cases)
    totals = {
        "name": "vmgate",
        "tests": str(len(cases)),
        "failures": str(sum(case.find("failure") is not None for case in cases)),
        "errors": "0",
        "skipped": str(sum(case.find("skipped") is not None for case in cases)),
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals)
    suite.extend(cases)
    if compared := wording.compared_with(report.targets, report.base):
        SubElement(suite, "system-out").text = "; ".join(compared)
    indent(root)
    # ASCII with character references is right whatever the encoding of the stream.
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root).decode("ascii")}\n'


def _checked(report: Report, threshold: Threshold) -> Iterator[Element]:
    respell = from_root()
    findings: dict[_Case, list[Finding]] = {
        _Case(respell(checked.file), checked.subject): [] for checked in report.objects
    }
    # A finding may lie in a patch or a values file, away from its object.
    homes: dict[Subject | None, list[_Case]] = {}
    for case in findings:
        homes.setdefault(case.subject, []).append(case)
    for finding in rooted(report.findings):
        candidates = homes.get(finding.subject, []) if finding.subject else []
        own = _Case(finding.location.file, finding.subject)
        findings.setdefault(candidates[0] if len(candidates) == 1 else own, []).append(finding)

    for (file, subject), found in findings.items():
        path = visible(file)
        name = wording.named(subject) if subject else "file"
        element = Element("testcase", classname=path, name=name, file=path)
        if failing := [finding for finding in found if threshold.stops(finding)]:
            headline = {"message": visible(failing[0].message), "type": visible(failing[0].rule)}
            SubElement(element, "failure", headline).text = _told(failing)
        if passing := [finding for finding in found if not threshold.stops(finding)]:
            SubElement(element, "system-out").text = _told(passing)
        yield element


def _left_out(report: Report, threshold: Threshold) -> Iterator[Element]:
    for unchecked, objects in report.not_checked:
        element = Element("testcase", classname="not checked", name=visible(unchecked.what))
        tag = "failure" if threshold.not_checked else "skipped"
        SubElement(element, tag, message=visible(unchecked.why)).text = wording.unchecked(
            unchecked, objects
        )
        yield element
    for file, why in report.skipped_files:
        element = Element("testcase", classname="skipped", name=visible(file))
        SubElement(element, "skipped", message=visible(why))
        yield element


def _told(findings: list[Finding]) -> str:
    return "\n\n".join(
        "\n".join(
            [
                f"{finding.severity}[{visible(finding.rule)}]: {visible(finding.message)}",
                f"at {wording.place(finding.location)}",
                *wording.details(finding),
            ]
        )
        for finding in findings
    )


def _make_names_unique(cases: list[Element]) -> None:
    """GitLab drops a case that has the name of an earlier one."""
    seen: Counter[tuple[str, str]] = Counter()
    for case in cases:
        key = case.attrib["classname"], case.attrib["name"]
        seen[key] += 1
        if seen[key] > 1:
            case.attrib["name"] += f" ({seen[key]})"
