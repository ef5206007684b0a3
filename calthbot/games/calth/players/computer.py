"""The computer as a player at a table. Its thinking is done in a worker process."""

import random
import time
from dataclasses import dataclass

from ..content.library import Bundle
from ..rules.answers import Answer
from ..rules.game import View
from ..rules.position import Position
from ..rules.procedure import Decision
from .recruit import Idea, recruit_answer
from .veteran import best_idea, veteran_answer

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


def think(problem: Problem, level: str) -> Answer:
    rng = random.Random(problem.seed)
    if level == "veteran":
        return veteran_answer(problem.view, problem.decision, rng, problem.nodes, _deadline())
    return recruit_answer(problem.view, problem.decision, rng)


def advise(problem: Problem) -> Idea:
    return best_idea(
        problem.view, problem.decision, random.Random(problem.seed), problem.nodes, _deadline()
    )


def _deadline() -> float:
    return time.monotonic() + _SECONDS
