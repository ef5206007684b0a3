"""Each ruling about the core rules. The scenarios' rulings are in test_scenarios.py."""

import random
from dataclasses import replace

import pytest

from calthbot.games.calth.players.recruit import recruit_answer
from calthbot.games.calth.present.screens.choices import question_options
from calthbot.games.calth.rules import events as ev, orders
from calthbot.games.calth.rules.answers import (
    Advance,
    Assault,
    Consolidate,
    No,
    Pick,
    PlayCard,
    Reroll,
    Retreat,
    Run,
    Shoot,
    Special,
    Trigger,
    Yes,
)
from calthbot.games.calth.rules.declare import cover_from
from calthbot.games.calth.rules.position import Phase
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.refusals import Why
from calthbot.games.calth.rules.sight import Sight
from calthbot.games.calth.rules.strike import Cover
from calthbot.games.calth.rules.terms import Action
from tests.battle import UM, WB, grid, no_saves, position, roll, rolls

FAR = {"I9": "boltgun"}
MISS = "blank blank"


def door(edge):
    return [{"name": "Test", "edge": edge, "sealed": True}]


def dice_of(game, order):
    return orders.attack_of(game.game, order).dice


def test_ruling_01_a_round_opens_with_hazards_checks_initiative_cards_and_points():
    game = position({"C3": "2 boltgun"}, {"K7": "sedd"}, scenario=5)
    game.next_round("hit | blank blank blank | crit blank blank | blank blank blank")
    kinds = [type(event) for event in game.game.events if not isinstance(event, ev.StandingOrder)]
    assert kinds == [
        *(ev.RoundBegan, ev.RuleUsed, ev.Casualty, ev.RuleUsed),
        *(ev.InitiativeTaken, ev.Drew, ev.Drew, ev.Readied),
    ]


def test_ruling_01_a_critical_is_one_hit_for_initiative_and_ties_are_rolled_again():
    game = position({"A1": "boltgun"}, FAR)
    game.next_round("crit blank blank | hit blank blank | crit blank blank | hit hit blank")
    assert game.state.initiative is game.state.turn is WB


def test_each_living_sergeant_adds_an_initiative_die():
    game = position({"A1": "sergeant", "A3": "sergeant"}, FAR)
    game.next_round(rolls(roll(hit=5), roll(hit=3)))
    assert game.state.initiative is UM


def test_sides_alternate_until_one_is_spent_and_the_round_ends_when_both_are():
    game = position({"A1": "boltgun", "A3": "boltgun"}, FAR, points={"I9": 1})
    turns = []
    for hex in ("A1", "I9", "A1", "A3", "A3"):
        turns.append(game.play.decision.side)
        game.hold(hex)
    assert turns == [UM, WB, UM, UM, UM]
    assert game.play.record.start.phase is Phase.OPENING


def test_ruling_02_doing_nothing_costs_a_tactical_point():
    game = position({"A1": "boltgun"}, FAR)
    assert game.why(No()) is Why.OTHER_QUESTION
    assert game.why(Consolidate("A1", ())) is Why.NOBODY_MOVES
    game.hold("A1")
    assert (game.unit("A1").points, game.state.turn) == (1, WB)


def test_ruling_03_joiners_take_the_units_points_and_each_split_copies_what_is_left():
    game = position({"D4": "3 boltgun", "D5": "boltgun"}, FAR)
    game.consolidate("D4", {"D4.1": "D5", "D4.2": "C4", "D4.3": "E4"})
    assert [game.unit(hex).points for hex in ("D5", "C4", "E4")] == [2, 1, 1]
    game = position({"D4": "boltgun", "D5": "boltgun"}, FAR, points={"D5": 0})
    game.consolidate("D4", {"D4.1": "D5"})
    assert game.unit("D5").points == 0


