"""The computer's tables in docs/performance.md: `python -m benchmarks.strength TABLE`."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from statistics import mean

from benchmarks import scripts
from calthbot.games.calth.content import library
from calthbot.games.calth.players.matches import Fixture, Tally, interval, run
from calthbot.games.calth.players.selfplay import Level
from calthbot.games.calth.rules.game import Game
from calthbot.games.calth.rules.position import Position
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.rules.victory import sheltered

UM, WB = Side
Series = Callable[[int, Side, str | Level, str, int], Tally]
"""In a scenario, one side's player against the other's, for some games."""

REDUCED, EQUAL = 16, 60
"""Nodes: for the captain that tests the scenarios, and for both searchers when they meet."""


def share(wins: int, losses: int) -> str:
    low, high = interval(wins, wins + losses)
    return f"{wins / max(1, wins + losses):.0%} ({low:.0%} to {high:.0%})"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def duel(one: str, other: str, games: int, series: Series, numbers: list[int]) -> list[Position]:
    """Different levels play that many games on each side."""
    endings: list[Position] = []
    total: Counter[int] = Counter()
    ours = theirs = 0.0
    for number in numbers:
        count: Counter[int] = Counter()
        for side in [UM] if one == other else Side:
            tally = series(number, side, one, other, games)
            count.update(dict(enumerate(tally.wins[who] for who in (side, side.enemy, None))))
            endings += tally.endings
            ours, theirs = ours + tally.seconds[side], theirs + tally.seconds[side.enemy]
        total.update(count)
        row(number, *count.values(), share(count[0], count[1]), *fates(number, tally.endings))
    if one != other:
        row("All", *total.values(), share(total[0], total[1]))
        print(f"The {one} took {ours:.0f} s of processor time, and the {other} {theirs:.0f} s.")
    return endings


def fates(number: int, endings: list[Position]) -> list[str]:
    """In a race, how many models end in a vault, and how many fall."""
    content = library.scenarios()[number].content
    if not content.scenario.is_scored:
        return []
    safe = mean(sum(sheltered(Game(content, end), side).models for side in Side) for end in endings)
    return [f"{safe:.1f} sheltered", f"{mean(len(end.fallen) for end in endings):.1f} fallen"]


def captains(series: Series, numbers: list[int]) -> None:
    cards(duel("captain", "captain", 100, series, numbers))


def cards(endings: Iterable[Position]) -> None:
    """How often each was held, how often it was then played, and how often its player then won."""
    held, played, won = Counter[str](), Counter[str](), Counter[str]()
    for position in endings:
        assert position.outcome
        for side, own in position.cards.items():
            held.update(own.hand + own.gone)
            played.update(own.played)
            won.update(own.played if position.outcome.winner is side else ())
    for card in sorted(held, key=lambda card: played[card] / held[card]):
        rate = f"{played[card] / held[card]:.0%}"
        row(card, held[card], rate, share(won[card], played[card] - won[card]))


def ideas(series: Series, numbers: list[int]) -> None:
    """Wins in 40 games."""
    row("Scenario", "Side", *scripts.IDEAS)
    for number in numbers:
        content = library.scenarios()[number].content
        for side in Side:
            wins = [
                series(number, side, partial(scripts.one_idea, name), "captain", 40).wins[side]
                if scripts.applies(name, content, side)
                else ""
                for name in scripts.IDEAS
            ]
            row(number, side, *wins)


def advice(series: Series, numbers: list[int]) -> None:
    """Of all 100 games, draws too."""
    for number in numbers:
        wins = [series(number, side, scripts.advised, "recruit", 100).wins[side] for side in Side]
        row(number, *(share(count, 100 - count) for count in wins))


TABLES: dict[str, tuple[Callable[[Series, list[int]], object], int]] = {
    "balance": (partial(duel, "recruit", "recruit", 200), 0),
    "captains": (captains, REDUCED),
    "ideas": (ideas, REDUCED),
    "advice": (advice, 0),
    "recruit": (partial(duel, "recruit", "random", 50), 0),
    "veteran": (partial(duel, "veteran", "recruit", 25), EQUAL),
    "captain": (partial(duel, "captain", "veteran", 26), EQUAL),
}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--seed", default="published")
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--scenarios", type=int, nargs="+", default=list(library.scenarios()))
    options = parser.parse_args()
    table, nodes = TABLES[options.table]

    def series(number: int, side: Side, one: str | Level, other: str, games: int) -> Tally:
        levels = {side: one, side.enemy: other}
        bundle = library.scenarios()[number]
        return run(Fixture(bundle, levels, options.seed, options.nodes or nodes), games)

    table(series, options.scenarios)


if __name__ == "__main__":
    main()
