"""Moving and seeing: blockers, the forward arc, doors and ladders."""

import json
import tomllib
from pathlib import Path

import pytest

from calthbot.games.hulk.rules import sight
from calthbot.games.hulk.rules.answers import Assault, Door, Shoot, Step, Turn
from calthbot.games.hulk.rules.refusals import Why
from calthbot.games.hulk.rules.squares import place, square_at
from .kit import CORRIDOR, EAST, HALL, NORTH, board, chart, squares

VECTORS = json.loads((Path(__file__).parents[3] / "vectors" / "hulk-sight.json").read_text())


@pytest.mark.parametrize("case", VECTORS, ids=lambda case: f"{case['from']}-{case['facing']}")
def test_the_sight_vectors(case):
    grid, origin = tomllib.loads(case["map"])["map"]["grid"], case["from"]
    others = (f"purestrain {square}" for square in case["occupied"])
    table = board(grid, f"terminator {origin} {case['facing']}", *others)
    assert case["expected"] == {
        square: {
            "sight": "clear" if table.sees("m1", square) else "none",
            "range": table.game.deck.range(origin, square),
        }
        for square in table.game.deck.squares
        if square != origin
    }
    for square, expected in case["expected"].items():
        assert bool(sight.watchers(table.game, square)) == (expected["sight"] == "clear")


@pytest.mark.parametrize(
    ("facing", "seen"),
    [
        ("north", "A1-G1 B2-F2 C3-E3"),
        ("east", "G1-G7 F2-F6 E3-E5"),
        ("south", "A7-G7 B6-F6 C5-E5"),
        ("west", "A1-A7 B2-B6 C3-C5"),
    ],
)
def test_a_model_sees_its_forward_ninety_degrees_with_the_edges(facing, seen):
    table = board(HALL, f"terminator D4 {facing}")
    assert set(sight.seen_by(table.game, table["m1"])) == set(squares(seen))


BLOCKERS = ["#", "+", "terminator", "purestrain", "blip"]


def with_blockers(*blockers):
    """A Marine on A2 faces B1, with a blocker on A1 and perhaps one on B2."""
    signs = [blocker if blocker in ("#", "+") else "." for blocker in (*blockers, "")]
    pieces = (f"{b} {at}" for b, at in zip(blockers, ("A1", "B2"), strict=False) if len(b) > 1)
    return board(f"{signs[0]}.\n.{signs[1]}", "terminator A2", *pieces)


@pytest.mark.parametrize("one", BLOCKERS)
def test_nobody_slips_or_sees_between_two_blockers_but_one_is_no_bar(one):
    step = Step("m1", "B1", NORTH)
    assert with_blockers(one).cost(step) == 1
    assert with_blockers(one).sees("m1", "B1")
    for other in BLOCKERS:
        assert with_blockers(one, other).why(step) is Why.SQUEEZE
        assert not with_blockers(one, other).sees("m1", "B1")


@pytest.mark.parametrize("blocker", BLOCKERS)
def test_a_blocker_stops_a_step_and_hides_what_is_behind_it_but_not_itself(blocker):
    grid, pieces = (f".{blocker}.", ()) if len(blocker) == 1 else ("...", (f"{blocker} B1",))
    table = board(grid, "terminator A1 east", *pieces)
    assert table.why(Step("m1", "B1", EAST)) in (Why.NOT_FLOOR, Why.DOOR_CLOSED, Why.OCCUPIED)
    assert table.why(Step("m1", "C1", EAST)) is Why.NOT_ADJACENT
    assert (table.sees("m1", "B1"), table.sees("m1", "C1")) == (blocker != "#", False)


def test_flames_block_sight():
    table = board(CORRIDOR, "terminator A1 east", state={"flames": ("C1", "D1")})
    assert sight.seen_by(table.game, table["m1"]) == ["B1", "C1"]


def test_range_counts_a_diagonal_step_as_one():
    deck = board(HALL, "terminator A1").game.deck
    assert [deck.range("A1", square) for square in ("B2", "G7", "G3", "A5")] == [1, 6, 6, 4]


def test_squares_are_named_from_the_top_left_and_aa_follows_z():
    named = {"A1": (0, 0), "B3": (1, 2), "Z1": (25, 0), "AA10": (26, 9), "BA1": (52, 0)}
    assert {name: place(name) for name in named} == named
    assert [square_at(*at) for at in named.values()] == list(named)


