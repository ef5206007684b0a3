"""What the computer does in set positions, and what it may know."""

import random
from itertools import islice, takewhile

import pytest

from calthbot.games.hulk.content.missions import load, shipped
from calthbot.games.hulk.players import computer, goals, matches, stalking
from calthbot.games.hulk.rules import events as ev, turns
from calthbot.games.hulk.rules.game import Game
from calthbot.games.hulk.rules.mission import GENESTEALERS, MARINES, Aim, Entry, Objective
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import Phase, Stand
from tests.games.hulk.board.kit import (
    CHAOS,
    CORRIDOR,
    HALL,
    HIVE,
    NORTH,
    Table,
    board,
    chart,
    imagine,
)
from tests.games.hulk.content.sample import MISSION
from .drills import think

LEVELS = pytest.mark.parametrize("level", ["recruit", "veteran"])
TEE = """
    ........#
    #####.###
    #####.###
    #####.###
    #####.###
"""


def way_out(square):
    return (Objective("out", "The way out", Aim.EXIT, square),)


def weapons_fired(table):
    return [event.weapon for event in table.told(ev.Fired)]


# Genestealers


@LEVELS
def test_genestealers_wait_out_of_sight_of_overwatch_and_rush_a_jam(level):
    def turn(jammed):
        table = board(TEE, "purestrain F2", "purestrain F3", "terminator A1 east")
        return think(table.set("m1", stand=Stand.OVERWATCH, jammed=jammed), level)

    waiting = turn(jammed=False)
    assert not waiting.told(ev.Fired)
    assert not stalking.in_sight(waiting.game) & {waiting["g1"].square, waiting["g2"].square}
    assert turn(jammed=True).told(ev.Fought)


def test_the_cult_fires_its_guns_and_uses_its_powers():
    state = {"sprung": ("o1",), "stack": ("1",)}
    table = board(
        HALL,
        "hybrid:cult-rifle A1 south",
        "magus G1 south",
        "captain D7",
        edition=HIVE,
        state=state,
    )
    assert {"cult-rifle"} < set(weapons_fired(think(table, face=1)))
    far = board(
        CORRIDOR,
        "magus T1",
        "terminator A1",
        edition=HIVE,
        state=state,
        entries=(Entry("1", "J1", NORTH),),
    )
    assert [event.power for event in think(far).told(ev.PowerUsed)] == ["summons"]


def test_a_magus_who_waits_at_an_entry_does_not_stop_the_turn():
    table = board(CORRIDOR, "magus 1", "terminator A1 east", entries=(Entry("1", "J1", NORTH),))
    assert not think(table.set("m1", stand=Stand.OVERWATCH)).told(ev.PowerUsed)


# Marines


@LEVELS
def test_a_marine_covers_the_corridor_that_he_would_be_rushed_along(level):
    table = board(
        TEE, "terminator C1 west", "purestrain F2", "purestrain F3", objectives=way_out("H1")
    )
    think(table, level, face=1)
    assert (table["m1"].facing, table["m1"].stand) == ("east", Stand.OVERWATCH)


def test_a_flamer_burns_a_crowd_but_keeps_his_last_shot_for_the_objective():
    def fired(used):
        nest = Objective("o1", "The nest", Aim.BURN, "T1")
        ship = chart(CORRIDOR, sections=["A1-D1", "E1-J1"])
        crowd = (f"purestrain {square} west" for square in ("F1", "G1", "H1"))
        table = board(ship, "flamer-marine A1 east", *crowd, objectives=(nest,))
        return weapons_fired(think(table.set("m1", fired={"heavy-flamer": used}), face=6))

    assert fired(0)[:1] == ["heavy-flamer"]
    assert fired(5) == []


def test_marines_open_the_door_and_burn_the_objective():
    ship = chart("....+...", sections=["A1-D1"])
    table = board(
        ship, "flamer-marine A1 east", cp=2, objectives=(Objective("o1", "Nest", Aim.BURN, "H1"),)
    )
    assert think(table).position.outcome.winner == MARINES


@pytest.mark.parametrize("aim", [Aim.REGULATOR, Aim.TOTEM])
def test_marines_batter_an_objective(aim):
    objective = Objective("o1", "It", aim, "D1", needs=4)
    table = board(HALL, "cannon-marine D7 east", objectives=(objective,))
    assert think(table, face=6).position.outcome.winner == MARINES


def test_a_marine_seals_an_entry_that_he_passes():
    entries = (Entry("1", "C1", NORTH, sealable=True),)
    table = board(CORRIDOR, "terminator A1 east", entries=entries, objectives=way_out("T1"))
    assert think(table).position.sealed == ("1",)


def test_a_dreadnought_fires_a_volley():
    table = board(
        HALL, "dreadnought:heavy-bolters:assault-cannon C6",
        edition=CHAOS, objectives=(Objective("o1", "It", Aim.TOTEM, "C4", 9),), state={"turn": 2},
    )  # fmt: skip
    assert think(table, face=1).told(ev.VolleyBegan)


@pytest.mark.parametrize(
    ("mission", "tasks"),
    [
        ("hulk-3", [Aim.EXIT, Aim.CONSOLE]),
        ("hulk-hive", [Aim.CONSOLE] * 2 + [Aim.REGULATOR, Aim.TOTEM, Aim.TOTEM, Aim.REGULATOR]),
    ],
)
def test_squads_share_the_objectives(mission, tasks):
    game = Game(shipped()[mission], turns.opening(shipped()[mission]))
    assert [goals.share_out(game)[squad.id].aim for squad in game.mission.squads] == tasks


# Whole games


@pytest.mark.parametrize("moves", [2, 3], ids=[MARINES, GENESTEALERS])
def test_its_turn_does_not_depend_on_the_other_sides_secrets(moves):
    """Up to the first event that could show one."""
    play = Play(shipped()["hulk-2"])
    list(islice(matches.moves(play, "recruit", "recruit", 1), moves))
    seat, shows = play.decision.seats[0], ev.Converted | ev.CommandSpent
    view, seen, secrets = play.game.view_for(seat), set(), set()
    for seed in range(3):
        table = Table(play.game.content, imagine(view, random.Random(seed)))
        secrets.add(repr(table.position))
        events = [ev.public(event) for event in think(table, "veteran").events]
        seen.add(tuple(takewhile(lambda e: not isinstance(e, shows) or _is_own(e, seat), events)))
    assert len(secrets) > 1
    assert len(seen) == 1
    assert any(isinstance(event, ev.Moved) for event in seen.pop())


def _is_own(event, seat):
    return isinstance(event, ev.Converted) == (seat == GENESTEALERS)


@pytest.mark.parametrize(
    "levels", [("veteran", "random"), ("random", "veteran"), ("recruit", "recruit")]
)
def test_it_plays_a_packs_mission_to_its_end_and_alike_each_time(levels):
    first, again = (matches.play(load(MISSION), *levels, seed=1).game for _ in range(2))
    assert first.position.outcome
    assert first.events == again.events


def test_an_unknown_level_is_refused():
    table = board(HALL, "terminator A1")
    with pytest.raises(ValueError, match="random, recruit, veteran"):
        computer.think(table.game.view_for(MARINES), table.asked, MARINES, "captain", 0)


def test_most_of_the_cults_first_blips_outlive_the_marines_first_turn():
    play = Play(shipped()["hulk-hive"])
    position = play.game.position
    for _ in matches.moves(play, "recruit", "recruit", 0):
        if position.phase is Phase.GENESTEALERS:
            break
    aboard = [one for one in position.pieces.values() if one.is_blip and one.square]
    assert position.turn == 1 and len(aboard) >= 4
