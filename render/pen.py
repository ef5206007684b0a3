"""Smooth drawing. Pillow does not anti-alias shapes, so a pen draws large and then shrinks."""

import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from render.grid import Box, Point, between
from render.type import fitted


class Pen:
    """Draws inside `box`, in the caller's own coordinates, of which each is `zoom` pixels."""

    def __init__(
        self, box: Box, background: str | None = None, scale: int = 3, zoom: float = 1
    ) -> None:
        self._left, self._top, right, bottom = box
        self._shrink, self._scale = scale, scale * zoom
        size = (
            round((right - self._left) * zoom) * scale,
            round((bottom - self._top) * zoom) * scale,
        )
        self._image = Image.new("RGB", size, background) if background else Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)

    @classmethod
    def around_origin(cls, reach: int) -> "Pen":
        return cls((-reach, -reach, reach, reach))

    def finish(self) -> Image.Image:
        return self._image.reduce(self._shrink)

    def polygon(
        self, points: Sequence[Point], fill: str, rim: str | None = None, width: float = 2
    ) -> None:
        """The rim lies outside the shape."""
        if rim:
            self.line([*points, points[0]], rim, 2 * width)
        self._draw.polygon([self._at(point) for point in points], fill)

    def line(self, points: Sequence[Point], colour: str, width: float, blunt: bool = False) -> None:
        self._draw.line([self._at(point) for point in points], colour, round(width * self._scale))
        for point in points[1:-1] if blunt else points:
            self.disc(point, width / 2, colour)

    def dashes(self, a: Point, b: Point, colour: str, width: float, every: float) -> None:
        count = max(1, round(math.dist(a, b) / every))
        for k in range(count):
            ends = [between(a, b, (k + 0.2) / count), between(a, b, (k + 0.8) / count)]
            self.line(ends, colour, width, blunt=True)

    def disc(self, at: Point, radius: float, fill: str) -> None:
        self._draw.ellipse(self._square(at, radius), fill)

    def ring(self, at: Point, radius: float, colour: str, width: float) -> None:
        square = self._square(at, radius + width / 2)
        self._draw.ellipse(square, outline=colour, width=round(width * self._scale))

    def box(self, a: Point, b: Point, fill: str, radius: float, rim: str | None = None) -> None:
        corners = (*self._at(a), *self._at(b))
        width = round(3 * self._scale)
        self._draw.rounded_rectangle(corners, radius * self._scale, fill, rim, width)

    def text(
        self,
        at: Point,
        text: str,
        font: Path,
        size: float,
        colour: str,
        anchor: str = "mm",
        width: float | None = None,
        halo: str | None = None,
    ) -> None:
        """Shrinks to fit `width`."""
        text = text.replace("\u200b", "")
        face = fitted(font, text, size * self._scale, width and width * self._scale)
        stroke = round(3 * self._scale) if halo else 0
        self._draw.text(
            self._at(at), text, colour, face, anchor, stroke_width=stroke, stroke_fill=halo
        )

    def _at(self, point: Point) -> Point:
        return (point[0] - self._left) * self._scale, (point[1] - self._top) * self._scale

    def _square(self, at: Point, radius: float) -> tuple[float, float, float, float]:
        (x, y), reach = self._at(at), max(1, radius * self._scale)
        return x - reach, y - reach, x + reach - 1, y + reach - 1
