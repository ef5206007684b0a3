"""Posts that are committed and not yet sent."""

from dataclasses import dataclass

from calthbot.store.database import Database
from calthbot.store.formats import FIRST_KIND
from calthbot.store.games import SavedGame
from calthbot.store.left_out import played
from calthbot.store.transaction import Transaction

_PLAYED = "g.kind IN (SELECT value FROM json_each(?))"
"""The posts of a game that is left out stay here until it is put back."""


@dataclass(frozen=True, slots=True)
class Waiting:
    id: int
    game_id: int
    channel_id: int
    post: str
    attempts: int
    content: str
    latest: int | None
    """The channel's message that has the buttons."""
    is_last: bool
    latest_is_classic: bool = False
    kind: str = FIRST_KIND
    held_until: float = 0
    """Until then it waits for the next action to join it, unless another post comes behind it."""


async def add(
    connection: Transaction, game_id: int, channel_id: int, post: str, held_until: float = 0
) -> None:
    await connection.execute(
        "INSERT INTO outbox (game_id, channel_id, post, due_at) VALUES (?, ?, ?, ?)",
        (game_id, channel_id, post, held_until),
    )


async def held(
    database: Database, game_id: int, channel_id: int, at: float
) -> tuple[int, str] | None:
    """The channel's last post and its id, if that is this game's and is still held at this time."""
    rows = await database.read(
        "SELECT id, post FROM outbox WHERE id = (SELECT max(id) FROM outbox WHERE channel_id = ?)"
        " AND game_id = ? AND attempts = 0 AND due_at > ?",
        channel_id,
        game_id,
        at,
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def add_footnote(connection: Transaction, game: SavedGame, text: str) -> None:
    """To the last post that this transaction has stored for the game."""
    await connection.execute(
        "UPDATE outbox SET post = json_set(post, '$.footnote', ?)"
        " WHERE id = (SELECT max(id) FROM outbox WHERE game_id = ?)",
        (text, game.id),
    )


async def remove(connection: Transaction, id: int) -> None:
    await connection.execute("DELETE FROM outbox WHERE id = ?", (id,))


async def first(database: Database, channel_id: int) -> Waiting | None:
    rows = await database.read(
        "SELECT o.id, o.game_id, o.channel_id, o.post, o.attempts, g.content,"
        " p.message_id, o.id = (SELECT max(id) FROM outbox WHERE channel_id = o.channel_id),"
        " p.classic IS 1, g.kind, iif(o.attempts, 0, coalesce(o.due_at, 0))"
        " FROM outbox o JOIN games g ON g.id = o.game_id"
        " LEFT JOIN latest_posts p ON p.channel_id = o.channel_id"
        f" WHERE o.channel_id = ? AND {_PLAYED} ORDER BY o.id LIMIT 1",
        channel_id,
        played(database),
    )
    return Waiting(*rows[0]) if rows else None


async def due_times(database: Database) -> dict[int, float]:
    """When to try each channel again. Its posts go in order, so only the first decides."""
    rows = await database.read(
        "SELECT channel_id, due_at FROM outbox WHERE due_at IS NOT NULL"
        " AND id IN (SELECT min(o.id) FROM outbox o JOIN games g ON g.id = o.game_id"
        f" WHERE {_PLAYED} GROUP BY o.channel_id)",
        played(database),
    )
    return {row["channel_id"]: row["due_at"] for row in rows}


async def sent(database: Database, waiting: Waiting, now_latest: int | None) -> None:
    """If this is lost, the post is only sent again."""
    async with database.transaction(synced=False) as connection:
        await remove(connection, waiting.id)
        if now_latest != waiting.latest:
            await connection.execute(
                "REPLACE INTO latest_posts VALUES (?, ?, 1)", (waiting.channel_id, now_latest)
            )


async def postpone(database: Database, waiting: Waiting, until: float | None) -> None:
    async with database.transaction() as connection:
        await connection.execute(
            "UPDATE outbox SET attempts = attempts + 1, due_at = ? WHERE id = ?",
            (until, waiting.id),
        )


async def forget_latest(database: Database, channel_id: int) -> None:
    async with database.transaction() as connection:
        await connection.execute("DELETE FROM latest_posts WHERE channel_id = ?", (channel_id,))


async def is_held_up(database: Database, channel_id: int) -> bool:
    """Whether the channel has a post that has been tried and not sent."""
    row = await first(database, channel_id)
    return bool(row and row.attempts)


async def redirect(connection: Transaction, game_id: int, channel_id: int) -> None:
    """A game's unsent posts go with it, since one may hold the hash of its dice."""
    sql = "UPDATE outbox SET channel_id = ?, attempts = 0, due_at = 0 WHERE game_id = ?"
    await connection.execute(sql, (channel_id, game_id))
