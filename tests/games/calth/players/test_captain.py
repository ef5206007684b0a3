"""The captain, in ways that hold for any reasonable weights. `test_computer` has its secrecy."""

import json
import random
from collections import Counter
from functools import partial
from itertools import islice

import numpy as np
import pytest

from benchmarks import train
from benchmarks.timing import turns
from calthbot.core.data import data_folder
from calthbot.dice.faces import DIE, hits
from calthbot.games.calth.content import library
from calthbot.games.calth.players.captain.chart import FAR, chart_of, ring_of
from calthbot.games.calth.players.captain.features import features
from calthbot.games.calth.players.captain.judgement import Network, network
from calthbot.games.calth.players.captain.outcomes import outcomes
from calthbot.games.calth.players.captain.player import captain_answer
from calthbot.games.calth.players.forecast import forecast
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.selfplay import new_game, play_out
from calthbot.games.calth.rules import movement, orders
from calthbot.games.calth.rules.answers import Assault, Equip, Hold, PlayCard, Shoot
from calthbot.games.calth.rules.board import adjacent
from calthbot.games.calth.rules.game import Game
from calthbot.games.calth.rules.hexes import beside
from calthbot.games.calth.rules.position import Unit
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.rounds import initiative_dice
from calthbot.games.calth.rules.terms import Side
from tests import wider_cards
from tests.battle import UM, WB, position
from tests.packs import SEVENTH

quick = partial(captain_answer, budget=2)
CONTENTS = {
    **{str(n): (lambda n=n: library.scenarios()[n].content) for n in library.scenarios()},
    "a pack's": lambda: wider_cards.shelf_with(SEVENTH).scenarios[7].content,
    "wider cards": lambda: wider_cards.shelf().scenarios[2].content,
}


@pytest.mark.parametrize("name", CONTENTS)
def test_it_answers_legally_through_a_whole_game_and_arms_each_squad_at_most_once(name):
    play = new_game(CONTENTS[name]())
    # `Play` raises at an illegal answer.
    answers = list(islice(play_out(play, dict.fromkeys(Side, quick), name), 3000))
    assert play.game.position.outcome
    armed = Counter(answer.force for answer in answers if isinstance(answer, Equip))
    assert set(armed.values()) <= {1}


def test_it_varies_its_openings():
    def opening(seed):
        play, rng = new_game(library.scenarios()[2].content), random.Random(seed)
        given, luck = [], random.Random(0)
        while (decision := play.roll_on(luck)) and len(given) < 8:
            given.append(quick(play.game.view_for(decision.side), decision, rng))
            play.answer(decision.side, given[-1])
        return tuple(given)

    assert opening(0) == opening(0)
    assert len({opening(seed) for seed in range(4)}) > 2


@pytest.mark.parametrize("number", [1, 5])
def test_the_two_sides_chances_add_up_to_one(number):
    for play in islice(turns(library.scenarios()[number], 1), 0, 30, 3):
        ours, theirs = (network().chance(play.game, side) for side in Side)
        assert 0 <= ours <= 1 and ours + theirs == pytest.approx(1)


@pytest.mark.parametrize(
    ("ours", "order"),
    [
        ({"B2": "3 boltgun"}, Shoot("B2", "B4")),
        ({"B2": "2 heavy-bolter, missile-launcher"}, Shoot("B2", "B4")),
        ({"B3": "sergeant+power-fist, 2 boltgun"}, Assault("B3", "B4")),
    ],
)
def test_loaded_dice_give_the_losses_that_the_exact_odds_say(ours, order):
    game = position(ours | {"I9": "boltgun"}, {"B4": "3 boltgun", "I1": "boltgun"}).game
    exact, found = forecast(game, orders.attack_of(game, order)).losses, Counter()
    for share, after in outcomes(game, order, 1):
        found[sum(model.side is WB for model in after.position.fallen)] += share
    assert len(found) > 1 and found.total() == pytest.approx(1)
    # A rare number of losses is counted with its neighbour.
    rare = sum(chance for losses, chance in enumerate(exact) if losses not in found)
    assert rare < 0.12
    for losses, share in found.items():
        assert exact[losses] - 1e-9 <= share <= exact[losses] + rare + 1e-9


@pytest.mark.parametrize("ours", ["boltgun", "sergeant"])
def test_the_last_order_of_a_round_leads_to_either_side_going_first_as_often_as_the_dice_say(ours):
    game = position({"B2": ours}, {"I9": "boltgun"}).game
    game.position.units["B2"].points, game.position.units["I9"].points = 1, 0
    found = {after.position.turn: share for share, after in outcomes(game, Hold("B2"), 1)}

    rng, wins = random.Random(0), Counter()
    for _ in range(4000):
        rolled = {s: hits(rng.choices(DIE, k=initiative_dice(game, s))) for s in Side}
        wins.update(side for side in Side if rolled[side] > rolled[side.enemy])
    assert found == pytest.approx({side: wins[side] / wins.total() for side in Side}, abs=0.03)
    assert (found[UM] > 0.55) is (ours == "sergeant")


