"""A plan drawn on the board, as if the enemy stood still."""

from collections import defaultdict
from dataclasses import replace

from render import scene as art
from ....players import intents
from ....players.plans import Plan, Stop
from ....rules.answers import PlayCard
from ....rules.game import View
from ....rules.hexes import Hex, place
from ..scene import TEAM, affordable, board_scene, ways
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
        paths = ways(order, art.TrailKind.PLANNED)
        trails += [art.Trail(tuple(map(place, path)), kind, TEAM[side]) for path, kind in paths]
        where = order.chosen if isinstance(order, PlayCard) else order.unit
        if hex := paths[-1][0][-1] if paths else where:
            numbers[hex][str(plan.steps.index(step) + 1)] = None
    pins = tuple(
        art.Pin(place(hex), ",".join(sorted(texts, key=int))) for hex, texts in numbers.items()
    )
    scene = board_scene(view, None)
    header = scene.header and replace(scene.header, title="Your plan")
    return replace(scene, header=header, trails=tuple(affordable(trails)), pins=pins), faults
