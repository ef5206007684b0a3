"""Staying connected, where discord.py would give up, hang or hammer."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import ReconnectWebSocket

from calthbot.chat.postman import NETWORK
from calthbot.chat.registering import one_line

log = logging.getLogger(__name__)

REQUEST_TIMEOUT = aiohttp.ClientTimeout(total=60, connect=10, sock_read=10)
LONGEST_RATE_LIMIT = 30
"""Seconds. A request that Discord puts off for longer fails, and the outbox keeps its post."""
_FREE_TRIES, _DOUBLINGS = 2, 5


class Tenacious(discord.AutoShardedClient):
    def __init__(self, **options: Any) -> None:
        # discord.py has no setting for this. Cancelling a request from outside is not safe: during
        # a global rate limit, that blocks every later one.
        aiohttp.client.DEFAULT_TIMEOUT = REQUEST_TIMEOUT  # type: ignore[misc]
        # The bot uses no voice, so discord.py's warnings about voice libraries are noise.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(max_ratelimit_timeout=LONGEST_RATE_LIMIT, **options)
        self._tries = 0
        """Sockets opened since one last led to a session."""
        self._is_lost = self._is_launching = False
        self._open_socket = self.http.ws_connect
        self.http.ws_connect = self._open_socket_in_time  # type: ignore[method-assign]

    async def _open_socket_in_time(
        self, url: str, *, compress: int = 0
    ) -> aiohttp.ClientWebSocketResponse:
        """discord.py resumes without a pause, however often the socket closes."""
        self._tries += 1
        if self._tries > _FREE_TRIES:
            self._note_loss(None)
            await asyncio.sleep(2 ** min(self._tries - _FREE_TRIES - 1, _DOUBLINGS))
        return await self._open_socket(url, compress=compress)

    async def connect(self, *, reconnect: bool = True) -> None:
        """discord.py logs a traceback for every failed try. An outage gets one line instead."""

        def is_kept(record: logging.LogRecord) -> bool:
            if record.exc_info:
                self._note_loss(record.exc_info[1])
            return not record.exc_info

        logging.getLogger("discord.shard").addFilter(is_kept)
        try:
            await super().connect(reconnect=reconnect)
        finally:
            logging.getLogger("discord.shard").removeFilter(is_kept)

    def _note_loss(self, error: BaseException | None) -> None:
        if not self._is_lost:
            self._is_lost = True
            cause = one_line(error) if isinstance(error, NETWORK) else "the connection closed"
            log.warning("Discord cannot be reached, and the bot will keep trying: %s", cause)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if event in ("shard_connect", "shard_resumed"):
            if self._is_lost:
                log.warning("Discord is back")
            self._tries, self._is_lost = 0, False
        super().dispatch(event, *args, **kwargs)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        # discord.py tries again by calling this, so a long outage would overflow the stack.
        if self._is_launching:
            return
        self._is_launching = True
        while shard_id not in self.shards:
            await super().launch_shard(gateway, shard_id, initial=initial)
        self._is_launching = False
        shard = self.shards[shard_id]._parent
        # A socket that closes before HELLO raises this, which would end the whole client.
        shard._handled_exceptions += (ReconnectWebSocket,)
        # Its own pause between tries would grow to 17 minutes, on top of ours.
        shard._backoff._max = 1
