"""The tutorial's next lesson: the first that is still to learn and that some legal order can show.

A lesson names no button of its own. It is a path of routes to that order, and each screen of the
panel is searched for the furthest of them, so it can only ask for a button that is there.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from calthbot.core.screen import Screen
from ...players import headway
from ...players.danger import dangers_after
from ...rules import events as ev, orders
from ...rules.answers import Advance, Assault, Order, Shoot
from ...rules.game import View
from ...rules.position import Unit
from ...rules.strike import Strike
from ...rules.terms import Action
from ..reading.routes import do
from ..wording import tutorial
from ..wording.tutorial import LEARNER, Subject
from .choices import best_runs, card_of

_MOVES_COMPARED = 4


@dataclass(frozen=True, slots=True)
class Lesson:
    text: str = ""
    path: tuple[str, ...] = ()
    """From the unit's screen to the order."""


def next_lesson(view: View, history: Sequence[ev.Event]) -> Lesson:
    """For the learner's own view, when they are to choose an order."""
    pending = [subject for subject in Subject if subject not in _learnt(view, history)]
    if not pending:
        return Lesson(tutorial.DONE)
    # A unit with both its pips can follow one lesson with the next.
    ready = sorted(orders.ready_units(view, LEARNER), key=lambda unit: -unit.points)
    for subject in pending:
        if order := _first(_SHOWS[subject], view, ready):
            return Lesson(tutorial.teaching(subject), _path(view, order))
    order = _first(_closer, view, ready) or _first(_shots, view, ready)
    return Lesson(tutorial.not_yet(pending[0]), _path(view, order) if order else ())


def lesson(view: View, history: Sequence[ev.Event]) -> str:
    return next_lesson(view, history).text


def taught(screen: Screen, text: str, path: Sequence[str]) -> Screen:
    labels = {b.route: b.label for b in (*screen.footer, *screen.extras, *screen.choices)}
    step = next((labels[route] for route in reversed(path) if route in labels), None)
    # On a phone the board comes between the lesson and the buttons.
    caption = f"{screen.caption}\n{tutorial.ask(step)}".strip() if step else screen.caption
    return replace(screen, caption=caption).headed(f"🎓 {text}\n")


def _learnt(view: View, history: Sequence[ev.Event]) -> set[Subject]:
    own = [e for e in history if getattr(e, "side", None) is LEARNER]
    moves = sum(isinstance(event, ev.Moved) for event in own)
    strikes = {event.strike for event in own if isinstance(event, ev.Attacked)}
    in_contact = any(view.is_pinned(unit) for unit in view.units(LEARNER))
    done = {
        Subject.MOVING: moves > 0,
        Subject.RISK: moves > 1,
        Subject.SHOOTING: Strike.SHOT in strikes,
        Subject.CARDS: any(isinstance(event, ev.CardPlayed) for event in own),
        Subject.PINNING: in_contact or Strike.MELEE in strikes,
        Subject.ASSAULT: Strike.MELEE in strikes,
    }
    return {subject for subject, is_done in done.items() if is_done}


Finder = Callable[[View, Unit], Iterator[Order]]


def _first(find: Finder, view: View, units: Sequence[Unit]) -> Order | None:
    return next((order for unit in units for order in find(view, unit)), None)


def _path(view: View, order: Order) -> tuple[str, ...]:
    listed = f"act {order.unit} {order.action}"
    with_card = [f"{listed} {card}"] if (card := card_of(order)) else []
    return (f"unit {order.unit}", listed, *with_card, do(view, order))


def _legal(view: View, unit: Unit, action: Action) -> list[Order]:
    is_allowed = action in orders.actions_for(view, unit)
    return orders.orders_for(view, unit, action) if is_allowed else []


def _moves(view: View, unit: Unit) -> dict[str, Order]:
    if _legal(view, unit, Action.RUN):
        return dict(best_runs(view, unit))
    steps = _legal(view, unit, Action.ADVANCE)
    return {step.to: step for step in steps if isinstance(step, Advance) and step.to}


def _forward(view: View, unit: Unit, most: int) -> dict[str, Order]:
    """Stopping short of the enemy, which is a later lesson."""
    moves = _moves(view, unit)
    apart = [hex for hex in moves if not view.enemies_beside(hex, unit.side)]
    return {hex: moves[hex] for hex in headway.furthest_on(view, unit, apart, most)}


def _closer(view: View, unit: Unit) -> Iterator[Order]:
    return iter(() if view.is_pinned(unit) else _forward(view, unit, 1).values())


def _risks(view: View, unit: Unit) -> dict[str, float]:
    """Of the hexes that are furthest forward."""
    return {
        hex: max(danger.risk for danger in dangers_after(view, unit, move))
        for hex, move in _forward(view, unit, _MOVES_COMPARED).items()
    }


def _safest(view: View, unit: Unit, must_show_risk: bool = False) -> Iterator[Order]:
    risks = _risks(view, unit)
    if any(risks.values()) or not must_show_risk:
        safest = [hex for hex, risk in risks.items() if risk == min(risks.values())]
        yield from map(_moves(view, unit).__getitem__, headway.furthest_on(view, unit, safest, 1))


def _shots(view: View, unit: Unit) -> Iterator[Order]:
    return (shot for shot in _legal(view, unit, Action.SHOOT) if isinstance(shot, Shoot))


def _shots_with_cards(view: View, unit: Unit) -> Iterator[Order]:
    variants = (one for shot in _shots(view, unit) for one in orders.variants(view, shot))
    return filter(card_of, variants)


def _pinning(view: View, unit: Unit) -> Iterator[Order]:
    moves = _moves(view, unit).items()
    return (move for hex, move in moves if view.enemies_beside(hex, unit.side))


def _assaults(view: View, unit: Unit) -> Iterator[Order]:
    legal = [one for one in _legal(view, unit, Action.ASSAULT) if isinstance(one, Assault)]
    return iter(sorted(legal, key=lambda assault: assault.via is not None))


_SHOWS: dict[Subject, Finder] = {
    Subject.MOVING: _safest,
    Subject.RISK: partial(_safest, must_show_risk=True),
    Subject.SHOOTING: _shots,
    Subject.CARDS: _shots_with_cards,
    Subject.PINNING: _pinning,
    Subject.ASSAULT: _assaults,
}