DOORS = "+++#.\n+.+#.\n+++#."


@pytest.mark.parametrize(
    ("kind", "reached"),
    [("terminator", "A1-C1"), ("purestrain", "A1-C1"), ("blip", "A1-C1 A2 C2 A3-C3")],
)
def test_a_door_is_worked_from_the_three_front_squares_or_any_for_a_blip(kind, reached):
    table = board(DOORS, f"{kind} B2", "terminator E1")
    id = table.game.at["B2"].id
    worked = {door for door in table.game.deck.doors if table.cost(Door(id, door))}
    assert worked == set(squares(reached))


def test_a_door_opens_and_closes_but_never_on_a_model():
    table = board(".+..", "terminator A1 east", "terminator C1 west").do(Door("m1", "B1"))
    assert table.sees("m1", "C1")
    assert not table.do(Door("m1", "B1")).sees("m1", "C1")
    table.do(Door("m1", "B1")).walk("m1", "B1")
    assert table.why(Door("m2", "B1")) is Why.OCCUPIED


@pytest.mark.parametrize(
    ("kind", "gun", "miss", "hit"),
    [
        ("terminator", "storm-bolter", (5, 5), (1, 6)),
        ("cannon-marine", "assault-cannon", (4, 4, 4), (1, 1, 5)),
    ],
)
def test_a_closed_door_is_shot_as_a_genestealer_is(kind, gun, miss, hit):
    def after(dice):
        return board("...+.", f"{kind} A1 east").do(Shoot("m1", gun, "D1"), *dice)

    assert not after(miss).sees("m1", "E1")
    assert after(hit).sees("m1", "E1")


def test_sustained_fire_helps_against_a_door_and_a_broken_one_never_closes():
    shot = Shoot("m1", "storm-bolter", "B1")
    table = board(".+.", "terminator A1 east").do(shot, 5, 1, shot, 5, 1)
    assert table.position.broken == ("B1",)
    assert (table.why(Door("m1", "B1")), table.why(shot)) == (Why.NO_DOOR, Why.NO_TARGET)


def test_flame_does_not_harm_a_door():
    table = board(chart("...+.", ["C1-E1"]), "flamer-marine A1 east")
    assert table.why(Shoot("m1", "heavy-flamer", "D1")) is Why.HARMLESS
    assert table.do(Shoot("m1", "heavy-flamer", "C1")).position.closed == ("D1",)


@pytest.mark.parametrize(
    ("kind", "dice", "breaks"),
    [
        ("captain", (5,), False),
        ("terminator", (6,), True),
        ("purestrain", (5, 5, 5), False),
        ("purestrain", (1, 6, 1), True),
        ("chainfist-marine", (), True),
    ],
)
def test_a_natural_six_breaks_a_door_and_a_chainfist_needs_no_roll(kind, dice, breaks):
    table = board(".+.#.", f"{kind} A1 east", "terminator E1")
    table.do(Assault(table.game.at["A1"].id, "B1"), *dice)
    assert ("B1" not in table.position.closed) == breaks


TWO_LEVELS = chart("...#...", ladders=[("B1", "F1")], levels={"Up": "A1-C1", "Down": "E1-G1"})


def test_a_ladder_joins_two_squares_and_nobody_falls():
    table = board(TWO_LEVELS, "terminator A1 east").walk("m1", "B1")
    assert table["m1"].square == "B1"
    assert table.why(Step("m1", "G1", EAST)) is Why.NOT_ADJACENT
    assert table.walk("m1", "F1")["m1"].square == "F1"


def test_sight_and_assault_reach_only_a_ladders_other_end():
    table = board(TWO_LEVELS, "terminator B1 east", "purestrain F1", "purestrain G1")
    assert [table.sees("m1", square) for square in ("E1", "F1", "G1")] == [False, True, False]
    assert table.why(Step("m1", "F1", EAST)) is Why.OCCUPIED
    assert table.why(Assault("m1", "G1")) is Why.OUT_OF_REACH
    assert table.cost(Shoot("m1", "storm-bolter", "F1")) == 1
    assert "g1" not in table.do(Assault("m1", "F1"), 6, 1, 1, 1)


def test_turning_to_face_the_same_way_is_no_action():
    assert board(HALL, "terminator D4").why(Turn("m1", NORTH)) is Why.ALREADY
