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

_SURE_SHOT = 1.3
"""What a shot that is sure of a loss is worth, in the recruit's scores."""
_GOOD_SHOT = {Errand.HUNT: 0.35, Errand.POST: 0.35, Errand.BLOCK: 0.35, Errand.SHELTER: 0.5}
"""On these errands, a shot with this chance is worth more than any move."""


def write_plan(view: View, side: Side, watchful: bool, rng: random.Random) -> Plan:
    """Its own next moves on a board where the enemy stands still, each with an else.

    Only a `watchful` plan has tripwires, and none in a race for shelter, where one unit's trouble
    changes nothing for the rest.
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
    plan = Plan(tripwires=frozenset(Tripwire if watchful and not view.scenario.is_scored else ()))
    return plan.adding(*steps[: plans.MOST_STEPS]).started(view, side)


def _loosely(trial: View, move: Move, ideas: Sequence[Idea]) -> Step:
    if isinstance(move, PlayCard):
        return _or_else(trial, move, None)
    unit = trial.position.units[move.unit]
    bearings = Bearings(trial, unit.side)
    usual = _shoot_or_move(trial, unit, bearings.errand(unit), _end(move), ideas)
    match move:
        case Hold() | Run(card=None) | Advance(to=str()):
            return usual
        case Shoot() if move.target in trial.position.units and not (
            move.card and move.card.chosen
        ):
            foe = trial.position.units[move.target]
            shot = (
                usual
                if usual.intent is Intent.FIRE
                else Step(ids(unit), Intent.FIRE, otherwise=usual)
            )
            return replace(
                shot, target=ids(foe) if bearings.hindrance(foe) > 1 else (), card=move.card
            )
        case Assault():
            return Step(ids(unit), Intent.ASSAULT, card=move.card, otherwise=usual)
    return _or_else(trial, move, usual)


def _shoot_or_move(
    trial: View, unit: Unit, errand: Errand, goal: Hex | None, ideas: Sequence[Idea]
) -> Step:
    """The unit's best move, unless a shot turns up that is worth more."""
    moves = (
        idea for idea in ideas if _end(idea.answer) and getattr(idea.answer, "unit", "") == unit.hex
    )
    best = next((idea for idea in moves if idea.score > 0), None)
    fire, goal = Step(ids(unit), Intent.FIRE), goal or (_end(best.answer) if best else None)
    if not goal and errand is not Errand.SHELTER:
        return fire
    go = _toward(trial, unit, goal or unit.hex, errand)
    chance = min(best.score / _SURE_SHOT if best else 0, _GOOD_SHOT.get(errand, 1))
    odds = Condition(Fact.ODDS, number=max(1, round(100 * chance)))
    return go if chance == 1 else replace(fire, condition=odds, otherwise=go)


def _or_else(trial: View, move: Move, other: Step | None) -> Step:
    """The exact order, and in its place the other step or nothing."""
    step = plans.exact(trial, move)
    return replace(step, otherwise=other or Step(step.models))


def _end(move: Move) -> Hex | None:
    return (
        move.path[-1] if isinstance(move, Run) else move.to if isinstance(move, Advance) else None
    )


def _toward(trial: View, unit: Unit, hex: Hex, errand: Errand) -> Step:
    """Within a Run of a vault it names the vault, so that it never stops short."""
    vaults = {
        one: effort(trial.board, frozenset(), landmarks.hexes(trial, one)).get(hex, UNREACHABLE)
        for one in landmarks.every(trial)
        if errand is Errand.SHELTER and one.kind is Kind.VAULT and landmarks.goals(trial, unit, one)
    }
    vault = min(vaults, key=vaults.__getitem__, default=None)
    if vault and vaults[vault] > 2 and hex != unit.hex:
        vault = None
    return Step(ids(unit), Intent.ADVANCE, goal=None if vault else hex, landmark=vault)
