"""The core rolls with scripted dice, and the exact odds against two other calculations."""

import itertools
from collections import defaultdict
from dataclasses import fields, replace
from math import comb

import pytest

from calthbot.core.refusals import Refused
from calthbot.core.scribe import Foul, Scribe
from calthbot.games.wh40k.present import typed
from calthbot.games.wh40k.present.odds import odds_screen
from calthbot.games.wh40k.present.shelf import book
from calthbot.games.wh40k.rules import checks
from calthbot.games.wh40k.rules.amounts import Amount
from calthbot.games.wh40k.rules.attack import Reroll, Target, Weapon, attack, needs, summary
from calthbot.games.wh40k.rules.odds import wounds_lost
from calthbot.games.wh40k.rules.terms import Side
from tests.games.dice import scribe

CORE = book().core
MARINES = Target(toughness=4, save=3, wounds=2, models=5)
GUARDS = Target(toughness=3, save=7, models=10)


def gun(attacks="1", skill=3, strength=4, damage="1", mortals="0", **more):
    amounts = {"damage": Amount.read(damage), "mortals": Amount.read(mortals)}
    return Weapon(Amount.read(attacks), skill, strength, **amounts, **more)


def rolled(rule, dice):
    """The rule's answer and its words. It must use exactly these dice."""
    pen = scribe(*map(int, dice.replace(" ", "")))
    answer = rule(pen)
    assert not pen.luck.left
    return answer, "\n".join(pen.lines)


def lost(weapon, target, dice):
    return rolled(lambda pen: attack(CORE, weapon, target, pen), dice)[0]


@pytest.mark.parametrize(
    "text",
    ["", "d", "D8", "0d6", "-1", "²", "1.5", "9999", "1-3", "6-D3", "D6+D3", "1 2", "D6 2", "D6+"],
)
def test_only_a_datasheets_numbers_are_read(text):
    assert Amount.read(text) is None
    assert Amount.read(" 2d3 + 1") == Amount(1, 2, 3)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("3+D3", "D3+3"),
        ("d6 − 1", "D6-1"),
        ("D3+3-1", "D3+2"),
        ("d6+d6", "2D6"),
        ("10 D6", "10D6"),
        ("2-1", "1"),
        ("1-1", "1"),
    ],
)
def test_a_sum_is_read_in_any_order(text, clean):
    assert str(typed.amount(text, "damage")) == clean


def test_only_damage_is_reduced_and_never_below_one():
    assert Amount.read("D6-1").chances() == pytest.approx(
        {1: 2 / 6} | dict.fromkeys(range(2, 6), 1 / 6)
    )
    assert lost(gun(damage="D3-2"), MARINES, "6 6 1 1") == 1
    with pytest.raises(Refused, match="cannot be `mortals`"):
        typed.amount("D3-1", "mortals")


@pytest.mark.parametrize(
    ("attacks", "damage", "target", "told"),
    [
        ("1", "3+D3", Target(4, 7, wounds=9), ["Damage D3+3", "**4.17** wounds"]),
        ("1", "D6-1", Target(4, 7, wounds=3), ["Damage D6-1", "at least 1", "**1.81** wounds"]),
        ("10D6", "1", Target(4, 7), ["10D6 attacks", "**29.17** models"]),
        ("6", "2", Target(4, 7, ignore=3), ["ignored on 3+", "**2.78** models"]),
    ],
)
def test_the_odds_of_what_players_type(attacks, damage, target, told):
    text = odds_screen(gun(attacks, skill=1, strength=8, damage=damage), target).text
    assert [words for words in told if words not in text] == []


def test_whatever_is_applied_is_listed():
    changes = {int: lambda n: n - 1 if n > 1 else n + 1, bool: lambda on: not on}
    changes |= {Reroll: lambda _: Reroll.ONES, Amount: lambda _: Amount(0, 1, 3)}
    pair = gun(overwatch=True), replace(MARINES, wounds=3)
    for at, profile in enumerate(pair):
        for name in (field.name for field in fields(profile) if field.name != "skill"):
            value = getattr(profile, name)
            changed = list(pair)
            changed[at] = replace(profile, **{name: changes[type(value)](value)})
            assert summary(*changed) != summary(*pair), name
    weapon = gun(reroll_hits=Reroll.ONES, reroll_wounds=Reroll.FAILURES, mortals="D3")
    assert odds_screen(weapon, MARINES).text.splitlines()[1] == (
        "With re-rolls of 1s to hit, re-rolls of failed wounds, D3 mortal wounds besides."
    )


