"""Everywhere that a piece can go, by the cheapest way. Of two as cheap, the safer is taken."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ..rules import movement, shooting, sight
from ..rules.answers import Action, Door, Step, Turn
from ..rules.figures import Deed
from ..rules.game import Game
from ..rules.position import Piece
from ..rules.squares import AHEAD, AROUND, FACINGS, Facing, Square, offset, quarter_turns

Pose = tuple[Square, Facing]
_Way = tuple[int, int] | None
"""A step's offset, or None along a ladder."""
_STILL = (0, 0)


@dataclass(frozen=True, slots=True)
class Route:
    square: Square
    facing: Facing
    cost: int
    exposure: int
    """How many times overwatch or flames would roll against it."""
    actions: tuple[Action, ...]


def routes(game: Game, piece: Piece, budget: int) -> dict[Pose, Route]:
    """The cheapest first, beginning with staying put. It opens the doors in its way."""
    return {(route.square, route.facing): route for route in _Search(game, piece).run(budget)}


def to_each_square(found: dict[Pose, Route]) -> dict[Square, Route]:
    """The cheapest, whichever way it ends facing."""
    return {route.square: route for route in reversed(found.values()) if route.square}


class _Spot(NamedTuple):
    """What is known about one square, as the piece would find it."""

    watchers: int
    """How many would fire on overwatch."""
    burns: bool
    rubble: int
    shut: tuple[Square, ...]
    """The doors beside it that can be opened."""
    opened: tuple[Square, ...]
    """The doors beside it, or under it, that the piece has opened."""


class _Board:
    """The game with the piece lifted off and some doors opened, and what is known about it."""

    def __init__(self, game: Game, piece: Piece, opened: tuple[Square, ...]) -> None:
        position = game.position.copy()
        position.pieces.pop(piece.id, None)
        position.closed = tuple(square for square in position.closed if square not in opened)
        self.game, self.piece = Game(game.content, position), replace(piece, square="")
        self.opened = opened
        self._spots: dict[Square, _Spot] = {}
        self._ways: dict[Square, list[tuple[Square, _Way, _Spot]]] = {}

    def spot(self, square: Square) -> _Spot:
        if square not in self._spots:
            game, piece, own = self.game, self.piece, self.game.footprint(self.piece, square)
            is_model = own and not piece.is_marine and not piece.is_blip
            watchers = sight.watchers(game, square) if is_model else ()
            near = {other for one in own for other in (one, *game.deck.beside[one])}
            shut = sorted(near.intersection(game.position.closed))
            self._spots[square] = _Spot(
                sum(bool(shooting.covers(game, marine, square)) for marine in watchers),
                movement.is_in_flames(game, piece, square),
                movement.rubble_cost(game, piece, square),
                tuple(door for door in shut if not movement.door_fault(game, door)),
                tuple(door for door in self.opened if door in near),
            )
        return self._spots[square]

    def ways(self, square: Square) -> list[tuple[Square, _Way, _Spot]]:
        """The squares that nothing keeps it from stepping to."""
        if square not in self._ways:
            deck, onward = self.game.deck, dict[Square, _Way]()
            if square:
                onward = {to: offset(square, to) for to in deck.beside[square]}
            elif entry := self.game.entry(self.piece.entry):
                onward[entry.square] = AHEAD[self.piece.facing]
            if square in deck.ladders:
                onward[deck.ladders[square]] = None
            self._ways[square] = [
                (to, way, self.spot(to))
                for to, way in onward.items()
                if not movement.way_fault(self.game, self.piece, square, to)
            ]
        return self._ways[square]


_STRIDES: dict[object, dict[tuple[Facing, _Way], list[tuple[Facing, int]]]] = {}


