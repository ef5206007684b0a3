"""Plans, standing orders and the pace, as players use them."""

import re

import pytest

from tests.battle import WB, position
from tests.chat.club import buttons, labels, menus, text

DAY = 24 * 3600


def duel(**options):
    return position(
        {"G2": "sergeant, 2 boltgun", "A8": "boltgun"},
        {"G4": "sergeant, 2 boltgun", "A1": "boltgun"},
        scenario=1,
        **options,
    )


def melee(**options):
    return position(
        {"G2": "terminator", "A8": "boltgun"}, {"G3": "sergeant, 2 boltgun"}, scenario=1, **options
    )


async def test_a_plan_written_on_the_opponents_turn_runs_after_a_restart_and_a_week(club):
    await club.start()
    board = club.image(await club.say(club.alice, "board"))
    posted = len(club.posts())
    steps = "B6 run D6; d6: shoot the best target, else move toward H8"
    plan = await club.say(club.alice, "plan", steps=steps)
    assert "1. B6: Run to D6\n2. B6: shoot the best target, else move toward H8" in text(plan)
    assert club.image(plan) != board and len(club.posts()) == posted
    await club.say(club.bob, "reminders", nudge=0)
    await club.restart()
    await club.env.advance_time(7 * DAY)
    await club.say(club.bob, "hold", unit="A3")
    assert "**A3** Holds" in text(club.post) and "**B6** Runs to **D6**" in text(club.post)
    assert "followed a plan" in text(club.post) and len(club.posts()) == posted + 1
    assert club.to_act() is club.bob and club.pinged() == []
    await club.say(club.bob, "hold", unit="B1")
    assert re.search(r"\*\*D6\*\* (Shoots|Runs|Advances)", text(club.post))
    await club.say(club.bob, "hold", unit="C2")
    assert club.pinged() == [club.alice.id]
    recap = text(await club.press(club.alice, club.post, "Recap"))
    assert "**A3** Holds" in recap and "**C2** Holds" in recap
    second = await club.say(club.alice, "recap")
    assert "Nothing more has happened" in text(second) and "Holds" not in text(second)
    assert text(await club.press(club.alice, second, "From my last turn")) == recap


async def test_a_round_is_played_out_in_a_few_taps_and_never_runs_on_into_the_next(club):
    await club.start()
    panel = await club.press(club.alice, club.post, "Plan")
    for label in ("Play out my round", "All: advance on", "J", "J5"):
        panel = await club.press(club.alice, panel, label)
    assert text(panel).count("advance on J5 (all round)") == 4
    panel = await club.walk(club.bob, "Plan", "Play out my round", "Unit by unit")
    for label in ("Hold and fire", "Close and assault", "Hold and fire", "Hold and fire"):
        panel = await club.press(club.bob, panel, label)
    posted = len(club.posts())
    await club.press(club.bob, panel, "Run it now")
    (post,) = club.posts()[posted:]
    assert buttons(post) and club.image(post).startswith(b"\x89PNG")
    assert "`10` " in post.content and not post.embeds
    table = await club.table()
    assert table.view().position.round == 2
    assert all(unit.points == 2 for unit in table.view().units())
    first = club.to_act()
    assert "its round is over" in text(await club.walk(first))
    assert "your plan" not in text(await club.say(first, "games")), "it only ran its course"
    other = club.bob if first is club.alice else club.alice
    again = await club.say(other, "plan")
    assert "has played out its round" in text(again)
    assert "steps, for this round" in text(await club.press(other, again, "Start it again"))


async def test_a_step_that_has_become_illegal_stops_the_plan_and_only_its_owner_hears_why(club):
    await club.stage(duel(turn=WB))
    await club.say(club.alice, "plan", steps="G2 shoot G4; A8 hold")
    await club.say(club.bob, "advance", unit="G4", to="G3")
    assert club.pinged() == [club.alice.id] and "plan" not in text(club.post)
    await club.restart()
    assert "had become illegal. G2 is Pinned by G3" in text(await club.walk(club.alice))
    assert "G2 is Pinned by G3" in text(await club.say(club.alice, "recap"))
    assert "stopped" not in text(await club.say(club.bob, "recap"))
    await club.say(club.alice, "hold", unit="A8")
    await club.say(club.bob, "advance", unit="G3", to="G4")
    assert club.to_act() is club.alice, "the shot is legal again, and the plan stays stopped"
    assert "stopped" not in text(await club.walk(club.alice))


@pytest.mark.parametrize("wired", [True, False])
async def test_a_tripwire_stops_a_plan_only_if_its_owner_chose_it(club, wired):
    await club.stage(duel(turn=WB))
    plan = await club.say(club.alice, "plan", steps="A8 hold")
    if wired:
        assert "It stops on being Pinned" in text(
            await club.press(club.alice, plan, "☐ Stop on being")
        )
    await club.say(club.bob, "advance", unit="G4", to="G3")
    assert club.to_act() is (club.alice if wired else club.bob)
    assert ("newly Pinned" in text(await club.say(club.alice, "plan"))) is wired


async def test_steps_are_added_reordered_removed_and_cleared_by_taps(club):
    await club.stage(duel(turn=WB))
    panel = await club.say(club.alice, "plan")
    for label in ("G2", "Shoot…", "G4", "A8"):
        panel = await club.press(club.alice, panel, label)
    assert (await club.table()).saved.counter == 0
    panel = await club.pick(club.alice, panel, "Move toward")
    for label in ("E", "E5"):
        panel = await club.press(club.alice, panel, label)
    assert "1. G2: Shoot G4\n2. A8: move toward E5" in text(panel)
    front = menus(panel)[1]
    await club.alice.select(panel, [front["options"][0]["value"]], custom_id=front["custom_id"])
    assert "1. A8: move toward E5\n2. G2: Shoot G4" in text(panel)
    panel = await club.pick(club.alice, panel, "1. A8")
    assert "1. G2: Shoot G4" in text(panel) and "A8" not in text(panel)
    assert "you paused it" in text(await club.press(club.alice, panel, "Pause"))
    assert "You have no plan" in text(await club.press(club.alice, panel, "Clear"))


