"""Each scenario's set-up, special rules and victory conditions, and rulings 29 to 39."""

import random
from dataclasses import replace

import pytest

from calthbot.games.calth.content import library
from calthbot.games.calth.players.autopilot import default_answer
from calthbot.games.calth.players.recruit import ideas, recruit_answer
from calthbot.games.calth.players.selfplay import new_game, play_out
from calthbot.games.calth.players.standing import Orders
from calthbot.games.calth.rules import events as ev, orders, setup
from calthbot.games.calth.rules.answers import (
    Advance,
    Deploy,
    Divide,
    Equip,
    Hold,
    Hurry,
    No,
    Pick,
    PlayCard,
    Run,
    Shoot,
    Special,
    Trigger,
    Yes,
)
from calthbot.games.calth.rules.board import steps_to
from calthbot.games.calth.rules.campaign import final_result
from calthbot.games.calth.rules.deployment import suggestion
from calthbot.games.calth.rules.position import Cards, Ending, Grade, Outcome, Phase
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.refusals import Why
from calthbot.games.calth.rules.sight import Sight
from calthbot.games.calth.rules.terms import Action, Side
from tests.battle import UM, WB, Battle, no_saves, position, roll, rolls
from tests.eager import idle

MISS = "blank blank"
INITIATIVE = "hit blank blank | blank blank blank"
SCENARIOS = list(library.scenarios())


def fresh(number):
    content = library.scenarios()[number].content
    return Battle(content, setup.new_position(content))


def played(number, ultramarines=idle, word_bearers=idle, seed="1", until=None):
    play = new_game(library.scenarios()[number].content)
    for _ in play_out(play, {UM: ultramarines, WB: word_bearers}, seed):
        if play.game.position.phase is until:
            break
    return play.game


def result(game):
    outcome = game.state.outcome
    return outcome and (outcome.winner, outcome.grade)


def decks(ultramarines, word_bearers):
    return {"cards": {UM: Cards(deck=ultramarines), WB: Cards(deck=word_bearers)}}


@pytest.mark.parametrize(
    ("number", "on_board", "in_reserve", "first", "hands", "deck"),
    [
        (1, (10, 10), 0, WB, (2, 2), (5, 5)),
        (2, (6, 10), 0, WB, (3, 3), (4, 4)),
        (3, (10, 6), 5, WB, (3, 3), (5, 5)),
        (4, (16, 21), 1, UM, (3, 3), (5, 5)),
        (5, (10, 13), 0, WB, (3, 3), (5, 5)),
        (6, (11, 22), 5, UM, (4, 4), (10, 10)),
    ],
)
@pytest.mark.shipped_maps
def test_forces_cards_and_initiative_in_round_one(number, on_board, in_reserve, first, hands, deck):
    game = played(number, until=Phase.ACTION)
    state = game.position
    assert tuple(sum(len(unit.models) for unit in game.units(side)) for side in Side) == on_board
    assert (len(state.reserves), state.initiative) == (in_reserve, first)
    assert tuple(len(state.cards[side].hand) for side in Side) == hands
    assert tuple(state.cards[side].deck for side in Side) == deck


@pytest.mark.parametrize(
    ("number", "order", "barricades", "doors", "obstructions"),
    [
        (1, "WU", 0, 3, 0),
        (2, "UUW", 2, 0, 0),
        (3, "UW", 3, 0, 0),
        (4, "WWUU", 3, 3, 0),
        (5, "WWUU", 3, 1, 0),
        (6, "WWWU", 0, 0, 4),
    ],
)
@pytest.mark.shipped_maps
def test_set_up_order_and_components(number, order, barricades, doors, obstructions):
    content = library.scenarios()[number].content
    board = content.board
    assert "".join(stage.side.name[0] for stage in content.scenario.setup) == order
    assert (len(board.barricades), len(board.doors)) == (barricades, doors)
    assert len(board.obstructions) == obstructions


