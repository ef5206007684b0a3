"""Every Command Card, with scripted dice."""

import re
from pathlib import Path

from calthbot.games.calth.content import library
from calthbot.games.calth.rules import events as ev, orders
from calthbot.games.calth.rules.answers import (
    Assault,
    Hold,
    No,
    Pick,
    PlayCard,
    Run,
    Shoot,
    Trigger,
)
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.refusals import Why
from calthbot.games.calth.rules.terms import Action, Side
from tests.battle import UM, WB, grid, position, roll, rolls

MISS = "blank blank"
FAR = {"I9": "boltgun"}


def duel(card, ours="boltgun", theirs="boltgun", at="E5", turn=UM, **more):
    """Ultramarines in E2, Word Bearers in `at`."""
    return position({"E2": ours}, {at: theirs}, hand=card, turn=turn, **more)


def test_each_side_has_at_least_sixteen_cards_and_each_has_a_test_here():
    cards = library.scenarios()[1].content.cards.values()
    tested = re.findall(r"def test_(\w+)", Path(__file__).read_text())
    for side in Side:
        effects = {(c.when, c.choose, c.needs, c.boost, c.then) for c in cards if c.side is side}
        assert len(effects) >= 16
    assert [
        c.id for c in cards if not any(t.startswith(c.id.replace("-", "_")) for t in tested)
    ] == []


def test_a_played_card_is_discarded_and_a_card_not_held_is_refused():
    game = duel("a-step-ahead")
    assert game.why(PlayCard("second-wind", "E2")) is Why.CARD_NOT_HELD
    game.card("a-step-ahead")
    assert (game.state.cards[UM].hand, game.state.cards[UM].played) == ((), ("a-step-ahead",))
    assert "a-step-ahead" not in game.game.unseen(UM)
    assert game.play.decision.side is UM


def test_concentrated_fire_pools_the_dice_and_offers_either_units_critical():
    game = position(
        {"E2": "boltgun", "B5": "missile-launcher"}, {"E5": "boltgun"}, hand="concentrated-fire"
    )
    missile = Trigger("B5.1", "missile-launcher")
    dice = rolls(roll(crit=1, blank=6), "hit", MISS)
    game.shoot("E2", "E5", dice, "concentrated-fire", "B5", critical=missile)
    assert game.count("E5") == 0


def test_not_one_step_back_holds_a_beaten_unit_until_an_enemy_takes_the_hex():
    game = position(
        {"E2": "boltgun", "E3": "3 boltgun"},
        {"E4": "2 boltgun", "F1": "boltgun"},
        hand="not-one-step-back",
    )
    game.card("not-one-step-back", "E2")
    game.advance("E2", "D1")
    game.assault("E4", "E3", rolls("hit hit", MISS, roll(blank=3)))
    assert game.count("E3") == 2 and game.events(ev.StoodFast)
    game.hold("E3")
    game.advance("F1", "E2")
    assert game.state.markers == {}


def test_melta_bomb_adds_three_dice_and_ignores_armour_without_a_critical():
    game = duel("melta-bomb", theirs="gharax", at="E3")
    game.assault(
        "E2", "E3", rolls(roll(hit=3, blank=1), roll(blank=4)), card="melta-bomb", draws="hull"
    )
    assert game.unit("E3").models[0].damage == ("hull",)


def test_precision_strike_lets_the_attacker_pick_models_and_locations():
    game = duel("precision-strike", theirs="flamer, 2 boltgun")
    game.shoot("E2", "E5", rolls("hit hit blank", MISS), "precision-strike", aim=Pick("E5.1"))
    assert game.ids("E5") == ["E5.2", "E5.3"]
    game = duel("precision-strike", theirs="gharax")
    game.shoot("E2", "E5", rolls(roll(hit=3), roll(blank=5)), "precision-strike", aim=Pick("legs"))
    assert game.unit("E5").models[0].damage == ("legs",)


