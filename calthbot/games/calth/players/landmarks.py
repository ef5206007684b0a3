"""Names on the board that a plan may make for. Kinds and field names are stored."""

from dataclasses import dataclass
from enum import StrEnum

from ..rules.board import Door, ZoneKind, steps_to
from ..rules.game import Game, has
from ..rules.hexes import Hex
from ..rules.position import Unit


class Kind(StrEnum):
    VAULT = "vault"
    """The hexes behind a door."""
    ZONE = "zone"
    DOOR = "door"
    CHARACTER = "character"
    MARKER = "marker"


@dataclass(frozen=True, slots=True)
class Landmark:
    kind: Kind
    id: str
    """Of a door, a zone, a profile or a marker."""


def every(game: Game) -> list[Landmark]:
    """In an order that lasts the whole game, so some may not be on the board."""
    board, profiles = game.board, game.content.profiles
    ids = {
        Kind.VAULT: [id for id, door in board.doors.items() if door.behind],
        Kind.ZONE: list(board.zones),
        Kind.DOOR: list(board.doors),
        Kind.CHARACTER: [id for id, profile in profiles.items() if profile.character],
        Kind.MARKER: list(game.content.markers),
    }
    return [Landmark(kind, id) for kind in Kind for id in ids[kind]]


def is_objective(game: Game, landmark: Landmark) -> bool:
    if landmark.kind is Kind.ZONE:
        return game.board.zones[landmark.id].kind is ZoneKind.OBJECTIVE
    return landmark.kind is Kind.VAULT


def hexes(game: Game, landmark: Landmark) -> tuple[Hex, ...]:
    """Where it is, if it is on the board."""
    match landmark.kind:
        case Kind.VAULT:
            return game.board.doors[landmark.id].behind
        case Kind.ZONE:
            return game.board.zones[landmark.id].hexes
        case Kind.DOOR:
            return tuple(game.board.doors[landmark.id].edge.split("/"))
        case Kind.CHARACTER:
            return tuple(unit.hex for unit in game.units() if has(unit, landmark.id))
    marker = game.position.markers.get(landmark.id)
    return (marker,) if marker else ()


def goals(game: Game, unit: Unit, landmark: Landmark) -> tuple[Hex, ...]:
    """Where this unit would stand to be there: in a free hex of it, or else beside it."""
    there = hexes(game, landmark)
    free = tuple(hex for hex in there if hex == unit.hex or hex not in game.position.units)
    if landmark.kind is Kind.VAULT:
        return _deepest(game, unit, game.board.doors[landmark.id], free)
    if free or landmark.kind is not Kind.CHARACTER:
        return free or there
    return (unit.hex,) if {*there} & {*game.adjacent(unit.hex)} else there


def _deepest(game: Game, unit: Unit, door: Door, free: tuple[Hex, ...]) -> tuple[Hex, ...]:
    """A unit in the doorway would keep its friends out. A full or sealed vault is no goal."""
    if door.edge in game.position.closed and unit.hex not in door.behind:
        return ()
    depth = steps_to(game.board, frozenset(), tuple(door.edge.split("/")))
    most = max((depth.get(hex, 0) for hex in free), default=0)
    return tuple(hex for hex in free if depth.get(hex, 0) == most)
