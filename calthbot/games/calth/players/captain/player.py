"""The captain's answer to any question."""

import math
import random

from ...rules.answers import Answer
from ...rules.game import View
from ...rules.procedure import Decision, Question
from ..veteran import BUDGET, shrewd_answer
from . import mustering
from .judgement import Network, network
from .search import LOOKS_A_NODE, Line, Search

_WHIM = 0.008
"""In round 1 it picks at random among orders that are this near the best."""


def captain_answer(
    view: View,
    decision: Decision,
    rng: random.Random,
    budget: int = BUDGET,
    until: float = math.inf,
    judge: Network | None = None,
) -> Answer:
    """`budget` is in the veteran's nodes. It stops early once `time.monotonic` passes `until`."""
    judge = judge or network()
    match decision.question:
        case Question.ACTIVATE:
            lines = best_lines(view, rng, budget, until, judge)
            whim = _WHIM if view.position.round == 1 else 0
            near = [line for line in lines[:3] if 0 <= lines[0].score - line.score <= whim]
            return rng.choice(near).idea.answer
        case Question.SET_UP:
            return mustering.set_up(view, decision.side, judge, rng, budget * LOOKS_A_NODE, until)
        case Question.STARTING_CARD:
            return mustering.starting_card(decision, judge, rng)
    return shrewd_answer(view, decision, rng)


def best_lines(
    view: View,
    rng: random.Random,
    budget: int = BUDGET,
    until: float = math.inf,
    judge: Network | None = None,
) -> list[Line]:
    return Search(rng, until, judge).lines(view, budget * LOOKS_A_NODE)
