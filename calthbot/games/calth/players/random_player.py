"""The `random` level: any legal answer. It exists to find dead ends, and as a yardstick."""

import random
from collections.abc import Sequence
from typing import TypeVar

from ..rules import forces, orders, setup
from ..rules.answers import Answer, Deploy, Equip, Hurry, Moves
from ..rules.deployment import suggestion
from ..rules.game import View
from ..rules.procedure import Decision, Question
from ..rules.scenario import Method
from ..rules.terms import Side

T = TypeVar("T")
_SOMETIMES = 0.3


def random_answer(view: View, decision: Decision, rng: random.Random) -> Answer:
    if decision.question is Question.SET_UP:
        return _set_up(view, decision.side, rng)
    if decision.question is not Question.ACTIVATE:
        return rng.choice(decision.options)
    if (cards := orders.turn_cards(view, decision.side)) and rng.random() < _SOMETIMES:
        return rng.choice(cards)
    unit = rng.choice(orders.ready_units(view, decision.side))
    action = rng.choice(orders.actions_for(view, unit))
    return rng.choice(orders.variants(view, rng.choice(orders.orders_for(view, unit, action))))


def _set_up(view: View, side: Side, rng: random.Random) -> Answer:
    if (squads := setup.equippable(view, side)) and rng.random() < 2 * _SOMETIMES:
        force = rng.choice(squads)
        slots = forces.slots(view.content, force)
        return Equip(force.id, tuple((slot.id, rng.choice(slot.options)) for slot in slots))
    match setup.stage(view).method:
        case Method.DIVIDE:
            return suggestion(view)
        case Method.ALTERNATE if rng.random() < _SOMETIMES / 3:
            return Hurry()
        case Method.ALTERNATE:
            hex = rng.choice(setup.open_hexes(view))
            return Deploy(tuple((model.id, hex) for model in rng.choice(setup.groups(view))))
    moves: Moves = ()
    for model in _some(setup.waiting(view), setup.left_to_place(view), rng):
        moves = (*moves, (model.id, rng.choice(setup.hexes_for(view, moves, model))))
    return Deploy(moves)


def _some(items: Sequence[T], most: int, rng: random.Random) -> list[T]:
    return rng.sample(items, rng.randint(1, most))
