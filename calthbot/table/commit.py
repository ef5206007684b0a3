"""Committing a change to a game: advance, persist, and if it is over, finish."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from calthbot.core.people import Seat, Team, level_of
from calthbot.dice.stream import Stream
from calthbot.present.public_posts import Occasion, Post
from calthbot.store import aids, games, history, outbox
from calthbot.store.aids import Aid
from calthbot.store.games import Status
from calthbot.store.history import Turn
from calthbot.store.timings import Posting
from calthbot.store.transaction import Transaction
from calthbot.table import mail, team_turns, waits
from calthbot.table.ledger import Ledger, clear_proposal
from calthbot.table.session import Ending, Progress, Session

log = logging.getLogger(__name__)

_FOR_THE_COMPUTER, _FOR_A_PERSON = 20, 120
"""How many seconds a post waits for the next action to join it."""
_MOST_EVENTS = 800
"""A post with more is not held, since each action that joins it stores it all again."""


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
    more_to_come: bool = False
    """The computer is finishing the game for this person, so its moves share a post."""
    aid: Aid | None = None
    """It keeps the game from being rated."""
    ending: Ending | None = None
    reseated: tuple[int, ...] = ()
    """Whose seats it changes, so that their open panels are stale."""


async def commit(
    ledger: Ledger,
    table: Session,
    cause: Cause,
    occasion: Occasion = Occasion.ACTION,
    abandon: bool = False,
) -> list[Any]:
    """All of it is stored in one transaction. Returns the public events of the action so far."""
    change = _Change(ledger, table, cause, occasion)
    await change.advance(Status.ABANDONED if abandon else Status.OVER)
    async with ledger.database.transaction() as connection:
        await change.persist(connection)
        if table.is_over:
            await _finish(ledger, connection, table, cause, change.progress)
    return change.public


async def end(
    ledger: Ledger,
    table: Session,
    actor: int | None,
    ending: Ending,
    loser: Team | None = None,
    notice: str = "",
    abandon: bool = False,
) -> None:
    """By other means than its rules. Closing a game abandons its campaign."""
    cause = Cause(actor, table.awaited, notice, ending=ending)
    table.end(ending, loser)
    await commit(ledger, table, cause, abandon=abandon or ending is Ending.CLOSED)


async def repair(ledger: Ledger, table: Session) -> None:
    """Store a half-finished step as today's rules replayed it, and tell the players."""
    count = table.saved.event_count - table.repair()
    posted = min(table.saved.posted_count, count)
    table.saved = replace(table.saved, event_count=count, posted_count=posted)
    await commit(ledger, table, Cause(None, table.awaited), Occasion.REPAIRED)


