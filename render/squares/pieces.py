"""Models and blips, seen from above. Every model comes to a point where it faces."""

from dataclasses import dataclass, replace

from PIL.Image import Image

from render import colours as common
from render.cache import drawn_once
from render.colours import GOLD, INK
from render.grid import Point, polar
from render.squares import colours
from render.squares.colours import Coat
from render.squares.scene import Body, Facing, Piece
from render.squares.stamps import Canvas, faced, mirrored, oblong, pen_for, stamp
from render.type import Fonts

_LABEL_BACK = 0.06
"""How far behind its middle a model has its label, in squares."""
_NOSE: tuple[Point, ...] = ((0, -54), (35, -20), (0, -23))


@dataclass(frozen=True, slots=True)
class _Build:
    """The right half of a model that faces north. With no coat, it wears its squad's."""

    torso: list[Point]
    limbs: tuple[list[Point], ...]
    coat: Coat | None = None
    nose: tuple[Point, ...] = _NOSE


_PLATED: list[Point] = [(0, -40), (35, -22), (35, 34), (24, 45)]
_ROUND = [(0, -40), *(polar((0, 7), 38, turn) for turn in range(-45, 91, 15))]
_TAPERED: list[Point] = [(0, -40), (30, -22), (32, 12), (20, 36), (0, 50)]
_PAULDRON: list[Point] = [(30, -22), (40, -17), (46, -6), (46, 28), (30, 38)]
_SPIKED: list[Point] = [(30, -22), (52, -16), (42, -2), (54, 10), (42, 20), (50, 44), (24, 40)]
_PACK: list[Point] = [(8, 30), (30, 26), (36, 44), (16, 48)]
_COWLED: list[Point] = [(0, -40), (31, -22), (31, 22), (22, 40)]
_HORN: list[Point] = [(26, 6), (46, 44), (18, 38)]
_SARCOPHAGUS: list[Point] = [(0, -34), (24, -24), (24, 28), (17, 37)]
_MOUNTS: tuple[list[Point], ...] = (
    oblong(30, -45, 33, -10),
    oblong(39, -45, 42, -10),
    oblong(7, 30, 15, 45),
    [(22, -14), (46, -14), (46, 20), (38, 30), (22, 30)],
)
_TALONS: tuple[list[Point], ...] = (
    [(24, -22), (44, -12), (53, 18), (38, 0), (24, 0)],
    [(24, 6), (40, 20), (46, 52), (30, 32), (14, 28)],
)
_FIST = [polar((35, 6), 17, turn) for turn in range(0, 360, 30)]
_ROBE: list[Point] = [(30, -22), (50, 46), (30, 38), (18, 50), (0, 42)]
_BUILDS = {
    Body.TERMINATOR: _Build(_PLATED, (_PAULDRON,)),
    Body.POWER_ARMOUR: _Build(_ROUND, (_PACK,)),
    Body.CHAOS_TERMINATOR: _Build(_PLATED, (_SPIKED,), colours.CHAOS),
    Body.ABADDON: _Build(_PLATED, (_ROBE, _SPIKED), colours.WARMASTER),
    Body.OBLITERATOR: _Build(_PLATED, (_PACK, _FIST), colours.FLESHMETAL),
    Body.DREADNOUGHT: _Build(_SARCOPHAGUS, _MOUNTS, colours.CHAOS, ((0, -49), (22, -24), (0, -26))),
    Body.GENESTEALER: _Build(_TAPERED, _TALONS, colours.PURESTRAIN),
    Body.HYBRID: _Build(_COWLED, (_HORN,), colours.HYBRID),
    Body.ABERRANT: _Build(_ROUND, (_FIST,), colours.HYBRID),
    Body.MAGUS: _Build(_ROUND, (_ROBE,), replace(colours.BROODLORD, trim=colours.WARP)),
    Body.PATRIARCH: _Build(_TAPERED, (_ROBE, *_TALONS), colours.BROODLORD),
}


def squad_coat(squad: int) -> Coat:
    return colours.SQUADS[squad % len(colours.SQUADS)]


def span(piece: Piece) -> int:
    """How many squares it is across."""
    return 2 if piece.body is Body.DREADNOUGHT else 1


def middle(piece: Piece) -> Point:
    shift = (span(piece) - 1) / 2
    return piece.square[0] + shift, piece.square[1] + shift


def put_body(canvas: Canvas, piece: Piece) -> None:
    size = canvas.size * span(piece)
    if piece.body is Body.BLIP:
        canvas.put(_blip(piece.spent, size), middle(piece))
    else:
        canvas.put(_model(piece.body, _coat(piece), piece.facing, size), middle(piece))


def put_label(canvas: Canvas, piece: Piece, fonts: Fonts) -> None:
    x, y = middle(piece)
    if piece.body is Body.BLIP:
        ink, ground = common.GO_LIGHT, colours.SCAN_DARK
    else:
        coat, ((dx, dy),) = _coat(piece), faced([(0, _LABEL_BACK * span(piece))], piece.facing)
        x, y, ink, ground = x + dx, y + dy, coat.label, coat.main
    canvas.put(_label(piece.label, ink, ground, canvas.size * span(piece), fonts), (x, y))


def _coat(piece: Piece) -> Coat:
    coat = _BUILDS[piece.body].coat or squad_coat(piece.squad)
    return replace(coat, nose=GOLD, trim=GOLD) if piece.leader else coat


@drawn_once
def _label(text: str, ink: str, ground: str, size: int, fonts: Fonts) -> Image:
    """It goes on last, so that no badge hides it."""
    pen = pen_for(size, 32)
    pen.text((0, -3), text, fonts.bold, 60, ink, width=54)
    return stamp(pen, ground)


@drawn_once
def _model(body: Body, coat: Coat, facing: Facing, size: int) -> Image:
    pen, build = pen_for(size), _BUILDS[body]
    for limb in build.limbs:
        for flip in (-1, 1):
            pen.polygon(faced([(x * flip, y) for x, y in limb], facing), coat.trim, INK, 4)
    pen.polygon(faced(mirrored(build.torso), facing), coat.main, INK, 4)
    pen.polygon(faced(mirrored([*build.nose]), facing), coat.nose, INK, 5)
    return stamp(pen)


@drawn_once
def _blip(spent: bool, size: int) -> Image:
    pen = pen_for(size)
    pen.disc((0, 0), 48, INK)
    pen.disc((0, 0), 44, common.GO if spent else colours.SCAN)
    pen.disc((0, 0), 36, colours.SCAN_DARK)
    return stamp(pen)
