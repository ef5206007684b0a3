"""Playing the computer, hints and the tutorial, through the real bot."""

import asyncio
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from calthbot.games.calth.players.recruit import recruit_answer
from calthbot.games.calth.present.wording.tutorial import Subject
from calthbot.games.calth.rules.deployment import suggestion
from calthbot.games.calth.table.challenge import Challenge
from tests.battle import UM, WB, position
from tests.chat.club import buttons, labels, text
from tests.games.calth import learners
from tests.games.calth.commands.test_whole_games import play_by_typing


@pytest.mark.shipped_maps
async def test_the_computer_sets_up_plays_cards_and_finishes_a_game(club):
    await club.say(club.alice, "game new", scenario="2", computer="veteran")
    assert "not playing" in text(await club.say(club.bob, "deploy"))
    outcome = await play_by_typing(club, {UM: recruit_answer}, random.Random(1))
    story = "\n".join(text(post) for post in club.posts())
    assert outcome and "the computer (veteran)" in story and "🔻 Set up" in story
    assert "The Word Bearers play" in story
    assert not any(body["allowed_mentions"].get("users") for body in club.sends())


@pytest.mark.shipped_maps
async def test_it_takes_either_side_of_a_campaign_from_one_scenario_to_the_next(club):
    await club.say(club.bob, "campaign new", side="word-bearers", computer="captain")
    await club.say(club.bob, "game resign", confirm=True)
    assert "Scenario 2" in text(await club.say(club.bob, "board", text=True))
    assert "Word Bearers to set up" in text(club.post)
    assert (await club.table()).saved.players[UM] == -3, "the id is stored"


@pytest.mark.shipped_maps
async def test_its_turn_resumes_after_a_restart(club):
    wish = Challenge(club.guild.id, club.channel.id, club.alice.id, -1, UM, 1)
    await club.hall.invite(wish.invitation())
    assert (await club.table()).waiting is WB
    await club.restart()
    await club.env.settle()
    assert "🔻 Set up" in text(club.post) and "Ultramarines to set up" in text(club.post)


async def test_other_games_and_its_own_opponent_do_not_wait_while_it_thinks(club, monkeypatch):
    opponent, hall = club.env.bot.desk.opponent, club.hall
    thinking, release = asyncio.Event(), asyncio.Event()
    think = opponent._think

    async def slowly(*given):
        thinking.set()
        await release.wait()
        return await think(*given)

    monkeypatch.setattr(opponent, "_think", slowly)
    game = await hall.invite(Challenge(club.guild.id, club.channel.id, 7, -2, UM, 1).invitation())
    turn = asyncio.create_task(opponent.play_on(club.channel.id))
    await thinking.wait()
    other = await hall.invite(Challenge(1, 99, 7, 7, UM, 1).invitation())
    other, _ = await hall.move(other.saved, 7, suggestion(other.view()))
    await hall.resign(club.channel.id, game.saved.id, 7)
    release.set()
    await turn
    assert other.waiting is UM
    assert (await club.table()).view().position.units == {}, "its late move was dropped"


async def test_the_dice_secret_does_not_reach_it(club):
    table = await club.hall.invite(Challenge(1, 99, 7, -2, UM, 1).invitation())
    opponent = club.env.bot.desk.opponent
    one = table.problem(-2, opponent.nodes)
    table.saved = replace(table.saved, secret=b"another", counter=500)
    assert table.problem(-2, opponent.nodes) == one


async def test_the_computer_has_no_hands_for_real_dice(club):
    assert "cannot roll" in text(
        await club.say(club.alice, "game new", computer="recruit", dice="real")
    )
    assert "not both" in text(
        await club.say(club.alice, "game new", computer="recruit", opponent=club.bob)
    )
    await club.say(club.alice, "game new", computer="recruit")
    await club.say(club.alice, "deploy")
    assert "cannot roll" in text(await club.say(club.alice, "game adjust", changes="cards real"))
    assert "Adjusted" in text(await club.say(club.alice, "game adjust", changes="tp blue 1"))


async def test_a_hint_needs_both_players_says_why_and_is_one_tap_to_follow(club):
    await club.stage(position({"G2": "3 boltgun"}, {"G4": "boltgun"}, scenario=1))
    await club.say(club.alice, "hint", allow=True)
    assert "both players must" in text(await club.say(club.alice, "hint"))
    assert "on for both" in text(await club.say(club.bob, "hint", allow=True))
    assert "not your turn" in text(await club.say(club.bob, "hint"))
    before = (await club.table()).saved
    hint = await club.say(club.alice, "hint")
    assert "with G2 (3 Veterans).** " in text(hint) and club.image(hint)
    assert re.search(r"your chance of winning after it at [a-z ]*\d+%", text(hint))
    assert (await club.table()).saved == before
    await club.press_id(club.alice, hint, buttons(hint)[0]["custom_id"])
    assert (await club.table()).waiting is WB
    await club.say(club.alice, "hint", allow=False)
    assert "both players must" in text(await club.say(club.bob, "hint"))


@pytest.mark.shipped_maps
async def test_someone_who_does_as_the_tutorial_says_meets_every_lesson_and_goes_on(club):
    panel, seen = await club.say(club.alice, "tutorial"), ""
    assert "Tutorial: First Blood" in text(club.post)
    while "That is the whole game" not in (seen := seen + text(panel)):
        asked = re.search(r"Press \*\*(.+)\*\*", text(panel))
        panel = await club.press(club.alice, panel, asked[1] if asked else labels(panel)[0])
    assert all(f"of 6: {subject.value}" in seen for subject in Subject)
    assert "💡" in text(await club.say(club.alice, "hint"))
    await club.say(club.alice, "game resign", confirm=True)
    assert "Deploy like this" in labels(await club.press(club.alice, club.post, "Play Scenario 1"))


def test_no_lesson_asks_for_a_button_that_is_not_there():
    tally = sum((learners.play(seed, obedience=seed % 3 / 2) for seed in range(9)), Counter())
    assert tally["asked"] > 100 and tally["impossible"] == 0


async def test_rules_in_the_tutorial_are_the_tutorials(club):
    await club.say(club.alice, "tutorial")
    assert "within four rounds" in text(await club.say(club.alice, "rules", topic="how to win"))
    assert (await club.suggest(club.alice, "rules", "topic", "vict"))[0] == "Victory (Tutorial)"


async def test_it_plays_one_move_at_a_time_against_one_person(club, monkeypatch):
    """Space Hulk's is worked out as it is played, in one of the few threads that all share."""
    opponent, hall, marks = club.env.bot.desk.opponent, club.hall, []

    async def think(*_):
        return None

    async def move(saved, *_):
        marks.append("begun")
        await hall.resign(saved.channel_id, saved.id, 7)
        marks.append("ended")

    for channel in (98, 99):
        await hall.invite(Challenge(1, channel, 7, -2, UM, 1).invitation())
    monkeypatch.setattr(opponent, "_think", think)
    monkeypatch.setattr(opponent, "_post", think)
    monkeypatch.setattr(hall, "move", move)
    await asyncio.gather(opponent.play_on(98), opponent.play_on(99))
    assert marks == ["begun", "ended"] * 2
