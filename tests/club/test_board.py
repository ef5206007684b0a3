"""The club board, requests, and the names of threads."""

import discord
import pytest

from tests.chat.club import labels, menus, text
from tests.club.server import DAY, HIDDEN, HOUR, MINUTE, SHOWN


async def test_a_server_with_no_club_sees_no_change(server):
    alice, bob = server.alice, server.bob
    await server.say(alice, "game new", opponent=bob, thread=True)
    (thread,) = server.channel.threads
    await server.say(bob, "game join", thread)
    await server.say(bob, "game resign", thread, confirm=True)
    await server.wait(DAY)
    assert thread.name == "The Wrath of Veridia · alice"
    assert "rated" not in text(server.posts(thread)[-1]).lower()
    assert not [post for post in server.posts() if post.components]
    assert not any("Club" in label for label in labels(await server.say(alice, "play")))
    assert "club" not in text(await server.say(alice, "privacy"))
    assert "None is open" in text(await server.say(alice, "club show"))
    assert not await server.database.read("SELECT 1 FROM results UNION SELECT 1 FROM clubs")


async def test_a_manager_opens_it_from_play_and_a_member_cannot(server):
    refused = await server.say(server.alice, "club setup", channel=server.channel)
    assert "Manage Server" in text(refused) and not server.boards()
    screen = await server.say(server.dave, "play")
    for label in ("⚙️ Settings", "🏆 Club", "Open it, with the board here"):
        screen = await server.press(server.dave, screen, label)
    assert "Nobody is playing" in text(server.boards()[0])
    front = await server.press(server.alice, await server.say(server.alice, "play"), "🏆 Club")
    assert "Home" in labels(front) and "Manage the club" not in labels(front)


async def test_it_follows_a_game_from_challenge_to_result_and_so_does_the_thread(server):
    alice, bob, carol = server.alice, server.bob, server.carol
    await server.open()
    await server.say(alice, "game new", thread=True)
    (thread,) = server.channel.threads
    assert thread.name == "alice v anyone · The Wrath of Veridia"
    board = await server.board()
    assert "Looking for a game" in text(board) and alice.mention in text(board)
    assert "in that game already" in text(await server.press(alice, board, "Join #1"))
    assert thread.mention in text(await server.press(bob, board, "Join #1"))
    assert "to set up" in text(server.posts(thread)[-1])
    assert "already begun" in text(await server.press(carol, board, "Join #1"))
    board = await server.board()
    assert f"{alice.mention} v {bob.mention}" in text(board)
    assert thread.name == "alice v bob · The Wrath of Veridia"
    watched = await server.pick(carol, board, "#1")
    assert server.club.image(watched) == b"Scene" and "Look again" in labels(watched)
    await server.move(thread.id, 12)
    await server.say(bob, "game resign", thread, confirm=True)
    assert f"{alice.mention} 1605 (+105)" in text(server.posts(thread)[-1])
    shown = text(await server.board())
    assert f"#1 {alice.mention} beat {bob.mention}" in shown and "Live games" not in shown
    assert f"1. {alice.mention} **1605?**" in shown
    assert thread.name == "alice v bob · alice won · The Wrath of Veridia"
    await server.delete(thread)
    assert text(await server.board()) == shown


async def test_a_game_with_teams_is_joined_by_seat_or_by_side(server):
    await server.open()
    track = server.guild.create_text_channel("track")
    await server.say(server.alice, "race", track)
    board = await server.board()
    seats = await server.press(server.bob, board, "Join #1")
    assert "play for the Foxes" in text(await server.press(server.bob, seats, "Play the Foxes"))
    assert "play for the Hounds" in text(await server.press(server.carol, board, "Join #1"))
    team = f"{server.alice.mention} & {server.carol.mention} v {server.bob.mention}"
    assert team in text(await server.board())


async def test_it_lists_ten_public_games_and_a_member_pages_through_all_that_they_see(server):
    alice, bob, guild = server.alice, server.bob, server.guild
    await server.open()
    den = guild.create_text_channel("den", overwrites={guild.default_role: HIDDEN, alice: SHOWN})
    for _ in range(11):
        await server.race(alice, bob)
    await server.beat(alice, bob, den)
    await server.race(alice, bob, den)
    board = await server.board()
    assert text(board).count("The Race]") == 10 and "There are more" in text(board)
    assert str(den.id) not in text(board) and "Recent results" not in text(board)
    for who, total in ((alice, 12), (server.carol, 11)):
        first = await server.press(who, board, "All games")
        listed = text(first)
        second = await server.press(who, first, "Next")
        listed += text(second)
        assert listed.count("The Race]") == total and (str(den.id) in listed) == (who is alice)
        assert "◀ Previous" in labels(second) and "Next ▶" not in labels(second)
    assert "beat" in text(await server.press(alice, board, "Results"))
    assert "None yet" in text(await server.press(server.carol, board, "Results"))


