"""A turn of the base game: command points, activations, the table of action points, and victory."""

import pytest

from calthbot.games.hulk.rules import events as ev
from calthbot.games.hulk.rules.answers import (
    Assault,
    ClearJam,
    Door,
    EndTurn,
    Guard,
    Leave,
    Overwatch,
    Place,
    Redraw,
    Reload,
    Shoot,
    Step,
    Turn,
)
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES, Aim, Entry, Objective
from calthbot.games.hulk.rules.position import Outcome, Phase, Reason, Stand
from calthbot.games.hulk.rules.refusals import Illegal, Why
from .kit import CHAOS, CORRIDOR, EAST, HALL, NORTH, SOUTH, WEST, board, chart

FAR = "terminator T1 east"


def new_turn(*pieces, draws, **more):
    return board(CORRIDOR, *pieces, turn=GENESTEALERS, **more).end(draws)


@pytest.mark.parametrize("points", range(1, 7))
def test_the_marines_draw_one_to_six_command_points_in_secret(points):
    table = new_turn(FAR, draws=points)
    assert table.game.view_for(MARINES).command_left(MARINES) == points
    assert table.game.view_for(GENESTEALERS).command(MARINES).drawn == 0
    assert ev.public(table.told(ev.CommandDrawn)[0]).dice == ()


@pytest.mark.parametrize("leader", ["sergeant", "captain", "chaplain", "frost", "dw-sergeant"])
def test_a_leader_allows_one_redraw_and_it_stands(leader):
    table = new_turn(f"{leader} A1", draws=4).do(Redraw(), 1)
    assert table.game.command_left(MARINES) == 1
    assert table.why(Redraw()) is Why.TOO_LATE
    assert table.end(EndTurn(), 2).why(Redraw()) is None


def test_there_is_no_redraw_without_a_leader_or_once_a_marine_has_acted():
    assert new_turn(FAR, draws=1).why(Redraw()) is Why.NO_LEADER
    assert new_turn("sergeant A1", draws=1).do(Turn("m1", EAST)).why(Redraw()) is Why.TOO_LATE


def test_chaos_has_no_redraw():
    table = new_turn("abaddon A1", "chaos-terminator C1", draws=1, edition=CHAOS)
    assert table.why(Redraw()) is Why.NO_LEADER


def test_a_piece_finishes_before_the_next_begins():
    table = board(HALL, "terminator A7", "terminator C7").walk("m1", "A6").walk("m2", "C6")
    assert table.why(Step("m1", "A5", NORTH)) is Why.TOO_DEAR
    assert table["m2"].ap == 3


def test_a_genestealer_finishes_before_the_next_begins():
    table = board(CORRIDOR, "purestrain A1 east", "blip E1", FAR).walk("g1", "B1").walk("g2", "F1")
    assert table.why(Step("g1", "C1", EAST)) is Why.TOO_DEAR


def test_marines_have_four_action_points_and_genestealers_and_blips_six():
    table = new_turn(FAR, "purestrain A1", "blip C1", draws=1)
    assert [table[id].ap for id in ("m1", "g1", "g2")] == [4, 0, 0]
    table.end()
    assert [table[id].ap for id in ("m1", "g1", "g2")] == [0, 6, 6]


def test_a_command_point_is_an_action_point_even_for_a_marine_who_has_finished():
    table = board(HALL, "terminator A7", "terminator C7", cp=1)
    table.walk("m1", "A6").walk("m2", "C6").walk("m1", "A5")
    assert table.told(ev.CommandSpent) == [ev.CommandSpent(MARINES, 1)]
    assert table.game.view_for(GENESTEALERS).command(MARINES).spent == 1
    assert table["m2"].ap == 3


def test_one_action_can_be_paid_in_both_kinds_of_point():
    table = board(HALL, "terminator A7", cp=2).walk("m1", "A6", "A5", "A4").do(Overwatch("m1"))
    assert (table["m1"].ap, table.game.command_left(MARINES)) == (0, 1)