def test_bolter_drill_rerolls_misses_within_three_hexes():
    assert (
        duel("bolter-drill", at="E6").why(Shoot("E2", "E6", PlayCard("bolter-drill")))
        is Why.CARD_NOT_NOW
    )
    game = duel("bolter-drill")
    game.shoot("E2", "E5", rolls("blank shield", "hit hit", MISS), "bolter-drill")
    assert game.count("E5") == 0


def test_auspex_sweep_removes_cover_dice():
    game = duel("auspex-sweep", grid=grid(rubble="E5"), barricades=["E5/E4"])
    game.shoot("E2", "E5", rolls("hit hit", MISS), "auspex-sweep")
    assert game.count("E5") == 0


def test_fire_and_manoeuvre_trades_a_die_for_a_free_advance():
    game = duel("fire-and-manoeuvre", points={"E2": 1})
    game.shoot("E2", "E5", "blank", "fire-and-manoeuvre")
    assert game.actions("E2") == [Action.ADVANCE, Action.HOLD]
    game.advance("E2", "E1")
    assert (game.unit("E1").points, game.play.decision.side) == (0, WB)


def test_suppressing_fire_takes_a_point_whatever_is_rolled():
    game = duel("suppressing-fire", ours="2 boltgun")
    game.shoot("E2", "E5", MISS, "suppressing-fire")
    assert game.unit("E5").points == 1


def test_double_time_adds_a_third_hex_that_only_that_unit_may_take_or_decline():
    game = position({"A1": "boltgun", "C1": "boltgun"}, FAR, hand="double-time")
    game.run("A1", "A2", "A3", card="double-time")
    assert game.why(Hold("C1")) is game.why(Run("A3", ("A4",))) is Why.BONUS_FIRST
    game.hold("A3")
    assert (game.unit("A3").points, game.play.decision.side) == (1, WB)


def test_fighting_withdrawal_frees_a_pinned_unit_to_shoot_in_the_same_turn():
    assert (
        duel("fighting-withdrawal").why(PlayCard("fighting-withdrawal", "E2")) is Why.CARD_NOT_NOW
    )
    game = duel("fighting-withdrawal", at="E3")
    game.card("fighting-withdrawal", "E2")
    game.advance("E2", "E1")
    game.shoot("E1", "E3", MISS)
    assert game.unit("E1").points == 1


def test_second_wind_gives_a_spent_unit_one_point():
    game = position({"A1": "boltgun", "C1": "boltgun"}, FAR, hand="second-wind", points={"A1": 0})
    assert orders.turn_cards(game.game, UM) == [PlayCard("second-wind", "A1")]
    game.card("second-wind", "A1")
    assert game.unit("A1").points == 1


def test_frag_grenades_ignore_cover_within_two_hexes():
    assert not orders.turn_cards(duel("frag-grenades").game, UM)
    game = duel("frag-grenades", at="E4", grid=grid(rubble="E4"))
    game.card("frag-grenades", "E4", rolls(roll(hit=2, blank=3), MISS))
    assert (game.count("E4"), game.unit("E2").points) == (0, 2)


def test_a_step_ahead_adds_initiative_dice_for_one_round():
    game = duel("a-step-ahead")
    game.card("a-step-ahead")
    game.next_round(rolls(roll(hit=7), roll(hit=3)))
    game.next_round(rolls(roll(blank=3), roll(hit=3)))
    assert game.state.initiative is WB


def test_hit_the_deck_trades_a_point_for_three_defence_dice():
    game = duel("hit-the-deck", turn=WB)
    game.shoot("E5", "E2", rolls("hit hit", roll(shield=1, blank=4)))
    assert game.unit("E2").points == 1


def test_return_fire_has_the_survivors_shoot_back():
    game = duel("return-fire", ours="2 boltgun", turn=WB)
    game.shoot("E5", "E2", rolls("hit hit", MISS, "hit hit", MISS))
    assert (game.count("E2"), game.unit("E2").points, game.count("E5")) == (1, 1, 0)


def test_overwatch_shoots_a_mover_with_the_best_unit_in_range():
    friends = {"E2": "boltgun", "B5": "heavy-bolter", "A1": "3 heavy-bolter"}
    game = position(friends, {"F7": "boltgun"}, hand="overwatch", turn=WB)
    game.advance("F7", "F6", rolls(roll(hit=6), MISS))
    assert (game.count("F6"), game.unit("B5").points, game.unit("E2").points) == (0, 1, 2)


