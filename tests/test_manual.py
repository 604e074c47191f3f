"""The links of the README and the manual lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *ROOT.glob("docs/**/*.md"), *ROOT.glob("tests/**/README.md")]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Returns the file and the anchor of each link that stays in the repo."""
    targets = re.findall(
        r"(?<!\\)\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))
    )
    parts = (target.partition("#") for target in targets)
    return [(page.parent / path if path else page, anchor) for path, _, anchor in parts]


def anchors(page):
    """Returns the anchors that GitHub makes of the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_has_its_file_and_its_heading():
    found = [(page, *link) for page in PAGES for link in links(page)]
    assert found
    broken = [
        f"{page}: {file}#{anchor}"
        for page, file, anchor in found
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert set(ROOT.glob("docs/*.md")) - {file for file, _ in links(README)} == set()
