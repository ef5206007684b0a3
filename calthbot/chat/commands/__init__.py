"""The slash commands that every game shares."""

from collections.abc import Sequence
from typing import Any

from discord.app_commands import Command, Group

from calthbot.chat.commands import (
    advice,
    challenging,
    club,
    days,
    dice,
    doing,
    home,
    looking,
    managing,
    server,
    tournament,
)
from calthbot.chat.game import Game

_NEED_A_BOARD = {"game", "board", "do", "recap", "undo", "log", "records", "reminders"}
_NEED_A_BOARD |= {one.name for one in (*advice.SHARED, club.club, tournament.group)}


def commands_for(
    games: Sequence[Game], left_out: Sequence[Game] = ()
) -> list[Command[Any, ..., None] | Group]:
    rulesets = [game.ruleset for game in games if game.ruleset]
    managing.offer_seats(rulesets)
    challenging.offer_sides(rulesets)
    setup = server.setup_command(dict(game.switch for game in games if game.switch))
    shared: list[Any] = [
        home.play,
        managing.game,
        *looking.SHARED,
        *doing.SHARED,
        *advice.SHARED,
        *dice.SHARED,
        *days.SHARED,
        club.club,
        tournament.group,
    ]
    unwanted = [command for game in left_out for command in game.subcommands]
    shared = [
        _without(one, unwanted) for one in shared if rulesets or one.name not in _NEED_A_BOARD
    ]
    return [*shared, setup, *(command for game in games for command in game.commands)]


def _without(group: Any, unwanted: Sequence[Command[Any, ..., None]]) -> Any:
    """A copy, since every bot in the process shares the group itself."""
    if not isinstance(group, Group) or not set(unwanted) & set(group.commands):
        return group
    copy = Group(
        name=group.name,
        description=group.description,
        allowed_contexts=group.allowed_contexts,
        allowed_installs=group.allowed_installs,
    )
    for command in group.commands:
        if command not in unwanted:
            copy.add_command(command)
    return copy
