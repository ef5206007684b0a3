"""Sending the outbox: in order, at least once, and without hammering a dead channel."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord
from cachetools import TTLCache

from calthbot.chat.easel import Easel
from calthbot.chat.layout import Address, classic
from calthbot.chat.timer import Timer, paced
from calthbot.core.screen import Screen
from calthbot.present.public_posts import Occasion, Post, announced, stand_in
from calthbot.store import outbox
from calthbot.store.database import Database, StorageTrouble
from calthbot.table import mail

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
        self,
        client: discord.Client,
        database: Database,
        clock: Callable[[], float],
        easel: Easel,
        arrived_late: Callable[[int, int], Awaitable[None]] | None = None,
    ) -> None:
        """`arrived_late` is told the game and channel of a post that is sent after failing."""
        self.easel = easel
        self._client, self._database, self._clock = client, database, clock
        self._sending: dict[int, asyncio.Task[str | None]] = {}
        self._wanted: set[int] = set()
        """Channels whose outbox may have more than their task has seen."""
        self._holding: set[int] = set()
        """Channels whose last post is waiting for another action to join it."""
        self._closing = False
        self.rounds = Timer(self._round, clock)
        self._unrecorded: dict[int, discord.Message] = {}
        """Sent, and still in the outbox because the database could not be written."""
        self.arrived_late = arrived_late
        self._resting: TTLCache[int, float] = TTLCache(8192, _LONGEST_WAIT, timer=clock)
        """Channels that Discord has refused, and until when it has said to send nothing there."""
        self.practice = False
        """On the practice table, an open challenge offers the computer first."""

    async def _round(self) -> float | None:
        """Sends what was held, and what a restart or a failure left behind."""
        times, now = await outbox.due_times(self._database), self._clock()
        async for channel_id in paced(id for id, at in times.items() if at <= now):
            self.dispatch(channel_id)
        return min((at for at in times.values() if at > now), default=None)

    async def deliver(self, channel_id: int, insist: bool = True) -> str | None:
        """Send the channel's posts. If one fails, says what to tell the player.

        Unless a person's request lets it `insist`, a channel that has refused is left alone.
        """
        if channel_id in self._resting and not insist:
            return None
        return await asyncio.shield(self.dispatch(channel_id))

    def dispatch(self, channel_id: int) -> asyncio.Task[str | None]:
        """`deliver` without the wait. A channel has one task, so it waits on no other."""
        self._wanted.add(channel_id)
        if channel_id not in self._sending:
            self._sending[channel_id] = asyncio.create_task(self._keep_sending(channel_id))
        return self._sending[channel_id]

    async def close(self, seconds: float) -> None:
        """Held posts go too. What has not gone in that time goes after the next start."""
        self.rounds.stop()
        self._closing = True
        for channel_id in self._holding:
            self.dispatch(channel_id)
        if self._sending:
            await asyncio.wait(self._sending.values(), timeout=seconds)
        for task in self._sending.values():
            task.cancel()

    async def _keep_sending(self, channel_id: int) -> str | None:
        try:
            while channel_id in self._wanted:
                self._wanted.remove(channel_id)
                self._holding.discard(channel_id)
                if (row := await outbox.first(self._database, channel_id)) is None:
                    continue
                if row.is_last and row.held_until > self._clock() and not self._closing:
                    self._holding.add(channel_id)
                    self.rounds.set_by(row.held_until)
                    continue
                if self._resting.get(channel_id, 0) > self._clock():
                    return _DELAYED
                self._resting.pop(channel_id, None)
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
        post, screen = None, None
        try:
            ruleset, bundle, post = await mail.read(self._database, row)
            screen = announced(post, ruleset.telling(bundle, post, self.practice))
            files = await self.easel.files_for(screen)
        except StorageTrouble:
            raise
        except Exception:
            log.exception("A post for channel %s could not be made", row.channel_id)
        else:
            try:
                await self._send(row, screen, files, post)
                return
            except discord.HTTPException as error:
                if error.status not in (400, 413) or error.code in _REFUSALS:
                    raise
                log.warning("Discord refused a post for channel %s: %s", row.channel_id, error)
        await self._send(row, stand_in(post, screen), [], post)

    async def _send(
        self,
        row: outbox.Waiting,
        screen: Screen,
        files: list[discord.File],
        post: Post | None,
    ) -> None:
        """A reminder leaves the post before it with its buttons."""
        pinged, aside = (post.pinged, post.occasion is Occasion.CALL) if post else ((), False)
        channel = self._client.get_partial_messageable(row.channel_id)
        message = self._unrecorded[row.id] = self._unrecorded.get(row.id) or await channel.send(
            **classic(screen, Address(row.game_id)),
            files=files,
            nonce=f"{row.channel_id % 10**10}-{row.id}",
            allowed_mentions=discord.AllowedMentions(
                everyone=False,
                roles=False,
                replied_user=False,
                users=list(map(discord.Object, pinged)),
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
        if isinstance(error, discord.RateLimited):
            wait = max(wait, error.retry_after)
            self._resting[row.channel_id] = self._clock() + error.retry_after
        elif refused:
            self._resting[row.channel_id] = 0
        await outbox.postpone(self._database, row, None if refused else self._clock() + wait)
        if not refused:
            self.rounds.set_by(self._clock() + wait)
        log.warning("A post for channel %s was not sent: %s", row.channel_id, error)
        if isinstance(error, discord.HTTPException) and refused:
            return _REFUSALS.get(error.code, _BARRED).format(row.channel_id) + _OR_MOVE
        return _DELAYED
