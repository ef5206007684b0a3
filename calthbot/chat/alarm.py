"""One timer, set for the next reminder, clock or digest that falls due."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from math import inf

import discord

from calthbot.chat.layout import Address, view_for
from calthbot.chat.postman import NETWORK, Postman
from calthbot.present.lists import games_text
from calthbot.present.screen import Screen
from calthbot.store import listings, people
from calthbot.store.database import Database
from calthbot.table.timekeeper import Timekeeper

log = logging.getLogger(__name__)

_SOONEST, _AFTER_TROUBLE = 1, 60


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
        self._timer: asyncio.TimerHandle | None = None
        self._ringing: asyncio.Task[None] | None = None
        self._at, self._on = inf, False

    async def start(self) -> None:
        if not self._on:
            self._on = True
            await self._keeper.open()
            self.set_by(await self._keeper.next_look() or inf)

    async def stop(self) -> None:
        """Nobody's clock runs until the next start."""
        was_on, self._on, self._at = self._on, False, inf
        for pending in (self._timer, self._ringing):
            if pending:
                pending.cancel()
        self._timer = self._ringing = None
        if was_on:
            await self._keeper.beat()

    def set_by(self, at: float) -> None:
        if not self._on or at >= self._at:
            return
        self._at = at
        if self._timer:
            self._timer.cancel()
        if self._ringing is None:
            delay = max(_SOONEST, at - self._clock())
            self._timer = asyncio.get_running_loop().call_later(delay, self._wake)

    def _wake(self) -> None:
        self._at, self._timer = inf, None
        self._ringing = asyncio.create_task(self._ring())

    async def _ring(self) -> None:
        try:
            for game, channel in await self._keeper.due():
                await self._keeper.call(game, channel)
                await self._postman.deliver(channel)
            for user in await people.digests_due(self._database, self._clock()):
                await self._send_digest(user)
            again = await self._keeper.next_look() or inf
        except Exception:
            log.exception("The reminders could not be sent")
            again = self._clock() + _AFTER_TROUBLE
        again, self._at, self._ringing = min(again, self._at), inf, None
        self.set_by(again)

    async def _send_digest(self, user: int) -> None:
        """Only on days when a game is waiting. Closed direct messages switch it off."""
        person = await people.find(self._database, user)
        await self._keeper.set_person(user, person)
        waiting = [
            game for game in await listings.of_person(self._database, user) if game.waits_for(user)
        ]
        if not waiting:
            return
        text = f"{games_text(waiting, user)}\n-# `/reminders digest:off` stops these."
        try:
            channel = await self._client.create_dm(discord.Object(user))
            await channel.send(
                view=view_for(Screen(text), Address()),
                allowed_mentions=discord.AllowedMentions.none(),
            )
        except (discord.Forbidden, discord.NotFound):
            await self._keeper.set_person(user, replace(person, digest=None))
        except NETWORK as error:
            log.warning("A digest was not sent: %s", error)
