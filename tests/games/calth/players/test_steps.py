"""Steps that adapt: conditions, elses, names, cards, halts and marches."""

import json
import random
from dataclasses import replace

import pytest

from calthbot.core.refusals import Refused
from calthbot.games.calth.players import autopilot, intents
from calthbot.games.calth.players.plans import LATER_ROUNDS, Plan, Stop, Tripwire
from calthbot.games.calth.players.standing import Orders
from calthbot.games.calth.present.screens.choices import order_option
from calthbot.games.calth.present.screens.panel import Seat
from calthbot.games.calth.present.screens.plans import edits, screens, typed_orders, words
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.answers import Assault, Hold, PlayCard, Run, Shoot
from calthbot.store import codec
from tests.battle import UM, WB, position

HAND = "frag-grenades double-time bolter-drill not-one-step-back"


def veridia(ours=None, theirs=None, **options):
    ours = ours or {"G2": "sergeant, 2 boltgun", "A8": "aethon"}
    theirs = theirs or {"G4": "sergeant, 2 boltgun", "A1": "sedd"}
    return position(ours, theirs, scenario=1, **{"hand": HAND} | options)


def view(game):
    return game.game.view_for(UM)


def typed(game, steps, plan=None):
    """As it comes back from the database."""
    plan = edits.typed(steps, view(game), plan or Plan())
    return codec.from_data(Plan, json.loads(codec.to_text(plan)))


def texts(game, plan):
    return [words.step_text(view(game), step) for step in plan.steps]


def move(game, hex, to):
    unit = game.state.units[to] = game.state.units.pop(hex)
    unit.hex = to


def next_order(game, plan):
    return autopilot.advance(view(game), UM, plan)


def played(game, plan, rounds=1):
    """The enemy Holds, until the plan leaves its owner to act or the rounds are over."""
    orders, luck, play = {UM: Orders(plan=plan), WB: Orders()}, random.Random(1), game.play
    while True:
        for _ in autopilot.follow_plans(play, luck, orders):
            pass
        if not play.decision or play.decision.side is UM or game.state.round > rounds:
            return orders[UM].plan
        play.answer(WB, Hold(next(unit.hex for unit in game.game.units(WB) if unit.points)))


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    {
        "G2: Run to H2 if not Pinned, else shoot the best target": [
            "G2 run H2 if not pinned else shoot",
            "g2 runs to h2 unless Pinned, otherwise fire",
            "if it isn't pinned, G2 run H2, or else shoot",
            "G2: if unpinned then run H2 «73% risk» else shoot best",
        ],
        "G2: move toward Tertius": ["G2 towards the tertius vault", "run G2 to Tertuis"],
        "A8: move toward Primus door": ["Aethon toward the primus door"],
        "A8: close and assault A1": ["captain aethon, close on Sedd"],
        "G2: march to Primus, else march to Tertius": ["G2 march on Primus else toward Tertius"],
        "G2: Hold if A1 is destroyed": ["G2 hold if Sedd is dead", "G2 hold unless A1 stands"],
        "G2: shoot the best target if the odds are at least 40%": ["G2 shoot if odds at least 40%"],
        "🃏 Frag Grenades on G4, else skip": ["play frag grenades else skip"],
    }.items(),
)
def test_ordinary_spellings_give_one_step(meaning, spellings):
    game = veridia()
    assert {text for one in spellings for text in texts(game, typed(game, one))} == {meaning}


@pytest.mark.parametrize(
    ("steps", "cause"),
    {
        "G2 run K9 else hold": "it moves one or two hexes",
        "G2 hold if it rains": "is not a condition",
        "G2 shoot if odds < 40%": "is not a condition",
        "G2 run H2 if 50%": "needs a Shoot or an Assault",
        "G2 hold else": "Say what follows `else`",
        "G2 toward Quartus": "Choose Primus, Secundus, Tertius",
        "G2 toward Primus and hold": "primus and hold",
        "G2 toward Standard": "Standard is not on the board",
        "G2 shoot with Double Time": "does not go with that step",
        "G2 advance H2 via H1": "is not an order",
        "G2 H2": "Write `G2 run H2`",
        "G2 hold else hold and fire": "is a stance",
        "play overwatch": "not a card in your hand",
        "play frag grenades; play frag grenades": "Step 2: `frag grenades` is not a card",
    }.items(),
)
def test_a_doubtful_step_is_refused_with_its_cause(steps, cause):
    with pytest.raises(Refused) as refusal:
        typed(veridia(), steps)
    assert cause in str(refusal.value)


def test_the_else_is_played_when_the_step_is_illegal_or_its_condition_fails():
    for steps in ("G2 run H2 else assault", "G2 hold if not pinned else assault"):
        plan = typed(game := veridia(), steps)
        assert isinstance(next_order(game, plan)[1], Run | Hold)
        move(game, "G4", "G3")
        after, order = next_order(game, plan)
        assert order == Assault("G2", "G3") and not after.steps


