"""The process dies as a round turns."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.clubhouse import HALL
from benchmarks.users import GUILD
from calthbot.club import ratings
from calthbot.store import results, tournaments
from calthbot.store.database import Database
from tests.club import victim
from tests.example import race


@pytest.fixture
def kills():
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-m", "tests.club.victim"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return int(done.stdout)


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
async def test_kill_9_at_each_step_of_a_rounds_turn_loses_and_doubles_nothing(kills, tmp_path):
    steps = victim.steps()
    killed = Counter(step[0] for step in steps[steps.index(["armed"]) + 1 :])
    assert kills == killed.total() and set(killed) == {"committing", "committed", "thread", "post"}
    database = await Database.open(tmp_path / "games.db", kinds=[race.RULES])
    try:
        season = await tournaments.find(database, 1)
        games = await database.read("SELECT id, channel_id, status FROM games")
        rated = await results.ratings(database, GUILD, "race", 1)
    finally:
        await database.close()
    assert [fixture.round for fixture in season.fixtures] == [1, 1, 2, 2]
    assert list(map(tuple, games)) == [
        (one.game, one.channel, "over" if one.round == 1 else "live") for one in season.fixtures
    ]
    winners = {season.users(fixture)[0] for fixture in season.fixtures[:2]}
    assert {one.user: (ratings.points(one.mu), one.games) for one in rated} == {
        user: (1605 if user in winners else 1395, 1) for user in victim.PLAYERS
    }
    threads = dict(step[1:] for step in steps if step[0] == "thread")
    assert list(threads) == [fixture.channel for fixture in season.fixtures]
    assert [" won · " in name for name in threads.values()] == [True, True, False, False]

    def said(channel, words):
        """Discord shows a post once, however often its nonce is sent."""
        return sum(step[:2] == ["post", channel] and words in step[3] for step in steps)

    assert said(HALL, "round 2 of 2") == 1
    for fixture in season.fixtures:
        assert said(fixture.channel, "you meet in round") == 1
        assert said(fixture.channel, "Ratings:") == (fixture.round == 1)
        assert said(fixture.channel, "to move") >= 1
    print(f"{kills} kills: {dict(killed)}")
