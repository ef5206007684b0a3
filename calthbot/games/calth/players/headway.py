"""What a player is likely to want next, so that the panel can put it under their thumb.

This is not advice. It goes by who can attack and by walking distance, which anyone can count on
the board, and it reads no odds and no cards.
"""

from collections.abc import Mapping, Sequence
from itertools import chain

from ..rules import orders
from ..rules.board import Door
from ..rules.declare import shot_fault
from ..rules.game import Game, has
from ..rules.hexes import Hex, place
from ..rules.position import Unit
from ..rules.specials import is_spent
from .mission import effort, mission
from .reach import activations, runs_to

_FAR = 99
_MOST_SIGHTED = 10
"""Lines of sight are slow to work out on a large map."""


def can_attack(game: Game, unit: Unit) -> bool:
    """From where it stands."""
    if game.enemies_beside(unit.hex, unit.side):
        return True
    return any(not shot_fault(game, unit, foe.hex) for foe in game.units(unit.side.enemy))


def likely_unit(game: Game, ready: Sequence[Unit]) -> Unit:
    """One with a deed of the scenario's to do, else a target, else the shortest way still to go."""

    def distance(unit: Unit) -> float:
        # One that has arrived comes last.
        return _ways_to_go(game, unit).get(unit.hex, _FAR) or _FAR + 1

    queue = sorted(ready, key=distance)
    called = (unit for unit in queue if _has_deed(game, unit))
    armed = (unit for unit in queue[:_MOST_SIGHTED] if can_attack(game, unit))
    return next(chain(called, armed, queue))


def have_arrived(game: Game, ready: Sequence[Unit]) -> bool:
    """Each is where it was bound, with no target and no deed to do."""
    return not any(
        _ways_to_go(game, unit).get(unit.hex, _FAR)
        or _has_deed(game, unit)
        or can_attack(game, unit)
        for unit in ready
    )


def _has_deed(game: Game, unit: Unit) -> bool:
    return bool(orders.exit_rule(game, unit) or orders.special_rules(game, unit))


def furthest_on(game: Game, unit: Unit, hexes: Sequence[Hex], most: int) -> list[Hex]:
    """Those nearest to where the unit is bound, in the board's order so that none is favoured."""
    return sorted(by_headway(game, unit, hexes)[:most], key=place)


def by_headway(game: Game, unit: Unit, hexes: Sequence[Hex]) -> list[Hex]:
    """The nearest to where the unit is bound comes first."""
    ways = _ways_to_go(game, unit)
    return sorted(hexes, key=lambda hex: ways.get(hex, _FAR))


def not_back(game: Game, unit: Unit, hexes: Sequence[Hex]) -> list[Hex]:
    """Those that are no farther from where the unit is bound than it is now."""
    ways = _ways_to_go(game, unit)
    return [hex for hex in hexes if ways.get(hex, _FAR) <= ways.get(unit.hex, _FAR)]


def _ways_to_go(game: Game, unit: Unit) -> Mapping[Hex, float]:
    obstructions = game.position.closed.intersection(game.board.obstructions)
    return effort(game.board, obstructions, _goals(game, unit))


def _goals(game: Game, unit: Unit) -> tuple[Hex, ...]:
    """Where the scenario sends it, or else the enemy."""
    aims, board = mission(game.content, unit.side), game.board
    if aims.quest and has(unit, aims.quest.profile):
        return aims.quest.goals
    doors = [
        door
        for door in (board.doors.values() if game.scenario.is_scored else ())
        if door.edge not in game.position.closed or unit.hex in door.behind
    ]
    in_time = [door for door in doors if _is_in_time(game, unit, door)]
    vaults = [hex for door in in_time or doors for hex in door.behind]
    posts = [h for r in aims.posts if not is_spent(game, r) for h in board.zones[r.zone].hexes]
    return tuple(vaults or [*posts, *(foe.hex for foe in game.units(unit.side.enemy))])


def _is_in_time(game: Game, unit: Unit, door: Door) -> bool:
    due = game.scenario.sealing_round(door.name)
    if due is None or unit.hex in door.behind:
        return True
    runs = runs_to(game, unit, door.behind)
    return runs is not None and runs <= activations(game, unit, due)
