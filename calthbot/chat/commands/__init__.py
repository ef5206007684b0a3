"""The slash commands. Each reads its arguments, asks the table, and shows the result."""

from typing import Any

from discord.app_commands import Command, Group

from calthbot.chat.commands import days, dice, looking, managing, server
from calthbot.chat.commands.games import campaign
from calthbot.games.calth.commands import computer, orders, packs

COMMANDS: tuple[Command[Any, ..., None] | Group, ...] = (
    managing.game,
    campaign,
    packs.pack,
    *orders.COMMANDS,
    *looking.COMMANDS,
    *dice.COMMANDS,
    *computer.COMMANDS,
    *days.COMMANDS,
    *server.COMMANDS,
)