@pytest.mark.parametrize("number", library.scenarios())
def test_one_ring_is_where_the_engine_lets_a_unit_advance_or_run_from(number):
    play = new_game(library.scenarios()[number].content)
    for _ in play_out(play, dict.fromkeys(Side, random_answer), "rings"):
        if play.game.position.round:
            break
    game = Game(play.game.content, play.game.position.copy())
    chart, foes = chart_of(game.content, game.position.closed), game.units(WB)
    enemies = {unit.hex: unit for unit in foes}
    walker = next(m for u in game.units(UM) for m in u.models if not game.is_relentless([m]))
    free = [hex for hex in chart.bit if hex not in enemies]
    rings = {goal: chart.rings(chart.bit[goal], chart.mask(enemies)) for goal in free}
    for hex in free:
        unit = Unit(UM, hex, (walker,), 2)
        game.position.units = enemies | {hex: unit}
        runs = [] if game.is_pinned(unit) else movement.run_paths(game, unit)
        reached = {*movement.steps(game, unit), *(path[-1] for path in runs)} - {hex}
        assert {goal for goal in free if ring_of(rings[goal], chart.bit[hex]) == 1} == reached
    assert ring_of(rings[free[0]], chart.mask(enemies)) == FAR


def test_a_heros_time_is_judged_alike_whether_or_not_his_death_ends_the_game():
    def deadline(pack):
        play = next(turns(wider_cards.shelf_with(pack).scenarios[7], 1))
        found = features(play.game)[UM]
        return "leader" in found, {name: n for name, n in found.items() if "tries" in name}

    expendable = "\n".join(line for line in SEVENTH.splitlines() if "He has fallen" not in line)
    is_leader, tries = deadline(SEVENTH)
    assert is_leader and tries and deadline(expendable) == (False, tries)


def test_the_weights_are_for_these_features():
    learned = set(json.loads((data_folder() / "captain.json").read_bytes())["names"])
    for bundle in library.scenarios().values():
        for found in features(next(turns(bundle, 1)).game).values():
            assert set(found) <= learned


@pytest.mark.parametrize("number", library.scenarios())
def test_training_starts_from_the_very_judgement_that_the_captain_has(number):
    """The captain leaves out other objectives' features, and training rescales them all."""
    learned = json.loads((data_folder() / "captain.json").read_bytes())
    games = [play.game.view_for(None) for play in islice(turns(library.scenarios()[number], 1), 9)]
    steps = [train.Step(train.seen(game), [], False) for game in games]
    carried = Network(train.fit([train.Record(number, steps)], 0, learned))
    data = train.Data([train.Record(number, steps)], learned["names"])
    whole = {"direct": np.array(learned["direct"])} | {
        part: np.array([unit[part] for unit in learned["hidden"]]).T
        for part in learned["hidden"][0]
    }
    judged = [network().chance(game, UM) for game in games]
    assert judged == pytest.approx(train.forward(whole, data.both, data.lead)[0], abs=1e-4)
    assert judged == pytest.approx([carried.chance(game, UM) for game in games], abs=1e-2)


def test_only_the_blows_that_fall_before_a_hero_arrives_count_against_him():
    def gets_through(turn, points):
        guards = dict.fromkeys(exit_neighbours, "3 meltagun")
        game = position(guards, {exit: "gharax"}, scenario=3, turn=turn, points={exit: points}).game
        return features(game)[WB]["dash gets through"]

    board = library.scenarios()[3].content.board
    (exit,) = board.zones["tunnel"].hexes
    exit_neighbours = [*filter(board.can_stand, adjacent(board, frozenset(), exit))][:2]
    assert 1 == gets_through(WB, 1) > gets_through(UM, 1) > gets_through(UM, 0)


@pytest.mark.parametrize(("points", "arrives"), [(1, True), (0, False)])
def test_a_full_doorway_keeps_a_friend_out_once_it_has_no_time_to_move(points, arrives):
    door = next(
        d for d in library.scenarios()[1].content.board.doors.values() if d.name == "Primus"
    )
    outside, doorway = sorted(beside(door.edge), key=door.behind.__contains__)
    units = {doorway: "3 boltgun", outside: "2 boltgun"}
    game = position({"A1": "boltgun"}, units, scenario=1, points={doorway: points}).game
    game.position.round = 3
    game.position.closed = frozenset(d.edge for d in game.board.doors.values() if d is not door)
    assert (features(game)[WB]["arriving"] > 0) is arrives


@pytest.mark.parametrize(
    ("target", "guns", "reacts"),
    [("aethon", "plasma-gun, 2 boltgun", True), ("terminator", "2 boltgun", False)],
)
def test_it_spends_a_card_on_a_long_shot_at_its_leader_but_not_at_a_trooper(target, guns, reacts):
    ours, theirs = {"E7": target, "A5": "terminator"}, {"G7": guns}
    play = position(ours, theirs, scenario=2, turn=WB, hand="hit-the-deck").play
    rng = random.Random(0)
    play.roll_on(rng)
    play.answer(WB, Shoot("G7", "E7"))
    asked = play.roll_on(rng)
    assert asked.question is Question.REACTION
    assert 0.1 < forecast(play.game, asked.attack).any < 0.5
    assert isinstance(quick(play.game.view_for(UM), asked, rng), PlayCard) is reacts
