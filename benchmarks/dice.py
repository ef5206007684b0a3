"""`/roll` against d20, and exact odds against icepool, on the same expressions.

d20 needs an old Lark under the same name as ours, so it runs in an environment of its own: the
arguments are the command that starts that Python.
"""

import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

from icepool import Die

from benchmarks.timing import medians, verdict
from calthbot.dice import throwing
from calthbot.dice.distribution import distribution
from calthbot.dice.notation import read
from calthbot.dice.stream import Entropy
from calthbot.present import rolls

_PASSES = 7
_ROLLS = {
    "1d20+5": "1d20+5",
    "4d6kh3": "4d6kh3",
    "10d6ro1": "10d6ro1",
    "8d6!": "8d6e6",
    "100d6": "100d6",
}
_D20 = """
import d20, sys, timeit
for text in sys.argv[1:]:
    times = timeit.repeat(lambda: str(d20.roll(text)), number=200, repeat=15)
    print(min(times) / 200)
"""
_ODDS: dict[str, Callable[[Any], Any]] = {
    "2d6+2": lambda d6: 2 @ d6 + 2,
    "4d6kh3": lambda d6: d6.highest(4, 3),
    "10d6 3+": lambda d6: 10 @ (d6 >= 3),
    "20d6kh10": lambda d6: d6.highest(20, 10),
    "100d6": lambda d6: 100 @ d6,
}


def roll(text: str, luck: Entropy) -> str:
    expression = read(text)
    return "\n".join(rolls.lines(expression, throwing.throw(expression, luck)))


def plain_odds(build: Callable[[Any], Any]) -> object:
    """With a new die each time, since icepool's dice remember their sums."""
    die = build(Die(range(1, 7)))
    return {outcome: ways / die.denominator() for outcome, ways in die.items()}, float(die.mean())


def _one_pass() -> list[tuple[float, float]]:
    """Our best time and theirs for each roll. Passes alternate, so that noise touches both."""
    answer = subprocess.run(
        [*sys.argv[1:], "-c", _D20, *_ROLLS.values()], capture_output=True, text=True, check=True
    )
    ours = [
        min(timeit.repeat(partial(roll, text, Entropy()), number=200, repeat=15)) / 200
        for text in _ROLLS
    ]
    return list(zip(ours, map(float, answer.stdout.split()), strict=True))


def main() -> None:
    passes = [_one_pass() for _ in range(_PASSES)]
    print("Reading, rolling and writing out, against d20")
    for text, times in zip(_ROLLS, zip(*passes, strict=True), strict=True):
        ours, theirs = map(min, zip(*times, strict=True))
        met = verdict(ours <= theirs)
        print(f"  {text}: {1e6 * ours:.1f} against {1e6 * theirs:.1f} µs: {met}")
    print("Exact odds, against icepool")
    for text, build in _ODDS.items():
        ours, theirs = medians(
            [(partial(distribution, read(text)), partial(plain_odds, build))] * 21
        )
        print(f"  {text}: {ours:.2f} against {theirs:.2f} ms: {verdict(ours <= theirs)}")


if __name__ == "__main__":
    main()
