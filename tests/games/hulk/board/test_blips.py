"""Blips: the stack, entry areas and conversion."""

from collections import Counter

import pytest

from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.rules import events as ev, turns
from calthbot.games.hulk.rules.answers import Convert, Door, Pick, Place, Seal, Shoot, Step, Turn
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES, Entry
from calthbot.games.hulk.rules.position import Stand
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.rules.refusals import Why
from .kit import CORRIDOR, EAST, HALL, NORTH, SOUTH, WEST, board, chart

ENTRIES = (Entry("1", "A1", EAST, sealable=True), Entry("2", "T1", WEST))


def arriving(*pieces, stack=("1",), state=None, **more):
    """It is the Marines' turn, and one blip comes after it."""
    state = {"stack": stack} | (state or {})
    more = {"entries": ENTRIES, "blips_a_turn": 1, "turn": MARINES} | more
    return board(CORRIDOR, *pieces, state=state, **more)


def offered(table):
    return {pick.id for pick in table.asked.options}


def test_the_usual_stack_is_nine_ones_four_twos_and_nine_threes():
    stack = turns.opening(shipped()["hulk-2"]).stack
    assert Counter(stack) == {"1": 9, "2": 4, "3": 9}


def test_a_blip_is_drawn_on_demand_from_those_that_are_left():
    table = arriving("terminator K1", stack=("1", "2", "3")).end(2)
    assert (table["g1"].holds, table.position.stack) == ("2", ("1", "3"))


def test_used_blips_are_shuffled_back_when_the_stack_runs_out_and_not_before():
    used = {"shown": ("3",), "lost": ("2",)}
    assert arriving("terminator K1", state=used).end(1).position.shown == ("3",)
    table = arriving("terminator K1", stack=(), state=used).end(2)
    assert (table["g1"].holds, table.position.stack) == ("3", ("2",))
    assert table.position.shown == table.position.lost == ()


def test_an_entry_area_holds_three_blips():
    table = arriving("terminator K1", "blip 1", "blip 1", "blip 2", "blip 2", "blip 2").end(1)
    assert (table.why(Place("g6", "1")), table.why(Place("g6", "2"))) == (None, Why.ENTRY_FULL)


def test_a_blip_with_nowhere_to_go_returns_to_the_stack():
    table = arriving("terminator K1", *["blip 1"] * 3, *["blip 2"] * 3, stack=("2",)).end(1)
    assert "g7" not in table and table.position.stack == ("2",)


def test_entering_costs_one_point():
    table = arriving("terminator K1").end(1, Place("g1", "1"))
    assert table.why(Step("g1", "B1", EAST)) is Why.NOT_ADJACENT
    assert table.walk("g1", "A1")["g1"].ap == 5


def test_waiting_in_an_entry_area_is_safe():
    pieces = "flamer-marine E1 west", "blip:3 1"
    table = board(chart(CORRIDOR, ["A1-C1"]), *pieces, entries=ENTRIES)
    assert table.do(Shoot("m1", "heavy-flamer", "A1"))["g1"].is_blip


@pytest.mark.parametrize(("square", "waits"), [("G1", True), ("H1", False)])
def test_a_marine_within_six_squares_makes_new_arrivals_wait_one_turn(square, waits):
    table = arriving(f"terminator {square} east", "blip 1").end(1, Place("g2", "1"))
    assert table.cost(Step("g1", "A1", EAST)) == 1
    assert (table.cost(Step("g2", "A1", EAST)) is None) == waits
    assert (table.cost(Convert("g2")) is None) == waits
    assert table.end(1).end().cost(Step("g2", "A1", EAST)) == 1


def test_a_blip_may_not_move_into_sight_or_next_to_a_marine():
    table = board(HALL, "blip B3", "terminator D4")
    whys = [table.why(Step("g1", square, NORTH)) for square in ("B2", "C4", "B4")]
    assert whys == [Why.BLIP_SEEN, Why.BLIP_BESIDE, None]
    table = arriving("terminator K1 west", "blip 1", turn=GENESTEALERS)
    assert table.why(Step("g1", "A1", EAST)) is Why.BLIP_SEEN


def test_a_blip_may_move_behind_a_genestealer():
    table = board(CORRIDOR, "blip H1", "purestrain E1", "terminator A1 east")
    assert table.walk("g1", "G1", "F1")["g1"].is_blip


