"""Threads, /setup, /games, and games whose channel has failed them."""

import pytest

from tests.chat.club import labels, text

DAY = 24 * 3600


async def in_a_thread(club, **options):
    home = club.channel
    await club.say(club.alice, "game new", opponent=club.bob, thread=True, **options)
    club.channel = home.threads[-1]
    await club.say(club.bob, "game join")
    for player in (club.bob, club.alice):
        await club.say(player, "deploy")
    return home


async def test_setup_makes_threads_the_default_and_chooses_the_channels(club):
    moderator, general = club.moderator(), club.guild.create_text_channel("general")
    shown = text(await club.say(moderator, "setup", threads=True, allow=club.channel))
    assert "opens a thread" in shown and club.channel.mention in shown
    await club.restart()
    for player in (club.alice, club.bob):
        reply = await club.say(player, "game new")
        assert club.channel.threads[-1].mention in text(reply)
    assert [len(club.posts(thread)) for thread in club.channel.threads] == [1, 1]
    assert club.channel.threads[0].name == "The Wrath of Veridia · alice"
    assert "leave out `round_limit`" in text(await club.say(club.bob, "game new", round_limit=3))
    await club.say(club.carol, "game new", thread=False)
    assert "Join" in labels(club.post) and len(club.channel.threads) == 2
    home, club.channel = club.channel, general
    assert f"games are played in {home.mention}" in text(await club.say(club.carol, "game new"))
    await club.say(moderator, "setup", anywhere=True, threads=False)
    assert "✅" in text(await club.say(club.carol, "game new"))


async def test_games_lists_every_server_with_those_that_wait_for_you_first(club):
    await club.start()
    first = club.post
    guild = club.env.create_guild("Elsewhere")
    far, bob = guild.create_text_channel("far"), guild.add_member(club.bob.user)
    alice = guild.add_member(club.alice.user)
    await club.env.settle()
    await alice.slash(far, "game new", scenario="3", opponent=bob, side="ultramarines")
    await bob.slash(far, "game join")
    waiting, other = text(await club.say(club.bob, "games")).split("### Not waiting for you")
    link = f"https://discord.com/channels/{club.guild.id}/{club.channel.id}/{first.id}"
    assert link in waiting and f"/{guild.id}/{far.id}/" in other
    assert text(await club.say(club.alice, "games")).index(str(far.id)) < text(
        await club.say(club.alice, "games")
    ).index(link)
    assert "no game of Calth or Space Hulk under way" in text(await club.say(club.carol, "games"))
    assert "needs the Manage Server" in text(await club.say(club.carol, "games", server=True))
    assert "1 game on this server" in text(await club.say(club.moderator(), "games", server=True))
    assert "no game #2" in text(await club.say(club.bob, "game move", game="2"))


async def test_a_deleted_post_or_an_archived_thread_is_resumed(club):
    home = await in_a_thread(club)
    thread = club.channel
    club.env.backend.delete_message(thread.id, club.post.id)
    await club.restart()
    club.channel = home
    assert thread.mention in text(await club.say(club.bob, "game resume", game="#1"))
    club.channel = thread
    assert "✅" in text(await club.walk(club.bob, "B3", "Hold"))


@pytest.mark.parametrize("fault", [(403, 160005), (400, 50083), (403, 50013), "deleted"])
async def test_a_stranded_game_costs_no_time_and_moves_to_another_channel(club, fault):
    home = await in_a_thread(club, clock=DAY)
    thread, before = club.channel, (await club.table()).play.game.position
    if fault == "deleted":
        club.env.backend.delete_channel(thread.id)
    else:
        path = f"/channels/{thread.id}/messages"
        club.env.inject_error("POST", path, status=fault[0], code=fault[1], times=None)
    attempts = len(club.sends())
    await club.env.advance_time(3 * DAY)
    await club.restart()
    assert len(club.sends()) == attempts + 1
    club.channel = home
    assert "I cannot post there" in text(await club.say(club.bob, "games"))
    assert await club.suggest(club.bob, "game move", "game") == ["1"]
    assert await club.suggest(club.carol, "game move", "game") == []
    assert "Only its players" in text(await club.say(club.carol, "game move", game="1"))
    assert "⚠️" not in text(await club.say(club.alice, "game move", game="1"))
    assert club.pinged() == [club.bob.id] and (await club.table()).play.game.position == before
    assert "time runs out" in text(await club.say(club.alice, "game claim"))
    assert "✅" in text(await club.walk(club.bob, "B3", "Hold"))


async def test_a_game_moved_from_a_sound_channel_leaves_word_and_needs_a_free_one(club):
    home = await in_a_thread(club)
    thread, club.channel = club.channel, home
    await club.say(club.carol, "game new")
    assert "has a game already" in text(await club.say(club.bob, "game move", game="1"))
    await club.say(club.carol, "game resign")
    await club.say(club.bob, "game move", game="1")
    assert f"moved to {home.mention}" in text(club.posts(thread)[-1])
    assert not labels(club.posts(thread)[-2])
