"""Shoot."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.rules.attack import resolve_attack
from calthbot.rules.cards import react
from calthbot.rules.deck import Timing
from calthbot.rules.declare import range_to, shot_with, spread_targets
from calthbot.rules.game import Game
from calthbot.rules.hexes import Hex
from calthbot.rules.procedure import Decision, Procedure, Question, pick, picks
from calthbot.rules.strike import Attack


def shoot(game: Game, attack: Attack, done: Sequence[Hex] = ()) -> Procedure[None]:
    units = game.position.units
    if foe := units.get(attack.target):
        boost = yield from react(game, Timing.SHOT_AT, foe, units[attack.origins[0]], attack)
        attack = replace(attack, boost=attack.boost + boost)
    done = (*done, attack.target)
    arm = (yield from resolve_attack(game, attack, done)).triggered
    if not (arm and arm.gear.critical and arm.gear.critical.spreads):
        return
    # The flames go on, from the flamers of that unit alone (ruling 18).
    if targets := spread_targets(game, arm, attack.target, done):
        target = yield from pick(
            Decision(attack.side, Question.SPREAD, picks(targets), hex=arm.hex, attack=attack)
        )
        yield from shoot(game, flames(game, attack, arm.hex, target), done)


def flames(game: Game, attack: Attack, origin: Hex, target: Hex) -> Attack:
    """The shot that a flamer's Critical Effect adds to `attack`."""
    arms = [
        replace(arm, range=range_to(game, origin, target))
        for arm in attack.arms
        if arm.hex == origin and arm.gear.critical and arm.gear.critical.spreads
    ]
    return shot_with(game, arms, target)