def test_named_cards_are_dealt():
    assert "would-you-fire" in played(2, until=Phase.ACTION).position.cards[WB].hand
    assert played(3, until=Phase.ACTION).position.cards[UM].hand[:2] == (
        "melta-bomb",
        "precision-strike",
    )


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("number", SCENARIOS)
@pytest.mark.shipped_maps
def test_either_side_can_win_inside_the_clock(number, side):
    levels = (recruit_answer, idle) if side is UM else (idle, recruit_answer)
    assert any(
        played(number, *levels, str(seed)).position.outcome.winner is side for seed in range(6)
    )


@pytest.mark.parametrize("number", SCENARIOS)
@pytest.mark.shipped_maps
def test_every_barricade_has_floor_on_both_sides_and_no_hex_is_cut_off(number):
    board = library.scenarios()[number].content.board
    floor = set(filter(board.can_stand, board.terrain))
    assert all(set(pair) <= floor for pair in board.barricades)
    assert floor <= set(steps_to(board, frozenset(), (min(floor),)))


@pytest.mark.shipped_maps
def test_leaders_have_plausible_profiles():
    profiles = library.scenarios()[6].content.profiles
    assert max(profiles[id].stamina for id in ("aethon", "sedd")) <= 4
    assert profiles["sedd"].armour < profiles["terminator"].armour


@pytest.mark.parametrize("number", [1, 4])
@pytest.mark.shipped_maps
def test_no_door_can_be_walked_around(number):
    """Scenario 5 has a breach beside its door, so that one unit cannot plug the Pipeline."""
    board = library.scenarios()[number].content.board
    game = fresh(number).game
    game.position.closed = frozenset(door.edge for door in board.doors.values())
    for door in board.doors.values():
        assert game.range(*door.edge.split("/")) is None
        if door.behind:
            assert {h for h in board.terrain if game.range(door.behind[0], h) is not None} == set(
                door.behind
            )


def test_deployment_keeps_to_the_zone_and_to_capacity_and_may_be_done_in_parts():
    game = fresh(1)
    assert game.why(Deploy((("wt1", "E5"),))) is Why.OUTSIDE_ZONE
    assert game.why(Deploy((("ut1", "A1"),))) is Why.NO_SUCH_MODEL
    assert game.why(Deploy(tuple((f"wt{n}", "A1") for n in range(1, 5)))) is Why.OVER_CAPACITY
    game.do(Deploy((("wt1", "A1"),)))
    assert game.play.decision.side is WB
    game.do(suggestion(game.game))
    assert game.play.decision.side is UM


def test_a_placement_that_would_leave_no_room_is_refused():
    game = fresh(4)
    zone = game.game.board.zones["antechamber"]
    cramped = replace(zone, hexes=zone.hexes[:3])
    board = replace(game.game.board, zones={**game.game.board.zones, "antechamber": cramped})
    game = Battle(replace(game.game.content, board=board), game.state)
    assert game.why(Deploy((("ws1", "A1"),))) is Why.NO_ROOM_LEFT


def test_a_squad_is_armed_within_its_limits_until_it_starts_to_deploy():
    game = fresh(1)
    assert game.why(Equip("wt", (("special", ("heavy-bolter",)),))) is Why.CANNOT_EQUIP
    assert game.why(Equip("ut", (("special", ("flamer",)),))) is Why.CANNOT_EQUIP
    game.do(Equip("wt", (("special", ("meltagun",)), ("blade", ("power-fist",)))))
    assert game.game.reserve("wt2").gear == ("meltagun",)
    assert game.game.reserve("wt1").gear == ("plasma-pistol", "power-fist")
    game.do(Deploy((("wt9", "A1"),)))
    assert game.why(Equip("wt", (("special", ("flamer",)),))) is Why.CANNOT_EQUIP


def test_every_weapon_is_somebodys_option():
    content = library.scenarios()[1].content
    kits = [
        kit for squad in content.squads.values() for slot in squad.slots for kit in slot.options
    ]
    kits += [profile.gear for profile in content.profiles.values()]
    assert {id for kit in kits for id in kit} == set(content.gear)


def test_depleted_squads_keep_their_options():
    reserves = fresh(5).state.reserves
    second = [model for model in reserves if model.force == "wu"]
    assert [model.profile for model in second] == ["veteran"] * 6
    assert {"meltagun", "missile-launcher", "vexilla"} <= {id for m in second for id in m.gear}


