"""The Chaos rules: the table of scores, Abaddon, Dreadnoughts, Obliterators and the wargear."""

import pytest

from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.rules import events as ev, sight
from calthbot.games.hulk.rules.answers import (
    Assault,
    ClearJam,
    Door,
    EndTurn,
    Guard,
    Morph,
    No,
    Overwatch,
    Reload,
    Shoot,
    Step,
    Turn,
    Volley,
    Yes,
)
from calthbot.games.hulk.rules.figures import singly
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES, Aim, Objective
from calthbot.games.hulk.rules.position import Stand
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.rules.refusals import Why
from calthbot.games.hulk.rules.shooting import needs
from .kit import CHAOS, CORRIDOR, EAST, HALL, NORTH, SOUTH, WEST, board, chart, squares

CHARGE, STRIKE = Assault("g1", "D4"), Assault("m1", "D3")


def chaos(map, *pieces, **more):
    return board(map, *pieces, edition=CHAOS, **more)


def charged(kind, facing="north", by="purestrain"):
    return chaos(HALL, f"{by} D3 south", f"{kind} D4 {facing}", "chaos-terminator A7 west")


def test_the_ready_made_forces_have_everything_in_the_text_between_them():
    mission = shipped()["hulk-chaos"].scenario
    kinds = {model.kind for sheet in mission.sheets.values() for model in singly(sheet.models)}
    wargear = ("chain-axe", "mace", "combi-flamer", "combi-melta", "reaper")
    assert kinds >= {f"{gear}-terminator" for gear in wargear}
    assert kinds >= {"abaddon", "dreadnought", "long-dreadnought", "obliterator"}
    assert mission.seats == (MARINES, GENESTEALERS)


# The table of scores to kill

A, NO = 1, None
TARGETS = ("purestrain", "hybrid", "chaos-terminator", "+", "=")
TABLE = {
    # Who has it, its dice, its scores against each of TARGETS, its cost, and whether it is an area
    "storm-bolter": ("chaos-terminator", 2, (6, 4, 6, 6, NO), 1, False),
    "heavy-bolters": ("dreadnought", 2 * 2, (6, 4, 6, 6, NO), 1, False),
    "bolter": ("combi-melta-terminator", 1, (6, 4, 6, NO, NO), 1, False),
    "heavy-flamer": ("dreadnought", 1, (2, A, 2, NO, NO), 2, True),
    "assault-cannon": ("dreadnought", 3, (5, 3, 5, 5, 6), 1, False),
    "grenade-launcher": ("frost", 1, (4, 2, 6, 5, NO), 1, True),
    "autocannon": ("dreadnought", 1, (3, A, 4, 2, NO), 1, False),
    "long-autocannon": ("dreadnought", 1, (3, A, 5, 3, NO), 1, False),
    "conversion-beamer": ("obliterator", 1, (4, 5, 2, A, A), 2, False),
    "missile-launcher": ("dreadnought", 1, (2, A, 3, A, 5), 2, False),
    "plasma-missile": ("dreadnought", 1, (4, 2, 6, 6, NO), 2, True),
    "heavy-plasma-gun": ("dreadnought", 1, (4, 2, 4, 4, 6), 1, False),
    "maximal-plasma": ("dreadnought", 1, (2, A, 2, 2, 4), 3, True),
}


def aimed(weapon, target, at="F1"):
    """A shot down a wide corridor, at a target in a section of its own."""
    row = "." * 20
    top = row if len(target) > 1 else row[:5] + target + row[6:]
    pieces = [f"{target} {at} east"] if len(target) > 1 else []
    owner = TABLE[weapon][0]
    table = chaos(chart(f"{top}\n{row}", ["E1-G1"]), f"{owner} A1 east", *pieces)
    table.set("m1", weapons=(table.game.figures.gun(weapon),))
    return table, Shoot("m1", weapon, at)


@pytest.mark.parametrize("weapon", TABLE)
def test_each_cell_of_the_table(weapon):
    _, number, scores, cost, is_area = TABLE[weapon]
    for target, score in zip(TARGETS, scores, strict=True):
        table, shot = aimed(weapon, target)
        if target == "chaos-terminator" and not is_area:
            # Nobody aims at a friend, so no die can be rolled for this cell.
            assert needs(table.game, table.game.weapon(weapon), table["m2"].ref) == score
            continue
        if score is NO:
            assert table.why(shot) is Why.HARMLESS
            continue
        for die in {max(1, score - 1), score}:
            table, _ = aimed(weapon, target)
            shot = Shoot("m1", weapon, "E1" if is_area else "F1")
            assert table.cost(shot) == cost
            table.do(shot, die, *[1] * (number - 1))
            assert (table.game.target_at("F1") is None) == (die == score), target


