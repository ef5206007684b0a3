"""Clocks, consent and a moderator's rights cannot be turned against a player."""

import os
import sqlite3

import discord
import pytest

from calthbot.games.calth.players.habits import Topic, Way
from calthbot.games.calth.table import secrets
from tests.battle import UM, WB, position
from tests.chat.club import text
from tests.chat.test_undo import duel
from tests.chat.test_waiting import DAY, HOUR, calls, go_down_for


async def claims(club, who):
    return "won on time" in text(await club.say(who, "game claim", what="win"))


async def closes_unasked(club, who):
    return "is closed" in text(await club.say(who, "game close", confirm=True))


def refuse_one_post(club):
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013, times=1)


@pytest.mark.parametrize("used", [40, 61])
async def test_a_move_and_a_free_undo_leave_the_clock_where_it_was(club, used):
    await club.start(clock=HOUR)
    await club.env.advance_time(used * 60)
    await club.say(club.bob, "hold", unit="B3")
    await club.env.advance_time(30 * 60)
    assert "Taken back" in text(await club.say(club.bob, "undo"))
    if used < 60:
        await club.env.advance_time(19 * 60)
        assert not await claims(club, club.alice)
        await club.env.advance_time(2 * 60)
    assert await claims(club, club.alice)


async def test_a_default_that_was_claimed_is_undone_only_by_consent(club):
    await club.stage(
        position({"A8": "boltgun"}, {"A1": "boltgun"}, scenario=1, turn=WB), clock=HOUR
    )
    await club.env.advance_time(HOUR + 60)
    await club.say(club.alice, "game claim", what="default order")
    assert "Proposed" in text(await club.say(club.bob, "undo"))
    assert "> 🔻 **A1** Holds" in text(club.post)


async def test_dice_that_were_undone_have_still_been_seen(club):
    await club.stage(duel())
    await club.say(club.alice, "plan", steps="G2 shoot G4")
    await club.say(club.bob, "advance", unit="A1", to="A2")
    await club.say(club.alice, "undo")
    await club.say(club.bob, "game agree")
    assert "Proposed" in text(await club.say(club.bob, "undo"))


async def test_someone_late_who_has_given_their_order_has_time_for_its_questions(club):
    fight = position(
        {"G3": "boltgun", "A8": "boltgun"}, {"G4": "vexilla, 2 boltgun"}, scenario=1, turn=WB
    )
    await club.stage(fight, clock=HOUR)
    asking = {Topic.REROLL: Way.ASK}
    await secrets.set_habits(club.hall, (await club.table()).saved, club.bob.id, lambda _: asking)
    await club.env.advance_time(HOUR + 60)
    await club.say(club.bob, "assault", unit="G4", target="G3")
    assert (await club.table()).question == "attack-reroll"
    assert not await claims(club, club.alice)


async def test_an_offer_of_a_deserted_seat_lapses_when_its_player_comes_back(club):
    await club.say(club.bob, "reminders", nudge=0)
    await club.start()
    await club.env.advance_time(8 * DAY)
    await club.say(club.alice, "game handover", to=club.carol, side="word-bearers")
    await club.say(club.bob, "hold", unit="B3")
    assert "lapsed" in text(await club.say(club.carol, "game agree"))


@pytest.mark.parametrize(("offer", "options"), [("close", {"confirm": True}), ("pause", {})])
async def test_an_old_offer_is_no_way_out_of_a_time_out(club, offer, options):
    await club.start(clock=DAY)
    await club.say(club.alice, f"game {offer}", **options)
    await club.say(club.bob, "hold", unit="B3")
    await club.say(club.alice, "hold", unit="B6")
    await club.env.advance_time(DAY + 60)
    assert "lapsed" in text(await club.say(club.bob, "game agree"))


async def test_a_new_proposal_says_what_it_replaces_and_the_same_one_back_agrees(club):
    await club.start()
    await club.say(club.alice, "game pause")
    await club.say(club.bob, "game draw")
    assert "takes the place of the 7-day pause" in text(club.post)
    listed = text(await club.say(club.alice, "games"))
    assert "### Waiting for you" in listed and "a proposal to answer" in listed
    await club.say(club.alice, "game draw")
    assert (await club.table()).saved.result == "draw"


async def test_downtime_is_no_part_of_the_week_after_which_a_game_is_abandoned(club):
    await club.start()
    await club.env.advance_time(2 * DAY)
    await go_down_for(club, 8 * DAY)
    await club.env.advance_time(4 * DAY)
    assert not await closes_unasked(club, club.alice)
    await club.env.advance_time(DAY + HOUR)
    assert await closes_unasked(club, club.alice)


async def test_the_week_runs_from_a_ping_that_a_holiday_held_back(club):
    await club.start()
    await club.say(club.alice, "reminders", holiday="2 weeks")
    await club.say(club.bob, "hold", unit="B3")
    for days, abandoned in ((8, False), (12, False), (2, True)):
        await club.env.advance_time(days * DAY)
        assert await closes_unasked(club, club.bob) is abandoned


async def test_a_game_that_cannot_be_seen_is_abandoned_only_after_a_month(club):
    await club.start()
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013, times=None)
    await club.say(club.bob, "hold", unit="B3")
    for days, abandoned in ((8, False), (23, True)):
        await club.env.advance_time(days * DAY)
        assert await closes_unasked(club, club.bob) is abandoned