def test_ruling_04_a_pinned_unit_may_leave_contact_but_not_make_a_special_action():
    game = position({"K1": "boltgun"}, {"K2": "boltgun"}, scenario=3, reserves="uc")
    assert game.actions("K1") == [Action.ADVANCE, Action.CONSOLIDATE, Action.ASSAULT, Action.HOLD]
    assert game.why(Special("K1", "Teleport")) is Why.NO_SPECIAL
    assert game.refusal(Shoot("K1", "K2")) == (
        "K1 is Pinned by K2, so it cannot Shoot. It can Advance, Consolidate, Assault or Hold."
    )
    game = position({"D4": "boltgun"}, {"D5": "boltgun"})
    game.advance("D4", "D3")
    assert not game.game.is_pinned(game.unit("D3"))


def test_ruling_05_rubble_and_friends_stop_a_run_and_barricades_do_not():
    game = position(
        {"E5": "boltgun", "E4": "boltgun"},
        FAR,
        grid=grid(rubble="E5 E6"),
        barricades=["F5/E5", "F5/G6"],
    )
    assert game.why(Run("E5", ("E6", "E7"))) is Why.RUN_ENDS_IN_RUBBLE
    assert game.why(Run("E5", ("E4", "E3"))) is Why.OCCUPIED
    assert {"E6", "G6"} <= game.run_ends("E5")
    assert not {"E7", "E3", "E5"} & game.run_ends("E5")


def test_a_run_stops_next_to_an_enemy():
    game = position({"E3": "boltgun"}, {"F4": "boltgun"})
    assert game.why(Run("E3", ("E4", "E5"))) is Why.RUN_ENDS_AT_ENEMY
    assert game.why(Run("E3", ("E4",))) is None


def test_a_sealed_door_stops_movement_pinning_and_assault():
    game = position({"E4": "boltgun"}, {"E5": "boltgun"}, doors=door("E4/E5"))
    assert not game.game.is_pinned(game.unit("E4"))
    assert game.why(Assault("E4", "E5")) is Why.EDGE_CLOSED
    assert (
        position({"E4": "boltgun"}, doors=door("E4/E5")).why(Advance("E4", "E5")) is Why.EDGE_CLOSED
    )


def test_ruling_06_range_goes_around_walls_doors_and_obstructions_and_through_models():
    assert position({"E5": "boltgun"}).game.range("E4", "E6") == 2
    assert position(grid=grid(wall="E5")).game.range("E4", "E6") == 3
    assert position(doors=door("E4/E5")).game.range("E4", "E5") == 2
    assert position(obstructions=["E4/E5"]).game.range("E4", "E5") == 2


def test_ruling_07_a_line_along_an_edge_is_stopped_only_from_both_sides():
    def along(units=None, enemies=None, wall=""):
        return position(units, enemies, grid=grid(wall=wall)).game.sight("C5", "E5")

    assert along(wall="D4") is along({"D4": "boltgun"}) is Sight.CLEAR
    assert along(wall="D4 D5") is Sight.NONE
    assert along({"D4": "boltgun"}, wall="D5") is Sight.OBSCURED
    assert along({"D4": "boltgun"}, {"D5": "boltgun"}) is Sight.OBSCURED
    assert position({"B1": "boltgun"}).game.sight("A1", "C1") is Sight.OBSCURED
    assert position(grid=grid(wall="B1")).game.sight("A1", "C1") is Sight.NONE


def test_ruling_08_a_corner_is_not_a_hex_but_the_end_of_a_door_is_a_door():
    # From A1 to B5 the line touches one corner each of B2 and A4.
    assert position(grid=grid(wall="B2 A4")).game.sight("A1", "B5") is Sight.CLEAR
    assert position(doors=door("A2/B2")).game.sight("A1", "B5") is not Sight.CLEAR
    assert position(obstructions=["A2/B2"]).game.sight("A1", "B5") is not Sight.CLEAR


def test_ruling_09_a_wedge_past_a_wall_is_obscured_and_sight_can_be_one_way():
    game = position(grid=grid(wall="D4")).game
    hexes = list(game.board.terrain)
    assert game.sight("C4", "F5") is Sight.NONE
    assert game.sight("D2", "E6") is Sight.OBSCURED
    assert any(
        game.sight(a, b) is Sight.OBSCURED and game.sight(b, a) is Sight.NONE
        for a in hexes
        for b in hexes
    )


