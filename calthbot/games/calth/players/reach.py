"""Who can still get where in time, from public facts alone.

It counts Runs over open ground, as if no model or Obstruction stood in the way. Being carried along
by a friend or by a Retreat can take a model further, so nothing here proves a place out of reach.
"""

from collections import deque
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache

from ..rules.board import Board, Terrain, adjacent, steps_to
from ..rules.deck import Card, Do
from ..rules.game import Game
from ..rules.hexes import Edge, Hex
from ..rules.movement import RUN_LENGTH
from ..rules.position import Unit
from ..rules.scenario import Effect
from ..rules.terms import POINTS_A_ROUND, Action, Side


class Reach(Enum):
    BY_RUNNING = auto()
    WITH_HELP = auto()
    """From a card that has not been played, or from the points of a friend that it joins."""
    NOT_BY_RUNNING = auto()


def lone_side(game: Game) -> Side | None:
    """The side that is left, once the other has no model on the board or still to come."""
    position = game.position
    left = {unit.side for unit in position.units.values()} | {m.side for m in position.reserves}
    return left.pop() if len(left) == 1 and position.round and not position.outcome else None


def activations(game: Game, unit: Unit, last_round: int) -> int:
    position, models = game.position, {model.id for model in unit.models}
    free = sum(bonus.free and bonus.model in models for bonus in position.bonuses)
    return unit.points + free + POINTS_A_ROUND * (last_round - position.round)


def runs_to(game: Game, unit: Unit, goals: tuple[Hex, ...]) -> int | None:
    """The fewest that would take it to one of the goals. None if there is no way."""
    return _runs(game.board, _shut(game), goals).get(unit.hex)


def reach(game: Game, unit: Unit, goals: tuple[Hex, ...], last_round: int, then: int = 0) -> Reach:
    """`then` is how many activations it needs once it is there."""
    if _makes_it(game, unit, goals, activations(game, unit, last_round) - then):
        return Reach.BY_RUNNING
    runs, steps = _from_cards(game, unit.side)
    able = tuple(
        one.hex
        for one in game.units(unit.side)
        if _makes_it(game, one, goals, activations(game, one, last_round) - then + runs, steps)
    )
    # It moves, then Consolidates into a friend's hex and takes the friend's points (ruling 3).
    stride = RUN_LENGTH * (unit.points + runs) + steps - (unit.points + runs > 0)
    is_near = steps_to(game.board, _shut(game), able).get(unit.hex, stride + 1) <= stride
    return Reach.WITH_HELP if is_near else Reach.NOT_BY_RUNNING


def _makes_it(game: Game, unit: Unit, goals: tuple[Hex, ...], runs: int, steps: int = 0) -> bool:
    needed = runs_to(game, unit, goals)
    return (
        needed is not None
        and needed <= runs + steps
        and steps_to(game.board, _shut(game), goals)[unit.hex] <= RUN_LENGTH * runs + steps
    )


def _from_cards(game: Game, side: Side) -> tuple[int, int]:
    """The most Runs and single steps that the side's cards could add, whichever it holds."""
    cards = game.position.cards[side]
    unplayed = (
        c for c in game.content.cards.values() if c.side is side and c.id not in cards.played
    )
    gains = sorted(map(_moves, unplayed), reverse=True)[: len(cards.hand) + cards.deck]
    return sum(runs for runs, _ in gains), sum(steps for _, steps in gains)


def _moves(card: Card) -> tuple[int, int]:
    runs, steps = int(card.is_plain), 0
    for deed in card.then:
        if deed.do is Do.POINTS:
            runs += max(deed.amount, 0)
        elif deed.do is Do.ACT and {Action.RUN, Action.ASSAULT} & set(deed.actions):
            runs += 1  # A charge and a follow-up cover as much ground as a Run.
        elif deed.do is Do.ACT and {Action.ADVANCE, Action.CONSOLIDATE} & set(deed.actions):
            steps += 1
    return runs, steps


def _shut(game: Game) -> frozenset[Edge]:
    """The sealed doors that no rule can open."""
    opening = {r.door for r in game.scenario.rules if r.do in (Effect.OPEN, Effect.RELEASE)}
    doors = (door.edge for door in game.board.doors.values() if door.name not in opening)
    return game.position.closed.intersection(doors)


@lru_cache(maxsize=128)
def _runs(board: Board, shut: frozenset[Edge], goals: tuple[Hex, ...]) -> Mapping[Hex, int]:
    found, frontier = dict.fromkeys(goals, 0), deque(goals)
    while frontier:
        here = frontier.popleft()
        for middle in filter(board.can_stand, adjacent(board, shut, here)):
            beyond = (
                () if board.terrain[middle] is Terrain.RUBBLE else adjacent(board, shut, middle)
            )
            for hex in filter(board.can_stand, (middle, *beyond)):
                if hex not in found:
                    found[hex] = found[here] + 1
                    frontier.append(hex)
    return found
