"""A turn that team-mates share: whose older presses still stand, and how long a cover lasts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from calthbot.core.people import Seat
from calthbot.core.refusals import Refused, Stale
from calthbot.store import history
from calthbot.store.database import Database
from calthbot.store.timings import Stretch
from calthbot.table.seats import COVER
from calthbot.table.session import Session


def require_only_mates(table: Session, user: int, seen: int) -> None:
    """That nothing has happened since that revision but what team-mates did in this turn."""
    stretch, now = table.timing.stretch, table.saved.revision
    if not (stretch and stretch.has_only_mates(user, seen, now) and table.is_turn_of(user)):
        table.require_revision(seen)


async def require_same_meaning(
    database: Database, table: Session, user: int, seen: int, route: Sequence[str]
) -> None:
    """That a button made at that revision would do now just what it offered then."""
    id = table.saved.id
    if seen == table.saved.revision or not await history.has_events_after(database, id, seen):
        return
    turn = await history.turn_after(database, id, seen)
    try:
        then = turn and await table.unhurried(table.meaning, user, route, turn.before)
        is_same = then is not None and then == await table.unhurried(table.meaning, user, route)
    except (ValueError, LookupError, Refused):
        is_same = False
    if not is_same:
        raise Stale


def go_on(table: Session, movers: Iterable[int]) -> None:
    """The latest revision is part of the same turn. Only these players' buttons are spoiled."""
    stretch = (table.timing.stretch or Stretch()).extended(table.saved.revision, movers)
    table.timing = replace(table.timing, stretch=stretch)


def note_move(table: Session, user: int) -> list[int]:
    """They are at the table, so the computer no longer covers for them. Returns whose earlier
    choices the move spoils: theirs, and the computer's if it has lost a seat."""
    timing, players = table.timing, table.saved.players
    covered = tuple(seat for seat in timing.covered if players[seat] != user)
    table.timing = replace(timing, covered=covered, seen=timing.seen | {user: table.clock()})
    return [user] if covered == timing.covered else [user, COVER]


def end_cover(table: Session, was_awaited: Sequence[Seat]) -> None:
    """At a new wait. A question put to the other team in mid-action does not end the turn."""
    teams = set(map(table.team_of, table.timing.covered))
    was_theirs = not teams.isdisjoint(map(table.team_of, was_awaited))
    is_theirs = not teams.isdisjoint(map(table.team_of, table.awaited))
    if not (table.is_live and (table.is_mid_action or (is_theirs and not was_theirs))):
        table.timing = replace(table.timing, covered=())
