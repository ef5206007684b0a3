"""A game in progress: runs one step at a time, and remembers enough to run it again."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from calthbot.dice.faces import DIE, Face
from calthbot.dice.stream import Luck
from . import adjusting, orders, setup
from .activation import acting_side, take_turn
from .answers import Adjust, Answer, Order, Pick, PlayCard, Rolled, SetUp
from .deck import Window
from .deployment import set_up
from .dilemmas import is_obvious
from .events import Ended, Event, StandingOrder
from .game import Game
from .position import Outcome, Phase, Position
from .procedure import Chance, Decision, Draw, Procedure, Question, Roll, picks
from .refusals import Fault, Illegal, Why
from .rounds import deal, open_round
from .scenario import Content
from .terms import Side
from .victory import GameOver, resignation

Step = Callable[[Game], Procedure[None]]

_STEPS: dict[Phase, Step] = {
    Phase.SETUP: set_up,
    Phase.DEAL: deal,
    Phase.OPENING: open_round,
    Phase.ACTION: take_turn,
}


@dataclass(frozen=True, slots=True)
class Given:
    answer: Answer
    automatic: bool = False


@dataclass(slots=True)
class Record:
    """The position at the start of a step, and all that came from outside since."""

    start: Position
    answers: list[Given] = field(default_factory=list)
    faces: list[Face] = field(default_factory=list)
    draws: list[str] = field(default_factory=list)
    wary: bool = False


class Play:
    """`request` is what the game needs next: a Decision, a Chance, or None once it is over."""

    request: Decision | Chance | None
    record: Record
    _faces: deque[Face]
    _draws: deque[str]
    acting: Side | None
    """Whose action this step is. None between rounds."""
    previous: tuple[Record, int] | None = None
    """The step before this one, if real dice were rolled in it, and how many events it had."""

    def __init__(self, content: Content, position: Position, only: Step | None = None) -> None:
        """With `only`, that one procedure is run instead of a game."""
        self.game = Game(content, position.copy())
        self._only = only
        self._begin_step()

    @classmethod
    def resume(cls, content: Content, record: Record, only: Step | None = None) -> "Play":
        """Replay a step as far as its record fits today's rules. No player is consulted.

        Logged dice and draws that the replay did not reach are used before any new ones.
        """
        play = cls(content, record.start, only)
        step = play.record
        if record.wary:
            play.be_wary()
        play._faces, play._draws = deque(record.faces), deque(record.draws)
        answers = deque(record.answers)
        while play.record is step and play.request:
            request = play.request
            if isinstance(request, Decision):
                if not answers or play.fault(request.side, answers[0].answer):
                    break
                given = answers.popleft()
                play.answer(request.side, given.answer, automatic=given.automatic)
            elif play._is_logged(request):
                play.take_chance(_NoLuck())
            else:
                break
        return play

    @property
    def decision(self) -> Decision | None:
        """What a person must say next. With real dice or cards, that includes how they fell."""
        request, position = self.request, self.game.position
        if isinstance(request, Roll) and position.real_dice:
            return Decision(request.side, Question.DICE, roll=request)
        if isinstance(request, Draw) and position.real_cards:
            return Decision(request.side, Question.DAMAGE_CARD, picks(request.options))
        return request if isinstance(request, Decision) else None

    @property
    def step_events(self) -> list[Event]:
        return self.game.events[self._first_event :]

    @property
    def last_entered(self) -> tuple[Record, int] | None:
        """The step that has the latest real dice, and how many events there have been since it
        began. None once another action has been begun."""
        if self.record.faces and self.record.start.real_dice:
            return self.saved(), len(self.step_events)
        if self.previous and not self.record.answers:
            return self.previous[0], self.previous[1] + len(self.step_events)
        return None

    def saved(self) -> Record:
        """The record, with any logged results that a replay has yet to use."""
        record = self.record
        faces, draws = [*record.faces, *self._faces], [*record.draws, *self._draws]
        return Record(record.start, list(record.answers), faces, draws, record.wary)

    def be_wary(self) -> None:
        """See `Game.wary`. A step that is under way keeps the questions that it began with."""
        if not self.record.answers:
            self.game.wary = self.record.wary = True

    def fault(self, side: Side, answer: Answer) -> Fault | None:
        decision = self.decision
        if decision is None:
            return Fault(Why.GAME_OVER)
        if side is not decision.side:
            return Fault(Why.NOT_YOUR_TURN)
        if isinstance(answer, Adjust):
            between_steps = decision.question is Question.ACTIVATE
            return adjusting.fault(self.game, answer) if between_steps else Fault(Why.MID_ACTION)
        if decision.roll and isinstance(answer, Rolled):
            return None if len(answer.faces) == decision.roll.dice else Fault(Why.WRONG_DICE)
        if decision.question is Question.ACTIVATE and isinstance(answer, Order | PlayCard):
            return orders.fault(self.game, side, answer)
        if decision.question is Question.SET_UP and isinstance(answer, SetUp):
            return setup.fault(self.game, side, answer)
        if decision.question is Question.REACTION and isinstance(answer, PlayCard):
            return orders.card_fault(self.game, side, answer, decision.options, Window.SHOT_AT)
        return None if answer in decision.options else Fault(Why.OTHER_QUESTION)

    def answer(self, side: Side, answer: Answer, *, automatic: bool = False) -> None:
        """Raises Illegal, having changed nothing, unless the answer is legal."""
        if fault := self.fault(side, answer):
            raise Illegal(fault, answer)
        assert self.decision
        if not isinstance(self.request, Decision):
            if isinstance(answer, Rolled):
                self._faces = deque(answer.faces)
            elif isinstance(answer, Pick):
                self._draws = deque([answer.id])
            self.take_chance(_NoLuck())
            return
        # That a reaction was possible and not played is a secret.
        if automatic and self.decision.question is not Question.REACTION:
            obvious = is_obvious(self.game, self.decision, answer)
            self.game.emit(StandingOrder(side, self.decision.question, obvious))
        self.record.answers.append(Given(answer, automatic))
        self._send(answer)

    def take_chance(self, luck: Luck) -> None:
        request = self.request
        if isinstance(request, Roll):
            faces = tuple(
                self._faces.popleft() if self._faces else DIE[luck.randrange(len(DIE))]
                for _ in range(request.dice)
            )
            self.record.faces += faces
            self._send(faces)
        elif isinstance(request, Draw):
            drawn = self._draws.popleft() if self._draws else None
            if drawn is None or drawn not in request.options:
                drawn = request.options[luck.randrange(len(request.options))]
            self.record.draws.append(drawn)
            self._send(drawn)

    def roll_on(self, luck: Luck) -> Decision | None:
        """Roll and draw until somebody has to decide, or the game is over."""
        while self.request and not self.decision:
            self.take_chance(luck)
        return self.decision

    def resign(self, side: Side) -> None:
        self.end(resignation(self.game, side))

    def end(self, outcome: Outcome) -> None:
        position = self.game.position
        position.phase, position.outcome, position.bonuses = Phase.OVER, outcome, ()
        self.game.emit(Ended(outcome))
        self._begin_step()

    def _is_logged(self, request: Chance | None) -> bool:
        if isinstance(request, Roll):
            return len(self._faces) >= request.dice
        return bool(request and self._draws and self._draws[0] in request.options)

    def _begin_step(self) -> None:
        game = self.game
        self.record = Record(game.position.copy(), wary=game.wary)
        self._first_event = len(game.events)
        self._faces = deque()
        self._draws = deque()
        phase = game.position.phase
        self.acting = acting_side(game) if phase in (Phase.SETUP, Phase.ACTION) else None
        if phase is Phase.OVER:
            self.request = None
            return
        self._step: Procedure[None] = (self._only or _STEPS[phase])(game)
        self._send(None)

    def _send(self, reply: Any) -> None:
        try:
            self.request = self._step.send(reply)
        except StopIteration:
            if self._only:
                self.request = None
            else:
                by_hand = self.record.faces and self.record.start.real_dice
                self.previous = (self.record, len(self.step_events)) if by_hand else None
                self._begin_step()
        except GameOver as over:
            self.end(over.outcome)


class _NoLuck:
    def randrange(self, sides: int, /) -> int:
        raise AssertionError("Only logged or entered results are used here")
