"""`draw`, `check`, `sight` and `selfplay`, given Space Hulk's missions and files."""

import json
from pathlib import Path

import pytest
from PIL import Image

from tests.cli.test_cli import failure, output
from .content.sample import MISSION, edited

VECTORS = json.loads((Path(__file__).parents[2] / "vectors" / "hulk-sight.json").read_text())
MAP = 'Game = "hulk"\n[map]\ngrid = """\n# # . # #\n. . + . .\n# # . # #\n"""\n'


@pytest.fixture
def file(tmp_path):
    def write(text, name="mission.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("number", range(len(VECTORS)))
def test_sight_gives_the_exact_answers(capsys, file, number):
    case = VECTORS[number]
    looking = [case["from"], "--facing", case["facing"], "--occupied", *case["occupied"]]
    seen = output(capsys, "sight", file(case["map"]), *looking, "--json")
    assert json.loads(seen) == case["expected"]


def test_sight_reaches_another_level_only_at_a_ladders_end(capsys, file):
    seen = json.loads(output(capsys, "sight", file(MISSION), "h3", "--facing", "East", "--json"))
    assert (seen["J3"], seen["J2"]["range"]) == ({"sight": "clear", "range": 1}, None)


def test_a_map_alone_is_checked_and_drawn(capsys, file, tmp_path):
    facts = json.loads(output(capsys, "check", file(MAP), "--json"))
    assert (facts["valid"], facts["playable"], facts["squares"]) == (True, False, 7)
    output(capsys, "draw", file(MAP), "-o", tmp_path / "map.png")
    assert Image.open(tmp_path / "map.png").format == "PNG"


@pytest.mark.parametrize("typed", ["Hulk.", "\uff48\uff55\uff4c\uff4b"])
def test_the_games_name_is_read_as_it_is_typed(capsys, file, typed):
    assert "7 squares" in output(capsys, "check", file(MAP.replace("hulk", typed)))


@pytest.mark.parametrize("text", [MAP, MISSION], ids=["map", "mission"])
def test_a_file_that_does_not_name_its_game_is_told_that_first(capsys, file, text):
    told, *_ = failure(capsys, "check", file(text.partition("\n")[2])).splitlines()
    assert 'begins with game = "hulk"' in told


def test_a_mission_is_named_by_its_id_or_its_name(capsys, file, tmp_path):
    assert output(capsys, "check", "hulk-1") == output(capsys, "check", "first contact")
    assert "Valid: The Boarding" in output(capsys, "check", "boarding", "--pack", file(MISSION))
    output(capsys, "draw", "hulk-1", "-o", tmp_path / "board.png")
    assert Image.open(tmp_path / "board.png").format == "PNG"


def test_selfplay_is_seeded_and_counts_every_game(capsys, file):
    short = file(edited("turns = 8", "turns = 2"))
    arguments = ["selfplay", "--pack", short, "--games", 2, "--marines", "recruit"]
    told = output(capsys, *arguments, "--json")
    wins = json.loads(told)["wins"]
    assert (list(wins), sum(wins.values())) == (["marines", "genestealers", "draw"], 2)
    assert output(capsys, *arguments, "--json") == told
    assert "Marines (recruit)" in output(capsys, *arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "hulk-9"], "Choose hulk-1, hulk-2"),
        (["selfplay", "--scenario", "mine.toml"], "Write --pack mine.toml"),
        (["check", "hulk.toml"], "hulk.toml: cannot be read"),
        (["sight", "hulk-1", "A1"], "A1 is a wall or off the map"),
        (["sight", "hulk-1", "C3", "--occupied", "3C"], "'3C' is not a square"),
        (["sight", "hulk-1", "C3", "--scenario", "2"], "leave out --scenario"),
        (["sight", "1", "C3", "--facing", "north"], "--facing is for hulk"),
        (["selfplay", "--scenario", "hulk-1", "--ultramarines", "recruit"], "is for calth"),
        (["selfplay", "--scenario", "hulk-1", "--marines", "captain"], "invalid choice"),
    ],
)
def test_bad_input_names_its_cause(capsys, arguments, cause):
    assert cause in failure(capsys, *arguments)


def test_each_mistake_in_a_file_gets_a_line(capsys, file):
    path = file(edited("turns", "turnz", '"C1 B1"', '"C1 C2"'))
    assert failure(capsys, "check", path).splitlines() == [
        f"calthbot: {path}: turnz: this key is not known. Did you mean 'turns'?",
        f"calthbot: {path}: squads.1.squares: C2 is a wall.",
    ]
    calths = file("[pack]", "calth.toml")
    assert 'game = "hulk"' in failure(capsys, "selfplay", "--scenario", "hulk-1", "--pack", calths)
