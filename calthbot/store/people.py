"""What each person has chosen for all their games."""

import json
import re
from dataclasses import dataclass, field
from datetime import date, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from calthbot.store import codec
from calthbot.store.database import Database
from calthbot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Person:
    nudge_hours: int = 24
    """0 is never."""
    zone: str = "UTC"
    """A name in tzdata, or an offset that has none there, such as UTC+5:30."""
    quiet: tuple[int, int] | None = None
    """From and to, in minutes after their midnight."""
    away: tuple[date, date] | None = None
    """The first and last days of a holiday."""
    digest: int | None = None
    """When they want a daily direct message, in minutes after their midnight."""
    habits: dict[str, str] = field(default_factory=dict)
    """The standing orders that their new games begin with."""

    @property
    def tz(self) -> tzinfo:
        if offset := re.fullmatch(r"UTC([-+])(\d+):(\d+)", self.zone):
            minutes = 60 * int(offset[2]) + int(offset[3])
            return timezone(timedelta(minutes=minutes if offset[1] == "+" else -minutes))
        return ZoneInfo(self.zone)


async def find(database: Database, user: int) -> Person:
    rows = await database.read("SELECT state FROM people WHERE user_id = ?", user)
    return codec.from_data(Person, json.loads(rows[0][0])) if rows else Person()


async def put(connection: Transaction, user: int, person: Person) -> None:
    await connection.execute(
        "INSERT INTO people VALUES (?, NULL, ?) ON CONFLICT DO UPDATE SET state = excluded.state",
        (user, codec.to_text(person)),
    )


async def set_digest(connection: Transaction, user: int, at: float | None) -> None:
    await connection.execute("UPDATE people SET digest_at = ? WHERE user_id = ?", (at, user))


async def digests_due(database: Database, now: float) -> list[int]:
    rows = await database.read("SELECT user_id FROM people WHERE digest_at <= ?", now)
    return [row[0] for row in rows]
