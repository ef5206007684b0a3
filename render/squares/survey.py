"""What follows from a deck alone: its levels' extents, and where its rooms' names go."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from render.squares.scene import Deck, Entry, Exit, Facing, Ladder, Rect, Room, Square

_LETTERS_TO_A_SQUARE = 3
_WIDEST_SIGN = 5


@dataclass(frozen=True, slots=True)
class Sign:
    """A room's name, along one row of squares."""

    text: str
    place: Rect


@dataclass(frozen=True, eq=False)
class Storey:
    """One level of a deck. `extent` holds its floor, and all that is drawn in its walls."""

    name: str
    floor: frozenset[Square]
    rooms: frozenset[Square]
    platforms: frozenset[Square]
    section: dict[Square, int]
    ladders: dict[Square, Ladder]
    entries: tuple[Entry, ...]
    exits: tuple[Exit, ...]
    signs: tuple[Sign, ...]
    extent: Rect

    def seams(self, square: Square) -> tuple[Facing, ...]:
        """The sides on which a square meets another section."""
        own = self.section.get(square)
        beside = {side: side.beside(square) for side in Facing}
        return tuple(
            side for side, at in beside.items() if at in self.floor and self.section.get(at) != own
        )

    def way_through(self, square: Square) -> Facing:
        """North or east, whichever has more floor along it."""
        x, y = square
        down = ((x, y - 1) in self.floor) + ((x, y + 1) in self.floor)
        across = ((x - 1, y) in self.floor) + ((x + 1, y) in self.floor)
        return Facing.EAST if across > down else Facing.NORTH


def column_name(x: int) -> str:
    """AA follows Z."""
    before, letter = divmod(x, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


@lru_cache(maxsize=64)
def storeys(deck: Deck) -> tuple[Storey, ...]:
    floors = [
        (level.name, frozenset(square for square in deck.floor if square in level.bounds))
        for level in deck.levels
    ] or [("", frozenset(deck.floor))]
    if not all(floor for _, floor in floors):
        raise ValueError("Each level of a deck needs at least one square of floor.")
    return tuple(_storey(deck, name, floor) for name, floor in floors)


def _storey(deck: Deck, name: str, floor: frozenset[Square]) -> Storey:
    entries = tuple(entry for entry in deck.entries if entry.square in floor)
    exits = tuple(way for way in deck.exits if way.square in floor)
    ways: list[Entry | Exit] = [*entries, *exits]
    taken = {*floor, *(way.side.beside(way.square) for way in ways)}
    doorways = floor.intersection(deck.doorways)
    frames = {side.beside(square) for square in doorways for side in Facing}
    signs = []
    for room in deck.rooms:
        is_named_here = room.name and floor.intersection(room.squares)
        if is_named_here and (place := _sign_place(room, taken, frames)):
            signs.append(Sign(room.name, place))
            taken.update((x, place.top) for x in place.columns)
    return Storey(
        name,
        floor,
        frozenset(square for room in deck.rooms for square in room.squares),
        frozenset(deck.platforms),
        {square: n for n, section in enumerate(deck.sections) for square in section},
        {end: ladder for ladder in deck.ladders for end in (ladder.top, ladder.foot)},
        entries,
        exits,
        tuple(signs),
        Rect.around(taken),
    )


def _sign_place(room: Room, taken: set[Square], frames: set[Square]) -> Rect | None:
    """The free wall nearest the room's middle, if need be a square too short."""
    box, level = Rect.around(room.squares), Rect.around(taken)
    widest = min(_WIDEST_SIGN, ceil(len(room.name) / _LETTERS_TO_A_SQUARE))
    for span in (widest, max(widest - 1, 2)):
        free = [
            place
            for place in _places_beside(box, span)
            if level.left <= place.left and place.right <= level.right
            if (taken | frames).isdisjoint((x, place.top) for x in place.columns)
        ]
        if free:
            return min(free, key=lambda place: abs(place.left + place.right - box.left - box.right))
    return None


def _places_beside(box: Rect, span: int) -> Iterator[Rect]:
    for y in (box.top - 1, box.bottom + 1):
        for x in range(box.left - span + 1, box.right + 1):
            yield Rect(x, y, x + span - 1, y)
    for y in box.rows:
        for x in (box.left - span, box.right + 1):
            yield Rect(x, y, x + span - 1, y)
