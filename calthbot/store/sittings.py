"""Companions' games, and their logs."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from calthbot.store.database import Database
from calthbot.store.transaction import Transaction


class Kind(StrEnum):
    """Of a log entry. It is stored, as a key beside the state that an undo puts back."""

    MOVE = "move"
    ROLL = "roll"
    """It changes nothing, and posts no tracker."""
    SECRET = "secret"
    """It is answered privately, so it posts no tracker."""
    FIRST_SEAT = "first seat"
    SECOND_SEAT = "second seat"
    """Taken by whoever held the other."""


SEAT_KINDS = (Kind.FIRST_SEAT, Kind.SECOND_SEAT)

_REACH = 1000
"""How many entries back an undo or a button is traced, so that no search is a long one."""

# Release 0.1 stored no kind, and its rolls are known by having changed nothing.
_KIND = (
    "coalesce(json_extract(before, '$.kind'),"
    " iif(before = (SELECT state FROM sittings WHERE id = sitting_id), 'roll', 'move'))"
)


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

    def seats_of(self, user: int | None) -> tuple[int, ...]:
        return tuple(side for side, player in enumerate(self.players) if player == user)


@dataclass(frozen=True, slots=True)
class Entry:
    revision: int
    text: str
    before: str | None = field(repr=False)
    undone: bool
    kind: Kind = Kind.MOVE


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


async def of_person(database: Database, user: int) -> list[Sitting]:
    """Those under way, the last played first. Their states are not read."""
    rows = await database.read(
        "SELECT guild_id, channel_id, companion, first, second, id, revision FROM sittings"
        " WHERE live AND ? IN (first, second) ORDER BY updated_at DESC, id DESC",
        user,
    )
    return [
        Sitting(guild, channel, companion, (first, second), "", True, id, revision)
        for guild, channel, companion, first, second, id, revision in rows
    ]


async def save(
    connection: Transaction,
    sitting: Sitting,
    text: str,
    before: str | None,
    now: float,
    kind: Kind = Kind.MOVE,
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
        "INSERT INTO sitting_log VALUES (?, ?, ?, json_set(?, '$.kind', ?), 0)",
        (sitting.id, sitting.revision, text, before, kind.value),
    )
    return sitting


async def texts(database: Database, id: int, most: int) -> list[tuple[str, bool]]:
    """Of the latest entries, oldest first, each with whether it was undone."""
    sql = "SELECT text, undone FROM sitting_log WHERE sitting_id = ? ORDER BY revision DESC LIMIT ?"
    return [(text, bool(undone)) for text, undone in reversed(await database.read(sql, id, most))]


async def has_newer_tracker(database: Database, id: int, revision: int) -> bool:
    where = f"AND revision > ? AND (revision > ? OR {_KIND} NOT IN ('roll', 'secret')) LIMIT 1"
    return bool(await _entries(database, where, id, revision, revision + _REACH))


async def last_undoable(database: Database, sitting: Sitting, rolls_until: int) -> Entry | None:
    """It passes over rolls after revision `rolls_until`, and a seat unless it is the last entry."""
    found = await _entries(
        database,
        "AND revision > ? AND before IS NOT NULL AND NOT undone"
        f" AND CASE {_KIND} WHEN 'roll' THEN revision <= ?"
        " WHEN 'move' THEN 1 WHEN 'secret' THEN 1 ELSE revision = ? END"
        " ORDER BY revision DESC LIMIT 1",
        sitting.id,
        sitting.revision - _REACH,
        rolls_until,
        sitting.revision,
    )
    return found[0] if found else None


async def strike_out(connection: Transaction, id: int, revision: int) -> None:
    """Later rolls stand for good, since undoing one would bring back what was struck out."""
    where = "WHERE sitting_id = ? AND revision"
    await connection.execute(f"UPDATE sitting_log SET undone = 1 {where} = ?", (id, revision))
    await connection.execute(
        f"UPDATE sitting_log SET before = NULL {where} > ? AND before IS NOT NULL", (id, revision)
    )


async def _entries(database: Database, rest: str, id: int, *values: int) -> list[Entry]:
    rows = await database.read(
        f"SELECT revision, text, json_remove(before, '$.kind'), undone, {_KIND}"
        f" FROM sitting_log WHERE sitting_id = ? {rest}",
        id,
        *values,
    )
    return [Entry(r, text, was, bool(undone), Kind(kind)) for r, text, was, undone, kind in rows]
