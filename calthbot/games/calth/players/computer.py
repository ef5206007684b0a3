"""The computer as a player at a table. Its thinking is done in a worker process."""

import random
import time
from dataclasses import dataclass

from calthbot.games.calth.content.library import Bundle
from calthbot.games.calth.players.recruit import Idea, recruit_answer
from calthbot.games.calth.players.veteran import best_idea, veteran_answer
from calthbot.games.calth.rules.answers import Answer
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.position import Position
from calthbot.games.calth.rules.procedure import Decision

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
