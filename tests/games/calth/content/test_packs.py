"""Reading packs: what they can change, how people save them, and what is refused."""

import codecs
import json
import os
import random
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

from calthbot.cli import main
from calthbot.core.data import data_folder
from calthbot.core.files import ContentError
from calthbot.core.problems import suggestion
from calthbot.core.source import Source
from calthbot.games.calth.content import writing
from calthbot.games.calth.content.shelf import Pack, bare_map, built_in
from calthbot.games.calth.content.vocabulary import GLYPHS
from calthbot.games.calth.players.selfplay import LEVELS, play_out
from calthbot.games.calth.present.screens import packs
from calthbot.games.calth.rules.deck import Window
from calthbot.games.calth.rules.hexes import touching
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.position import Ending
from calthbot.games.calth.rules.setup import new_position
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.table.shelves import examine, tried
from render.glyphs import GLYPHS as DRAWN
from tests.packs import FIVE_LINES, SEVENTH

SCHEMA = Path(__file__).parents[4] / "docs" / "pack.schema.json"


def shelf(text, name="pack.toml"):
    return built_in().plus(Pack.read(text if isinstance(text, bytes) else text.encode(), name))


def mistakes(text):
    with pytest.raises(ContentError) as caught:
        tried(built_in(), Pack.read(text if isinstance(text, bytes) else text.encode(), "p.toml"))
    return str(caught.value)


def edited(*pairs):
    text = SEVENTH
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def test_five_lines_change_one_value_in_every_scenario_and_nothing_else():
    changed = shelf(FIVE_LINES)
    assert packs.changes(built_in(), changed) == ["Changes Terminator: armour 5 → 6"]
    for bundle in changed.scenarios.values():
        profile = bundle.content.profiles["terminator"]
        assert (profile.armour, profile.stamina, profile.source) == (6, 2, Source.PACK)
        assert bundle.content.packs == ("Our box",)
    assert built_in().content.profiles["terminator"].armour == 5
    assert "**Models:** 5 of 6" in packs.status_text(changed)


def test_house_numbers_locations_squad_options_and_whole_decks():
    cards = "".join(f'[cards.real-{n}]\nside = "word-bearers"\ntext = "?"\n' for n in range(12))
    content = shelf(f"""
        [pack]
        replace_decks = ["Word Bearers"]
        [profiles."Sor Gharax"]
        falls_at = 3
        locations = [{{ id = "legs", armour = 7 }}, {{ id = "hull", remove = true }}, {{ name = "Horns", armour = 1, stamina = 1 }}]
        [profiles.sergeant]
        initiative_dice = 0
        [squads.tactical]
        slots = [{{ id = "special", options = ["boltgun", "flamer", "meltagun", "Plasma Gun", "heavy flamer"] }}]
        [cards.foul-desecration]
        side = "word-bearers"
        text = "?"
        [cards.would-you-fire]
        side = "word-bearers"
        text = "?"
        {cards}""").content  # noqa: E501
    gharax = content.profiles["gharax"]
    assert gharax.falls_at == 3 and content.profiles["sergeant"].initiative_dice == 0
    assert [(at.id, at.armour) for at in gharax.locations][3:] == [
        ("legs", 7),
        ("helm", 4),
        ("horns", 1),
    ]
    assert content.squads["tactical"].slots[2].options[-2:] == (("plasma-gun",), ("heavy-flamer",))
    decks = {side: [c for c in content.cards.values() if c.side is side] for side in Side}
    assert [len(deck) for deck in decks.values()] == [17, 14]
    assert all(card.is_plain for card in decks[Side.WORD_BEARERS])


def test_a_pack_that_changes_one_scenario_is_named_only_there():
    changed = shelf('[scenarios.1]\nsight_limit = 4\n[scenarios.1.map]\nbarricades = "B2/C2"')
    first = changed.scenarios[1].content
    assert first.scenario.sight_limit == 4 and len(first.board.doors) == 3
    assert first.board.barricades == {("B2", "C2")} and first.packs == ("pack",)
    assert changed.scenarios[2] == built_in().scenarios[2]


