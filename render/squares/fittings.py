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
from render.squares.scene import (
    DoorKind,
    DoorState,
    Entry,
    EntryState,
    Facing,
    MarkerKind,
    ObjectiveKind,
)
from render.squares.stamps import faced, mirrored, oblong, pen_for, stamp
from render.type import Fonts

_DOORS = {
    DoorKind.DOOR: (17, GOLD, INK),
    DoorKind.BULKHEAD: (29, common.STEEL_LIGHT, common.STEEL),
    DoorKind.BLAST: (38, colours.BLOOD, PAPER),
}
"""Half of each kind's thickness, its colour, and its stripes' colour."""


@drawn_once
def door(
    kind: DoorKind, state: DoorState, through: Facing, walls: tuple[Facing, ...], size: int
) -> Image:
    """The frame is in the `walls`, so that its lamps show even with a piece in the doorway."""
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
    for side in walls:
        if side not in (through, through.opposite):
            _jamb(pen, faced(oblong(-half - 6, -78, half + 6, -52), side), fill, state)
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
def entry(way: Entry, state: EntryState, size: int, fonts: Fonts) -> Image:
    """For the wall square beside it. Those who wait line its back edge."""
    pen, side, sealed = pen_for(size, 85), way.side, state.sealed
    waiting = [(colours.SCAN, value) for value in state.blips]
    waiting += [(colours.PURESTRAIN.nose, "")] * state.models
    arrow = faced(mirrored([(39, -38), (39, 16), (0, 50)]), side)
    fill, rim = (WALL.shaded, WALL.lit) if sealed else (INK, colours.SCAN)
    if way.unsealable:
        fill = colours.BLOOD
        pen.polygon(faced(mirrored([(39, -38), (58, -38), (39, 16)]), side), rim, INK, 5)
    pen.polygon(arrow, fill, INK, 9)
    pen.polygon(arrow, fill, rim, 5)
    if sealed:
        pen.polygon(faced(oblong(-48, 30, 48, 52), side), common.STEEL_LIGHT, INK, 5)
        for x in (-28, 0, 28):
            pen.disc(faced([(x, 41)], side)[0], 5, INK)
    ((across, down),) = faced([(0, 7 if waiting else -4)], side)
    pen.text(
        (across, down - 3),
        way.label,
        fonts.bold,
        66,
        common.MUTED if sealed else common.WHITE,
        width=62,
    )
    for k, (colour, value) in enumerate(waiting):
        along = (k - (len(waiting) - 1) / 2) * min(42, 114 / len(waiting))
        (at,) = faced([(along, -46)], side)
        pen.disc(at, 25, INK)
        pen.disc(at, 20, colour)
        pen.text((at[0], at[1] - 2), value, fonts.bold, 44, INK, width=30)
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
def ladder_tag(label: str, up: bool, size: int, fonts: Fonts) -> Image:
    """In the colours of that end of the ladder."""
    pen = pen_for(size, 50)
    fill, ink = (common.STEEL_LIGHT, INK) if up else (INK, common.STEEL_LIGHT)
    pen.box((-36, -27), (36, 27), fill, 8, ink)
    sign = -1 if up else 1
    pen.polygon([(-31, -12 * sign), (-3, -12 * sign), (-17, 14 * sign)], ink)
    pen.text((15, -2), label, fonts.bold, 50, ink, width=32)
    return stamp(pen, INK)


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
def damage_left(left: int, size: int, fonts: Fonts) -> Image:
    """A heart with the damage that an objective can still take."""
    pen = pen_for(size, 50)
    lobe = [polar((14, -11), 18, turn) for turn in range(-140, 41, 30)]
    pen.polygon(mirrored([*lobe, (0, 34)]), colours.BLOOD, INK, 3.5)
    pen.text((0, -5), str(left), fonts.bold, 50, common.WHITE, width=46)
    return stamp(pen, INK)


@drawn_once
def marker(kind: MarkerKind, size: int) -> Image:
    pen = pen_for(size)
    _MARKERS[kind](pen)
    return stamp(pen)


def _miasma(pen: Pen) -> None:
    """A cloud that shows around a piece."""
    for colour, radius in ((INK, 27), (colours.WARP, 23), (WALL.shaded, 17)):
        for turn in range(0, 360, 45):
            pen.disc(polar((0, 0), 33, turn + 22), radius, colour)
    pen.disc((0, 0), 30, WALL.shaded)
    pen.line([polar((0, 0), 2 + 1.3 * k, 32 * k) for k in range(23)], colours.WARP, 7)


def _jinx(pen: Pen) -> None:
    pen.polygon(star((0, 0), 8, 56, 36), colours.HYBRID.main, INK, 4)
    pen.ring((0, 0), 22, common.WHITE, 9)
    pen.line([(-14, 14), (14, -14)], common.WHITE, 9)


def _ambush(pen: Pen) -> None:
    pen.polygon([(0, -44), (46, 38), (-46, 38)], colours.HYBRID.main, INK, 5)
    pen.line([(0, -14), (0, 8)], common.WHITE, 12)
    pen.disc((0, 26), 7, common.WHITE)


def _wreckage(pen: Pen) -> None:
    heap = [(-42, 30), (-34, -12), (-14, -6), (-4, -40), (18, -16), (38, -26), (42, 34), (0, 42)]
    pen.polygon(heap, WALL.face, INK, 5)
    pen.polygon([(-30, 22), (-22, 0), (4, 10), (-4, 32)], common.TIMBER, INK, 3)
    pen.polygon([(0, -22), (28, -4), (30, 22), (12, 6)], WALL.lit, INK, 3)


_MARKERS = {
    MarkerKind.MIASMA: _miasma,
    MarkerKind.JINX: _jinx,
    MarkerKind.AMBUSH: _ambush,
    MarkerKind.WRECKAGE: _wreckage,
}


@drawn_once
def jinxed(size: int) -> Image:
    """Hatching that joins up from square to square."""
    pen = pen_for(size, 50)
    for x in range(-100, 101, 50):
        pen.line([(x - 50, 50), (x + 50, -50)], colours.HYBRID.main, 9)
    return stamp(pen)
