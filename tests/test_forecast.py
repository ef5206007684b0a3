"""The odds on the buttons are exact, and agree with the engine."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from calthbot.players.forecast import forecast
from calthbot.players.standing import Orders, standing_answer
from calthbot.rules import events as ev
from calthbot.rules import orders
from calthbot.rules.answers import Assault, PlayCard, Shoot
from calthbot.rules.armoury import Critical
from calthbot.rules.play import Play
from calthbot.rules.procedure import Decision, Question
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
def test_the_forecast_matches_simulated_attacks(attacker, defender, order):
    start = position(
        {"E2": attacker}, {order.target: defender}, hand="precision-strike bolter-drill"
    )
    expected = forecast(start.game, orders.attack_of(start.game, order)).losses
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
