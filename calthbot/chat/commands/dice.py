"""Dice for a real table. These need no game, and work in DMs and as a user app."""

import discord
from discord import app_commands
from discord.app_commands import command, describe

from calthbot.chat import slips
from calthbot.chat.commands.places import Commands, anywhere
from calthbot.chat.replies import Response, Visit, respond_with

PRIVATE = "Show it only to you"
_DICE = "Such as 2d6+2, 10d6 3+, 4d6kh3 or 6c for Calth dice. A label goes after #"
odds = anywhere(app_commands.Group(name="odds", description="Exact chances, with a chart"))


@command(description="Roll any dice")
@anywhere
@describe(dice=_DICE, private=PRIVATE)
async def roll(interaction: discord.Interaction, dice: str, private: bool = False) -> None:
    async def plan(visit: Visit) -> Response:
        return slips.new_roll(visit, dice, private)

    await respond_with(interaction, plan)


@odds.command(name="roll", description="The exact chance of each result of a roll")
@describe(dice=_DICE, private=PRIVATE)
async def roll_odds(interaction: discord.Interaction, dice: str, private: bool = False) -> None:
    async def plan(visit: Visit) -> Response:
        return slips.roll_odds(visit, dice, private)

    await respond_with(interaction, plan)


SHARED: Commands = (roll, odds)
