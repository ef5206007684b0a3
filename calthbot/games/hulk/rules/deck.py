"""What never changes on a map: its floor, its neighbours, and the lines that no wall stops."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from .mission import FLOOR, WALL, Area, Barrier, Map
from .squares import AROUND, Square, offset, place, shifted, span, square_at


class Line(NamedTuple):
    """From one square's centre to another's."""

    through: tuple[Square, ...]
    """A blocker on any of these stops it."""
    corners: tuple[tuple[Square, Square], ...]
    """So do blockers on both of a pair."""

    def is_clear(self, blockers: frozenset[Square]) -> bool:
        if not blockers.isdisjoint(self.through):
            return False
        return not any(one in blockers and other in blockers for one, other in self.corners)


class Deck:
    def __init__(self, map: Map) -> None:
        self.map = map
        signs = {
            square_at(x, y): sign for y, row in enumerate(map.rows) for x, sign in enumerate(row)
        }
        self.squares = tuple(square for square, sign in signs.items() if sign != WALL)
        """In reading order, doors included."""
        self.floor = frozenset(self.squares)
        self.doors = {s: Barrier(signs[s]) for s in self.squares if signs[s] != FLOOR}
        self.ladders = {a: b for pair in map.ladders for a, b in (pair, pair[::-1])}
        self.section = {square: section for section in map.sections for square in section}
        self.level = _by_square(map.levels)
        self.room = _by_square(map.rooms)
        self.zone = _by_square(map.zones)
        self.beside = {square: self._beside(square) for square in self.squares}
        """Each square's neighbours, and what a step to each must get past."""
        self._lines: dict[Square, dict[Square, Line]] = {}
        self._walks: dict[Square, dict[Square, int]] = {}

    def range(self, origin: Square, target: Square) -> int | None:
        """None between levels, but for a ladder's two ends."""
        if self.ladders.get(origin) == target:
            return 1
        same_level = self.level.get(origin) is self.level.get(target)
        return span(origin, target) if same_level else None

    def within(self, origin: Square, target: Square, limit: int | None) -> bool:
        distance = self.range(origin, target)
        return distance is not None and (limit is None or distance <= limit)

    def lines(self, origin: Square) -> dict[Square, Line]:
        """To each square that no wall hides, whichever way one faces."""
        if origin not in self._lines:
            found = ((target, self._line(origin, target)) for target in self.squares)
            self._lines[origin] = {t: line for t, line in found if line and t != origin}
        return self._lines[origin]

    def walks(self, origin: Square) -> dict[Square, int]:
        """The steps to each square, by ladders too, if no door or piece were in the way."""
        if origin not in self._walks:
            self._walks[origin] = spread([origin], self.onward)
        return self._walks[origin]

    def onward(self, square: Square) -> list[Square]:
        ladder = [self.ladders[square]] if square in self.ladders else []
        return [*self.beside[square], *ladder]

    def _beside(self, square: Square) -> dict[Square, Line]:
        around = (shifted(square, dx, dy) for dx, dy in AROUND)
        found = ((other, self._line(square, other)) for other in around if other in self.floor)
        return {other: line for other, line in found if line}

    def _line(self, origin: Square, target: Square) -> Line | None:
        (x, y), (dx, dy) = place(origin), offset(origin, target)
        step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
        through, corners = list[Square](), list[tuple[Square, Square]]()
        across = down = 0
        while across < abs(dx) or down < abs(dy):
            # Which edge of this square the line leaves by. It leaves by a corner if they are equal.
            side, end = (1 + 2 * across) * abs(dy), (1 + 2 * down) * abs(dx)
            if side == end:
                pair = square_at(x + step_x, y), square_at(x, y + step_y)
                open_ = [square for square in pair if square in self.floor]
                if not open_:
                    return None
                if open_[1:]:
                    corners.append(pair)
                else:
                    through += open_
            if side <= end:
                x, across = x + step_x, across + 1
            if side >= end:
                y, down = y + step_y, down + 1
            if (square := square_at(x, y)) not in self.floor:
                return None
            if square != target:
                through.append(square)
        return Line(tuple(through), tuple(corners))


def spread(
    starts: Iterable[Square], onward: Callable[[Square], Iterable[Square]]
) -> dict[Square, int]:
    """How many steps it takes to each square that can be reached, the nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = deque(steps)
    while queue:
        square = queue.popleft()
        for other in onward(square):
            if other not in steps:
                steps[other] = steps[square] + 1
                queue.append(other)
    return steps


@lru_cache(maxsize=16)
def deck_of(map: Map) -> Deck:
    return Deck(map)


def _by_square(areas: Iterable[Area]) -> dict[Square, Area]:
    return {square: area for area in areas for square in area.squares}
