"""What is kept outside any game: the state behind a roll's or a referee's buttons."""

from dataclasses import dataclass

from calthbot.store.database import Database
from calthbot.store.transaction import Transaction

LIFE = 90 * 24 * 3600
"""Seconds after its last use that a slip is thrown away."""


@dataclass(frozen=True, slots=True)
class Slip:
    id: int
    owner: int
    channel_id: int
    revision: int
    state: str


async def find(database: Database, id: int) -> Slip | None:
    sql = "SELECT id, owner, channel_id, revision, state FROM slips WHERE id = ?"
    rows = await database.read(sql, id)
    return Slip(*rows[0]) if rows else None


async def add(connection: Transaction, owner: int, channel_id: int, state: str, now: float) -> Slip:
    await connection.execute("DELETE FROM slips WHERE used_at < ?", (now - LIFE,))
    id = await connection.insert(
        "INSERT INTO slips VALUES (NULL, ?, ?, 0, ?, ?)", (owner, channel_id, state, now)
    )
    return Slip(id, owner, channel_id, 0, state)


async def revise(connection: Transaction, slip: Slip, state: str, now: float) -> Slip:
    await connection.change_one(
        "UPDATE slips SET revision = revision + 1, state = ?, used_at = ?"
        " WHERE id = ? AND revision = ?",
        (state, now, slip.id, slip.revision),
    )
    return Slip(slip.id, slip.owner, slip.channel_id, slip.revision + 1, state)


async def set_notebook(connection: Transaction, user: int, state: str) -> None:
    await connection.execute("REPLACE INTO notebooks VALUES (?, ?)", (user, state))
