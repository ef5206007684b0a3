"""How a side answers when it is not asked, and when it is."""

import random

import pytest

from calthbot.games.calth.players.habits import Topic, Way
from calthbot.games.calth.players.standing import Cue, Orders, carry_on, is_asked
from calthbot.games.calth.present.screens import habits
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.answers import Assault, Hold, Shoot
from calthbot.games.calth.rules.procedure import Question
from tests.battle import UM, WB, grid, position, roll, rolls

MISS = "blank blank"


def first_target(defenders, attacker="2 boltgun", dice="hit blank blank blank", **more):
    game = position({"H2": attacker}, {"H5": defenders}, **more)
    game.play.answer(UM, Shoot("H2", "H5"))
    faces = iter([{"hit": 0, "crit": 2}.get(face, 5) for face in dice.split()])
    carry_on(game.play, type("Luck", (), {"randrange": lambda *_: next(faces, 5)})(), {})
    return game.events(ev.Defended)[0].model.id[-1]


def test_armour_takes_the_hits_unless_the_critical_negates_it():
    assert first_target("boltgun, terminator") == "2"
    assert first_target("terminator, boltgun", "meltagun", "crit blank blank") == "2"


def test_plain_boltguns_go_before_special_weapons_and_sergeants():
    assert first_target("plasma-gun, sergeant, boltgun") == "3"
    assert first_target("boltgun+vexilla, boltgun") == "2"


def test_a_model_the_mission_depends_on_goes_last():
    assert first_target("sedd, flamer", scenario=6) == "2"
    assert first_target("flamer, sedd") == "2", "elsewhere his armour is put to use"


def test_a_strike_back_uses_the_deadliest_critical():
    game = position({"E4": "terminator"}, {"E5": "sergeant+power-sword, power-fist"})
    game.assault("E4", "E5", rolls(MISS, "crit hit blank"))
    assert [event.gear for event in game.events(ev.CriticalTriggered)] == ["power-fist"]


def test_no_standing_order_risks_plasma_on_a_model_that_must_live():
    game = position({"H2": "boltgun"}, {"H4": "sedd"}, scenario=6, turn=WB)
    game.shoot("H4", "H2", rolls("crit blank blank", MISS))
    assert not game.events(ev.CriticalTriggered)


def retreat_to(defenders, **more):
    game = position({"E4": "2 boltgun"}, defenders, **more)
    game.assault("E4", "E5", rolls("hit hit", MISS, MISS))
    return {move.path[-1] for move in game.events(ev.Moved)}


def test_a_retreat_keeps_together_avoids_hazards_and_then_takes_cover():
    three = {"E5": "3 boltgun"}
    assert retreat_to(three, grid=grid(rubble="F5")) == {"F5"}
    assert retreat_to(three, grid=grid(rubble="F5", abyss="G6 C6")) == {"E6"}
    assert retreat_to(three | {"F5": "2 boltgun"}, grid=grid(rubble="F5", wall="D5")) == {"E6"}


def test_a_retreat_prefers_the_objective():
    game = position({"G2": "2 boltgun"}, {"G3": "3 boltgun"}, scenario=1)
    game.assault("G2", "G3", rolls("hit hit", MISS, MISS))
    assert game.count("H3") == 2


def test_the_ward_rerolls_only_while_it_can_matter():
    game = position({"E6": "boltgun"}, {"E8": "boltgun"}, scenario=4, state={"ward_round": 1})
    game.shoot("E6", "E8", rolls("hit hit", "shield blank"))
    assert not game.events(ev.Rerolled)


class AllCriticals:
    def randrange(self, sides):
        return 2 % sides


@pytest.mark.parametrize(
    ("unit", "asked"),
    [
        ("boltgun, heavy-bolter", Question.ACTIVATE),
        ("boltgun, missile-launcher", Question.CRITICAL),
        ("plasma-gun", Question.CRITICAL),
    ],
)
def test_the_attacker_is_asked_only_about_a_real_choice_of_critical(unit, asked):
    game = position({"E2": unit}, {"E5": "terminator, boltgun", "I9": "boltgun"})
    game.play.answer(UM, Shoot("E2", "E5"))
    assert carry_on(game.play, AllCriticals(), {}).question is asked


def test_the_defender_is_never_asked():
    for seed in range(40):
        game = position(
            {"E4": "sergeant, 2 boltgun"},
            {"E5": "sergeant+power-fist, chainsword, vexilla", "I9": "boltgun"},
            hand="martyrs-zeal",
        )
        game.play.answer(UM, Assault("E4", "E5"))
        decision = carry_on(game.play, random.Random(seed), {})
        assert decision.side is UM or decision.question is Question.ACTIVATE


