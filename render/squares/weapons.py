"""Each weapon's symbol, drawn in a square from -1 to 1 with y pointing down."""

from collections.abc import Callable

from render.glyphs import GLYPHS, Stencil
from render.grid import polar
from render.squares.scene import Weapon


def _shell(s: Stencil, x: float) -> None:
    outline = [(0.3, 0.8), (0.3, -0.35), (0, -0.9), (-0.3, -0.35), (-0.3, 0.8)]
    s.shape([(x + dx, y) for dx, y in outline])


def _bolter(s: Stencil) -> None:
    _shell(s, 0)


def _storm_bolter(s: Stencil) -> None:
    _shell(s, -0.42)
    _shell(s, 0.42)


def _barrels(s: Stencil) -> None:
    for k in range(6):
        s.disc(polar((0, 0), 0.7, 60 * k), 0.3)


def _rack(s: Stencil) -> None:
    for x in (-0.45, 0.45):
        for y in (-0.5, 0.36):
            s.shape([(x, y - 0.4), (x + 0.42, y + 0.36), (x - 0.42, y + 0.36)])


def _hammer(s: Stencil) -> None:
    s.mirrored([(0.78, -0.75), (0.78, 0), (0.16, 0), (0.16, 1)])


def _sword(s: Stencil) -> None:
    s.mirrored([(0, -1.1), (0.22, -0.8), (0.22, 0.3), (0.62, 0.3), (0.62, 0.56), (0.14, 0.56)])
    s.mirrored([(0.14, 0.5), (0.14, 1.05)])


def _axe(s: Stencil) -> None:
    s.stroke([(-0.35, -0.8), (-0.35, 0.9)], 0.28)
    s.shape([(-0.35, -0.55), (0.45, -0.95), (0.85, -0.3), (0.6, 0.45), (-0.35, -0.1)])


def _shield(s: Stencil) -> None:
    s.mirrored(
        [(0.24, -0.95), (0.24, -0.24), (0.95, -0.24), (0.95, 0.24), (0.24, 0.24), (0.24, 0.95)]
    )


SYMBOLS: dict[Weapon, Callable[[Stencil], None]] = {
    Weapon.STORM_BOLTER: _storm_bolter,
    Weapon.BOLTER: _bolter,
    Weapon.ASSAULT_CANNON: _barrels,
    Weapon.FLAMER: GLYPHS["flame"],
    Weapon.CYCLONE: _rack,
    Weapon.MELTA: GLYPHS["sun"],
    Weapon.PLASMA: GLYPHS["bolt"],
    Weapon.MISSILE: GLYPHS["missile"],
    Weapon.CLAWS: GLYPHS["claws"],
    Weapon.HAMMER: _hammer,
    Weapon.SWORD: _sword,
    Weapon.AXE: _axe,
    Weapon.SHIELD: _shield,
    Weapon.HEAVY_GUN: GLYPHS["shells"],
}