class _Search:
    def __init__(self, game: Game, piece: Piece) -> None:
        self.game, self.piece, self.moves = game, piece, game.moves(piece)
        self.boards: dict[tuple[Square, ...], _Board] = {}
        key, ways = (*self.moves.costs.items(), self.moves.free_turn), (*AROUND, None, _STILL)
        if key not in _STRIDES:
            _STRIDES[key] = {(f, way): self._strides(f, way) for f in FACINGS for way in ways}
        self.strides = _STRIDES[key]

    def run(self, budget: int) -> Iterator[Route]:
        """A door that it has opened makes a pose a different one, for as long as it is near."""
        piece, order, found = self.piece, count(1), set[Pose]()
        best: dict[tuple[Square, Facing, tuple[Square, ...]], tuple[int, int, int]]
        best = {(piece.square, piece.facing, ()): (0, 0, 0)}
        queue: list[tuple[tuple[int, int, int], int, Square, Facing, Route, Square, _Board]]
        still = Route(piece.square, piece.facing, 0, 0, ())
        queue = [((0, 0, 0), 0, piece.square, piece.facing, still, "", self._board(()))]
        while queue:
            marks, is_move, square, facing, route, door, board = heappop(queue)
            if best[square, facing, board.spot(square).opened] < marks:
                continue
            cost, exposure, _ = marks
            if is_move:
                actions = (*route.actions, self._action(route, square, facing, door))
                route = Route(square, facing, cost, exposure, actions)
            if (square, facing) not in found:
                found.add((square, facing))
                yield route
            if cost >= budget:
                continue
            for to, ending, more, risk, door, after in self._onward(board, square, facing):
                state = to, ending, after.spot(to).opened if after.opened else ()
                marks = cost + more, exposure + risk, len(after.opened)
                if cost + more <= budget and (state not in best or marks < best[state]):
                    best[state] = marks
                    heappush(queue, (marks, next(order), to, ending, route, door, after))

    def _action(self, before: Route, square: Square, facing: Facing, door: Square) -> Action:
        id = self.piece.id
        if door:
            return Door(id, door)
        return Turn(id, facing) if square == before.square else Step(id, square, facing)

    def _onward(
        self, board: _Board, square: Square, facing: Facing
    ) -> Iterator[tuple[Square, Facing, int, int, Square, _Board]]:
        """For each action, its pose, cost and exposure, any door that it opens, and the board."""
        game, piece, here = board.game, board.piece, board.spot(square)
        for to, way, spot in board.ways(square):
            for ending, cost in self.strides[facing, way]:
                yield to, ending, cost + spot.rubble, spot.watchers + spot.burns, "", board
        for ending, cost in self.strides[facing, _STILL] if square else ():
            yield square, ending, cost, here.watchers, "", board
        for door in here.shut:
            toll = movement.door_cost(game, piece, door)
            if toll and movement.reaches_door(game, piece, square, facing, door):
                after = self._board(tuple(sorted((*board.opened, door))))
                if not (piece.is_blip and sight.watchers(after.game, square)):
                    yield square, facing, toll, after.spot(square).watchers, door, after

    def _board(self, opened: tuple[Square, ...]) -> _Board:
        if opened not in self.boards:
            self.boards[opened] = _Board(self.game, self.piece, opened)
        return self.boards[opened]

    def _strides(self, facing: Facing, way: _Way) -> list[tuple[Facing, int]]:
        """Each facing that it can end with, and the cost."""
        moves, deeds = self.moves, dict[Facing, Deed | None]()
        for ending in sorted(FACINGS, key=lambda one: one is not facing):
            turns = quarter_turns(facing, ending)
            if way is None:
                deeds[ending] = None if turns else Deed.LADDER
            elif way == _STILL:
                deeds[ending] = (None, Deed.TURN, Deed.ABOUT_TURN)[turns]
            elif turns <= moves.free_turn:
                deeds[ending] = movement.stride(moves, facing, ending, *way)
        return [(end, cost) for end, deed in deeds.items() if deed and (cost := moves.cost(deed))]
