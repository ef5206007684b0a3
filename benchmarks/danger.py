"""The processor time that risks take: in built-in games, and on the largest pack from cold."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.costliest import PACK
from benchmarks.holds import LIMIT
from benchmarks.timing import turns, verdict
from calthbot.games.calth.content import library
from calthbot.games.calth.content.shelf import Pack, built_in
from calthbot.games.calth.players.selfplay import new_game
from calthbot.games.calth.present.screens.choices import order_options
from calthbot.games.calth.present.screens.dangers import danger_screen
from calthbot.games.calth.rules.deployment import suggestion
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.terms import Action, Side

_IN_THE_OPEN = ("Y22", "M20", "C13")
"""Each has 18 Runs, and each of those is in sight of all 30 enemies."""


def spent(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def largest() -> View:
    play = new_game(built_in().plus(Pack.read(PACK, "largest")).scenarios[7].content)
    while (asked := play.roll_on(random.Random(1))) and asked.question is not Question.ACTIVATE:
        play.answer(asked.side, suggestion(play.game))
    return play.game.view_for(None)


def main() -> None:
    view, lists = largest(), []
    for hex in _IN_THE_OPEN:
        unit = view.position.units.pop(view.units(Side.ULTRAMARINES)[0].hex)
        unit.hex, view.position.units[hex] = hex, unit
        lists.append(spent(partial(order_options, view, unit, Action.RUN)))
    worst, whole = max(lists), spent(partial(danger_screen, view, ()))
    print(f"Largest pack: every Run {worst:.0f} ms, against {LIMIT}: {verdict(worst <= LIMIT)}")
    print(f"  Its danger map, in a thread: {whole:.0f} ms")
    runs, maps = [], []
    for bundle in library.scenarios().values():
        for play in turns(bundle, "danger"):
            view = play.game.view_for(None)
            unit = max(view.units(view.position.turn), key=lambda one: one.points)
            runs.append(spent(partial(order_options, view, unit, Action.RUN)))
            maps.append(spent(partial(danger_screen, view, ())))
    for name, times in (("every Run", runs), ("the danger map", maps)):
        middle = statistics.median(times)
        print(f"{len(times)} built-in positions: {name} {middle:.1f} ms, at most {max(times):.0f}")


if __name__ == "__main__":
    main()
