"""Ratings, seasons, voiding and profile cards."""

import json

import pytest

from calthbot.club import profiles, ratings
from calthbot.club.ratings import Ladder
from calthbot.core.people import SEATS
from calthbot.core.pictures import png
from calthbot.games.calth.rules.answers import Shoot
from calthbot.store import erasure, history, results
from calthbot.store.results import Part, Rated, Result
from render.cards import Standings
from tests.battle import UM, WB, position
from tests.chat.club import labels, text, walk
from tests.club.server import DAY, HOUR
from tests.example import race


def result(winners, losers, at=0, winner="a"):
    parts = (*(Part(user, "a") for user in winners), *(Part(user, "b") for user in losers))
    return Result(
        guild_id=1, kind="k", channel_id=1, scenario="s", winner=winner, at=at, parts=parts
    )


def gains(rated):
    return [ratings.difference(part.gain) for part in rated.parts]


def alt(message):
    (gallery,) = [part for part in walk(message.components) if part["type"] == 12]
    return gallery["items"][0]["description"]


def test_an_upset_moves_ratings_more_and_a_draw_brings_them_together():
    def after_a_first_win(second):
        ladder = Ladder()
        ladder.rate(result([7], [8]))
        return gains(ladder.rate(second))

    expected, upset = after_a_first_win(result([7], [9])), after_a_first_win(result([9], [7]))
    assert 0 < expected[0] < upset[0] and upset[1] < 0
    stronger, weaker = after_a_first_win(result([7], [8], winner="draw"))
    assert stronger < 0 < weaker


def test_repeat_wins_over_one_person_count_for_less_until_a_month_has_passed():
    def second_win(at):
        ladder = Ladder()
        ladder.rate(result([7], [8]))
        return ladder.rate(result([7], [8], at)).parts[0].gain

    assert second_win(DAY) == pytest.approx(second_win(31 * DAY) / 2)
    farmer, rover = Ladder(), Ladder()
    for n in range(6):
        farmed, earned = farmer.rate(result([7], [8])), rover.rate(result([7], [10 + n]))
    assert ratings.points(farmed.parts[0].mu) < ratings.points(earned.parts[0].mu) - 200


def test_a_team_is_not_taken_to_be_stronger_for_having_more_people():
    alone = gains(Ladder().rate(result([7], [8])))
    assert gains(Ladder().rate(result([5, 6, 7], [8]))) == [alone[0]] * 3 + [alone[1]]


def test_a_rating_is_provisional_at_first_and_ranks_below_the_others():
    new, old = Rated(7, 40, 6, 4, 0, 0), Rated(8, 20, 6, 1, 1, 3)
    assert [ratings.shown(one) for one in ratings.ranked([new, old])] == ["1300", "2100?"]


async def test_ratings_are_for_one_server_and_game_and_include_teams(server):
    alice, bob, carol = server.alice, server.bob, server.carol
    await server.open()
    await server.beat((alice, carol), bob)
    assert await server.ratings() == {alice.id: 1605, carol.id: 1605, bob.id: 1395}
    assert not await server.ratings("calth")
    assert not await results.ratings(server.database, server.guild.id + 1, "race", 1)
    standings = await server.say(bob, "club standings")
    assert f"3. {bob.mention} **1395?**" in text(standings) and "3. bob 1395?" in alt(standings)
    assert "No rated game" in text(await server.press(bob, standings, "Calth"))


async def test_resignations_during_set_up_lift_nobody(server):
    alice, bob = server.alice, server.bob
    await server.open()
    await server.club.start()
    await server.move(server.channel.id, 6)
    await server.say(alice, "game resign", confirm=True)
    for moves in (0, 0, 2):
        await server.club.start(deploy=bool(moves))
        await server.move(server.channel.id, moves)
        await server.say(bob, "game resign", confirm=True)
        assert "Unrated, since it hardly began" in text(server.club.post)
    assert await server.ratings("calth") == {bob.id: 1605, alice.id: 1395}
    assert f"{alice.mention}: **3 won**" in text(await server.say(bob, "records"))


