"""Starting, joining and ending games."""

import discord
import pytest

from tests.chat.club import buttons, labels, text

DAY = 24 * 3600


async def test_only_the_invited_player_can_accept_and_only_they_are_pinged(club):
    await club.say(club.alice, "game new", scenario="wrath of veridia", opponent=club.bob)
    challenge = club.post
    assert club.pinged() == [club.bob.id]
    for other in (club.carol, club.alice):
        assert "is for" in text(await club.press(other, challenge, "Accept"))
    assert "has not begun" in text(await club.say(club.alice, "deploy"))
    assert "Word Bearers" in text(await club.press(club.bob, challenge, "Accept"))
    assert "Advice" in text(club.post) and club.to_act() is club.bob
    assert club.pinged() == [] and labels(challenge) == []
    assert "already begun" in text(await club.say(club.carol, "game join"))


async def test_anyone_can_join_an_open_challenge_for_the_other_side(club):
    await club.say(club.alice, "game new", scenario="1", side="word-bearers")
    assert "Ultramarines" in text(await club.press(club.carol, club.post, "Join"))
    assert club.pinged() == [club.alice.id]


@pytest.mark.parametrize("how", ["named", "joined"])
async def test_one_person_can_take_both_seats(club, how):
    if how == "named":
        await club.say(club.alice, "game new", opponent=club.alice)
    else:
        await club.say(club.alice, "game new")
        await club.press(club.alice, club.post, "Join")
    await club.walk(club.alice, "Deploy like this")
    await club.walk(club.alice, "Deploy like this")
    assert "Round 1" in text(club.post)
    assert not any(body["allowed_mentions"].get("users") for body in club.sends())
    hands = text(await club.say(club.alice, "hand"))
    assert hands.index("Word Bearers: 2 cards") < hands.index("Ultramarines: 2 cards")


async def test_a_channel_holds_one_game_and_a_thread_holds_its_own(club):
    await club.start()
    assert "one at a time" in text(await club.say(club.carol, "game new"))
    with club.env.time_context():
        parent = club.env.bot.get_channel(club.channel.id)
        await parent.create_thread(name="second", type=discord.ChannelType.public_thread)
    (thread,) = club.channel.threads
    await club.carol.slash(thread, "game new", scenario="2", opponent=club.carol)
    assert "Flood the Vaults" in text(club.posts(thread)[-1])
    assert "Veridia" in text(await club.say(club.carol, "board", text=True))


async def test_a_challenge_can_be_declined_withdrawn_or_replaced(club):
    await club.say(club.alice, "game new", opponent=club.bob)
    assert "Only the people named" in text(await club.press(club.carol, club.post, "Decline"))
    await club.press(club.bob, club.post, "Decline")
    assert "is off" in text(club.post)
    await club.say(club.alice, "game new")
    await club.say(club.alice, "game resign")
    assert "no game" in text(await club.say(club.bob, "game join"))
    await club.say(club.alice, "game new", scenario="2")
    await club.say(club.alice, "game new", scenario="3")
    assert "a day old" in text(await club.say(club.carol, "game new"))
    await club.env.advance_time(DAY + 1)
    assert "✅" in text(await club.say(club.carol, "game new"))
    assert sum("Join" in labels(post) for post in club.posts()) == 1


async def test_missing_permissions_are_named_and_no_game_is_made(club):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    club.channel = club.guild.create_text_channel("bare", overwrites={club.guild.me: denied})
    reply = text(await club.say(club.alice, "game new"))
    assert "**Embed Links** and **Attach Files**" in reply and "Send Messages" not in reply
    assert "no game" in text(await club.say(club.alice, "board"))


async def test_bad_options_are_refused_with_the_cause(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "A bot cannot" in text(await club.say(club.alice, "game new", opponent=robot))
    assert "`7` is not a scenario" in text(await club.say(club.alice, "game new", scenario="7"))
    assert "own last round" in text(await club.say(club.alice, "game new", round_limit=3))
    assert club.posts() == []
    assert await club.suggest(club.alice, "game new", "scenario", "labrinth") == ["4"]
    assert (await club.suggest(club.alice, "game new", "scenario"))[:7] == [*"123456", "hulk-1"]


async def test_resigning_is_confirmed_with_a_danger_button_and_frees_the_channel(club):
    await club.start()
    assert "not playing" in text(await club.say(club.carol, "game resign", confirm=True))
    asking = await club.say(club.alice, "game resign")
    assert buttons(asking)[0]["style"] == discord.ButtonStyle.danger.value
    assert club.to_act() is club.bob
    second = await club.say(club.alice, "game resign")
    await club.press(club.alice, asking, "Resign")
    assert "The Word Bearers win" in text(club.post) and club.pinged() == [club.bob.id]
    assert "is over" in text(await club.say(club.bob, "hold", unit="B3"))
    await club.start()
    assert "is over" in text(await club.press(club.alice, second, "Resign"))
    assert club.to_act() is club.bob


async def test_a_campaign_goes_on_after_a_resignation_until_it_is_abandoned(club):
    assert "No campaign" in text(await club.say(club.alice, "campaign record"))
    await club.say(club.alice, "campaign new", opponent=club.bob)
    await club.say(club.bob, "game join")
    await club.say(club.alice, "game resign", confirm=True)
    assert "a moment ago" in text(await club.say(club.alice, "game resign", confirm=True))
    assert "Scenario 2" in text(club.post)
    await club.press(club.bob, await club.say(club.bob, "campaign abandon"), "Abandon")
    assert "Scenario 1: 🔻 Word Bearers\nScenario 2: 🔵 Ultramarines" in text(club.post)
    assert "abandoned" in text(await club.say(club.carol, "campaign record"))
    assert "✅" in text(await club.say(club.carol, "game new"))
