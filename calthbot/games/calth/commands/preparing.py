"""Plans and standing orders: what their commands and controls do."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from calthbot.chat import playing
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Visit
from calthbot.chat.staying import staying
from calthbot.core.refusals import Refused, Stale
from calthbot.core.screen import Button, Screen
from calthbot.core.typed import Suggestions, Typed, plain
from calthbot.store import people
from ..players.plans import Plan
from ..present.screens import habits
from ..present.screens.plans import edits, screens, typed_orders, words
from ..rules.game import View
from ..table import secrets
from ..table.session import Calth, usual_habits
from .reaching import look

_EDITS = ("clear", "start", "pause", "wire", "drop", "first", "set", "stance", "add")
_MISFIT = "🚫 The board or your plan has changed since then, so that did nothing."


def show_plan(table: Calth, user: int, route: Sequence[str] = ()) -> Reply:
    side = secrets.planning_side(table, user)
    my_turn = secrets.can_run_plan(table, side)
    return Reply.at(
        table, screens.plan_screen(table.view(side), table.orders[side].plan, route, my_turn)
    )


async def _shown(visit: Visit, table: Calth, route: Sequence[str] = ()) -> Reply:
    return await visit.hall.rehearse(visit.user, partial(show_plan, table, visit.user, route))


async def _edited(
    visit: Visit, seen: Calth, edit: Callable[[View, Plan], Plan]
) -> tuple[Calth, str]:
    """The table afterwards, and anything that its owner might not expect of the edit."""
    side = secrets.planning_side(seen, visit.user)
    table = await secrets.set_plan(visit.hall, seen.saved, visit.user, edit)
    before, after = (one.orders[side].plan for one in (seen, table))
    return table, words.change_text(table.view(side), before, after)


async def type_plan(visit: Visit, steps: str | None) -> Reply:
    table, notice = await look(visit), ""
    if steps:
        async with visit.desk.once(visit.channel, visit.user, f"plan {steps}"):
            table, notice = await _edited(visit, table, partial(edits.typed, steps))
    return (await _shown(visit, table)).headed(notice)


async def step_suggestions(visit: Visit, _: Typed, text: str) -> Suggestions:
    table = await look(visit)
    return await visit.hall.rehearse(visit.user, partial(_suggest_steps, table, visit.user, text))


def _suggest_steps(table: Calth, user: int, text: str) -> Suggestions:
    side = secrets.planning_side(table, user)
    view = table.view(side)
    trial = edits.afterwards(view, edits.to_type_into(view, table.orders[side].plan))
    return typed_orders.completed(view, trial, text)


def suggest_orders(table: Calth, user: int, text: str) -> Suggestions:
    if _is_for_later(table, user):
        return _suggest_steps(table, user, text)
    return typed_orders.suggestions(table.seat(user), text)


async def take_orders(visit: Visit, table: Calth, text: str) -> Reply:
    if plain(text) == "clear":
        raise Refused("That is not an order. `/plan steps:clear` empties your plan.")
    if _is_for_later(table, visit.user):
        try:
            table, notice = await _edited(visit, table, partial(edits.typed, text))
        except Refused as refusal:
            raise Refused(f"It is not your turn, so I read that as a plan. {refusal}") from None
        queued = "📋 It was not your turn, so nothing was played: that went into your plan."
        return (await _shown(visit, table)).headed(f"{queued}\n{notice}".strip())
    read = partial(typed_orders.read, table.seat(visit.user), text)
    return await playing.move(visit, table, await visit.hall.rehearse(visit.user, read))


def _is_for_later(table: Calth, user: int) -> bool:
    """Orders typed off-turn join the plan, in a game that can have one."""
    with suppress(Refused):
        secrets.planning_side(table, user)
        return not table.is_turn_of(user)
    return False


async def follow_plan(visit: Visit, address: Address, route: list[str]) -> Reply:
    hall, user = visit.hall, visit.user
    table = await look(visit, address.game)
    side, notice = secrets.planning_side(table, user), ""
    try:
        if route == ["run"]:
            after = await secrets.run_plan(hall, table.saved, user, address.revision)
            return staying(visit, table, after, _after_running(table, after, user))
        if route == ["hold"]:
            table.require_revision(address.revision)
            read = partial(typed_orders.holding_out, table.seat(user))
            return await playing.move(visit, table, await hall.rehearse(user, read))
        if route and route[0] in _EDITS:
            table, notice = await _edited(visit, table, partial(edits.edited, route))
            route = screens.after_edit(table.view(side), route)
        return (await _shown(visit, table, route)).headed(notice)
    except (ValueError, LookupError, Stale):
        notice = _MISFIT
    except Refused as refusal:
        notice = f"🚫 {refusal}"
    return (await _shown(visit, await look(visit, address.game))).headed(notice)


def _after_running(seen: Calth, table: Calth, user: int) -> Reply:
    if table.is_turn_of(user) and table.saved.posted_count == seen.saved.posted_count:
        return playing.panel(table, user)
    side = seen.own_sides(user)[0]
    if not table.is_live or table.is_turn_of(user):
        return Reply.at(table, Screen("✅ Played."))
    state = words.state_text(table.view(side), side, table.orders[side].plan)
    text = f"✅ Played. {state if table.orders[side].plan.steps else 'That was its last step.'}"
    return Reply.at(table, Screen(text, footer=[Button("Plan", "plan")]))


async def follow_orders(visit: Visit, game: int, route: list[str]) -> Reply:
    """Outside a game of theirs, `game` is 0 and these are the orders that new games begin with."""
    hall, user = visit.hall, visit.user
    tab, edit = route[0], partial(habits.edited, route[1:])
    try:
        if game:
            table = await secrets.set_habits(
                hall, (await hall.look(visit.channel, game)).saved, user, edit
            )
            chosen = table.orders[table.own_sides(user)[0]].habits
            ward = bool(table.view().scenario.ward)
        else:
            chosen, ward = edit(usual_habits(await people.find(hall.database, user))), True
    except (ValueError, LookupError):
        raise Refused("That control no longer fits. `/orders` makes new ones.") from None
    reply = Reply(habits.screen(chosen, tab, bool(game), ward), Address(game))
    if route[1:] == ["keep"] or (route[1:] and not game):
        usual = {str(topic): str(way) for topic, way in chosen.items()}
        person = replace(await people.find(hall.database, user), habits=usual)
        await visit.desk.timekeeper.set_person(user, person)
        return reply.headed("✅ Your new games will begin with these.")
    return reply
