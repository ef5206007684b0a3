"""2,000 live games under 25 actions a second, and then under ten times that.

An action is Take turn, with its private board; on average one tap on another unit, with a cropped
board; the press that makes the move; and any question that follows. Against the computer the panel
then comes back. Actions begin on a fixed schedule.
"""

import argparse
import asyncio
import random
import re
import statistics
import tempfile
import time
from array import array
from collections import Counter, deque
from collections.abc import Sequence
from pathlib import Path

import psutil

from benchmarks import crowd
from benchmarks.crowd import Opening, Place
from benchmarks.standin import StandIn
from benchmarks.timing import verdict
from benchmarks.users import Exchange, Json
from calthbot.core.people import SEATS
from calthbot.games.calth.content import library
from calthbot.games.calth.content.shelf import Pack, built_in

_RATE, _DELAY = 25, 0.1
_WARMING = 3
"""Seconds between the start and the first action: about what the gateway takes to connect."""
_RIVALS = [SEATS["veteran"]] * 20 + [SEATS["recruit"]] * 180
_OWN_MAPS = (14, 16, 18, 20, 26)
_GAMES_A_MAP = 4


def own_map(size: int) -> Opening:
    """Scenario 1's forces on a square map of this size, with scattered walls and rubble."""
    rng = random.Random(size)
    rows = [
        " ".join(rng.choice("......r#") if c > 2 else "." for c in range(size)) for _ in range(size)
    ]
    grid = "\n".join(rows)
    text = f'''
        [scenarios.1]
        rules = [{{ name = "Time", when = "round-end", round = 8, do = "draw" }}]
        [scenarios.1.map]
        grid = """{grid}"""
        zones.word-bearers.hexes = "A1 A2 A3 B1 B2 B3"
        zones.ultramarines.hexes = "A7 A8 A9 B7 B8 B9"
    '''
    return crowd.openings(built_in().plus(Pack("Own", text)).scenarios[1], size, rounds=1)[-1]


class Run:
    def __init__(self, discord: StandIn, places: Sequence[Place]) -> None:
        self.discord, self.rng = discord, random.Random(1)
        self.places = {place.channel: place for place in places}
        self.idle = deque(self.rng.sample(places, len(places)))
        self.moves: dict[int, list[int]] = {place.id: [] for place in places}
        self.acknowledgements, self.replies = array("f"), array("f")
        self.outcomes: Counter[str] = Counter()
        self.memory: list[float] = []
        discord.on_post = self._posted

    def _posted(self, channel: int, body: Json) -> None:
        named = re.search(r"\*\* · <@(\d+)>", body["content"])
        self.places[channel].to_act = int(named[1]) if named else None

    async def go(self, rate: float, seconds: float) -> None:
        self.acknowledgements, self.replies = array("f"), array("f")
        self.outcomes, self.memory = Counter(), []
        began, running = time.perf_counter(), set()
        for number in range(int(rate * seconds)):
            due = began + number / rate
            await asyncio.sleep(due - time.perf_counter())
            task = asyncio.create_task(self._action(due))
            running.add(task)
            task.add_done_callback(running.discard)
            if number % rate == 0:
                self.memory.append(megabytes())
        await asyncio.gather(*running)

    async def _action(self, due: float) -> None:
        for _ in range(len(self.idle)):
            if (place := self.idle.popleft()).to_act:
                break
            self.idle.append(place)
        user, first = place.to_act or 0, [due]

        async def press(custom_id: str, under: Sequence[Json]) -> Exchange:
            exchange = await self.discord.press(
                user, place.channel, custom_id, under, first.pop() if first else None
            )
            assert exchange.acknowledged
            self.acknowledgements.append(exchange.acknowledged - exchange.began)
            self.replies.append(time.perf_counter() - exchange.began)
            return exchange

        last = await crowd.act(
            place, press, self.rng, lambda b: self.moves[place.id].append(crowd.revision_of(b))
        )
        self.outcomes[{"✅": "played", "⏳": "busy"}.get(last.text[0], last.text[:60])] += 1
        self.idle.append(place)

    async def astray(self) -> int:
        """Games between people whose stored moves are not exactly those acknowledged."""
        rows = await self.discord.bot.desk.hall.database.read(
            "SELECT id, revision FROM games "
            " WHERE id NOT IN (SELECT game_id FROM players WHERE user_id < 0)"
        )
        return sum(self.moves[id] != list(range(revision)) for id, revision in rows)

    def report(self) -> tuple[float, float]:
        acks, replies = (
            statistics.quantiles(times, n=100) for times in (self.acknowledgements, self.replies)
        )
        worst = max(self.acknowledgements)
        print(f"  Actions: {dict(self.outcomes)}. Interactions: {len(self.replies)}")
        print(
            f"  Acknowledged in {1000 * acks[49]:.0f} ms; 99% in {1000 * acks[98]:.0f}; all "
            f"in {1000 * worst:.0f}"
        )
        print(
            f"  Answered in {1000 * replies[49]:.0f} ms; 99% in {1000 * replies[98]:.0f}, "
            f"with the transport's 200"
        )
        fifths = [
            max(self.memory[k * len(self.memory) // 5 : (k + 1) * len(self.memory) // 5])
            for k in range(5)
        ]
        print(
            f"  Most memory in each fifth of the run: {', '.join(f'{mb:.0f}' for mb in fifths)} MB"
        )
        return acks[98], worst


def megabytes() -> float:
    """Resident, summed over the bot and its workers. The driver is in it too."""
    own = psutil.Process()
    return float(sum(one.memory_info().rss for one in (own, *own.children(recursive=True))) / 1e6)


async def measure(folder: Path, games: int, seconds: float) -> None:
    rng = random.Random(0)
    pool = [
        one
        for bundle in library.scenarios().values()
        for seed in range(4)
        for one in crowd.openings(bundle, seed)
    ]
    own = [own_map(size) for size in _OWN_MAPS] * _GAMES_A_MAP
    discord = crowd.stand_in(folder / "load.db", _DELAY)
    await discord.start()
    try:
        starts = [*rng.choices(pool, k=games - len(own)), *own]
        run = Run(
            discord,
            await crowd.seat(
                discord.bot.desk.hall.database, starts, _RIVALS[:: max(1, 2000 // games)]
            ),
        )
        del pool, starts
        await discord.say(1, 1, "odds roll", dice="10d6")
        await asyncio.sleep(_WARMING)
        print(f"{games} games, {_RATE} actions a second for {seconds:.0f} s")
        await run.go(_RATE, seconds)
        most, worst = run.report()
        print(f"  All in 3 s: {verdict(worst < 3)}. 99% in 250 ms: {verdict(most < 0.25)}.")
        print(
            f"  None turned away: {verdict(not run.outcomes['busy'])}. Under 500 MB: "
            f"{verdict(max(run.memory) < 500)}"
        )
        print(f"Ten times that, for {seconds / 10:.0f} s")
        await run.go(10 * _RATE, seconds / 10)
        run.report()
        print(f"  Games with a lost or doubled move: {await run.astray()}")
    finally:
        await discord.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=300)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as folder:
        asyncio.run(measure(Path(folder), options.games, options.seconds))
