"""The exact odds are what comes of playing every fall of the dice through the engine.

The suite leaves the assaults with the most dice to `make soak`.
"""

import os
from collections import Counter
from functools import cache
from itertools import product

import pytest

from calthbot.games.hulk.players import odds, standing
from calthbot.games.hulk.rules import assault
from calthbot.games.hulk.rules.answers import Assault, Door, No, Shoot, Step, Turn
from calthbot.games.hulk.rules.figures import Faction
from calthbot.games.hulk.rules.mission import Aim, Objective
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import Stand
from calthbot.games.hulk.rules.procedure import Question
from calthbot.store import codec
from .kit import BASE, CHAOS, FIGURES, HIVE, NORTH, WEST, board, chart, squares

SOAK = bool(os.environ.get("CALTHBOT_SOAK"))
AWAKE = {"sprung": ("somewhere",)}


class OutOfDice(Exception):
    pass


class Loaded:
    def __init__(self, faces):
        self.faces = iter(faces)

    def randrange(self, sides):
        if face := next(self.faces, None):
            return face - 1
        raise OutOfDice


@cache
def throws(number, first):
    """The first so many dice are one hand and the rest another. Order within a hand is nothing."""
    falls = product(range(1, 7), repeat=number)
    ways = Counter((*sorted(fall[:first]), *sorted(fall[first:])) for fall in falls)
    return [(fall, count / 6**number) for fall, count in ways.items()]


def endings(content, position, action, first):
    """Each position that it can lead to, and its chance. Nobody spends command points."""
    waiting = [((), 1.0)]
    while waiting:
        faces, chance = waiting.pop()
        play, luck = Play(content, position), Loaded(faces)
        play.answer(play.decision.seats[0], action)
        try:
            while (asked := play.roll_on(luck)) and asked.question is not Question.ACT:
                answer = No()
                if asked.question is not Question.REACT:
                    answer = standing.answer(play.game, asked, standing.StandingOrders())
                play.answer(asked.seats[0], answer)
        except OutOfDice:
            more = throws(play.request.number, first)
            waiting += ((faces + fall, chance * share) for fall, share in more)
        else:
            yield play.game.position, chance


def outcomes(table, action, first=9):
    found = list(endings(table.game.content, table.position, action, first))
    assert sum(chance for _, chance in found) == pytest.approx(1)
    return found


def harmed(table, found, target):
    """The chance that it is slain, broken or damaged."""
    before = table.position.progress.get(target.id, 0)

    def is_harmed(position):
        if target.id in table:
            return target.id not in position.pieces
        is_cleared = target.kind == "rubble" and target.square not in position.rubble
        is_damaged = position.progress.get(target.id, 0) > before
        return is_cleared or is_damaged or target.square in position.broken

    return pytest.approx(sum(chance for position, chance in found if is_harmed(position)))


def check_shot(table, shot):
    chances, found = odds.shot(table.game, shot), outcomes(table, shot)
    assert chances and chances == {target: harmed(table, found, target) for target in chances}


# Shots

RANGE = chart(".....+=\n.......", ["D1-G2"])
IDOL = Objective("idol", "Idol", Aim.TOTEM, "G2", needs=10)
OWNERS = {weapon: kind for kind, one in FIGURES.fighters.items() for weapon in one.weapons}


def test_every_weapon_is_tried_here_or_in_an_assault():
    assert FIGURES.weapons.keys() - OWNERS.keys() == {"digital-weapon", "talon-on-a-draw"}


@pytest.mark.parametrize("weapon", OWNERS)
def test_a_shot_with_each_weapon(weapon):
    owner, gun = OWNERS[weapon], FIGURES.gun(weapon)
    is_cult = FIGURES.fighters[owner].faction is Faction.CULT
    victims = ["dw-fist", "chaplain", "abaddon"] if is_cult else ["purestrain", "aberrant", "magus"]
    cases = list(product(victims, (BASE, HIVE, CHAOS)))
    for victim, edition in cases if SOAK else (cases[2], cases[4]):
        table = board(RANGE, f"{owner}:{gun} A1 east", f"{victim} E1", edition=edition, state=AWAKE)
        check_shot(table, Shoot(table.game.at["A1"].id, weapon, "E1"))


