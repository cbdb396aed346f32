import re

import pytest

from refcompanion import folders
from refcompanion.engine.command_bar import interpret
from refcompanion.ui.manual import anchor
from tests.support import Table

DOCS = folders.shipped("docs")
PAGES = [*sorted(DOCS.glob("*.md")), DOCS.parent / "README.md"]


def prose(page):
    return re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in links(page):
        name, _, wanted = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if wanted:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert wanted in map(anchor, headings), link


def test_the_index_lists_every_page():
    assert {page.name for page in DOCS.glob("*.md")} - set(links(DOCS / "index.md")) == {"index.md"}


def test_each_line_in_the_referee_s_guide_means_one_thing(trafalgar):
    guide = (DOCS / "referee.md").read_text(encoding="utf-8")
    lines = re.findall(r"^\| `([^`]+)` \|", guide, re.MULTILINE)
    trafalgar.do("roll d6")
    verbs = {interpret(trafalgar.view().offers, line).verb for line in lines}
    assert {"chance_cards.play", "casualties.sink", "undo"} < verbs


def test_the_first_page_s_lines_can_be_typed_one_after_another(trafalgar):
    lines = re.findall(r"`([^`]+)`", (DOCS / "club-night.md").read_text(encoding="utf-8"))
    assert len(lines) > 3 and all(map(trafalgar.do, lines))


@pytest.mark.parametrize("page", ["records.md", "the-turn.md"])
def test_the_lines_for_any_rules_can_be_typed_one_after_another(page):
    table, guide = Table.of("crossroads"), (DOCS / page).read_text(encoding="utf-8")
    lines = re.findall(r"^\| `([^`]+)` \|", guide, re.MULTILINE)
    assert len(lines) > 10 and all(map(table.do, lines))
