"""Playing on: carries out a seat's orders, and answers questions by standing orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from calthbot.dice.stream import Luck
from ..rules import sight
from ..rules.answers import Action, Assault, Convert, Shoot
from ..rules.events import Appeared, Event, GunChanged, Mishap, Moved, Slain, Turned
from ..rules.game import Game
from ..rules.play import Play
from ..rules.procedure import Decision, Question
from ..rules.refusals import Fault
from . import standing
from .errands import AsSeat, Order, Script
from .standing import StandingOrders


class News(StrEnum):
    APPEARED = "appeared"
    SIGHTED = "sighted"
    """A Marine has come in sight of a model that he did not see before."""
    SLAIN = "slain"
    JAMMED = "jammed"
    ANSWERED = "answered"
    """A Marine has moved, with command points."""


@dataclass(frozen=True, slots=True)
class Halt:
    """Why a script stopped short."""

    piece: str
    why: News | Fault
    ends_the_line: bool = False


@dataclass(slots=True)
class Conduct:
    """What is left of one seat's orders. They are its secret."""

    seat: str = ""
    orders: list[Order] = field(default_factory=list)
    underway: str = ""
    """The piece whose script is first in `orders`, and has been begun."""
    in_sight: tuple[str, ...] = ()
    """The enemies that it saw before its last action."""
    halts: list[Halt] = field(default_factory=list)
    heeded: int = 0
    """How many of the game's events came before that action. A loaded game's begin with it."""

    def run(self, play: Play, luck: Luck, habits: Mapping[str, StandingOrders]) -> Decision | None:
        """Until somebody must decide, or the game is over."""
        game = play.game
        while decision := play.roll_on(luck):
            seat = decision.seats[0]
            if decision.question is not Question.ACT:
                orders = habits.get(seat, StandingOrders())
                if decision.question in orders.asks:
                    return decision
                play.answer(seat, standing.answer(game.view_for(seat), decision, orders))
            elif self.orders and isinstance(first := self.orders[0], AsSeat):
                self.seat, self.orders = first.seat, self.orders[1:]
            elif self.orders and self.seat in decision.seats:
                self._heed(game, game.events[self.heeded :])
                self.heeded = len(game.events)
                self._go_on(play)
            else:
                break
        self.orders, self.underway = [], ""
        return decision

    def _heed(self, game: Game, events: Sequence[Event]) -> None:
        """Drops the rest of a script that news has overtaken."""
        piece, self.underway = self.underway, ""
        if piece and (news := self._news(game, piece, events)):
            script = self.orders[0]
            assert isinstance(script, Script)
            if news is News.APPEARED or (script.answers and not script.bold):
                del self.orders[0]
                self._halt(game, script, Halt(piece, news))

    def _halt(self, game: Game, script: Script, halt: Halt) -> None:
        if halt.piece in game.position.pieces:
            is_attack = any(isinstance(answer, Shoot | Assault) for answer in script.answers)
            if script.binding and is_attack and halt.why is News.SLAIN:
                return
            if self.orders and script.binding and (halt.why is News.APPEARED or not is_attack):
                self.orders, halt = [], replace(halt, ends_the_line=True)
            self.halts.append(halt)

    def _news(self, game: Game, piece: str, events: Sequence[Event]) -> News | None:
        if any(isinstance(event, Appeared) and not event.entry for event in events):
            return News.APPEARED
        for event in events:
            if isinstance(event, Slain):
                return News.SLAIN
            if isinstance(event, GunChanged) and event.what is Mishap.JAMMED:
                return News.JAMMED
            if isinstance(event, Moved | Turned) and event.who.id != piece:
                return News.ANSWERED
        return News.SIGHTED if set(_in_sight(game, piece)) - set(self.in_sight) else None

    def _go_on(self, play: Play) -> None:
        if not self.orders or isinstance(order := self.orders[0], AsSeat):
            return
        del self.orders[0]
        if not isinstance(order, Script):
            self.orders[:0] = order.parts(play.game.view_for(self.seat), self.seat)
            return
        if not order.answers:
            return
        answer, rest = order.answers[0], order.answers[1:]
        piece = answer.piece if isinstance(answer, Action) else ""
        if fault := play.fault(self.seat, answer):
            self._halt(play.game, order, Halt(piece, fault))
            return
        self.halts = [halt for halt in self.halts if halt.piece != piece]
        is_wary = order.binding and piece and not isinstance(answer, Convert)
        if rest or (is_wary and self.orders):
            self.orders.insert(0, replace(order, answers=rest))
            if is_wary or (piece and not order.bold):
                self.underway, self.in_sight = piece, _in_sight(play.game, piece)
        play.answer(self.seat, answer)


def _in_sight(game: Game, id: str) -> tuple[str, ...]:
    """For a Marine, the enemies that he sees."""
    marine = game.position.pieces.get(id)
    if marine is None or not marine.is_marine:
        return ()
    enemies = (piece for piece in game.at.values() if not piece.is_marine)
    return tuple(enemy.id for enemy in enemies if sight.sees(game, marine, enemy.square))