@pytest.mark.parametrize(
    ("aid", "why"),
    [
        ("allowed", None),
        ("hint", "hints were used"),
        ("adjustment", "it was adjusted"),
        ("computer", "the computer played"),
        ("substitute", "a seat changed hands"),
    ],
)
async def test_a_game_that_had_help_is_unrated(server, aid, why):
    alice, bob, club = server.alice, server.bob, server.club
    forces = {"A8": "boltgun", "B7": "boltgun"}, {"A1": "boltgun", "B2": "boltgun"}
    await club.stage(position(*forces, scenario=1, turn=WB))
    await server.move(server.channel.id, 6)
    if aid in ("hint", "allowed"):
        for who in (alice, bob):
            await server.say(who, "hint", allow=True)
    if aid == "hint":
        assert "🚫" not in text(await server.say(bob, "hint"))
    elif aid == "adjustment":
        await server.say(bob, "game adjust", changes="move A1 A2")
        await server.say(alice, "game agree")
    elif aid != "allowed":
        away = {"computer": "recruit"} if aid == "computer" else {"to": server.carol}
        await server.say(alice, "game handover", **away)
        await server.say(bob if aid == "computer" else server.carol, "game agree")
        await server.say(server.dave, "game handover", to=alice, side=UM.value)
        await server.say(alice, "game agree")
    await server.open()
    await server.say(bob, "game resign", confirm=True)
    assert (f"Unrated, since {why}" if why else "Ratings:") in text(club.post)
    assert bool(await server.ratings("calth")) == (why is None)


async def test_voiding_a_result_leaves_the_ratings_as_if_it_had_not_been_played(server):
    alice, bob, carol, dave = server.alice, server.bob, server.carol, server.dave
    await server.open()
    first = await server.beat(alice, bob)
    await server.beat(bob, carol)
    before = await server.ratings()
    assert "Manage Server" in text(await server.say(bob, "club void", game=str(first)))
    for wrong in ("99", "T99", "first"):
        assert "🚫" in text(await server.say(dave, "club void", game=wrong))
    voided = await server.say(dave, "club void", game=f"#{first}")
    assert await server.ratings() == {bob.id: 1605, carol.id: 1395}
    assert alice.mention not in text(await server.say(bob, "records"))
    assert "· void" in text(await server.board())
    await server.press(dave, voided, "Count it again")
    assert await server.ratings() == before
    assert "Void it" not in labels(
        await server.pick(bob, await server.press(bob, server.boards()[0], "Results"), "#1")
    )


async def test_a_new_season_starts_afresh_and_keeps_the_old(server):
    alice, bob, dave = server.alice, server.bob, server.dave
    await server.open()
    await server.beat(alice, bob)
    assert "Manage Server" in text(await server.say(bob, "club season"))
    asked, twice = await server.say(dave, "club season"), await server.say(dave, "club season")
    await server.press(dave, asked, "Begin season 2")
    assert "begun already" in text(await server.press(dave, twice, "Begin season 2"))
    await server.beat(bob, alice)
    assert await server.ratings(season=2) == {bob.id: 1605, alice.id: 1395}
    old = await server.pick(bob, await server.say(bob, "club standings"), "Season 1")
    assert f"1. {alice.mention} **1605?**" in text(old)
    assert "season 2" in text(await server.board())
    assert "This is season 2" in text(await server.say(bob, "club standings", season=3))


