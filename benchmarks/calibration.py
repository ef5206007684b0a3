"""Whether a review's 70% means 70%, on fresh self-play: `python -m benchmarks.calibration`."""

import argparse
import multiprocessing
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from statistics import fmean

from calthbot.games.calth.content import library
from calthbot.games.calth.players import review
from calthbot.games.calth.players.matches import Fixture, interval
from calthbot.games.calth.players.selfplay import LEVELS, Level, new_game, play_out
from calthbot.games.calth.rules.answers import Answer
from calthbot.games.calth.rules.position import Phase
from calthbot.games.calth.rules.scenario import Content
from calthbot.games.calth.rules.terms import Side

Chart = tuple[Sequence[float], float]
"""The Ultramarines' chance before each action, and their result."""


@dataclass(frozen=True)
class Bin:
    games: Sequence[Sequence[tuple[float, float]]]
    """For each game that has positions here, the favourite's chance and result in each."""

    @property
    def positions(self) -> int:
        return sum(map(len, self.games))

    @property
    def shown(self) -> float:
        return fmean(chance for game in self.games for chance, _ in game)

    @property
    def won(self) -> float:
        return fmean(result for game in self.games for _, result in game)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, for as many independent trials as these games are worth (Korn and Graubard).

        The variance is taken between games. Where they hardly differ it says little, so they never
        count for more than one trial each.
        """
        won, games, total = self.won, len(self.games), self.positions
        errors = (sum(result - won for _, result in game) for game in self.games)
        variance = sum(error**2 for error in errors) / total**2 * games / max(1, games - 1)
        if variance > 1e-12:
            trials = min(won * (1 - won) / variance, games)
        else:
            trials = total**2 / sum(len(game) ** 2 for game in self.games)
        return interval(won * trials, trials)


def record(
    content: Content, levels: Mapping[Side, Level], seed: str
) -> tuple[list[review.Step], list[Answer]]:
    """A game in the steps that the bot would store, and the order that began each."""
    play, starts, answers = new_game(content), [], []
    for answer in play_out(play, levels, seed):
        position = play.record.start
        if position.phase is Phase.ACTION and not (play.record.answers or position.bonuses):
            starts.append((position, len(play.game.events)))
            answers.append(answer)
    stops = pairwise([*starts, (play.game.position, len(play.game.events))])
    return [review.Step(p, play.game.events[a:b], then) for (p, a), (then, b) in stops], answers


def binned(charts: Iterable[Chart], bins: int) -> list[Bin]:
    """From 50% to 100%. The other side's chances are the mirror of these."""
    found: list[list[list[tuple[float, float]]]] = [[] for _ in range(bins)]
    for chances, result in charts:
        own: dict[int, list[tuple[float, float]]] = {}
        for chance in chances:
            pair = (chance, result) if chance >= 0.5 else (1 - chance, 1 - result)
            own.setdefault(min(int((2 * pair[0] - 1) * bins), bins - 1), []).append(pair)
        for at, pairs in own.items():
            found[at].append(pairs)
    return [Bin(games) for games in found]


def _chart(options: argparse.Namespace, number: int) -> Chart:
    """The games go round the scenarios, and the levels change sides after each lap."""
    lap, at = divmod(number, len(options.scenarios))
    bundle, seed = library.scenarios()[options.scenarios[at]], f"{options.seed} {number}"
    names = dict(zip(Side, options.levels[:: -1 if lap % 2 else 1], strict=True))
    steps, _ = record(bundle.content, Fixture(bundle, names, seed, options.nodes).players, seed)
    chance = partial(review.chance, bundle.content)
    return [chance(step.before) for step in steps], chance(steps[-1].after)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def main() -> None:
    parser, scenarios = argparse.ArgumentParser(description=__doc__), list(library.scenarios())
    parser.add_argument("--games", type=_positive, default=204)
    parser.add_argument("--levels", nargs=2, choices=LEVELS, default=["captain", "captain"])
    parser.add_argument("--nodes", type=_positive, default=16)
    parser.add_argument("--scenarios", nargs="+", type=int, choices=scenarios, default=scenarios)
    parser.add_argument("--bins", type=_positive, default=5)
    parser.add_argument("--seed", default="calibration")
    parser.add_argument("--processes", type=_positive, default=os.cpu_count() or 1)
    options = parser.parse_args()
    charts: list[Chart] = []
    with multiprocessing.get_context("spawn").Pool(options.processes) as pool:
        for chart in pool.imap(partial(_chart, options), range(options.games)):
            charts.append(chart)
            print(f"\r{len(charts)} of {options.games} games", end="", file=sys.stderr)
    print(file=sys.stderr)
    print(f"{len(charts)} games, {' against '.join(options.levels)}, at {options.nodes} nodes.\n")
    print("| The chart shows | On average | That side won | 95% interval | Positions | Games |")
    print("|---|---|---|---|---|---|")
    for at, one in enumerate(binned(charts, options.bins)):
        if one.games:
            least, most = (0.5 + edge / options.bins / 2 for edge in (at, at + 1))
            low, high = one.interval
            print(
                f"| {least:.0%} to {most:.0%} | {one.shown:.0%} | {one.won:.0%} "
                f"| {low:.0%} to {high:.0%} | {one.positions:,} | {len(one.games)} |"
            )
    error = fmean(fmean((chance - result) ** 2 for chance in chances) for chances, result in charts)
    coin = fmean((0.5 - result) ** 2 for _, result in charts)
    print(f"\nBrier score {error:.3f}, against {coin:.3f} for always saying 50%.")


if __name__ == "__main__":
    main()
