"""The process dies in mid-play. `make faults` does it 200 times."""

import asyncio
import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import crowd
from calthbot.app import rulesets
from calthbot.dice.stream import commitment, verify
from calthbot.games.calth.content import library
from calthbot.store import history
from calthbot.store.database import Database, DatabaseUnusable
from calthbot.table.hall import Hall

pytestmark = [
    pytest.mark.shipped_maps,
    pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals"),
]

KILLS = int(os.environ.get("CALTHBOT_KILLS", 4))


class Venue:
    """What the players and the channels have seen, through every life of the process."""

    def __init__(self, path):
        self.path, self.channels = path, []
        self.acknowledged, self.unanswered = defaultdict(list), {}
        self.pressed, self.posts, self.lines = defaultdict(set), set(), []

    async def seat(self, games):
        database = await Database.open(self.path, kinds=rulesets())
        starts = [crowd.openings(library.scenarios()[1 + n % 6], n, 1)[0] for n in range(games)]
        self.channels = [place.channel for place in await crowd.seat(database, starts)]
        await database.close()

    def start(self, channels, seed, delay=0.002):
        Path(f"{self.path}.logins").unlink(missing_ok=True)
        orders = {
            "channels": channels,
            "seed": seed,
            "delay": delay,
            "again": list(self.unanswered.values()),
        }
        environment = os.environ | {
            "DISCORD_TOKEN": "stand-in",
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }
        command = [sys.executable, "-m", "tests.store.victim", str(self.path), json.dumps(orders)]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        self.hear(process, until="ready")
        return process

    def hear(self, process, until=None):
        for line in process.stdout:
            kind, *words = json.loads(line)
            self.lines.append((kind, *words))
            if kind == "pressing":
                self.unanswered[words[0]] = words
                self.pressed[words[0]].add(int(words[2].split(":")[3]))
            elif kind == "acknowledged":
                self.acknowledged[words[0]].append(words[1])
                del self.unanswered[words[0]]
            elif kind == "posted":
                self.posts.add(int(words[1].split("-")[1]))
            elif kind == "ready":
                self.unanswered.clear()
            if kind == until:
                return
        assert until is None, self.lines[-5:]

    def read(self, sql):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(sql).fetchall()

    def check_moves(self):
        for channel, revision in self.read("SELECT channel_id, revision FROM games"):
            told = self.acknowledged[channel]
            assert len(set(told)) == len(told), "a move was applied twice"
            assert max(told, default=-1) < revision, "an acknowledged move was lost"
            assert set(range(revision)) <= self.pressed[channel], "a move came from nowhere"

    async def check_games(self):
        assert self.read("PRAGMA integrity_check") == [("ok",)]
        hall = Hall(await Database.open(self.path, kinds=rulesets()), time.time)
        try:
            for channel in self.channels:
                table, sound = await hall.ledger.load(await hall.find(channel))
                saved = table.saved
                log = await history.dice_log(hall.database, saved.id)
                assert sound and len(log) == saved.counter
                assert verify(saved.secret, commitment(saved.secret), log)
                assert len(await history.events(hall.database, saved.id)) == saved.event_count
        finally:
            await hall.database.close()


async def test_after_kill_9_each_acknowledged_move_stands_once_and_every_post_arrives(tmp_path):
    venue, rng = Venue(tmp_path / "games.db"), random.Random(9)
    await venue.seat(6 + 2 * KILLS)
    cut_short = 0
    for life in range(KILLS):
        live = [row[0] for row in venue.read("SELECT channel_id FROM games WHERE status = 'live'")]
        process = venue.start(rng.sample(live, 6), life)
        venue.hear(process, until="pressing")
        await asyncio.sleep(rng.uniform(0, 0.6))
        process.kill()
        venue.hear(process)
        process.wait()
        cut_short += len(venue.unanswered)
        venue.check_moves()
    process = venue.start([], "last")
    while venue.read("SELECT 1 FROM outbox"):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    process.terminate()
    venue.hear(process)
    process.wait()
    venue.check_moves()
    await venue.check_games()
    ((made,),) = venue.read("SELECT seq FROM sqlite_sequence WHERE name = 'outbox'")
    assert venue.posts == set(range(1, made + 1))
    assert not [line for line in venue.lines if line[0] == "answered"]
    moves = sum(map(len, venue.acknowledged.values()))
    print(f"{KILLS} kills: {moves} moves acknowledged, {cut_short} cut short, {made} posts")
    assert moves


async def test_sigterm_in_mid_action_finishes_it_and_a_second_bot_is_refused(tmp_path):
    venue = Venue(tmp_path / "games.db")
    await venue.seat(6)
    process = venue.start(venue.channels, 1, delay=0.1)
    with pytest.raises(DatabaseUnusable, match="Another calthbot is using"):
        await Database.open(venue.path, kinds=rulesets())
    venue.hear(process, until="acknowledged")
    venue.hear(process, until="pressing")
    process.send_signal(signal.SIGTERM)
    venue.hear(process)
    assert process.wait() == 0 and ("said", "Stopped. Every game is saved.") in venue.lines
    stored = dict(venue.read("SELECT channel_id, revision FROM games"))
    assert all(venue.acknowledged[channel] == list(range(stored[channel])) for channel in stored)
    assert all("restarting" in line[2] for line in venue.lines if line[0] == "answered")
    assert not venue.read("SELECT 1 FROM outbox")
    await venue.check_games()
