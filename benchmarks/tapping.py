"""A player who chooses as the recruit would, and taps through the real panels to say so.

`benchmarks.taps` runs this against each checkout, and reads the JSON that it prints. So it knows
calthbot only by the first release's paths, and finds its buttons by their routes.
"""

import asyncio
import itertools
import json
import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.standin import StandIn
from benchmarks.users import Exchange, Json
from calthbot.chat.settings import Settings

chat, computer, routes = (
    import_module(f"calthbot.{name}") for name in ("chat", "players.computer", "present.routes")
)

_SIDES = ("ultramarines", "word-bearers")
_ORDERS = ("advance", "run", "spread", "shoot", "assault", "special", "hold")
_MOST_TAPS, _PLANNED_RUNS = 20, 8
_ids = itertools.count(1000)


class Table:
    """One game, with what it has cost its players and the bot."""

    def __init__(self, discord: StandIn) -> None:
        self.discord, self.channel, self.user = discord, next(_ids), next(_ids)
        self.panels: dict[int, Exchange] = {}
        self.choices, self.taps, self.seconds = 0, 0, 0.0

    async def look(self) -> Any:
        return await self.discord.bot.desk.hall.look(self.channel)

    async def begin(self, scenario: int, side: str, alone: bool) -> None:
        rival = {"computer": "recruit"} if alone else {}
        options: dict[str, Any] = {"scenario": str(scenario), "side": side, **rival}
        await _settled(self.discord.say(self.user, self.channel, "game new", **options))
        if not alone:
            await _settled(self.discord.say(next(_ids), self.channel, "game join"))
        while not (table := await self.look()).view().position.round:
            user, words = await self.choice(table)
            await self.press(
                user, f"calth:b:{table.saved.id}:{table.saved.revision}:{' '.join(words)}"
            )

    async def choice(self, table: Any) -> tuple[int, list[str]]:
        """It is made in a worker, so that it warms none of the bot's caches."""
        user = table.saved.players[table.waiting]
        seat, seed = table.seat(user), f"{table.saved.id} {self.choices}"
        problem = computer.Problem(table.saved.bundle, seat.view.position, seat.decision, seed, 0)
        answer = await self.discord.bot.desk.workers.run(computer.think, problem, "recruit")
        self.choices += 1
        return user, routes.do(seat.view, answer).split()

    async def press(self, user: int, id: str, under: Exchange | None = None) -> Exchange:
        began = time.process_time()
        pressing = self.discord.press(user, self.channel, id, under.components if under else ())
        self.panels[user] = await _settled(pressing)
        self.taps, self.seconds = self.taps + 1, self.seconds + time.process_time() - began
        assert not self.panels[user].text.startswith(("🚫", "⚠️")), self.panels[user].text
        return self.panels[user]

    async def give(self, table: Any, user: int, words: list[str]) -> None:
        """From the panel that is in front of them if it is up to date, or else from the post."""
        panel, here = self.panels.get(user), f"calth:b:{table.saved.id}:{table.saved.revision}:"
        offered = [b for b in panel.buttons if b["custom_id"].startswith(here)] if panel else []
        if not panel or all(_route(b) in ("undo", "hand", "plan") for b in offered):
            panel = await self.press(user, f"calth:b:{table.saved.id}:0:turn")
        for _ in range(_MOST_TAPS):
            button = _first(panel, _ways_to(words))
            panel = await self.press(user, button["custom_id"], panel)
            if _route(button).startswith("do "):
                return
        raise LookupError(f"No taps lead to {words}")

    async def play(self) -> Json:
        """An activation's taps include a card before it, and its questions and free actions."""
        self.taps, self.seconds, posts = 0, 0, self.discord.posts
        starts: list[int] = []
        has_begun = False
        while (table := await self.look()).waiting:
            user, words = await self.choice(table)
            if table.question == "activate" and not table.view().position.bonuses:
                starts += [] if has_begun else [self.taps]
                has_begun = words[1] not in _ORDERS
            await self.give(table, user, words)
        taps = [end - start for start, end in itertools.pairwise([*starts, self.taps])]
        return {"taps": taps, "posts": self.discord.posts - posts, "seconds": self.seconds}

    async def plan_a_round(self) -> int:
        """From **Plan** on the post, until the last Run is in the plan."""
        self.taps, runs = 0, 0
        panel = await self.press(self.user, f"calth:b:{(await self.look()).saved.id}:0:plan")
        ways: list[Callable[[str], bool]] = [
            lambda route: " do run " in route,
            lambda route: route.startswith("plan step act ") and route.endswith(" run"),
            lambda route: route.startswith("plan step unit "),
            "plan step".__eq__,
        ]
        while runs < _PLANNED_RUNS:
            button = _first(panel, iter(ways))
            panel = await self.press(self.user, button["custom_id"], panel)
            runs += " do run " in _route(button)
        assert len((await self.look()).orders["ultramarines"].plan.steps) == _PLANNED_RUNS
        return self.taps


