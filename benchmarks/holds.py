"""The longest that each command keeps everyone else waiting, in its costliest use.

That covers the command, its autocomplete, the buttons on its reply, and the posts and computer's
moves that follow. A task that asks to be woken every millisecond reports its longest wait.
"""

import asyncio
import itertools
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType, Permissions
from discord.app_commands import Command

from benchmarks import costliest, crowd
from benchmarks.costliest import ALICE, BOB, Options, Use
from benchmarks.handlers import handling
from benchmarks.standin import StandIn
from benchmarks.timing import verdict
from benchmarks.users import Exchange
from calthbot.games.calth.content import library
from calthbot.games.calth.rules import orders
from calthbot.games.calth.rules.answers import Answer, Hold, No, Shoot
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.table.session import Calth
from calthbot.store.games import Status

LIMIT = 100
_ACTIONS, _ROLLS, _OWN_GAMES, _STORED_GAMES, _LOG_ENTRIES = 189, 120, 20, 10_000, 200
_LAST = ("pack remove", "privacy", "play", "setup")
_OF_A_CLUB = ("club ", "tournament ")
"""`benchmarks.club` tries these, on a server that has one."""
_PRESSES = 4


class Server:
    """A busy server, `size` times as busy as is usual."""

    def __init__(self, discord: StandIn, size: int) -> None:
        self.discord, self.size, self.hall = discord, size, discord.bot.desk.hall
        self._channels = itertools.count(1)

    async def fill(self) -> None:
        self.discord.rights = Permissions.all()
        start = crowd.openings(library.scenarios()[1], 0, rounds=1)[0]
        stored = [start] * _STORED_GAMES * self.size
        await crowd.seat(self.hall.database, stored, first=10**6, status=Status.OVER)
        for _ in range(_ROLLS * self.size):
            await self.say(0, "roll", {"dice": costliest.BIG_ROLL})
        for channel in itertools.islice(self._channels, _OWN_GAMES * self.size):
            await self._start(channel, "1")
        await self.say(0, "pack add", {"file": costliest.PACK})
        await self._start(channel := next(self._channels), "7")
        table = Calth.of(await self.hall.look(channel))
        fresh = ""
        for _action in range(_ACTIONS * self.size):
            assert table.waiting
            fresh = fresh or table.saved.snapshot * table.is_turn_of(ALICE)
            user = table.saved.players[table.waiting]
            table = Calth.of((await self.hall.move(table.saved, user, _answer(table)))[0])
            await self._execute("DELETE FROM outbox")
        # Its history stays long, and its armies are whole again.
        self._game = table.saved.id
        await self._execute("UPDATE games SET snapshot = ? WHERE id = ?", fresh, self._game)

    async def say(
        self, channel: int, command: str, options: Options, user: int = ALICE
    ) -> Exchange:
        said = asyncio.ensure_future(self.discord.say(user, channel or 10**9, command, **options))
        await handling(said)
        return said.result()

    async def prepare(self, use: Use) -> int:
        """Returns the channel."""
        channel = next(self._channels)
        await self._copy_game(channel)
        replies: list[Exchange] = []
        for user, command, options in use.after:
            if command == costliest.FIRST_BUTTON:
                await press(self.discord, channel, replies[-1], 0)
            else:
                replies.append(await self.say(channel, command, options, user))
        await self._execute(
            "WITH RECURSIVE n(k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM n WHERE k < ?)"
            " INSERT INTO sitting_log SELECT sitting_id, -k, text, before, undone"
            " FROM sitting_log, n WHERE revision = 1"
            " AND sitting_id IN (SELECT id FROM sittings WHERE channel_id = ?)",
            _LOG_ENTRIES * self.size,
            channel,
        )
        return channel

    async def _start(self, channel: int, scenario: str) -> None:
        await self.say(channel, "game new", {"scenario": scenario})
        await self.say(channel, "game join", {}, BOB)
        while (
            table := Calth.of(await self.hall.look(channel))
        ).question is Question.SET_UP and table.waiting:
            await self.say(channel, "deploy", {}, table.saved.players[table.waiting])

    async def _copy_game(self, channel: int) -> None:
        id = 10**7 * channel
        changed = {"id": str(id), "game_id": str(id), "channel_id": str(channel)}
        for table in ("games", "events", "dice", "turns", "seats", "players", "timings"):
            rows = await self.hall.database.read(f"SELECT name FROM pragma_table_info('{table}')")
            columns = ", ".join(changed.get(name, name) for (name,) in rows)
            key = "id" if table == "games" else "game_id"
            id_of = f"SELECT {columns} FROM {table} WHERE {key} = ?"
            await self._execute(f"INSERT INTO {table} {id_of}", self._game)

    async def _execute(self, sql: str, *parameters: int | str) -> None:
        async with self.hall.database.transaction(synced=False) as connection:
            await connection.execute(sql, parameters)


