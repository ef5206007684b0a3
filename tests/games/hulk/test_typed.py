"""Space Hulk by `/do` alone, through the real bot on SimCord."""

import pytest

from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.rules import events as ev
from calthbot.store import history
from tests.chat.club import text


@pytest.fixture
async def begun(club, monkeypatch):
    monkeypatch.setattr("calthbot.chat.easel.png", lambda picture: repr(picture).encode())
    await club.say(club.alice, "game new", scenario="hulk-1", opponent=club.bob)
    await club.say(club.bob, "game join")


async def test_two_people_type_the_first_mission_to_its_end(club, begun):
    async def give(who, start):
        """The first suggestion that begins so, if there is one."""
        found = await club.suggest(who, "do", "orders", start)
        if order := next((one for one in found if one.startswith(start)), None):
            assert text(await club.say(who, "do", orders=order)).startswith("✅"), order

    turns = {club.alice: ("all advance", "end"), club.bob: ("place", "charge", "gather", "end")}
    for sitting in range(40):
        who = (club.alice, club.bob)[sitting % 2]
        for start in turns[who]:
            if (await club.table()).is_turn_of(who.id):
                await give(who, start)
        if sitting == 1:
            await club.restart()
        if (table := await club.table()).is_over:
            break
    assert table.saved.result in ("marines", "genestealers") and "🏁" in text(club.post)
    events = await history.events(club.hall.database, table.saved.id)
    assert {event.who.is_marine for event in events if isinstance(event, ev.Moved)} == {True, False}


async def test_what_is_not_a_move_changes_nothing_that_others_can_see(club, begun):
    before, posts = (await club.table()).saved, len(club.posts())
    for who, line, answer in (
        (club.alice, "1 guard; 2 guard; 99 guard", "None of the line was played"),
        (club.alice, "1 dance", "`dance` is not an order"),
        (club.bob, "end", "not your turn"),
        (club.bob, "Help", "`blip 3 convert`"),
        (club.alice, "Never clear jams, keep 2 CP.", "Leave jams"),
    ):
        assert answer in text(await club.say(who, "do", orders=line))
    table = await club.table()
    assert (table.saved.snapshot, table.saved.revision) == (before.snapshot, before.revision)
    assert len(club.posts()) == posts
    assert table.habits["marines"] == StandingOrders(clear_jams=False, keep=2)