def test_measured_riposte_adds_four_dice_to_the_strike_back():
    game = duel("measured-riposte", at="E3", turn=WB)
    game.assault("E3", "E2", rolls("blank", roll(hit=5), MISS))
    assert game.count("E3") == 0


def test_foul_desecration_helps_units_on_or_next_to_it():
    game = position(
        {"E2": "boltgun"},
        {"E5": "boltgun", "F5": "boltgun", "A9": "boltgun"},
        hand="foul-desecration",
        turn=WB,
    )
    game.card("foul-desecration", "F5")
    assert orders.attack_of(game.game, Shoot("A9", "E2")).dice == 2
    game.shoot("E5", "E2", rolls("hit blank shield", "hit", MISS))
    assert game.count("E2") == 0


def test_would_you_fire_upon_your_brothers_takes_three_dice_and_the_critical():
    game = duel("would-you-fire", ours="2 boltgun")
    game.shoot("E2", "E5", rolls("crit", MISS))
    assert game.unit("E5").points == 2


def test_zealous_charge_needs_the_move():
    adjacent = duel("zealous-charge", at="E3", turn=WB)
    assert adjacent.why(Assault("E3", "E2", card=PlayCard("zealous-charge"))) is Why.CARD_NOT_NOW
    game = duel("zealous-charge", at="E4", turn=WB)
    game.assault("E4", "E2", rolls(roll(hit=4), MISS), via="E3", card="zealous-charge")
    assert game.count("E2") == 0


def test_blood_offering_trades_the_plainest_model_for_two_points():
    game = duel("blood-offering", theirs="flamer, boltgun", turn=WB)
    game.card("blood-offering", "E5")
    assert (game.ids("E5"), game.unit("E5").points) == (["E5.1"], 4)


def test_warpfire_needs_sight_within_three():
    hidden = duel("warpfire", at="E4", turn=WB, grid=grid(wall="E3"))
    assert not orders.turn_cards(hidden.game, WB)
    game = duel("warpfire", turn=WB)
    game.card("warpfire", "E2", rolls(roll(hit=4), MISS))
    assert game.count("E2") == 0


def test_whispers_of_doubt_takes_a_point():
    game = duel("whispers-of-doubt", turn=WB)
    game.card("whispers-of-doubt", "E2")
    assert game.unit("E2").points == 1


def test_guided_by_the_gods_triggers_an_effect_without_a_critical():
    game = duel("guided-by-the-gods", turn=WB)
    game.shoot("E5", "E2", roll(blank=3), "guided-by-the-gods")
    assert game.unit("E2").points == 1


def test_hail_of_hatred_spends_both_points():
    tired = duel("hail-of-hatred", turn=WB, points={"E5": 1})
    assert tired.why(Shoot("E5", "E2", PlayCard("hail-of-hatred"))) is Why.CARD_NOT_NOW
    game = duel("hail-of-hatred", turn=WB)
    game.shoot("E5", "E2", roll(blank=7), "hail-of-hatred")
    assert game.unit("E5").points == 0


def test_ritual_blade_picks_out_a_model_and_weakens_its_defence():
    game = duel("ritual-blade", ours="flamer, boltgun", theirs="2 boltgun", at="E3", turn=WB)
    game.assault(
        "E3", "E2", "hit hit blank blank | blank | blank", card="ritual-blade", aim=Pick("E2.1")
    )
    assert [model.id for model in game.state.fallen] == ["E2.1"]


def test_dread_litany_drives_off_an_unhurt_defender_and_takes_a_point():
    game = duel("dread-litany", at="E3", turn=WB)
    game.assault("E3", "E2", rolls(MISS, "blank"), card="dread-litany", follow_up=No())
    assert game.unit("E2") is None and not game.state.fallen
    assert [unit.points for unit in game.game.units(UM)] == [1]


