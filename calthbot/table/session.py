"""Half of the seam: one loaded game. A game fills in `Session`; `Seating` is the host's part."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar

from calthbot.core.people import Seat, Team
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.words import fitted
from calthbot.dice.stream import Stream
from calthbot.present import pages
from calthbot.present.panels import NEWS_LIMIT
from calthbot.present.public_posts import Post
from calthbot.store.database import Database
from calthbot.store.history import Action, Turn
from calthbot.store.people import Person
from calthbot.table.ruleset import Invitation
from calthbot.table.seats import Seating

T = TypeVar("T")
Entries = Sequence[tuple[Any, bool]]
"""Public events, and whether each was undone."""


class Ending(StrEnum):
    """The ways to end that are not the rules' own."""

    RESIGNED = "resigned"
    TIME = "time"
    AGREED = "agreed"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Progress:
    events: Sequence[Any]
    turns: Sequence[Turn] = ()
    """The actions that began among the events. Each can be undone, and is a frame of the replay."""
    visitor: Seat | None = None
    """Its player began the first in person, so their next recap starts there."""
    ends_a_wait: bool = False
    """The first was begun by what the game was waiting for, so an undo brings that wait back."""
    is_whole: bool = True
    """False while an action's questions are still being answered: it gets one post, at its end."""
    same_turn: bool = False
    """A team's turn goes on, so its clock runs on and nobody is pinged again."""
    leads_on: bool = False
    """Its player will go on, as after a card or one step of many, so their next shares its post."""


@dataclass(frozen=True, slots=True)
class Study:
    """The work of a review. Each function is pickled, and should take a few seconds at most."""

    parts: Sequence[Callable[[], Any]]
    """At least one. Progress is shown after each."""
    pages: Callable[[list[Any]], Sequence[Screen]]
    """From the parts' results to the chart's page, and then one for each turning point."""


@dataclass(frozen=True, slots=True)
class Luck:
    """How many successes a team rolled in a game, and how many the same dice give on average."""

    rolled: float
    expected: float


