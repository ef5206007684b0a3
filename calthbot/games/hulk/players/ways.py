"""Distances and lines that depend on the map alone, and so are worked out once."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from ..rules import movement
from ..rules.answers import Door
from ..rules.deck import Deck
from ..rules.figures import Trait
from ..rules.game import Game
from ..rules.mission import Barrier
from ..rules.position import Piece
from ..rules.squares import FACINGS, Facing, Square, ahead_of, bearing, block, offset, quarter_turns
from .routes import Pose, Route

FAR = 999
"""The distance to what cannot be reached."""
_BACK = _LADDER = 2
_AS_NEAR_AS_IT_CAN = 3
"""What each square counts for, between a goal and a Dreadnought that can get no nearer."""


class Lane(NamedTuple):
    """A way to assault a square."""

    path: tuple[Square, ...]
    """The squares that the attacker steps on."""
    side: Facing | None
    """Which side of the square it ends on. None is the other end of a ladder."""


def steps(deck: Deck, origin: Square, target: Square) -> int:
    """If no door or piece were in the way."""
    return deck.walks(target).get(origin, FAR) if target in deck.floor else FAR


def foothold(game: Game, piece: Piece) -> Square:
    """Its square, or the one by which it would enter. Empty for a blip that is not yet placed."""
    entry = game.entry(piece.entry) if piece.entry else None
    return entry.square if entry else piece.square


def doors_ahead(game: Game, piece: Piece, route: Route) -> Iterator[tuple[Square, int]]:
    """Those that it could open at the route's end, and the cost of each."""
    own = game.footprint(piece, route.square)
    for door in dict.fromkeys(s for one in own for s in game.deck.beside[one]):
        if (
            door in game.position.closed
            and Door(piece.id, door) not in route.actions
            and movement.reaches_door(game, piece, route.square, route.facing, door)
            and not movement.door_fault(game, door)
            and (cost := movement.door_cost(game, piece, door))
        ):
            yield door, cost


@lru_cache(maxsize=32768)
def lanes(deck: Deck, origin: Square, target: Square) -> tuple[Lane, ...]:
    """The shortest way to each side of the target that does not pass through it."""
    ends: dict[Square, Facing | None] = {ahead_of(target, side): side for side in FACINGS}
    if target in deck.ladders:
        ends[deck.ladders[target]] = None
    found = (
        Lane(shortest(deck, origin, end), side) for end, side in ends.items() if end in deck.floor
    )
    return tuple(lane for lane in found if target not in lane.path)


def shortest(deck: Deck, origin: Square, end: Square) -> tuple[Square, ...]:
    """The squares stepped on if nothing is in the way. Empty if no corridor leads there."""
    walks, path = deck.walks(end), [origin]
    for _ in range(walks.get(origin, 0)):
        path.append(min(deck.onward(path[-1]), key=walks.__getitem__))
    return tuple(path[1:])


def march(game: Game, piece: Piece, goals: Iterable[Pose]) -> dict[Pose, int]:
    """From each pose, about how many action points a Marine needs to reach one of the goals."""
    heavy = (door for door in game.position.closed if game.deck.doors[door] is not Barrier.DOOR)
    tolls = {door: movement.door_cost(game, piece, door) or FAR for door in heavy}
    tolls |= dict.fromkeys(game.fixtures, FAR)
    is_wide = game.has(piece, Trait.DREADNOUGHT)
    return _march(game.deck, frozenset(goals), frozenset(tolls.items()), is_wide)


@lru_cache(maxsize=64)
def _march(
    deck: Deck, goals: frozenset[Pose], tolls: frozenset[tuple[Square, int]], is_wide: bool
) -> dict[Pose, int]:
    ways_in, toll_at = _ways_in(deck, is_wide), dict(tolls)
    queue = [(0, goal) for goal in goals if goal in ways_in]
    if is_wide:
        toll_at = {s: max(toll_at.get(one, 0) for one in block(s)) for s, _ in ways_in}
        places = {square for square, _ in goals} & deck.floor
        for square, facing in ways_in:
            gap = min((steps(deck, s, to) for s in block(square) for to in places), default=FAR)
            queue.append((gap * _AS_NEAR_AS_IT_CAN, (square, facing)))
    heapify(queue)
    found: dict[Pose, int] = {}
    while queue:
        cost, pose = heappop(queue)
        if pose in found:
            continue
        found[pose] = cost
        toll = toll_at.get(pose[0], 0)
        for before, more in ways_in[pose]:
            if before not in found:
                heappush(queue, (cost + more + toll * (before[0] != pose[0]), before))
    return found


@lru_cache(maxsize=16)
def _ways_in(deck: Deck, is_wide: bool) -> dict[Pose, list[tuple[Pose, int]]]:
    """For each pose, those that lead to it by one move at a Terminator's costs."""
    room = {s for s in deck.squares if not is_wide or deck.floor.issuperset(block(s))}

    def leading_to(square: Square, facing: Facing) -> Iterator[tuple[Pose, int]]:
        for other in FACINGS:
            if other is not facing:
                yield (square, other), quarter_turns(other, facing)
        for before in deck.beside[square]:
            ahead, _ = bearing(facing, *offset(before, square))
            if ahead and before in room:
                yield (before, facing), 1 if ahead > 0 else _BACK
        if square in deck.ladders and not is_wide:
            yield (deck.ladders[square], facing), _LADDER

    return {(s, facing): list(leading_to(s, facing)) for s in room for facing in FACINGS}
