"""Advance, Run and Consolidate: where models may go, and moving them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from .answers import Moves
from .board import Terrain, adjacent
from .conditions import rules_for
from .events import Breached, DoorChanged, Gait, MarkerChanged, Moved, Placed
from .game import Game
from .hexes import Edge, Hex, edge, touching
from .position import Model, Unit
from .refusals import Fault, Why
from .scenario import Trigger

RUN_LENGTH = 2


def crossing_fault(
    game: Game, models: Sequence[Model], origin: Hex, to: Hex, closed: frozenset[Edge]
) -> Fault | None:
    """Whether the ground lets these models step from one hex to the other."""
    if not game.board.can_stand(to):
        return Fault(Why.IMPASSABLE, to)
    if to not in touching(origin):
        return Fault(Why.NOT_ADJACENT, to, origin)
    between = edge(origin, to)
    if between in closed and not (
        between in game.board.obstructions and game.is_relentless(models)
    ):
        return Fault(Why.EDGE_CLOSED, between)
    return None


def step_fault(game: Game, unit: Unit, to: Hex) -> Fault | None:
    """A whole unit moves only to an adjacent unoccupied hex."""
    fault = crossing_fault(game, unit.models, unit.hex, to, game.position.closed)
    return fault or (Fault(Why.OCCUPIED, to) if to in game.position.units else None)


def steps(game: Game, unit: Unit) -> list[Hex]:
    return [hex for hex in touching(unit.hex) if not step_fault(game, unit, hex)]


def run_fault(game: Game, unit: Unit, path: Sequence[Hex]) -> Fault | None:
    if not path or len(path) > RUN_LENGTH or path[-1] == unit.hex:
        return Fault(Why.TOO_FAR, path[-1] if path else unit.hex, unit.hex)
    if fault := step_fault(game, unit, path[0]):
        return fault
    if len(path) == 1:
        return None
    middle, end = path
    closed = _closed_from(game, unit, middle)
    if fault := crossing_fault(game, unit.models, middle, end, closed):
        return fault
    if end in game.position.units:
        return Fault(Why.OCCUPIED, end)
    return _stop_fault(game, unit, middle, closed)


def _closed_from(game: Game, unit: Unit, middle: Hex) -> frozenset[Edge]:
    """A door that this unit opens by coming next to it opens in mid-Run (ruling 36)."""
    rules = rules_for(game, Trigger.MOVED, Unit(unit.side, middle, unit.models))
    opened = {game.board.doors[rule.door].edge for rule in rules}
    return game.position.closed - opened if opened else game.position.closed


def _stop_fault(game: Game, unit: Unit, middle: Hex, closed: frozenset[Edge]) -> Fault | None:
    units = game.position.units
    if game.board.terrain[middle] is Terrain.RUBBLE:
        return Fault(Why.RUN_ENDS_IN_RUBBLE, middle)
    for hex in adjacent(game.board, closed, middle):
        if hex in units and units[hex].side is not unit.side:
            return Fault(Why.RUN_ENDS_AT_ENEMY, middle, hex)
    return None


def run_paths(game: Game, unit: Unit) -> list[tuple[Hex, ...]]:
    """Every legal Run. Where several end in one hex, the shortest comes first."""
    first = steps(game, unit)
    paths: list[tuple[Hex, ...]] = [(hex,) for hex in first]
    for middle in first:
        closed = _closed_from(game, unit, middle)
        if not _stop_fault(game, unit, middle, closed):
            ends = (
                end
                for end in touching(middle)
                if end not in game.position.units and end in game.board.terrain
            )
            paths += [
                (middle, e)
                for e in ends
                if not crossing_fault(game, unit.models, middle, e, closed)
            ]
    return paths


def spread_fault(game: Game, unit: Unit, moves: Moves) -> Fault | None:
    """Models may each step to an adjacent hex that has room and no enemy."""
    staying = {model.id: model for model in unit.models}
    arriving: dict[Hex, int] = defaultdict(int)
    for id, to in moves:
        model = staying.pop(id, None)
        if model is None:
            return Fault(Why.NO_SUCH_MODEL, id, unit.hex)
        if fault := crossing_fault(game, [model], unit.hex, to, game.position.closed):
            return fault
        if (there := game.position.units.get(to)) and there.side is not unit.side:
            return Fault(Why.OCCUPIED, to)
        arriving[to] += game.profile(model).bulk
        if arriving[to] > game.room(to):
            return Fault(Why.OVER_CAPACITY, to)
    return None


def spread_options(game: Game, unit: Unit, moves: Moves, model: Model) -> list[Hex]:
    """Where one more model could go, given the moves chosen so far."""
    return [h for h in touching(unit.hex) if not spread_fault(game, unit, (*moves, (model.id, h)))]


def spreads(game: Game, unit: Unit, allowed: Sequence[Hex]) -> Iterator[Moves]:
    """Every way for the unit's models to stay or go to the allowed hexes."""
    for choice in product([None, *allowed], repeat=len(unit.models)):
        moves = tuple((m.id, to) for m, to in zip(unit.models, choice, strict=True) if to)
        if not spread_fault(game, unit, moves):
            yield moves