def test_a_step_whose_condition_fails_is_skipped_for_good():
    game = veridia()
    plan, order = next_order(game, typed(game, "G2 shoot if 90%; A8 hold; A8 hold"))
    assert order == Hold("A8") and texts(game, plan) == ["A8: Hold"]
    assert next_order(game, typed(game, "G2 shoot if 73%; A8 hold"))[1] == Shoot("G2", "G4")


def test_an_illegal_else_stops_the_plan():
    plan = typed(game := veridia(), "G2 run H2 else shoot G4")
    move(game, "G4", "G3")
    assert "G2 is Pinned" in words.stop_text(view(game), UM, next_order(game, plan)[0])


def test_a_goal_that_is_a_character_follows_him():
    game = veridia({"E2": "boltgun"}, {"A1": "sedd"})
    plan = typed(game, "E2 toward Sedd")
    assert next_order(game, plan)[1].path[-1] < "E"
    move(game, "A1", "K5")
    assert next_order(game, plan)[1].path[-1] > "F"


def test_units_go_deep_into_a_vault_and_turn_to_the_else_when_it_is_full():
    game = veridia({"J2": "boltgun", "I2": "boltgun", "H2": "boltgun"}, {"A1": "sedd"})
    played(game, typed(game, "all march to Primus else toward Tertius"), rounds=3)
    assert {unit.hex for unit in game.game.units(UM)} - {"K5", "K6"} == {"K1", "K2"}


def test_a_card_is_a_step_and_the_step_after_it_takes_the_free_action():
    game = veridia()
    plan = typed(game, "play frag grenades; A8 run B7 with Double Time; B7 advance B6; B6 run D6")
    assert texts(game, plan)[2] == "A8: Advance to B6 (free)"
    assert not played(game, plan).steps and game.unit("D6").points == 0
    assert [event.card for event in game.events(ev.CardPlayed)] == ["frag-grenades", "double-time"]


def test_a_free_action_with_no_step_waits_for_the_owner():
    game = veridia()
    plan = played(game, typed(game, "A8 run B7 with Double Time; G2 hold"))
    assert game.state.bonuses and plan.is_running and texts(game, plan) == ["G2: Hold"]


def test_an_intent_plays_its_card_only_if_it_can():
    plan = typed(game := veridia(), "G2 shoot with Bolter Drill")
    assert next_order(game, plan)[1].card == PlayCard("bolter-drill")
    move(game, "G4", "B2")
    assert next_order(game, plan)[1] == Shoot("G2", "B2")


@pytest.mark.parametrize("wire", [Tripwire.CASUALTY, Tripwire.PINNED])
def test_a_tripwire_may_halt_only_the_unit_concerned(wire):
    game = veridia()
    plan = typed(game, "G2 hold; A8 hold; A8 hold", Plan(tripwires=frozenset({wire}), by_unit=True))
    if wire is Tripwire.PINNED:
        move(game, "G4", "G3")
    else:
        game.state.fallen, game.unit("G2").models = [(m := game.unit("G2").models)[2:], m[:2]]
    assert next_order(game, replace(plan, by_unit=False))[0].stop is Stop(wire)
    plan = played(game, plan)
    assert (game.unit("G2").points, game.unit("A8").points) == (2, 0) and plan.stop is Stop.HALTED
    assert "Halted: G2" in words.stop_text(view(game), UM, plan)
    assert next_order(game, plan.started(view(game), UM))[1] == Hold("G2")


def test_only_a_march_runs_on_and_it_ends_when_it_arrives():
    for steps, hexes, round in (("advance on", "E", 2), ("march to", "K", 4)):
        game = veridia({"A7": "boltgun"}, {"A1": "sedd"})
        plan = played(game, typed(game, f"A7 {steps} Tertius"), rounds=6)
        assert game.game.units(UM)[0].hex[0] <= hexes and game.state.round == round
        assert plan.stop is Stop.ROUND_OVER
    assert game.game.units(UM)[0].hex in ("K5", "K6")


def test_a_march_waits_while_other_units_are_played_by_hand_and_survives_new_steps():
    game = veridia({"A7": "boltgun", "A9": "boltgun"}, {"A1": "sedd"})
    plan = played(game, typed(game, "A7 march to Tertius"))
    assert plan.stop is Stop.DONE and "marches run on" in words.stop_text(view(game), UM, plan)
    assert len(typed(game, "A9 hold", plan).steps) == 2
    game.hold("A9")
    game.play.answer(UM, Hold("A9"))
    game.play.roll_on(random.Random(1))
    marcher = game.game.unit_of("A7.1")
    assert played(game, plan, rounds=2).stop is Stop.DONE
    assert (game.state.round, marcher.points, game.unit("A9").points) == (2, 0, 2)


