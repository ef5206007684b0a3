"""`selfplay`."""

import json
import sys
import time
from argparse import Namespace
from functools import partial

from calthbot.core.words import count
from ..players import matches
from ..present.wording.names import SIDE, title
from ..rules.terms import Side
from .loading import chosen, shelf_with


def selfplay(options: Namespace) -> None:
    shelf = shelf_with(options.pack)
    bundle = shelf.scenarios[chosen(shelf, options.scenario)]
    levels = {side: getattr(options, side.name.lower()) for side in Side}
    fixture = matches.Fixture(bundle, levels, options.seed, options.nodes)
    began = time.perf_counter()
    tally = matches.run(fixture, options.games, partial(_show_progress, options.games))
    seconds, mean = time.perf_counter() - began, tally.activations / tally.games
    if options.json:
        wins = {side.value: tally.wins[side] for side in Side} | {"draw": tally.wins[None]}
        print(json.dumps({"games": tally.games, "wins": wins, "activations": mean}))
        return
    print(f"{title(bundle.content.scenario)}, {count(tally.games, 'game')}")
    decided = tally.games - tally.wins[None]
    for side in Side:
        low, high = matches.interval(tally.wins[side], decided)
        share = f" (95% interval: {low:.0%} to {high:.0%} of decided games)" if decided else ""
        print(f"  {SIDE[side]} ({levels[side]}): {count(tally.wins[side], 'win')}{share}")
    print(f"  Draws: {tally.wins[None]}")
    print(f"  Activations: {mean:.1f} a game, {tally.activations / seconds:,.0f} a second")


def _show_progress(games: int, done: int) -> None:
    """On one line at a terminal, and at every tenth of the way in a log."""
    if sys.stderr.isatty():
        print(f"\r{done} of {games} games", end="\n" if done == games else "", file=sys.stderr)
    elif games >= 10 and done * 10 // games > (done - 1) * 10 // games:
        print(f"{done} of {games} games", file=sys.stderr)
