"""The one post that the bot makes unasked."""

import discord
from simcord.backend.serializers import guild_create_payload

from tests.chat.club import labels, text

READ_ONLY = discord.PermissionOverwrite(send_messages=False)


async def invite(club, guild):
    """SimCord itself only ever says that a server is available again."""
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await club.env.settle()
    joined = guild_create_payload(backend, backend.guilds[guild.id])
    del joined["unavailable"]
    backend.emit("GUILD_CREATE", joined)
    await club.env.settle()


async def test_it_says_hello_once_and_only_where_it_may(club):
    guild = club.env.create_guild("New")
    news = guild.create_text_channel("news", overwrites={guild.default_role: READ_ONLY})
    await invite(club, guild)
    assert not club.sends()
    general = guild.create_text_channel("general")
    await invite(club, guild)
    await club.restart()
    await invite(club, guild)
    (hello,) = club.posts(general)
    assert "`/play`" in text(hello) and not club.posts(news)
    home = await guild.add_member(club.env.create_user("erin")).click(hello, label="Play")
    assert home.response.ephemeral and "Tutorial" in labels(home.response)


async def test_a_server_that_invited_it_while_it_was_stopped_is_greeted_at_the_start(club):
    await club.restart()
    assert labels(club.post) == ["Play"]


async def test_a_server_that_has_long_had_it_is_not_greeted_by_an_upgrade(club):
    await club.env.advance_time(4 * 24 * 3600)
    await club.restart()
    assert not club.sends()
