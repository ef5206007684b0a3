"""Hive Gemn-Thios: its seven sheets, and the Cult's models, guns and powers."""

from collections import Counter

import pytest

from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.rules import assault, events as ev, guns
from calthbot.games.hulk.rules.answers import (
    Assault,
    Cast,
    ClearJam,
    Convert,
    EndTurn,
    Guard,
    No,
    Overwatch,
    Pick,
    Place,
    Seal,
    Shoot,
    Step,
    Turn,
    Yes,
)
from calthbot.games.hulk.rules.figures import singly
from calthbot.games.hulk.rules.mission import GENESTEALERS, Entry
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.rules.refusals import Why
from .kit import BASE, CORRIDOR, EAST, HALL, HIVE, NORTH, SOUTH, board, chart

AWAKE = {"sprung": ("somewhere",)}
REACT = (Question.REACT,)
CHARGE, STRIKE = Assault("g1", "D4"), Assault("m1", "D3")


def hive(map, *pieces, state=None, **more):
    return board(map, *pieces, edition=HIVE, state=AWAKE | (state or {}), **more)


def charged(kind, by="purestrain", *others):
    return hive(HALL, f"{by} D3 south", f"{kind} D4", *others, "terminator A7 west")


def striking(kind, at="purestrain", *others):
    return hive(HALL, f"{kind} D4", f"{at} D3 south", *others, "terminator A7 west")


# The sheets

BOLTER, GRENADES = ("storm-bolter",), ("bolter", "frag-grenade", "krak-grenade")
CAPTAIN, SERGEANT = (BOLTER, 1, 2, 1, 3), (BOLTER, 1, 1, 0, 3)
PLAIN, FLAMER = (BOLTER, 1, 0, 0, 3), (("heavy-flamer",), 1, 0, 0, 3)
CANNON = (("assault-cannon",), 1, 0, 0, 3)
SHEETS = {
    # Each model's guns, its dice, bonus and parries, and the dice of a Purestrain that it faces.
    "first": [CAPTAIN, SERGEANT, FLAMER, CANNON, PLAIN],
    "second": [CAPTAIN, SERGEANT, FLAMER, CANNON, PLAIN],
    "cyclone": [CAPTAIN, SERGEANT, FLAMER, ((*BOLTER, "cyclone"), 1, 0, 0, 3), PLAIN],
    "chaplain": [(BOLTER, 2, 2, 0, 3), SERGEANT, FLAMER, CANNON, PLAIN],
    "shields": [(BOLTER, 1, 2, 2, 3), (BOLTER, 1, 1, 1, 2), FLAMER, *[(BOLTER, 1, 0, 0, 2)] * 2],
    "deathwatch": [
        (BOLTER, 1, 2, 1, 3),
        (("assault-cannon",), 1, 1, 0, 3),
        ((*BOLTER, "cyclone"), 1, 1, 0, 3),
        *[(BOLTER, 1, 1, 0, 3)] * 2,
    ],
    "frost": [
        ((*BOLTER, "grenade-launcher"), 1, 2, 1, 3),
        (("heavy-flamer", "melta-gun"), 1, 1, 0, 3),
        *[(GRENADES, 1, 1, 0, 3)] * 3,
        (GRENADES, 1, 1, 2, 3),
    ],
}


def profile(kind):
    table = striking(kind)
    own, enemy = assault.stances(table.game, table["m1"], table["g1"])
    assert table["m1"].ap == 4
    return table["m1"].weapons, own.number, own.bonus, len(own.rerolls), enemy.number


@pytest.mark.parametrize("sheet", SHEETS)
def test_each_sheet_has_the_models_that_the_text_lists(sheet):
    sheets = shipped()["hulk-hive"].scenario.sheets
    assert sheets.keys() == SHEETS.keys()
    models = singly(sheets[sheet].models)
    assert Counter(profile(model.kind) for model in models) == Counter(SHEETS[sheet])


@pytest.mark.parametrize(
    ("kind", "gun", "cost", "shots"),
    [
        ("cyclone-marine", "cyclone", 1, 6),
        ("frost", "grenade-launcher", 1, 6),
        ("dw-flamer", "melta-gun", 1, None),
        ("dw-flamer", "heavy-flamer", 2, 6),
        ("dw-fist", "bolter", 1, None),
        ("dw-fist", "frag-grenade", 2, None),
        ("dw-fist", "krak-grenade", 2, None),
    ],
)
def test_what_the_sheets_weapons_cost_and_how_many_shots_they_have(kind, gun, cost, shots):
    table = hive(chart(CORRIDOR, ["C1-E1"]), f"{kind} A1 east", "purestrain D1")
    assert guns.ammunition(table.game, table["m1"], gun) == shots
    table.do(Shoot("m1", gun, "D1"), 1)
    assert table["m1"].ap == 4 - cost
    assert guns.ammunition(table.game, table["m1"], gun) == (shots and shots - 1)


