"""What a game's ending means to the club: a result, ratings, and a tournament's score."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import median

from calthbot.club import ladders
from calthbot.club.director import Director
from calthbot.club.screens import wording
from calthbot.core.people import Team
from calthbot.store import aids, clubs, history, tournaments
from calthbot.store.aids import Aid
from calthbot.store.history import Wait
from calthbot.store.results import HARDLY_BEGAN, Part, Result
from calthbot.store.transaction import Transaction
from calthbot.table.onlooker import Onlooker
from calthbot.table.session import Ending, Luck, Progress, Session


class Recorder(Onlooker):
    def __init__(self, director: Director) -> None:
        self._director, self._database = director, director.database

    async def is_strict(self, game_id: int) -> bool:
        return await tournaments.of_game(self._database, game_id) is not None

    async def ended(
        self, connection: Transaction, table: Session, ending: Ending | None, last: Progress
    ) -> str:
        saved = table.saved
        if await clubs.find(self._database, saved.guild_id) is None:
            return ""
        tournament = await tournaments.of_game(self._database, saved.id)
        result = await self._result(connection, table, ending, last)
        if tournament:
            result = await self._director.game_over(connection, tournament, saved, ending, result)
        elif result:
            result = await ladders.record(connection, result)
        return wording.footnote(result) if result and table.is_social else ""

    async def _result(
        self, connection: Transaction, table: Session, ending: Ending | None, last: Progress
    ) -> Result | None:
        """None for a game that was closed, or in which anyone played against themselves."""
        saved = table.saved
        teams = {user: table.teams_of(user) for user in saved.players.values()}
        if saved.result is None or any(len(own) > 1 for own in teams.values()):
            return None
        waits = await history.waits(self._database, saved.id, last.turns)
        luck, replies = await self._luck(table, last), _reply_times(table, waits)
        parts = tuple(
            _part(user, team, luck.get(team), replies.get(user)) for user, (team,) in teams.items()
        )
        had = await aids.of_game(connection, saved.id)
        had |= {Aid.COMPUTER} if table.has_computer else set()
        unrated: str | None = next((aid for aid in Aid if aid in had), None)
        if ending and not unrated and _hardly_began(table, waits):
            unrated = HARDLY_BEGAN
        return Result(
            guild_id=saved.guild_id,
            kind=saved.kind,
            game_id=saved.id,
            channel_id=saved.channel_id,
            scenario=saved.bundle.name,
            winner=str(saved.result),
            unrated=unrated,
            at=table.clock(),
            parts=parts,
        )

    async def _luck(self, table: Session, last: Progress) -> Mapping[Team, Luck]:
        try:
            earlier = await history.events(self._database, table.saved.id)
        except (ValueError, LookupError):
            return {}  # A history that cannot be read must not keep its game from ending.
        return table.luck([*earlier, *last.events])


def _part(user: int, team: Team, luck: Luck | None, reply_seconds: float | None) -> Part:
    rolled, expected = (luck.rolled, luck.expected) if luck else (None, None)
    return Part(user, str(team), rolled=rolled, expected=expected, reply_seconds=reply_seconds)


def _hardly_began(table: Session, waits: Sequence[Wait]) -> bool:
    turns = Counter(team for team, _ in groupby(table.team_of(wait.seat) for wait in waits))
    fewest = min(turns[table.team_of(seat)] for seat in table.saved.players)
    return fewest < table.ruleset.turns_to_count


def _reply_times(table: Session, waits: Sequence[Wait]) -> dict[int, float]:
    """Each person's median time from the start of a turn to their first move in it."""
    turns: dict[int, dict[float, float]] = defaultdict(dict)
    for wait in waits if table.is_social else ():
        user = table.saved.players.get(wait.seat)
        if user and wait.began and wait.ended:
            turns[user].setdefault(wait.began, wait.ended - wait.began)
    return {user: median(times.values()) for user, times in turns.items()}
