"""Reading a mission's file, and each mistake that one can have."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from calthbot.core.data import data_folder
from calthbot.core.files import ContentError
from calthbot.core.source import Source
from calthbot.games.hulk.content.missions import load, load_pack, shipped, with_packs
from calthbot.games.hulk.rules.turns import opening
from .sample import MISSION, edited

MODELS = '["sergeant", "flamer-marine"]'
SQUARES, AIM, TURNS, BLIPS = '"C1 B1"', 'aim = "burn"', "turns = 8", "a_turn = 1"
CHAOS = (TURNS, 'edition = "chaos"')
HIVE = (TURNS, 'edition = "hive"', BLIPS, "", 'square = "L3"', 'square = "L3"\nagainst = [1]')
SECOND_SQUAD = '[[squads]]\nname = "B"\nsquares = "{}"\nfacing = "east"\nmodels = ["{}"]\n[blips]'


def dreadnought(*weapons):
    return f'[{{ kind = "dreadnought", weapons = {list(weapons)} }}]'


def mistakes(text, reader=load):
    with pytest.raises(ContentError) as caught:
        reader(text)
    return caught.value.problems


@pytest.mark.parametrize(
    "path", sorted((data_folder() / "hulk").glob("*.toml")), ids=lambda p: p.stem
)
def test_the_missions_that_ship_pass_every_check(path):
    content = load(path.read_text("utf-8"))
    assert content == shipped()[content.scenario.id]


def test_a_mission_is_read_as_it_is_written():
    content = load(MISSION)
    mission = content.scenario
    assert (mission.id, mission.turns, mission.first_blips) == ("boarding", 8, ("1", "G3"))
    assert (mission.entries[0].facing, mission.map.ladders) == ("north", (("H3", "J3"),))
    pieces = {piece.square: piece.kind for piece in opening(content).pieces.values()}
    assert pieces == {"C1": "sergeant", "B1": "flamer-marine", "K1": "purestrain"}


def test_case_spacing_and_a_phones_punctuation_make_no_difference():
    sloppy = edited(
        *(SQUARES, '["c1", "b1"]', '"F1-H3"', '"f1 \u2013 h3"', '"L3"', '" l3"', '"G3"', '"g3"'),
        *(MODELS, '["Sergeant", "Flamer Marine"]', '"purestrain"', '"Genestealer"'),
        *('facing = "east"', "Facing = \u201cEast\u201d", TURNS, 'turns = "8"', ". . . .", "…."),
    )
    assert load(sloppy) == load(MISSION)


def test_the_example_in_the_docs_is_a_sound_pack():
    page = (Path(__file__).parents[4] / "docs" / "missions.md").read_text("utf-8")
    assert load_pack(re.findall(r"(?s)```toml\n(.*?)```", page)[0], []).scenario.id == "boarding"


def test_a_map_alone_is_valid_but_cannot_be_a_pack():
    text = 'game = "hulk"\n[map]\ngrid = ". + ."'
    assert load(text).scenario.map.rows == (".+.",)
    assert mistakes(text, lambda text: load_pack(text, [])) == (
        "squads: a map alone cannot be played. Add squads, blips and an objective.",
    )


MISTAKES = [
    ("turnz: this key is not known. Did you mean 'turns'?", TURNS, "turnz = 8"),
    ("turns: write a whole number from 1 to 40, not 'ten'", TURNS, 'turns = "ten"'),
    ("turns: write a whole number from 1 to 40, not 400", TURNS, "turns = 400"),
    ("line 4: this is not valid TOML", TURNS, "turns = eight"),
    ("game: 'calth' is not this game", '"hulk"', '"calth"'),
    ("id: a number is one of Calth's", '"boarding"', "7"),
    ("id: a mission needs this key", 'id = "boarding"', ""),
    ("name: shorten this to 40", "The Boarding", "x" * 41),
    ("edition: 'hiv' is not one of the choices. Did you mean 'hive'?", TURNS, 'edition = "hiv"'),
    ("advice.marine: this key is not known", TURNS, 'advice = { marine = "Run" }'),
    ("map.grid: row 2 has 11 signs, and others have 12", ". . # # # .", ". . # # ."),
    ("map.grid: 'D' at E1 is not a sign", "+", "D"),
    ("map.grid: a map has at most 100 columns", "+", "." * 100),
    ("map.rooms.Nest: H3-F1 does not run from top left. Write F1-H3", "F1-H3", "H3-F1"),
    ("map.rooms.Nest: ZZZ9999 is off the map, which ends at L3", "F1-H3", "F1-ZZZ9999"),
    ("map.rooms.Nest: '3F' is not a square", "F1-H3", "3F"),
    ("map.rooms.Nest: A3-E3 is all wall", "F1-H3", "A3-E3"),
    ("map.rooms.Nest: name some squares", "F1-H3", ""),
    ("map.rooms.Nest: this names more squares than the map has", "F1-H3", "A1-L3 " * 99),
    ("map.rooms.Den: G1 is also in map.rooms.Nest", '"F1-H3"', '"F1-H3"\nDen = "G1"'),
    ("map.sections.2: B1 is also in map.sections.1", "ladders", 'sections = ["B1", "B1"]\nladders'),
    ("map.levels: L1 is on no level", "J1-L3", "J1-K3"),
    ("map.levels: two levels touch at G1 and H1", "A1-H3", "A1-G3 H3", "J1-L3", "H1 H2 J1-L3"),
    ("map.ladders: H3 and A1 are on one level", '"J3"]]', '"A1"], ["H2", "J3"]]'),
    ("map.ladders: E1 has a door", '[["H3"', '[["E1"'),
    ("map.ladders: J3 has another ladder", '"J3"]]', '"J3"], ["A1", "J3"]]'),
    ("map.ladders.1: a ladder has two ends", ', "J3"]]', "]]"),
    ("squads.1.facing: this key is missing", 'facing = "east"', ""),
    ("squads.1: give its `models`", f"models = {MODELS}", ""),
    ("squads.1.squares: C2 is a wall", SQUARES, '"C1 C2"'),
    ("squads.1.squares: C1 is named twice", SQUARES, '"C1 C1"'),
    ("squads.1.squares: this gives 1 square for the 2 models", SQUARES, '"C1"'),
    ("squads.1.squares: E1 is taken by a door", SQUARES, '"C1 E1"'),
    ("squads.1.squares: K1 is taken by lurkers.1", SQUARES, '"C1 K1"'),
    ("squads.2.squares: B1 is taken by squads.1", "[blips]", SECOND_SQUAD.format("B1", "captain")),
    ("squads.1.seat: 'lower-5' is not a seat", SQUARES, f'{SQUARES}\nseat = "lower-5"'),
    ("squads.1.sheets: 'spare' is not a sheet", SQUARES, f'{SQUARES}\nsheets = ["spare"]'),
    ("squads.1.models.1: 'sergant' is not a fighter. Did you mean 'sergeant'?", "geant", "gant"),
    ("squads.1.models.1: magus is not one of the marines side", '"sergeant"', '"magus"'),
    ("squads.1.models.1.kind: this key is missing", '"sergeant"', '""'),
    ("squads.1.models.1: this should be a table", '"sergeant"', "5"),
    (
        "squads: there is only one Chaplain",
        "sergeant",
        "chaplain",
        "[blips]",
        SECOND_SQUAD.format("A1", "chaplain"),
    ),
    (
        "squads.1.models.1.weapons: 'lascannon' is not a weapon",
        '"sergeant"',
        '{ kind = "sergeant", weapons = ["lascannon"] }',
    ),
    (
        "squads.1.models.1.weapons: sergeant cannot carry reaper",
        '"sergeant"',
        '{ kind = "sergeant", weapons = ["reaper"] }',
    ),
    (
        "squads.1.models.1.weapons: heavy-flamer is given twice",
        *CHAOS,
        SQUARES,
        '"A1"',
        MODELS,
        dreadnought("heavy-flamer", "heavy-flamer"),
    ),
    (
        "squads.1.squares: a Dreadnought at C1 needs all of C1-D2",
        *CHAOS,
        MODELS,
        dreadnought("heavy-flamer"),
    ),
    (
        "sheets.spare: no squad has this",
        "[blips]",
        '[sheets.spare]\nname = "S"\nmodels = ["captain"]\n[blips]',
    ),
    (
        "objectives.1: no Marine has a flamer to burn it with the sheet spare",
        "[blips]",
        '[sheets.spare]\nname = "S"\nmodels = ["captain"]\n[blips]',
        SQUARES,
        f'{SQUARES}\nsheets = ["spare"]',
    ),
    ("entries.1.square: G2 has no wall to come in through", '"L3"', '"G2"'),
    ("entries.1.square: name one square, not 2", '"L3"', '"L2-L3"'),
    ("entries.1.facing: no wall is behind it", '"L3"', '"L3"\nfacing = "south"'),
    (
        "entries.2.id: K1 would be taken for a square",
        '"L3"',
        '"L3"\n[[entries]]\nid = "K1"\nsquare = "L2"',
    ),
    ("entries.2.id: this is drawn", '"L3"', '"L3"\n[[entries]]\nid = "north"\nsquare = "L2"'),
    ("entries: 2 have the id 1", '"L3"', '"L3"\n[[entries]]\nid = 1\nsquare = "L2"'),
    ("entries.1.square: no way leads from L3 to a Marine", 'ladders = [["H3", "J3"]]', ""),
    ("entries.1.against: this is only for", '"L3"', '"L3"\nagainst = [1]'),
    ("entries: none is `against` squad 1", *HIVE[:4]),
    ("lurkers.1.model: captain is not one of the cult side", '"purestrain"', '"captain"'),
    ("lurkers.1.model.weapons: hybrid carries one gun", '"purestrain"', '"hybrid"'),
    ("blips.first: D1 is in a Marine's sight", '"G3"', '"D1"'),
    ("blips.first: A2 is in a Marine's sight or next to one", '"G3"', '"A2"'),
    ("blips.first: '2' is not a square or an entry", "first = [1", "first = [2"),
    ("blips.first: entry 1 holds 3 blips, not 4", "first = [1", "first = [1, 1, 1, 1"),
    ("blips.stack: 'Z' is not a kind of blip", BLIPS, "stack = { Z = 3, 1 = 2 }"),
    ("blips.stack: it needs 2 to 40 blips, not 1", BLIPS, "stack = { 1 = 1 }"),
    ("blips.kinds.X: none of these is in", BLIPS, 'kinds = { X = ["aberrant"] }'),
    ("blips.kinds.1: a blip holds 1 to 6 models", BLIPS, "kinds = { 1 = [] }"),
    ("blips.a_turn: the Hive has its own blips", *HIVE[:2], *HIVE[4:]),
    ("blips.a_turn: new blips need", '[[entries]]\nsquare = "L3"', "", "first = [1, ", "first = ["),
    ("objectives: the Marines need at least one", AIM, f"{AIM}\nrequired = false"),
    ("objectives.1: no Marine has a flamer", "flamer-marine", "terminator"),
    ("objectives.1.needs: there are only 2 Marines", AIM, 'aim = "exit"\nneeds = 3'),
    ("objectives.1.square: no Marine can get to G2", "+", "#", '"L3"', '"A2"'),
    ("objectives.1.id: g1 would be taken for a model", AIM, f'{AIM}\nid = "g1"'),
    ("objectives.1.platform: only a console or a regulator", AIM, f'{AIM}\nplatform = "F1"'),
    (
        "objectives.1.platform: it needs A2 to be in one of",
        *HIVE,
        '"G2"',
        '"A2"',
        AIM,
        'aim = "console"\nplatform = "F1"',
    ),
]


@pytest.mark.parametrize("case", MISTAKES, ids=lambda case: case[0][:40])
def test_one_mistake_gets_one_line_that_names_its_place(case):
    expected, *edits = case
    (line,) = mistakes(edited(*edits))
    assert line.startswith(expected)


def test_all_mistakes_are_listed_at_once():
    text = edited(TURNS, "turnz = 8", "geant", "gant", '"L3"', '"G2"', "F1-H3", "H3-F1", AIM, "")
    assert {line.partition(":")[0] for line in mistakes(text)} == {
        *("turnz", "squads.1.models.1", "entries.1.square", "map.rooms.Nest", "objectives.1.aim")
    }


def test_a_great_hall_or_a_maze_of_doors_is_refused_for_its_cost():
    text = re.sub(r'(?s)grid = """.*\[map.rooms\]', 'grid = """{}"""\n[map.rooms]', MISSION)
    assert "over 200 squares are in view" in mistakes(text.format(("." * 20 + "\n") * 20))[0]
    assert "over 12 doors are near" in mistakes(text.format(("." * 8 + "++++\n") * 4))[0]


