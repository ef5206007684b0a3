"""Teach the captain by self-play. It writes data/captain.json.

    python -m benchmarks.train play FOLDER --games 1200
    python -m benchmarks.train fit FOLDER --start WEIGHTS.json

The network is fitted to TD(lambda) returns. Most of a result is the dice, so each step's luck is
taken out of its return: the position that came, against the average of those that might have.
"""

import argparse
import json
import multiprocessing
import pickle
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import scripts
from calthbot.core.data import data_folder
from calthbot.games.calth.content import library
from calthbot.games.calth.players.captain.features import features
from calthbot.games.calth.players.captain.outcomes import outcomes
from calthbot.games.calth.players.captain.player import best_lines, captain_answer
from calthbot.games.calth.players.captain.search import card_in
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.recruit import recruit_answer
from calthbot.games.calth.players.selfplay import Level, new_game, play_out
from calthbot.games.calth.rules import orders
from calthbot.games.calth.rules.answers import Answer, Order, PlayCard
from calthbot.games.calth.rules.game import Game, View
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.position import Position
from calthbot.games.calth.rules.procedure import Decision, Question
from calthbot.games.calth.rules.scenario import Content
from calthbot.games.calth.rules.terms import Side

UM, WB = Side
RESULTS = {UM: 1.0, WB: 0.0, None: 0.5}
STRAYING = 0.05
"""How often a player gives a random order, so that bad positions are seen too."""
BEGUN_BY_OTHERS, HANDICAPS = 0.45, (0, 0, 0, 0, 1, 2, 4)
MIX = (1, 2, 2, 3, 3, 4, 5, 5, 6)
"""The scenarios with short games are played twice as often, since each game teaches less."""
LAMBDA, LUCK_REMOVED = 0.55, 0.9
HIDDEN, RATE, BATCH = 40, 0.0015, 512
DECAY, PULL = 1e-5, 1e-3
"""How hard the weights are drawn to zero, and to those that they started from."""

Seen = tuple[dict[str, float], dict[str, float]] | float
"""Each side's features, or the result of a game that is over."""


@dataclass
class Step:
    before: Seen
    outcomes: list[tuple[float, Seen]]
    """Empty if it can only lead to the next step."""
    strayed: bool


@dataclass
class Record:
    scenario: int
    steps: list[Step] = field(default_factory=list)
    result: float = 0.5
    held: set[str] = field(default_factory=set)
    gains: Counter[str] = field(default_factory=Counter)
    """How much better each card's order was than the best without a card."""


def seen(game: Game) -> Seen:
    if outcome := game.position.outcome:
        return RESULTS[outcome.winner]
    found = features(game)
    return dict(found[UM]), dict(found[WB])


def a_start(content: Content, usual: Level, seed: str) -> Position:
    """Self-play alone meets few kinds of position. So often a game is begun by other players, or
    with one side a few models short."""
    rng, play = random.Random(seed), new_game(content)
    levels, turns = dict.fromkeys(Side, usual), 0
    if rng.random() < BEGUN_BY_OTHERS:
        others = [recruit_answer, rng.choice(list(scripts.IDEAS.values()))]
        levels, turns = {side: rng.choice(others) for side in Side}, rng.randrange(40)
    starts = (
        play.game.position.copy()
        for _ in play_out(play, levels, seed)
        if play.decision and play.decision.question is Question.ACTIVATE
    )
    *_, position = islice(starts, turns + 1)
    side = rng.choice(list(Side))
    units = [unit for unit in position.units.values() if unit.side is side]
    for unit in rng.choices(units, k=rng.choice(HANDICAPS)) if units else ():
        lost = rng.choice(unit.models)
        if len(unit.models) > 1 and not play.game.profile(lost).character:
            unit.models = tuple(model for model in unit.models if model is not lost)
    return position


