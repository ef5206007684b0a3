"""The map: rock, floor plates, rubble, the abyss and areas."""

import random
from functools import lru_cache

from PIL.Image import Image

from render import colours
from render.cache import map_once
from render.colours import Plate
from render.grid import (
    APOTHEM,
    Box,
    Point,
    R,
    between,
    bounds,
    centre,
    hexagon,
    outline,
    polar,
    side,
)
from render.palette import blank, indexed
from render.pen import Pen
from render.scene import Area, AreaKind, Cell, Floor, Ground, Tile
from render.type import Fonts

_MARGIN = 18
_LEAST_WIDTH = 1000
_BAND_PIXELS = 800_000
NAME_SIZE = 33
NAME_HEIGHT = -38
"""Where a hex's name is written, from its centre. A unit's tab covers it."""


@lru_cache(maxsize=128)
def extent(ground: Ground) -> Box:
    """The map's box, widened if the header would not fit over it."""
    left, top, right, bottom = bounds((tile.cell for tile in ground.tiles), _MARGIN)
    spare = max(0, _LEAST_WIDTH - (right - left)) // 2
    return left - spare, top, right + spare, bottom


@map_once
def terrain(ground: Ground, fonts: Fonts) -> Image:
    """Drawn in bands, since the largest map would take 150 MB at twice the size."""
    left, top, right, bottom = extent(ground)
    whole, step = blank((right - left, bottom - top)), _BAND_PIXELS // (right - left)
    for y in range(top, bottom, step):
        band = _band(ground, (left, y, right, min(bottom, y + step)), fonts)
        whole.paste(indexed(band), (0, y - top))
    return whole


def _band(ground: Ground, box: Box, fonts: Fonts) -> Image:
    pen = Pen(box, colours.ROCK_LINE, scale=2)
    _rock(pen, box)
    floor = [tile for tile in ground.tiles if tile.floor is not Floor.ABYSS]
    _abyss(pen, [tile.cell for tile in ground.tiles if tile.floor is Floor.ABYSS])
    rim = outline(tile.cell for tile in floor)
    for colour, width in ((colours.INK, 26), (colours.WALL, 12)):
        for edge in rim:
            pen.line(edge, colour, width)
    floor = [tile for tile in floor if box[1] - R < centre(tile.cell)[1] < box[3] + R]
    areas = {cell: area for area in ground.areas for cell in area.cells}
    for tile in floor:
        _plate(pen, tile, areas.get(tile.cell))
    for edge in rim:
        pen.line(edge, colours.INK, 4)
    for area in ground.areas:
        _area(pen, area, fonts)
    for tile in floor:
        x, y = centre(tile.cell)
        colour = colours.INK if tile.floor is Floor.RUBBLE else colours.LABEL
        pen.text((x, y + NAME_HEIGHT), tile.name, fonts.plain, NAME_SIZE, colour)
    return pen.finish()


