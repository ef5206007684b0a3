"""Making the calls that have fallen due: held-back pings, nudges, warnings and time-outs."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.present.notices import Call, call_text
from calthbot.present.public_posts import Occasion
from calthbot.store import games, left_out, outbox, people, timings
from calthbot.store.database import StorageTrouble
from calthbot.store.people import Person
from calthbot.store.timings import Lateness
from calthbot.store.transaction import Transaction
from calthbot.table import commit, hours, mail, pings, waits
from calthbot.table.hall import Hall
from calthbot.table.session import Ending, Session

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, hall: Hall, posted_elsewhere: Callable[[], None] = lambda: None) -> None:
        """`posted_elsewhere` is told when there is a post for a channel that a game has left."""
        self._hall, self._database, self._clock = hall, hall.database, hall.ledger.clock
        self._posted_elsewhere = posted_elsewhere

    async def open(self) -> None:
        """The bot is back in service. The time that it was away is charged to nobody."""
        async with self._database.transaction() as connection:
            await timings.forgive_downtime(connection, self._clock())
            await left_out.hold_clocks(self._database, connection, self._clock())

    async def beat(self) -> None:
        async with self._database.transaction() as connection:
            await timings.beat(connection, self._clock())

    async def due(self) -> list[tuple[int, int]]:
        await self.beat()
        return await timings.due(self._database, self._clock())

    async def next_look(self) -> float | None:
        due, shortest = await timings.next_due(self._database)
        return due and min(due, waits.next_beat(shortest, self._clock()))

    async def call(self, game_id: int, channel_id: int) -> bool:
        """Returns whether there is now a post to send."""
        try:
            async with self._hall.at(channel_id, game_id) as table:
                return await self._call(table)
        except StorageTrouble:
            raise
        except Exception as error:
            saved = await games.by_id(self._database, game_id)
            if saved and saved.channel_id != channel_id:
                return False  # It has just been moved, and is still due.
            log.warning("Game %s gets no more reminders: %s", game_id, type(error).__name__)
            async with self._database.transaction() as connection:
                await timings.shelve(connection, game_id)
            return False

    async def heard_late(self, game_id: int, channel_id: int) -> None:
        """A post that was held up has arrived, so the turn's time starts now."""
        with suppress(Refused):
            async with self._hall.at(channel_id, game_id) as table:
                if table.timing.waiting_for and table.timing.lateness is not Lateness.OVERDUE:
                    table.timing = waits.wound(table.timing, self._clock())
                    async with self._database.transaction() as connection:
                        await self._hall.ledger.store_timing(connection, table)

    async def set_person(self, user: int, person: Person) -> None:
        now = self._clock()
        async with self._database.transaction() as connection:
            await people.put(connection, user, person)
            await people.set_digest(connection, user, hours.next_digest(person, now))
            await timings.look_again(connection, user, now)
        self._hall.ledger.wake(now)

    async def _call(self, table: Session) -> bool:
        ledger = self._hall.ledger
        person = await people.find(self._database, table.timing.waiting_for or 0)
        due, now = await ledger.next_call(table.timing, person), self._clock()
        stranded = await outbox.is_held_up(self._database, table.saved.channel_id)
        is_late = due and due[0] <= now and due[1] is Call.TIME_UP and not stranded
        if is_late and await ledger.onlooker.is_strict(table.saved.id):
            await commit.end(ledger, table, None, Ending.TIME, table.team_of(table.waiting))
            return True
        async with self._database.transaction() as connection:
            released = await self._release(connection, table, now)
            if due is None or due[0] > now or table.waiting is None:
                await ledger.store_timing(connection, table, person)
            elif stranded:
                # Nobody can see the game, so nobody is nudged or charged for the time.
                table.timing = waits.wound(table.timing, now)
                await ledger.look_again(connection, table, waits.look_again_at(table.timing, now))
            else:
                call, rivals = due[1], table.rivals(table.team_of(table.waiting)) or [0]
                table.timing = waits.called(table.timing, call, now)
                over = call is Call.TIME_UP
                post = replace(
                    table.post(Occasion.TIME_UP if over else Occasion.CALL),
                    notice=call_text(call, table.shown_timing, rivals[0]),
                ).pinging(rivals if over else await self._called(table, call, now))
                await ledger.announce(connection, table, post)
                return True
        return released

    async def _called(self, table: Session, call: Call, now: float) -> list[int]:
        """Team-mates have had their own first ping, and are nudged only if they allow it now."""
        users = list(table.timing.awaited)
        if call is Call.NUDGE and table.timing.others:
            team = {user: await people.find(self._database, user) for user in users}
            return [u for u, p in team.items() if p.nudge_hours and hours.is_awake(p, now)]
        return users[:1] if call is Call.PING else users

    async def _release(self, connection: Transaction, table: Session, now: float) -> bool:
        """Post the held pings that are due and still news. Returns whether there were any."""
        times, any_posted = await pings.due_times(self._database, table.timing, now), False
        table.timing = replace(table.timing, held=tuple(h for h in times if times[h] > now))
        for held in times:
            if times[held] <= now and (post := pings.late_post(table, held)):
                place = replace(table.saved, channel_id=held.channel or table.saved.channel_id)
                await mail.enqueue(connection, place, post)
                any_posted = True
                if held.channel:
                    connection.afterwards.append(self._posted_elsewhere)
        return any_posted
