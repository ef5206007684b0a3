"""Held posts, stepping through a game, and having it finished, through the real bot."""

from tests.battle import WB, position
from tests.chat.club import labels, text


async def test_a_held_post_is_sent_by_itself_in_time_or_when_the_bot_stops(club):
    await club.stage(
        position(
            {"A8": "boltgun"},
            {"A1": "3 boltgun"},
            scenario=1,
            turn=WB,
            hand="dark-portents blood-offering",
        )
    )
    posted = len(club.posts())
    await club.say(club.bob, "card", card="Dark Portents")
    await club.env.advance_time(30)
    assert len(club.posts()) == posted
    await club.env.advance_time(120)
    assert len(club.posts()) == posted + 1 and "Dark Portents" in text(club.post)
    await club.say(club.bob, "card", card="Blood Offering", on="A1")
    await club.restart()
    assert len(club.posts()) == posted + 2 and "Blood Offering" in text(club.post)
    assert "what to change" in text(await club.say(club.bob, "game pace"))
    await club.say(club.bob, "game pace", posts="each")
    assert "every action has a post of its own" in text(club.post)


async def test_a_game_is_finished_by_a_button_and_stepped_through_from_its_log(club):
    await club.stage(position({}, {"F5": "boltgun"}, scenario=1, turn=WB), posts="each")
    await club.say(club.bob, "hold", unit="F5")
    recap = await club.say(club.alice, "recap")
    assert "Action 1 of 1" in text(await club.press(club.alice, recap, "Step through"))
    assert "whose turn it is" in text(await club.press(club.alice, club.post, "Finish it for me"))
    asked, posted = await club.walk(club.bob, "Finish it for me"), len(club.posts())
    assert "has finished" in text(await club.press(club.bob, asked, "Finish the game"))
    assert len(club.posts()) == posted + 1 and "Word Bearers win" in club.post.content

    log = await club.press(club.carol, club.post, "Log")
    step = await club.press(club.carol, log, "Step through")
    first = club.image(step)
    assert "Action 1 of 13" in text(step) and "**F5** Holds" in text(step)
    assert "◀ Earlier" not in labels(step)
    step = await club.press(club.carol, step, "Later")
    assert "Action 2 of 13" in text(step) and club.image(step) != first
    step = await club.pick(club.carol, step, "Action 13")
    assert "Word Bearers win" in text(step) and "Later ▶" not in labels(step)