def test_overspending_is_refused_and_changes_nothing():
    table = board(HALL, "terminator A7", cp=1).walk("m1", "A6", "A5", "A4", "A3")
    before = table.position.copy()
    with pytest.raises(Illegal) as refusal:
        table.do(Overwatch("m1"))
    assert refusal.value.fault.why is Why.TOO_DEAR
    assert table.position == before


def test_nobody_acts_out_of_turn_or_with_the_enemys_pieces():
    table = board(HALL, "terminator A7", "purestrain G1", cp=6)
    assert table.why(Turn("g1", EAST), GENESTEALERS) is Why.NOT_YOUR_TURN
    assert table.why(Turn("g1", EAST), MARINES) is Why.NOT_YOUR_PIECE
    assert table.end().why(Turn("m1", EAST), MARINES) is Why.NOT_YOUR_TURN
    assert table.why(Turn("m1", EAST), GENESTEALERS) is Why.NOT_YOUR_PIECE


def test_new_blips_go_to_entry_areas_before_the_genestealers_act():
    more = {"entries": (Entry("1", "A1", EAST),), "blips_a_turn": 2}
    table = board(CORRIDOR, FAR, "purestrain D1", state={"stack": ("1", "2", "3")}, **more)
    table.end(3, 1)
    assert [table[id].holds for id in ("g2", "g3")] == ["3", "1"]
    assert table.why(Turn("g1", EAST)) is table.why(EndTurn()) is Why.PLACE_FIRST
    assert table.do(Place("g2", "1"), Place("g3", "1")).why(Turn("g1", EAST)) is None


def test_the_status_phase_shows_the_draw_and_clears_stands_jams_and_flames():
    pieces = "terminator A1 west", "terminator C1 west"
    table = board(CORRIDOR, *pieces, turn=GENESTEALERS, cp=5, state={"flames": ("K1",)})
    table.set("m1", stand=Stand.OVERWATCH, jammed=True).set("m2", stand=Stand.GUARD)
    table.game.note(MARINES, spent=2)
    table.end(1)
    assert table.told(ev.CommandShown) == [ev.CommandShown(MARINES, 5, 2)]
    assert [table[id].stand for id in ("m1", "m2")] == [Stand.NONE] * 2
    assert not table["m1"].jammed and not table.position.flames
    assert (table.position.turn, table.game.command_left(MARINES)) == (2, 1)


# The table of action points

WAYS = {
    "forward": ["D3", "C3", "E3"],
    "back": ["D5", "C5", "E5"],
    "sideways": ["C4", "E4"],
}
COSTS = {
    # Forward, back, sideways, 90°, 180°, door, ladder, close assault
    "terminator": (1, 2, None, 1, 2, 1, 2, 1),
    "purestrain": (1, 2, 1, 1, 1, 1, 1, 1),
    "blip": (1, 1, 1, None, None, 1, 1, None),
    # The Hive's sheets, but for the ladders
    "patriarch": (1, 2, 2, 1, 2, 1, 1, 1),
    "magus": (1, 2, 1, 1, 1, 1, 1, 1),
    "hybrid": (1, 2, 1, 1, 2, 1, 1, 1),
    "aberrant": (1, 2, 1, 1, 2, 1, 1, 1),
    "dw-flamer": (1, 2, None, 1, 2, 1, 2, 1),
    "dw-fist": (1, 2, None, 1, 1, 1, 2, 1),
    "chaos-terminator": (1, 2, None, 1, 2, 1, 2, 1),
}
ANNEX = "\n".join([".......#."] * 7)


def alone(kind, grid=ANNEX, **parts):
    """On D4, facing north, and the id that it has there."""
    table = board(chart(grid, **parts), f"{kind} D4", "terminator I1")
    return table, table.game.at["D4"].id


