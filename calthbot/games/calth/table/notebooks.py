"""What the referee remembers: each person's recent units, and each channel's damage."""

import json
from dataclasses import replace

from calthbot.store import codec, slips
from calthbot.store.database import Database
from calthbot.store.transaction import Transaction
from calthbot.table.tray import as_text
from ..present.screens.referee import Notebook
from ..store import damage


async def find(database: Database, user: int, channel_id: int | None = None) -> Notebook:
    """Damage that is stored for a person goes to the first table without any where they use it."""
    own, table = await damage.find(database, user, channel_id)
    return replace(_read(own), damage=_read(table or own).damage)


async def write(
    user: int, channel_id: int, notebook: Notebook, now: float, connection: Transaction
) -> None:
    own, table = await damage.find_for_update(connection, user, channel_id)
    kept = _read(own).damage
    if notebook.is_for_the_table:
        # Another panel may have added damage since this one read it. None at all is a reset.
        there = _read(table).damage if table and notebook.damage else ()
        both = Notebook(damage=tuple(dict.fromkeys([*there, *notebook.damage])))
        await damage.put(connection, channel_id, as_text(both), now)
        kept = kept if table else ()
    await slips.set_notebook(connection, user, as_text(Notebook(notebook.recent, kept)))


def _read(text: str) -> Notebook:
    return codec.from_data(Notebook, json.loads(text))