def test_ruling_29_decks_are_clocks_only_where_the_scenario_says():
    for number, rounds, winner in ((2, 4, WB), (3, 5, UM), (5, 5, UM), (6, 6, WB), (1, 6, None)):
        game = played(number)
        assert sum(isinstance(event, ev.Readied) for event in game.events) == rounds
        assert game.scenario.last_round == rounds
        assert game.position.outcome.winner is winner or number == 6
    game = played(4)
    assert game.position.round == 12
    assert [(len(cards.hand), cards.deck) for cards in game.position.cards.values()] == [(8, 0)] * 2


# Scenario 1


def test_the_doors_seal_after_rounds_three_four_and_six():
    round, sealed = 0, {}
    for event in played(1).events:
        round = event.round if isinstance(event, ev.RoundBegan) else round
        if isinstance(event, ev.DoorChanged):
            sealed[event.door] = round
    assert sealed == {"Primus": 3, "Secundus": 4, "Tertius": 6}


@pytest.mark.parametrize(
    ("ultramarines", "word_bearers", "winner"),
    [
        ({"K5": "3 boltgun"}, {"K1": "boltgun", "K2": "boltgun", "I5": "3 boltgun"}, UM),
        ({"K5": "2 boltgun"}, {"K1": "boltgun", "K9": "boltgun"}, WB),
        ({"J5": "2 boltgun"}, {"K8": "2 boltgun", "J7": "boltgun"}, None),
    ],
)
def test_ruling_30_models_behind_the_doors_win_and_units_break_a_tie(
    ultramarines, word_bearers, winner
):
    shut = frozenset({"J2/K2", "J7/K8"})
    game = position(ultramarines, word_bearers, scenario=1, state={"round": 6, "closed": shut})
    game.next_round()
    assert result(game) == (winner, None)


def test_ruling_30_wiping_out_the_enemy_does_not_win():
    game = position({"D2": "boltgun"}, {"D4": "boltgun"}, scenario=1, state={"round": 6})
    game.shoot("D2", "D4", rolls("hit hit", MISS))
    assert result(game) is None
    game.hold("D2")
    assert result(game) == (None, None)


# Scenario 2


def test_three_terminators_wait_in_the_antechamber_until_round_three():
    game = fresh(2)
    assert game.why(Deploy(tuple((f"uc{n}", "I8") for n in range(1, 5)))) is Why.TOO_MANY
    play, points = new_game(game.game.content), {}
    for _ in play_out(play, dict.fromkeys(Side, idle), "1"):
        if play.game.position.round:
            now = [play.game.position.units[hex].points for hex in ("I8", "J8", "K8")]
            points.setdefault(play.game.position.round, now)
    assert points == {1: [0, 0, 0], 2: [0, 0, 0], 3: [2, 2, 2], 4: [2, 2, 2]}


def test_ruling_31_inactive_terminators_pin_and_strike_back_but_never_retreat_or_take_cards():
    state = {"inactive": frozenset({"I8.1"})}
    friends = {"I8": "terminator", "A3": "aethon"}
    game = position(
        friends,
        {"I7": "boltgun"},
        scenario=2,
        hand="second-wind fighting-withdrawal dread-litany",
        points={"I8": 0},
        state=state,
    )
    assert game.why(Hold("I8")) is Why.INACTIVE
    assert not orders.turn_cards(game.game, UM)
    assert game.game.is_pinned(game.unit("I7"))
    game.hold("A3")
    game.assault("I7", "I8", rolls(MISS, MISS), card="dread-litany")
    assert game.ids("I8") == ["I8.1"] and game.events(ev.StoodFast)
    assert not game.events(ev.Beaten) and not game.events(ev.LastStand)


def test_the_override_wins_and_only_aethon_on_the_cogitator_can_input_it():
    override = Special("J4", "Contingency Override")
    assert position({"J4": "terminator"}, scenario=2).why(override) is Why.NO_SPECIAL
    assert Action.SPECIAL not in position({"J3": "aethon"}, scenario=2).actions("J3")
    game = position({"J4": "aethon"}, {"A3": "boltgun"}, scenario=2)
    game.do(override)
    assert result(game) == (UM, None)


