"""Staying connected, where discord.py would give up, hang or hammer."""

import asyncio
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import ReconnectWebSocket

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
        self._open_socket = self.http.ws_connect
        self.http.ws_connect = self._open_socket_in_time  # type: ignore[method-assign]

    async def _open_socket_in_time(
        self, url: str, *, compress: int = 0
    ) -> aiohttp.ClientWebSocketResponse:
        """discord.py resumes without a pause, however often the socket closes."""
        self._tries += 1
        if self._tries > _FREE_TRIES:
            await asyncio.sleep(2 ** min(self._tries - _FREE_TRIES - 1, _DOUBLINGS))
        return await self._open_socket(url, compress=compress)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if event in ("shard_connect", "shard_resumed"):
            self._tries = 0
        super().dispatch(event, *args, **kwargs)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        shard = self.shards[shard_id]._parent
        # A socket that closes before HELLO raises this, which would end the whole client.
        shard._handled_exceptions += (ReconnectWebSocket,)
        # Its own pause between tries would grow to 17 minutes, on top of ours.
        shard._backoff._max = 1
