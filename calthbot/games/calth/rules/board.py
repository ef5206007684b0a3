"""The map, and counting hexes on it."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from .hexes import Edge, Hex, edge, touching


class Terrain(StrEnum):
    OPEN = "open"
    RUBBLE = "rubble"
    ABYSS = "abyss"


@dataclass(frozen=True, slots=True)
class Door:
    name: str
    edge: Edge
    sealed: bool
    behind: tuple[Hex, ...] = ()


class ZoneKind(StrEnum):
    DEPLOYMENT = "deployment"
    OBJECTIVE = "objective"
    NODE = "node"


@dataclass(frozen=True, slots=True)
class Zone:
    name: str
    hexes: tuple[Hex, ...]
    kind: ZoneKind = ZoneKind.DEPLOYMENT
    label: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Board:
    """What never changes during a game. Blocked hexes are absent from `terrain`."""

    terrain: Mapping[Hex, Terrain]
    barricades: frozenset[tuple[Hex, Hex]]
    """Each is inside its first hex, along the edge shared with the second."""
    doors: Mapping[str, Door]
    obstructions: tuple[Edge, ...]
    zones: Mapping[str, Zone]

    def closed_at_start(self) -> frozenset[Edge]:
        sealed = {door.edge for door in self.doors.values() if door.sealed}
        return frozenset(sealed.union(self.obstructions))

    def is_vault(self, hex: Hex) -> bool:
        return any(hex in door.behind for door in self.doors.values())

    def can_stand(self, hex: Hex) -> bool:
        return self.terrain.get(hex, Terrain.ABYSS) is not Terrain.ABYSS


@lru_cache(maxsize=16384)
def adjacent(board: Board, closed: frozenset[Edge], hex: Hex) -> tuple[Hex, ...]:
    """Hexes that share an edge with no sealed door or Obstruction on it."""
    return tuple(
        other
        for other in touching(hex)
        if other in board.terrain and edge(hex, other) not in closed
    )


@lru_cache(maxsize=1536)
def ranges(board: Board, closed: frozenset[Edge], origin: Hex) -> Mapping[Hex, int]:
    """Counting Hexes: around walls and closed edges, through models, across the Abyss."""
    return _flood(board, closed, (origin,), on_foot=False)


@lru_cache(maxsize=256)
def steps_to(board: Board, closed: frozenset[Edge], goals: tuple[Hex, ...]) -> Mapping[Hex, int]:
    """How far each hex is, on foot, from the nearest of `goals`."""
    return _flood(board, closed, goals, on_foot=True)


def _flood(
    board: Board, closed: frozenset[Edge], origins: tuple[Hex, ...], *, on_foot: bool
) -> dict[Hex, int]:
    found = dict.fromkeys(origins, 0)
    frontier = deque(origins)
    while frontier:
        here = frontier.popleft()
        for hex in adjacent(board, closed, here):
            if hex not in found and (not on_foot or board.can_stand(hex)):
                found[hex] = found[here] + 1
                frontier.append(hex)
    return found
