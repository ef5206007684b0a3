"""The slash commands that every game shares."""

from collections.abc import Sequence
from typing import Any

from discord.app_commands import Command, Group

from calthbot.chat.commands import days, dice, home, looking, managing, server
from calthbot.chat.game import Game


def commands_for(games: Sequence[Game]) -> list[Command[Any, ..., None] | Group]:
    managing.offer_seats(game.ruleset for game in games if game.ruleset)
    setup = server.setup_command(dict(game.switch for game in games if game.switch))
    shared: list[Any] = [
        home.play,
        managing.game,
        *looking.SHARED,
        *dice.SHARED,
        *days.SHARED,
        setup,
    ]
    return [*shared, *(command for game in games for command in game.commands)]
