"""Where a command can be used."""

from collections.abc import Sequence
from typing import Any, TypeVar

from discord import app_commands

T = TypeVar("T")
Commands = Sequence[app_commands.Command[Any, ..., None] | app_commands.Group]


def at_home(target: T) -> T:
    """Wherever the bot can post by itself: its servers, and direct messages with it."""
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)(target)


def anywhere(target: T) -> T:
    installed = app_commands.allowed_installs(guilds=True, users=True)(target)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(installed)