def test_ruling_10_a_barricade_counts_in_the_targets_hex_on_the_centre_line():
    game = position({"E3": "boltgun"}, barricades=["E5/E4"]).game
    assert cover_from(game, "E4", "E5") == Cover(barricade=True)
    assert cover_from(game, "E2", "E5") == Cover(obscured=True, barricade=True)
    assert cover_from(game, "F3", "E5").barricade, "the line touches its end"
    assert not cover_from(game, "G4", "E5").barricade
    assert not cover_from(game, "E5", "E4").barricade
    assert not cover_from(game, "E4", "E6").barricade


def test_ruling_11_cover_stacks_for_every_defence_roll_and_outlasts_armour_but_not_in_melee():
    cover = {"grid": grid(rubble="E5"), "barricades": ["E5/E4"]}
    game = position({"E2": "3 boltgun", "E3": "boltgun"}, {"E5": "2 boltgun"}, **cover)
    game.shoot("E2", "E5", rolls(roll(hit=4, blank=2), roll(blank=7), roll(blank=7)))
    assert game.count("E5") == 0
    game = position({"E3": "meltagun"}, {"E5": "terminator"}, **cover)
    game.shoot("E3", "E5", rolls("crit hit blank", roll(blank=3)))
    assert game.count("E5") == 0
    game = position({"E4": "2 boltgun"}, {"E5": "boltgun"}, **cover)
    game.assault("E4", "E5", rolls("hit hit", MISS))
    assert game.count("E5") == 0


def test_an_obscured_shot_triggers_no_critical_effect():
    game = position({"E2": "boltgun", "E3": "boltgun"}, {"E5": "boltgun"})
    game.shoot("E2", "E5", rolls("crit blank", roll(blank=4)))
    assert game.unit("E5").points == 2


def test_ruling_12_only_enemies_are_targets_even_next_to_a_friend():
    game = position({"B2": "boltgun", "E3": "boltgun"}, {"E2": "boltgun"})
    assert game.why(Shoot("B2", "E3")) is game.why(Assault("E3", "B2")) is Why.NO_TARGET
    assert game.legal("B2", Action.SHOOT) == [Shoot("B2", "E2")]


def test_ruling_13_every_weapon_in_range_fires_and_melee_bonuses_add_up():
    game = position(
        {"E1": "sergeant, flamer, boltgun"}, {"E4": "boltgun", "H3": "boltgun", "E9": "boltgun"}
    )
    assert dice_of(game, Shoot("E1", "E4")) == 2 + 4 + 2
    assert dice_of(game, Shoot("E1", "H3")) == 2
    game = position({"E1": "sergeant", "E3": "terminator+paired-claws"}, {"E2": "boltgun"})
    assert dice_of(game, Assault("E1", "E2")) == 1 + 1 + 1
    assert dice_of(game, Assault("E3", "E2")) == 2 + 3


def test_ruling_14_one_optional_critical_from_a_weapon_that_took_part():
    game = position({"E1": "flamer, boltgun, missile-launcher"}, {"E6": "boltgun", "E7": "boltgun"})
    game.shoot("E1", "E6", rolls(roll(crit=1, blank=6), MISS), critical=No())
    (asked,) = game.questions(Question.CRITICAL)
    assert [option.gear for option in asked.options[:-1]] == ["boltgun", "missile-launcher"]
    assert game.unit("E6").points == 2
    game = position({"E1": "boltgun, missile-launcher"}, {"E6": "boltgun"})
    missile = Trigger("E1.2", "missile-launcher")
    game.shoot("E1", "E6", rolls(roll(crit=1, blank=6), "crit", "shield blank"), critical=missile)
    assert len(game.events(ev.CriticalTriggered)) == 1
    assert game.unit("E6").points == 2


def test_ruling_15_vexilla_rerolls_come_first_and_no_die_is_rerolled_twice():
    game = position({"E1": "sergeant+lightning-claw, vexilla"}, {"E2": "terminator"})
    dice = rolls("blank blank shield", "crit blank blank", roll(blank=5), MISS)
    game.assault("E1", "E2", dice)
    assert [event.gear for event in game.events(ev.CriticalTriggered)] == ["lightning-claw"]
    assert len(game.events(ev.Rerolled)) == 1