def test_ruling_31_a_foiled_override_still_costs_its_point():
    enemies = {"J3": "3 boltgun", "K4": "boltgun"}
    game = position({"J4": "aethon"}, enemies, scenario=2, points=dict.fromkeys(enemies, 0))
    game.do(Special("J4", "Contingency Override"), "blank crit")
    assert (result(game), game.unit("J4").points) == (None, 1)
    game.do(Special("J4", "Contingency Override"), "blank shield")
    assert result(game) == (UM, None)


@pytest.mark.parametrize(("number", "ours", "theirs"), [(2, "F3", "F5"), (4, "E6", "E8")])
def test_aethons_death_loses_scenarios_two_and_four(number, ours, theirs):
    game = position({ours: "aethon"}, {theirs: "3 boltgun"}, scenario=number, turn=WB)
    game.shoot(theirs, ours, rolls(roll(hit=6), roll(blank=6)))
    assert result(game) == (WB, None)


# Scenario 3


def test_nobody_sees_past_three_hexes():
    game = position({"D2": "boltgun"}, {"D5": "boltgun", "H8": "boltgun"}, scenario=3)
    assert game.game.sight("H2", "H5") is Sight.CLEAR
    assert game.game.sight("H2", "H6") is Sight.NONE
    game = position({"H2": "boltgun"}, {"H6": "boltgun"}, scenario=3)
    assert game.why(Shoot("H2", "H6")) is Why.TOO_DARK


def test_ruling_32_a_terminator_arrives_spent_on_a_free_node_or_dies_on_a_blank():
    game = position(
        {"K1": "boltgun"}, {"K6": "gharax"}, scenario=3, reserves="uc", points={"K6": 0}
    )
    game.do(Special("K1", "Teleport"), "shield", arriving_model=Pick("uc1"), arrival=Pick("G3"))
    assert Pick("K6") not in game.questions(Question.ARRIVAL)[0].options
    assert (game.ids("G3"), game.unit("G3").points) == (["uc1"], 0)
    game.do(Special("K1", "Teleport"), "blank", arriving_model=Pick("uc2"))
    assert [model.id for model in game.state.fallen] == ["uc2"]
    crowd = dict.fromkeys(["K1", "G1", "G3", "H5", "K4", "K6"], "boltgun")
    assert Action.SPECIAL not in position(crowd, scenario=3, reserves="uc").actions("K1")


def test_ruling_32_terminators_in_reserve_do_not_prevent_defeat():
    game = position({"H2": "boltgun"}, {"H5": "boltgun"}, scenario=3, reserves="uc", turn=WB)
    game.shoot("H5", "H2", rolls("hit hit", MISS))
    assert result(game) == (WB, None)


def test_destroying_sor_gharax_wins_scenario_three():
    game = position({"H2": "boltgun"}, {"H4": "gharax"}, scenario=3, damage=("fist", "gun", "legs"))
    game.shoot("H2", "H4", rolls("hit hit", roll(blank=3)), draws="core")
    assert result(game) == (UM, None)


def test_ruling_33_the_winning_advance_starts_on_the_hex_and_needs_no_room():
    boxed_in = {"K8": "boltgun", "J8": "boltgun"}
    game = position(boxed_in, {"K9": "gharax"}, scenario=3, turn=WB)
    game.advance("K9", None)
    assert result(game) == (WB, None)
    game = position({"L10": "aethon"}, {"L9": "boltgun"}, scenario=4)
    game.advance("L10", None)
    assert result(game) == (UM, None)
    assert position({"L10": "terminator"}, scenario=4).why(Advance("L10", None)) is Why.NO_EXIT
    game = position({"A1": "boltgun"}, {"K8": "gharax"}, scenario=3, turn=WB)
    game.advance("K8", "K9")
    assert result(game) is None


def test_any_advance_from_the_marked_hex_wins():
    game = position({"A1": "boltgun"}, {"K9": "gharax"}, scenario=3, turn=WB)
    game.advance("K9", "K8")
    assert result(game) == (WB, None)