@pytest.mark.parametrize(
    ("weapon", "last", "beyond"),
    [("heavy-flamer", "N1", "O1"), ("grenade-launcher", "I1", "J1"), ("autocannon", "N1", "O1")],
)
def test_the_tables_ranges(weapon, last, beyond):
    """A Dreadnought's front is on B1."""
    table, shot = aimed(weapon, "purestrain", last)
    assert table.why(shot) is None
    table, shot = aimed(weapon, "purestrain", beyond)
    assert table.why(shot) is Why.OUT_OF_RANGE


def test_a_lasgun_kills_a_marine_on_six_with_no_save_and_harms_no_door():
    shot = Shoot("g1", "cult-rifle", "D1")
    table = chaos("+...", "hybrid:cult-rifle B1 east", "chaos-terminator D1")
    assert "m1" in table.do(shot, 5)
    assert table.set("g1", facing=WEST).why(Shoot("g1", "cult-rifle", "A1")) is Why.HARMLESS
    assert "m1" not in table.set("g1", facing=EAST).do(shot, 6)


def test_an_objective_is_shot_as_a_genestealer_is():
    idol = Objective("idol", "Idol", Aim.TOTEM, "F1", needs=10)
    table = chaos(CORRIDOR, "obliterator:conversion-beamer A1 east", objectives=(idol,))
    shot = Shoot("m1", "conversion-beamer", "F1")
    assert table.do(shot, 3, shot, 4).position.progress == {"idol": 1}


def test_sustained_fire_adds_up_to_three():
    table, shot = aimed("storm-bolter", "purestrain")
    table.game.note(MARINES, drawn=6)
    table.do(shot, 5, 5, shot, 4, 4, shot, 3, 3, shot, 2, 2, shot, 2, 2)
    assert "g1" in table and "g1" not in table.do(shot, 3, 1)


def test_the_table_applies_only_in_the_chaos_mission():
    table = board(HALL, "terminator D4", "hybrid D1")
    assert "g1" in table.do(Shoot("m1", "storm-bolter", "D1"), 5, 5)


def test_a_hybrid_assaults_at_minus_two_whichever_way_it_faces():
    assert "g1" not in charged("chaos-terminator", by="hybrid").do(CHARGE, 6, 5)
    assert "g1" in charged("chaos-terminator", by="hybrid").do(CHARGE, 6, 4)
    assert "g1" not in chaos(HALL, "chaos-terminator D4", "hybrid D3").do(STRIKE, 5, 6)


# Abaddon


def test_abaddon_adds_two_command_points():
    table = chaos(HALL, "abaddon D4", turn=GENESTEALERS).end(6)
    assert table.game.command_left(MARINES) == 8
    assert table.game.view_for(GENESTEALERS).most_command_left(MARINES) == 8


def test_abaddon_has_two_dice_plus_four_and_two_parries_to_the_front():
    assert "g1" not in charged("abaddon").do(CHARGE, 6, 6, 6, 1, 3)
    table = charged("abaddon").do(CHARGE, 6, 6, 1, 1, 1, Yes(), 1, Yes(), 4)
    assert "g1" not in table
    assert "m1" not in charged("abaddon").do(CHARGE, 6, 6, 6, 1, 1, Yes(), 1, Yes(), 1)


@pytest.mark.parametrize("facing", ["east", "west"])
def test_abaddon_has_one_die_plus_four_and_one_parry_to_each_side(facing):
    table = charged("abaddon", facing).do(CHARGE, 6, 1, 1, 1, Yes(), 5)
    assert table.asked.question is Question.TURN and not table.told(ev.Fired)
    assert "m1" not in charged("abaddon", facing).do(CHARGE, 6, 6, 1, 1, Yes(), 1)


def test_abaddon_has_one_die_plus_four_to_the_rear():
    assert "m1" in charged("abaddon", "south").do(CHARGE, 6, 1, 1, 2, No())
    assert "m1" not in charged("abaddon", "south").do(CHARGE, 6, 1, 1, 1)


