"""A game's log, replay and export."""

from calthbot.chat.desk import Reply
from calthbot.chat.replies import Visit
from calthbot.present import chronicle
from calthbot.present.names import title
from calthbot.present.screen import Attachment, Screen
from calthbot.table import archive
from calthbot.table.table import Table

_REPLAY_SECONDS = 90


async def log(visit: Visit, table: Table, page: int | None = None) -> Reply:
    entries = await archive.log_entries(visit.desk.hall.database, table)
    return Reply.at(table, chronicle.log_screen(table.view(), entries, page))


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
