"""The simulated server. SimCord's `backend` is private, and this is the only file that uses it."""

import io
import time
from collections.abc import Callable, Sequence
from typing import Any

import simcord
from PIL import Image
from simcord.backend.cdn import CDN_BASE
from simcord.backend.models import Message
from simcord.interactions import command_leaves

from calthbot.cli.practice.bookmark import Thread
from calthbot.cli.practice.typed import Command

Json = dict[str, Any]

_RELEASED_SERVER_ID = 1456074443980800044
"""Saved games are found by ids that count up from this one, so what is made keeps its order."""
_MANAGE_SERVER, _MANAGE_MESSAGES = 1 << 5, 1 << 13
_MOST_SHOWN = 100


class PatientEnv(simcord.Env):
    """SimCord gives a bot five seconds to start, and the computer may have a turn to finish."""

    async def _settle_internal(self, **options: Any) -> None:
        options.pop("timeout", None)
        await super()._settle_internal(**options)


class _Bell(list[Any]):
    """Stands in for SimCord's endless logs. Nothing else tells of a private message's change."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring

    def append(self, entry: Any) -> None:
        self._ring()


class Simulation:
    def __init__(
        self, env: simcord.Env, threads: Sequence[Thread], on_change: Callable[[], None]
    ) -> None:
        """Made before the bot starts, so that it wakes in its server and at the real time."""
        self._env, backend = env, env.backend
        self._backend = backend
        backend.transcript = backend.http_requests = _Bell(on_change)
        backend.bot_user.name = "calthbot"
        while backend.snowflake() < _RELEASED_SERVER_ID - 1:
            pass
        guild = self._guild = env.create_guild("Calth")
        guild.create_text_channel("practice-table")
        users = [env.create_user(f"Player {number}") for number in (1, 2, 3)]
        for name in ("second-table", "third-table"):
            guild.create_text_channel(name)
        self._direct = {user.id: user.dm_channel for user in users}
        backend.create_role(guild.id, "Manager", permissions=_MANAGE_SERVER | _MANAGE_MESSAGES)
        self.seats = [
            guild.add_member(user, roles=[guild.roles["Manager"]] if user is users[0] else [])
            for user in users
        ]
        for thread in threads:
            backend.create_thread(
                thread.parent,
                thread.name,
                backend.bot_user.id,
                message_id=thread.id,
                broadcast=False,
            )
        backend.advance_clock(self.lag())

    def lag(self) -> float:
        """Seconds by which the simulated clock is behind the real one."""
        return max(0, time.time() - self._env.now().timestamp())

    def channels(self, seat: simcord.MemberActor | None = None) -> list[simcord.ChannelHandle]:
        """Each followed by its threads, and then the seat's direct messages, or everyone's."""
        rooms = [channel for channel in self._guild.channels.values() if not channel.is_thread]
        direct = [self._direct[seat.id]] if seat else self._direct.values()
        return [*(channel for room in rooms for channel in (room, *room.threads)), *direct]

    def threads(self) -> list[Thread]:
        return [
            Thread(id=thread.id, parent=room.id, name=thread.name or "")
            for room in self.channels()
            for thread in room.threads
        ]

    def commands(self, seat: int, channel: int) -> list[Command]:
        return [
            Command(" ".join(path), leaf["description"], leaf.get("options") or [])
            for root in self._backend.visible_commands(user_id=seat, channel_id=channel)
            for path, leaf in command_leaves(root)
        ]

    def message(self, channel: int, id: int) -> simcord.ResponseMessage:
        return simcord.ResponseMessage(self._env, self._backend.get_message(channel, id))

    def messages(self, seat: int, channel: int) -> list[Json]:
        """The latest that this seat may see, in the order in which the page shows them."""
        visible = (m for m in self._backend.messages[channel].values() if m.visible_to(seat))
        return [self._shown(m, seat) for m in sorted(visible, key=_place)[-_MOST_SHOWN:]]

    def last_post(self, channel: int) -> Message | None:
        messages = reversed(self._backend.messages[channel].values())
        return next((message for message in messages if not message.is_ephemeral), None)

    def file(self, path: str) -> bytes | None:
        return self._backend.cdn.get(f"{CDN_BASE}/attachments/{path}")

    def drop_replaced_files(self) -> None:
        """SimCord keeps every picture that a panel has ever shown."""
        channels, blobs = self._backend.messages.values(), self._backend.cdn._blobs
        used = {a["url"] for messages in channels for m in messages.values() for a in m.attachments}
        for url in blobs.keys() - used:
            del blobs[url]

    def _shown(self, message: Message, seat: int) -> Json:
        cause, system = message.interaction_metadata or {}, message.system_metadata
        return {
            "id": str(message.id),
            "sent": message.timestamp,
            "flags": message.flags,
            "content": message.content,
            "embeds": message.embeds,
            "components": message.components,
            "attachments": [self._with_size(attachment) for attachment in message.attachments],
            "pinged": seat in message.ping_user_ids,
            "command": cause.get("name"),
            "user": cause.get("user", {}).get("username"),
            "thread": str(system.channel_id) if system and system.channel_id else None,
        }

    def _with_size(self, attachment: Json) -> Json:
        """Unlike SimCord, Discord measures pictures, so a page does not jump as they load."""
        if attachment["content_type"].startswith("image/") and "width" not in attachment:
            with Image.open(io.BytesIO(self._backend.cdn.get(attachment["url"]) or b"")) as image:
                attachment["width"], attachment["height"] = image.size
        return attachment


def _place(message: Message) -> tuple[str, bool, int]:
    """A panel that is in use stays below the posts that its presses cause.

    The clock stands still during a press, so they and the panel's edit share an instant.
    """
    is_panel = message.is_ephemeral and any(part["type"] == 1 for part in message.components)
    return (is_panel and message.edited_timestamp) or message.timestamp, is_panel, message.id
