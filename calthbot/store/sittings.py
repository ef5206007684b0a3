"""Companions' games, and their logs."""

from dataclasses import dataclass, field, replace

from calthbot.store.database import Database
from calthbot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Sitting:
    guild_id: int
    channel_id: int
    companion: str
    players: tuple[int | None, int | None]
    state: str = field(repr=False)
    live: bool = True
    id: int = 0
    revision: int = 0

    def seats_of(self, user: int) -> tuple[int, ...]:
        return tuple(side for side, player in enumerate(self.players) if player == user)


@dataclass(frozen=True, slots=True)
class Entry:
    revision: int
    text: str
    before: str | None = field(repr=False)
    undone: bool


async def latest(database: Database, channel_id: int, companion: str) -> Sitting | None:
    rows = await database.read(
        "SELECT guild_id, first, second, state, live, id, revision FROM sittings"
        " WHERE channel_id = ? AND companion = ? ORDER BY id DESC LIMIT 1",
        channel_id,
        companion,
    )
    if not rows:
        return None
    guild, first, second, state, live, id, revision = rows[0]
    return Sitting(guild, channel_id, companion, (first, second), state, bool(live), id, revision)


async def save(
    connection: Transaction, sitting: Sitting, text: str, before: str | None, now: float
) -> Sitting:
    """Store its next revision with a line of its log, provided that nobody else has first."""
    sitting = replace(sitting, revision=sitting.revision + 1)
    values = (*sitting.players, sitting.live, sitting.revision, sitting.state, now)
    if sitting.id:
        await connection.change_one(
            "UPDATE sittings SET first = ?, second = ?, live = ?, revision = ?, state = ?,"
            " updated_at = ? WHERE id = ? AND revision = ?",
            (*values, sitting.id, sitting.revision - 1),
        )
    else:
        place = (sitting.guild_id, sitting.channel_id, sitting.companion)
        sql = "INSERT INTO sittings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        sitting = replace(sitting, id=await connection.insert(sql, (*place, *values)))
    await connection.execute(
        "INSERT INTO sitting_log VALUES (?, ?, ?, ?, 0)",
        (sitting.id, sitting.revision, text, before),
    )
    return sitting


async def log(database: Database, id: int) -> list[Entry]:
    sql = "SELECT revision, text, before, undone FROM sitting_log WHERE sitting_id = ? ORDER BY 1"
    return [Entry(r, t, b, bool(undone)) for r, t, b, undone in await database.read(sql, id)]


async def strike_out(connection: Transaction, id: int, revision: int) -> None:
    sql = "UPDATE sitting_log SET undone = 1 WHERE sitting_id = ? AND revision = ?"
    await connection.execute(sql, (id, revision))
