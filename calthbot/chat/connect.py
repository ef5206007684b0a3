"""Connecting to the real Discord."""

import asyncio
import logging
import re
import signal
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress

import discord

from calthbot.chat.client import CalthBot
from calthbot.chat.postman import NETWORK
from calthbot.chat.registering import one_line
from calthbot.chat.settings import Settings
from calthbot.core.words import listed
from calthbot.store import backups, vitals
from calthbot.store.database import claim

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
_TOKEN_RESET, _SHARDS_NEEDED = 4004, 4011
_NO_PART_OF_A_TOKEN = re.compile(
    r"\b(?:Bot |Bearer |(?:DISCORD_)?TOKEN ?[=:])|[^\w.+/=-]", re.A | re.I
)


class CannotConnect(Exception):
    """The message is one line for the host."""


class BadToken(CannotConnect):
    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "Discord refused DISCORD_TOKEN: copy a new one from the Developer Portal, "
            "under Bot > Reset Token."
        )


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def clean_token(settings: Settings) -> str:
    """Raises BadToken for one that has something pasted with it, naming only that."""
    token = settings.token.get_secret_value().strip()
    if extras := dict.fromkeys(map(_spelt_out, _NO_PART_OF_A_TOKEN.findall(token))):
        raise BadToken(
            f"DISCORD_TOKEN holds more than a token. Remove {listed(list(extras))}, and keep only "
            "what the Developer Portal gave you."
        )
    return token


def _spelt_out(extra: str) -> str:
    if extra.isprintable() and not extra.isspace():
        return f"`{extra.strip()}`"
    return f"the {unicodedata.name(extra, 'line break or tab').lower()}"


def _damage(settings: Settings) -> str | None:
    how = vitals.damage(settings.database)
    return how and backups.damage_report(settings.database, settings.backup_folder, how)


async def _pulse(bot: CalthBot) -> None:
    told = None
    while True:
        if is_well := await bot.is_well():
            vitals.mark_well(bot.settings.database, time.time())
        else:
            vitals.mark_stopped(bot.settings.database)
        if (damage := _damage(bot.settings)) and damage != told:
            log.error(damage)
        told = damage
        await asyncio.sleep(vitals.PULSE if is_well else 2)


async def serve(bot: CalthBot, say: Callable[[str], None]) -> None:
    """Log in, sync the commands, say the invite link, and run until told to stop."""
    token, database = clean_token(bot.settings), bot.settings.database
    # Before logging in, so that a second bot on the same file costs the first one nothing.
    claim(database).release()
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has no signal handlers
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    try:
        if wait := vitals.login_wait(database, time.time()):
            say(f"The bot keeps restarting, so it waits {wait:.0f} seconds before logging in.")
            await asyncio.sleep(wait)
        async with bot:
            bot.expect_gateway()
            await bot.login(token)
            assert bot.application_id
            say(f"Logged in as {bot.user}. Games are kept in {bot.settings.database}")
            say(f"Invite the bot to a server: {invite_link(bot.application_id)}")
            pulse = asyncio.create_task(_pulse(bot))
            try:
                await bot.connect()
            finally:
                pulse.cancel()
                vitals.mark_stopped(database)
    except discord.LoginFailure:
        raise BadToken from None
    except discord.ConnectionClosed as error:
        if error.code == _TOKEN_RESET:
            raise BadToken from None
        advice = " Raise CALTHBOT_SHARDS." if error.code == _SHARDS_NEEDED else ""
        raise CannotConnect(f"Discord closed the connection, code {error.code}.{advice}") from None
    except (*NETWORK, discord.GatewayNotFound) as error:
        raise CannotConnect(f"Discord could not be reached: {one_line(error)}") from None
    except asyncio.CancelledError:
        say(f"Stopped. {_damage(bot.settings) or 'Every game is saved.'}")
