"""The panel's main flows, on small maps and with scripted dice."""

from dataclasses import replace

import pytest

from calthbot.core.refusals import Refused
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players import computer, danger
from calthbot.games.hulk.present.screens.panel import follow
from calthbot.games.hulk.present.screens.scene import xy
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES, Aim, Entry, Objective
from calthbot.games.hulk.rules.position import Phase, Stand
from calthbot.games.hulk.rules.procedure import Question
from tests.games.hulk.board.kit import CHAOS, CORRIDOR, EAST, HALL, HIVE, NORTH, WEST, chart
from tests.games.hulk.present.panels import Table, find, green, labels

CORNER = """
. . . . . . .
# # # # # # .
# # # # # # .
# # # # # # .
"""
BEACON = (Objective("beacon", "The beacon", Aim.CONSOLE, "F1"),)


def changed(table, id, **fields):
    table.game.change(table[id], **fields)
    return Table(table.game.content, table.game.position, asks=table.habits.asks)


# A Marine


@pytest.mark.parametrize("aim", [Aim.REGULATOR, Aim.TOTEM])
def test_only_a_room_that_would_be_sprung_warns_of_an_ambush(aim):
    ship, work = chart(".....", rooms={"Hold": "C1-E1"}), (Objective("it", "It", aim, "E1"),)
    table = Table.on(ship, "terminator A1 east", edition=HIVE, objectives=work)
    assert ("ambush" in " ".join(labels(table.follow("move m1 C1")))) is (aim is Aim.REGULATOR)


def test_one_tap_moves_a_marine_on_to_overwatch_and_brings_up_the_next():
    table = Table.on(CORNER, "terminator A1 east", "terminator B1 east", "blip G4")
    assert green(table.follow())[0].label == "D1 →, overwatch · 4 AP · ⚠ front"
    following = table.tap("D1 →, overwatch")
    assert (table["m2"].square, table["m2"].stand) == ("D1", Stand.OVERWATCH)
    assert following.text.startswith("**Terminator 1**")


def test_with_no_enemy_near_the_first_move_is_to_press_on():
    assert green(Table.on(CORRIDOR, "terminator A1 east").follow())[0].label == "E1 → · 4 AP"


def test_a_stand_comes_before_a_walk_into_danger():
    table = Table.on(CORNER, "terminator B1 east", "purestrain G3", cp=1)
    assert labels(changed(table, "m1", ap=1).follow())[0] == "Overwatch · 1 AP + 1 CP"


def test_a_good_shot_comes_before_a_stand_that_bares_the_same_flank():
    table = Table.on(CORRIDOR, "terminator J1", "purestrain K1 west", "blip G1", goal="T1")
    assert labels(table.follow())[0].startswith("Face →, shoot Genestealer 1 ×4")


def test_a_square_is_named_and_the_door_on_the_way_is_opened():
    table = Table.on("..+.....", "terminator A1 east", goal="H1")
    table.tap("D1", "D1 → · 4 AP")
    assert table["m1"].square == "D1" and not table.game.position.closed


def test_a_shot_shows_its_odds_once_and_sustained_and_stops_at_a_kill():
    table = Table.on(CORRIDOR, "terminator A1 east", "purestrain P1 west")
    assert labels(table.follow())[:2] == [
        "Shoot Genestealer 1 ×4 · 4 AP · 94%",  # 1 - (5/6)**2 * (4/6)**6
        "Shoot Genestealer 1 · 1 AP · 31%",
    ]
    table.tap("×4", dice=[1, 5, 1, 5])
    assert "g1" not in table and table["m1"].ap == 2


def test_a_flamer_says_which_of_its_own_side_it_would_catch():
    map = chart(HALL, sections=["A1-G2"])
    table = Table.on(map, "flamer-marine D7", "terminator A1", "purestrain D2 south")
    label = find(table.tap("More…"), "own").label
    assert label.endswith("2 AP · ⚠ own Terminator 2 83% · Genestealer 1 83%")


