"""Horus Heresy, rule by rule. The game has no dice, so the script is always empty."""

import random
from contextlib import suppress

import pytest

from calthbot.core.refusals import Refused
from calthbot.core.scribe import Foul
from calthbot.games.heresy.present import COMPANION
from calthbot.games.heresy.present.sheet import look_up, sheet
from calthbot.games.heresy.present.spaces import spaces_from
from calthbot.games.heresy.rules import cover, ending, initiative, iterations, joining, retreat
from calthbot.games.heresy.rules.joining import Force
from calthbot.games.heresy.rules.state import Game, Ground, Pair
from calthbot.games.heresy.rules.terms import (
    Action,
    Ending,
    Fortification,
    Heroes,
    Phase,
    Side,
    Stage,
    Way,
)
from calthbot.store import codec
from tests.games.dice import scribe

IMPERIAL, TRAITOR = Side
NONE, UNBREACHED, BREACHED = Fortification
OPEN, FORT = Ground(), Ground(UNBREACHED)
SHEET = sheet()


class Table:
    def __init__(self, imperial=0, traitor=0, current=IMPERIAL):
        self.game, self.said = Game(current, Pair(imperial, traitor)), ""

    @property
    def battle(self):
        return self.game.battle

    def do(self, rule, *args, **options):
        pen = scribe()
        self.game = rule(self.game, pen, *args, **options)
        self.said = "\n".join(pen.lines)
        return self

    def act(self, action=Action.DRAW, cost=None):
        return self.do(initiative.act, SHEET, action, cost)

    def play(self, cards, damage):
        return self.do(iterations.play, SHEET, cards, damage)

    def resist(self, cards=0, shields=0):
        return self.do(iterations.resist, SHEET, cards, shields)

    def passes(self, times=1):
        for _ in range(times):
            self.do(iterations.pass_iteration)
        return self


def fight(imperial=6, traitor=6, first=IMPERIAL, ground=OPEN, length=6):
    """Imperial attacks, and each side holds that many cards."""
    table = Table().do(joining.join_battle, SHEET, length, ground)
    table.do(joining.draw, SHEET, Force(2 * imperial), Force(2 * traitor))
    return table.do(joining.choose_first, first)


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


@pytest.mark.parametrize("action", [Action.PLACE, Action.STACK, Action.BURY, Action.DRAW])
def test_four_actions_cost_one_point(action):
    assert Table().act(action).game.markers == Pair(1, 0)
    with pytest.raises(Foul, match="always costs 1"):
        Table().act(action, 2)


def test_an_order_from_hand_costs_from_nothing_to_three():
    assert [Table().act(Action.HAND, n).game.markers.imperial for n in range(4)] == [0, 1, 2, 3]
    for cost in (None, 4):
        with pytest.raises(Foul, match="from 0 to 3"):
            Table().act(Action.HAND, cost)


def test_initiative_changes_on_passing_the_other_marker_and_not_on_drawing_level():
    table = Table(1, 3).act().act()
    assert table.game.current is IMPERIAL and "coexistence" not in table.said
    assert table.act(Action.HAND, 0).game.current is IMPERIAL
    assert table.act().game.current is TRAITOR
    assert in_order(table.said, "coexistence battles", "Imperial chooses", "stacking limits")


def test_icons_passed_or_landed_on_follow_the_change_of_initiative_in_track_order():
    spaces = {Phase.EVENT: [2, 5, 6], Phase.ORDERS: [4], Phase.REFRESH: [3]}
    table = Table(3, 2, TRAITOR).do(initiative.lay_track, spaces).act(Action.HAND, 3)
    assert table.game.aftermath.phases == (Phase.REFRESH, Phase.ORDERS, Phase.EVENT)
    assert in_order(
        table.said,
        "Change of initiative",
        "Clear the activated markers, then turn the routed ones over",
        "Traitor first, each player discards",
        "from reserve, then draws, to a hand of 6",
        "Traitor draws an event card",
    )


@pytest.mark.parametrize(("once", "again"), [(None, True), (True, False)])
def test_the_second_marker_sets_an_icon_off_too_unless_the_table_says_once(once, again):
    table = Table().do(initiative.lay_track, {Phase.EVENT: [1]}, once=once)
    assert "Event Phase" in table.act().said
    assert ("Event Phase" in table.act().said) is again


