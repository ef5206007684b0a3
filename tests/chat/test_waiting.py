"""Reminders and clocks, over virtual weeks."""

from datetime import UTC, datetime

from calthbot.app import create_bot
from calthbot.chat.client import now
from tests.chat.club import labels, text

HOUR, DAY = 3600, 24 * 3600


def calls(club, word):
    return [post for post in club.posts() if word in text(post)]


async def until(club, hour):
    """The next time that it is this hour in UTC."""
    await club.env.advance_time((hour * HOUR - now()) % DAY + 1)


async def go_down_for(club, seconds):
    await club.env.bot.put_away()
    await club.env.advance_time(seconds)
    await club.env.restart_bot(create_bot())
    await club.env.advance_time(5)


async def test_one_ping_and_then_nudges_at_ones_own_interval_across_a_restart(club):
    await club.say(club.alice, "reminders", nudge=12)
    await club.start()
    await club.say(club.bob, "hold", unit="B3")
    board = club.post
    assert club.pinged() == [club.alice.id]
    await club.env.advance_time(11 * HOUR)
    assert not calls(club, "⏰")
    await club.restart()
    await club.env.advance_time(26 * HOUR)
    assert len(calls(club, "⏰")) == 3 and club.pinged() == [club.alice.id]
    assert "Hand" in labels(board) and labels(club.post) == ["Take turn"]
    await club.say(club.alice, "hold", unit="B6")
    await club.env.advance_time(23 * HOUR)
    assert len(calls(club, "⏰")) == 3


async def test_nudges_do_not_pile_up_after_downtime_and_end_after_a_month(club):
    await club.start()
    await go_down_for(club, 10 * DAY)
    assert len(calls(club, "⏰")) == 1
    await club.say(club.bob, "reminders", nudge=168)
    await club.env.advance_time(90 * DAY)
    assert len(calls(club, "⏰")) == 3


async def test_quiet_hours_in_ones_own_zone_and_a_holiday_hold_the_ping_back(club):
    settings = await club.say(club.alice, "reminders", zone="tokyo", quiet="10pm-7:00")
    assert "`Asia/Tokyo`" in text(settings) and "22:00 to 07:00" in text(settings)
    await club.say(club.bob, "reminders", nudge=0)
    await club.start()
    await until(club, 14)
    await club.say(club.bob, "hold", unit="B3")
    assert club.pinged() == []
    await club.restart()
    await until(club, 21)
    assert not calls(club, "it is your move")
    await until(club, 22)
    assert len(calls(club, "it is your move")) == 1 and club.pinged() == [club.alice.id]
    await club.say(club.alice, "reminders", holiday="10 days")
    await club.env.advance_time(9 * DAY)
    assert not calls(club, "⏰")
    await club.env.advance_time(DAY + HOUR)
    assert len(calls(club, "⏰")) == 1


async def test_the_digest_is_opt_in_lists_what_waits_and_stops_if_messages_are_closed(club):
    await club.start()
    await club.say(club.bob, "reminders", nudge=0)
    await club.env.advance_time(2 * DAY)
    inbox = club.bob.user.dm_channel
    assert not club.posts(inbox)
    for player in (club.alice, club.bob):
        await club.say(player, "reminders", digest="08:00")
    await club.restart()
    await until(club, 8)
    await club.env.advance_time(DAY)
    assert len(club.posts(inbox)) == 2 and not club.posts(club.alice.user.dm_channel)
    assert f"/{club.channel.id}/{club.post.id})" in text(club.posts(inbox)[0])
    club.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=403, code=50007)
    await club.env.advance_time(3 * DAY)
    assert len(club.posts(inbox)) == 2
    assert "**Daily digest:** off" in text(await club.say(club.bob, "reminders"))


async def test_bad_reminder_settings_name_the_cause_and_change_nothing(club):
    before = text(await club.say(club.alice, "reminders"))
    yesterday = datetime.fromtimestamp(now() - DAY, UTC).date().isoformat()
    for options, cause in (
        ({"zone": "Macragge"}, "not a time zone"),
        ({"quiet": "22:00"}, "not a span of hours"),
        ({"quiet": "25:00-07:00"}, "not a time of day"),
        ({"holiday": "soon"}, "not a holiday"),
        ({"holiday": "2027-02-30"}, "not a holiday"),
        ({"holiday": yesterday}, "today or later"),
        ({"digest": "breakfast"}, "not a time of day"),
    ):
        assert cause in text(await club.say(club.alice, "reminders", nudge=3, **options))
    assert text(await club.say(club.alice, "reminders")) == before
    assert "Europe/London" in await club.suggest(club.alice, "reminders", "zone", "lond")


async def test_a_clock_warns_and_then_the_opponent_may_have_the_default_played_or_win(club):
    await club.start(clock=DAY)
    assert "**Clock:** 1 day a turn" in text(club.posts()[0]) and "due <t:" in text(club.post)
    assert "time runs out" in text(await club.say(club.alice, "game claim"))
    await club.env.advance_time(19 * HOUR)
    assert "your time runs out" in text(club.post) and club.pinged() == [club.bob.id]
    await go_down_for(club, 0)
    await club.env.advance_time(5 * HOUR + 60)
    assert "has run out of time" in text(club.post) and club.pinged() == [club.alice.id]
    assert "waiting for you" in text(await club.press(club.bob, club.post, "Claim the win"))
    await club.press(club.alice, club.post, "Play the default")
    assert "the default was played" in text(club.post) and club.to_act() is club.alice
    await club.say(club.alice, "hold", unit="B6")
    assert "time runs out" in text(await club.say(club.alice, "game claim", what="win"))
    await club.env.advance_time(DAY + 60)
    asked = await club.press(club.alice, calls(club, "has run out")[-1], "Claim the win")
    await club.press(club.alice, asked, "End the game")
    assert "The Word Bearers ran out of time" in text(club.post)
    assert f"**#1** <@{club.alice.id}>: **1 won**" in text(await club.say(club.carol, "records"))