# Scenario 4


def test_ruling_34_the_round_limit_is_a_draw_and_without_one_there_is_no_end():
    game = position(
        {"A8": "aethon"}, {"A1": "sedd"}, scenario=4, state={"round": 3, "round_limit": 3}
    )
    game.next_round()
    assert game.state.outcome == Outcome(None, Ending.ROUND_LIMIT)
    game = position(
        {"A8": "aethon"}, {"A1": "sedd"}, scenario=4, state={"round": 50, **decks(0, 0)}
    )
    game.next_round(INITIATIVE)
    assert (game.state.round, result(game)) == (51, None)


def test_ruling_34_the_ward_is_declared_once_and_rerolls_defence_for_that_round():
    game = position({"E6": "boltgun"}, {"E8": "boltgun"}, scenario=4)
    game.next_round(INITIATIVE, ward=Yes())
    assert game.events(ev.Warded)
    game.shoot("E6", "E8", rolls("hit hit", "hit blank", "shield blank"))
    game.shoot("E8", "E6", rolls("hit blank", MISS))
    game.next_round(INITIATIVE)
    assert len(game.questions(Question.WARD)) == 1
    game.shoot("E6", "E8", rolls("hit hit", MISS))
    assert game.count("E8") == 0


def test_ruling_35_the_bull_is_released_once_and_spends_a_point_at_once():
    state = {"closed": frozenset({"J6/K6", "K9/L9"})}
    game = position(
        {"A8": "aethon"}, {"J2": "boltgun"}, scenario=4, reserves="wg", turn=WB, state=state
    )
    game.advance("J2", "K2")
    assert "J6/K6" not in game.state.closed
    assert (game.play.decision.side, game.why(Hold("K2"))) == (WB, Why.BONUS_FIRST)
    game.advance("K6", "J6")
    assert (game.unit("J6").points, game.play.decision.side) == (1, UM)
    game.hold("A8")
    game.advance("K2", "K1")
    assert len(game.events(ev.Placed)) == 1


def test_ruling_35_a_retreat_releases_him_to_the_nearest_free_hex_under_his_players_orders():
    state = {"closed": frozenset()}
    game = position(
        {"I2": "2 boltgun", "K6": "boltgun"},
        {"J2": "2 boltgun"},
        scenario=4,
        reserves="wg",
        state=state,
    )
    game.assault("I2", "J2", rolls("hit hit", MISS, "blank"))
    assert game.game.range("K6", game.game.unit_of("wg1").hex) == 1
    assert (game.play.decision.side, game.play.acting) == (WB, WB)
    game.do(orders.least_order(game.game, game.game.unit_of("wg1")))
    assert game.play.decision.side is WB, "his action did not use up the Word Bearers' turn"


def released(**more):
    state = {"closed": frozenset({"J6/K6", "K9/L9"})}
    friends = {"J2": "boltgun"} | more
    game = position({"A8": "aethon"}, friends, scenario=4, reserves="wg", turn=WB, state=state)
    game.advance("J2", "K2")
    return game


def test_ruling_35_the_released_bull_may_not_hold_while_he_can_act():
    game = released()
    assert Action.HOLD not in game.actions("K6")
    assert game.refusal(Hold("K6")).startswith("K6 has just been released and must make an action")
    assert "Hold" not in game.refusal(Hold("K2"))
    view, decision = game.game.view_for(WB), game.play.decision
    assert not game.why(default_answer(view, decision, Orders()))
    assert not [idea for idea in ideas(view, WB) if game.why(idea.answer)]
    game.advance("K6", "J6")
    game.hold("A8")
    assert not game.why(Hold("J6"))


def test_ruling_35_with_nothing_else_to_do_he_holds_and_pays_for_it():
    free = released().game
    game = released(**dict.fromkeys(free.adjacent("K6"), "3 boltgun"))
    assert game.actions("K6") == [Action.HOLD]
    game.hold("K6")
    assert (game.unit("K6").points, game.play.decision.side) == (1, UM)


