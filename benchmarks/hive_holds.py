"""Whether the Hive keeps other games waiting: one person plays each side against the veteran."""

import asyncio
import tempfile
import time
from pathlib import Path

from benchmarks import crowd
from benchmarks.costliest import ALICE, Options
from benchmarks.holds import LIMIT, Server, press, watching
from benchmarks.timing import verdict

_TURNS, _LONGEST_TURN = 6, 30
_ORDERS = {
    "marines": (
        "upper 1 advance on west array",
        "upper 2 advance on east array",
        *(f"lower {n} advance on {'west' if n < 3 else 'east'} regulator" for n in range(1, 5)),
        "end all",
    ),
    "genestealers": ("auto", "all shoot", "all attack", "all gather totem", "end"),
}


async def play(server: Server, channel: int, side: str) -> tuple[float, float]:
    """The longest hold in milliseconds, and the veteran's longest turn in seconds."""
    options: Options = {"scenario": "hulk-hive", "side": side, "computer": "veteran"}
    slowest = 0.0
    async with watching() as longest:
        await server.say(channel, "game new", options)
        while (table := await server.hall.look(channel)).is_live and table.seen().turn <= _TURNS:
            await press(server.discord, channel, await server.say(channel, "board", {}), 0)
            await server.discord.suggest(ALICE, channel, "do", "orders")
            for line in _ORDERS[side]:
                began = time.perf_counter()
                await server.say(channel, "do", {"orders": line})
                slowest = max(slowest, time.perf_counter() - began)
            now = await server.hall.look(channel)
            assert now.saved.revision > table.saved.revision and not now.awaited_computer
        for command in ("log", "recap", "undo", "game export"):
            await server.say(channel, command, {})
    return longest[0], slowest


async def measure(path: Path) -> None:
    discord = crowd.stand_in(path, presses_a_minute=10**6)
    await discord.start()
    try:
        for channel, side in enumerate(_ORDERS, 1):
            hold, turn = await play(Server(discord, 1), channel, side)
            print(
                f"As the {side}: the longest hold is {hold:.0f} ms, and the veteran's longest turn "
                f"{turn:.1f} s: {verdict(hold <= LIMIT and turn <= _LONGEST_TURN)}"
            )
    finally:
        await discord.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as folder:
        asyncio.run(measure(Path(folder, "hive.db")))