def test_a_phase_that_is_not_given_keeps_its_spaces():
    table = Table().do(initiative.lay_track, {Phase.EVENT: [4, 4], Phase.REFRESH: [9]})
    table.do(initiative.lay_track, {Phase.REFRESH: [], Phase.ORDERS: [2]})
    assert [(i.space, i.phase) for i in table.game.track.icons] == [
        (2, Phase.ORDERS),
        (4, Phase.EVENT),
    ]


def test_nothing_goes_beyond_the_last_space():
    table = Table(9, 9).do(initiative.lay_track, {}, last=10).act(Action.HAND, 3)
    assert table.game.markers.imperial == 10 and "End of the track" in table.said
    with pytest.raises(Foul, match="Space 11 is beyond"):
        table.do(initiative.lay_track, {Phase.EVENT: [11]})
    with pytest.raises(Foul, match="Space 12 is beyond"):
        table.do(initiative.place_markers, None, 12, None)


def test_placed_markers_give_the_turn_to_whoever_is_behind():
    table = Table().do(initiative.place_markers, 7, 5, None)
    assert table.game.current is TRAITOR
    with pytest.raises(Foul, match="Imperial is ahead"):
        table.do(initiative.place_markers, None, None, IMPERIAL)
    assert table.do(initiative.place_markers, None, 7, IMPERIAL).game.current is IMPERIAL


def test_a_marker_pushed_ahead_in_battle_changes_the_initiative_only_once_the_order_is_paid():
    table = fight(length=1).do(initiative.place_markers, 1, None, None).passes()
    assert table.act(Action.HAND, 2).game.markers == Pair(3, 0)
    assert table.game.current is TRAITOR


def test_the_players_are_told_to_fight_before_paying():
    pen = scribe()
    game = initiative.new_game(pen, SHEET)
    assert "fight it first" in pen.lines[1] and "then pay" in str(COMPANION.tracker(game))


def test_paying_first_never_swaps_attacker_and_defender():
    table = Table().act(Action.HAND, 2)
    assert "`/heresy battle attacker:Imperial`" in table.said and table.game.current is TRAITOR
    with pytest.raises(Foul, match=r"Who attacks\? Add `attacker:Imperial`"):
        table.do(joining.join_battle, SHEET, 2, OPEN)
    table.do(joining.join_battle, SHEET, 2, OPEN, IMPERIAL).do(ending.wipe_out, TRAITOR)
    assert not table.game.mid_order and table.game.aftermath.change
    assert table.do(joining.join_battle, SHEET, 2, OPEN).battle.attacker is TRAITOR


def test_someone_who_always_pays_first_is_asked_when_the_initiative_passes():
    table = Table(traitor=2).act(Action.HAND, 2).do(joining.join_battle, SHEET, 2, OPEN)
    table.do(ending.wipe_out, TRAITOR).act(Action.STACK)
    with pytest.raises(Foul, match="Who attacks"):
        table.do(joining.join_battle, SHEET, 2, OPEN)


def test_nobody_is_asked_who_attacks_when_there_is_no_doubt():
    fought = fight().do(ending.wipe_out, TRAITOR).act(Action.HAND, 2)
    kept = Table(traitor=5).act(Action.HAND, 2)
    for table, attacker in ((fought, TRAITOR), (Table().act(), TRAITOR), (kept, IMPERIAL)):
        assert table.do(joining.join_battle, SHEET, 2, OPEN).battle.attacker is attacker


def test_typed_spaces():
    assert spaces_from(" 4, 12;20 ") == [4, 12, 20] and spaces_from("None") == []
    assert spaces_from("4/12 and 20 & 25") == [4, 12, 20, 25]
    for typed in ("and", "8-16", "0", "100", "4 x", "-3", "²", ",", "4.5"):
        with pytest.raises(Refused, match="is not a space from 1 to 99"):
            spaces_from(typed)


def test_joining_lists_the_markers_and_then_seven_heroes_in_order():
    said = Table(current=TRAITOR).do(joining.join_battle, SHEET, 4, OPEN).said
    heroes = ("Khan", "Fulgrim", "Fabricator", "Magnus", "Mortarion", "Dorn", "7. Angron")
    assert in_order(said, "Traitor attacks", "origin area", "Thunderhawks", *heroes)
    assert "Thunderhawks" not in Table().do(joining.join_battle, SHEET, 4, OPEN).said


