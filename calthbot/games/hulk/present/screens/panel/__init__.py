"""The private panel that Take turn opens: a screen, or an order, for each route.

A route names pieces by id and places by square, so it means the same whenever it is pressed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from ....players.errands import Orders, Script
from ....players.groups import Arrange
from ....players.standing import StandingOrders
from ....rules import blips, guns, turns as phases
from ....rules.answers import Answer, EndTurn, Muster, Place, Redraw, Wield
from ....rules.events import Event
from ....rules.mission import GENESTEALERS
from ....rules.position import Force, Phase, Piece
from ....rules.procedure import Question
from ...desk import Desk
from ...wording import refusals
from . import arrivals, brood, forces, habits, likely, piece, powers, question, squad, turns
from .moves import Activation
from .sitting import Sitting

__all__ = ["follow"]


def follow(
    desk: Desk, route: Sequence[str], news: Sequence[Event] = ()
) -> Screen | Orders | StandingOrders:
    """Raises ValueError or LookupError for a route that does not fit this position, and Refused
    for one that the rules no longer allow. `news` is marked on the picture."""
    if route[:1] and route[0] == "page":
        page = follow(desk, route[2:], news)
        if not isinstance(page, Screen):
            raise ValueError("Only a screen has pages")
        return replace(page, page=int(route[1]))
    found = _follow(Sitting(desk, news), route)
    return replace(found, route=" ".join(route)) if isinstance(found, Screen) else found


def _follow(sitting: Sitting, route: Sequence[str]) -> Screen | Orders | StandingOrders:
    match sitting.question, route:
        case _, ["habits"]:
            return habits.screen(sitting)
        case _, ["habits", *change]:
            return habits.edited(sitting, change)
        case _, [] | ["next"]:
            return _opening(sitting)
        case None, _:
            raise ValueError("Nothing waits for them")
        case Question.ACT | Question.REACT, ["do", id, *move]:
            return _checked(sitting, Activation(sitting, id).orders(move))
        case Question.ACT | Question.REACT, ["all", id]:
            return piece.everything(sitting, id)
        case Question.ACT, _:
            return _in_turn(sitting, route)
    decision = sitting.desk.decision
    assert decision
    replies = {question.route(decision, answer): answer for answer in decision.options}
    return Orders.of(decision.seats[0], replies[" ".join(route)])


def _opening(sitting: Sitting) -> Screen:
    view = sitting.view
    if sitting.question is None:
        return habits.waiting(sitting)
    if sitting.question is not Question.ACT:
        return question.ask(sitting)
    if not sitting.is_brood:
        return _next_marine(sitting)
    if blips.unplaced(view):
        return arrivals.main(sitting)
    if view.position.phase is Phase.FORCES:
        return forces.main(sitting)
    return brood.main(sitting)


def _next_marine(sitting: Sitting) -> Screen:
    """Whoever is in mid-activation, or else the foremost of the squad that has begun. Those with
    no likely move are passed over."""
    view, squads = sitting.view, squad.held(sitting)
    underway = (turns.underway(view, seat) for seat in sitting.desk.awaited)
    marines = [marine for marine in underway if marine]
    able = [one for one in squads if turns.ready(view, squad.members(view, one))]
    begun = [one for one in able if any(marine.acted for marine in squad.members(view, one))]
    if len(sitting.desk.awaited) > 1:
        # Squads that have seats of their own can be left with AP to spare, and come back to.
        settled = [one for one in begun if not squad.can_advance(view, one)]
        marines = [marine for marine in marines if squad.named(view, marine.squad) not in settled]
        able, begun = ([one for one in some if one not in settled] for some in (able, begun))
    first = (begun or able or squads)[0]
    if able and not (marines or begun) and (view.is_hive or squad.sheets(view, first)):
        return squad.main(sitting, first.id)
    marines += (m for one in begun or able for m in turns.ready(view, squad.members(view, one)))
    for marine in chain(marines, _can_finish(sitting)):
        if screen := piece.if_likely(sitting, marine.id):
            return screen
    return squad.main(sitting, next((one for one in able if one not in begun), first).id)


def _can_finish(sitting: Sitting) -> Iterator[Piece]:
    """The Marines whom CP alone would bring to an objective, so that no win is overlooked."""
    view = sitting.view

    def can_burn(marine: Piece) -> bool:
        is_able = guns.has_flame(view, marine) and turns.can_act(view, marine)
        return is_able and bool(likely.burning(Activation(sitting, marine.id)))

    marines = (marine for seat in sitting.desk.awaited for marine in view.pieces(seat))
    return (marine for marine in marines if likely.work(view, marine) or can_burn(marine))


def _in_turn(sitting: Sitting, route: Sequence[str]) -> Screen | Orders:
    view = sitting.view
    is_placing = bool(blips.unplaced(view))
    is_stirring = view.position.phase is Phase.FORCES
    # A menu of several choices sends its routes one after another.
    words = list(dict.fromkeys(route))
    match route:
        case _ if is_placing:
            return _placing(sitting, route)
        case ["piece", id]:
            return piece.main(sitting, id)
        case ["squares", id]:
            return piece.all_squares(sitting, id)
        case ["move", id, square, *rest] if rest in ([], ["all"]):
            return piece.destination(sitting, id, square, in_full=bool(rest))
        case _ if is_stirring:
            return _stirring(sitting, route)
        case ["power", id, power]:
            return powers.cast(sitting, id, power)
        case ["volley", id, *_]:
            return powers.volley(sitting, id, words[2:])
        case ["morph", id]:
            return powers.morph(sitting, id)
        case ["arc", id, weapon, *_]:
            return powers.arc(sitting, id, weapon, words[3:])
        case ["ending", which]:
            return turns.ending(sitting, which)
        case ["end", turn, which] if int(turn) == view.position.turn:
            return turns.ended(sitting, which)
    return _for_brood(sitting, route) if sitting.is_brood else _for_squads(sitting, route)


def _for_squads(sitting: Sitting, route: Sequence[str]) -> Screen | Orders:
    match route:
        case ["squad", id]:
            return squad.main(sitting, id)
        case ["advance", id, square, *chosen]:
            return squad.advance(sitting, id, square, chosen)
        case ["order", "advance", id, square, who, "cp" | "ap" as pay]:
            return squad.advanced(sitting, id, square, who, with_cp=pay == "cp")
        case ["redraw", seat]:
            return _answer(sitting, seat, Redraw())
        case ["sheet", id, sheet]:
            return _answer(sitting, squad.named(sitting.view, id).seat, Muster(id, sheet))
    raise ValueError(f"No screen at {route}")


def _for_brood(sitting: Sitting, route: Sequence[str]) -> Screen | Orders:
    match route:
        case ["brood"]:
            return brood.main(sitting)
        case ["pieces"]:
            return brood.pieces(sitting)
        case ["charge", id, *chosen]:
            return brood.charge(sitting, id, chosen)
        case ["gather", square, *chosen]:
            return brood.gather(sitting, square, chosen)
        case ["fusillade", *chosen]:
            return brood.fusillade(sitting, chosen)
        case ["order", *order]:
            return brood.ordered(sitting, order)
    raise ValueError(f"No screen at {route}")


def _placing(sitting: Sitting, route: Sequence[str]) -> Screen | Orders:
    match route:
        case ["arrange"]:
            return Orders(GENESTEALERS, (Arrange(),))
        case ["blip", id]:
            return arrivals.main(sitting, id)
        case ["room", id, corner]:
            return arrivals.room(sitting, id, corner)
        case ["place", id, at]:
            return _answer(sitting, GENESTEALERS, Place(id, at))
    raise ValueError(f"No screen at {route}")


def _stirring(sitting: Sitting, route: Sequence[str]) -> Screen | Orders:
    match route:
        case ["arrange"]:
            return Orders(GENESTEALERS, (Arrange(),))
        case ["forgo"]:
            return _answer(sitting, GENESTEALERS, EndTurn())
        case ["force", force, *id]:
            return forces.main(sitting, Force(force), "".join(id))
        case ["wield", force, square, *id]:
            return _answer(sitting, GENESTEALERS, Wield(Force(force), square, "".join(id)))
    raise ValueError(f"No screen at {route}")


def _answer(sitting: Sitting, seat: str, answer: Answer) -> Orders:
    return _checked(sitting, Orders.of(sitting.awaited(seat), answer))


def _checked(sitting: Sitting, orders: Orders) -> Orders:
    """Refuses orders whose first answer is not allowed."""
    view, decision, script = sitting.view, sitting.desk.decision, orders.orders[0]
    assert decision and isinstance(script, Script)
    answer = script.answers[0]
    if fault := phases.fault(view, decision, orders.seat, answer):
        raise Refused(refusals.explain(view, fault, getattr(answer, "piece", "")))
    return orders
