"""Shoot."""

from collections.abc import Sequence
from dataclasses import replace

from .answers import Pick, Shoot
from .attack import resolve_attack
from .cards import might_hold, partnerships, play_card, react
from .casualties import change_points
from .deck import Window
from .declare import arms_in_reach, range_to, shot_with, spread_targets
from .game import Game
from .hexes import Hex
from .orders import firing_units, in_each_mode
from .procedure import Decision, Procedure, Question, picks
from .strike import Attack


def shoot(game: Game, attack: Attack, done: Sequence[Hex] = ()) -> Procedure[None]:
    units = game.position.units
    if foe := units.get(attack.target):
        boost = yield from react(game, Window.SHOT_AT, foe, units[attack.origins[0]], attack)
        attack = replace(attack, boost=attack.boost + boost)
    done = (*done, attack.target)
    arm = (yield from resolve_attack(game, attack, done)).triggered
    if not (arm and arm.gear.critical and arm.gear.critical.spreads and game.unit_of(arm.model.id)):
        return
    # The flames go on, from the flamers of that unit alone (ruling 18).
    if targets := spread_targets(game, arm, attack.target, done):
        yield from shoot(game, (yield from _aim_flames(game, attack, arm.hex, targets)), done)


def pay_for_shot(game: Game, order: Shoot) -> None:
    """Play the order's card, and activate the partner that it brings."""
    unit, *partners = firing_units(game, order)
    if order.card:
        play_card(game, order.card, unit, game.position.units.get(order.target))
    for partner in partners:
        change_points(game, partner, -1)


def flames(game: Game, attack: Attack, origin: Hex, target: Hex) -> Attack:
    """The shot that a flamer's Critical Effect adds to `attack`."""
    arms = [
        replace(arm, range=range_to(game, origin, target))
        for arm in attack.arms
        if arm.hex == origin and arm.gear.critical and arm.gear.critical.spreads
    ]
    return shot_with(game, arms, target)


def joined_flames(game: Game, attack: Attack, order: Shoot) -> Attack:
    """The same shot, with all the guns of the partner that the order's card brings."""
    assert order.card
    own = flames(game, attack, order.unit, order.target).arms
    joining = arms_in_reach(game, firing_units(game, order)[1], order.target, order.secondary)
    boost = game.content.cards[order.card.card].boost
    return shot_with(game, [*own, *joining], order.target, boost)


def _aim_flames(game: Game, attack: Attack, origin: Hex, targets: list[Hex]) -> Procedure[Attack]:
    """The answer is a target, or a Shoot with Concentrated Fire (ruling 21)."""
    units, side = game.position.units, attack.side
    joined = [
        order
        for target in targets
        for play in partnerships(game, game.hand(side), units[origin], units[target])
        for order in in_each_mode(game, Shoot(origin, target, play), [units[play.chosen or ""]])
    ]
    answer: Pick | Shoot = Pick(targets[0])
    # A pause only when the card is held would give it away.
    suspected = might_hold(game, side) if game.wary else []
    if targets[1:] or joined or partnerships(game, suspected, units[origin], units[targets[0]]):
        options = (*picks(targets), *joined)
        answer = yield Decision(side, Question.SPREAD, options, hex=origin, attack=attack)
    if isinstance(answer, Pick):
        return flames(game, attack, origin, answer.id)
    pay_for_shot(game, answer)
    return joined_flames(game, attack, answer)