def _ways_to(words: list[str]) -> Iterator[Callable[[str], bool]]:
    """Tests for the routes that lead to an answer, the most direct first."""
    yield " ".join(words).__eq__
    verb, hex = [*words, ""][1:3]
    if verb == "run":
        # The panel offers one way to each hex.
        start, end = f"do run {hex} ", f"{words[3].split(',')[-1]} {words[4]}"
        yield lambda route: route.startswith(start) and route.endswith(end)
    card = next((word.partition("@")[0] for word in words if "@" in word), "")
    yield f"card {card}".__eq__
    if verb == "spread":
        for length in range(len(words[3]), 0, -2):
            yield f"spread {hex} {words[3][:length]}".__eq__
    for route in (f"act {hex} {verb} {card}", f"act {hex} {verb}"):
        yield route.__eq__
    if verb == "spread":
        yield f"spread {hex}".__eq__
    yield lambda route: route.startswith("page ")
    yield f"unit {hex}".__eq__
    yield "units".__eq__
    if verb == "retreat":
        # Retreats that read alike are offered as one.
        yield lambda route: route.startswith("do retreat ")


def _first(panel: Exchange, ways: Iterator[Callable[[str], bool]]) -> Json:
    return next(button for way in ways for button in panel.buttons if way(_route(button)))


def _route(button: Json) -> str:
    return str(button["custom_id"].split(":", 4)[4])


async def _settled(interaction: Any) -> Exchange:
    """Once its posts have gone, the computer has moved, and any panel has come back."""
    before = asyncio.all_tasks()
    exchange: Exchange = await interaction
    await asyncio.gather(*(asyncio.all_tasks() - before))
    return exchange


async def measure(seeds: int) -> Json:
    """Boards are drawn in a thread, so that this process's time includes them."""
    settings: dict[str, Any] = {"backup_hours": 0, "painters": 0, "presses_a_minute": 10**6}
    bot = chat.create_bot(Settings(database=Path("taps.db"), _env_file=None, **settings))
    discord = StandIn(bot)
    await discord.start()
    found: Json = {"computer": [], "person": []}
    try:
        for seed, scenario, rival in itertools.product(range(seeds), range(1, 7), found):
            table, secret = Table(discord), f"{seed} {scenario} {rival}".encode().ljust(32)
            with patch("calthbot.table.ledger.new_secret", return_value=secret):
                await table.begin(scenario, _SIDES[(seed + scenario) % 2], rival == "computer")
            found[rival].append(await table.play())
        table = Table(discord)
        await table.begin(1, _SIDES[0], alone=False)
        return found | {"plan": await table.plan_a_round()}
    finally:
        await discord.stop()


if __name__ == "__main__":
    print(json.dumps(asyncio.run(measure(int(sys.argv[1])))))
