"""A move applies exactly once, and its post arrives at least once."""

from calthbot.chat.layout import Address, classic
from calthbot.core.screen import Screen
from tests.chat.club import labels, text

POSTS = "/channels/*/messages"


async def test_a_post_that_fails_is_sent_later_in_order_with_the_same_nonce(club):
    await club.start()
    posted = len(club.posts())
    club.env.inject_error("POST", POSTS, status=503, times=2)
    assert "will be sent again" in text(await club.say(club.bob, "hold", unit="B3"))
    await club.say(club.alice, "hold", unit="B6")
    assert len(club.posts()) == posted
    await club.env.advance_time(120)
    assert [text(post).split("**")[3] for post in club.posts()[posted:]] == ["B3", "B6"]
    nonces = [body["nonce"] for body in club.sends()[-4:]]
    assert nonces[0] == nonces[1] == nonces[2] != nonces[3]


async def test_a_post_left_behind_is_sent_after_a_restart(club):
    await club.start()
    club.env.inject_error("POST", POSTS, status=503)
    await club.say(club.bob, "hold", unit="B3")
    before = club.post
    await club.restart()
    await club.env.advance_time(60)
    assert "**B3** Holds" in text(club.post) and labels(before) == []
    assert club.pinged() == [club.alice.id]


async def test_a_channel_that_refuses_posts_is_left_alone_until_someone_uses_it(club):
    await club.start()
    club.env.inject_error("POST", POSTS, status=403, code=50013)
    assert "cannot post in" in text(await club.say(club.bob, "hold", unit="B3"))
    attempts = len(club.sends())
    await club.env.advance_time(7200)
    assert len(club.sends()) == attempts
    await club.say(club.alice, "board")
    assert "**B3** Holds" in text(club.post)


async def test_a_deleted_post_does_not_hold_up_the_next(club):
    await club.start()
    club.env.backend.delete_message(club.channel.id, club.post.id)
    await club.press(club.bob, await club.say(club.bob, "board"), "Take turn")
    await club.say(club.bob, "hold", unit="B3")
    assert "**B3** Holds" in text(club.post)


async def test_a_failure_inside_a_move_is_answered_and_stores_nothing(club, monkeypatch):
    await club.start()
    before = (await club.table()).saved

    def fail(*_):
        raise RuntimeError("a bug")

    club.errors_expected = 1
    with monkeypatch.context() as patch:
        patch.setattr("calthbot.store.outbox.add", fail)
        assert "went wrong" in text(await club.walk(club.bob, "B3", "Hold"))
    assert (await club.table()).saved == before
    assert "✅" in text(await club.walk(club.bob, "B3", "Hold"))


async def test_a_post_that_discord_will_never_take_gives_way_to_a_stand_in(club):
    await club.start()
    club.env.inject_error("POST", POSTS, status=400, code=200000)
    await club.say(club.bob, "hold", unit="B3")
    assert "could not be shown" in text(club.post) and club.pinged() == [club.alice.id]
    assert "**B3** Holds" in text(await club.press(club.alice, club.post, "Recap"))


async def test_a_game_that_cannot_be_read_can_still_be_closed(club):
    await club.start()
    async with club.hall.database.transaction() as connection:
        await connection.execute("UPDATE games SET snapshot = '{}'")
    club.errors_expected = 3
    assert "cannot be read" in text(await club.say(club.bob, "board"))
    assert "Only its players" in text(await club.say(club.carol, "game resign", confirm=True))
    assert "is closed" in text(await club.say(club.bob, "game resign", confirm=True))
    assert "✅" in text(await club.say(club.carol, "game new"))


def first_line(club):
    return club.sends()[-1]["content"].split("\n")[0]


async def test_a_ping_says_who_which_game_and_why_in_its_first_line(club):
    alice, bob, game = f"<@{club.alice.id}>", f"<@{club.bob.id}>", "The Wrath of Veridia"
    await club.say(club.alice, "game new", scenario="1", opponent=club.bob)
    assert first_line(club) == f"{bob}, {alice} challenges you to {game}."
    await club.say(club.bob, "game join")
    while "to set up" in text(club.post):
        await club.env.advance_time(5)
        await club.say(club.to_act(), "deploy")
    await club.say(club.bob, "hold", unit="B3")
    assert f"**Ultramarines to act** · {alice} · {game} · Round 1" in first_line(club)
    assert "**B3** Holds" in club.sends()[-1]["content"].split("\n")[1]
    await club.say(club.bob, "game draw")
    await club.press(club.alice, club.post, "Refuse")
    assert club.pinged() == [club.bob.id] and first_line(club).startswith(
        f"{bob} · {game} · The draw is off"
    )
    await club.say(club.alice, "game resign", confirm=True)
    assert first_line(club) == f"{bob}, you have won {game}. The Word Bearers win."


async def test_a_post_of_the_older_kind_is_never_edited(club):
    await club.start()
    async with club.hall.database.transaction() as connection:
        await connection.execute("UPDATE latest_posts SET classic = 0")
    older = club.post
    await club.say(club.bob, "hold", unit="B3")
    newer = club.post
    await club.say(club.alice, "hold", unit="B6")
    assert "Take turn" in labels(older) and labels(newer) == [] and club.image(newer)


def test_what_does_not_fit_above_the_picture_goes_below_it():
    lines = [f"💥 line {number:03} " + "x" * 40 for number in range(70)]
    message = classic(Screen("\n".join(lines)), Address())
    assert len(message["content"].encode("utf-16-le")) <= 2 * 2000
    assert [*message["content"].split("\n"), *message["embed"].description.split("\n")] == lines