async def test_a_step_pressed_in_two_panels_is_added_once(club):
    await club.stage(duel(turn=WB))
    panels = []
    for _ in range(2):
        panel = await club.say(club.alice, "plan")
        panels.append(await club.press(club.alice, panel, "A8"))
    await club.press(club.alice, panels[0], "Hold")
    answer = text(await club.press(club.alice, panels[1], "Hold"))
    assert "did nothing" in answer and "1 step," in answer


async def test_a_bad_step_is_named_and_changes_nothing(club):
    await club.start(deploy=False)
    assert "once both sides have set up" in text(await club.say(club.alice, "plan"))
    for player in (club.bob, club.alice):
        await club.say(player, "deploy")
    await club.say(club.alice, "plan", steps="A7 hold")
    for steps, cause in {
        "B6 hold; E5 hold": "Step 2: You have no unit in E5",
        "B6 dance @everyone": "is not an order",
        "run away": "does not begin with a unit's hex",
        "B6 hold; B6 hold; B6 hold": "Step 3: B6 will have no tactical points",
        "B6 advance on D1": "No unit can stand in D1",
        "B6 fire at B7": "no enemy in B7",
        "B6 run K5": "Step 1:",
        "all hold": "`all` takes a stance",
    }.items():
        assert cause in text(await club.say(club.alice, "plan", steps=steps))
    assert "1 step," in text(await club.say(club.alice, "plan"))
    assert "not playing" in text(await club.say(club.carol, "plan"))


async def test_over_days_an_attack_never_waits_and_live_it_asks_the_defender(club):
    await club.stage(melee())
    await club.say(club.alice, "assault", unit="G2", target="G3")
    while "🚫" not in text(panel := await club.walk(club.alice)):
        await club.press_id(club.alice, panel, buttons(panel)[0]["custom_id"])
    assert "Word Bearers to act" in text(club.post) and "strikes back" in text(club.post)


async def test_live_asks_the_defender_without_a_ping_and_changing_pace_answers_for_them(club):
    await club.stage(melee(turn=WB), pace="live")
    assert "**Live:** about 140 minutes" in text(club.posts()[0])
    await club.say(club.bob, "hold", unit="G3")
    await club.say(club.alice, "assault", unit="G2", target="G3")
    assert "Word Bearers to choose who takes the hits" in text(club.post) and club.pinged() == []
    await club.restart()
    await club.env.advance_time(200)
    assert "it is your move" in text(club.post) and club.pinged() == [club.bob.id]
    assert "who is the target model" in text(await club.walk(club.bob))
    await club.say(club.alice, "game pace", pace="days")
    assert "changed the pace" in text(club.post) and "strikes back" in text(club.post)


async def test_a_standing_order_can_ask_or_prefer_and_can_be_kept_for_new_games(club):
    await club.stage(melee())
    orders = await club.pick(club.bob, await club.say(club.bob, "orders"), "Strike back: ask me")
    await club.press(club.bob, orders, "Use in my new games")
    await club.restart()
    await club.press(club.alice, await club.say(club.alice, "orders"), "Never ask")
    await club.say(club.alice, "assault", unit="G2", target="G3")
    assert "decide whether to strike back" in text(club.post) and club.pinged() == [club.bob.id]
    await club.walk(club.bob, "Hold back")
    assert "strikes back" not in text(await club.say(club.bob, "log"))
    await club.say(club.bob, "game resign", confirm=True)
    await club.start()
    chosen = [
        option["label"]
        for menu in menus(await club.say(club.bob, "orders"))
        for option in menu["options"]
        if option.get("default") and not option["value"].endswith("default")
    ]
    assert chosen == ["Strike back: ask me"]
    assert "Your standing orders for new games" in text(await club.say(club.carol, "orders"))
    assert "Use in my new games too" not in labels(await club.say(club.carol, "orders"))


async def test_ask_me_about_reactions_asks_whether_or_not_the_card_is_held(club):
    await club.stage(duel(turn=WB, hand="melta-bomb"))
    await club.pick(club.alice, await club.say(club.alice, "orders"), "Reaction cards: ask me")
    await club.say(club.bob, "shoot", unit="G4", target="G2")
    assert club.to_act() is club.alice
    assert labels(await club.walk(club.alice)) == ["No card"]


async def test_when_all_advance_the_front_unit_goes_first(club):
    await club.start()
    plan = text(await club.say(club.alice, "plan", steps="all toward K8"))
    assert "1. C8: advance on K8" in plan and "4. A7: advance on K8" in plan


async def test_a_step_played_by_hand_is_ticked_off(club):
    await club.start()
    await club.say(club.bob, "plan", steps="C2 run E2; C2 run G2")
    assert "stopped" not in text(await club.say(club.bob, "run", unit="C2", to="E2"))
    await club.say(club.alice, "hold", unit="B6")
    assert "**E2** Runs to **G2**" in text(club.post)


async def test_a_march_that_has_done_its_round_is_not_said_to_have_stopped(club):
    await club.stage(duel(points={"G4": 0, "A1": 0}))
    await club.say(club.alice, "do", orders="A8 march to Secundus")
    plan = text(await club.say(club.alice, "plan"))
    assert "no more steps for this round" in plan and "Its marches run on" in plan
    assert "has stopped" not in plan and "you can run it now" not in plan
