"""The ship itself: hull, pipes, walls, deck plates and ladders, laid a square at a time."""

from enum import Enum, auto
from itertools import product
from zlib import crc32

from PIL.Image import Image

from render import colours as common
from render.cache import drawn_once, map_once
from render.colours import Plate
from render.pen import Pen
from render.squares import colours
from render.squares.colours import HULL, PIPE, WALL
from render.squares.scene import Facing, Rect, Square
from render.squares.stamps import Canvas, faced, mirrored, oblong, pen_for, stamp
from render.squares.survey import Storey, column_name
from render.type import Fonts, fitted

LEAST_NAMED = 56
"""Squares this large have their names on them."""
_NAME_TYPE = 31
_LEAST_SMOOTH = 72
_LEAST_DETAILED = 40
"""On smaller squares ribs, rivets and wear would only be noise, and would swell the file."""
_PATCH = 12
"""The bare ship is kept in patches of this many squares each way."""
_AROUND = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


class _Wear(Enum):
    NONE = auto()
    VENT = auto()
    STAIN = auto()
    CLAWED = auto()


_WEAR = (*_Wear, *[_Wear.NONE] * 14)


def bare_ship(storey: Storey, view: Rect, size: int, fonts: Fonts) -> Canvas:
    """Pasted together from patches, so that a crop that has moved lays no floor afresh."""
    canvas, extent = Canvas(view, size), storey.extent
    for left, top in product(extent.columns[::_PATCH], extent.rows[::_PATCH]):
        right, bottom = min(left + _PATCH - 1, extent.right), min(top + _PATCH - 1, extent.bottom)
        if left <= view.right and view.left <= right and top <= view.bottom and view.top <= bottom:
            patch = _laid(storey, Rect(left, top, right, bottom), size, fonts)
            canvas.image.paste(patch, ((left - view.left) * size, (top - view.top) * size))
    return canvas


def lay_floor(
    canvas: Canvas,
    storey: Storey,
    square: Square,
    fonts: Fonts,
    lit: bool = False,
    named: bool = True,
) -> None:
    size, in_room = canvas.size, square in storey.rooms
    plate = colours.LIT if lit else colours.ROOM if in_room else colours.CORRIDOR
    grating = None if in_room else storey.way_through(square)
    canvas.put(_floor(plate, grating, _wear(square, size), size), square)
    if square in storey.platforms:
        canvas.put(_platform(size), square)
    for side in storey.seams(square):
        canvas.put(_seam(side, size), square)
    if ladder := storey.ladders.get(square):
        canvas.put(_ladder(ladder.label, square == ladder.foot, size, fonts), square)
    elif named and size >= LEAST_NAMED:
        x, y = square
        column = _name(column_name(x), plate.face, size, fonts)
        canvas.put(column, square)
        canvas.put(_name(str(y + 1), plate.face, size, fonts), (x + column.info["advance"], y))


@map_once
def _laid(storey: Storey, view: Rect, size: int, fonts: Fonts) -> Image:
    canvas, shown = Canvas(view, size), view.grown(1)
    for square in product(shown.columns, shown.rows):
        if square in storey.floor:
            lay_floor(canvas, storey, square, fonts)
        else:
            _lay_hull(canvas, storey, square)
    for sign in storey.signs:
        middle = (sign.place.left + sign.place.right) / 2, sign.place.top
        canvas.put(_sign(sign.text, len(sign.place.columns), size, fonts), middle)
    return canvas.image


