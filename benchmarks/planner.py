"""The recruit as a player who writes plans, with nothing but what `/plan` offers."""

import random

from calthbot.games.calth.players import intents, plans, recruit
from calthbot.games.calth.players.mission import Errand
from calthbot.games.calth.players.plans import Intent, Plan, Step, Tripwire
from calthbot.games.calth.rules.answers import (
    Advance,
    Assault,
    Consolidate,
    Hold,
    Order,
    PlayCard,
    Run,
    Shoot,
)
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.terms import Side

_UNHURRIED = (Errand.HUNT, Errand.POST, Errand.BLOCK)
"""On these errands a shot that turns up is worth more than the move."""


def write_plan(view: View, side: Side, watchful: bool, rng: random.Random) -> Plan:
    """Its own next moves on a board where the enemy stands still, each put as an intent.

    A `watchful` plan has tripwires, and exact orders for its cards. Any other cannot stop: it has
    only intents, and ends with a stance for whatever points are left.
    """
    trial, steps = intents.rehearsal(view, side), []
    while plans.can_act(trial, side):
        ideas = [one for one in recruit.ideas(trial, side) if not isinstance(one.answer, PlayCard)]
        idea = max(ideas, key=lambda one: one.score + rng.random() / 50)
        assert not isinstance(idea.answer, PlayCard)
        steps.append(_loosely(trial, idea.answer, idea.errand, watchful))
        intents.walk_through(trial, idea.answer)
    if not watchful:
        steps += [Step(plans.ids(unit), Intent.FIRE, stance=True) for unit in view.units(side)]
    tripwires = frozenset(Tripwire if watchful else ())
    return Plan(tripwires=tripwires).adding(*steps[: plans.MOST_STEPS]).started(view, side)


def _loosely(trial: View, order: Order, errand: Errand | None, watchful: bool) -> Step:
    exact = plans.exact(trial, order)
    moving = Intent.FIRE if errand in _UNHURRIED else Intent.ADVANCE
    match order:
        case Run() | Shoot() | Assault() if order.card and watchful:
            return exact
        case Advance(to=str(hex)) | Run(path=(*_, hex)):
            return Step(exact.models, moving, goal=hex)
        case Assault():
            return Step(exact.models, Intent.CLOSE, target=exact.target)
        case Consolidate() if not watchful:
            return Step(exact.models, moving, goal=order.moves[0][1])
    is_fire = isinstance(order, Hold) or (isinstance(order, Shoot) and exact.target)
    return exact if watchful and not is_fire else Step(exact.models, Intent.FIRE)