def move_unit(game: Game, unit: Unit, path: Sequence[Hex], gait: Gait) -> None:
    game.emit(Moved(unit.side, gait, (unit.hex, *path), unit.models))
    for hex in path:
        origin = unit.hex
        del game.position.units[origin]
        unit.hex = hex
        game.position.units[hex] = unit
        _entered(game, Unit(unit.side, hex, unit.models), origin)


def move_models(game: Game, unit: Unit, moves: Moves, gait: Gait) -> list[Unit]:
    """Joiners take their new unit's points; a new unit copies the old one's (ruling 3)."""
    units = game.position.units
    goes = dict(moves)
    arrived = []
    for hex in touching(unit.hex):
        if movers := tuple(model for model in unit.models if goes.get(model.id) == hex):
            game.emit(Moved(unit.side, gait, (unit.hex, hex), movers))
            joined = units.setdefault(hex, Unit(unit.side, hex, (), unit.points))
            joined.models += movers
            arrived.append(joined)
            _entered(game, Unit(unit.side, hex, movers), unit.hex)
    unit.models = tuple(model for model in unit.models if model.id not in goes)
    if not unit.models:
        del units[unit.hex]
    return arrived


def place_models(game: Game, models: Sequence[Model], hex: Hex, rule: str = "") -> Unit:
    """Bring models from the reserves onto the board."""
    position = game.position
    position.reserves = tuple(model for model in position.reserves if model not in models)
    unit = position.units.setdefault(hex, Unit(models[0].side, hex, ()))
    unit.models += tuple(models)
    game.emit(Placed(unit.side, hex, tuple(models), rule))
    _trample_markers(game, unit)
    return unit


def set_door(game: Game, name: str, *, sealed: bool) -> None:
    door = game.board.doors[name]
    if (door.edge in game.position.closed) is not sealed:
        game.position.closed ^= {door.edge}
        game.emit(DoorChanged(name, sealed))


def breach(game: Game, obstruction: Edge) -> None:
    game.position.closed -= {obstruction}
    game.emit(Breached(obstruction, fell=True))


def _entered(game: Game, movers: Unit, origin: Hex) -> None:
    if (crossed := edge(origin, movers.hex)) in game.position.closed:
        breach(game, crossed)
    _trample_markers(game, movers)
    for rule in rules_for(game, Trigger.MOVED, movers):
        set_door(game, rule.door, sealed=False)


def _trample_markers(game: Game, unit: Unit) -> None:
    for id, hex in sorted(game.position.markers.items()):
        if hex == unit.hex and game.content.markers[id].side is not unit.side:
            del game.position.markers[id]
            game.emit(MarkerChanged(id, hex, placed=False))
