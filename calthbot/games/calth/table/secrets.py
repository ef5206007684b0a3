"""Changing a seat's secrets. None of it makes a new revision, so nobody else can tell."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from calthbot.core.refusals import Refused, Stale
from calthbot.core.words import listed
from calthbot.store.games import SavedGame
from calthbot.table.commit import Cause, commit
from calthbot.table.hall import Hall
from ..players import autopilot
from ..players.habits import Topic, Way
from ..players.plans import Plan
from ..players.standing import Cue
from ..present.screens import hand
from ..present.wording.refusals import explain
from ..rules.answers import Effects, PlayCard
from ..rules.deck import Window
from ..rules.game import View
from ..rules.plain import effects_fault
from ..rules.position import Phase
from ..rules.terms import Side
from .progress import before_a_move
from .session import Calth

Habits = dict[Topic, Way]


async def arm(
    hall: Hall,
    seen: SavedGame,
    user: int,
    card: str,
    cue: Cue | None,
    effects: Effects | None = None,
) -> Calth:
    async with _changing(hall, seen) as table:
        for side in table.own_sides(user):
            for held in (one for one in hand.reactions(table.view(side), side) if one.id == card):
                play = PlayCard(card, effects=effects)
                if fault := effects_fault(held, play, Window.SHOT_AT):
                    raise Refused(explain(table.view(side), side, fault, play))
                if cue and cue not in (cues := hand.cues_for(held)):
                    raise Refused(
                        f"{held.name} can be armed to play {listed(cues.values(), 'or')}."
                    )
                orders = table.orders[side]
                armed = {id: when for id, when in orders.armed.items() if id != card}
                table.orders[side] = replace(
                    orders,
                    armed=armed | ({card: cue} if cue else {}),
                    missed=tuple(miss for miss in orders.missed if miss.card != card),
                    effects=orders.effects
                    | ({card: effects or Effects()} if held.is_plain else {}),
                )
                return table
        raise Refused("That is not a reaction card in your hand: `/hand` shows what is.")


async def plan_ward(hall: Hall, seen: SavedGame, user: int, declare: bool) -> Calth:
    async with _changing(hall, seen) as table:
        for side in table.own_sides(user):
            if hand.can_ward(table.view(side), side):
                table.orders[side] = replace(table.orders[side], ward=declare)
                return table
        raise Refused("You have no Mystic Ward left to declare.")


async def allow_hints(hall: Hall, seen: SavedGame, user: int, allowed: bool) -> Calth:
    async with _changing(hall, seen) as table:
        for side in table.own_sides(user):
            table.orders[side] = replace(table.orders[side], hints=allowed)
        return table


async def set_habits(
    hall: Hall, seen: SavedGame, user: int, edit: Callable[[Habits], Habits]
) -> Calth:
    async with _changing(hall, seen) as table:
        for side in table.own_sides(user):
            table.orders[side] = replace(table.orders[side], habits=edit(table.orders[side].habits))
        return table


def planning_side(table: Calth, user: int) -> Side:
    table.require_live()
    side, position = table.own_sides(user)[0], table.play.game.position
    if position.on_a_table:
        raise Refused("A plan cannot roll real dice or play real cards, so this game has none.")
    if position.phase in (Phase.SETUP, Phase.DEAL):
        raise Refused("You can plan once both sides have set up.")
    return side


async def set_plan(
    hall: Hall, seen: SavedGame, user: int, edit: Callable[[View, Plan], Plan]
) -> Calth:
    async with _changing(hall, seen) as table:
        side = planning_side(table, user)
        orders = table.orders[side]
        plan = await hall.rehearse(user, partial(edit, table.view(side), orders.plan))
        table.orders[side] = replace(orders, plan=plan)
        return table


def can_run_plan(table: Calth, side: Side) -> bool:
    decision = table.play.decision
    if decision is None or decision.side is not side:
        return False
    return autopilot.can_answer(table.play.game, decision, table.orders[side].plan)


async def run_plan(hall: Hall, seen: SavedGame, user: int, revision: int) -> Calth:
    """On the owner's own turn, a plan waits to be told."""
    async with hall.at(seen.channel_id, seen.id) as loaded:
        table = Calth.of(loaded)
        side = planning_side(table, user)
        table.require_revision(revision)
        if not can_run_plan(table, side):
            raise Stale
        orders, view = table.orders[side], table.view(side)
        plan = orders.plan.started(view, side)
        stopped, order = await hall.rehearse(user, partial(autopilot.advance, view, side, plan))
        table.orders[side] = replace(orders, plan=plan if order else stopped)
        if not order:
            return await _stored(hall, table)
        table.mark = replace(before_a_move(table, user), turn=None)
        await commit(hall.ledger, table, Cause(user, table.awaited, is_move=True))
        return table


@asynccontextmanager
async def _changing(hall: Hall, seen: SavedGame) -> AsyncIterator[Calth]:
    async with hall.at(seen.channel_id, seen.id) as loaded:
        table = Calth.of(loaded)
        table.require_live()
        yield table
        await _stored(hall, table)


async def _stored(hall: Hall, table: Calth) -> Calth:
    async with hall.database.transaction() as connection:
        await hall.ledger.store_orders(connection, table)
    return table
