"""Each error that Discord is known to give, wherever it can give it."""

import pytest

from calthbot.core.refusals import Refused
from calthbot.store import erasure, games
from calthbot.store.database import StorageTrouble
from calthbot.table import seating
from tests.chat.club import text

POSTING = [
    *((404, code) for code in (10003, 10004, 10008)),
    *((403, code) for code in (50001, 50013, 50007, 50278, 160005)),
    *((400, code) for code in (50083, 160006, 200000, 30046)),
    *((status, 0) for status in (401, 413, 429, 500, 503)),
]
REPLYING = [(404, 10062), (400, 40060), (404, 10015), (401, 50027)]


async def moves(club):
    return (await club.table()).saved.revision


async def hold(club, player):
    await club.env.advance_time(5)
    unit = (await club.suggest(player, "hold", "unit"))[0]
    return unit, await player.slash(club.channel, "hold", unit=unit)


async def test_whatever_a_post_fails_with_the_move_stands_once_and_the_game_goes_on(club):
    await club.start()
    for status, code in POSTING:
        player, before, posts = club.to_act(), await moves(club), len(club.posts())
        club.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
        _, result = await hold(club, player)
        assert "✅" in text(result.response), code
        await club.say(club.carol, "board")
        assert await moves(club) == before + 1 and len(club.posts()) == posts + 1, code
        if "could not be shown" in text(club.post):
            await club.say(player, "game resume")


async def test_an_earlier_post_that_cannot_be_tidied_holds_nothing_up(club):
    await club.start()
    for status, code in ((404, 10008), (400, 30046), (403, 50013), (400, 50083)):
        club.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
        unit, _ = await hold(club, club.to_act())
        assert f"**{unit}** Holds" in text(club.post)


async def test_a_lost_reply_loses_no_move_and_a_lost_acknowledgement_makes_none(club):
    await club.start()
    for status, code in REPLYING:
        player, before = club.to_act(), await moves(club)
        club.env.inject_error("POST", "/interactions/*/callback", status=status, code=code)
        await player.slash(club.channel, "hold", unit="B3")
        assert await moves(club) == before
        club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
        unit, _ = await hold(club, player)
        assert await moves(club) == before + 1 and f"**{unit}** Holds" in text(club.post)


async def damage(club, sql):
    async with club.hall.database.transaction() as connection:
        await connection.execute(sql)


async def test_an_old_close_button_for_an_unreadable_game_leaves_the_next_alone(club):
    await club.start()
    await damage(club, "UPDATE games SET snapshot = '{}'")
    first, second = [await club.say(club.alice, "game close") for _ in range(2)]
    await club.press(club.alice, first, "Close the game")
    await club.start()
    club.errors_expected = 2
    assert "closed already" in text(await club.press(club.alice, second, "Close the game"))
    assert (await club.table()).is_live


async def test_a_game_whose_history_is_unreadable_can_be_closed(club):
    await club.start()
    await damage(club, "UPDATE events SET event = '{' WHERE number = 0")
    club.errors_expected = 1
    assert "is closed" in text(await club.say(club.moderator(), "game close", confirm=True))


async def test_one_unreadable_clock_does_not_hide_a_persons_other_games(club):
    await club.start()
    await damage(club, """UPDATE timings SET state = '{"pace":"x"}'""")
    club.channel = club.guild.create_text_channel("other")
    await club.start()
    assert "#2" in text(await club.say(club.alice, "games"))


async def test_the_computer_tries_again_when_its_move_could_not_be_saved(club, monkeypatch):
    await club.say(club.alice, "game new", computer="recruit")
    await club.say(club.alice, "deploy")
    real, troubles = club.hall.move, [StorageTrouble("database is locked")]

    async def move(seen, user, answer, **more):
        if user < 0 and troubles:
            raise troubles.pop()
        return await real(seen, user, answer, **more)

    monkeypatch.setattr(club.hall, "move", move)
    await club.say(club.alice, "hold", unit=(await club.suggest(club.alice, "hold", "unit"))[0])
    assert (await club.table()).waiting == "word-bearers"
    await club.env.advance_time(40)
    assert (await club.table()).waiting == "ultramarines"


@pytest.mark.parametrize("meanwhile", ["deleted", "moved"])
async def test_a_game_that_goes_while_the_computer_thinks_is_no_error(club, monkeypatch, meanwhile):
    await club.say(club.alice, "game new", computer="recruit")
    await club.say(club.alice, "deploy")
    opponent, elsewhere = club.env.bot.desk.opponent, club.guild.create_text_channel("other")
    real, saved = opponent._think, (await club.table()).saved

    async def think(*problem):
        if meanwhile == "deleted":
            await erasure.erase_person(club.hall.database, club.alice.id)
        else:
            await seating.move_to(club.hall, saved, elsewhere.id, club.alice.id)
        return await real(*problem)

    monkeypatch.setattr(opponent, "_think", think)
    await club.say(club.alice, "hold", unit=(await club.suggest(club.alice, "hold", "unit"))[0])
    assert await games.latest(club.hall.database, club.channel.id) is None


async def test_the_computer_tries_again_when_its_workers_have_failed(club, monkeypatch):
    await club.say(club.alice, "game new", computer="veteran")
    await club.say(club.alice, "deploy")

    async def fail(*_):
        raise Refused("lost")

    with monkeypatch.context() as patch:
        patch.setattr(club.env.bot.desk.opponent._workers, "run", fail)
        await hold(club, club.alice)
    assert (await club.table()).waiting == "word-bearers"
    await club.env.advance_time(40)
    assert (await club.table()).waiting == "ultramarines"


async def test_a_thread_that_is_shut_is_not_blamed_on_permissions(club):
    await club.start()
    for status, code, cause in (
        (400, 50083, "archived"),
        (403, 160005, "locked"),
        (400, 160006, "too many"),
    ):
        player = club.to_act()
        club.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
        said = text((await hold(club, player))[1].response)
        assert cause in said and "attach files" not in said
        await club.say(player, "game resume")