def one_game(content: Content, nodes: int, seed: str) -> Record:
    record = Record(content.scenario.number)
    usual: Level = partial(captain_answer, budget=nodes) if nodes else recruit_answer

    def player(view: View, decision: Decision, rng: random.Random) -> Answer:
        if decision.question is not Question.ACTIVATE or orders.bonus(view):
            return usual(view, decision, rng)
        strayed = rng.random() < STRAYING
        if strayed or not nodes:
            answer = (random_answer if strayed else usual)(view, decision, rng)
        else:
            best, *others = best_lines(view, rng, nodes)
            answer = best.idea.answer
            record.held |= {*view.position.cards[decision.side].hand}
            plain = [line.chance for line in others if not card_in(line.idea.answer)]
            if card_in(answer) and plain:
                record.gains[card_in(answer)] += best.chance - max(plain)  # type: ignore[assignment]
        assert isinstance(answer, Order | PlayCard)
        after = [] if strayed else outcomes(view, answer, rng.getrandbits(32))
        if len(after) == 1 or any(orders.bonus(game) for _, game in after):
            after = []
        record.steps.append(Step(seen(view), [(p, seen(game)) for p, game in after], strayed))
        return answer

    play = Play(content, a_start(content, usual, f"{seed} start"))
    for _ in play_out(play, dict.fromkeys(Side, player), seed):
        pass
    assert play.game.position.outcome
    record.result = RESULTS[play.game.position.outcome.winner]
    return record


def batch(folder: Path, nodes: int, seed: str, number: int) -> None:
    """Ten games of one scenario, which keeps its tables warm."""
    content = library.scenarios()[MIX[number % len(MIX)]].content
    records = [one_game(content, nodes, f"train {seed} {number} {n}") for n in range(10)]
    (folder / f"{seed}-{number}.pickle").write_bytes(pickle.dumps(records))


class Data:
    """Every position as a row, and how the rows follow from each other."""

    def __init__(self, records: list[Record], names: list[str]) -> None:
        self.records = records
        self.rows: list[tuple[dict[str, float], ...]] = []
        self.ends: dict[int, float] = {}
        self.steps = [[self._row(step.before) for step in one.steps] for one in records]
        self.outcomes = [
            [[(p, self._row(after)) for p, after in step.outcomes] for step in one.steps]
            for one in records
        ]
        sides = np.zeros((2, len(self.rows), len(names)), np.float32)
        column = {name: n for n, name in enumerate(names)}
        for n, row in enumerate(self.rows):
            for side, found in zip(sides, row, strict=False):
                side[n, [column[name] for name in found]] = list(found.values())
        self.both, self.lead = sides[0] + sides[1], sides[0] - sides[1]

    def _row(self, what: Seen) -> int:
        if isinstance(what, float):
            self.ends[len(self.rows)] = what
        self.rows.append(() if isinstance(what, float) else what)
        return len(self.rows) - 1

    def returns(self, chances: Any, decay: float) -> tuple[Any, Any]:
        """The rows to learn from, and their targets."""
        worth, rows, targets = chances.tolist(), [], []
        for row, result in self.ends.items():
            worth[row] = result
        for record, steps, sets in zip(self.records, self.steps, self.outcomes, strict=True):
            ahead = came = record.result
            for step, row, possible in zip(
                record.steps[::-1], steps[::-1], sets[::-1], strict=True
            ):
                luck = came - sum(p * worth[other] for p, other in possible) if possible else 0
                ahead, came = came - LUCK_REMOVED * luck + decay * (ahead - came), worth[row]
                if step.strayed:
                    ahead = came
                else:
                    rows.append(row)
                    targets.append(ahead)
        return np.array(rows), np.array(targets, np.float32)


def forward(weights: dict[str, Any], both: Any, lead: Any) -> tuple[Any, Any, Any]:
    level, tilt = both @ weights["sum"] + weights["bias"], lead @ weights["difference"]
    up, down = np.maximum(level + tilt, 0), np.maximum(level - tilt, 0)
    odds = lead @ weights["direct"] + (up - down) @ weights["weight"]
    return 1 / (1 + np.exp(-odds.clip(-30, 30))), up, down


def gradients(weights: dict[str, Any], both: Any, lead: Any, targets: Any) -> dict[str, Any]:
    chances, up, down = forward(weights, both, lead)
    error = (chances - targets) / len(targets)
    each = error[:, None] * weights["weight"]
    of_up, of_down = each * (up > 0), each * (down > 0)
    return {
        "direct": lead.T @ error,
        "weight": (up - down).T @ error,
        "sum": both.T @ (of_up - of_down),
        "bias": (of_up - of_down).sum(0),
        "difference": lead.T @ (of_up + of_down),
    }


