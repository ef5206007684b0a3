"""The slash commands. Each reads its arguments, asks the table, and shows the result."""

from typing import Any

from discord.app_commands import Command, Group

from calthbot.chat.commands import computer, dice, games, looking, orders

COMMANDS: tuple[Command[Any, ..., None] | Group, ...] = (
    *games.COMMANDS,
    *orders.COMMANDS,
    *looking.COMMANDS,
    *dice.COMMANDS,
    *computer.COMMANDS,
)
