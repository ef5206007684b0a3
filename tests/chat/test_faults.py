"""Races, storage that fails, overload and forged buttons, on the stand-in transport."""

import asyncio
import logging
import random
import sqlite3
from contextlib import closing

import pytest

from benchmarks import crowd
from benchmarks.users import GUILD
from calthbot.chat import gate
from calthbot.chat.easel import Easel
from calthbot.core.pictures import png
from calthbot.core.screen import Attachment, Screen
from calthbot.games.calth.content import library
from calthbot.games.calth.present.screens.decks import deck_screen
from calthbot.games.calth.present.screens.scene import board_scene
from calthbot.games.calth.rules import orders
from calthbot.store import outbox
from calthbot.store.database import StorageTrouble
from tests.limits import walk

START = crowd.openings(library.scenarios()[1], 0, rounds=1)[0]


@pytest.fixture
async def discord(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("calthbot.store.database.PATIENCE", 0.05)
    stand_in = crowd.stand_in(tmp_path / "games.db")
    await stand_in.start()
    stand_in.database, stand_in.errors = stand_in.bot.desk.hall.database, 0
    stand_in.places = await crowd.seat(stand_in.database, [START] * 3)
    yield stand_in
    await stand_in.stop()
    logged = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(logged) <= stand_in.errors, logged


async def hold_button(discord, place):
    table = await discord.bot.desk.hall.look(place.channel)
    unit = orders.ready_units(table.view(), table.waiting)[0]
    return (
        place.players[table.waiting],
        place.channel,
        f"calth:b:{place.id}:{table.saved.revision}:do hold {unit.hex}",
    )


async def settled(discord, *interactions):
    before = asyncio.all_tasks()
    replies = await asyncio.gather(*interactions)
    await asyncio.gather(*(asyncio.all_tasks() - before))
    return replies


async def hold(discord, place):
    return (await settled(discord, discord.press(*await hold_button(discord, place))))[0].text


async def revisions(discord):
    return [row[0] for row in await discord.database.read("SELECT revision FROM games")]


def dump(discord):
    with closing(sqlite3.connect(discord.bot.settings.database)) as connection:
        return [line for line in connection.iterdump() if "heartbeat" not in line]


@pytest.mark.parametrize("gated", [True, False])
async def test_fifty_presses_of_one_button_make_one_move(discord, monkeypatch, gated):
    if not gated:
        monkeypatch.setattr(discord.bot.desk.gate, "refusal", lambda *_: None)
    button = await hold_button(discord, discord.places[0])
    replies = await settled(discord, *(discord.press(*button) for _ in range(50)))
    marks = [reply.text[0] for reply in replies]
    assert marks.count("✅") == 1 and marks.count("⏳") == (46 if gated else 0)
    assert await revisions(discord) == [1, 0, 0] and discord.posts == 1


async def test_overload_is_answered_at_once_and_changes_nothing(discord, monkeypatch):
    monkeypatch.setattr(gate, "MOST_AT_ONCE", 2)
    buttons = [await hold_button(discord, place) for place in discord.places]
    replies = await settled(discord, *(discord.press(*button) for button in buttons))
    assert replies[2].text == gate.BUSY and await revisions(discord) == [1, 1, 0]
    assert (await hold(discord, discord.places[2])).startswith("✅")


def test_one_person_has_an_allowance_that_is_not_anothers():
    door = gate.Gate(10)
    assert [door.refusal(1) for _ in range(32)] == [None] * 30 + [gate.TOO_FAST] * 2
    assert door.refusal(2) is None


async def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(discord):
    place = discord.places[0]
    async with discord.database.transaction() as connection:
        await connection.ask("PRAGMA max_page_count = 1")
    made = 0
    while (reply := await hold(discord, place)).startswith("✅"):
        made += 1
    assert "cannot save anything" in reply and (await revisions(discord))[0] == made
    assert "to act" in (await discord.say(place.to_act, place.channel, "board")).text
    async with discord.database.transaction() as connection:
        await connection.ask("PRAGMA max_page_count = 1000000")
    assert (await hold(discord, place)).startswith("✅")
    assert (await revisions(discord))[0] == discord.posts == made + 1


async def test_a_locked_database_refuses_the_move_and_can_still_be_looked_at(discord):
    place = discord.places[0]
    with closing(sqlite3.connect(discord.bot.settings.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "cannot save anything" in await hold(discord, place)
        assert "to act" in (await discord.say(place.to_act, place.channel, "board")).text
        assert discord.database.has_failed
    assert (await hold(discord, place)).startswith("✅")
    assert await revisions(discord) == [1, 0, 0]


async def test_a_post_that_cannot_be_marked_as_sent_is_not_sent_again(discord, monkeypatch):
    async def full(*_):
        raise StorageTrouble("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(outbox, "sent", full)
        assert (await hold(discord, discord.places[0])).startswith("✅")
    await discord.bot.desk.postman.deliver(discord.places[0].channel)
    assert discord.posts == 1 and not await discord.database.read("SELECT 1 FROM outbox")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET snapshot = 'x' WHERE id = 1",
        "REPLACE INTO seats VALUES (1, 'ultramarines', 1, '{')",
        "REPLACE INTO timings VALUES (1, 5, 60, 0, '{')",
        "INSERT INTO contents VALUES ('bad', '{'); UPDATE games SET content = 'bad' WHERE id = 1",
    ],
)
async def test_one_unreadable_game_leaves_the_others_alone_and_can_be_closed(discord, damage):
    broken, sound, _ = discord.places
    discord.errors = 3
    async with discord.database.transaction() as connection:
        for statement in damage.split(";"):
            await connection.execute(statement)
    keeper = discord.bot.desk.timekeeper
    await keeper.open()
    for due in await keeper.due():
        await keeper.call(*due)
    assert not await keeper.due()
    assert "cannot be read" in (await discord.say(broken.to_act, broken.channel, "board")).text
    assert "#1" in (await discord.say(broken.to_act, broken.channel, "games")).text
    assert (await hold(discord, sound)).startswith("✅")
    assert (
        "closed"
        in (await discord.say(broken.to_act, broken.channel, "game close", confirm=True)).text
    )
    assert "✅" in (await discord.say(broken.to_act, broken.channel, "game new")).text


ROUTES = [
    *("turn", "hand", "board", "recap", "log", "log 2", "join", "decline", "resign", "abandon"),
    *("undo", "close", "rematch", "claim win", "claim order", "agree 1", "refuse 1", "tutorial"),
    *("do hold B3", "do hold B6", "plan", "plan clear", "plan run", "plan stance all fire"),
    *("orders theirs all ask", "arm overwatch first", "ward on", "computer recruit", "unit B3"),
    *("arming overwatch", "slip again", "aide hulk undo", "page 1 hand", "page x", ""),
]


async def test_a_forged_button_cannot_act_for_another_player_or_in_another_server(discord):
    place, other, _ = discord.places
    await discord.say(place.to_act, place.channel, "game draw")
    await settled(discord, discord.say(place.to_act, place.channel, "board"))
    game = (await discord.bot.desk.hall.look(place.channel)).play.game
    cards = [card.name for side in place.players for card in game.hand(side)]
    decks = [deck_screen(game.view_for(None), side).text for side in place.players]
    before = dump(discord)
    for route in ROUTES:
        button = f"calth:b:{place.id}:0:{route}"
        stranger, elsewhere, abroad = await settled(
            discord,
            discord.press(other.to_act, place.channel, button),
            discord.press(other.to_act, other.channel, button),
            discord.press(place.to_act, 77, button, guild=GUILD + 1),
        )
        seen = [part for part in walk(stranger.components) if part["type"] not in (1, 17)]
        seen = [part for part in seen if part.get("content", "").partition("\n")[2] not in decks]
        assert not [name for name in cards if name in str(seen)], route
        assert elsewhere.text.startswith("🚫") and abroad.text.startswith("🚫"), route
    assert dump(discord) == before
    waiting = place.players[START.to_act.enemy]
    assert (
        "not your turn"
        in (await discord.press(waiting, *(await hold_button(discord, place))[1:])).text
    )


async def test_a_replayed_button_does_nothing_even_when_the_position_comes_round_again(discord):
    button = await hold_button(discord, discord.places[0])
    await settled(discord, discord.press(*button))
    assert "Taken back" in (await discord.say(*button[:2], "undo")).text
    assert "moved on" in (await discord.press(*button)).text and (await revisions(discord))[0] == 2


async def test_no_garbled_route_breaks_anything(discord):
    rng, place = random.Random(4), discord.places[0]
    words = [*{word for route in ROUTES for word in route.split()} - {"resign", "abandon"}]
    words = [
        *sorted(words),
        "act",
        "shoot",
        "step",
        "add",
        "0",
        "-1",
        "²",
        "9" * 30,
        "x+1",
        "each",
        "goal",
        "spread",
        "zz",
    ]
    for _ in range(300):
        route = " ".join(
            [
                rng.choice(ROUTES).replace("resign", "do").replace("abandon", "do"),
                *rng.choices(words, k=rng.randint(0, 3)),
            ]
        )
        revision = (await revisions(discord))[0]
        (reply,) = await settled(
            discord, discord.press(place.to_act, place.channel, f"calth:b:1:{revision}:{route}")
        )
        assert "went wrong" not in reply.text, route


async def test_a_painter_in_its_own_process_draws_the_same_picture(discord):
    scene = board_scene((await discord.bot.desk.hall.look(discord.places[0].channel)).view(), None)
    easel = Easel(1)
    try:
        assert await easel.draw(scene) == png(scene)
    finally:
        await easel.close()


async def test_an_upload_is_freed_as_soon_as_it_has_been_sent(discord):
    screen = Screen("", file=Attachment("log.txt", b"x"))
    (file,) = await discord.bot.desk.postman.easel.files_for(screen)
    assert file.fp.read() == b"x"
    file.close()
    assert file.fp.closed
