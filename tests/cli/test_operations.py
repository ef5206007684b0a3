"""What a host relies on: migrations, restoring, health, logs, logins and shards."""

import asyncio
import json
import logging
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import crowd
from calthbot.app import create_bot, rulesets
from calthbot.chat import privacy
from calthbot.chat.replies import Visit
from calthbot.cli import main
from calthbot.cli.logs import Discreet
from calthbot.store import backups, erasure, vitals
from calthbot.store.database import Database, DatabaseUnusable, StorageTrouble, migrations

DAY = 24 * 3600


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(arguments))
    assert stop.value.code
    return capsys.readouterr().err


def old_database(path, version):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"{migrations()[0]}; PRAGMA user_version = {version}")


async def test_a_copy_is_taken_before_a_migration_and_at_no_other_start(tmp_path):
    old_database(tmp_path / "old.db", 1)
    for name in ("old.db", "old.db", "new.db"):
        await (await Database.open(tmp_path / name, kinds=rulesets())).close()
    (copy,) = tmp_path.glob("*-backups/*")
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)


def test_restore_takes_only_a_sound_database_of_ours_and_can_replace_a_wrecked_one(
    tmp_path, capsys
):
    games = Path(os.environ["CALTHBOT_DATABASE"])
    assert "no database" in refusal(capsys, "backup")
    games.write_text("wrecked " * 99)
    old_database(tmp_path / "newer.db", 999)
    old_database(tmp_path / "good.db", 1)
    (tmp_path / "empty.db").touch()
    (tmp_path / "torn.db").write_bytes((tmp_path / "good.db").read_bytes()[:9000])
    causes = {
        "newer.db": "newer calthbot",
        "empty.db": "not a calthbot",
        "torn.db": "malformed",
        "no.db": "not a file",
    }
    for name, cause in causes.items():
        assert cause in refusal(capsys, "restore", name) and games.read_text().startswith("wrecked")
    main(["restore", "good.db"])
    (aside,) = tmp_path.glob("games-backups/*")
    assert aside.read_text().startswith("wrecked") and games.read_bytes().startswith(b"SQLite")
    assert "is there already" in refusal(capsys, "backup", "good.db")


def test_health_wants_a_recent_sign(capsys):
    games = Path(os.environ["CALTHBOT_DATABASE"])
    assert "Not healthy" in refusal(capsys, "health")
    vitals.mark_well(games, time.time() - 100)
    assert "Not healthy" in refusal(capsys, "health")
    vitals.mark_well(games, time.time())
    main(["health"])
    assert capsys.readouterr().out == "Healthy\n"


def test_a_crash_loop_logs_in_about_a_hundred_times_a_day_and_a_steady_run_is_forgiven(tmp_path):
    now, waits = 0, []
    while now < 24 * 3600:
        waits.append(vitals.login_wait(tmp_path / "games.db", now))
        now += waits[-1] + 1
    assert waits[:5] == [0, 0, 0, 10, 20] and len(waits) < 110
    assert vitals.login_wait(tmp_path / "games.db", now + 601) == 0


def test_a_log_shows_where_an_error_was_and_no_secret():
    token, secret, card = "short-token", "ab" * 32, "overwatch"
    try:
        try:
            {}[card]
        except KeyError as error:
            raise OSError("disk full") from error
    except OSError as error:
        record = logging.makeLogRecord(
            {"msg": f"{token} {secret} /webhooks/1/{'x' * 200}", "exc_info": (OSError, error, None)}
        )
    line = Discreet(token).format(record)
    assert "KeyError" in line and "OSError: disk full" in line and "test_operations.py" in line
    assert line.count("[secret]") == 3 and "overwatch" not in line


@pytest.mark.parametrize(("setting", "count"), [("", 1), ("4", 4), ("auto", None)])
def test_shards_are_a_setting(monkeypatch, setting, count):
    monkeypatch.setenv("CALTHBOT_SHARDS", setting)
    assert create_bot().shard_count == count


async def test_a_server_left_while_the_bot_was_down_is_noticed(tmp_path):
    database = await Database.open(tmp_path / "games.db", kinds=rulesets())
    async with database.transaction() as connection:
        await connection.executemany("INSERT INTO servers VALUES (?, '{}')", [(5,), (6,)])
        await erasure.note_servers(connection, {6}, now=10)
    assert await erasure.departures(database) == {5: 10 + erasure.GRACE}
    await database.close()


async def test_no_clock_runs_and_the_bot_is_not_well_until_the_gateway_connects(tmp_path):
    discord = crowd.stand_in(tmp_path / "games.db", painters=0)
    discord.bot.expect_gateway()
    await discord.start()
    try:
        discord.bot._ready.set()
        assert not discord.bot.alarm.timer.is_on and not await discord.bot.is_well()
        await discord.bot.on_shard_connect(0)
        assert discord.bot.alarm.timer.is_on and await discord.bot.is_well()
    finally:
        await discord.stop()


