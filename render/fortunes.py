"""Each side's chance through a game, as a front line between their two colours."""

from itertools import pairwise

from render import colours, frame
from render.encoding import png
from render.grid import Point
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
    """Each number goes in the empty half of the chart, clear of the others."""
    spots: list[float] = []
    for number, at in enumerate(chart.marks):
        left_over = len(chart.marks) - number - 1
        x = max(line[at][0] / 2 + line[at + 1][0] / 2, (spots or [_LEFT - 26])[-1] + 2.3 * _BADGE)
        spots.append(min(x, _RIGHT - _BADGE - 8 - 2.3 * _BADGE * left_over))
    for at, x in zip(chart.marks, spots, strict=True):
        near = [y for other, y in line if abs(other - x) < 2 * _BADGE]
        near += [y for _, y in line[at : at + 2]]
        above, below = min(near) - 64, max(near) + 64
        y = above if above - _TOP > _FLOOR - below else below
        y = max(_TOP + _BADGE + 8, min(y, _FLOOR - _BADGE - 8))
        ends = line[at : at + 2]
        pen.line([(x, y), min(ends, key=lambda end: abs(end[1] - y))], colours.GOLD, 3)
        pen.line(ends, colours.INK, 18)
        pen.line(ends, colours.GOLD, 11)
        pen.disc((x, y), _BADGE + 4, colours.INK)
        pen.disc((x, y), _BADGE, colours.GOLD)
        pen.text((x, y - 1), str(chart.marks.index(at) + 1), fonts.bold, 42, colours.INK)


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
