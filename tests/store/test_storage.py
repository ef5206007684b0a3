"""Saving, loading and racing, below the Discord layer."""

import asyncio
import json
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from calthbot.app import rulesets
from calthbot.games.calth.content import library
from calthbot.games.calth.content.library import Bundle
from calthbot.games.calth.content.shelf import Shelf
from calthbot.games.calth.present.screens.posts import Occasion
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.answers import Hold, Shoot
from calthbot.games.calth.rules.deployment import suggestion
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.store.snapshots import load, save
from calthbot.games.calth.table.challenge import Challenge
from calthbot.store import games, history, outbox
from calthbot.store.database import Database, DatabaseUnusable, migrations
from calthbot.table import mail
from calthbot.table.hall import Hall, Stale
from tests.battle import position

USER = 7


@pytest.fixture
async def hall(tmp_path, monkeypatch):
    monkeypatch.setattr("calthbot.table.ledger.new_secret", lambda: bytes(32))
    database = await Database.open(tmp_path / "deep" / "games.db", kinds=rulesets())
    yield Hall(database, lambda: 0.0)
    await database.close()


async def begin(hall, channel=1, **options):
    table = await hall.invite(
        Challenge(1, channel, USER, USER, Side.ULTRAMARINES, 1, **options).invitation()
    )
    for _ in Side:
        table, _ = await hall.move(table.saved, USER, suggestion(table.view()))
    return table


async def overwrite(hall, saved, **changes):
    async with hall.database.transaction() as connection:
        await games.update(connection, replace(saved, revision=saved.revision + 1, **changes))


async def letters(hall):
    found = []
    while row := await outbox.first(hall.database, 1):
        found.append((await mail.read(hall.database, row))[2])
        await outbox.sent(hall.database, row, None)
    return found


async def in_mid_attack(hall):
    shooters = "heavy-bolter, missile-launcher, plasma-gun"
    staged = position({"G2": shooters}, {"G4": "3 boltgun", "A1": "boltgun"}, scenario=1)
    await overwrite(hall, (await begin(hall)).saved, snapshot=save(staged.play))
    table, _ = await hall.move((await hall.look(1)).saved, USER, Shoot("G2", "G4"))
    assert table.question is Question.CRITICAL
    await letters(hall)
    return table


async def test_the_database_is_private_durable_and_versioned(hall, tmp_path):
    assert (tmp_path / "deep" / "games.db").stat().st_mode & 0o077 == 0
    async with hall.database.transaction() as connection:
        settings = ("journal_mode", "synchronous", "user_version")
        values = [(await connection.ask(f"PRAGMA {name}"))[0][0] for name in settings]
    assert values == ["wal", 2, len(migrations())]


async def test_a_file_from_a_newer_release_or_another_program_is_refused_untouched(tmp_path):
    newer, other = tmp_path / "newer.db", tmp_path / "notes.txt"
    connection = sqlite3.connect(newer)
    connection.execute("PRAGMA user_version = 999")
    connection.close()
    other.write_text("These are not the games you are looking for. " * 9)
    for path, cause in ((newer, "newer calthbot"), (other, "not a database")):
        before = path.read_bytes()
        with pytest.raises(DatabaseUnusable, match=cause):
            await Database.open(path, kinds=rulesets())
        assert path.read_bytes() == before


async def test_fifty_presses_at_once_apply_one_move(hall):
    table = await begin(hall)
    await letters(hall)
    presses = (hall.move(table.saved, USER, Hold("B3")) for _ in range(50))
    results = await asyncio.gather(*presses, return_exceptions=True)
    assert sum(isinstance(result, Stale) for result in results) == 49
    assert (await hall.look(1)).view().position.units["B3"].points == 1
    assert len(await letters(hall)) == 1


async def test_a_second_process_cannot_overwrite_a_move(hall):
    table = await begin(hall)
    rival = Hall(hall.database, lambda: 0.0)
    moves = hall.move(table.saved, USER, Hold("B3")), rival.move(table.saved, USER, Hold("C2"))
    results = await asyncio.gather(*moves, return_exceptions=True)
    assert sum(isinstance(result, Stale) for result in results) == 1
    assert sum(unit.points for unit in (await hall.look(1)).view().units()) == 15


async def test_one_games_rollback_leaves_the_others_moves(hall, monkeypatch):
    tables = [await begin(hall, channel) for channel in range(1, 7)]
    add = outbox.add

    async def fail_in_odd_channels(connection, game_id, channel_id, *post):
        await add(connection, game_id, channel_id, *post)
        if channel_id % 2:
            raise OSError

    monkeypatch.setattr(outbox, "add", fail_in_odd_channels)
    await asyncio.gather(
        *(hall.move(t.saved, USER, Hold("B3")) for t in tables), return_exceptions=True
    )
    after = [await hall.look(channel) for channel in range(1, 7)]
    assert [table.view().position.units["B3"].points for table in after] == [2, 1] * 3