def test_a_flamer_is_offered_a_step_and_a_shot_at_those_round_a_corner():
    junction = chart("...#####\n#.######\n#.######\n#.......", sections=["A1-C2"])
    table = Table.on(
        junction, "flamer-marine C4 west", "purestrain A1 east", "purestrain C1 west", goal="H4"
    )
    assert green(table.follow())[0].label.startswith("B4 ↑, heavy flamer at B1 · 4 AP")


def test_a_flamer_in_danger_is_offered_a_wall_of_fire_and_never_only_his_own_side():
    map = chart(CORNER, sections=["F1-G2", "A1-B1"])
    table = Table.on(map, "flamer-marine D1 east", "purestrain G4", "terminator A1 east")
    assert "Heavy flamer at F1 · 2 AP · holds off 1" in labels(table.follow())[:2]
    assert not any("own" in one for one in labels(table.follow("move m1 D1 all")))


def test_the_shot_that_the_mission_needs_is_not_suggested_and_says_so():
    nest = (Objective("nest", "The nest", Aim.BURN, "T1"),)
    map = chart(CORRIDOR, sections=["C1-E1", "S1-T1"])
    table = Table.on(map, "flamer-marine A1 east", "purestrain D1 west", objectives=nest)
    table = changed(table, "m1", fired={"heavy-flamer": 5})
    assert not any("flamer" in one for one in labels(table.follow()))
    assert "⚠ loses the mission" in find(table.tap("More…"), "flamer at C1").label


@pytest.mark.parametrize(("square", "cost"), [("E1", "4 CP"), ("G1", "2 CP")])
def test_a_burning_that_cp_could_buy_is_put_first(square, cost):
    nest = (Objective("nest", "The nest", Aim.BURN, "T1"),)
    map = chart(CORRIDOR, sections=["S1-T1"])
    table = Table.on(map, f"flamer-marine {square} east", objectives=nest, cp=4)
    assert f"{cost} · burns the nest" in green(changed(table, "m1", ap=0).follow())[0].label


def test_a_blast_that_could_harm_nothing_is_not_offered():
    table = Table.on(chart(HALL, sections=["A1-G2"]), "frost D7", edition=HIVE)
    assert not any("launcher" in one for one in labels(table.follow("all m1")))


def test_the_picture_crops_to_him_with_his_arc_reach_and_dangers():
    table = Table.on(CORRIDOR, "terminator C1 east", "purestrain K1 west")
    picture = table.follow().picture
    assert picture.selected == xy("C1") and picture.crop
    assert set(picture.arc) == {xy(f"{column}1") for column in "DEFGHIJK"}
    costs = {"A1": 4, "B1": 2, "D1": 1, "E1": 2, "F1": 3, "G1": 4}
    assert {one.square: one.cost for one in picture.reach} == {xy(s): n for s, n in costs.items()}
    assert {one.square for one in picture.dangers} == {xy("E1"), xy("F1"), xy("G1")}


def test_threats_are_told_by_his_own_sides():
    table = Table.on(CORRIDOR, "terminator J1 east", "blip E1", "purestrain O1 west")
    assert "2 enemies could assault his front and rear" in table.follow().caption


@pytest.mark.parametrize(
    ("enemy", "sides"),
    [("purestrain G1", [EAST]), ("purestrain H1", []), ("blip H1", [EAST]), ("blip I1", [])],
)
def test_a_threat_is_what_can_arrive_with_a_point_to_spare(enemy, sides):
    table = Table.on(CORRIDOR, "terminator A1 east", enemy)
    assert [one.side for one in danger.threats(table.game, table["m1"]) if not one.shoots] == sides


def test_a_destinations_warning_is_for_the_facing_that_is_drawn():
    table = Table.on(CORRIDOR, "terminator H1 east", "blip E1", cp=2)
    screen = changed(table, "m1", ap=2).follow("move m1 J1")
    assert screen.picture.plan.facing.value == "east" and "assault his rear" in screen.caption


def test_a_gun_threatens_from_round_a_corner():
    table = Table.on(CORNER, "terminator A1 east", "hybrid G4", edition=HIVE)
    assert [one.shoots for one in danger.threats(table.game, table["m1"])] == [True]


