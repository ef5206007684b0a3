"""What an undo puts back, below Discord: plans and the clock."""

import pytest

from calthbot.games.calth.players.plans import Stop
from calthbot.games.calth.present.reading.commands import loadouts
from calthbot.games.calth.present.screens.plans.words import step_text
from calthbot.games.calth.rules.answers import Advance, Hold
from calthbot.games.calth.rules.setup import equippable
from calthbot.store.timings import Lateness
from calthbot.table.consent import Kind
from tests.battle import UM, WB
from tests.evening import ALICE, BOB, CHANNEL, HOUR, MINUTE, apart


async def plan_of(evening, side):
    table = await evening.table()
    plan = table.orders[side].plan
    return plan.stop, [step_text(table.view(side), step) for step in plan.steps]


async def test_a_step_that_was_played_by_hand_comes_back(evening):
    await evening.stage(apart())
    await evening.plan(BOB, "A1 advance A2; B2 hold")
    await evening.move(BOB, Advance("A1", "A2"))
    assert await evening.propose(BOB, Kind.UNDO) is None
    assert await plan_of(evening, WB) == (Stop.UNDONE, ["A1: Advance to A2", "B2: Hold"])


async def test_both_plans_get_back_the_undone_steps_and_keep_those_added_since(evening):
    await evening.stage(apart())
    await evening.plan(ALICE, "A8 advance A7; B7 hold")
    await evening.plan(BOB, "A1 hold; B2 hold")
    await evening.run_plan(BOB)
    await evening.plan(ALICE, "B7 hold and fire")
    await evening.restart()
    for alices, bobs in ((["B7: Hold"], []), (["A8: Advance to A7", "B7: Hold"], ["A1: Hold"])):
        assert await evening.propose(BOB, Kind.UNDO) == ALICE
        await evening.answer(ALICE)
        stance = "B7: hold and fire (all round)"
        assert await plan_of(evening, UM) == (Stop.UNDONE, [*alices, stance])
        assert await plan_of(evening, WB) == (Stop.UNDONE, [*bobs, "B2: Hold"])


async def test_a_plan_that_was_cleared_stays_empty(evening):
    await evening.stage(apart())
    await evening.plan(BOB, "A1 hold")
    await evening.run_plan(BOB)
    await evening.plan(BOB, "clear")
    await evening.propose(BOB, Kind.UNDO)
    assert await plan_of(evening, WB) == (None, [])


async def minutes_left(evening):
    timing = (await evening.table()).timing
    return None if timing.lateness is Lateness.OVERDUE else (timing.deadline - evening.now) / MINUTE


@pytest.mark.parametrize(("used", "left"), [(40, 20), (61, None)])
async def test_undoing_a_plan_that_was_run_leaves_the_clock_where_it_was(evening, used, left):
    await evening.stage(apart(), turn_seconds=HOUR)
    await evening.wait(used * MINUTE)
    await evening.plan(BOB, "A1 hold")
    await evening.run_plan(BOB)
    await evening.wait(30 * MINUTE)
    assert await evening.propose(BOB, Kind.UNDO) is None
    assert await minutes_left(evening) == left


@pytest.mark.parametrize(("used", "left"), [(20, 30), (61, None)])
async def test_someone_who_moves_twice_running_is_charged_for_both_waits(evening, used, left):
    await evening.stage(apart(points={"A8": 0, "B7": 0}), turn_seconds=HOUR)
    await evening.wait(10 * MINUTE)
    await evening.move(BOB, Hold("A1"))
    await evening.wait(used * MINUTE)
    assert await evening.propose(BOB, Kind.UNDO) is None
    assert await minutes_left(evening) == left


async def test_undoing_what_a_plan_did_in_ones_absence_winds_no_clock(evening):
    await evening.stage(apart(points={"A1": 1, "B2": 0}), turn_seconds=HOUR)
    await evening.plan(ALICE, "A8 hold")
    await evening.move(BOB, Hold("A1"))
    await evening.wait(61 * MINUTE)
    assert await evening.propose(ALICE, Kind.UNDO) is None
    assert await minutes_left(evening) is None


async def test_each_of_two_undos_goes_back_to_its_own_wait(evening):
    await evening.stage(apart(points={"A8": 0, "B7": 0}), turn_seconds=HOUR)
    for _ in range(2):
        await evening.wait(10 * MINUTE)
        await evening.move(BOB, Hold("A1"))
    for left in (50, 40):
        await evening.propose(BOB, Kind.UNDO)
        assert await minutes_left(evening) == left


async def test_undoing_a_change_of_weapons_winds_no_clock(evening):
    await evening.challenge(turn_seconds=HOUR)
    view = (await evening.hall.join(CHANNEL, None, BOB)).view(WB)
    await evening.wait(10 * MINUTE)
    await evening.move(BOB, list(loadouts(view, equippable(view, WB)[0]).values())[-1])
    await evening.wait(30 * MINUTE)
    assert await evening.propose(BOB, Kind.UNDO) is None
    assert await minutes_left(evening) == 20
