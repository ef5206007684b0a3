"""A game's recap, log, replay and export."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from calthbot.chat import playing
from calthbot.chat.replies import Reply, Visit
from calthbot.core.screen import Attachment, Button, Screen
from calthbot.store import history
from calthbot.store.database import StorageTrouble
from calthbot.table import archive
from calthbot.table.session import Session

EARLIER = "An earlier game of yours on this server, by its number"
_REPLAY_SECONDS = 90


async def about(
    visit: Visit, game: int | None, show: Callable[[Session], Awaitable[Reply]]
) -> Reply:
    """Shows the game with this number, or else the last in this channel that has a story."""
    hall = visit.hall
    if game:
        return await show(await hall.look_up(visit.guild, visit.channel, visit.user, game))
    table, is_earlier = await hall.look_back(visit.channel)
    note = f"-# This is the last game, #{table.saved.id}. Nobody has moved in the new one yet."
    return (await show(table)).headed(note * is_earlier)


async def recap(visit: Visit, table: Session, again: bool = False) -> Reply:
    """With `again`, or once the game is over, it repeats what an earlier recap told."""
    database, user = visit.database, visit.user
    entries, shortened = await archive.recap_entries(
        database, table, user, table.is_live and not again
    )
    takes_sides = len(table.teams_of(user)) == 1
    if table.is_live and takes_sides:
        # A recap is still worth showing if this cannot be saved.
        with suppress(StorageTrouble):
            async with database.transaction(synced=False) as connection:
                await history.note_recap(connection, table.saved, user)
    story = await asyncio.to_thread(table.recap, entries)
    whose = "your" if takes_sides else "each side's"
    heading = "**Since your last recap**" if shortened else f"**From {whose} last turn on**"
    nothing = "Nothing more has happened." if shortened else "Nothing has happened yet."
    text = "\n".join([heading, story or nothing, *table.private_news(user)])
    reply = playing.board(table, user, text, [event for event, undone in entries if not undone])
    extras = [*[Button("From my last turn", "recap again")] * shortened, Button("Whole log", "log")]
    return replace(reply, screen=replace(reply.screen, extras=extras))


async def log(visit: Visit, table: Session, page: int | None = None) -> Reply:
    entries = await archive.log_entries(visit.database, table)
    screen = await asyncio.to_thread(table.log, entries, page)
    return Reply.at(table, screen)


async def replay(visit: Visit, table: Session) -> Reply:
    frames = await archive.frames(visit.database, table)
    film = await visit.desk.workers.run(
        table.film(frames), seconds=_REPLAY_SECONDS, asker=visit.user
    )
    name = table.title
    alt = f"An animation of {name}, action by action. The log tells it in words."
    return Reply(Screen(f"**{name}**, action by action.", Attachment("replay.gif", film), alt))


async def export(visit: Visit, table: Session) -> Reply:
    name = f"{table.saved.kind}-game-{table.saved.id}.json"
    text = (
        "The game so far, as a spectator has seen it. Its dice can be checked once it is over."
        if table.saved.is_unfinished
        else f"Every event and roll. `calthbot verify {name}` checks the dice; add `--hash` and "
        "the hash from the game's first post, so that you need not trust the file's own."
    )
    return Reply(Screen(text, file=Attachment(name, await archive.export(visit.database, table))))