@pytest.mark.parametrize("ending", ["put_away", "on_shard_disconnect"])
async def test_an_alarm_that_is_stopped_as_it_starts_stays_off(tmp_path, ending):
    discord = crowd.stand_in(tmp_path / "games.db", painters=0)
    bot = discord.bot
    bot.expect_gateway()
    await discord.start()
    try:
        async with bot.desk.hall.database.transaction() as busy:
            await busy.ask("SELECT 1")
            starting = asyncio.create_task(bot.on_shard_connect(0))
            end = bot.put_away() if ending == "put_away" else bot.on_shard_disconnect(0)
            stopping = asyncio.create_task(end)
            await asyncio.sleep(0.05)
        await asyncio.gather(starting, stopping)
        assert not bot.alarm.timer.is_on
    finally:
        await discord.stop()


async def a_database_in_use():
    games = Path(os.environ["CALTHBOT_DATABASE"])
    database = await Database.open(games, kinds=rulesets())
    async with database.transaction() as connection:
        rows = [(n, "x" * 200) for n in range(500)]
        await connection.executemany("INSERT INTO notebooks VALUES (?, ?)", rows)
    await database.close()
    return games, backups.usual_folder(games)


def scribble_on(path):
    with path.open("r+b") as file:
        file.seek(-3 * 4096, os.SEEK_END)
        file.write(b"\xff" * 4096)


async def test_damage_fails_backup_and_health_and_costs_no_good_copy_until_a_restore(capsys):
    games, folder = await a_database_in_use()
    backups.take_scheduled(games, folder, keep=1, now=DAY)
    (good,) = folder.iterdir()
    scribble_on(games)
    for day in range(2, 10):
        with pytest.raises(sqlite3.DatabaseError):
            backups.take_scheduled(games, folder, keep=1, now=day * DAY)
    vitals.mark_well(games, time.time())
    for command in ("health", "backup"):
        error = refusal(capsys, command)
        assert "not sound" in error and f"calthbot restore {good}" in error
    assert list(folder.iterdir()) == [good]
    main(["restore", str(good)])
    main(["health"])


async def test_damage_that_a_query_meets_fails_health_without_waiting_for_a_backup(capsys):
    games, _ = await a_database_in_use()
    scribble_on(games)
    database = await Database.open(games, kinds=rulesets())
    with pytest.raises(StorageTrouble):
        await database.read("SELECT * FROM notebooks")
    await database.close()
    vitals.mark_well(games, time.time())
    assert "malformed. There is no backup" in refusal(capsys, "health")


@pytest.mark.parametrize(
    "mishap",
    [
        lambda games, copy: games.unlink(),
        lambda games, copy: Path(f"{games}-wal").unlink(),
        lambda games, copy: games.write_bytes(b""),
        lambda games, copy: shutil.copy(copy, games),
        lambda games, copy: shutil.copy(copy, games.with_name("new.db")).replace(games),
    ],
    ids=["deleted", "log deleted", "emptied", "copied over", "moved over"],
)
async def test_nothing_is_saved_to_a_database_that_was_taken_away(capsys, mishap):
    games, folder = await a_database_in_use()
    database = await Database.open(games, kinds=rulesets())
    try:
        copy = backups.take(games, backups.named(folder, backups.MANUAL))
        async with database.transaction() as connection:
            await connection.execute("DELETE FROM notebooks WHERE rowid = 1")
        mishap(games, copy)
        with pytest.raises(StorageTrouble, match="deleted or replaced"):
            async with database.transaction() as connection:
                await connection.execute("DELETE FROM notebooks")
        vitals.mark_well(games, time.time())
        assert f"calthbot restore {copy}" in refusal(capsys, "health")
    finally:
        await database.close()
    main(["restore", str(copy)])
    main(["health"])
    with closing(backups.reading(games)) as restored:
        assert restored.execute("SELECT count(*) FROM notebooks").fetchone() == (500,)


async def test_a_database_deleted_just_before_the_stop_is_not_called_saved(tmp_path):
    database = await Database.open(tmp_path / "games.db", kinds=rulesets())
    (tmp_path / "games.db").unlink()
    await database.close()
    assert "deleted" in vitals.damage(tmp_path / "games.db")


async def test_a_backup_dated_ahead_takes_the_place_of_no_new_one():
    games, folder = await a_database_in_use()
    for day in (900, 901, 1, 2, 3):
        backups.take_scheduled(games, folder, keep=2, now=day * DAY)
    assert [at / DAY for at, _ in backups.listing(folder, "")] == [2, 3, 900, 901]


