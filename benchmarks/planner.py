"""The recruit as a player who writes plans, with nothing but what `/plan` offers."""

import random

from calthbot.players import intents, plans, recruit
from calthbot.players.plans import Intent, Plan, Step, Tripwire
from calthbot.rules.answers import Advance, Assault, Hold, Order, PlayCard, Run, Shoot
from calthbot.rules.game import View
from calthbot.rules.terms import Side


def write_plan(view: View, side: Side, watchful: bool, rng: random.Random) -> Plan:
    """Its own next moves on a board where the enemy stands still, each put as an intent."""
    trial, steps = intents.rehearsal(view, side), []
    while plans.can_act(trial, side):
        ideas = [
            idea for idea in recruit.ideas(trial, side) if not isinstance(idea.answer, PlayCard)
        ]
        order = max(ideas, key=lambda idea: idea.score + rng.random() / 50).answer
        assert not isinstance(order, PlayCard)
        steps.append(_loosely(trial, order))
        intents.walk_through(trial, order)
    tripwires = frozenset(Tripwire if watchful else ())
    return Plan(tripwires=tripwires).adding(*steps[: plans.MOST_STEPS]).started(view, side)


def _loosely(trial: View, order: Order) -> Step:
    exact = plans.exact(trial, order)
    match order:
        case Run() | Shoot() | Assault() if order.card:
            return exact
        case Advance(to=str(hex)) | Run(path=(*_, hex)):
            return Step(exact.models, Intent.ADVANCE, goal=hex)
        case Shoot() if exact.target:
            return Step(exact.models, Intent.FIRE, target=exact.target)
        case Assault():
            return Step(exact.models, Intent.CLOSE, target=exact.target)
        case Hold():
            return Step(exact.models, Intent.FIRE)
    return exact
