"""The base game's guns, overwatch, and command points in the enemy's turn."""

import pytest

from calthbot.games.hulk.rules import events as ev
from calthbot.games.hulk.rules.answers import (
    Assault,
    ClearJam,
    Door,
    EndTurn,
    Guard,
    No,
    Overwatch,
    Reload,
    Shoot,
    Step,
    Turn,
)
from calthbot.games.hulk.rules.mission import MARINES
from calthbot.games.hulk.rules.position import Stand
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.rules.refusals import Why
from .kit import CORRIDOR, EAST, HALL, NORTH, SOUTH, WEST, board, chart

BOLT, BURST = Shoot("m1", "storm-bolter", "T1"), Shoot("m1", "assault-cannon", "T1")
REACT = (Question.REACT,)


def range_with(kind, **more):
    return board(CORRIDOR, f"{kind} A1 east", "purestrain T1", **more)


@pytest.mark.parametrize(
    ("kind", "script", "kills"),
    [
        ("terminator", (BOLT, 5, 5), False),
        ("terminator", (BOLT, 1, 6), True),
        ("terminator", (BOLT, 1, 2, BOLT, 4, 4), False),
        ("terminator", (BOLT, 1, 2, BOLT, 5, 1), True),
        ("terminator", (BOLT, 1, 2, BOLT, 1, 2, BOLT, 4, 4, BOLT, 4, 4), False),
        ("terminator", (BOLT, 1, 2, BOLT, 1, 2, BOLT, 5, 1), True),
        ("cannon-marine", (BURST, 4, 4, 4), False),
        ("cannon-marine", (BURST, 1, 1, 5), True),
        ("cannon-marine", (BURST, 1, 1, 2, BURST, 3, 3, 3, BURST, 3, 3, 3), False),
        ("cannon-marine", (BURST, 1, 1, 2, BURST, 1, 4, 1), True),
    ],
)
def test_any_die_kills_at_any_range_and_sustained_fire_is_one_easier(kind, script, kills):
    assert ("g1" not in range_with(kind).do(*script)) == kills


def test_sustained_fire_is_lost_by_another_target_or_another_action():
    at_one, at_other = Shoot("m1", "storm-bolter", "D1"), Shoot("m1", "storm-bolter", "B1")
    table = board(HALL, "terminator D7", "purestrain D1", "purestrain B1", cp=6)
    table.do(at_one, 1, 2, at_other, 5, 5, at_one, 5, 5, Guard("m1"), at_one, 5, 5)
    assert "g1" in table and "g2" in table


def test_a_shot_on_the_move_is_never_sustained_but_the_next_is():
    table = range_with("terminator").do(BOLT, 1, 2).walk("m1", "B1").do(BOLT, 5, 5)
    assert "g1" in table
    assert "g1" not in table.do(BOLT, 5, 1)


def test_sustained_fire_does_not_outlast_the_turn():
    assert "g1" in range_with("terminator").do(BOLT, 1, 2).end(EndTurn(), 1, BOLT, 5, 5)


def test_a_shot_needs_an_enemy_in_sight():
    table = board(CORRIDOR, "terminator B1 east", "terminator E1", "purestrain G1", "purestrain A1")
    whys = [table.why(Shoot("m1", "storm-bolter", at)) for at in ("A1", "C1", "E1", "G1", "Z9")]
    assert whys == [Why.UNSEEN, Why.NO_TARGET, Why.FRIEND, Why.UNSEEN, Why.NOT_FLOOR]
    assert table.why(Shoot("m1", "assault-cannon", "G1")) is Why.NO_SUCH_WEAPON


# Overwatch


def watched(start="H1", kind="terminator", *others, **more):
    """A Genestealer comes down the corridor at a Marine on overwatch."""
    table = board(CORRIDOR, f"purestrain {start} west", f"{kind} A1 east", *others, **more)
    return table.set("m1", stand=Stand.OVERWATCH)


def on(square):
    return Step("g1", square, WEST)


def test_overwatch_fires_for_free_after_each_action_and_is_sustained():
    table = watched().do(on("G1"), 5, 1, Turn("g1", NORTH), 4, 1)
    assert "g1" in table and not table.told(ev.CommandSpent)
    assert "g1" not in table.do(Turn("g1", WEST), 5, 1)


def test_overwatch_reaches_twelve_squares():
    table = watched("O1").do(on("N1"))
    assert not table.told(ev.Fired)
    assert "g1" not in table.do(on("M1"), 6, 1)


def test_overwatch_does_not_fire_at_an_action_that_ends_out_of_sight():
    table = board("....\n###.", "purestrain D1 south", "terminator A1 east")
    assert not table.set("m1", stand=Stand.OVERWATCH).walk("g1", "D2").told(ev.Fired)
    table = board(".+.", "purestrain C1 west", "terminator A1 east")
    table.set("m1", stand=Stand.OVERWATCH).do(Door("g1", "B1"), 1, 2)
    assert not table.do(Door("g1", "B1")).told(ev.Fired)


