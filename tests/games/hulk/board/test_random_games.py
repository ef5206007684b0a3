"""Seeded games keep the invariants, with a save and load at every decision.

The suite plays the first turns of each mission. `make soak` plays many whole games.
"""

import os
import random
from collections import Counter
from dataclasses import replace

import pytest

from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players import matches, random_player
from calthbot.games.hulk.present.wording.narration import narrate
from calthbot.games.hulk.rules import events as ev, guns, sight
from calthbot.games.hulk.rules.figures import singly
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES, team_of
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import Phase, Stand
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.store.snapshots import TAGGED, load, save
from calthbot.store import codec
from .kit import dice_in

SOAK = bool(os.environ.get("CALTHBOT_SOAK"))
RANDOM_GAMES = {"hulk-1": 300, "hulk-2": 300, "hulk-3": 300, "hulk-chaos": 100, "hulk-hive": 100}
RECRUIT_GAMES = dict.fromkeys(RANDOM_GAMES, 10) | {"hulk-hive": 3}
SHORT = {"hulk-1": 4, "hulk-2": 3, "hulk-3": 2, "hulk-chaos": 2, "hulk-hive": 1}
"""In turns."""


def games(numbers, in_the_suite):
    if SOAK:
        return [(id, seed) for id, number in numbers.items() for seed in range(number)]
    return [(id, 0) for id in in_the_suite]


def check_the_squares(game):
    position, filled = game.position, {}
    for id, piece in position.pieces.items():
        assert id == piece.id and not (piece.square and piece.entry)
        for square in game.footprint(piece):
            assert filled.setdefault(square, piece) is piece
    assert filled == game.at and filled.keys() <= game.deck.floor
    assert len(game.solid) == len(filled) + len(position.closed) + len(game.fixtures)
    assert set(position.closed) <= game.deck.doors.keys() - set(position.broken)


def check_the_counts(game):
    position, mission, marines = game.position, game.mission, game.marines()
    assert position.turn <= game.last_turn
    assert all(position.progress.get(one.id, 0) <= one.needs for one in mission.objectives)
    assert all(0 <= one.spent <= one.drawn + one.bonus for one in position.commands.values())
    for marine in marines:
        assert all(guns.ammunition(game, marine, id) >= 0 for id in marine.fired)
    fielded = sum(len(singly(mission.sheets[id].models)) for id in position.sheets.values())
    left = sum(position.progress.get(one.id, 0) for one in mission.objectives if one.aim == "exit")
    assert len(marines) + position.slain.get(MARINES, 0) + left == fielded


def check_the_blips(game):
    position = game.position
    blips = [piece for piece in position.pieces.values() if piece.is_blip]
    is_later = position.turn >= game.figures.mission.later_turn
    pool = {id: kind.start + kind.later * is_later for id, kind in game.mission.blips.items()}
    held = (*position.stack, *position.shown, *position.lost, *(blip.holds for blip in blips))
    assert Counter(held) == Counter(pool)
    waiting = Counter(blip.entry for blip in blips if blip.entry)
    assert max(waiting.values(), default=0) <= game.rules.entry_holds


def check_between_actions(game, team):
    for piece in game.position.pieces.values():
        assert 0 <= piece.ap <= (game.moves(piece).ap if team_of(piece.seat) == team else 0)
        assert piece.entry not in game.position.sealed
        assert piece.stand is Stand.NONE or piece.is_marine
        assert not (piece.is_blip and piece.square and sight.watchers(game, piece.square))


def check(play):
    game, decision = play.game, play.decision
    check_the_squares(game)
    check_the_counts(game)
    check_the_blips(game)
    if decision and decision.question is Question.ACT and game.position.phase is not Phase.DEPLOY:
        check_between_actions(game, team_of(decision.seats[0]))
    loaded, _, same = load(game.content, save(play))
    assert same and loaded.request == play.request
    assert loaded.game.position == game.position and loaded.step_events == play.step_events
    assert (loaded.game.solid, loaded.game.opaque) == (game.solid, game.opaque)


def check_the_end(play):
    game = play.game
    assert game.position.outcome.winner in (MARINES, GENESTEALERS)
    assert game.events[-1] == ev.Ended(game.position.outcome)
    assert all(codec.from_tagged(TAGGED, codec.tagged(one)) == one for one in game.events)
    assert all(narrate(game.view_for(None), list(map(ev.public, game.events))))


class Logged(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.faces = []

    def randrange(self, sides):
        self.faces.append(super().randrange(sides) + 1)
        return self.faces[-1] - 1


@pytest.mark.parametrize(("id", "seed"), games(RANDOM_GAMES, SHORT))
def test_a_random_game_keeps_the_invariants(id, seed, record_property):
    content = shipped()[id]
    if not SOAK:
        content = replace(content, scenario=replace(content.scenario, turns=SHORT[id]))
    play, luck, rng, decisions = Play(content), Logged(f"dice {seed}"), random.Random(seed), 0
    while decision := play.roll_on(luck):
        check(play)
        decisions += 1
        assert decisions < 30_000, "the game does not end"
        seat = rng.choice(decision.seats)
        play.answer(seat, random_player.choose(play.game, decision, seat, rng))
    check(play)
    check_the_end(play)
    assert dice_in(play.game.events) == luck.faces
    record_property("decisions", decisions)


@pytest.mark.parametrize(("id", "seed"), games(RECRUIT_GAMES, ["hulk-1"]))
def test_a_game_between_recruits_keeps_the_invariants(id, seed, monkeypatch, record_property):
    """They reach the objectives, which random play seldom does."""
    roll_on, checked = Play.roll_on, []

    def checking(play, luck):
        decision = roll_on(play, luck)
        check(play)
        checked.append(decision)
        return decision

    monkeypatch.setattr(Play, "roll_on", checking)
    play = matches.play(shipped()[id], "recruit", "recruit", seed)
    check_the_end(play)
    assert checked[1:] and checked[-1] is None
    record_property("winner", play.game.position.outcome.winner)
