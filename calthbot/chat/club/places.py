"""What the club asks Discord: who sees a channel, what people are called, and for threads."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from calthbot.chat import starting
from calthbot.chat.postman import NETWORK
from calthbot.club.screens.wording import Naming
from calthbot.core.people import FORGOTTEN, level_of, mention
from calthbot.store import games, servers
from calthbot.store.database import Database
from render.cards import Names

Channel = discord.abc.GuildChannel | discord.Thread
_REMEMBERED = 600
"""Seconds, for what had to be fetched."""
_LATEST = 5
"""Messages in a channel, among which one that has just been sent is looked for."""
_AUTOMOD, _PLAIN_NAME = (200000, 200001), "A game"
"""A server's filter may block a name that has someone's nickname in it."""


class Places:
    def __init__(
        self, client: discord.Client, database: Database, clock: Callable[[], float]
    ) -> None:
        self.client, self._database = client, database
        self._fetched: TTLCache[int, Channel | None] = TTLCache(4096, _REMEMBERED, timer=clock)
        self._names: TTLCache[tuple[int, int], Names] = TTLCache(4096, _REMEMBERED, timer=clock)

    def guild(self, id: int) -> discord.Guild | None:
        """None until Discord has described it, and once the bot has left it."""
        guild = self.client.get_guild(id)
        return guild if guild and guild.me and not guild.unavailable else None

    async def channel(self, guild: discord.Guild, id: int) -> Channel | None:
        """None if it is deleted, or hidden from the bot. An archived thread has to be fetched."""
        if known := guild.get_channel_or_thread(id):
            return known
        if id not in self._fetched:
            try:
                self._fetched[id] = await guild.fetch_channel(id)
            except (discord.NotFound, discord.Forbidden):
                self._fetched[id] = None
        return self._fetched.get(id)

    def forget(self, channel: int) -> None:
        self._fetched.pop(channel, None)

    async def is_public(self, guild: discord.Guild, id: int, board: int) -> bool:
        """Everyone can see it. The `board`'s own channel counts, since all its readers can."""
        channel = await self.channel(guild, id)
        home = channel.parent if isinstance(channel, discord.Thread) else channel
        if home is None or (isinstance(channel, discord.Thread) and channel.is_private()):
            return False
        return home.id == board or is_seen_by_all(home)

    async def is_seen_by(self, member: discord.Member, id: int, players: Collection[int]) -> bool:
        """A private thread is taken to be for its `players`, and those who manage threads."""
        channel = await self.channel(member.guild, id)
        home = channel.parent if isinstance(channel, discord.Thread) else channel
        if home is None:
            return False
        rights = home.permissions_for(member)
        is_private = isinstance(channel, discord.Thread) and channel.is_private()
        return rights.view_channel and (
            not is_private or member.id in players or rights.manage_threads
        )

    async def member(self, guild: discord.Guild, user: int) -> discord.Member | None:
        try:
            return await guild.fetch_member(user)
        except discord.NotFound:
            return None

    def naming(self, guild: discord.Guild) -> Naming:
        return partial(self.names, guild)

    async def names(self, guild: discord.Guild, users: Iterable[int]) -> Mapping[int, Names]:
        """Each one's name on the server, and their user name, which is always in Latin letters."""
        users = list(dict.fromkeys(users))
        found = await asyncio.gather(*(self._name(guild, user) for user in users))
        return dict(zip(users, found, strict=True))

    async def _name(self, guild: discord.Guild, user: int) -> Names:
        if user == FORGOTTEN or level_of(user):
            return (mention(user),)
        if (guild.id, user) not in self._names:
            try:
                member = await self.member(guild, user)
            except NETWORK:
                return ("a player",)
            names = (member.display_name, member.name) if member else ("a former member",)
            self._names[guild.id, user] = names
        return self._names[guild.id, user]

    async def home(
        self,
        guild: discord.Guild,
        preferred: Iterable[int],
        players: Collection[discord.Member] = (),
    ) -> discord.TextChannel | None:
        """Where the bot may open a game's thread for these players: the first `preferred` channel
        that will do, or else one that everyone can see."""
        server = await servers.find(self._database, guild.id)
        public = filter(is_seen_by_all, guild.text_channels)
        for channel in (*map(guild.get_channel, preferred), *public):
            if isinstance(channel, discord.TextChannel) and all(
                starting.is_open_to(channel, who, server, thread=True)
                for who in (guild.me, *players)
            ):
                return channel
        return None

    async def open_thread(
        self, parent: discord.TextChannel, name: str, taken: Collection[int] = ()
    ) -> int:
        """If a crash left one of that name with no game, and it is not `taken`, that is used."""
        for thread in parent.threads:
            is_spare = (
                thread.name in (name, _PLAIN_NAME) and thread.id not in taken and _is_ours(thread)
            )
            if is_spare and not await games.latest(self._database, thread.id):
                return thread.id
        try:
            return (await starting.new_thread(parent, name)).id
        except discord.HTTPException as error:
            if error.code not in _AUTOMOD:
                raise
            return (await starting.new_thread(parent, _PLAIN_NAME)).id

    async def unannounce(self, parent: discord.TextChannel) -> None:
        """Deletes Discord's latest line that says that the bot started a thread."""
        with suppress(*NETWORK):
            async for line in parent.history(limit=_LATEST):
                is_ours = line.author.id == parent.guild.me.id
                if is_ours and line.type is discord.MessageType.thread_created:
                    await line.delete()
                    return

    async def own_thread(self, guild: discord.Guild, id: int) -> discord.Thread | None:
        """If the bot opened it, and may still change it."""
        thread = await self.channel(guild, id)
        return thread if isinstance(thread, discord.Thread) and _is_ours(thread) else None


def is_seen_by_all(channel: discord.abc.GuildChannel) -> bool:
    return channel.permissions_for(channel.guild.default_role).view_channel


def _is_ours(thread: discord.Thread) -> bool:
    return thread.owner_id == thread.guild.me.id and not thread.locked
