"""A game's recap, log, replay, review and export, and its boards one action at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from calthbot.chat import playing
from calthbot.chat.replies import Reply, Visit
from calthbot.core.refusals import Refused
from calthbot.core.screen import Attachment, Button, Screen
from calthbot.present.pages import review_page, reviewing, step_through, stepping
from calthbot.present.public_posts import TAKE_TURN, Occasion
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
    if entries:
        first = table.saved.event_count - len(entries)
        actions = await history.count_turns(database, table.saved.id, 0)
        since = await history.count_turns(database, table.saved.id, first)
        extras = [*[step_through(actions - since + 1)] * bool(since), *extras]
    return replace(reply, screen=replace(reply.screen, extras=extras))


async def log(visit: Visit, table: Session, page: int | None = None) -> Reply:
    entries = await archive.log_entries(visit.database, table)
    screen = await asyncio.to_thread(table.log, entries, page)
    actions = await history.count_turns(visit.database, table.saved.id, 0)
    button = step_through(actions if table.is_live and page != 1 else 1)
    return Reply.at(table, replace(screen, extras=[*screen.extras, *[button] * bool(actions)]))


async def action(visit: Visit, table: Session, number: int) -> Reply:
    """The board just after one action, as its own post would have shown it."""
    saved, ruleset = table.saved, table.ruleset
    actions = await history.count_turns(visit.database, saved.id, 0)
    number = max(1, min(number, actions))  # An undo may have taken the one that a button names.
    if (frame := await archive.frame(visit.database, table, number)) is None:
        raise Refused("Nobody has moved in this game yet.")
    position, events = frame
    post = ruleset.post(
        occasion=Occasion.ACTION, position=position, players=saved.players, events=tuple(events)
    )
    shown = ruleset.telling(saved.bundle, post, False).illustrated()
    screen = stepping(shown, number, actions)
    turn = [TAKE_TURN] * table.is_turn_of(visit.user)
    return Reply.at(table, replace(screen, footer=[*turn, Button("Whole log", "log")]))


async def replay(visit: Visit, table: Session) -> Reply:
    frames = await archive.frames(visit.database, table)
    film = await visit.desk.workers.run(
        table.film(frames), seconds=_REPLAY_SECONDS, asker=visit.user
    )
    name = table.title
    alt = f"An animation of {name}, action by action. The log tells it in words."
    return Reply(Screen(f"**{name}**, action by action.", Attachment("replay.gif", film), alt))


async def review(visit: Visit, table: Session, page: int = 0) -> Reply:
    desk = visit.desk
    pages = await desk.reviews.pages(
        visit.database,
        table,
        desk.opponent.nodes,
        visit.user,
        lambda done: visit.meanwhile(reviewing(done)),
    )
    return Reply.at(table, review_page(pages, page))


async def export(visit: Visit, table: Session) -> Reply:
    name = f"{table.saved.kind}-game-{table.saved.id}.json"
    text = (
        "The game so far, as a spectator has seen it. Its dice can be checked once it is over."
        if table.saved.is_unfinished
        else f"Every event and roll. `calthbot verify {name}` checks the dice; add `--hash` and "
        "the hash from the game's first post, so that you need not trust the file's own."
    )
    return Reply(Screen(text, file=Attachment(name, await archive.export(visit.database, table))))
