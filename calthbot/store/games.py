"""Games, and their seats' secret settings."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from cachetools import LRUCache

from calthbot.games.calth.content import library
from calthbot.games.calth.content.library import Bundle
from calthbot.games.calth.rules.terms import Side
from calthbot.store.database import Database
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

    orders: dict[Side, str] = field(default_factory=lambda: dict.fromkeys(Side, "{}"))
    timing: str = "{}"
    proposal: Proposal | None = None


@dataclass(frozen=True, slots=True)
class SavedGame:
    guild_id: int
    channel_id: int
    status: Status
    bundle: Bundle = field(repr=False)
    challenger: int
    players: dict[Side, int]
    """Until the challenge is accepted, the other seat is empty or holds whoever was invited."""
    round_limit: int | None
    campaign: tuple[Side | None, ...] | None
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
    """The winning side, or DRAWN. None until it ends, and if it is closed without a result."""
    campaign_contents: tuple[str, ...] = ()
    """The hash of each of its campaign's scenarios, as they were when that began."""
    asides: Asides = field(default_factory=Asides, repr=False, compare=False)
    """Read at the same instant as the snapshot. `insert` and `update` do not write them."""

    @property
    def is_unfinished(self) -> bool:
        return self.status in (Status.OPEN, Status.LIVE)


DRAWN = "draw"


_bundles: LRUCache[str, Bundle] = LRUCache(64)
_ORDERS = "(SELECT orders FROM seats WHERE game_id = games.id AND side = '{0}') AS \"orders {0}\""
_WHOLE = (
    f"SELECT *, {', '.join(map(_ORDERS.format, Side))},"
    " (SELECT json_array(id, revision, proposer, answer) FROM proposals WHERE game_id = games.id)"
    " AS proposal, (SELECT state FROM timings WHERE game_id = games.id) AS timing FROM games WHERE "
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
    """Where a live game has the computer in a seat, which is one with a negative id."""
    sql = (
        "SELECT channel_id FROM games WHERE status = 'live' AND min(ultramarines, word_bearers) < 0"
    )
    rows = await (
        database.read(sql) if only is None else database.read(f"{sql} AND channel_id = ?", only)
    )
    return [row[0] for row in rows]


async def bundle(database: Database, hash: str) -> Bundle:
    if hash not in _bundles:
        (row,) = await database.read("SELECT text FROM contents WHERE hash = ?", hash)
        _bundles[hash] = Bundle(row["text"])
    return _bundles[hash]


async def campaign_bundles(database: Database, game: SavedGame) -> dict[int, Bundle]:
    kept = [await bundle(database, hash) for hash in game.campaign_contents]
    return dict(enumerate(kept, 1)) or library.scenarios()


async def keep_contents(connection: Transaction, bundles: Iterable[Bundle]) -> None:
    rows = [(one.hash, one.text) for one in bundles]
    await connection.executemany("INSERT OR IGNORE INTO contents VALUES (?, ?)", rows)


async def insert(connection: Transaction, game: SavedGame) -> int:
    await keep_contents(connection, [game.bundle])
    values = _changing(game) | {
        "guild_id": game.guild_id,
        "content": game.bundle.hash,
        "campaign_contents": json.dumps(game.campaign_contents),
        "challenger": game.challenger,
        "round_limit": game.round_limit,
        "campaign": None if game.campaign is None else json.dumps(game.campaign),
        "secret": game.secret,
        "created_at": game.created_at,
    }
    marks = ", ".join(f":{name}" for name in values)
    return await connection.insert(
        f"INSERT INTO games ({', '.join(values)}) VALUES ({marks})", values
    )


async def update(connection: Transaction, game: SavedGame) -> None:
    """Store the next revision, provided that the one before it is still the stored one."""
    values = _changing(game)
    changes = ", ".join(f"{name} = :{name}" for name in values)
    await connection.change_one(
        f"UPDATE games SET {changes} WHERE id = :id AND revision = :revision - 1",
        values | {"id": game.id},
    )


async def set_seat_orders(connection: Transaction, game_id: int, side: Side, orders: str) -> None:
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
        "ultramarines": game.players.get(Side.ULTRAMARINES),
        "word_bearers": game.players.get(Side.WORD_BEARERS),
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
    seats = {side: row.pop(side.name.lower()) for side in Side}
    row["players"] = {side: user for side, user in seats.items() if user is not None}
    row["bundle"] = await bundle(database, row.pop("content"))
    row["status"] = Status(row["status"])
    if row["campaign"] is not None:
        row["campaign"] = tuple(winner and Side(winner) for winner in json.loads(row["campaign"]))
    row["campaign_contents"] = tuple(json.loads(row["campaign_contents"] or "[]"))
    orders = {side: row.pop(f"orders {side}") or "{}" for side in Side}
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