def test_overwatch_can_hit_on_five_and_aircraft_gain_nothing_from_dense_cover():
    assert lost(gun("3", hit_modifier=1, overwatch=True, overwatch_on=5), GUARDS, "456 66") == 2
    assert needs(CORE, gun(), replace(MARINES, dense_cover=True, aircraft=True)).hit == 3


def test_an_attack_hits_wounds_and_is_saved():
    answer, words = rolled(lambda pen: attack(CORE, gun("4", ap=-1), MARINES, pen), "2356 346 34")
    assert answer == 1
    assert words.splitlines()[1:] == [
        "Hit on 3+: `2 3 5 6` → **3**",
        "Wound on 4+: `3 4 6` → **2**",
        "Save on 4+: `3 4` → **1** failed",
        "💥 **No models destroyed.** One is left on 1 of 2 wounds.",
    ]


@pytest.mark.parametrize(("strength", "need"), [(8, 2), (7, 3), (5, 3), (4, 4), (3, 5), (2, 6)])
def test_strength_against_toughness(strength, need):
    assert needs(CORE, gun(strength=strength), MARINES).wound == need


def test_modifiers_are_capped_at_one_after_they_are_added_up():
    assert lost(gun(hit_modifier=-3, wound_modifier=3), MARINES, "4 3 1") == 1
    assert lost(gun(hit_modifier=-3, wound_modifier=3), MARINES, "4 2") == 0
    assert needs(CORE, gun(hit_modifier=2), replace(MARINES, dense_cover=True)).hit == 2


def test_a_natural_one_fails_and_a_natural_six_hits_and_wounds():
    assert lost(gun(skill=2, hit_modifier=1), GUARDS, "1") == 0
    assert lost(gun(strength=8, wound_modifier=1), GUARDS, "6 1") == 0
    assert lost(gun(skill=6, strength=1, hit_modifier=-1, wound_modifier=-1), GUARDS, "6 6") == 1
    assert lost(gun(), replace(MARINES, save=2, light_cover=True), "6 6 1") == 1


def test_an_invulnerable_save_ignores_ap_and_cover_and_is_used_only_when_better():
    shielded = replace(MARINES, invulnerable=5, light_cover=True)
    assert lost(gun("2", ap=-5), shielded, "66 66 45") == 1
    assert needs(CORE, gun(ap=1), shielded).save == 3
    assert lost(gun(ap=-4), MARINES, "6 6") == 1


def test_dense_cover_does_not_hide_eighteen_wounds():
    hits = [needs(CORE, gun(), Target(8, 3, wounds=w, dense_cover=True)).hit for w in (17, 18)]
    assert hits == [4, 3]


def test_excess_damage_is_lost_and_mortal_wounds_spill_over():
    assert lost(gun("3", damage="D3"), MARINES, "666 666 111 133") == 4
    assert lost(gun("0", mortals="D3+2"), MARINES, "3") == 5
    assert lost(gun(damage="2", mortals="2"), replace(MARINES, hurt=1), "6 6 1") == 4
    assert lost(gun("0", mortals="20"), MARINES, "") == 10


def test_a_mortal_wound_on_a_six_applies_although_the_attack_is_saved():
    assert lost(gun("2", sixes_mortal=True), MARINES, "66 56 66") == 1


def test_a_six_to_hit_can_wound_automatically():
    assert lost(gun("2", sixes_wound=True), GUARDS, "65 1") == 1


def test_wounds_can_be_ignored_one_by_one():
    assert lost(gun(damage="3"), Target(4, 7, wounds=6, ignore=5), "6 6 456") == 1


@pytest.mark.parametrize(
    ("models", "dice", "attacks"), [(5, "25", 7), (6, "25", 8), (10, "11", 6), (11, "", 12)]
)
def test_blast_counts_for_each_weapon(models, dice, attacks):
    cannons = gun("D6", number=2, blast=True)
    assert lost(cannons, replace(GUARDS, models=models), dice + "1" * attacks) == 0


