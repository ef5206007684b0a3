"""/game review, through the real bot."""

import asyncio
import os
import random
import re
from dataclasses import replace
from functools import partial

import pytest

from calthbot.core.refusals import Refused
from calthbot.games.calth.players import review
from calthbot.games.calth.players.recruit import recruit_answer
from calthbot.games.calth.rules.answers import Hold, Shoot
from calthbot.games.calth.table.session import Calth
from calthbot.present import pages
from calthbot.store import history
from calthbot.table.reviews import Reviews
from tests.battle import UM, position
from tests.chat.club import labels, text
from tests.evening import ALICE, BOB, CHANNEL, apart
from tests.games.calth.commands.test_whole_games import play_by_typing


async def judged(club):
    table = await club.table()
    study = table.study(await history.actions(club.hall.database, table.saved.id), 1)
    return [one for part in study.parts for one in part()]


async def do(club, who, command, **options):
    told = text(await club.say(who, command, **options))
    assert not told.startswith("🚫"), told


async def skirmish(club):
    await club.stage(position({"G2": "3 boltgun"}, {"G4": "3 boltgun"}, scenario=1))


async def test_a_whole_game_is_reviewed_from_its_last_post_with_progress(club, monkeypatch):
    shown = []
    monkeypatch.setattr(
        "calthbot.chat.remembering.reviewing",
        lambda done: shown.append(done) or pages.reviewing(done),
    )
    await do(club, club.alice, "game new", scenario="1", computer="recruit")
    await play_by_typing(club, {UM: recruit_answer}, random.Random(1))
    chart = await club.press(club.carol, club.post, "Review")
    assert re.search(r"went from .+ to \d+%: dice and cards .+, decisions .+ and", text(chart))
    assert club.image(chart) and labels(chart)[0] == "Turning point 1"
    assert len(shown) > 5 and shown == sorted(set(shown)) and shown[0] == 0

    overview, steps = text(chart), len(shown)
    point = await club.press(club.carol, chart, "Turning point 1")
    assert "**Played:**" in text(point) and club.image(point)
    assert text(await club.say(club.alice, "game review")) == overview
    assert len(shown) == steps, "it is worked out once"
    await club.restart()
    assert "dice and cards" in text(await club.press(club.carol, point, "Chart"))


async def test_a_live_game_has_no_review_and_nor_has_one_given_up_in_its_set_up(club):
    await club.start(deploy=False)
    assert "only once it is over" in text(await club.say(club.carol, "game review"))
    await do(club, club.to_act(), "deploy")
    await do(club, club.bob, "game resign", confirm=True)
    assert "Review" not in labels(club.post)
    assert "before its first order" in text(await club.say(club.bob, "game review"))


async def test_in_a_campaign_only_the_finished_game_is_reviewed(club):
    await do(club, club.alice, "campaign new", computer="recruit")
    await do(club, club.alice, "deploy")
    table = await club.table()
    await do(club, club.alice, "hold", unit=table.view().units(UM)[0].hex)
    await do(club, club.alice, "game resign", confirm=True)
    told = text(await club.say(club.alice, "game review"))
    assert "the last game, #1" in told and "Review of Scenario 1" in told
    assert "only once it is over" in text(await club.say(club.alice, "game review", game=2))
    club.channel = club.guild.create_text_channel("other")
    assert "not playing" in text(await club.say(club.carol, "game review", game=1))


async def test_an_undone_order_is_left_out_and_an_adjustment_is_not_taken_for_luck(club):
    await skirmish(club)
    await do(club, club.alice, "advance", unit="G2", to="G3")
    await do(club, club.alice, "undo")
    await do(club, club.alice, "hold", unit="G2")
    await do(club, club.alice, "game adjust", changes="move G4 G5")
    await do(club, club.bob, "game agree")
    await do(club, club.bob, "hold", unit="G5")
    await do(club, club.bob, "game resign", confirm=True)
    first, second = await judged(club)
    assert (first.choice.given, second.choice.given) == (Hold("G2"), Hold("G5"))
    assert first.adjusted == pytest.approx(first.after - first.choice.expected)
    assert first.luck == second.luck == second.adjusted == 0
    assert second.after == pytest.approx(second.choice.expected), "not 100%, for resigning"
    assert ", adjustments " in text(await club.say(club.bob, "game review"))


async def test_real_dice_are_luck_and_no_real_card_is_suggested_unseen(club):
    await skirmish(club)
    await do(club, club.alice, "game adjust", changes="dice real; cards real; hand blue 3")
    await do(club, club.bob, "game agree")
    await do(club, club.alice, "shoot", unit="G2", target="G4")
    dice = (await club.table()).play.decision.roll.dice
    await do(club, club.alice, "dice", faces=f"{dice} blank")
    await do(club, club.alice, "game resign", confirm=True)
    (shot,) = await judged(club)
    assert shot.choice.given == Shoot("G2", "G4") and shot.luck < 0
    assert shot.luck == pytest.approx(shot.after - shot.choice.expected)
    known = review.as_known((await club.table()).play.game, UM, [])
    assert not known.hand(UM) and len(known.position.cards[UM].hand) == 3
    assert "dice and cards" in text(await club.say(club.bob, "game review"))


async def test_passing_up_a_win_is_a_turning_point_with_the_win_as_the_better_order(club):
    await club.stage(position({"J4": "aethon"}, {"J2": "3 boltgun"}, scenario=2), "2")
    await do(club, club.alice, "advance", unit="J4", to="I4")
    await do(club, club.alice, "game resign", confirm=True)
    (blunder,) = await judged(club)
    assert blunder.choice.expected + blunder.choice.missed == pytest.approx(1)
    assert blunder.luck == 0


def die_once(flag, part):
    if not flag.exists():
        flag.touch()
        os._exit(1)
    return part()


@pytest.fixture
async def ask(evening):
    """For the review of a game of two Holds. SimCord would stop the clocks that watch a worker."""
    await evening.stage(apart())
    await evening.move(BOB, Hold("A1"))
    await evening.move(ALICE, Hold("A8"))
    await evening.hall.resign(CHANNEL, None, BOB)
    reviews = Reviews()
    yield partial(reviews.pages, evening.hall.database, await evening.table(), 1)
    await reviews.close()


async def test_a_review_outlives_its_worker(ask, monkeypatch, tmp_path):
    usual, flag, shown = Calth.study, tmp_path / "died", asyncio.Queue()

    def study(*arguments):
        first, second = (made := usual(*arguments)).parts
        return replace(made, parts=[first, partial(die_once, flag, second)])

    monkeypatch.setattr(Calth, "study", study)
    chart, *_ = await ask(ALICE, shown.put)
    assert flag.exists() and len(chart.picture.chances) == 3 and shown.qsize() == 2


async def test_a_few_people_share_one_review_and_the_rest_are_turned_away(ask):
    gate = asyncio.Event()
    ask = partial(ask, progress=lambda _: gate.wait())
    asking = [asyncio.create_task(ask(user)) for user in (1, 2, 3, 4)]
    await asyncio.sleep(0)
    for user, refusal in ((1, "still working"), (5, "busy")):
        with pytest.raises(Refused, match=refusal):
            await ask(user)
    gate.set()
    first, *others = await asyncio.gather(*asking)
    assert all(other is first for other in others) and await ask(5) is first
