"""What every companion shares, tried through /heresy."""

import discord
import pytest

from calthbot.store import sittings
from tests.chat.club import Phone, labels, text
from tests.games.heresy.test_commands import card


@pytest.fixture
def alice(club):
    return Phone(club, club.alice)


@pytest.fixture
def bob(club):
    return Phone(club, club.bob)


def official(club, **rights):
    role = club.guild.create_role("staff", permissions=discord.Permissions(**rights))
    return club.guild.add_member(club.env.create_user("dave"), roles=[role])


def refused(message, cause):
    return message.ephemeral and text(message).startswith("🚫") and cause in text(message)


async def test_an_open_seat_is_taken_once(club, alice, bob):
    assert refused(await bob.say("heresy join"), "`/heresy new` starts one")
    post = await alice.say("heresy new", side="Traitor")
    assert f"Imperial: free · Traitor: <@{club.alice.id}>" in text(post)
    assert refused(await bob.press(post, "Draw order"), "`/heresy join` takes the free seat")
    joined = await bob.press(post, "Join")
    assert f"Imperial: <@{club.bob.id}>" in text(joined) and "Join" not in labels(joined)
    assert refused(await Phone(club, club.carol).press(post, "Join"), "Both seats are taken")
    assert refused(await bob.say("heresy new"), "under way here")


async def test_one_person_may_hold_both_seats(club, alice):
    await alice.say("heresy new")
    post = await alice.say("heresy join")
    assert f"Imperial: <@{club.alice.id}> · Traitor: <@{club.alice.id}>" in text(post)
    post = await alice.press(await alice.press(post, "Draw order"), "Draw order")
    assert "**Traitor** draws an order" in text(post)


async def test_a_stranger_may_look_and_not_touch(club, alice):
    post, carol = await alice.say("heresy new", opponent=club.bob), Phone(club, club.carol)
    for reply in (
        await carol.press(post, "Draw order"),
        await carol.press(post, "Undo"),
        await carol.say("heresy coexistence"),
        await carol.say("heresy end", confirm=True),
    ):
        assert refused(reply, "You are not playing")
    status = await club.say(club.carol, "heresy status")
    assert card(status) == card(post) and len(club.posts()) == 1


async def test_undo_goes_back_a_step_at_a_time_and_is_struck_out_of_the_log(club, alice, bob):
    start = await alice.say("heresy new")
    first = await alice.press(start, "From hand: 2")
    second = await alice.press(await bob.say("heresy join"), "Draw order")
    undone = await bob.press(second, "Undo")
    assert not undone.ephemeral and "takes back: **Traitor** draws an order" in text(undone)
    assert card(undone) == card(first) != card(second)
    undone = await alice.say("heresy undo")
    assert card(undone) == card(start) and f"Traitor: <@{club.bob.id}>" in text(undone)
    assert refused(await alice.press(undone, "Undo"), "nothing to undo")
    log = await club.press(club.bob, undone, "Log")
    assert "~~**Traitor** draws an order" in text(log) and "\n**Horus Heresy** begins" in text(log)


async def test_a_long_log_turns_its_pages_in_place(club, alice):
    await alice.say("heresy new")
    database = club.hall.database
    sitting = await sittings.latest(database, club.channel.id, "heresy")
    async with database.transaction() as connection:
        for number in range(80):
            sitting = await sittings.save(connection, sitting, f"{number:.<100}", None, 0)
    log = await club.say(club.bob, "heresy log")
    assert "page 3 of 3" in text(log) and labels(log) == ["First", "Earlier"]
    first = await club.press(club.bob, log, "First")
    assert first.id == log.id and "page 1 of 3" in text(first) and "begins" in text(first)
    assert "page 2 of 3" in text(await club.say(club.bob, "heresy log", page=2))
    assert "page 3 of 3" in text(await club.say(club.bob, "heresy log", page=9))


async def test_a_doubled_or_stale_button_does_nothing(club, alice, bob):
    start = await alice.say("heresy new", opponent=club.bob)
    moved = await alice.press(start, "Draw order")
    assert refused(await alice.press(start, "Draw order"), "moved on")
    assert refused(await bob.press(start, "Undo"), "moved on")
    status = await club.say(club.bob, "heresy status")
    assert card(status) == card(moved) and len(club.posts()) == 2
    post = await bob.press(status, "Bury order")
    assert not post.ephemeral and "Traitor: Space 1" in card(post)


async def test_a_button_of_a_closed_or_earlier_game_does_nothing(club, alice):
    old = await alice.say("heresy new")
    await alice.say("heresy end", confirm=True)
    assert refused(await alice.press(old, "Draw order"), "No Horus Heresy game is under way")
    await alice.say("heresy new")
    for label in ("Draw order", "Join", "Log"):
        assert refused(await alice.press(old, label), "an earlier game")


async def test_ending_asks_first_and_leaves_the_tracker_to_read(club, alice):
    await alice.say("heresy new")
    question = await club.say(club.alice, "heresy end")
    assert "Close this game?" in text(question) and len(club.posts()) == 1
    closed = await alice.press(question, "Close the game")
    assert not closed.ephemeral and "has closed the game" in text(closed)
    assert labels(await club.say(club.alice, "heresy status")) == ["New game", "Home", "Log"]
    assert refused(await alice.say("heresy undo"), "No Horus Heresy game is under way")


async def test_a_moderator_may_close_a_game_and_not_play_it(club, alice):
    await alice.say("heresy new", opponent=club.bob)
    dave = Phone(club, official(club, manage_messages=True))
    assert refused(await dave.say("heresy undo"), "You are not playing")
    assert "has closed the game" in text(await dave.press(await dave.say("heresy end"), "Close"))