def test_combat_cards_are_half_the_ratings_rounded_up():
    assert [joining.combat_cards(SHEET, rating) for rating in (0, 1, 2, 7, 8)] == [0, 1, 1, 4, 4]


def test_hero_cards_are_two_or_one_if_all_are_wounded_and_follow_the_emperor_and_horus():
    table = Table().do(joining.join_battle, SHEET, 4, OPEN)
    table.do(joining.draw, SHEET, Force(7, Heroes.UNWOUNDED), Force(0, Heroes.WOUNDED))
    assert table.battle.hands == Pair(6, 1)
    assert in_order(
        table.said, "4 combat cards", "Emperor", "Horus", "2 hero combat cards", "1 hero combat"
    )


def test_a_side_needs_a_unit_or_a_hero():
    table = Table().do(joining.join_battle, SHEET, 4, OPEN)
    with pytest.raises(Foul, match="Traitor has no units and no Hero"):
        table.do(joining.draw, SHEET, Force(3), Force(0))


def test_a_coexistence_battle_is_eight_iterations_with_imperial_attacking_and_no_cover():
    table = Table(current=TRAITOR).do(joining.join_coexistence, SHEET)
    with pytest.raises(Foul, match="nobody has cover"):
        table.do(cover.change_ground, SHEET, UNBREACHED)
    table.do(joining.draw, SHEET, Force(2), Force(2)).do(joining.choose_first, IMPERIAL)
    assert table.said.startswith("Traitor, defending, chooses")
    assert table.passes(7).game.fighting
    assert table.passes().battle.ending is Ending.ITERATIONS


def test_the_chosen_side_is_active_first_and_then_they_alternate():
    table = fight(first=TRAITOR)
    assert table.battle.active is TRAITOR
    assert table.play(1, 1).resist().battle.active is IMPERIAL
    assert table.play(0, 0).battle.active is TRAITOR and table.battle.iteration == 3


def test_both_players_are_held_to_the_iterations_number_of_cards():
    table = fight().passes()
    with pytest.raises(Foul, match="Iteration 2 allows 2 cards"):
        table.play(3, 6)
    table.play(2, 6)
    with pytest.raises(Foul, match="Iteration 2 allows 2 cards"):
        table.resist(3, 3)
    assert table.resist(2, 3).battle.hands == Pair(4, 4)


def test_nobody_plays_more_cards_than_they_hold():
    with pytest.raises(Foul, match="Traitor holds 1 card,"):
        fight(traitor=1).passes().play(2, 2)


def test_an_empty_hand_must_pass_or_retreat():
    table = fight(traitor=1).play(1, 2).resist(1, 1)
    with pytest.raises(Foul, match="must pass or retreat"):
        table.play(1, 1)
    assert table.passes().battle.iteration == 3


@pytest.mark.parametrize(("shields", "damage"), [(1, 2), (3, 0), (5, 0)])
def test_each_shield_stops_one_damage(shields, damage):
    assert fight().play(1, 3).resist(1, shields).battle.taken == Pair(0, damage)


def test_damage_and_shields_need_cards():
    with pytest.raises(Foul, match="Damage needs at least one card"):
        fight().play(0, 2)
    with pytest.raises(Foul, match="Shields come from cards"):
        fight().play(1, 2).resist(0, 1)


def test_one_special_effect_comes_before_any_number_of_free_ones():
    table = fight().play(1, 2).do(iterations.effect)
    with pytest.raises(Foul, match="Only one special effect"):
        table.do(iterations.effect)
    for _ in range(3):
        assert "carry it out" in table.do(iterations.effect, free=True).said
    table.resist().play(1, 1).do(iterations.effect, free=True)
    with pytest.raises(Foul, match="comes before the free"):
        table.do(iterations.effect)


@pytest.mark.parametrize("free", [False, True])
def test_a_counter_meets_the_cost_with_any_number_of_cards_and_leaves_the_damage(free):
    table = fight().play(1, 2)
    with pytest.raises(Foul, match="takes 3 in shields, and those cards have 2"):
        table.do(iterations.effect, free, 3, 2, 2)
    with pytest.raises(Foul, match="cannot be countered"):
        table.do(iterations.effect, free, None, 2, 2)
    assert "**counters**" in table.do(iterations.effect, free, 3, 3, 3).said
    table.resist(1, 1)
    assert table.battle.hands.traitor == 2 and table.battle.taken.traitor == 1