@pytest.mark.parametrize("turn", range(0, 360, 60))
@pytest.mark.parametrize("at", ["G7", "H7"])
def test_a_board_keeps_its_shape_wherever_it_is_placed_and_turned(turn, at):
    text = f"""
        [boards.a]
        grid = ". r ~\\n. - ."
        barricades = ["A1/B1"]
        [map]
        boards = [{{ board = "A", at = "{at}", turn = {turn} }}]"""
    board = bare_map(Pack.read(text.encode(), "map.toml"))
    kinds = {
        kind: [hex for hex, t in board.terrain.items() if t == kind]
        for kind in ("open", "rubble", "abyss")
    }
    (rubble,), (abyss,) = kinds["rubble"], kinds["abyss"]
    assert board.barricades == {(at, rubble)} and abyss in touching(rubble)
    assert len(kinds["open"]) == 3 and set(kinds["open"]) <= set(touching(rubble))
    clockwise_from_south_east = {"G7": "H7 G8 F7 F6 G6 H6", "H7": "I8 H8 G8 G7 H6 I7"}
    assert rubble == clockwise_from_south_east[at].split()[turn // 60]


ACCENTED = edited(
    'name = "Apothecary"', 'name = "Apothécaire"', "An Apothecary has", "Théon's aide has"
)


def curly(text):
    return re.sub(r'"([^"\n]+)"', "\u201c\\1\u201d", text).replace("'", "\u2019")


def shouted(text):
    ids = r'(?m)^(\[[\w.-]+\]|\w[\w.-]* =)|"(?:[a-z-]+|[A-Z]\d(?:/[A-Z]\d)?)"'
    return re.sub(ids, lambda found: found[0].swapcase(), text).replace(
        '"NARTHECIUM"\nASSAULT', '"narthecium"\nASSAULT'
    )


SAVED = {
    "bom": codecs.BOM_UTF8 + ACCENTED.encode(),
    "crlf": ACCENTED.replace("\n", "\r\n").encode(),
    "utf-16": ACCENTED.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian, no mark": ACCENTED.encode("utf-16-be"),
    "windows-1252": ACCENTED.encode("cp1252"),
    "tabs and spaces": ACCENTED.replace(" = ", "\t=\t")
    .replace(". . . r", "\t.\t.\t.\tR")
    .replace("\n", " \t\n")
    .encode(),
    "letter case": shouted(ACCENTED).replace("= true", "= True").encode(),
    "curly quotes": curly(ACCENTED).encode(),
    "curly, in Notepad": curly(ACCENTED)
    .replace('"""\n.', "\u201c\u201d\u201d\n.")
    .encode("cp1252"),
    "decomposed accents": ACCENTED.replace("é", "e\u0301")
    .replace('squad = "apothecary"', 'squad = "apothécaire"')
    .encode(),
    "fenced": f"```toml\n{ACCENTED}```\n".encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_same_content(how):
    assert shelf(SAVED[how], "pack.toml.txt").scenarios == shelf(ACCENTED).scenarios


def test_every_mistake_is_listed_at_once_with_its_key_and_a_suggestion():
    found = mistakes(
        edited(
            *("stamina = 3", "stamina = 3\narmuor = 4"),
            *('"bolt-pistol", "n', '"bolt-pistle", "n'),
            *('when = "turn"', 'when = "trun"'),
            *('hexes = ["G1", "H1", "H2"]', 'hexes = ["G1"]'),
            *("[map]", '[map]\nobstructions = ["A1/C3"]'),
            *('hexes = ["H3", "H4"]', 'hexes = ["J1"]'),
            *("turn = 180 },", 'turn = 180 },\n{ board = "cell", at = "J1" },'),
            *(
                "[boards.ward]",
                '[boards.cell]\ngrid = "."\n[boards.spare]\ngrid = ". .\\n.\\n. ."\n[boards.ward]',
            ),
        )
    )
    for line in (
        "profiles.apothecary.armuor: this key is not known. Did you mean 'armour'?",
        (
            "profiles.apothecary.gear: 'bolt-pistle' is not a weapon or wargear. Did you mean "
            "'bolt-pistol'?"
        ),
        "cards.stimulants.when: 'trun' is not one of the choices. Did you mean",
        "boards.spare.grid: row 2 has 1 hexes, but row 1 has 2. Fill",
        "map.obstructions: A1 and C3 do not touch; A1 touches",
        "scenario.setup.1.zone: 'east' is too small for its force: it has 1 hex, and needs 2.",
        "scenario.rules.1.zone: 'lift' cannot be reached by the ultramarines. Clear a way",
        "scenario.aims.ultramarines.zones: 'lift' cannot be reached by the ultramarines.",
    ):
        assert line in found
    assert len(found.splitlines()) == 8


def test_slips_in_the_toml_itself_are_listed_by_line():
    found = mistakes('[profiles.veteran]\nname = Veteran\narmour = 3\nstamina 2\nbulk = "1')
    assert re.findall(r"line (\d)", found) == ["2", "4", "5"] and "Put text in straight" in found


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"#" * (256 * 1024 + 1), "over 256 kB"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        ("", "changes nothing"),
        ("a = " + "[" * 100_000, "10 deep"),
        ("a" + ".a" * 100_000 + " = 1", "10 deep"),
        ("format = " + "9" * 9000, "not valid TOML"),
        ("format = 2", "from 1 to 1"),
        ("[gear.boltgun]\nshoot = 1000000", "from 0 to 10"),
        (
            "[gear.boltgun]\nshoot = 10\n[gear.vexilla]\nshoot = 10\nkind = 'ranged'",
            "12 is the most",
        ),
        ("[profiles.veteran]\nstamina = 0", "from 1 to 12"),
        ("[profiles.sergeant]\ninitiative_dice = -3", "from 0 to 3"),
        ("[profiles.gharax]\nfalls_at = 7", "write 1 to 6"),
        ("[profiles.new]\nassault = 1", "profiles.new.stamina: this key is missing"),
        ("".join(f"[profiles.p{n}]\n" for n in range(41)), "at most 40"),
        (
            "".join(f"[cards.c{n}]\nside='ultramarines'\ntext=''\n" for n in range(14)),
            "replace_decks",
        ),
        (
            "[pack]\nreplace_decks = ['ultramarines']",
            "this deals 7 cards, and the ultramarines have 0",
        ),
        ("[cards.would-you-fire]\nremove = true", "'would-you-fire' is not a card"),
        ("[squads.tactical]\nmodels = 'veteran'", "the squad has only 1 model"),
        ("[scenarios.1.map]\ngrid = '" + ". " * 27 + "'", "at most 26 by 26"),
        ("[scenarios.8]\nname = 'New'", "A new scenario needs a map"),
        ("[scenarios.1]\nrules = []", "nothing ends the game"),
        ("include = '/etc/passwd'", "this key is not known"),
        (edited('at = "H4"', 'at = "B2"'), "past the left"),
        (edited('at = "H4"', 'at = "F4"'), "covers another board"),
        (edited("turn = 180", "turn = 90"), "write 0, 60"),
        (edited('choose = "friend"\n', ""), "needs a unit of its own side"),
        (edited(', winner = "ultramarines"', ""), "needs `winner`"),
        (edited('zone = "west"', 'zone = "east"'), "could not finish stage 2"),
    ],
    ids=lambda value: re.sub(r"\W+", " ", str(value)[:30]),
)
def test_what_is_refused(text, cause):
    assert cause in mistakes(text)


