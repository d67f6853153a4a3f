"""The manual's links lead somewhere, and so do the product's links to the manual."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *MANUAL], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_in_it(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_links_to_every_page():
    assert MANUAL
    assert {page.resolve() for page in MANUAL} <= {page for page, _ in links(ROOT / "README.md")}


def test_every_page_that_the_source_names_exists():
    folders = "accounts benchmarks clubs deploy games notifications rentparty static templates"
    files = [file for folder in folders.split() for file in (ROOT / folder).rglob("*")]
    texts = [file.read_bytes() for file in files if file.is_file() and file.suffix != ".pyc"]
    named = {name.decode() for text in texts for name in re.findall(rb"docs/([a-z-]+\.md)", text)}
    assert "settings.md" in named
    assert named <= {page.name for page in MANUAL}


def test_the_readme_has_the_section_that_a_lobby_sends_its_host_to():
    lobby = (ROOT / "templates/games/lobby.html").read_text(encoding="utf-8")
    (heading,) = re.findall(r"“([^”]+)” in the README", lobby)
    assert f"## {heading}\n" in prose(ROOT / "README.md")
