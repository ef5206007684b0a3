"""/rules: the words and marks are gathered from what the game draws, offers and tells."""

import re
import unicodedata
from dataclasses import fields
from enum import Enum
from pathlib import Path

import pytest

from calthbot.games.calth.content import library
from calthbot.games.calth.content.shelf import Pack, built_in
from calthbot.games.calth.present.reading.typed import plain
from calthbot.games.calth.present.screens.choices import order_option
from calthbot.games.calth.present.screens.guide import help_screen
from calthbot.games.calth.present.screens.lookup import suggestions, topic_text
from calthbot.games.calth.present.screens.scene import board_scene, key
from calthbot.games.calth.present.wording.names import ACTION, SIDE, force_name
from calthbot.games.calth.present.wording.topics import label, topics
from calthbot.games.calth.rules.answers import Advance
from calthbot.games.calth.rules.board import Terrain
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.hexes import touching
from calthbot.games.calth.rules.position import Phase, Unit
from calthbot.games.calth.rules.setup import new_position
from render import scene as art
from tests.battle import UM, WB, models

ROOT = Path(__file__).parents[4]
GAMES = [library.playable(number) for number in (library.TUTORIAL, *library.scenarios())]


def heading(typed, game=None):
    return topic_text(built_in(), typed, game=game).splitlines()[0].removeprefix("## ")


def shown_by(content):
    """Names from its data, the words on its board, and the notes on every move's button."""
    scenario, board = content.scenario, content.board
    words = [scenario.name, *(force_name(content, force) for force in scenario.forces)]
    words += [thing.name for thing in (*scenario.rules, *scenario.notes, *board.zones.values())]
    words += [aim.text for aim in scenario.aims.values()]
    position = new_position(content)
    position.phase, position.round = Phase.ACTION, 1
    view = View(content, position, None)
    hexes = [hex for hex in board.terrain if board.can_stand(hex)]
    behind = [hex for door in board.doors.values() for hex in door.behind]
    foe = next(iter(behind), hexes[0])
    position.units[foe] = Unit(WB, foe, models(content, WB, foe, "boltgun"), 2)
    for hex in hexes:
        unit = Unit(UM, hex, models(content, UM, hex, "gharax"), 2)
        for to in set(hexes) & set(touching(hex)):
            words += order_option(view, unit, Advance(hex, to)).label.split(" · ")[1:]
    scene = board_scene(view, UM)
    words += [area.label for area in scene.ground.areas]
    words += [word for gate in scene.gates for word in (gate.name, gate.note)]
    for banner in scene.header.banners:
        words += [banner.name, banner.badge, *banner.figures.split(" · ")]
    words += [word for line in scene.captions[:2] for word in re.split(r": |, \d+ more", line.text)]
    words += [name for _, _, name in key(content).entries]
    return {re.sub(r"^[<>]?\d+%? | \d+%?$", "", word).strip() for word in words} - {""}


def shown_by_all(content):
    kinds = (content.gear, content.profiles, content.squads, content.cards, content.markers)
    words = [thing.name for kind in kinds for thing in kind.values()]
    for squad in content.squads.values():
        words += [*squad.presets, *(slot.name for slot in squad.slots)]
    for profile in content.profiles.values():
        words += [name for at in profile.locations for name in (at.name, at.short)]
    words += [f"{side} deck" for side in SIDE.values()]
    return {*words, *ACTION.values(), *(terrain.value for terrain in Terrain)}


def unknown(words, game):
    """Those that are no entry's own name, or lead to another scenario."""
    found = {word: heading(word, game) for word in words}
    names = {
        label(e): {plain(n) or n[0] for n in (e.name, *e.also)} for e in topics(built_in(), game)
    }
    here = game.content.scenario.number
    return {
        word: entry
        for word, entry in found.items()
        if not any((plain(word) or word[0]).removesuffix("s") in name for name in names[entry])
        or re.findall(r"Scenario (\d+)", entry) not in ([], [str(here)])
    }


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.content.scenario.name)
def test_every_word_that_a_scenario_shows_is_the_name_of_one_of_its_own_entries(game):
    words = shown_by(game.content)
    assert {"Pins", "risk", "rubble", "To act", "TP"} <= words
    assert unknown(words, game) == {}


def test_every_weapon_model_card_and_action_is_the_name_of_an_entry():
    assert unknown(shown_by_all(GAMES[-1].content), GAMES[-1]) == {}


def test_every_symbol_in_the_recorded_games_has_an_entry():
    told = "".join(path.read_text("utf-8") for path in (ROOT / "tests" / "recorded").glob("*.txt"))
    symbols = {char for char in told if unicodedata.category(char) == "So"}
    assert len(symbols) > 10 and unknown(symbols, GAMES[1]) == {}


