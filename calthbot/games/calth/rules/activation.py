"""The Action phase: one activation, or one card, and whose turn comes next."""

from dataclasses import replace

from . import orders
from .adjusting import adjust
from .answers import (
    Adjust,
    Advance,
    Assault,
    Consolidate,
    Hold,
    Order,
    PlayCard,
    Run,
    Shoot,
    Special,
)
from .assault import assault
from .cards import play_card, react
from .deck import Window
from .declare import UNBOOSTED
from .deeds import settle_cards
from .events import Declined, Gait, Held
from .game import Game
from .movement import move_models, move_unit
from .position import Phase, Unit
from .procedure import Decision, Procedure, Question
from .shooting import pay_for_shot, shoot
from .specials import action_ended, special_action
from .terms import Side
from .victory import end_by


def acting_side(game: Game) -> Side:
    pending = orders.bonus(game)
    return pending.side if pending else game.position.turn


def take_turn(game: Game) -> Procedure[None]:
    position = game.position
    answer: Order | PlayCard | Adjust = yield Decision(acting_side(game), Question.ACTIVATE)
    if isinstance(answer, Adjust):
        yield from adjust(game, answer)
    elif isinstance(answer, PlayCard):
        play_card(game, answer, None, None)
        yield from settle_cards(game)
    else:
        is_bonus = bool(position.bonuses)
        yield from activate(game, answer)
        if not is_bonus:
            position.turn, position.round_starting = position.turn.enemy, False
    find_next_turn(game)


def activate(game: Game, order: Order) -> Procedure[None]:
    unit = game.position.units[order.unit]
    cost, pending = orders.cost(game), orders.bonus(game)
    pay_for(game, order)
    if isinstance(order, Hold) and not cost:
        game.emit(Declined(unit.side, unit.hex, several=bool(pending and pending.among)))
        return
    # A Hold ends an action too: it is a Consolidate in which nobody moves (ruling 2).
    yield from action_ended(game, (yield from make_action(game, unit, order)))
    if isinstance(order, Advance | Run):
        yield from react(game, Window.ENEMY_MOVED, None, unit)
    yield from settle_cards(game)


def pay_for(game: Game, order: Order) -> None:
    """With a tactical point or an extra action. Declining that declines it for every unit."""
    position, pending = game.position, orders.bonus(game)
    unit = position.units[order.unit]
    unit.points -= orders.cost(game)
    position.bonuses = position.bonuses[1:]
    if pending and pending.units > 1 and not isinstance(order, Hold):
        acting = {model.id for model in unit.models}
        rest = tuple(id for id in pending.among if id not in acting)
        others = replace(pending, among=rest, units=pending.units - 1)
        position.bonuses = (others, *position.bonuses)


def make_action(game: Game, unit: Unit, order: Order) -> Procedure[list[Unit]]:
    """Returns the units that end the action: a Consolidate can leave several."""
    units = game.position.units
    match order:
        case Advance() if rule := orders.exit_rule(game, unit):
            end_by(game, rule)
        case Advance(to=str(to)):
            move_unit(game, unit, [to], Gait.ADVANCE)
        case Run():
            if order.card:
                play_card(game, order.card, unit, None)
            move_unit(game, unit, order.path, Gait.RUN)
        case Consolidate():
            return [*move_models(game, unit, order.moves, Gait.CONSOLIDATE), unit]
        case Shoot():
            attack = orders.attack_of(game, order)
            pay_for_shot(game, order)
            yield from shoot(game, attack)
        case Assault():
            foe = units[order.target]
            boost = play_card(game, order.card, unit, foe) if order.card else UNBOOSTED
            if order.via:
                move_unit(game, unit, [order.via], Gait.CHARGE)
            yield from assault(game, unit, foe, boost)
        case Special():
            special = next(r for r in orders.special_rules(game, unit) if r.name == order.rule)
            yield from special_action(game, unit, special)
        case Hold():
            game.emit(Held(unit.side, unit.hex))
    return [unit]


def find_next_turn(game: Game) -> None:
    """A side with no tactical points is skipped; when neither has any, the round is over."""
    position = game.position
    while pending := orders.bonus(game):
        if orders.ready_units(game, pending.side):
            return
        position.bonuses = position.bonuses[1:]
    able = {unit.side for unit in position.units.values() if unit.points}
    if not able:
        position.phase = Phase.OPENING
    elif position.turn not in able:
        position.turn = position.turn.enemy
