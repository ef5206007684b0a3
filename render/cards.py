"""A club's pictures, a table of standings and a profile card, legible at a phone's width."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from render import colours
from render.encoding import png
from render.pen import Pen
from render.scene import Team
from render.type import Fonts, can_write

_WIDTH, _EDGE, _ROW, _TEXT = 1100, 24, 66, 40
_HEAD = 140
_MEDALS = {"1": colours.GOLD, "2": colours.STEEL_LIGHT, "3": colours.TIMBER_LIGHT}
_CELL, _BARS, _PLOT = 158, 440, 300
_WON, _DRAWN, _LOST = colours.GO, colours.WALL, colours.LIVERY[Team.RED].main
_LONGEST_NAME = 26
_OF_EMOJI = ("So", "Sk", "Cf", "Mn", "Me", "Cn")
"""Symbols, skin tones, joiners, selectors, keycaps, and what is newer than Python's tables."""

Names = tuple[str, ...]
"""Ways to write one name, the best first. The first that the typeface can write is drawn, if
need be without its emoji."""


@dataclass(frozen=True, slots=True)
class Rank:
    place: str
    names: Names
    cells: tuple[str, ...]
    note: str = ""
    """Follows the name. A row that has one is drawn faintly, and wins no medal."""


@dataclass(frozen=True, slots=True)
class Standings:
    titles: Names
    status: str
    columns: tuple[str, ...]
    """The first is what the rows are ranked by."""
    rows: tuple[Rank, ...]


@dataclass(frozen=True, slots=True)
class Record:
    name: str
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True, slots=True)
class ProfileCard:
    names: Names
    status: str
    figures: tuple[tuple[str, str, str], ...]
    """Each one's name, its value, and a line under that."""
    ratings: tuple[int, ...]
    """Before the first rated game, and after each. None is drawn without two."""
    dates: tuple[str, str]
    """Of the first and the last."""
    records: tuple[tuple[str, tuple[Record, ...]], ...]
    """Under their headings."""


def draw_standings(table: Standings, fonts: Fonts) -> bytes:
    top = _HEAD + 52
    pen = Pen((0, 0, _WIDTH, top + _ROW * len(table.rows) + 16), colours.INK, scale=2)
    _head(pen, table.titles, table.status, fonts)
    first = _WIDTH - _EDGE - _CELL * len(table.columns)
    middles = [first + _CELL * (number + 0.5) for number in range(len(table.columns))]
    for x, column in zip(middles, table.columns, strict=True):
        pen.text((x, top - 26), column.upper(), fonts.bold, 31, colours.MUTED, width=_CELL - 10)
    for number, row in enumerate(table.rows):
        y = top + _ROW * (number + 0.5)
        if number % 2 == 0:
            pen.box((_EDGE, y - _ROW / 2), (_WIDTH - _EDGE, y + _ROW / 2), colours.PANEL, 8)
        _player(pen, row, y, first, fonts)
        for x, cell in zip(middles, row.cells, strict=True):
            font, ink = (
                (fonts.bold, colours.GOLD) if x == middles[0] else (fonts.plain, colours.PAPER)
            )
            pen.text((x, y - 1), cell, font, _TEXT, ink, width=_CELL - 12)
    return png(pen.finish())


def _player(pen: Pen, row: Rank, y: float, right: float, fonts: Fonts) -> None:
    medal = None if row.note else _MEDALS.get(row.place)
    if medal:
        pen.disc((_EDGE + 40, y), 26, medal)
    ink = colours.INK if medal else colours.MUTED
    pen.text((_EDGE + 40, y - 1), row.place, fonts.bold, 38, ink, width=66)
    name = _shortened(_written(row.names, fonts))
    text, ink = (f"{name} ({row.note})", colours.MUTED) if row.note else (name, colours.PAPER)
    pen.text((_EDGE + 88, y - 1), text, fonts.bold, _TEXT, ink, "lm", right - _EDGE - 96)


def draw_profile(card: ProfileCard, fonts: Fonts) -> bytes:
    chart = _PLOT + 110 if len(card.ratings) > 1 else 0
    rows = sum(len(records) + 1.2 for _, records in card.records)
    y: float = _HEAD + 210
    pen = Pen((0, 0, _WIDTH, round(y + chart + _ROW * rows) + 16), colours.INK, scale=2)
    _head(pen, card.names, card.status, fonts)
    _figures(pen, card.figures, fonts)
    if chart:
        _history(pen, card, y + 30, fonts)
    y += chart
    for heading, records in card.records:
        _heading(pen, heading, y + 0.7 * _ROW, fonts)
        y += 1.2 * _ROW
        for record in records:
            _record(pen, record, y + _ROW / 2, fonts)
            y += _ROW
    return png(pen.finish())


