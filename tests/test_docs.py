"""The docs' links lead somewhere, and the README leads to every page."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
DOCS = sorted(ROOT.glob("docs/*.md"))


def links(page):
    """Each link within the repository, as a file and an anchor, which may be empty."""
    for target in re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8")):
        if "://" not in target:
            name, _, anchor = target.partition("#")
            yield (page.parent / (name or page.name)).resolve(), anchor


def anchors(page):
    """GitHub drops a heading's punctuation, and joins its words with hyphens."""
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in links(page):
        assert file.is_file()
        assert not anchor or anchor in anchors(file)


def test_the_readme_leads_to_every_page():
    assert set(DOCS) <= {file for file, _ in links(ROOT / "README.md")}


def test_every_module_that_a_page_names_exists():
    modules = [file for package in ("bot", "render", "solvers") for file in (ROOT / package).rglob("*.py")]
    for page in DOCS:
        for name in re.findall(r"`([\w/]+\.py)`", page.read_text("utf-8")):
            assert any(module.match(name) for module in modules), f"{page.name} names {name}"
