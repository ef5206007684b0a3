"""Many games of the computer against itself, and what `calthbot selfplay` prints of them."""

import math
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator
from typing import TypeVar

from calthbot.core.words import count

T = TypeVar("T")

_WORTH_A_POOL = 8


def results(play: Callable[[int], T], games: int, are_slow: bool) -> Iterator[T]:
    """Of each game by its number, in any order. Unless they are few and quick, on every core."""
    if games < _WORTH_A_POOL and not are_slow:
        yield from map(play, range(games))
        return
    with multiprocessing.get_context("spawn").Pool(min(games, os.cpu_count() or 1)) as pool:
        yield from pool.imap_unordered(play, range(games))


def interval(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins."""
    if not games:
        return 0, 1
    z = 1.96
    middle, spread = wins + z**2 / 2, z * math.sqrt(wins * (games - wins) / games + z**2 / 4)
    return (middle - spread) / (games + z**2), (middle + spread) / (games + z**2)


def side_line(name: str, level: str, wins: int, decided: int) -> str:
    low, high = interval(wins, decided)
    share = f" (95% interval: {low:.0%} to {high:.0%} of decided games)" if decided else ""
    return f"  {name} ({level}): {count(wins, 'win')}{share}"


def show_progress(games: int, done: int) -> None:
    """On one line at a terminal, and at every tenth of the way in a log."""
    if sys.stderr.isatty():
        print(f"\r{done} of {games} games", end="\n" if done == games else "", file=sys.stderr)
    elif games >= 10 and done * 10 // games > (done - 1) * 10 // games:
        print(f"{done} of {games} games", file=sys.stderr)
