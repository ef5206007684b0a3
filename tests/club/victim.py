"""A Swiss of four on the stand-in transport, killed with SIGKILL at every step of a round's turn.

A step is a change to the tournament, just before its commit and just after, or anything that
Discord is asked to show. Each life dies at the first step that no earlier life reached, and the
next starts on what it left. The lives are forks, to save importing the bot for each. What Discord
has seen outlives them in a file, one JSON line a step.
"""

import asyncio
import gc
import json
import os
import signal
import sys
import traceback
import zlib
from pathlib import Path

import pytest

from benchmarks.clubhouse import HALL, Clubhouse
from benchmarks.users import GUILD
from calthbot.chat import timer
from calthbot.chat.client import CalthBot
from calthbot.chat.settings import Settings
from calthbot.store import codec, tournaments
from calthbot.store.tournaments import Scenario, Terms, Tournament
from tests.club import thrift
from tests.example import race

PLAYERS = [10**17 + number for number in range(4)]
STEPS = Path("steps.jsonl")


def steps():
    return [json.loads(line) for line in STEPS.read_text().splitlines()] if STEPS.exists() else []


class Life:
    def __init__(self, bot):
        threads = [step[1:] for step in steps() if step[0] == "thread"]
        self.discord = Clubhouse(bot, threads)
        self.discord.on_thread = lambda id, name: self.step("thread", id, name)
        self.discord.on_post = lambda channel, body: self.step(
            "post", channel, body["nonce"], body["content"]
        )

    def step(self, *step):
        if list(step) not in (earlier := steps()):
            with STEPS.open("a") as file:
                print(json.dumps(step), file=file)
            if ["armed"] in earlier:
                os.kill(os.getpid(), signal.SIGKILL)

    def watch_commits(self):
        update = tournaments.update

        async def watched(connection, changed):
            await update(connection, changed)
            state = zlib.crc32(codec.to_text(changed).encode())
            connection.afterwards.insert(0, lambda: self.step("committed", state))
            self.step("committing", state)

        tournaments.update = watched

    async def run(self):
        self.watch_commits()
        await self.discord.start()
        self.desk = self.discord.bot.desk
        self.hall, self.database = self.desk.hall, self.desk.hall.database
        if not await tournaments.find(self.database, 1):
            await self.begin()
        for number, fixture in enumerate((await tournaments.find(self.database, 1)).fixtures[:2]):
            if not fixture.outcome:
                await self.finish(fixture.channel, is_last=number == 1)
        await self.until_quiet(round=2)
        await self.discord.stop()

    async def begin(self):
        teams = tuple(dict.fromkeys(race.SEATS.values()))
        scenarios = (Scenario("1", race.NAME, teams),)
        terms = Terms("Cup", "race", "race", teams, scenarios, turn_seconds=86400)
        director = self.desk.club.director
        await director.create(Tournament(GUILD, HALL, PLAYERS[0], terms))
        self.desk.club.opened(GUILD)
        for user in PLAYERS:
            await director.enter(1, user)
        await director.start(1)
        await self.until_quiet(round=1)

    async def finish(self, channel, is_last):
        """Far enough to be rated, and then the Fox resigns."""
        while (table := await self.hall.look(channel)).saved.revision < 7:
            user = table.saved.players[table.waiting]
            await self.hall.move(table.saved, user, table.answers(table.waiting)[0])
        await self.desk.postman.dispatch(channel)
        if is_last:
            self.step("armed")
        await self.hall.resign(channel, table.saved.id, table.saved.players["fox"])
        await self.desk.postman.dispatch(channel)

    async def until_quiet(self, round):
        while True:
            found = await tournaments.find(self.database, 1)
            is_open = all(one.game and not one.needs_renaming for one in found.fixtures)
            unsent = await self.database.read("SELECT 1 FROM notices UNION SELECT 1 FROM outbox")
            if found.round == round and is_open and not unsent:
                return
            await asyncio.sleep(0.02)


def main():
    """Prints how many lives were killed."""
    timer._SOONEST = 0.01
    thrift.apply(pytest.MonkeyPatch())
    settings = Settings(_env_file=None)
    bot = CalthBot(settings, [race.RaceGame(settings)])
    gc.freeze()
    for kills in range(100):
        if not (child := os.fork()):
            signal.alarm(60)
            try:
                asyncio.run(Life(bot).run())
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            print(kills)
            sys.exit(status)
    sys.exit("It never finished.")


if __name__ == "__main__":
    main()
