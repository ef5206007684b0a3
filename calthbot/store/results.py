"""A club's results, and each player's rating after each."""

import asyncio
import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from calthbot.core.people import FORGOTTEN
from calthbot.store.database import Database
from calthbot.store.games import DRAWN
from calthbot.store.transaction import Transaction

FIRST_ALIAS = -1000
"""Someone who deletes their data is known by a number from here down, which keeps the ratings of
their opponents as they were."""
BEFORE_THE_CLUB, HARDLY_BEGAN = "before", "hardly-began"
"""Why a result is unrated, if not for an `aids.Aid`."""

_SELECT = (
    "SELECT r.*, (SELECT json_group_array(json_array(user_id, team, mu, sigma, gain, rolled,"
    " expected, reply_seconds)) FROM parts WHERE result_id = r.id) FROM results r WHERE "
)
_SEASON = "guild_id = ?1 AND kind = ?2 AND season = ?3"
_FEW = 100
"""Results that take less time to read than to hand to a thread."""


@dataclass(frozen=True, slots=True)
class Part:
    user: int
    team: str
    mu: float | None = None
    """With `sigma`, their rating afterwards. None unless the result counts."""
    sigma: float | None = None
    gain: float | None = None
    rolled: float | None = None
    expected: float | None = None
    reply_seconds: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """Its fields are the table's columns, in order, and then its parts."""

    id: int = 0
    guild_id: int
    kind: str
    season: int = 0
    game_id: int | None = None
    """None for a game on a real table."""
    channel_id: int
    """Whoever can see this may see the result."""
    scenario: str
    winner: str
    """A team, or DRAWN."""
    unrated: str | None = None
    """Why."""
    is_void: bool = False
    at: float
    parts: tuple[Part, ...]

    @property
    def counts(self) -> bool:
        return not (self.unrated or self.is_void)

    @property
    def label(self) -> str:
        return f"#{self.game_id}" if self.game_id else f"T{self.id}"


@dataclass(frozen=True, slots=True)
class Rated:
    """Where someone stands in one game and season."""

    user: int
    mu: float
    sigma: float
    won: int
    drawn: int
    lost: int

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


def person(user: int) -> int:
    """Whom to show for a stored id."""
    return FORGOTTEN if user <= FIRST_ALIAS else user


async def add(connection: Transaction, result: Result) -> int:
    marks = ", ".join("?" * 10)
    id = await connection.insert(
        f"INSERT INTO results VALUES (NULL, {marks})", astuple(result)[1:-1]
    )
    await connection.executemany(
        "INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(id, *astuple(part)) for part in result.parts],
    )
    connection.servers.add(result.guild_id)
    return id


async def add_earlier(connection: Transaction, guild: int, season: int) -> None:
    """The server's finished games that have no result yet, all unrated. A game against oneself
    has none."""
    ((last,),) = await connection.ask("SELECT coalesce(max(id), 0) FROM results")
    await connection.execute(
        "WITH names AS MATERIALIZED (SELECT hash, iif(json_valid(text),"
        " json_extract(text, '$.scenario.name'), '?') AS name FROM contents"
        " WHERE hash IN (SELECT content FROM games WHERE guild_id = ?1))"
        " INSERT INTO results SELECT NULL, guild_id, kind, ?2, id, channel_id, name, result, ?3, 0,"
        " updated_at FROM games JOIN names ON hash = content WHERE guild_id = ?1"
        " AND result IS NOT NULL AND NOT EXISTS (SELECT 1 FROM results WHERE game_id = games.id)"
        " AND NOT EXISTS (SELECT 1 FROM players WHERE game_id = games.id"
        " GROUP BY user_id HAVING count(DISTINCT team) > 1) ORDER BY updated_at",
        (guild, season, BEFORE_THE_CLUB),
    )
    await connection.execute(
        "INSERT INTO parts (result_id, user_id, team) SELECT DISTINCT r.id, p.user_id, p.team"
        " FROM results r JOIN players p ON p.game_id = r.game_id WHERE r.id > ?",
        (last,),
    )


async def amend(connection: Transaction, results: Sequence[Result]) -> None:
    """Stores their winners, whether they are void, and the ratings."""
    await connection.executemany(
        "UPDATE results SET winner = ?, is_void = ? WHERE id = ?",
        ((one.winner, one.is_void, one.id) for one in results),
    )
    await connection.executemany(
        "UPDATE parts SET mu = ?, sigma = ?, gain = ? WHERE result_id = ? AND user_id = ?",
        ((p.mu, p.sigma, p.gain, one.id, p.user) for one in results for p in one.parts),
    )
    connection.servers.update(one.guild_id for one in results)