def test_a_packs_text_can_only_be_text():
    evil = "# **x** <@1> @everyone [a](https://b.c) discord.gg/d `e` ||f|| \\u202e\\n> g"
    text = shelf(edited("One of your units gains 1 TP.", evil)).content.cards["stimulants"].text
    assert not re.search(r"[*<>\[\]`|\n\u202e]|^#|@\w|://|discord\.", text) and "everyone" in text


def test_a_game_in_which_nobody_can_act_still_ends():
    asleep = edited(
        *('zone = "east" }', 'zone = "east", inactive = true }'),
        *('zone = "west" }', 'zone = "west", inactive = true }'),
        *('when = "round-end", round = 4,', 'when = "casualty", model = "sergeant",'),
    )
    content = shelf(asleep).scenarios[7].content
    play = Play(content, new_position(content))
    list(play_out(play, dict.fromkeys(Side, LEVELS["random"]), "seed"))
    assert play.game.position.outcome.ending is Ending.ROUND_LIMIT


def test_every_export_reads_back_unchanged_and_fits_the_schema():
    seventh = shelf(SEVENTH)
    for what in packs.exports(seventh, []).values():
        if what not in ("sheet", "schema"):
            data = packs.export(seventh, [], what).data
            assert data.count(b"\n# ") > 2
            assert packs.changes(seventh, seventh.plus(Pack.read(data, "x"))) == ["Changes nothing"]
            jsonschema.validate(tomllib.loads(data.decode()), writing.json_schema())


