"""Each game's pace and clock, and whom it is waiting for."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum

from calthbot.store import codec
from calthbot.store.database import Database
from calthbot.store.transaction import Transaction


class Pace(StrEnum):
    LIVE = "live"
    DAYS = "days"


class Posting(StrEnum):
    SHARED = "shared"
    """Actions that nobody waited between share a post."""
    EACH = "each"


class Lateness(IntEnum):
    IN_TIME = 0
    WARNED = 1
    OVERDUE = 2


class News(StrEnum):
    CHALLENGE = "challenge"
    TURN = "turn"
    """The board was posted again."""
    PROPOSAL = "proposal"
    REFUSAL = "refusal"
    TIME_UP = "time-up"
    MOVED = "moved"
    ENDING = "ending"


@dataclass(frozen=True, slots=True)
class Held:
    """A ping that waits for the end of quiet hours or a holiday."""

    user: int
    news: News
    channel: int = 0
    """Where it goes, if not to the game's own channel."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """The revisions between which one team's turn has simply gone on, with nothing taken back."""

    first: int = -1
    last: int = -1
    moved: dict[int, int] = field(default_factory=dict)
    """The revision that each player's latest move in it led to."""

    def extended(self, revision: int, movers: Iterable[int]) -> "Stretch":
        """By the change that led to `revision`. After a gap, such as a restore, it starts anew."""
        so_far = self if self.last == revision - 1 else Stretch(revision - 1)
        return Stretch(so_far.first, revision, so_far.moved | dict.fromkeys(movers, revision))

    def has_only_mates(self, user: int, seen: int, now: int) -> bool:
        """Whether all that happened between those revisions was done by their team-mates."""
        return self.moved.get(user, self.first) <= seen < now == self.last


@dataclass(frozen=True, slots=True)
class Timing:
    pace: Pace = Pace.DAYS
    turn_seconds: int | None = None
    waiting_for: int | None = None
    since: float = 0
    pinged_at: float | None = None
    """The last ping or nudge of this wait. None while its first ping is being held back."""
    deadline: float | None = None
    lateness: Lateness = Lateness.IN_TIME
    paused_until: float = 0
    seen: dict[int, float] = field(default_factory=dict)
    """When each player last moved in person."""
    counted_from: float = 0
    """As `since`, but later by any time in which the player could not be expected to move."""
    held: tuple[Held, ...] = ()
    others: tuple[int, ...] = ()
    """Team-mates who are awaited along with `waiting_for`."""
    posting: Posting = Posting.SHARED
    stretch: Stretch | None = None
    covered: tuple[str, ...] = ()
    """People's seats that the computer plays until their team's turn ends."""

    @property
    def awaited(self) -> tuple[int, ...]:
        return (self.waiting_for, *self.others) if self.waiting_for else ()

    def shown_at(self, now: float) -> "Timing":
        """Without a pause that is over."""
        return self if self.paused_until > now else replace(self, paused_until=0)


def from_text(state: str) -> Timing:
    return codec.from_data(Timing, json.loads(state))


async def put(connection: Transaction, game_id: int, timing: Timing, due_at: float | None) -> None:
    running = timing.deadline and timing.lateness is not Lateness.OVERDUE
    await connection.execute(
        "REPLACE INTO timings VALUES (?, ?, ?, ?, ?)",
        (
            game_id,
            timing.waiting_for,
            timing.turn_seconds if running else None,
            due_at,
            codec.to_text(timing),
        ),
    )


async def due(database: Database, now: float) -> list[tuple[int, int]]:
    """Each game that is to be looked at, with its channel."""
    rows = await database.read(
        "SELECT g.id, g.channel_id FROM timings t JOIN games g ON g.id = t.game_id"
        " WHERE t.due_at <= ? ORDER BY t.due_at",
        now,
    )
    return [(row[0], row[1]) for row in rows]


async def next_due(database: Database) -> tuple[float | None, int | None]:
    """The next game's or digest's time, and the shortest clock that is running."""
    ((game, digest, shortest),) = await database.read(
        "SELECT (SELECT min(due_at) FROM timings WHERE due_at IS NOT NULL),"
        " (SELECT min(digest_at) FROM people WHERE digest_at IS NOT NULL),"
        " (SELECT min(turn_seconds) FROM timings WHERE turn_seconds IS NOT NULL)"
    )
    return min((at for at in (game, digest) if at is not None), default=None), shortest


async def look_again(connection: Transaction, user: int, now: float) -> None:
    """At each game that waits for this person, or may hold a ping for them."""
    await connection.execute("UPDATE timings SET due_at = ? WHERE waiting_for = ?", (now, user))
    await connection.execute(
        "UPDATE timings SET due_at = ?2 WHERE (instr(state, '\"user\":' || ?1)"
        " OR iif(json_valid(state), instr(json_extract(state, '$.others'), ?1), 0)) AND game_id IN"
        " (SELECT game_id FROM players WHERE user_id = ?1"
        " UNION SELECT game_id FROM proposals WHERE instr(answer, ?1))",
        (user, now),
    )


async def shelve(connection: Transaction, game_id: int) -> None:
    sql = "UPDATE timings SET due_at = NULL, turn_seconds = NULL WHERE game_id = ?"
    await connection.execute(sql, (game_id,))


async def beat(connection: Transaction, now: float) -> None:
    await connection.execute("REPLACE INTO heartbeat VALUES (1, ?)", (now,))


async def forgive_downtime(connection: Transaction, now: float) -> None:
    """Give every wait back the time since the last heartbeat, or since it began."""

    def lost(start: str) -> str:
        return (
            f"max(0, :now - max(json_extract(state, '$.{start}'),"
            " json_extract(state, '$.paused_until'), coalesce((SELECT at FROM heartbeat), 0)))"
        )

    for field_name, start, running in (
        ("deadline", "since", "turn_seconds"),
        ("counted_from", "counted_from", "waiting_for"),
    ):
        await connection.execute(
            f"UPDATE timings SET state = json_set(state, '$.{field_name}',"
            f" coalesce(json_extract(state, '$.{field_name}') + {lost(start)}, :now))"
            f" WHERE {running} IS NOT NULL AND json_valid(state)",
            {"now": now},
        )
    await beat(connection, now)
