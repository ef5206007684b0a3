"""What is kept about a person or a server, and deleting it."""

import json
import sqlite3
from collections.abc import Collection, Mapping
from math import inf
from typing import Any

from calthbot.core.form import FORM
from calthbot.core.people import FORGOTTEN
from calthbot.store import clubs, notices, results, tournaments
from calthbot.store.database import Database
from calthbot.store.transaction import Transaction

GRACE = 30 * 24 * 3600
"""Seconds after the bot leaves a server that its data is kept, in case that was a slip."""

_OF_A_GAME = (
    *("events", "dice", "seats", "players", "outbox", "proposals", "turns", "timings"),
    *("aids", "thread_names", "tournament_games", "former_players"),
)
_SEATED = "id IN (SELECT game_id FROM players WHERE user_id = ?1)"
_THEIR_GAMES = f"({_SEATED} OR challenger = ?1)"
_THEIR_SITTINGS = "(first = ?1 OR second = ?1)"
_SOLO_GAMES = (
    f"{_SEATED} AND NOT EXISTS (SELECT 1 FROM players"
    f" WHERE game_id = games.id AND user_id > {FORGOTTEN} AND user_id != ?1)"
)
_SOLO_SITTINGS = _THEIR_SITTINGS + "".join(
    f" AND (coalesce({seat}, 0) <= {FORGOTTEN} OR {seat} = ?1)" for seat in ("first", "second")
)
_UNUSED_CONTENTS = (
    "DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM games WHERE content = hash)"
    " AND NOT EXISTS (SELECT 1 FROM games INDEXED BY games_in_campaigns"
    " WHERE campaign IS NOT NULL AND instr(campaign_contents, hash))"
)
_NAMING = {"timings": "state", "outbox": "post", "sitting_log": "text"}
_ROLLS_SHOWN = 2 * 2**20
"""Characters, so that the file is one that Discord takes."""
_ROLLS_A_TRIP, _ROWS_A_TRIP = 25, 2000
"""Everyone shares one reader and one writer, so long work is done in short trips."""


async def about(database: Database, user: int) -> dict[str, list[dict[str, Any]]]:
    """Without hands and dice secrets, which `/hand` and `/game export` give when they may.

    Rolls and refused forms are the newest that fit, without the faces rolled.
    """

    async def read(sql: str) -> list[dict[str, Any]]:
        return list(map(_as_data, await database.read(sql, user)))

    slips = await _slips(database, user)
    kept = {
        "settings": await read("SELECT state FROM people WHERE user_id = ?1"),
        "games": await read(
            "SELECT id, guild_id, channel_id, status, result, created_at FROM games"
            f" WHERE {_THEIR_GAMES}"
        ),
        "seats handed over": await read(
            "SELECT game_id, team FROM former_players WHERE user_id = ?1"
        ),
        "companion games": await read(
            "SELECT id, guild_id, channel_id, companion, live FROM sittings"
            f" WHERE {_THEIR_SITTINGS}"
        ),
        "rolls": [slip for slip in slips if FORM not in slip["state"]],
        "refused forms": [slip for slip in slips if FORM in slip["state"]],
        "recent units": await read("SELECT state FROM notebooks WHERE user_id = ?1"),
        "packs": await read("SELECT name, text FROM packs WHERE owner = ?1"),
    }
    of_clubs = {
        "club requests": await read(
            "SELECT guild_id, pace, wanted, lapses_at FROM requests WHERE user_id = ?1"
        ),
        "club results": await read(
            "SELECT guild_id, kind, season, game_id, scenario, team, winner, unrated, is_void, at,"
            " mu, sigma, rolled, expected, reply_seconds FROM parts JOIN results ON id = result_id"
            " WHERE user_id = ?1"
        ),
        "tournaments": [
            {
                "guild_id": one.guild_id,
                "name": one.terms.name,
                "entry": one.entry_of(user),
                "organiser": one.organiser == user,
            }
            for one in await tournaments.of_person(database, user)
        ],
    }
    return kept | {name: rows for name, rows in of_clubs.items() if rows}


async def is_in_a_club(database: Database, user: int) -> bool:
    sql = "SELECT 1 FROM parts WHERE user_id = ?1 UNION SELECT 1 FROM requests WHERE user_id = ?1"
    return bool(await database.read(sql, user) or await tournaments.of_person(database, user))


async def count_rolls(database: Database, user: int) -> int:
    """With refused forms, since telling them apart would mean reading every row."""
    return int((await database.read("SELECT count(*) FROM slips WHERE owner = ?", user))[0][0])


async def _slips(database: Database, user: int) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    size = 0
    while size < _ROLLS_SHOWN:
        rows = await database.read(
            "SELECT id, channel_id, used_at, json_remove(state, '$.thrown', '$.snapshot') AS state"
            " FROM slips WHERE owner = ? AND id < ? ORDER BY id DESC LIMIT ?",
            user,
            found[-1]["id"] if found else inf,
            _ROLLS_A_TRIP,
        )
        if not rows:
            break
        found += map(_as_data, rows)
        size += sum(len(str(tuple(row))) for row in rows)
    return found


