"""The cheapest way to an end, or why there is none."""

from collections.abc import Callable
from itertools import pairwise

from calthbot.core.refusals import Refused
from calthbot.core.words import count, sentence
from ...players.routes import Route
from ...players.ways import foothold, shortest
from ...rules import movement
from ...rules.actions import RULES
from ...rules.answers import Action
from ...rules.game import Game, View
from ...rules.position import Piece
from ...rules.refusals import Fault, Why
from ...rules.squares import Facing, Square
from ..screens.panel.likely import distance
from ..wording import names, refusals
from .places import Spot
from .rehearsal import Rehearsal

_FURTHER = 8
"""How many action points beyond a piece's means are searched, to say by how much it falls short."""


def cheapest(
    trial: Rehearsal, piece: Piece, goal: Spot, arrives: Callable[[Route], bool], then: int = 0
) -> Route:
    """`then` is the cost of what it is to do there."""
    budget = trial.budget(piece)
    for most in (piece.ap, budget, budget + _FURTHER):
        if route := next(filter(arrives, trial.routes(piece, most).values()), None):
            if route.cost + then <= budget:
                return route
            raise _too_far(trial, piece, goal, route.cost + then)
    raise _no_way(trial, piece, goal, stops_short=bool(then) or goal.middle in trial.view.fixtures)


def approach(trial: Rehearsal, piece: Piece, goal: Spot, action: Action) -> None:
    """Takes it to the nearest square and facing that allow the action, unless it is there."""
    scratch = Game(trial.view.content, trial.view.position.copy())
    rule = RULES[type(action)]
    near = {other for square in goal.squares for other in (square, *scratch.deck.onward(square))}

    def price(square: Square, facing: Facing) -> int | Fault:
        return rule.price(scratch, scratch.change(piece, square=square, facing=facing), action)

    def arrives(route: Route) -> bool:
        is_near = not near.isdisjoint(scratch.footprint(piece, route.square))
        return is_near and isinstance(price(route.square, route.facing), int)

    now = price(piece.square, piece.facing) if piece.square else Fault(Why.OUT_OF_REACH)
    if isinstance(now, Fault) and now.why in (Why.OUT_OF_REACH, Why.NO_ENTRY, Why.NO_EXIT):
        trial.act(*cheapest(trial, piece, goal, arrives, then=1).actions)


def _too_far(trial: Rehearsal, piece: Piece, goal: Spot, cost: int) -> Refused:
    view, budget = trial.view, trial.budget(piece)
    has = f"Control has {budget}" if trial.is_forces else f"it has {piece.ap}"
    if piece.is_marine and not trial.is_forces:
        has += f" and {view.command_left(piece.seat)} CP"
    return Refused(
        f"{trial.history(piece)}{names.piece(view, piece)} needs {cost} AP for that, and {has}: "
        f"{cost - budget} too few. {_as_near_as_it_gets(trial, piece, goal)}"
    )


def _no_way(trial: Rehearsal, piece: Piece, goal: Spot, stops_short: bool) -> Refused:
    view, who = trial.view, names.piece(trial.view, piece)
    start = foothold(view, piece)
    is_joined = start in view.deck.walks(goal.middle)
    path = [start, *shortest(view.deck, start, goal.middle)] if is_joined else []
    steps = [("", path[0])] * (not piece.square) + list(pairwise(path)) if path else []
    why = f"It is {count(len(steps), 'square')} away." if path else "No corridor leads there."
    searched = steps[: len(steps) - stops_short][: trial.budget(piece) + _FURTHER]
    faults = list(filter(None, (_step_fault(view, piece, *step) for step in searched)))
    if faults:
        why = _obstacle(view, piece, min(faults, key=lambda fault: fault.why is Why.SQUEEZE))
    hint = _as_near_as_it_gets(trial, piece, goal)
    return Refused(f"{trial.history(piece)}{who} cannot get to {goal.name}. {why} {hint}")


def _step_fault(view: View, piece: Piece, start: Square, to: Square) -> Fault | None:
    """A door that it can open is no obstacle."""
    fault = movement.way_fault(view, piece, start, to)
    if fault is None or fault.why is not Why.DOOR_CLOSED:
        return fault
    can_open = movement.door_cost(view, piece, fault.about)
    return movement.door_fault(view, fault.about) if can_open else Fault(Why.CANNOT, fault.about)


def _obstacle(view: View, piece: Piece, fault: Fault) -> str:
    if fault.why is Why.OCCUPIED and (blocker := view.target_at(fault.about)):
        return f"{sentence(names.target(view, blocker))} is in the way, at {fault.about}."
    if fault.why is Why.CANNOT:
        return f"It cannot open {names.barrier(view, fault.about)}."
    if fault.why is Why.NOT_FLOOR:
        return "It needs a way two squares wide, and is moved by its top left square."
    return refusals.explain(view, fault, piece.id)


def nearest(trial: Rehearsal, piece: Piece, goal: Spot) -> Route:
    """Without command points."""
    budget = trial.budget(piece)
    found = trial.routes(piece, budget if trial.is_forces else piece.ap).values()
    return min(found, key=lambda one: distance(trial.view, one.square, [goal.middle]))


def _as_near_as_it_gets(trial: Rehearsal, piece: Piece, goal: Spot) -> str:
    route = nearest(trial, piece, goal)
    if route.square == piece.square:
        return "Choose something else for it, or another piece."
    return f"`{piece.number} {route.square}` goes as near as it can."
