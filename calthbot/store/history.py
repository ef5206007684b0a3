"""What has happened in a game: its events, its dice, and how it stood before each action."""

import asyncio
import json
import sys
import zlib
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from calthbot.core.people import Seat
from calthbot.dice.stream import Result
from calthbot.store import codec
from calthbot.store.database import Database
from calthbot.store.formats import FIRST_KIND, Formats
from calthbot.store.games import SavedGame, kind_of
from calthbot.store.timings import Timing
from calthbot.store.transaction import Transaction

_FEW = 100
"""Events that take less time to decode than to hand to a thread."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Checkpoint:
    """All that an undo puts back."""

    position: Any
    timing: Timing | None = None
    """Of the wait that it ended, if its player was there. It names nobody."""
    imposed: bool = False
    """It was played for someone who had run out of time."""
    at: float | None = None
    """When that wait ended."""
    by_opponent: bool = False
    """At a real table, it was entered on the other player's phone."""


@dataclass(frozen=True, slots=True)
class Turn:
    first_event: int
    side: Seat
    counter: int
    before: Any
    """Its kind's Checkpoint."""


@dataclass(frozen=True, slots=True)
class Action:
    """A long game's positions would stall the collector, so each stays packed until it is read."""

    events: Sequence[Any]
    _checkpoint: type
    _packed: bytes

    @property
    def before(self) -> Any:
        """Its kind's Checkpoint."""
        return _unpacked(self._checkpoint, self._packed)


@dataclass(frozen=True, slots=True)
class Wait:
    """Before one action. The times are known only if its player ended the wait in person."""

    seat: Seat
    began: float | None = None
    ended: float | None = None


async def add(
    connection: Transaction,
    game: SavedGame,
    events: Sequence[Any],
    results: Sequence[Result] = (),
    turns: Sequence[Turn] = (),
    actor: Seat | None = None,
) -> None:
    """`events` are the last ones that `game` counts. `actor` began them in person."""
    first = game.event_count - len(events)
    await connection.executemany(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, 0)",
        [
            (game.id, first + k, game.revision, None if k else actor, codec.dumps(codec.tagged(e)))
            for k, e in enumerate(events)
        ],
    )
    if results:
        await connection.executemany(
            "INSERT INTO dice VALUES (?, ?, ?, ?, ?, 0)",
            [(game.id, r.counter, r.sides, r.value, game.revision) for r in results],
        )
    if turns:
        await connection.executemany(
            "REPLACE INTO turns VALUES (?, ?, ?, ?, ?)",
            [(game.id, t.first_event, t.side, t.counter, _packed(t.before)) for t in turns],
        )


async def cut_back(connection: Transaction, game_id: int, first: int) -> None:
    """A step that was repaired takes the place of what it had logged."""
    await connection.execute(
        "DELETE FROM events WHERE game_id = ? AND number >= ?", (game_id, first)
    )


async def take_back(connection: Transaction, game_id: int, turn: Turn) -> None:
    """Events and dice from this turn on stay, marked."""
    for sql, start in (
        ("UPDATE events SET undone = 1 WHERE game_id = ? AND number >= ?", turn.first_event),
        ("UPDATE dice SET undone = 1 WHERE game_id = ? AND counter >= ?", turn.counter),
        ("DELETE FROM turns WHERE game_id = ? AND first_event >= ?", turn.first_event),
    ):
        await connection.execute(sql, (game_id, start))


async def events(database: Database, game_id: int, start: int = 0) -> list[Any]:
    """Those that stand."""
    return [event for _, event, undone in await entries(database, game_id, start) if not undone]


async def entries(
    database: Database, game_id: int, start: int = 0, end: int | None = None
) -> list[tuple[int, Any, bool]]:
    """Each event with its number, and whether it was undone."""
    rows = await database.read(
        "SELECT number, event, undone FROM events WHERE game_id = ? AND number >= ?"
        " AND number < ? ORDER BY number",
        game_id,
        start,
        sys.maxsize if end is None else end,
    )
    types = (await _kind(database, game_id)).events if rows else {}
    decoded = ((n, codec.from_tagged(types, json.loads(e)), bool(undone)) for n, e, undone in rows)
    return list(decoded) if len(rows) < _FEW else await asyncio.to_thread(list, decoded)


async def last_visit(database: Database, game_id: int, side: Seat) -> int:
    """The first event of the last turn that the side's player took in person."""
    return await _last_standing(database, game_id, "actor = ?", side) or 0


async def before_undone(database: Database, game_id: int, number: int) -> int:
    """The number, or else the first of the undone events that come just before it."""
    last = await _last_standing(database, game_id, "number < ?", number)
    return 0 if last is None else last + 1


async def _last_standing(database: Database, game_id: int, where: str, value: object) -> int | None:
    sql = f"SELECT number FROM events WHERE game_id = ? AND {where} AND NOT undone"
    rows = await database.read(f"{sql} ORDER BY number DESC LIMIT 1", game_id, value)
    return rows[0][0] if rows else None