@pytest.mark.parametrize("edition", [BASE, CHAOS])
@pytest.mark.parametrize("misses", [1, 4])
@pytest.mark.parametrize("victim", ["purestrain", "patriarch"])
def test_sustained_fire(edition, misses, victim):
    table = board(RANGE, "terminator A1 east", f"{victim} E1", edition=edition)
    table.set("m1", aim="g1", firing="storm-bolter", misses=misses)
    check_shot(table, Shoot("m1", "storm-bolter", "E1"))


@pytest.mark.parametrize("square", ["F1", "G1", "G2"])
def test_a_shot_at_a_door_a_bulkhead_and_an_objective(square):
    table = board(RANGE, "cannon-marine A2 east", edition=CHAOS, objectives=(IDOL,))
    table.game.alter(closed=(square,) if square in table.position.closed else ())
    check_shot(table, Shoot("m1", "assault-cannon", square))


def test_a_section_with_a_friend_and_a_blip_in_it():
    pieces = "flamer-marine A1 east", "terminator D1 west", "blip E1"
    check_shot(board(RANGE, *pieces, edition=HIVE), Shoot("m1", "heavy-flamer", "D2"))


def test_lightning_arc_at_two_targets():
    table = board(RANGE, "magus A1", "terminator D1", "dw-fist E1", edition=HIVE, state=AWAKE)
    check_shot(table, Shoot("g1", "lightning-arc", "D1", ("E1",)))


@pytest.mark.parametrize("target", ["purestrain C1", "purestrain E1", "patriarch C1"])
def test_a_reloaded_cannon_may_burst_and_kill_a_target_in_its_section(target):
    table = board(RANGE, "cannon-marine A1 east", target, "terminator G2 east")
    check_shot(table.set("m1", reloaded=True), Shoot("m1", "assault-cannon", target[-2:]))


# Close assault

FIGHTS = [
    # The attacker, the defender and its facing, and what else matters
    ("purestrain", "terminator north", ""),
    ("hybrid", "terminator north", "guard"),
    ("hybrid", "captain north", "guard"),
    ("hybrid", "captain east", "guard"),
    ("hybrid", "two-sword-captain north", ""),
    ("aberrant", "shield-sergeant north", ""),
    ("hybrid", "chaplain north", ""),
    ("hybrid", "terminator north", "inspired"),
    ("hybrid", "frost north", ""),
    ("hybrid", "mace-terminator south", "chaos"),
    ("hybrid", "abaddon north", "chaos"),
    ("terminator", "aberrant south", ""),
    ("terminator", "magus north", ""),
    ("shield-marine", "patriarch south", ""),
]
LONG_FIGHTS = [
    ("purestrain", "captain north", "guard"),
    ("purestrain", "two-sword-captain north", ""),
    ("patriarch", "captain north", ""),
    ("aberrant", "chaplain north", "guard"),
    ("purestrain", "frost north", ""),
    ("purestrain", "obliterator north", "chaos"),
    ("purestrain", "abaddon north", "chaos"),
    ("purestrain", "abaddon east", "chaos"),
    ("purestrain", "abaddon south", "chaos"),
    ("purestrain", "dreadnought north", "chaos"),
    ("purestrain", "dreadnought west", "chaos"),
    ("abaddon", "purestrain south", "chaos"),
    ("abaddon", "aberrant south", "chaos"),
    ("frost", "aberrant south", ""),
    ("dw-swords", "aberrant east", ""),
    ("sergeant", "patriarch west", ""),
]


@pytest.mark.parametrize(("attacker", "defender", "more"), FIGHTS + LONG_FIGHTS * SOAK)
def test_a_close_assault(attacker, defender, more):
    kind, facing = defender.split()
    is_marines = FIGURES.fighters[attacker].faction is not Faction.CULT
    own, other = ("A2 north", "A1") if is_marines else ("A1 south", "A2")
    pieces = f"{attacker} {own}", f"{kind} {other} {facing}"
    friend = "chaplain D3 east" if more == "inspired" else "terminator D3 east"
    edition = CHAOS if more == "chaos" else HIVE
    table = board("....\n....\n....", *pieces, friend, edition=edition, state=AWAKE)
    if more == "guard":
        table.set("m1", stand=Stand.GUARD)
    ours, theirs = table.game.at[own[:2]], table.game.at[other]
    blow = Assault(ours.id, other)
    found = outcomes(table, blow, assault.stances(table.game, ours, theirs)[0].number)
    fight = odds.fight(table.game, blow)
    assert fight.kills == harmed(table, found, theirs.ref)
    assert fight.dies == harmed(table, found, ours.ref)


