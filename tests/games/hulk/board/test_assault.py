"""Close assault in the base game."""

import pytest

from calthbot.games.hulk.players import odds
from calthbot.games.hulk.rules import assault, events as ev
from calthbot.games.hulk.rules.answers import Assault, Guard, No, Overwatch, Yes
from calthbot.games.hulk.rules.dice import Angle, Stance, Verdict
from calthbot.games.hulk.rules.position import Stand
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.rules.refusals import Why
from .kit import HALL, NORTH, board

CHARGE, STRIKE = Assault("g1", "D4"), Assault("m1", "D3")


def charged(kind="terminator", facing="north", by="purestrain", *others, **more):
    """The attacker's dice come first."""
    return board(
        HALL, f"{by} D3 south", f"{kind} D4 {facing}", *others, "terminator A7 west", **more
    )


def striking(kind="terminator", facing="south", at="purestrain", *others, **more):
    return board(HALL, f"{kind} D4", f"{at} D3 {facing}", *others, "terminator A7 west", **more)


def slain(table):
    return [event.who.id for event in table.told(ev.Slain)]


def test_the_attack_is_on_an_enemy_straight_ahead():
    table = striking("terminator", "south", "purestrain", "purestrain C3", "purestrain E4")
    whys = [table.why(Assault("m1", square)) for square in ("D3", "C3", "E4")]
    assert whys == [None, Why.OUT_OF_REACH, Why.OUT_OF_REACH]
    assert board(HALL, "terminator D4", "terminator D3").why(STRIKE) is Why.FRIEND
    assert board(HALL, "terminator D4").why(STRIKE) is Why.NO_TARGET


@pytest.mark.parametrize(
    ("kind", "claws", "fist", "falls"),
    [
        ("terminator", (1, 5, 1), 4, ["m1"]),
        ("terminator", (3, 3, 3), 4, ["g1"]),
        ("terminator", (4, 1, 2), 4, []),
        ("sergeant", (1, 5, 1), 4, []),
        ("sergeant", (6, 6, 6), 6, ["g1"]),
    ],
)
def test_the_best_single_die_with_its_bonus_wins_and_a_tie_kills_nobody(kind, claws, fist, falls):
    assert slain(charged(kind).do(CHARGE, *claws, fist)) == falls
    assert slain(striking(kind).do(STRIKE, fist, *claws)) == falls


@pytest.mark.parametrize("facing", ["east", "south", "west"])
@pytest.mark.parametrize("fist", [3, 6])
def test_a_defender_who_faces_elsewhere_cannot_kill_but_may_turn(facing, fist):
    table = charged(facing=facing).do(CHARGE, 3, 2, 1, fist, Yes())
    assert (slain(table), table["m1"].facing) == ([], NORTH)
    assert charged(facing=facing).do(CHARGE, 3, 2, 1, fist, No())["m1"].facing == facing


def test_a_genestealer_caught_from_behind_cannot_kill_either():
    table = striking(facing="north").do(STRIKE, 1, 6, 6, 6)
    assert (slain(table), table.asked.question) == ([], Question.TURN)


def test_bonuses_parry_and_a_storm_shield_work_to_the_front_only():
    assert slain(charged("shield-sergeant", "east").do(CHARGE, 1, 1, 4, 3)) == ["m1"]
    assert slain(charged("shield-sergeant").do(CHARGE, 1, 3, 3)) == ["g1"]


def test_mighty_blow_works_to_the_front_only():
    assert slain(striking(at="patriarch").do(STRIKE, 6, 4, 3, 3)) == ["m1"]
    assert slain(striking(facing="east", at="patriarch").do(STRIKE, 6, 4, 3, 3)) == ["g1"]


def test_parry_rerolls_the_enemys_highest_die_once():
    assert slain(charged("captain").do(CHARGE, 2, 6, 3, 2, Yes(), 1)) == ["g1"]
    assert slain(charged("captain").do(CHARGE, 5, 6, 3, 2, Yes(), 1)) == ["m1"]
    assert slain(striking("captain").do(STRIKE, 2, 2, 6, 3, Yes(), 1)) == ["g1"]
    assert slain(charged("captain").do(CHARGE, 2, 6, 3, 2, No())) == ["m1"]


def test_guard_rerolls_the_marines_own_die_after_his_parry_and_it_stands():
    table = charged("captain").set("m1", stand=Stand.GUARD)
    table.do(CHARGE, 5, 6, 1, 1, Yes(), 2, Yes(), 4)
    assert [event.rule for event in table.told(ev.Rerolled)] == ["Parry", "Guard"]
    assert slain(table) == ["g1"]
    table = charged().set("m1", stand=Stand.GUARD)
    assert slain(table.do(CHARGE, 3, 1, 1, 3, Yes(), 2)) == ["m1"]


def test_guard_lasts_through_several_assaults():
    table = charged().set("m1", stand=Stand.GUARD).do(CHARGE, 3, 1, 1, 2, Yes(), 3)
    assert slain(table.do(CHARGE, 3, 1, 1, 2, Yes(), 4)) == ["g1"]


def test_guard_and_overwatch_exclude_each_other_and_attacking_ends_guard():
    table = striking(cp=6)
    assert table.do(Overwatch("m1"), Guard("m1"))["m1"].stand is Stand.GUARD
    assert table.do(Overwatch("m1"))["m1"].stand is Stand.OVERWATCH
    assert slain(table.do(Guard("m1"), STRIKE, 1, 2, 2, 2)) == ["m1"]


def percentages(ours, theirs):
    ends = odds.verdicts(ours, theirs, Angle.FRONT, False)
    return [round(100 * ends[end], 1) for end in (Verdict.WON, Verdict.DRAWN, Verdict.LOST)]


def test_the_two_checks_as_win_tie_and_loss():
    table = striking()
    assert percentages(*assault.stances(table.game, table["m1"], table["g1"])) == [17.4, 16.7, 66.0]
    table = striking("shield-marine")
    _, shielded = assault.stances(table.game, table["m1"], table["g1"])
    assert percentages(Stance(1, 2, False, ()), shielded) == [58.3, 14.8, 26.9]
