"""A loaded game, and what each person at it may see and do."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from calthbot.core.people import level_of, mention
from calthbot.core.refusals import Refused
from calthbot.games.calth.players.standing import Orders
from calthbot.games.calth.present.screens.panel import Seat
from calthbot.games.calth.present.screens.posts import Occasion, Post
from calthbot.games.calth.present.wording import refusals
from calthbot.games.calth.rules.events import as_seen_by
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.terms import Side
from calthbot.store.games import SavedGame, Status
from calthbot.store.timings import Lateness, Pace, Timing
from calthbot.table.motions import Proposed

TURNS = (Question.ACTIVATE, Question.SET_UP)
"""What is asked between actions."""
_NOT_BEGUN = (
    "The game has not begun: the challenge is waiting to be taken up, with its button or "
    "`/game join`."
)


@dataclass(slots=True)
class Table:
    saved: SavedGame
    play: Play
    """Holds both sides' secrets. Only this package touches it."""
    orders: dict[Side, Orders]
    timing: Timing
    stored_orders: dict[Side, Orders]
    """`orders` as the database has them."""
    clock: Callable[[], float]
    lesson: str = ""
    """In the tutorial, what to try next."""
    proposal: Proposed | None = None
    """It may have lapsed, if no post has said so yet."""

    @property
    def open_proposal(self) -> Proposed | None:
        made, overdue = self.proposal, self.timing.lateness is Lateness.OVERDUE
        if made and self.is_live:
            own_seats = self.sides_of(made.proposer)
            return made if made.stands(self.saved.revision, overdue, own_seats) else None
        return None

    @property
    def has_computer(self) -> bool:
        return any(map(level_of, self.saved.players.values()))

    @property
    def is_social(self) -> bool:
        """Two different people are playing, so there are clocks, reminders and consent."""
        return not self.has_computer and len(set(self.saved.players.values())) > 1

    @property
    def live_sides(self) -> list[Side]:
        """Those whose players are at hand during the other side's action."""
        people = [side for side, user in self.saved.players.items() if not level_of(user)]
        return people if self.timing.pace is Pace.LIVE else []

    @property
    def shown_timing(self) -> Timing:
        return self.timing.shown_at(self.clock())

    @property
    def hints_allowed(self) -> bool:
        return not self.is_social or all(orders.hints for orders in self.orders.values())

    @property
    def is_live(self) -> bool:
        return self.saved.status is Status.LIVE

    @property
    def waiting(self) -> Side | None:
        decision = self.play.decision
        if decision is None or not self.is_live:
            return None
        if self.is_shared:
            return self.play.acting or self.play.game.position.turn
        return decision.side

    @property
    def is_shared(self) -> bool:
        """At a real table, either phone may enter what happens in the middle of a step."""
        return self._is_public and self.question not in TURNS

    @property
    def _is_public(self) -> bool:
        """At a real table, either phone may answer all but a question about a secret hand."""
        secret = (None, Question.STARTING_CARD)
        return self.play.game.position.on_a_table and self.question not in secret

    @property
    def has_entered(self) -> bool:
        """There is a roll of real dice that can be taken back."""
        return self.is_live and self.play.last_entered is not None

    @property
    def chooser(self) -> Side | None:
        """Whose decision it is. At a real table, that may not be the side that is waited for."""
        return self.play.decision.side if self.play.decision and self.is_live else None

    @property
    def question(self) -> Question | None:
        decision = self.play.decision
        return decision.question if decision and self.is_live else None

    def view(self, viewer: Side | None = None) -> View:
        return self.play.game.view_for(viewer)

    def sides_of(self, user: int) -> list[Side]:
        """The seats a person holds, the one that is to act first."""
        seats = [side for side, player in self.saved.players.items() if player == user]
        return sorted(seats, key=lambda side: side is not self.waiting)

    def own_sides(self, user: int) -> list[Side]:
        """As `sides_of`, for something that only a player of a game that has begun may do."""
        players = self.saved.players
        if self.saved.status is Status.OPEN:
            raise Refused(_NOT_BEGUN)
        if sides := self.sides_of(user):
            return sides
        names = " and ".join(dict.fromkeys(mention(player) for player in players.values()))
        raise Refused(
            f"You are not playing in this game: it belongs to {names}. You can watch with "
            "`/board`, or start your own in another channel or thread with `/game new`."
        )

    def require_live(self) -> None:
        if not self.saved.is_unfinished:
            raise Refused("This game is over. `/game new` starts another.")

    def require_begun(self) -> None:
        self.require_live()
        if not self.is_live:
            raise Refused(_NOT_BEGUN)

    def is_turn_of(self, user: int) -> bool:
        sides = self.sides_of(user)
        return self.waiting in sides or (self._is_public and bool(sides))

    def seat(self, user: int) -> Seat:
        """The decision in front of this person. Raises Refused if there is none."""
        self.require_live()
        sides, decision = self.own_sides(user), self.play.decision
        assert decision
        if self.is_shared or (self._is_public and decision.side not in sides):
            if decision.side not in sides and not self.play.game.position.real_cards:
                cardless = (one for one in decision.options if not getattr(one, "card", None))
                decision = replace(decision, options=tuple(cardless))
            public = [as_seen_by(None, event) for event in self.play.step_events]
            return Seat(self.view(), decision, Orders(), public, self.has_entered)
        if decision.side not in sides:
            raise Refused(refusals.not_your_turn(decision.side, decision.question))
        events = [as_seen_by(decision.side, event) for event in self.play.step_events]
        return Seat(
            self.view(decision.side), decision, self.orders[decision.side], events, self.has_entered
        )

    def post(self, occasion: Occasion, actor: int | None = None) -> Post:
        """The game as the channel sees it. Whoever it waits for is pinged, unless they acted."""
        players = self.saved.players
        others = [user for user in players.values() if user != actor]
        ping = players[self.waiting] if self.waiting else next(iter(others), None)
        post = Post(occasion, self.view().position, players, self.waiting, self.question)
        if made := self.open_proposal:
            post = replace(post, proposal=made.id, asked=made.asked, proposed=made.motion.name)
        elif self.saved.status is Status.OPEN:
            invited = (user for user in players.values() if user != self.saved.challenger)
            post = replace(post, asked=next(invited, None))
        held_back = self.timing.waiting_for is not None and self.timing.pinged_at is None
        return replace(
            post,
            ping=None if ping == actor or self.has_computer or held_back else ping,
            timing=self.shown_timing,
            chooser=self.chooser,
            campaign=self.saved.campaign,
            abandoned=self.saved.status is Status.ABANDONED,
        )

    def notice(self, text: str) -> Post:
        return replace(self.post(Occasion.NOTICE), notice=text, ping=None)
