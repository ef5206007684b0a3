"""The private panel that Take turn opens, one screen for each route."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.screen import Screen
from ....rules.orders import ready_units
from ....rules.procedure import Question
from ....rules.terms import Action
from ...wording.names import CREST, SIDE
from . import muster, question, real_dice, turn, unit
from .seat import Seat

__all__ = ["Seat", "screen_for"]


def screen_for(seat: Seat, route: Sequence[str] = ()) -> Screen:
    """Raises ValueError or LookupError for a route that no screen of this position offers."""
    if route and route[0] == "page":
        return replace(screen_for(seat, route[2:]), page=int(route[1]))
    screen = replace(_screen(seat, route), route=" ".join(route))
    return _at_a_table(seat, screen, route) if seat.view.position.on_a_table else screen


def _at_a_table(seat: Seat, screen: Screen, route: Sequence[str]) -> Screen:
    """Either phone may be looking, so it says whose choice this is."""
    if seat.has_entered and not route:
        screen = replace(screen, footer=[*screen.footer, real_dice.TAKE_BACK])
    whose = f"{CREST[seat.side]} The {SIDE[seat.side]} choose."
    if seat.decision.question is Question.DICE:
        return screen
    if seat.decision.question in (Question.ACTIVATE, Question.SET_UP, Question.STARTING_CARD):
        secret = "" if seat.view.position.real_cards else " Only their phone can play their cards."
        return screen if seat.view.viewer else screen.headed(f"{whose}{secret}")
    return replace(screen, caption=f"{whose}\n{screen.caption}".strip())


def _screen(seat: Seat, route: Sequence[str]) -> Screen:
    units = {one.hex: one for one in ready_units(seat.view, seat.side)}
    match seat.decision.question, route:
        case Question.ACTIVATE, []:
            return unit.opening(seat)
        case Question.ACTIVATE, ["units"]:
            return turn.units(seat)
        case Question.ACTIVATE, ["unit", hex]:
            return unit.actions(seat, units[hex])
        case Question.ACTIVATE, ["act", hex, action, *card]:
            return turn.targets(seat, units[hex], Action(action), "".join(card))
        case Question.ACTIVATE, ["spread", hex, *draft]:
            return turn.consolidation(seat, units[hex], "".join(draft))
        case Question.ACTIVATE, ["card", card]:
            return turn.card(seat, card)
        case Question.SET_UP, [] | ["units"]:
            return muster.opening(seat)
        case Question.SET_UP, ["briefing"]:
            return muster.briefing_again(seat)
        case Question.SET_UP, ["squad", force]:
            return muster.armoury(seat, force)
        case Question.SET_UP, ["place", *draft]:
            return muster.placement(seat, "".join(draft))
        case Question.SET_UP, ["divide", *draft]:
            return muster.division(seat, "".join(draft))
        case Question.SET_UP, ["group", model, *column]:
            return muster.group_placement(seat, model, "".join(column))
        case Question.DICE, [] | ["dice", *_]:
            return real_dice.entry(seat, [int(count) for count in route[1:]])
        case Question.REACTION, ["card", card]:
            return question.plain_reaction(seat, card)
        case Question.SPREAD, ["card", card]:
            return question.ask(seat, card)
        case _, []:
            return question.ask(seat)
    raise ValueError(f"No screen at {route}")
