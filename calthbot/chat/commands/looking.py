"""/board, /recap, /help and /privacy."""

from functools import partial

import discord
from discord.app_commands import command, describe

from calthbot.chat import playing, privacy, remembering, rulebooks
from calthbot.chat.commands.places import Commands, anywhere, at_home
from calthbot.chat.home import front
from calthbot.chat.replies import Reply, Visit, answered, respond


@command(description="Show the board, just to you")
@at_home
@describe(text="Describe the whole position in words instead")
@answered
async def board(visit: Visit, text: bool = False) -> Reply:
    table = await visit.hall.look(visit.channel)
    return (playing.board_in_words if text else playing.board)(table, visit.user)


@command(description="What has happened since your last turn")
@at_home
@answered
async def recap(visit: Visit) -> Reply:
    return await remembering.about(visit, None, partial(remembering.recap, visit))


@command(name="privacy", description="See what the bot keeps about you, or delete it")
@anywhere
async def my_data(interaction: discord.Interaction) -> None:
    await respond(interaction, privacy.show)


@command(name="help", description="How to play, and what the symbols mean")
@anywhere
@answered
async def how_to_play(visit: Visit) -> Reply:
    here = await rulebooks.played_here(visit)
    return front.guide(visit, here.name if here else "")


SHARED: Commands = (how_to_play, board, recap, my_data)
