"""The panel that stays with its player, and comes back after the computer."""

from dataclasses import replace

import discord
import pytest

from calthbot.app import GAMES, create_bot
from calthbot.core.people import SEATS
from calthbot.core.refusals import Refused
from calthbot.games.calth.store.snapshots import save
from calthbot.store import games
from calthbot.table import consent
from calthbot.table.motions import Kind, Motion
from calthbot.table.ruleset import Invitation
from tests.battle import position
from tests.chat.club import labels, text
from tests.example import race

APART = {"A8": "boltgun", "B7": "boltgun"}, {"A1": "boltgun", "B2": "boltgun"}


async def think_here(opponent, thinker, level, rival):
    """It saves starting a worker."""
    return thinker(level)


@pytest.fixture
def simcord_bot(monkeypatch):
    monkeypatch.setattr("calthbot.table.ledger.new_secret", lambda: bytes(32))
    monkeypatch.setattr("calthbot.table.opponent.Opponent._think", think_here)
    return create_bot(games=[*GAMES, race.RaceGame])


async def against_the_computer(club, *forces, **options):
    await club.say(club.alice, "game new", scenario="1", computer="recruit")
    saved, battle = (await club.table()).saved, position(*forces or APART, scenario=1, **options)
    async with club.hall.database.transaction() as connection:
        staged = replace(saved, snapshot=save(battle.play), revision=saved.revision + 1)
        await games.update(connection, staged)


def is_at_the_foot(club, message):
    return message.id == max(club.env.backend.messages[club.channel.id])


def while_it_thinks(club, monkeypatch, happen):
    opponent = club.env.bot.desk.opponent
    think = opponent._think

    async def thinking(*given):
        await happen()
        return await think(*given)

    monkeypatch.setattr(opponent, "_think", thinking)


async def test_it_comes_back_below_the_post_with_the_computers_move_and_a_live_undo(club):
    await against_the_computer(club)
    start, first = (await club.table()).seen(), await club.walk(club.alice, "A8")
    back = await club.press(club.alice, first, "Run ")
    assert text(back).startswith("✅ **A8** Runs to") and "\n🔻 **" in text(back)
    assert is_at_the_foot(club, back)
    assert first.id not in club.env.backend.messages[club.channel.id]
    assert club.image(back) != club.image(await club.walk(club.alice)), "the news is drawn"
    undone = await club.press(club.alice, back, "Undo")
    assert "Taken back" in text(undone) and is_at_the_foot(club, undone)
    assert (await club.table()).seen() == start
    assert "Undo" not in labels(undone), "nothing is left to take back"
    typed = await club.say(club.alice, "hold", unit="B7")
    assert "\n🔻 **" in text(typed) and "Undo" in labels(typed) and is_at_the_foot(club, typed)
    assert "Undo" in labels(await club.press(club.alice, typed, "A8"))


async def test_between_people_it_stays_only_while_it_is_your_turn(club):
    await club.stage(position(*APART, scenario=1, points={"A1": 0, "B2": 1}))
    passed = await club.walk(club.alice, "A8", "Hold")
    assert labels(passed) == ["Undo"] and not is_at_the_foot(club, passed)
    await club.walk(club.bob, "Hold")
    stayed = await club.walk(club.alice, "A8", "Hold")
    assert "**B7: Veteran**" in text(stayed) and "Undo" in labels(stayed)
    assert is_at_the_foot(club, stayed)


async def test_any_game_gets_it(club):
    players = dict.fromkeys(race.SEATS, SEATS["recruit"]) | {"fox": club.alice.id}
    where = club.guild.id, club.channel.id
    await club.hall.invite(Invitation(race.RULES, race.CONTENT, *where, club.alice.id, players))
    await club.say(club.alice, "game resume")
    panel = await club.walk(club.alice)
    panel = await club.press(club.alice, panel, "4")
    assert "Scout" in text(panel) and {"Walk", "Undo"} <= set(labels(panel)) and club.image(panel)
    while "Walk" in labels(panel):
        panel = await club.press(club.alice, panel, "Walk")
    assert text(panel).endswith(("win.", "wins.")) and is_at_the_foot(club, panel)
    assert "a rematch" in text(await club.press(club.alice, panel, "Rematch"))


async def test_a_stalled_computer_is_reported_and_no_place_is_held_while_it_thinks(
    club, monkeypatch
):
    await against_the_computer(club)
    held = []

    async def stall():
        held.append(club.env.bot.desk.gate._inside.total() + len(club.hall._locks))
        raise Refused("No worker.")

    while_it_thinks(club, monkeypatch, stall)
    reply = await club.say(club.alice, "hold", unit="A8")
    assert held == [0] and "could not move just now" in text(reply)
    assert "Taken back" in text(await club.press(club.alice, reply, "Undo"))


@pytest.mark.parametrize("meanwhile", ["undo", "expiry", "shutdown"])
async def test_it_does_not_come_back_after(meanwhile, club, monkeypatch):
    await against_the_computer(club)

    async def happen():
        if meanwhile == "undo":
            saved = (await club.table()).saved
            await consent.propose(club.hall, saved, club.alice.id, Motion(Kind.UNDO))
        elif meanwhile == "expiry":
            monkeypatch.setattr(discord.Interaction, "is_expired", lambda _: True)
        else:
            await club.env.bot.desk.gate.drain(0)

    while_it_thinks(club, monkeypatch, happen)
    reply = await club.say(club.alice, "hold", unit="A8")
    assert text(reply).startswith("✅ **A8** Holds.") and not labels(reply)
    assert ("thinking" in text(reply)) is (meanwhile != "undo")
    assert meanwhile == "undo" or "Take turn" in labels(club.post)


async def test_if_discord_will_not_take_a_new_panel_the_old_one_is_redrawn(club):
    await against_the_computer(club)
    panel = await club.walk(club.alice)
    club.env.inject_error("POST", "/webhooks/*", status=400)
    back = await club.press(club.alice, panel, "Hold")
    assert back.id == panel.id and "\n🔻 **" in text(back) and club.image(back)


async def test_long_news_loses_its_first_dice_and_the_post_above_keeps_them(club):
    squad = "sergeant, 2 boltgun"
    await against_the_computer(club, {"G2": squad, "A9": squad}, {"G3": squad, "E2": squad})
    back = await club.walk(club.alice, "G2", "Assault G3")
    news = text(back).partition("-# `/log` has every roll.")[2]
    assert "**G2** Assaults **G3**" in news and "strikes back" not in news
    assert "strikes back" in text(club.post)


@pytest.mark.parametrize(("press", "deed"), [("Run ", "**A8** Runs to"), ("Hold", "**A8** Holds")])
async def test_an_action_that_ends_the_round_is_told_once(club, press, deed):
    await against_the_computer(club, points={"A8": 1, "B7": 0, "A1": 0, "B2": 0})
    back = await club.press(club.alice, await club.walk(club.alice), press)
    assert text(back).startswith(f"✅ {deed}") and text(back).count(deed) == 1
    assert "Round 2" in text(back) and deed in text(club.post)


async def test_the_last_panel_says_why_the_game_ended(club):
    await club.stage(position({"J4": "aethon"}, {"C1": "boltgun"}, scenario=2), "2")
    back = await club.walk(club.alice, "Contingency Override")
    reason = text(back).partition("You have won.** The Ultramarines win. ")[2]
    assert reason and reason in text(club.post)
