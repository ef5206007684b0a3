"""A large club: pairing a round, what its board costs, and the longest hold of its commands.

The board is watched in real time, so this takes about four minutes, most of them idle.
"""

import asyncio
import itertools
import random
import tempfile
import time
from pathlib import Path

from discord import Permissions

from benchmarks import crowd
from benchmarks.clubhouse import HALL, Clubhouse
from benchmarks.holds import LIMIT, watching
from benchmarks.timing import verdict
from benchmarks.users import GUILD, Exchange
from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.club import ladders, rounds
from calthbot.games.calth.content import library
from calthbot.store import tournaments
from calthbot.store.results import Part, Result
from calthbot.store.tournaments import (
    Entrant,
    Entry,
    How,
    Outcome,
    Scenario,
    Stage,
    Terms,
    Tournament,
)

PLAYERS, LIVE_GAMES, RESULTS, WATCHED = 128, 500, 2000, 185
_FIRST_PLAYER = 4 * 10**17
_TEAMS = "ultramarines", "word-bearers"


def pairing(players: int, seed: int) -> list[float]:
    """CPU seconds for each round of one Swiss with random results."""
    chance = random.Random(seed)
    terms = Terms("Cup", "calth", "calth", _TEAMS, (Scenario("1", "One", _TEAMS),))
    swiss = Tournament(1, 1, 1, terms, entrants=[Entrant(n, Entry.IN) for n in range(players)])
    rounds.start(swiss, {}, 0)
    times = []
    while swiss.round < swiss.rounds:
        began = time.process_time()
        rounds.turn(swiss, 0)
        times.append(time.process_time() - began)
        for fixture in rounds.unsettled(swiss).values():
            outcome = chance.choice([Outcome.FIRST, Outcome.SECOND] * 4 + [Outcome.DRAW])
            rounds.settle(fixture, outcome, How.PLAYED)
    return times


class Club:
    def __init__(self, path: Path) -> None:
        settings = Settings(database=path, backup_hours=0, presses_a_minute=10**6, _env_file=None)
        self.discord = Clubhouse(create_bot(settings))

    async def open(self) -> None:
        await self.discord.start()
        self.discord.rights = Permissions.all()
        self.database = self.discord.bot.desk.hall.database
        start = crowd.openings(library.scenarios()[1], 0, rounds=1)[0]
        self.places = await crowd.seat(self.database, [start] * LIVE_GAMES)
        for place in self.places:
            self.discord.name_thread(place.channel, "A game")
        await self.press("manage here")
        chance = random.Random(0)
        for number in range(RESULTS):
            users = chance.sample(range(_FIRST_PLAYER, _FIRST_PLAYER + PLAYERS), 2)
            result = Result(
                guild_id=GUILD,
                kind="calth",
                channel_id=HALL,
                scenario=start.bundle.name,
                winner=chance.choice(_TEAMS),
                at=time.time() - 3600 * (RESULTS - number),
                parts=tuple(map(Part, users, _TEAMS)),
            )
            async with self.database.transaction(synced=False) as connection:
                await ladders.record(connection, result)

    async def say(self, user: int, channel: int, command: str, **options: str | bool) -> Exchange:
        return _sound(await self.discord.say(user, channel, command, **options))

    async def press(self, route: str, user: int = _FIRST_PLAYER) -> Exchange:
        return _sound(await self.discord.press(user, HALL, f"calth:b:0:0:home club {route}"))

    async def watch_the_board(self) -> None:
        """Every second one game ends, and another begins in its thread."""
        edits: list[float] = []
        self.discord.on_edit = lambda channel, body: edits.extend([time.time()] * (channel == HALL))
        began, changes = time.time(), 0
        for place in self.places:
            if time.time() > began + WATCHED:
                break
            one, other = place.players.values()
            await self.say(one, place.channel, "game resign", confirm=True)
            await self.say(one, place.channel, "game new", scenario="1")
            await self.say(other, place.channel, "game join")
            changes += 1
            await asyncio.sleep(began + changes - time.time())
        ((live,),) = await self.database.read("SELECT count(*) FROM games WHERE status = 'live'")
        gap = min(later - earlier for earlier, later in itertools.pairwise(edits))
        print(
            f"The board of {live} live games, while {changes} ended and began in {WATCHED} s: "
            f"{len(edits)} edits, at least {gap:.1f} s apart: {verdict(gap >= 60)}"
        )

    async def hold_a_swiss(self) -> None:
        await self.say(_FIRST_PLAYER, HALL, "tournament new", name="Cup")
        for user in range(_FIRST_PLAYER, _FIRST_PLAYER + PLAYERS):
            await self.press("tournament 1 enter", user)
        async with watching() as longest:
            began = time.time()
            await self.press("tournament 1 start")
            while True:
                swiss = await tournaments.find(self.database, 1)
                assert swiss and swiss.stage is Stage.RUNNING
                if not rounds.to_open(swiss):
                    break
                await asyncio.sleep(0.5)
        print(
            f"A Swiss of {PLAYERS} opens its {len(swiss.fixtures)} games in "
            f"{time.time() - began:.0f} s, with a longest hold of {longest[0]:.0f} ms"
        )

    async def try_the_screens(self) -> None:
        print(f"The longest hold on the event loop, with {RESULTS} results, against {LIMIT} ms:")
        pages = "games 49", "standings", "profile", "results 0", "result 1 void", "tournaments"
        of_the_swiss = "standings 0", "round 1 0", "game 0 correct draw", "leave sure"
        for route in ("", *pages, *(f"tournament 1 {words}" for words in of_the_swiss)):
            async with watching() as longest:
                await self.press(route)
            print(f"  {route or 'the board':<34}{longest[0]:4.0f}  {verdict(longest[0] <= LIMIT)}")


def _sound(reply: Exchange) -> Exchange:
    assert not reply.text.startswith(("🚫", "⚠️", "⏳")), reply.text
    return reply


async def measure(path: Path) -> None:
    club = Club(path)
    try:
        await club.open()
        await club.watch_the_board()
        await club.hold_a_swiss()
        await club.try_the_screens()
    finally:
        await club.discord.stop()


def main() -> None:
    for players in (PLAYERS, 2 * PLAYERS):
        times = [seconds for seed in range(3) for seconds in pairing(players, seed)]
        slowest = max(times)
        print(
            f"Pairing {players} players: the slowest of {len(times)} rounds takes "
            f"{1000 * slowest:.0f} ms: {verdict(slowest < 1)}"
        )
    with tempfile.TemporaryDirectory(dir=".") as folder:
        asyncio.run(measure(Path(folder, "club.db")))


if __name__ == "__main__":
    main()