def test_ruling_36_doors_open_in_mid_run_for_those_who_may_open_them():
    game = position({"J9": "aethon", "I2": "boltgun"}, {"A1": "sedd"}, scenario=4, points={"A1": 0})
    assert game.why(Run("I2", ("J2", "K2"))) is Why.EDGE_CLOSED
    game.run("J9", "K9", "L9")
    assert game.count("L9") == 1
    game = position({"J9": "terminator"}, {"I2": "boltgun"}, scenario=4)
    game.advance("J9", "K9")
    game.advance("I2", "J2")
    assert game.state.closed == {"K9/L9", "J6/K6"}


# Scenario 5


def divided():
    game = fresh(5)
    game.do(suggestion(game.game))
    game.do(suggestion(game.game))
    return game


def test_ruling_37_sedd_stands_apart_and_each_side_forms_five_units_of_bulk_two_or_three():
    game = fresh(5)
    assert game.ids("D5") == ["ws1"]
    ids = [model.id for model in setup.waiting(game.game)]
    assert (
        game.why(Divide(tuple(tuple(ids[k : k + 3]) for k in range(0, 12, 3)))) is Why.BAD_DIVISION
    )
    lone = (ids[:3], ids[3:6], ids[6:9], ids[9:11], ids[11:])
    assert game.why(Divide(tuple(map(tuple, lone)))) is Why.BAD_DIVISION
    assert len(divided().state.groups) == 10


def test_players_alternate_placing_anyones_unit_well_apart_and_outside_the_pipeline():
    game = divided()
    theirs = game.state.groups[0]

    def place(hex):
        return Deploy(tuple((id, hex) for id in theirs))

    assert game.play.decision.side is UM
    assert game.why(place("D7")) is game.why(place("K7")) is Why.TOO_CLOSE
    assert game.why(Deploy(((theirs[0], "H1"),))) is Why.NOT_A_GROUP
    game.do(place("H1"))
    assert (game.unit("H1").side, game.play.decision.side) == (WB, WB)


def test_the_quick_option_places_for_one_side_only():
    game = divided()
    game.do(Hurry())
    for _ in range(5):
        assert (game.play.decision.side, game.play.decision.question) == (WB, Question.SET_UP)
        game.do(suggestion(game.game))
    assert len(game.state.units) == 11


def test_ruling_37_the_spacing_relaxes_when_no_hex_is_left():
    game = divided().game
    rng, unit = random.Random(1), game.position.units["D5"]
    while all(
        not game.within(u, h, 2) for h in setup.open_hexes(game) for u in game.position.units
    ):
        game.position.units[rng.choice(setup.open_hexes(game))] = unit
    hexes = setup.open_hexes(game)
    assert hexes and not any(game.within(u, h, 1) for h in hexes for u in game.position.units)


def test_sedd_opens_the_jammed_door_and_others_need_a_critical():
    game = position({"A1": "boltgun"}, {"H7": "sedd"}, scenario=5, turn=WB)
    game.advance("H7", "I7")
    assert not game.state.closed
    game = position({"A1": "boltgun"}, {"H7": "2 boltgun"}, scenario=5, turn=WB)
    game.advance("H7", "I7", "hit hit")
    assert game.state.closed
    game.hold("A1")
    game.hold("I7", "blank crit")
    assert not game.state.closed


def test_murderflares_burn_on_a_hit_in_rubble_and_on_a_critical_beside_it():
    game = position(
        {"C3": "flamer, boltgun", "C4": "2 boltgun"},
        {"G8": "2 boltgun", "G9": "2 boltgun"},
        scenario=5,
    )
    game.next_round(rolls("crit", "shield", "hit", "crit", INITIATIVE))
    assert game.ids("C3") == ["C3.1"]
    assert [game.count(hex) for hex in ("G8", "C4", "G9")] == [2, 2, 1]


def test_ruling_37_a_unit_on_and_beside_rubble_rolls_for_each():
    game = position({"C3": "3 boltgun"}, {"A1": "sedd"}, scenario=5)
    board = game.game.board
    ground = replace(board, terrain={**board.terrain, "C4": board.terrain["C3"]})
    game = Battle(replace(game.game.content, board=ground), game.state)
    game.next_round(rolls("hit", "crit", INITIATIVE))
    assert game.count("C3") == 1


