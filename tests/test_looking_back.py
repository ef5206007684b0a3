"""Recaps, earlier games and records, below Discord."""

from calthbot.present.lists import records_text
from calthbot.store import erasure, listings
from tests.evening import ALICE, BOB, CAROL, CHANNEL, GUILD, apart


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
