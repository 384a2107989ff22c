"""A reader can reach every page of the manual, and every link in it leads somewhere."""

import re
from pathlib import Path

TOP = Path(__file__).parents[1]
README = TOP / "README.md"
PAGES = sorted((TOP / "docs").rglob("*.md"))


def links(page):
    """Each link or picture that stays within the project, as its file and its anchor."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8")):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name} links to {file.name}#{anchor}"
        for page in (README, TOP / "CHANGELOG.md", *PAGES)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {file for file, _ in links(README)}
    assert [page.name for page in PAGES if page.resolve() not in linked] == []
