"""/do, as players use it."""

from calthbot.games.calth.rules.procedure import Question
from tests.battle import UM, WB, position
from tests.chat.club import text


def duel(**options):
    return position(
        {"G2": "sergeant, 2 boltgun", "A8": "boltgun"},
        {"G4": "sergeant, 2 boltgun", "A1": "boltgun"},
        scenario=1,
        **options,
    )


async def test_the_first_order_is_played_at_once_and_the_rest_as_turns_come(club):
    await club.stage(duel(hand="a-step-ahead"))
    await club.say(club.alice, "plan", steps="G2 hold")
    before = await club.table()
    for line, cause in {
        "A8 run B6; B6 run K5": "Step 2: A Run from B6",
        "run": "`C4 run E5",
    }.items():
        assert cause in text(await club.say(club.alice, "do", orders=line))
    after = await club.table()
    assert (after.saved.revision, after.orders) == (before.saved.revision, before.orders)
    (line, *_) = await club.suggest(
        club.alice, "do", "orders", "play a step; A8 run B6; b6 tow ter"
    )
    reply = text(await club.say(club.alice, "do", orders=line))
    assert "You play **A Step Ahead**. 📋 2 more steps went into your `/plan`" in reply
    assert "**A8** Runs to **B6**" in text(club.post) and club.to_act() is club.bob
    plan = text(await club.say(club.alice, "plan"))
    assert "1. B6: move toward Tertius\n2. G2: Hold" in plan
    assert "sent that same" not in text(await club.say(club.bob, "do", orders="A1 hold"))
    assert "**B6** Runs" in text(club.post)
    assert "sent that same command" in text(await club.say(club.bob, "do", orders="A1 hold"))


async def test_orders_typed_off_turn_join_the_plan_and_nobody_else_can_tell(club):
    await club.stage(duel(turn=WB))
    posted = len(club.posts())
    assert "A8 run B6" in await club.suggest(club.alice, "do", "orders", "a8 r")
    reply = text(await club.say(club.alice, "do", orders="A8 run B6"))
    assert "not your turn, so nothing was played" in reply and "1. A8: Run to B6" in reply
    assert "B6 run D6" in await club.suggest(club.alice, "plan", "steps", "b6 r")
    assert "Your plan is unchanged" in text(await club.say(club.alice, "do", orders="yes"))
    assert "not playing" in text(await club.say(club.carol, "do", orders="A8 hold"))
    assert await club.suggest(club.carol, "do", "orders") == []
    assert len(club.posts()) == posted and len((await club.table()).orders[UM].plan.steps) == 1


async def test_it_sets_up_and_answers_a_question(club):
    await club.start(deploy=False)
    assert "not your turn" in text(await club.say(club.alice, "do", orders="deploy"))
    assert "Write `deploy`" in text(await club.say(club.bob, "do", orders="C2 hold"))
    assert "You set up" in text(await club.say(club.bob, "do", orders="deploy"))
    await club.say(club.bob, "game resign", confirm=True)
    await club.stage(position({"G2": "boltgun"}, {"G3": "terminator, boltgun"}, scenario=1))
    await club.pick(club.bob, await club.say(club.bob, "orders"), "Strike back: ask me")
    await club.say(club.alice, "do", orders="G2 assault")
    assert await club.suggest(club.bob, "do", "orders") == ["Strike back", "Hold back"]
    refusal = text(await club.say(club.bob, "do", orders="G3 run H4"))
    assert "decide whether to strike back" in refusal and "Choose Strike back" in refusal
    await club.say(club.bob, "do", orders="no")
    assert (await club.table()).question is Question.ACTIVATE
    assert "strikes back" not in text(await club.say(club.bob, "log"))
