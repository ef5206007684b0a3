"""The header above the map, and the captions below it."""

import re
from dataclasses import replace
from math import ceil

from PIL.Image import Image

from render import colours
from render.cache import indexed_once
from render.counters import base
from render.pen import Pen
from render.scene import Banner, Caption, Team, Track
from render.type import Fonts, fitted

_EDGE = 18
_SMALL = 35
"""About 11 px on a phone."""


@indexed_once
def title_bar(width: int, title: str, status: str, now: int, rounds: int, fonts: Fonts) -> Image:
    pen = Pen((0, 0, width, 76), colours.INK, scale=2)
    right = width - _EDGE
    shown = rounds if rounds <= 8 else 0
    for number in range(1, shown + 1):
        x = right - 46 * (shown - number) - 20
        fill = colours.GOLD if number == now else colours.WALL if number < now else colours.PANEL
        pen.box((x - 20, 18), (x + 20, 62), fill, 7, None if number <= now else colours.PANEL_EDGE)
        ink = colours.INK if number <= now else colours.MUTED
        pen.text((x, 39), str(number), fonts.bold, 33, ink)
    right -= 46 * shown + (8 if shown else 0)
    status = status.upper()
    pen.text((right, 39), status, fonts.bold, 38, colours.GOLD, "rm")
    room = right - fitted(fonts.bold, status, 38, None).getlength(status) - 3 * _EDGE
    pen.text((_EDGE, 39), title.upper(), fonts.bold, 46, colours.PAPER, "lm", room)
    return pen.finish()


def banner(width: int, side: Banner, fonts: Fonts) -> Image:
    """Its figures change with every move, so they are put together from pieces that do not."""
    fill = colours.LIVERY[side.team].dark if side.badge else colours.PANEL
    ink = colours.PAPER if side.badge else colours.MUTED
    pieces = [_piece(text, ink, fill, fonts) for text in re.split(r"(?= · )", side.figures) if text]
    if sum(piece.width for piece in pieces) > width - _EDGE - 38:
        return _banner(width, side, fonts)
    image = _banner(width, replace(side, figures=""), fonts).copy()
    x = 16 + (_EDGE if side.team is Team.BLUE else 6)
    for piece in pieces:
        image.paste(piece, (x, 54))
        x += piece.width
    return image


@indexed_once
def _piece(text: str, ink: str, fill: str, fonts: Fonts) -> Image:
    pen = Pen(
        (0, 0, ceil(fitted(fonts.plain, text, 2 * _SMALL, None).getlength(text) / 2), 44),
        fill,
        scale=2,
    )
    pen.text((0, 22), text, fonts.plain, _SMALL, ink, "lm")
    return pen.finish()


@indexed_once
def _banner(width: int, side: Banner, fonts: Fonts) -> Image:
    """The side whose turn it is is lit, and has a badge."""
    pen = Pen((0, 0, width, 116), colours.INK, scale=2)
    livery = colours.LIVERY[side.team]
    left, right = (_EDGE, width - 6) if side.team is Team.BLUE else (6, width - _EDGE)
    fill, rim = (livery.dark, colours.GOLD) if side.badge else (colours.PANEL, colours.PANEL_EDGE)
    pen.box((left, 2), (right, 104), fill, 12, rim)
    crest(pen, side.team, (left + 32, 32), 16)
    room: float = right - left - 76
    if side.badge:
        badge = side.badge.upper()
        span = fitted(fonts.bold, badge, 32, None).getlength(badge) + 24
        pen.box((right - 12 - span, 13), (right - 12, 51), colours.GOLD, 8)
        pen.text((right - 12 - span / 2, 31), badge, fonts.bold, 32, colours.INK)
        room -= span + 8
    pen.text((left + 60, 31), side.name.upper(), fonts.bold, 40, colours.PAPER, "lm", room)
    ink = colours.PAPER if side.badge else colours.MUTED
    pen.text((left + 16, 76), side.figures, fonts.plain, _SMALL, ink, "lm", right - left - 32)
    return pen.finish()


@indexed_once
def captions(width: int, lines: tuple[Caption, ...], fonts: Fonts) -> Image:
    pen = Pen((0, 0, width, 46 * len(lines) + 18), colours.INK, scale=2)
    for number, line in enumerate(lines):
        y, left = 31 + 46 * number, _EDGE
        if line.team:
            crest(pen, line.team, (left + 15, y + 1), 13)
            left += 42
        ink = colours.PAPER if line.team else colours.GOLD
        pen.text((left, y), line.text, fonts.plain, _SMALL, ink, "lm", width - left - _EDGE)
    return pen.finish()


@indexed_once
def track(width: int, row: Track, fonts: Fonts) -> Image:
    pen = Pen((0, 0, width, 64), colours.INK, scale=2)
    left = width * 0.3
    pen.text((_EDGE, 35), row.name, fonts.bold, _SMALL, colours.PAPER, "lm", left - 2 * _EDGE)
    step = (width - _EDGE - left + 8) / len(row.boxes)
    for number, (name, crossed) in enumerate(row.boxes):
        x, end = left + step * number, left + step * (number + 1) - 8
        fill, ink = (colours.ALERT, colours.INK) if crossed else (colours.PANEL, colours.MUTED)
        pen.box((x, 12), (end, 60), fill, 8, None if crossed else colours.PANEL_EDGE)
        label = f"× {name.upper()}" if crossed else name.upper()
        pen.text(((x + end) / 2, 35), label, fonts.bold, 32, ink, width=step - 24)
    return pen.finish()


def crest(pen: Pen, team: Team, at: tuple[float, float], radius: float) -> None:
    base(pen, team, at, radius + 2.5, colours.PAPER)
    base(pen, team, at, radius, colours.LIVERY[team].main)
