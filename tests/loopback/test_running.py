"""`calthbot run` as its own process, meeting the faults that SimCord cannot show."""

import os
import resource
import signal
import sys
import time
from pathlib import Path

import pytest

from calthbot.store import vitals
from tests.loopback.conftest import BOB, CHANNEL, Player
from tests.loopback.server import HANG, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds workers in /proc")

SYNC, POST = "PUT /applications/*/commands", f"POST /channels/{CHANNEL}/messages"


def is_well():
    return vitals.is_well(Path(os.environ["CALTHBOT_DATABASE"]), time.time())


def installs(discord):
    return {c["name"] for c in discord.commands if 1 in c["integration_types"]}


async def test_scenario_one_against_the_computer_to_its_end(discord, host):
    await host.run()
    alice = Player(discord)
    await alice.begin()
    while not alice.has_finished:
        await alice.turn()
    await until(is_well)
    host.bot.terminate()
    assert await host.bot.wait() == 0 and not is_well()
    assert "WARNING" not in host.said and "ERROR" not in host.said
    assert "Round 2" in "".join(post.text for post in alice.posts) and installs(discord) == set()


async def test_commands_that_discord_refuses_end_the_process_with_one_line(discord, host):
    discord.fail(SYNC, 400, 50035)
    status, said = await host.finish("run")
    assert status == 78 and said.count("\n") == 1 and "refused the slash commands" in said


async def test_a_token_reset_in_mid_play_ends_the_process_and_its_workers(discord, host):
    await host.run()
    await Player(discord).begin()
    workers = host.workers(meek=True) + host.workers(meek=False)
    await discord.drop(4004)
    assert await host.bot.wait() == 78 and "refused DISCORD_TOKEN" in host.said
    await until(lambda: not any(Path(f"/proc/{pid}/cwd").exists() for pid in workers))


async def test_it_outlasts_a_failed_sync_and_every_way_of_losing_the_gateway(discord, host):
    discord.application["integration_types_config"] = {"0": {}, "1": {}}
    discord.fail(SYNC, 503)
    await host.run()
    assert len(discord.seen(SYNC)) == 2 and "roll" in installs(discord)
    alice = Player(discord)
    await alice.begin()
    for troubles in (["no session"], ["refuse", "no hello"]):
        discord.sockets = troubles
        await discord.drop()
        await host.connected()
        await alice.turn()
    assert discord.sessions == ["identified", "resumed", "identified"]
    await until(lambda: host.said.endswith("Discord is back\n"))
    lost, _ = host.said.split("client_id")[1].splitlines()[1:]
    assert "Discord cannot be reached" in lost and "503" in lost


async def test_workers_that_die_freeze_or_run_out_of_memory_are_replaced(discord, host):
    def starve(pid):
        used = int(Path(f"/proc/{pid}/statm").read_text().split()[0])
        resource.prlimit(pid, resource.RLIMIT_AS, (used, used))

    await host.run()
    alice = Player(discord)
    await alice.begin()
    for harm in (signal.SIGKILL, signal.SIGSTOP):
        await host.painters_idle()
        before = host.workers(meek=True) + host.workers(meek=False)
        for pid in before:
            os.kill(pid, harm)
        await alice.turn()
        assert host.workers(meek=True) and host.workers(meek=False)
        assert not {*host.workers(meek=True), *host.workers(meek=False)} & set(before)
    await host.painters_idle()
    for pid in host.workers(meek=True) + host.workers(meek=False):
        starve(pid)
    await alice.turn()
    assert "drawn without" not in host.said and "as a recruit" not in host.said


async def test_sigterm_to_every_process_costs_no_board(discord, host):
    await host.run()
    alice = Player(discord)
    await alice.begin()
    seen, (painter,) = len(alice.posts), host.workers(meek=False)
    os.kill(painter, signal.SIGSTOP)
    held = await alice.say(
        "hold", unit=(await discord.suggest(alice.user, CHANNEL, "hold", "unit"))[0]
    )
    os.killpg(host.bot.pid, signal.SIGTERM)
    os.kill(painter, signal.SIGCONT)
    assert await host.bot.wait() == 0 and held.text.startswith("✅")
    assert "Holds" in alice.posts[seen].text and alice.posts[seen].files
    assert "WARNING" not in host.said and "ERROR" not in host.said
    discord.socket = None
    await host.run()
    await alice.wait(seen)
    await alice.turn()


async def test_a_hanging_post_holds_up_nobody_and_is_sent_again(discord, host):
    await host.run()
    alice, bob = Player(discord), Player(discord, BOB, CHANNEL + 1, game=2)
    await alice.begin()
    await bob.begin()
    seen = len(alice.posts)
    discord.fail(POST, HANG)
    await alice.act()
    for _ in range(5):
        assert not (await alice.say("board")).text.startswith("⏳")
    assert "2d6" in (await alice.say("roll", dice="2d6")).text
    await bob.turn()
    await until(lambda: "was not sent" in host.said)
    await alice.say("board")
    await alice.wait(seen)
    await alice.turn()


async def test_what_discord_refuses_is_said_in_plain_text(discord, host):
    await host.run()
    alice = Player(discord)
    await alice.begin()
    discord.fail("PATCH /webhooks/*", 413, 40005)
    board = await alice.say("board")
    assert "would not take the picture" in board.text and board.buttons[0]["label"] == "Take turn"
    discord.fail("PATCH /webhooks/*", 400, 200000)
    assert "would not show my reply" in (await alice.say("roll", dice="2d6")).text
    seen = len(alice.posts)
    discord.fail(POST, 400, 200000)
    await alice.act()
    await until(lambda: len(alice.posts) > seen)
    assert "could not be shown" in alice.posts[seen].text
    await alice.turn()
