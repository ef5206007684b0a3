"""A plan: one side's next activations, queued in secret. Names and values are stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias

from ..rules.answers import (
    Advance,
    Assault,
    Consolidate,
    Hold,
    Order,
    PlayCard,
    Run,
    Shoot,
    Special,
)
from ..rules.game import Game
from ..rules.hexes import Hex
from ..rules.position import Phase, Unit
from ..rules.terms import Action, Side
from .conditions import Condition
from .landmarks import Landmark

MOST_STEPS = 24
LATER_ROUNDS = 3
"""How far a march runs on. Two plans that never arrived would play a whole game unattended."""

Move: TypeAlias = Order | PlayCard


class Intent(StrEnum):
    FIRE = "fire"
    """Shoot the named target or else the best one; else move toward the goal, if there is one."""
    ADVANCE = "advance"
    """Move toward the goal; else fire."""
    CLOSE = "close"
    """Assault the named target or else the best one; else move toward it; else fire."""
    ASSAULT = "assault"
    """Assault the best target; else fire."""


class Tripwire(StrEnum):
    CASUALTY = "casualty"
    PINNED = "pinned"
    CARD = "card"


class Stop(StrEnum):
    DONE = "done"
    ROUND_OVER = "round-over"
    ILLEGAL = "illegal"
    UNIT_GONE = "unit-gone"
    TARGET_GONE = "target-gone"
    CASUALTY = "casualty"
    PINNED = "pinned"
    CARD = "card"
    UNDONE = "undone"
    PAUSED = "paused"
    HALTED = "halted"
    """Only units that a tripwire has halted have steps left."""


BAD_STEP = (Stop.ILLEGAL, Stop.UNIT_GONE, Stop.TARGET_GONE)
RAN_ITS_COURSE = (Stop.DONE, Stop.ROUND_OVER)


@dataclass(frozen=True, slots=True)
class Exact:
    """One of these is set. Each has a field of its own so that it is stored by its kind."""

    advance: Advance | None = None
    run: Run | None = None
    consolidate: Consolidate | None = None
    shoot: Shoot | None = None
    assault: Assault | None = None
    special: Special | None = None
    hold: Hold | None = None

    @property
    def order(self) -> Order:
        order: Order = next(filter(None, (getattr(self, action) for action in Action)))
        return order


@dataclass(frozen=True, slots=True)
class Step:
    """An exact order, an intent or a card; or, as an else, nothing at all.

    Units move and split, so it names their models.
    """

    models: tuple[str, ...]
    intent: Intent | None = None
    exact: Exact | None = None
    target: tuple[str, ...] = ()
    goal: Hex | None = None
    stance: bool = False
    """It is used for all of the unit's tactical points, and not for one."""
    id: int = 0
    via: bool = False
    """Its owner named the middle hex of this Run, so no other way will do."""
    landmark: Landmark | None = None
    """The goal, where that is a name and not a hex."""
    card: PlayCard | None = None
    """Played with an intent's order if it can be. Alone, it is played on `models` or `target`."""
    condition: Condition | None = None
    otherwise: "Step | None" = None
    """Takes this step's place if the condition fails, or if the step cannot be made."""
    march: bool = False
    """A stance that runs on into later rounds."""
    free: bool = False
    """It is the extra action that an earlier step's card grants."""

    @property
    def is_card(self) -> bool:
        return bool(self.card and not self.intent)

    @property
    def is_exact(self) -> bool:
        return bool(self.exact or self.is_card)


@dataclass(frozen=True, slots=True)
class Watch:
    """What the tripwires are measured against."""

    losses: int = 0
    pinned: frozenset[str] = frozenset()
    cards: int = 0
    harm: frozenset[tuple[str, int]] = frozenset()
    """Each model that is damaged or has fallen, and how much it has lost."""


@dataclass(frozen=True, slots=True)
class Halt:
    """A tripwire has stopped the steps of these models, and no others."""

    models: tuple[str, ...]
    why: Tripwire


@dataclass(frozen=True, slots=True)
class Used:
    """A step that an action took out of the plan, kept for an undo to put back."""

    event: int
    """The number of that action's first event."""
    place: int
    step: Step


