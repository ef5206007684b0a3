"""The tables in docs/performance.md: `python -m benchmarks.strength TABLE`."""

import argparse

from calthbot.games.calth.content import library
from calthbot.games.calth.players.matches import Fixture, interval, run
from calthbot.games.calth.rules.terms import Side

UM, WB = Side
TABLES = {
    "balance": ("recruit", "recruit", 200),
    "recruit": ("recruit", "random", 50),
    "veteran": ("veteran", "recruit", 25),
    "mirror": ("veteran", "veteran", 20),
}


def share(wins: int, losses: int) -> str:
    low, high = interval(wins, wins + losses)
    return f"{wins / max(1, wins + losses):.0%} ({low:.0%} to {high:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--seed", default="published")
    parser.add_argument("--nodes", type=int, default=60)
    options = parser.parse_args()
    one, other, games = TABLES[options.table]
    totals = [0, 0, 0]
    for number in library.scenarios():
        row = [0, 0, 0]
        for side in [UM] if one == other else Side:
            fixture = Fixture(
                library.scenarios()[number],
                {side: one, side.enemy: other},
                options.seed,
                options.nodes,
            )
            wins = run(fixture, games).wins
            row = [
                a + b for a, b in zip(row, (wins[side], wins[side.enemy], wins[None]), strict=True)
            ]
        totals = [a + b for a, b in zip(totals, row, strict=True)]
        print(
            f"| {number} | {row[0]} | {row[1]} | {row[2]} | {share(row[0], row[1])} |", flush=True
        )
    if one != other:
        print(f"| All | {totals[0]} | {totals[1]} | {totals[2]} | {share(totals[0], totals[1])} |")


if __name__ == "__main__":
    main()