def test_rapid_fire_doubles_the_attacks():
    assert lost(gun(number=2, rapid_fire=True), GUARDS, "6666 6666") == 4


def test_a_die_is_rerolled_once():
    assert lost(gun("3", reroll_hits=Reroll.ONES), GUARDS, "112 16 6") == 1
    assert lost(gun("2", reroll_wounds=Reroll.FAILURES), GUARDS, "66 12 23") == 1


def test_overwatch_hits_only_on_sixes_unless_the_weapon_always_hits():
    assert lost(gun("2", skill=2, hit_modifier=1, overwatch=True), GUARDS, "56 6") == 1
    assert lost(gun("2", skill=1, overwatch=True), GUARDS, "66") == 2


@pytest.mark.parametrize(
    ("weapon", "target", "cause"),
    [
        (gun("200", rapid_fire=True), GUARDS, "240 attacks"),
        (gun("0"), GUARDS, "no attacks"),
        (gun(damage="0"), GUARDS, "Damage must"),
        (gun(mortals="25"), GUARDS, "Mortal wounds must"),
        (gun("D6", blast=True), Target(3, 5), "`models`"),
        (gun("100", damage="12"), Target(8, 3, wounds=12), "this heavy"),
        (gun(), replace(MARINES, hurt=2), "is dead"),
        (gun(), Target(3, 5, wounds=100, models=7), "600 wounds"),
    ],
)
def test_an_impossible_attack_is_refused(weapon, target, cause):
    with pytest.raises(Foul, match=cause):
        attack(CORE, weapon, target, scribe())


def test_the_odds_of_plain_shots_are_binomial():
    p = 4 / 6 * 3 / 6 * 2 / 6
    odds = wounds_lost(CORE, gun(number=10, rapid_fire=True), Target(4, 3))
    assert odds == pytest.approx({k: comb(20, k) * p**k * (1 - p) ** (20 - k) for k in range(21)})


class OutOfDice(Exception):
    pass


class Prefix:
    def __init__(self, faces):
        self.faces = iter(faces)

    def randrange(self, sides):
        if (face := next(self.faces, None)) is None:
            raise OutOfDice(sides)
        return face


def every_throw(weapon, target):
    """Rolls the attack with every possible sequence of dice."""
    odds, open_ends = defaultdict(float), [((), 1.0)]
    while open_ends:
        faces, chance = open_ends.pop()
        try:
            odds[attack(CORE, weapon, target, Scribe(Prefix(faces)))] += chance
        except OutOfDice as out:
            open_ends += [((*faces, face), chance / out.args[0]) for face in range(out.args[0])]
    return dict(odds)


@pytest.mark.parametrize(
    ("weapon", "target"),
    [
        (gun(reroll_hits=Reroll.FAILURES, reroll_wounds=Reroll.ONES, sixes_wound=True), MARINES),
        (gun("2", skill=1, damage="D3", sixes_mortal=True), Target(4, 5, wounds=3, hurt=1)),
        (gun(skill=6, damage="2", mortals="1", sixes_mortal=True), Target(9, 7, ignore=5)),
        (gun(skill=1, damage="D6-2"), Target(4, 7, wounds=3, models=2)),
        (gun("D3", skill=1, blast=True), replace(GUARDS, models=6)),
        (gun("D3", skill=6, mortals="D3"), Target(4, 7, wounds=2, models=2)),
    ],
)
def test_the_odds_are_those_of_every_possible_throw(weapon, target):
    assert wounds_lost(CORE, weapon, target) == pytest.approx(every_throw(weapon, target))


def test_the_odds_are_worded_for_a_squad_a_tank_and_a_certainty():
    squad = odds_screen(gun("18"), Target(4, 3))
    assert "**2.00** models destroyed" in squad.text and squad.picture.axis == "Models destroyed"
    tank = odds_screen(gun(skill=1, strength=16, damage="12"), Target(8, 7, wounds=12, models=1))
    assert "**83%** to destroy the unit" in tank.text and tank.picture.axis == "Wounds lost"
    assert "**3** 100%" in odds_screen(gun("0", mortals="3"), GUARDS).text


