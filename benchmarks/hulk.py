"""Space Hulk's computer and balance in docs/performance.md: `python -m benchmarks.hulk TABLE`."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.strength import row, share
from calthbot.core import series
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players import matches
from calthbot.games.hulk.players.computer import RANDOM
from calthbot.games.hulk.players.tempers import RECRUIT, VETERAN
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES, team_of
from calthbot.games.hulk.rules.play import Play

HIVE = "hulk-hive"


class Result(NamedTuple):
    winner: str | None
    force: str
    """The sheet that the first squad chose."""
    turns: int
    marines_slain: int
    genestealers_slain: int
    seconds: float
    longest_turn: float
    """One team's. Both are processor time."""


Series = Callable[[str, str, str, int], list[Result]]
"""In a mission, the Marines' level against the Genestealers', for some games."""


def game(name: str) -> Result:
    """Its name gives its seed, its mission, the two levels and its number."""
    *_, mission, marines, genestealers, _ = name.split()
    play, spent = Play(shipped()[mission]), dict[tuple[int, str], float]()
    position, turn, began = play.game.position, 1, time.process_time()
    for seat in matches.moves(play, marines, genestealers, name):
        key, now = (turn, team_of(seat)), time.process_time()
        spent[key] = spent.get(key, 0) + now - began
        turn, began = position.turn, now
    assert position.outcome
    marines_slain, others = (position.slain.get(team, 0) for team in (MARINES, GENESTEALERS))
    seconds, force = spent.values(), position.sheets[play.game.mission.squads[0].id]
    return Result(
        position.outcome.winner, force, turn, marines_slain, others, sum(seconds), max(seconds)
    )


def _named(names: Sequence[str], number: int) -> tuple[str, Result]:
    return names[number], game(names[number])


def played(names: Sequence[str], log: Path | None, one_core: bool) -> list[Result]:
    """Those in the log are not played again."""
    lines = log.read_text().splitlines() if log and log.exists() else []
    known = {name: Result(*result) for name, result in map(json.loads, lines)}
    left = [name for name in names if name not in known]
    play, games = partial(_named, left), len(left)
    fresh = map(play, range(games)) if one_core else series.results(play, games, are_slow=False)
    for done, (name, result) in enumerate(fresh, len(names) - games + 1):
        known[name] = result
        if log:
            with log.open("a") as file:
                print(json.dumps([name, result]), file=file)
        series.show_progress(len(names), done)
    return [known[name] for name in names]


def wins(results: Sequence[Result], team: str) -> int:
    return Counter(result.winner for result in results)[team]


def balance(run: Series, mission: str, games: int) -> None:
    results = run(mission, RECRUIT, RECRUIT, games)
    won = wins(results, MARINES)
    _, forces, turns, marines, genestealers, seconds, _ = zip(*results, strict=True)
    row(
        mission,
        f"{won}–{games - won}",
        share(won, games - won),
        f"{mean(turns):.1f}",
        f"{mean(marines):.1f} and {mean(genestealers):.0f}",
        f"{mean(seconds):.1f} s, at most {max(seconds):.1f}",
    )
    for force in sorted(set(forces)) if len(set(forces)) > 1 else ():
        own = [result for result in results if result.force == force]
        won, lost = wins(own, MARINES), wins(own, GENESTEALERS)
        row(force, f"{won}–{lost}", share(won, lost))


def duel(one: str, other: str, run: Series, mission: str, games: int) -> None:
    """Half of the games on each side."""
    each = (games + 1) // 2
    won = [
        wins(run(mission, one, other, each), MARINES),
        wins(run(mission, other, one, each), GENESTEALERS),
    ]
    row(mission, *(f"{n} of {each}" for n in won), share(sum(won), 2 * each - sum(won)))


def speed(run: Series, mission: str, games: int) -> None:
    results = run(mission, VETERAN, VETERAN, games)
    longest = max(result.longest_turn for result in results)
    row(mission, f"a game {mean(r.seconds for r in results):.1f} s", f"a turn {longest:.1f} s")


TABLES: dict[str, tuple[Callable[[Series, str, int], None], dict[str, int]]] = {
    "balance": (
        balance,
        {"hulk-1": 200, "hulk-2": 200, "hulk-3": 200, "hulk-chaos": 100, HIVE: 100},
    ),
    "recruit": (
        partial(duel, RECRUIT, RANDOM),
        {"hulk-1": 100, "hulk-2": 100, "hulk-3": 100, "hulk-chaos": 20, HIVE: 10},
    ),
    "veteran": (partial(duel, VETERAN, RECRUIT), {"hulk-2": 200, "hulk-3": 200}),
    "speed": (speed, {HIVE: 3}),
}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--seed", default="published")
    parser.add_argument("--missions", nargs="+", choices=list(shipped()))
    parser.add_argument("--games", type=int, help="for each mission")
    parser.add_argument("--log", type=Path, help="keeps each result, so that a run can be resumed")
    parser.add_argument("--one-core", action="store_true")
    options = parser.parse_args()
    table, sizes = TABLES[options.table]

    def run(mission: str, marines: str, genestealers: str, games: int) -> list[Result]:
        names = [f"{options.seed} {mission} {marines} {genestealers} {n}" for n in range(games)]
        return played(names, options.log, options.one_core)

    for mission in options.missions or sizes:
        table(run, mission, options.games or sizes.get(mission, 100))


if __name__ == "__main__":
    main()
