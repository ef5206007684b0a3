"""A plan drawn on the board, as if the enemy stood still."""

from collections import defaultdict
from dataclasses import replace

from render import scene as art
from ....players import intents
from ....players.plans import Move, Plan, Stop
from ....rules.answers import Advance, Assault, Consolidate, PlayCard, Run, Shoot
from ....rules.game import View
from ....rules.hexes import Hex, place
from ..scene import TEAM, affordable, board_scene
from . import words
from .edits import side_of


def drawn(view: View, plan: Plan) -> art.Scene:
    return rehearsed(view, plan)[0]


def rehearsed(view: View, plan: Plan) -> tuple[art.Scene, dict[int, str]]:
    """The plan drawn, and what is wrong with each step that it would stop at, by its id."""
    side, trails, faults = side_of(view), [], {}
    trial = intents.rehearsal(view, side)
    numbers: dict[Hex, dict[str, None]] = defaultdict(dict)
    for step, order in intents.attempts(trial, side, plan.unhalted):
        if isinstance(order, Stop):
            faults[step.id] = words.fault_text(trial, side, step)
            continue
        ways = _ways(order)
        trails += [art.Trail(tuple(map(place, path)), kind, TEAM[side]) for path, kind in ways]
        where = order.chosen if isinstance(order, PlayCard) else order.unit
        if hex := ways[-1][0][-1] if ways else where:
            numbers[hex][str(plan.steps.index(step) + 1)] = None
    pins = tuple(
        art.Pin(place(hex), ",".join(sorted(texts, key=int))) for hex, texts in numbers.items()
    )
    scene = board_scene(view, None)
    header = scene.header and replace(scene.header, title="Your plan")
    return replace(scene, header=header, trails=tuple(affordable(trails)), pins=pins), faults


def _ways(order: Move) -> list[tuple[tuple[Hex, ...], art.TrailKind]]:
    move = art.TrailKind.PLANNED
    match order:
        case Advance(to=str(to)):
            return [((order.unit, to), move)]
        case Run():
            return [((order.unit, *order.path), move)]
        case Consolidate():
            return [((order.unit, hex), move) for _, hex in order.moves]
        case Shoot() if far := [h for h in order.target.split("/") if h != order.unit]:
            return [((order.unit, far[0]), art.TrailKind.SHOT)]
        case Assault():
            charge: list[tuple[tuple[Hex, ...], art.TrailKind]] = (
                [((order.unit, order.via), move)] if order.via else []
            )
            return [*charge, ((order.via or order.unit, order.target), art.TrailKind.MELEE)]
    return []
