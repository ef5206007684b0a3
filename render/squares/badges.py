"""The badges at a piece's corners: its stance, its weapon, a blip's value, and a tick."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from PIL.Image import Image

from render import colours as common
from render.cache import drawn_once
from render.colours import INK, PAPER, WHITE
from render.glyphs import Stencil
from render.grid import Point, polar
from render.pen import Pen
from render.squares import colours
from render.squares.pieces import middle, span
from render.squares.scene import Body, Facing, Piece, Stance, Weapon
from render.squares.stamps import Canvas, mirrored, pen_for, stamp
from render.squares.weapons import SYMBOLS
from render.type import Fonts

_LEAST_DETAILED = 28
"""Smaller squares have no room for badges."""
_INSET = 0.12
_PLAIN = (Weapon.STORM_BOLTER, Weapon.BOLTER)
_FROM_THE_LEFT = ((-1, 1), (1, 1), (-1, -1), (1, -1))
_FROM_THE_RIGHT = ((1, 1), (-1, 1), (1, -1), (-1, -1))
"""Corners of a piece that faces north. Those behind come first, to keep its point clear."""


@dataclass(frozen=True, slots=True)
class _Badge:
    rank: int
    """The lowest chooses its corner first."""
    part: Image
    corners: tuple[tuple[int, int], ...]
    may_go: bool = False
    """It is left out if no corner is free."""


def put_badges(canvas: Canvas, pieces: Iterable[Piece], fonts: Fonts) -> None:
    """Where squares meet there is room for one badge, so the next goes to another corner."""
    if canvas.size < _LEAST_DETAILED:
        return
    worn = [(badge, piece) for piece in pieces for badge in _badges(piece, canvas.size, fonts)]
    taken = set[Point]()
    for badge, piece in sorted(worn, key=lambda pair: pair[0].rank):
        free = next((way for way in badge.corners if _corner(piece, way) not in taken), None)
        if free or not badge.may_go:
            way = free or badge.corners[0]
            taken.add(_corner(piece, way))
            canvas.put(badge.part, _corner(piece, way, _INSET))


def _badges(piece: Piece, size: int, fonts: Fonts) -> Iterator[_Badge]:
    if piece.stance:
        yield _Badge(0, _stance(piece.stance, size), _FROM_THE_LEFT)
    if piece.value:
        yield _Badge(1, _value(piece.value, size, fonts), _FROM_THE_RIGHT)
    if piece.weapon:
        is_plain = piece.weapon in _PLAIN
        yield _Badge(3 if is_plain else 1, _weapon(piece.weapon, size), _FROM_THE_RIGHT, is_plain)
    if piece.spent:
        yield _Badge(2, _tick(size), _FROM_THE_LEFT, may_go=bool(piece.stance))


def _corner(piece: Piece, way: tuple[int, int], inset: float = 0) -> Point:
    (x, y), (right, back), reach = middle(piece), way, span(piece) / 2 - inset
    dx, dy = (Facing.NORTH if piece.body is Body.BLIP else piece.facing).step
    return x - reach * (right * dy + back * dx), y + reach * (right * dx - back * dy)


def _badge(size: int, radius: float, fill: str) -> Pen:
    pen = pen_for(size, 50)
    pen.disc((0, 0), radius + 3.5, INK)
    pen.disc((0, 0), radius, fill)
    return pen


@drawn_once
def _weapon(weapon: Weapon, size: int) -> Image:
    """Bolters are dark and small, so that the special weapons stand out."""
    radius, fill, ink = (12, INK, PAPER) if weapon in _PLAIN else (19, PAPER, INK)
    pen = _badge(size, radius, fill)
    SYMBOLS[weapon](Stencil(pen, (0, 0), radius * 0.86, ink, fill))
    return stamp(pen, INK)


@drawn_once
def _stance(stance: Stance, size: int) -> Image:
    """An eye for overwatch, a shield for guard, a moon for sleep, and a cross for a jam."""
    pen = pen_for(size, 50)
    if stance is Stance.OVERWATCH:
        lid = [polar((0, 11), 28, turn) for turn in range(-155, -24, 13)]
        pen.polygon([*lid, *((-x, -y) for x, y in lid)], common.LAMP, INK, 4)
        pen.disc((0, 0), 10, INK)
    elif stance is Stance.GUARD:
        pen.polygon(mirrored([(0, -20), (18, -17), (17, 5), (0, 22)]), colours.WARP, INK, 4)
        pen.line([(0, -11), (0, 11)], INK, 6)
    elif stance is Stance.DORMANT:
        pen.disc((0, 0), 22, INK)
        pen.disc((0, 0), 16, PAPER)
        pen.disc((8, -5), 13, INK)
    else:
        for colour, radius in ((INK, 25), (WHITE, 22), (colours.BLOOD, 19)):
            pen.disc((0, 0), radius, colour)
        for flip in (-1, 1):
            pen.line([(-8 * flip, -8), (8 * flip, 8)], WHITE, 7)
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