@pytest.mark.parametrize("kind", COSTS)
def test_what_each_step_and_turn_costs(kind):
    table, id = alone(kind)
    for way, cost in zip(WAYS.values(), COSTS[kind], strict=False):
        assert [table.cost(Step(id, square, NORTH)) for square in way] == [cost] * len(way)
    turns = [table.cost(Turn(id, facing)) for facing in (EAST, WEST, SOUTH)]
    assert turns == [COSTS[kind][3], COSTS[kind][3], COSTS[kind][4]]


@pytest.mark.parametrize("kind", COSTS)
def test_what_a_door_a_ladder_and_an_assault_cost(kind):
    grid = "\n".join([".......#."] * 2 + ["...+...#."] + [".......#."] * 4)
    table, id = alone(kind, grid, ladders=[("D4", "I7")])
    tried = Door(id, "D3"), Step(id, "I7", NORTH), Assault(id, "D3")
    assert tuple(map(table.cost, tried)) == COSTS[kind][5:]


def test_an_action_takes_its_cost_from_the_piece():
    table, id = alone("terminator")
    assert table.walk(id, "D5")[id].ap == 2
    assert table.do(Turn(id, EAST))[id].ap == 1


@pytest.mark.parametrize(
    ("kind", "action", "cost"),
    [
        ("terminator", Shoot("m1", "storm-bolter", "D1"), 1),
        ("cannon-marine", Shoot("m1", "assault-cannon", "D1"), 1),
        ("flamer-marine", Shoot("m1", "heavy-flamer", "D1"), 2),
        ("terminator", Overwatch("m1"), 2),
        ("terminator", Guard("m1"), 2),
    ],
)
def test_what_a_marines_shots_and_stands_cost(kind, action, cost):
    assert board(HALL, f"{kind} D4", "purestrain D1").cost(action) == cost


def test_clearing_a_jam_costs_one_and_reloading_four():
    assert board(HALL, "terminator D4").set("m1", jammed=True).cost(ClearJam("m1")) == 1
    table = board(HALL, "cannon-marine D4").set("m1", fired={"assault-cannon": 10})
    assert table.cost(Reload("m1")) == 4


@pytest.mark.parametrize("kind", ["purestrain", "blip"])
def test_a_genestealer_has_no_gun_and_takes_no_stand(kind):
    table, id = alone(kind)
    tried = Overwatch(id), Guard(id), ClearJam(id), Reload(id), Shoot(id, "storm-bolter", "D1")
    assert [table.cost(action) for action in tried] == [None] * 5


STARRED = [
    ("D5 north", Step("m1", "D4", NORTH)),
    ("C5 north", Step("m1", "D4", NORTH)),
    ("D3 north", Step("m1", "D4", NORTH)),
    ("D4 east", Turn("m1", NORTH)),
    ("D4 south", Turn("m1", NORTH)),
]


@pytest.mark.parametrize(("start", "move"), STARRED)
@pytest.mark.parametrize(
    ("kind", "gun", "dice"),
    [("terminator", "storm-bolter", (1, 2)), ("cannon-marine", "assault-cannon", (1, 2, 3))],
)
def test_a_step_or_a_turn_brings_one_free_shot(start, move, kind, gun, dice):
    table, shot = board(HALL, f"{kind} {start}", "purestrain D1").do(move), Shoot("m1", gun, "D1")
    assert table.cost(shot) == 0
    assert table.do(shot, *dice).cost(shot) == 1


def test_a_flamer_a_ladder_and_a_door_bring_no_free_shot():
    table = board(HALL, "flamer-marine D5", "purestrain D1").walk("m1", "D4")
    assert table.cost(Shoot("m1", "heavy-flamer", "D1")) == 2
    table = board(chart(ANNEX, ladders=[("I7", "D4")]), "terminator I7", "purestrain D1")
    assert table.walk("m1", "D4").cost(Shoot("m1", "storm-bolter", "D1")) == 1
    table = board("..+.", "terminator A1 east", "purestrain D1").walk("m1", "B1")
    assert table.do(Door("m1", "C1")).cost(Shoot("m1", "storm-bolter", "D1")) == 1