async def test_loading_mid_attack_needs_no_history_rolls_nothing_and_posts_nothing(hall):
    table = await in_mid_attack(hall)
    async with hall.database.transaction() as connection:
        await connection.execute("DELETE FROM events")
    loaded = await hall.look(1)
    assert (loaded.saved, loaded.play.decision) == (table.saved, table.play.decision)
    assert await letters(hall) == []


async def test_a_step_that_a_rules_fix_changed_keeps_its_dice_and_tells_the_players(hall):
    table = await in_mid_attack(hall)
    rolled = table.play.decision.faces
    snapshot = json.loads(table.saved.snapshot)
    # As if the release that saved it had rolled two dice too few, and asked one more question.
    snapshot["faces"] = snapshot["faces"][:-2]
    snapshot["answers"].append([{"is": "Yes"}, False])
    await overwrite(hall, table.saved, snapshot=json.dumps(snapshot))
    repaired = await hall.look(1)
    assert repaired.play.decision.faces[:-2] == rolled[:-2]
    assert repaired.saved.counter == table.saved.counter + 2
    assert [given.answer for given in repaired.play.record.answers] == [Shoot("G2", "G4")]
    (post,) = await letters(hall)
    assert post.occasion is Occasion.REPAIRED and isinstance(post.events[0], ev.Attacked)
    assert (await hall.look(1)).saved == repaired.saved
    logged = await history.events(hall.database, repaired.saved.id)
    assert sum(isinstance(event, ev.Attacked) for event in logged) == 1


async def test_a_game_keeps_the_content_it_began_with_stored_once(hall):
    await begin(hall, 1)
    await begin(hall, 2)
    changed = Bundle(library.scenarios()[1].text.replace('"shoot":2', '"shoot":9'))
    await begin(hall, 3, shelf=Shelf({1: changed}))
    games._bundles.clear()
    shoots = [(await hall.look(channel)).view().content.gear["boltgun"].shoot for channel in (1, 3)]
    assert shoots == [2, 9]
    assert len(await hall.database.read("SELECT hash FROM contents")) == 2


async def test_the_outbox_holds_no_secrets(hall):
    table = await begin(hall)
    stored = str([tuple(row) for row in await hall.database.read("SELECT post FROM outbox")])
    hands = [id for cards in table.play.game.position.cards.values() for id in cards.hand]
    assert len(hands) == 4
    assert not [secret for secret in (*hands, table.saved.secret.hex()) if secret in stored]


def test_a_format_one_snapshot_still_loads():
    saved = json.loads((Path(__file__).parents[1] / "recorded" / "snapshot-1.json").read_text())
    play, same = load(Bundle(saved["content"]).content, saved["snapshot"])
    assert same and play.decision.question is Question.CRITICAL
    assert play.game.position.round > 1


MID_ATTACK = json.loads((Path(__file__).parents[1] / "recorded" / "mid-attack-1.json").read_text())
"""Saved by release 02a657d, each with the defender to pick a target model."""


@pytest.mark.parametrize(
    ("name", "asks"),
    [
        ("combi-weapon", Question.TARGET_MODEL),
        ("added dice", Question.ATTACK_REROLL),
        ("partner for flames", Question.SPREAD),
        ("returning flames", Question.CRITICAL),
    ],
)
async def test_an_attack_that_the_release_saved_keeps_its_dice_and_plays_on(hall, name, asks):
    table, snapshot = await begin(hall), MID_ATTACK[name]
    assert load(table.view().content, json.dumps(snapshot))[0].decision.question is asks
    count = table.saved.event_count + snapshot["events"]
    await overwrite(hall, table.saved, snapshot=json.dumps(snapshot), event_count=count)
    table = await hall.look(1)
    repairs = [post for post in await letters(hall) if post.occasion is Occasion.REPAIRED]
    assert len(repairs) == (asks is not Question.TARGET_MODEL)
    for post in repairs:
        rolled = next(event.faces for event in post.events if isinstance(event, ev.Attacked))
        assert list(rolled) == snapshot["faces"][: len(rolled)]
    while table.question is not Question.ACTIVATE:
        table, _ = await hall.move(table.saved, USER, table.play.decision.options[0])


def test_a_step_that_comes_to_another_question_is_not_the_same():
    content = library.scenarios()[1].content
    snapshot = json.loads(save(load(content, json.dumps(MID_ATTACK["combi-weapon"]))[0]))
    assert load(content, json.dumps(snapshot))[1]
    assert not load(content, json.dumps(snapshot | {"asks": "critical"}))[1]
