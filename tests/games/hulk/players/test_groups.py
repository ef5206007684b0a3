"""Each group order, as a person gives it."""

from calthbot.games.hulk.players import stalking
from calthbot.games.hulk.players.conduct import Conduct
from calthbot.games.hulk.players.groups import Advance, Arrange, Charge, Fusillade, Gather
from calthbot.games.hulk.rules import blips
from calthbot.games.hulk.rules.events import Fired, Fought, Moved, Progressed
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES, Aim, Entry, Objective
from calthbot.games.hulk.rules.position import Stand
from calthbot.games.hulk.store import snapshots
from tests.games.hulk.board.kit import CORRIDOR, EAST, HALL, HIVE, WEST, board
from .drills import order

CORNER = """
    ........
    #######.
    #######.
    #######.
    #######.
    #######.
"""
SQUAD = "terminator C1 east", "sergeant B1 east", "terminator A1 east"
IDS = "m1", "m2", "m3"


def test_an_advance_goes_in_column_and_ends_on_overwatch():
    table = order(board(CORRIDOR, *SQUAD, cp=2), Advance("T1", IDS))
    assert [table[id].square for id in IDS] == ["G1", "F1", "E1"]
    assert table["m1"].stand is Stand.OVERWATCH


def test_an_advance_spends_command_points_only_if_it_may():
    for with_cp in (True, False):
        table = board(CORRIDOR, SQUAD[0], cp=6)
        order(table, Advance("T1", ("m1",), with_cp=with_cp))
        assert table["m1"].stand is Stand.OVERWATCH
        assert (table["m1"].square, table.game.command(MARINES).spent) == (
            ("G1", 2) if with_cp else ("E1", 0)
        )


def test_an_advance_leaves_those_who_are_not_named_or_have_a_stand():
    table = board(HALL, "terminator A7", "terminator D7", "terminator G7")
    order(table.set("m2", stand=Stand.GUARD), Advance("D1", ("m1", "m2")))
    assert {event.who.id for event in table.told(Moved)} == {"m1"}


def test_an_advance_on_a_console_works_it():
    console = Objective("o1", "The array", Aim.CONSOLE, "F1")
    table = order(board(CORRIDOR, *SQUAD, objectives=(console,)), Advance("F1", IDS))
    assert table.told(Progressed) == [Progressed("o1", 1, 1)]


def test_an_advance_that_is_under_way_is_stored_whole():
    table = board(CORRIDOR, *SQUAD)
    orders = list(Advance("T1", IDS).parts(table.game.view_for(MARINES), MARINES))
    assert orders[-1].intents
    snapshot = snapshots.save(table.play, Conduct(MARINES, orders))
    assert snapshots.load(table.game.content, snapshot)[1].orders == orders


def test_a_charge_stops_when_the_marine_falls():
    table = board(HALL, "purestrain D2 south", "purestrain A1", "terminator D4", "terminator G7")
    order(table.set("m1", kind="flamer-marine"), Charge("m1"))
    assert "m1" not in table
    assert {event.defender.id for event in table.told(Fought)} == {"m1"}
    assert table["g2"].ap == 6


def test_a_charge_goes_for_his_back_and_converts_a_named_blip():
    table = order(board(HALL, "blip:1 D7", "sergeant D4"), Charge("m1", ("g1",)))
    assert table.told(Fought)[0].angle != "front"


def test_a_gathering_stops_short_of_sight():
    table = board(CORNER, "purestrain H5", "blip H6", "terminator A1 east")
    order(table.set("m1", stand=Stand.OVERWATCH), Gather("A1"))
    assert (table["g1"].square, table["g2"].square) == ("H2", "H3")
    assert not stalking.in_sight(table.game) & {"H2", "H3"}


def test_a_fusillade_turns_to_fire_and_does_not_move():
    table = board(CORRIDOR, "hybrid:cult-rifle J1 north", "terminator A1 east", edition=HIVE)
    order(table, Fusillade(), face=1)
    assert (table["g1"].square, table["g1"].facing, len(table.told(Fired))) == ("J1", WEST, 2)


def test_new_blips_are_placed_at_the_entry_nearest_to_the_marines():
    entries = Entry("1", "A1", EAST), Entry("2", "T1", WEST)
    table = board(
        CORRIDOR, "terminator H1 north", entries=entries, blips_a_turn=1, state={"stack": ("1",)}
    )
    order(table.end(1), Arrange())
    assert not blips.unplaced(table.game)
    assert [blip.entry for blip in table.game.pieces(GENESTEALERS)] == ["1"]