def _written(names: Names, fonts: Fonts) -> str:
    ways = (way for name in names for way in (name, _without_emoji(name)))
    return next((way for way in ways if can_write(fonts.bold, way)), "?")


def _without_emoji(name: str) -> str:
    """Blank if no letter would be left."""
    kept = "".join(one for one in name if unicodedata.category(one) not in _OF_EMOJI)
    return " ".join(kept.split()) if any(map(str.isalpha, kept)) else ""


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _head(pen: Pen, titles: Names, status: str, fonts: Fonts) -> None:
    room = _WIDTH - 2 * _EDGE
    pen.text((_EDGE, 48), _written(titles, fonts), fonts.bold, 56, colours.PAPER, "lm", room)
    pen.text((_EDGE, 104), status.upper(), fonts.bold, 36, colours.GOLD, "lm", room)
    pen.line([(_EDGE, _HEAD - 4), (_WIDTH - _EDGE, _HEAD - 4)], colours.PANEL_EDGE, 3)


def _figures(pen: Pen, figures: Sequence[tuple[str, str, str]], fonts: Fonts) -> None:
    step = (_WIDTH - 2 * _EDGE + 16) / len(figures)
    for number, (name, value, note) in enumerate(figures):
        left, top, room = _EDGE + step * number, _HEAD + 16, step - 40
        pen.box((left, top), (left + step - 16, top + 190), colours.PANEL, 12)
        x, ink = left + step / 2 - 8, colours.PAPER if number else colours.GOLD
        pen.text((x, top + 32), name.upper(), fonts.bold, 32, colours.MUTED, width=room)
        pen.text((x, top + 92), value, fonts.bold, 76, ink, width=room)
        pen.text((x, top + 156), note, fonts.plain, 33, colours.MUTED, width=room)


def _history(pen: Pen, card: ProfileCard, top: float, fonts: Fonts) -> None:
    left, right, floor = _EDGE + 96, _WIDTH - _EDGE - 16, top + _PLOT
    step = 50 * (1 + (max(card.ratings) - min(card.ratings)) // 200)
    low, high = min(card.ratings) // step * step, (max(card.ratings) // step + 1) * step

    def height(rating: int) -> float:
        return floor - _PLOT * (rating - low) / (high - low)

    for rating in range(low, high + 1, step):
        pen.line([(left, height(rating)), (right, height(rating))], colours.PANEL_EDGE, 2)
        pen.text((left - 18, height(rating)), str(rating), fonts.plain, 33, colours.MUTED, "rm")
    gap = (right - left) / (len(card.ratings) - 1)
    line = [(left + gap * number, height(rating)) for number, rating in enumerate(card.ratings)]
    pen.line(line, colours.GOLD, 6)
    for point in line[1:] if gap > 30 else line[-1:]:
        pen.disc(point, 10, colours.GOLD)
    pen.text((left, floor + 40), card.dates[0], fonts.plain, 33, colours.MUTED, "lm")
    pen.text((right, floor + 40), card.dates[1], fonts.plain, 33, colours.MUTED, "rm")


def _heading(pen: Pen, text: str, y: float, fonts: Fonts) -> None:
    pen.text((_EDGE, y), text.upper(), fonts.bold, 34, colours.GOLD, "lm")
    pen.text((_WIDTH - _EDGE, y), "W – D – L", fonts.bold, 31, colours.MUTED, "rm")
    pen.line([(_EDGE, y + 26), (_WIDTH - _EDGE, y + 26)], colours.PANEL_EDGE, 3)


def _record(pen: Pen, record: Record, y: float, fonts: Fonts) -> None:
    """Wins, draws and losses as shares of one bar, in that order."""
    counts, right = (record.won, record.drawn, record.lost), _WIDTH - _EDGE - 210
    name = _shortened(_written((record.name,), fonts))
    pen.text((_EDGE, y), name, fonts.bold, 38, colours.PAPER, "lm", _BARS - _EDGE - 16)
    pen.box((_BARS, y - 19), (right, y + 19), colours.PANEL, 6)
    left: float = _BARS
    for count, fill in zip(counts, (_WON, _DRAWN, _LOST), strict=True):
        if count:
            width = (right - _BARS) * count / sum(counts)
            pen.box((left, y - 19), (left + max(width - 3, 1), y + 19), fill, 6)
            left += width
    tally, ink = " – ".join(map(str, counts)), colours.PAPER if any(counts) else colours.MUTED
    pen.text((_WIDTH - _EDGE, y), tally, fonts.bold, 38, ink, "rm", 195)
