"""The manual's links lead somewhere, and so do the code's mentions of its pages."""

import re

from tests.support.site import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def links(page):
    """Each link within the project, as a file and an anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_leads_to_a_file_and_to_one_heading():
    broken = [
        f"{page.name} → {path.name}#{anchor}"
        for page in PAGES
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchors(path).count(anchor) != 1)
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {path for path, _anchor in links(PAGES[0])}
    assert [page.name for page in PAGES[1:] if page not in linked] == []


def test_the_pages_that_the_code_mentions_exist(settings):
    files = [
        path
        for folder in (*settings.OWN_APPS, "benchmarks", "deploy", "templates")
        for path in (ROOT / folder).rglob("*.*")
        if path.suffix in (".py", ".js", ".html", ".po", ".conf")
        and "node_modules" not in path.parts
    ]
    mentioned = {
        page for path in files for page in re.findall(r"docs/[\w-]+\.md", path.read_text("utf-8"))
    }
    assert "docs/protocol.md" in mentioned
    assert [page for page in mentioned if not (ROOT / page).exists()] == []
