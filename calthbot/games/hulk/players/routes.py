"""Everywhere that a piece can go, by the cheapest way. Of two as cheap, the safer is taken."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count

from ..rules import movement, shooting, sight
from ..rules.answers import Action, Door, Step, Turn
from ..rules.figures import Deed
from ..rules.game import Game
from ..rules.position import Piece
from ..rules.squares import AHEAD, AROUND, FACINGS, Facing, Square, offset, quarter_turns

Pose = tuple[Square, Facing]


@dataclass(frozen=True, slots=True)
class Route:
    square: Square
    facing: Facing
    cost: int
    exposure: int
    """How many times overwatch or flames would roll against it."""
    actions: tuple[Action, ...]


def routes(game: Game, piece: Piece, budget: int) -> dict[Pose, Route]:
    """The cheapest first, beginning with staying put. It opens the doors that it goes through."""
    return {(route.square, route.facing): route for route in _Search(game, piece).run(budget)}


def to_each_square(found: dict[Pose, Route]) -> dict[Square, Route]:
    """The cheapest, whichever way it ends facing."""
    return {route.square: route for route in reversed(found.values()) if route.square}


class _Board:
    """The game with the piece lifted off and some doors opened, and what is known about it."""

    def __init__(self, game: Game, piece: Piece, opened: tuple[Square, ...]) -> None:
        position = game.position.copy()
        position.pieces.pop(piece.id, None)
        position.closed = tuple(square for square in position.closed if square not in opened)
        self.game, self.piece = Game(game.content, position), replace(piece, square="")
        self.opened = opened
        self._open: dict[tuple[Square, Square], bool] = {}
        self._exposure: dict[Square, int] = {}

    def is_open(self, origin: Square, to: Square) -> bool:
        if (origin, to) not in self._open:
            self._open[origin, to] = not movement.way_fault(self.game, self.piece, origin, to)
        return self._open[origin, to]

    def exposure(self, square: Square) -> int:
        if square not in self._exposure:
            is_model = not self.piece.is_marine and not self.piece.is_blip
            watchers = sight.watchers(self.game, square) if is_model else ()
            guns = sum(bool(shooting.covers(self.game, marine, square)) for marine in watchers)
            self._exposure[square] = guns
        return self._exposure[square]


_STRIDES: dict[object, dict[tuple[Facing, tuple[int, int]], list[tuple[Facing, int]]]] = {}


class _Search:
    def __init__(self, game: Game, piece: Piece) -> None:
        self.game, self.piece, self.moves = game, piece, game.moves(piece)
        self.boards: dict[tuple[Square, ...], _Board] = {}
        key = (*self.moves.costs.items(), self.moves.free_turn)
        if key not in _STRIDES:
            _STRIDES[key] = {(f, way): self._strides(f, way) for f in FACINGS for way in AROUND}
        self.strides = _STRIDES[key]

    def run(self, budget: int) -> Iterator[Route]:
        piece, order, settled = self.piece, count(1), set[Pose]()
        queue: list[tuple[int, int, int, Pose, tuple[Action, ...], _Board]]
        queue = [(0, 0, 0, (piece.square, piece.facing), (), self._board(()))]
        while queue:
            cost, exposure, _, pose, actions, board = heappop(queue)
            if pose in settled:
                continue
            settled.add(pose)
            yield Route(*pose, cost, exposure, actions)
            if cost >= budget:
                continue
            for to, more, doors, after in self._onward(board, *pose):
                if cost + more > budget or to in settled:
                    continue
                risk = after.exposure(to[0]) + (to[0] in after.game.position.flames)
                risk += after.exposure(pose[0]) if doors else 0
                last = Turn(piece.id, to[1]) if to[0] == pose[0] else Step(piece.id, *to)
                taken = (*actions, *doors, last)
                heappush(queue, (cost + more, exposure + risk, next(order), to, taken, after))

    def _onward(
        self, board: _Board, square: Square, facing: Facing
    ) -> Iterator[tuple[Pose, int, tuple[Door, ...], _Board]]:
        game, piece = board.game, board.piece
        entry = game.entry(piece.entry)
        onward = game.deck.beside[square] if square else [entry.square] if entry else []
        for to in onward:
            doors, toll, after = self._through(board, square, facing, to)
            if after.is_open(square, to):
                toll += movement.rubble_cost(game, piece, to)
                way = offset(square, to) if square else AHEAD[facing]
                for ending, cost in self.strides[facing, way]:
                    yield (to, ending), toll + cost, doors, after
        if not square:
            return
        other_end, climb = game.deck.ladders.get(square), self.moves.cost(Deed.LADDER)
        if other_end and climb and board.is_open(square, other_end):
            climb += movement.rubble_cost(game, piece, other_end)
            yield (other_end, facing), climb, (), board
        for ending in FACINGS:
            turns = quarter_turns(facing, ending)
            if turns and (spin := self.moves.cost(Deed.TURN if turns == 1 else Deed.ABOUT_TURN)):
                yield (square, ending), spin, (), board

    def _through(
        self, board: _Board, square: Square, facing: Facing, to: Square
    ) -> tuple[tuple[Door, ...], int, _Board]:
        """The doors to open before that step, if it can open them, their cost, and the result."""
        game, piece = board.game, board.piece
        shut = [s for s in game.footprint(piece, to) if s in game.position.closed]
        costs = [
            movement.door_cost(game, piece, door) or 0
            for door in shut
            if square
            and movement.reaches_door(game, piece, square, facing, door)
            and not movement.door_fault(game, door)
        ]
        if not shut or len(costs) < len(shut) or not all(costs):
            return (), 0, board
        doors = tuple(Door(piece.id, door) for door in shut)
        return doors, sum(costs), self._board((*board.opened, *shut))

    def _board(self, opened: tuple[Square, ...]) -> _Board:
        if opened not in self.boards:
            self.boards[opened] = _Board(self.game, self.piece, opened)
        return self.boards[opened]

    def _endings(self, facing: Facing) -> list[Facing]:
        near = (end for end in FACINGS if quarter_turns(facing, end) <= self.moves.free_turn)
        return sorted(near, key=lambda end: end is not facing)

    def _strides(self, facing: Facing, way: tuple[int, int]) -> list[tuple[Facing, int]]:
        deeds = ((e, movement.stride(self.moves, facing, e, *way)) for e in self._endings(facing))
        return [(ending, self.moves.cost(deed) or 0) for ending, deed in deeds if deed]