@pytest.mark.parametrize(
    ("fortification", "crevasse", "thunderhawks", "stopped"),
    [
        (NONE, False, False, 0),
        (NONE, False, True, 0),
        (UNBREACHED, False, False, 2),
        (BREACHED, False, False, 1),
        (NONE, True, False, 2),
        (BREACHED, True, False, 2),
        (UNBREACHED, True, False, 2),
        (UNBREACHED, False, True, 1),
        (BREACHED, False, True, 1),
        (NONE, True, True, 1),
        (UNBREACHED, True, True, 1),
    ],
)
def test_cover_protects_the_defender_alone(fortification, crevasse, thunderhawks, stopped):
    table = fight(ground=Ground(fortification, crevasse, thunderhawks))
    assert table.play(1, 4).resist().play(1, 4).resist().battle.taken == Pair(4, 4 - stopped)


def test_cover_adds_to_shields_and_never_heals():
    assert fight(ground=FORT).play(1, 4).resist(1, 1).battle.taken.traitor == 1
    assert fight(ground=FORT).play(1, 1).resist().battle.taken.traitor == 0


def test_a_breach_counts_against_cards_already_played():
    table = fight(ground=FORT).play(1, 4).do(cover.change_ground, SHEET, BREACHED)
    assert table.resist().battle.taken.traitor == 3


def test_a_fortification_counts_against_bombardment_which_spares_heroes():
    pen = scribe()
    assert [cover.bombard(pen, SHEET, 3, kind) for kind in Fortification] == [3, 1, 2]
    assert cover.bombard(pen, SHEET, 1, UNBREACHED) == 0
    assert "Heroes take none of it, and a crevasse is no help" in pen.lines[-1]


def test_there_is_no_retreat_in_the_first_iteration_or_after_playing_cards():
    with pytest.raises(Foul, match="before iteration 2"):
        fight().do(retreat.retreat, SHEET)
    with pytest.raises(Foul, match="already played"):
        fight().passes().play(1, 1).do(retreat.retreat, SHEET)


def test_a_retreating_defender_leaves_a_routed_marker_and_the_attacker_may_move_in():
    table = fight().passes().do(retreat.retreat, SHEET)
    assert table.battle.removed is TRAITOR
    assert in_order(table.said, "adjacent friendly or neutral", "Routed marker", "may move any")


@pytest.mark.parametrize("way", [Way.OPEN, Way.CREVASSE, Way.NONE])
def test_a_retreating_attacker_stays_in_its_origin_area(way):
    table = fight(first=TRAITOR).passes().do(retreat.retreat, SHEET, way)
    assert table.battle.removed is IMPERIAL and "may move" not in table.said
    assert "stay in their origin area. Put a Routed marker" in table.said


def test_only_thunderhawks_retreat_across_a_crevasse():
    table = fight().passes()
    with pytest.raises(Foul, match="only Thunderhawks"):
        table.do(retreat.retreat, SHEET, Way.CREVASSE)
    with pytest.raises(Foul, match="no friendly or neutral area"):
        table.do(retreat.retreat, SHEET, Way.NONE, True)
    assert table.do(retreat.retreat, SHEET, Way.CREVASSE, True).battle.removed is TRAITOR


def test_a_routed_marker_does_not_destroy_units_that_retreat_by_choice():
    assert "keeps its Routed marker" in fight().passes().do(retreat.retreat, SHEET, Way.MARKED).said


@pytest.mark.parametrize(
    ("side", "way", "thunderhawks", "fate"),
    [
        (TRAITOR, Way.OPEN, False, "move to an adjacent"),
        (TRAITOR, Way.MARKED, False, "destroyed"),
        (TRAITOR, Way.CREVASSE, False, "destroyed"),
        (TRAITOR, Way.CREVASSE, True, "fly over"),
        (TRAITOR, Way.NONE, True, "destroyed"),
        (IMPERIAL, Way.OPEN, False, "origin area"),
        (IMPERIAL, Way.MARKED, False, "destroyed"),
    ],
)
def test_a_rout_ends_the_battle_only_if_it_takes_everyone(side, way, thunderhawks, fate):
    table = fight().play(1, 1).do(retreat.rout, side, False, way, thunderhawks)
    assert fate in table.said and table.game.fighting
    assert table.do(retreat.rout, side, True, way, thunderhawks).battle.removed is side


