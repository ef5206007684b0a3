"""The real bot on a stand-in for Discord's transport, for load and faults.

Interactions enter where the gateway would hand them to discord.py. Requests leave where it would
put them on the wire: each is answered after `delay`, and its upload is discarded.
"""

import asyncio
import json
from collections.abc import Callable, Sequence
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from benchmarks.users import APPLICATION, BOT, GUILD, Json, Users
from calthbot.chat.client import CalthBot


class StandIn(Users, AsyncWebhookAdapter):
    def __init__(self, bot: CalthBot, delay: float = 0) -> None:
        Users.__init__(self)
        AsyncWebhookAdapter.__init__(self)  # type: ignore[no-untyped-call]
        self.bot, self.delay = bot, delay
        self.on_post: Callable[[int, Json], None] = lambda channel, body: None
        self.posts = 0
        bot.http.request = self._rest  # type: ignore[method-assign]
        bot.http.get_from_cdn = self._download  # type: ignore[method-assign]
        async_context.set(self)

    async def start(self) -> None:
        await self.bot.login("stand-in")
        self.bot._connection._add_guild_from_data({"id": str(GUILD)})  # type: ignore[typeddict-item]

    async def stop(self) -> None:
        await self.bot.put_away()
        await self.bot.http.close()

    async def request(self, route: Route, session: Any, **given: Any) -> Any:
        """An interaction's acknowledgement, or its reply."""
        body = _body(given.get("payload"), given.get("multipart"), given.get("files"))
        token, is_acknowledgement = route.webhook_token or "", route.path.endswith("/callback")
        return await self._answered(token, is_acknowledgement, body, self.delay)

    async def _hand_over(self, interaction: Json) -> None:
        async_context.set(self)
        self.bot._connection.parse_interaction_create(interaction)  # type: ignore[arg-type]

    async def _download(self, url: str) -> bytes:
        return self.attached

    async def _rest(self, route: Route, **given: Any) -> Any:
        if route.path == "/users/@me":
            return BOT
        if route.path.endswith("/applications/@me"):
            return APPLICATION
        if route.path.endswith("/commands"):
            return []
        body, channel = (
            _body(given.get("json"), given.get("form"), given.get("files")),
            int(route.channel_id or 0),
        )
        await asyncio.sleep(self.delay)
        if route.method == "POST":
            self.posts += 1
            self.on_post(channel, body)
        return self._message(channel, body)


def _body(
    plain: Json | None, form: Sequence[Json] | None, files: Sequence[discord.File] | None
) -> Json:
    for file in files or ():
        file.fp.read()
    body: Json = json.loads(form[0]["value"] if form else json.dumps(plain or {}))
    return body
