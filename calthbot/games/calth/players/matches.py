"""Many games between two levels, on every core."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from calthbot.core.series import interval as interval, results
from ..content.library import Bundle
from ..rules.answers import Order
from ..rules.position import Position
from ..rules.terms import Side
from .selfplay import LEVELS, SEARCHERS, Level, new_game, play_out
from .veteran import BUDGET


@dataclass(frozen=True, slots=True)
class Fixture:
    bundle: Bundle
    levels: Mapping[Side, str | Level]
    seed: int | str
    nodes: int = BUDGET

    @property
    def players(self) -> dict[Side, Level]:
        searchers = {name: partial(level, budget=self.nodes) for name, level in SEARCHERS.items()}
        known: dict[str, Level] = {**LEVELS, **searchers}
        return {s: known[one] if isinstance(one, str) else one for s, one in self.levels.items()}


@dataclass(slots=True)
class Tally:
    wins: Counter[Side | None] = field(default_factory=Counter)
    activations: int = 0
    endings: list[Position] = field(default_factory=list)
    seconds: dict[Side, float] = field(default_factory=lambda: dict.fromkeys(Side, 0.0))
    """The processor time that passed before each side's answers."""

    @property
    def games(self) -> int:
        return self.wins.total()


def run(fixture: Fixture, games: int, progress: Callable[[int], None] = lambda _: None) -> Tally:
    """Each game has its own seed, so the result does not depend on how many cores there are."""
    tally = Tally()
    are_slow = not SEARCHERS.keys().isdisjoint(fixture.levels.values())
    for ending, activations, seconds in results(partial(_play, fixture), games, are_slow):
        assert ending.outcome
        tally.wins[ending.outcome.winner] += 1
        tally.endings.append(ending)
        tally.activations += activations
        for side in Side:
            tally.seconds[side] += seconds[side]
        progress(tally.games)
    return tally


def _play(fixture: Fixture, number: int) -> tuple[Position, int, dict[Side, float]]:
    play = new_game(fixture.bundle.content)
    activations, seconds, before = 0, dict.fromkeys(Side, 0.0), time.process_time()
    for answer in play_out(play, fixture.players, f"{fixture.seed} {number}"):
        assert play.decision
        now = time.process_time()
        seconds[play.decision.side] += now - before
        activations, before = activations + isinstance(answer, Order), now
    return play.game.position, activations, seconds