def test_every_marine_who_can_must_roll_even_at_a_dead_target():
    table = board(HALL, "purestrain D1 south", "terminator C7", "terminator E7", "cannon-marine D7")
    for id in ("m1", "m2", "m3"):
        table.set(id, stand=Stand.OVERWATCH)
    table.do(Step("g1", "D2", SOUTH), 6, 1, 2, 2, 6, 6, 6)
    assert len(table.told(ev.Slain)) == 1
    assert table["m2"].jammed and table["m3"].fired == {"assault-cannon": 1}


def test_being_assaulted_ends_overwatch():
    table = watched("B1").do(Assault("g1", "A1"), 3, 1, 1, 3)
    assert table["m1"].stand is Stand.NONE and not table.told(ev.Fired)


@pytest.mark.parametrize(
    "script", [(Turn("m1", NORTH),), (Step("m1", "B1", EAST),), (BOLT, 1, 2), (Guard("m1"),)]
)
def test_any_action_but_clearing_a_jam_ends_overwatch(script):
    table = range_with("terminator", cp=3).do(Overwatch("m1")).set("m1", jammed=True)
    assert table.do(ClearJam("m1"))["m1"].stand is Stand.OVERWATCH
    assert table.do(*script)["m1"].stand is not Stand.OVERWATCH


def test_a_flamer_has_no_overwatch():
    assert range_with("flamer-marine").why(Overwatch("m1")) is Why.CANNOT


def test_a_bolter_jams_on_a_double_on_overwatch_only_and_the_hit_stands():
    assert not range_with("terminator").do(BOLT, 2, 2)["m1"].jammed
    table = watched().do(on("G1"), 6, 6)
    assert table["m1"].jammed and "g1" not in table
    assert not watched().do(on("G1"), 2, 2).do(on("F1")).told(ev.Fired)


def test_a_cannon_never_jams_and_stops_when_it_is_empty():
    table = watched("H1", "cannon-marine").set("m1", fired={"assault-cannon": 8})
    table.do(on("G1"), 2, 2, 2, on("F1"), 1, 1, 3)
    assert not table["m1"].jammed and not table.do(on("E1")).told(ev.Fired)


# The assault cannon


def test_the_cannon_has_ten_shots_and_one_reload():
    table, miss = range_with("cannon-marine", cp=6), (BURST, 1, 1, 2)
    assert table.why(Reload("m1")) is Why.NO_RELOAD
    assert table.do(*miss * 10).end(EndTurn(), 6).why(BURST) is Why.EMPTY
    table.do(Reload("m1"), *miss * 6).end(EndTurn(), 6, *miss * 4)
    assert (table.why(BURST), table.why(Reload("m1"))) == (Why.EMPTY, Why.NO_RELOAD)


def test_after_the_reload_a_triple_kills_the_gunner_and_others_in_his_section_on_four():
    pieces = "cannon-marine D1 east", "terminator A1", "terminator B1", "purestrain C1"
    table = board(chart(CORRIDOR, ["B1-D1"]), *pieces, "purestrain T1")
    assert "m1" in table.do(BURST, 2, 2, 2)
    table.set("m1", reloaded=True).do(BURST, 5, 5, 5, 3, 4)
    assert set(table.position.pieces) == {"m2", "m3"}


# The heavy flamer

ROOMS = chart("." * 9 + "+" + "." * 10, ["E1-L1"])


def flame(square):
    return Shoot("m1", "heavy-flamer", square)


def test_the_flamer_rolls_one_die_for_each_piece_in_the_section_and_kills_on_two():
    inside = "purestrain E1", "purestrain F1", "terminator G1 west", "blip H1"
    table = board(ROOMS, "flamer-marine A1 east", *inside, "purestrain K1", "purestrain M1")
    table.do(flame("E1"), 1, 2, 2, 2)
    assert set(table.position.pieces) == {"m1", "g1", "g4", "g5"}
    assert table.position.flames == ("E1", "F1", "G1", "H1", "I1")


def test_flames_pass_an_open_door_but_not_the_sections_edge():
    table = board(ROOMS, "flamer-marine A1 east", state={"closed": ()}).do(flame("G1"))
    assert sorted(table.position.flames) == [f"{column}1" for column in "EFGHIJKL"]


def test_the_flamer_aims_within_twelve_at_a_visible_square_that_holds_no_marine():
    table = board(CORRIDOR, "flamer-marine B1 east", "terminator R1")
    whys = [table.why(flame(square)) for square in ("N1", "O1", "A1")]
    assert whys == [None, Why.OUT_OF_RANGE, Why.UNSEEN]
    assert board(ROOMS, "flamer-marine A1 east", "terminator F1").why(flame("F1")) is Why.FRIEND


