"""Sending reminders, clock warnings and digests as they fall due."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from calthbot.chat.layout import Address, classic
from calthbot.chat.postman import NETWORK, Postman
from calthbot.chat.timer import Timer
from calthbot.present.lists import digest_text
from calthbot.present.screen import Screen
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

    async def start(self) -> None:
        if not self.timer.is_on:
            try:
                await self._keeper.open()
            except StorageTrouble as trouble:
                log.warning("The clocks were not given back the downtime: %s", trouble)
            self.timer.start()

    async def stop(self) -> None:
        """Nobody's clock runs until the next start."""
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
        for game, channel in await self._keeper.due():
            if await self._keeper.call(game, channel):
                await self._postman.deliver(channel)
        for user in await people.digests_due(self._database, self._clock()):
            await self._send_digest(user)
        return await self._keeper.next_look()

    async def _send_digest(self, user: int) -> None:
        """Only on days when a game is waiting. Closed direct messages switch it off."""
        person = await people.find(self._database, user)
        await self._keeper.set_person(user, person)
        found = await listings.of_person(self._database, user)
        waiting = [game for game in found if game.waits_for(user) and not game.is_solo]
        if not waiting:
            return
        text = digest_text(waiting, user, self._clock())
        try:
            channel = await self._client.create_dm(discord.Object(user))
            await channel.send(
                **classic(Screen(text), Address()),
                allowed_mentions=discord.AllowedMentions.none(),
            )
        except (discord.Forbidden, discord.NotFound):
            await self._keeper.set_person(user, replace(person, digest=None))
        except NETWORK as error:
            log.warning("A digest was not sent: %s", error)
