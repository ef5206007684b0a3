"""A server's club: whether it is open, its board, its requests and its threads' names."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from calthbot.core.people import Team
from calthbot.store import codec
from calthbot.store.database import Database
from calthbot.store.games import Status
from calthbot.store.timings import Pace
from calthbot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Club:
    guild_id: int
    is_open: bool
    opened_at: float
    season: int
    channel_id: int
    """The board's, or 0 if there is none."""
    message_id: int
    boards: int
    """How many have been posted."""
    digest: int
    edited_at: float


@dataclass(frozen=True, slots=True)
class Wanted:
    """One of a game's offers, or with no `key` any of them."""

    game: str
    key: str
    title: str


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    guild_id: int
    user: int
    pace: Pace
    wanted: tuple[Wanted, ...]
    lapses_at: float


@dataclass(frozen=True, slots=True)
class Meeting:
    """A game, as its thread's name tells it."""

    game_id: int
    channel_id: int
    status: Status
    title: str
    sides: dict[Team, list[int]]
    winner: str | None
    stamp: int | None
    """Of what the thread was last named for."""


async def find(database: Database, guild: int) -> Club | None:
    """None unless it is open."""
    rows = await database.read("SELECT * FROM clubs WHERE guild_id = ? AND is_open", guild)
    return Club(*rows[0]) if rows else None


async def open_ones(database: Database) -> list[int]:
    return [guild for (guild,) in await database.read("SELECT guild_id FROM clubs WHERE is_open")]


async def season(connection: Transaction, guild: int) -> int | None:
    """None unless the club is open."""
    rows = await connection.ask("SELECT season FROM clubs WHERE guild_id = ? AND is_open", (guild,))
    return rows[0][0] if rows else None


async def set_open(connection: Transaction, guild: int, is_open: bool, now: float) -> None:
    await connection.execute(
        "INSERT INTO clubs (guild_id, is_open, opened_at) VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
        " SET is_open = excluded.is_open, opened_at = excluded.opened_at",
        (guild, is_open, now),
    )
    await connection.execute("DELETE FROM requests WHERE guild_id = ?", (guild,))
    connection.servers.add(guild)


async def set_season(connection: Transaction, guild: int, number: int) -> None:
    await connection.execute("UPDATE clubs SET season = ? WHERE guild_id = ?", (number, guild))
    connection.servers.add(guild)


async def place_board(connection: Transaction, guild: int, channel: int) -> None:
    sql = "UPDATE clubs SET channel_id = ?, message_id = 0 WHERE guild_id = ?"
    await connection.execute(sql, (channel, guild))


async def note_board(
    connection: Transaction, club: Club, message: int, digest: int, now: float
) -> None:
    await connection.execute(
        "UPDATE clubs SET boards = boards + (message_id != ?1), message_id = ?1, digest = ?2,"
        " edited_at = ?3 WHERE guild_id = ?4",
        (message, digest, now, club.guild_id),
    )


async def requests(database: Database, guild: int, now: float) -> list[Request]:
    """Those that have not lapsed, the newest first."""
    sql = "SELECT * FROM requests WHERE guild_id = ? AND lapses_at > ? ORDER BY id DESC"
    return [
        Request(id, guild, user, Pace(pace), _wanted(wanted), lapses_at)
        for id, _, user, pace, wanted, lapses_at in await database.read(sql, guild, now)
    ]


def _wanted(text: str) -> tuple[Wanted, ...]:
    return tuple(codec.from_data(Wanted, one) for one in json.loads(text))


async def put_request(connection: Transaction, request: Request) -> int:
    """In place of that person's earlier one at the same pace."""
    connection.servers.add(request.guild_id)
    wanted = codec.dumps(request.wanted)
    return await connection.insert(
        "REPLACE INTO requests VALUES (NULL, ?, ?, ?, ?, ?)",
        (request.guild_id, request.user, request.pace, wanted, request.lapses_at),
    )


async def take_request(connection: Transaction, request: Request) -> None:
    """The transaction fails with Conflict if it has gone."""
    await connection.change_one("DELETE FROM requests WHERE id = ?", (request.id,))
    connection.servers.add(request.guild_id)


async def drop_lapsed(connection: Transaction, now: float) -> None:
    await connection.execute("DELETE FROM requests WHERE lapses_at <= ?", (now,))


async def forget(connection: Transaction, user: int) -> None:
    rows = await connection.ask("SELECT guild_id FROM requests WHERE user_id = ?", (user,))
    connection.servers.update(guild for (guild,) in rows)
    await connection.execute("DELETE FROM requests WHERE user_id = ?", (user,))


async def meetings(database: Database, guild: int, since: float) -> list[Meeting]:
    """Each channel's latest game, if it has changed since then. Tournaments name their own."""
    rows = await database.read(
        "SELECT g.id, g.channel_id, g.status, iif(g.campaign IS NULL,"
        " (SELECT json_extract(text, '$.scenario.name') FROM contents WHERE hash = g.content),"
        " 'Campaign'), (SELECT json_group_array(json_array(team, user_id)) FROM players"
        " WHERE game_id = g.id), g.result, n.stamp FROM games g"
        " LEFT JOIN thread_names n ON n.game_id = g.id"
        " WHERE g.guild_id = ? AND g.updated_at >= ?"
        " AND g.id NOT IN (SELECT game_id FROM tournament_games)"
        " AND g.id = (SELECT id FROM games WHERE channel_id = g.channel_id"
        " ORDER BY status = 'withdrawn', status NOT IN ('open', 'live'), updated_at DESC, id DESC)",
        guild,
        since,
    )
    return [
        Meeting(id, channel, Status(status), title, sides(json.loads(seats)), winner, stamp)
        for id, channel, status, title, seats, winner, stamp in rows
    ]


def sides(seats: Sequence[Sequence[Team]]) -> dict[Team, list[int]]:
    """From each seat's team and player, to each team's players."""
    found: dict[Team, list[int]] = {}
    for team, user in dict.fromkeys(map(tuple, seats)):
        found.setdefault(team, []).append(user)
    return found


async def note_name(connection: Transaction, game_id: int, stamp: int) -> None:
    sql = "REPLACE INTO thread_names SELECT id, ? FROM games WHERE id = ?"
    await connection.execute(sql, (stamp, game_id))
