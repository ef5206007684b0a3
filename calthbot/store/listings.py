"""Lists of games, read without loading any of them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from calthbot.core.people import FORGOTTEN, Seat, Team
from calthbot.store import games, timings
from calthbot.store.database import Database
from calthbot.store.formats import Unknown
from calthbot.store.games import DRAWN, Status
from calthbot.store.timings import Timing

_SELECT = (
    "SELECT g.id, g.guild_id, g.channel_id, p.message_id, g.status, g.challenger, g.kind,"
    " g.content,"
    " (SELECT json_group_object(seat, user_id) FROM players WHERE game_id = g.id),"
    " iif(json_valid(c.text), json_extract(c.text, '$.scenario.name'), '?'),"
    " iif(json_valid(t.state), t.state, '{}'),"
    " EXISTS (SELECT 1 FROM outbox o WHERE o.channel_id = g.channel_id AND o.due_at IS NULL),"
    " (SELECT json_extract(a.answer, '$.asked', '$.voters') FROM proposals a"
    "  WHERE a.game_id = g.id AND json_valid(a.answer) AND (a.revision = g.revision"
    "   OR json_extract(a.answer, '$.kind') IN ('pause', 'handover')))"
    " FROM games g JOIN contents c ON c.hash = g.content LEFT JOIN timings t ON t.game_id = g.id"
    " LEFT JOIN latest_posts p ON p.channel_id = g.channel_id"
    " WHERE g.status IN ('open', 'live') AND "
)


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    status: Status
    challenger: int
    players: dict[Seat, int]
    scenario: str
    timing: Timing
    stranded: bool
    """Its channel refuses posts."""
    asked: int | None
    """Whoever has a proposal to answer."""
    has_room: bool = False
    voters: tuple[int, ...] = ()
    """`asked`, and anyone who may answer in their place."""
    left_out: bool = False
    """This bot does not play its kind of game."""
    teams: Mapping[Seat, Team] = field(default_factory=dict, compare=False)

    @property
    def is_solo(self) -> bool:
        """Against the computer, or oneself."""
        people = {user for user in self.players.values() if user > 0}
        return self.status is Status.LIVE and len(people) == 1

    def waits_for(self, user: int) -> bool:
        if self.left_out:
            return False
        invited = self.status is Status.OPEN and user != self.challenger and not self.has_room
        return invited or self.is_solo or user in (*self.timing.awaited, *self.voters)


@dataclass(frozen=True, slots=True)
class Score:
    user: int
    won: int
    lost: int
    drawn: int


async def of_person(database: Database, user: int) -> list[Listing]:
    """Unfinished games: those waiting for them first, and of those the longest waiting."""
    found = await _listings(
        database, "g.id IN (SELECT game_id FROM players WHERE user_id = ?)", user
    )
    return sorted(found, key=lambda game: (not game.waits_for(user), game.timing.since))


async def of_server(database: Database, guild: int) -> list[Listing]:
    return await _listings(database, "g.guild_id = ? ORDER BY g.updated_at", guild)


async def scores(database: Database, guild: int, against: int | None = None) -> list[Score]:
    """Finished games between two people, the most wins first.

    A club's voided results are left out, and its corrected ones count as corrected.
    Former players have no record, but they do count in the record of whoever they were `against`.
    """
    rows = await database.read(
        "SELECT me, sum(result = team), sum(result NOT IN (team, ?3)), sum(result = ?3) FROM ("
        "SELECT DISTINCT g.id, a.user_id AS me, a.team, coalesce(r.winner, g.result) AS result"
        " FROM games g LEFT JOIN results r ON r.game_id = g.id"
        " JOIN players a ON a.game_id = g.id JOIN players b ON b.game_id = g.id"
        " WHERE g.guild_id = ?1 AND g.result IS NOT NULL AND r.is_void IS NOT 1 AND a.user_id > 0"
        " AND b.user_id > 0 AND b.user_id != a.user_id AND b.team != a.team"
        f" AND iif(?2, b.user_id = ?2, a.user_id != {FORGOTTEN}))"
        " GROUP BY me ORDER BY 2 DESC, 3, 4 DESC",
        guild,
        against,
        DRAWN,
    )
    return [Score(*row) for row in rows]


async def _listings(database: Database, where: str, *parameters: int) -> list[Listing]:
    found = []
    for row in await database.read(_SELECT + where, *parameters):
        status, challenger, key, content, seats, name, state, stranded, proposal = row[4:]
        asked, voters = json.loads(proposal or "[null, null]")
        seats = json.loads(seats)
        kind = database.kinds.get(key) or Unknown(key, seats)
        players = {seat: seats[seat] for seat in kind.seats if seat in seats}
        has_room = status == Status.OPEN and len(players) < len(
            kind.seats_in(await games.bundle(database, content, key))
        )
        try:
            timing = timings.from_text(state or "{}")
        except ValueError:
            timing = Timing()
        place: tuple[int, int, int, int | None] = row[:4]
        found.append(
            Listing(
                *place,
                Status(status),
                challenger,
                players,
                name,
                timing,
                bool(stranded),
                asked,
                has_room,
                tuple(voters or [asked] * bool(asked)),
                key not in database.kinds,
                kind.seats,
            )
        )
    return found
