"""Playing on from what a person did, by standing orders and plans, until someone must decide."""

from dataclasses import dataclass, replace

from calthbot.dice.stream import Stream
from calthbot.games.calth.players import autopilot, plans
from calthbot.games.calth.players.standing import carry_on
from calthbot.games.calth.rules.events import Event
from calthbot.games.calth.rules.play import Record
from calthbot.games.calth.rules.terms import Side
from calthbot.store.history import Before, Turn
from calthbot.table.table import Table


@dataclass(frozen=True, slots=True)
class Change:
    """What is known about a table before something is done to it."""

    actor: int | None
    waiting: Side | None
    record: Record | None
    first_event: int
    turn: Turn | None = None
    """Set if it begins an action that could be undone."""
    in_person: Side | None = None
    """The side whose player is taking their own action."""
    runs_plans: bool = False
    notice: str = ""
    """Heads the post."""
    preface: tuple[Event, ...] = ()
    """Logged first, and no part of any step."""
    undoing: Turn | None = None
    absent: Side | None = None
    """A side whose questions get the default answer, until the step is over."""
    visit: bool = False
    """Its recap will start here."""
    same_wait: bool = False
    """The clock and reminders run on, if the same side is still waited for."""
    settles: bool = False
    """No proposal outlasts it."""

    @classmethod
    def aside(cls, table: Table, actor: int | None, notice: str = "") -> "Change":
        """Something that is no move. It is always posted."""
        return cls(actor, table.waiting, None, len(table.play.game.events), notice=notice)

    @classmethod
    def move(cls, table: Table, actor: int | None, imposed: bool = False) -> "Change":
        play, saved, turn = table.play, table.saved, None
        begins = play.acting and not (play.record.answers or play.game.position.bonuses)
        if begins:
            turn = _ending_a_wait(table, _turn(table, saved.event_count, saved.counter), imposed)
            is_theirs = imposed or actor in (None, saved.players[turn.side])
            if play.game.position.on_a_table and not is_theirs:
                turn = replace(turn, before=replace(turn.before, by_opponent=True))
        return cls(
            actor,
            table.waiting,
            play.record,
            len(play.game.events),
            turn,
            play.acting if play.acting is table.waiting else None,
            runs_plans=True,
            visit=bool(begins),
        )


def play_on(table: Table, change: Change, stream: Stream) -> tuple[list[Event], list[Turn]]:
    """The new events, and the actions that began among them. Plans are updated in place."""
    play, orders, live = table.play, table.orders, table.live_sides
    turns = [change.turn] if change.turn else []
    while (decision := carry_on(play, stream, orders, live)) and play.record.answers:
        if (late := decision.side) is not change.absent:
            break
        play.answer(late, autopilot.default_answer(table.view(late), decision, orders[late]))
    if (side := change.in_person) and ((plan := orders[side].plan).steps or plan.unread):
        # What they have just seen for themselves trips no wire.
        seen = replace(plan, unread=False, watch=plans.watch(play.game, side))
        orders[side] = replace(orders[side], plan=seen)
    if change.runs_plans and not play.game.position.on_a_table:
        offset = table.saved.event_count + len(change.preface) - change.first_event
        steps = {side: orders[side].plan.steps for side in Side}
        for side in autopilot.follow_plans(play, stream, orders, live):
            turn = _turn(table, offset + len(play.game.events), stream.counter)
            turns.append(_ending_a_wait(table, turn) if change.visit and not turns else turn)
            plan = orders[side].plan.after_using(steps[side], turn.first_event)
            orders[side], steps[side] = replace(orders[side], plan=plan), plan.steps
    position = play.game.position
    for side, own in orders.items():
        # An armed card that was played, and a Ward that was declared, are used up.
        armed = {id: cue for id, cue in own.armed.items() if id in position.cards[side].hand}
        orders[side] = replace(own, armed=armed, ward=own.ward and position.ward_round is None)
    return [*change.preface, *play.game.events[change.first_event :]], turns


def _ending_a_wait(table: Table, turn: Turn, imposed: bool = False) -> Turn:
    timing = replace(table.timing, waiting_for=None, seen={}, held=())
    before = replace(turn.before, timing=timing, imposed=imposed, at=table.clock())
    return replace(turn, before=before)


def _turn(table: Table, first_event: int, counter: int) -> Turn:
    play, orders = table.play, table.orders
    assert play.acting
    armed = {side: {id: str(cue) for id, cue in orders[side].armed.items()} for side in Side}
    before = Before(play.record.start, armed, tuple(side for side in Side if orders[side].ward))
    return Turn(first_event, play.acting, counter, before)