def carry_over(
    weights: dict[str, Any], start: dict[str, Any], names: list[str], middle: Any, spread: Any
) -> None:
    """Make the network judge as `start` does. Features and hidden units may have been added."""

    def by_name(numbers: list[float]) -> Any:
        known = dict(zip(start["names"], numbers, strict=True))
        return np.array([known.get(name, 0) for name in names], np.float32)

    weights["direct"] = by_name(start["direct"]) * spread
    weights["weight"] *= 0.1
    for n, unit in enumerate(start["hidden"]):
        for part in ("sum", "difference"):
            weights[part][:, n] = by_name(unit[part]) * spread
        weights["bias"][n] = unit["bias"] + by_name(unit["sum"]) @ middle
        weights["weight"][n] = unit["weight"]


def fit(records: list[Record], epochs: int, start: dict[str, Any] | None) -> dict[str, Any]:
    """Adam, on features scaled to unit size. It keeps near `start`, whose games may be gone."""
    everything = (
        s for r in records for t in r.steps for s in (t.before, *(o for _, o in t.outcomes))
    )
    names = sorted(
        {name for one in everything if isinstance(one, tuple) for name in one[0] | one[1]}
    )
    data, rng = Data(records, names), np.random.default_rng(0)
    middle = data.both.mean(0)
    spread = np.maximum(np.maximum(data.both.std(0), np.sqrt((data.lead**2).mean(0))), 0.15)
    both, lead = (data.both - middle) / spread, data.lead / spread
    shapes = {"sum": (len(names), HIDDEN), "difference": (len(names), HIDDEN), "weight": (HIDDEN,)}
    weights = {
        name: rng.normal(0, 0.05, shape).astype(np.float32) for name, shape in shapes.items()
    }
    weights |= {"direct": np.zeros(len(names), np.float32), "bias": np.zeros(HIDDEN, np.float32)}
    if start:
        carry_over(weights, start, names, middle, spread)
    anchors = {name: numbers * bool(start) for name, numbers in weights.items()}
    mean, square, tick = dict.fromkeys(weights, 0.0), dict.fromkeys(weights, 0.0), 0
    for epoch in range(epochs):
        decay = LAMBDA if start or epoch >= 2 else 1
        rows, targets = data.returns(forward(weights, both, lead)[0], decay)
        order, rate = rng.permutation(len(rows)), RATE * (1.02 - epoch / epochs)
        for some in np.array_split(order, len(order) // BATCH + 1):
            tick += 1
            for name, slope in gradients(
                weights, both[rows[some]], lead[rows[some]], targets[some]
            ).items():
                slope += DECAY * weights[name] + PULL * (weights[name] - anchors[name])
                mean[name] = 0.9 * mean[name] + 0.1 * slope
                square[name] = 0.999 * square[name] + 0.001 * slope**2
                weights[name] -= (
                    rate * mean[name] / (np.sqrt(square[name] / (1 - 0.999**tick)) + 1e-8)
                )

    def plain(numbers: Any) -> Any:
        return np.round(np.asarray(numbers, float), 5).tolist()

    for_sum, for_lead = (weights[name].T / spread for name in ("sum", "difference"))
    hidden = zip(
        for_sum, for_lead, weights["bias"] - for_sum @ middle, weights["weight"], strict=True
    )
    keys = "sum", "difference", "bias", "weight"
    held = Counter(card for record in records for card in record.held)
    gains = {card: sum(record.gains[card] for record in records) for card in sorted(held)}
    return {
        "names": names,
        "direct": plain(weights["direct"] / spread),
        "hidden": [dict(zip(keys, map(plain, unit), strict=True)) for unit in hidden],
        "cards": {card: plain(gain / held[card]) for card, gain in gains.items() if gain},
    }


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("job", choices=["play", "fit"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=1200)
    parser.add_argument("--nodes", type=int, default=24, help="0 for recruits")
    parser.add_argument("--epochs", type=int, default=20)
    parser.add_argument("--start", type=Path, help="weights to go on from; by default, none")
    options = parser.parse_args()
    if options.job == "play":
        options.folder.mkdir(exist_ok=True)
        work = partial(batch, options.folder, options.nodes, str(int(time.time())))
        with multiprocessing.Pool() as pool:
            pool.map(work, range(options.games // 10), 1)
        return
    paths = sorted(options.folder.glob("*.pickle"))
    records = [record for path in paths for record in pickle.loads(path.read_bytes())]
    start = json.loads(options.start.read_bytes()) if options.start else None
    learned = fit(records, options.epochs, start)
    (data_folder() / "captain.json").write_text(json.dumps(learned) + "\n")


if __name__ == "__main__":
    main()
