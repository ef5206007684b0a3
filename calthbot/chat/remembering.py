"""A game's log, replay and export."""

import asyncio
from collections.abc import Awaitable, Callable

from calthbot.chat.desk import Reply
from calthbot.chat.replies import Visit
from calthbot.core.screen import Attachment, Screen
from calthbot.games.calth.present.screens import chronicle
from calthbot.games.calth.present.wording.names import title
from calthbot.table import archive
from calthbot.table.table import Table

EARLIER = "An earlier game of yours on this server, by its number"
_REPLAY_SECONDS = 90


async def about(visit: Visit, game: int | None, show: Callable[[Table], Awaitable[Reply]]) -> Reply:
    """Shows the game with this number, or else the last in this channel that has a story."""
    hall = visit.desk.hall
    if game:
        return await show(await hall.look_up(visit.guild, visit.channel, visit.user, game))
    table, is_earlier = await hall.look_back(visit.channel)
    note = f"-# This is the last game, #{table.saved.id}. Nobody has moved in the new one yet."
    return (await show(table)).headed(note * is_earlier)


async def log(visit: Visit, table: Table, page: int | None = None) -> Reply:
    entries = await archive.log_entries(visit.desk.hall.database, table)
    screen = await asyncio.to_thread(chronicle.log_screen, table.view(), entries, page)
    return Reply.at(table, screen)


async def replay(visit: Visit, table: Table) -> Reply:
    frames = await archive.frames(visit.desk.hall.database, table)
    film = await visit.desk.workers.run(
        chronicle.replay, table.saved.bundle, frames, seconds=_REPLAY_SECONDS, asker=visit.user
    )
    name = title(table.view().scenario)
    alt = f"An animation of {name}, action by action. The log tells it in words."
    return Reply(Screen(f"**{name}**, action by action.", Attachment("replay.gif", film), alt))


async def export(visit: Visit, table: Table) -> Reply:
    name = f"calth-game-{table.saved.id}.json"
    text = (
        "The game so far, as a spectator has seen it. Its dice can be checked once it is over."
        if table.saved.is_unfinished
        else f"Every event and roll. `calthbot verify {name}` checks the dice; add `--hash` and "
        "the hash from the game's first post, so that you need not trust the file's own."
    )
    return Reply(
        Screen(text, file=Attachment(name, await archive.export(visit.desk.hall.database, table)))
    )
