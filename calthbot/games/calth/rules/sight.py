"""Line of Sight in exact integer geometry (rulings 7 to 10).

The grid is stretched so that every centre, corner and midpoint of an edge is an integer point.
Stretching keeps straight lines straight, so no answer changes.
"""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise, product
from math import gcd
from typing import TypeAlias

from .board import Board
from .hexes import MAX_SIZE, Edge, Hex, around, beside, edge, hex_at, place

Point: TypeAlias = tuple[int, int]

# Corners k and k + 1 bound the edge shared with `around(...)[k]`.
_CORNERS = ((4, 0), (2, 2), (-2, 2), (-4, 0), (-2, -2), (2, -2), (4, 0))
_OFF_BOARD = ""


class Sight(StrEnum):
    CLEAR = "clear"
    OBSCURED = "obscured"
    NONE = "none"


def sight(
    board: Board, closed: frozenset[Edge], occupied: Container[Hex], origin: Hex, target: Hex
) -> Sight:
    unhindered, through, between = _without_models(board, closed, origin, target)
    if unhindered is Sight.CLEAR and _models_intervene(board, occupied, through, between):
        return Sight.OBSCURED
    return unhindered


def crossed(board: Board, closed: frozenset[Edge], origin: Hex, target: Hex) -> list[Hex]:
    """The hexes in which one unit would make a Clear shot Obscured."""
    _, through, between = _without_models(board, closed, origin, target)
    near = dict.fromkeys([*through, *(hex for pair in between for hex in pair)])
    return [
        h for h in near if h in board.terrain and _models_intervene(board, {h}, through, between)
    ]


@lru_cache(maxsize=8192)
def _without_models(
    board: Board, closed: frozenset[Edge], origin: Hex, target: Hex
) -> tuple[Sight, tuple[Hex, ...], tuple[tuple[Hex, Hex], ...]]:
    line = _line(origin, _centre(*place(target)))
    if _is_walled_off(line, board, closed):
        return Sight.OBSCURED if target in _wedges(board, closed, origin) else Sight.NONE, (), ()
    ends = origin, target
    return Sight.CLEAR, tuple([h for h in line.through if h not in ends]), line.between


def glimpse(
    board: Board, closed: frozenset[Edge], origin: Hex, target: Hex
) -> tuple[float, float] | None:
    """If walls hide the target's centre, a point on its rim that shows past them.

    Measured from that centre, in half-widths and half-heights of a hex.
    """
    eye, centre = _centre(*place(origin)), _centre(*place(target))
    is_hidden = _is_walled_off(_line(origin, centre), board, closed)
    if not (is_hidden and (wedge := _wedges(board, closed, origin).get(target))):
        return None
    (low, high), (a, b) = wedge
    reach = [_cross(a, b) / _cross(ray, _minus(b, a)) for ray in (low, high)]
    x, y = ((low[k] * reach[0] + high[k] * reach[1]) / 2 + eye[k] - centre[k] for k in (0, 1))
    return x / 4, y / 2


