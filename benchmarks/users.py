"""People's commands and presses as Discord would send them, and the bot's answers to them."""

import asyncio
import itertools
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.utils import time_snowflake, utcnow

Json = dict[str, Any]

GUILD = 900_000_000_000_000_000
BOT = {"id": "800000000000000000", "username": "calthbot", "discriminator": "0", "avatar": None}
APPLICATION = {
    "id": BOT["id"],
    "name": "",
    "description": "",
    "icon": None,
    "owner": BOT,
    "verify_key": "",
    "bot_public": False,
    "bot_require_code_grant": False,
}
_PRIVATE, _V2 = 1 << 6, 1 << 15
_OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}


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
    sequel: Json | None = None
    """The message that has since taken the answer's place."""

    @property
    def text(self) -> str:
        return "\n".join(p["content"] for p in parts(self.components) if "content" in p)

    @property
    def components(self) -> list[Json]:
        found: list[Json] = (self.sequel or self.answer.result()).get("components", [])
        return found

    @property
    def buttons(self) -> list[Json]:
        return [part for part in parts(self.components) if part["type"] == 2]


class Users(ABC):
    def __init__(self) -> None:
        self._ids = itertools.count(10**18)
        self._open: dict[str, Exchange] = {}
        self._known: WeakValueDictionary[str, Exchange] = WeakValueDictionary()
        self.attached = b""
        self.rights = discord.Permissions.none()

    @abstractmethod
    async def _hand_over(self, interaction: Json) -> None: ...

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
        self, user: int, channel: int, command: str, /, **options: str | int | bool | bytes
    ) -> Exchange:
        """Bytes are an attached file."""
        self.attached = next((v for v in options.values() if isinstance(v, bytes)), b"")
        return await self._interact(
            user, channel, GUILD, {"type": 2, "data": _command(command, options)}
        )

    async def suggest(
        self, user: int, channel: int, command: str, option: str, /, **options: str | int | bool
    ) -> list[str]:
        data = _command(command, {option: "", **options}, focused=option)
        exchange = await self._interact(user, channel, GUILD, {"type": 4, "data": data})
        return [choice["value"] for choice in exchange.answer.result()["choices"]]

    async def _answered(
        self, token: str, is_acknowledgement: bool, body: Json, delay: float = 0
    ) -> Json:
        """Takes an interaction's acknowledgement or reply, and gives Discord's response."""
        exchange = self._open.get(token)
        if exchange and is_acknowledgement:
            exchange.acknowledged = time.perf_counter()
        await asyncio.sleep(delay)
        is_deferral = is_acknowledgement and body["type"] in (5, 6)
        if exchange and not is_deferral:
            del self._open[token]
            exchange.answer.set_result(body.get("data", body))
        elif "components" in body and (answered := self._known.get(token)):
            answered.sequel = body
        if is_acknowledgement:
            return {"interaction": {"id": "1", "type": 3}}
        return self._message(exchange.channel if exchange else 1, body)

    async def _interact(
        self, user: int, channel: int, guild: int, data: Json, due: float | None = None
    ) -> Exchange:
        # An interaction's id says when it was made, and so when its token expires.
        id = str(time_snowflake(utcnow()) + next(self._ids) % 2**22)
        exchange = self._open[id] = Exchange(user, channel, due or time.perf_counter())
        self._known[id] = exchange
        person = {"id": str(user), "username": "player", "discriminator": "0", "avatar": None}
        data |= {
            "id": id,
            "token": id,
            "version": 1,
            "application_id": BOT["id"],
            "attachment_size_limit": 10 * 2**20,
            "guild_id": str(guild),
            "channel": {"id": str(channel), "type": 0, "name": "calth", "position": 0},
            "member": {
                "user": person,
                "roles": [],
                "joined_at": None,
                "flags": 0,
                "permissions": str(self.rights.value),
            },
            "app_permissions": str(discord.Permissions.all().value),
        }
        await self._hand_over(data)
        await exchange.answer
        return exchange

    def _message(self, channel: int, body: Json) -> Json:
        return {
            "id": str(next(self._ids)),
            "channel_id": str(channel),
            "author": BOT,
            "type": 0,
            "content": "",
            "flags": 0 if body.get("content") else _V2,
            "components": body.get("components", []),
        }


def _command(command: str, options: dict[str, Any], focused: str = "") -> Json:
    name, *inner = command.split()
    given: list[Json] = [
        {
            "name": key,
            "type": _OPTION_TYPES[type(value)],
            "value": "1" if isinstance(value, bytes) else value,
            "focused": key == focused,
        }
        for key, value in options.items()
    ]
    given = [{"name": inner[0], "type": 1, "options": given}] if inner else given
    file = {"id": "1", "size": 1, "filename": "pack.toml", "url": "", "proxy_url": ""}
    resolved = {"attachments": {"1": file}} if bytes in map(type, options.values()) else {}
    return {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}
