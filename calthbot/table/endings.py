"""Claiming a game that has run out of time, and playing one again."""

from dataclasses import replace

from calthbot.core.people import FORGOTTEN, Seat
from calthbot.core.refusals import NoGame, Refused
from calthbot.present.notices import moment
from calthbot.store import games, outbox
from calthbot.store.games import Status
from calthbot.store.timings import Lateness
from calthbot.table import commit as committing, waits
from calthbot.table.commit import Cause, commit
from calthbot.table.hall import Hall
from calthbot.table.session import Ending, Session


async def deserter(hall: Hall, table: Session) -> Seat | None:
    """A seat that the game has waited too long for, if any."""
    stranded = await outbox.is_held_up(hall.database, table.saved.channel_id)
    too_long = table.clock() >= waits.abandoned_at(table.timing, stranded)
    return table.waiting if table.is_social and too_long else None


def late_side(table: Session, user: int) -> Seat:
    """A seat of the other team, provided that it has run out of time."""
    table.require_begun()
    teams, timing = map(table.team_of, table.own_sides(user)), table.timing
    if not timing.deadline:
        raise Refused(
            "This game has no clock. Once it has waited a week for your opponent, `/game close` "
            "ends it and `/game handover` gives their seat to someone else."
        )
    if table.team_of(table.waiting) in teams:
        who = "you" if table.is_turn_of(user) else "your team"
        raise Refused(f"The game is waiting for {who}, so there is nothing to claim.")
    if timing.lateness is not Lateness.OVERDUE:
        raise Refused(f"Your opponent's time runs out {moment(timing.deadline)}.")
    return table.waiting


async def claim(hall: Hall, channel_id: int, game_id: int, user: int, win: bool) -> None:
    """The win, or else a default order in place of each that the late team owes."""
    async with hall.at(channel_id, game_id) as table:
        late = table.team_of(late_side(table, user))
        if win:
            await committing.end(hall.ledger, table, user, Ending.TIME, late)
        while table.is_live and table.timing.lateness is Lateness.OVERDUE:
            cause = Cause(user, table.awaited, imposed=True)
            table.apply_default(user)
            await commit(hall.ledger, table, cause)


async def rematch(hall: Hall, channel_id: int, game_id: int | None, user: int) -> Session:
    """The same again with the sides swapped. If the other player has asked already, it begins."""
    latest = await hall.look(channel_id)
    is_asked = latest.saved.status is Status.OPEN and latest.saved.challenger != user
    if is_asked and game_id is None:
        game_id = await games.id_before(hall.database, latest.saved)
    table = await hall.look(channel_id, game_id)
    if is_asked and await _is_rematch(hall, table, latest):
        return await hall.join(channel_id, latest.saved.id, user)
    table.own_sides(user)
    if table.is_live:
        raise Refused("Finish this game first.")
    if FORGOTTEN in table.saved.players.values():
        raise NoGame("Your opponent has left.")
    wish = await table.rematch(hall.database, user)
    return await hall.invite(replace(wish, posting=table.timing.posting))


async def _is_rematch(hall: Hall, old: Session, new: Session) -> bool:
    if old.saved.is_unfinished or not old.sides_of(new.saved.challenger):
        return False
    wish, saved = await old.rematch(hall.database, new.saved.challenger), new.saved
    asked = saved.bundle.hash, saved.campaign is not None, new.timing.turn_seconds
    same_seats = wish.players.items() <= saved.players.items()
    return same_seats and asked == (wish.bundle.hash, bool(wish.series), wish.turn_seconds)
