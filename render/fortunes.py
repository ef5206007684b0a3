"""Each side's chance through a game, as a front line between their two colours."""

import math
from itertools import pairwise

from render import colours, frame
from render.encoding import png
from render.grid import Point, between, polar
from render.pen import Pen
from render.scene import Fortunes, Team
from render.type import Fonts

_WIDTH, _EDGE = 1100, 18
_LEFT, _RIGHT, _TOP, _FLOOR = 112, _WIDTH - 40, 150, 670
_TEXT, _ROW, _BADGE = 35, 62, 27
_BARS, _REACH = 330, 400
"""Where the bars start, and how long the longest is."""


def draw_fortunes(chart: Fortunes, fonts: Fonts) -> bytes:
    pen = Pen((0, 0, _WIDTH, _FLOOR + 178 + _ROW * len(chart.causes)), colours.INK, scale=2)
    pen.text((_EDGE, 41), chart.title.upper(), fonts.bold, 46, colours.PAPER, "lm", 720)
    pen.text((_WIDTH - _EDGE, 41), chart.status.upper(), fonts.bold, 38, colours.GOLD, "rm", 320)
    step = (_RIGHT - _LEFT) / (len(chart.chances) - 1)
    line = [(_LEFT + step * n, _height(chance)) for n, chance in enumerate(chart.chances)]
    _ground(pen, line, fonts)
    _rounds(pen, chart, line, fonts)
    _name(pen, Team.BLUE, chart.names[0], _TOP - 38, fonts)
    _name(pen, Team.RED, chart.names[1], _FLOOR + 40, fonts)
    pen.line(line, colours.PAPER, 6)
    _marks(pen, chart, line, fonts)
    _causes(pen, chart, fonts)
    return png(pen.finish())


def _height(chance: float) -> float:
    return _FLOOR - (_FLOOR - _TOP) * chance


def _ground(pen: Pen, line: list[Point], fonts: Fonts) -> None:
    """Whoever is ahead has their colour between the line and the middle."""
    middle = _height(0.5)
    pen.box((_LEFT, _TOP), (_RIGHT, _FLOOR), colours.PANEL, 0)
    crossed = line[:1]
    for (x, y), (to_x, to_y) in pairwise(line):
        if (y - middle) * (to_y - middle) < 0:
            crossed.append((x + (to_x - x) * (middle - y) / (to_y - y), middle))
        crossed.append((to_x, to_y))
    for team, limit in ((Team.BLUE, min), (Team.RED, max)):
        lead = [(x, limit(y, middle)) for x, y in crossed]
        pen.polygon([(_LEFT, middle), *lead, (_RIGHT, middle)], colours.LIVERY[team].main)
    for chance in (0, 0.25, 0.5, 0.75, 1):
        y, is_level = _height(chance), chance == 0.5
        if chance in (0.25, 0.75):
            pen.dashes((_LEFT, y), (_RIGHT, y), colours.WALL, 2, 14)
        else:
            pen.line([(_LEFT, y), (_RIGHT, y)], colours.MUTED if is_level else colours.WALL, 3)
        ink = colours.LIVERY[Team.BLUE if chance > 0.5 else Team.RED].light
        label = f"{max(chance, 1 - chance):.0%}"
        pen.text((_LEFT - 14, y), label, fonts.plain, 33, colours.MUTED if is_level else ink, "rm")


def _rounds(pen: Pen, chart: Fortunes, line: list[Point], fonts: Fonts) -> None:
    """A number is left out where it would touch the one before."""
    edges = [*(line[at][0] for at, _ in chart.rounds), _RIGHT]
    y, clear = _FLOOR + 96, 0.0
    pen.text((_EDGE, y), "Round", fonts.plain, 33, colours.MUTED, "lm", _LEFT - _EDGE - 8)
    for (left, right), (_, number) in zip(pairwise(edges), chart.rounds, strict=True):
        pen.line([(left, _TOP), (left, _FLOOR)], colours.WALL, 2)
        if right - left > 8:
            pen.box((left + 2, y - 22), (right - 2, y + 22), colours.PANEL_EDGE, 7)
        middle, half = (left + right) / 2, 10 * len(str(number))
        if middle - half >= clear:
            pen.text((middle, y - 1), str(number), fonts.bold, _TEXT, colours.PAPER)
            clear = middle + half + 6


