"""A mission's grid, and the squares that its other keys name."""

import re
from collections import Counter
from collections.abc import Mapping

from calthbot.core.problems import Problems
from calthbot.core.words import count, shown
from ..rules.mission import FLOOR, WALL, Area, Barrier, Map
from ..rules.squares import Square, place, square_at
from .sections import divide
from .vocabulary import MapTable

MOST_COLUMNS, MOST_ROWS, MOST_SQUARES = 100, 60, 1200
SQUARE = re.compile(r"[A-Z]{1,3}[1-9][0-9]{0,3}")

_SIGNS = (FLOOR, WALL, *Barrier)
_KEY = "Use . for floor, # for a wall, + for a door, = for a bulkhead and % for a blast door."


class Grid:
    """Each mistake is noted, and the square that it names is left out."""

    def __init__(self, text: str, problems: Problems) -> None:
        self._problems = problems
        # A phone makes one character of three full stops.
        lines = text.replace("…", "...").splitlines()
        rows = [row for line in lines if (row := "".join(line.split()))]
        self.rows = self._checked(rows) if rows else ()
        self.signs = {
            square_at(x, y): sign for y, row in enumerate(self.rows) for x, sign in enumerate(row)
        }
        self.floor = dict.fromkeys(square for square, sign in self.signs.items() if sign != WALL)

    def _checked(self, rows: list[str]) -> tuple[str, ...]:
        """No rows if it is unfit for use."""
        floor = sum(len(row) - row.count(WALL) for row in rows)
        if len(rows) > MOST_ROWS or max(map(len, rows)) > MOST_COLUMNS:
            self._note(f"a map has at most {MOST_COLUMNS} columns and {MOST_ROWS} rows.")
            return ()
        if not 0 < floor <= MOST_SQUARES:
            self._note(f"a map has 1 to {MOST_SQUARES} squares that are not walls, not {floor}.")
            return ()
        (usual, _), *_ = Counter(map(len, rows)).most_common(1)
        for y, row in enumerate(rows):
            if len(row) != usual:
                self._note(f"row {y + 1} has {count(len(row), 'sign')}, and others have {usual}.")
        strange = {
            sign: square_at(x, y)
            for y, row in reversed(list(enumerate(rows)))
            for x, sign in reversed(list(enumerate(row)))
            if sign not in _SIGNS
        }
        for sign, square in list(strange.items())[-5:]:
            self._note(f"{shown(sign)} at {square} is not a sign. {_KEY}")
        return () if self._problems.touches("map.grid") else tuple(rows)

    def _note(self, what: str) -> None:
        self._problems.add("map.grid", what)

    def one(self, text: str, where: str) -> Square:
        """Empty if it is wrong."""
        squares = self.each(text, where)
        if squares[1:]:
            self._problems.add(where, f"name one square, not {len(squares)}.")
        return squares[0] if len(squares) == 1 else ""

    def each(self, text: str, where: str) -> tuple[Square, ...]:
        """In the order given. None may be a wall, or be named twice."""
        squares = [s for block in self._blocks(text, where) for s in block]
        if wall := next((square for square in squares if square not in self.floor), None):
            self._problems.add(where, f"{wall} is a wall.")
        if twice := next((square for square, n in Counter(squares).items() if n > 1), None):
            self._problems.add(where, f"{twice} is named twice.")
        return tuple(dict.fromkeys(square for square in squares if square in self.floor))

    def area(self, text: str, where: str) -> tuple[Square, ...]:
        """A block may take in walls, which are left out."""
        squares: dict[Square, None] = {}
        for block in self._blocks(text, where):
            if self.floor.keys().isdisjoint(block):
                named = (
                    f"{block[0]}-{block[-1]} is all wall" if block[1:] else f"{block[0]} is a wall"
                )
                self._problems.add(where, f"{named}.")
            squares |= dict.fromkeys(square for square in block if square in self.floor)
        if self.rows and not squares and not self._problems.touches(where):
            self._problems.add(where, "name some squares, such as C3-E5.")
        return tuple(squares)

    def _blocks(self, text: str, where: str) -> list[list[Square]]:
        """Names, and blocks such as C3-E5. On a grid that is wrong, nothing can be told of them."""
        words = re.sub(r"\s*[-\u2013\u2014]\s*", "-", " ".join(text.upper().split()))
        blocks, room = [], len(self.signs)
        for word in words.replace(",", " ").split() if self.rows else ():
            if block := self._block(word, where):
                blocks.append(block)
            if (room := room - len(block)) < 0:
                self._problems.add(where, "this names more squares than the map has.")
                return []
        return blocks

    def _block(self, word: str, where: str) -> list[Square]:
        corners = word.split("-")
        if corners[2:] or not all(map(SQUARE.fullmatch, corners)):
            advice = "is not a square such as C4, or a block such as C3-E5"
            self._problems.add(where, f"{shown(word)} {advice}.")
            return []
        if off := next((corner for corner in corners if corner not in self.signs), None):
            self._problems.add(where, f"{off} is off the map, which ends at {[*self.signs][-1]}.")
            return []
        (left, top), (right, bottom) = place(corners[0]), place(corners[-1])
        if left > right or top > bottom:
            first = square_at(min(left, right), min(top, bottom))
            last = square_at(max(left, right), max(top, bottom))
            advice = f"Write {first}-{last}, or each square in the order that you want"
            self._problems.add(where, f"{word} does not run from top left. {advice}.")
            return []
        return [square_at(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def read_map(table: MapTable, grid: Grid, problems: Problems) -> Map:
    def areas(given: Mapping[str, str], key: str) -> tuple[Area, ...]:
        read = tuple(Area(name, grid.area(text, f"{key}.{name}")) for name, text in given.items())
        _keep_apart(read, key, problems)
        return read

    numbered = {str(number): text for number, text in enumerate(table.sections, 1)}
    own = [area.squares for area in areas(numbered, "map.sections")]
    doors = [square for square in grid.floor if grid.signs[square] != FLOOR]
    return Map(
        grid.rows,
        divide(list(grid.floor), doors, own),
        _ladders(table.ladders, grid, problems),
        areas(table.levels, "map.levels"),
        areas(table.rooms, "map.rooms"),
        areas(table.zones, "map.zones"),
    )


def _keep_apart(areas: tuple[Area, ...], key: str, problems: Problems) -> None:
    owners: dict[Square, str] = {}
    for area in areas:
        if shared := next((square for square in area.squares if square in owners), None):
            problems.add(f"{key}.{area.name}", f"{shared} is also in {key}.{owners[shared]}.")
        owners |= dict.fromkeys(area.squares, area.name)


def _ladders(
    given: tuple[str, ...], grid: Grid, problems: Problems
) -> tuple[tuple[Square, Square], ...]:
    ladders = []
    for number, text in enumerate(given, 1):
        where = f"map.ladders.{number}"
        ends = grid.each(text, where)
        if len(ends) == 2:
            ladders.append((ends[0], ends[1]))
        elif grid.rows and not problems.touches(where):
            problems.add(where, 'a ladder has two ends, as in ladders = [["C4", "P4"]].')
    return tuple(ladders)