@pytest.mark.parametrize(("shot", "kills"), [(2, False), (3, True)])
def test_the_talon_fires_for_free_after_a_draw_to_the_front(shot, kills):
    table = chaos(HALL, "abaddon D4", "purestrain D3 south").do(STRIKE, 1, 2, 6, 1, 1, No(), shot)
    assert (("g1" not in table), table["m1"].ap) == (kills, 3)
    assert ("g1" not in charged("abaddon").do(CHARGE, 6, 1, 1, 1, 2, No(), shot)) == kills


def test_the_rest_of_the_nemesis_row():
    table = chaos(".+=...", "abaddon A1", "hybrid D1", "chaos-terminator E1")
    weapon, game = table.game.weapon("talon-on-a-draw"), table.game
    scores = [needs(game, weapon, game.target_at(square)) for square in ("D1", "E1", "B1", "C1")]
    assert scores == [A, 3, NO, NO]


def test_the_talon_never_jams():
    table = chaos(CORRIDOR, "purestrain H1 west", "abaddon A1 east")
    table.set("m1", stand=Stand.OVERWATCH).do(Step("g1", "G1", WEST), 2, 2)
    assert "g1" not in table.do(Step("g1", "F1", WEST), 5, 1)


@pytest.mark.parametrize("sign", "+=%")
@pytest.mark.parametrize("kind", ["abaddon", "chain-axe-terminator", "obliterator"])
def test_abaddon_a_chain_axe_and_an_obliterator_cut_any_door_for_one_point(kind, sign):
    table = chaos(f".{sign}", f"{kind} A1 east").do(Assault("m1", "B1"))
    assert (table.position.broken, table["m1"].ap) == (("B1",), 3)


def test_only_abaddon_clears_rubble():
    pieces = "abaddon A1 east", "chain-axe-terminator C1 west"
    table = chaos(CORRIDOR, *pieces, state={"rubble": ("B1",)})
    assert table.why(Assault("m2", "B1")) is Why.NO_TARGET
    assert table.do(Assault("m1", "B1")).position.rubble == ()


def test_ranged_attacks_on_abaddon_need_one_more_so_a_lasgun_is_useless():
    shot = Shoot("g1", "cult-rifle", "D4")
    table = charged("abaddon", by="hybrid:cult-rifle").do(shot, 6, shot, 6, shot, 6)
    assert "m1" in table
    assert needs(table.game, table.game.weapon("storm-bolter"), table["m1"].ref) == 7
    blast = Shoot("g1", "psionic-blast", "D4")
    assert "m1" in charged("abaddon", by="magus").do(blast, 5)
    assert "m1" not in charged("abaddon", by="magus").do(blast, 6)


# Dreadnoughts

FOUR = "dreadnought:heavy-bolters:assault-cannon:heavy-flamer:missile-launcher:heavy-plasma-gun"
TWO = "dreadnought:heavy-bolters:assault-cannon:missile-launcher"
NAVE = "\n".join(["." * 10] * 10)
BOLTERS, CANNON, FLAMER, CRACK = (
    "heavy-bolters",
    "assault-cannon",
    "heavy-flamer",
    "missile-launcher",
)
RAPID, MAXIMAL = "heavy-plasma-gun", "maximal-plasma"


def walker(*others, kind=FOUR, sections=("A1-J2",), **more):
    """On E7, F7, E8 and F8, facing north."""
    return chaos(chart(NAVE, sections), f"{kind} E7", *others, **more)


@pytest.mark.parametrize(("kind", "ap"), [("dreadnought", 4), ("long-dreadnought", 6)])
def test_a_dreadnought_has_four_points_or_six_and_moves_at_a_terminators_costs(kind, ap):
    table = walker(kind=kind)
    moves = [Step("m1", square, NORTH) for square in ("E6", "D6", "E8", "D7")]
    moves += [Turn("m1", EAST), Turn("m1", SOUTH)]
    assert (table["m1"].ap, [table.cost(move) for move in moves]) == (ap, [1, 1, 2, None, 1, 2])
    assert set(table.walk("m1", "D6").game.at) == {"D6", "E6", "D7", "E7"}


def test_a_dreadnought_needs_a_way_two_squares_wide():
    assert chaos(".#\n..\n..", "dreadnought A2").why(Step("m1", "A1", NORTH)) is Why.NOT_FLOOR
    assert walker("purestrain F6").why(Step("m1", "E6", NORTH)) is Why.OCCUPIED
    step = Step("m1", "B1", NORTH)
    assert chaos("#..\n...\n...", "dreadnought A2").why(step) is None
    assert chaos("#..\n...\n..#", "dreadnought A2").why(step) is Why.SQUEEZE


