"""Numbered actions, and the score and reach that close a post."""

from dataclasses import replace

import pytest

from calthbot.games.calth.content import library
from calthbot.games.calth.players import selfplay
from calthbot.games.calth.players.reach import Reach, reach
from calthbot.games.calth.present.screens.chronicle import recap_text
from calthbot.games.calth.present.screens.scene import story_scene
from calthbot.games.calth.present.wording.narration import narrate
from calthbot.games.calth.present.wording.standings import standings
from calthbot.games.calth.present.wording.story import story
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.position import Cards
from calthbot.present.story import length
from render.numbers import placed
from tests.battle import UM, WB, position


def seen(battle):
    return battle.game.view_for(None)


def test_a_run_of_holds_is_one_line_and_one_number_on_each_unit():
    view = seen(position({"A1": "boltgun", "A3": "boltgun"}, {"E5": "boltgun"}))
    run = ev.Moved(WB, ev.Gait.RUN, ("E3", "E4", "E5"), ())
    events = [run, ev.Held(UM, "A1"), ev.Held(WB, "E5"), ev.Held(UM, "A3"), ev.Held(UM, "A1")]
    assert story(view, events, 500).splitlines() == [
        "`1` 🔻 **E3** Runs to **E5**.",
        "`2` 🔵 Holds: **A1** ×2, **A3**. 🔻 Holds: **E5**.",
    ]
    assert [number.text for number in story_scene(view, None, events).numbers] == list("1222")
    assert story(view, [run], 500) == "🔻 **E3** Runs to **E5**."
    assert not story_scene(view, None, [run]).numbers


def test_a_recap_numbers_only_what_stands():
    view = seen(position({"A1": "boltgun"}, {"E5": "boltgun"}))
    entries = [
        (ev.Held(WB, "E5"), False),
        (ev.Held(UM, "A1"), True),
        (ev.TakenBack(UM, False), False),
        (ev.Held(UM, "A1"), False),
    ]
    starts = [line[:4] for line in recap_text(view, entries).splitlines()]
    assert starts == ["`1` ", "-# ~", "↩️ *", "`2` "]


@pytest.mark.parametrize("scenario", [1, 3, 5])
def test_a_whole_game_loses_no_line_with_room_and_keeps_its_ending_without(scenario):
    play = selfplay.new_game(library.playable(scenario).content)
    list(selfplay.play_out(play, dict.fromkeys((UM, WB), selfplay.LEVELS["recruit"]), "1"))
    view, events = play.game.view_for(None), play.game.events
    whole = story(view, events, 10**6)
    assert all(line in whole for line in narrate(view, events) if "Holds." not in line)
    for limit in (600, 1000):
        short = story(view, events, limit)
        assert length(short) <= limit and short.startswith("-# `/log` has")
        assert narrate(view, events[-1:])[0] in short
    scene = story_scene(view, None, events)
    assert all(f"`{number.text}` " in whole for number in scene.numbers)
    spots = [spot for _, spot in placed(replace(scene, numbers=scene.numbers[-12:]))]
    assert len(set(spots)) == len(spots) > 1


def in_round(number, ultramarines, word_bearers, scenario=1, **options):
    battle = position(ultramarines, word_bearers, scenario=scenario, **options)
    battle.game.position.round = number
    battle.game.position.cards = dict.fromkeys((UM, WB), Cards())
    return battle


def test_the_score_and_who_can_run_to_each_vault():
    battle = in_round(3, {"H2": "boltgun", "A8": "boltgun"}, {"K5": "2 boltgun", "B2": "boltgun"})
    assert standings(seen(battle)) == [
        "**Score:** 🔵 0 safe · 🔻 0 safe, 2 inside",
        "-# Can still Run to a vault:",
        "-# Primus (round 3), Secundus (round 4): 🔵 H2 · 🔻 none",
        "-# Tertius (round 6): all",
    ]


def test_all_names_its_side_when_the_other_has_nobody_left_outside():
    battle = in_round(5, {"K9": "boltgun"}, {"H5": "boltgun"})
    assert standings(seen(battle))[-1] == "-# Tertius (round 6): 🔻 all"


def test_any_card_not_yet_played_may_help_whichever_is_held():
    battle = in_round(6, {"F5": "boltgun"}, {"A1": "boltgun"}, points={"F5": 1})
    game, lines = battle.game, set()
    movers = ("fire-and-manoeuvre", "double-time", "fighting-withdrawal", "second-wind")
    for hand in ("double-time", "hit-the-deck"):
        game.position.cards[UM] = Cards((hand,), deck=1)
        lines.add(tuple(standings(game.view_for(UM))))
    (told,) = lines
    assert told[-1] == "-# Tertius (round 6): 🔵 F5? · 🔻 none"
    game.position.cards[UM] = Cards(("hit-the-deck",), played=movers)
    assert standings(seen(battle))[-1] == "-# Tertius (round 6): none"


def test_a_friends_points_can_carry_a_model_that_has_too_few():
    view = seen(
        in_round(6, {"F5": "boltgun", "G5": "boltgun"}, {"A1": "boltgun"}, points={"F5": 1})
    )
    vault, units = view.board.doors["Tertius"].behind, view.position.units
    assert reach(view, units["G5"], vault, 6) is Reach.BY_RUNNING
    assert reach(view, units["F5"], vault, 6) is Reach.WITH_HELP


def test_a_hero_is_told_what_he_needs_and_what_he_has():
    needs = "-# 🔵 Captain Aethon needs 4 TP to win at the Cogitator, and has up to "
    for number, rest in ((3, "4 left."), (4, "2 left: too few to Run there.")):
        battle = in_round(number, {"D4": "aethon"}, {"E2": "2 boltgun"}, scenario=2)
        assert standings(seen(battle)) == ["**Models left:** 🔵 1 · 🔻 2", needs + rest]
