"""Keeping each club's board up to date, with at most one edit a minute."""

import asyncio
import zlib
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from calthbot.chat.club.agenda import MINUTE, Agenda
from calthbot.chat.club.places import Places
from calthbot.chat.club.survey import Survey
from calthbot.chat.layout import Address, view_for
from calthbot.chat.postman import NETWORK
from calthbot.club.screens import board
from calthbot.core.screen import Screen
from calthbot.store import clubs
from calthbot.store.clubs import Club, Request
from calthbot.table.hall import Hall

ROUTINE = 10 * MINUTE
"""Between looks at an unchanged board. Discord would tell of its deletion only along with every
message on every server."""
_TOO_MANY_EDITS = 30046
_QUIET = discord.AllowedMentions.none()


class Board:
    def __init__(self, places: Places, hall: Hall) -> None:
        self._places, self._hall, self._database = places, hall, hall.database
        self._clock = hall.ledger.clock
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.agenda = Agenda(self._refresh, self._clock, rest=MINUTE)

    def trouble(self, guild: discord.Guild, channel_id: int) -> str:
        """Why a board cannot be in that channel, if it cannot."""
        channel = guild.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return "The board needs a text channel that exists."
        rights = channel.permissions_for(guild.me)
        if rights.view_channel and rights.send_messages and rights.read_message_history:
            return ""
        return f"I need View Channel, Send Messages and Read Message History in <#{channel_id}>."

    async def place(self, guild: discord.Guild, channel_id: int) -> None:
        """Posts it there now, in place of any other. With 0, only takes it down."""
        async with self._locks.setdefault(guild.id, asyncio.Lock()):
            old = await clubs.find(self._database, guild.id)
            async with self._database.transaction() as connection:
                await clubs.place_board(connection, guild.id, channel_id)
            if old:
                await self._take_down(old)
            if channel_id and (club := await clubs.find(self._database, guild.id)):
                self.agenda.add(guild.id, self._clock() + MINUTE)
                await self._show(guild, club)

    async def _refresh(self, guild_id: int) -> float | None:
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            club, guild = await clubs.find(self._database, guild_id), self._places.guild(guild_id)
            if not (club and guild) or self.trouble(guild, club.channel_id):
                return None
            if self._clock() < club.edited_at + MINUTE:
                return club.edited_at + MINUTE
            return await self._show(guild, club)

    async def _show(self, guild: discord.Guild, club: Club) -> float:
        """Returns when to look again."""
        seen = await Survey.for_everyone(self._hall, club, self._places, guild).overview()
        screen = board.board(seen)
        digest, message = zlib.crc32(repr(screen).encode()), club.message_id
        if not (message and await self._bring_up_to_date(club, screen, digest != club.digest)):
            message = await self._post(club, screen)
        if (message, digest) != (club.message_id, club.digest):
            async with self._database.transaction(synced=False) as connection:
                await clubs.note_board(connection, club, message, digest, self._clock())
        lapses = (item.lapses_at for item in seen.items if isinstance(item, Request))
        return min([self._clock() + ROUTINE, *lapses])

    async def _bring_up_to_date(self, club: Club, screen: Screen, has_changed: bool) -> bool:
        """False if it must be posted afresh."""
        message = self._channel(club).get_partial_message(club.message_id)
        try:
            if has_changed:
                await message.edit(view=view_for(screen, Address()), allowed_mentions=_QUIET)
            else:
                await message.fetch()
        except discord.NotFound:
            return False
        except discord.HTTPException as error:
            if error.code != _TOO_MANY_EDITS:
                raise
            await self._take_down(club)
            return False
        return True

    async def _post(self, club: Club, screen: Screen) -> int:
        message = await self._channel(club).send(
            view=view_for(screen, Address()),
            nonce=f"b{club.channel_id % 10**10}-{club.boards}",
            allowed_mentions=_QUIET,
            silent=True,
        )
        return message.id

    async def _take_down(self, club: Club) -> None:
        if club.message_id:
            with suppress(*NETWORK):
                await self._channel(club).get_partial_message(club.message_id).delete()

    def _channel(self, club: Club) -> discord.PartialMessageable:
        return self._places.client.get_partial_messageable(club.channel_id)
