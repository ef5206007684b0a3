"""Tournaments. Each is one JSON state, which is read and written whole in a transaction."""

import json
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from calthbot.core.people import FORGOTTEN
from calthbot.store import codec
from calthbot.store.database import Database
from calthbot.store.timings import Pace
from calthbot.store.transaction import Transaction

_LONGEST_LIVE_TURN = 3600


class Format(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


class Entry(StrEnum):
    INVITED = "invited"
    IN = "in"
    OUT = "out"


class Outcome(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    NEITHER = "neither"


class How(StrEnum):
    """How a fixture came by its outcome."""

    PLAYED = "played"
    TIME = "time"
    TABLE = "table"
    FORFEIT = "forfeit"
    BYE = "bye"
    CLOSED = "closed"
    DEADLINE = "deadline"
    CORRECTED = "corrected"


@dataclass(frozen=True, slots=True)
class Scenario:
    key: str
    """Of its `Offer`."""
    name: str
    sides: tuple[str, str]
    """What it calls the teams."""


@dataclass(frozen=True, slots=True)
class Terms:
    name: str
    game: str
    """A `Game.name`."""
    kind: str
    teams: tuple[str, str]
    scenarios: tuple[Scenario, ...]
    """The rounds take them in turn."""
    format: Format = Format.SWISS
    legs: int = 1
    """Games in a match. In a second, the sides are swapped."""
    turn_seconds: int = 0
    """0 if it is played on real tables."""
    rounds: int = 0
    """Of a Swiss. With 0, the number of players decides."""
    round_days: int = 0
    """0 is no limit."""
    by_invitation: bool = False
    starts_at: float | None = None

    @property
    def pace(self) -> Pace:
        return Pace.LIVE if 0 < self.turn_seconds <= _LONGEST_LIVE_TURN else Pace.DAYS

    def scenario(self, round: int) -> Scenario:
        return self.scenarios[(round - 1) % len(self.scenarios)]


@dataclass(slots=True)
class Entrant:
    user: int
    entry: Entry


@dataclass(slots=True)
class Fixture:
    """One game of a round. Its players are places in `Tournament.entrants`."""

    round: int
    first: int
    """Plays the first of the teams."""
    second: int | None
    """None for a bye."""
    leg: int = 1
    channel: int = 0
    """Its thread, once it has one."""
    game: int = 0
    is_live: bool = False
    """Its game has begun, and has not ended."""
    outcome: Outcome | None = None
    how: How | None = None
    result: int = 0
    """Its row among the club's results."""
    claim: Outcome | None = None
    """What `claimant` says happened on a real table."""
    claimant: int | None = None
    named_for: Outcome | None = None
    """The outcome that its thread's name shows."""

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def needs_renaming(self) -> bool:
        return bool(self.channel) and self.named_for != self.outcome


@dataclass(slots=True)
class Tournament:
    guild_id: int
    channel_id: int
    organiser: int
    terms: Terms
    id: int = 0
    stage: Stage = Stage.SIGN_UP
    round: int = 0
    rounds: int = 0
    round_ends: float | None = None
    entrants: list[Entrant] = field(default_factory=list)
    """From the start on, in the order of their seeding."""
    fixtures: list[Fixture] = field(default_factory=list)
    is_public: bool = False
    """Everyone could see its channel, when that was last looked at."""

    @property
    def is_unfinished(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)

    @property
    def is_active(self) -> bool:
        """There is still something for the bot to do."""
        untidy = (one.is_live or one.needs_renaming for one in self.fixtures)
        return self.is_unfinished or (self.stage is Stage.OVER and any(untidy))

    @property
    def playing(self) -> list[int]:
        return [place for place, one in enumerate(self.entrants) if one.entry is Entry.IN]

    def place_of(self, user: int) -> int | None:
        return next((n for n, one in enumerate(self.entrants) if one.user == user), None)

    def entry_of(self, user: int) -> Entry | None:
        return next((one.entry for one in self.entrants if one.user == user), None)

    def users(self, fixture: Fixture) -> list[int]:
        return [self.entrants[place].user for place in fixture.players]

    def names(self, user: int) -> bool:
        return user == self.organiser or self.place_of(user) is not None


async def insert(connection: Transaction, new: Tournament) -> int:
    sql = "INSERT INTO tournaments VALUES (NULL, ?, 1, ?)"
    connection.servers.add(new.guild_id)
    return await connection.insert(sql, (new.guild_id, codec.to_text(new)))


async def update(connection: Transaction, changed: Tournament) -> None:
    await connection.execute(
        "UPDATE tournaments SET is_active = ?, state = ? WHERE id = ?",
        (changed.is_active, codec.to_text(changed), changed.id),
    )
    connection.servers.add(changed.guild_id)


async def to_change(connection: Transaction, id: int) -> Tournament | None:
    """Read under the write lock, so that nobody else changes it before `update`."""
    rows = await connection.ask("SELECT id, state FROM tournaments WHERE id = ?", (id,))
    return _read(*rows[0]) if rows else None


async def find(database: Database, id: int) -> Tournament | None:
    rows = await database.read("SELECT id, state FROM tournaments WHERE id = ?", id)
    return _read(*rows[0]) if rows else None


async def of_server(database: Database, guild: int, most: int) -> list[Tournament]:
    """The active ones first, and then the newest."""
    sql = "SELECT id, state FROM tournaments WHERE guild_id = ? ORDER BY -is_active, -id LIMIT ?"
    return [_read(*row) for row in await database.read(sql, guild, most)]


async def of_person(database: Database, user: int) -> list[Tournament]:
    rows = await database.read("SELECT id, state FROM tournaments WHERE instr(state, ?)", str(user))
    return [one for row in rows if (one := _read(*row)).names(user)]


async def active(database: Database, guild: int | None = None) -> list[int]:
    sql = "SELECT id FROM tournaments WHERE is_active AND guild_id = coalesce(?, guild_id)"
    return [id for (id,) in await database.read(sql, guild)]


async def link(connection: Transaction, game_id: int, id: int) -> None:
    await connection.execute("INSERT INTO tournament_games VALUES (?, ?)", (game_id, id))


async def of_game(database: Database, game_id: int) -> int | None:
    sql = "SELECT tournament_id FROM tournament_games WHERE game_id = ?"
    rows = await database.read(sql, game_id)
    return rows[0][0] if rows else None


async def unlink(connection: Transaction, id: int) -> None:
    """Its games go on as ordinary ones."""
    await connection.execute("DELETE FROM tournament_games WHERE tournament_id = ?", (id,))


async def forget(connection: Transaction, user: int) -> None:
    """They keep their place and their score, as a former player."""
    sql = "SELECT id, state FROM tournaments WHERE instr(state, ?)"
    for row in await connection.ask(sql, (str(user),)):
        one = _read(*row)
        one.organiser = FORGOTTEN if one.organiser == user else one.organiser
        one.entrants = [replace(e, user=FORGOTTEN) if e.user == user else e for e in one.entrants]
        await update(connection, one)


def _read(id: int, state: Any) -> Tournament:
    return codec.from_data(Tournament, json.loads(state) | {"id": id})