def test_in_coexistence_the_attacker_has_no_origin_area_to_stay_in():
    table = Table().do(joining.join_coexistence, SHEET).do(retreat.rout, IMPERIAL)
    assert "move to an adjacent" in table.said


def test_the_battle_ends_after_its_last_iteration():
    table = fight(length=2).passes().play(1, 1)
    assert table.game.fighting and table.resist().battle.ending is Ending.ITERATIONS


def test_the_battle_ends_when_both_hands_are_empty_once_the_last_cards_are_resolved():
    table = fight(1, 1).play(1, 3).do(iterations.effect, False, 1, 1, 1)
    assert table.game.fighting
    assert table.resist().battle.ending is Ending.CARDS and table.battle.taken.traitor == 3


def test_the_battle_ends_when_a_side_is_destroyed_even_by_the_last_iterations_damage():
    assert fight().do(ending.wipe_out, IMPERIAL).battle.ending is Ending.REMOVED
    table = fight(length=1).play(1, 4).resist()
    with pytest.raises(Foul, match="No battle"):
        table.do(ending.wipe_out, IMPERIAL)
    assert "Imperial may move any attacking units" in table.do(ending.wipe_out, TRAITOR).said


def test_an_effect_may_change_the_hands_or_the_length():
    table = fight().passes(2).do(iterations.adjust, traitor=9, iterations=3)
    assert (table.battle.hands, table.battle.iterations) == (Pair(6, 9), 3)
    with pytest.raises(Foul, match="already in iteration 3"):
        table.do(iterations.adjust, iterations=2)
    assert table.do(iterations.adjust, 0, 0).battle.ending is Ending.CARDS


def test_a_battle_holds_up_actions_and_other_battles():
    for rule, *rest in ([initiative.act, Action.DRAW], [joining.join_coexistence]):
        with pytest.raises(Foul, match="A battle is under way"):
            fight().do(rule, SHEET, *rest)


def test_movement_values_and_the_crevasse():
    assert look_up("Movement").text.splitlines()[1:] == [
        "- Thunderhawks: **5**, still 5 across a crevasse",
        "- Heroes: **3**, or 2 across a crevasse",
        "- Space Marines: **3**, or 2 across a crevasse",
        "- Tanks: **3**, or 2 across a crevasse",
        "- All other units: **2**, or 1 across a crevasse",
    ]


@pytest.mark.parametrize(
    ("topic", "facts"),
    [
        ("Transport", ["movement order", "**2** at a time", "any number", "Hero"]),
        ("Activation markers", ["activated or routed", "Khan", "Thunderhawks", "attack", "event"]),
        ("Heroes", ["Bombardment never", "control no area", "be attacked", "coexistence"]),
        ("Actions and phases", ["strategic map: **1**", "hand: **0–3**", "Refresh"]),
    ],
)
def test_the_look_ups(topic, facts):
    assert [fact for fact in facts if fact not in look_up(topic).text] == []


def test_every_button_on_offer_works_and_every_state_survives_storage():
    rng, table, stages = random.Random(1), Table(), set()
    typed = [
        lambda: table.do(joining.join_battle, SHEET, rng.randint(1, 6), FORT),
        lambda: table.do(joining.draw, SHEET, Force(rng.randint(1, 9)), Force(3)),
        lambda: table.play(rng.randint(1, 2), rng.randint(0, 5)),
        lambda: table.resist(1, rng.randint(0, 3)),
    ]
    for _ in range(1500):
        offers = list(COMPANION.offers(table.game))
        if offers and rng.random() < 0.2:
            table.do(COMPANION.taps[rng.choice(offers)])
        else:
            with suppress(Foul):
                rng.choice(typed)()
        assert codec.from_data(Game, codec.to_data(table.game)) == table.game
        assert COMPANION.tracker(table.game).rows
        stages.add(table.battle.stage if table.battle else None)
    assert stages == {None, *Stage}