def _name(pen: Pen, team: Team, name: str, y: float, fonts: Fonts) -> None:
    frame.crest(pen, team, (_LEFT + 18, y), 14)
    ink = colours.LIVERY[team].light
    pen.text((_LEFT + 46, y), f"{name.upper()} AHEAD", fonts.bold, _TEXT, ink, "lm", 800)


def _marks(pen: Pen, chart: Fortunes, line: list[Point], fonts: Fonts) -> None:
    trace = [
        between(a, b, step / steps)
        for a, b in pairwise(line)
        for steps in [1 + int(math.dist(a, b) / 16)]
        for step in range(steps)
    ]
    middles = [between(line[at], line[at + 1]) for at in chart.marks]
    spots: list[Point] = []
    for middle in middles:
        spots.append(_spot(middle, trace, spots))
        pen.line([middle, spots[-1]], colours.GOLD, 3)
    for colour, width in ((colours.INK, 18), (colours.GOLD, 11)):
        for at in chart.marks:
            pen.line(line[at : at + 2], colour, width)
    for number, (x, y) in enumerate(spots, 1):
        pen.disc((x, y), _BADGE + 4, colours.INK)
        pen.disc((x, y), _BADGE, colours.GOLD)
        pen.text((x, y - 1), str(number), fonts.bold, 42, colours.INK)


def _spot(middle: Point, trace: list[Point], taken: list[Point]) -> Point:
    """The nearest place for a number that is clear of the line and of the other numbers."""
    room = _BADGE + 6
    near = [point for point in trace if abs(point[0] - middle[0]) < 260][:: 1 + len(trace) // 1500]

    def trouble(at: Point) -> float:
        hidden = max(0, room + 14 - min(math.dist(at, point) for point in [middle, *near]))
        hidden += 9 * sum(max(0, 2 * room + 4 - math.dist(at, other)) for other in taken)
        return 8 * hidden + math.dist(at, middle)

    spots = (polar(middle, reach, turn) for reach in (60, 100, 150) for turn in range(0, 360, 20))
    inside = (
        (min(max(x, _LEFT + room), _RIGHT - room), min(max(y, _TOP + room), _FLOOR - room))
        for x, y in spots
    )
    return min(inside, key=trouble)


def _causes(pen: Pen, chart: Fortunes, fonts: Fonts) -> None:
    top = _FLOOR + 142
    pen.line([(_EDGE, top), (_WIDTH - _EDGE, top)], colours.PANEL_EDGE, 3)
    scale = _REACH / max([0.5, *(abs(points) for _, points in chart.causes)])
    for number, (name, points) in enumerate(chart.causes):
        y, team = top + 46 + _ROW * number, Team.BLUE if points > 0 else Team.RED
        pen.text((_EDGE, y), name.upper(), fonts.bold, 38, colours.PAPER, "lm", 290)
        pen.box((_BARS, y - 21), (_WIDTH - _EDGE, y + 21), colours.PANEL, 7)
        if shown := round(100 * abs(points)):
            end = _BARS + max(14, abs(points) * scale)
            pen.box((_BARS, y - 21), (end, y + 21), colours.LIVERY[team].main, 7)
            frame.crest(pen, team, (end + 30, y), 13)
            whose = f"+{shown} {chart.names[team is Team.RED]}"
            pen.text((end + 56, y - 1), whose, fonts.bold, _TEXT, colours.PAPER, "lm", 290)
        else:
            pen.text((_BARS + 16, y - 1), "Even", fonts.bold, _TEXT, colours.MUTED, "lm")
