"""The built-in games have one shape, and so do their pages."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = sorted(path.parent for path in (ROOT / "src/rulebound/games").glob("*/game.py"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_folder_has_each_part_that_the_architecture_lists(folder):
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    table = text.split("## A game's folder")[1].split("\n## ")[0]
    parts = re.findall(r"`([^`]+)`", " ".join(re.findall(r"^\|([^|]+)", table, re.M)))
    assert parts
    assert [part for part in parts if not (folder / part).exists()] == []


def test_the_games_pages_have_the_same_sections_in_the_same_order():
    pages = [ROOT / "docs" / f"{folder.name.replace('_', '-')}.md" for folder in FOLDERS]
    sections = {tuple(re.findall(r"^## (.*)", page.read_text("utf-8"), re.M)) for page in pages}
    assert len(sections) == 1
