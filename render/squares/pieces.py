"""Models and blips, seen from above. Every model comes to a point where it faces."""

from dataclasses import dataclass, replace

from PIL.Image import Image

from render import colours as common
from render.cache import drawn_once
from render.colours import GOLD, INK, PAPER, WHITE
from render.glyphs import Stencil
from render.grid import Point, polar
from render.pen import Pen
from render.squares import colours
from render.squares.colours import Coat
from render.squares.scene import Body, Facing, Piece, Stance, Weapon
from render.squares.stamps import Canvas, faced, mirrored, pen_for, stamp
from render.squares.weapons import SYMBOLS
from render.type import Fonts

_LEAST_DETAILED = 28
"""Smaller squares have no room for badges."""


@dataclass(frozen=True, slots=True)
class _Build:
    """The right half of a model that faces north. With no coat, it wears its squad's."""

    torso: list[Point]
    limbs: tuple[list[Point], ...]
    coat: Coat | None = None


_NOSE: list[Point] = [(0, -54), (35, -20), (0, -23)]
_PLATED: list[Point] = [(0, -40), (35, -22), (35, 34), (24, 45)]
_ROUND = [(0, -40), *(polar((0, 7), 38, turn) for turn in range(-45, 91, 15))]
_TAPERED: list[Point] = [(0, -40), (30, -22), (32, 12), (20, 36), (0, 50)]
_PAULDRON: list[Point] = [(30, -22), (40, -17), (46, -6), (46, 28), (30, 38)]
_SPIKED: list[Point] = [(30, -22), (52, -16), (42, -2), (54, 10), (42, 20), (50, 44), (24, 40)]
_PACK: list[Point] = [(8, 30), (30, 26), (36, 44), (16, 48)]
_HORN: list[Point] = [(26, -14), (54, -6), (36, 12)]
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
    Body.DREADNOUGHT: _Build(_PLATED, (_PACK, _PAULDRON), colours.CHAOS),
    Body.GENESTEALER: _Build(_TAPERED, _TALONS, colours.PURESTRAIN),
    Body.HYBRID: _Build(_TAPERED, (_HORN,), colours.HYBRID),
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


def put_body(canvas: Canvas, piece: Piece, fonts: Fonts) -> None:
    size = canvas.size * span(piece)
    if piece.body is Body.BLIP:
        part = _blip(piece.label, piece.spent, size, fonts)
    else:
        coat = _BUILDS[piece.body].coat or squad_coat(piece.squad)
        coat = replace(coat, nose=GOLD, trim=GOLD) if piece.leader else coat
        part = _model(piece.body, coat, piece.facing, piece.label, size, fonts)
    canvas.put(part, middle(piece))


def put_badges(canvas: Canvas, piece: Piece, fonts: Fonts) -> None:
    """At its corners: its weapon and its stance behind, so that its point stays clear."""
    size, (x, y), reach = canvas.size, middle(piece), span(piece) / 2 - 0.14
    if size < _LEAST_DETAILED:
        return
    facing = Facing.NORTH if piece.body is Body.BLIP else piece.facing
    corners = faced([(reach, reach), (-reach, reach), (-reach, -reach)], facing)
    back_right, back_left, front_left = [(x + dx, y + dy) for dx, dy in corners]
    if piece.weapon:
        canvas.put(_weapon(piece.weapon, size), back_right)
    if piece.value:
        canvas.put(_value(piece.value, size, fonts), back_right)
    if piece.spent:
        canvas.put(_tick(size), front_left if piece.stance else back_left)
    if piece.stance:
        canvas.put(_stance(piece.stance, size), back_left)


@drawn_once
def _model(body: Body, coat: Coat, facing: Facing, label: str, size: int, fonts: Fonts) -> Image:
    pen, build = pen_for(size), _BUILDS[body]
    for limb in build.limbs:
        for flip in (-1, 1):
            pen.polygon(faced([(x * flip, y) for x, y in limb], facing), coat.trim, INK, 4)
    pen.polygon(faced(mirrored(build.torso), facing), coat.main, INK, 4)
    pen.polygon(faced(mirrored(_NOSE), facing), coat.nose, INK, 5)
    ((x, y),) = faced([(0, 8)], facing)
    pen.text((x, y - 3), label, fonts.bold, 60, coat.label, width=54)
    return stamp(pen)


@drawn_once
def _blip(label: str, spent: bool, size: int, fonts: Fonts) -> Image:
    pen = pen_for(size)
    pen.disc((0, 0), 48, INK)
    pen.disc((0, 0), 44, common.GO if spent else colours.SCAN)
    pen.disc((0, 0), 36, colours.SCAN_DARK)
    pen.text((0, -3), label or "?", fonts.bold, 58, common.GO_LIGHT, width=58)
    return stamp(pen)


def _badge(size: int, radius: float, fill: str) -> Pen:
    pen = pen_for(size, 50)
    pen.disc((0, 0), radius + 3.5, INK)
    pen.disc((0, 0), radius, fill)
    return pen


@drawn_once
def _weapon(weapon: Weapon, size: int) -> Image:
    """Bolters are dark and small, so that the special weapons stand out."""
    plain = weapon in (Weapon.STORM_BOLTER, Weapon.BOLTER)
    radius, fill, ink = (12, INK, PAPER) if plain else (18, PAPER, INK)
    pen = _badge(size, radius, fill)
    SYMBOLS[weapon](Stencil(pen, (0, 0), radius * 0.86, ink, fill))
    return stamp(pen, INK)


@drawn_once
def _stance(stance: Stance, size: int) -> Image:
    """An eye for overwatch, a shield for guard, a moon for sleep, and a cross for a jam."""
    pen = pen_for(size, 50)
    if stance is Stance.OVERWATCH:
        lid = [polar((0, 11), 26, turn) for turn in range(-155, -24, 13)]
        pen.polygon([*lid, *((-x, -y) for x, y in lid)], common.LAMP, INK, 4)
        pen.disc((0, 0), 9, INK)
    elif stance is Stance.GUARD:
        pen.polygon(mirrored([(0, -19), (17, -16), (16, 5), (0, 21)]), colours.WARP, INK, 4)
        pen.line([(0, -11), (0, 11)], INK, 6)
    elif stance is Stance.DORMANT:
        pen.disc((0, 0), 22, INK)
        pen.disc((0, 0), 16, PAPER)
        pen.disc((8, -5), 13, INK)
    else:
        pen.box((-22, -22), (22, 22), common.ALERT, 5, INK)
        for flip in (-1, 1):
            pen.line([(-10 * flip, -10), (10 * flip, 10)], INK, 8)
    return stamp(pen, INK)


@drawn_once
def _tick(size: int) -> Image:
    pen = _badge(size, 14, common.STEEL)
    pen.line([(-8, 1), (-2, 7), (8, -6)], WHITE, 5)
    return stamp(pen, INK)


@drawn_once
def _value(value: str, size: int, fonts: Fonts) -> Image:
    pen = _badge(size, 23, colours.PURESTRAIN.nose)
    pen.text((0, -2), value, fonts.bold, 48, INK, width=36)
    return stamp(pen, INK)
