"""How long a proposal stands, and what the posts say of it, below Discord."""

import pytest

from calthbot.core.refusals import Refused
from calthbot.games.calth.rules.answers import Hold
from calthbot.store import listings
from calthbot.store.timings import Pace
from calthbot.table import seating
from calthbot.table.consent import Kind
from tests.battle import UM
from tests.evening import ALICE, BOB, CAROL, CHANNEL, HOUR, apart


async def last_post(evening):
    return (await evening.posts())[-1][1]


@pytest.mark.parametrize(
    ("kind", "terms", "asked", "name"),
    [
        (Kind.PAUSE, {"days": 7}, BOB, "7-day pause"),
        (Kind.HANDOVER, {"side": UM, "heir": CAROL}, CAROL, "handover"),
    ],
)
async def test_a_proposal_that_outlasts_a_move_keeps_its_buttons(evening, kind, terms, asked, name):
    await evening.stage(apart())
    await evening.propose(ALICE, kind, **terms)
    routes = [button.route for button in (await last_post(evening)).choices]
    await evening.move(BOB, Hold("A1"))
    post = await last_post(evening)
    assert [button.route for button in post.extras] == routes
    assert f"The proposed {name} still needs an answer from <@{asked}>." in post.text
    assert (await listings.of_person(evening.hall.database, BOB))[0].asked == asked
    await evening.answer(asked)
    post = await last_post(evening)
    assert not post.extras and "proposed" not in post.text


async def test_a_board_that_is_posted_again_has_the_proposals_buttons(evening):
    await evening.stage(apart())
    await evening.propose(ALICE, Kind.DRAW)
    await evening.hall.repost(CHANNEL, BOB)
    assert [b.label for b in (await last_post(evening)).extras] == ["Agree to the draw", "Refuse"]


@pytest.mark.parametrize("cause", ["move", "pace", "channel"])
async def test_the_next_post_says_once_that_a_draw_offer_has_lapsed(evening, cause):
    await evening.stage(apart())
    await evening.propose(ALICE, Kind.DRAW)
    channel = CHANNEL + (cause == "channel")
    if cause == "move":
        await evening.move(BOB, Hold("A1"))
    elif cause == "pace":
        await seating.set_pace(evening.hall, CHANNEL, BOB, Pace.LIVE)
    else:
        await seating.move_to(evening.hall, await evening.hall.find(CHANNEL), channel, BOB)
    await evening.hall.repost(channel, BOB)
    *_, (_, told), (_, later) = await evening.posts(channel)
    assert "The proposed draw has lapsed." in told.text and not told.extras
    assert "lapsed" not in later.text


async def test_a_pause_that_a_time_out_ended_does_not_come_back(evening):
    await evening.stage(apart(), turn_seconds=HOUR)
    await evening.propose(BOB, Kind.PAUSE, days=3)
    await evening.move(BOB, Hold("A1"))
    await evening.wait(2 * HOUR)
    assert "The proposed 3-day pause has lapsed." in (await last_post(evening)).text
    await evening.move(ALICE, Hold("A8"))
    with pytest.raises(Refused, match="No such proposal"):
        await evening.answer(ALICE)


@pytest.mark.parametrize("agreed", [True, False])
async def test_a_proposal_that_was_answered_has_not_lapsed(evening, agreed):
    await evening.stage(apart())
    await evening.move(BOB, Hold("A1"))
    await evening.move(ALICE, Hold("A8"))
    await evening.propose(BOB, Kind.UNDO)
    await evening.answer(ALICE, agreed)
    await evening.move(BOB, Hold("B2"))
    assert not [post for _, post in await evening.posts() if "lapsed" in post.text]
