"""What is on the deck and can change: doors, entries, exits, flames, objectives and markers."""

from PIL.Image import Image

from render import colours as common
from render.cache import drawn_once
from render.colours import GOLD, INK, PAPER
from render.glyphs import glyph
from render.grid import Point, polar, star
from render.pen import Pen
from render.squares import colours
from render.squares.colours import HULL, WALL
from render.squares.scene import DoorKind, DoorState, Facing, MarkerKind, ObjectiveKind
from render.squares.stamps import faced, mirrored, oblong, pen_for, stamp
from render.type import Fonts

_DOORS = {
    DoorKind.DOOR: (17, GOLD, INK),
    DoorKind.BULKHEAD: (29, common.STEEL_LIGHT, common.STEEL),
    DoorKind.BLAST: (38, colours.BLOOD, PAPER),
}
"""Half of each kind's thickness, its colour, and its stripes' colour."""


@drawn_once
def door(kind: DoorKind, state: DoorState, through: Facing, size: int) -> Image:
    """The frame is in the walls, so that its lamps show even with a piece in the doorway."""
    pen = pen_for(size, 100)
    half, fill, stripes = _DOORS[kind]
    if state is DoorState.CLOSED:
        pen.polygon(faced(oblong(-50, -half, 50, half), through), fill, INK, 5)
        for x in (-48, -14, 20):
            stripe = [(x, half), (x + 14, -half), (x + 30, -half), (x + 16, half)]
            pen.polygon(faced(stripe, through), stripes)
        if kind is DoorKind.BULKHEAD:
            pen.disc((0, 0), 21, INK)
            pen.ring((0, 0), 12, fill, 6)
    elif state is DoorState.OPEN:
        for y in (-half + 4, half - 4):
            start, end = faced([(-50, y), (50, y)], through)
            pen.dashes(start, end, colours.STENCIL, 5, 20)
    for flip in (-1, 1):
        if state is DoorState.DESTROYED:
            shard = [(50, -half), (24, -half - 8), (38, -4), (20, 10), (40, half), (50, half)]
            pen.polygon(faced([(x * flip, y * flip) for x, y in shard], through), fill, INK, 4)
        _jamb(pen, faced(oblong(52 * flip, -half - 6, 78 * flip, half + 6), through), fill, state)
    return stamp(pen, WALL.shaded)


def _jamb(pen: Pen, corners: list[Point], fill: str, state: DoorState) -> None:
    if state is DoorState.DESTROYED:
        pen.polygon(corners, WALL.shaded, INK, 4)
        return
    pen.polygon(corners, fill, INK, 4)
    middle = (corners[0][0] + corners[2][0]) / 2, (corners[0][1] + corners[2][1]) / 2
    pen.disc(middle, 12, INK)
    pen.disc(middle, 8, common.LAMP if state is DoorState.OPEN else colours.FIRE)


@drawn_once
def entry(label: str, side: Facing, blips: int, sealed: bool, size: int, fonts: Fonts) -> Image:
    """For the wall square on that `side`. Waiting blips line its back edge."""
    pen = pen_for(size)
    arrow = faced(mirrored([(39, -38), (39, 16), (0, 50)]), side)
    fill, rim = (WALL.shaded, WALL.lit) if sealed else (INK, colours.SCAN)
    pen.polygon(arrow, fill, INK, 9)
    pen.polygon(arrow, fill, rim, 5)
    if sealed:
        pen.polygon(faced(oblong(-48, 30, 48, 52), side), common.STEEL_LIGHT, INK, 5)
        for x in (-28, 0, 28):
            pen.disc(faced([(x, 41)], side)[0], 5, INK)
    ((across, down),) = faced([(0, 5 if blips else -4)], side)
    pen.text(
        (across, down - 3),
        label,
        fonts.bold,
        66,
        common.MUTED if sealed else common.WHITE,
        width=62,
    )
    for k in range(blips):
        (at,) = faced([((k - (blips - 1) / 2) * min(36, 100 / blips), -44)], side)
        pen.disc(at, 21, INK)
        pen.disc(at, 16, colours.SCAN)
    return stamp(pen, HULL.shaded)