async def refile(connection: Transaction, guild: int, thread: int, parent: int) -> None:
    sql = "UPDATE results SET channel_id = ? WHERE guild_id = ? AND channel_id = ?"
    await connection.execute(sql, (parent, guild, thread))


async def to_change(connection: Transaction, guild: int, id: int) -> Result | None:
    rows = await connection.ask(f"{_SELECT} guild_id = ? AND id = ?", (guild, id))
    return _result(rows[0]) if rows else None


async def counted(
    connection: Transaction, like: Result, users: Collection[int] | None = None
) -> list[Result]:
    """The rated results of its server, game and season, in order: all, or these people's."""
    theirs = "SELECT result_id FROM parts WHERE user_id IN (SELECT value FROM json_each(?4))"
    return await _results(
        await connection.ask(
            f"{_SELECT} {_SEASON} AND unrated IS NULL AND NOT is_void"
            f" AND (?4 IS NULL OR id IN ({theirs})) ORDER BY id",
            (like.guild_id, like.kind, like.season, users and json.dumps(list(users))),
        )
    )


async def find(
    database: Database, guild: int, id: int | None = None, game: int | None = None
) -> Result | None:
    """By its own id, or by its game's."""
    sql = f"{_SELECT} guild_id = ? AND (id = ? OR game_id = ?)"
    rows = await database.read(sql, guild, id, game)
    return _result(rows[0]) if rows else None


async def latest(database: Database, guild: int, most: int) -> list[Result]:
    """Between people, the newest first."""
    computer = (
        f"SELECT 1 FROM parts WHERE result_id = r.id AND user_id BETWEEN {FIRST_ALIAS + 1} AND 0"
    )
    sql = f"{_SELECT} guild_id = ? AND NOT EXISTS ({computer}) ORDER BY id DESC LIMIT ?"
    return await _results(await database.read(sql, guild, most))


async def of_person(database: Database, guild: int, user: int) -> list[Result]:
    """In order, without those that are void."""
    sql = (
        f"{_SELECT} id IN (SELECT result_id FROM parts WHERE user_id = ?) AND +guild_id = ?"
        " AND NOT is_void ORDER BY id"
    )
    return await _results(await database.read(sql, user, guild))


async def ratings(database: Database, guild: int, kind: str, season: int) -> list[Rated]:
    # With max(), SQLite takes the plain columns from the row that has the maximum.
    rows = await database.read(
        "SELECT user_id, mu, sigma, sum(winner = team), sum(winner = ?4),"
        " sum(winner NOT IN (team, ?4)), max(id) FROM results JOIN parts ON result_id = id"
        f" WHERE {_SEASON} AND mu IS NOT NULL GROUP BY user_id",
        guild,
        kind,
        season,
        DRAWN,
    )
    return [Rated(*row[:-1]) for row in rows]


async def forget(connection: Transaction, user: int) -> None:
    """Results with other people stay, under an alias and without the person's own figures."""
    theirs = "SELECT result_id FROM parts WHERE user_id = ?1"
    rows = await connection.ask(
        f"SELECT DISTINCT guild_id FROM results WHERE id IN ({theirs})", (user,)
    )
    connection.servers.update(guild for (guild,) in rows)
    await connection.execute(
        f"DELETE FROM results WHERE id IN ({theirs}) AND NOT EXISTS (SELECT 1 FROM parts WHERE"
        f" result_id = id AND user_id != ?1 AND (user_id > 0 OR user_id <= {FIRST_ALIAS}))",
        (user,),
    )
    ((lowest,),) = await connection.ask("SELECT coalesce(min(user_id), 0) FROM parts")
    await connection.execute(
        "UPDATE parts SET user_id = ?, rolled = NULL, expected = NULL, reply_seconds = NULL"
        " WHERE user_id = ?",
        (min(lowest - 1, FIRST_ALIAS), user),
    )


async def _results(rows: Sequence[Any]) -> list[Result]:
    made: Iterable[Result] = (_result(row) for row in rows)
    return list(made) if len(rows) < _FEW else await asyncio.to_thread(list, made)


def _result(row: Any) -> Result:
    *columns, parts = row
    values = dict(zip(Result.__dataclass_fields__, columns, strict=False))
    return Result(**values, parts=tuple(Part(*part) for part in json.loads(parts)))
