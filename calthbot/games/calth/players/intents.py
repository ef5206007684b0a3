"""The order that a plan's step stands for, on the board as it is.

An intent is a fixed recipe that its owner can predict. None of them asks the computer to judge.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..rules import movement, orders
from ..rules.answers import Advance, Answer, Assault, Consolidate, Hold, Order, Run, Shoot
from ..rules.board import Terrain
from ..rules.deployment import UNREACHABLE
from ..rules.events import Gait
from ..rules.game import Game, View
from ..rules.hexes import Hex, place
from ..rules.position import Phase, Unit
from ..rules.terms import POINTS_A_ROUND, Action, Side
from . import blows
from .mission import effort
from .plans import Intent, Step, Stop, can_act, ids

Choice = tuple[Step, Order]
Attempt = tuple[Step, Order | Stop]
"""A step with its order, or with why the plan would stop at it."""


def next_order(game: Game, side: Side, steps: Sequence[Step]) -> Choice | Stop:
    """The first step's order. An intent that could only Hold lets other units' steps go first."""
    step, order = _attempt(game, side, steps) or (None, Stop.DONE)
    if isinstance(order, Stop):
        return order
    assert step
    return step, order


def _attempt(game: Game, side: Side, steps: Sequence[Step]) -> Attempt | None:
    idle: Choice | None = None
    passed: set[str] = set()
    for step in steps:
        if passed.intersection(step.models):
            continue
        if step.exact:
            order = exact_order(game, step)
            if not isinstance(order, Stop) and not orders.fault(game, side, order):
                return step, order
            return idle or (step, order if isinstance(order, Stop) else Stop.ILLEGAL)
        for unit in _able(game, side, step):
            if busy := _intended(game, unit, step):
                return step, busy
            idle = idle or (step, Hold(unit.hex))
            passed.update(ids(unit))
    return idle


def exact_order(game: Game, step: Step) -> Order | Stop:
    """The order as it was given, for wherever the unit and its target now stand.

    What the plan does not show may change: a Run's middle hex, and a fallen model's fire mode.
    """
    assert step.exact
    unit, foe, order = holder(game, step.models), holder(game, step.target), step.exact.order
    if unit is None:
        return Stop.UNIT_GONE
    if step.target and isinstance(order, Shoot | Assault):
        if foe is None:
            return Stop.TARGET_GONE
        order = replace(order, target=foe.hex)
    if isinstance(order, Shoot):
        order = replace(order, secondary=tuple(filter(game.unit_of, order.secondary)))
    if isinstance(order, Run) and not step.via and movement.run_fault(game, unit, order.path):
        ways = (path for path in movement.run_paths(game, unit) if path[-1] == order.path[-1])
        order = replace(order, path=next(ways, order.path))
    return replace(order, unit=unit.hex)


def holder(game: Game, models: Sequence[str]) -> Unit | None:
    return next(filter(None, map(game.unit_of, models)), None)


def remaining(game: Game, steps: Sequence[Step], done: Step) -> tuple[Step, ...]:
    """A stance stays for another round. An intent goes with its unit."""
    return tuple(
        step
        for step in steps
        if (step is not done or step.stance) and (step.exact or holder(game, step.models))
    )


def after_moving_by_hand(game: Game, steps: Sequence[Step], order: Answer) -> tuple[Step, ...]:
    """Without the first exact step, if that is what the player is about to do themselves."""
    step = next((step for step in steps if step.exact), None)
    planned = step and exact_order(game, step)
    match planned, order:
        case Run() as one, Run() as other if one.path[-1] == other.path[-1]:
            planned = replace(one, path=other.path)
    return tuple(one for one in steps if one is not step or planned != order)


def vanguard_first(
    game: Game, units: Sequence[Unit], intent: Intent, goal: Hex | None
) -> list[Unit]:
    """Those nearest to where they are going, so that the rest are not stuck behind them."""
    foes = tuple(unit.hex for unit in game.units(units[0].side.enemy))
    goals = (goal,) if goal else foes if intent is Intent.CLOSE else ()
    distance = effort(game.board, frozenset(), goals) if goals else {}
    return sorted(units, key=lambda unit: distance.get(unit.hex, UNREACHABLE))


def hold_and_fire(game: Game, side: Side) -> Order:
    """The order that is played for someone who has run out of time."""
    ready = orders.ready_units(game, side)
    shots = (_fire(game, unit, None) for unit in ready)
    return next(filter(None, shots), None) or orders.least_order(game, ready[0])


def rehearsal(view: View, side: Side) -> View:
    """A copy to try a plan on, at the start of the next round if the side is done with this one."""
    trial = view.view_for(side)
    if not can_act(trial, side):
        for unit in trial.units():
            unit.points = 0 if trial.is_inactive(unit) else POINTS_A_ROUND
    trial.position.phase, trial.position.bonuses = Phase.ACTION, ()
    return trial


def attempts(trial: View, side: Side, steps: Sequence[Step]) -> Iterator[Attempt]:
    """As `rehearse`, but going on past bad steps. Each is yielded before it is made."""
    while attempt := _attempt(trial, side, steps):
        yield attempt
        step, order = attempt
        if not isinstance(order, Stop):
            walk_through(trial, order)
        steps = remaining(trial, steps, step)


def walk_through(trial: Game, order: Order) -> None:
    position = trial.position
    unit = position.units[order.unit]
    for payer in orders.firing_units(trial, order) if isinstance(order, Shoot) else [unit]:
        payer.points -= 1
    if isinstance(order, Run | Shoot | Assault) and order.card:
        cards = position.cards[unit.side]
        hand = tuple(id for id in cards.hand if id != order.card.card)
        position.cards[unit.side] = replace(cards, hand=hand)
    match order:
        case Advance(to=str(hex)) | Assault(via=str(hex)):
            movement.move_unit(trial, unit, [hex], Gait.ADVANCE)
        case Run():
            movement.move_unit(trial, unit, order.path, Gait.RUN)
        case Consolidate():
            movement.move_models(trial, unit, order.moves, Gait.CONSOLIDATE)


def _able(game: Game, side: Side, step: Step) -> list[Unit]:
    """A stance still holds for both halves of a unit that has been split."""
    units = {unit.hex: unit for id in step.models if (unit := game.unit_of(id))}
    meant = list(units.values()) if step.stance else list(units.values())[:1]
    return [unit for unit in meant if not orders.unit_fault(game, side, unit.hex)]


def _intended(game: Game, unit: Unit, step: Step) -> Order | None:
    foe, goals = holder(game, step.target), (step.goal,) if step.goal else ()
    if step.intent is Intent.FIRE:
        return _fire(game, unit, foe) or _toward(game, unit, goals)
    if step.intent is Intent.ADVANCE:
        return _toward(game, unit, goals) or _fire(game, unit, foe)
    prey = [foe] if foe else game.units(unit.side.enemy)
    return (
        _assault(game, unit, foe)
        or _toward(game, unit, tuple(one.hex for one in prey))
        or _fire(game, unit, foe)
    )


def _fire(game: Game, unit: Unit, named: Unit | None) -> Order | None:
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
