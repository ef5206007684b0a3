"""The practice table: the real bot on SimCord's imitation of Discord, served on loopback."""

import asyncio
import signal
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import simcord

from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.core.failure import Failure
from calthbot.games.calth.commands.reaching import WithPacks
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.table.challenge import Challenge

_SEATS = ("Player 1", "Player 2")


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
        async with simcord.run(bot, check_errors=False, settle_timeout=180) as env:
            env.backend.bot_user.name = "calthbot"
            # Made in this order, they get the same ids each time, so a saved game is found again.
            guild = env.create_guild("Calth")
            channel = guild.create_text_channel("practice-table")
            seats = [guild.add_member(env.create_user(name)) for name in _SEATS]
            await env.settle()
            bot.desk.postman.practice = True
            with env.time_context():
                await bot.desk.postman.forget(channel.id)
                if not await bot.desk.hall.repost(channel.id):
                    first = Challenge(
                        guild.id,
                        channel.id,
                        seats[0].id,
                        None,
                        Side.ULTRAMARINES,
                        1,
                        shelf=await bot.desk.game(WithPacks).shelves.shelf(guild.id),
                    )
                    await bot.desk.hall.invite(first.invitation())
                await bot.desk.postman.deliver(channel.id)
            async with env.preview(channel, viewers=seats, layout="channel", port=port) as page:
                say(f"The practice table is at {page.url}")
                say(
                    f"Play the computer, or change 'Viewing as' to take {_SEATS[1]}'s seat. "
                    "Type / for commands. Ctrl+C stops; the game is kept."
                )
                if browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()
    except asyncio.CancelledError:
        say("Stopped. The game is saved.")
    except (OSError, simcord.SetupError) as error:
        raise Failure(f"The practice table could not start: {error}") from None
    finally:
        await bot.put_away()
