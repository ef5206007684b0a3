"""Who sits where in a loaded game, whom it waits for, and what the channel is shown."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Self

from calthbot.core.people import SEATS, Seat, Team, level_of, mentions
from calthbot.core.refusals import NoGame, Refused, Stale
from calthbot.present.public_posts import Occasion, Post
from calthbot.present.roster import Chair
from calthbot.store.games import SavedGame, Status
from calthbot.store.timings import Lateness, Timing
from calthbot.table.motions import Kind, Proposed
from calthbot.table.ruleset import Clock, Ruleset

COVER = SEATS["veteran"]
"""Plays an absent team-mate's seat."""
_NOT_BEGUN = (
    "The game has not begun: the challenge is waiting to be taken up, with its button or "
    "`/game join`."
)


class Seating:
    ruleset: Ruleset
    proposal: Proposed | None = None
    """It may have lapsed, if no post has said so yet."""

    def __init__(self, saved: SavedGame, timing: Timing, clock: Clock) -> None:
        self.saved, self.timing, self.clock = saved, timing, clock

    @property
    @abstractmethod
    def to_act(self) -> tuple[Seat, ...]:
        """The seats that the rules are waiting for, all of one team."""

    @abstractmethod
    def seen(self, checkpoint: Any = None) -> Any:
        """The position as a spectator sees it: now, or at a checkpoint."""

    def post_details(self) -> dict[str, Any]:
        """The fields that the ruleset's own Post adds."""
        return {}

    @property
    def title(self) -> str:
        return str(self.saved.bundle.name)

    @classmethod
    def of(cls, table: "Seating") -> Self:
        """For a command that belongs to one kind of game."""
        if not isinstance(table, cls):
            raise Refused(f"That is not for this channel's game, which is {table.title}.")
        return table

    @property
    def seats(self) -> Mapping[Seat, Team]:
        return self.ruleset.seats_in(self.saved.bundle)

    @property
    def has_teams(self) -> bool:
        """Some team has more than one seat."""
        return len(set(self.seats.values())) < len(self.seats)

    @property
    def empty_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat not in self.saved.players]

    def name_of(self, seat: Seat | Team) -> str:
        """As it is written after "the". A scenario may have its own name for it."""
        return self.ruleset.name_of(seat)

    def chairs(self, seats: Iterable[Seat]) -> tuple[Chair, ...]:
        name, about = self.name_of, partial(self.ruleset.about_seat, self.saved.bundle)
        teams = {seat: self.team_of(seat) for seat in seats}
        return tuple(Chair(s, name(s), team, name(team), about(s)) for s, team in teams.items())

    @property
    def is_live(self) -> bool:
        return self.saved.status is Status.LIVE

    @property
    def awaited(self) -> tuple[Seat, ...]:
        return self.to_act if self.is_live else ()

    @property
    def waiting(self) -> Seat | None:
        return next(iter(self.awaited), None)

    @property
    def movers(self) -> dict[Seat, int]:
        """Who plays each seat in this turn: its holder, unless the computer covers for them."""
        return self.saved.players | dict.fromkeys(self.timing.covered, COVER)

    @property
    def awaited_people(self) -> list[int]:
        return self.people(tuple(seat for seat in self.awaited if seat not in self.timing.covered))

    @property
    def awaited_computer(self) -> int | None:
        movers = self.movers
        return next((movers[seat] for seat in self.awaited if level_of(movers[seat])), None)

    @property
    def has_computer(self) -> bool:
        return any(map(level_of, self.saved.players.values()))

    @property
    def is_social(self) -> bool:
        """Two or more people are playing, so there are clocks, reminders and consent."""
        return len(self.people()) > 1

    @property
    def shown_timing(self) -> Timing:
        return self.timing.shown_at(self.clock())

    @property
    def open_proposal(self) -> Proposed | None:
        made, overdue = self.proposal, self.timing.lateness is Lateness.OVERDUE
        if made and self.is_live:
            own_seats = self.sides_of(made.proposer)
            return made if made.stands(self.saved.revision, overdue, own_seats) else None
        return None

    def team_of(self, seat: Seat) -> Team:
        return self.ruleset.seats[seat]

    def people(self, seats: "tuple[Seat, ...] | None" = None) -> list[int]:
        """In these seats or in all, each once. The computer is not one."""
        players = self.saved.players
        users = (players[seat] for seat in (players if seats is None else seats))
        return [user for user in dict.fromkeys(users) if not level_of(user)]

    def rivals(self, *teams: Team) -> list[int]:
        """The people who have a seat in any other team."""
        return self.people(tuple(s for s in self.saved.players if self.team_of(s) not in teams))

    def voters(self, proposal: Proposed) -> tuple[int, ...]:
        """A team has one vote, which any of its people may cast. A seat is accepted in person."""
        motion, teams = proposal.motion, self.teams_of(proposal.proposer)
        if motion.kind is Kind.HANDOVER:
            if not level_of(motion.heir):
                return (proposal.asked,)
            teams.append(self.team_of(motion.side))
        return tuple(self.rivals(*teams, *proposal.agreed))

    def teams_of(self, user: int) -> list[Team]:
        return list(dict.fromkeys(map(self.team_of, self.sides_of(user))))

    def people_of(self, team: Team) -> list[int]:
        return self.people(tuple(s for s in self.saved.players if self.team_of(s) == team))

    def sides_of(self, user: int) -> list[Any]:
        """The seats a player holds or covers, those that are to act first."""
        held = self.saved.players
        seats = [seat for seat, mover in self.movers.items() if user in (mover, held[seat])]
        return sorted(seats, key=lambda seat: seat not in self.awaited)

    def own_sides(self, user: int) -> list[Any]:
        """As `sides_of`, for something that only a player of a game that has begun may do."""
        if self.saved.status is Status.OPEN:
            raise Refused(_NOT_BEGUN)
        if sides := self.sides_of(user):
            return sides
        names = mentions(self.saved.players.values())
        if self.has_teams and self.is_live and any(map(level_of, self.saved.players.values())):
            raise Refused(
                "You are not playing in this game. `/game join` offers the computer's seats, "
                "and `/board` lets you watch."
            )
        raise NoGame(
            f"You are not playing in this game: it belongs to {names}. You can watch with "
            "`/board`, or start your own."
        )

    def is_turn_of(self, user: int) -> bool:
        return any(seat in self.awaited for seat in self.sides_of(user))

    def require_live(self) -> None:
        if not self.saved.is_unfinished:
            raise NoGame("This game is over.")

    def require_begun(self) -> None:
        self.require_live()
        if not self.is_live:
            raise Refused(_NOT_BEGUN)

    def require_revision(self, seen: int) -> None:
        """What was chosen in one position must not be done in another."""
        if self.saved.revision != seen:
            raise Stale

    def post(self, occasion: Occasion, actor: int | None = None) -> Post:
        """The game as the channel sees it. Whoever it waits for is pinged, unless they acted."""
        post: Post = self.ruleset.post(
            occasion=occasion,
            position=self.seen(),
            players=self.movers,
            timing=self.shown_timing,
            roster=self.chairs(self.seats) if self.has_teams else (),
            **self.post_details(),
        )
        if made := self.open_proposal:
            post = replace(post, proposal=made.id, asked=made.asked, proposed=made.motion.name)
            post = replace(post, voters=self.voters(made))
        elif self.empty_seats:
            return post  # An open challenge waits for nobody in particular.
        elif self.saved.status is Status.OPEN:
            invited = (user for user in self.people() if user != self.saved.challenger)
            post = replace(post, asked=next(invited, None))
        spared = [actor, self.timing.waiting_for if self.timing.pinged_at is None else None]
        wanted = self.awaited_people if self.awaited else self.people()
        wanted = wanted if self.is_social or not self.has_computer else []
        return post.pinging([user for user in wanted if user not in spared])

    def notice(self, text: str) -> Post:
        return replace(self.post(Occasion.NOTICE), notice=text).pinging()
