"""The odds on the buttons are exact, and agree with the engine."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import product
from math import comb, prod

import pytest

from calthbot.dice.faces import DIE, MISSES, Face, hits
from calthbot.games.calth.players import forecast as forecasting
from calthbot.games.calth.players.forecast import forecast
from calthbot.games.calth.players.standing import Orders, standing_answer
from calthbot.games.calth.rules import events as ev, orders
from calthbot.games.calth.rules.answers import Assault, PlayCard, Shoot
from calthbot.games.calth.rules.armoury import Critical
from calthbot.games.calth.rules.attack import rerollable
from calthbot.games.calth.rules.deck import Boost
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.procedure import Decision, Question
from calthbot.games.calth.rules.terms import HITS_TO_BREACH
from tests.battle import position

TRIALS = 1500


@pytest.mark.parametrize(
    ("attacker", "defender", "order"),
    [
        ("2 boltgun, missile-launcher", "3 boltgun", Shoot("E2", "E5")),
        ("meltagun, plasma-gun", "terminator, boltgun", Shoot("E2", "E5")),
        ("heavy-bolter, meltagun", "gharax", Shoot("E2", "E5")),
        ("3 boltgun", "gharax", Shoot("E2", "E5", PlayCard("precision-strike"))),
        ("3 boltgun", "3 boltgun", Shoot("E2", "E5", PlayCard("bolter-drill"))),
        ("assault-cannon", "3 boltgun", Shoot("E2", "E5")),
        ("chainsword, vexilla, boltgun", "3 boltgun", Assault("E2", "E3")),
        ("terminator+paired-claws", "3 boltgun", Assault("E2", "E3")),
        ("aethon, power-sword", "terminator, boltgun", Assault("E2", "E3")),
    ],
)
def test_the_forecast_matches_simulated_attacks(attacker, defender, order, monkeypatch):
    start = position(
        {"E2": attacker}, {order.target: defender}, hand="precision-strike bolter-drill"
    )
    expected = forecast(start.game, orders.attack_of(start.game, order)).losses
    # Each trial's standing order would work out the same tables again.
    tolls = cache(partial(forecasting._tolls, start.game))
    monkeypatch.setattr(forecasting, "_tolls", lambda game, *attack: tolls(*attack))
    rng, seen = random.Random(1), Counter()
    for _ in range(TRIALS):
        seen[losses(Play(start.game.content, start.state), order, rng)] += 1
    assert sum(expected) == pytest.approx(1)
    assert [seen[n] / TRIALS for n in range(len(expected))] == pytest.approx(expected, abs=0.04)


def losses(play, order, rng):
    step = play.record
    play.answer(play.decision.side, order)
    while play.record is step:
        asked = play.request
        if not isinstance(asked, Decision):
            play.take_chance(rng)
        elif asked.question is Question.PUSH_LUCK:
            play.answer(asked.side, asked.options[0])
        else:
            play.answer(
                asked.side, standing_answer(play.game.view_for(asked.side), asked, Orders())
            )
    return sum(e.wounded for e in play.game.events if isinstance(e, ev.Defended) and e.hex != "E2")


def test_a_hundred_dice_that_breed_more_are_worked_out_whole():
    start = position({"E2": "3 boltgun"}, {"E5": "3 boltgun"})
    attack = replace(orders.attack_of(start.game, Shoot("E2", "E5")), base_dice=100)
    losses = forecast(start.game, attack, [Critical(dice_per_critical=2, rerolls=6)]).losses
    assert losses == pytest.approx([0, 0, 0, 1], abs=1e-9)


@pytest.mark.parametrize(
    "boost",
    [Boost(), Boost(reroll_blanks=True), Boost(reroll_any=True)],
    ids=["none", "blanks", "any"],
)
@pytest.mark.parametrize("rerolls", [0, 1, 2])
def test_the_odds_of_rerolled_added_dice_are_those_of_every_way_that_they_can_fall(boost, rerolls):
    start = position({"E2": "boltgun"}, {"E5": "boltgun"})
    attack = replace(orders.attack_of(start.game, Shoot("E2", "E5")), boost=boost, defenders=())
    redone = [face for face in DIE if face in rerollable(boost) & MISSES]
    # Each die ends as a face, and is either fresh or already re-rolled.
    die = Counter({(face, True): DIE.count(face) / 6 for face in DIE if face not in redone})
    die.update({(face, False): len(redone) * DIE.count(face) / 36 for face in DIE})

    def breaks(dice):
        again = min(rerolls, sum(face in MISSES and fresh for face, fresh in dice))
        needed = HITS_TO_BREACH - hits([face for face, _ in dice])
        return sum(comb(again, n) for n in range(max(0, needed), again + 1)) / 2**again

    expected = sum(
        prod(map(die.get, dice)) * breaks(dice)
        for dice in product(die, repeat=4)
        if Face.CRITICAL in (dice[0][0], dice[1][0])
    )
    odds = forecast(start.game, attack, [Critical(dice=2, rerolls=rerolls)])
    assert odds.any == pytest.approx(expected, abs=1e-12)
