"""The club on Space Hulk, whose missions have different seats."""

import pytest

from calthbot.store import results
from calthbot.store.tournaments import How, Stage
from tests.chat.club import labels, text
from tests.club.server import DAY, HOUR

TOO_FEW = 3


async def play_turns(server, channel, turns):
    """Until play has passed between the teams that many times."""
    for _ in range(turns):
        table = await server.hall.look(channel)
        team = table.team_of(table.waiting)
        while (table := await server.hall.look(channel)).team_of(table.waiting) == team:
            await server.move(channel)


async def test_a_request_gives_each_a_whole_side_and_is_rated_once_it_has_begun(server):
    alice, bob = server.alice, server.bob
    await server.open()
    for number, turns in ((1, TOO_FEW), (2, TOO_FEW + 1)):
        await server.say(alice, "club request", game="space hulk")
        offers = await server.press(bob, await server.board(), f"Take up R{number}")
        await server.pick(bob, offers, "Space Hulk: First Contact")
        thread = server.channel.threads[-1]
        assert "First Contact" in thread.name and "Take turn" in labels(server.posts(thread)[-1])
        await play_turns(server, thread.id, turns)
        await server.say(bob, "game resign", thread, confirm=True)
        assert ("hardly began" in text(server.posts(thread)[-1])) == (turns == TOO_FEW)
    assert await server.ratings("hulk") == {alice.id: 1605, bob.id: 1395}
    assert not await server.ratings("calth")
    assert "Standings: Space Hulk" in text(await server.board())
    assert "Space Hulk" in text(await server.say(bob, "club profile"))


async def test_a_team_of_several_people_is_joined_from_the_board_and_rated(server):
    alice, bob, carol = server.alice, server.bob, server.carol
    await server.open()
    await server.say(alice, "game new", scenario="hulk-hive", side="marines", thread=True)
    (thread,) = server.channel.threads
    board = await server.board()
    await server.press(carol, await server.press(carol, board, "Join #1"), "Play the Marines")
    await server.press(bob, board, "Join #1")
    assert f"{alice.mention} & {carol.mention} v {bob.mention}" in text(await server.board())
    assert thread.name == "bob v carol & alice · Hive Gemn-Thios"
    async with server.database.transaction() as connection:
        await connection.execute("DELETE FROM outbox")
    with pytest.MonkeyPatch.context() as patch:
        # The mission is too large to play far here, and the test above covers what has begun.
        patch.setattr("calthbot.games.hulk.table.ruleset.RULES.turns_to_count", 0)
        await server.say(bob, "game resign", thread, confirm=True)
    assert await server.ratings("hulk") == {alice.id: 1605, carol.id: 1605, bob.id: 1395}
    (result,) = await results.of_person(server.database, server.guild.id, carol.id)
    assert result.winner == "marines" and len(result.parts) == 3
    await server.wait(HOUR)
    assert "carol & alice won" in thread.name


async def test_a_tournament_swaps_whole_sides_and_scores_a_time_out_and_a_withdrawal(server, weeks):
    await server.hold([server.alice, server.bob], scenario="the last boat", games=2, clock=DAY)
    (one, first, second), (other, *swapped) = await server.open_fixtures()
    assert swapped == [second, first]
    for fixture, marines, stealers in ((one, first, second), (other, second, first)):
        table = await server.hall.look(fixture.channel)
        assert table.people_of("marines") == [marines.id] and not table.empty_seats
        assert table.people_of("genestealers") == [stealers.id] and table.timing.deadline
    await server.wait(DAY / 2)
    await play_turns(server, other.channel, 1)
    await server.wait(DAY / 2 + HOUR)
    await server.press(first, await server.say(first, "tournament withdraw"), "Withdraw")
    await server.wait()
    season = await server.tournament()
    assert season.stage is Stage.OVER and not season.is_active
    assert [fixture.how for fixture in season.fixtures] == [How.TIME, How.FORFEIT]
    assert all(" won · Round 1." in thread.name for thread in server.channel.threads)
