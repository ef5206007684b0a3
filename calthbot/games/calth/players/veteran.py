"""The `veteran` level: it plays its best ideas out, with sampled dice and invented hidden cards.

A node is one activation played by the real rules. The ideas are thinned in rounds, and each round's
survivors get more samples. Every idea meets the same samples, so luck cancels out between them.
"""

import math
import random
import time
from collections import Counter
from dataclasses import dataclass

from calthbot.core.people import SEARCH_NODES
from ..rules import orders
from ..rules.answers import Advance, Answer, Assault, Hold, Run, Shoot, Trigger
from ..rules.game import Game, View, imagine
from ..rules.play import Play
from ..rules.position import Phase
from ..rules.procedure import Decision, Question
from ..rules.strike import NO_EFFECT
from ..rules.terms import Side
from . import blows
from .appraisal import appraise
from .forecast import forecast_roll
from .recruit import Idea, ideas, is_hurrying, minor_answer
from .staging import best_set_up
from .standing import offered

BUDGET = SEARCH_NODES
"""Nodes: about two seconds."""

_PRIOR = 0.025
"""How much the recruit's own score counts, against a chance of winning."""
_SLOPE = 0.025
"""About what one Veteran is worth, as a chance of winning."""
_WORTH_A_POINT = 0.15
"""The chance of killing a leader that is as good as taking one of his tactical points."""


@dataclass(slots=True)
class _Trial:
    idea: Idea
    total: float = 0
    samples: int = 0
    certain: bool = False
    expected: float | None = None
    """For an attack, its exact average harm."""

    @property
    def score(self) -> float:
        return self.total / self.samples + _PRIOR * self.idea.score


def veteran_answer(
    view: View,
    decision: Decision,
    rng: random.Random,
    budget: int = BUDGET,
    until: float = math.inf,
) -> Answer:
    """The search stops early once `time.monotonic` passes `until`."""
    if decision.question is Question.SET_UP:
        return best_set_up(view, decision.side, rng, budget, until)
    if decision.question is not Question.ACTIVATE:
        return shrewd_answer(view, decision, rng)
    return best_idea(view, decision, rng, budget, until).answer


def best_idea(
    view: View,
    decision: Decision,
    rng: random.Random,
    budget: int = BUDGET,
    until: float = math.inf,
) -> Idea:
    """If time is short, each round has its share, and the least promising ideas go untried."""
    trials = [
        _Trial(idea, expected=_expected(view, idea))
        for idea in shortlist(ideas(view, decision.side), max(4, budget // 3))
    ]
    level = appraise(view, decision.side)
    seed, rounds = rng.getrandbits(32), 3
    for left in range(rounds, 0, -1):
        if len(trials) == 1:
            break
        share, now = budget // left, time.monotonic()
        stop = now + (until - now) / left
        while share > 0 and (open_trials := [trial for trial in trials if not trial.certain]):
            for trial in open_trials:
                _sample(view, decision, trial, level, random.Random(seed + trial.samples))
                if time.monotonic() > stop:
                    share = 0
                    break
            share, budget = share - len(open_trials), budget - len(open_trials)
        tried = [trial for trial in trials if trial.samples]
        trials = sorted(tried, key=lambda trial: -trial.score)[: max(2, len(tried) // 3)]
    return trials[0].idea


def shrewd_answer(game: Game, decision: Decision, rng: random.Random) -> Answer:
    """As a recruit's, but a Critical Effect may slow a hurrying leader that it cannot kill."""
    attack = decision.attack
    if decision.question is not Question.CRITICAL or not attack or not attack.defenders:
        return minor_answer(game, decision, rng)
    usual, arms = minor_answer(game, decision, rng), offered(decision)
    drain = next(
        (o for o, arm in arms.items() if arm.gear.critical and arm.gear.critical.drain), None
    )
    foe = game.position.units[attack.target]
    if drain is None or not isinstance(usual, Trigger) or not is_hurrying(game, foe):
        return usual
    effects = [arms[option].gear.critical or NO_EFFECT for option in (usual, drain)]
    deadly, slowing = (
        forecast_roll(game, attack, decision.faces, decision.fresh, e) for e in effects
    )
    return usual if deadly.losses[-1] - slowing.losses[-1] > _WORTH_A_POINT else drain


def _expected(view: View, idea: Idea) -> float | None:
    order = idea.answer
    if isinstance(order, Shoot | Assault) and order.target in view.position.units:
        return blows.blow(view, orders.attack_of(view, order)).harm
    return None


def _worth(game: Game, side: Side) -> float:
    return sum(blows.value(game, model) for unit in game.units(side) for model in unit.models)


def shortlist(ranked: list[Idea], size: int) -> list[Idea]:
    """The best ideas, without letting one unit's many moves crowd out the rest."""
    seen: Counter[object] = Counter()
    order: list[tuple[float, int, Idea]] = []
    for idea in ranked:
        kind = (getattr(idea.answer, "unit", ""), type(idea.answer))
        seen[kind] += 1
        order.append((0.12 * seen[kind] - idea.score, len(order), idea))
    return [idea for _, _, idea in sorted(order)[:size]]


def _sample(
    view: View, decision: Decision, trial: _Trial, level: float, rng: random.Random
) -> None:
    """Play the idea, and any extra action that follows, in a position that fits the view."""
    play = Play(view.content, imagine(view, rng))
    game, answer = play.game, trial.idea.answer
    play.answer(decision.side, answer)
    chance = False
    while (
        play.request
        and game.position.phase is Phase.ACTION
        and game.position.round == view.position.round
    ):
        if (asked := play.decision) is None:
            play.take_chance(rng)
            chance = True
        elif asked.question is not Question.ACTIVATE:
            play.answer(asked.side, shrewd_answer(game, asked, rng))
        elif orders.bonus(game):
            play.answer(asked.side, ideas(game, asked.side)[0].answer)
        else:
            break
    if outcome := game.position.outcome:
        trial.total += 0.5 if outcome.winner is None else outcome.winner is decision.side
    else:
        trial.total += 1 / (1 + math.exp(max(-30, min(level - appraise(game, decision.side), 30))))
    if trial.expected is not None:
        # Most of a sample's noise is how well the attack rolled, and its true average is known.
        dealt = _worth(view, decision.side.enemy) - _worth(game, decision.side.enemy)
        trial.total -= _SLOPE * (dealt - trial.expected)
    trial.samples += 1
    trial.certain = not chance and isinstance(answer, Advance | Run | Hold)