def test_a_button_never_takes_more_cp_than_it_showed():
    table = Table.on(CORRIDOR, "terminator A1 east", goal="T1", cp=6)
    route = find(table.follow(), "C1 →, overwatch · 4 AP").route
    with pytest.raises(Refused, match="now take 2 CP"):
        changed(table, "m1", ap=2).follow(route)


def test_a_win_that_cp_could_buy_is_put_first():
    table = Table.on("......", "terminator C1 east", objectives=BEACON, cp=4)
    table = changed(table, "m1", ap=0)
    assert green(table.follow())[0].label == "E1 →, work the beacon · 4 CP"
    table.tap("work the beacon")
    assert table.game.position.outcome.winner == MARINES


def test_a_redraw_is_offered_only_if_it_could_be_better():
    assert "Redraw CP" in labels(Table.on(CORRIDOR, "sergeant A1 east", cp=5).follow())
    assert "Redraw CP" not in labels(Table.on(CORRIDOR, "sergeant A1 east", cp=6).follow())


def test_ending_a_turn_in_which_nobody_has_acted_asks_first():
    table = Table.on(CORRIDOR, "terminator A1 east")
    assert "1 piece yet to act" in table.tap("End turn").text
    table.tap("End turn", "End it")
    assert table.game.position.phase is Phase.GENESTEALERS


def test_a_dreadnought_fires_a_volley():
    table = Table.on(HALL, "dreadnought C6", "purestrain C1 south", edition=CHAOS)
    following = table.tap("Volley…", "on target")
    assert table["m1"].volley and "free" in green(following)[0].label


def test_a_volley_says_which_guns_have_a_target():
    alone = Table.on(HALL, "dreadnought C4", edition=CHAOS).tap("Volley…")
    assert not green(alone) and "No weapon has a target" in alone.caption
    flamer = "dreadnought:heavy-bolters:heavy-flamer A3"
    ship = chart(HALL, sections=["A1-G2"])
    aside = Table.on(ship, flamer, "purestrain G2", edition=CHAOS).tap("Volley…")
    assert [one.label for one in green(aside)] == ["Volley · 2 AP · 1 gun on target"]
    assert "**Heavy flamer** at" in aside.caption and "Genestealer 1 83%" in aside.caption


def test_an_obliterator_morphs():
    table = Table.on(HALL, "obliterator D4", edition=CHAOS)
    table.tap("Morph…", "Morph: heavy flamer")
    assert table["m1"].weapons == ("heavy-flamer",)


# A squad


def test_one_order_plays_a_squads_quiet_turn_and_is_not_offered_again():
    table = Table.on(CORRIDOR, "terminator A1 east", "terminator B1 east", goal="T1")
    table.tap("Squad…", "Advance on the way out · no CP")
    assert table["m1"].acted and table["m2"].square > "B1"
    assert not any(one.route.startswith("order") for one in green(table.follow("squad marines")))


def test_a_force_is_not_sent_to_the_room_that_it_is_in():
    screen = Table(shipped()["hulk-chaos"]).follow()
    assert [one.label.split(" · ")[0] for one in green(screen)] == ["Advance on the idol"]
    assert "Abaddon 1" in screen.text and "another force" in screen.text


def test_a_squad_changes_its_sheet_and_all_six_end_their_turn_together():
    table = Table(shipped()["hulk-hive"])
    before = dict(table.game.position.sheets)
    table.place_blips()
    screen = table.follow(f"squad {table.game.mission.squads[-1].id}")
    change = next(menu for menu in screen.menus if "Change to" in menu.placeholder)
    table.give(table.follow(change.options[0].route))
    assert table.game.position.sheets != before
    assert change.placeholder == "Sheet: Storm Shields. Change to…"
    assert table.follow().text.count(": **") == 5
    table.tap("End for all my squads", "End it")
    assert table.play.decision.seats == (GENESTEALERS,)


# The Genestealers


