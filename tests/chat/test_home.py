"""/play: everything by taps."""

import discord
import pytest

from calthbot.app import GAMES, create_bot
from calthbot.present.home import Offer
from calthbot.store import people, servers
from tests.chat.club import Phone, fields, labels, menus, text
from tests.example import race
from tests.limits import walk


async def tap(club, who, message, *steps):
    """Each step is a button, or else an option of a menu."""
    for step in steps:
        is_button = any(label.startswith(step) for label in labels(message))
        message = await (club.press if is_button else club.pick)(who, message, step)
    return message


async def play(club, who, *steps, where=None):
    opened = await who.slash(where or club.channel, "play")
    return await tap(club, who, opened.response, *steps)


async def choose_person(who, message, person):
    (menu,) = [part for part in walk(message.components) if part["type"] == 5]
    return (await who.select(message, [person], custom_id=menu["custom_id"])).response or message


async def test_a_newcomer_starts_the_tutorial_and_finds_it_again(club):
    home = await play(club, club.alice)
    assert labels(home)[0] == "Tutorial" and len(menus(home)[0]["options"]) == 12
    assert "has begun" in text(await tap(club, club.alice, home, "Tutorial"))
    assert "First Blood" in text(club.post)
    home = await play(club, club.alice)
    assert "Waiting for you" in text(home) and f"/{club.channel.id}/" in text(home)
    assert "Lesson 1" in text(await tap(club, club.alice, home, "Take turn"))
    assert labels(await play(club, club.bob))[0] == "Watch the game here"


async def test_three_taps_challenge_a_person_who_accepts_from_their_own_home(club):
    whom = await play(club, club.alice, "Scenario 2")
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "A bot cannot" in text(await choose_person(club.alice, whom, robot))
    side = await choose_person(club.alice, whom, club.bob)
    await tap(club, club.alice, side, "Play the Word Bearers")
    assert club.pinged() == [club.bob.id] and "Flood the Vaults" in text(club.post)
    assert "You command the Ultramarines" in text(await play(club, club.bob, "Accept"))


async def test_a_busy_channel_offers_a_thread_and_only_a_solo_game_may_be_replaced(club):
    await play(club, club.alice, "Tutorial")
    asked = await play(club, club.bob, "The campaign", "Anyone", "Play the Ultramarines")
    assert labels(asked) == ["Play in a new thread", "Watch the game here", "Home"]
    await tap(club, club.bob, asked, "Play in a new thread")
    (thread,) = club.channel.threads
    assert "campaign of six" in text(club.posts(thread)[-1])
    # A thread that is taken leads to another beside it.
    await play(club, club.carol, "Tutorial", "Play in a new thread", where=thread)
    assert len(club.channel.threads) == 2
    await play(club, club.alice, "Scenario 1", "Myself", "Resign it")
    saved = (await club.table()).saved
    assert saved.bundle.name == "The Wrath of Veridia"
    assert set(saved.players.values()) == {club.alice.id}


async def test_a_manager_keeps_games_to_one_channel_and_others_are_led_there(club):
    dave, chat = club.moderator(), club.guild.create_text_channel("chat")
    assert "Server set-up" not in labels(await play(club, club.alice, "⚙️ Settings"))
    await play(club, dave, "⚙️ Settings", "Server set-up", "Games in this", "Turn off Space Hulk")
    server = await servers.find(club.hall.database, club.guild.id)
    assert (server.channels, server.off) == ((club.channel.id,), ("hulk",))
    assert "Space Hulk" not in text(await play(club, club.alice, "📋"))
    asked = await play(club, club.alice, "Tutorial", where=chat)
    assert "games are played in" in text(asked)
    assert f"<#{club.channel.id}>" in text(await tap(club, club.alice, asked, "Play in #calth"))
    assert "First Blood" in text(club.post) and not club.posts(chat)


async def test_direct_messages_offer_only_what_works_there(club):
    phone = Phone(club, club.alice, dm=True)
    home = await phone.say("play")
    assert not any("referees" in label for label in labels(home))
    whom = await phone.pick(home, "Scenario 1: The Wrath of Veridia")
    assert "Anyone here" not in labels(whom)
    side = await phone.press(whom, "Computer: recruit")
    assert "has begun" in text(await phone.press(side, "Play the Word Bearers"))
    again = await phone.press(await phone.say("play"), "Tutorial")
    assert labels(again) == ["Resign it, and play here", "Take turn", "Home"]


