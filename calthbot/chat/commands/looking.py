"""/board, /recap and /privacy."""

from functools import partial

import discord
from discord.app_commands import command, describe

from calthbot.chat import playing, privacy, remembering
from calthbot.chat.commands.places import Commands, anywhere, at_home
from calthbot.chat.replies import Visit, respond
from calthbot.chat.reply import Reply


@command(description="Show the board, just to you")
@at_home
@describe(text="Describe the whole position in words instead")
async def board(interaction: discord.Interaction, text: bool = False) -> None:
    async def work(visit: Visit) -> Reply:
        table = await visit.hall.look(visit.channel)
        return (playing.board_in_words if text else playing.board)(table, visit.user)

    await respond(interaction, work)


@command(description="What has happened since your last turn")
@at_home
async def recap(interaction: discord.Interaction) -> None:
    async def work(visit: Visit) -> Reply:
        return await remembering.about(visit, None, partial(remembering.recap, visit))

    await respond(interaction, work)


@command(name="privacy", description="See what the bot keeps about you, or delete it")
@anywhere
async def my_data(interaction: discord.Interaction) -> None:
    await respond(interaction, privacy.show)


COMMANDS: Commands = (board, recap, my_data)
