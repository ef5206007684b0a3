"""Taps, posts and processor time for an activation, beside those of an earlier checkout."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.timing import verdict
from benchmarks.users import Json

_HERE = Path(__file__).resolve().parent
_MEDIAN, _POSTS = "Median taps against the computer", "Posts for each activation there"
_PLAN = "Taps to plan eight Runs"
_CPU = {"computer": "CPU ms, against the computer", "person": "CPU ms, between people"}
_TARGETS, _MOST_CPU = {_MEDIAN: 2, _POSTS: 1.1, _PLAN: 18}, 1.2


def played(seeds: int, checkout: Path) -> Json:
    """By these benchmarks, on that checkout's bot."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "benchmarks").symlink_to(_HERE)
        printed = subprocess.check_output(
            [sys.executable, "-m", "benchmarks.tapping", str(seeds)],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
        )
    found: Json = json.loads(printed)
    return found


def figures(found: Json) -> dict[str, float]:
    taps = {rival: [n for game in found[rival] for n in game["taps"]] for rival in _CPU}
    alone = taps["computer"]

    def each(rival: str, what: str) -> float:
        return float(sum(game[what] for game in found[rival]) / len(taps[rival]))

    return {
        "Activations against the computer": len(alone),
        _MEDIAN: statistics.median(alone),
        "  Mean": statistics.mean(alone),
        "  Share in one tap": alone.count(1) / len(alone),
        "  Share in one or two": sum(n <= 2 for n in alone) / len(alone),
        _POSTS: each("computer", "posts"),
        "Activations between people": len(taps["person"]),
        "Median taps between people": statistics.median(taps["person"]),
        "  Their mean": statistics.mean(taps["person"]),
        _PLAN: found["plan"],
        **{name: 1000 * each(rival, "seconds") for rival, name in _CPU.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("--seeds", type=int, default=2, help="games of each scenario and kind")
    options = parser.parse_args()
    if not (options.earlier / "calthbot").is_dir():
        parser.error(f"{options.earlier} is not a checkout of calthbot")
    # At the same time, so that a noisy moment touches both alike.
    with ThreadPoolExecutor() as pool:
        runs = pool.map(partial(played, options.seeds), (options.earlier, _HERE.parent))
        before, after = map(figures, runs)
    print(f"{'':36}{'Earlier':>9}{'This':>9}")
    for name, value in after.items():
        note = ""
        if name in _TARGETS:
            note = f"at most {_TARGETS[name]}: {verdict(value <= _TARGETS[name])}"
        elif name in _CPU.values():
            ratio = value / before[name]
            note = f"{ratio:.2f} times, at most {_MOST_CPU}: {verdict(ratio <= _MOST_CPU)}"
        print(f"{name:36}{round(before[name], 2):9g}{round(value, 2):9g}  {note}")


if __name__ == "__main__":
    main()
