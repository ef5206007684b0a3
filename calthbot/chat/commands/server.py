"""/setup."""

from collections.abc import Mapping
from dataclasses import replace
from inspect import Parameter, Signature, signature
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import command, default_permissions, describe, guild_only

from calthbot.chat.replies import Reply, Visit, note, respond
from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from calthbot.store import servers
from calthbot.store.servers import Server

_MOST_CHANNELS = 25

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
            visit.require_manager()
            database = visit.database
            async with database.transaction() as connection:
                server = await servers.find(database, visit.guild)
                if disallow and disallow.id not in server.channels:
                    raise Refused(
                        f"{disallow.mention} is not on the list. Use `allow:` to start one."
                    )
                kept = () if anywhere else server.channels
                channels = dict.fromkeys([*kept, *([allow.id] if allow else [])])
                channels.pop(disallow.id if disallow else 0, None)
                if len(channels) > _MOST_CHANNELS:
                    raise Refused(f"The list holds {_MOST_CHANNELS} channels at most.")
                asked = {name: switches.get(name) for name in titles}
                off = [n for n, on in asked.items() if (n in server.off if on is None else not on)]
                server = replace(server, channels=tuple(channels), off=tuple(off))
                server = server if threads is None else replace(server, threads=threads)
                await servers.put(connection, visit.guild, server)
            return note(_text(server, titles))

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


def _text(server: Server, titles: Mapping[str, str]) -> str:
    places = listed(f"<#{id}>" for id in server.channels)
    places = f"in {places}, and their threads" if places else "anywhere"
    companions = ", ".join(f"`/{name}` {'off' if name in server.off else 'on'}" for name in titles)
    return (
        "### This server\n"
        f"- **A new game** {'opens a thread' if server.threads else 'stays in its channel'}.\n"
        f"- **Games may be started** {places}.\n"
        f"- **Companions:** {companions}.\n"
        "-# `/setup` has an option for each. Games under way stay where they are."
    )
