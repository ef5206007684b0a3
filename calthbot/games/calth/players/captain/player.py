"""The captain's answer to any question."""

import math
import random

from ...rules.answers import Answer
from ...rules.deck import Window
from ...rules.game import View
from ...rules.procedure import Decision, Question
from .. import blows
from ..standing import Cue, Orders, standing_answer
from ..veteran import BUDGET, shrewd_answer
from . import mustering
from .judgement import Network, network
from .search import LOOKS_A_NODE, Line, Search

_WHIM = 0.008
"""In round 1 it picks at random among orders that are this near the best."""
_SLIGHT, _COSTLY = 0.3, 1.4
"""The harm, in Veterans, at which it answers an attack with any card: in the last round, and
before. The second is a one in ten chance of losing a leader."""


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
        case Question.REACTION if _is_pressing(view, decision):
            return standing_answer(view, decision, Orders(every=Cue.FIRST))
    return shrewd_answer(view, decision, rng)


def _is_pressing(view: View, decision: Decision) -> bool:
    """Whether to react to an attack that is unlikely to kill: its target may be worth too much."""
    if decision.attack is None or decision.window is Window.CASUALTY:
        return False
    is_last = view.position.round == view.scenario.last_round
    return blows.blow(view, decision.attack).harm >= (_SLIGHT if is_last else _COSTLY)


def best_lines(
    view: View,
    rng: random.Random,
    budget: int = BUDGET,
    until: float = math.inf,
    judge: Network | None = None,
) -> list[Line]:
    return Search(rng, until, judge).lines(view, budget * LOOKS_A_NODE)