def test_ruling_15_a_vexilla_rerolls_the_dice_that_a_critical_adds():
    game = position({"E1": "chainsword, vexilla"}, {"E2": "2 boltgun"})
    game.assault("E1", "E2", rolls("crit crit hit", "shield hit", "crit", MISS, MISS))
    assert [(event.old, event.new) for event in game.events(ev.Rerolled)] == [
        (("shield",), ("crit",))
    ]
    assert game.events(ev.Defended)[0].pool == 5


def test_ruling_15_vengeance_rerolls_only_the_blanks_among_added_dice():
    game = position({"H4": "chainsword"}, {"H5": "sedd"}, scenario=6)
    dice = rolls("crit crit", "shield blank", "hit", no_saves("sedd"))
    game.assault("H4", "H5", dice, strike_back=No())
    assert [event.old for event in game.events(ev.Rerolled)] == [("blank",)]
    assert game.events(ev.Defended)[0].pool == 3


def test_ruling_19_a_rerolled_die_can_overheat_plasma_and_the_buttons_give_that_risk():
    game = position({"B2": "plasma-gun"}, {"E2": "terminator"}, hand="bolter-drill")
    view = game.game.view_for(UM)
    dice = rolls("crit hit hit", "crit hit hit blank", "crit", roll(blank=5))
    game.shoot("B2", "E2", dice, "bolter-drill")
    assert game.count("B2") == 0
    plasma, reroll = (question_options(view, asked)[0].label for asked in game.asked[:2])
    assert plasma.endswith("26% to die") and reroll == "Re-roll 1 · 17% to overheat"


def test_a_vexilla_may_reroll_a_hit_to_look_for_a_critical():
    game = position({"E1": "vexilla"}, {"E2": "boltgun"})
    game.assault("E1", "E2", "hit | blank | blank", attack_reroll=Reroll(("hit",)))
    assert not game.events(ev.Defended)


def test_ruling_16_a_survivor_ends_the_attack_and_keeps_no_damage():
    game = position({"B2": "3 boltgun"}, {"E2": "terminator, boltgun"}, points={"E2": 0})
    game.shoot("B2", "E2", rolls(roll(hit=5, blank=1), roll(shield=4, blank=1)))
    game.shoot("B2", "E2", rolls(roll(hit=1, blank=5), roll(blank=5)))
    assert game.count("E2") == 2


def test_ruling_17_the_defender_picks_knowing_the_critical_effect():
    game = position({"E1": "meltagun"}, {"E3": "terminator, boltgun"})
    game.shoot("E1", "E3", "crit hit blank")
    assert game.questions(Question.TARGET_MODEL)[0].first.pierce
    assert [model.profile for model in game.unit("E3").models] == ["terminator"]


def test_ruling_18_flames_chain_for_free_past_a_dead_unit_and_may_come_back():
    enemies = {"E3": "boltgun", "F3": "3 boltgun", "F2": "3 boltgun"}
    game = position({"D1": "flamer, boltgun"}, enemies)
    spread = "crit blank blank blank"
    dice = rolls(roll(crit=1, hit=1, blank=4), MISS, spread, MISS, spread, MISS, roll(blank=4))
    game.shoot("D1", "E3", dice, critical=Trigger("D1.1", "flamer"), spread=Pick("F2"))
    assert [shot.target for shot in game.events(ev.Attacked)] == ["E3", "F2", "F3", "F2"]
    assert (game.count("E3"), game.unit("D1").points) == (0, 1)


def test_ruling_18_a_chain_of_flames_ends_after_twenty_shots():
    game = position({"D1": "flamer"}, {"E3": "boltgun", "F2": "boltgun"})
    game.shoot("D1", "E3", rolls(*[roll(crit=1, blank=3), MISS] * 20))
    assert [shot.target for shot in game.events(ev.Attacked)] == ["E3", "F2"] * 10
    assert len(game.events(ev.CriticalTriggered)) == 19


def test_ruling_18_flames_need_sight():
    game = position({"E1": "flamer"}, {"D2": "boltgun", "E3": "boltgun"}, grid=grid(wall="E2"))
    game.shoot("E1", "D2", rolls("crit blank blank blank", MISS))
    assert len(game.events(ev.Attacked)) == 1


