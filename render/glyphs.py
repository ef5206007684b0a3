"""The symbols on the models, drawn in a square from -1 to 1 with y pointing down."""

from collections.abc import Callable, Sequence

from render.grid import Point, polar, star
from render.pen import Pen


class Stencil:
    """Paints a glyph's shapes, or with `cut` the background through them."""

    def __init__(self, pen: Pen, at: Point, size: float, colour: str, ground: str) -> None:
        self._pen, self._at, self._size, self._inks = pen, at, size, (colour, ground)

    def shape(self, points: Sequence[Point], cut: bool = False) -> None:
        self._pen.polygon([self._place(point) for point in points], self._inks[cut])

    def mirrored(self, right_half: Sequence[Point], cut: bool = False) -> None:
        self.shape([*right_half, *((-x, y) for x, y in reversed(right_half))], cut)

    def pair(self, right: Sequence[Point], cut: bool = False) -> None:
        self.shape(right, cut)
        self.shape([(-x, y) for x, y in right], cut)

    def disc(self, at: Point, radius: float, cut: bool = False) -> None:
        self._pen.disc(self._place(at), radius * self._size, self._inks[cut])

    def stroke(self, points: Sequence[Point], width: float, cut: bool = False) -> None:
        self._pen.line([self._place(p) for p in points], self._inks[cut], width * self._size)

    def _place(self, point: Point) -> Point:
        return self._at[0] + point[0] * self._size, self._at[1] + point[1] * self._size


def _helmet(s: Stencil) -> None:
    s.disc((0, -0.15), 0.72)
    s.mirrored([(0.72, -0.15), (0.72, 0.42), (0.26, 0.88)])
    s.pair([(0.08, 0.0), (0.58, -0.22), (0.54, 0.12), (0.14, 0.22)], cut=True)
    s.mirrored([(0.06, 0.42), (0.16, 0.89)], cut=True)


def _chevrons(s: Stencil) -> None:
    for y in (-0.92, -0.12):
        s.mirrored([(0, y), (0.82, y + 0.52), (0.82, y + 1.0), (0, y + 0.48)])


def _flame(s: Stencil) -> None:
    s.disc((0, 0.32), 0.66)
    s.shape(
        [(-0.65, 0.25), (-0.55, -0.45), (-0.28, -0.15), (0.08, -1.05), (0.5, -0.3), (0.66, 0.3)]
    )
    s.disc((0, 0.52), 0.27, cut=True)
    s.shape([(-0.26, 0.46), (0.04, -0.08), (0.26, 0.46)], cut=True)


def _sun(s: Stencil) -> None:
    s.disc((0, 0), 0.46)
    for k in range(8):
        s.stroke([polar((0, 0), 0.7, 45 * k), polar((0, 0), 0.9, 45 * k)], 0.24)


def _bolt(s: Stencil) -> None:
    s.shape([(0.42, -1.05), (-0.68, 0.2), (-0.08, 0.2), (-0.4, 1.05), (0.68, -0.26), (0.08, -0.26)])


def _shells(s: Stencil) -> None:
    for x in (-0.6, 0, 0.6):
        half = [(0.22, 0.72), (0.22, -0.35), (0, -0.82), (-0.22, -0.35), (-0.22, 0.72)]
        s.shape([(x + dx, y) for dx, y in half])
    s.stroke([(-0.8, 0.38), (0.8, 0.38)], 0.1, cut=True)


def _missile(s: Stencil) -> None:
    s.mirrored([(0, -1.08), (0.3, -0.55), (0.3, 0.2), (0.7, 0.6), (0.7, 0.86), (0.2, 0.66)])
    s.mirrored([(0.16, 0.74), (0, 1.05)])
    s.stroke([(-0.3, -0.42), (0.3, -0.42)], 0.1, cut=True)


