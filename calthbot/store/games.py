"""Games, and their seats' secret settings."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from cachetools import LRUCache

from calthbot.core.content import StoredContent
from calthbot.core.people import Seat, Team
from calthbot.store.database import Database
from calthbot.store.formats import FIRST_KIND, Unknown
from calthbot.store.proposals import Proposal
from calthbot.store.transaction import Transaction


class Status(StrEnum):
    OPEN = "open"
    LIVE = "live"
    OVER = "over"
    ABANDONED = "abandoned"
    """Resigned, and its campaign with it."""
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Asides:
    """What is kept beside a game's snapshot, as JSON: its seats' orders, timing and proposal."""

    orders: dict[Seat, str] = field(default_factory=lambda: defaultdict(lambda: "{}"))
    timing: str = "{}"
    proposal: Proposal | None = None


@dataclass(frozen=True, slots=True)
class SavedGame:
    guild_id: int
    channel_id: int
    status: Status
    bundle: Any = field(repr=False)
    """Its kind's StoredContent."""
    challenger: int
    players: dict[Seat, int]
    """Until the challenge is accepted, the other seats are empty or hold whoever was invited."""
    round_limit: int | None
    campaign: tuple[Team | None, ...] | None
    """In a series of games, who won the earlier ones."""
    secret: bytes = field(repr=False)
    snapshot: str = field(repr=False)
    created_at: float
    updated_at: float
    id: int = 0
    counter: int = 0
    revision: int = 0
    event_count: int = 0
    posted_count: int = 0
    result: str | None = None
    """The winning team, or DRAWN. None until it ends, and if it is closed without a result."""
    campaign_contents: tuple[str, ...] = ()
    """The hash of each of its campaign's scenarios, as they were when that began."""
    asides: Asides = field(default_factory=Asides, repr=False, compare=False)
    """Read at the same instant as the snapshot. `insert` and `update` do not write them."""
    kind: str = FIRST_KIND
    teams: Mapping[Seat, Team] = field(default_factory=dict, compare=False)
    """A seat that is not named is a team of its own."""

    @property
    def is_unfinished(self) -> bool:
        return self.status in (Status.OPEN, Status.LIVE)


DRAWN = "draw"


_bundles: LRUCache[tuple[str, str], StoredContent] = LRUCache(64)
_WHOLE = (
    "SELECT *, (SELECT json_group_object(seat, user_id) FROM players WHERE game_id = games.id)"
    " AS players, (SELECT json_group_object(side, orders) FROM seats WHERE game_id = games.id)"
    " AS orders, (SELECT json_array(id, revision, proposer, answer) FROM proposals"
    " WHERE game_id = games.id) AS proposal,"
    " (SELECT state FROM timings WHERE game_id = games.id) AS timing FROM games WHERE "
)


async def by_id(database: Database, id: int) -> SavedGame | None:
    return await _first(database, "id = ?", id)


async def latest(
    database: Database, channel_id: int, *, campaign: bool = False
) -> SavedGame | None:
    """The channel's open or live game if it has one, and otherwise the last to end."""
    sql = "channel_id = ? AND (campaign IS NOT NULL OR NOT ?) AND "
    ended = "status != 'withdrawn' ORDER BY updated_at DESC, id DESC LIMIT 1"
    return await _first(
        database, sql + "status IN ('open', 'live')", channel_id, campaign
    ) or await _first(database, sql + ended, channel_id, campaign)


async def computer_channels(database: Database, only: int | None = None) -> list[int]:
    """Where a live game has the computer in a seat, which is one with a negative id, or covering
    for someone."""
    # Naming both statuses lets SQLite use the index of unfinished games.
    sql = (
        "SELECT channel_id, kind FROM games WHERE status IN ('open', 'live') AND status = 'live'"
        " AND (EXISTS (SELECT 1 FROM players WHERE game_id = games.id AND user_id < 0)"
        " OR EXISTS (SELECT 1 FROM timings WHERE game_id = games.id"
        " AND iif(json_valid(state), json_array_length(state, '$.covered'), 0)))"
    )
    rows = await (
        database.read(sql) if only is None else database.read(f"{sql} AND channel_id = ?", only)
    )
    return [channel for channel, kind in rows if kind in database.kinds]


async def kind_of(database: Database, id: int) -> str | None:
    rows = await database.read("SELECT kind FROM games WHERE id = ?", id)
    return rows[0][0] if rows else None