def test_a_new_blip_is_placed_at_the_entry_that_is_chosen():
    entries = (Entry("1", "A1", EAST), Entry("2", "T1", WEST))
    table = Table.on(
        CORRIDOR, "terminator C1 east", entries=entries, blips_a_turn=1, state={"stack": ("3",)}
    )
    table.tap("End turn", "End it")
    assert "3 × Genestealer" in table.follow().text
    assert labels(table.follow())[1:] == ["Entry 2 · 17 away", "Entry 1 · 2 away, waits"]
    table.tap("Entry 2")
    assert table["g1"].entry == "2"


def test_a_charge_has_the_odds_of_its_first_assault_and_goes_on_in_turn():
    table = Table.on(CORRIDOR, "purestrain C1 west", "purestrain D1 west", "terminator A1 east")
    table.tap("Charge Terminator 1 · kills 66%, dies 17%", dice=[1, 1, 1, 6, 6, 1, 1, 1])
    assert "g1" not in table and "m1" not in table


def test_a_charge_and_a_move_count_overwatch():
    table = Table.on(CORRIDOR, "purestrain C1 west", "terminator A1 east")
    table = changed(table, "m1", stand=Stand.OVERWATCH)
    assert "kills 46%, dies 43%" in find(table.follow(), "Charge").label  # 25/36 arrive.
    assert "B1 ← · 1 AP · ☠ 31% on the way" in labels(table.follow("move g1 B1"))


def test_gathering_stops_out_of_sight_and_then_only_ending_the_turn_is_green():
    table = Table.on(CORNER, "blip G4", "terminator A1 east")
    following = table.tap("Gather near the Marines")
    assert table["g1"].square in ("G2", "G3")
    assert [one.route.split()[0] for one in green(following)] == ["end"]


def test_a_blips_first_button_moves_it_up_unseen():
    table = Table.on(CORNER, "blip G4", "terminator A1 east")
    first, second = green(table.follow("piece g1"))
    assert first.label.startswith(("To G2", "To G3")) and second.label.startswith("Convert")


def test_no_order_is_offered_to_those_who_cannot_carry_it_out():
    table = Table.on("..#.", "purestrain D1 west", "terminator A1 east")
    assert [one.label for one in green(table.follow())] == ["End turn · 1 unmoved"]
    assert not green(table.follow("gather A1"))


@pytest.mark.parametrize("power", ["Miasma", "Teleport"])
def test_a_power_is_cast_at_a_square(power):
    awake = {"sprung": ("room",)}
    table = Table.on(CORRIDOR, "magus T1 west", "terminator A1", edition=HIVE, state=awake)
    table.tap("T1 ←", "More…", power, f"{power} M1")
    markers = [one.square for one in table.game.position.markers]
    assert (markers if power == "Miasma" else [table["g1"].square]) == ["M1"]


# Questions and standing orders


def test_a_marine_who_asks_can_clear_a_jam_in_the_enemys_turn():
    table = Table.on(CORRIDOR, "purestrain K1 west", "terminator A1 east", cp=2, asks=("react",))
    table = changed(table, "m1", jammed=True)
    table.give(table.follow("do g1 0 J1.west"))
    assert table.play.decision.question is Question.REACT
    table.tap("#1 Clear the jam · 1 CP")
    assert not table["m1"].jammed and table.game.command_left(MARINES) == 1


def test_each_question_of_an_assault_is_answered_by_a_button():
    asks = (Question.REROLL, Question.TURN)
    table = Table.on(HALL, "purestrain E4 west", "terminator D4", asks=asks)
    table = changed(table, "m1", stand=Stand.GUARD)
    table.give(table.follow("do g1 0 - hit D4"), dice=[4, 1, 1, 2])
    assert "Terminator 1 has 2, and Genestealer 1 has 4" in table.follow().text
    table.tap("Re-roll", dice=[6])
    assert table["m1"].facing is NORTH
    table.tap("Turn")
    assert table["m1"].facing is EAST


def test_a_blips_models_are_placed_and_faced_by_buttons():
    asks = (Question.PLACE, Question.FACE)
    table = Table.on(HALL, "blip:2 D2", "terminator D7 south", asks=asks)
    table.tap("Blip 1", "Convert")
    while (question := table.play.decision.question) is not Question.ACT:
        table.tap("C2" if question is Question.PLACE else "West")
    models = {(one.square, one.facing) for one in table.game.pieces(GENESTEALERS)}
    assert models == {("D2", WEST), ("C2", WEST)}


