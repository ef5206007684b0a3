"""Playing on from what a person did, by standing orders and plans, until someone must decide."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from calthbot.dice.stream import Stream
from calthbot.store.history import Checkpoint, Turn
from calthbot.table.session import Progress
from ..players import autopilot, plans
from ..players.standing import carry_on
from ..rules.events import Event
from ..rules.hitches import Miss
from ..rules.play import Record
from ..rules.position import Position
from ..rules.terms import Side

if TYPE_CHECKING:
    from .session import Calth


@dataclass(frozen=True, slots=True, kw_only=True)
class Before(Checkpoint):
    position: Position
    armed: dict[Side, dict[str, str]] = field(default_factory=dict)
    ward: tuple[Side, ...] = ()


@dataclass(frozen=True, slots=True)
class Mark:
    """Where the play stood before a change, and how to go on from it."""

    first_event: int
    record: Record | None = None
    """The step that was under way."""
    turn: Turn | None = None
    """Set if the change begins an action that could be undone."""
    begins: bool = False
    """It begins an action, by hand or by a plan."""
    in_person: Side | None = None
    """The side whose player is taking their own action."""
    runs_plans: bool = False
    preface: tuple[Event, ...] = ()
    """Logged first, and no part of any step."""
    absent: Side | None = None
    """A side whose questions get the default answer, until the step is over."""
    leads_on: bool = False
    """It is a card, which its player's action will follow."""


def before_a_move(table: "Calth", actor: int | None) -> Mark:
    """With no `actor`, it is made for its player."""
    play, saved, turn = table.play, table.saved, None
    begins = bool(play.acting and not (play.record.answers or play.game.position.bonuses))
    if begins:
        turn = _turn(table, saved.event_count, saved.counter)
        if play.game.position.on_a_table and actor not in (None, saved.players[turn.side]):
            turn = replace(turn, before=replace(turn.before, by_opponent=True))
    in_person = play.acting if play.acting is table.waiting else None
    return Mark(len(play.game.events), play.record, turn, begins, in_person, runs_plans=True)


def advance(table: "Calth", mark: Mark, stream: Stream) -> Progress:
    """Plans are updated in place."""
    play, orders, live = table.play, table.orders, table.live_sides
    turns = [mark.turn] if mark.turn else []
    while (decision := carry_on(play, stream, orders, live)) and play.record.answers:
        if (late := decision.side) is not mark.absent:
            break
        play.answer(late, autopilot.default_answer(table.view(late), decision, orders[late]))
    if (side := mark.in_person) and ((plan := orders[side].plan).steps or plan.unread):
        # What they have just seen for themselves trips no wire.
        seen = replace(plan, unread=False, watch=plans.watch(play.game, side))
        orders[side] = replace(orders[side], plan=seen)
    if mark.runs_plans and not play.game.position.on_a_table:
        offset = table.saved.event_count + len(mark.preface) - mark.first_event
        steps = {side: orders[side].plan.steps for side in Side}
        for side in autopilot.follow_plans(play, stream, orders, live):
            turns.append(_turn(table, offset + len(play.game.events), stream.counter))
            plan = orders[side].plan.after_using(steps[side], turns[-1].first_event)
            orders[side], steps[side] = replace(orders[side], plan=plan), plan.steps
    position = play.game.position
    for side, own in orders.items():
        # An armed card that was played, and a Ward that was declared, are used up.
        armed = {id: cue for id, cue in own.armed.items() if id in position.cards[side].hand}
        ward = own.ward and position.ward_round is None
        missed = _missed(table, mark, side, armed)
        orders[side] = replace(own, armed=armed, ward=ward, missed=missed)
    bonus = next(iter(position.bonuses), None)
    return Progress(
        [*mark.preface, *play.game.events[mark.first_event :]],
        turns,
        mark.in_person if mark.begins else None,
        # An action whose roll was taken back is logged again with the wait that it first ended.
        ends_a_wait=mark.begins and not (turns and turns[0].before.timing),
        is_whole=play.record is not mark.record and not (bonus and bonus.free),
        leads_on=mark.leads_on,
    )


def _missed(table: "Calth", mark: Mark, side: Side, armed: Collection[str]) -> tuple[Miss, ...]:
    """The latest for each armed card. Its owner has seen the old ones once they act in person."""
    old = () if mark.begins and mark.in_person is side else table.orders[side].missed
    new = (miss for events, miss in table.play.game.missed if events >= mark.first_event)
    return tuple({miss.card: miss for miss in (*old, *new) if miss.card in armed}.values())


def _turn(table: "Calth", first_event: int, counter: int) -> Turn:
    play, orders = table.play, table.orders
    assert play.acting
    armed = {side: {id: str(cue) for id, cue in orders[side].armed.items()} for side in Side}
    ward = tuple(side for side in Side if orders[side].ward)
    return Turn(
        first_event,
        play.acting,
        counter,
        Before(position=play.record.start, armed=armed, ward=ward),
    )
