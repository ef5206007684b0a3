"""The order that a plan's step stands for, on the board as it is, and rehearsing a plan."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ..rules import movement, orders
from ..rules.activation import pay_for
from ..rules.answers import Advance, Answer, Assault, Consolidate, Hold, Order, PlayCard, Run, Shoot
from ..rules.deck import Do
from ..rules.deeds import free_actions
from ..rules.deployment import UNREACHABLE
from ..rules.events import Gait
from ..rules.game import Game, View
from ..rules.hexes import Hex
from ..rules.needs import actors
from ..rules.plain import as_played
from ..rules.position import Phase, Unit
from ..rules.terms import POINTS_A_ROUND, Side
from . import conditions, recipes
from .danger import next_round
from .mission import effort
from .plans import Intent, Move, Plan, Step, Stop, can_act, holder as holder, ids

Choice = tuple[Step, Move]


class Attempt(NamedTuple):
    step: Step
    move: Move | Stop
    """Or why the plan would stop at this step."""
    skipped: tuple[Step, ...] = ()
    """The steps whose moment came before it, and went."""


class Pass(Enum):
    IDLE = auto()
    """An intent could only Hold."""
    SKIP = auto()


def next_order(game: Game, side: Side, steps: Sequence[Step]) -> Choice | Stop:
    found = attempt(game, side, steps)
    if found is None:
        return Stop.DONE
    return found.move if isinstance(found.move, Stop) else (found.step, found.move)


def attempt(game: Game, side: Side, steps: Sequence[Step]) -> Attempt | None:
    """The first step's order. An intent that could only Hold lets other units' steps go first."""
    idle: Attempt | None = None
    passed: set[str] = set()
    skipped: list[Step] = []
    extra = extra_step(game, steps)
    for step in [extra] if extra else steps:
        if passed.intersection(step.models):
            continue
        if step.free and not extra:
            skipped.append(step)
            continue
        for unit in [holder(game, step.models)] if step.is_exact else _able(game, side, step):
            move = resolve(game, side, step, unit)
            if move is Pass.SKIP:
                skipped.append(step)
            elif isinstance(move, Stop):
                return idle or Attempt(step, move, tuple(skipped))
            elif not isinstance(move, Pass):
                return Attempt(step, move, tuple(skipped))
            elif unit:
                idle = idle or Attempt(step, Hold(unit.hex), tuple(skipped))
                passed.update(ids(unit))
    return idle


def resolve(
    game: Game, side: Side, step: Step, unit: Unit | None, or_fire: bool = True
) -> Move | Stop | Pass:
    """What one step comes to, by its condition and its else. See `recipes` for `or_fire`."""
    move: Move | Stop | Pass = Pass.SKIP
    has_arrived = bool(step.otherwise and unit and recipes.has_arrived(game, unit, step))
    if step.is_exact:
        move = exact_order(game, step)
        move = (
            move if isinstance(move, Stop) or not orders.fault(game, side, move) else Stop.ILLEGAL
        )
    elif step.intent and unit:
        falls_back = or_fire and (has_arrived or not step.otherwise)
        move = recipes.intended(game, unit, step, falls_back) or Pass.IDLE
    made = None if isinstance(move, Stop | Pass) else move
    holds = not step.condition or conditions.holds(game, step.condition, unit, made)
    if holds and (made or has_arrived or not step.otherwise):
        return move
    if not (other := step.otherwise):
        return Pass.SKIP
    own = unit if other.models == step.models else holder(game, other.models)
    if other.models and (own is None or orders.unit_fault(game, side, own.hex)):
        return Pass.SKIP
    instead = resolve(game, side, other, own, or_fire)
    return Pass.SKIP if instead is Pass.IDLE and own is not unit else instead


def extra_step(game: Game, steps: Sequence[Step]) -> Step | None:
    """The step that was written for the extra action that is waiting, if there is one."""
    if not (pending := orders.bonus(game)):
        return None
    able = {id for unit in game.units(pending.side) if pending.is_for(unit) for id in ids(unit)}
    step = next((step for step in steps if able.intersection(step.models)), None)
    return step if step and step.free else None


def carried_over(game: Game, side: Side, plan: Plan) -> Plan:
    """For a plan whose round is over: its marches alone, while any of them has yet to arrive."""
    if not any(recipes.is_under_way(game, step) for step in plan.marches):
        return plan
    round = game.position.round if can_act(game, side) else None
    steps = tuple(step for step in plan.steps if step.march)
    left = plan.rounds_left - 1
    return replace(plan, steps=steps, round=round, stop=None, unread=False, rounds_left=left)


def exact_order(game: Game, step: Step) -> Move | Stop:
    """The order as it was given, for wherever the unit and its target now stand.

    What the plan does not show may change: a Run's middle hex, and a fallen model's fire mode.
    """
    unit, foe = holder(game, step.models), holder(game, step.target)
    if step.models and unit is None:
        return Stop.UNIT_GONE
    if step.target and foe is None:
        return Stop.TARGET_GONE
    if step.card:
        on = unit or foe
        return replace(step.card, chosen=on.hex if on else None)
    assert step.exact and unit
    order = step.exact.order
    if foe and isinstance(order, Shoot | Assault):
        order = replace(order, target=foe.hex)
    if isinstance(order, Shoot):
        order = replace(order, secondary=tuple(filter(game.unit_of, order.secondary)))
    if isinstance(order, Run) and not step.via and movement.run_fault(game, unit, order.path):
        ways = (path for path in movement.run_paths(game, unit) if path[-1] == order.path[-1])
        order = replace(order, path=next(ways, order.path))
    return replace(order, unit=unit.hex)


def remaining(
    game: Game, steps: Sequence[Step], done: Step, skipped: Sequence[Step] = ()
) -> tuple[Step, ...]:
    """A stance stays for another round. An intent goes with its unit."""
    return tuple(
        step
        for step in steps
        if (step.stance or all(step is not gone for gone in (done, *skipped)))
        and (step.is_exact or holder(game, step.models))
    )


def after_moving_by_hand(game: Game, steps: Sequence[Step], order: Answer) -> tuple[Step, ...]:
    """Without the first exact step, if that is what the player is about to do themselves."""
    is_card = isinstance(order, PlayCard)
    step = next((step for step in steps if step.is_exact and step.is_card is is_card), None)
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
    shots = (recipes.fire(game, unit, None) for unit in ready)
    return next(filter(None, shots), None) or orders.least_order(game, ready[0])


def rehearsal(view: View, side: Side) -> View:
    """A copy to try a plan on, at the start of the next round if the side is done with this one."""
    trial = view.view_for(side)
    if not can_act(trial, side):
        if trial.position.phase is Phase.ACTION and (later := next_round(trial)):
            trial.position = later.position
        for unit in trial.units():
            unit.points = 0 if trial.is_inactive(unit) else POINTS_A_ROUND
    trial.position.phase, trial.position.bonuses = Phase.ACTION, ()
    return trial


def attempts(trial: View, side: Side, steps: Sequence[Step]) -> Iterator[tuple[Step, Move | Stop]]:
    """Each step in turn, made on `trial` as if the enemy stood still and no die did anything.

    It goes on past bad steps, and each is yielded before it is made. An extra action that the
    last step grants is left waiting.
    """
    while steps:
        if not extra_step(trial, steps):
            trial.position.bonuses = ()
        if not (found := attempt(trial, side, steps)):
            return
        yield found.step, found.move
        if not isinstance(found.move, Stop):
            walk_through(trial, found.move)
        stuck = found.step if isinstance(found.move, Stop) else None
        left = remaining(trial, steps, found.step, found.skipped)
        steps = [step for step in left if step is not stuck]


def walk_through(trial: Game, order: Move) -> None:
    _make(trial, order)
    while (pending := orders.bonus(trial)) and not orders.ready_units(trial, pending.side):
        trial.position.bonuses = trial.position.bonuses[1:]


def _make(trial: Game, order: Move) -> None:
    position = trial.position
    if isinstance(order, PlayCard):
        _discard(trial, order, position.units.get(order.chosen or ""))
        return
    unit = position.units[order.unit]
    for partner in orders.firing_units(trial, order)[1:] if isinstance(order, Shoot) else ():
        partner.points -= 1
    pay_for(trial, order)
    if isinstance(order, Run | Shoot | Assault) and order.card:
        _discard(trial, order.card, unit)
    match order:
        case Advance(to=str(hex)) | Assault(via=str(hex)):
            movement.move_unit(trial, unit, [hex], Gait.ADVANCE)
        case Run():
            movement.move_unit(trial, unit, order.path, Gait.RUN)
        case Consolidate():
            movement.move_models(trial, unit, order.moves, Gait.CONSOLIDATE)


def _discard(trial: Game, play: PlayCard, unit: Unit | None) -> None:
    """With those of its deeds that decide what the unit's later steps can be."""
    position, card = trial.position, as_played(trial.content.cards[play.card], play.effects)
    cards = position.cards[card.side]
    position.cards[card.side] = replace(cards, hand=tuple(c for c in cards.hand if c != card.id))
    unit = unit if unit and unit.side is card.side else None
    for deed in card.then:
        if deed.do is Do.POINTS and unit:
            unit.points = max(0, unit.points + deed.amount)
        elif deed.do is Do.ACT and (able := actors(trial, card, deed, unit)):
            position.bonuses += (free_actions(deed, able),)
        elif deed.do is Do.MARKER and unit:
            position.markers[deed.marker] = unit.hex


def _able(game: Game, side: Side, step: Step) -> list[Unit]:
    """A stance still holds for both halves of a unit that has been split."""
    units = {unit.hex: unit for id in step.models if (unit := game.unit_of(id))}
    meant = list(units.values()) if step.stance else list(units.values())[:1]
    return [unit for unit in meant if not orders.unit_fault(game, side, unit.hex)]