def test_converting_by_choice_puts_models_out_of_sight_and_they_may_act():
    table = board(HALL, "blip:3 B3", "terminator D4").do(Convert("g1"))
    assert table.asked.seats == (GENESTEALERS,)
    assert offered(table) == {"A2", "A3", "A4", "B4", "C4"}
    table.do(Pick("A2"), Pick("B4"))
    models = table.game.pieces(GENESTEALERS)
    assert [(one.kind, one.square, one.ap) for one in models] == [
        ("purestrain", square, 6) for square in ("B3", "A2", "B4")
    ]
    assert table.position.shown == ("3",)


def test_converting_takes_a_blips_whole_activation_and_ends_the_last_pieces():
    table = board(CORRIDOR, "blip A1", "blip E1", "terminator T1 east").walk("g1", "B1")
    assert table.why(Convert("g1")) is Why.HAS_ACTED
    assert table.do(Convert("g2"))["g1"].ap == 0
    assert table.why(Convert("g2")) is Why.CANNOT


def test_a_blip_that_is_seen_converts_at_once_placed_by_the_marines_and_faced_by_its_owner():
    table = board(HALL, "terminator D7 east", "blip:2 D1", asks=(Question.FACE,))
    table.do(Turn("m1", NORTH))
    assert (table.asked.question, table.asked.seats) == (Question.FACE, (GENESTEALERS,))
    table.do(Pick(WEST))
    assert (table.asked.seats, offered(table)) == ((MARINES,), {"C1", "E1", "C2", "D2", "E2"})
    table.do(Pick("D2"), Pick(SOUTH)).end()
    models = [(one.square, one.facing, one.ap) for one in table.game.pieces(GENESTEALERS)]
    assert models == [("D1", WEST, 6), ("D2", SOUTH, 6)]


def test_models_from_a_blip_that_is_seen_act_only_if_it_had_not():
    pieces = "purestrain C1 west", "blip:2 D1", "terminator A1 east"
    table = board(".+...\n##.##", *pieces).do(Door("g1", "B1"), Step("g1", "C2", WEST), Pick("E1"))
    assert [table[id].ap for id in ("g2", "g3")] == [6, 6]
    table = board(".+..", "blip:2 C1", "terminator A1 east").do(Door("g1", "B1"), Pick("D1"))
    assert [table[id].ap for id in ("g1", "g2")] == [0, 0]


def test_each_marine_on_overwatch_who_sees_any_of_the_models_gets_one_shot():
    pieces = "blip:3 B1", "terminator A5", "terminator B5", "terminator C5 south"
    table = board("...\n#+#\n...\n...\n...", *pieces)
    for id in ("m1", "m2", "m3"):
        table.set(id, stand=Stand.OVERWATCH)
    table.do(Door("g1", "B2"), Pick("A1"), Pick("B2"), 1, 2, 1, 2)
    assert [shot.who.id for shot in table.told(ev.Fired)] == ["m1", "m2"]


def test_killing_a_genestealer_or_the_end_of_the_flames_reveals_the_blip_behind():
    table = board(CORRIDOR, "terminator A1 east", "purestrain C1", "blip E1")
    assert not table.do(Shoot("m1", "storm-bolter", "C1"), 6, 6)["g2"].is_blip
    table = board(CORRIDOR, "blip E1", "terminator A1 east", state={"flames": ("C1",)})
    assert not table.end(1)["g1"].is_blip
    assert table.end()["g1"].ap == 6


def test_models_that_do_not_fit_are_lost():
    table = board("..#.", "blip:3 A1", "terminator D1").do(Convert("g1"))
    assert len(table.game.pieces(GENESTEALERS)) == 2
    assert table.told(ev.NoRoom) == [ev.NoRoom("purestrain")]


def test_a_blip_converts_in_an_entry_area_and_its_models_come_in_one_by_one():
    table = arriving("terminator K1 west", "blip:3 1", "blip 1", turn=GENESTEALERS)
    table.do(Convert("g1"))
    assert [one.ap for one in table.game.waiting_at("1") if not one.is_blip] == [6, 6, 6]
    assert table.why(Convert("g2")) is Why.ENTRY_FULL
    assert table.why(Turn("g1", NORTH)) is Why.OFF_THE_BOARD
    assert table.walk("g1", "A1").why(Step("g3", "A1", EAST)) is Why.OCCUPIED


def test_sealing_an_entry_costs_one_point_and_whatever_waits_there_is_lost():
    table = arriving("terminator A1", "terminator T1", "terminator K1", "blip:3 1", "purestrain 1")
    assert (table.why(Seal("m2")), table.why(Seal("m3"))) == (Why.UNSEALABLE, Why.NO_ENTRY)
    assert table.do(Seal("m1"))["m1"].ap == 3
    assert not table.game.pieces(GENESTEALERS) and table.position.lost == ("3",)
    assert table.end(1).why(Place("g3", "1")) is Why.ENTRY_SEALED