def test_ruling_19_only_the_added_dice_overheat_plasma_and_the_bearer_dies_afterwards():
    game = position({"B2": "plasma-gun"}, {"E2": "boltgun"})
    game.shoot("B2", "E2", "crit crit crit | crit blank blank blank | blank blank")
    assert game.count("B2") == 1
    game = position({"B2": "aethon"}, {"E2": "sedd"}, turn=WB)
    game.shoot("E2", "B2", rolls("crit hit hit", "crit crit hit blank", roll(blank=6)))
    assert [casualty.model.profile for casualty in game.events(ev.Casualty)] == ["aethon", "sedd"]


def test_ruling_20_the_cannon_rerolls_the_whole_roll_and_breaks_only_if_triggered():
    def fire(dice, **answers):
        game = position({"B2": "terminator"}, {"E2": "gharax+assault-cannon+combi-bolter"}, turn=WB)
        game.shoot("E2", "B2", rolls(dice, roll(blank=5)), **answers)
        return game.unit("E2").models[0].damage

    cannon = Trigger("E2.1", "assault-cannon")
    assert fire(roll(crit=4, blank=6), critical=No()) == ()
    assert fire(roll(crit=4, blank=6), critical=cannon) == ("gun",)
    luck = [Reroll(("blank",) * 9), Reroll(("blank",) * 7), No()]
    again = rolls(roll(crit=1, blank=9), roll(crit=2, blank=7), roll(crit=1, blank=6))
    assert fire(again, critical=cannon, push_luck=luck) == ("gun",)


def test_ruling_21_concentrated_fire_costs_the_partner_a_point_and_takes_the_first_units_line():
    friends = {"E2": "boltgun", "B5": "boltgun", "C5": "boltgun", "H8": "boltgun", "A9": "boltgun"}
    game = position(
        friends,
        {"E5": "boltgun", "H9": "boltgun"},
        hand="concentrated-fire",
        points={"A9": 0},
        barricades=["E5/D5"],
    )

    def together(first, partner):
        return Shoot(first, "E5", PlayCard("concentrated-fire", partner))

    assert game.why(together("E2", "A9")) is Why.CARD_CHOICE
    assert game.game.is_pinned(game.unit("H8")) and not game.why(together("E2", "H8"))
    assert game.why(together("H8", "E2")) is Why.PINNED
    assert orders.attack_of(game.game, together("C5", "E2")).cover == Cover(barricade=True)
    game.shoot("E2", "E5", rolls("hit hit hit blank", roll(shield=2)), "concentrated-fire", "C5")
    assert game.events(ev.Attacked)[0].cover == Cover()
    assert (game.unit("E2").points, game.unit("C5").points) == (1, 1)


def test_ruling_21_a_partners_obscured_line_costs_no_critical_effect():
    friends = {"E2": "boltgun", "E8": "missile-launcher", "E7": "boltgun"}
    game = position(friends, {"E5": "boltgun"}, hand="concentrated-fire")
    assert game.game.sight("E8", "E5") is Sight.OBSCURED
    missile, dice = Trigger("E8.1", "missile-launcher"), rolls(roll(crit=1, blank=6), "hit", MISS)
    game.shoot("E2", "E5", dice, "concentrated-fire", "E8", critical=missile)
    assert game.count("E5") == 0


def flamer_and_friend(hand, friend="combi-melta"):
    friends, enemies = {"D1": "flamer, boltgun", "H2": friend}, {"E3": "boltgun", "F2": "3 boltgun"}
    return position(friends, enemies, hand=hand, points={"E3": 0})


def test_ruling_21_concentrated_fire_can_go_with_a_flamers_next_shot():
    game = flamer_and_friend("concentrated-fire bolter-drill")
    joined = Shoot("D1", "F2", PlayCard("concentrated-fire", "H2"))
    melta = replace(joined, secondary=("H2.1",))
    dice = rolls(roll(crit=1, blank=5), MISS, roll(hit=2, blank=5), MISS)
    game.shoot("D1", "E3", dice, spread=melta)
    assert game.questions(Question.SPREAD)[0].options == (Pick("F2"), joined, melta)
    assert game.events(ev.Attacked)[1].origins == ("D1", "H2")
    assert (game.count("F2"), game.unit("D1").points, game.unit("H2").points) == (2, 1, 1)
    assert game.state.cards[UM].hand == ("bolter-drill",)


