"""A map as tables, so that judging a position costs few look-ups. A set of hexes is a bit mask."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...rules.board import Terrain
from ...rules.declare import cover_from
from ...rules.game import Game
from ...rules.hexes import Edge, Hex, place
from ...rules.position import Position
from ...rules.scenario import Content
from ...rules.sight import Sight, crossed
from ...rules.strike import Cover
from ...rules.terms import Side

FAR = 12
"""Activations or hexes. Nothing farther is told apart."""


class Line(NamedTuple):
    """A line of fire. All those with the same `key` give the same odds."""

    key: int
    origin: Hex
    target: Hex
    cover: Cover


class Pair(NamedTuple):
    """From one hex to another, on an empty board."""

    range: int
    line: Line | None
    screens: int
    """Where a unit would make it `screened`."""
    screened: Line | None
    after_a_run: Line | None


class Chart:
    def __init__(self, content: Content, closed: frozenset[Edge]) -> None:
        board = content.board
        self.game = Game(content, Position(Side.ULTRAMARINES, Side.ULTRAMARINES, closed=closed))
        floor = sorted(filter(board.can_stand, board.terrain), key=place)
        rows = 1 + max(place(hex)[1] for hex in floor)
        index = {hex: place(hex)[0] * rows + place(hex)[1] for hex in floor}
        self.bit = {hex: 1 << n for hex, n in index.items()}
        self.rubble = self.mask(h for h in floor if board.terrain[h] is Terrain.RUBBLE)
        self.brink = self.mask(h for h in floor if self.game.is_beside(h, Terrain.ABYSS))
        self.beside = {hex: self.mask(self.game.adjacent(hex)) for hex in floor}
        steps: dict[int, int] = defaultdict(int)
        for hex in floor:
            for other in self.game.adjacent(hex):
                if index.get(other, -1) > index[hex]:
                    steps[index[other] - index[hex]] |= self.bit[hex]
        self._steps = tuple(steps.items())
        gear = content.gear.values()
        reaches = {*(g.reach for g in gear), *(g.critical.within for g in gear if g.critical)}
        self._reaches = [reach for reach in reaches if reach is not None]
        self.pairs: dict[Hex, dict[Hex, Pair]] = {hex: {} for hex in floor}
        self._lines: dict[tuple[Hex, Hex], Line | None] = {}

    def mask(self, hexes: Iterable[Hex]) -> int:
        return sum({self.bit.get(hex, 0) for hex in hexes})

    def around(self, hexes: int) -> int:
        found = 0
        for shift, able in self._steps:
            found |= (hexes & able) << shift | (hexes >> shift) & able
        return found

    def rings(self, goals: int, enemies: int = 0, most: int = FAR - 1) -> list[int]:
        """The hexes that are at most 0, 1, 2... activations from a goal, with friends aside."""
        pinned, found = self.around(enemies), [goals & ~enemies]
        while len(found) <= most:
            near = self.around(found[-1]) & ~enemies
            ring = found[-1] | near | self.around(near & ~pinned & ~self.rubble) & ~pinned
            if (ring := ring & ~enemies) == found[-1]:
                break
            found.append(ring)
        return found

    def pair(self, origin: Hex, target: Hex) -> Pair:
        """Works one out, and keeps it in `pairs`."""
        game, line, screens, screened = self.game, self.line(origin, target), 0, None
        if line and not line.cover.obscured:
            screens = self.mask(crossed(game.board, game.position.closed, origin, target))
            screened = self._as_line(
                origin, target, Cover(True, line.cover.barricade, line.cover.rubble)
            )
        distance, best = min(game.range(origin, target) or FAR, FAR), None
        if distance < FAR:
            first = [hex for hex in game.adjacent(origin) if hex in self.bit]
            ends = {end for h in first if not self.bit[h] & self.rubble for end in game.adjacent(h)}
            stands = sorted({*first, *ends} - {target, *game.adjacent(target)})
            lines = filter(None, (self.line(hex, target) for hex in stands if hex in self.bit))
            best = min(lines, key=lambda one: (one.cover.dice, one.key), default=None)
        pair = self.pairs[origin][target] = Pair(distance, line, screens, screened, best)
        return pair

    def line(self, origin: Hex, target: Hex) -> Line | None:
        if (origin, target) not in self._lines:
            is_seen = self.game.sight(origin, target) is not Sight.NONE
            cover = cover_from(self.game, origin, target) if is_seen else None
            self._lines[origin, target] = self._as_line(origin, target, cover) if cover else None
        return self._lines[origin, target]

    def _as_line(self, origin: Hex, target: Hex, cover: Cover) -> Line:
        distance = self.game.range(origin, target) or FAR
        band = sum(distance > reach for reach in self._reaches)
        key = 8 * band + 4 * cover.obscured + 2 * cover.barricade + cover.rubble
        return Line(key, origin, target, cover)


chart_of = lru_cache(maxsize=32)(Chart)


def ring_of(rings: list[int], bit: int) -> int:
    for number, ring in enumerate(rings):
        if ring & bit:
            return number
    return FAR
