"""What the host is told while the bot runs. The bot is in the test's own process."""

import asyncio
import sys

import pytest
from discord import Intents

from calthbot.app import create_bot, rulesets
from calthbot.chat.connect import serve
from calthbot.chat.gateway import Tenacious
from calthbot.chat.settings import Settings
from calthbot.store import backups, vitals
from calthbot.store.database import Database
from tests.loopback.conftest import ALICE, CHANNEL
from tests.loopback.server import TOKEN, until


async def test_an_outage_of_any_length_is_two_lines(discord, in_process, monkeypatch, caplog):
    sleep = asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(0 if seconds > 0.02 else seconds))
    discord.sockets = ["refuse"] * (sys.getrecursionlimit() // 2)
    async with Tenacious(intents=Intents(guilds=True), shard_count=1) as client:
        running = asyncio.create_task(client.start(TOKEN))
        await until(lambda: len(caplog.records) > 1 or running.done())
        discord.sockets = ["no hello"] * 5
        await discord.drop()
        await until(lambda: len(caplog.records) > 3 or running.done())
    await running
    lost = "Discord cannot be reached, and the bot will keep trying: "
    first, *rest = caplog.messages
    assert first.startswith(f"{lost}503") and not any(line.exc_info for line in caplog.records)
    assert rest == ["Discord is back", f"{lost}the connection closed", "Discord is back"]


@pytest.fixture
async def backed_up(in_process):
    settings = Settings(DISCORD_TOKEN=TOKEN)
    await (await Database.open(settings.database, kinds=rulesets())).close()
    copy = backups.take(settings.database, backups.named(settings.backup_folder, backups.MANUAL))
    return settings, f"calthbot restore {copy}"


async def test_a_start_on_a_damaged_database_names_the_backup(discord, backed_up, caplog):
    (settings, cure), said = backed_up, []
    vitals.mark_damage(settings.database, "it is torn")
    running = asyncio.create_task(serve(create_bot(settings), said.append))
    await until(lambda: discord.socket)
    running.cancel()
    await running
    (line,) = caplog.messages
    assert "it is torn" in line and line.endswith(cure) and said[-1] == f"Stopped. {line}"


async def test_a_deleted_database_fails_the_check_and_takes_no_move(discord, backed_up):
    (settings, cure), said = backed_up, []
    bot = create_bot(settings)
    bot._connection.guild_ready_timeout = 0.01
    running = asyncio.create_task(serve(bot, said.append))
    await until(bot.is_ready)
    assert await bot.is_well()
    settings.database.unlink()
    assert not await bot.is_well()
    assert "cannot save anything" in (await discord.say(ALICE, CHANNEL, "game new")).text
    running.cancel()
    await running
    assert "deleted or replaced" in said[-1] and said[-1].endswith(cure)
