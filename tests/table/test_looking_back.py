"""Recaps, earlier games and records, below Discord."""

from calthbot.core.people import SEATS
from calthbot.games.calth.present.screens.chronicle import recap_text
from calthbot.games.calth.rules.answers import Hold
from calthbot.games.calth.rules.deployment import suggestion
from calthbot.games.calth.table.challenge import Challenge
from calthbot.present.lists import records_text
from calthbot.store import erasure, history, listings
from calthbot.table import archive, endings
from calthbot.table.consent import Kind
from tests.battle import UM, WB, position
from tests.evening import ALICE, BOB, CAROL, CHANNEL, GUILD, HOUR, apart


async def test_one_persons_record_speaks_of_them_and_counts_games_with_former_players(evening):
    async def record(player):
        return records_text(await listings.scores(evening.hall.database, GUILD, player), player)

    await evening.stage(apart())
    await evening.hall.resign(CHANNEL, 1, BOB)
    assert (await record(CAROL)).startswith(f"<@{CAROL}> has not finished a game")
    async with evening.hall.database.transaction() as connection:
        await erasure.forget_person(connection, BOB)
    assert "Against a former player: **1 won**" in await record(ALICE)
    assert "former" not in await record(None)


async def recap(evening, user):
    table = await evening.table()
    entries, _ = await archive.recap_entries(evening.hall.database, table, user, unread=True)
    async with evening.hall.database.transaction() as connection:
        await history.note_recap(connection, table.saved, user)
    return recap_text(table.view(), entries)


async def test_a_recap_goes_on_from_the_last_and_repeats_only_what_was_undone(evening):
    await evening.stage(apart())
    await evening.move(BOB, Hold("A1"))
    assert "**A1** Holds" in await recap(evening, ALICE)
    await evening.restart()
    assert await recap(evening, ALICE) == ""
    await evening.propose(BOB, Kind.UNDO)
    await evening.move(BOB, Hold("B2"))
    undone, undo, moved = (await recap(evening, ALICE)).splitlines()
    assert undone == "-# ~~🔻 **A1** Holds.~~" and "take back" in undo and "**B2** Holds" in moved
    assert await recap(evening, CAROL) == await recap(evening, CAROL) != ""


async def test_a_default_played_on_time_is_told_as_that(evening):
    await evening.stage(apart(), turn_seconds=HOUR)
    await evening.wait(2 * HOUR)
    await endings.claim(evening.hall, CHANNEL, 1, ALICE, win=False)
    cause, move, *_ = (await recap(evening, BOB)).splitlines()
    assert "The Word Bearers ran out of time, so the default was played" in cause
    assert "**A1** Holds" in move


def test_a_recap_totals_the_losses_that_stand():
    game = position({"B2": "3 boltgun"}, {"E2": "3 boltgun"})
    game.shoot("B2", "E2", "hit hit hit hit blank shield | shield blank | blank blank")
    for undone, lost in ((False, 1), (True, 0)):
        told = recap_text(game.game.view_for(None), [(e, undone) for e in game.game.events])
        assert told.endswith(f"🔵 Ultramarines 0 (0 in all) · 🔻 Word Bearers {lost} (1 in all)")


async def test_neither_a_withdrawn_challenge_nor_the_computers_set_up_hides_the_last_game(evening):
    hall, computer = evening.hall, SEATS["recruit"]
    await evening.stage(apart())
    await hall.resign(CHANNEL, 1, BOB)
    await evening.challenge()
    await hall.withdraw(CHANNEL, None, BOB)
    new = await hall.invite(Challenge(GUILD, CHANNEL, ALICE, computer, UM, 1).invitation())
    await evening.move(computer, suggestion(new.view(WB)))
    table, is_earlier = await hall.look_back(CHANNEL)
    assert table.saved.id == 1 and is_earlier