def _answer(table: Calth) -> Answer:
    """Every third order is a shot, which makes a long log."""
    decision, view = table.play.decision, table.view()
    assert decision
    if decision.question is not Question.ACTIVATE:
        return No() if No() in decision.options else decision.options[0]
    unit = orders.ready_units(view, decision.side)[0].hex
    foes = view.units(decision.side.enemy)
    shot = Shoot(unit, foes[table.saved.revision % len(foes)].hex)
    is_idle = table.saved.revision % 3 or table.play.fault(decision.side, shot)
    return Hold(unit) if is_idle else shot


@asynccontextmanager
async def watching() -> AsyncIterator[list[float]]:
    """Gives a list whose one item is the loop's longest hold so far, in milliseconds."""
    longest = [0.0]

    async def watch() -> None:
        while True:
            began = time.perf_counter()
            await asyncio.sleep(0.001)
            longest[0] = max(longest[0], 1000 * (time.perf_counter() - began) - 1)

    task = asyncio.create_task(watch())
    await asyncio.sleep(0)
    yield longest
    await asyncio.sleep(0.002)
    task.cancel()


async def try_out(server: Server, command: Command[Any, ..., Any]) -> tuple[float, Exchange]:
    """A required option defaults to its first suggestion, first choice or largest number."""
    name, discord = command.qualified_name, server.discord
    use = costliest.USES.get(name) or costliest.COMPANIONS.get(name.split()[0]) or Use()
    channel = await server.prepare(use)
    options: dict[str, Any] = dict(use.options)
    async with watching() as longest:
        for option in command.parameters:
            offered: list[Any] = [choice.value for choice in option.choices[:1]]
            if option.autocomplete:
                offered = await discord.suggest(ALICE, channel, name, option.name, **options)
            elif option.type is AppCommandOptionType.integer and not offered:
                offered = [option.max_value or 1]
            if option.required or (option.name == "on" and offered):
                options.setdefault(option.name, offered[0] if offered else "1")
        reply = first = await server.say(channel, name, options)
        for number in range(_PRESSES):
            if number < len(first.buttons):
                reply = await press(discord, channel, first, number)
            if reply.buttons and reply is not first:
                await press(discord, channel, reply, 0)
    return longest[0], first


async def press(discord: StandIn, channel: int, under: Exchange, number: int) -> Exchange:
    id = under.buttons[number]["custom_id"]
    pressed: Awaitable[Exchange] = asyncio.ensure_future(
        discord.press(ALICE, channel, id, under.components)
    )
    await handling(pressed)
    return await pressed


async def measure(path: Path, size: int, only: list[str]) -> dict[str, tuple[float, str]]:
    discord = crowd.stand_in(path, presses_a_minute=10**6)
    await discord.start()
    try:
        server = Server(discord, size)
        await server.fill()
        commands = [c for c in discord.bot.tree.walk_commands() if isinstance(c, Command)]
        commands = [c for c in commands if not c.qualified_name.startswith(_OF_A_CLUB)]
        found = {}
        for command in sorted(commands, key=lambda command: command.qualified_name in _LAST):
            if not only or command.qualified_name in only:
                longest, reply = await try_out(server, command)
                refusal = reply.text.split("\n")[0] if reply.text.startswith(("🚫", "⚠️")) else ""
                found[command.qualified_name] = longest, refusal
        return found
    finally:
        await discord.stop()


def main(only: list[str]) -> None:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        usual, large = (asyncio.run(measure(Path(folder, f"{n}.db"), n, only)) for n in (1, 10))
    print("The longest hold on the event loop, in ms: at the usual size, and at ten times that")
    for name in sorted(usual, key=lambda name: -max(usual[name][0], large[name][0])):
        print(f"  /{name:<18}{usual[name][0]:6.0f}{large[name][0]:6.0f}  {large[name][1][:110]}")
    worst = max(longest for longest, _ in (*usual.values(), *large.values()))
    print(f"The longest is {worst:.0f} ms, against {LIMIT}: {verdict(worst <= LIMIT)}")


if __name__ == "__main__":
    main(sys.argv[1:])
