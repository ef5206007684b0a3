"""A move's risk and an Assault's odds agree with the engine, and use no secret."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from calthbot.games.calth.content import library
from calthbot.games.calth.players.danger import dangers_after, risk_map
from calthbot.games.calth.players.forecast import forecast
from calthbot.games.calth.players.melee import assault_odds
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.selfplay import new_game, play_out
from calthbot.games.calth.players.standing import Orders, standing_answer
from calthbot.games.calth.rules import events as ev, orders
from calthbot.games.calth.rules.answers import Advance, Assault, Consolidate, Hold
from calthbot.games.calth.rules.board import Terrain
from calthbot.games.calth.rules.hexes import beside
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.position import Cards
from calthbot.games.calth.rules.procedure import Decision, Question
from calthbot.games.calth.rules.terms import Action, Side
from tests.battle import UM, WB, grid, position

SHOOT, ASSAULT = Action.SHOOT, Action.ASSAULT


def danger(battle, order):
    (found,) = dangers_after(battle.game, battle.game.position.units[order.unit], order)
    return found


def threats(battle, order):
    return [(t.source, t.action, t.later) for t in danger(battle, order).threats]


def test_one_boltgun_kills_a_veteran_with_two_hits_and_no_shield():
    found = danger(position({"E2": "boltgun"}, {"E7": "boltgun"}), Advance("E2", "E3"))
    assert found.risk == pytest.approx(1 / 4 * 4 / 9)
    assert found.shot == ("E7", pytest.approx(1 / 4 * 4 / 9))


def test_an_enemy_that_the_move_pins_can_only_assault_unless_it_is_sor_gharax():
    battle = position({"E2": "boltgun"}, {"E4": "heavy-bolter, 2 boltgun"})
    assert threats(battle, Hold("E2")) == [("E4", SHOOT, False)]
    assert threats(battle, Advance("E2", "E3")) == [("E4", ASSAULT, False)]
    assert danger(battle, Advance("E2", "E3")).shot is None
    bull = position({"E2": "boltgun"}, {"E4": "gharax"})
    assert threats(bull, Advance("E2", "E3")) == [("E4", SHOOT, False)]


def test_an_assault_reaches_two_hexes_but_not_from_an_enemy_in_contact():
    claws = {"E5": "terminator+paired-claws"}
    battle = position({"E2": "boltgun"}, claws)
    assert threats(battle, Hold("E2")) == []
    assert threats(battle, Advance("E2", "E3")) == [("E5", ASSAULT, False)]
    assert threats(position({"E2": "boltgun", "E6": "boltgun"}, claws), Advance("E2", "E3")) == []


@pytest.mark.parametrize(
    ("own", "round", "expected"), [(2, 1, []), (1, 1, [("E7", SHOOT, True)]), (1, 5, [])]
)
def test_a_spent_enemy_counts_only_against_a_last_point_with_a_round_to_come(own, round, expected):
    points, state = {"E2": own, "E7": 0}, {"round": round, "round_limit": 5}
    battle = position({"E2": "boltgun"}, {"E7": "boltgun"}, points=points, state=state)
    assert threats(battle, Hold("E2")) == expected


@pytest.mark.parametrize(("round", "is_safe"), [(2, False), (3, True)])
def test_a_door_that_is_about_to_seal_shuts_out_a_spent_enemy(round, is_safe):
    door = library.scenarios()[1].content.board.doors["Primus"]
    inside, outside = sorted(beside(door.edge), key=lambda hex: hex not in door.behind)
    units, points = ({inside: "boltgun"}, {outside: "3 boltgun"}), {inside: 1, outside: 0}
    battle = position(*units, scenario=1, points=points, state={"round": round})
    assert (danger(battle, Hold(inside)).risk == 0) is is_safe


@pytest.mark.parametrize(("round", "wakes"), [(1, False), (2, True)])
def test_an_inactive_enemy_counts_in_the_round_before_it_wakes(round, wakes):
    game = position(scenario=2).game
    here = next(hex for hex in game.board.terrain if len(game.adjacent(hex)) == 6)
    there = game.adjacent(here)[0]
    state = {"round": round, "inactive": frozenset({f"{there}.1"})}
    units, points = ({here: "boltgun"}, {there: "terminator"}), {here: 1, there: 0}
    assert (
        bool(threats(position(*units, scenario=2, points=points, state=state), Hold(here))) is wakes
    )


def test_murderflares_count_against_a_unit_that_ends_its_round_in_rubble():
    terrain = library.scenarios()[5].content.board.terrain
    rubble = next(hex for hex in terrain if terrain[hex] is Terrain.RUBBLE)
    worst = danger(position({rubble: "boltgun"}, scenario=5, points={rubble: 1}), Hold(rubble))
    assert (worst.threats[0].source, worst.risk) == ("Murderflares on rubble", pytest.approx(0.5))


def test_a_consolidate_has_a_risk_for_each_unit_that_it_leaves():
    battle = position({"E2": "aethon, boltgun"}, {"E7": "2 boltgun"})
    order = Consolidate("E2", (("E2.2", "D2"),))
    veteran, captain = dangers_after(battle.game, battle.game.position.units["E2"], order)
    assert (veteran.hex, captain.hex) == ("D2", "E2") and veteran.risk > 0.3 and captain.risk < 0.01


def test_the_map_has_the_risk_of_a_last_move_to_each_hex():
    enemy, walls = {"E7": "2 boltgun", "B4": "flamer"}, grid(wall="D4 D5", rubble="F2")
    battle = position({"E2": "2 boltgun"}, enemy, points={"E2": 1, "B4": 0}, grid=walls)
    unit = battle.game.position.units["E2"]
    risks, runs = risk_map(battle.game, unit), orders.orders_for(battle.game, unit, Action.RUN)
    assert {run.path[-1]: danger(battle, run).risk for run in runs}.items() <= risks.items()
    assert len(set(risks.values())) > 3 and not {"D4", "E7"} & risks.keys()


def best_attacks(game, side):
    """By the engine's own list of orders, for each pair of units."""
    best = Counter()
    for unit in orders.ready_units(game, side):
        legal = [o for one in (SHOOT, ASSAULT) for o in orders.orders_for(game, unit, one)]
        for order in (v for o in legal for v in orders.variants(game, o) if not v.card):
            pair = unit.hex, order.target, order.action
            best[pair] = max(best[pair], forecast(game, orders.attack_of(game, order)).any)
    return best


