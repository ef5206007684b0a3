"""Standing orders answer for a player, so that the game waits only when the turn changes sides."""

import pytest

from calthbot.games.hulk.players import standing
from calthbot.games.hulk.players.conduct import Conduct
from calthbot.games.hulk.players.errands import Script
from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.rules import events as ev
from calthbot.games.hulk.rules.answers import Assault, ClearJam, Convert, No, Shoot, Step, Turn
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES
from calthbot.games.hulk.rules.position import Stand
from calthbot.games.hulk.rules.procedure import Question
from .kit import CORRIDOR, EAST, HALL, HIVE, NORTH, WEST, Dice, board

SHOT = Shoot("m1", "storm-bolter", "D1")


def reaction(kind="terminator", cp=2, orders=None, **fields):
    """To a Genestealer that comes to three squares away."""
    table = board(CORRIDOR, "purestrain E1 west", f"{kind} A1 east", cp=cp, asks=(Question.REACT,))
    table.set("m1", **fields).do(Step("g1", "D1", WEST))
    return standing.answer(table.game.view_for(MARINES), table.asked, orders or StandingOrders())


def test_they_clear_a_jam_on_overwatch_if_a_command_point_is_left():
    jam = {"stand": Stand.OVERWATCH, "jammed": True}
    assert reaction(**jam) == reaction(orders=StandingOrders(keep=6), **jam) == ClearJam("m1")
    assert reaction(cp=0, **jam) == reaction(orders=StandingOrders(clear_jams=False), **jam) == No()


def test_they_shoot_at_what_comes_within_so_many_squares():
    answers = [reaction(orders=StandingOrders(shoot_within=squares)) for squares in (0, 2, 3)]
    assert answers == [No(), No(), SHOT]


def test_they_keep_command_points_back():
    assert [reaction(orders=StandingOrders(keep=keep)) for keep in (1, 2)] == [SHOT, No()]


def test_they_give_up_no_stand_and_fire_no_flamer():
    assert reaction(stand=Stand.OVERWATCH) == reaction(stand=Stand.GUARD) == No()
    assert reaction("flamer-marine") == No()


def conducted(table, answer, *dice, asks=()):
    """By the seat whose turn it is. All the dice must be used."""
    luck, orders = Dice(*dice), StandingOrders(asks=asks)
    conduct = Conduct(table.asked.seats[0], [Script((answer,))])
    asked = conduct.run(table.play, luck, {MARINES: orders, GENESTEALERS: orders})
    assert not luck.faces
    return asked.question


def rerolls(table):
    return [event.rule for event in table.game.events if isinstance(event, ev.Rerolled)]


def test_they_parry_and_guard_unasked_and_only_when_it_is_likely_to_help():
    table = board(HALL, "purestrain D3 south", "captain D4").set("m1", stand=Stand.GUARD)
    assert conducted(table, Assault("g1", "D4"), 5, 6, 1, 1, 2, 4) is Question.ACT
    assert rerolls(table) == ["Parry", "Guard"] and "g1" not in table
    table = board(HALL, "purestrain D3 south", "terminator D4").set("m1", stand=Stand.GUARD)
    assert conducted(table, Assault("g1", "D4"), 5, 1, 1, 5) is Question.ACT
    assert rerolls(table) == []


def test_they_use_tough_and_look_out_sir_unasked():
    table = board(HALL, "terminator D4", "aberrant D1", edition=HIVE)
    assert conducted(table, SHOT, 6, 1, 2) is Question.ACT and "g1" in table
    pieces = "hybrid D1 south", "frost D4", "dw-flamer C5", "dw-fist E5"
    table = board(HALL, *pieces, edition=HIVE)
    assert conducted(table, Shoot("g1", "cult-pistol", "D4"), 6, 1) is Question.ACT
    assert [marine.id for marine in table.game.marines()] == ["m1", "m2"]


def test_they_turn_a_defender_to_face_his_attacker():
    table = board(HALL, "purestrain D3 south", "terminator D4 east")
    assert conducted(table, Assault("g1", "D4"), 1, 1, 1, 6) is Question.ACT
    assert table["m1"].facing is NORTH


def test_each_side_places_new_models_to_suit_itself_and_they_face_the_marines():
    def models(table):
        return {(one.square, one.facing) for one in table.game.pieces(GENESTEALERS)}

    table = board(CORRIDOR, "blip:2 H1", "terminator A1 west")
    assert conducted(table, Convert("g1")) is Question.ACT
    assert models(table) == {("H1", WEST), ("G1", WEST)}
    table = board(CORRIDOR, "terminator A1 north", "blip:2 H1")
    assert conducted(table, Turn("m1", EAST)) is Question.ACT
    assert models(table) == {("H1", WEST), ("I1", WEST)}


@pytest.mark.parametrize("drawn", [1, 6])
def test_ask_me_asks_whatever_was_drawn(drawn):
    table = board(CORRIDOR, "purestrain K1 west", "terminator A1 east", cp=drawn)
    table.game.note(MARINES, spent=1)
    assert conducted(table, Step("g1", "J1", WEST), asks=(Question.REACT,)) is Question.REACT