def test_a_free_shot_is_lost_when_another_marine_acts_or_the_turn_ends():
    table = board(HALL, "terminator D5", "terminator A7", "purestrain D1", cp=1).walk("m1", "D4")
    shot = Shoot("m1", "storm-bolter", "D1")
    assert table.do(Guard("m2")).cost(shot) == 1
    assert table.walk("m1", "D3").end(EndTurn(), 1).cost(shot) == 1


def test_a_genestealers_step_has_a_free_quarter_turn_before_or_after():
    table, id = alone("purestrain")
    assert table.cost(Step(id, "D3", EAST)) == 1
    assert table.cost(Step(id, "E5", EAST)) == 1
    assert table.why(Step(id, "D3", SOUTH)) is Why.NO_FREE_TURN
    assert table.do(Step(id, "D3", WEST))[id].facing is WEST


def test_a_marine_and_a_ladder_have_no_free_turn():
    table, id = alone("terminator")
    assert table.why(Step(id, "D3", EAST)) is Why.NO_FREE_TURN
    table, id = alone("purestrain", ladders=[("D4", "I7")])
    assert table.why(Step(id, "I7", EAST)) is Why.NO_FREE_TURN


# Victory

NEST = Objective("nest", "The nest", Aim.BURN, "H1")


def test_the_genestealers_win_when_the_last_turn_ends():
    assert not new_turn(FAR, draws=1, state={"turn": 9}).position.outcome
    table = board(CORRIDOR, FAR, state={"turn": 10}).end(EndTurn())
    assert table.position.outcome == Outcome(GENESTEALERS, Reason.TURNS)
    assert (table.position.phase, table.why(EndTurn())) == (Phase.OVER, Why.GAME_OVER)


def test_the_genestealers_win_when_the_last_marine_falls():
    table = board(CORRIDOR, "purestrain S1 east", FAR).do(Assault("g1", "T1"), 6, 1, 1, 1)
    assert table.position.outcome == Outcome(GENESTEALERS, Reason.WIPED_OUT)


def test_the_marines_win_when_flames_reach_the_objective_even_with_their_last_shot():
    table = board(chart(CORRIDOR, ["F1-J1"]), "flamer-marine A1 east", objectives=(NEST,))
    table.set("m1", fired={"heavy-flamer": 5}).do(Shoot("m1", "heavy-flamer", "F1"))
    assert table.position.outcome == Outcome(MARINES, Reason.OBJECTIVES)


def test_the_genestealers_win_when_nothing_is_left_to_burn_the_objective():
    table = board(chart(CORRIDOR, ["C1-E1"]), "flamer-marine A1 east", objectives=(NEST,))
    table.set("m1", fired={"heavy-flamer": 5}).do(Shoot("m1", "heavy-flamer", "C1"))
    assert table.position.outcome == Outcome(GENESTEALERS, Reason.NO_FLAME)


def test_marines_leave_by_an_exit_once_the_work_is_done():
    goals = NEST, Objective("out", "The lock", Aim.EXIT, "A1", needs=2)
    pieces = "flamer-marine B1 east", "terminator A1 east"
    table = board(chart(CORRIDOR, ["F1-J1"]), *pieces, objectives=goals, cp=3)
    assert (table.why(Leave("m1")), table.why(Leave("m2"))) == (Why.NO_EXIT, Why.WORK_TO_DO)
    assert not table.do(Shoot("m1", "heavy-flamer", "F1"), Leave("m2")).position.outcome
    table.walk("m1", "A1").do(Leave("m1"))
    assert table.position.outcome == Outcome(MARINES, Reason.OBJECTIVES)


def test_the_genestealers_win_when_too_few_marines_are_left_to_leave():
    goal = Objective("out", "The lock", Aim.EXIT, "A1", needs=2)
    table = board(CORRIDOR, "purestrain S1 east", FAR, "terminator A1", objectives=(goal,))
    table.do(Assault("g1", "T1"), 6, 1, 1, 1)
    assert table.position.outcome == Outcome(GENESTEALERS, Reason.TOO_FEW)