@dataclass(frozen=True, slots=True)
class Plan:
    steps: tuple[Step, ...] = ()
    tripwires: frozenset[Tripwire] = frozenset()
    stop: Stop | None = None
    unread: bool = False
    """It has stopped since its owner last moved."""
    round: int | None = None
    """The round that it runs in. None until that has begun."""
    watch: Watch = Watch()
    serial: int = 0
    """How many steps have ever been added, which numbers them."""
    used: tuple[Used, ...] = ()
    by_unit: bool = False
    """A casualty or being Pinned halts only the unit concerned."""
    halts: tuple[Halt, ...] = ()
    rounds_left: int = 0
    """How many more rounds its marches may run on into."""

    @property
    def is_running(self) -> bool:
        return bool(self.steps) and self.stop is None

    @property
    def marches(self) -> tuple[Step, ...]:
        """Those that wait for the next round, as they do when the plan has run out of steps."""
        waits = self.rounds_left and self.stop in (None, Stop.DONE, Stop.HALTED)
        return tuple(step for step in self.unhalted if step.march) if waits else ()

    @property
    def unhalted(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if not self.halt_of(step))

    def halt_of(self, step: Step) -> Halt | None:
        return next((halt for halt in self.halts if {*halt.models} & {*step.models}), None)

    def adding(self, *steps: Step) -> "Plan":
        """A unit has one stance, so a new one takes the place of the old."""
        kept = list(self.steps)
        for serial, step in enumerate(steps, self.serial + 1):
            new = replace(step, id=serial)
            same = [k for k, old in enumerate(kept) if old.stance and {*old.models} & {*new.models}]
            if new.stance and same:
                kept[same[0]] = new
            else:
                kept.append(new)
        return replace(self, steps=tuple(kept), serial=self.serial + len(steps))

    def without(self, id: int) -> "Plan":
        return replace(self, steps=tuple(step for step in self.steps if step.id != id))

    def changing(self, new: Step) -> "Plan":
        return replace(self, steps=tuple(new if old.id == new.id else old for old in self.steps))

    def moving(self, id: int, to: int) -> "Plan":
        others = self.without(id).steps
        moved = tuple(step for step in self.steps if step.id == id)
        return replace(self, steps=(*others[:to], *moved, *others[to:]))

    def after_using(self, before: Sequence[Step], event: int) -> "Plan":
        """Notes which of the steps `before` the action that begins at `event` has taken out."""
        gone = [Used(event, k, step) for k, step in enumerate(before) if step not in self.steps]
        return replace(self, used=(*self.used, *reversed(gone))[-MOST_STEPS:])

    def as_before(self, event: int) -> "Plan":
        """With the steps used from `event` on, where they were, as far as there is room."""
        steps = list(self.steps)
        for used in reversed(self.used):
            if used.event >= event and len(steps) < MOST_STEPS:
                steps.insert(used.place, used.step)
        steps.sort(key=lambda step: step.stance)
        earlier = tuple(used for used in self.used if used.event < event)
        return replace(self, steps=tuple(steps), used=earlier)

    def stopped(self, why: Stop) -> "Plan":
        return replace(self, stop=why, unread=why is not Stop.PAUSED)

    def started(self, game: Game, side: Side) -> "Plan":
        """For this round if the side can still act in it, and otherwise for the next."""
        round = game.position.round if can_act(game, side) else None
        fresh = replace(self, stop=None, unread=False, halts=(), rounds_left=LATER_ROUNDS)
        return replace(fresh, round=round, watch=watch(game, side))


def ids(unit: Unit) -> tuple[str, ...]:
    return tuple(model.id for model in unit.models)


def holder(game: Game, models: Sequence[str]) -> Unit | None:
    return next(filter(None, map(game.unit_of, models)), None)


def exact(game: Game, order: Move) -> Step:
    units = game.position.units
    if isinstance(order, PlayCard):
        on = units.get(order.chosen or "")
        if on and on.side is not game.content.cards[order.card].side:
            return Step((), target=ids(on), card=order)
        return Step(ids(on) if on else (), card=order)
    foe = units.get(order.target) if isinstance(order, Shoot | Assault) else None
    wrapped = Exact(**{order.action.value: order})  # type: ignore[arg-type]
    return Step(ids(units[order.unit]), exact=wrapped, target=ids(foe) if foe else ())


def can_act(game: Game, side: Side) -> bool:
    return game.position.phase is Phase.ACTION and any(unit.points for unit in game.units(side))


def watch(game: Game, side: Side) -> Watch:
    position, units = game.position, game.units(side)
    harm = {m.id: len(m.damage) for unit in units for m in unit.models if m.damage}
    harm |= {m.id: len(m.damage) + 1 for m in position.fallen if m.side is side}
    return Watch(
        sum(harm.values()),
        frozenset(id for unit in units if game.is_pinned(unit) for id in ids(unit)),
        len(position.cards[side.enemy].played),
        frozenset(harm.items()),
    )


def tripped(plan: Plan, now: Watch) -> Stop | None:
    fired = {
        Tripwire.CASUALTY: now.losses > plan.watch.losses and not plan.by_unit,
        Tripwire.PINNED: bool(now.pinned - plan.watch.pinned) and not plan.by_unit,
        Tripwire.CARD: now.cards > plan.watch.cards,
    }
    return next((Stop(wire) for wire in Tripwire if wire in plan.tripwires and fired[wire]), None)


def halting(plan: Plan, now: Watch) -> Plan:
    """With a halt for each unit that has tripped a wire, if its wires work unit by unit."""
    concerned = {
        Tripwire.CASUALTY: {id for id, _ in now.harm - plan.watch.harm},
        Tripwire.PINNED: now.pinned - plan.watch.pinned,
    }
    for wire, models in concerned.items():
        for step in plan.steps if plan.by_unit and wire in plan.tripwires else ():
            if models & {*step.models} and not plan.halt_of(step):
                plan = replace(plan, halts=(*plan.halts, Halt(step.models, wire)))
    return plan