def test_a_grenade_is_thrown_six_squares_and_a_frag_catches_the_section():
    table = hive(chart(CORRIDOR, ["G1-K1"]), "dw-fist A1 east", "purestrain I1", "purestrain K1")
    assert table.why(Shoot("m1", "krak-grenade", "I1")) is Why.OUT_OF_RANGE
    table.do(Shoot("m1", "frag-grenade", "G1"), 4, 5)
    assert ("g1" in table, "g2" in table, table.position.flames) == (True, False, ())


def test_power_armour_turns_as_it_steps_and_its_bolter_fires_with_it():
    table = hive(HALL, "dw-fist D5", "purestrain G4")
    assert table.cost(Step("m1", "D6", EAST)) == 2
    assert table.do(Step("m1", "D4", EAST))["m1"].ap == 3
    assert table.cost(Shoot("m1", "bolter", "G4")) == 0
    assert table.cost(Shoot("m1", "krak-grenade", "G4")) == 2
    assert (table.cost(Overwatch("m1")), table.cost(Guard("m1"))) == (2, 2)


@pytest.mark.parametrize(("kind", "gun"), [("dw-fist", "bolter"), ("frost", "storm-bolter")])
def test_on_frosts_sheet_a_quarter_turn_brings_a_free_shot_and_a_half_turn_none(kind, gun):
    for facing, cost in (("east", 0), ("south", 1)):
        table = hive(HALL, f"{kind} D4 {facing}", "purestrain D1").do(Turn("m1", NORTH))
        assert table.cost(Shoot("m1", gun, "D1")) == cost


def test_two_swords_parry_twice():
    assert "g1" not in charged("two-sword-captain").do(CHARGE, 6, 6, 1, 1, Yes(), 1, Yes(), 2)


def test_a_storm_shield_takes_one_of_the_enemys_dice_in_attack_and_defence():
    assert "g1" not in charged("shield-marine").do(CHARGE, 2, 2, 3)
    assert "g1" not in striking("shield-marine").do(STRIKE, 3, 2, 2)


@pytest.mark.parametrize(("square", "lives"), [("G7", True), ("D7", True), ("H4", False)])
def test_inspiration_adds_one_to_other_marines_within_three_squares(square, lives):
    pieces = "purestrain D3 south", "terminator D4", f"chaplain {square}"
    table = hive("\n".join(["........"] * 7), *pieces).do(CHARGE, 4, 1, 1, 3)
    assert ("m1" in table) == lives


@pytest.mark.parametrize(("roll", "lives"), [(3, False), (4, True)])
def test_the_chaplain_does_not_inspire_himself_and_ignores_a_wound_on_four(roll, lives):
    assert ("m1" in charged("chaplain").do(CHARGE, 5, 1, 1, 2, 1, roll)) == lives
    table = charged("chaplain", "hybrid").do(Shoot("g1", "cult-pistol", "D4"), 6, 1, roll)
    assert ("m1" in table) == lives


def test_the_digital_weapon_fires_once_before_a_close_assault():
    assert "g1" not in charged("frost").do(CHARGE, 6)
    assert "g1" not in striking("frost").do(STRIKE, 6)
    assert charged("frost").do(CHARGE, 5, 1, 1, 1, 1).told(ev.Fought)


def test_look_out_sir_gives_the_wound_to_an_adjacent_marine_and_they_swap_squares():
    table, loses = charged("frost", "purestrain", "dw-fist C5"), (CHARGE, 1, 6, 6, 6, 1, No())
    assert table.do(*loses).asked.options == (Pick("m2"), No())
    table.do(Pick("m2"))
    assert (table["m1"].square, "m2" in table, table.game.at.get("D4")) == ("C5", False, None)
    assert "m1" not in charged("frost", "purestrain", "dw-fist C5").do(*loses, No())
    assert "m1" not in charged("frost", "purestrain", "dreadnought D5").do(*loses)


# The Cult's attacks

