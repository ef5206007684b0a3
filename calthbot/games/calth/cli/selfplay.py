"""`selfplay`."""

import json
import time
from argparse import Namespace
from functools import partial

from calthbot.core import series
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
    tally = matches.run(fixture, options.games, partial(series.show_progress, options.games))
    seconds, mean = time.perf_counter() - began, tally.activations / tally.games
    if options.json:
        wins = {side.value: tally.wins[side] for side in Side} | {"draw": tally.wins[None]}
        print(json.dumps({"games": tally.games, "wins": wins, "activations": mean}))
        return
    print(f"{title(bundle.content.scenario)}, {count(tally.games, 'game')}")
    decided = tally.games - tally.wins[None]
    for side in Side:
        print(series.side_line(SIDE[side], levels[side], tally.wins[side], decided))
    print(f"  Draws: {tally.wins[None]}")
    print(f"  Activations: {mean:.1f} a game, {tally.activations / seconds:,.0f} a second")