async def bundle(database: Database, hash: str, kind: str = FIRST_KIND) -> Any:
    if (kind, hash) not in _bundles:
        (row,) = await database.read("SELECT text FROM contents WHERE hash = ?", hash)
        if kind not in database.kinds:
            return StoredContent(row["text"])
        _bundles[kind, hash] = database.kinds[kind].content(row["text"])
    return _bundles[kind, hash]


async def keep_contents(connection: Transaction, bundles: Iterable[StoredContent]) -> None:
    rows = [(one.hash, one.text) for one in bundles]
    await connection.executemany("INSERT OR IGNORE INTO contents VALUES (?, ?)", rows)


async def insert(connection: Transaction, game: SavedGame) -> int:
    await keep_contents(connection, [game.bundle])
    values = _changing(game) | {
        "guild_id": game.guild_id,
        "kind": game.kind,
        "content": game.bundle.hash,
        "campaign_contents": json.dumps(game.campaign_contents),
        "challenger": game.challenger,
        "round_limit": game.round_limit,
        "campaign": None if game.campaign is None else json.dumps(game.campaign),
        "secret": game.secret,
        "created_at": game.created_at,
    }
    marks = ", ".join(f":{name}" for name in values)
    id = await connection.insert(
        f"INSERT INTO games ({', '.join(values)}) VALUES ({marks})", values
    )
    await _set_players(connection, id, game)
    connection.servers.add(game.guild_id)
    return id


async def update(connection: Transaction, game: SavedGame) -> None:
    """Store the next revision, provided that the one before it is still the stored one."""
    values = _changing(game)
    changes = ", ".join(f"{name} = :{name}" for name in values)
    await connection.change_one(
        f"UPDATE games SET {changes} WHERE id = :id AND revision = :revision - 1",
        values | {"id": game.id},
    )
    await _set_players(connection, game.id, game)
    connection.servers.add(game.guild_id)


async def _set_players(connection: Transaction, id: int, game: SavedGame) -> None:
    await connection.executemany(
        "INSERT INTO players VALUES (?, ?, ?, ?, 0) ON CONFLICT DO UPDATE"
        " SET user_id = excluded.user_id, recapped = 0 WHERE user_id != excluded.user_id",
        [(id, seat, game.teams.get(seat, seat), user) for seat, user in game.players.items()],
    )


async def clear_seats(connection: Transaction, game_id: int, seats: Iterable[Seat]) -> None:
    sql = "DELETE FROM players WHERE game_id = ? AND seat = ?"
    await connection.executemany(sql, [(game_id, seat) for seat in seats])


async def set_seat_orders(connection: Transaction, game_id: int, side: Seat, orders: str) -> None:
    await connection.execute(
        "INSERT INTO seats VALUES (?, ?, 1, ?)"
        " ON CONFLICT DO UPDATE SET revision = revision + 1, orders = excluded.orders",
        (game_id, side, orders),
    )


def _changing(game: SavedGame) -> dict[str, object]:
    return {
        "status": game.status,
        "channel_id": game.channel_id,
        "result": game.result,
        "counter": game.counter,
        "revision": game.revision,
        "snapshot": game.snapshot,
        "event_count": game.event_count,
        "posted_count": game.posted_count,
        "updated_at": game.updated_at,
    }


async def _first(database: Database, where: str, *parameters: object) -> SavedGame | None:
    rows = await database.read(_WHOLE + where, *parameters)
    if not rows:
        return None
    row = dict(rows[0])
    players = json.loads(row["players"])
    kind = database.kinds.get(row["kind"]) or Unknown(row["kind"], players)
    row["players"] = {seat: players[seat] for seat in kind.seats if seat in players}
    row["bundle"] = await bundle(database, row.pop("content"), kind.key)
    row["teams"] = kind.seats_in(row["bundle"])
    row["status"] = Status(row["status"])
    if row["campaign"] is not None:
        row["campaign"] = tuple(team and kind.team(team) for team in json.loads(row["campaign"]))
    row["campaign_contents"] = tuple(json.loads(row["campaign_contents"] or "[]"))
    stored = json.loads(row.pop("orders"))
    orders = {seat: stored.get(seat, "{}") for seat in kind.seats}
    proposal = (text := row.pop("proposal")) and Proposal(*json.loads(text))
    row["asides"] = Asides(orders, row.pop("timing") or "{}", proposal)
    return SavedGame(**row)


async def id_before(database: Database, game: SavedGame) -> int | None:
    """The game that was played last in its channel."""
    rows = await database.read(
        "SELECT id FROM games WHERE channel_id = ? AND id != ? AND status != 'withdrawn'"
        " ORDER BY updated_at DESC, id DESC LIMIT 1",
        game.channel_id,
        game.id,
    )
    return rows[0][0] if rows else None