async def test_a_game_that_becomes_hidden_leaves_the_board_and_cannot_be_watched(server):
    await server.open()
    track = await server.race(server.alice, server.bob)
    stale = await server.say(server.carol, "club show")
    assert "#1 The Race" in text(await server.board())
    channel = server.env.bot.get_channel(track)
    await channel.set_permissions(channel.guild.default_role, view_channel=False)
    assert "#1 The Race" not in text(await server.board())
    assert "no game #1" in text(await server.pick(server.carol, stale, "#1"))


async def test_a_private_thread_is_listed_only_for_its_players(server):
    await server.open()
    parent = server.env.bot.get_channel(server.channel.id)
    thread = await parent.create_thread(name="ours", type=discord.ChannelType.private_thread)
    await server.race(server.alice, server.bob, thread)
    assert "The Race" not in text(await server.board())
    assert "The Race" in text(await server.say(server.bob, "club show"))
    assert "The Race" not in text(await server.say(server.carol, "club show"))


async def test_a_request_opens_a_thread_when_it_is_taken_up(server):
    alice, bob = server.alice, server.bob
    await server.open()
    await server.fill(
        alice, server.boards()[0], "Ask for", what=["calth:2", "race:"], pace=["live"]
    )
    board = await server.board()
    assert "Flood the Vaults or The Race, any scenario · live" in text(board)
    assert "Withdraw R1" in labels(await server.press(alice, board, "Take up R1"))
    offers = await server.press(bob, board, "Take up R1")
    late = await server.press(server.carol, board, "Take up R1")
    assert len([label for label in labels(offers) if "Club" not in label]) == 2
    await server.press(bob, offers, "Scenario 2")
    (thread,) = server.channel.threads
    table = await server.hall.look(thread.id)
    assert table.is_live and table.timing.pace == "live"
    assert set(table.saved.players.values()) == {alice.id, bob.id}
    assert "alice" in thread.name and "bob" in thread.name and len(server.pings(alice)) == 1
    assert "Take turn" in labels(server.posts(thread)[-1])
    assert "has been taken up" in text(await server.press(server.carol, late, "The Race"))
    assert len(server.channel.threads) == 1 and "R1" not in text(await server.board())
    assert [post.id for post in server.posts()] == [board.id]


async def test_old_requests_lapse_and_a_new_one_replaces_the_last(server, weeks):
    await server.open()
    await server.say(server.alice, "club request", pace="live")
    await server.say(server.bob, "club request", game="the race, any")
    own = await server.say(server.bob, "club request", game="wrath of veridia")
    assert "Scenario 1" in text(own)
    await server.say(server.carol, "game new", thread=True)
    stale = await server.say(server.carol, "club show")
    assert labels(await server.board())[:3] == ["Take up R3", "Take up R1", "Join #1"]
    await server.wait(2 * HOUR)
    assert "R1" not in text(await server.board())
    assert "lapsed" in text(await server.press(server.carol, stale, "Take up R1"))
    await server.wait(7 * DAY)
    assert "Nobody is playing" in text(await server.board())


async def test_a_request_for_anything_is_taken_up_from_each_games_menu(server):
    await server.open()
    await server.say(server.alice, "club request")
    await server.say(server.carol, "club request", game="the campaign")
    board = await server.board()
    offers = await server.press(server.bob, board, "Take up R1")
    titles = [menu["placeholder"] for menu in menus(offers)]
    assert titles == ["Betrayal at Calth…", "Space Hulk…", "The Race…"]
    await server.pick(server.bob, offers, "The Race")
    offers = await server.press(server.bob, board, "Take up R2")
    await server.press(server.bob, offers, "The campaign")
    race, campaign = [await server.hall.look(thread.id) for thread in server.channel.threads]
    assert race.is_live and campaign.is_live and campaign.saved.campaign is not None


async def test_a_request_is_withdrawn_by_its_maker(server):
    await server.open()
    own = await server.say(server.alice, "club request")
    assert "withdrawn" in text(await server.press(server.alice, own, "Withdraw R1"))
    assert "R1" not in text(await server.board())
    assert "🚫" in text(await server.say(server.alice, "club request", game="chess"))


async def test_whoever_made_a_request_is_not_pinged_in_their_quiet_hours(server):
    hour = server.env.now().hour
    await server.open()
    await server.say(server.alice, "reminders", quiet=f"{hour}:00-{(hour + 3) % 24}:00")
    await server.say(server.alice, "club request", game="race:1")
    offers = await server.press(server.bob, await server.board(), "Take up R1")
    await server.press(server.bob, offers, "The Race")
    await server.wait(HOUR)
    assert not server.pings(server.alice)
    await server.restart()
    await server.wait(2 * HOUR)
    assert len(server.pings(server.alice)) == 1


