"""Each weapon's values and Critical Effect, and Sor Gharax's damage."""

import pytest

from calthbot.games.calth.rules import events as ev, orders
from calthbot.games.calth.rules.answers import Assault, Run, Shoot
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.refusals import Why
from calthbot.games.calth.rules.terms import Action
from tests.battle import WB, position, roll, rolls

MISS = "blank blank"
SHOOT = {
    "assault-cannon": 6,
    "boltgun": 2,
    "bolt-pistol": 2,
    "combi-bolter": 4,
    "flamer": 4,
    "heavy-bolter": 6,
    "heavy-flamer": 6,
    "meltagun": 3,
    "missile-launcher": 5,
    "multi-melta": 4,
    "plasma-gun": 3,
    "plasma-pistol": 3,
}
SHORT = {"bolt-pistol", "plasma-pistol", "flamer", "heavy-flamer"}
ASSAULT = {
    "bolt-pistol": 1,
    "plasma-pistol": 1,
    "chainfist": 1,
    "chainsword": 1,
    "contemptor-fist": 2,
    "lightning-claw": 1,
    "paired-claws": 3,
    "power-fist": 0,
    "power-sword": 1,
    "crozius": 1,
    "grenade-harness": 2,
}


def dice_of(game, order):
    return orders.attack_of(game.game, order).dice


@pytest.mark.parametrize("gun", SHOOT)
def test_shoot_values_and_reach(gun):
    game = position({"E1": gun}, {"E4": "boltgun", "A3": "boltgun"})
    assert dice_of(game, Shoot("E1", "E4")) == SHOOT[gun]
    assert game.why(Shoot("E1", "A3")) is (Why.OUT_OF_REACH if gun in SHORT else None)


@pytest.mark.parametrize("gear", ASSAULT)
def test_assault_values(gear):
    game = position({"E1": gear}, {"E2": "2 boltgun"})
    assert dice_of(game, Assault("E1", "E2")) == 1 + ASSAULT[gear]


@pytest.mark.parametrize("gun", ["boltgun", "bolt-pistol", "combi-bolter", "heavy-bolter"])
def test_bolt_weapons_take_one_tactical_point_if_there_is_one(gun):
    for before, after in ((2, 1), (0, 0)):
        game = position({"E1": gun}, {"E3": "boltgun"}, points={"E3": before})
        game.shoot("E1", "E3", rolls(roll(crit=2, blank=SHOOT[gun] - 2), "shield shield"))
        assert game.unit("E3").points == after


def test_a_pistol_has_no_critical_effect_in_melee():
    game = position({"E1": "bolt-pistol"}, {"E2": "boltgun"})
    game.assault("E1", "E2", rolls("crit blank", MISS, "blank"))
    assert not game.events(ev.CriticalTriggered)


@pytest.mark.parametrize(("gun", "within"), [("meltagun", 3), ("multi-melta", 6)])
def test_melta_strips_only_the_first_models_armour_and_only_up_close(gun, within):
    attack = roll(crit=1, hit=SHOOT[gun] - 1)
    near, far = f"E{1 + within}", f"E{2 + within}"
    game = position({"E1": gun}, {near: "2 boltgun"})
    game.shoot("E1", near, rolls(attack, "shield shield"))
    assert [len(defence.faces) for defence in game.events(ev.Defended)] == [0, 2]
    game = position({"E1": gun}, {far: "terminator"})
    game.shoot("E1", far, rolls(attack, roll(shield=5)))
    assert game.count(far) == 1


def test_a_missile_adds_a_die_for_each_target_model():
    game = position({"E1": "missile-launcher"}, {"E9": "3 boltgun"})
    game.shoot("E1", "E9", rolls(roll(crit=1, blank=4), roll(hit=3), MISS, MISS))
    assert game.count("E9") == 1


@pytest.mark.parametrize("gun", ["plasma-gun", "plasma-pistol"])
def test_plasma_adds_four_dice_and_two_criticals_among_them_kill_its_bearer(gun):
    game = position({"E1": f"{gun}, chainsword"}, {"E3": "2 boltgun"})
    game.shoot("E1", "E3", rolls("crit blank blank", "crit crit hit blank", MISS, MISS))
    assert (game.ids("E1"), game.count("E3")) == (["E1.2"], 0)


