"""Loading a game, and storing what surrounds its moves: its start, settings, clock and notices."""

import logging
from collections.abc import Callable
from dataclasses import replace

from calthbot._released import Released
from calthbot.core.refusals import LeftOut, Refused
from calthbot.dice.stream import Stream, commitment, new_secret
from calthbot.present.notices import Call
from calthbot.present.public_posts import Occasion, Post
from calthbot.store import aids, games, history, people, proposals, timings
from calthbot.store.aids import Aid
from calthbot.store.database import Database, StorageTrouble
from calthbot.store.games import SavedGame, Status
from calthbot.store.people import Person
from calthbot.store.timings import Timing
from calthbot.store.transaction import Transaction
from calthbot.table import mail, pings, waits
from calthbot.table.motions import Proposed
from calthbot.table.onlooker import Onlooker
from calthbot.table.ruleset import Clock, ruleset_of
from calthbot.table.session import Session

log = logging.getLogger(__name__)


class Unreadable(Refused):
    def __init__(self) -> None:
        super().__init__(
            "This channel's saved game cannot be read: tell whoever hosts the bot. Its players or "
            "a moderator can close it with `/game close`."
        )


class OnHold(LeftOut, Unreadable):
    """A stored game of a kind that this bot does not play. It can be closed, unread."""

    def __init__(self) -> None:
        Refused.__init__(self, f"{LeftOut()} To free this channel instead, use `/game close`.")