async def test_edits_are_batched_even_over_a_restart_and_moves_cost_none(server):
    await server.open()
    for _ in range(4):
        track = await server.race(server.alice, server.bob)
        await server.wait(5)
    await server.restart()
    await server.wait(30)
    assert not server.board_edits()
    assert text(await server.board()).count("The Race]") == 4
    await server.move(track, 4)
    await server.wait(5 * MINUTE)
    assert len(server.board_edits()) == 1


@pytest.mark.parametrize("fault", ["deleted", "quiet day", "quiet, but visited", "too old to edit"])
async def test_it_is_posted_afresh(server, fault):
    await server.open()
    old = await server.board()
    if fault == "too old to edit":
        server.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=400, code=30046)
    else:
        await server.dave.delete(old)
    if "visited" in fault:
        await server.say(server.bob, "club standings")
    elif "quiet" in fault:
        await server.wait(10 * MINUTE)
    else:
        await server.race(server.alice, server.bob)
    new = await server.board()
    assert new.id != old.id and ("The Race" in text(new)) == ("quiet" not in fault)


async def test_a_change_is_shown_within_a_minute_of_the_board_being_placed(server):
    screen = await server.press(
        server.dave, await server.say(server.dave, "club setup"), "Open it w"
    )
    await server.wait(10)
    await server.press(server.dave, screen, "Put the board here")
    await server.say(server.alice, "club request")
    assert "R1" in text(await server.board())


async def test_a_refused_edit_is_not_tried_again_at_every_change(server):
    await server.open()
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    for _ in range(3):
        await server.race(server.alice, server.bob)
        await server.wait(2 * MINUTE)
    assert len(server.board_edits()) == 1
    await server.wait(HOUR)
    assert text(await server.board()).count("The Race]") == 3


async def test_a_manager_moves_it_takes_it_down_and_closes_the_club(server):
    dave, lounge = server.dave, server.guild.create_text_channel("lounge")
    await server.open()
    await server.beat(server.alice, server.bob)
    screen = await server.say(dave, "club setup", lounge)
    screen = await server.press(dave, screen, "Put the board here")
    assert not server.boards() and len(server.boards(lounge)) == 1
    screen = await server.press(dave, screen, "Take the board down")
    await server.wait(2 * HOUR)
    assert not server.boards(lounge)
    await server.press(dave, await server.press(dave, screen, "Close the club"), "Close it")
    await server.beat(server.bob, server.alice)
    assert "None is open" in text(await server.say(server.alice, "club standings"))
    await server.open()
    shown = text(await server.board())
    assert "The Race · unrated" in shown and f"1. {server.alice.mention} **1605?**" in shown


async def test_names_stay_text_in_a_threads_name(server):
    await server.open()
    odd = server.member("kenji", nick="**健二** @everyone <@1>")
    await server.say(odd, "game new", opponent=server.bob, thread=True)
    assert server.channel.threads[0].name.startswith("**健二** @everyone <@1> v bob")
    assert "健二" not in text(await server.board())


async def test_every_button_from_play_leads_on_and_back(server):
    """As a manager, who sees the most. Nothing is pressed that cannot be taken back."""
    await server.open()
    await server.beat(server.alice, server.bob)
    await server.race(server.alice, server.carol)
    await server.hold([server.alice, server.bob], clock=0)
    seen, paths = set(), [["🏆 Club"]]
    for path in paths:
        screen = await server.say(server.dave, "play")
        for label in path:
            go = server.press if label in labels(screen) else server.pick
            screen = await go(server.dave, screen, label)
        assert {"Home", "🏆 Club", "Back"} & set(labels(screen)), path
        ways = [*labels(screen), *(o["label"] for menu in menus(screen) for o in menu["options"])]
        final = (
            "Home",
            "Void it",
            "Close it",
            "Cancel it",
            "Begin season",
            "Take the board",
            "The ",
            "alice won",
            "bob won",
            "A draw",
        )
        for label in set(ways) - seen:
            seen.add(label)
            if not (label.endswith("…") or label.startswith((*final, "Neither"))):
                paths.append([*path, label])
    assert {"Void it", "Pairings", "My profile", "New season", "Look again"} <= seen


async def test_a_typed_request_may_name_several_things(server):
    await server.open()
    for typed, meant in (
        ("calth, hulk", "Calth, any scenario or Space Hulk, any scenario"),
        ("space hlk or 3", "Space Hulk, any scenario or Scenario 3"),
        ("Space Hulk, any scenario", "** Space Hulk, any scenario ·"),
        ("wrath, chess", "`chess` is not something"),
        (",", "`,` is not something"),
    ):
        assert meant in text(await server.say(server.alice, "club request", game=typed))
