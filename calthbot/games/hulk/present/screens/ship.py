"""A mission's map as the renderer's deck, which is drawn once."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from string import ascii_uppercase

from render.squares import scene as art
from ...rules.deck import deck_of
from ...rules.game import Game
from ...rules.mission import Aim, Entry, Map, Objective
from ...rules.squares import Square, place

_LEAST_ROOM = 3
"""Floor this many squares each way is drawn as a room, even if it has no name."""


def xy(square: Square) -> art.Square:
    return place(square)


def all_xy(squares: Iterable[Square]) -> tuple[art.Square, ...]:
    return tuple(map(xy, squares))


def deck(game: Game) -> art.Deck:
    return _deck(game.mission.map, game.mission.entries, game.mission.objectives)


@lru_cache(maxsize=32)
def _deck(map: Map, entries: tuple[Entry, ...], objectives: tuple[Objective, ...]) -> art.Deck:
    sections = tuple(all_xy(section) for section in map.sections)
    floor = frozenset(square for section in sections for square in section)
    named = (art.Room(all_xy(room.squares), room.name) for room in map.rooms)
    exits = (xy(one.square) for one in objectives if one.aim is Aim.EXIT)
    some_seal = any(entry.sealable for entry in entries)
    return art.Deck(
        floor=tuple(sorted(floor)),
        rooms=(*named, art.Room(_open_floor(floor))),
        sections=sections,
        ladders=tuple(
            art.Ladder(xy(top), xy(foot), letter)
            for (top, foot), letter in zip(map.ladders, ascii_uppercase * 10, strict=False)
        ),
        entries=tuple(
            art.Entry(xy(one.square), _behind(one), one.id, some_seal and not one.sealable)
            for one in entries
        ),
        exits=tuple(art.Exit(at, side) for at in exits if (side := _outward(at, floor))),
        levels=tuple(
            art.Level(one.name, art.Rect.around(all_xy(one.squares))) for one in map.levels
        ),
        platforms=all_xy(square for one in objectives for square in one.platform),
        doorways=all_xy(deck_of(map).doors),
    )


def _open_floor(floor: frozenset[art.Square]) -> tuple[art.Square, ...]:
    steps = list(product(range(_LEAST_ROOM), repeat=2))
    blocks = ({(x + dx, y + dy) for dx, dy in steps} for x, y in floor)
    return tuple(sorted({square for block in blocks if block <= floor for square in block}))


def _behind(entry: Entry) -> art.Facing:
    return art.Facing(entry.facing).opposite


def _outward(square: art.Square, floor: frozenset[art.Square]) -> art.Facing | None:
    """A wall beside it, at the end of its corridor if it can be."""
    walls = [side for side in art.Facing if side.beside(square) not in floor]
    return max(walls, key=lambda side: side.opposite.beside(square) in floor, default=None)
