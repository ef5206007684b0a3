"""The exact distribution of an expression, with icepool. `cost.check` comes first."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

import icepool

from calthbot.dice.cost import explosion_depth, extra_dice, weights
from calthbot.dice.expression import Bracket, Expression, Node, Pool, Target, operate

_Die: TypeAlias = Any
_STEP = 200


@dataclass(frozen=True, slots=True)
class Distribution:
    """Of one repeat of the expression."""

    chances: dict[int, float]
    mean: float
    cut_offs: tuple[str, ...]


def distribution(expression: Expression) -> Distribution:
    target = expression.target
    die: _Die
    if target and not target.on_total:
        die = sum(_pool(pool, target) for pool in expression.pools)
    else:
        die = _node(expression.body)
        die = die.map(lambda total: int(target.met_by(total)), star=False) if target else die
    whole = die.denominator()
    chances = {int(outcome): ways / whole for outcome, ways in die.items() if ways}
    cut_offs = dict.fromkeys(_cut_off(pool) for pool in expression.pools if pool.explode)
    return Distribution(chances, float(die.mean()), tuple(cut_offs))


def _cut_off(pool: Pool) -> str:
    if pool.keeps:
        return f"Explosions are cut off after {extra_dice(pool)} extra dice."
    return f"Each die is cut off after {explosion_depth(pool)} explosions."


def _node(node: Node) -> _Die:
    if isinstance(node, int):
        return icepool.Die([node])
    if isinstance(node, Bracket):
        return _node(node.inside)
    if isinstance(node, Pool):
        return _pool(node, None)
    die = icepool.Die([0 if node.is_sum else 1])
    for sign, part in node.parts:
        die = die.binary_operator(_node(part), partial(operate, sign))
    return die


def _pool(pool: Pool, target: Target | None) -> _Die:
    def worth(face: int) -> int:
        return int(target.met_by(face)) if target else pool.worth(face)

    faces = weights(pool)
    if pool.keeps:
        return _kept(pool, faces, worth)
    one = last = icepool.Die([worth(face) for face in faces], times=list(faces.values()))
    for _ in range(explosion_depth(pool)):
        outcomes = [last + worth(face) if face in pool.explode else worth(face) for face in faces]
        one = last = icepool.Die(outcomes, times=list(faces.values()))
    one = one.simplify()
    # icepool sums dice by recursion, so a large pool is built up in steps that it remembers.
    for count in range(_STEP, pool.count, _STEP):
        count @ one
    return pool.count @ one


def _kept(pool: Pool, faces: dict[int, int], worth: Any) -> _Die:
    """However dice explode, they end as `count` that did not and some number that did."""
    quiet = {face: ways for face, ways in faces.items() if face not in pool.explode}
    loud = {face: ways for face, ways in faces.items() if face in pool.explode}
    chance = Fraction(sum(loud.values()), sum(faces.values()))
    results, shares = [], []
    for extra in range(extra_dice(pool) + 1):
        dice = [icepool.Die(quiet)] * pool.count + [icepool.Die(loud)] * extra
        places = pool.kept(len(dice))
        results.append(icepool.Pool(dice)[places.start : places.stop].sum(worth))
        ways = math.comb(pool.count + extra - 1, extra)
        shares.append(ways * chance**extra * (1 - chance) ** pool.count)
    shares[-1] += 1 - sum(shares)
    scale = math.lcm(*(share.denominator for share in shares))
    return icepool.Die(results, times=[int(share * scale) for share in shares])