def test_a_missions_words_stay_text():
    loud = "@everyone **[x](https://e.com)** <@1>"
    text = edited("The Boarding", loud, "Burn the nest.", loud, "Nest =", '"`<@1>`" =')
    mission = load(text).scenario
    for words in (mission.name, mission.briefing, mission.map.rooms[0].name):
        assert not re.search(r"@everyone|[*\[<`]|://", words)
    assert "@everyone" not in mistakes(edited('"sergeant"', '"@everyone"', "F1-H3", loud))[0]


def test_a_pack_may_not_take_anothers_id_or_name():
    taken = edited("boarding", "hulk-2", TURNS, "guided = true")
    lines = mistakes(taken, lambda text: load_pack(text, [MISSION]))
    assert [line.partition(":")[0] for line in lines] == ["id", "name", "guided"]


def test_packs_add_their_missions_and_one_that_no_longer_reads_is_left_out():
    missions = with_packs([edited(TURNS, "turnz = 8", "boarding", "old"), MISSION])
    assert list(missions) == [*shipped(), "boarding"]
    assert missions["boarding"].scenario.source is Source.PACK


def test_a_damaged_file_is_read_or_refused_and_never_crashes():
    rng, junk = (
        random.Random(1),
        ["0", "-1", '""', "[]", "{}", "[[]]", "true", '"A1"', "[{}]", "1.5"],
    )
    values, read = [*re.finditer(r'"[^"\n]+"|\b\d+$|(?<== )\[.*', MISSION, re.MULTILINE)], 0
    for _ in range(150):
        one, other = sorted(rng.sample(values, 2), key=re.Match.start)
        parts = MISSION[: one.start()], MISSION[one.end() : other.start()], MISSION[other.end() :]
        with suppress(ContentError):
            read += bool(opening(load(rng.choice(junk).join(parts))))
    assert 0 < read < 150


def test_squads_are_limited_in_all_as_well_as_each():
    ten = SECOND_SQUAD.format("A1", "x").replace('"x"', '{ kind = "terminator", count = 10 }')
    text = edited("[blips]", ten.removesuffix("[blips]") * 4 + "[blips]")
    assert any("36 models between them, not 42" in line for line in mistakes(text))
