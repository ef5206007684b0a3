"""Every worked example in the rulebook, in its order."""

from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.answers import No, Run, Trigger
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.refusals import Why
from calthbot.games.calth.rules.sight import Sight
from calthbot.games.calth.rules.terms import Action
from tests.battle import WB, grid, position, roll, rolls


def test_a_hex_holds_three_veterans_or_a_veteran_and_a_terminator_but_not_two_terminators():
    def can_join(there, joiner):
        game = position({"B2": joiner, "B3": there})
        return any(
            order.moves == (("B2.1", "B3"),) for order in game.legal("B2", Action.CONSOLIDATE)
        )

    assert can_join("2 boltgun", "boltgun")
    assert can_join("terminator", "boltgun")
    assert not can_join("terminator", "terminator")
    assert not can_join("3 boltgun", "boltgun")


def test_activating_a_unit_to_run_leaves_it_one_tactical_point():
    game = position({"B2": "3 boltgun"}, {"H8": "boltgun"})
    game.run("B2", "B3", "B4")
    assert game.unit("B4").points == 1


def test_one_unit_runs_two_hexes_while_a_pinned_one_can_only_advance():
    game = position({"B2": "3 boltgun", "E5": "3 boltgun"}, {"E6": "boltgun"}, points={"E6": 0})
    game.run("B2", "B3", "B4")
    assert game.why(Run("E5", ("E4", "E3"))) is Why.PINNED
    game.advance("E5", "E4")
    assert (game.count("B4"), game.count("E4")) == (3, 3)


def test_consolidating_reinforces_a_pinned_unit_and_forms_a_new_one():
    game = position({"D4": "2 boltgun", "D3": "3 boltgun"}, {"D5": "3 boltgun"})
    game.consolidate("D3", {"D3.1": "D4", "D3.2": "E3", "D3.3": "E3"})
    assert (game.count("D4"), game.unit("D4").points) == (3, 2)
    assert (game.count("E3"), game.unit("E3").points) == (2, 1)
    assert game.unit("D3") is None


def test_an_assault_moves_next_to_the_enemy_and_then_attacks():
    game = position({"D2": "3 boltgun"}, {"D4": "boltgun"})
    game.assault("D2", "D4", "hit hit blank | blank blank", via="D3", follow_up=No())
    assert (game.count("D3"), game.count("D4")) == (3, 0)


TWO_SLAIN = rolls(roll(hit=4), "blank blank", "blank blank", "blank")
FOUR_DICE = "sergeant+chainsword, 2 boltgun"


def test_the_last_ultramarine_retreats_to_the_one_hex_that_is_not_next_to_an_enemy():
    ground = grid(wall="C5")
    game = position({"D4": "3 boltgun"}, {"D3": FOUR_DICE, "F5": "boltgun"}, turn=WB, grid=ground)
    game.assault("D3", "D4", TWO_SLAIN)
    assert game.count("D5") == 1
    assert not game.questions(Question.RETREAT)


def test_with_that_hex_watched_too_he_makes_a_desperate_last_stand():
    enemies = {"D3": FOUR_DICE, "F5": "boltgun", "D6": "boltgun"}
    game = position({"D4": "3 boltgun"}, enemies, turn=WB, grid=grid(wall="C5"))
    game.assault("D3", "D4", rolls(TWO_SLAIN, "shield"))
    assert (game.count("D4"), game.unit("D4").points) == (1, 0)


def test_hexes_are_in_clear_sight_obscured_or_hidden():
    game = position({"E5": "boltgun", "E4": "boltgun"}, grid=grid(wall="E6 G5")).game
    assert game.sight("E5", "B3") is Sight.CLEAR
    assert game.sight("E5", "E2") is Sight.OBSCURED
    assert game.sight("E5", "H4") is Sight.OBSCURED
    assert game.sight("E5", "E8") is Sight.NONE


def test_two_shields_leave_too_few_hits_to_kill_a_veteran():
    game = position({"B2": "3 boltgun"}, {"E2": "3 boltgun"})
    game.shoot("B2", "E2", "hit hit crit blank blank shield | shield shield")
    assert game.events(ev.Defended)[0].pool == 3
    assert game.count("E2") == 3


def test_four_hits_and_no_shields_kill_two_veterans():
    game = position({"D3": FOUR_DICE}, {"D4": "2 boltgun"})
    game.assault("D3", "D4", "hit hit hit hit | blank hit | crit blank")
    assert len(game.state.fallen) == 2


def test_a_critical_offers_the_boltgun_or_the_missile_launcher_once():
    def shot(choice, *after):
        game = position({"B2": "2 boltgun, missile-launcher"}, {"E2": "terminator, boltgun"})
        game.shoot("B2", "E2", rolls(roll(hit=5, crit=2, shield=2), *after), critical=choice)
        (asked,) = game.questions(Question.CRITICAL)
        assert asked.options == (boltgun, missile, No())
        return game.unit("E2").points, game.events(ev.Defended)[0].pool

    boltgun, missile = Trigger("B2.1", "boltgun"), Trigger("B2.3", "missile-launcher")
    assert shot(boltgun, roll(shield=5), "")[:1] == (1,)
    assert shot(missile, "hit blank", roll(shield=5), "shield shield") == (2, 8)


def test_six_hits_damage_sor_gharaxs_power_core_and_then_threaten_his_fist():
    def shot(last_defence):
        game = position({"B2": "2 boltgun, missile-launcher"}, {"E2": "gharax"})
        dice = rolls(roll(hit=6, blank=3), "shield blank blank", last_defence)
        game.shoot("B2", "E2", dice, draws="core fist")
        assert [defence.pool for defence in game.events(ev.Defended)] == [6, 3]
        return game.unit("E2").models[0].damage

    assert shot("shield blank") == ("core",)
    assert shot("blank blank") == ("core", "fist")
