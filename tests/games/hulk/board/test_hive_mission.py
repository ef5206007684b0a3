"""Hive Gemn-Thios: its objectives, reinforcements, psychic forces, and six seats."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.rules import blips, events as ev, options, turns
from calthbot.games.hulk.rules.answers import (
    Assault,
    Door,
    EndTurn,
    Guard,
    Muster,
    No,
    Pick,
    Place,
    Redraw,
    Shoot,
    Step,
    Turn,
    Use,
    Wield,
)
from calthbot.games.hulk.rules.figures import Model
from calthbot.games.hulk.rules.mission import (
    GENESTEALERS,
    MARINES,
    Aim,
    Barrier,
    Entry,
    Objective,
    Sheet,
    Squad,
)
from calthbot.games.hulk.rules.position import Force, Outcome, Phase, Reason, Stand
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.rules.refusals import Why
from .kit import CORRIDOR, EAST, HALL, HIVE, NORTH, WEST, Table, board, chart, content_of


@pytest.fixture
def mission():
    return shipped()["hulk-hive"].scenario


def hive(map, *pieces, **more):
    return board(map, *pieces, edition=HIVE, **more)


# The shipped mission


def test_the_map_has_all_that_the_text_needs(mission):
    def level(square):
        return next(one.name for one in mission.map.levels if square in one.squares)

    upper, lower = level(mission.squads[0].squares[0]), level(mission.squads[-1].squares[0])
    assert upper != lower and mission.turns == 10
    assert Counter((one.aim, level(one.square), one.required) for one in mission.objectives) == {
        (Aim.CONSOLE, upper, False): 2,
        (Aim.REGULATOR, lower, False): 2,
        (Aim.TOTEM, lower, True): 1,
    }
    damage = {one.aim: one.needs for one in mission.objectives}
    assert (damage[Aim.REGULATOR], damage[Aim.TOTEM]) == (4, 10)
    assert {Barrier.BULKHEAD, Barrier.BLAST_DOOR} <= set("".join(mission.map.rows))
    assert {entry.sealable for entry in mission.entries} == {True, False}
    above = [squad.sheets for squad in mission.squads if level(squad.squares[0]) == upper]
    below = [set(squad.sheets) for squad in mission.squads if level(squad.squares[0]) == lower]
    assert above == [("frost",), ("deathwatch",)]
    assert below == [set(mission.sheets) - {"frost", "deathwatch"}] * 4


def test_the_pool_has_eighteen_blips():
    pool = Counter(turns.opening(shipped()["hulk-hive"]).stack)
    assert pool == {"1": 3, "2": 3, "3": 3, "A": 2, "B": 2, "C": 2, "H": 2, "J": 1}


def place_all(table):
    while waiting := blips.unplaced(table.game):
        table.play.answer(
            GENESTEALERS, Place(waiting[0].id, blips.places(table.game, waiting[0])[0])
        )
    return table


def test_six_blips_start_in_any_rooms_and_at_most_two_on_a_board(mission):
    table = Table(shipped()["hulk-hive"]).do(*[1] * 6)
    deck, first = table.game.deck, blips.unplaced(table.game)
    assert len(first) == 6 and table.why(EndTurn()) is Why.PLACE_FIRST
    corridor = next(square for square in deck.squares if square not in deck.room)
    assert table.why(Place(first[0].id, corridor)) is Why.NOT_A_ROOM
    place_all(table)
    assert max(Counter(deck.zone[table[blip.id].square].name for blip in first).values()) == 2


def test_each_squad_draws_its_own_command_points_and_six_blips_come_one_against_each(mission):
    table = place_all(Table(shipped()["hulk-hive"]).do(*[1] * 6)).do(1, 2, 3, 4, 5, 6)
    view = table.game.view_for(mission.marine_seats[3])
    assert [view.command_left(seat) for seat in mission.marine_seats] == [1, 2, 3, 4, 5, 6]
    table.do(*[EndTurn()] * 6, *[1] * 6)
    assert [blip.squad for blip in blips.unplaced(table.game)] == [s.id for s in mission.squads]


def test_six_threes_join_the_pool_before_turn_six():
    content = shipped()["hulk-hive"]
    for turn, more in ((4, 0), (5, 6), (6, 0)):
        table = Table(content, replace(turns.opening(content), phase=Phase.STATUS, turn=turn))
        table.play.roll_on(random.Random(0))
        assert table.position.stack.count("3") == 3 + more


# Reinforcements

SEATS = ("red", "blue")
ENTRIES = (
    Entry("1", "A1", EAST, against=SEATS),
    Entry("2", "B1", EAST, against=("red",)),
    Entry("3", "C1", EAST, against=("blue",)),
)


def two_squads(*pieces, stack=("1", "2", "3"), state=None, **more):
    state = {"stack": stack} | (state or {})
    return hive(CORRIDOR, *pieces, seats=SEATS, entries=ENTRIES, state=state, **more)


RED, BLUE = "terminator S1 east red", "terminator T1 east blue"


def test_a_blip_goes_against_its_own_squad_and_only_one_to_an_entry_in_a_turn():
    table = two_squads(RED, BLUE).end(EndTurn(), 1, 1)
    assert table.why(Place("g1", "3")) is Why.WRONG_ENTRY
    assert table.do(Place("g1", "1")).why(Place("g2", "1")) is Why.ENTRY_USED
    assert table.why(Place("g2", "3")) is None


def test_a_squad_that_is_wiped_out_draws_no_blip_and_is_not_waited_for():
    table = two_squads(BLUE)
    assert table.asked.seats == ("blue",)
    assert [blip.squad for blip in blips.unplaced(table.end(1).game)] == ["blue"]


def test_revealed_blips_refill_an_empty_pool_and_with_none_none_arrive():
    table = two_squads(RED, BLUE, stack=(), state={"shown": ("J",)}).end(EndTurn(), 1)
    assert [blip.holds for blip in blips.unplaced(table.game)] == ["J"]


# Objectives

TOTEM = Objective("totem", "Totem", Aim.TOTEM, "A1", needs=10)
ARRAY = Objective("array", "Array", Aim.CONSOLE, "G7", required=False)
REGULATOR = Objective("plant", "Regulator", Aim.REGULATOR, "D3", needs=4, required=False)


def at_work(*pieces, progress=None, turn_number=1, **more):
    goals = TOTEM, ARRAY, replace(ARRAY, id="other", square="A7"), REGULATOR
    state = {"progress": progress or {}, "turn": turn_number}
    return hive(HALL, *pieces, objectives=goals, state=state, **more)


def test_an_array_takes_two_points_from_straight_in_front_and_weakens_the_totem_by_two():
    table = at_work("terminator F7 east", "terminator B7 west", "terminator F6 east")
    assert table.why(Use("m3")) is Why.OUT_OF_REACH
    assert table.do(Use("m1"))["m1"].ap == 2
    assert (table.game.needs(TOTEM), table.why(Use("m1"))) == (8, Why.ALREADY)
    assert table.do(Use("m2")).game.needs(TOTEM) == 6


def test_an_array_can_be_what_brings_the_totem_down():
    table = at_work("terminator F7 east", progress={"totem": 8}).do(Use("m1"))
    assert table.position.outcome == Outcome(MARINES, Reason.OBJECTIVES)


@pytest.mark.parametrize(("id", "stand", "square"), [("totem", "A2", "A1"), ("plant", "D4", "D3")])
def test_shots_damage_an_objective_as_a_purestrain_and_blows_on_four(id, stand, square):
    shot, blow = Shoot("m1", "storm-bolter", square), Assault("m1", square)
    table = at_work(f"captain {stand}", cp=6)
    assert table.do(shot, 5, 5, blow, 3).position.progress == {}
    assert table.do(blow, 4).position.progress == {id: 1}
    assert table.do(shot, 6, 6).position.progress == {id: 3}


def test_the_digital_weapon_fires_before_a_blow_at_an_objective():
    assert at_work("frost A2").do(Assault("m1", "A1"), 6, 4).position.progress == {"totem": 2}
    table = at_work("frost A2", progress={"totem": 9}).do(Assault("m1", "A1"), 6)
    assert table.position.outcome == Outcome(MARINES, Reason.OBJECTIVES)


def test_the_cult_cannot_harm_its_own_objectives():
    table = at_work("magus D5", "terminator G1", turn=GENESTEALERS)
    table.game.alter(sprung=("plant",))
    assert table.why(Shoot("g1", "psionic-blast", "D3")) is Why.FRIEND
    assert not table.do(Shoot("g1", "hellfire", "D4"), 1, 1).position.progress


def test_the_totem_falls_at_ten_damage():
    table, blow = at_work("terminator A2", progress={"totem": 8}), Assault("m1", "A1")
    assert not table.do(blow, 4).position.outcome
    assert table.do(blow, 4).position.outcome == Outcome(MARINES, Reason.OBJECTIVES)


def test_a_regulator_falls_at_four_and_gives_one_more_turn():
    table = at_work("terminator D4", progress={"plant": 3}, turn_number=10)
    assert table.game.last_turn == 10
    table.do(Assault("m1", "D3"), 4, 4)
    assert table.why(Assault("m1", "D3")) is Why.NO_TARGET
    assert not table.end(EndTurn(), 1).position.outcome
    assert table.end(EndTurn()).position.outcome == Outcome(GENESTEALERS, Reason.TURNS)


@pytest.mark.parametrize("save", [5, 6])
def test_a_regulator_explodes_on_five_and_hits_all_adjacent_models_at_minus_four(save):
    pieces = "terminator D4", "dw-fist C2", "purestrain E2", "terminator D5"
    table = at_work(*pieces, progress={"plant": 3}).do(Assault("m1", "D3"), 4, 5, save)
    assert set(table.position.pieces) == ({"m1", "m3"} if save == 6 else {"m3"})


@pytest.mark.parametrize(("sign", "cost"), [("=", 2), ("%", 3)])
@pytest.mark.parametrize("kind", ["terminator", "dw-fist", "purestrain", "hybrid", "blip"])
def test_a_bulkhead_takes_two_points_and_a_blast_door_three_and_they_stay_open(sign, cost, kind):
    table = hive(f".{sign}.#.", f"{kind} A1 east", "terminator E1")
    door = Door(table.game.at["A1"].id, "B1")
    assert table.cost(door) == cost
    assert table.do(door).why(door) is Why.STAYS_OPEN


def test_shots_and_fists_do_not_harm_a_bulkhead():
    table = hive(".=.", "cannon-marine A1 east")
    assert table.why(Shoot("m1", "assault-cannon", "B1")) is Why.HARMLESS
    assert table.why(Assault("m1", "B1")) is Why.HARMLESS


# Special reinforcements

PLANT = replace(REGULATOR, square="J1", platform=("H1", "I1"))
WORKS = chart(
    "..........#....\n######....#....",
    rooms={"Plant": "G1-J2", "Comms": "A1-B1", "Core": "L1-O2"},
)


def in_the_works(start):
    goals = PLANT, replace(ARRAY, square="A1"), replace(TOTEM, square="O1")
    pieces = f"terminator {start}", "patriarch N1", "magus N2"
    return hive(WORKS, *pieces, objectives=goals, state={"stack": ("1", "2", "3", "A")}, cp=6)


SEEDING = (1, Pick("L1"), 1, Pick("L2"), 1, Pick("M1"))
ENTERING = (Step("m1", "G1", EAST), Pick("special-weapon"), Pick("heavy-weapon"), *SEEDING)


def test_a_marker_goes_on_the_platform_when_a_marine_is_two_squares_outside():
    table = in_the_works("C1 east")
    assert table.walk("m1", "D1").position.warned == ()
    assert table.walk("m1", "E1").position.warned == ("plant",)


def test_entering_a_regulator_room_reveals_two_hybrids_and_seeds_the_core_with_three_blips():
    table = in_the_works("F1 east").do(*ENTERING)
    new = [(one.square, one.weapons, one.is_blip) for one in table.game.pieces(GENESTEALERS)[2:]]
    assert new == [
        ("H1", ("special-weapon",), False),
        ("I1", ("heavy-weapon",), False),
        *((square, (), True) for square in ("L1", "L2", "M1")),
    ]
    assert not table.walk("m1", "F1", "G1").told(ev.Appeared)


def test_a_hybrid_is_hard_to_kill_only_on_its_platform():
    table = in_the_works("F1 east").do(*ENTERING, Shoot("m1", "storm-bolter", "H1"), 6, 1)
    assert "g3" in table
    table.set("g3", square="H2").do(Shoot("m1", "storm-bolter", "H2"), 6, 1)
    assert "g3" not in table


def test_the_magus_and_the_patriarch_wake_when_a_communication_room_is_entered():
    table = in_the_works("C1 west").end(1)
    assert table.why(Turn("g1", EAST)) is table.why(Turn("g2", EAST)) is Why.DORMANT
    table = in_the_works("C1 west").do(Step("m1", "B1", WEST), *SEEDING).end(1)
    assert table.cost(Turn("g1", EAST)) == table.cost(Turn("g2", EAST)) == 1


def test_the_core_is_seeded_only_once():
    table = in_the_works("F1 east")
    table.game.alter(sprung=("array",))
    assert not table.do(*ENTERING[:3]).told(ev.BlipDrawn)


# Random psychic forces

ZONES = chart("." * 5 + "+.+.=" + "." * 10, zones={"West": "A1-M1", "East": "N1-T1"})
MIASMA, JINX, SWITCH, TELEPORT, CONTROL, CHOICE = range(1, 7)


def stirred(*dice, pieces=("terminator A1 east",), **more):
    """A force manifests in the west."""
    return hive(ZONES, *pieces, turn=GENESTEALERS, **more).end(6, *dice, 5)


def test_a_force_manifests_on_a_six_in_each_section_when_the_cults_turn_ends():
    table = hive(ZONES, "terminator A1", turn=GENESTEALERS).end(5, 5, 1)
    assert table.position.phase is Phase.MARINES
    table.end(EndTurn(), 6, MIASMA, 6, JINX)
    waiting = [(one.zone, one.force) for one in table.position.stirrings]
    assert waiting == [("West", Force.MIASMA), ("East", Force.JINX)]
    assert table.end(EndTurn(), 1).position.phase is Phase.MARINES


@pytest.mark.parametrize(("roll", "force"), [(MIASMA, Force.MIASMA), (JINX, Force.JINX)])
def test_a_marker_goes_in_its_section_and_not_next_to_a_marine(roll, force):
    table = stirred(roll)
    whys = [table.why(Wield(force, square)) for square in ("A1", "B1", "C1", "N1")]
    assert whys == [Why.BESIDE_MARINE, Why.BESIDE_MARINE, None, Why.OUTSIDE_ZONE]
    assert table.why(Wield(Force.SWITCH, "F1")) is Why.OTHER_FORCE


def test_a_miasma_blocks_sight_until_the_cults_next_turn_ends():
    table = stirred(MIASMA).do(Wield(Force.MIASMA, "C1"), 1)
    assert not table.sees("m1", "D1") and not table.end().sees("m1", "D1")
    assert table.end(1, 1, 1).sees("m1", "D1")


def test_a_jinx_stops_guns_and_doors_on_its_square_and_those_adjacent():
    table = stirred(JINX, pieces=["terminator C1 east"]).do(Wield(Force.JINX, "E1"), 6)
    shot = Shoot("m1", "storm-bolter", "F1")
    assert table.why(shot) is None
    assert table.walk("m1", "D1").why(shot) is Why.JINXED
    assert table.walk("m1", "E1").why(Door("m1", "F1")) is Why.JINXED


def test_switch_opens_or_closes_d3_doors():
    table = stirred(SWITCH, 2, state={"closed": ("F1", "J1")})
    assert table.why(Wield(Force.SWITCH, "J1")) is Why.NO_DOOR
    assert table.do(Wield(Force.SWITCH, "F1")).why(Wield(Force.SWITCH, "F1")) is Why.ALREADY
    table.do(Wield(Force.SWITCH, "H1"), 1)
    assert (set(table.position.closed), table.position.phase) == ({"H1", "J1"}, Phase.MARINES)


CULT = ("terminator A1 west", "hybrid K1", "hybrid L1", "blip M1", "hybrid T1")


def test_teleport_moves_d3_models_up_to_six_squares():
    table = stirred(TELEPORT, 2, pieces=CULT)
    assert table.why(Wield(Force.TELEPORT, "D1", "g1")) is Why.OUT_OF_RANGE
    assert table.why(Wield(Force.TELEPORT, "S1", "g4")) is Why.OUTSIDE_ZONE
    assert table.why(Wield(Force.TELEPORT, "C1", "m1")) is Why.NOT_YOUR_PIECE
    table.do(Wield(Force.TELEPORT, "E1", "g1"))
    for again in ("g1", "g3"):
        assert table.why(Wield(Force.TELEPORT, "G1", again)) is Why.OTHER_FORCE
    assert table.do(Wield(Force.TELEPORT, "G1", "g2"), 1).position.phase is Phase.MARINES


def test_teleport_moves_one_blip_instead():
    table = stirred(TELEPORT, 3, pieces=CULT).do(Wield(Force.TELEPORT, "G1", "g3"), 1)
    assert (table["g3"].square, table.position.phase) == ("G1", Phase.MARINES)


def test_control_moves_any_one_model_for_three_points():
    table = stirred(CONTROL, pieces=CULT, cp=6)
    assert table.why(Step("g3", "N1", NORTH)) is table.why(Guard("m1")) is Why.OTHER_FORCE
    assert table.why(Turn("g4", EAST)) is Why.OUTSIDE_ZONE
    table.do(Step("m1", "B1", WEST))
    assert table.why(Step("m1", "C1", WEST)) is Why.TOO_DEAR
    assert table.why(Turn("g1", EAST)) is Why.OTHER_FORCE
    table.do(Turn("m1", NORTH), 1)
    assert (table.told(ev.CommandShown)[0].spent, table["m1"].ap) == (0, 4)


def test_a_genestealer_under_control_draws_overwatch_and_cannot_assault():
    table = stirred(CONTROL, pieces=("terminator A1 east", "purestrain C1 west"))
    table.set("m1", stand=Stand.OVERWATCH).do(Step("g1", "B1", WEST), 1, 2)
    assert table.why(Assault("g1", "A1")) is Why.OTHER_FORCE


def test_the_players_choice_is_any_one_of_the_five():
    table = stirred(CHOICE, 2, pieces=CULT)
    legal = options.legal(table.game, table.asked, GENESTEALERS)
    forces = {getattr(answer, "force", type(answer)) for answer in legal}
    assert forces == {*Force, Step, Turn, EndTurn} - {Force.CONTROL, Force.CHOICE}
    table.do(Wield(Force.SWITCH, "F1"))
    assert table.why(Wield(Force.JINX, "D1")) is table.why(Turn("g1", EAST)) is Why.OTHER_FORCE


# Team-mates


def team(*pieces, **more):
    marines = "terminator A7 north red", "terminator C7 north red", "terminator G7 north blue"
    return hive(HALL, *pieces, *marines, seats=SEATS, **more)


def test_team_mates_act_in_any_order_and_end_no_activation_of_each_others():
    table = team().walk("m1", "A6").walk("m3", "G6").walk("m1", "A5").walk("m3", "G5")
    assert table.why(Step("m3", "G4", NORTH), "red") is Why.NOT_YOUR_PIECE
    table.walk("m2", "C6")
    assert [table[id].ap for id in ("m1", "m2", "m3")] == [0, 3, 2]


def test_a_squad_spends_only_its_own_command_points_and_none_after_ending_its_turn():
    table = team(cp=1).walk("m1", "A6", "A5", "A4", "A3", "A2")
    assert table.why(Step("m1", "A1", NORTH)) is Why.TOO_DEAR
    table.do(EndTurn(), seat="blue")
    assert table.why(Turn("m3", WEST), "blue") is Why.NOT_YOUR_TURN
    assert table.end().position.phase is Phase.GENESTEALERS


def test_the_squads_that_see_an_action_share_one_reaction_to_it():
    table = team("purestrain D1 south", cp=6, asks=(Question.REACT,))
    assert table.walk("g1", "D2").asked.seats == ("red",)
    assert table.do(No()).asked.seats == ("blue",)
    assert table.do(No()).walk("g1", "D3").do(Guard("m2")).asked.question is Question.ACT


# Choosing sheets


def mustering(*draws):
    """Red's flamer faces Blue's two Marines."""
    kinds = {
        "flamer": ["flamer-marine"],
        "led": ["sergeant", "terminator"],
        "spare": ["captain", "terminator"],
        "leaderless": ["terminator", "terminator"],
    }
    sheets = {id: Sheet(id, tuple(map(Model, models))) for id, models in kinds.items()}
    squads = (
        Squad("red", "Red", "red", ("A1", "B1"), EAST, ("flamer", "spare")),
        Squad("blue", "Blue", "blue", ("F1", "G1"), EAST, ("led", "spare", "leaderless")),
    )
    content = content_of(chart(CORRIDOR, ["E1-H1"]), squads=squads, sheets=sheets)
    return Table(content).do(*draws)


def test_a_squad_takes_a_sheet_that_no_other_has_and_keeps_its_draw():
    table = mustering(2, 3).do(Muster("blue", "spare"), seat="blue")
    assert (table["m21"].kind, table.game.command_left("blue")) == ("captain", 3)
    assert table.why(Muster("red", "spare"), "red") is Why.SHEET_TAKEN
    assert table.why(Muster("red", "leaderless"), "red") is Why.NO_SUCH_SHEET
    assert table.why(Muster("blue", "led"), "red") is Why.NOT_YOUR_PIECE


def test_changing_sheets_and_back_changes_nothing():
    table = mustering(2, 3)
    before = table.position.copy()
    assert table.do(Muster("blue", "spare"), Muster("blue", "led"), seat="blue").position == before


def test_changing_sheets_gains_no_redraw():
    table = mustering(2, 3).do(Redraw(), 6, Muster("blue", "spare"), seat="blue")
    assert table.why(Redraw(), "blue") is Why.TOO_LATE
    assert table.why(Muster("blue", "leaderless"), "blue") is Why.TOO_LATE


def test_a_squad_keeps_its_sheet_once_it_has_acted_or_lost_a_model_or_a_turn_has_gone():
    spare = Muster("blue", "spare")
    assert mustering(2, 3).do(Turn("m11", NORTH)).why(spare, "blue") is None
    assert mustering(2, 3).do(Turn("m21", NORTH)).why(spare, "blue") is Why.TOO_LATE
    burnt = mustering(2, 3).do(Shoot("m11", "heavy-flamer", "E1"), 1, 2)
    assert burnt.why(spare, "blue") is Why.TOO_LATE
    assert mustering(2, 3).do(*[EndTurn()] * 3, 1, 1).why(spare, "blue") is Why.TOO_LATE