def test_the_legend_explains_all_that_a_board_can_draw():
    kinds = [kind for kind in vars(art).values() if isinstance(kind, type) and kind is not Enum]
    drawable = {str(member) for kind in kinds if issubclass(kind, Enum) for member in kind}
    for kind in (art.Scene, art.Ground, art.Counter, art.Figure):
        drawable |= {f"{kind.__name__}.{field.name}" for field in fields(kind)}
    explained = {part for mark in library.legend().marks for part in mark.drawn}
    assert explained ^ drawable == {"Counter.cell", "Counter.name", "Counter.team", "Team.PURPLE"}


def test_help_and_the_legend_say_what_a_triangle_means_in_sight():
    assert "can see this hex" in topic_text(built_in(), "triangle")
    assert "can see this hex" in help_screen().text


def test_the_manual_has_the_legend_and_each_mark_is_found_by_its_words():
    page = (ROOT / "docs" / "playing.md").read_text("utf-8")
    for mark in library.legend().marks:
        assert f"| {mark.name} | {mark.text} |" in page
        for word in (mark.name, *mark.also):
            assert f"{mark.name} (Mark)" in topic_text(built_in(), word), word


@pytest.mark.parametrize(
    ("typed", "scenario", "found"),
    [
        ("how to win", 0, "Victory (Tutorial)"),
        ("How do I win?", 2, "Victory (Scenario 2)"),
        ("vault", 1, "Vault (Scenario 1)"),
        ("safe", 1, "Vault (Scenario 1)"),
        ("safe", None, "Vault (Scenario 1)"),
        ("safe", 5, "Murderflares (Scenario 5)"),
        ("antechamber", 4, "Antechamber (Scenario 4)"),
        ("teleport", 6, "Teleport Assault (Scenario 6)"),
        ("Victory (Scenario 2)", 1, "Victory (Scenario 2)"),
        ("Pins", None, "Pins, on a button (Mark)"),
        ("orange", None, "Orange tab and crossed swords (Mark)"),
        ("what does pinned mean", None, "Pinned (Rule)"),
        ("how does the flamer work?", None, "Flamer (Weapon)"),
        ("Word Bearers deck", None, "Word Bearers deck (Cards)"),
        ("abyss", 1, "The Abyss (Scenario 6)"),
        ("can I run when pinned?", 1, "Pinned (Rule)"),
        ("🛡️", None, "Dice faces (Mark)"),
    ],
)
def test_the_game_in_the_channel_is_preferred(typed, scenario, found):
    assert heading(typed, None if scenario is None else library.playable(scenario)) == found


def test_an_entry_has_the_rule_behind_the_word():
    vault = topic_text(built_in(), "vault", 1)
    assert "Primus: K1 and K2" in vault and "Have more models behind sealed doors" in vault
    assert "cannot Run or Shoot" in topic_text(built_in(), "orange")
    deck = topic_text(built_in(), "word bearers deck")
    assert "Warpfire" in deck and "Melta Bomb" not in deck
    assert "not from the game in this channel" in topic_text(built_in(), "murderflares", 1)


def test_a_game_is_looked_up_in_the_content_that_it_began_with():
    shelf = built_in().plus(Pack("Tough", "[profiles.terminator]\narmour = 7"))
    assert "Armour 7" in topic_text(shelf, "terminator")
    assert "Armour 5" in topic_text(shelf, "terminator", game=GAMES[2])
    assert next(iter(suggestions(shelf, "victory", GAMES[2]).values())) == "Victory (Scenario 2)"


def test_every_reference_entry_is_found_by_the_value_that_autocomplete_gives():
    values = list(suggestions(built_in(), "").values())
    assert len(values) == len(topics(built_in()))
    for value, entry in zip(values, topics(built_in()), strict=True):
        assert topic_text(built_in(), value).startswith(f"## {value}\n{entry.text}")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("rubble", "Cover"),
        ("barricades", "Cover"),
        ("turn", "Rounds"),
        ("obscured", "Line of Sight"),
        ("melee", "Assault"),
        ("bolter", "Boltgun"),
        ("hull", "Sor Gharax"),
        ("how to win", "Victory (Scenario 3)"),
        ("Concentrated fyre", "Concentrated Fire"),
        ("scenario 4", "Scenario 4"),
        ("armed", "Reaction cards"),
        ("stance", "Stances"),
        ("clock", "Clock"),
        ("undo", "Undo"),
        ("recap", "Recap"),
        ("nudge", "Nudges"),
        ("plan", "Plans"),
        ("how far can I move", "Advance"),
        ("how many models in a hex", "Units and Bulk"),
        ("range of a bolter", "Boltgun (Weapon)\nShoot 2. Any range."),
        ("draw cards", "Command Cards"),
        ("save", "Attacks"),
        ("can I undo a move", "Undo"),
    ],
)
def test_everyday_words_find_their_rule(typed, found):
    assert topic_text(built_in(), typed, scenario=3).startswith(f"## {found}")
