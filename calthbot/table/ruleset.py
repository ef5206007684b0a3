"""Half of the seam: what the host must know about a kind of game. `session` has the other half."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from calthbot.core.content import StoredContent
from calthbot.core.files import ContentError
from calthbot.core.people import SEATS, Seat, Team, level_of
from calthbot.core.pictures import Picture
from calthbot.core.refusals import Refused
from calthbot.core.screen import Attachment
from calthbot.core.words import listed
from calthbot.dice.stream import Result
from calthbot.present.public_posts import Post, Telling
from calthbot.store.database import Database
from calthbot.store.formats import Formats
from calthbot.store.games import SavedGame
from calthbot.store.history import Checkpoint
from calthbot.store.timings import Pace, Posting, Timing

if TYPE_CHECKING:
    from calthbot.table.session import Session

Clock = Callable[[], float]


class Unverified(Exception):
    """The message says what in an export does not hold."""


@dataclass(frozen=True, slots=True)
class Report:
    """What a pack adds or changes, in lines and in at most nine pictures."""

    changes: list[str]
    maps: list[Attachment]


class Ruleset(Formats, ABC):
    title: str
    checkpoint = Checkpoint
    post: type[Any] = Post
    levels: Sequence[str] = tuple(SEATS)
    """The computer's, the easiest first. Every game has the recruit and the veteran."""
    lets_people_change_teams = False
    """Otherwise someone who has sat on one team, and seen its secrets, never sits on another."""
    turns_to_count = 2
    """A game that is stopped before each team has had this many turns hardly began, and is not
    rated. A turn is one team's actions in a row."""

    @abstractmethod
    def begin(self, saved: SavedGame, options: Any, timing: Timing, clock: Clock) -> "Session":
        """At its first decision, with no dice rolled. `saved` has no snapshot yet."""

    @abstractmethod
    async def load(
        self, database: Database, saved: SavedGame, timing: Timing, clock: Clock
    ) -> tuple["Session", bool]:
        """And whether it is as it was left. If a rules fix has changed that, it is repaired."""

    @abstractmethod
    def telling(self, bundle: Any, post: Any, practice: bool) -> Telling: ...

    @abstractmethod
    def match_rolls(self, export: Any, events: Sequence[Any], log: Sequence[Result]) -> int | None:
        """How many rolls the events show, or None if the dice were real.

        Raises Unverified unless they are the logged results, in order.
        """

    def name_of(self, seat: Seat | Team) -> str:
        """As it is written after "the"."""
        return str(seat).replace("-", " ").title()

    def about_seat(self, bundle: Any, seat: Seat) -> str:
        """A short line for someone who is choosing among a team's seats."""
        return ""

    def sides(self, bundle: Any, user: int, team: Team, rival: int | None) -> dict[Seat, int]:
        """An invitation's players. Rivals have a whole side each. With none, the challenger has
        their team's first seat, and the rest are open."""
        seats = self.seats_in(bundle)
        if rival is None:
            return {next(seat for seat in seats if seats[seat] == team): user}
        return {seat: user if seats[seat] == team else rival for seat in seats}

    def require_levels(self, players: Iterable[int]) -> None:
        if any(level not in self.levels for level in filter(None, map(level_of, players))):
            raise Refused(f"In this game the computer plays as {listed(self.levels, 'or')}.")

    def public(self, event: Any) -> Any:
        """As a spectator may see it."""
        return event

    def is_news(self, event: Any) -> bool:
        """Whether it deserves a post, or a frame of a replay, by itself."""
        return True

    def read_adjustment(self, data: Any) -> Any:
        return data

    def examine(self, pack: str, others: Sequence[str]) -> Report:
        """Checks a file whose `game` is this key, beside its other packs. Raises ContentError with
        each mistake. It runs in a worker, so the ruleset is pickled."""
        raise ContentError(f"game: {self.title} takes no packs with this key.")

    def first_pictures(self) -> Iterable[Picture]:
        """Drawn at the start, so that no player waits for a cold painter."""
        return ()

    async def remarks(self, database: Database, user: int) -> Mapping[int, str]:
        """What `/games` adds to this person's games, by number."""
        return {}


@dataclass(frozen=True, slots=True)
class Invitation:
    """A game that someone asks for. Empty seats are open to anyone."""

    ruleset: Ruleset
    bundle: StoredContent
    guild_id: int
    channel_id: int
    challenger: int
    players: dict[Seat, int]
    """It may name one other person, who must accept. It then fills every seat."""
    pace: Pace = Pace.DAYS
    turn_seconds: int | None = None
    options: Any = None
    """For `Ruleset.begin`."""
    round_limit: int | None = None
    series: tuple[StoredContent, ...] = ()
    """Of a campaign: each of its games' content, this one's included."""
    posting: Posting = Posting.SHARED

    @property
    def title(self) -> str:
        return "Campaign" if self.series else self.bundle.name


def require_rivals(turn_seconds: int | None, challenger: int, rival: int | None) -> None:
    if turn_seconds and (level_of(rival) or rival == challenger):
        raise Refused("A clock is for a game between two people, so leave out `clock`.")


def ruleset_of(database: Database, kind: str) -> Ruleset:
    return cast(Ruleset, database.kinds[kind])