@pytest.mark.parametrize(("hand", "asked"), [("concentrated-fire", 1), ("melta-bomb", 1), ("", 0)])
def test_the_pause_before_a_flamers_next_shot_does_not_give_the_card_away(hand, asked):
    game = flamer_and_friend(hand)
    game.play.be_wary()
    game.shoot("D1", "E3", rolls(roll(crit=1, blank=5), MISS, roll(blank=4)))
    assert len(game.questions(Question.SPREAD)) == asked
    assert not game.events(ev.CardPlayed), "no standing order spends a card"


@pytest.mark.parametrize(("friend", "joins"), [("3 heavy-bolter", True), ("boltgun", False)])
def test_the_computer_joins_a_flamers_next_shot_when_that_is_worth_the_card(friend, joins):
    game = flamer_and_friend("concentrated-fire", friend)
    view = game.game.view_for(UM)
    game.shoot("D1", "E3", rolls(roll(crit=1, blank=5), MISS, roll(blank=4)))
    answer = recruit_answer(view, game.questions(Question.SPREAD)[0], random.Random(0))
    assert isinstance(answer, Shoot) is joins


def test_ruling_22_only_a_free_unit_moves_before_an_assault_and_it_must_then_attack():
    game = position({"E4": "boltgun"}, {"E5": "boltgun", "E2": "boltgun"})
    assert game.why(Assault("E4", "E2", via="E3")) is Why.ALREADY_IN_CONTACT
    game = position({"E4": "boltgun"}, {"E2": "boltgun"})
    assert game.why(Assault("E4", "E2", via="E5")) is Why.NOT_ADJACENT
    assert game.legal("E4", Action.ASSAULT) == [Assault("E4", "E2", "E3")]


def test_ruling_23_spent_survivors_strike_back_with_criticals_before_they_retreat():
    game = position({"E4": "2 boltgun"}, {"E5": "sergeant, boltgun"}, points={"E5": 0})
    game.assault("E4", "E5", rolls("hit hit", MISS, "crit blank blank", "hit", "shield blank"))
    kinds = [type(event) for event in game.game.events]
    assert kinds.index(ev.CriticalTriggered) < kinds.index(ev.Moved)
    assert game.count("E5") == 0


def test_ruling_24_only_a_defender_who_lost_more_retreats_even_from_a_dead_attacker():
    game = position({"E4": "2 boltgun"}, {"E5": "3 boltgun"})
    game.assault("E4", "E5", rolls("hit hit", MISS, "hit hit", MISS))
    assert (game.count("E4"), game.count("E5")) == (1, 2)
    game = position({"E4": "2 boltgun"}, {"E5": "3 boltgun"})
    game.assault("E4", "E5", rolls(MISS, "hit hit blank", MISS))
    assert not game.events(ev.Moved), "a beaten attacker stays"
    game = position({"E4": "terminator+paired-claws"}, {"E5": "sergeant, 2 boltgun"})
    game.assault("E4", "E5", rolls(roll(hit=4, blank=1), MISS, MISS, roll(hit=3), roll(blank=5)))
    assert (game.count("E4"), game.count("E5"), len(game.events(ev.Moved))) == (0, 0, 1)


def test_ruling_25_a_retreat_is_free_may_split_or_merge_and_takes_all_it_can():
    enemies = {"E5": "3 boltgun", "E6": "2 boltgun", "D5": "2 boltgun", "D4": "boltgun"}
    game = position({"E4": "2 boltgun"}, enemies, grid=grid(wall="F5"), points={"D5": 1})
    game.assault("E4", "E5", rolls("hit hit", MISS, MISS))
    options = game.questions(Question.RETREAT)[0].options
    assert {frozenset(hex for _, hex in option.moves) for option in options} == {
        frozenset({"E6", "D5"})
    }
    assert [(game.count(hex), game.unit(hex).points) for hex in ("E6", "D5")] == [(3, 2), (3, 1)]


