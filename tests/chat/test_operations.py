"""Backups, /privacy and leaving a server."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from calthbot.app import create_bot
from calthbot.cli import main
from tests.chat.club import Phone, text
from tests.games.calth.commands.test_packs import add
from tests.packs import FIVE_LINES

DAY = 24 * 3600


def stored():
    with closing(sqlite3.connect(os.environ["CALTHBOT_DATABASE"])) as connection:
        return "\n".join(line for line in connection.iterdump() if line.startswith("INSERT"))


async def test_backups_are_taken_in_play_kept_to_a_number_and_restored(club, monkeypatch, capsys):
    await club.say(club.bob, "reminders", nudge=0)
    await club.start()
    monkeypatch.setenv("CALTHBOT_BACKUP_HOURS", "24")
    monkeypatch.setenv("CALTHBOT_BACKUP_KEEP", "2")
    await club.restart()
    main(["backup"])
    await club.env.advance_time(3.5 * DAY)
    await club.restart()
    copies = sorted(Path("games-backups").glob("*-scheduled.db"))  # noqa: ASYNC240
    assert [copy.name[:8] for copy in copies] == ["20260103", "20260104"]
    assert copies[0].stat().st_mode & 0o077 == 0
    manual = capsys.readouterr().out.split()[-1]
    panel = await club.walk(club.bob, "B3")
    position = (await club.table()).play.game.position
    await club.say(club.bob, "hold", unit="A3")
    with pytest.raises(SystemExit):
        main(["restore", str(copies[-1])])
    assert "Stop it first" in capsys.readouterr().err
    for backup in (copies[-1], manual):
        await club.env.bot.put_away()
        main(["restore", str(backup)])
        assert "-before-restore" in capsys.readouterr().out
        await club.env.restart_bot(create_bot())
        assert (await club.table()).play.game.position == position
    assert "moved on" in text(await club.press(club.bob, panel, "Hold"))
    assert "✅" in text(await club.say(club.bob, "hold", unit="B3"))


async def test_privacy_shows_what_is_kept_and_then_leaves_no_trace_of_the_person(club):
    await club.start()
    await club.say(club.bob, "game resign", confirm=True)
    await club.start(clock=DAY)
    await club.say(club.bob, "game pause")
    await club.say(club.bob, "reminders", zone="Paris", digest="8:00")
    phone = Phone(club, club.bob)
    await phone.say("roll", dice="2d6 # secret plans")
    await phone.say("attack", attacker="boltgun", defender="veteran")
    await phone.say("heresy new", opponent=club.alice)
    await phone.say("heresy end", confirm=True)
    await club.bob.user.slash("pack add", file=("mine.toml", FIVE_LINES.encode()))
    await club.bob.user.slash("game new", computer="recruit", side="word-bearers")
    shown = await club.say(club.bob, "privacy")
    kept = json.loads(club.download(shown))
    assert [len(rows) for rows in kept.values()] == [1, 3, 0, 1, 2, 0, 1, 1]
    assert "games (3)" in text(shown)
    await club.press(club.bob, await club.press(club.bob, shown, "Delete my data"), "Delete it all")
    assert "No result" in text(club.post)
    for trace in (club.bob.id, club.bob.user.dm_channel.id, "secret plans", "Paris", "Our box"):
        assert str(trace) not in stored()
    await club.restart()
    assert "Nothing. I never" in text(await club.say(club.bob, "privacy"))
    record = text(await club.say(club.alice, "records"))
    assert f"<@{club.alice.id}>: **1 won**" in record and "2." not in record
    assert "has left" in text(await club.say(club.alice, "game rematch"))


async def test_a_servers_data_goes_a_month_after_the_bot_leaves_unless_it_is_back(club):
    await club.say(club.bob, "reminders", nudge=0)
    await add(club, FIVE_LINES)
    await club.start()
    await Phone(club, club.bob).say("hulk new")
    await club.say(club.moderator(), "setup", threads=True)
    bot, guild = club.env.bot, club.env.bot.get_guild(club.guild.id)

    async def hear(*event):
        with club.env._bot_scope():
            bot.dispatch(*event)
        await club.env.settle()

    await hear("ready")
    for event in ("guild_remove", "guild_join", "guild_remove"):
        await hear(event, guild)
        await club.env.advance_time(20 * DAY)
        assert (await club.table()).is_live
    await club.env.advance_time(11 * DAY)
    for trace in (club.guild.id, club.channel.id, "Our box", "Veridia"):
        assert str(trace) not in stored()


async def test_privacy_closes_a_companions_game_too(club):
    await Phone(club, club.bob).say("heresy new", opponent=club.alice)
    asked = await club.press(club.bob, await club.say(club.bob, "privacy"), "Delete my data")
    kept = await club.press(club.bob, asked, "Keep it")
    assert "companion games (1)" in text(kept)
    await club.press(club.bob, await club.press(club.bob, kept, "Delete my"), "Delete it all")
    assert [tuple(r) for r in await club.hall.database.read("SELECT live FROM sittings")] == [(0,)]
