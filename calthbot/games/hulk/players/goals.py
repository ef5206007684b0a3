"""The Marines' objectives: who goes for which, where to stand, and how to do the work."""

from collections.abc import Iterator, Sequence

from ..rules import guns, shooting
from ..rules.answers import Action, Door, Leave, Use
from ..rules.game import Game
from ..rules.mission import FIXTURES, Aim, Objective
from ..rules.position import Piece
from ..rules.squares import AHEAD, FACINGS, Square, ahead_of, shifted
from . import ways
from .eyes import eye_of
from .routes import Pose, Route, routes

_AT_HAND = 2
"""An order to go this near to an objective is an order to see to it."""
_DETOUR = 4
"""The most steps that the last free squad goes out of its way for what is not required."""


def unmet(game: Game) -> list[Objective]:
    """Those that can be worked at now, which an exit cannot before the rest."""
    left = [one for one in game.mission.objectives if not game.is_met(one)]
    has_work = any(one.required and one.aim is not Aim.EXIT for one in left)
    return [one for one in left if one.aim is not Aim.EXIT or not has_work]


def near(game: Game, square: Square) -> Objective | None:
    """The objective that an order to go there means."""
    room = game.deck.room.get(square)
    meant = [
        one
        for one in unmet(game)
        if ways.steps(game.deck, square, one.square) <= _AT_HAND
        or (room and one.square in room.squares)
    ]
    return min(meant, key=lambda one: ways.steps(game.deck, square, one.square), default=None)


def share_out(game: Game) -> dict[str, Objective]:
    """By squad. Each objective goes to the nearest that is free, and the rest to a required one,
    which may be to wait at an exit."""
    squads: dict[str, list[Piece]] = {}
    for marine in game.marines():
        squads.setdefault(marine.squad, []).append(marine)
    left = unmet(game)
    required = [one for one in left if one.required]

    def distance(squad: str, objective: Objective) -> int:
        able = [one for one in squads[squad] if _is_able(game, one, objective)]
        walk = min(
            ways.steps(game.deck, one.square, objective.square) for one in able or squads[squad]
        )
        return walk if able else walk + ways.FAR

    def detour(squad: str, objective: Objective) -> int:
        main = min(required, key=lambda one: distance(squad, one))
        onward = ways.steps(game.deck, objective.square, main.square)
        return distance(squad, objective) + onward - distance(squad, main)

    tasks: dict[str, Objective] = {}
    pairs = [(squad, one) for squad in squads for one in left if required]
    for squad, objective in sorted(pairs, key=lambda pair: distance(*pair)):
        if squad in tasks or objective in tasks.values() or distance(squad, objective) >= ways.FAR:
            continue
        is_needed = len(tasks) + 1 == len(squads) and not any(t.required for t in tasks.values())
        if objective.required or not is_needed or detour(squad, objective) <= _DETOUR:
            tasks[squad] = objective
    exits = [one for one in game.objectives(Aim.EXIT) if one.required and not game.is_met(one)]
    for squad in [squad for squad in squads if required and squad not in tasks]:
        tasks[squad] = min(required + exits, key=lambda one: distance(squad, one))
    return tasks


def _is_able(game: Game, marine: Piece, objective: Objective) -> bool:
    return objective.aim is not Aim.BURN or guns.has_flame(game, marine)


def burns_left(game: Game) -> int:
    return sum(one.required and not game.is_met(one) for one in game.objectives(Aim.BURN))


def is_vital(game: Game, marine: Piece) -> bool:
    """The mission is lost with him."""
    if not burns_left(game) or not guns.has_flame(game, marine):
        return False
    return sum(guns.has_flame(game, other) for other in game.marines()) == 1


def poses(game: Game, square: Square) -> list[Pose]:
    """Where a march on that square ends: on it, or facing whatever fills it."""
    if square not in game.fixtures:
        return [(square, facing) for facing in FACINGS]
    return [(shifted(square, -dx, -dy), facing) for facing, (dx, dy) in AHEAD.items()]


def work(game: Game, marine: Piece, objective: Objective, budget: int) -> Sequence[Action]:
    """The way to finish it at a stroke, if he can. A flamer is only brought to bear."""
    distance = ways.steps(game.deck, marine.square, objective.square)
    if objective.aim is Aim.BURN:
        return _bring_flame(game, marine, objective, budget)
    if objective.aim in FIXTURES - {Aim.CONSOLE} or distance > budget + 1:
        return ()
    is_exit = objective.aim is Aim.EXIT
    cost = game.rules.leave_ap if is_exit else game.figures.mission.array_ap
    for route in routes(game, marine, budget - cost).values() if budget >= cost else ():
        own = game.footprint(marine, route.square)
        if objective.square in (own if is_exit else [ahead_of(s, route.facing) for s in own]):
            return (*route.actions, Leave(marine.id) if is_exit else Use(marine.id))
    return ()


def _bring_flame(game: Game, marine: Piece, objective: Objective, budget: int) -> Sequence[Action]:
    ready = (id for id in guns.weapons(game, marine) if not guns.fault(game, marine, id))
    flamer = next((game.weapon(id) for id in ready if game.weapon(id).flame), None)
    if flamer is None or budget <= flamer.ap:
        return ()
    aims = [
        square
        for square in shooting.blast(game, objective.square)
        if square not in game.position.closed and not shooting.is_friendly(game, marine, square)
    ]
    nearest = min((ways.steps(game.deck, marine.square, aim) for aim in aims), default=ways.FAR)
    if nearest > budget + (flamer.range or ways.FAR):
        return ()
    for route in routes(game, marine, budget - flamer.ap).values():
        eye = eye_of(game, marine, route.square, route.facing)
        in_range = [
            s for s in aims if s in eye.arc and game.deck.within(route.square, s, flamer.range)
        ]
        for way in _and_doors(game, marine, route, budget - flamer.ap) if in_range else ():
            opened = (one.square for one in way if isinstance(one, Door))
            blockers = game.opaque.difference(game.footprint(marine), opened)
            if not eye.sees(blockers).isdisjoint(in_range):
                return way
    return ()


def _and_doors(game: Game, piece: Piece, route: Route, budget: int) -> Iterator[Sequence[Action]]:
    """The route, and then the route with each door that could be opened at its end."""
    yield route.actions
    for door, cost in ways.doors_ahead(game, piece, route):
        if route.cost + cost <= budget:
            yield (*route.actions, Door(piece.id, door))
