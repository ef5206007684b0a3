"""Sending reminders, clock warnings and digests as they fall due."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from calthbot.chat.layout import Address, classic
from calthbot.chat.postman import NETWORK, Postman
from calthbot.chat.timer import Timer, paced
from calthbot.core.screen import Screen
from calthbot.present.lists import digest_text
from calthbot.store import listings, people
from calthbot.store.database import Database, StorageTrouble
from calthbot.table.timekeeper import Timekeeper

log = logging.getLogger(__name__)


class Alarm:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        keeper: Timekeeper,
        postman: Postman,
        clock: Callable[[], float],
    ) -> None:
        self._client, self._database, self._clock = client, database, clock
        self._keeper, self._postman = keeper, postman
        self.timer = Timer(self._ring, clock)
        self._digests: set[asyncio.Task[None]] = set()
        self._is_wanted = False

    async def start(self) -> None:
        self._is_wanted = True
        if not self.timer.is_on:
            try:
                await self._keeper.open()
            except StorageTrouble as trouble:
                log.warning("The clocks were not given back the downtime: %s", trouble)
            if self._is_wanted:  # It may have been stopped during that wait.
                self.timer.start()

    async def stop(self) -> None:
        """Nobody's clock runs until the next start."""
        self._is_wanted = False
        if self.timer.is_on:
            self.timer.stop()
            with suppress(StorageTrouble):
                await self._keeper.beat()

    async def check(self) -> None:
        """Write a heartbeat. If saving has been failing, nobody could move since the last one."""
        failed, self._database.has_failed = self._database.has_failed, False
        await (self._keeper.open() if failed else self._keeper.beat())

    async def _ring(self) -> float | None:
        if self._database.has_failed:
            await self.check()
        async for game, channel in paced(await self._keeper.due()):
            if await self._keeper.call(game, channel):
                self._postman.dispatch(channel)
        async for user in paced(await people.digests_due(self._database, self._clock())):
            await self._start_digest(user)
        return await self._keeper.next_look()

    async def _start_digest(self, user: int) -> None:
        """Only on days when a game is waiting."""
        await self._keeper.set_person(user, await people.find(self._database, user))
        found = await listings.of_person(self._database, user)
        if waiting := [game for game in found if game.waits_for(user) and not game.is_solo]:
            task = asyncio.create_task(self._send(user, digest_text(waiting, user, self._clock())))
            self._digests.add(task)
            task.add_done_callback(self._digests.discard)

    async def _send(self, user: int, digest: str) -> None:
        """Closed direct messages switch it off."""
        try:
            channel = await self._client.create_dm(discord.Object(user))
            await channel.send(
                **classic(Screen(digest), Address()),
                allowed_mentions=discord.AllowedMentions.none(),
            )
        except (discord.Forbidden, discord.NotFound):
            with suppress(StorageTrouble):
                person = await people.find(self._database, user)
                await self._keeper.set_person(user, replace(person, digest=None))
        except NETWORK as error:
            log.warning("A digest was not sent: %s", error)