def test_a_dreadnought_opens_doors_in_front_of_it_and_not_beside_it():
    table = chaos("=..+\n+...\n....", "dreadnought B2")
    assert [table.cost(Door("m1", door)) for door in ("A1", "D1", "A2")] == [2, 1, None]


def test_dreadnoughts_have_command_points_only_while_another_chaos_marine_lives():
    table = walker("chaos-terminator A1", "purestrain A2", cp=3)
    assert table.walk("m1", "E6", "E5", "E4", "E3", "E2").game.command_left(MARINES) == 2
    table.end(Assault("g1", "A1"), 6, 1, 1, 1)
    assert table.game.command_left(MARINES) == table.game.most_command_left(MARINES) == 0
    assert not table.end().told(ev.CommandDrawn)


@pytest.mark.parametrize("move", [Step("m1", "E6", NORTH), Step("m1", "E8", NORTH)])
def test_only_the_heavy_bolters_fire_on_the_move(move):
    table = walker("purestrain E1").do(move)
    assert [table.cost(Shoot("m1", gun, "E1")) for gun in (BOLTERS, CANNON)] == [0, 1]
    table = walker("purestrain J7").do(Turn("m1", EAST))
    assert table.cost(Shoot("m1", BOLTERS, "J7")) == 0


def test_mounted_guns_never_run_out_or_burst():
    table = walker("purestrain E3").set("m1", ap=50)
    table.do(*(Shoot("m1", CANNON, "E3"), 1, 1, 1) * 11, *(Shoot("m1", FLAMER, "G2"),) * 7)
    assert table.why(Reload("m1")) is Why.NO_RELOAD


def test_after_maximal_the_plasma_gun_waits_until_the_next_turn():
    table = walker("purestrain E3").set("m1", ap=9).do(Shoot("m1", MAXIMAL, "G2"))
    assert table.why(Shoot("m1", MAXIMAL, "G2")) is Why.RECHARGING
    assert table.why(Shoot("m1", RAPID, "E3")) is Why.RECHARGING
    assert table.end(EndTurn()).cost(Shoot("m1", MAXIMAL, "G2")) == 3


def test_a_dreadnought_is_attacked_on_any_square_and_leaves_four_of_rubble():
    table = walker("hybrid:cult-rifle J8 west", "chaos-terminator A1", turn=GENESTEALERS)
    assert table.why(Shoot("g1", "cult-rifle", "E8")) is Why.UNSEEN
    table.do(Shoot("g1", "cult-rifle", "F8"), 6)
    assert set(table.position.rubble) == set(squares("E7-F8"))
    table = walker("purestrain F9", "chaos-terminator A1", turn=GENESTEALERS)
    table.do(Assault("g1", "F8"), 6, 1, 1, 5)
    assert (len(table.position.rubble), table.cost(Step("g1", "F8", NORTH))) == (4, 2)


def test_a_dreadnought_is_strongest_to_the_front():
    table = walker("purestrain F6 south").do(Assault("m1", "F6"), 1, 1, 5, 6, 6, 6)
    assert "g1" not in table


def test_a_dreadnought_sees_forwards_and_sideways_from_each_square():
    table = walker()
    assert set(sight.seen_by(table.game, table["m1"])) == set(squares("A1-J8")) - set(table.game.at)


def arc(table, gun, row):
    """The columns of that row on which it bears."""
    return "".join(
        c for c in "ABCDEFGHIJ" if sight.bears(table.game, table["m1"], gun, f"{c}{row}")
    )


def test_each_of_four_mounts_has_its_own_squares_arc_and_the_bolters_the_narrowest():
    guns = CANNON, FLAMER, CRACK, RAPID, BOLTERS
    assert [arc(walker(), gun, 6) for gun in guns] == ["DEF", "EFG", "CDEFG", "DEFGH", "EF"]


def test_each_of_two_mounts_has_the_arcs_of_two_squares_and_the_bolters_a_wider_one():
    guns = CANNON, CRACK, BOLTERS
    assert [arc(walker(kind=TWO), gun, 6) for gun in guns] == ["CDEFG", "DEFGH", "DEFG"]