@pytest.mark.parametrize("number", library.scenarios())
@pytest.mark.shipped_maps
def test_the_threats_foretold_are_the_attacks_that_the_engine_then_offers(number):
    play, checked = new_game(library.scenarios()[number].content), 0
    for order in play_out(play, dict.fromkeys(Side, random_answer), "danger"):
        if checked >= 12:
            break
        game, side = play.game, play.decision.side
        if not isinstance(order, Advance | Consolidate | Hold) or game.position.bonuses:
            continue
        foretold = dangers_after(game, game.position.units[order.unit], order)
        after = Play(
            game.content, replace(game.position.copy(), cards=dict.fromkeys(Side, Cards()))
        )
        after.answer(side, order)
        if after.game.position.round != game.position.round or not after.decision:
            continue
        if after.decision.question is not Question.ACTIVATE or after.game.position.bonuses:
            continue
        theirs, ours = (best_attacks(after.game, one) for one in (side.enemy, side))
        for one in foretold:
            offered = Counter()
            for (source, target, _), chance in theirs.items():
                offered[source] = max(offered[source], chance * (target == one.hex))
            assert {t.source: t.chance for t in one.threats if not t.later} == pytest.approx(
                +offered
            )
            shots = [
                c
                for (at, to, how), c in ours.items()
                if (at, how, "/" in to) == (one.hex, SHOOT, False)
            ]
            if after.game.position.units[one.hex].points:
                assert (one.shot or ("", 0))[1] == pytest.approx(max(shots, default=0))
            checked += bool(+offered)
    assert checked


ASSAULTS = [
    ("chainsword, vexilla, boltgun", "sergeant+power-fist, 2 boltgun", {}),
    ("terminator, power-sword", "terminator+paired-claws, boltgun", {}),
    ("aethon, power-fist", "gharax", {"damage": ("core",)}),
    ("gharax", "terminator, power-fist", {}),
]


def fought(start, order, trials):
    rng, seen = random.Random(1), Counter()
    for _ in range(trials):
        play = Play(start.game.content, start.state)
        step = play.record
        play.answer(UM, order)
        while play.record is step and (asked := play.request):
            if isinstance(asked, Decision):
                play.answer(asked.side, standing_answer(play.game, asked, Orders()))
            else:
                play.take_chance(rng)
        events = play.game.events
        seen.update({e.model.side for e in events if isinstance(e, ev.Defended) and e.wounded})
        seen["retreat"] += any(isinstance(e, ev.Beaten) for e in events)
    return [seen[what] / trials for what in (WB, UM, "retreat")]


def odds_of(start, order):
    game = start.game
    odds = assault_odds(game, game.position.units[order.unit], orders.attack_of(game, order))
    return [odds.kill, odds.lose, odds.retreat]


@pytest.mark.parametrize(("attacker", "defender", "options"), ASSAULTS)
def test_both_sides_of_an_assault_match_simulated_fights(attacker, defender, options):
    start, order = (
        position({"E2": attacker}, {"E4": defender}, **options),
        Assault("E2", "E4", "E3"),
    )
    assert fought(start, order, 500) == pytest.approx(odds_of(start, order), abs=0.06)


def test_an_assault_of_two_dice_against_two_is_worked_out_by_hand():
    """Two Hits and no Shield kill. A lone survivor has one die, which cannot kill."""
    start, kill = position({"E2": "2 boltgun"}, {"E3": "2 boltgun"}), 1 / 4 * 4 / 9
    assert odds_of(start, Assault("E2", "E3")) == pytest.approx([kill, (1 - kill) * kill, kill])


def test_an_inactive_unit_is_never_forced_to_retreat():
    state = {"inactive": frozenset({"E3.1"})}
    start = position({"E2": "2 boltgun"}, {"E3": "2 boltgun"}, state=state)
    assert odds_of(start, Assault("E2", "E3"))[2] == 0