async def test_the_clock_starts_when_a_refused_post_arrives(club):
    await club.start(clock=DAY)
    refuse_one_post(club)
    await club.say(club.bob, "hold", unit="B3")
    await club.env.advance_time(17 * HOUR)
    await club.say(club.bob, "game resume")
    await club.env.advance_time(23 * HOUR)
    assert not await claims(club, club.bob)
    await club.env.advance_time(2 * HOUR)
    assert await claims(club, club.bob)


async def test_time_with_a_locked_database_is_given_back_whoever_writes_first(club):
    await club.start(clock=HOUR)
    await club.env.advance_time(46 * 60)
    club.hall.database._writer.connection.execute("PRAGMA busy_timeout = 0")
    other = sqlite3.connect(os.environ["CALTHBOT_DATABASE"], isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    assert "cannot save" in text(await club.say(club.bob, "hold", unit="B3"))
    await club.env.advance_time(20 * 60)
    other.close()
    await club.say(club.carol, "reminders", nudge=5)
    await club.env.advance_time(90)
    assert not calls(club, "has run out")


@pytest.mark.parametrize("ended", [True, False])
async def test_a_pause_that_is_over_is_not_shown(club, ended):
    await club.start(clock=DAY)
    await club.say(club.bob, "game pause", days=2)
    await club.say(club.alice, "game agree")
    assert "paused until" in text(await club.say(club.bob, "games"))
    if ended:
        await club.say(club.bob, "game pause", days=0)
        await club.say(club.alice, "game agree")
        assert "· due" in text(club.post)
    else:
        await club.env.advance_time(2 * DAY + 60)
    for command in ("games", "recap"):
        assert "· due" in text(await club.say(club.bob, command))


async def test_a_pause_runs_on_into_a_campaigns_next_scenario(club):
    await club.say(club.alice, "campaign new", opponent=club.bob, clock=DAY)
    await club.say(club.bob, "game join")
    await club.say(club.bob, "game pause", days=14)
    await club.say(club.alice, "game agree")
    await club.say(club.bob, "game resign", confirm=True)
    assert calls(club, "`/game export game:1`")
    await club.env.advance_time(2 * DAY)
    assert not calls(club, "has run out")


async def test_manage_messages_in_one_channel_is_no_power_over_another(club):
    await club.start()
    rights = {club.carol: discord.PermissionOverwrite(manage_messages=True)}
    club.channel = club.guild.create_text_channel("art", overwrites=rights)
    for command in ("game move", "game close"):
        assert "needs Manage Server" in text(await club.say(club.carol, command, game="1"))
    assert "Manage Server" in text(await club.say(club.carol, "games", server=True))


async def test_a_move_to_another_channel_pings_the_opponent_where_it_was_and_winds_their_clock(
    club,
):
    await club.start(clock=HOUR)
    await club.env.advance_time(59 * 60)
    old, club.channel = club.channel, club.guild.create_text_channel("den")
    await club.say(club.alice, "game move", game="1")
    assert club.bob.mention in text(club.posts(old)[-1]) and club.pinged() == [club.bob.id]
    # The pair that the timer read just before the move.
    await club.env.bot.desk.timekeeper.call(1, old.id)
    await club.env.advance_time(59 * 60)
    assert not await claims(club, club.alice)
    await club.env.advance_time(2 * 60)
    assert await claims(club, club.alice)


async def test_an_unsent_hash_of_the_dice_moves_with_its_game(club):
    await club.say(club.alice, "game new", opponent=club.bob)
    refuse_one_post(club)
    await club.say(club.bob, "game join")
    club.channel = club.guild.create_text_channel("other")
    await club.say(club.alice, "game move", game="1")
    assert "SHA-256" in text(club.posts()[0])


async def test_rematch_accepts_no_other_challenge_and_keeps_to_the_servers_channels(club):
    await club.start()
    await club.say(club.bob, "game resign", confirm=True)
    last = club.post
    await club.say(club.bob, "game new", scenario="4", opponent=club.alice, clock=120)
    assert "has a challenge waiting" in text(await club.press(club.alice, last, "Rematch"))
    await club.say(club.moderator(), "setup", allow=club.guild.create_text_channel("games"))
    assert "games are played in" in text(await club.say(club.alice, "game rematch"))


async def test_a_rematch_with_the_computer_has_no_clock_and_is_listed_as_waiting(club):
    await club.start(clock=DAY)
    await club.say(club.bob, "game handover", computer="recruit")
    await club.say(club.alice, "game agree")
    await club.say(club.alice, "game resign", confirm=True)
    assert "has begun" in text(await club.say(club.alice, "game rematch"))
    assert "### Waiting for you" in text(await club.say(club.alice, "games"))


async def test_a_change_of_pace_that_finishes_an_attack_lets_the_next_plan_run(club):
    squad = "sergeant, 2 boltgun"
    fight = position({"G2": squad, "A8": "boltgun"}, {"G4": squad}, scenario=1, turn=WB)
    await club.stage(fight, pace="live")
    await club.say(club.alice, "plan", steps="A8 hold")
    await club.say(club.bob, "shoot", unit="G4", target="G2")
    assert (await club.table()).waiting is UM
    await club.say(club.bob, "game pace", pace="days")
    assert "**A8** Holds" in text(club.post)
