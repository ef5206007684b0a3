"""A loaded game of Calth, and what each person at it may see and be asked."""

from dataclasses import dataclass, replace

from calthbot.core.people import level_of
from calthbot.core.refusals import Refused
from calthbot.store.games import SavedGame
from calthbot.store.timings import Pace, Timing
from calthbot.table.ruleset import Clock
from calthbot.table.session import Session
from ..players.standing import Orders
from ..present.screens.panel import Seat
from ..present.wording import refusals
from ..rules.events import as_seen_by
from ..rules.game import View
from ..rules.play import Play
from ..rules.procedure import Question
from ..rules.terms import Side

TURNS = (Question.ACTIVATE, Question.SET_UP)
"""What is asked between actions."""


@dataclass
class CalthSeats(Session):
    saved: SavedGame
    play: Play
    """Holds both sides' secrets. Only this package touches it."""
    orders: dict[Side, Orders]
    timing: Timing
    stored_orders: dict[Side, Orders]
    """`orders` as the database has them."""
    clock: Clock
    lesson: str = ""
    """In the tutorial, what to try next."""
    lesson_path: tuple[str, ...] = ()
    """The panel's routes that lead to it."""

    @property
    def live_sides(self) -> list[Side]:
        """Those whose players are at hand during the other side's action."""
        people = [side for side, user in self.saved.players.items() if not level_of(user)]
        return people if self.timing.pace is Pace.LIVE else []

    @property
    def hints_allowed(self) -> bool:
        return not self.is_social or all(orders.hints for orders in self.orders.values())

    @property
    def to_act(self) -> tuple[Side, ...]:
        if (decision := self.play.decision) is None:
            return ()
        return (
            (self.play.acting or self.play.game.position.turn,)
            if self.is_shared
            else (decision.side,)
        )

    @property
    def is_mid_action(self) -> bool:
        return self.question not in TURNS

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

    def own_sides(self, user: int) -> list[Side]:
        return super().own_sides(user)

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
