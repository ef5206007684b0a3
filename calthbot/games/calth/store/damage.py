"""The damage on each channel's real table.

It is a slip that nobody owns, under the negative of the channel's id, so it expires as slips do.
"""

from calthbot.store.database import Database
from calthbot.store.transaction import Transaction

_NOBODY = 0
_FIND = """SELECT coalesce((SELECT state FROM notebooks WHERE user_id = ?), '{}'),
    (SELECT state FROM slips WHERE id = -?)"""

States = tuple[str, str | None]
"""A person's notebook, and the channel's if it has one."""


async def find(database: Database, user: int, channel_id: int | None) -> States:
    ((own, table),) = await database.read(_FIND, user, channel_id)
    return own, table


async def find_for_update(connection: Transaction, user: int, channel_id: int) -> States:
    ((own, table),) = await connection.ask(_FIND, (user, channel_id))
    return own, table


async def put(connection: Transaction, channel_id: int, state: str, now: float) -> None:
    await connection.execute(
        "REPLACE INTO slips VALUES (?, ?, ?, 0, ?, ?)",
        (-channel_id, _NOBODY, channel_id, state, now),
    )