@pytest.mark.parametrize("state", ["empty", "missing"])
async def test_a_lost_database_with_backups_does_not_start_afresh(state, capsys):
    games, folder = await a_database_in_use()
    backups.take_scheduled(games, folder, keep=1, now=DAY)
    games.write_bytes(b"") if state == "empty" else games.unlink()
    for _ in range(2):
        with pytest.raises(DatabaseUnusable, match=f"is {state}, but it has backups.*restore"):
            await Database.open(games, kinds=rulesets())
    for command in ("backup", "health"):
        error = refusal(capsys, command)
        assert f"is {state}, but it has backups" in error and f"restore {folder}" in error
    folder.rename(folder.with_name("elsewhere"))
    await (await Database.open(games, kinds=rulesets())).close()


async def test_a_new_database_does_not_inherit_the_damage_of_a_deleted_one(tmp_path):
    vitals.mark_damage(tmp_path / "games.db", "torn")
    await (await Database.open(tmp_path / "games.db", kinds=rulesets())).close()
    assert vitals.damage(tmp_path / "games.db") is None


async def test_a_great_many_rolls_make_a_whole_file_and_are_all_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(erasure, "_ROLLS_SHOWN", 5000)
    discord = crowd.stand_in(tmp_path / "games.db", painters=0)
    await discord.start()
    try:
        for number in range(110):
            await discord.say(7, 5, "roll", dice=f"100d6 # try {number}")
        await discord.say(8, 5, "roll", dice="d6")
        visit = Visit(discord.bot.desk, 0, 5, 7)
        screen = (await privacy.show(visit)).screen
        rolls = json.loads(screen.file.data)["rolls"]
        assert "rolls (110)" in screen.text and f"your latest {len(rolls)} rolls" in screen.text
        assert rolls[0]["state"]["text"] == "100d6 # try 109"
        await privacy.forget(visit)
        left = await visit.desk.hall.database.read("SELECT owner FROM slips")
        assert [tuple(row) for row in left] == [(8,)]
    finally:
        await discord.stop()


async def test_reminders_go_out_while_one_channel_hangs(tmp_path):
    discord = crowd.stand_in(tmp_path / "games.db", painters=0)
    await discord.start()
    desk, real, reminded = discord.bot.desk, discord.bot.http.request, asyncio.Queue()

    async def request(route, **given):
        await (asyncio.Event().wait() if route.channel_id == 1 else asyncio.sleep(0))
        return await real(route, **given)

    try:
        for channel in (1, 2, 3):
            await discord.say(7, channel, "game new", scenario="1", clock=120)
            await discord.say(8, channel, "game join")
            await desk.postman.deliver(channel)
        discord.bot.http.request = request
        discord.on_post = lambda channel, _: reminded.put_nowait(channel)
        async with desk.hall.database.transaction() as connection:
            await connection.execute(
                "UPDATE timings SET due_at = game_id, state = json_set(state, '$.deadline', 1)"
            )
        discord.bot.alarm.timer.start()
        assert {await reminded.get(), await reminded.get()} == {2, 3}
    finally:
        await desk.postman.close(0)
        await discord.stop()


def doctor_says(capsys):
    """With no token, it asks Discord nothing."""
    with pytest.raises(SystemExit):
        main(["doctor"])
    return capsys.readouterr().out


@pytest.mark.parametrize("folder", ["file", "file/b", "dangling/b"])
def test_doctor_finds_a_backup_folder_that_cannot_be_made(capsys, monkeypatch, tmp_path, folder):
    (tmp_path / "file").touch()
    (tmp_path / "dangling").symlink_to("unplugged")
    monkeypatch.setenv("CALTHBOT_BACKUPS", folder)
    said = doctor_says(capsys)
    assert f"PROBLEM  The backups cannot be written in {folder}" in said
    assert f"{tmp_path / folder.split('/')[0]} is not a folder" in said


def test_doctor_writes_to_find_out_and_leaves_nothing(capsys, monkeypatch, tmp_path):
    def refuse(*_):
        raise OSError(122, "Disk quota exceeded")

    assert "there is none yet" in doctor_says(capsys)
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert "Disk quota exceeded" in doctor_says(capsys) and not list(tmp_path.iterdir())


def test_doctor_says_how_old_the_newest_backup_is(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("CALTHBOT_BACKUP_HOURS", "24")
    (folder := tmp_path / "games-backups").mkdir()
    for hours, words in (
        (-5, "dated ahead."),
        (75, "3 days old. One is overdue"),
        (5, "5 hours old.\n"),
        (0, "under an hour old.\n"),
    ):
        (copy := backups.named(folder, backups.SCHEDULED, time.time() - hours * 3600)).touch()
        assert f"{copy}, is {words}" in doctor_says(capsys)