def test_possessed_fury_adds_six_dice_and_costs_a_model():
    game = duel("possessed-fury", theirs="2 boltgun", at="E3", turn=WB)
    game.assault("E3", "E2", rolls(roll(hit=8), MISS), card="possessed-fury")
    assert (game.count("E2"), game.count("E3")) == (0, 1)


def test_headlong_rush_turns_a_run_into_a_free_assault_if_there_is_one():
    game = duel("headlong-rush", at="E6", turn=WB)
    game.run("E6", "E5", "E4", card="headlong-rush")
    game.assault("E4", "E2", "blank | blank", via="E3")
    assert (game.unit("E3").points, game.play.decision.side) == (1, UM)
    game = duel("headlong-rush", at="E6", turn=WB)
    game.run("E6", "E7", card="headlong-rush")
    assert game.play.decision.side is UM


def test_through_the_veil_moves_a_unit_and_keeps_the_turn():
    game = duel("through-the-veil", turn=WB)
    game.card("through-the-veil", "E5")
    game.advance("E5", "E6")
    assert (game.unit("E6").points, game.play.decision.side) == (2, WB)


def test_dark_portents_add_initiative_dice():
    game = duel("dark-portents", turn=WB)
    game.card("dark-portents")
    game.next_round(rolls(roll(hit=3), roll(hit=7)))
    assert game.state.initiative is WB


def test_shroud_of_smoke_works_only_at_a_distance():
    near = duel("shroud-of-smoke", at="E4")
    near.shoot("E2", "E4", rolls("hit blank", MISS))
    assert not near.questions(Question.REACTION)
    far = duel("shroud-of-smoke")
    far.shoot("E2", "E5", rolls("hit hit", roll(shield=1, blank=3)))
    assert far.count("E5") == 1


def test_martyrs_zeal_strikes_harder_and_stands():
    game = duel("martyrs-zeal", ours="2 boltgun", theirs="2 boltgun", at="E3")
    game.assault("E2", "E3", rolls("hit hit", MISS, roll(blank=3)))
    assert game.count("E3") == 1


def test_dying_curse_strikes_from_beyond_the_grave():
    game = duel("dying-curse", ours="2 boltgun", at="E3")
    game.assault("E2", "E3", rolls("hit hit", MISS, roll(hit=4), MISS, MISS))
    assert game.state.units == {}


def test_concentrated_fire_can_break_an_obstruction():
    hand = "concentrated-fire auspex-sweep"
    game = position({"C2": "boltgun", "D2": "boltgun"}, scenario=6, hand=hand)
    assert game.why(Shoot("D2", "D2/E2", PlayCard("auspex-sweep"))) is Why.CARD_NOT_NOW
    game.shoot("D2", "D2/E2", roll(hit=4), "concentrated-fire", "C2")
    assert "D2/E2" not in game.state.closed


def test_headlong_rush_outlives_the_model_that_overwatch_kills():
    friends = {"E1": "boltgun", "G5": "boltgun"}
    hand = "headlong-rush overwatch"
    game = position(friends, {"E7": "boltgun, flamer"}, turn=WB, hand=hand, points={"G5": 0})
    game.run("E7", "E6", "F5", card="headlong-rush", dice=rolls("hit hit", MISS))
    assert game.actions("F5") == [Action.ASSAULT, Action.HOLD]


def test_return_fire_is_lost_with_the_point_that_would_have_paid_for_it():
    game = duel("return-fire", turn=WB, points={"E2": 1})
    game.shoot("E5", "E2", rolls("crit blank", MISS))
    assert len(game.events(ev.Attacked)) == 1


def test_hit_the_deck_shields_an_inactive_unit():
    game = duel("hit-the-deck", turn=WB, points={"E2": 0}, state={"inactive": frozenset({"E2.1"})})
    game.shoot("E5", "E2", rolls("hit hit", roll(shield=5)))
    assert game.events(ev.CardPlayed)


def test_through_the_veil_is_not_offered_for_a_unit_that_cannot_move():
    game = duel("through-the-veil", at="A1", turn=WB, grid=grid(wall="A2 B1"))
    assert not orders.turn_cards(game.game, WB)
