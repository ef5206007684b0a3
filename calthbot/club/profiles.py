"""One person's results in one game, added up for their profile card. Pure."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from calthbot.club import ratings
from calthbot.core.people import SEATS, level_of
from calthbot.store.games import DRAWN
from calthbot.store.results import HARDLY_BEGAN, Result


@dataclass(slots=True)
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    def add(self, winner: str, team: str) -> None:
        self.won += winner == team
        self.drawn += winner == DRAWN
        self.lost += winner not in (team, DRAWN)


@dataclass(slots=True)
class Profile:
    history: list[tuple[float, int]] = field(default_factory=list)
    """The time of each rated game this season, and the rating after it."""
    sides: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    """Against people, as are `scenarios`."""
    scenarios: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    levels: dict[str, Tally] = field(default_factory=lambda: {name: Tally() for name in SEATS})
    rolled: float = 0
    expected: float = 0
    reply_seconds: float | None = None


def profile(user: int, results: Sequence[Result], season: int) -> Profile:
    """A game between people that hardly began is left out."""
    made, replies = Profile(), []
    for result in results:
        own = next(part for part in result.parts if part.user == user)
        made.rolled += own.rolled or 0
        made.expected += own.expected or 0
        if own.reply_seconds is not None:
            replies.append(own.reply_seconds)
        if own.mu is not None and result.season == season:
            made.history.append((result.at, ratings.points(own.mu)))
        rivals = (level_of(part.user) for part in result.parts if part.team != own.team)
        if level := next(filter(None, rivals), None):
            made.levels[level].add(result.winner, own.team)
        elif result.unrated != HARDLY_BEGAN:
            made.sides[own.team].add(result.winner, own.team)
            made.scenarios[result.scenario].add(result.winner, own.team)
    made.reply_seconds = median(replies) if replies else None
    return made
