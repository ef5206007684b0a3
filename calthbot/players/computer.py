"""The computer as a player at a table. Its thinking is done in a worker process."""

import random
import time
from dataclasses import dataclass

from calthbot.content.library import Bundle
from calthbot.players.recruit import Idea, recruit_answer
from calthbot.players.veteran import best_idea, veteran_answer
from calthbot.rules.answers import Answer
from calthbot.rules.game import View
from calthbot.rules.position import Position
from calthbot.rules.procedure import Decision

SEATS = {"recruit": -1, "veteran": -2}
"""A level sits in a seat under one of these ids, which no Discord user has. They are stored."""
_SECONDS = 5
"""Cuts a search short on a huge map or a slow machine, well before its worker would be killed."""


def level_of(user: int | None) -> str | None:
    return next((level for level, id in SEATS.items() if id == user), None)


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