async def test_downtime_is_charged_to_nobody(club):
    await club.start(clock=HOUR)
    await club.env.advance_time(HOUR / 2)
    await go_down_for(club, 14 * DAY)
    await club.env.advance_time(28 * 60)
    assert not calls(club, "has run out")
    await club.env.advance_time(3 * 60)
    assert calls(club, "has run out")


async def gateway(club, event):
    with club.env._bot_scope():
        club.env.bot.dispatch(event, 0)
    await club.env.settle()


async def test_nor_is_a_lost_connection(club):
    await club.start(clock=HOUR)
    await gateway(club, "shard_disconnect")
    await club.env.advance_time(DAY)
    await gateway(club, "shard_resumed")
    await club.env.advance_time(58 * 60)
    assert calls(club, "your time runs out") and not calls(club, "has run out")


async def test_a_pause_needs_agreement_and_stops_the_clock_and_the_nudges(club):
    await club.start(clock=DAY)
    await club.say(club.bob, "game pause", days=14)
    assert "your own proposal" in text(await club.press(club.bob, club.post, "Agree"))
    await club.press(club.alice, club.post, "Agree")
    posted = len(club.posts())
    await club.restart()
    await club.env.advance_time(13 * DAY)
    assert len(club.posts()) == posted
    await club.say(club.alice, "game pause", days=0)
    await club.say(club.bob, "game agree")
    await club.env.advance_time(23 * HOUR)
    assert not calls(club, "has run out")
    await club.env.advance_time(2 * HOUR)
    assert calls(club, "has run out")


async def test_an_abandoned_game_is_closed_by_the_remaining_player_after_a_week(club):
    await club.say(club.bob, "reminders", nudge=0)
    await club.start()
    assert "Proposed" in text(await club.say(club.alice, "game close", confirm=True))
    await club.say(club.bob, "game agree", answer=False)
    assert "Only its players or a moderator" in text(await club.say(club.carol, "game close"))
    await club.env.advance_time(7 * DAY + 60)
    await club.restart()
    assert "Proposed" in text(await club.say(club.bob, "game close", confirm=True))
    await club.say(club.alice, "game agree", answer=False)
    await club.press(club.alice, await club.say(club.alice, "game close"), "Close the game")
    assert "No result" in text(club.post) and "dice secret was" in text(club.post)
    assert "No game between two people" in text(await club.say(club.alice, "records"))


async def test_a_moderator_closes_any_game_at_once(club):
    await club.say(club.alice, "campaign new", opponent=club.bob)
    await club.say(club.bob, "game join")
    await club.say(club.moderator(), "game close", confirm=True)
    assert "has closed the game" in text(club.post) and "campaign was abandoned" in text(club.post)
    assert "✅" in text(await club.say(club.carol, "game new"))


async def test_a_seat_is_handed_over_with_its_hand_and_without_its_plan(club):
    await club.start()
    hand = text(await club.say(club.alice, "hand"))
    await club.say(club.alice, "plan", steps="all hold and fire")
    refusal = await club.say(club.bob, "game handover", to=club.carol, side="ultramarines")
    assert "or a moderator to hand over" in text(refusal)
    await club.say(club.alice, "game handover", to=club.carol)
    assert club.pinged() == [club.carol.id]
    assert "That is for" in text(await club.press(club.bob, club.post, "Agree"))
    await club.restart()
    await club.press(club.carol, club.post, "Agree")
    assert text(await club.say(club.carol, "hand")) == hand
    assert "not playing" in text(await club.say(club.alice, "hand"))
    await club.say(club.bob, "hold", unit="B3")
    assert club.pinged() == [club.carol.id]


async def test_the_computer_takes_a_deserted_seat(club):
    await club.say(club.bob, "reminders", nudge=0)
    await club.start()
    await club.env.advance_time(8 * DAY)
    await club.say(club.alice, "game handover", computer="recruit", side="word-bearers")
    assert calls(club, "to the computer (recruit)") and club.to_act() is club.alice


async def test_a_challenge_and_a_move_made_in_the_night_ping_in_the_morning(club):
    await club.say(club.bob, "reminders", quiet="22:00-07:00", nudge=0)
    await until(club, 23)
    await club.say(club.alice, "game new", opponent=club.bob)
    assert club.pinged() == [] and f"{club.bob.mention}, do you accept?" in text(club.post)
    await until(club, 7)
    assert club.pinged() == [club.bob.id]
    await club.press(club.bob, club.post, "Accept")
    await until(club, 23)
    old, club.channel = club.channel, club.guild.create_text_channel("den")
    await club.say(club.alice, "game move", game="1")
    assert not [body for body in club.sends()[-2:] if body["allowed_mentions"].get("users")]
    await until(club, 7)
    await club.env.advance_time(5)
    assert "it is your move" in text(club.post) and "has moved to" in text(club.posts(old)[-1])
    assert [body["allowed_mentions"]["users"] for body in club.sends()[-2:]] == [[club.bob.id]] * 2
