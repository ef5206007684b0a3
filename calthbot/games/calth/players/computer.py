"""The computer as a player at a table. Its thinking is done in a worker process."""

import random
import time
from dataclasses import dataclass

from ..content.library import Bundle
from ..rules.answers import Answer
from ..rules.game import View
from ..rules.position import Position
from ..rules.procedure import Decision
from .captain.player import best_lines
from .recruit import Idea, recruit_answer
from .selfplay import SEARCHERS

_SECONDS = 5
"""Cuts a search short on a huge map or a slow machine, well before its worker would be killed."""


@dataclass(frozen=True, slots=True)
class Problem:
    """All that the computer is given: one side's view, and nothing of the dice secret."""

    bundle: Bundle
    position: Position
    decision: Decision
    seed: str
    nodes: int

    @property
    def view(self) -> View:
        return View(self.bundle.content, self.position, self.decision.side)


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice(Idea):
    chance: float
    """Of winning the game after it, as the captain judges."""


def think(problem: Problem, level: str) -> Answer:
    rng = random.Random(problem.seed)
    if search := SEARCHERS.get(level):
        return search(problem.view, problem.decision, rng, problem.nodes, _deadline())
    return recruit_answer(problem.view, problem.decision, rng)


def advise(problem: Problem) -> Advice:
    line = best_lines(problem.view, random.Random(problem.seed), problem.nodes, _deadline())[0]
    return Advice(line.idea.answer, line.idea.score, line.idea.errand, chance=line.chance)


def _deadline() -> float:
    return time.monotonic() + _SECONDS
