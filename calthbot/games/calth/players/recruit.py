"""The `recruit` level: it looks one move ahead, with exact odds."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from calthbot.dice.faces import Face
from ..rules import answers as an, movement, orders
from ..rules.answers import Answer, Order
from ..rules.deployment import suggestion
from ..rules.game import Game, View
from ..rules.position import Unit
from ..rules.procedure import Decision, Question
from ..rules.scenario import Effect
from ..rules.shooting import flames, joined_flames
from ..rules.terms import Action, Side
from . import blows
from .card_worth import (
    CARD,
    POINT,
    deeds_worth,
    is_hurrying as is_hurrying,
    play_worth,
    point_value,
)
from .forecast import mishap_chance
from .mission import Bearings, Errand
from .standing import Cue, Orders, standing_answer
from .worth import is_vital

ORDERS = Orders(every=Cue.DEADLY, hints=True)
"""How the computer answers in the other side's action."""

_WINNING, _REINFORCEMENT = 50, 1.8
_PARTNER = 2 * POINT
"""What a partner gives up by joining another unit's shot."""
_CAUTION = 0.4
"""How much the danger to a model that must live counts."""
_BEST_FEW = 3


@dataclass(frozen=True, slots=True)
class Idea:
    answer: Order | an.PlayCard
    score: float
    errand: Errand | None = None


def recruit_answer(view: View, decision: Decision, rng: random.Random) -> Answer:
    if decision.question is not Question.ACTIVATE:
        return minor_answer(view, decision, rng)
    return max(ideas(view, decision.side), key=lambda idea: idea.score + rng.random() / 50).answer


def ideas(game: Game, side: Side) -> list[Idea]:
    """The sensible orders and cards, the best first. Reads no hand but the side's own."""
    bearings = Bearings(game, side)
    found = [idea for unit in orders.ready_units(game, side) for idea in _for_unit(bearings, unit)]
    found.sort(key=lambda idea: -idea.score)
    for kind in (an.Shoot, an.Assault, an.Run):
        for idea in [idea for idea in found if isinstance(idea.answer, kind)][:_BEST_FEW]:
            found += _with_extras(bearings, idea)
    best = found[0].score
    for play in orders.turn_cards(game, side):
        found.append(Idea(play, best + play_worth(bearings, play) - CARD))
    return sorted(found, key=lambda idea: -idea.score)


def is_winning(idea: Idea) -> bool:
    return idea.score > _WINNING / 2


def minor_answer(view: Game, decision: Decision, rng: random.Random) -> Answer:
    """Everything but an activation."""
    match decision.question:
        case Question.SET_UP:
            return suggestion(view)
        case Question.STARTING_CARD:
            return rng.choice(decision.options)
        case Question.WARD:
            return an.Yes() if view.position.round > 1 else an.No()
        case Question.ARRIVING_MODEL:
            return decision.options[0]
        case Question.ARRIVAL if model := view.reserve(decision.model):
            bearings = Bearings(view, decision.side)
            hexes = [option.id for option in decision.options if isinstance(option, an.Pick)]
            return an.Pick(
                max(hexes, key=lambda h: bearings.standing(Unit(model.side, h, (model,)), h, 2))
            )
        case Question.FOLLOW_UP if (unit := view.unit_of(decision.model)) and decision.hex:
            standing = Bearings(view, decision.side).standing
            better = standing(unit, decision.hex, unit.points) > standing(
                unit, unit.hex, unit.points
            )
            return an.Yes() if better else an.No()
        case Question.SPREAD if any(isinstance(option, an.Shoot) for option in decision.options):
            return max(decision.options, key=lambda option: _burn(view, decision, option))
        case Question.PUSH_LUCK if decision.first and isinstance(
            again := decision.options[0], an.Reroll
        ):
            criticals = decision.faces.count(Face.CRITICAL)
            lost = criticals >= decision.first.breaks_on
            return (
                again
                if lost or mishap_chance(decision.first, criticals, len(again.faces)) < 0.15
                else an.No()
            )
    return standing_answer(view, decision, ORDERS)


def _burn(game: Game, decision: Decision, answer: Answer) -> float:
    """What a flamer's next shot is worth, less what a card and a partner cost."""
    assert decision.attack and decision.hex and isinstance(answer, an.Pick | an.Shoot)
    if isinstance(answer, an.Pick):
        return blows.blow(game, flames(game, decision.attack, decision.hex, answer.id)).harm
    return blows.blow(game, joined_flames(game, decision.attack, answer)).harm - CARD - _PARTNER