def test_standing_orders_are_changed_by_menus():
    table = Table.on(CORRIDOR, "terminator A1 east")
    screen = table.follow("habits")
    assert table.follow(find(screen, "Keep 2 CP").route).keep == 2
    assert table.follow(find(screen, "Never shoot").route).shoot_within == 0
    assert not table.follow(find(screen, "Leave jams").route).clear_jams
    both = " ".join(find(screen, words).route for words in ("spending CP", "Parry"))
    assert table.follow(both).asks == (Question.REACT, Question.REROLL)


def test_a_blip_names_a_hybrids_heavy_weapon():
    table = Table.on(CORRIDOR, "terminator A1 west", "blip:J T1", edition=HIVE)
    assert "1 × Hybrid (heavy weapon) and 2 × Hybrid" in table.follow(seat=GENESTEALERS).text


def test_someone_who_waits_with_one_squad_of_several_sees_its_own_area():
    whole = Table(shipped()["hulk-hive"]).desk("lower-1")
    assert follow(whole, []).picture.crop is None
    crop = follow(replace(whole, seats=("lower-1",)), []).picture.crop
    assert set(crop.squares) == {xy(one.square) for one in whole.view.pieces("lower-1")}


def test_someone_who_waits_sees_only_their_own_secrets():
    table = Table.on(CORRIDOR, "terminator A1 west", "blip:3 T1", cp=5)
    text = table.follow(seat=GENESTEALERS).text
    assert "3 × Genestealer" in text and "CP" not in text


# The guided mission

NEEDS = {
    "**Advance**": "Advance on",
    "**Charge**": "Charge",
    "**Convert**": "Convert",
    "**End turn**": "End turn",
    "**Gather**": "Gather near the",
    "A bolter kills": "hoot",
    "On guard": "uard",
    "On overwatch": "verwatch",
    "free shot": "free",
    "get it done": "ork the",
}


@pytest.mark.parametrize("seat", [MARINES, GENESTEALERS])
def test_the_first_green_button_plays_the_guided_mission_and_each_tip_has_its_button(seat):
    tips = []
    table = Table(shipped()["hulk-1"])
    while decision := table.play.decision:
        if decision.seats != (seat,):
            view = table.desk().view
            table.give(computer.think(view, decision, *decision.seats, "recruit", 0))
            continue
        screen = table.follow()
        tips.append(screen.text.split("💡 ")[1])
        for words, label in NEEDS.items():
            assert words not in tips[-1] or find(screen, label)
        table.give(table.follow(green(screen)[0].route))
    assert len(set(tips)) > 2
    assert tips[0].startswith("Your goal is" if seat == MARINES else "Only you see")


def test_a_goal_that_is_out_of_reach_is_not_asked_for():
    beacon = (Objective("beacon", "The beacon", Aim.CONSOLE, "T1"),)
    guided = {"objectives": beacon, "guided": True, "state": {"turn": 2}}
    assert "in time" in Table.on(CORRIDOR, "terminator A1 east", turns=2, **guided).follow().text
    assert "in time" not in Table.on(CORRIDOR, "terminator A1 east", **guided).follow().text


def test_the_first_picture_takes_in_the_goal_that_its_tip_names():
    assert xy("L12") in Table(shipped()["hulk-1"]).follow().picture.crop.squares


def test_a_marine_who_is_short_of_points_at_the_beacon_is_told_its_price():
    table = Table.on("......", "terminator E1 east", objectives=BEACON, guided=True, cp=1)
    assert "work it for 2 AP" in changed(table, "m1", ap=0).follow("piece m1").text


@pytest.mark.parametrize(("cp", "is_told"), [(2, True), (3, False)])
def test_a_poor_draw_gets_a_tip(cp, is_told):
    table = Table.on(CORRIDOR, "sergeant A1 east", guided=True, state={"turn": 2}, cp=cp)
    assert ("**Redraw CP**" in table.follow().text) is is_told


def test_other_missions_have_no_tips():
    assert "💡" not in Table(shipped()["hulk-2"]).follow().text