def test_the_flamer_has_six_shots_and_no_sustained_fire():
    table = board(ROOMS, "flamer-marine A1 east", "purestrain E1", cp=6)
    table.do(*(flame("E1"), 1) * 5).end(EndTurn(), 6, flame("E1"), 1)
    assert "g1" in table
    assert (table.why(flame("E1")), table.why(Reload("m1"))) == (Why.EMPTY, Why.NO_RELOAD)


def test_nobody_enters_flames_and_a_survivor_who_moves_within_them_rolls_again():
    pieces = "purestrain G1 west", "purestrain E1 west", "blip D1", "terminator A1 west"
    table = board(ROOMS, *pieces, state={"flames": ("E1", "F1", "G1", "H1")})
    assert table.why(Step("g3", "C1", WEST)) is None
    table.walk("g3", "C1").walk("g2", "D1")
    assert table.why(Step("g2", "E1", WEST)) is Why.FLAMES
    assert "g1" in table.do(Turn("g1", EAST), Step("g1", "H1", EAST), 1)
    assert "g1" not in table.do(Step("g1", "G1", EAST), 2)


# Command points in the enemy's turn


def test_an_action_that_a_marine_sees_allows_one_action_by_any_marine():
    pieces = "purestrain H1 west", "terminator B1 east", "terminator A1 west"
    table = board(CORRIDOR, *pieces, cp=6, asks=REACT).do(on("G1"))
    assert (table.asked.question, table.asked.seats) == (Question.REACT, (MARINES,))
    table.do(Guard("m2"))
    assert (table.asked.question, table.game.command_left(MARINES)) == (Question.ACT, 4)


def test_an_action_that_no_marine_sees_allows_none():
    table = board(CORRIDOR, "purestrain H1 west", "terminator A1 west", cp=6, asks=REACT)
    assert table.do(on("G1")).asked.question is Question.ACT


def test_a_reaction_comes_before_overwatch_and_its_marine_does_not_also_fire():
    pieces = "purestrain D1 south", "terminator C7", "terminator E7"
    table = board(HALL, *pieces, cp=2, asks=REACT)
    table.set("m1", stand=Stand.OVERWATCH, jammed=True).set("m2", stand=Stand.OVERWATCH)
    table.do(Step("g1", "D2", SOUTH), ClearJam("m1"), 1, 2)
    assert [shot.who.id for shot in table.told(ev.Fired)] == ["m2"]
    table.do(Step("g1", "D3", SOUTH), No(), 1, 2, 1, 2)
    assert [shot.who.id for shot in table.told(ev.Fired)] == ["m1", "m2"]


def test_a_jam_is_cleared_only_on_a_later_action():
    table = watched(cp=2, asks=REACT).do(on("G1"), No(), 3, 3)
    assert table["m1"].jammed and table.asked.question is Question.ACT


def test_a_marine_who_goes_on_overwatch_as_a_reaction_fires_from_the_next_action():
    table = watched(cp=2, asks=REACT).set("m1", stand=Stand.NONE).do(on("G1"), Overwatch("m1"))
    assert not table.told(ev.Fired)
    assert table.do(on("F1"), No(), 1, 2).told(ev.Fired)


def test_a_reaction_that_moves_brings_its_free_shot_and_nothing_else():
    table = watched(cp=6, asks=REACT).do(on("G1"), Step("m1", "B1", EAST))
    assert table.why(Step("m1", "C1", EAST)) is Why.FREE_SHOT_ONLY
    table.do(Shoot("m1", "storm-bolter", "G1"), 1, 2)
    assert (table.asked.question, table.game.command_left(MARINES)) == (Question.ACT, 5)


def test_a_free_shot_that_is_passed_up_is_not_kept_for_the_next_reaction():
    table = watched(cp=6, asks=REACT).do(on("G1"), Step("m1", "B1", EAST), No(), on("F1"))
    assert table.cost(Shoot("m1", "storm-bolter", "F1")) == 1


def test_a_reaction_cannot_use_action_points_left_over_from_the_marines_turn():
    table = board(CORRIDOR, "terminator A1 east", "purestrain H1 west", cp=1, asks=REACT)
    assert table.end(on("G1")).why(Guard("m1")) is Why.TOO_DEAR


@pytest.mark.parametrize(
    ("drawn", "spent", "is_asked"), [(1, 1, True), (5, 5, True), (6, 6, False)]
)
def test_the_marines_are_asked_whenever_fewer_than_six_have_been_spent(drawn, spent, is_asked):
    table = watched("T1", cp=drawn, asks=REACT)
    table.game.note(MARINES, spent=spent)
    assert (table.do(on("S1")).asked.question is Question.REACT) == is_asked
