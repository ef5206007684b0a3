"""Routes are legal, and as cheap as a search of the engine's own actions finds."""

import os
import random
from heapq import heappop, heappush

import pytest

from calthbot.games.hulk.players.routes import routes, to_each_square
from calthbot.games.hulk.rules import actions, movement, options, sight
from calthbot.games.hulk.rules.answers import Door, Step, Turn
from calthbot.games.hulk.rules.game import Game
from calthbot.games.hulk.rules.mission import Entry
from calthbot.games.hulk.rules.position import Stand
from .kit import CORRIDOR, EAST, HALL, NORTH, board, chart, squares

BOARDS = 40 if os.environ.get("CALTHBOT_SOAK") else 1
KINDS = ["terminator", "dw-fist", "dreadnought", "purestrain", "hybrid", "patriarch", "blip"]


def littered(kind, seed):
    """Walls, doors, pieces, a ladder, rubble and flames, strewn around a piece on C3."""
    rng, every = random.Random(f"{kind} {seed}"), squares("A1-F6")
    spots = rng.sample([one for one in every if one not in squares("C3-D4")], 16)
    walls = "#" * (2 if kind == "dreadnought" else 6)
    signs = dict(zip(spots[7:], "++=" + walls, strict=False))
    grid = "\n".join("".join(signs.get(s, ".") for s in every[n : n + 6]) for n in range(0, 36, 6))
    facing = rng.choice(["north", "east", "south", "west"])
    pieces = f"{kind} C3 {facing}", f"terminator {spots[0]} {facing}", f"hybrid {spots[1]}"
    state = {"rubble": (spots[4],), "flames": (spots[5],)}
    table = board(chart(grid, ladders=[(spots[2], spots[3])]), *pieces, state=state)
    piece = table.game.at["C3"]
    if piece.is_blip and sight.watchers(table.game, "C3"):
        return littered(kind, f"{seed}+")
    return table.game, piece


def moved(game, piece, action):
    """The board afterwards, if no die or blip came into it."""
    game = Game(game.content, game.position.copy())
    if isinstance(action, Door):
        movement.swing(game, piece, action.square)
    else:
        square = action.to if isinstance(action, Step) else piece.square
        game.change(piece, square=square, facing=action.facing, entry="")
    return game


def cheapest(game, id, budget):
    """By trying every step, turn and opening of a door that the engine allows."""
    queue, costs, seen, pushed = [(0, 0, game)], {}, set(), 0
    while queue:
        cost, _, game = heappop(queue)
        piece = game.position.pieces[id]
        if (state := (piece.square, piece.facing, game.position.closed)) in seen:
            continue
        seen.add(state)
        if piece.is_blip and sight.watchers(game, piece.square):
            continue
        costs.setdefault(state[:2], cost)
        for action, more in options.of(game, piece.seat, piece).items() if cost < budget else ():
            opens = isinstance(action, Door) and action.square in game.position.closed
            if (opens or isinstance(action, Step | Turn)) and cost + more <= budget:
                pushed += 1
                heappush(queue, (cost + more, pushed, moved(game, piece, action)))
    return costs


@pytest.mark.parametrize("seed", range(BOARDS))
@pytest.mark.parametrize("kind", KINDS)
def test_each_route_is_legal_and_the_cheapest(kind, seed):
    game, piece = littered(kind, seed)
    budget = 4
    found = routes(game, piece, budget)
    assert {pose: route.cost for pose, route in found.items()} == cheapest(game, piece.id, budget)
    for pose, route in found.items():
        there, paid = game, 0
        for action in route.actions:
            paid += actions.price(there, piece.seat, action)
            there = moved(there, there.now(piece), action)
        assert (there.now(piece).square, there.now(piece).facing, paid) == (*pose, route.cost)


def test_it_opens_a_door_to_slip_past_it():
    table = board("#..\n.+.", "terminator A2 east")
    route = routes(table.game, table["m1"], 4)["B1", EAST]
    assert route.actions == (Door("m1", "B2"), Step("m1", "B1", EAST))


def test_it_opens_no_door_that_does_not_shorten_the_way():
    table = board("...\n.+.\n...", "purestrain A2 east", "terminator C3 east")
    assert len(to_each_square(routes(table.game, table["g1"], 6))["C2"].actions) == 2


def test_of_two_ways_as_cheap_it_takes_the_one_out_of_overwatch():
    for gunner, way in (("A1", "E3"), ("A3", "E1")):
        table = board("......\n###.#.\n......", "purestrain F2 west", f"terminator {gunner} east")
        table.set("m1", stand=Stand.OVERWATCH)
        route = to_each_square(routes(table.game, table["g1"], 6))["D2"]
        assert [step.to for step in route.actions] == [way, "D2"]


def test_flames_count_for_each_step_in_them_and_not_for_a_turn():
    table = board(HALL, "dreadnought C4", state={"flames": squares("D1-G7")})
    found = routes(table.game, table["m1"], 4)
    assert [found[pose].exposure for pose in (("C2", NORTH), ("C4", EAST))] == [2, 0]


def test_a_piece_comes_in_from_its_entry():
    table = board(CORRIDOR, "blip 1", "terminator T1 east", entries=(Entry("1", "A1", EAST),))
    found = to_each_square(routes(table.game, table["g1"], 3))
    assert {square: route.cost for square, route in found.items()} == {"A1": 1, "B1": 2, "C1": 3}
