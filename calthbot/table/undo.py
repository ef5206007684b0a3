"""Taking back an action."""

from collections.abc import Iterable
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.words import clip, count
from calthbot.games.calth.players.plans import Stop
from calthbot.games.calth.players.standing import Cue
from calthbot.games.calth.present.wording.narration import narrate
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.table.progress import Change
from calthbot.store import history
from calthbot.store.history import Turn
from calthbot.table import waits
from calthbot.table.hall import Hall
from calthbot.table.table import TURNS, Table

_QUIET = (
    ev.Moved,
    ev.Held,
    ev.Declined,
    ev.Placed,
    ev.Equipped,
    ev.Divided,
    ev.DoorChanged,
    ev.MarkerChanged,
    ev.Breached,
)


def reveals_nothing(table: Table, events: Iterable[ev.Event], side: Side) -> bool:
    """No die, card or secret has shown, and the other side has done nothing."""
    return table.question in TURNS and all(
        isinstance(event, _QUIET)
        or (isinstance(event, ev.RuleUsed) and not event.faces)
        or (isinstance(event, ev.StandingOrder | ev.TakenBack) and event.side is side)
        for event in events
    )


async def last_action(hall: Hall, table: Table, user: int) -> tuple[Turn, bool]:
    """The person's last action, and whether they may take it back without asking."""
    id = table.saved.id
    turn = await history.last_turn(hall.database, id, table.own_sides(user))
    latest = await history.last_turn(hall.database, id, list(Side))
    turn = latest if latest and latest.before.by_opponent else turn
    if turn is None:
        raise Refused("You have made no move in this game, so there is nothing to undo.")
    # What was itself undone has been seen all the same.
    seen = [event for _, event, _ in await history.entries(hall.database, id, turn.first_event)]
    is_latest = turn == latest
    return turn, is_latest and not turn.before.imposed and reveals_nothing(table, seen, turn.side)


async def what_goes(hall: Hall, table: Table, user: int) -> str:
    """The action that an undo would take back, for the person who is to agree."""
    turn, _ = await last_action(hall, table, user)
    id, view = table.saved.id, table.view()
    events = await history.events(hall.database, id, turn.first_event)
    lines = narrate(
        view, [ev.as_seen_by(None, event) for event in events if not isinstance(event, ev.TimedOut)]
    )
    turns = await history.turns(hall.database, id)
    later = sum(other.first_event > turn.first_event for other in turns)
    rest = f", with the {count(later, 'action')} since" if later else ""
    return f"their last action{rest}:\n> {clip(next(iter(lines), '…'), 300).splitlines()[0]}"


async def take_back(hall: Hall, table: Table, actor: int, turn: Turn, agreed: bool) -> None:
    """Plans stop, since they may count on what is undone. Without consent, only one's own.

    They get back the steps that the undone actions used.
    """
    waiting, before, now = table.waiting, turn.before, table.play.game.position
    table.play = Play(table.play.game.content, before.position)
    table.play.be_wary()
    for side in Side if agreed else [turn.side]:
        orders = table.orders[side]
        plan = orders.plan.as_before(turn.first_event)
        if plan.is_running or plan.steps != orders.plan.steps:
            plan = plan.started(table.play.game, side).stopped(Stop.UNDONE)
        spent = before.armed.get(side, {}).items()
        table.orders[side] = replace(
            orders,
            armed=orders.armed
            | {id: Cue(cue) for id, cue in spent if id in now.cards[side].played},
            ward=orders.ward or (side in before.ward and now.ward_round is not None),
            plan=plan,
        )
    table.saved = replace(table.saved, posted_count=table.saved.event_count)
    preface = (ev.TakenBack(turn.side, agreed and table.is_social),)
    change = Change(actor, waiting, None, 0, preface=preface, undoing=turn)
    if table.is_social and not agreed and (before.timing or waiting is turn.side):
        earlier, player = before.timing or table.timing, table.saved.players[turn.side]
        table.timing = waits.taken_back(table.timing, earlier, player, table.clock(), before.at)
        change = replace(change, waiting=turn.side, same_wait=True)
    await hall.ledger.commit(table, change)
