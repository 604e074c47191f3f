"""Writes docs/rules/ from the source. With --check, only says whether it is current."""

import argparse
import inspect
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from vmgate.releases import BEHAVIOURS, RELEASES
from vmgate.rules import Rule, bundled
from vmgate.rules.files import manual
from vmgate.rules.functions import FUNCTIONS

FOLDER = Path(__file__).parent / "rules"
NOTICE = "<!-- Generated from the rules and their functions by `python docs/rule_reference.py`. -->"


def pages() -> dict[str, str]:
    areas: dict[str, list[Rule]] = {}
    for rule in sorted(bundled().values(), key=lambda rule: (rule.area, rule.id)):
        areas.setdefault(rule.area, []).append(rule)
    blocks = {f"{area}.md": area_page(area, rules) for area, rules in areas.items()}
    blocks["README.md"] = index(areas)
    blocks["functions.md"] = functions_page()
    blocks["behaviours.md"] = behaviours_page()
    return {name: "\n\n".join([NOTICE, *page]) + "\n" for name, page in blocks.items()}


def index(areas: dict[str, list[Rule]]) -> Iterator[str]:
    yield "# Rule reference"
    yield (
        "`vmgate explain RULE` shows a rule with a failing and a passing example."
        " [Findings](../findings.md) tells how to select, re-grade or ignore one."
        " [Functions](functions.md) and [behaviours](behaviours.md) have pages of their own."
        " The severity is the rule's own: a finding that rests on a guess is never an error."
    )
    rows = ["| Area | Errors | Warnings | Infos | Of these, opt-in |", "|---|--:|--:|--:|--:|"]
    for area, rules in areas.items():
        severities = Counter(rule.severity for rule in rules)
        cells = [severities["error"], severities["warning"], severities["info"]]
        cells.append(sum(rule.opt_in for rule in rules))
        rows.append(f"| [{area}]({area}.md) | {' | '.join(map(str, cells))} |")
    yield "\n".join(rows)


def area_page(area: str, rules: list[Rule]) -> Iterator[str]:
    yield f"# Rules: {area}"
    for rule in rules:
        yield f"## {rule.id}"
        yield prose(f"{rule.summary} {rule.reason}")
        traits = "; ".join([rule.severity.capitalize(), *manual.conditions(rule)])
        items = [f"Remedy: {prose(rule.remedy)}"]
        items += [f"Parameter `{name}`: `{json.dumps(v)}`" for name, v in rule.params.items()]
        items.append(f"{traits}. [Source and examples](../../{rule.file})")
        yield "\n".join(f"- {item}" for item in items)


def functions_page() -> Iterator[str]:
    yield "# Functions"
    yield (
        "A rule can call each of these as `f(a, b)` or as `a.f(b)`. Those that"
        " [Writing rules](../writing-rules.md#functions) lists keep working from release to"
        " release. The others serve the bundled rules and may change."
    )
    rows = ["| Function | Meaning |", "|---|---|"]
    for name, function in sorted(FUNCTIONS.items()):
        owner = "vm" if function.__qualname__.startswith("VMFacts") else "cluster"
        parameters = [owner if p == "self" else p for p in inspect.signature(function).parameters]
        rows.append(f"| `{name}({', '.join(parameters)})` | {prose(function.__doc__ or '')} |")
    yield "\n".join(rows)


def behaviours_page() -> Iterator[str]:
    yield "# Behaviours"
    yield "These are the ways in which the [releases](../targets.md) differ, apart from features."
    rows = ["| Behaviour | Meaning | Releases |", "|---|---|---|"]
    for name, meaning in sorted(BEHAVIOURS.items()):
        releases = [each for each, release in RELEASES.items() if name in release.preset.behaviours]
        rows.append(f"| `{name}` | {prose(meaning)} | {', '.join(releases)} |")
    yield "\n".join(rows)


def prose(text: str) -> str:
    """A rule's text has code spans and no other markup."""
    return re.sub(
        r"(`[^`]*`)|[\\*_<\[]",
        lambda match: match[1] or f"\\{match[0]}",
        manual.one_line(text).strip(),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    wanted = pages()
    present = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.md")}
    outdated = sorted(name for name in wanted | present if wanted.get(name) != present.get(name))
    if check and outdated:
        print(f"not current: {', '.join(outdated)}; run `python docs/rule_reference.py`")
        return 1
    for name in outdated:
        if name in wanted:
            (FOLDER / name).write_text(wanted[name], encoding="utf-8", newline="\n")
        else:
            (FOLDER / name).unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
