"""The computer: what it may know, and that it plays to win."""

import json
import random
from dataclasses import replace

import pytest

from benchmarks.timing import turns
from calthbot.cli import main
from calthbot.core import series
from calthbot.games.calth.content import library
from calthbot.games.calth.content.library import Bundle
from calthbot.games.calth.content.schema import build_content
from calthbot.games.calth.players import blows, matches
from calthbot.games.calth.players.appraisal import WEIGHTS, features
from calthbot.games.calth.players.captain.player import captain_answer
from calthbot.games.calth.players.computer import Problem, think
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.recruit import ideas, recruit_answer
from calthbot.games.calth.players.selfplay import new_game, play_out
from calthbot.games.calth.players.standing import Orders
from calthbot.games.calth.players.veteran import veteran_answer
from calthbot.games.calth.present.screens.hints import hint_screen
from calthbot.games.calth.present.screens.panel import Seat
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.answers import Advance, Shoot, Special
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.terms import Side
from tests.battle import UM, WB, position
from tests.eager import idle


def quick_veteran(view, decision, rng):
    return veteran_answer(view, decision, rng, budget=16)


def quick_captain(view, decision, rng):
    return captain_answer(view, decision, rng, budget=16)


@pytest.mark.parametrize("level", ["recruit", "veteran", "captain"])
@pytest.mark.parametrize("number", [1, 4])
@pytest.mark.shipped_maps
def test_the_other_hand_and_the_cards_to_come_do_not_change_its_choice(number, level):
    bundle, rng = library.scenarios()[number], random.Random(1)
    play, compared = new_game(bundle.content), 0
    nodes = 60 if level == "captain" else 24  # Enough for it to try replies.
    for turn, _ in enumerate(play_out(play, dict.fromkeys(Side, recruit_answer), "secrets")):
        decision = play.decision
        if decision.question is not Question.ACTIVATE or turn % 5 or compared == 5:
            continue
        other, enemy = play.game.position.copy(), decision.side.enemy
        # Decks are unordered, so a different hand is a different deck too.
        hand = tuple(rng.sample(play.game.unseen(enemy), len(other.cards[enemy].hand)))
        other.cards[enemy] = replace(other.cards[enemy], hand=hand)
        choices = set()
        for game in (play.game, Play(bundle.content, other).game):
            if choices:
                blows._known.clear()
            choices.add(
                think(
                    Problem(bundle, game.view_for(decision.side).position, decision, "s", nodes),
                    level,
                )
            )
        assert len(choices) == 1
        compared += 1
    assert compared == 5


@pytest.mark.parametrize("level", [recruit_answer, quick_veteran, quick_captain])
def test_it_takes_a_win_over_a_kill(level):
    for game, winning in (
        (
            position({"J4": "aethon"}, {"J2": "boltgun"}, scenario=2),
            Special("J4", "Contingency Override"),
        ),
        (position({"K8": "boltgun"}, {"K9": "gharax"}, scenario=3, turn=WB), Advance("K9", None)),
    ):
        decision = game.play.decision
        assert level(game.game.view_for(decision.side), decision, random.Random(1)) == winning


def test_it_shoots_the_model_that_ends_the_game():
    game = position({"H4": "3 heavy-bolter"}, {"H7": "sedd", "H2": "3 boltgun"}, scenario=5)
    assert ideas(game.game, UM)[0].answer == Shoot("H4", "H7")


def test_it_plays_a_scenario_it_has_never_seen_by_that_scenarios_own_objective():
    tables = json.loads(library.scenarios()[1].text)
    tables["map"]["zones"]["relic"] = {"name": "Relic", "hexes": ["G9"], "kind": "objective"}
    tables["scenario"]["rules"] = [
        {
            "name": "Seize",
            "when": "special",
            "model": "sergeant",
            "zone": "relic",
            "do": "win",
            "winner": "word-bearers",
        },
        {
            "name": "Too late",
            "when": "round-end",
            "round": 4,
            "do": "win",
            "winner": "ultramarines",
        },
    ]
    content = build_content(json.loads(Bundle.of(tables).text))
    for level in (recruit_answer, quick_veteran):
        play = new_game(content)
        list(play_out(play, {UM: idle, WB: level}, "new"))
        assert play.game.position.outcome.rule == "Seize"


@pytest.mark.parametrize("number", library.scenarios())
@pytest.mark.shipped_maps
def test_every_idea_is_legal_and_can_be_explained(number):
    play, played, named = new_game(library.scenarios()[number].content), set(), set()

    def mixed(view, decision, rng):
        if decision.question is Question.ACTIVATE and rng.random() < 0.3:
            named.update(features(view, decision.side))
            found = ideas(view, decision.side)
            assert not [idea for idea in found if play.fault(decision.side, idea.answer)]
            for idea in (found[0], rng.choice(found)):
                assert len(hint_screen(Seat(view, decision, Orders()), idea).text) > 40
        return rng.choice([recruit_answer] * 4 + [random_answer, quick_veteran])(
            view, decision, rng
        )

    list(play_out(play, dict.fromkeys(Side, mixed), "ideas"))
    played.update(e.side for e in play.game.events if isinstance(e, ev.CardPlayed))
    assert played and named <= set(WEIGHTS)


@pytest.mark.shipped_maps
def test_selfplay_on_several_cores_gives_what_one_core_does_and_shows_progress(capsys, monkeypatch):
    arguments = [
        "selfplay",
        "--scenario",
        "2",
        "--games",
        "10",
        "--ultramarines",
        "recruit",
        "--json",
    ]
    main(arguments)
    parallel = capsys.readouterr()
    monkeypatch.setattr(series, "_WORTH_A_POOL", 99)
    main(arguments)
    assert json.loads(parallel.out) == json.loads(capsys.readouterr().out)
    assert "10 of 10 games" in parallel.err


def test_wilsons_interval():
    assert matches.interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.shipped_maps
@pytest.mark.parametrize("level", [veteran_answer, captain_answer])
def test_a_search_that_is_out_of_time_still_gives_a_legal_order(level):
    play = next(turns(library.scenarios()[1], 1))
    side = play.decision.side
    answer = level(play.game.view_for(side), play.decision, random.Random(1), 10**9, 0)
    assert play.fault(side, answer) is None


def test_the_veteran_does_not_line_up_on_an_inactive_unit():
    def threat(**state):
        friends = {"I8": "terminator", "A3": "aethon"}
        game = position(friends, {"I6": "3 boltgun"}, scenario=2, state=state).game
        return features(game, WB)["threat now"]

    assert threat() > 0 == threat(inactive=frozenset({"I8.1"}))