def test_a_mount_may_lack_sight_of_what_another_sees():
    table = walker("purestrain E6", "purestrain E1")
    assert table.why(Shoot("m1", CANNON, "E1")) is Why.UNSEEN
    assert table.why(Shoot("m1", RAPID, "E1")) is None


def test_the_texts_example_of_a_volley():
    """Purestrains stand in for its Tyranid Warriors."""
    hall = "E5", "F5", "B4", "C4", "H4", "I4", "E1", "F1", "G1"
    pieces = (f"purestrain {square}" for square in hall)
    table = walker(*pieces, sections=("A4-C4", "H4-J4"))
    table.do(Volley("m1", (BOLTERS, CANNON, FLAMER, CRACK, MAXIMAL)))
    assert table["m1"].ap == 1
    table.set("m1", ap=0)

    table.do(Shoot("m1", BOLTERS, "E5"), 6, 1, 2, 3)
    table.do(Shoot("m1", BOLTERS, "F5"), 5, 1, 2, 3, Shoot("m1", BOLTERS, "F5"), 5, 1, 2, 3)
    assert "g1" not in table and "g2" not in table
    assert table.why(Shoot("m1", BOLTERS, "E1")) is Why.TOO_DEAR

    table.do(Shoot("m1", FLAMER, "C4"), 2, 2)
    assert table.why(Shoot("m1", FLAMER, "H4")) is Why.TOO_DEAR
    table.do(Shoot("m1", MAXIMAL, "H4"), 2, 2)

    table.do(Shoot("m1", CANNON, "E1"), 5, 1, 2, Shoot("m1", CANNON, "F1"), 1, 2, 3)
    table.do(Shoot("m1", CANNON, "F1"), 6, 1, 2)
    assert table.why(Shoot("m1", CANNON, "G1")) is Why.TOO_DEAR

    table.do(Shoot("m1", CRACK, "G1"), 2)
    assert table.why(Shoot("m1", "plasma-missile", "G1")) is Why.TOO_DEAR
    assert not table.game.pieces(GENESTEALERS)


def volleying(*others):
    table = walker("purestrain E1", *others)
    return table.do(Volley("m1", (BOLTERS, CANNON, CRACK)), Shoot("m1", CANNON, "E1"), 1, 1, 2)


def test_a_volley_costs_its_dearest_weapon_and_frees_only_those_declared():
    table = volleying()
    costs = [table.cost(Shoot("m1", gun, "E1")) for gun in (BOLTERS, CANNON, CRACK, RAPID)]
    assert (table["m1"].ap, costs) == (2, [0, 0, 0, 1])


def test_a_weapon_has_had_its_turn_in_a_volley_once_another_fires():
    table = volleying().do(Shoot("m1", CRACK, "E1"), 1)
    assert table.cost(Shoot("m1", CANNON, "E1")) == 1


def test_a_volley_ends_when_the_dreadnought_moves_or_another_piece_acts():
    shot = Shoot("m1", CRACK, "E1")
    assert volleying().walk("m1", "E6").set("m1", ap=2).cost(shot) == 2
    assert volleying("chaos-terminator A9").do(Guard("m2")).why(shot) is Why.TOO_DEAR


def test_in_the_enemys_turn_a_dreadnought_fires_one_weapon_with_command_points():
    pieces = "purestrain E1 south", "chaos-terminator A9 south"
    table = walker(*pieces, turn=GENESTEALERS, cp=6, asks=(Question.REACT,)).walk("g1", "E2")
    assert table.why(Volley("m1", (BOLTERS, CANNON))) is Why.OWN_TURN_ONLY
    assert table.do(Shoot("m1", CRACK, "E2"), 1).game.command_left(MARINES) == 4


def test_only_the_heavy_bolters_go_on_overwatch_and_a_jam_in_either_stops_every_gun():
    table = walker("purestrain E1 south").do(Overwatch("m1")).end()
    assert not table.do(Step("g1", "E2", SOUTH), 1, 2, 1, 2)["m1"].jammed
    assert [shot.weapon for shot in table.told(ev.Fired)] == [BOLTERS]
    table.do(Step("g1", "E3", SOUTH), 1, 2, 3, 3).end()
    assert table.why(Shoot("m1", CANNON, "E3")) is table.why(Volley("m1", (CRACK,))) is Why.JAMMED
    assert table.do(ClearJam("m1"))["m1"].ap == 3
    assert table.why(Shoot("m1", CANNON, "E3")) is None


