import asyncio
import os
import random
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from benchmarks import crowd
from tests.limits import check_request
from tests.loopback.server import TOKEN, Loopback, until

ROOT = Path(__file__).parents[2]
ALICE, BOB, CHANNEL = 2 * 10**17, 2 * 10**17 + 1, 10**17


class Host:
    """Someone who runs `calthbot` as a process of its own."""

    def __init__(self, discord):
        self.discord, self.processes = discord, []

    async def launch(self, *arguments, **settings):
        given = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(ROOT), "CALTHBOT_PAINTERS": "1"}
        with Path("said.txt").open("wb") as said:  # noqa: ASYNC230
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.loopback", str(self.discord.port), *arguments),
                env=os.environ | given | settings,
                stdout=said,
                stderr=said,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    async def finish(self, *arguments, **settings):
        """Its exit status, and all that it said."""
        return await (await self.launch(*arguments, **settings)).wait(), self.said

    async def run(self, **settings):
        self.bot = await self.launch("run", **settings)
        await self.connected()

    async def connected(self):
        await until(lambda: self.discord.socket or self.bot.returncode is not None)
        assert self.bot.returncode is None, self.said

    @property
    def said(self):
        return Path("said.txt").read_text()

    async def painters_idle(self):
        """Until they have slept for a while. A picture that is under way when its painter is
        frozen runs out of time, and is then rightly drawn without them."""

        def states():
            stats = (Path(f"/proc/{pid}/stat").read_text() for pid in self.workers(meek=False))
            return [(fields[2], fields[13]) for fields in map(str.split, stats)]

        before = None
        while before != (now := states()) or any(state != "S" for state, _ in now):
            before = now
            await asyncio.sleep(0.5)

    def workers(self, meek):
        """The process ids of the computer's workers, or else of the painters."""
        lists = Path(f"/proc/{self.bot.pid}/task").glob("*/children")
        children = [int(pid) for path in lists for pid in path.read_text().split()]
        own = os.getpriority(os.PRIO_PROCESS, self.bot.pid)
        return [
            pid
            for pid in children
            if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
            and (os.getpriority(os.PRIO_PROCESS, pid) > own) == meek
        ]


class Player:
    """Plays Scenario 1 against the computer, by buttons, knowing only what is posted."""

    def __init__(self, discord, user=ALICE, channel=CHANNEL, game=1):
        self.discord, self.user, self.channel = discord, user, channel
        self.place, self.rng = crowd.Place(game, channel, {}, user), random.Random(1)
        self.posts = discord.posts[channel]

    async def say(self, command, **options):
        return await self.discord.say(self.user, self.channel, command, **options)

    async def begin(self):
        await self.say("game new", scenario="1", computer="recruit")
        await self.wait(0)
        await self.say("deploy")
        await until(lambda: "to act" in self.headline and self.is_wanted)

    @property
    def headline(self):
        return self.posts[-1].text.split("\n")[0]

    @property
    def is_wanted(self):
        return f"** · <@{self.user}>" in self.headline

    @property
    def has_finished(self):
        return "The dice secret was" in self.posts[-1].text

    async def wait(self, seen):
        await until(lambda: len(self.posts) > seen and (self.is_wanted or self.has_finished))

    async def act(self):
        def press(id, under):
            return self.discord.press(self.user, self.channel, id, under)

        return await crowd.act(self.place, press, self.rng)

    async def turn(self):
        """An action, and whatever the computer does about it. Each post must have its board."""
        seen = len(self.posts)
        assert (await self.act()).text.startswith("✅")
        await self.wait(seen)
        assert all(post.files[0].startswith(b"\x89PNG") for post in self.posts[seen:])


@pytest.fixture
async def discord():
    server = Loopback()
    await server.start()
    yield server
    await server.stop()
    for request in server.requests:
        check_request(request)


@pytest.fixture
def in_process(discord, monkeypatch):
    """Points the test's own discord.py at the loopback."""
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api")
    gateway = yarl.URL(f"ws://127.0.0.1:{discord.port}/gateway")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", gateway)


@pytest.fixture
async def host(discord):
    host = Host(discord)
    yield host
    for process in host.processes:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
    print(host.said)
