"""A move applies exactly once, and its post arrives at least once."""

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
    assert [text(post).split("**")[1] for post in club.posts()[posted:]] == ["B3", "B6"]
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
    assert "could not be shown" in text(club.post)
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
