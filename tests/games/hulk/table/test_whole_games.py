"""Each mission to its end, through the real bot on SimCord."""

import json
import re

import pytest

from calthbot.core.people import SEATS
from calthbot.games.hulk.rules import events as ev
from calthbot.games.hulk.table.ruleset import RULES
from calthbot.store import history
from calthbot.table import archive
from tests.chat.club import Phone, buttons, labels, text
from tests.games.hulk.table.playing import awaited, take_turn

DAY = 24 * 3600
DANGER = 4


async def verified(club):
    export = club.download(await club.say(club.carol, "game export"))
    found = archive.check(export, [RULES])
    assert found.results == (await club.table()).saved.counter
    return json.loads(export)


async def test_the_first_mission_is_played_against_the_computer_and_drawn(club):
    alice = club.alice
    await club.say(alice, "game new", scenario="hulk-1", computer="recruit")
    await take_turn(club, alice, between=club.restart)
    while await awaited(club, alice):
        last = await take_turn(club, alice)
        assert all(button["style"] != DANGER for button in buttons(last))
    table = await club.table()
    assert table.is_over and table.saved.result in ("marines", "genestealers")
    assert "🏁" in text(club.post) and "Losses" in text(club.post)
    assert club.image(club.post).startswith(b"\x89PNG")
    assert len(club.posts()) <= table.seen().turn + 3
    assert club.image(await club.press(club.bob, club.post, "Replay")).startswith(b"GIF")
    assert "Turn 1: the Genestealers" in text(await club.say(club.bob, "log", page=1))
    await verified(club)


@pytest.mark.parametrize("mission", ["hulk-2", "hulk-3", "hulk-chaos"])
async def test_two_people_play_a_mission_and_wait_only_when_the_turn_changes_sides(
    club, quickly, mission
):
    people, sittings = (club.alice, club.bob), 0
    await club.say(club.alice, "game new", scenario=mission, opponent=club.bob)
    await club.say(club.bob, "game join")
    while who := await awaited(club, *people):
        assert who is people[sittings % 2]
        posts = len(club.posts())
        await take_turn(club, who, between=club.restart if sittings in (2, 3) else None)
        assert len(club.posts()) - posts <= (2 if sittings in (2, 3) else 1)
        sittings += 1
        assert club.pinged() == [people[sittings % 2].id]
        await club.env.advance_time(3600)
    table = await club.table()
    assert table.is_over and 4 < sittings <= 2 * table.seen().turn
    assert RULES.telling(table.saved.bundle, table.post("action"), False).verdict in text(club.post)
    await verified(club)


async def test_four_people_and_the_computer_play_the_hive_over_weeks(club, quickly):
    alice, bob, carol, dave = club.alice, club.bob, club.carol, club.moderator()
    marines = (alice, bob, carol)
    await club.say(alice, "game new", scenario="hulk-hive")
    await Phone(club, bob).pick(club.post, "Lower 1", "Lower 2")
    await Phone(club, carol).pick(club.post, "Lower 3")
    await Phone(club, dave).pick(club.post, "Cult")
    await club.press(alice, await club.press(alice, club.post, "Start"), "Start with recruits")
    assert list((await club.table()).saved.players.values()).count(SEATS["recruit"]) == 2

    began, sittings, seen = (await club.table()).clock(), 0, []
    while who := await awaited(club, dave, *marines[sittings % 3 :], *marines):
        last = await take_turn(club, who, between=club.restart if sittings in (2, 9) else None)
        seen += [text(last)] if who is not dave else []
        sittings += 1
        if who is dave and (table := await club.table()).is_live and table.seen().turn == 3:
            await _check_secrets(club, table)
        await club.env.advance_time(DAY * (who is dave) + DAY // 4)
    table = await club.table()
    assert table.is_over and table.clock() - began > 14 * DAY
    # Only the Cult's own panel says what a blip holds.
    told = "\n".join([*seen, *map(text, club.posts())])
    assert "Still to act: <@" in told and "(computer)" in told
    assert "is seen" in told and not re.search(r"Blip \d+ holds|Your blips", told)
    await verified(club)


async def _check_secrets(club, table):
    blips = [piece for piece in table.play.game.position.pieces.values() if piece.is_blip]
    drawn = [e for e in await history.events(club.hall.database, table.saved.id) if _is_draw(e)]
    assert blips and all(event.holds != "?" for event in drawn)
    export = club.download(await club.say(club.alice, "game export")).decode()
    assert set(re.findall(r'"holds": ?"([^"]*)"', export)) >= {"?"}
    assert all(
        (event["holds"], event["dice"]) == ("?", [])
        for event in _tagged(json.loads(export), "BlipDrawn")
    )
    position = json.loads(export)["position"]
    assert {position["pieces"][blip.id]["holds"] for blip in blips} == {"?"}
    assert set(position["stack"]) <= {"?"}
    assert not any(command["drawn"] for command in position["commands"].values())
    assert "Take turn" in labels(await club.say(club.alice, "board"))


def _is_draw(event):
    return isinstance(event, ev.BlipDrawn)


def _tagged(data, name):
    if isinstance(data, dict):
        yield from [data] * (data.get("is") == name)
    for inner in data.values() if isinstance(data, dict) else data * isinstance(data, list):
        yield from _tagged(inner, name) if isinstance(inner, dict | list) else ()
