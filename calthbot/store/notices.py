"""The club's posts that are committed and not yet sent."""

from dataclasses import dataclass
from enum import StrEnum

from calthbot.store.database import Database
from calthbot.store.transaction import Transaction


class Topic(StrEnum):
    SIGN_UP = "sign-up"
    INVITATION = "invitation"
    """Its subject is the person invited."""
    ROUND = "round"
    """Its subject is the round that begins."""
    FIXTURE = "fixture"
    """The subject of this and the next five is a fixture's number."""
    LAST_DAY = "last-day"
    CLAIM = "claim"
    DISPUTE = "dispute"
    SETTLED = "settled"
    CORRECTION = "correction"
    WITHDRAWAL = "withdrawal"
    """The subject of this and the next is an entrant's place."""
    ABSENCE = "absence"
    FINAL = "final"
    CANCELLED = "cancelled"
    TAKEN_UP = "taken-up"
    """A request has become a game, which is its subject. It has no tournament."""


@dataclass(frozen=True, slots=True)
class Notice:
    guild_id: int
    topic: Topic
    tournament: int = 0
    subject: int = 0
    held_for: int = 0
    """If it is only the ping that quiet hours held back, whose."""
    due_at: float = 0
    id: int = 0


async def add(connection: Transaction, notice: Notice) -> None:
    what = notice.guild_id, notice.topic, notice.tournament, notice.subject
    await connection.execute(
        "INSERT INTO notices VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (*what, notice.held_for, notice.due_at),
    )
    connection.servers.add(notice.guild_id)


async def of_server(database: Database, guild: int) -> list[Notice]:
    rows = await database.read("SELECT * FROM notices WHERE guild_id = ? ORDER BY id", guild)
    return [
        Notice(guild, Topic(topic), tournament, subject, held_for, due_at, id)
        for id, _, topic, tournament, subject, held_for, due_at in rows
    ]


async def remove(connection: Transaction, notice: Notice) -> None:
    await connection.execute("DELETE FROM notices WHERE id = ?", (notice.id,))


async def forget(connection: Transaction, user: int) -> None:
    sql = "DELETE FROM notices WHERE held_for = ?1 OR (topic = ?2 AND subject = ?1)"
    await connection.execute(sql, (user, Topic.INVITATION))