async def test_a_profile_has_the_rating_sides_scenarios_luck_reply_time_and_levels(server, painted):
    alice, bob, club = server.alice, server.bob, server.club
    await server.say(alice, "game new", computer="veteran")
    await server.say(alice, "game resign", confirm=True)
    await server.open()
    forces = {"G2": "3 boltgun", "A8": "boltgun"}, {"G4": "3 boltgun", "A1": "boltgun"}
    await club.stage(position(*forces, scenario=1, turn=UM))
    with server.below_discord():
        await server.hall.move((await club.table()).saved, alice.id, Shoot("G2", "G4"))
    for _ in range(6):
        await server.wait(3 * HOUR if (await club.table()).is_turn_of(alice.id) else 600)
        await server.move(server.channel.id)
    await server.say(bob, "game resign", confirm=True)
    card = await server.say(bob, "club profile", player=alice)
    assert club.image(card).startswith(b"\x89PNG")
    assert "Rating: 1605?, provisional, 1 game" in alt(card) and "Replies in: 3 h" in alt(card)
    assert "Ultramarines 1-0-0, Word Bearers 0-0-0" in alt(card)
    assert "The Wrath of Veridia 1-0-0" in alt(card) and "Recruit 0-0-0, Veteran 0-0-1" in alt(card)
    theirs = await results.of_person(server.database, server.guild.id, alice.id)
    made = profiles.profile(alice.id, theirs, season=1)
    events = await history.events(server.database, (await club.table()).saved.id)
    luck = (await club.table()).luck(events)[UM]
    assert (made.rolled, made.expected) == (luck.rolled, luck.expected) and made.expected >= 3
    assert f"{made.rolled:.0f} scored" in alt(card)
    assert "Replies in: 10 min" in alt(await server.choose_person(bob, card, "Someone", bob))


async def test_a_profile_of_someone_who_has_not_played(server, painted):
    await server.open()
    card = await server.say(server.carol, "club profile")
    assert "no rated game yet" in alt(card)
    assert "Hounds 0-0-0" in alt(await server.press(server.carol, card, race.NAME))


async def test_privacy_shows_and_deletes_it_all_and_leaves_the_standings_whole(server):
    alice, bob, carol = server.alice, server.bob, server.carol
    await server.open()
    first = await server.beat(carol, bob)
    await server.beat(alice, bob)
    await server.beat(alice, carol)
    await server.say(alice, "game new", computer="recruit")
    await server.say(alice, "game resign", confirm=True)
    await server.say(alice, "club request")
    await server.hold([alice, bob, carol, server.member("erin")], format="round-robin")
    before = await server.ratings()
    shown = await server.say(alice, "privacy")
    kept = json.loads(server.club.download(shown))
    assert [len(kept[key]) for key in ("club results", "club requests", "tournaments")] == [3, 1, 1]
    warning = await server.press(alice, shown, "Delete my data")
    assert "You leave your tournaments" in text(warning)
    await server.press(alice, warning, "Delete it all")
    board = text(await server.board())
    assert "1. a former player" in board and str(alice.id) not in board
    assert sorted((await server.ratings()).values()) == sorted(before.values())
    for (table,) in await server.database.read(
        "SELECT name FROM sqlite_schema WHERE type = 'table'"
    ):
        rows = await server.database.read(f"SELECT * FROM {table}")
        assert str(alice.id) not in str([tuple(row) for row in rows]), table
    assert not await server.database.read("SELECT 1 FROM parts WHERE user_id = ?", SEATS["recruit"])
    standings = await server.press(bob, await server.say(bob, "tournament show"), "Standings")
    assert text(standings).count("**") == 8 and "a former player **0** · withdrew" in text(
        standings
    )
    await server.press(
        server.dave, await server.say(server.dave, "club void", game=str(first)), "Count"
    )
    assert sorted((await server.ratings()).values()) == sorted(before.values())


async def test_a_server_that_the_bot_has_left_loses_its_club(server):
    await server.open()
    await server.beat(server.alice, server.bob)
    await server.say(server.alice, "club request")
    await server.hold([server.alice, server.bob])
    await erasure.erase_server(server.database, server.guild.id)
    for table in ("clubs", "requests", "results", "parts", "tournaments", "tournament_games"):
        assert not await server.database.read(f"SELECT 1 FROM {table}"), table
    await server.wait(2 * HOUR)


def test_a_picture_drops_a_names_emoji_before_it_falls_back_on_another_name():
    def drawn(*names):
        return png(Standings(names, "", (), ()))

    assert drawn("Cup 🏆 👩🏽‍🚀 ❤️", "plain") == drawn("Cup")
    assert drawn("健二 🎲", "🎲1", "plain") == drawn("plain")
