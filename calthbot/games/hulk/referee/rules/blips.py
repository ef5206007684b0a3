"""The Cult's blips. What one holds is told to the Cult alone until it is revealed."""

import itertools
from collections.abc import Iterable
from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe
from calthbot.core.words import count
from ...rules.figures import Figures
from .game import FOE, Blips, Game


def starting_pool(figures: Figures) -> Blips:
    return Blips(tuple(id for id, blip in figures.blips.items() for _ in range(blip.start)))


def add_later_blips(game: Game, figures: Figures, scribe: Scribe) -> Game:
    blips = game.in_hive().blips
    later = tuple(id for id, blip in figures.blips.items() for _ in range(blip.later))
    scribe.say(f"The Cult adds {count(len(later), 'blip')} to its pool.")
    return _with(game, replace(blips, pool=blips.pool + later))


def per_turn(game: Game, figures: Figures) -> int:
    return max(0, figures.mission.blips_a_turn - len(game.in_hive().wiped))


def draw(game: Game, figures: Figures, scribe: Scribe, number: int, where: str) -> Game:
    blips = game.in_hive().blips
    pool, used, taken = list(blips.pool), blips.used, list[str]()
    while len(taken) < number and (pool or used):
        if not pool:
            pool, used = list(used), ()
            scribe.say("-# The pool is empty, so the revealed blips go back in.")
        taken.append(pool.pop(scribe.die(len(pool)) - 1))
    if 0 < len(blips.pool) < len(taken):
        # The table has seen the refill, so the numbers must not show which blips came from it.
        taken = [taken.pop(scribe.die(left) - 1) for left in range(len(taken), 0, -1)]
    markers = (marker for marker in itertools.count(1) if marker not in blips.hidden)
    drawn = dict(zip(markers, taken, strict=False))
    if drawn:
        scribe.say(f"📡 The Cult draws {count(len(drawn), 'blip')} ({numbers(drawn)}): {where}.")
    if len(drawn) < number:
        short = count(number - len(drawn), "blip")
        scribe.say(f"The Cult is {short} short: all of them are on the board, unrevealed.")
    if FOE in scribe.seats:
        for marker, id in drawn.items():
            scribe.whisper(described(figures, marker, id))
    return _with(game, Blips(tuple(pool), blips.hidden | drawn, used))


def reveal(game: Game, figures: Figures, scribe: Scribe, markers: Iterable[int]) -> Game:
    scribe.require(FOE)
    blips = game.in_hive().blips
    hidden, used = dict(blips.hidden), blips.used
    for marker in dict.fromkeys(markers):
        if marker not in hidden:
            raise Foul(f"Blip {marker} is not on the board. In play: {numbers(blips.hidden)}.")
        used += (hidden.pop(marker),)
        scribe.say(f"👁️ Blip {marker} is **{figures.blips[used[-1]].holds}**.")
    return _with(game, Blips(blips.pool, hidden, used))


def destroy(game: Game, scribe: Scribe, marker: int) -> Game:
    scribe.say("💀 **The blip is destroyed**, unseen.")
    if game.hive is None:
        return game
    blips = game.hive.blips
    hidden = {other: id for other, id in blips.hidden.items() if other != marker}
    return _with(game, Blips(blips.pool, hidden, (*blips.used, blips.hidden[marker])))


def described(figures: Figures, marker: int, id: str) -> str:
    return f"Blip {marker}: {figures.blips[id].holds}"


def numbers(markers: Iterable[int]) -> str:
    """For example "1, 2, 5–8"."""
    runs: list[list[int]] = []
    for marker in sorted(markers):
        if runs and runs[-1][-1] == marker - 1:
            runs[-1].append(marker)
        else:
            runs.append([marker])
    parts = (f"{run[0]}–{run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs)
    return ", ".join(parts) or "none"


def _with(game: Game, blips: Blips) -> Game:
    return replace(game, hive=replace(game.in_hive(), blips=blips))
