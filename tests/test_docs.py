"""The docs describe today's product."""

import os
import re
from pathlib import Path

import pytest

from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.cli import main
from calthbot.dice.notation import read
from calthbot.games.calth.content import library
from tests import rulebook
from tests.released.public_names import public_names

pytestmark = pytest.mark.shipped_maps

ROOT = Path(__file__).parents[1]


def doc(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_rules_page_is_what_the_data_says():
    if os.environ.get("CALTHBOT_REWRITE"):
        (ROOT / "docs" / "rules.md").write_text(rulebook.page(), "utf-8")
    assert doc("rules.md") == rulebook.page(), "run `make fixtures`"


def test_every_ruling_has_a_test():
    source = "".join(
        path.read_text("utf-8")
        for path in (ROOT / "tests" / "games" / "calth" / "rules").glob("*.py")
    )
    tested = {int(number) for number in re.findall(r"def test_ruling_(\d+)", source)}
    assert tested == set(range(1, len(library.glossary().rulings) + 1))


def test_every_command_and_setting_is_documented():
    pages = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    commands = [command.qualified_name for command in create_bot().tree.walk_commands()]
    assert [name for name in commands if f"`/{name}" not in pages] == []
    settings = [f"CALTHBOT_{name.upper()}" for name in Settings.model_fields if name != "token"]
    assert [name for name in settings if name not in doc("hosting.md")] == []


def test_every_roll_in_the_dice_tables_can_be_read():
    rows = re.findall(r"^\| `.*", doc("dice.md").partition("## /attack")[0], re.MULTILINE)
    forms = [code for code in "".join(rows).split("`")[1::2] if re.search(r"d\d", code)]
    assert len(forms) > 30 and all(read(form).pools for form in forms)


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for link in re.findall(r'(?:\]\(|src=")(?!http|#)([^)"#]+)', page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"


def test_the_example_map_is_valid(tmp_path, capsys):
    (tmp_path / "map.toml").write_text(re.search(r"```toml\n(.*?)```", doc("data.md"), re.S)[1])
    main(["check", "map.toml"])
    assert "13 hexes, 1 door, 1 barricade, 1 obstruction, 1 zone" in capsys.readouterr().out


def test_the_names_listed_as_public_exist():
    assert public_names()["calthbot.table.session:Session.apply"] == ["self", "user", "answer"]
