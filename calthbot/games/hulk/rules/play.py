"""A game in progress: runs one step at a time, and remembers enough to run it again."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from calthbot.dice.stream import Luck
from . import objectives, turns
from .answers import Answer
from .events import Ended, Event
from .game import Game
from .mission import Content
from .position import Outcome, Phase, Position
from .procedure import Decision, Given, Procedure, Roll
from .refusals import Fault, Illegal, Why


@dataclass(slots=True)
class Record:
    """The position at the start of a step, and all that came from outside since."""

    start: Position
    answers: list[Given] = field(default_factory=list)
    dice: list[int] = field(default_factory=list)


class Play:
    request: Decision | Roll | None
    """What the game needs next. None once it is over."""
    record: Record

    def __init__(self, content: Content, position: Position | None = None) -> None:
        self.game = Game(content, position.copy() if position else turns.opening(content))
        self._begin_step()

    @classmethod
    def resume(cls, content: Content, record: Record) -> "Play":
        """Replay a step as far as its record fits today's rules. No player is consulted."""
        play = cls(content, record.start)
        step, answers, dice = play.record, deque(record.answers), deque(record.dice)
        while play.record is step:
            request = play.request
            if isinstance(request, Roll) and len(dice) >= request.number:
                play._roll(tuple(min(dice.popleft(), request.sides) for _ in range(request.number)))
            elif play.decision and answers and not play.fault(answers[0].seat, answers[0].answer):
                given = answers.popleft()
                play.answer(given.seat, given.answer)
            else:
                break
        return play

    @property
    def decision(self) -> Decision | None:
        return self.request if isinstance(self.request, Decision) else None

    @property
    def step_events(self) -> list[Event]:
        return self.game.events[self._first_event :]

    def fault(self, seat: str, answer: Answer) -> Fault | None:
        if self.decision is None:
            return Fault(Why.GAME_OVER)
        return turns.fault(self.game, self.decision, seat, answer)

    def answer(self, seat: str, answer: Answer) -> None:
        """Raises Illegal, having changed nothing, unless the answer is legal."""
        if fault := self.fault(seat, answer):
            raise Illegal(fault)
        self.record.answers.append(Given(seat, answer))
        self._send(self.record.answers[-1])

    def roll_on(self, luck: Luck) -> Decision | None:
        """Roll and draw until somebody has to decide, or the game is over."""
        while isinstance(request := self.request, Roll):
            self._roll(tuple(luck.randrange(request.sides) + 1 for _ in range(request.number)))
        return self.decision

    def end(self, outcome: Outcome) -> None:
        self.game.position.outcome = outcome
        self._begin_step()

    def _roll(self, dice: tuple[int, ...]) -> None:
        self.record.dice += dice
        self._send(dice)

    def _begin_step(self) -> None:
        game, position = self.game, self.game.position
        if position.phase is not Phase.OVER and (
            outcome := position.outcome or objectives.outcome(game)
        ):
            position.phase, position.outcome = Phase.OVER, outcome
            game.emit(Ended(outcome))
        self.record, self._first_event = Record(position.copy()), len(game.events)
        if position.phase is Phase.OVER:
            self.request = None
            return
        self._step: Procedure[None] = turns.STEPS[position.phase](game)
        self._send(None)

    def _send(self, reply: Any) -> None:
        try:
            self.request = self._step.send(reply)
        except StopIteration:
            self._begin_step()
