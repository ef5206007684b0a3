"""Sending the outbox: in order, at least once, and without hammering a dead channel."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

import aiohttp
import discord

from calthbot.chat.easel import Easel
from calthbot.chat.layout import Address, classic
from calthbot.chat.timer import Timer, paced
from calthbot.core.people import mention
from calthbot.core.screen import Screen
from calthbot.games.calth.present.screens.posts import STAND_IN, Occasion, post_screen
from calthbot.present.alerts import announced
from calthbot.store import outbox
from calthbot.store.database import Database, StorageTrouble
from calthbot.table.mail import open_letter

log = logging.getLogger(__name__)

NETWORK = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_RETRY_SECONDS, _LONGEST_WAIT = 30, 3600
_DELAYED = "The game is saved, but Discord did not take the post. It will be sent again shortly."
_BARRED = (
    "The game is saved, but I cannot post in <#{}>. Once I can view it, send messages and attach "
    "files there, `/game resume` brings the posts up to date."
)
_SHUT = (
    "The game is saved, but the thread <#{}> is archived or locked. Once someone who manages "
    "threads has opened it, `/game resume` brings the posts up to date."
)
_REFUSALS = {
    10003: "The game is saved, but its channel <#{}> has been deleted.",
    50083: _SHUT,
    160005: _SHUT,
    160006: "The game is saved, but the thread <#{}> cannot reopen, because this server has too "
    "many active threads. Once some are closed, `/game resume` brings the posts up to date.",
}
"""By Discord's error code, where the cause is not a permission."""
_OR_MOVE = " `/game move` brings the game to another channel."


class Postman:
    def __init__(
        self, client: discord.Client, database: Database, clock: Callable[[], float], easel: Easel
    ) -> None:
        self.easel = easel
        self._client, self._database, self._clock = client, database, clock
        self._sending: dict[int, asyncio.Task[str | None]] = {}
        self._wanted: set[int] = set()
        """Channels whose outbox may have more than their task has seen."""
        self.rounds = Timer(self._round, clock)
        self._unrecorded: dict[int, discord.Message] = {}
        """Sent, and still in the outbox because the database could not be written."""
        self.arrived_late: Callable[[int, int], Awaitable[None]] | None = None
        """Told the game and channel of a post that has been sent after failing."""
        self.practice = False
        """On the practice table, an open challenge offers the computer first."""

    async def _round(self) -> float | None:
        """Sends what a restart or a failure left behind."""
        times, now = await outbox.due_times(self._database), self._clock()
        async for channel_id in paced(id for id, at in times.items() if at <= now):
            self.dispatch(channel_id)
        return min((at for at in times.values() if at > now), default=None)

    async def deliver(self, channel_id: int) -> str | None:
        """Send the channel's posts. If one fails, says what to tell the player."""
        return await asyncio.shield(self.dispatch(channel_id))

    def dispatch(self, channel_id: int) -> asyncio.Task[str | None]:
        """`deliver` without the wait. A channel has one task, so it waits on no other."""
        self._wanted.add(channel_id)
        if channel_id not in self._sending:
            self._sending[channel_id] = asyncio.create_task(self._keep_sending(channel_id))
        return self._sending[channel_id]

    async def close(self, seconds: float) -> None:
        """What has not gone in that time goes after the next start."""
        self.rounds.stop()
        if self._sending:
            await asyncio.wait(self._sending.values(), timeout=seconds)
        for task in self._sending.values():
            task.cancel()

    async def _keep_sending(self, channel_id: int) -> str | None:
        try:
            while channel_id in self._wanted:
                self._wanted.remove(channel_id)
                if (row := await outbox.first(self._database, channel_id)) is None:
                    continue
                try:
                    await self._send_or_stand_in(row)
                except NETWORK as error:
                    return await self._postpone(row, error)
                if row.attempts and self.arrived_late:
                    await self.arrived_late(row.game_id, channel_id)
                if not row.is_last:
                    self._wanted.add(channel_id)
        except Exception as error:
            if isinstance(error, StorageTrouble):
                log.warning("The outbox cannot be used: %s", error)
            else:
                log.exception("The posts for channel %s could not be sent", channel_id)
            self.rounds.set_by(self._clock() + _RETRY_SECONDS)
        finally:
            self._wanted.discard(channel_id)
            del self._sending[channel_id]
        return None

    async def forget(self, channel_id: int) -> None:
        """The channel's earlier posts are gone, so there are no buttons to remove."""
        await outbox.forget_latest(self._database, channel_id)

    async def _send_or_stand_in(self, row: outbox.Waiting) -> None:
        """A post that can never be sent must not hold up the ones behind it."""
        ping, aside = None, False
        try:
            content, post = await open_letter(self._database, row)
            ping, aside = post.ping, post.occasion is Occasion.CALL
            screen = announced(content, post, post_screen(content, post, self.practice))
            files = await self.easel.files_for(screen)
        except StorageTrouble:
            raise
        except Exception:
            log.exception("A post for channel %s could not be made", row.channel_id)
        else:
            try:
                await self._send(row, screen, files, ping, aside)
                return
            except discord.HTTPException as error:
                if error.status not in (400, 413) or error.code in _REFUSALS:
                    raise
                log.warning("Discord refused a post for channel %s: %s", row.channel_id, error)
        stand_in = (
            replace(STAND_IN, text=f"{mention(ping)} · {STAND_IN.text}") if ping else STAND_IN
        )
        await self._send(row, stand_in, [], ping, aside)

    async def _send(
        self,
        row: outbox.Waiting,
        screen: Screen,
        files: list[discord.File],
        ping: int | None,
        aside: bool,
    ) -> None:
        """A post that is an `aside` leaves the one before it with its buttons."""
        channel = self._client.get_partial_messageable(row.channel_id)
        pinged = [discord.Object(ping)] if ping else []
        message = self._unrecorded[row.id] = self._unrecorded.get(row.id) or await channel.send(
            **classic(screen, Address(row.game_id)),
            files=files,
            nonce=f"{row.channel_id % 10**10}-{row.id}",
            allowed_mentions=discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=pinged
            ),
        )
        before = row.latest
        latest = before if aside else message.id if screen.footer else None
        await outbox.sent(self._database, row, latest)
        del self._unrecorded[row.id]
        if before and before != latest and row.latest_is_classic:
            await self._remove_buttons(channel, before)

    async def _remove_buttons(self, channel: discord.PartialMessageable, id: int) -> None:
        """Only tidiness: the buttons need no revision, so they do no harm if they stay."""
        try:
            await channel.get_partial_message(id).edit(
                view=None, allowed_mentions=discord.AllowedMentions.none()
            )
        except discord.NotFound:
            pass
        except NETWORK as error:
            log.warning("An earlier post kept its buttons: %s", error)

    async def _postpone(self, row: outbox.Waiting, error: Exception) -> str:
        """Discord bans addresses that keep getting 401, 403 or 429, so a refusal is not retried."""
        refused = isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)
        wait = min(_RETRY_SECONDS * 2 ** min(row.attempts, 10), _LONGEST_WAIT)
        wait = max(wait, error.retry_after) if isinstance(error, discord.RateLimited) else wait
        await outbox.postpone(self._database, row, None if refused else self._clock() + wait)
        if not refused:
            self.rounds.set_by(self._clock() + wait)
        log.warning("A post for channel %s was not sent: %s", row.channel_id, error)
        if isinstance(error, discord.HTTPException) and refused:
            return _REFUSALS.get(error.code, _BARRED).format(row.channel_id) + _OR_MOVE
        return _DELAYED