@pytest.mark.parametrize(
    ("kind", "what"),
    [
        *product(("terminator", "chaplain", "frost"), ("+", Aim.TOTEM, Aim.REGULATOR)),
        ("chainfist-marine", "="),
        ("abaddon", "rubble"),
    ],
)
@pytest.mark.parametrize("damage", [2, 3])
def test_a_blow_at_what_cannot_fight_back(kind, what, damage):
    work = Objective("work", "Work", what, "B1", needs=4) if isinstance(what, Aim) else IDOL
    state = {"progress": {"work": damage}, "rubble": ("B1",) * (what == "rubble")}
    grid, goals = f".{what if len(what) == 1 else '.'}.....\n.......", dict.fromkeys((work, IDOL))
    table = board(grid, f"{kind} A1 east", edition=HIVE, objectives=tuple(goals), state=state)
    fight, found = odds.fight(table.game, Assault("m1", "B1")), outcomes(table, Assault("m1", "B1"))
    assert fight.kills == harmed(table, found, assault.target_of(table.game, table["m1"], "B1"))
    assert fight.dies == harmed(table, found, table["m1"].ref)


# Through overwatch and flames


def check_gauntlet(table, id, deeds):
    alive = [(table.position, 1.0)]
    for deed in deeds:
        chances, positions = Counter(), {}
        for start, share in alive:
            for position, chance in endings(table.game.content, start, deed, 2):
                if id in position.pieces:
                    positions[key := codec.to_text(position)] = position
                    chances[key] += share * chance
        alive = [(positions[key], chance) for key, chance in chances.items()]
    dies = 1 - sum(chance for _, chance in alive)
    assert 0 < odds.gauntlet(table.game, table[id], deeds) == pytest.approx(dies)


RUN = Step("g1", "F1", WEST), Turn("g1", NORTH), Step("g1", "E1", NORTH)


@pytest.mark.parametrize(
    ("runner", "gunner", "edition", "fields"),
    [
        ("purestrain", "terminator", BASE, {}),
        ("purestrain", "abaddon", CHAOS, {}),
        ("patriarch", "terminator", HIVE, {"aim": "g1", "firing": "storm-bolter", "misses": 1}),
        ("aberrant", "terminator", HIVE, {}),
        ("purestrain", "cannon-marine", BASE, {"fired": {"assault-cannon": 8}, "reloaded": True}),
        *[("purestrain", "dreadnought", CHAOS, {})] * SOAK,
    ],
)
def test_a_run_through_overwatch(runner, gunner, edition, fields):
    pieces = f"{runner} G1 west", f"{gunner} A1 east", "terminator I1"
    grid = chart(".......#.\n.......#.", ["A1-G2"])
    table = board(grid, *pieces, edition=edition, state=AWAKE)
    check_gauntlet(table.set("m1", stand=Stand.OVERWATCH, **fields), "g1", RUN)


def test_a_door_opened_on_two_marines():
    table = board("....+.\n....##", "purestrain F1 west", "dw-fist A1 east", "terminator A2 east")
    table.set("m1", stand=Stand.OVERWATCH).set("m2", stand=Stand.OVERWATCH)
    check_gauntlet(table, "g1", (Door("g1", "E1"), Step("g1", "E1", WEST)))


@pytest.mark.parametrize("piece", ["purestrain C3", "terminator C3", "dreadnought B3"])
def test_a_walk_in_flames(piece):
    state = {"flames": squares("C1-C4")}
    table = board("...#.\n" * 4, piece, "terminator E1", edition=HIVE, state=state)
    id, column = table.game.at["C3"].id, piece[-2]
    check_gauntlet(table, id, [Step(id, f"{column}{row}", NORTH) for row in (2, 1)])