def test_seismic_turmoil_halves_round_one_and_any_round_with_a_critical_on_both_sides():
    assert {unit.points for unit in played(5, until=Phase.ACTION).units()} == {1}
    for dice, points in (
        ("crit hit blank | crit blank blank", 1),
        ("crit hit blank | hit blank blank", 2),
        ("crit blank blank | crit blank blank | hit blank blank | blank blank blank", 2),
    ):
        game = position({"A1": "boltgun"}, {"B5": "sedd"}, scenario=5)
        game.next_round(dice)
        assert game.unit("A1").points == points


def test_sedd_ignites_the_pipeline_with_a_die_for_each_helper_inside():
    enemies = {"K7": "sedd, boltgun", "L6": "2 boltgun", "I7": "3 boltgun"}
    game = position({"A1": "boltgun"}, enemies, scenario=5)
    game.next_round(rolls(roll(hit=6), INITIATIVE))
    assert result(game) is None
    game.next_round(roll(crit=1, blank=5))
    assert result(game) == (WB, None)


def test_killing_sedd_wins_scenario_five():
    game = position({"B4": "3 boltgun"}, {"B6": "sedd"}, scenario=5)
    game.shoot("B4", "B6", rolls(roll(hit=6), no_saves("sedd")))
    assert result(game) == (UM, None)


def test_ruling_39_the_first_condition_met_ends_the_game():
    game = position(
        {"A1": "boltgun"}, {"K7": "sedd"}, scenario=5, state={"round": 5, **decks(1, 1)}
    )
    game.next_round("crit blank blank")
    assert (result(game), game.state.cards[WB].deck) == ((WB, None), 1)
    game = position({"H2": "aethon"}, {"H4": "sedd"}, scenario=6, turn=WB)
    game.shoot(
        "H4",
        "H2",
        rolls("crit hit hit", roll(crit=2, hit=2), roll(blank=6)),
        critical=Trigger("H4.1", "plasma-pistol"),
    )
    assert result(game) == (UM, Grade.MINOR)


# Scenario 6


def test_each_side_chooses_two_cards_and_draws_two_a_round():
    game = played(6, until=Phase.DEAL)
    battle = Battle(game.content, game.position)
    picks = [Pick(id) for id in ("overwatch", "melta-bomb", "warpfire", "dying-curse")]
    battle.do(picks[0], starting_card=picks[1:])
    assert [cards.hand[:2] for cards in battle.state.cards.values()] == [
        ("overwatch", "melta-bomb"),
        ("warpfire", "dying-curse"),
    ]


def test_ruling_38_terminators_land_one_to_a_hex_beside_the_units_already_there():
    game = position({"A1": "aethon"}, {"K3": "sedd"}, scenario=6, reserves="uc")
    game.next_round(INITIATIVE, arriving_model=[Pick("uc2"), Pick("uc1")], arrival=Pick("B1"))
    assert (game.ids("B1"), game.ids("A2")) == (["uc2"], ["uc1"])
    assert game.unit("B1").points == 2
    assert (len(game.state.fallen), game.state.reserves) == (3, ())


def test_ruling_38_the_abyss_is_seen_and_counted_across_but_not_entered():
    game = position({"K3": "boltgun"}, {"K5": "boltgun"}, scenario=6)
    assert (game.game.sight("K3", "K5"), game.game.range("K3", "K5")) == (Sight.CLEAR, 2)
    assert game.why(Advance("K3", "K4")) is Why.IMPASSABLE


def test_ruling_38_a_retreat_beside_the_abyss_kills_with_no_last_stand():
    game = position({"J5": "2 boltgun"}, {"K5": "3 boltgun"}, scenario=6)
    game.assault("J5", "K5", rolls("hit hit", MISS, MISS))
    assert [casualty.cause for casualty in game.events(ev.Casualty)][1:] == [ev.Cause.ABYSS] * 2


