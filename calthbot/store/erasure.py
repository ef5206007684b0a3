"""What is kept about a person or a server, and deleting it."""

import json
from collections.abc import Collection
from typing import Any

from calthbot.store.database import Database
from calthbot.store.transaction import Transaction

FORGOTTEN = 1
"""Takes a deleted person's place in games that other people played too. It is stored."""
GRACE = 30 * 24 * 3600
"""Seconds after the bot leaves a server that its data is kept, in case that was a slip."""

_OF_A_GAME = ("events", "dice", "seats", "outbox", "proposals", "turns", "timings")
_THEIR_GAMES = "?1 IN (ultramarines, word_bearers, challenger)"
_NAMING = (("timings", "state"), ("outbox", "post"), ("sitting_log", "text"))


async def about(database: Database, user: int) -> dict[str, list[dict[str, Any]]]:
    """Without hands and dice secrets, which `/hand` and `/game export` give when they may."""
    queries = {
        "settings": "SELECT state FROM people WHERE user_id = ?1",
        "games": (
            f"SELECT id, guild_id, channel_id, status, result, created_at FROM games WHERE "
            f"{_THEIR_GAMES}"
        ),
        "companion games": (
            "SELECT id, guild_id, channel_id, companion, live FROM sittings WHERE ?1 IN "
            "(first, second)"
        ),
        "rolls": "SELECT channel_id, used_at, state FROM slips WHERE owner = ?1",
        "recent units": "SELECT state FROM notebooks WHERE user_id = ?1",
        "packs": "SELECT name, text FROM packs WHERE owner = ?1",
    }
    return {
        name: [
            {
                key: json.loads(value) if key == "state" else value
                for key, value in dict(row).items()
            }
            for row in await database.read(sql, user)
        ]
        for name, sql in queries.items()
    }


async def forget_person(connection: Transaction, user: int) -> None:
    """Their unfinished games must have been closed."""
    for table, column in (
        ("people", "user_id"),
        ("notebooks", "user_id"),
        ("slips", "owner"),
        ("packs", "owner"),
        ("proposals", "proposer"),
    ):
        await connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (user,))
    await connection.execute("DELETE FROM proposals WHERE instr(answer, ?)", (str(user),))
    nobody_else = " AND ".join(
        f"(coalesce({{{n}}}, 0) <= {FORGOTTEN} OR {{{n}}} = ?1)" for n in (0, 1)
    )
    await _delete_games(
        connection,
        (
            f"?1 IN (ultramarines, word_bearers) AND "
            f"{nobody_else.format('ultramarines', 'word_bearers')}"
        ),
        user,
    )
    await _delete_sittings(
        connection, f"?1 IN (first, second) AND {nobody_else.format('first', 'second')}", user
    )
    for column in ("ultramarines", "word_bearers", "challenger"):
        await connection.execute(
            f"UPDATE games SET {column} = ? WHERE {column} = ?", (FORGOTTEN, user)
        )
    for column in ("first", "second"):
        await connection.execute(
            f"UPDATE sittings SET {column} = ?, live = 0 WHERE {column} = ?", (FORGOTTEN, user)
        )
    for table, column in _NAMING:
        await connection.execute(
            (
                f"UPDATE {table} SET {column} = replace(replace({column}, '<@' || ?1 || '>', 'a "
                f"former player'), ?1, ?2) WHERE instr({column}, ?1)"
            ),
            (str(user), str(FORGOTTEN)),
        )


async def note_servers(connection: Transaction, present: Collection[int], now: float) -> None:
    """Given every server that the bot is in, note those that it left while it was not running."""
    known = await connection.ask(
        "SELECT guild_id FROM games UNION SELECT guild_id FROM sittings UNION SELECT "
        "guild_id FROM servers"
        " UNION SELECT owner FROM packs WHERE of_server UNION SELECT guild_id FROM departures"
    )
    for (guild,) in known:
        if guild:
            await note_server(connection, guild, guild in present, now)


async def note_server(connection: Transaction, guild: int, present: bool, now: float) -> None:
    if present:
        await connection.execute("DELETE FROM departures WHERE guild_id = ?", (guild,))
    else:
        await connection.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild, now))


async def departures(database: Database) -> dict[int, float]:
    """Each server that the bot has left, and when its data is to be deleted."""
    return {guild: at + GRACE for guild, at in await database.read("SELECT * FROM departures")}


async def forget_server(connection: Transaction, guild: int) -> None:
    await _delete_games(connection, "guild_id = ?1", guild)
    await _delete_sittings(connection, "guild_id = ?1", guild)
    for table, column in (("servers", "guild_id"), ("packs", "owner"), ("departures", "guild_id")):
        await connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (guild,))


async def _delete_games(connection: Transaction, where: str, id: int) -> None:
    await connection.execute(
        (
            f"DELETE FROM latest_posts WHERE channel_id IN (SELECT channel_id FROM games "
            f"WHERE {where})"
        ),
        (id,),
    )
    for table in _OF_A_GAME:
        await connection.execute(
            f"DELETE FROM {table} WHERE game_id IN (SELECT id FROM games WHERE {where})", (id,)
        )
    await connection.execute(f"DELETE FROM games WHERE {where}", (id,))
    await connection.execute(
        "DELETE FROM contents WHERE hash NOT IN (SELECT content FROM games"
        " UNION SELECT value FROM games, json_each(campaign_contents) WHERE campaign IS NOT NULL)"
    )


async def _delete_sittings(connection: Transaction, where: str, id: int) -> None:
    await connection.execute(
        f"DELETE FROM sitting_log WHERE sitting_id IN (SELECT id FROM sittings WHERE {where})",
        (id,),
    )
    await connection.execute(f"DELETE FROM sittings WHERE {where}", (id,))