def _rock(pen: Pen, box: Box) -> None:
    left, top, right, bottom = box
    for column in range(left * 2 // (3 * R) - 1, right * 2 // (3 * R) + 2):
        for row in range(top // (2 * APOTHEM) - 1, bottom // (2 * APOTHEM) + 2):
            at = centre((column, row))
            corners = hexagon(at, 0.96)
            pen.polygon(corners, colours.ROCK)
            pen.polygon([at, *corners[3:6]], colours.ROCK_LIGHT)
            pen.polygon(hexagon(at, 0.8), colours.ROCK)


def _abyss(pen: Pen, cells: list[Cell]) -> None:
    for cell in cells:
        pen.polygon(hexagon(centre(cell), 1.02), colours.VOID)
    for cell in cells:
        at = centre(cell)
        for reach, colour, width in zip((58, 40, 20), colours.VOID_GLOW, (9, 7, 4), strict=True):
            turn = 70 * (cell[0] + 2 * cell[1]) + 3 * reach
            pen.line([polar(at, reach - k / 3, turn + 10 * k) for k in range(28)], colour, width)
    for edge in outline(cells):
        pen.line(edge, colours.VOID_GLOW[-1], 5)


def _plate(pen: Pen, tile: Tile, area: Area | None) -> None:
    at = centre(tile.cell)
    plate = colours.RUBBLE if tile.floor is Floor.RUBBLE else _plate_of(area)
    pen.polygon(hexagon(at, 1.01), colours.GROUT)
    corners = hexagon(at, 0.975)
    pen.polygon(corners, plate.shaded)
    pen.polygon([at, *corners[2:6]], plate.lit)
    pen.polygon(hexagon(at, 0.91), plate.face)
    if tile.floor is Floor.RUBBLE:
        _rubble(pen, tile.cell)
    elif area is None:
        for corner in hexagon(at, 0.78)[:4]:
            pen.disc(corner, 2.5, plate.shaded)


def _plate_of(area: Area | None) -> Plate:
    if area is None:
        return colours.FLOOR
    if area.team:
        return colours.LIVERY[area.team].zone
    return {
        AreaKind.SHELTER: colours.SHELTER,
        AreaKind.OBJECTIVE: colours.OBJECTIVE,
    }.get(area.kind, colours.NODE)


def _rubble(pen: Pen, cell: Cell) -> None:
    """Stones reach the rim, so that rubble still shows under a unit."""
    x, y = centre(cell)
    scatter = random.Random(repr(cell))
    stones = [(-52, 0, 11), (52, -2, 11), (-34, 36, 14), (36, 34, 15), (2, 47, 10), (-8, 8, 20)]
    stones += [(26, 2, 10), (-40, -24, 7), (41, -26, 7), (-33, 6, 6), (14, 28, 7)]
    for dx, dy, size in stones:
        at, turn = (x + dx, y + dy), scatter.uniform(0, 72)
        shape = [polar(at, size * scatter.uniform(0.8, 1.15), turn + 72 * k) for k in range(5)]
        pen.polygon(shape, colours.STONES.face, colours.STONES.shaded, 2)
        pen.polygon([between(at, shape[0], 0.2), *shape[2:5]], colours.STONES.lit)


def _area(pen: Pen, area: Area, fonts: Fonts) -> None:
    colour = colours.LIVERY[area.team].main if area.team else colours.LABEL
    if area.kind is AreaKind.DEPLOYMENT:
        for a, b in outline(area.cells):
            pen.dashes(a, b, colour, 7, 24)
    elif area.kind is AreaKind.SHELTER:
        colour = colours.SHELTER_LINE
        for cell in area.cells:
            _vault(pen, centre(cell))
    elif area.kind is AreaKind.OBJECTIVE:
        colour = colours.GOLD_DARK
        for edge in outline(area.cells):
            pen.line(edge, colour, 11)
        for edge in outline(area.cells):
            pen.line(edge, colours.GOLD, 5)
    else:
        colour = colours.NODE_LINE
        for cell in area.cells:
            for k in range(6):
                pen.dashes(*side(cell, k, 0.9), colour, 6, 32)
    for cell in area.cells if area.label else ():
        x, y = centre(cell)
        pen.text((x, y + 8), area.label.upper(), fonts.bold, 31, colour, width=1.55 * R)
        pen.polygon([(x, y + 31), (x + 9, y + 40), (x, y + 49), (x - 9, y + 40)], colour)


def _vault(pen: Pen, at: Point) -> None:
    """A door's locking wheel marks the hexes that lie behind one."""
    hub = (at[0], at[1] + 16)
    pen.ring(hub, 22, colours.SHELTER_LINE, 5)
    for k in range(6):
        pen.line([hub, polar(hub, 29, 60 * k)], colours.SHELTER_LINE, 4)
    pen.disc(hub, 8, colours.SHELTER_LINE)
