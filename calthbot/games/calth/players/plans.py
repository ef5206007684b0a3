"""A plan: one side's next activations, queued in secret. Names and values are stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from ..rules.answers import Advance, Assault, Consolidate, Hold, Order, Run, Shoot, Special
from ..rules.game import Game
from ..rules.hexes import Hex
from ..rules.position import Phase, Unit
from ..rules.terms import Action, Side

MOST_STEPS = 24


class Intent(StrEnum):
    FIRE = "fire"
    """Shoot the named target or else the best one; else move toward the goal, if there is one."""
    ADVANCE = "advance"
    """Move toward the goal; else fire."""
    CLOSE = "close"
    """Assault the named target or else the best one; else move toward it; else fire."""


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
    """An exact order or an intent. Units move and split, so it names their models."""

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


@dataclass(frozen=True, slots=True)
class Watch:
    """What the tripwires are measured against."""

    losses: int = 0
    pinned: frozenset[str] = frozenset()
    cards: int = 0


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
    """The one round that it runs in. None until that has begun."""
    watch: Watch = Watch()
    serial: int = 0
    """How many steps have ever been added, which numbers them."""
    used: tuple[Used, ...] = ()

    @property
    def is_running(self) -> bool:
        return bool(self.steps) and self.stop is None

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
        return replace(self, stop=None, unread=False, round=round, watch=watch(game, side))


def ids(unit: Unit) -> tuple[str, ...]:
    return tuple(model.id for model in unit.models)


def exact(game: Game, order: Order) -> Step:
    units = game.position.units
    foe = units.get(order.target) if isinstance(order, Shoot | Assault) else None
    wrapped = Exact(**{order.action.value: order})  # type: ignore[arg-type]
    return Step(ids(units[order.unit]), exact=wrapped, target=ids(foe) if foe else ())


def can_act(game: Game, side: Side) -> bool:
    return game.position.phase is Phase.ACTION and any(unit.points for unit in game.units(side))


def watch(game: Game, side: Side) -> Watch:
    position, units = game.position, game.units(side)
    models = [*(model for unit in units for model in unit.models), *position.fallen]
    return Watch(
        sum(m.side is side for m in position.fallen)
        + sum(len(m.damage) for m in models if m.side is side),
        frozenset(id for unit in units if game.is_pinned(unit) for id in ids(unit)),
        len(position.cards[side.enemy].played),
    )


def tripped(plan: Plan, now: Watch) -> Stop | None:
    fired = {
        Tripwire.CASUALTY: now.losses > plan.watch.losses,
        Tripwire.PINNED: bool(now.pinned - plan.watch.pinned),
        Tripwire.CARD: now.cards > plan.watch.cards,
    }
    return next((Stop(wire) for wire in Tripwire if wire in plan.tripwires and fired[wire]), None)