def test_ruling_26_a_last_stand_spends_the_survivors_but_not_those_who_got_away():
    enemies = {"E5": "3 boltgun", "E6": "2 boltgun"}
    for face, survivors in (("shield", 1), ("hit", 0), ("crit", 0), ("blank", 0)):
        game = position({"E4": "2 boltgun"}, enemies, grid=grid(wall="D5 F5"))
        away = Retreat((("E5.2", "E6"),))
        game.assault("E4", "E5", rolls("hit hit", MISS, MISS, face), retreat=away)
        assert (game.count("E5"), game.unit("E6").points) == (survivors, 2)
        assert not survivors or game.unit("E5").points == 0


def test_a_vexilla_rerolls_its_units_last_stand():
    game = position(
        {"E4": "2 boltgun"}, {"E5": "boltgun, boltgun+vexilla"}, grid=grid(wall="D5 E6 F5")
    )
    game.assault("E4", "E5", rolls("hit hit", MISS, "hit", MISS, "blank", "shield"))
    assert game.count("E5") == 1


def test_ruling_27_following_up_is_optional_whole_and_final():
    for answer, ends_in in ((Yes(), "E5"), (No(), "E4")):
        game = position({"E4": "2 boltgun"}, {"E5": "boltgun", "E6": "boltgun"})
        game.assault("E4", "E5", rolls("hit hit", MISS), follow_up=answer)
        assert (game.count(ends_in), game.unit(ends_in).points) == (2, 1)
        assert len(game.events(ev.Attacked)) == 1


def test_ruling_28_locations_come_from_the_undamaged_and_the_first_takes_the_critical():
    game = position(
        {"E2": "meltagun, boltgun"}, {"E5": "gharax"}, damage=("helm",), grid=grid(rubble="E5")
    )
    dice = rolls(roll(crit=1, hit=4), "blank", roll(blank=4))
    game.shoot("E2", "E5", dice, critical=Trigger("E2.1", "meltagun"), draws="hull core")
    assert game.unit("E5").models[0].damage == ("helm", "hull", "core")
    assert not game.events(ev.Casualty)
    game = position({"E2": "boltgun"}, {"E5": "gharax"}, damage=("helm", "core"))
    game.play.answer(UM, Shoot("E2", "E5"))
    game.play.take_chance(type("Hits", (), {"randrange": lambda *_: 0})())
    assert game.play.request.options == ("fist", "gun", "legs", "hull")


def test_ruling_28_damage_is_no_casualty_so_he_does_not_retreat_and_it_applies_at_once():
    game = position({"E4": "3 boltgun"}, {"E5": "gharax"})
    game.assault("E4", "E5", rolls(roll(hit=3), roll(blank=4), roll(blank=4)), draws="fist")
    assert game.count("E5") == 1


def test_ruling_40_the_full_text_wins_over_the_summary():
    game = position(
        {"E4": "terminator+grenade-harness"}, {"E5": "gharax", "E3": "3 boltgun"}, turn=WB
    )
    assert dice_of(game, Assault("E5", "E4")) == 4 + 2
    game.assault("E3", "E4", rolls(roll(blank=3), roll(blank=2 + 3)))
    game = position({"E1": "flamer"}, {"E4": "boltgun", "E5": "boltgun"})
    game.shoot("E1", "E4", rolls("crit blank blank blank", MISS))
    assert len(game.events(ev.Attacked)) == 1


def test_ruling_41_deeds_follow_the_action_in_the_order_played_and_spare_characters():
    game = position(
        {"E5": "3 boltgun"}, {"E2": "3 boltgun"}, turn=WB, hand="hail-of-hatred return-fire"
    )
    game.shoot("E2", "E5", rolls(roll(blank=11), roll(blank=6)), "hail-of-hatred")
    assert [event.hex for event in game.events(ev.PointsChanged)] == ["E2", "E5"]
    game = position(FAR, {"E2": "sedd", "E4": "sedd, boltgun"}, turn=WB, hand="blood-offering")
    assert game.why(PlayCard("blood-offering", "E2")) is Why.CARD_CHOICE
    game.card("blood-offering", "E4")
    assert game.ids("E4") == ["E4.1"]