@pytest.mark.parametrize("gun", ["flamer", "heavy-flamer"])
def test_only_the_flamer_fires_the_second_shot(gun):
    game = position({"E1": f"{gun}, boltgun"}, {"E3": "boltgun", "F2": "boltgun"}, points={"E3": 0})
    dice = rolls(roll(crit=1, blank=SHOOT[gun] + 1), MISS, roll(hit=SHOOT[gun]), MISS)
    game.shoot("E1", "E3", dice)
    assert game.count("F2") == 0


@pytest.mark.parametrize(
    ("combi", "second"),
    [("combi-flamer", "flamer"), ("combi-melta", "meltagun"), ("combi-plasma", "plasma-gun")],
)
def test_a_combi_weapon_fires_in_the_one_mode_chosen_beforehand(combi, second):
    game = position({"E1": combi}, {"E3": "boltgun"})
    shots = orders.variants(game.game, Shoot("E1", "E3"))
    fired = [[arm.gear.id for arm in orders.attack_of(game.game, shot).arms] for shot in shots]
    assert fired == [["boltgun"], [second]]


def test_a_combi_flamer_is_only_a_boltgun_beyond_three_hexes():
    game = position({"E1": "combi-flamer"}, {"E5": "boltgun"})
    assert game.why(Shoot("E1", "E5", secondary=("E1.1",))) is Why.NO_SUCH_MODE


def test_a_chainsword_adds_a_die_for_each_critical_and_none_for_theirs():
    game = position({"E1": "chainsword"}, {"E2": "2 boltgun"})
    game.assault("E1", "E2", rolls("crit crit", "crit crit", MISS, MISS))
    assert game.count("E2") == 0


@pytest.mark.parametrize("blade", ["power-sword", "crozius"])
def test_a_power_sword_halves_armour_rounding_down(blade):
    game = position({"E1": blade}, {"E2": "terminator"})
    game.assault("E1", "E2", rolls("crit hit", MISS))
    assert game.count("E2") == 0


@pytest.mark.parametrize("fist", ["power-fist", "contemptor-fist"])
def test_a_fist_leaves_no_defence_roll(fist):
    game = position({"E1": f"{fist}, boltgun"}, {"E2": "terminator"})
    game.assault("E1", "E2", roll(crit=1, hit=1, blank=ASSAULT[fist]))
    assert game.count("E2") == 0


def test_a_chainfist_kills_the_first_model_with_one_hit():
    game = position({"E1": "chainfist"}, {"E2": "2 boltgun"})
    game.assault("E1", "E2", rolls("crit hit", MISS, MISS, "blank"))
    assert [defence.wounded for defence in game.events(ev.Defended)] == [True, False]


@pytest.mark.parametrize(("claws", "most"), [("lightning-claw", 2), ("paired-claws", 4)])
def test_claws_reroll_up_to_two_or_four_dice(claws, most):
    game = position({"E1": f"terminator+{claws}, boltgun"}, {"E2": "boltgun"})
    game.assault("E1", "E2", rolls(roll(crit=1, blank=2 + ASSAULT[claws]), roll(hit=most), MISS))
    assert len(game.questions(Question.ATTACK_REROLL)[0].options[0].faces) == most
    assert game.count("E2") == 0


def gharax(*damage, foe="E2"):
    return position({foe: "terminator"}, {"E5": "gharax"}, turn=WB, damage=damage)


@pytest.mark.parametrize(
    ("damage", "shooting", "melee"),
    [((), 8, 6), (("fist",), 4, 4), (("gun",), 4, 6), (("helm",), 6, 6), (("hull",), 8, 4)],
)
def test_damage_takes_away_sor_gharaxs_dice(damage, shooting, melee):
    game = gharax(*damage, foe="E4")
    assert dice_of(game, Shoot("E5", "E4")) == shooting
    assert dice_of(game, Assault("E5", "E4")) == melee


def test_without_arms_he_cannot_shoot_and_without_legs_he_cannot_run():
    assert Action.SHOOT not in gharax("fist", "gun").actions("E5")
    assert gharax("legs").why(Run("E5", ("E6",))) is Why.CANNOT_RUN


def test_he_is_never_pinned_but_pins_others():
    game = gharax(foe="E4")
    assert {Action.RUN, Action.SHOOT} <= set(game.actions("E5"))
    assert game.game.is_pinned(game.unit("E4"))


def test_he_falls_at_the_fourth_damaged_location():
    game = position({"E2": "3 boltgun"}, {"E5": "gharax"}, damage=("fist", "gun", "legs"))
    game.shoot("E2", "E5", rolls(roll(hit=6), roll(blank=3)), draws="core")
    assert game.count("E5") == 0