class Session(Seating, ABC):
    """The host loads one under its channel's lock, makes one change, calls `advance`, and saves.

    A change that is not allowed raises Refused. Screens and posts must show no secret but the
    asker's own.
    """

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    @abstractmethod
    def result(self) -> Team | None:
        """The winners or `games.DRAWN`. None until then, and if it was closed."""

    @abstractmethod
    def apply(self, user: int, answer: Any) -> None: ...

    @abstractmethod
    def apply_default(self, user: int) -> None:
        """One move for a seat that has run out of time, at this person's request."""

    @abstractmethod
    def end(self, ending: Ending, loser: Team | None) -> None: ...

    @abstractmethod
    def rewind(self, turn: Turn, agreed: bool) -> None:
        """Back to its checkpoint, with an event to say so."""

    @abstractmethod
    def advance(self, luck: Stream) -> Progress:
        """Play on from the change until someone must decide. Every die comes from `luck`."""

    @abstractmethod
    def save(self) -> str: ...

    @abstractmethod
    def reveals_nothing(self, events: Sequence[Any], seat: Seat) -> bool:
        """Whether the seat may take these back without asking."""

    @abstractmethod
    def narrate(self, events: Sequence[Any]) -> list[str]: ...

    @abstractmethod
    def board(self, events: Sequence[Any] = ()) -> Screen:
        """The picture that a spectator sees, with these events marked on it."""

    @abstractmethod
    def follow(self, user: int, route: Sequence[str]) -> Screen | Any:
        """A panel, or an answer to apply. Raises ValueError or LookupError for a route that does
        not fit. The empty route is **Take turn**."""

    @abstractmethod
    def thinker(self, user: int, nodes: int) -> Callable[[str], Any]:
        """From a level to the computer's answer. It is pickled. Give it no one else's secrets."""

    @abstractmethod
    def film(self, frames: Sequence[tuple[Any, list[Any]]]) -> Callable[[], bytes]:
        """Makes a GIF of these positions and the events that led to each. It is pickled too."""

    @abstractmethod
    async def rematch(self, database: Database, user: int) -> Invitation:
        """The same again, with the seats changed."""

    # A game may leave the rest as they are.

    @property
    def is_slow(self) -> bool:
        """The coming `advance` may take long enough to need a thread."""
        return False

    async def unhurried(self, work: Callable[..., T], *arguments: Any) -> T:
        """The host makes each panel through this. Override it if one may need a thread."""
        return work(*arguments)

    @property
    def is_mid_action(self) -> bool:
        return False

    @property
    def is_unopposed(self) -> bool:
        """Only the team that is awaited can ever act again, and yet the game goes on."""
        return False

    def deal(self, luck: Stream) -> Sequence[Any]:
        """Rolls whatever comes before the first decision, as the game opens. Returns the events."""
        return ()

    def bar_to_undo(self, events: Sequence[Any]) -> str:
        """Why these can never be taken back, even by consent or against the computer, if so."""
        return ""

    def meaning(self, user: int, route: Sequence[str], checkpoint: Any = None) -> Any:
        """What pressing this would do, now or at a checkpoint: the answer, with the cost and odds
        that its button shows. A press from before a team-mate's move goes through if the two are
        equal. None, like an error that `follow` may raise, makes such a press stale."""
        return None

    def confirmation(self, before: Any, user: int, answer: Any, events: Sequence[Any]) -> Screen:
        """The private reply to a move. `before` is the session in which it was chosen."""
        return Screen(f"✅ {next(iter(self.narrate(events)), 'Done.')}")

    def story(self, events: Sequence[Any], limit: int) -> str:
        """In at most `limit` characters. If `board` numbers the actions, so does this."""
        return fitted(self.narrate(events), limit)

    def in_words(self) -> str:
        return self.board().alt

    def panel_after(self, user: int, news: Sequence[Any]) -> Screen:
        """**Take turn** as it comes back by itself, telling and showing these public events."""
        panel, board = self.follow(user, []), self.board(news)
        drawn = panel if panel.picture else replace(panel, picture=board.picture, alt=board.alt)
        return drawn.headed(self.story(news, NEWS_LIMIT))

    def log(self, entries: Entries, page: int | None) -> Screen:
        return pages.paged(self.title, pages.told(self.narrate, entries), page, "log")

    def recap(self, entries: Entries) -> str:
        return pages.recap(pages.told(self.narrate, entries))

    def private_news(self, user: int) -> list[str]:
        """Follows their recap."""
        return []

    def summary(self, events: Sequence[Any]) -> str:
        return ""

    def luck(self, events: Sequence[Any]) -> Mapping[Team, Luck]:
        """Over a whole game, for profile cards. Without it, they leave luck out."""
        return {}

    def study(self, actions: Sequence[Action], nodes: int) -> Study:
        """For a finished game, in a thread. `nodes` is the computer's budget for a move. A game
        that has a review lists `pages.REVIEW` in its `Telling.afterwards`."""
        raise Refused("This game has no review. `/game replay` and `/log` show how it went.")

    def export(self) -> dict[str, Any]:
        """More keys for an export."""
        return {}

    def resignation(self, seat: Seat, abandon: bool) -> str:
        return f"Resign for the **{self.name_of(self.team_of(seat))}**?"

    def changed_settings(self) -> Mapping[Seat, str]:
        """Each seat's secret settings as JSON, if changed since they were loaded or last given."""
        return {}

    def welcome(self, seat: Seat, person: Person, afresh: bool) -> None:
        """Someone takes a seat: at the start, or `afresh` from another player."""
        return

    def change_pace(self) -> str:
        """`timing` has the new one. Returns what to tell the players about it."""
        return ""

    def require_no_hands(self) -> None:
        """Raises Refused if the computer could not play this game."""
        return

    def preview(self, adjustment: Any, post: Post) -> Post:
        """The proposal's post, as the game would stand. Raises Refused if it is not allowed."""
        raise Refused("This game cannot be adjusted.")

    def adjust(self, adjustment: Any) -> None:
        raise NotImplementedError

    def repair(self) -> int:
        """For a game that did not load as it was left: how many stored events it logs again."""
        return 0

    async def sequel(self, database: Database) -> "Session | None":
        """The next game of its campaign, which begins in the same transaction as this one ends."""
        return None
