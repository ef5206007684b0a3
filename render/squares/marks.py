"""What is drawn over the board: the last moves, and a panel's marks."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL.Image import Image

from render import colours as common
from render.cache import drawn_once
from render.colours import GOLD, INK, PAPER, WHITE
from render.glyphs import glyph
from render.grid import star, towards, turned
from render.scene import Team
from render.squares import colours
from render.squares.scene import Facing, Square, TrailKind
from render.squares.stamps import Canvas, faced, mirrored, pen_for, stamp
from render.type import Fonts

MARINE_PATH = (common.LIVERY[Team.BLUE].main, PAPER)
CULT_PATH = (colours.PURESTRAIN.main, colours.PURESTRAIN.nose)
PLANNED_PATH = (WHITE, INK)
"""A path's colour, and its rim's."""
BLOW_FALLS = 0.5
"""How far short of its target's middle, in squares."""


def put_path(
    canvas: Canvas, squares: Sequence[Square], floor: frozenset[Square], inks: tuple[str, str]
) -> None:
    """Made of single steps, so that no path is drawn afresh. A climb has no line."""
    steps = [
        (a, (b[0] - a[0], b[1] - a[1]))
        for a, b in pairwise(squares)
        if a in floor and b in floor and 0 < math.dist(a, b) < 2
    ]
    (fill, rim), near = inks, canvas.view.grown(2)
    for colour, spread, ground in ((rim, 4, colours.CORRIDOR.face), (fill, 0, fill)):
        for number, (start, step) in enumerate(steps, 1):
            if start in near:
                ends = number == 1, number == len(steps)
                canvas.put(_step(step, *ends, colour, spread, ground, canvas.size), start)


@drawn_once
def _step(
    step: Square, first: bool, last: bool, colour: str, spread: int, ground: str, size: int
) -> Image:
    """The first has a dot, and the last an arrow that stops short of whoever stands there."""
    pen, end = pen_for(size, 125), (100.0 * step[0], 100.0 * step[1])
    if last:
        tip = towards(end, (0, 0), 42)
        head = turned([(0, 0), (36, -24), (36, 24)], tip, (0, 0))
        pen.polygon(head, colour, colour if spread else None, spread)
        end = towards(tip, (0, 0), 30)
    pen.line([(0, 0), end], colour, 14 + 2 * spread)
    if first:
        pen.disc((0, 0), 14 + spread, colour)
    return stamp(pen, ground)


def put_tracer(canvas: Canvas, start: Square, end: Square, hit: bool) -> None:
    """Close gold dots for a hit, and sparse white ones for a miss."""
    gap, dot = 0.2 if hit else 0.34, _dot(GOLD if hit else WHITE, canvas.size)
    for k in range(1, round((math.dist(start, end) - BLOW_FALLS) / gap)):
        canvas.put(dot, towards(end, start, BLOW_FALLS + k * gap))


@drawn_once
def _dot(colour: str, size: int) -> Image:
    pen = pen_for(size, 25)
    pen.disc((0, 0), 11, INK)
    pen.disc((0, 0), 7.5, colour)
    return stamp(pen)


@drawn_once
def blow(kind: TrailKind, size: int) -> Image:
    """Where a shot or an assault lands."""
    pen = pen_for(size, 50)
    if kind is TrailKind.MISS:
        pen.ring((0, 0), 14, INK, 15)
        pen.ring((0, 0), 14, WHITE, 7)
    elif kind is TrailKind.HIT:
        pen.polygon(star((0, 0), 8, 27, 14), GOLD, INK, 4)
        pen.disc((0, 0), 9, colours.FIRE)
    else:
        pen.polygon(star((0, 0), 10, 26, 19), GOLD, INK, 4)
        glyph(pen, "swords", (0, 0), 15, INK, GOLD)
    return stamp(pen, INK)


@drawn_once
def death(cult: bool, count: int, size: int, fonts: Fonts) -> Image:
    """A skull: on a splash of ichor for the Cult, and on a red square for a Marine."""
    pen = pen_for(size)
    fill = colours.PURESTRAIN.trim if cult else colours.BLOOD
    if cult:
        pen.polygon(star((0, 0), 9, 44, 30), fill, colours.PURESTRAIN.nose, 3)
    else:
        pen.box((-36, -36), (36, 36), fill, 8, INK)
    glyph(pen, "skull", (0, 0), 25, PAPER, fill)
    if count > 1:
        pen.disc((30, 28), 22, INK)
        pen.text((30, 26), str(count), fonts.bold, 44, WHITE, width=34)
    return stamp(pen)


@drawn_once
def selection(span: int, size: int) -> Image:
    """Around a piece that is `span` squares across."""
    pen = pen_for(size, 50 * span + 25)
    for colour, beyond in ((INK, 19), (colours.WARP, 14), (WHITE, 2), (INK, -3)):
        half = 50 * span + beyond
        pen.box((-half, -half), (half, half), colour, 7 + beyond * 2 / 3)
    return stamp(pen, INK)


@drawn_once
def cost(points: int, needs_cp: bool, size: int, fonts: Fonts) -> Image:
    """A blue square, unlike any blip, or a gold diamond if it takes command points."""
    pen = pen_for(size, 50)
    if needs_cp:
        pen.polygon([(0, -30), (30, 0), (0, 30), (-30, 0)], GOLD, INK, 3.5)
    else:
        pen.box((-25, -25), (25, 25), colours.WARP, 7, INK)
    pen.text((0, -2), str(points), fonts.bold, 44, INK, width=36)
    return stamp(pen)


@drawn_once
def danger(text: str, grave: bool, narrow: bool, size: int, fonts: Fonts) -> Image:
    """For the foot of a square. Light or dark, to differ even in grey."""
    pen = pen_for(size, 50, 30)
    fill, ink = (colours.BLOOD, WHITE) if grave else (PAPER, colours.BLOOD)
    if text:
        half = 29 if narrow else 44
        pen.box((-half, -20), (half, 20), fill, 6, INK)
        pen.text((0, -2), text, fonts.bold, 40, ink, width=2 * half - 7)
    else:
        pen.polygon([(0, -20), (22, 17), (-22, 17)], fill, INK, 3.5)
        pen.text((0, 1), "!", fonts.bold, 32, ink)
    return stamp(pen)


@drawn_once
def target(size: int) -> Image:
    pen = pen_for(size)
    for colour, width in ((INK, 18), (common.ALERT, 10)):
        for side in Facing:
            pen.line(faced([(-52, -24), (-52, -52), (-24, -52)], side), colour, width)
    return stamp(pen, INK)


@drawn_once
def target_tag(text: str, size: int, fonts: Fonts) -> Image:
    pen = pen_for(size, 50, 25)
    pen.box((-42, -20), (42, 20), common.ALERT, 8, INK)
    pen.text((0, -2), text, fonts.bold, 40, INK, width=74)
    return stamp(pen, INK)


@drawn_once
def ghost(facing: Facing | None, size: int) -> Image:
    """The outline of a piece where its plan ends, with its point if it will have a facing."""
    pen = pen_for(size)
    for colour, width in ((INK, 15), (WHITE, 8)):
        if facing:
            outline = faced(mirrored([(0, -58), (42, -18), (42, 43)]), facing)
            pen.line(outline, colour, width)
            pen.line(outline[2:4], colour, width)
        else:
            pen.ring((0, 0), 43, colour, width)
    if facing:
        pen.polygon(faced(mirrored([(0, -58), (30, -29)]), facing), WHITE)
    return stamp(pen)
