"""Fit `players.appraisal.WEIGHTS` to self-play, and print them: `python -m benchmarks.fit`.

Recruits play each other, with some random moves so that bad positions are seen too. A logistic
model is fitted to TD(lambda) returns. Each scenario and round has an offset of its own, which is
thrown away, since it is the same for every order that a player could choose.

What is printed lies halfway between the fit and the present weights. A fit to one set of maps
alone makes a hero dawdle on others, such as a pack's.
"""

import multiprocessing
import random
import sys
from typing import Any

import numpy as np

from calthbot.games.calth.content import library
from calthbot.games.calth.players.appraisal import WEIGHTS, features
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.recruit import recruit_answer
from calthbot.games.calth.players.selfplay import ROUND_LIMIT, new_game, play_out
from calthbot.games.calth.rules.answers import Answer
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.procedure import Decision, Question
from calthbot.games.calth.rules.terms import Side

UM, WB = Side
EXPLORING, LAMBDA, RIDGE = 0.08, 0.85, 3.0
Game = tuple[list[dict[str, float]], list[int], float]


def explorer(view: View, decision: Decision, rng: random.Random) -> Answer:
    stray = decision.question is Question.ACTIVATE and rng.random() < EXPLORING
    return (random_answer if stray else recruit_answer)(view, decision, rng)


def one_game(seed: int) -> Game:
    number = list(library.scenarios())[seed % len(library.scenarios())]
    play, rows, offsets = new_game(library.scenarios()[number].content), [], []
    for _ in play_out(play, dict.fromkeys(Side, explorer), f"fit {seed}"):
        if play.decision and play.decision.question is Question.ACTIVATE:
            ours, theirs = features(play.game, UM), features(play.game, WB)
            rows.append({name: ours[name] - theirs[name] for name in {*ours, *theirs}})
            offsets.append((number - 1) * ROUND_LIMIT + play.game.position.round - 1)
    assert play.game.position.outcome
    return rows, offsets, {UM: 1.0, WB: 0.0, None: 0.5}[play.game.position.outcome.winner]


def fit(games: list[Game]) -> dict[str, float]:
    names = sorted({name for rows, _, _ in games for row in rows for name in row})
    values = np.array(
        [[row.get(name, 0) for name in names] for rows, _, _ in games for row in rows]
    )
    offsets = [offset for _, each, _ in games for offset in each]
    inputs = np.hstack([values, np.eye(max(offsets) + 1)[offsets]])
    weights: Any = np.zeros(inputs.shape[1])
    for sweep in range(14):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        targets, end = np.empty(len(chances)), 0
        decay = 1 if sweep < 4 else LAMBDA
        for rows, _, result in games:
            start, end = end, end + len(rows)
            for k in range(end - 1, start - 1, -1):
                targets[k], result = result, decay * result + (1 - decay) * chances[k]
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (targets - chances) - RIDGE * weights)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=False)}


def halfway(fitted: dict[str, float]) -> dict[str, float]:
    return {name: round((WEIGHTS.get(name, new) + new) / 2, 3) for name, new in fitted.items()}


if __name__ == "__main__":
    with multiprocessing.Pool() as pool:
        played = pool.map(one_game, range(int(sys.argv[1]) if sys.argv[1:] else 1200), 10)
    print(halfway(fit(played)))