# Obliterators

MORPHS = ("storm-bolter", "reaper", "missile-launcher", FLAMER, "melta-gun", "conversion-beamer")


def obliterator(gun, turn=2, cp=6):
    pieces = f"obliterator:{gun} A1 east", "purestrain E1", "chaos-terminator T1"
    return chaos(chart(CORRIDOR, ["E1"]), *pieces, cp=cp, state={"turn": turn})


def test_an_obliterator_morphs_any_of_six_weapons_for_two_points_as_often_as_it_can_pay():
    for gun in MORPHS[1:]:
        table = obliterator("storm-bolter").do(Morph("m1", gun))
        assert table["m1"].ap == 2 and table.why(Shoot("m1", gun, "E1")) is None
        assert table.why(Shoot("m1", "storm-bolter", "E1")) is Why.NO_SUCH_WEAPON
    assert table.why(Morph("m1", CANNON)) is Why.NO_SUCH_WEAPON
    table.do(Morph("m1", "reaper"), Morph("m1", "storm-bolter"))
    assert table.game.command_left(MARINES) == 4


def test_it_starts_the_game_with_any_weapon_but_chooses_before_anything_is_done():
    assert obliterator("storm-bolter", turn=1).do(Morph("m1", "reaper"))["m1"].ap == 4
    assert obliterator("storm-bolter", turn=1).do(Guard("m2")).cost(Morph("m1", "reaper")) == 2


@pytest.mark.parametrize("gun", [FLAMER, "melta-gun"])
def test_its_flamer_never_runs_out_and_its_melta_fires_again_and_again(gun):
    table = obliterator(gun).set("m1", ap=20).do(*(Shoot("m1", gun, "E1"), 1) * 7)
    assert len(table.told(ev.Fired)) == 7


def test_on_a_one_it_must_morph_before_it_shoots_but_may_do_anything_else():
    shot = Shoot("m1", "storm-bolter", "E1")
    assert obliterator("storm-bolter").end(EndTurn(), 6, 2).why(shot) is None
    table = obliterator("storm-bolter").end(EndTurn(), 6, 1).walk("m1", "B1")
    assert table.why(shot) is table.why(Overwatch("m1")) is Why.MUST_MORPH
    assert table.why(Morph("m1", "storm-bolter")) is Why.ALREADY
    assert table.end(EndTurn(), 6).why(shot) is Why.MUST_MORPH
    assert table.do(Morph("m1", "reaper")).why(Shoot("m1", "reaper", "E1")) is None


# Wargear


def armed(kind):
    return chaos(chart(CORRIDOR, ["E1"]), f"{kind}-terminator A1 east", "purestrain E1")


def test_a_chain_axe_fights_as_a_chainfist_does():
    for kind in ("chain-axe-terminator", "chainfist-marine"):
        assert not charged(kind).do(CHARGE, 4, 1, 1, 4).told(ev.Slain)


def test_a_combi_flamer_has_six_shots_and_then_its_bolter():
    flame = Shoot("m1", "combi-flamer", "E1")
    table = armed("combi-flamer").set("m1", ap=20).do(*(flame, 1) * 6)
    assert (table.why(flame), table.why(Reload("m1"))) == (Why.EMPTY, Why.NO_RELOAD)
    assert "g1" not in table.do(Shoot("m1", "bolter", "E1"), 6)


def test_a_combi_melta_fires_once_a_turn_and_its_bolter_as_usual():
    melta = Shoot("m1", "combi-melta", "E1")
    table = armed("combi-melta").do(melta, 1, Shoot("m1", "bolter", "E1"), 1)
    assert table.why(melta) is Why.RECHARGING
    assert table.end(EndTurn(), 1).why(melta) is None


@pytest.mark.parametrize("facing", ["north", "east", "south"])
def test_a_power_mace_helps_from_every_angle(facing):
    assert "m1" in charged("mace-terminator", facing).do(CHARGE, 4, 1, 1, 3)


def test_a_reaper_has_no_overwatch_but_fires_with_command_points():
    assert armed("reaper").why(Overwatch("m1")) is Why.CANNOT
    pieces = "purestrain E1 west", "reaper-terminator A1 east"
    table = chaos(CORRIDOR, *pieces, cp=1, asks=(Question.REACT,)).walk("g1", "D1")
    assert "g1" not in table.do(Shoot("m1", "reaper", "D1"), 1, 6)