async def test_an_unreadable_game_can_still_be_closed(club, alice, caplog):
    await alice.say("heresy new")
    async with club.hall.database.transaction() as connection:
        await connection.execute("""UPDATE sittings SET state = '{"state": "hidden"}'""")
    club.errors_expected = 2
    for command in ("heresy status", "heresy coexistence"):
        assert refused(await alice.say(command), "cannot be read. `/heresy end` closes it")
    assert "hidden" not in "".join(r.getMessage() for r in caplog.records if r.levelname == "ERROR")
    assert "has closed the game" in text(await alice.say("heresy end", confirm=True))
    assert "begins" in text(await alice.say("heresy new"))


async def test_a_server_switches_a_companion_off_and_on_and_the_game_waits(club, alice):
    post, dave = await alice.say("heresy new"), official(club, manage_guild=True)
    assert "`/heresy` off" in text(await club.say(dave, "setup", heresy=False))
    for reply in (
        await alice.press(post, "Draw order"),
        await alice.say("heresy coexistence"),
        await alice.say("heresy rules", topic="Movement"),
        await alice.say("heresy bombard", damage=2),
    ):
        assert refused(reply, "switched off")
    assert "Close this game?" in text(await alice.say("heresy end"))
    assert "`/heresy` on" in text(await club.say(dave, "setup", heresy=True))
    assert "draws an order" in text(await alice.press(post, "Draw order"))


async def test_join_under_your_own_game_asks_first_and_a_seat_can_be_given_back(club, alice, bob):
    post = await alice.say("hulk new")
    question = await alice.press(post, "Join")
    assert question.ephemeral and "shows you its secrets" in text(question)
    assert "no secrets" in text(await alice.press(post, "My secrets")) and len(club.posts()) == 1

    both = await alice.press(question, "Take both seats")
    assert "holds both" in text(both) and "Join" not in labels(both)
    undone = await alice.press(both, "Undo")
    assert "Cult or Chaos: free" in text(undone) and "able to see" in text(undone)

    await alice.say("hulk join")
    await alice.say("hulk next")
    post = club.post
    assert refused(await bob.press(post, "Give up a seat"), "You are not playing")
    freed = await alice.press(await alice.press(post, "Give up a seat"), "Give up Marine")
    assert "able to see" not in text(freed)
    joined = await bob.press(freed, "Join")
    assert f"Marine: <@{club.bob.id}> · Cult or Chaos: <@{club.alice.id}>" in text(joined)
    assert refused(await alice.press(post, "Give up a seat"), "holds both seats")
    assert "takes back: ⏱️" in text(await bob.press(joined, "Undo"))
    assert refused(await bob.say("hulk undo"), "nothing to undo")


async def test_a_doubled_typed_command_applies_once(club, alice, bob):
    await alice.say("heresy new", opponent=club.bob)
    await alice.say("heresy action", action="draw")
    assert refused(await alice.say("heresy action", action="draw"), "a moment ago")
    assert "Traitor: Space 0" in card(club.post) and len(club.posts()) == 2
    assert "Traitor: Space 1" in card(await alice.say("heresy action", action="draw"))
    await bob.press(club.post, "Draw order")
    assert "Imperial: Space 2" in card(await alice.say("heresy action", action="draw"))
    await alice.say("heresy undo")
    assert refused(await alice.say("heresy undo"), "a moment ago")
    assert "Traitor: Space 2" in card(club.post)


async def test_a_doubled_button_applies_once_although_the_first_changed_nothing(club, alice):
    await alice.say("hulk new")
    club.load_dice(*[0] * 6)
    post = await alice.say("hulk shoot", who="Terminator", target="Purestrain", sustained=True)
    assert "a miss" in text(await alice.press(post, "Fire again"))
    assert refused(await alice.press(post, "Fire again"), "moved on")


async def test_a_roll_leaves_the_undo_button_to_the_entry_above_it(club, alice):
    start = await alice.say("heresy new")
    post = await alice.press(start, "Draw order")
    await alice.say("heresy bombard", damage=3)
    undone = await alice.press(post, "Undo")
    assert "takes back: **Imperial** draws" in text(undone) and card(undone) == card(start)
    assert refused(await alice.say("heresy undo"), "nothing to undo")
    await alice.say("heresy bombard", damage=4)
    undone = await alice.say("heresy undo")
    assert "4" in text(undone).partition("takes back")[2] and card(undone) == card(start)


async def test_a_roll_stored_without_its_kind_spoils_no_button(club, alice):
    post = await alice.say("heresy new")
    await alice.say("heresy bombard", damage=3)
    async with club.hall.database.transaction() as connection:
        await connection.execute("UPDATE sitting_log SET before = json_remove(before, '$.kind')")
    assert "draws an order" in text(await alice.press(post, "Draw order"))


async def test_a_very_long_log_shows_its_latest_entries(club, alice):
    await alice.say("heresy new")
    async with club.hall.database.transaction() as connection:
        rows = [(number, f"Entry {number}") for number in range(2, 2102)]
        await connection.executemany("INSERT INTO sitting_log VALUES (1, ?, ?, NULL, 0)", rows)
    first = text(await club.say(club.bob, "heresy log", page=1))
    assert "the last 2,000 entries" in first and first.splitlines()[1] == "Entry 102"


async def test_text_too_long_to_be_a_name_is_refused_before_it_is_compared(club, alice):
    for topic in ("a," * 201, "\ufdfa" * 30):
        assert refused(await alice.say("hulk rules", topic=topic), "`topic` is too long")
        assert await club.suggest(club.alice, "hulk rules", "topic", topic) == []
    await alice.say("wh40k new", mission="Underground Incursion", side="Defender")
    assert "Marker 40" in text(
        await alice.say("wh40k hide", units="Twenty-five letters long.," * 40)
    )
