"""Telling Discord which slash commands there are."""

import asyncio
import logging
from textwrap import shorten
from typing import Any

import discord
from discord import app_commands

from calthbot.chat.postman import NETWORK

log = logging.getLogger(__name__)

_PAUSES = (1, 2, 4, 8, 15)
_USER_INSTALL, _GROUP_DMS = 1, 2


class CommandsRefused(Exception):
    """The message is one line for the host."""


async def register(tree: app_commands.CommandTree[Any]) -> None:
    """Tries again while the fault may pass. The last such fault is raised as it is."""
    application = tree.client.application
    assert application
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    if application.user_integration_config is None:
        for command in commands:
            _leave_out(command, "integration_types", _USER_INSTALL)
            _leave_out(command, "contexts", _GROUP_DMS)
    for pause in (*_PAUSES, None):
        try:
            await tree.client.http.bulk_upsert_global_commands(application.id, commands)
            return
        except NETWORK as error:
            said = one_line(error)
            if isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404):
                raise CommandsRefused(f"Discord refused the slash commands: {said}") from None
            if pause is None:
                raise
            log.warning("The slash commands could not be registered yet: %s", said)
            await asyncio.sleep(pause)


def one_line(error: Exception) -> str:
    """A proxy's error may be a whole page, and a time-out has no text."""
    return shorten(str(error), 400, placeholder="…") or type(error).__name__


def _leave_out(command: dict[str, Any], key: str, value: int) -> None:
    command[key] = command[key] and [one for one in command[key] if one != value]
