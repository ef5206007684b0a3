"""Pings wait for the end of quiet hours and holidays, and are not lost. Below Discord."""

from datetime import UTC, datetime

import pytest

from calthbot.games.calth.rules.answers import Hold
from calthbot.store import erasure
from calthbot.store.people import Person
from calthbot.store.timings import Pace
from calthbot.table import seating
from calthbot.table.consent import Kind
from tests.battle import UM
from tests.evening import ALICE, BOB, CAROL, CHANNEL, DAY, HOUR, MIDNIGHT, MINUTE, apart

ASLEEP = Person(nudge_hours=0, quiet=(22 * 60, 7 * 60))
LEAVES, LAST_DAY = (datetime.fromtimestamp(MIDNIGHT + n * DAY, UTC).date() for n in (-1, 2))
AWAY = Person(nudge_hours=0, away=(LEAVES, LAST_DAY))


async def pings(evening, user, channel=CHANNEL):
    return [screen for ping, screen in await evening.posts(channel) if ping == user]


async def challenge(evening):
    await evening.challenge(pace=Pace.LIVE)


async def resignation(evening):
    await evening.stage(apart())
    await evening.hall.resign(CHANNEL, 1, BOB)


async def time_out(evening):
    await evening.stage(apart(), turn_seconds=15 * MINUTE)
    await evening.wait(20 * MINUTE)


async def draw_offer(evening):
    await evening.stage(apart())
    await evening.propose(BOB, Kind.DRAW)


async def refusal(evening):
    await evening.stage(apart())
    await evening.propose(ALICE, Kind.DRAW)
    await evening.answer(BOB, agreed=False)


async def seat_offer(evening):
    await evening.stage(apart())
    await evening.propose(ALICE, Kind.HANDOVER, side=UM, heir=CAROL)


async def move(evening):
    await evening.stage(apart())
    await seating.move_to(evening.hall, await evening.hall.find(CHANNEL), CHANNEL + 1, BOB)


@pytest.mark.parametrize(("person", "back"), [(ASLEEP, 7 * HOUR), (AWAY, 3 * DAY)])
@pytest.mark.parametrize(
    ("happens", "user", "words", "buttons"),
    [
        (challenge, BOB, f"a challenge from <@{ALICE}>", ["Accept", "Decline"]),
        (resignation, ALICE, "It ended", ["Recap"]),
        (time_out, ALICE, "has run out of time", ["Play the default", "Claim the win"]),
        (draw_offer, ALICE, "the proposed draw needs your answer", ["Agree", "Refuse"]),
        (refusal, ALICE, "your proposal was refused", ["Recap"]),
        (seat_offer, CAROL, "the proposed handover needs", ["Agree", "Refuse"]),
        (move, ALICE, f"has moved to <#{CHANNEL + 1}>", []),
    ],
)
async def test_a_ping_comes_once_when_its_person_is_back(
    evening, person, back, happens, user, words, buttons
):
    await evening.keeper.set_person(user, person)
    await happens(evening)
    await evening.restart()
    await evening.wait(MIDNIGHT + back - 1 - evening.now)
    posts = await evening.posts()
    assert posts and user not in [ping for ping, _ in posts]
    assert not [post for _, post in posts if "anyone" in post.text + post.caption]
    await evening.wait(1)
    (late,) = await pings(evening, user)
    assert words in late.text and [button.label for button in late.footer] == buttons
    await evening.wait(2 * DAY)
    assert not await pings(evening, user)


@pytest.mark.parametrize(("happens", "user"), [(resignation, ALICE), (seat_offer, CAROL)])
async def test_ending_a_holiday_early_brings_its_pings(evening, happens, user):
    await evening.keeper.set_person(user, AWAY)
    await happens(evening)
    await evening.keeper.set_person(user, Person())
    await evening.wait(0)
    assert len(await pings(evening, user)) == 1


@pytest.mark.parametrize("happens", [time_out, draw_offer])
async def test_news_that_a_move_has_overtaken_pings_nobody(evening, happens):
    await evening.keeper.set_person(ALICE, ASLEEP)
    await happens(evening)
    await evening.move(BOB, Hold("A1"))
    await evening.move(ALICE, Hold("A8"))
    await evening.hall.resign(CHANNEL, 1, ALICE)
    await evening.wait(DAY)
    assert not await pings(evening, ALICE)


async def test_a_challenge_that_is_accepted_in_the_night_pings_no_more(evening):
    await evening.keeper.set_person(BOB, ASLEEP)
    await evening.stage(apart())
    await evening.wait(DAY)
    assert not await pings(evening, BOB)


@pytest.mark.parametrize(("after", "at_once"), [(10 * MINUTE, 1), (3 * HOUR, 0)])
async def test_a_live_game_ends_with_a_ping_for_someone_who_was_just_playing(
    evening, after, at_once
):
    await evening.keeper.set_person(BOB, ASLEEP)
    await evening.stage(apart(), pace=Pace.LIVE)
    await evening.move(BOB, Hold("A1"))
    await evening.wait(after)
    await evening.hall.resign(CHANNEL, 1, ALICE)
    assert len(await pings(evening, BOB)) == at_once
    await evening.wait(DAY)
    assert len(await pings(evening, BOB)) == 1 - at_once


async def test_someone_who_has_deleted_their_data_is_not_pinged_later(evening):
    await evening.keeper.set_person(ALICE, AWAY)
    await resignation(evening)
    await evening.posts()
    async with evening.hall.database.transaction() as connection:
        await erasure.forget_person(connection, ALICE)
    await evening.wait(5 * DAY)
    assert not await evening.posts()
