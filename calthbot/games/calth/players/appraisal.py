"""How good a position is: the `veteran` level's yardstick.

Each side's `features` name no scenario. Their weights are log-odds of winning, fitted to self-play
by `benchmarks/fit.py`.
"""

import math
from collections import defaultdict

from ..rules.game import Game, has
from ..rules.position import Unit
from ..rules.sight import Sight
from ..rules.terms import POINTS_A_ROUND, Side
from . import blows
from .mission import Bearings, Errand, effort

Features = defaultdict[str, float]

WEIGHTS: dict[str, float] = {
    "block standing": 0.128,
    "bodyguards": 0.182,
    "cards": 0.021,
    "closing on their leader": 0.323,
    "closing on their leader, in a siege": 0.793,
    "detour": 0.075,
    "distance": -0.157,
    "drain on their hero": -0.046,
    "hero in contact": -0.256,
    "hero's points": 0.259,
    "hunt standing": 0.005,
    "kill later": 0.629,
    "kill now": 0.625,
    "leader": 1.403,
    "line on their leader": 0.002,
    "models": 0.081,
    "models, in a race": 0.262,
    "models, in a siege": 0.019,
    "nearness": 0.371,
    "next blow": 0.05,
    "next blow on their leader": 1.099,
    "next blow, in a race": 0.176,
    "points": 0.02,
    "points, in a race": 0.064,
    "post standing": 0.05,
    "quest": 0.199,
    "reserves": 0.091,
    "shelter standing": 0.226,
    "steps to their leader": -0.084,
    "steps to their leader, in a siege": -0.028,
    "threat later": 0.015,
    "threat later, in a race": 0.197,
    "threat now": 0.04,
    "threat now, in a race": 0.1,
    "threat now, in a siege": -0.052,
    "time to spare": 0.217,
    "units on block": 0.886,
    "units on hunt": -0.061,
    "units on post": -0.266,
    "units on shelter": 0.14,
    "vigil": 0.041,
    "within this round": 0.373,
}
_FAR = 30
_DEAREST = 4
"""The most that a model counts for, if its death does not end the game."""


def appraise(game: Game, side: Side) -> float:
    ours, theirs = features(game, side), features(game, side.enemy)
    return sum(weight * (ours[name] - theirs[name]) for name, weight in WEIGHTS.items())


def features(game: Game, side: Side) -> Features:
    found: Features = defaultdict(float)
    position, bearings = game.position, Bearings(game, side)
    last = game.scenario.last_round
    rounds_left = min(last - position.round, 3) if last else 3
    found["cards"] = len(position.cards[side].hand)
    found["reserves"] = sum(blows.value(game, m) for m in position.reserves if m.side is side)
    for unit in bearings.units:
        _strength(found, bearings, unit)
    if bearings.hero:
        _quest(found, bearings, bearings.hero)
    _threats(found, bearings, rounds_left)
    if bearings.theirs.quest and bearings.theirs.quest.only_at_the_end:
        # A side that must kill before time runs out needs its numbers, and needs them near.
        for name in ("models", "closing on their leader", "steps to their leader", "threat now"):
            found[f"{name}, in a siege"] = found[name]
    if any(door.behind for door in game.board.doors.values()):
        # Where every model scores, each counts for more.
        for name in ("models", "threat now", "threat later", "next blow", "points"):
            found[f"{name}, in a race"] = found[name]
    return found


def _strength(found: Features, bearings: Bearings, unit: Unit) -> None:
    game, errand = bearings.game, bearings.errand(unit)
    for model in unit.models:
        if model.profile in bearings.theirs.quarry:
            found["leader"] += blows.value(game, model) / blows.VITAL
            found["bodyguards"] += len(unit.models) - 1
        else:
            found["models"] += min(blows.value(game, model), _DEAREST)
    found["points"] += unit.points
    if errand is not Errand.WIN:
        found[f"units on {errand.name.lower()}"] += 1
        found[f"{errand.name.lower()} standing"] += bearings.standing(unit, unit.hex, unit.points)


def _quest(found: Features, bearings: Bearings, hero: Unit) -> None:
    game, quest = bearings.game, bearings.mission.quest
    assert quest
    standing = bearings.standing(hero, hero.hex, hero.points)
    if quest.only_at_the_end:
        found["vigil"] = standing
        return
    distance = effort(game.board, frozenset(), quest.goals).get(hero.hex, _FAR)
    blocked = frozenset(u.hex for u in bearings.foes)
    crowded = frozenset(u.hex for u in bearings.units if u is not hero)
    walk = effort(game.board, frozenset(), quest.goals, blocked, crowded).get(hero.hex, _FAR)
    needed = math.ceil(walk / 2) + quest.at_once
    found["quest"] = standing
    found["distance"] = distance
    found["detour"] = walk - distance
    found["nearness"] = 1 / (1 + walk / 2)
    found["hero's points"] = hero.points
    if last := game.scenario.last_round:
        spare = hero.points + POINTS_A_ROUND * (last - game.position.round) - needed
        found["time to spare"] = math.tanh(spare / 3)
    found["within this round"] = hero.points >= needed
    found["hero in contact"] = bool(game.enemies_beside(hero.hex, hero.side))


def _threats(found: Features, bearings: Bearings, rounds_left: int) -> None:
    """What the side's units could do from where they stand: this round, and in the next.

    A shot at an Inactive unit does not count, or it would draw them away from the battle.
    """
    game, theirs = bearings.game, bearings.theirs.quest
    to_move = game.position.turn is bearings.side
    quarry = [foe for foe in bearings.foes if any(has(foe, p) for p in bearings.mission.quarry)]
    targets = [foe for foe in bearings.foes if foe in quarry or not game.is_inactive(foe)]
    spared_now = spared_later = 1.0
    sharpest = deadliest = 0.0
    for unit in bearings.units:
        if game.is_inactive(unit):
            continue
        harm = mortal = drain = 0.0
        near = game.enemies_beside(unit.hex, unit.side)
        attacks = [(foe, blows.melee(game, unit, foe)) for foe in near]
        if not (near and game.is_pinned(unit)):
            attacks += [(foe, blows.shot(game, unit, foe)) for foe in targets]
        for foe, blow in attacks:
            if blow.harm:
                harm, mortal = (
                    max(harm, blow.harm - blows.VITAL * blow.mortal),
                    max(mortal, blow.mortal),
                )
                if theirs and foe.points and has(foe, theirs.profile):
                    drain = max(drain, blow.drain)
        found["threat now"] += harm * min(unit.points, 2)
        found["threat later"] += harm * bool(rounds_left)
        found["drain on their hero"] += drain * bool(unit.points)
        spared_now *= (1 - min(mortal, 1)) ** unit.points
        spared_later *= (1 - min(mortal, 1)) ** (2 * bool(rounds_left))
        if unit.points and to_move:
            sharpest, deadliest = max(sharpest, harm), max(deadliest, mortal)
        for foe in quarry:
            found["line on their leader"] += (
                bool(unit.points or rounds_left) and game.sight(unit.hex, foe.hex) is Sight.CLEAR
            )
            steps = effort(game.board, bearings.obstructions, (foe.hex,)).get(unit.hex, _FAR)
            found["steps to their leader"] += min(steps, 12) / len(bearings.units)
            found["closing on their leader"] += (
                game.bulk(unit.models) * bool(rounds_left or unit.points) / (2 + steps)
            )
    found["kill now"], found["kill later"] = 1 - spared_now, 1 - spared_later
    found["next blow"], found["next blow on their leader"] = sharpest, deadliest
