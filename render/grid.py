"""Where things are, in pixels."""

import math
from collections.abc import Iterable
from typing import TypeAlias

from render.scene import Cell

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[int, int, int, int]

R = 72
"""From a hex's centre to its corner."""
APOTHEM = 62
"""From a hex's centre to its edge. Rounded, so that every centre is a whole pixel."""

_CORNERS = (
    (R, 0),
    (R / 2, APOTHEM),
    (-R / 2, APOTHEM),
    (-R, 0),
    (-R / 2, -APOTHEM),
    (R / 2, -APOTHEM),
)


def centre(cell: Cell) -> tuple[int, int]:
    column, row = cell
    return column * R * 3 // 2, (2 * row + column % 2) * APOTHEM


def hexagon(at: Point = (0, 0), size: float = 1) -> list[Point]:
    """Corners k and k + 1 bound the edge shared with `neighbours(...)[k]`."""
    return [(at[0] + dx * size, at[1] + dy * size) for dx, dy in _CORNERS]


def neighbours(cell: Cell) -> list[Cell]:
    column, row = cell
    low = row + column % 2
    return [
        (column + 1, low),
        (column, row + 1),
        (column - 1, low),
        (column - 1, low - 1),
        (column, row - 1),
        (column + 1, low - 1),
    ]


def side(cell: Cell, towards: int, size: float = 1) -> tuple[Point, Point]:
    corners = hexagon(centre(cell), size)
    return corners[towards], corners[(towards + 1) % 6]


def outline(cells: Iterable[Cell]) -> list[tuple[Point, Point]]:
    """The edges between these cells and all others."""
    inside = set(cells)
    return [
        side(cell, k)
        for cell in sorted(inside)
        for k, other in enumerate(neighbours(cell))
        if other not in inside
    ]


def bounds(cells: Iterable[Cell], margin: int) -> Box:
    xs, ys = zip(*(centre(cell) for cell in cells), strict=True)
    across, down = R + margin, APOTHEM + margin
    return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def towards(a: Point, b: Point, distance: float) -> Point:
    return between(a, b, distance / math.dist(a, b))


def polar(at: Point, radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return at[0] + radius * math.cos(angle), at[1] + radius * math.sin(angle)


def star(at: Point, points: int, outer: float, inner: float, turn: float = -90) -> list[Point]:
    return [
        polar(at, inner if k % 2 else outer, turn + 180 * k / points) for k in range(2 * points)
    ]


def turned(shape: Iterable[Point], a: Point, b: Point) -> list[Point]:
    """Lay a shape with its origin at `a` and its x axis pointing at `b`."""
    length = math.dist(a, b)
    cos, sin = (b[0] - a[0]) / length, (b[1] - a[1]) / length
    return [(a[0] + x * cos - y * sin, a[1] + x * sin + y * cos) for x, y in shape]
