"""Saying hello to a server, once."""

import logging
from dataclasses import replace
from datetime import timedelta

import discord

from calthbot.chat.layout import Address, classic
from calthbot.chat.postman import NETWORK
from calthbot.present.home import hello_screen
from calthbot.store import servers
from calthbot.store.database import Database
from calthbot.store.servers import Server

log = logging.getLogger(__name__)

_RECENT = timedelta(days=3)


async def greet_if_new(database: Database, guild: discord.Guild, titles: list[str]) -> None:
    """For a server that invited the bot while it was not running."""
    joined = guild.me and guild.me.joined_at
    is_recent = joined and discord.utils.utcnow() - joined < _RECENT
    if is_recent and not await servers.is_known(database, guild.id):
        await greet(database, guild, titles)


async def greet(database: Database, guild: discord.Guild, titles: list[str]) -> None:
    """It is noted before it is sent, so that no crash can make it twice."""
    async with database.transaction() as connection:
        server = await servers.find(database, guild.id)
        if server.greeted:
            return
        channel = _where(guild, server)
        await servers.put(connection, guild.id, replace(server, greeted=channel is not None))
    if channel is None:
        return
    try:
        await channel.send(
            **classic(hello_screen(titles), Address()),
            nonce=guild.id,
            allowed_mentions=discord.AllowedMentions.none(),
        )
    except NETWORK as error:
        log.info("Server %s was not greeted: %s", guild.id, error)


def _where(guild: discord.Guild, server: Server) -> discord.TextChannel | None:
    """The channel for welcomes, or else the first that everyone can write in."""
    channels = [
        channel
        for channel in guild.text_channels
        if guild.me
        and channel.permissions_for(guild.me).send_messages
        and (channel.id in server.channels or not server.channels)
    ]
    return min(
        channels,
        key=lambda channel: (
            channel != guild.system_channel,
            not channel.permissions_for(guild.default_role).send_messages,
        ),
        default=None,
    )