def _for_unit(bearings: Bearings, unit: Unit) -> Iterator[Idea]:
    game, here = bearings.game, unit.hex
    left, errand = unit.points - orders.cost(game), bearings.errand(unit)
    # Every point is spent sooner or later, so orders are measured against spending it on nothing.
    idle = bearings.standing(unit, here, left)
    urgency = 0.3 * (bearings.standing(unit, here, unit.points) - idle)
    precious = any(is_vital(game, model) for model in unit.models)
    exposed = exposure(bearings, unit, here) if precious else 0

    def can(action: Action) -> bool:
        return not orders.action_fault(game, unit, action)

    def going(hex: str) -> float:
        safety = exposed - exposure(bearings, unit, hex) if precious else 0
        return bearings.standing(unit, hex, left) - idle + urgency + _CAUTION * safety - 0.02

    least = orders.least_order(game, unit)
    yield Idea(least, 0 if isinstance(least, an.Hold) else -_WINNING)
    if can(Action.ADVANCE) and orders.exit_rule(game, unit):
        yield Idea(an.Advance(here, None), _WINNING, errand)
        return
    for rule in orders.special_rules(game, unit) if can(Action.SPECIAL) else ():
        yield Idea(
            an.Special(here, rule.name),
            _WINNING if rule.do is Effect.WIN else _REINFORCEMENT,
            errand,
        )
    if can(Action.RUN):
        for hex, path in {
            path[-1]: path for path in reversed(movement.run_paths(game, unit))
        }.items():
            yield Idea(an.Run(here, path), going(hex), errand)
    elif can(Action.ADVANCE):
        yield from (
            Idea(an.Advance(here, hex), going(hex), errand) for hex in movement.steps(game, unit)
        )
    if can(Action.CONSOLIDATE):
        yield from _merges(bearings, unit, idle, left)
    for foe in bearings.foes if can(Action.SHOOT) else ():
        harm, _, drain = blows.shot(game, unit, foe)
        if harm:
            score = harm * bearings.hindrance(foe) + 0.6 * drain * point_value(bearings, foe)
            yield Idea(an.Shoot(here, foe.hex), score)
    for obstruction in game.board.obstructions if can(Action.SHOOT) else ():
        shot = an.Shoot(here, obstruction)
        if (gain := bearings.shortcut(obstruction)) > 0 and not orders.fault(game, unit.side, shot):
            yield Idea(
                shot, gain * blows.blow(game, orders.attack_of(game, shot)).harm, Errand.HUNT
            )
    for order in orders.orders_for(game, unit, Action.ASSAULT):
        assert isinstance(order, an.Assault)
        foe = game.position.units[order.target]
        dealt = blows.melee(game, unit, foe).harm
        surviving = max(0, 1 - dealt / sum(blows.value(game, model) for model in foe.models))
        score = dealt * bearings.hindrance(foe) - surviving * blows.melee(game, foe, unit).harm
        yield Idea(order, score + (going(order.via) if order.via else 0))


def exposure(bearings: Bearings, unit: Unit, hex: str) -> float:
    """What the enemy's best three shots would do to the unit if it stood there."""
    game, moved = bearings.game, replace(unit, hex=hex)
    units = game.position.units
    game.position.units = {h: u for h, u in units.items() if u is not unit} | {hex: moved}
    try:
        able = [foe for foe in bearings.foes if not game.is_pinned(foe)]
        return sum(sorted((blows.shot(game, foe, moved).harm for foe in able), reverse=True)[:3])
    finally:
        game.position.units = units


def _merges(bearings: Bearings, unit: Unit, idle: float, left: int) -> Iterator[Idea]:
    """Joining a friend who is in shelter, or who needs a bodyguard, where there is room."""
    game = bearings.game
    for hex in game.adjacent(unit.hex):
        friend = game.position.units.get(hex)
        if friend is None or friend.side is not unit.side:
            continue
        movers = sorted(unit.models, key=lambda model: blows.value(game, model))[: game.room(hex)]
        moves = tuple((model.id, hex) for model in movers)
        if not moves or movement.spread_fault(game, unit, moves):
            continue
        if bearings.errand(unit) is Errand.SHELTER:
            gain = (bearings.standing(unit, hex, left) - idle) * len(moves) / len(unit.models)
            yield Idea(an.Consolidate(unit.hex, moves), gain - 0.05, Errand.SHELTER)
        elif any(is_vital(game, model) for model in friend.models):
            yield Idea(an.Consolidate(unit.hex, moves), 0.1)


def _with_extras(bearings: Bearings, idea: Idea) -> Iterator[Idea]:
    """The order again, with each card and fire mode that it can take."""
    game, order = bearings.game, idea.answer
    assert isinstance(order, an.Shoot | an.Assault | an.Run)
    plain: float | None = None
    for variant in orders.variants(game, order)[1:]:
        assert isinstance(variant, an.Shoot | an.Assault | an.Run)
        gain, foe = 0.0, None
        if isinstance(variant, an.Shoot | an.Assault) and isinstance(order, an.Shoot | an.Assault):
            plain = blows.blow(game, orders.attack_of(game, order)).harm if plain is None else plain
            gain = blows.blow(game, orders.attack_of(game, variant)).harm - plain
            foe = game.position.units.get(order.target)
        if variant.card:
            unit = game.position.units[order.unit]
            gain += deeds_worth(bearings, game.content.cards[variant.card.card], unit, foe) - CARD
            gain -= _PARTNER if variant.card.chosen else 0
        yield replace(idea, answer=variant, score=idea.score + gain - 0.01)
