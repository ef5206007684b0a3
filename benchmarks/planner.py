"""The recruit as a player who writes plans, with nothing but what `/plan` offers."""

import random
from collections.abc import Sequence
from dataclasses import replace

from calthbot.games.calth.players import intents, landmarks, plans, recruit
from calthbot.games.calth.players.conditions import Condition, Fact
from calthbot.games.calth.players.landmarks import Kind
from calthbot.games.calth.players.mission import Bearings, Errand, effort
from calthbot.games.calth.players.plans import Intent, Move, Plan, Step, Tripwire, ids
from calthbot.games.calth.players.recruit import Idea
from calthbot.games.calth.rules.answers import Advance, Assault, Hold, PlayCard, Run, Shoot
from calthbot.games.calth.rules.deployment import UNREACHABLE
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.hexes import Hex
from calthbot.games.calth.rules.orders import bonus
from calthbot.games.calth.rules.position import Unit
from calthbot.games.calth.rules.terms import Side

_UNHURRIED = (Errand.HUNT, Errand.POST, Errand.BLOCK)
"""On these errands a good shot that turns up is worth more than the move."""
_GOOD_SHOT = Condition(Fact.ODDS, number=35)


def write_plan(view: View, side: Side, watchful: bool, rng: random.Random) -> Plan:
    """Its own next moves on a board where the enemy stands still, each with an else.

    Any tripwire stops a `watchful` plan, except in a race for shelter, where one unit's trouble
    changes nothing for the rest. In every other plan, trouble halts only the unit concerned.
    """
    trial, steps = intents.rehearsal(view, side), []
    while plans.can_act(trial, side):
        ideas = recruit.ideas(trial, side)
        move = max(ideas, key=lambda one: one.score + rng.random() / 50).answer
        if bonus(trial):
            steps.append(replace(_or_else(trial, move, None), free=True))
        else:
            steps.append(_loosely(trial, move, ideas))
        intents.walk_through(trial, move)
    steps += [Step(ids(unit), Intent.FIRE, stance=True) for unit in view.units(side)]
    if watchful and not view.scenario.is_scored:
        plan = Plan(tripwires=frozenset(Tripwire))
    else:
        plan = Plan(tripwires=frozenset(Tripwire) - {Tripwire.CARD}, by_unit=True)
    return plan.adding(*steps[: plans.MOST_STEPS]).started(view, side)


def _loosely(trial: View, move: Move, ideas: Sequence[Idea]) -> Step:
    if isinstance(move, PlayCard):
        return _or_else(trial, move, None)
    unit = trial.position.units[move.unit]
    bearings, fire = Bearings(trial, unit.side), Step(ids(unit), Intent.FIRE)
    errand, foe = bearings.errand(unit), trial.position.units.get(getattr(move, "target", ""))
    worthwhile = (idea.answer for idea in ideas if idea.score > 0)
    ends = (_end(one) for one in (move, *worthwhile) if getattr(one, "unit", "") == unit.hex)
    goal = next(filter(None, ends), None)
    go = _toward(trial, unit, goal, errand) if goal else None
    unhurried = go and replace(fire, condition=_GOOD_SHOT, otherwise=go)
    usual = (unhurried if errand in _UNHURRIED else go) or fire
    match move:
        case Hold():
            return fire
        case Run(card=None) | Advance(to=str()):
            return usual
        case Shoot() if foe and not (move.card and move.card.chosen):
            target = ids(foe) if bearings.hindrance(foe) > 1 else ()
            return replace(fire, target=target, card=move.card, otherwise=go)
        case Assault():
            return Step(ids(unit), Intent.ASSAULT, card=move.card, otherwise=usual)
    return _or_else(trial, move, usual)


def _or_else(trial: View, move: Move, other: Step | None) -> Step:
    """The exact order, and in its place the other step or nothing."""
    step = plans.exact(trial, move)
    return replace(step, otherwise=other or Step(step.models))


def _end(move: Move) -> Hex | None:
    return (
        move.path[-1] if isinstance(move, Run) else move.to if isinstance(move, Advance) else None
    )


def _toward(trial: View, unit: Unit, hex: Hex, errand: Errand) -> Step:
    """For shelter it names the vault nearest to that hex, so that it never stops short."""
    vaults = {
        one: effort(trial.board, frozenset(), landmarks.hexes(trial, one)).get(hex, UNREACHABLE)
        for one in landmarks.every(trial)
        if errand is Errand.SHELTER and one.kind is Kind.VAULT and landmarks.goals(trial, unit, one)
    }
    vault = min(vaults, key=vaults.__getitem__, default=None)
    return Step(ids(unit), Intent.ADVANCE, goal=None if vault else hex, landmark=vault)