def _lay_hull(canvas: Canvas, storey: Storey, square: Square) -> None:
    (x, y), size = square, canvas.size
    canvas.put(_hull(_wear(square, size), (x + y // 2) % 2 == 0, y % 2 == 0, size), square)
    if _scatter(x, -1) % 9 == 1:
        canvas.put(_pipe(Facing.NORTH, y % 3 == 0, size), square)
    if _scatter(-1, y) % 7 == 0:
        canvas.put(_pipe(Facing.EAST, x % 3 == 0, size), square)
    if floors := tuple((dx, dy) for dx, dy in _AROUND if (x + dx, y + dy) in storey.floor):
        canvas.put(_wall(floors, _scatter(y, x) % 7 == 0, size), square)


def _scatter(x: int, y: int) -> int:
    """A number that looks random, and is the same for a square in every picture."""
    return crc32(b"%d,%d" % (x, y)) >> 8


def _wear(square: Square, size: int) -> _Wear:
    return _WEAR[_scatter(*square) % len(_WEAR)] if size >= _LEAST_DETAILED else _Wear.NONE


def _tile_pen(size: int, smooth: bool) -> Pen:
    """Smoothing swells the file, so it is left off the dark hull and off small squares."""
    return Pen((-50, -50, 50, 50), scale=3 if smooth else 1, zoom=size / 100)


@drawn_once
def _hull(wear: _Wear, left_edge: bool, top_edge: bool, size: int) -> Image:
    """A quarter of a hull plate. They are laid like bricks."""
    pen = _tile_pen(size, smooth=False)
    pen.polygon(oblong(-50, -50, 50, 50), HULL.face)
    if wear is _Wear.STAIN:
        _stain(pen, colours.RUST)
    elif wear is _Wear.VENT:
        pen.box((-30, -24), (30, 24), HULL.lit, 6)
        for y in (-12, 0, 12):
            pen.line([(-20, y), (20, y)], HULL.shaded, 6)
    for side, shown in ((Facing.WEST, left_edge), (Facing.NORTH, top_edge)):
        if shown:
            pen.polygon(faced(oblong(-50, -50, 50, -41), side), HULL.lit)
            pen.polygon(faced(oblong(-50, -50, 50, -45), side), HULL.shaded)
    return stamp(pen)


def _stain(pen: Pen, colour: str) -> None:
    for x, y, radius in ((10, 16, 15), (-6, 22, 11), (22, 26, 9), (-24, 12, 4), (28, -2, 3)):
        pen.disc((x, y), radius, colour)


@drawn_once
def _pipe(along: Facing, clamped: bool, size: int) -> Image:
    pen = _tile_pen(size, smooth=False)
    for x, half in ((-10, 11), (16, 6)):
        pen.polygon(faced(oblong(x - half - 4, -50, x + half + 4, 50), along), PIPE.shaded)
        pen.polygon(faced(oblong(x - half, -50, x + half, 50), along), PIPE.face)
        pen.polygon(faced(oblong(x - half + 2, -50, x - half / 4, 50), along), PIPE.lit)
    if clamped:
        pen.polygon(faced(oblong(-26, -7, 27, 7), along), PIPE.lit, PIPE.shaded, 3)
    return stamp(pen, HULL.face)


@drawn_once
def _wall(floors: tuple[Square, ...], lamp: bool, size: int) -> Image:
    """Around each neighbouring square that is floor."""
    pen = _tile_pen(size, smooth=size >= _LEAST_SMOOTH)
    for colour, reach in ((common.INK, 82), (WALL.face, 75), (WALL.lit, 62), (common.INK, 56)):
        bevel = 50 + (reach - 50) * 0.42
        half = [(bevel, -reach), (reach, -bevel), (reach, bevel), (bevel, reach)]
        for dx, dy in floors:
            pen.polygon([(100 * dx + x, 100 * dy + y) for x, y in mirrored(half)], colour)
    for side in Facing:
        if side.step in floors and size >= _LEAST_DETAILED:
            pen.polygon(faced(oblong(-11, -44, 11, -21), side), WALL.shaded, common.INK, 2)
            if lamp:
                pen.line(faced([(-4, -33), (4, -33)], side), common.ALERT, 9)
    return stamp(pen, HULL.shaded)


@drawn_once
def _floor(plate: Plate, grating: Facing | None, wear: _Wear, size: int) -> Image:
    """A corridor has a grating along it, and a room has riveted plates."""
    pen = _tile_pen(size, smooth=size >= _LEAST_SMOOTH)
    pen.polygon(oblong(-50, -50, 50, 50), plate.lit)
    pen.polygon(oblong(-44, -44, 50, 50), plate.face)
    for edge in (oblong(47, -50, 50, 50), oblong(-50, 47, 50, 50)):
        pen.polygon(edge, colours.STENCIL)
    if grating:
        for y in range(-30, 31, 20):
            pen.line(faced([(-26, y), (26, y)], grating), plate.shaded, 7, blunt=True)
    elif size >= _LEAST_DETAILED:
        for corner in product((-34, 34), repeat=2):
            pen.disc((corner[0], corner[1]), 3.5, plate.shaded)
        _room_wear(pen, wear, plate)
    return stamp(pen)


def _room_wear(pen: Pen, wear: _Wear, plate: Plate) -> None:
    if wear is _Wear.STAIN:
        _stain(pen, plate.shaded)
    elif wear is _Wear.CLAWED:
        for x in (-14, 0, 14):
            pen.polygon([(x + 14, -8), (x + 3, 16), (x - 14, 34), (x - 3, 11)], plate.shaded)
    elif wear is _Wear.VENT:
        pen.ring((0, 12), 20, plate.shaded, 4)
        for y in (3, 12, 21):
            pen.line([(-11, y), (11, y)], plate.shaded, 4)


@drawn_once
def _platform(size: int) -> Image:
    """A railing."""
    pen, rail = pen_for(size, 50), oblong(-43, -43, 43, 43)
    for colour, width in ((common.INK, 13), (colours.BRASS, 7)):
        pen.line([*rail, rail[0]], colour, width)
    return stamp(pen)


@drawn_once
def _seam(side: Facing, size: int) -> Image:
    """This square's half of the joint between two sections."""
    pen = pen_for(size, 50)
    pen.polygon(faced(oblong(-50, -50, 50, -45), side), colours.STENCIL)
    for x in (-32, 0, 32):
        pen.polygon(faced(oblong(x - 7, -50, x + 7, -39), side), colours.STENCIL)
    return stamp(pen)


@drawn_once
def _name(text: str, ground: str, size: int, fonts: Fonts) -> Image:
    """A column's or a row's half of a square's name. `info` has its width, in squares."""
    pen = pen_for(size, 50)
    pen.text((-41, -27), text, fonts.bold, _NAME_TYPE, colours.STENCIL, "lm", halo=ground)
    part = stamp(pen, ground)
    part.info["advance"] = (fitted(fonts.bold, text, _NAME_TYPE, None).getlength(text) + 2) / 100
    return part


@drawn_once
def _ladder(label: str, up: bool, size: int, fonts: Fonts) -> Image:
    """The foot is light with an arrow up, and the top is a dark hatch with an arrow down."""
    pen = pen_for(size, 50)
    fill, ink = (common.STEEL_LIGHT, common.INK) if up else (common.INK, common.STEEL_LIGHT)
    pen.box((-47, -47), (47, 47), fill, 10, ink)
    for x in (-34, -6):
        pen.line([(x, -35), (x, 35)], ink, 7)
    for y in (-24, -8, 8, 24):
        pen.line([(-34, y), (-6, y)], ink, 6)
    sign = -1 if up else 1
    pen.polygon([(4, 14 * sign), (40, 14 * sign), (22, 40 * sign)], ink)
    pen.text((22, -15 * sign - 2), label, fonts.bold, 54, ink, width=40)
    return stamp(pen)


@drawn_once
def _sign(text: str, span: int, size: int, fonts: Fonts) -> Image:
    pen, half = pen_for(size, 50 * span, 50), min(50 * span - 4, 17 * len(text) + 14)
    pen.box((-half, -34), (half, 34), common.INK, 8, WALL.lit)
    pen.text((0, -2), text.upper(), fonts.bold, 58, common.PAPER, width=2 * half - 16)
    return stamp(pen, HULL.face)