def test_the_published_schema_is_current_and_takes_our_own_files():
    if os.environ.get("CALTHBOT_REWRITE"):
        SCHEMA.write_text(packs.schema_text(), "utf-8")
    assert SCHEMA.read_text("utf-8") == packs.schema_text(), "run `make fixtures`"
    schema = json.loads(packs.schema_text())
    own = [data_folder() / f"{name}.toml" for name in ("gear", "models", "cards", "scenarios/4")]
    for text in (FIVE_LINES, SEVENTH, *(path.read_text("utf-8") for path in own)):
        jsonschema.validate(tomllib.loads(text), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"profiles": {"veteran": {"armor": 3}}}, schema)
    assert set(GLYPHS) <= set(DRAWN)


def mutated(value, rng, pool):
    """With one value, somewhere inside, swapped for another from the pool or taken away."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key = rng.choice(keys)
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.93:
        mutated(value[key], rng, pool)
    elif rng.random() < 0.25:
        del value[key]
    else:
        value[key] = rng.choice(pool.get(key if rng.random() < 0.8 else None) or pool[None])


def test_a_damaged_pack_is_refused_in_words_or_plays_to_its_end():
    sources = [
        SEVENTH,
        *(
            packs.export(built_in(), [], what).data.decode()
            for what in packs.exports(built_in(), []).values()
            if what not in ("sheet", "schema")
        ),
    ]
    pool = {None: [0, 1, 3, -1, "", "x", True, [], {}, ["A1"], [[]], 1.5]}

    def gather(value):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            gather(item) if isinstance(item, dict | list) else pool.setdefault(key, []).append(item)

    for text in sources:
        gather(tomllib.loads(text))
    valid, first = 0, int(os.environ.get("CALTHBOT_SEED", 0))
    for seed in range(first, first + (1500 if os.environ.get("CALTHBOT_SOAK") else 40)):
        rng = random.Random(seed)
        tables = tomllib.loads(rng.choice(sources))
        for _ in range(rng.randint(1, 3)):
            mutated(tables, rng, pool) if tables else None
        text = "\n".join(f"{key} = {writing._value(value)}" for key, value in tables.items())
        try:
            result = shelf(text)
        except ContentError as error:
            assert all(": " in problem for problem in error.problems), seed
            continue
        valid += 1
        content = result.scenarios[min(result.latest, default=rng.randint(1, 6))].content
        play = Play(content, new_position(content, 4))
        try:
            list(play_out(play, dict.fromkeys(Side, LEVELS["random"]), str(seed)))
        except Exception:
            assert "trial game" in mistakes(text), seed
    assert valid > 3


def test_the_command_line_checks_draws_and_plays_a_pack(tmp_path, capsys):
    (tmp_path / "run.toml").write_text(SEVENTH)
    (tmp_path / "box.txt").write_text(FIVE_LINES)
    main(["check", "run.toml"])
    assert "Adds Scenario 7: The Gene-seed Run" in capsys.readouterr().out
    main(["check", "box.txt", "--json"])
    assert json.loads(capsys.readouterr().out)["changes"] == ["Changes Terminator: armour 5 → 6"]
    pictures = set()
    for arguments in (
        ["draw", "run.toml"],
        ["draw", "run.toml", "--board", "Ward"],
        ["draw", "run.toml", "--scenario", "2"],
        ["sheet"],
    ):
        main([*arguments, "-o", "out.png"])
        pictures.add((tmp_path / "out.png").read_bytes())
    assert len(pictures) == 4
    capsys.readouterr()
    main(["selfplay", "--pack", "run.toml", "--games", "3", "--ultramarines", "recruit"])
    assert "Scenario 7: The Gene-seed Run, 3 games" in capsys.readouterr().out
    chances = []
    for pack in ([], ["--pack", "box.txt"]):
        main(["odds", "3 boltgun", "terminator", "--json", *pack])
        chances.append(json.loads(capsys.readouterr().out)["casualties"][1])
    assert chances[1] < chances[0]


def test_new_words_for_one_of_our_cards_make_it_plain_unless_an_effect_is_given():
    reworded = '[cards.hail-of-hatred]\ntext = "Draw two cards."\n'
    assert shelf(reworded).content.cards["hail-of-hatred"].is_plain
    assert "now a plain card" in packs.changes(built_in(), shelf(reworded))[0]
    kept = shelf(reworded + "boost = {}")
    assert "its effect is the same as before" in packs.changes(built_in(), kept)[0]
    printed = shelf('[cards.concentrated-fire]\ntext = "As in the box."')
    assert not printed.content.cards["concentrated-fire"].is_plain


def test_a_rulebook_value_that_is_changed_becomes_the_packs():
    changed = shelf('[gear.boltgun]\nsource = "rulebook"\nshoot = 4')
    assert changed.content.gear["boltgun"].source is Source.PACK


def test_keys_may_have_spaces_and_accents_and_a_table_two_names():
    text = "[profiles.Sor Gharax]\nfalls at = 3\n[gear.épée]\nassault = 1\n"
    content = shelf(text + "[weapons.meltagun]\nshoot = 4").content
    assert content.profiles["gharax"].falls_at == 3
    assert (content.gear["epee"].assault, content.gear["meltagun"].shoot) == (1, 4)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("[gear.boltgunn]\nshoot = 3", ["did you mean 'boltgun'"]),
        ('[profiles.gharax]\nlocations = [{ id = "leg", armour = 1 }]', ["did you mean 'legs'"]),
        (edited('forces = ["ua", "ut"]', 'forces = ["ut"]'), ["'ua' never arrives"]),
        (edited('squad = "apothecary"', 'squad = "veteran"'), ["no force has 'apothecary'"]),
        (edited('name = "Stimulants"', 'name = "Melta Bomb"'), ["has this name too"]),
        (edited("armour = 3", "armour: 3", '"bolt-pistol"', '"lasgun"'), ["line 11", "'lasgun'"]),
        (
            edited('["C2/D2"]', '["A1/D4"]', '["A1", "A2", "A3"]', '["A1"]'),
            ["do not touch", "too small for its force"],
        ),
    ],
    ids=range(7),
)
def test_slips_that_would_pass_quietly_or_hide_others_are_listed(text, wanted):
    lines = mistakes(text).splitlines()
    assert all(any(words in line for line in lines) for words in wanted), lines


def test_a_word_that_only_looks_like_a_choice_gets_the_list_of_choices():
    found = mistakes(edited('when = "turn"', 'when = "defeat"'))
    assert "Did you mean" not in found
    assert f"Choose from {', '.join(Window)}." in found


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("asault", "'assault'"),
        ("Shooting", "'shoot'"),
        ("moved", "'enemy-moved'"),
        ("assaulte", "'assault' or 'assaulted'"),
        ("start", "'round-start'"),
        ("phase", None),
    ],
)
def test_only_a_slip_or_a_part_of_a_name_is_offered_as_what_was_meant(typed, meant):
    offered = suggestion(typed, [timing.value for timing in Window])
    assert offered.startswith(f" Did you mean {meant}?" if meant else " Choose from turn, run")


def test_an_update_reports_what_will_differ_in_play():
    def pack(name, values):
        return Pack(name, f"[profiles.terminator]\n{values}")

    old, later = pack("A", "armour = 6\nstamina = 3"), pack("B", "armour = 7")
    assert examine([], old, pack("A", "armour = 4"), [later]).changes == [
        "Changes Terminator: stamina 3 → 2",
        "Later packs win where they differ: B",
    ]


def test_a_board_face_is_drawn_while_its_map_is_unfinished_and_a_folder_is_checked(
    tmp_path, capsys
):
    (tmp_path / "draft.toml").write_text(edited('zone = "east"', 'zone = "nowhere"'))
    main(["draw", "draft.toml", "--board", "Ward"])
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
    (folder := tmp_path / "packs").mkdir()
    (folder / "README.txt").write_text("Our packs go here.")
    (folder / "a.toml").write_text(FIVE_LINES)
    main(["check", "packs"])
    assert "Valid: 1 pack. Our box" in capsys.readouterr().out