async def last_turn(database: Database, game_id: int, sides: Sequence[Seat]) -> Turn | None:
    rows = await database.read(
        "SELECT * FROM turns WHERE game_id = ? AND side IN (SELECT value FROM json_each(?))"
        " ORDER BY first_event DESC LIMIT 1",
        game_id,
        json.dumps(list(sides)),
    )
    return _turn(await _kind(database, game_id), *rows[0][1:]) if rows else None


async def turn_after(database: Database, game_id: int, revision: int) -> Turn | None:
    """The action that the first event after this revision began. None if it began none."""
    rows = await database.read(
        "SELECT * FROM turns WHERE game_id = ?1 AND first_event ="
        " (SELECT min(number) FROM events WHERE game_id = ?1 AND revision > ?2)",
        game_id,
        revision,
    )
    return _turn(await _kind(database, game_id), *rows[0][1:]) if rows else None


async def has_events_after(database: Database, game_id: int, revision: int) -> bool:
    sql = "SELECT revision FROM events WHERE game_id = ? ORDER BY number DESC LIMIT 1"
    return any(row[0] > revision for row in await database.read(sql, game_id))


async def turns(database: Database, game_id: int, most: int | None = None) -> list[Turn]:
    """If there are more than `most`, that many at even steps."""
    sql = "SELECT * FROM turns WHERE game_id = ? ORDER BY first_event"
    rows = await database.read(sql, game_id)
    step = -(-len(rows) // most) if most and rows else 1
    kind = await _kind(database, game_id) if rows else Formats()
    return await asyncio.to_thread(list, (_turn(kind, *row[1:]) for row in rows[::step]))


async def actions(database: Database, game_id: int) -> list[Action]:
    """Those that stand, secrets and all."""
    sql = "SELECT * FROM turns WHERE game_id = ? ORDER BY first_event"
    rows, kind = await database.read(sql, game_id), await _kind(database, game_id)
    starts = [row[1] for row in rows]
    runs: list[list[Any]] = [[] for _ in range(len(rows) + 1)]
    for number, event, undone in await entries(database, game_id):
        if not undone:
            runs[bisect_right(starts, number)].append(event)
    return [Action(run, kind.checkpoint, row[-1]) for row, run in zip(rows, runs[1:], strict=True)]


async def waits(database: Database, game_id: int, unstored: Sequence[Turn] = ()) -> list[Wait]:
    """One for each action that stands. No position is decoded."""
    sql = "SELECT side, before FROM turns WHERE game_id = ? ORDER BY first_event"
    rows = [*await database.read(sql, game_id), *((t.side, _packed(t.before)) for t in unstored)]
    return await asyncio.to_thread(list, (_wait(*row) for row in rows))


def _wait(seat: Seat, packed: bytes) -> Wait:
    before = json.loads(zlib.decompress(packed))
    if not before.get("timing") or before.get("imposed"):
        return Wait(seat)
    return Wait(seat, before["timing"]["since"], before.get("at"))


async def turn_and_next(database: Database, game_id: int, number: int) -> list[Turn]:
    """Counted from 1. The latest has no next."""
    sql = "SELECT * FROM turns WHERE game_id = ? ORDER BY first_event LIMIT 2 OFFSET ?"
    kind = await _kind(database, game_id)
    return [_turn(kind, *row[1:]) for row in await database.read(sql, game_id, number - 1)]


async def count_turns(database: Database, game_id: int, start: int) -> int:
    sql = "SELECT count(*) FROM turns WHERE game_id = ? AND first_event >= ?"
    return int((await database.read(sql, game_id, start))[0][0])


async def dice_log(database: Database, game_id: int) -> list[Result]:
    sql = "SELECT counter, sides, value FROM dice WHERE game_id = ? ORDER BY counter"
    return [Result(*row) for row in await database.read(sql, game_id)]


async def undone_dice(database: Database, game_id: int) -> set[int]:
    sql = "SELECT counter FROM dice WHERE game_id = ? AND undone"
    return {row[0] for row in await database.read(sql, game_id)}


async def recapped(database: Database, game_id: int, user: int) -> int:
    """How many events this player's last recap told."""
    sql = "SELECT min(recapped) FROM players WHERE game_id = ? AND user_id = ?"
    return int((await database.read(sql, game_id, user))[0][0] or 0)


async def note_recap(connection: Transaction, game: SavedGame, user: int) -> None:
    sql = "UPDATE players SET recapped = ? WHERE game_id = ? AND user_id = ?"
    await connection.execute(sql, (game.event_count, game.id, user))


async def _kind(database: Database, game_id: int) -> Formats:
    return database.kinds[await kind_of(database, game_id) or FIRST_KIND]


def _packed(before: Checkpoint) -> bytes:
    return zlib.compress(codec.to_text(before, format=codec.FORMAT).encode(), 1)


def _turn(kind: Formats, first_event: int, side: str, counter: int, packed: bytes) -> Turn:
    return Turn(first_event, kind.seat(side), counter, _unpacked(kind.checkpoint, packed))


def _unpacked(checkpoint: type, packed: bytes) -> Any:
    return codec.from_data(checkpoint, json.loads(zlib.decompress(packed)))
