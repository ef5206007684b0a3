"""The stand-in, with what a club needs besides: a described server, its members and its threads."""

from collections.abc import Callable, Sequence
from typing import Any

import discord
from discord.http import Route

from benchmarks.standin import StandIn
from benchmarks.users import BOT, GUILD, Json
from calthbot.chat.client import CalthBot

HALL = 7 * 10**17
"""The server's one text channel."""


class Clubhouse(StandIn):
    def __init__(self, bot: CalthBot, threads: Sequence[tuple[int, str]] = ()) -> None:
        super().__init__(bot)
        self.threads = dict(threads)
        self.on_thread: Callable[[int, str], None] = lambda id, name: None
        """Told of each that is opened or renamed, before the bot is."""
        self.on_edit: Callable[[int, Json], None] = lambda channel, body: None

    async def start(self) -> None:
        await self.bot.login("stand-in")
        rights = discord.Permissions.text() | discord.Permissions(view_channel=True)
        server: Any = {
            "id": str(GUILD),
            "name": "Calth",
            "roles": [{"id": str(GUILD), "name": "@everyone", "permissions": str(rights.value)}],
            "members": [_member(BOT)],
            "channels": [{"id": str(HALL), "type": 0, "name": "hall", "position": 0}],
            "threads": [self._thread(id) for id in self.threads],
        }
        self.bot.dispatch("guild_available", self.bot._connection._add_guild_from_data(server))

    async def _rest(self, route: Route, **given: Any) -> Any:
        body, channel = given.get("json") or {}, int(route.channel_id or 0)
        if "/members/" in route.path:
            id = route.url.rpartition("/")[2]
            return _member({**BOT, "id": id, "username": f"player{id[-3:]}"})
        if route.path.endswith("/threads"):
            return self.name_thread(max(self.threads, default=HALL) + 1, body["name"])
        if (route.method, route.path) == ("PATCH", "/channels/{channel_id}"):
            return self.name_thread(channel, body["name"])
        if route.method == "PATCH":
            self.on_edit(channel, body)
        return await super()._rest(route, **given)

    def name_thread(self, id: int, name: str) -> Json:
        self.threads[id] = name
        self.on_thread(id, name)
        thread: Any = self._thread(id)
        self.bot._connection.parse_thread_update(thread)
        return self._thread(id)

    def _thread(self, id: int) -> Json:
        return {
            "id": str(id),
            "guild_id": str(GUILD),
            "parent_id": str(HALL),
            "owner_id": BOT["id"],
            "name": self.threads[id],
            "type": discord.ChannelType.public_thread.value,
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {
                "archived": False,
                "auto_archive_duration": 10080,
                "archive_timestamp": "2026-01-01T00:00:00+00:00",
            },
        }


def _member(user: Json) -> Json:
    return {"user": user, "roles": [], "joined_at": None, "flags": 0}
