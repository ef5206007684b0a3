"""Lists of games, read without loading any of them."""

import json
from dataclasses import dataclass

from calthbot.core.people import FORGOTTEN
from calthbot.games.calth.rules.terms import Side
from calthbot.store import codec
from calthbot.store.database import Database
from calthbot.store.games import DRAWN, Status
from calthbot.store.timings import Timing

_SELECT = (
    "SELECT g.id, g.guild_id, g.channel_id, p.message_id, g.status, g.challenger, g.ultramarines,"
    " g.word_bearers, iif(json_valid(c.text), json_extract(c.text, '$.scenario.name'), '?'),"
    " iif(json_valid(t.state), t.state, '{}'),"
    " EXISTS (SELECT 1 FROM outbox o WHERE o.channel_id = g.channel_id AND o.due_at IS NULL),"
    " (SELECT json_extract(a.answer, '$.asked') FROM proposals a"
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
    players: dict[Side, int]
    scenario: str
    timing: Timing
    stranded: bool
    """Its channel refuses posts."""
    asked: int | None
    """Whoever has a proposal to answer."""

    @property
    def is_solo(self) -> bool:
        """Against the computer, or oneself."""
        people = {user for user in self.players.values() if user > 0}
        return self.status is Status.LIVE and len(people) == 1

    def waits_for(self, user: int) -> bool:
        invited = self.status is Status.OPEN and user != self.challenger
        return invited or self.is_solo or user in (self.timing.waiting_for, self.asked)


@dataclass(frozen=True, slots=True)
class Score:
    user: int
    won: int
    lost: int
    drawn: int


async def of_person(database: Database, user: int) -> list[Listing]:
    """Unfinished games: those waiting for them first, and of those the longest waiting."""
    found = await _listings(database, "(g.ultramarines = ? OR g.word_bearers = ?)", user, user)
    return sorted(found, key=lambda game: (not game.waits_for(user), game.timing.since))


async def stopped_plans(database: Database, user: int) -> set[int]:
    """The games in which their plan has stopped since they last moved."""
    rows = await database.read(
        "SELECT g.id FROM games g JOIN seats s ON s.game_id = g.id"
        " WHERE (g.ultramarines = ?1 OR g.word_bearers = ?1) AND g.status = 'live'"
        " AND ?1 = iif(s.side = 'ultramarines', g.ultramarines, g.word_bearers)"
        " AND json_valid(s.orders) AND json_extract(s.orders, '$.plan.unread')"
        " AND json_extract(s.orders, '$.plan.stop') NOT IN ('done', 'round-over')",
        user,
    )
    return {row[0] for row in rows}


async def of_server(database: Database, guild: int) -> list[Listing]:
    return await _listings(database, "g.guild_id = ? ORDER BY g.updated_at", guild)


async def scores(database: Database, guild: int, against: int | None = None) -> list[Score]:
    """Finished games between two people, the most wins first.

    Former players have no record, but they do count in the record of whoever they were `against`.
    """
    seat = (
        "SELECT {0} AS me, {1} AS foe, result, '{2}' AS side FROM games"
        " WHERE guild_id = ?1 AND result IS NOT NULL"
    )
    both = " UNION ALL ".join(seat.format(s.name, s.enemy.name, s) for s in Side)
    rows = await database.read(
        f"SELECT me, sum(result = side), sum(result NOT IN (side, ?3)), sum(result = ?3)"
        f" FROM ({both}) WHERE me > 0 AND foe > 0 AND me != foe"
        f" AND iif(?2, foe = ?2, me != {FORGOTTEN})"
        " GROUP BY me ORDER BY 2 DESC, 3, 4 DESC",
        guild,
        against,
        DRAWN,
    )
    return [Score(*row) for row in rows]


async def _listings(database: Database, where: str, *parameters: int) -> list[Listing]:
    found = []
    for row in await database.read(_SELECT + where, *parameters):
        id, guild, channel, message, status, challenger, *seats, name, state, stranded, asked = row
        players = {side: user for side, user in zip(Side, seats, strict=True) if user is not None}
        try:
            timing = codec.from_data(Timing, json.loads(state or "{}"))
        except ValueError:
            timing = Timing()
        place = (id, guild, channel, message)
        found.append(
            Listing(
                *place, Status(status), challenger, players, name, timing, bool(stranded), asked
            )
        )
    return found
