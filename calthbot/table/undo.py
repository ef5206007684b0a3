"""Taking back an action."""

from collections.abc import Iterable
from dataclasses import replace

from calthbot.players.plans import Stop
from calthbot.players.standing import Cue
from calthbot.present.refusals import Refused
from calthbot.rules import events as ev
from calthbot.rules.play import Play
from calthbot.rules.procedure import Question
from calthbot.rules.terms import Side
from calthbot.store import history
from calthbot.store.history import Turn
from calthbot.table.hall import Hall
from calthbot.table.progress import Change
from calthbot.table.table import Table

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
    ev.TakenBack,
)


def reveals_nothing(table: Table, events: Iterable[ev.Event], side: Side) -> bool:
    """No die, card or secret has shown, and the other side has done nothing."""
    between_steps = table.question in (Question.ACTIVATE, Question.SET_UP)
    return between_steps and all(
        isinstance(event, _QUIET)
        or (isinstance(event, ev.RuleUsed) and not event.faces)
        or (isinstance(event, ev.StandingOrder) and event.side is side)
        for event in events
    )


async def last_action(hall: Hall, table: Table, user: int) -> tuple[Turn, bool]:
    """The person's last action, and whether they may take it back without asking."""
    id = table.saved.id
    turn = await history.last_turn(hall.database, id, table.own_sides(user))
    if turn is None:
        raise Refused("You have made no move in this game, so there is nothing to undo.")
    events = await history.events(hall.database, id, turn.first_event)
    is_latest = turn == await history.last_turn(hall.database, id, list(Side))
    return turn, is_latest and reveals_nothing(table, events, turn.side)


async def take_back(hall: Hall, table: Table, actor: int, turn: Turn, agreed: bool) -> None:
    """Plans stop, since they may count on what is undone. Without consent, only one's own."""
    waiting, before, now = table.waiting, turn.before, table.play.game.position
    table.play = Play(table.play.game.content, before.position)
    table.play.be_wary()
    for side in Side if agreed else [turn.side]:
        orders = table.orders[side]
        spent = before.armed.get(side, {}).items()
        table.orders[side] = replace(
            orders,
            armed=orders.armed
            | {id: Cue(cue) for id, cue in spent if id in now.cards[side].played},
            ward=orders.ward or (side in before.ward and now.ward_round is not None),
            plan=orders.plan.stopped(Stop.UNDONE) if orders.plan.is_running else orders.plan,
        )
    table.saved = replace(table.saved, posted_count=table.saved.event_count)
    preface = (ev.TakenBack(turn.side, agreed and table.is_social),)
    await hall.ledger.commit(table, Change(actor, waiting, None, 0, preface=preface, undoing=turn))
