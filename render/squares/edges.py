"""What surrounds a view: its title, and the letters and numbers of its columns and rows."""

from math import ceil

from PIL.Image import Image

from render import colours as common
from render.cache import drawn_once, indexed_once
from render.pen import Pen
from render.squares.layout import RULER, TITLE
from render.squares.pieces import squad_coat
from render.squares.stamps import PALETTE, margin
from render.squares.survey import column_name
from render.type import Fonts

_TYPE = 36
"""About 12 px on a phone."""
_LEAST_NAMED = 32


@drawn_once
def title(text: str, squad: int | None, width: int, fonts: Fonts) -> Image:
    pen = Pen((0, 0, width, TITLE), common.INK, scale=2)
    fill, ink = common.PANEL_EDGE, common.PAPER
    if squad is not None:
        fill, ink = squad_coat(squad).main, squad_coat(squad).label
    pen.box((0, 8), (width - 1, TITLE - 2), fill, 8)
    # Discord tiles a post's pictures, and a tile shows only the middle of a squad's.
    x, anchor = (14, "lm") if squad is None else (width / 2, "mm")
    pen.text((x, TITLE / 2 + 2), text.upper(), fonts.bold, _TYPE, ink, anchor, width - 28)
    return PALETTE.indexed(pen.finish())


@drawn_once
def ruler(lines: range, across: bool, size: int, fonts: Fonts) -> Image:
    """As long as the view. Where squares are too small to name each, it names every few."""
    every = 1 if size >= _LEAST_NAMED else ceil(RULER / size)
    length = len(lines) * size + 2 * margin(size)
    strip = PALETTE.blank((length, RULER) if across else (RULER, length))
    pitch = min(size * every, 2 * RULER)
    for line in lines:
        if line >= 0 and line % every == 0:
            start = margin(size) + (line - lines[0]) * size + (size - pitch) // 2
            odd = line // every % 2
            if across:
                strip.paste(_label(column_name(line), odd, pitch, RULER, fonts), (start, 0))
            else:
                strip.paste(_label(str(line + 1), odd, RULER, pitch, fonts), (0, start))
    return strip


@indexed_once
def _label(text: str, odd: int, width: int, height: int, fonts: Fonts) -> Image:
    """Neighbours differ in colour, so that AA and AB do not run together."""
    pen, ink = Pen((0, 0, width, height), common.INK, scale=2), common.GOLD if odd else common.PAPER
    pen.text((width / 2, height / 2 - 1), text, fonts.bold, _TYPE, ink, width=width - 3)
    return pen.finish()
