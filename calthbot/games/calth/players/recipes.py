"""What each intent does: a fixed recipe that its owner can predict, with no judgement in it."""

from dataclasses import replace

from ..rules import orders
from ..rules.answers import Advance, Assault, Order, Run, Shoot
from ..rules.board import Terrain
from ..rules.deployment import UNREACHABLE
from ..rules.game import Game
from ..rules.hexes import Hex, place
from ..rules.position import Unit
from ..rules.terms import Action
from . import blows, landmarks
from .mission import effort
from .plans import Intent, Step, holder


def intended(game: Game, unit: Unit, step: Step, or_fire: bool = True) -> Order | None:
    """None if it could only Hold. Without `or_fire`, None if it cannot do what the step says."""
    order = _as_said(game, unit, step, or_fire)
    if not order and or_fire and step.intent is not Intent.FIRE:
        order = fire(game, unit, holder(game, step.target))
    if step.card and isinstance(order, Run | Shoot | Assault):
        carded = replace(order, card=step.card)
        return order if orders.fault(game, unit.side, carded) else carded
    return order


def goals(game: Game, unit: Unit, step: Step) -> tuple[Hex, ...]:
    if step.landmark:
        return landmarks.goals(game, unit, step.landmark)
    return (step.goal,) if step.goal else ()


def has_arrived(game: Game, unit: Unit, step: Step) -> bool:
    return step.intent is Intent.ADVANCE and unit.hex in goals(game, unit, step)


def is_under_way(game: Game, step: Step) -> bool:
    """Whether the step's unit has somewhere left to go, by the step or by its else."""
    unit = holder(game, step.models)
    if unit is None or has_arrived(game, unit, step):
        return False
    return bool(goals(game, unit, step) or (step.otherwise and is_under_way(game, step.otherwise)))


def _as_said(game: Game, unit: Unit, step: Step, or_fire: bool) -> Order | None:
    foe = holder(game, step.target)
    if step.intent is Intent.FIRE:
        shot = fire(game, unit, foe) if or_fire or not game.is_pinned(unit) else None
        return shot or _toward(game, unit, goals(game, unit, step))
    if step.intent is Intent.ADVANCE:
        return _toward(game, unit, goals(game, unit, step))
    blow = _assault(game, unit, foe)
    if blow or step.intent is Intent.ASSAULT:
        return blow
    prey = [foe] if foe else game.units(unit.side.enemy)
    return _toward(game, unit, tuple(one.hex for one in prey))


def fire(game: Game, unit: Unit, named: Unit | None) -> Order | None:
    """A Pinned unit cannot Shoot, so it Assaults if it would do more harm than it took."""
    if game.is_pinned(unit):
        order = _assault(game, unit, named)
        if order is None:
            return None
        foe = game.position.units[order.target]
        wins = blows.melee(game, unit, foe).harm >= blows.melee(game, foe, unit).harm
        return order if wins else None
    if orders.action_fault(game, unit, Action.SHOOT):
        return None
    harms = [(blows.shot(game, unit, foe).harm, foe) for foe in game.units(unit.side.enemy)]
    harms = [pair for pair in harms if pair[0]]
    if not harms:
        return None
    _, best = max(harms, key=lambda pair: (pair[1] is named, pair[0]))
    modes = [
        shot
        for shot in orders.variants(game, Shoot(unit.hex, best.hex))
        if isinstance(shot, Shoot) and not shot.card
    ]
    if len(modes) == 1:
        return modes[0]
    return max(modes, key=lambda shot: blows.blow(game, orders.attack_of(game, shot)).harm)


def _assault(game: Game, unit: Unit, named: Unit | None) -> Assault | None:
    def merit(order: Assault) -> tuple[bool, float]:
        foe = game.position.units[order.target]
        return foe is named, blows.melee(game, unit, foe).harm

    legal = orders.orders_for(game, unit, Action.ASSAULT)
    return max((order for order in legal if isinstance(order, Assault)), key=merit, default=None)


def _toward(game: Game, unit: Unit, goals: tuple[Hex, ...]) -> Order | None:
    """The move that ends nearest a goal, if any gets nearer. Of equals: unpinned, then rubble."""
    if not goals:
        return None
    board, others = game.board, game.position.units.keys() - {unit.hex, *goals}
    blocks = game.position.closed.intersection(board.obstructions)
    foes = frozenset(hex for hex in others if game.position.units[hex].side is not unit.side)
    distance = effort(
        board, frozenset() if game.is_relentless(unit.models) else blocks, goals, foes
    )
    moves: dict[Hex, Order] = {}
    for action in (Action.ADVANCE, Action.RUN):
        for order in orders.orders_for(game, unit, action):
            if isinstance(order, Run):
                moves.setdefault(order.path[-1], order)
            elif isinstance(order, Advance) and order.to:
                moves[order.to] = order

    def drawbacks(hex: Hex) -> tuple[float, bool, bool, tuple[int, int]]:
        pinned = bool(game.enemies_beside(hex, unit.side))
        return (
            distance.get(hex, UNREACHABLE),
            pinned,
            board.terrain[hex] is Terrain.OPEN,
            place(hex),
        )

    best = min(moves, key=drawbacks, default=None)
    nearer = best and drawbacks(best)[0] < distance.get(unit.hex, UNREACHABLE)
    return moves[best] if best and nearer else None
