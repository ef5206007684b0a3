"""Squares and facings. A square is its name: A1 is at the top left, and column AA follows Z."""

from enum import StrEnum
from functools import lru_cache

Square = str
AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
"""The steps to a square's neighbours, the straight ones first."""


class Facing(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


FACINGS = tuple(Facing)
AHEAD = dict(zip(FACINGS, AROUND, strict=False))


@lru_cache(maxsize=8192)
def place(square: Square) -> tuple[int, int]:
    """Its column and row, from zero."""
    letters = square.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(square[len(letters) :]) - 1


@lru_cache(maxsize=8192)
def square_at(x: int, y: int) -> Square:
    """Empty beyond the top or the left."""
    if x < 0 or y < 0:
        return ""
    letters, column = "", x + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{y + 1}"


def shifted(square: Square, dx: int, dy: int) -> Square:
    x, y = place(square)
    return square_at(x + dx, y + dy)


def ahead_of(square: Square, facing: Facing) -> Square:
    return shifted(square, *AHEAD[facing])


def offset(origin: Square, target: Square) -> tuple[int, int]:
    (x, y), (to_x, to_y) = place(origin), place(target)
    return to_x - x, to_y - y


def span(origin: Square, target: Square) -> int:
    """A diagonal step counts as one."""
    dx, dy = offset(origin, target)
    return max(abs(dx), abs(dy))


def bearing(facing: Facing, dx: int, dy: int) -> tuple[int, int]:
    """How far ahead an offset lies, and how far to the right."""
    x, y = AHEAD[facing]
    return dx * x + dy * y, dy * x - dx * y


def in_arc(origin: Square, facing: Facing, target: Square) -> bool:
    """The forward 90°, edges included."""
    ahead, right = bearing(facing, *offset(origin, target))
    return ahead > 0 and abs(right) <= ahead


@lru_cache
def quarter_turns(before: Facing, after: Facing) -> int:
    turns = abs(FACINGS.index(before) - FACINGS.index(after))
    return min(turns, 4 - turns)


def towards(origin: Square, target: Square) -> Facing:
    """A facing that has the target in its arc."""
    dx, dy = offset(origin, target)
    return max(FACINGS, key=lambda facing: bearing(facing, dx, dy)[0])


def block(corner: Square) -> tuple[Square, ...]:
    """The two squares by two that have this one at their top left."""
    return corner, shifted(corner, 1, 0), shifted(corner, 0, 1), shifted(corner, 1, 1)