def test_ruling_38_an_obstruction_blocks_until_one_attack_scores_four_hits():
    game = position(
        {"C2": "3 boltgun", "D2": "2 boltgun"}, {"E2": "boltgun"}, scenario=6, points={"E2": 0}
    )
    assert game.why(Shoot("D2", "E2")) is Why.NO_SIGHT
    assert game.why(Shoot("D2", "F7/G7")) is Why.NO_SIGHT
    game.shoot("D2", "D2/E2", "hit hit hit blank")
    game.shoot("C2", "D2/E2", roll(hit=3, blank=3))
    assert "D2/E2" in game.state.closed
    game.shoot("D2", "D2/E2", "hit hit hit crit")
    assert game.game.is_pinned(game.unit("D2"))


def test_sor_gharax_walks_through_an_obstruction():
    game = position({"A1": "aethon"}, {"G7": "gharax", "F5": "boltgun"}, scenario=6, turn=WB)
    assert game.why(Advance("F5", "E5")) is Why.EDGE_CLOSED
    game.run("G7", "F7", "E7")
    assert "F7/G7" not in game.state.closed


def test_vengeance_rerolls_blanks_and_aethons_unit_every_miss():
    def rerolled(attacker, dice, foe="sedd"):
        game = position({"H4": attacker}, {"H5": foe}, scenario=6)
        game.play.answer(UM, game.legal("H4", Action.ASSAULT)[0])
        game.play.take_chance(type("Luck", (), {"randrange": lambda *_: dice.pop()})())
        asked = game.play.decision
        return asked.options[0].faces if asked.question is Question.ATTACK_REROLL else ()

    assert rerolled("3 boltgun", [5, 3, 3]) == ("blank",)
    assert rerolled("aethon", [5, 3, 3, 5, 3]) == ("blank",) * 2 + ("shield",) * 3
    assert rerolled("3 boltgun", [5, 3, 3], foe="boltgun") == ()


@pytest.mark.parametrize(("ally", "grade"), [("aethon", Grade.MAJOR), ("boltgun", Grade.MINOR)])
def test_killing_sedd_is_a_major_victory_while_aethon_lives(ally, grade):
    game = position({"H2": "3 boltgun", "A1": ally}, {"H5": "sedd"}, scenario=6)
    game.shoot("H2", "H5", rolls(roll(hit=6), no_saves("sedd")))
    assert result(game) == (UM, grade)


@pytest.mark.parametrize(
    ("hex", "foe", "expected"),
    [
        ("K3", "aethon", (WB, Grade.MINOR)),
        ("K3", "boltgun", (WB, Grade.MAJOR)),
        ("H5", "aethon", (None, None)),
    ],
)
def test_an_empty_deck_ends_scenario_six_by_where_sedd_stands(hex, foe, expected):
    game = position({"A1": foe}, {hex: "sedd"}, scenario=6, state={"round": 6, **decks(0, 0)})
    game.next_round()
    assert result(game) == expected


@pytest.mark.parametrize(
    ("earlier", "last", "final"),
    [
        ("UUUWW", (UM, Grade.MINOR), (UM, Grade.MAJOR)),
        ("UUUWW", (UM, Grade.MAJOR), (UM, Grade.MAJOR)),
        ("UU--W", (WB, Grade.MAJOR), (WB, Grade.MINOR)),
        ("UUUWW", (WB, Grade.MINOR), (None, None)),
        ("WWWWW", (None, None), (None, None)),
        ("UU-WW", (WB, Grade.MINOR), (WB, Grade.MINOR)),
    ],
)
def test_ruling_39_the_campaign_moves_the_last_result_unless_it_is_tied(earlier, last, final):
    winners = [{"U": UM, "W": WB, "-": None}[letter] for letter in earlier]
    outcome = final_result(winners, Outcome(last[0], Ending.RULE, grade=last[1]))
    assert (outcome.winner, outcome.grade) == final


def test_ruling_39_resigning_scenario_six_is_a_major_defeat():
    game = fresh(6)
    game.play.resign(WB)
    assert result(game) == (UM, Grade.MAJOR)
    assert game.play.fault(UM, No()).why is game.play.fault(UM, PlayCard("x")).why is Why.GAME_OVER
