"""Committing a change to a game: advance, persist, and if it is over, finish."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from calthbot.core.people import Seat, Team
from calthbot.dice.stream import Stream
from calthbot.present.public_posts import Occasion, Post
from calthbot.store import games, history
from calthbot.store.games import Status
from calthbot.store.history import Turn
from calthbot.store.transaction import Transaction
from calthbot.table import mail, waits
from calthbot.table.ledger import Ledger, clear_proposal
from calthbot.table.session import Ending, Progress, Session

log = logging.getLogger(__name__)

_ACTIONS_A_POST = 4


@dataclass(frozen=True, slots=True)
class Cause:
    """Why a game is being changed. Make it before the change."""

    actor: int | None
    awaited: tuple[Seat, ...]
    notice: str = ""
    """Heads the post."""
    is_move: bool = False
    """A move is posted only if it is news. Anything else always is."""
    imposed: bool = False
    """It is played for someone who has run out of time."""
    same_wait: bool = False
    """The clock and reminders run on, if the same seats are still awaited."""
    undoing: Turn | None = None
    settles: bool = False
    """No proposal outlasts it."""


async def commit(
    ledger: Ledger,
    table: Session,
    cause: Cause,
    occasion: Occasion = Occasion.ACTION,
    abandon: bool = False,
) -> list[Any]:
    """All of it is stored in one transaction. Returns the public events of the action so far."""
    before, stream = table.saved, Stream(table.saved.secret, table.saved.counter)
    progress = await _advance(table, cause, stream)
    earlier = []
    if (unposted := before.event_count - before.posted_count) > 0:
        earlier = (await history.events(ledger.database, before.id, before.posted_count))[:unposted]
    public = [table.ruleset.public(event) for event in (*earlier, *progress.events)]
    over = Status.ABANDONED if abandon else Status.OVER
    ledger.revise(table, over if table.is_over else Status.LIVE)
    is_news = progress.is_whole and any(map(table.ruleset.is_news, public))
    posting = is_news or table.awaited != cause.awaited or not cause.is_move
    count = before.event_count + len(progress.events)
    table.saved = replace(
        table.saved,
        snapshot=table.save(),
        counter=stream.counter,
        event_count=count,
        posted_count=count if posting else before.posted_count,
        result=table.result,
    )
    async with ledger.database.transaction() as connection:
        if occasion is Occasion.REPAIRED:
            await history.cut_back(connection, before.id, before.event_count)
        await _persist(ledger, connection, table, cause, progress, stream)
        if posting:
            notice = await clear_proposal(connection, table, cause.notice, cause.settles)
            last = await _next_wait(ledger, connection, table, cause, progress, occasion)
            if table.is_over:
                last = await _last_post(ledger, table, last, progress.events)
            for number, post in enumerate(_posts(table, last, public, progress.turns)):
                await mail.enqueue(
                    connection, table.saved, replace(post, notice="" if number else notice)
                )
        elif progress.turns and table.timing.lateness and table.is_mid_action:
            # They have given their order, and need only answer a question about it.
            table.timing = waits.wound(table.timing, ledger.clock())
            await ledger.store_timing(connection, table)
        if table.is_over:
            await _finish(ledger, connection, table, cause)
    return public


async def end(
    ledger: Ledger,
    table: Session,
    actor: int,
    ending: Ending,
    loser: Team | None = None,
    notice: str = "",
    abandon: bool = False,
) -> None:
    """By other means than its rules. Closing a game abandons its campaign."""
    cause = Cause(actor, table.awaited, notice)
    table.end(ending, loser)
    await commit(ledger, table, cause, abandon=abandon or ending is Ending.CLOSED)


async def repair(ledger: Ledger, table: Session) -> None:
    """Store a half-finished step as today's rules replayed it, and tell the players."""
    count = table.saved.event_count - table.repair()
    posted = min(table.saved.posted_count, count)
    table.saved = replace(table.saved, event_count=count, posted_count=posted)
    await commit(ledger, table, Cause(None, table.awaited), Occasion.REPAIRED)


async def _advance(table: Session, cause: Cause, stream: Stream) -> Progress:
    progress = (
        await asyncio.to_thread(table.advance, stream) if table.is_slow else table.advance(stream)
    )
    if not (progress.ends_a_wait and progress.turns):
        return progress
    first, *rest = progress.turns
    timing = replace(table.timing, waiting_for=None, others=(), seen={}, held=())
    before = replace(first.before, timing=timing, imposed=cause.imposed, at=table.clock())
    return replace(progress, turns=[replace(first, before=before), *rest])


async def _persist(
    ledger: Ledger,
    connection: Transaction,
    table: Session,
    cause: Cause,
    progress: Progress,
    stream: Stream,
) -> None:
    saved = table.saved
    await games.update(connection, saved)
    if cause.undoing:
        await history.take_back(connection, saved.id, cause.undoing)
    await history.add(
        connection, saved, progress.events, stream.results, progress.turns, progress.visitor
    )
    await ledger.store_orders(connection, table)


async def _finish(ledger: Ledger, connection: Transaction, table: Session, cause: Cause) -> None:
    """Every ending comes here, in the transaction of the change that caused it."""
    if table.saved.status is Status.OVER and (sequel := await table.sequel(ledger.database)):
        await ledger.create(connection, sequel, cause.actor)


async def _next_wait(
    ledger: Ledger,
    connection: Transaction,
    table: Session,
    cause: Cause,
    progress: Progress,
    occasion: Occasion,
) -> Post:
    """Sets the clock, and returns the post that says who is awaited."""
    goes_on = progress.same_turn or (cause.same_wait and table.awaited == cause.awaited)
    if not (goes_on and table.is_live):
        await ledger.begin_wait(connection, table, cause.actor)
        post = table.post(occasion, cause.actor)
        return await ledger.in_good_hours(connection, table, post, of_a_turn=table.is_live)
    if table.timing.waiting_for:
        table.timing = waits.going_on(table.timing, table.people(table.awaited), ledger.clock())
    await ledger.store_timing(connection, table)
    return table.post(occasion).pinging()


async def _last_post(ledger: Ledger, table: Session, post: Post, events: Sequence[Any]) -> Post:
    saved = table.saved
    winners = table.people(tuple(s for s in saved.players if table.team_of(s) == saved.result))
    post = replace(post, dice=saved.secret.hex(), game=saved.id, winners=tuple(winners))
    try:
        whole = [*await history.events(ledger.database, saved.id), *events]
    except (ValueError, LookupError):
        log.error("Game %s ends with no summary: its history cannot be read", saved.id)
        return post
    return replace(post, summary=table.summary(whole))


def _posts(
    table: Session, last: Post, events: Sequence[Any], turns: Sequence[Turn]
) -> Iterator[Post]:
    """Actions that ran back to back share posts, a few to a board. Only the last one pings."""
    first, start = table.saved.event_count - len(events), 0
    for turn in turns[_ACTIONS_A_POST::_ACTIONS_A_POST]:
        end = turn.first_event - first
        yield table.ruleset.post(
            occasion=Occasion.ACTION,
            position=table.seen(turn.before),
            players=last.players,
            events=tuple(events[start:end]),
        )
        start = end
    yield replace(last, events=tuple(events[start:]))