async def test_dice_rules_and_reminders_need_no_command(club):
    alice, phone = club.alice, Phone(club, club.alice)
    dice = await play(club, alice, "🎲")
    assert not (await phone.press(dice, "4 Calth dice")).ephemeral
    assert "Open the form again" in labels(await club.fill(alice, dice, "Other", dice="2d6 + ("))
    ready = await club.fill(alice, await play(club, alice, "🎲"), "Other", dice="3d8 + 2 # bolt")
    rolled = await phone.press(ready, "Roll")
    assert not rolled.ephemeral and "bolt" in text(rolled)

    rules = await play(club, alice, "📖")
    for option in menus(rules)[0]["options"]:
        topic = await tap(club, alice, rules, option["label"])
        assert text(topic).startswith(f"## {option['label']}")
        rules = await tap(club, alice, topic, "Back")
    assert "Meltagun" in text(await club.fill(alice, rules, "Look", topic="meltagun"))

    shown = await play(club, alice, "⚙️ Settings", "Reminders", "Nudge me: every 48")
    typed = {"zone": "UTC+5:30", "quiet": "11pm-7am", "holiday": "5 days", "digest": "8:00"}
    shown = await club.fill(alice, shown, "Hours", **typed)
    assert fields(await club.open_form(alice, shown, "Hours"))["quiet"] == "23:00-07:00"
    await club.fill(alice, shown, "Hours", digest="")
    person = await people.find(club.hall.database, alice.id)
    assert (person.nudge_hours, person.quiet, person.digest) == (48, (1380, 420), None)
    assert person.away


async def test_each_referee_starts_by_taps(club):
    phone = Phone(club, club.alice)
    for steps in (["Space Hulk", "Chaos with"], ["Horus Heresy"], ["Warhammer", "Extraction"]):
        sides = await play(club, club.alice, "📋", *steps)
        tracker = await phone.press(sides, labels(sides)[1])
        assert not tracker.ephemeral and "Join" in labels(tracker)
    kept = await play(club, club.alice, "📋", "Space Hulk")
    assert f"Cult or Chaos: <@{club.alice.id}>" in text(await phone.press(kept, "Show"))


async def test_a_refereed_game_is_listed_for_its_players_until_it_is_closed(club):
    alice, bob, phone = club.alice, club.bob, Phone(club, club.alice)
    await phone.say("hulk new")
    link = f"[Space Hulk](https://discord.com/channels/{club.guild.id}/{club.channel.id})"
    assert f"{link} · a seat is free" in text(await play(club, alice))
    assert link not in text(await play(club, bob))
    await Phone(club, bob).say("hulk join")
    home = await play(club, bob)
    assert f"{link} with <@{alice.id}>" in text(home)
    tracker = await Phone(club, bob).press(home, "Space Hulk tracker")
    assert tracker.ephemeral and f"Cult or Chaos: <@{bob.id}>" in text(tracker)

    elsewhere = await play(club, alice, where=club.guild.create_text_channel("other"))
    assert link in text(elsewhere) and labels(elsewhere)[0] == "Tutorial"
    await play(club, alice, "Tutorial")
    assert labels(await play(club, alice))[:2] == ["Take turn", "Space Hulk tracker"]
    listed = text(await club.say(alice, "games"))
    assert "First Blood" in listed and f"{link} with <@{bob.id}>" in listed

    await phone.say("hulk end", confirm=True)
    assert link not in text(await play(club, alice))


async def test_wherever_a_game_ends_or_is_missing_another_is_a_tap_away(club):
    alice, phone = club.alice, Phone(club, club.alice)

    async def leads_on(message):
        assert "Scenario 1: The Wrath of Veridia" in labels(
            await club.press(alice, message, "New game")
        )

    await leads_on(await club.say(alice, "board"))
    await club.say(alice, "game new")
    await leads_on(await club.press(alice, club.post, "Withdraw"))
    await leads_on(club.post)
    await club.start(deploy=False)
    await leads_on(await club.say(alice, "game resign", confirm=True))
    await leads_on(club.post)
    await leads_on(await club.say(alice, "game draw"))
    await phone.say("hulk new")
    for message in (await phone.say("hulk end", confirm=True), await phone.say("hulk next")):
        assert "Space Hulk" in text(await club.press(alice, message, "New game"))


async def test_where_the_bot_may_not_post_it_says_why_and_offers_another_channel(club):
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    plain = club.guild.create_text_channel("plain", overwrites=no_files)
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    club.guild.create_text_channel("hidden", overwrites=hidden)
    whom = await play(club, club.alice, "Scenario 1", where=plain)
    side = await choose_person(club.alice, whom, club.bob)
    asked = await tap(club, club.alice, side, "Play the Ultramarines")
    assert "**Attach Files**" in text(asked) and labels(asked) == ["Play in #calth", "Home"]
    await tap(club, club.alice, asked, "Play in #calth")
    assert club.pinged() == [club.bob.id] and "Accept" in labels(club.post)


class TestWithAnotherGame:
    @pytest.fixture
    def simcord_bot(self):
        class Races(race.RaceGame):
            async def offers(self, visit):
                return [Offer(self.name, str(n), f"Heat {n}") for n in range(1, 31)]

        return create_bot(games=[*GAMES, Races])

    async def test_its_offers_are_all_in_reach_and_a_side_is_a_whole_team(self, club):
        steps = ("Something", "More", "More", "Heat 30", "Computer: recruit", "Play the Hounds")
        await play(club, club.alice, *steps)
        players = (await club.table()).saved.players
        assert players == {"scout": club.alice.id, "tracker": club.alice.id, "fox": -1}