def sight_of_edge(
    board: Board, closed: frozenset[Edge], occupied: Container[Hex], origin: Hex, target: Edge
) -> Sight:
    """An Obstruction is sighted at its midpoint (ruling 38)."""
    (ax, ay), (bx, by) = _ends(target)
    line = _line(origin, ((ax + bx) // 2, (ay + by) // 2))
    if _is_walled_off(line, board, closed - {target}):
        return Sight.NONE
    through = [hex for hex in line.through if hex != origin]
    return (
        Sight.OBSCURED if _models_intervene(board, occupied, through, line.between) else Sight.CLEAR
    )


@lru_cache(maxsize=4096)
def crosses_barricade(board: Board, origin: Hex, target: Hex) -> bool:
    start, end = _centre(*place(origin)), _centre(*place(target))
    return any(
        inside == target and _touch(start, end, *_ends(edge(inside, facing)))
        for inside, facing in board.barricades
    )


@dataclass(frozen=True, slots=True)
class _Line:
    start: Point
    end: Point
    through: tuple[Hex, ...]
    between: tuple[tuple[Hex, Hex], ...]
    """The pairs of hexes whose shared edge the line runs along."""


def _is_walled_off(line: _Line, board: Board, closed: frozenset[Edge]) -> bool:
    floor = board.terrain
    return (
        not all(map(floor.__contains__, line.through))
        or any(one not in floor and other not in floor for one, other in line.between)
        or any(_touch(line.start, line.end, *_ends(shut)) for shut in closed)
    )


def _models_intervene(
    board: Board,
    occupied: Container[Hex],
    through: Sequence[Hex],
    between: Sequence[tuple[Hex, Hex]],
) -> bool:
    for hex in through:
        if hex in occupied:
            return True
    return any(all(h in occupied or h not in board.terrain for h in pair) for pair in between)


def _line(origin: Hex, end: Point) -> _Line:
    """From a hex's centre. Every hex has the same surroundings, so a line is only shifted."""
    x, y = start = _centre(*place(origin))
    through, between = _line_from_zero(_minus(end, start))

    at = _hexes_by_centre().get

    def names(centres: Sequence[Point]) -> list[Hex]:
        return [at((across + x, down + y), _OFF_BOARD) for across, down in centres]

    pairs = tuple((one, other) for one, other in map(names, between))
    return _Line(start, end, tuple(names(through)), pairs)


@cache
def _hexes_by_centre() -> dict[Point, Hex]:
    return {_centre(*spot): hex_at(*spot) for spot in product(range(MAX_SIZE), repeat=2)}


@lru_cache(maxsize=4096)
def _line_from_zero(end: Point) -> tuple[list[Point], list[tuple[Point, Point]]]:
    """The centres of the hexes that it passes through, and of the pairs that it runs between."""
    (left, right), (top, bottom) = sorted((0, end[0])), sorted((0, end[1]))
    widest = max(_cross(end, corner) for corner in _CORNERS)
    through, between = [], []
    for column in range(left // 6, right // 6 + 2):
        rows = range(top // 4 - 1, bottom // 4 + 2)
        if end[0]:
            # Only the rows near where the line crosses this column can touch it.
            middle, reach = 6 * column * end[1] // end[0], widest // abs(end[0]) + 1
            rows = range(
                max(rows.start, (middle - reach) // 4), min(rows.stop, (middle + reach) // 4 + 1)
            )
        for row in rows:
            centre = _centre(column, row)
            if (aside := abs(_cross(end, centre))) > widest:
                continue
            corners = _corners(column, row)
            if aside < widest:
                if _enters(end, corners):
                    through.append(centre)
                continue
            sides = [_cross(end, corner) for corner in corners]
            for k in range(6):
                if sides[k] == sides[k + 1] == 0 and _overlap((0, 0), end, *corners[k : k + 2]):
                    between.append((centre, _centre(*around(column, row)[k])))
    return through, between


def _enters(end: Point, corners: list[Point]) -> bool:
    """Whether a segment from (0, 0), whose line crosses the hex, reaches inside it."""
    for k in range(6):
        side = _minus(corners[k + 1], corners[k])
        if _cross(corners[k], side) <= 0 and _cross(side, _minus(end, corners[k])) <= 0:
            return False
    return True


@lru_cache(maxsize=512)
def _wedges(
    board: Board, closed: frozenset[Edge], origin: Hex
) -> dict[Hex, tuple[tuple[Point, Point], tuple[Point, Point]]]:
    """Shine a wedge through each edge, and narrow it at every edge it passes after that.

    Gives, for each hex reached, one wedge and the edge by which it entered, seen from the origin.
    A line that threads between two walls is a wedge of no width.
    """
    eye = _centre(*place(origin))
    reached = {}
    lit_walls: set[Point] = set()
    wedges = [(origin, _CORNERS[k], _CORNERS[k + 1]) for k in range(6)]
    while wedges:
        hex, low, high = wedges.pop()
        corners = [_minus(corner, eye) for corner in _corners(*place(hex))]
        for k, beyond in enumerate(_name(*spot) for spot in around(*place(hex))):
            first, last = corners[k], corners[k + 1]
            if _cross(first, last) <= 0 or _cross(low, last) <= 0 or _cross(first, high) <= 0:
                continue
            if beyond not in board.terrain:
                lit_walls.update((first, last))
                continue
            if edge(hex, beyond) in closed:
                continue
            first = first if _cross(low, first) > 0 else low
            last = last if _cross(last, high) > 0 else high
            reached[beyond] = (first, last), (corners[k], corners[k + 1])
            wedges.append((beyond, first, last))
    for ray in _in_line(lit_walls):
        for hex in _threaded(board, closed, eye, ray):
            corners = [_minus(corner, eye) for corner in _corners(*place(hex))]
            entry = next(
                (a, b) for a, b in pairwise(corners) if _cross(a, ray) < 0 <= _cross(b, ray)
            )
            reached.setdefault(hex, ((ray, ray), entry))
    return reached


def _in_line(corners: set[Point]) -> list[Point]:
    """The directions in which two corners line up. Only there can a wedge narrow to nothing."""
    rays = Counter((x // gcd(x, y), y // gcd(x, y)) for x, y in corners)
    return [ray for ray, number in rays.items() if number > 1]


def _threaded(board: Board, closed: frozenset[Edge], eye: Point, ray: Point) -> list[Hex]:
    """The hexes that a line of no width gets inside, before a wall or a door stops it."""
    length = 6 * MAX_SIZE // max(map(abs, ray)) + 1
    far = ray[0] * length, ray[1] * length
    through, between = _line_from_zero(far)

    def name(centre: Point) -> Hex:
        return _name((centre[0] + eye[0]) // 6, (centre[1] + eye[1]) // 4)

    def depth(point: Point) -> int:
        """A line meets hexes in the order of their centres. The 3 undoes the grid's stretch."""
        return point[0] * ray[0] + 3 * point[1] * ray[1]

    stops = [centre for centre in through if name(centre) not in board.terrain]
    stops += [pair[0] for pair in between if not any(name(one) in board.terrain for one in pair)]
    for shut in closed:
        a, b = (_minus(end, eye) for end in _ends(shut))
        if _touch((0, 0), far, a, b):
            stops.append(((a[0] + b[0]) // 2, (a[1] + b[1]) // 2))
    stop = min(map(depth, stops))
    return [name(centre) for centre in through if 0 < depth(centre) < stop]


def _name(column: int, row: int) -> Hex:
    return hex_at(column, row) if 0 <= column < MAX_SIZE and 0 <= row < MAX_SIZE else _OFF_BOARD


def _centre(column: int, row: int) -> Point:
    return 6 * column, 4 * row + 2 * (column % 2)


def _corners(column: int, row: int) -> list[Point]:
    x, y = _centre(column, row)
    return [(x + dx, y + dy) for dx, dy in _CORNERS]


@lru_cache(maxsize=4096)
def _ends(edge: Edge) -> tuple[Point, Point]:
    one, other = (place(hex) for hex in beside(edge))
    k = around(*one).index(other)
    corners = _corners(*one)
    return corners[k], corners[k + 1]


def _minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1]


def _cross(a: Point, b: Point) -> int:
    return a[0] * b[1] - a[1] * b[0]


def _overlap(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether two segments on one line share more than a point."""
    return max(min(a, b), min(c, d)) < min(max(a, b), max(c, d))


def _touch(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether two segments share any point, ends included."""
    ab, cd = _minus(b, a), _minus(d, c)
    c_side, d_side = _cross(ab, _minus(c, a)), _cross(ab, _minus(d, a))
    if c_side == d_side == 0:
        return max(min(a, b), min(c, d)) <= min(max(a, b), max(c, d))
    return c_side * d_side <= 0 and _cross(cd, _minus(a, c)) * _cross(cd, _minus(b, c)) <= 0
