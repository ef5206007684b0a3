"""CALTHBOT_GAMES."""

import pytest

from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.cli import main
from calthbot.core.failure import NEEDS_FIXING
from calthbot.store import outbox
from calthbot.store.database import Database
from calthbot.table.hall import Hall
from calthbot.table.timekeeper import Timekeeper
from tests.chat.club import Phone, labels, menus, text
from tests.evening import CHANNEL, DAY, HOUR, apart

GONE = "has left that game out"


def commands(games):
    return {one.qualified_name for one in create_bot(Settings(games=games)).tree.walk_commands()}


def test_a_game_that_is_left_out_takes_its_commands_with_it():
    everything = commands("")
    assert commands(" Calth,hulk; HERESY wh40k") == everything
    assert {name.split()[0] for name in everything - commands("calth, hulk")} == {"heresy", "wh40k"}
    shared = {name for name in commands("hulk") if not name.startswith("hulk")}
    assert shared == {"play", "help", "games", "privacy", "roll", "odds", "odds roll", "setup"}
    assert commands("") == everything


def test_an_unknown_name_stops_the_start(monkeypatch, capsys):
    monkeypatch.setenv("DISCORD_TOKEN", "never-sent")
    monkeypatch.setenv("CALTHBOT_GAMES", "calth, 40k")
    monkeypatch.setattr("calthbot.chat.connect.serve", lambda *_: pytest.fail("It connected"))
    with pytest.raises(SystemExit) as stopped:
        main(["run"])
    assert stopped.value.code == NEEDS_FIXING
    assert 'no game is called "40k". Did you mean wh40k?' in capsys.readouterr().err


async def test_its_clock_and_its_posts_wait_for_it(evening):
    await evening.stage(apart(), turn_seconds=DAY)
    await evening.hall.repost(CHANNEL)
    await evening.wait(HOUR)
    left = (await evening.table()).timing.deadline - evening.now
    for _ in range(2):
        await evening.hall.database.close()
        evening.hall = Hall(await Database.open(evening.path, kinds=[]), lambda: evening.now)
        evening.keeper = Timekeeper(evening.hall)
        await evening.keeper.open()
        await evening.wait(5 * DAY)
        assert not await evening.posts() and not await outbox.due_times(evening.hall.database)
    await evening.restart()
    await evening.keeper.open()
    assert (await evening.table()).timing.deadline - evening.now == left
    assert len(await evening.posts()) == 1
    await evening.wait(left + 1)
    assert "Claim the win" in [b.label for b in (await evening.posts())[-1][1].choices]


async def test_its_games_and_buttons_say_so_and_go_on_when_it_is_back(club, monkeypatch):
    alice, phone, other = club.alice, Phone(club, club.alice), club.guild.create_text_channel("b")
    await club.start(deploy=False)
    post = club.post
    await club.carol.slash(other, "tutorial")
    tracker = await phone.say("heresy new")
    attack = await phone.say("attack", attacker="boltgun", defender="veteran")
    home = await club.say(alice, "play")
    await club.say(dave := club.moderator(), "setup", wh40k=False)

    monkeypatch.setenv("CALTHBOT_GAMES", "hulk")
    await club.restart()
    for message in (post, tracker, attack):
        for label in labels(message):
            assert GONE in text(await phone.press(message, label)), label
    assert GONE in text(await phone.press(home, "Tutorial"))
    assert "on hold" in text(await club.say(alice, "games"))
    home, guide = await club.say(alice, "play"), text(await club.say(alice, "help"))
    assert not menus(home) and labels(home) == ["🎲 Dice", "⚙️ Settings", "📋 Table referees"]
    assert "/hulk" in guide and "/heresy" not in guide and "/tutorial" not in guide
    await club.say(dave, "setup", threads=True)
    asked = await club.press(club.carol, await club.say(club.carol, "privacy"), "Delete my")
    assert "Deleted" in text(await club.press(club.carol, asked, "Delete it all"))

    monkeypatch.delenv("CALTHBOT_GAMES")
    await club.restart()
    assert "Deploy like this" in labels(await club.press(club.bob, post, "Take turn"))
    assert "no game" in text(await club.say(club.carol, "games"))
    assert "`/wh40k` off" in text(await club.say(dave, "setup"))
