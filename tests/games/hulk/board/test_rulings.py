"""Those of docs/hulk-rulings.md that no rule's own test covers, and the figures that are shared."""

import pytest

from calthbot.games.hulk.rules import events as ev
from calthbot.games.hulk.rules.answers import (
    Assault,
    Cast,
    ClearJam,
    Door,
    Guard,
    No,
    Shoot,
    Step,
    Turn,
    Wield,
    Yes,
)
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES
from calthbot.games.hulk.rules.position import Force, Marker, Phase, Stand, Stirring
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.rules.refusals import Why
from .kit import CHAOS, CORRIDOR, EAST, FIGURES, HALL, HIVE, NORTH, board, chart

AWAKE = {"sprung": ("somewhere",)}
CHARGE, STRIKE = Assault("g1", "D4"), Assault("m1", "D3")
LADDER = chart("...#...\n...#...", ladders=[("A1", "F1")])


def test_the_tables_that_players_look_up_give_the_costs_that_are_charged():
    charged = {"Clear jam": FIGURES.rules.jam_ap, "Close assault": FIGURES.rules.assault_ap}
    for row, cost in charged.items():
        assert {moves.costs[row] for moves in FIGURES.moves.values() if row in moves.costs} == {
            cost
        }


def test_a_marine_pays_with_his_own_points_first():
    table = board(HALL, "terminator D4", cp=3).do(Turn("m1", EAST))
    assert (table["m1"].ap, table.game.command_left(MARINES)) == (3, 3)


def test_two_who_share_a_ladder_fight_front_to_front():
    table = board(LADDER, "purestrain A1 east", "sergeant F1 east")
    assert "g1" not in table.do(Assault("g1", "F1"), 3, 3, 3, 3)


def test_a_blips_action_allows_no_command_point_even_if_it_is_seen():
    table = board(".+.", "blip C1", "terminator A1 east", cp=6, asks=(Question.REACT,))
    assert table.do(Door("g1", "B1")).asked.question is Question.ACT and table.told(ev.Converted)


def test_clearing_a_jam_ends_sustained_fire():
    shot = Shoot("m1", "storm-bolter", "D1")
    table = board(HALL, "terminator D4", "purestrain D1").do(shot, 1, 2).set("m1", jammed=True)
    assert "g1" in table.do(ClearJam("m1"), shot, 5, 5)


def test_a_parry_that_is_unused_when_guard_is_taken_is_lost():
    table = board(HALL, "purestrain D3 south", "captain D4").set("m1", stand=Stand.GUARD)
    assert "m1" not in table.do(CHARGE, 6, 1, 1, 1, No(), Yes(), 1)


def test_a_dormant_patriarch_defends_itself_and_hard_to_kill_is_no_help_in_assault():
    def striking():
        return board(HALL, "sergeant D4", "patriarch D3 south", edition=HIVE)

    assert "m1" not in striking().do(STRIKE, 1, 2, 2, 2)
    table = striking().do(STRIKE, 6, 2, 2, 2)
    assert "g1" not in table and not table.position.outcome


def test_saves_work_against_friendly_flames_but_not_against_a_burst():
    pieces = "flamer-marine A1 east", "terminator F1"
    table = board(chart(CORRIDOR, ["E1-G1"]), *pieces, edition=HIVE)
    assert "m2" in table.do(Shoot("m1", "heavy-flamer", "E1"), 6, 2)
    pieces = "cannon-marine B1 east", "terminator A1", "terminator S1", "purestrain K1"
    table = board(chart(CORRIDOR, ["A1-B1"]), *pieces, edition=HIVE).set("m1", reloaded=True)
    assert "m2" not in table.do(Shoot("m1", "assault-cannon", "K1"), 1, 1, 1, 4)


def test_a_storm_shield_never_takes_the_last_die():
    assert "m1" not in board(HALL, "hybrid D3 south", "shield-marine D4").do(CHARGE, 2, 1)


def test_inspiration_and_the_digital_weapon_work_to_the_front_only():
    table = board(HALL, "purestrain D3 south", "frost D4 east", "chaplain F6", edition=HIVE)
    assert "m1" not in table.do(CHARGE, 4, 1, 1, 3)


def test_a_jinx_stops_no_blow_no_psychic_attack_and_no_shot_from_outside():
    state = AWAKE | {"markers": (Marker(Force.JINX, "D3", 9),)}
    pieces = "magus D3 south", "hybrid:cult-pistol D6", "terminator D4"
    table = board(HALL, *pieces, edition=HIVE, state=state)
    tried = CHARGE, Shoot("g1", "psionic-blast", "D4"), Shoot("g2", "cult-pistol", "D4")
    assert [table.why(action) for action in tried] == [None] * 3


def test_the_maguss_teleport_draws_overwatch_and_the_random_one_does_not():
    def watched(**state):
        pieces = "magus H1", "terminator A1 east"
        table = board(chart(CORRIDOR, zones={"All": "A1-T1"}), *pieces, edition=HIVE, state=state)
        return table.set("m1", stand=Stand.OVERWATCH)

    assert watched(**AWAKE).do(Cast("g1", "teleport", "C1"), 1, 2).told(ev.Fired)
    table = watched(**AWAKE, phase=Phase.FORCES, stirrings=(Stirring("All", Force.TELEPORT, 2),))
    assert not table.do(Wield(Force.TELEPORT, "C1", "g1"), seat=GENESTEALERS).told(ev.Fired)


def test_a_dreadnought_neither_climbs_nor_takes_guard():
    table = board(LADDER, "dreadnought A1", edition=CHAOS)
    assert table.why(Step("m1", "F1", NORTH)) is table.why(Guard("m1")) is Why.CANNOT


def test_wreckage_does_not_block_sight():
    assert board(CORRIDOR, "abaddon A1 east", state={"rubble": ("B1",)}).sees("m1", "C1")


@pytest.mark.parametrize(
    ("kind", "gun", "dice", "needs", "reach", "is_area"),
    [
        ("cyclone-marine", "cyclone", 1, 4, None, True),
        ("frost", "grenade-launcher", 1, 5, 12, True),
        ("dw-fist", "frag-grenade", 1, 5, 6, True),
        ("dw-fist", "krak-grenade", 1, 3, 6, False),
        ("dw-flamer", "melta-gun", 1, 2, 12, False),
        ("combi-melta-terminator", "combi-melta", 1, 2, 12, False),
        ("combi-flamer-terminator", "combi-flamer", 1, 3, 12, True),
        ("reaper-terminator", "reaper", 2, 4, None, False),
    ],
)
def test_our_own_weapons(kind, gun, dice, needs, reach, is_area):
    def aimed(squares):
        at = f"{chr(ord('A') + squares)}1"
        table = board(chart(CORRIDOR, ["A1"]), f"{kind} A1 east", f"purestrain {at}", edition=HIVE)
        return table, Shoot("m1", gun, at)

    for die in (needs - 1, needs):
        table, shot = aimed(reach or 19)
        assert ("g1" not in table.do(shot, *[die] * dice)) == (die == needs)
        assert bool(table.told(ev.Fired)[0].area) == is_area
    if reach:
        table, shot = aimed(reach + 1)
        assert table.why(shot) is Why.OUT_OF_RANGE
