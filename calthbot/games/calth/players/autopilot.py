"""Playing on, by standing orders and plans, until the game must wait for a person."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from calthbot.dice.stream import Luck
from ..rules import orders as legal
from ..rules.answers import Answer, Hurry
from ..rules.deployment import suggestion
from ..rules.game import Game
from ..rules.play import Play
from ..rules.procedure import Decision, Question
from ..rules.scenario import Method
from ..rules.setup import stage
from ..rules.terms import Side
from . import intents, plans
from .plans import Move, Plan, Stop
from .standing import Orders, carry_on, standing_answer


def follow_plans(
    play: Play, luck: Luck, orders: dict[Side, Orders], live: Collection[Side] = ()
) -> Iterator[Side]:
    """Yields just before each planned order is given. `orders` is kept up to date."""
    while (decision := carry_on(play, luck, orders, live)) and can_answer(
        play.game, decision, orders[decision.side].plan
    ):
        side = decision.side
        plan, order = advance(play.game.view_for(side), side, orders[side].plan)
        orders[side] = replace(orders[side], plan=plan)
        if order is None:
            return
        yield side
        play.answer(side, order, automatic=True)


def is_turn(game: Game, decision: Decision) -> bool:
    return decision.question is Question.ACTIVATE and not legal.bonus(game)


def can_answer(game: Game, decision: Decision, plan: Plan) -> bool:
    """An extra action that a card or a rule grants is the player's, unless a step is for it."""
    return is_turn(game, decision) or bool(
        decision.question is Question.ACTIVATE and intents.extra_step(game, plan.unhalted)
    )


def default_answer(view: Game, decision: Decision, orders: Orders) -> Answer:
    """What is played for someone who has run out of time."""
    match decision.question:
        case Question.ACTIVATE:
            return intents.hold_and_fire(view, decision.side)
        case Question.SET_UP:
            return Hurry() if stage(view).method is Method.ALTERNATE else suggestion(view)
        case Question.STARTING_CARD | Question.ARRIVING_MODEL | Question.ARRIVAL:
            return decision.options[0]
    return standing_answer(view, decision, orders)


def advance(view: Game, side: Side, plan: Plan) -> tuple[Plan, Move | None]:
    """The plan's next order, if it has one, and the plan as that leaves it."""
    if plan.round not in (None, view.position.round):
        plan = intents.carried_over(view, side, plan)
    if not plan.is_running:
        return plan, None
    if plan.round not in (None, view.position.round):
        return plan.stopped(Stop.ROUND_OVER), None
    now = plans.watch(view, side)
    plan = replace(plans.halting(plan, now), round=view.position.round)
    if stop := plans.tripped(plan, now):
        return plan.stopped(stop), None
    found = intents.attempt(view, side, plan.unhalted)
    if found is None:
        halted = (plans.holder(view, halt.models) for halt in plan.halts)
        is_halted = any(unit and unit.points for unit in halted)
        return plan.stopped(Stop.HALTED if is_halted else Stop.DONE), None
    steps = intents.remaining(view, plan.steps, found.step, found.skipped)
    if isinstance(found.move, Stop):
        kept = tuple(step for step in plan.steps if step.stance or step not in found.skipped)
        return replace(plan, steps=kept).stopped(found.move), None
    # Contact that the plan itself makes is no surprise to its owner.
    after = view.view_for(side)
    intents.walk_through(after, found.move)
    watch = replace(now, pinned=plans.watch(after, side).pinned)
    return replace(plan, steps=steps, watch=watch), found.move
