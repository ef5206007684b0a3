"""Parts that are drawn once for each size of square, and the canvas that they are stamped on.

A part is drawn around the origin, in hundredths of a square. It is kept in the palette, with its
edge already smoothed against what it will usually lie on, so stamping it blends nothing.
"""

from collections.abc import Iterable

from PIL import Image

from render import colours as common
from render.grid import Point, turned
from render.palette import COMMON, Palette
from render.pen import Pen
from render.squares import colours
from render.squares.scene import Facing, Rect

PALETTE = Palette(
    colours, (common.INK, common.WHITE, colours.CORRIDOR.face, colours.ROOM.face), 256, COMMON
)
_SOLID = [255 * (alpha > 72) for alpha in range(256)]


def pen_for(size: int, across: int = 75, down: int | None = None) -> Pen:
    """A clear sheet that reaches this far from the origin, for squares of `size` pixels."""
    down = down or across
    return Pen((-across, -down, across, down), zoom=size / 100)


def stamp(pen: Pen, ground: str = colours.CORRIDOR.shaded) -> Image.Image:
    """Trimmed to its ink. `info` has its mask, and where its corner is from the origin."""
    whole = pen.finish()
    box = whole.getbbox() or (0, 0, 1, 1)
    ink = whole.crop(box)
    flat = Image.new("RGB", ink.size, ground)
    flat.paste(ink, mask=ink)
    part = PALETTE.indexed(flat)
    part.info["mask"] = ink.getchannel("A").point(_SOLID, "1")
    part.info["corner"] = box[0] - whole.width // 2, box[1] - whole.height // 2
    return part


def faced(shape: Iterable[Point], facing: Facing) -> list[Point]:
    """A shape that was drawn facing north, turned about the origin."""
    dx, dy = facing.step
    return turned(shape, (0, 0), (-dy, dx))


def mirrored(right_half: list[Point]) -> list[Point]:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


def oblong(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def margin(size: int) -> int:
    """The pixels that are shown beyond a view's squares, so that their walls are whole."""
    return size // 3


class Canvas:
    """A view of some squares, each `size` pixels across."""

    def __init__(self, view: Rect, size: int, image: Image.Image | None = None) -> None:
        self.view, self.size, edge = view, size, margin(size)
        span = len(view.columns) * size + 2 * edge, len(view.rows) * size + 2 * edge
        self.image = image or PALETTE.blank(span)
        self._x = edge + size // 2 - view.left * size
        self._y = edge + size // 2 - view.top * size

    def pixel(self, at: Point) -> tuple[int, int]:
        """Whole numbers are the middles of squares."""
        return self._x + round(at[0] * self.size), self._y + round(at[1] * self.size)

    def put(self, part: Image.Image, at: Point) -> None:
        (x, y), (dx, dy) = self.pixel(at), part.info["corner"]
        self.image.paste(part, (x + dx, y + dy), part.info["mask"])
