"""Scheduled backups, and deleting the data of servers that the bot has left."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Collection

from calthbot.chat.settings import Settings
from calthbot.chat.timer import Timer
from calthbot.store import backups, erasure
from calthbot.store.database import Database

log = logging.getLogger(__name__)

_AFTER_A_FAILED_BACKUP = 3600


class Caretaker:
    def __init__(self, database: Database, settings: Settings, clock: Callable[[], float]) -> None:
        self._database, self._settings, self._clock = database, settings, clock
        self._sure = False
        self.timer = Timer(self._rounds, clock)

    async def note_servers(self, present: Collection[int]) -> None:
        async with self._database.transaction() as connection:
            await erasure.note_servers(connection, present, self._clock())
        self._sure = True
        await self._look_ahead()

    async def note_server(self, guild: int, present: bool) -> None:
        async with self._database.transaction() as connection:
            await erasure.note_server(connection, guild, present, self._clock())
        await self._look_ahead()

    async def _look_ahead(self) -> None:
        if due := await erasure.departures(self._database):
            log.warning("Servers that the bot has left, whose data will be deleted: %s", len(due))
            self.timer.set_by(min(due.values()))

    async def _rounds(self) -> float | None:
        times = [await self._back_up()] if self._settings.backup_hours else []
        for guild, due in (await erasure.departures(self._database)).items():
            if due > self._clock():
                times.append(due)
            # Only once Discord has said which servers the bot is in: it may have been invited back.
            elif self._sure:
                await erasure.erase_server(self._database, guild)
        return min(times, default=None)

    async def _back_up(self) -> float:
        """If one is due. Returns when the next is."""
        settings, now = self._settings, self._clock()
        folder, every = settings.backup_folder, 3600 * settings.backup_hours
        last = max(
            (at for at, _ in backups.listing(folder, backups.SCHEDULED) if at <= now), default=0
        )
        if now < last + every:
            return last + every
        try:
            await asyncio.to_thread(
                backups.take_scheduled, settings.database, folder, settings.backup_keep, now
            )
        except (OSError, sqlite3.Error) as error:
            cure = backups.advice(folder) if backups.is_damage(error) else ""
            log.error("The backup to %s failed: %s. %s", folder, error, cure)
            return now + min(every, _AFTER_A_FAILED_BACKUP)
        return now + every