def test_a_march_that_never_arrives_lapses():
    game = position({"A1": "boltgun"}, {"C1": "boltgun"}, grid=". # . .\n# # . .")
    plan = played(game, typed(game, "A1 march to D2"), rounds=9)
    assert plan.stop is Stop.ROUND_OVER and game.state.round == 2 + LATER_ROUNDS


def test_a_plan_for_next_round_is_written_on_next_rounds_board():
    game = veridia({"J2": "boltgun"}, {"G2": "3 boltgun"}, points={"J2": 0}, state={"round": 3})
    with pytest.raises(Refused, match="The Primus door is sealed"):
        typed(game, "J2 advance K2")
    trial = intents.rehearsal(view(game), UM)
    (threat,) = order_option(trial, trial.position.units["J2"], Hold("J2")).dangers[0].threats
    assert threat.source == "G2" and not threat.later


def controls(screen):
    options = [option for menu in screen.menus for option in menu.options]
    return [*screen.choices, *options, *screen.extras, *screen.footer]


def press(game, plan, route):
    route = route.split()[1:]
    if route and route[0] not in ("step", "round", "each", "goal", "edit"):
        plan = edits.edited(route, view(game), plan)
        route = screens.after_edit(view(game), route)
    return plan, screens.plan_screen(view(game), plan, route, my_turn=False)


def tapped(game, *labels):
    plan, screen = press(game, Plan(), "plan")
    for label in labels:
        route = next(one.route for one in controls(screen) if one.label.startswith(label))
        plan, screen = press(game, plan, route)
    return plan


def test_taps_write_what_typing_does():
    game = veridia()
    for steps, *labels in (
        ("G2 run H2; H2 run J2", "G2", "H2", "G2 → H2", "J2"),
        ("play frag grenades", "🃏 Frag", "G4"),
        ("all march to Tertius", "Play out", "All: march", "Tertius"),
        ("A8 toward Sedd", "A8", "Move toward", "Kurtha Sedd"),
        ("A8 run B7 with double time; B7 advance B6", "A8", "🃏 Run", "🃏 With", "B7", "A8", "B6"),
    ):
        assert tapped(game, *labels).steps == typed(game, steps).steps
    plan = tapped(game, "G2", "Shoot the best")
    for route in ("set 1 when if 50%", "set 1 card bolter-drill", "set 1 else advance @2"):
        plan = edits.edited(route.split(), view(game), plan)
    assert plan.steps == typed(game, "G2 shoot with Bolter Drill if 50% else toward Tertius").steps


def test_every_control_on_a_random_walk_fits_and_leads_somewhere():
    game, rng = veridia(), random.Random(3)
    plan, screen = press(game, Plan(), "plan")
    for _ in range(150):
        offered = [one for one in controls(screen) if one.route != "plan clear"]
        assert all(len(one.route) <= 70 for one in offered)
        plan, screen = press(game, plan, rng.choice(offered).route)
    assert plan.serial > 5


def seat(game):
    return Seat(view(game), game.play.decision, Orders())


@pytest.mark.parametrize(
    "start", ["G2 ", "all m", "play ", "G2 run H2 ", "A8 hold else ", "G2 run H2; H2 shoot G4 "]
)
def test_each_completion_is_a_line_that_reads_the_same_from_its_label(start):
    game = veridia()
    found = typed_orders.suggestions(seat(game), start)
    assert len(found) > 1
    for label, line in found.items():
        assert len(label) <= 100
        assert line == "G2" or typed(game, label).steps == typed(game, line).steps


def test_completion_finishes_the_last_step_and_keeps_a_whole_one_first():
    game = veridia()

    def lines(text):
        return list(typed_orders.suggestions(seat(game), text).values())

    assert lines("G2 run H2; h2 tow ter")[0] == "G2 run H2; H2 toward Tertius"
    assert lines("G2 shoot")[0] == "G2 shoot" and "G2 shoot G4" in lines("G2 shoot")
    long = lines("G2 hold if no enemy is in sight else skip; " * 2 + "A8 tow")
    assert long == [] and lines("G2 hold if no enemy is in sight else skip; A8 tow")


@pytest.mark.parametrize(
    ("line", "cause"),
    {
        "A8 shoot": "A8 has no target",
        "G2 fire at A1": "no Line of Sight to A1",
        "A8 toward A8": "can get no nearer",
        "G2 hold if pinned; A8 hold": "comes to nothing",
        "G2 run H2; G2 dance": "Step 2:",
    }.items(),
)
def test_an_order_for_now_is_never_swapped_for_another(line, cause):
    with pytest.raises(Refused, match=f"{cause}.* Nothing was played"):
        typed_orders.read(seat(veridia()), line)
