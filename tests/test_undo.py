"""What an undo puts back, below Discord: plans and the clock."""

from calthbot.players.plans import Stop
from calthbot.present.plans.words import step_text
from calthbot.rules.answers import Advance, Hold
from calthbot.table.consent import Kind
from tests.battle import UM, WB, position
from tests.evening import ALICE, BOB


def apart(**options):
    forces = {"A8": "boltgun", "B7": "boltgun"}, {"A1": "boltgun", "B2": "boltgun"}
    return position(*forces, scenario=1, turn=WB, **options)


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