class _Change:
    def __init__(self, ledger: Ledger, table: Session, cause: Cause, occasion: Occasion) -> None:
        self.ledger, self.table, self.cause, self.occasion = ledger, table, cause, occasion
        self.old, self.stream = table.saved, Stream(table.saved.secret, table.saved.counter)

    async def advance(self, if_over: Status) -> None:
        """Plays on, and works out the game's next row. It writes nothing."""
        table, cause, old, play = self.table, self.cause, self.old, self.table.advance
        made = await asyncio.to_thread(play, self.stream) if table.is_slow else play(self.stream)
        if made.ends_a_wait and made.turns:
            first, *rest = made.turns
            timing = replace(table.timing, waiting_for=None, others=(), seen={}, held=())
            timing = replace(timing, stretch=None)
            before = replace(first.before, timing=timing, imposed=cause.imposed, at=table.clock())
            made = replace(made, turns=[replace(first, before=before), *rest])
        self.progress, earlier = made, []
        if (unposted := old.event_count - old.posted_count) > 0:
            earlier = await history.events(self.ledger.database, old.id, old.posted_count)
        self.public = [table.ruleset.public(e) for e in (*earlier[:unposted], *made.events)]
        self.ledger.revise(table, if_over if table.is_over else Status.LIVE)
        is_news = made.is_whole and any(map(table.ruleset.is_news, self.public))
        self.posting = is_news or table.awaited != cause.awaited or not cause.is_move
        count = old.event_count + len(made.events)
        posted = count if self.posting else old.posted_count
        row = replace(table.saved, snapshot=table.save(), counter=self.stream.counter)
        table.saved = replace(row, event_count=count, posted_count=posted, result=table.result)
        is_same_wait = cause.same_wait and table.awaited == cause.awaited
        self.goes_on = table.is_live and (made.same_turn or is_same_wait)
        if table.has_teams:
            self._follow_the_turn()

    def _follow_the_turn(self) -> None:
        table, cause = self.table, self.cause
        movers = team_turns.note_move(table, cause.actor) if cause.actor and cause.is_move else []
        if self.posting and not self.goes_on:
            team_turns.end_cover(table, cause.awaited)
        if self.goes_on and not (cause.undoing or cause.imposed):
            team_turns.go_on(table, [*movers, *cause.reseated])

    async def persist(self, connection: Transaction) -> None:
        ledger, table, cause, made = self.ledger, self.table, self.cause, self.progress
        saved, dice = table.saved, self.stream.results
        await games.update(connection, saved)
        if self.occasion is Occasion.REPAIRED:
            await history.cut_back(connection, saved.id, self.old.event_count)
        if cause.aid:
            await aids.note(connection, saved.id, cause.aid)
        if cause.undoing:
            await history.take_back(connection, saved.id, cause.undoing)
        # Whoever the computer covers for has yet to see this turn, so their recap keeps it.
        is_cover = level_of(cause.actor) and saved.players.get(made.visitor) != cause.actor
        visitor = None if is_cover else made.visitor
        await history.add(connection, saved, made.events, dice, made.turns, visitor)
        await ledger.store_orders(connection, table)
        if self.posting:
            notice = await clear_proposal(connection, table, cause.notice, cause.settles)
            last = await self._next_wait(connection)
            last = await _last_post(ledger, table, last, made.events) if table.is_over else last
            await self._post(connection, replace(last, notice=notice))
        elif table.has_teams:
            await ledger.store_timing(connection, table)
        elif made.turns and table.timing.lateness and table.is_mid_action:
            # They have given their order, and need only answer a question about it.
            table.timing = waits.wound(table.timing, ledger.clock())
            await ledger.store_timing(connection, table)

    async def _post(self, connection: Transaction, last: Post) -> None:
        """A held post is in the outbox like any other, so it is sent whatever happens next."""
        ledger, table, cause = self.ledger, self.table, self.cause
        now, events = ledger.clock(), tuple(self.public)
        held = cause.is_move and await mail.take_held(ledger.database, connection, table.saved, now)
        if held:
            notice = f"{held.notice}\n{last.notice}".strip()
            last, events = replace(last, notice=notice), (*held.events, *events)
        if table.timing.posting is Posting.EACH and not (held or table.is_unopposed):
            *earlier, last = _one_each(table, last, events, self.progress.turns)
            for post in earlier:
                await mail.enqueue(connection, table.saved, post)
        else:
            last = replace(last, events=events)
        seconds = self._hold(last)
        await mail.enqueue(connection, table.saved, last, seconds and now + seconds)

    def _hold(self, post: Post) -> int:
        """For how long. Only public facts decide: who is awaited, and what was played."""
        table, cause = self.table, self.cause
        if not table.is_live or post.pinged or post.occasion is not Occasion.ACTION:
            return 0
        if len(post.events) > _MOST_EVENTS:
            return 0
        is_shared = table.timing.posting is Posting.SHARED
        computer_goes_on = self.goes_on and level_of(cause.actor) and table.awaited_computer
        if cause.more_to_come or computer_goes_on or not table.awaited_people:
            return _FOR_THE_COMPUTER if is_shared or table.is_unopposed else 0
        leads_on = self.progress.leads_on and (self.goes_on or table.awaited == cause.awaited)
        return _FOR_A_PERSON if is_shared and leads_on else 0

    async def _next_wait(self, connection: Transaction) -> Post:
        """Sets the clock, and returns the post that says who is awaited."""
        ledger, table, cause = self.ledger, self.table, self.cause
        people = table.awaited_people if table.is_social else []
        # A turn that had come down to the computer's seats may want a person again.
        if not self.goes_on or (table.has_teams and people and not table.timing.waiting_for):
            await ledger.begin_wait(connection, table, cause.actor)
            post = table.post(self.occasion, cause.actor)
            return await ledger.in_good_hours(connection, table, post, of_a_turn=table.is_live)
        if table.timing.waiting_for:
            table.timing = waits.going_on(table.timing, people, ledger.clock())
        await ledger.store_timing(connection, table)
        return table.post(self.occasion).pinging()


async def _finish(
    ledger: Ledger, connection: Transaction, table: Session, cause: Cause, last: Progress
) -> None:
    """Every ending comes here, in the transaction of the change that caused it."""
    if footnote := await ledger.onlooker.ended(connection, table, cause.ending, last):
        await outbox.add_footnote(connection, table.saved, footnote)
    if table.saved.status is Status.OVER and (sequel := await table.sequel(ledger.database)):
        await ledger.create(connection, sequel, cause.actor)


async def _last_post(ledger: Ledger, table: Session, post: Post, events: Sequence[Any]) -> Post:
    saved = table.saved
    winners = table.people_of(saved.result)
    post = replace(post, dice=saved.secret.hex(), game=saved.id, winners=tuple(winners))
    try:
        whole = [*await history.events(ledger.database, saved.id), *events]
    except (ValueError, LookupError):
        log.error("Game %s ends with no summary: its history cannot be read", saved.id)
        return post
    return replace(post, summary=table.summary(whole))


def _one_each(
    table: Session, last: Post, events: Sequence[Any], turns: Sequence[Turn]
) -> Iterator[Post]:
    """A post for each action. The first has the notice, and only the last pings."""
    first, start = table.saved.event_count - len(events), 0
    for turn in turns[1:]:
        end = turn.first_event - first
        yield table.ruleset.post(
            occasion=Occasion.ACTION,
            position=table.seen(turn.before),
            players=last.players,
            events=tuple(events[start:end]),
            notice=last.notice,
        )
        start, last = end, replace(last, notice="")
    yield replace(last, events=tuple(events[start:]))
