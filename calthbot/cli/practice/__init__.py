"""The practice table: the real bot on SimCord's imitation of Discord, served on loopback."""

import asyncio
import signal
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import simcord

from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.cli.practice.bookmark import Bookmark
from calthbot.cli.practice.server import served
from calthbot.cli.practice.table import opened, warm_up
from calthbot.core.failure import Failure


async def practice_table(
    settings: Settings, port: int | None, browser: bool, say: Callable[[str], None]
) -> None:
    bot = create_bot(
        settings.model_copy(
            update={
                "database": settings.practice_database,
                "shards": 1,
                "painters": 0,
                "backup_hours": 0,
                "backups": None,
            }
        )
    )
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has no signal handlers
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    try:
        bookmark = Bookmark.beside(settings.practice_database)
        async with opened(bot, bookmark) as table, served(table, bookmark, port) as url:
            await warm_up(bot)
            say(f"The practice table is at {url}")
            say("Ctrl+C stops it, and your games are kept.")
            if browser:
                await asyncio.to_thread(webbrowser.open, url)
            await table.keep_time()
    except asyncio.CancelledError:
        say("Stopped. Your games are saved.")
    except (OSError, simcord.SetupError) as error:
        raise Failure(f"The practice table could not start: {error}") from None
    finally:
        await bot.put_away()