@drawn_once
def way_out(side: Facing, size: int) -> Image:
    """For the wall square on that `side`."""
    pen = pen_for(size)
    pen.polygon(faced(mirrored([(0, -54), (44, -14), (44, 48)]), side), common.GO, INK, 5)
    for y in (-26, 4):
        pen.line(faced([(-24, y + 24), (0, y), (24, y + 24)], side), common.WHITE, 12)
    return stamp(pen, HULL.shaded)


@drawn_once
def flames(size: int) -> Image:
    """Fills its square, so that a survivor stands in it."""
    pen = pen_for(size, 50)
    pen.polygon(oblong(-50, -50, 50, 50), colours.FIRE)
    for x in (-34, 0, 34):
        pen.polygon([(x - 20, 50), (x - 8, 0), (x + 4, -44), (x + 20, 50)], common.ALERT)
    glyph(pen, "flame", (0, 5), 38, GOLD, colours.FIRE)
    return stamp(pen)


@drawn_once
def objective(kind: ObjectiveKind, done: bool, size: int) -> Image:
    """A gold frame that shows around a piece. Once done it is green, with a tick."""
    pen, colour = pen_for(size), common.LAMP if done else GOLD
    pen.box((-53, -53), (53, 53), colour, 8, INK)
    pen.box((-41, -41), (41, 41), INK, 6)
    _emblem(pen, kind, WALL.lit if done else GOLD)
    if done:
        for ink, width in ((INK, 24), (colour, 14)):
            pen.line([(-22, 4), (-6, 22), (26, -20)], ink, width)
    return stamp(pen)


def _emblem(pen: Pen, kind: ObjectiveKind, colour: str) -> None:
    if kind is ObjectiveKind.BURN:
        pen.ring((0, 0), 31, colour, 6)
        glyph(pen, "flame", (0, 0), 23, colour, INK)
    elif kind is ObjectiveKind.CONSOLE:
        pen.polygon([(0, -12), (15, 33), (-15, 33)], colour)
        pen.disc((0, -10), 9, colour)
        for turn in (0, 180):
            for radius in (19, 32):
                wave = [polar((0, -10), radius, turn + step) for step in range(-40, 41, 20)]
                pen.line(wave, colour, 6)
    elif kind is ObjectiveKind.REGULATOR:
        pen.polygon([polar((0, 0), 37, 60 * k) for k in range(6)], colour)
        glyph(pen, "bolt", (0, 0), 26, INK, colour)
    elif kind is ObjectiveKind.TOTEM:
        pen.polygon(mirrored([(14, -24), (34, -36), (26, -6), (10, 6), (10, 26), (26, 35)]), colour)
        glyph(pen, "skull", (0, -9), 27, INK, INK)
        glyph(pen, "skull", (0, -9), 22, colour, INK)
    else:
        pen.line([(-6, -28), (-28, -28), (-28, 28), (-6, 28)], colour, 8)
        pen.polygon([(-14, -8), (10, -8), (10, -22), (36, 0), (10, 22), (10, 8), (-14, 8)], colour)


@drawn_once
def marker(kind: MarkerKind, size: int) -> Image:
    pen = pen_for(size)
    if kind is MarkerKind.PSYCHIC:
        pen.polygon(star((0, 0), 8, 54, 30), colours.WARP, INK, 4)
        pen.line([polar((0, 0), 2 + k, 32 * k) for k in range(23)], colours.PURESTRAIN.trim, 6)
    else:
        heap = [
            (-42, 30),
            (-34, -12),
            (-14, -6),
            (-4, -40),
            (18, -16),
            (38, -26),
            (42, 34),
            (0, 42),
        ]
        pen.polygon(heap, WALL.face, INK, 5)
        pen.polygon([(-30, 22), (-22, 0), (4, 10), (-4, 32)], common.TIMBER, INK, 3)
        pen.polygon([(0, -22), (28, -4), (30, 22), (12, 6)], WALL.lit, INK, 3)
    return stamp(pen)
