"""Sending the outbox: in order, at least once, and without hammering a dead channel."""

import asyncio
import json
import logging
from collections.abc import Callable
from weakref import WeakValueDictionary

import aiohttp
import discord
from discord.ext import tasks

from calthbot.chat.layout import Address, Shown, files_for, frame, view_for
from calthbot.present.posts import post_screen
from calthbot.store import codec, outbox
from calthbot.store.database import Database
from calthbot.table.mail import Letter, next_letter

log = logging.getLogger(__name__)

_RETRY_SECONDS, _LONGEST_WAIT, _IDLE_SECONDS = 30, 3600, 6 * 3600
_NETWORK = (discord.HTTPException, aiohttp.ClientError, OSError)
_DELAYED = "The game is saved, but Discord did not take the post. It will be sent again shortly."
_BARRED = (
    "The game is saved, but I cannot post here. Once I can view this channel, send messages and "
    "attach files, any command such as `/board` brings the posts up to date."
)


class Postman:
    def __init__(
        self, client: discord.Client, database: Database, clock: Callable[[], float]
    ) -> None:
        self._client, self._database, self._clock = client, database, clock
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._failed = False

    @tasks.loop(seconds=_RETRY_SECONDS)
    async def rounds(self) -> None:
        """Sends what a restart or a failure left behind."""
        self._failed = False
        try:
            waiting = await outbox.due_times(self._database)
            for channel_id, due_at in waiting.items():
                if due_at <= self._clock():
                    await self.deliver(channel_id)
            if not waiting and not self._failed:
                self.rounds.change_interval(seconds=_IDLE_SECONDS)
        except Exception:
            log.exception("The outbox could not be read")

    async def deliver(self, channel_id: int) -> str | None:
        """Send the channel's posts. If one fails, says what to tell the player."""
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            while letter := await next_letter(self._database, channel_id):
                try:
                    await self._send(letter)
                except Exception as error:
                    return await self._postpone(letter, error)
        return None

    async def forget(self, channel_id: int) -> None:
        """The channel's earlier posts are gone, so there are no buttons to remove."""
        await outbox.forget_latest(self._database, channel_id)

    async def _send(self, letter: Letter) -> None:
        row, post = letter.row, letter.post
        screen = post_screen(letter.content, post)
        channel = self._client.get_partial_messageable(row.channel_id)
        pinged = [discord.Object(post.ping)] if post.ping else []
        message = await channel.send(
            view=view_for(screen, Address(row.game_id)),
            files=await files_for(screen),
            nonce=f"{row.channel_id % 10**10}-{row.id}",
            allowed_mentions=discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=pinged
            ),
        )
        before = await outbox.latest(self._database, row.channel_id)
        shown = codec.dumps(codec.to_data(Shown.of(screen)))
        await outbox.sent(
            self._database, row, outbox.Latest(message.id, shown) if screen.footer else None
        )
        if before and before.message_id != message.id:
            await _remove_buttons(channel, before)

    async def _postpone(self, letter: Letter, error: Exception) -> str:
        """Discord bans addresses that keep getting 401, 403 or 429, so a refusal is not retried."""
        row = letter.row
        refused = isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)
        wait = min(_RETRY_SECONDS * 2 ** min(row.attempts, 10), _LONGEST_WAIT)
        await outbox.postpone(self._database, row, None if refused else self._clock() + wait)
        self._failed = True
        self.rounds.change_interval(seconds=_RETRY_SECONDS)
        if isinstance(error, _NETWORK):
            log.warning("A post for channel %s was not sent: %s", row.channel_id, error)
        else:
            log.error("A post for channel %s could not be made", row.channel_id, exc_info=error)
        return _BARRED if refused else _DELAYED


async def _remove_buttons(channel: discord.PartialMessageable, post: outbox.Latest) -> None:
    """Only tidiness: the buttons need no revision, so they do no harm if they stay."""
    try:
        await channel.get_partial_message(post.message_id).edit(
            view=frame(codec.from_data(Shown, json.loads(post.shown))),
            allowed_mentions=discord.AllowedMentions.none(),
        )
    except _NETWORK as error:
        log.info("An earlier post kept its buttons: %s", error)
