"""/setup."""

from collections.abc import Mapping
from inspect import Parameter, Signature, signature
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import command, default_permissions, describe, guild_only

from calthbot.chat.home import server
from calthbot.chat.replies import Reply, Visit, respond

Home = discord.TextChannel | discord.ForumChannel


def setup_command(titles: Mapping[str, str]) -> app_commands.Command[Any, ..., None]:
    """It has an option to switch each of these companions on or off."""

    async def setup(
        interaction: discord.Interaction,
        threads: bool | None = None,
        allow: Home | None = None,
        disallow: Home | None = None,
        anywhere: bool = False,
        **switches: bool | None,
    ) -> None:
        async def work(visit: Visit) -> Reply:
            ids = (allow.id if allow else None, disallow.id if disallow else None)
            return await server.change(visit, threads, *ids, anywhere, switches)

        await respond(interaction, work)

    *fixed, _ = signature(setup).parameters.values()
    more = (
        Parameter(n, Parameter.KEYWORD_ONLY, default=None, annotation=bool | None) for n in titles
    )
    vars(setup)["__signature__"] = Signature([*fixed, *more])
    callback: Any = setup
    made: app_commands.Command[Any, ..., None] = command(
        description="Choose where and how games are played on this server"
    )(callback)
    describe(
        threads="A new game opens a thread of its own, unless it is told not to",
        allow="Add a channel to those where games may be started",
        disallow="Take a channel off that list",
        anywhere="Empty the list, so that games may be started in any channel",
        **{name: f"Whether the {title} companion is on" for name, title in titles.items()},
    )(made)
    return guild_only(default_permissions(manage_guild=True)(made))
