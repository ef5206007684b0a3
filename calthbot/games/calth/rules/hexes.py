"""Flat-topped hexes, named from A1 at the top left. Columns B, D, F... sit half a hex lower."""

from functools import cache
from string import ascii_uppercase
from typing import TypeAlias

Hex: TypeAlias = str
"""A hex is its name, such as "C4"."""

Edge: TypeAlias = str
"""An edge is its two hexes in board order, such as "C4/D4"."""

MAX_SIZE = len(ascii_uppercase)


def hex_at(column: int, row: int) -> Hex:
    return f"{ascii_uppercase[column]}{row + 1}"


@cache
def place(hex: Hex) -> tuple[int, int]:
    """Column and row, from 0. Also the key that sorts hexes into board order."""
    return ascii_uppercase.index(hex[0]), int(hex[1:]) - 1


def around(column: int, row: int) -> tuple[tuple[int, int], ...]:
    """The six places that share an edge with this one, clockwise from the lower right."""
    low = row + column % 2
    return (
        (column + 1, low),
        (column, row + 1),
        (column - 1, low),
        (column - 1, low - 1),
        (column, row - 1),
        (column + 1, low - 1),
    )


@cache
def touching(hex: Hex) -> tuple[Hex, ...]:
    """The hexes that share an edge with this one, whatever is on them, in board order."""
    places = sorted(around(*place(hex)))
    return tuple(hex_at(c, r) for c, r in places if 0 <= c < MAX_SIZE and 0 <= r < MAX_SIZE)


@cache
def edge(one: Hex, other: Hex) -> Edge:
    return "/".join(sorted((one, other), key=place))


def beside(edge: Edge) -> tuple[Hex, Hex]:
    one, other = edge.split("/")
    return one, other