ATTACKS = [
    # Who, with what, its cost, range, score to hit, and what it takes off a save
    ("hybrid", "cult-pistol", 2, 6, 6, 0),
    ("hybrid", "cult-rifle", 2, None, 6, 0),
    ("hybrid", "special-weapon", 2, 12, 6, 1),
    ("hybrid", "heavy-weapon", 3, None, 6, 2),
    ("patriarch", "psionic-blast", 2, 12, 5, 2),
    ("patriarch", "hellfire", 3, 8, 4, 1),
    ("patriarch", "lightning-arc", 3, 8, 5, 0),
    ("magus", "psionic-blast", 3, 12, 5, 2),
    ("magus", "hellfire", 4, 8, 4, 1),
    ("magus", "lightning-arc", 4, 8, 5, 0),
]


@pytest.mark.parametrize(("kind", "gun", "cost", "reach", "needs", "pierces"), ATTACKS)
def test_the_cults_shooting_table(kind, gun, cost, reach, needs, pierces):
    def aimed(distance, armour="terminator"):
        square = f"{chr(ord('A') + distance)}1"
        table = hive(chart(CORRIDOR, ["A1"]), f"{kind}:{gun} A1 east", f"{armour} {square} east")
        return table, Shoot("g1", gun, square)

    table, shot = aimed(reach or 19)
    assert table["g1"].ap == 6 and table.cost(shot) == cost
    assert "m1" in table.do(shot, needs - 1)
    if reach:
        table, shot = aimed(reach + 1)
        assert table.why(shot) is Why.OUT_OF_RANGE
    for armour, save in (("terminator", 2), ("dw-fist", 3)):
        for roll in (save + pierces - 1, save + pierces):
            table, shot = aimed(3, armour)
            assert ("m1" in table.do(shot, needs, roll)) == (roll >= save + pierces)


def test_there_is_no_armour_save_in_close_assault_or_outside_the_hive():
    assert "m1" not in charged("terminator").do(CHARGE, 6, 1, 1, 1)
    table = board(HALL, "hybrid D1 south", "terminator D4")
    assert "m1" not in table.do(Shoot("g1", "cult-pistol", "D4"), 6)


def test_hellfire_catches_a_section_and_leaves_no_flames():
    pieces = "magus A1 east", "terminator E1 east", "hybrid F1", "terminator H1 east"
    table = hive(chart(CORRIDOR, ["D1-G1"]), *pieces).do(Shoot("g1", "hellfire", "E1"), 4, 2, 4)
    assert (set(table.position.pieces), table.position.flames) == ({"g1", "m2"}, ())


def test_lightning_arc_takes_three_targets_and_needs_no_sight():
    marines = (f"terminator {square}" for square in ("C1", "D1", "E1", "F1"))
    table = hive(".#....", "patriarch A1 west", *marines)
    assert table.why(Shoot("g1", "psionic-blast", "C1")) is Why.UNSEEN
    assert table.why(Shoot("g1", "lightning-arc", "C1", ("D1", "E1", "F1"))) is Why.TOO_MANY
    assert table.why(Shoot("g1", "lightning-arc", "C1", ("C1",))) is Why.TOO_MANY
    table.do(Shoot("g1", "lightning-arc", "C1", ("D1", "F1")), 5, 1, 4, 6, 1)
    assert [marine.id for marine in table.game.marines()] == ["m2", "m3"]


def test_an_overloaded_weapon_takes_four_points_to_clear_however_long_it_waits():
    shot = Shoot("g1", "heavy-weapon", "K1")
    table = hive(CORRIDOR, "hybrid:heavy-weapon A1 east", "terminator K1 east").do(shot, 1)
    table.end(1).end()
    assert (table.why(shot), table.cost(ClearJam("g1"))) == (Why.JAMMED, 4)
    assert not table.do(ClearJam("g1"))["g1"].jammed


@pytest.mark.parametrize("kind", ["patriarch", "magus"])
def test_the_patriarch_and_the_magus_are_hard_to_kill_by_shooting(kind):
    shot = Shoot("m1", "storm-bolter", "D3")
    table = striking("terminator", kind).do(shot, 6, 1, shot, 6, 1)
    assert len(table.told(ev.TooHard)) == 2
    assert "g1" not in table.do(shot, 5, 6)


def test_mighty_blow_adds_the_highest_and_lowest_dice():
    assert "m1" not in charged("sergeant", "patriarch").do(CHARGE, 5, 3, 4, 6)
    assert "m1" in charged("sergeant", "patriarch").do(CHARGE, 5, 2, 5, 6)