def _banner(s: Stencil) -> None:
    s.stroke([(-0.52, -0.85), (-0.52, 0.88)], 0.22)
    s.shape([(-0.5, -0.8), (0.85, -0.8), (0.48, -0.3), (0.85, 0.2), (-0.5, 0.2)])


def _cross(s: Stencil) -> None:
    for k in range(4):
        s.shape([(0, 0), polar((0, 0), 1, 90 * k - 28), polar((0, 0), 1, 90 * k + 28)])
    s.disc((0, 0), 0.32)


def _saw(s: Stencil) -> None:
    teeth = [(1.0, 0), (0.66, 4)]
    s.shape([polar((0, 0), reach, 40 * k + turn) for k in range(9) for reach, turn in teeth])
    s.disc((0, 0), 0.28, cut=True)


def _claws(s: Stencil) -> None:
    for x in (-0.58, 0, 0.58):
        s.shape([(x + 0.3, -0.9), (x + 0.18, 0.1), (x - 0.3, 0.9), (x - 0.24, -0.1)])


def _grenade(s: Stencil) -> None:
    s.disc((0, 0.25), 0.68)
    s.mirrored([(0.24, -0.85), (0.24, -0.3)])
    s.stroke([(0, -0.76), (0.5, -0.72), (0.8, -0.25)], 0.17)
    s.stroke([(-0.66, 0.25), (0.66, 0.25)], 0.12, cut=True)
    s.stroke([(0, -0.3), (0, 0.9)], 0.12, cut=True)


def _star(s: Stencil) -> None:
    s.shape(star((0, 0.06), 5, 1.08, 0.46))


def _skull(s: Stencil) -> None:
    s.disc((0, -0.18), 0.78)
    s.mirrored([(0.46, 0.3), (0.42, 0.92)])
    for x in (-0.33, 0.33):
        s.disc((x, -0.08), 0.23, cut=True)
        s.stroke([(x / 2, 0.66), (x / 2, 0.9)], 0.1, cut=True)
    s.mirrored([(0, 0.16), (0.13, 0.42)], cut=True)


def _bull(s: Stencil) -> None:
    s.mirrored([(0.5, -0.38), (0.56, 0.1), (0.32, 0.55), (0.34, 0.9), (0.16, 1.0)])
    s.pair([(0.3, -0.38), (0.7, -0.52), (0.72, -1.0), (1.02, -0.5), (0.88, -0.14), (0.4, 0.0)])
    s.pair([(0.1, 0.16), (0.42, -0.06), (0.38, 0.22)], cut=True)
    for x in (-0.14, 0.14):
        s.disc((x, 0.76), 0.07, cut=True)


def _octed(s: Stencil) -> None:
    s.shape(star((0, 0), 8, 1.05, 0.45))
    s.disc((0, 0), 0.24, cut=True)


def _swords(s: Stencil) -> None:
    for flip in (-1, 1):
        s.stroke([(0.68 * flip, -0.68), (-0.68 * flip, 0.68)], 0.3)
        s.stroke([(-0.72 * flip, 0.16), (-0.16 * flip, 0.72)], 0.22)


def _sleep(s: Stencil) -> None:
    s.stroke([(-0.5, -0.55), (0.5, -0.55), (-0.5, 0.55), (0.5, 0.55)], 0.32)


GLYPHS: dict[str, Callable[[Stencil], None]] = {
    "helmet": _helmet,
    "chevrons": _chevrons,
    "flame": _flame,
    "sun": _sun,
    "bolt": _bolt,
    "shells": _shells,
    "missile": _missile,
    "banner": _banner,
    "cross": _cross,
    "saw": _saw,
    "claws": _claws,
    "grenade": _grenade,
    "star": _star,
    "skull": _skull,
    "bull": _bull,
    "octed": _octed,
    "swords": _swords,
    "sleep": _sleep,
}


def glyph(pen: Pen, name: str, at: Point, size: float, colour: str, ground: str) -> None:
    GLYPHS.get(name, _helmet)(Stencil(pen, at, size, colour, ground))
