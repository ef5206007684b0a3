"""The real bot on a stand-in for Discord's transport, for load and faults.

Interactions enter where the gateway would hand them to discord.py. Requests leave where it would
put them on the wire: each is answered after `delay`, and its upload is discarded.
"""

import asyncio
import itertools
import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from calthbot.chat import CalthBot

Json = dict[str, Any]

GUILD = 900_000_000_000_000_000
_BOT = {"id": "800000000000000000", "username": "calthbot", "discriminator": "0", "avatar": None}
_PRIVATE, _V2 = 1 << 6, 1 << 15
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def parts(components: Sequence[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from parts(component.get("components", ()))


@dataclass
class Exchange:
    """One interaction, and what the bot did about it."""

    user: int
    channel: int
    began: float
    """When it was due, on `time.perf_counter`."""
    acknowledged: float | None = None
    answer: "asyncio.Future[Json]" = field(default_factory=asyncio.Future)

    @property
    def text(self) -> str:
        return "\n".join(p["content"] for p in parts(self.components) if "content" in p)

    @property
    def components(self) -> list[Json]:
        found: list[Json] = self.answer.result().get("components", [])
        return found

    @property
    def buttons(self) -> list[Json]:
        return [part for part in parts(self.components) if part["type"] == 2]


class StandIn(AsyncWebhookAdapter):
    def __init__(self, bot: CalthBot, delay: float = 0) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.bot, self.delay = bot, delay
        self.on_post: Callable[[int, Json], None] = lambda channel, body: None
        self.posts = 0
        self._ids = itertools.count(10**18)
        self._open: dict[str, Exchange] = {}
        bot.http.request = self._rest  # type: ignore[method-assign]
        async_context.set(self)

    async def start(self) -> None:
        await self.bot.login("stand-in")
        self.bot._connection._add_guild_from_data({"id": str(GUILD)})  # type: ignore[typeddict-item]

    async def stop(self) -> None:
        await self.bot.put_away()
        await self.bot.http.close()

    async def press(
        self,
        user: int,
        channel: int,
        custom_id: str,
        under: Sequence[Json] = (),
        due: float | None = None,
        guild: int = GUILD,
    ) -> Exchange:
        """A button of the private message `under`. With none, of a public post."""
        button = {"type": 2, "style": 1, "label": "x", "custom_id": custom_id}
        message = self._message(
            channel, {"components": under or [{"type": 1, "components": [button]}]}
        )
        message["flags"] |= _PRIVATE if under else 0
        data = {
            "type": 3,
            "data": {"component_type": 2, "custom_id": custom_id},
            "message": message,
        }
        return await self._interact(user, channel, guild, data, due)

    async def say(
        self, user: int, channel: int, command: str, /, **options: str | int | bool
    ) -> Exchange:
        return await self._interact(
            user, channel, GUILD, {"type": 2, "data": _command(command, options)}
        )

    async def suggest(
        self, user: int, channel: int, command: str, option: str, /, **options: str
    ) -> list[str]:
        data = _command(command, {option: "", **options}, focused=option)
        exchange = await self._interact(user, channel, GUILD, {"type": 4, "data": data})
        return [choice["value"] for choice in exchange.answer.result()["choices"]]

    async def request(self, route: Route, session: Any, **given: Any) -> Any:
        """An interaction's acknowledgement, or its reply."""
        body = _body(given.get("payload"), given.get("multipart"), given.get("files"))
        exchange = self._open.get(route.webhook_token or "")
        is_acknowledgement = route.path.endswith("/callback")
        if exchange and is_acknowledgement:
            exchange.acknowledged = time.perf_counter()
        await asyncio.sleep(self.delay)
        is_deferral = is_acknowledgement and body["type"] in (5, 6)
        if exchange and not is_deferral:
            del self._open[route.webhook_token or ""]
            exchange.answer.set_result(body.get("data", body))
        if is_acknowledgement:
            return {"interaction": {"id": "1", "type": 3}}
        return self._message(exchange.channel if exchange else 1, body)

    async def _rest(self, route: Route, **given: Any) -> Any:
        if route.path == "/users/@me":
            return _BOT
        if route.path.endswith("/applications/@me"):
            flags = dict.fromkeys(("bot_public", "bot_require_code_grant"), False)
            return {
                "id": _BOT["id"],
                "name": "",
                "description": "",
                "icon": None,
                "owner": _BOT,
                "verify_key": "",
                **flags,
            }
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

    async def _interact(
        self, user: int, channel: int, guild: int, data: Json, due: float | None = None
    ) -> Exchange:
        id = str(next(self._ids))
        exchange = self._open[id] = Exchange(user, channel, due or time.perf_counter())
        person = {"id": str(user), "username": "player", "discriminator": "0", "avatar": None}
        data |= {
            "id": id,
            "token": id,
            "version": 1,
            "application_id": _BOT["id"],
            "attachment_size_limit": 10 * 2**20,
            "guild_id": str(guild),
            "channel": {"id": str(channel), "type": 0, "name": "calth", "position": 0},
            "member": {
                "user": person,
                "roles": [],
                "joined_at": None,
                "flags": 0,
                "permissions": "0",
            },
            "app_permissions": str(discord.Permissions.all().value),
        }
        async_context.set(self)
        self.bot._connection.parse_interaction_create(data)  # type: ignore[arg-type]
        await exchange.answer
        return exchange

    def _message(self, channel: int, body: Json) -> Json:
        return {
            "id": str(next(self._ids)),
            "channel_id": str(channel),
            "author": _BOT,
            "type": 0,
            "content": "",
            "flags": _V2,
            "components": body.get("components", []),
        }


def _body(
    plain: Json | None, form: Sequence[Json] | None, files: Sequence[discord.File] | None
) -> Json:
    for file in files or ():
        file.fp.read()
    body: Json = json.loads(form[0]["value"] if form else json.dumps(plain or {}))
    return body


def _command(command: str, options: dict[str, Any], focused: str = "") -> Json:
    name, *inner = command.split()
    given: list[Json] = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    given = [{"name": inner[0], "type": 1, "options": given}] if inner else given
    return {"id": "1", "name": name, "type": 1, "options": given}