def test_a_tough_aberrant_may_force_a_marine_to_reroll_his_highest_die():
    shot = Shoot("m1", "storm-bolter", "D3")
    assert "g1" in striking("terminator", "aberrant").do(shot, 2, 6, Yes(), 5)
    assert "g1" not in striking("terminator", "aberrant").do(shot, 6, 6, Yes(), 1)
    assert "g1" not in striking("terminator", "aberrant").do(shot, 2, 6, No())
    assert "m1" not in striking("terminator", "aberrant").do(STRIKE, 6, 2, 2, Yes(), 1)
    assert "g1" not in charged("terminator", "aberrant").do(CHARGE, 2, 2, 6)


# Other powers


@pytest.mark.parametrize(
    ("kind", "costs"), [("patriarch", [4, 2, None]), ("magus", [6, 3, 3]), ("hybrid", [None] * 3)]
)
def test_what_summons_miasma_and_teleport_cost(kind, costs):
    table = hive(CORRIDOR, f"{kind} A1", "terminator T1 east")
    powers = ("summons", "miasma", "teleport")
    assert [table.cost(Cast("g1", power, "C1")) for power in powers] == costs


def test_miasma_reaches_eight_unseen_and_blocks_sight_but_not_movement():
    table = hive(".+" + "." * 10, "patriarch A1", "purestrain H1 east", "terminator L1 west")
    assert table.why(Cast("g1", "miasma", "J1")) is Why.OUT_OF_RANGE
    table.do(Cast("g1", "miasma", "I1"))
    assert not table.sees("m1", "H1")
    assert table.walk("g2", "I1", "J1")["g2"].square == "J1"


def test_a_summoned_blip_waits_at_an_entry_and_cannot_enter_in_that_turn():
    more = {"entries": (Entry("1", "A1", EAST),), "state": {"stack": ("1", "3")}}
    table = hive(CORRIDOR, "patriarch E1", "terminator T1 east", **more)
    table.do(Cast("g1", "summons"), 2, Place("g2", "1"))
    assert table.game.view_for(GENESTEALERS).position.pieces["g2"].holds == "3"
    assert table.cost(Step("g2", "A1", EAST)) is table.cost(Convert("g2")) is None
    assert table.end(1, EndTurn(), 1).cost(Step("g2", "A1", EAST)) == 1


def test_a_summoned_blip_returns_to_the_stack_if_a_reaction_seals_the_last_entry():
    more = {"entries": (Entry("1", "A1", EAST, sealable=True),), "state": {"stack": ("3",)}}
    table = hive(CORRIDOR, "patriarch E1", "terminator A1 east", cp=1, asks=REACT, **more)
    table.do(Cast("g1", "summons"), 1, Seal("m1"))
    assert (table.position.stack, table.why(EndTurn())) == (("3",), None)


@pytest.mark.parametrize("edition", [HIVE, BASE])
def test_a_casters_miasma_lasts_until_the_cults_next_turn_ends(edition):
    table = board(CORRIDOR, "patriarch H1", "terminator A1 east", edition=edition, state=AWAKE)
    assert not table.do(Cast("g1", "miasma", "C1")).end(1).end().sees("m1", "D1")
    assert table.end(1).sees("m1", "D1")


def test_the_magus_teleports_eight_squares_through_any_door():
    table = hive(".+.=.%......", "magus A1 south", "terminator L1 east", "hybrid G1")
    whys = [table.why(Cast("g1", "teleport", square)) for square in ("J1", "G1", "B1")]
    assert whys == [Why.OUT_OF_RANGE, Why.OCCUPIED, Why.OCCUPIED]
    magus = table.do(Cast("g1", "teleport", "I1"))["g1"]
    assert (magus.square, magus.facing, magus.ap) == ("I1", SOUTH, 3)


PISTOL = ("hybrid", ("cult-pistol",))


@pytest.mark.parametrize(
    ("holds", "models"),
    [
        *((str(number), {("purestrain", ()): number}) for number in (1, 2, 3)),
        ("A", {PISTOL: 3}),
        ("B", {PISTOL: 4}),
        ("C", {PISTOL: 5}),
        ("H", {("aberrant", ()): 2, PISTOL: 1}),
        ("J", {("hybrid", ("heavy-weapon",)): 1, PISTOL: 2}),
    ],
)
def test_the_legend_of_the_cults_blips(holds, models):
    table = hive(HALL, f"blip:{holds} D2", "terminator D7 south").do(Convert("g1"))
    while table.asked.options:
        table.do(table.asked.options[0])
    found = table.game.pieces(GENESTEALERS)
    assert Counter((one.kind, one.weapons) for one in found) == models
    assert {one.ap for one in found} == {6}