@pytest.mark.parametrize("live", [(), (UM,)])
def test_an_attacker_picks_who_takes_a_strike_back_only_when_live(live):
    asked = set()
    for seed in range(40):
        game = position({"E4": "sergeant, boltgun"}, {"E5": "3 chainsword", "I9": "boltgun"})
        game.play.answer(UM, Assault("E4", "E5"))
        asked.add(carry_on(game.play, random.Random(seed), {}, live).question)
    assert (Question.TARGET_MODEL in asked) is bool(live)


@pytest.mark.parametrize(("initiative", "asked"), [(WB, True), (UM, False)])
def test_the_ward_is_asked_only_of_a_side_that_is_about_to_act(initiative, asked):
    game = position({"A8": "aethon"}, {"A1": "sedd"}, scenario=4, points={"A8": 1, "A1": 0})
    game.play.answer(UM, Hold("A8"))
    faces = iter([0, 0, 0, 5, 5, 5] if initiative is UM else [5, 5, 5, 0, 0, 0])
    decision = game.play.roll_on(type("Luck", (), {"randrange": lambda *_: next(faces, 0)})())
    assert decision.question is Question.WARD
    assert is_asked(game.game, decision, game.play.acting) is asked
    carry_on(game.play, AllCriticals(), {WB: Orders(ward=True)})
    assert bool(game.events(ev.Warded)) is not asked


@pytest.mark.parametrize(
    ("cue", "attacker", "defender", "played"),
    [
        (None, "3 boltgun", "sergeant", False),
        (Cue.FIRST, "boltgun", "boltgun", True),
        (Cue.DEADLY, "boltgun", "boltgun", False),
        (Cue.DEADLY, "3 boltgun", "boltgun", True),
        (Cue.LEADER, "3 boltgun", "boltgun", False),
        (Cue.LEADER, "boltgun", "sergeant, boltgun", True),
    ],
)
def test_a_reaction_is_played_only_if_armed_and_on_its_cue(cue, attacker, defender, played):
    game = position({"E2": attacker}, {"E5": defender, "I9": "boltgun"}, hand="would-you-fire")
    game.play.answer(UM, Shoot("E2", "E5"))
    carry_on(game.play, random.Random(1), {WB: Orders({"would-you-fire": cue} if cue else {})})
    assert bool(game.events(ev.CardPlayed)) is played


def test_an_unplayed_reaction_leaves_no_trace():
    stories = []
    for hand in ("would-you-fire", "warpfire"):
        game = position({"E2": "boltgun"}, {"E5": "boltgun"}, hand=hand)
        game.play.answer(UM, Shoot("E2", "E5"))
        carry_on(game.play, random.Random(1), {})
        stories.append((game.game.events, game.game.view_for(UM).position))
    assert stories[0] == stories[1]


def test_aethon_goes_last_where_his_life_sets_the_grade_of_victory():
    game = position({"H2": "aethon, boltgun"}, {"H5": "boltgun"}, scenario=6, turn=WB)
    game.shoot("H5", "H2", rolls("hit hit", MISS))
    assert game.ids("H2") == ["H2.1"]


def test_nobody_is_asked_about_a_critical_that_cannot_matter():
    game = position({"E2": "plasma-gun, heavy-bolter"}, {"E5": "boltgun", "I9": "boltgun"})
    game.play.answer(UM, Shoot("E2", "E5"))
    assert carry_on(game.play, AllCriticals(), {}).question is Question.ACTIVATE
    assert game.count("E2") == 2


def test_the_last_ultramarine_of_scenario_three_does_not_risk_plasma():
    game = position({"H2": "plasma-gun"}, {"H5": "boltgun"}, scenario=3, turn=WB, hand="overwatch")
    game.advance("H5", "H4", rolls("crit blank blank", MISS))
    assert not game.events(ev.CriticalTriggered)


def test_a_standing_order_values_the_flamers_second_shot():
    enemies = {"E6": "3 boltgun", "F5": "3 boltgun"}
    game = position({"E3": "boltgun, flamer"}, enemies, turn=WB, hand="overwatch")
    game.advance("E6", "E5", rolls(roll(crit=1, blank=5), MISS, roll(blank=4)))
    assert [shot.target for shot in game.events(ev.Attacked)] == ["E5", "F5"]


def test_never_ask_keeps_preferences_and_replaces_only_the_asking():
    chosen = {Topic.RETREAT: Way.COVER, Topic.REACTION: Way.DEADLY, Topic.FOLLOW_UP: Way.ALWAYS}
    asking = {Topic.TARGET: Way.ASK, Topic.STRIKE_BACK: Way.ASK}
    after = habits.edited(["all", "silent"], chosen | asking)
    assert chosen.items() <= after.items() and Way.ASK not in after.values()
    assert after[Topic.TARGET] is after[Topic.CRITICAL] is Way.BEST
