"""/play."""

import discord
from discord.app_commands import command

from calthbot.chat.commands.places import at_home
from calthbot.chat.home import front
from calthbot.chat.replies import respond


@command(description="Start here: your games, a new game, the tutorial, dice, rules and settings")
@at_home
async def play(interaction: discord.Interaction) -> None:
    await respond(interaction, front.show)