def _as_data(row: sqlite3.Row) -> dict[str, Any]:
    return {key: json.loads(value) if key == "state" else value for key, value in dict(row).items()}


async def erase_person(database: Database, user: int) -> None:
    """`forget_person`, without holding the write lock for long."""
    while await count_rolls(database, user):
        async with database.transaction(synced=False) as connection:
            await connection.execute(
                "DELETE FROM slips WHERE id IN (SELECT id FROM slips WHERE owner = ? LIMIT ?)",
                (user, _ROLLS_A_TRIP),
            )
    await _delete_singly(database, _SOLO_GAMES, _SOLO_SITTINGS, user)
    naming = {table: await _naming(database, table, user) for table in _NAMING}
    async with database.transaction() as connection:
        await forget_person(connection, user, naming)


async def erase_server(database: Database, guild: int) -> None:
    """`forget_server`, without holding the write lock for long."""
    await _delete_singly(database, "guild_id = ?1", "guild_id = ?1", guild)
    async with database.transaction() as connection:
        await forget_server(connection, guild)


async def _delete_singly(database: Database, games: str, sittings: str, owner: int) -> None:
    for table, where, delete in (
        ("games", games, _delete_games),
        ("sittings", sittings, _delete_sittings),
    ):
        for (id,) in await database.read(f"SELECT id FROM {table} WHERE {where}", owner):
            async with database.transaction(synced=False) as connection:
                await delete(connection, "id = ?1", id)


async def _naming(database: Database, table: str, user: int) -> list[int]:
    """The rows that name them. That can be in any game: one that they closed or left, say."""
    found: list[int] = []
    last = 0
    while rows := await database.read(
        f"SELECT rowid, instr({_NAMING[table]}, ?) FROM {table} WHERE rowid > ?"
        " ORDER BY rowid LIMIT ?",
        str(user),
        last,
        _ROWS_A_TRIP,
    ):
        found += (id for id, is_named in rows if is_named)
        last = rows[-1][0]
    return found


async def forget_person(
    connection: Transaction, user: int, naming: Mapping[str, list[int]] | None = None
) -> None:
    """Their unfinished games must have been closed. `naming` saves a search of whole tables."""
    for table, column in (
        ("people", "user_id"),
        ("notebooks", "user_id"),
        ("former_players", "user_id"),
        ("slips", "owner"),
        ("packs", "owner"),
        ("proposals", "proposer"),
    ):
        await connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (user,))
    await connection.execute("DELETE FROM proposals WHERE instr(answer, ?)", (str(user),))
    for part_of_a_club in (clubs, notices, results, tournaments):
        await part_of_a_club.forget(connection, user)
    await _delete_games(connection, _SOLO_GAMES, user)
    await _delete_sittings(connection, _SOLO_SITTINGS, user)
    await connection.execute(_UNUSED_CONTENTS)
    for table, column in (("players", "user_id"), ("games", "challenger")):
        await connection.execute(
            f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (FORGOTTEN, user)
        )
    for column in ("first", "second"):
        await connection.execute(
            f"UPDATE sittings SET {column} = ?, live = 0 WHERE {column} = ?", (FORGOTTEN, user)
        )
    for table, column in _NAMING.items():
        where = "rowid IN (SELECT value FROM json_each(?3))" if naming else f"instr({column}, ?1)"
        await connection.execute(
            f"UPDATE {table} SET {column} = replace(replace({column}, '<@' || ?1 || '>',"
            f" 'a former player'), ?1, ?2) WHERE {where}",
            (str(user), str(FORGOTTEN), *([json.dumps(naming[table])] if naming else [])),
        )


async def note_servers(connection: Transaction, present: Collection[int], now: float) -> None:
    """Given every server that the bot is in, note those that it left while it was not running."""
    known = await connection.ask(
        "SELECT guild_id FROM games UNION SELECT guild_id FROM sittings UNION SELECT "
        "guild_id FROM servers UNION SELECT guild_id FROM clubs"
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
    await connection.execute(_UNUSED_CONTENTS)
    for table, column in (("servers", "guild_id"), ("packs", "owner"), ("departures", "guild_id")):
        await connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (guild,))
    for table in ("clubs", "requests", "results", "tournaments", "notices"):
        await connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild,))


async def _delete_games(connection: Transaction, where: str, id: int) -> None:
    for game, channel in await connection.ask(
        f"SELECT id, channel_id FROM games WHERE {where}", (id,)
    ):
        await connection.execute("DELETE FROM latest_posts WHERE channel_id = ?", (channel,))
        for table in _OF_A_GAME:
            await connection.execute(f"DELETE FROM {table} WHERE game_id = ?", (game,))
        await connection.execute("DELETE FROM games WHERE id = ?", (game,))


async def _delete_sittings(connection: Transaction, where: str, id: int) -> None:
    await connection.execute(
        f"DELETE FROM sitting_log WHERE sitting_id IN (SELECT id FROM sittings WHERE {where})",
        (id,),
    )
    await connection.execute(f"DELETE FROM sittings WHERE {where}", (id,))
