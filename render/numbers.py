"""The numbers of the actions on a board, each where it hides least."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL.Image import Image

from render import colours
from render.cache import sprite_once
from render.grid import Point, between, centre, polar
from render.pen import Pen
from render.scene import Number, Scene, Team
from render.terrain import extent
from render.type import Fonts

_HALF = 28
"""Of a number's width."""
_Patch = tuple[float, float, float, float, float]
"""A box's middle, half its width and height, and how bad it is to hide it."""


@sprite_once
def badge(text: str, team: Team, fonts: Fonts) -> Image:
    """Square, so that it is not taken for a model."""
    pen = Pen.around_origin(32)
    pen.box((-28, -27), (28, 27), colours.LIVERY[team].main, 9, colours.INK)
    pen.box((-21, -20), (21, 20), colours.WHITE, 4)
    pen.text((0, -1), text, fonts.bold, 44, colours.INK, width=41)
    return pen.finish()


def placed(scene: Scene) -> Iterator[tuple[Number, Point]]:
    if not scene.numbers:
        return
    left, top, right, bottom = extent(scene.ground)
    taken = list(_to_keep_clear(scene))
    for number in scene.numbers:
        spots = [
            (min(max(x, left + _HALF), right - _HALF), min(max(y, top + _HALF), bottom - _HALF))
            for x, y in _spots(number)
        ]
        spot = min(spots, key=lambda at: _hidden(at, taken))
        taken.append((*spot, _HALF, _HALF, 6))
        yield number, spot


def _to_keep_clear(scene: Scene) -> Iterator[_Patch]:
    """Each unit's models and its tab, and each count of casualties."""
    occupied = {counter.cell for counter in scene.counters}
    for x, y in map(centre, occupied):
        yield x, y + 10, 46, 36, 1
        yield x, y - 46, 50, 16, 3
    for loss in scene.losses:
        x, y = centre(loss.cell)
        yield x + 36 * (loss.cell in occupied), y + 40, 35, 20, 3


def _spots(number: Number) -> Iterator[Point]:
    """The best first: along its trail, and then around where that starts."""
    points = [centre(cell) for cell in number.cells]
    for a, b in pairwise(points):
        steps = max(4, round(math.dist(a, b) / 30))
        yield from (between(a, b, step / steps) for step in range(1, min(steps, 16)))
    yield points[0]
    for reach in (60, 84):
        yield from (polar(points[0], reach, turn) for turn in (150, 30, 90, 190, -10))


def _hidden(at: Point, patches: Sequence[_Patch]) -> float:
    x, y = at
    return sum(
        weight * across * max(0, _HALF + height - abs(y - py))
        for px, py, width, height, weight in patches
        if (across := _HALF + width - abs(x - px)) > 0
    )