def psychic(dice, *arguments, **more):
    return rolled(lambda pen: checks.psychic_test(CORE, pen, *arguments, **more), dice)


def test_a_psychic_test_must_equal_the_warp_charge():
    assert [psychic("34", 7)[0], psychic("33", 7)[0], psychic("33", 7, 1)[0]] == [True, False, True]


def test_perils_come_on_a_double_one_or_six_and_a_dead_psyker_fails():
    assert "Perils of the Warp:** 2 mortal wounds" in psychic("11 2", 5)[1]
    assert psychic("66 2", 5, wounds=3)[0]
    passed, words = psychic("66 3", 5, wounds=3)
    assert not passed and 'within 6" takes D3' in words


def test_a_null_field_and_a_psychic_blackout():
    assert "3 mortal wounds" in psychic("44", 5, null_field=True)[1]
    assert not psychic("626", 9, blackout=True)[0]


def test_deny_the_witch_must_beat_the_test():
    denied = [rolled(lambda pen: checks.deny_the_witch(pen, 8), dice)[0] for dice in ("44", "45")]
    assert denied == [False, True]


@pytest.mark.parametrize(
    ("dice", "arguments", "fled"),
    [
        ("4", (7, 3, 7), 0),
        ("1", (6, 9, 1), 0),
        ("5 122345", (7, 3, 7), 2),
        ("5 12345", (7, 4, 6), 2),
        ("5 1234", (7, 5, 5), 3),
        ("6", (7, 3, 7, None, -2), 0),
        ("6 33333", (7, 3, 7, None, 0, 1), 2),
        ("6", (7, 4, 1), 1),
    ],
)
def test_morale_and_combat_attrition(dice, arguments, fled):
    assert rolled(lambda pen: checks.morale_test(CORE, pen, *arguments), dice)[0] == fled


def test_a_charge_is_two_dice_and_is_rerolled_only_if_short():
    for dice, verdict in {"45": "succeeds", "12 36": "succeeds", "44 11": "fails"}.items():
        assert verdict in rolled(lambda pen: checks.charge(CORE, pen, 9, 0, True), dice)[1]
    assert rolled(lambda pen: checks.charge(CORE, pen, modifier=-1), "45")[0] == 8


def test_an_advance_adds_the_best_die_to_the_move():
    assert rolled(lambda pen: checks.advance(pen, 6, -1, 2), "25")[0] == 10


def test_a_tied_roll_off_is_rolled_again():
    winners = [rolled(checks.roll_off, dice)[0][0] for dice in ("33 66 25", "52")]
    assert winners == [Side.DEFENDER, Side.ATTACKER]


def test_the_largest_attack_fits_a_message():
    sixes = Scribe(Prefix(itertools.repeat(5)))
    attack(CORE, gun("4", number=60, ap=-6, damage="4D6"), replace(MARINES, ignore=6), sixes)
    assert len("\n".join(sixes.lines)) < 1000


@pytest.mark.parametrize(
    ("weapon", "dice", "line"),
    [
        (gun("2D6"), "66" + "1" * 12, "Attacks: `6 6` (2D6) → **12**"),
        (gun("2D3", number=2), "12 31" + "1" * 7, "Attacks: `1 2`, `3 1` (2D3) → **7**"),
        (gun("D3+3"), "2" + "1" * 5, "Attacks: `2` (D3+3) → **5**"),
        (gun("D6", number=2), "21 111", "Attacks: `2 1` → **3**"),
        (gun("2D3", number=21), "1" * 84, "Attacks: `1`×42 (2D3) → **42**"),
        (gun("2", 1, damage="2D6"), "66 65 12", "Damage: `6 5`, `1 2` (2D6) → **14**"),
        (gun("1", 1, damage="D6"), "6 4", "Damage: `4` → **4**"),
    ],
)
def test_a_random_amount_shows_the_dice_that_were_thrown(weapon, dice, line):
    assert line in rolled(lambda pen: attack(CORE, weapon, GUARDS, pen), dice)[1].splitlines()
