"""What is drawn over the board: the last action, and hints for the next."""

from collections.abc import Sequence
from itertools import pairwise

from PIL.Image import Image

from render import colours
from render.cache import sprite_once
from render.glyphs import glyph
from render.grid import APOTHEM, Box, Point, R, between, hexagon, polar, star, towards, turned
from render.pen import Pen
from render.scene import HintKind, Team, TrailKind
from render.type import Fonts

WARNINGS = (HintKind.RISK, HintKind.GRAVE_RISK, HintKind.THREAT)
_ROOM = 44
_UNIT_EDGE = 46
"""Trails stop this far from a hex's centre, so that they do not cover its models."""


def trail_box(points: tuple[Point, ...]) -> Box:
    xs, ys = [round(x) for x, _ in points], [round(y) for _, y in points]
    return min(xs) - _ROOM, min(ys) - _ROOM, max(xs) + _ROOM, max(ys) + _ROOM


@sprite_once
def trail(points: tuple[Point, ...], kind: TrailKind, team: Team, aimed: bool) -> Image:
    """Fills `trail_box(points)`."""
    pen = Pen(trail_box(points), scale=2)
    colour = colours.LIVERY[team].main
    if kind is TrailKind.MELEE:
        clash = between(points[0], points[-1])
        pen.polygon(star(clash, 10, 31, 20), colours.GOLD, colours.INK, 3)
        glyph(pen, "swords", clash, 17, colours.INK, colours.GOLD)
    elif kind is TrailKind.SHOT:
        start = towards(points[0], points[1], _UNIT_EDGE + 8)
        end = shot_end(points, aimed)
        pen.line([start, end], colours.INK, 13)
        pen.line([start, end], colour, 8)
        pen.dashes(start, end, colours.GOLD, 8, 26)
    else:
        _arrow(pen, points, colour, dashed=kind is not TrailKind.MOVE)
    return pen.finish()


def shot_end(points: Sequence[Point], aimed: bool) -> Point:
    return points[1] if aimed else towards(points[1], points[0], APOTHEM)


@sprite_once
def impact() -> Image:
    pen = Pen.around_origin(28)
    pen.polygon(star((0, 0), 8, 22, 10), colours.GOLD, colours.INK, 3)
    pen.disc((0, 0), 7, colours.ALERT)
    return pen.finish()


def _arrow(pen: Pen, points: tuple[Point, ...], colour: str, dashed: bool) -> None:
    tip = towards(points[-1], points[-2], _UNIT_EDGE + 6)
    shaft = [*points[:-1], towards(tip, points[-2], 22)]
    head = turned([(0, 0), (30, -20), (30, 20)], tip, points[-2])
    pen.line(shaft, colours.PAPER, 18)
    pen.disc(points[0], 14, colours.PAPER)
    pen.polygon(head, colour, colours.PAPER, 3.5)
    pen.disc(points[0], 10.5, colour)
    if dashed:
        for a, b in pairwise(shaft):
            pen.dashes(a, b, colour, 11, 16)
    else:
        pen.line(shaft, colour, 11)


@sprite_once
def loss(team: Team, count: int, fonts: Fonts) -> Image:
    pen = Pen.around_origin(44)
    pen.box((-35, -20), (35, 20), colours.INK, 18, colours.LIVERY[team].light)
    glyph(pen, "skull", (-12, 0), 13, colours.PAPER, colours.INK)
    pen.text((14, -1), str(count), fonts.bold, 33, colours.PAPER)
    return pen.finish()


@sprite_once
def pin(text: str, fonts: Fonts) -> Image:
    pen, half = Pen.around_origin(64), min(58, 14 + 9 * len(text))
    pen.box((-half, -23), (half, 23), colours.GOLD, 22, colours.INK)
    pen.text((0, -1), text, fonts.bold, 36, colours.INK, width=2 * half - 14)
    return pen.finish()


@sprite_once
def warning(kind: HintKind, note: str, crowded: bool, fonts: Fonts) -> Image:
    """A diamond for a risk, light or dark to differ even in grey. A triangle for a threat."""
    pen = Pen.around_origin(R + 28)
    if kind is HintKind.THREAT:
        pen.polygon([(58, -42), (86, 8), (30, 8)], colours.GOLD, colours.INK, 4)
        pen.line([(58, -24), (58, -11)], colours.INK, 8)
        pen.disc((58, 0), 4.5, colours.INK)
        return pen.finish()
    grave = kind is HintKind.GRAVE_RISK
    fill, ink = (colours.INK, colours.GOLD) if grave else (colours.GOLD, colours.INK)
    (x, y), wide, tall = ((0, 54), 40, 27) if crowded else ((0, 19), 52, 39)
    pen.polygon([(x - wide, y), (x, y - tall), (x + wide, y), (x, y + tall)], fill, ink, 3)
    pen.text((x, y - 1), note, fonts.bold, tall * 1.2, ink, width=wide * 1.1)
    return pen.finish()


@sprite_once
def hint(kind: HintKind, note: str, fonts: Fonts) -> Image:
    pen = Pen.around_origin(R + 12)
    rim = hexagon(size=0.97)
    if kind in (HintKind.CLEAR, HintKind.OBSCURED):
        colour = colours.GO if kind is HintKind.CLEAR else colours.GOLD_DARK
        inner = hexagon(size=0.9)
        for k, corner in enumerate(inner):
            if kind is HintKind.CLEAR:
                pen.line([inner[k - 1], corner], colour, 8)
            else:
                pen.dashes(inner[k - 1], corner, colours.ALERT, 8, 20)
        pen.disc((0, 16), 26, colour)
        pen.disc((0, 16), 22, colour if kind is HintKind.CLEAR else colours.GOLD)
        ink = colours.PAPER if kind is HintKind.CLEAR else colours.INK
        pen.text((0, 15), note, fonts.bold, 36, ink, width=38)
        return pen.finish()
    if kind is HintKind.CHOSEN:
        pen.line([*rim, rim[0]], colours.INK, 17)
        pen.line([*rim, rim[0]], colours.WHITE, 9)
    elif kind is HintKind.TARGET:
        for colour, width in ((colours.INK, 14), (colours.ALERT, 8)):
            for k, corner in enumerate(rim):
                ends = between(corner, rim[k - 1], 0.3), between(corner, rim[(k + 1) % 6], 0.3)
                pen.line([ends[0], corner, ends[1]], colour, width)
    else:
        at = (0, 16)
        pen.disc(at, 23, colours.GO_LIGHT)
        pen.ring(at, 20, colours.GO, 6)
        if kind is HintKind.STEP:
            pen.disc(at, 12, colours.GO)
        else:
            for x in (-8, 3):
                chevron = [polar((x + 6, 16), 11, turn) for turn in (-130, 0, 130)]
                pen.line([chevron[0], (x + 7, 16), chevron[2]], colours.GO, 4)
    if note:
        pen.box((-36, 38), (36, 72), colours.ALERT, 9, colours.INK)
        pen.text((0, 54), note, fonts.bold, 28, colours.INK, width=62)
    return pen.finish()