class Ledger:
    commit, repair, new_table, usual_habits = Released(), Released(), Released(), Released()

    def __init__(
        self, database: Database, clock: Clock, wake: Callable[[float], None] = lambda at: None
    ) -> None:
        """`wake` is told of each time by which the timekeeper must look again."""
        self.database, self.clock, self.wake = database, clock, wake
        self.onlooker = Onlooker()

    async def load(self, saved: SavedGame) -> tuple[Session, bool]:
        """The game, and whether it is as it was left. This consults nobody and posts nothing."""
        if saved.kind not in self.database.kinds:
            raise OnHold
        ruleset = ruleset_of(self.database, saved.kind)
        try:
            timing = timings.from_text(saved.asides.timing)
            table, same = await ruleset.load(self.database, saved, timing, self.clock)
        except StorageTrouble:
            raise
        except Exception as error:
            # The error's own text may quote a hand.
            log.error("Game %s cannot be loaded: %s", saved.id, type(error).__name__)
            raise Unreadable from None
        if saved.asides.proposal:
            table.proposal = Proposed.read(saved.asides.proposal, ruleset)
        return table, same or not table.is_live

    async def create(self, connection: Transaction, table: Session, actor: int | None) -> None:
        """Store a new game and announce it: as a challenge, or with its briefing if it is live."""
        now, timing = self.clock(), table.timing
        saved = replace(table.saved, secret=new_secret(), snapshot=table.save(), result=None)
        saved = replace(saved, counter=0, revision=0, event_count=0, posted_count=0)
        saved = replace(saved, created_at=now, updated_at=now, asides=games.Asides())
        table.saved = replace(saved, id=await games.insert(connection, saved))
        table.timing = Timing(
            timing.pace,
            timing.turn_seconds,
            since=now,
            paused_until=timing.paused_until,
            posting=timing.posting,
        )
        if table.is_live:
            await self.announce_opening(connection, table, actor)
        else:
            await self.announce(connection, table, table.post(Occasion.CHALLENGE, actor))

    async def announce_opening(
        self, connection: Transaction, table: Session, actor: int | None
    ) -> None:
        for seat, user in table.saved.players.items():
            table.welcome(seat, await people.find(self.database, user), afresh=False)
        await self.store_orders(connection, table)
        await self._deal(connection, table)
        await self.begin_wait(connection, table, actor)
        post = replace(table.post(Occasion.OPENING, actor), dice=commitment(table.saved.secret))
        post = await self.in_good_hours(connection, table, post, of_a_turn=True)
        await mail.enqueue(connection, table.saved, post)

    async def _deal(self, connection: Transaction, table: Session) -> None:
        luck = Stream(table.saved.secret, table.saved.counter)
        if not (events := await table.unhurried(table.deal, luck)):
            return
        self.revise(table, Status.LIVE)
        saved = replace(table.saved, snapshot=table.save(), counter=luck.counter)
        table.saved = replace(saved, event_count=len(events), posted_count=len(events))
        await games.update(connection, table.saved)
        await history.add(connection, table.saved, events, luck.results, (), None)

    def revise(self, table: Session, status: Status) -> None:
        saved = table.saved
        table.saved = replace(
            saved, status=status, revision=saved.revision + 1, updated_at=self.clock()
        )

    async def note_hint(self, table: Session) -> None:
        """So that it is not rated. `/hint` calls this, and so should any other way to advice."""
        async with self.database.transaction() as connection:
            await aids.note(connection, table.saved.id, Aid.HINT)

    async def store_orders(self, connection: Transaction, table: Session) -> None:
        for seat, text in table.changed_settings().items():
            await games.set_seat_orders(connection, table.saved.id, seat, text)

    async def begin_wait(self, connection: Transaction, table: Session, actor: int | None) -> None:
        user, *others = (table.is_social and table.awaited_people) or [0]
        person = await people.find(self.database, user) if user else Person()
        timing = replace(table.timing, others=tuple(others))
        table.timing = waits.begun(timing, user or None, actor, person, self.clock())
        await self.store_timing(connection, table, person)

    async def store_timing(
        self, connection: Transaction, table: Session, person: Person | None = None
    ) -> None:
        if (
            table.timing.deadline
            and table.waiting
            and not table.rivals(table.team_of(table.waiting))
        ):
            table.timing = replace(table.timing, deadline=None)  # Nobody could claim it.
        call = await self.next_call(table.timing, person)
        await self.look_again(connection, table, call[0] if call else None)

    async def next_call(self, timing: Timing, first: Person | None) -> tuple[float, Call] | None:
        """After the first person's ping, a team is nudged as soon as any of its people wants."""
        first = first or await people.find(self.database, timing.waiting_for or 0)
        mates = [await people.find(self.database, u) for u in timing.others if timing.pinged_at]
        calls = (waits.next_call(timing, person, self.clock()) for person in (first, *mates))
        return min(filter(None, calls), default=None)

    async def look_again(self, connection: Transaction, table: Session, at: float | None) -> None:
        """Store the timing, to be looked at then, or sooner if a held ping falls due."""
        timing, now = table.timing, self.clock()
        held = await pings.due_times(self.database, timing, now)
        due = min([*held.values(), *([] if at is None else [at])], default=None)
        await timings.put(connection, table.saved.id, timing, due)
        if due is not None:
            soonest = min(due, waits.next_beat(timing.turn_seconds, now))
            connection.afterwards.append(lambda: self.wake(soonest))

    async def announce(
        self, connection: Transaction, table: Session, post: Post, channel: int = 0
    ) -> None:
        """Post something that changes no position, in the game's channel or else in this one."""
        post = replace(post, notice=await clear_proposal(connection, table, post.notice))
        post = await self.in_good_hours(connection, table, post, channel)
        place = replace(table.saved, channel_id=channel or table.saved.channel_id)
        await mail.enqueue(connection, place, replace(post, timing=table.shown_timing))

    async def in_good_hours(
        self,
        connection: Transaction,
        table: Session,
        post: Post,
        channel: int = 0,
        of_a_turn: bool = False,
    ) -> Post:
        """A turn's ping for the first who is awaited has been timed already, by `waits`."""
        timed = table.timing.waiting_for if of_a_turn else None
        if of_a_turn and set(post.pinged) <= {timed}:
            return post
        post = await pings.hold_back(self.database, table, post, channel, timed)
        await self.store_timing(connection, table)
        return post


async def clear_proposal(
    connection: Transaction, table: Session, notice: str, anyway: bool = False
) -> str:
    """Deletes a proposal that has been answered or has lapsed. If it lapsed, the notice says so."""
    if not table.saved.asides.proposal or (table.open_proposal and not anyway):
        return notice
    await proposals.drop(connection, table.saved.id)
    lapsed, table.proposal = table.proposal, None
    if lapsed and table.is_live:
        return f"{notice}\nThe proposed {lapsed.motion.name} has lapsed.".strip()
    return notice
