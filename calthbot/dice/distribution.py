"""The exact distribution of an expression, in whole numbers. `cost.check` comes first.

Sums, and the highest or lowest few dice, are multiplied out directly, which is many times faster.
Other kept dice are left to icepool.
"""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TypeAlias

import icepool

from calthbot.dice.cost import explosion_depth, extra_dice, weights
from calthbot.dice.expression import Bracket, Expression, Node, Pool, Target, operate

Ways: TypeAlias = dict[int, int]
"""In how many equally likely ways each result comes about."""


@dataclass(frozen=True, slots=True)
class Distribution:
    """Of one repeat of the expression."""

    chances: dict[int, float]
    mean: float
    cut_offs: tuple[str, ...]


def distribution(expression: Expression) -> Distribution:
    target = expression.target
    if target and not target.on_total:
        ways = {0: 1}
        for pool in expression.scoring:
            ways = _combined(ways, _pool(pool, target), operator.add)
    else:
        ways = _node(expression.body)
        ways = _gathered((int(target.met_by(n)), w) for n, w in ways.items()) if target else ways
    whole = sum(ways.values())
    chances = {result: ways[result] / whole for result in sorted(ways) if ways[result]}
    mean = sum(result * number for result, number in ways.items()) / whole
    cut_offs = dict.fromkeys(_cut_off(pool) for pool in expression.pools if pool.explode)
    return Distribution(chances, mean, tuple(cut_offs))


def _cut_off(pool: Pool) -> str:
    if pool.keeps and not pool.compounds:
        return f"Explosions are cut off after {extra_dice(pool)} extra dice."
    return f"Each die is cut off after {explosion_depth(pool)} explosions."


def _gathered(pairs: Iterable[tuple[int, int]]) -> Ways:
    ways: Ways = {}
    for result, number in pairs:
        ways[result] = ways.get(result, 0) + number
    return ways


def _combined(left: Ways, right: Ways, operation: Callable[[int, int], int]) -> Ways:
    return _gathered((operation(a, b), x * y) for a, x in left.items() for b, y in right.items())


def _node(node: Node) -> Ways:
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Bracket):
        return _node(node.inside)
    if isinstance(node, Pool):
        return _pool(node, None)
    ways = {0 if node.is_sum else 1: 1}
    for sign, part in node.parts:
        ways = _combined(ways, _node(part), partial(operate, sign))
    return ways


def _pool(pool: Pool, target: Target | None) -> Ways:
    if pool.rolled_count:
        return _mixed(
            (_pool(replace(pool, count=count, rolled_count=None), target), ways)
            for count, ways in _node(pool.rolled_count).items()
        )
    if not pool.count:
        return {0: 1}
    faces = weights(pool)
    if pool.compounds:
        faces = dict(sorted(_one_die(pool, faces, {face: face for face in faces}).items()))
        pool = replace(pool, explode=frozenset())
    worth = {face: int(target.met_by(face)) if target else pool.worth(face) for face in faces}
    if pool.keeps:
        places = pool.kept(pool.count)
        if not (places or pool.explode):
            return {0: 1}
        if not pool.explode and (places.start == 0 or places.stop == pool.count):
            order = sorted(faces, reverse=places.start > 0)
            return _first_few([(worth[f], faces[f]) for f in order], pool.count, len(places))
        return _kept(pool, faces, worth)
    return _summed(_one_die(pool, faces, worth), pool.count)


def _mixed(cases: Iterable[tuple[Ways, int]]) -> Ways:
    """One of several distributions, each chosen in some number of ways."""
    sized = [(ways, share, sum(ways.values())) for ways, share in cases]
    whole = math.lcm(*(size for _, _, size in sized))
    scaled = [(ways, share * (whole // size)) for ways, share, size in sized]
    return _gathered((result, n * scale) for ways, scale in scaled for result, n in ways.items())


def _one_die(pool: Pool, faces: Ways, worth: dict[int, int]) -> Ways:
    """What a die is worth together with all that it explodes into."""
    one = _gathered((worth[face], ways) for face, ways in faces.items())
    for _ in range(explosion_depth(pool)):
        stays = {0: sum(one.values())}
        one = _gathered(
            (worth[face] + more, ways * number)
            for face, ways in faces.items()
            for more, number in (one if face in pool.explode else stays).items()
        )
    common = math.gcd(*one.values())
    return {result: ways // common for result, ways in one.items()}


def _summed(one: Ways, count: int) -> Ways:
    """The coefficients of a polynomial's power, by Miller's recurrence."""
    if count == 1:
        return one
    low = min(one)
    terms = [(result - low, ways) for result, ways in one.items() if result > low]
    found = [one[low] ** count]
    for n in range(1, count * (max(one) - low) + 1):
        total = sum(
            (step * (count + 1) - n) * ways * found[n - step] for step, ways in terms if step <= n
        )
        found.append(total // (n * one[low]))
    return {count * low + n: ways for n, ways in enumerate(found) if ways}


def _first_few(faces: list[tuple[int, int]], count: int, kept: int) -> Ways:
    """The sum of the `kept` dice whose faces, each a worth and its ways, come first in the list.

    A distribution is one long number here, with a digit for each sum, so that to add a face's
    worth is a shift. `short[n]` is that of the rolls with just n dice on the faces so far.
    """
    rest, low = sum(ways for _, ways in faces), min(worth for worth, _ in faces)
    width = (rest**count).bit_length() // 8 + 1
    short, full = [1], 0
    for worth, ways in faces:
        step, rest = 8 * width * (worth - low), rest - ways
        earlier, short = short, [0] * kept
        for placed, sums in enumerate(earlier):
            left = count - placed
            enough = (ways + rest) ** left
            for more in range(kept - placed if rest else 0):
                exactly = math.comb(left, more) * ways**more
                enough -= exactly * rest ** (left - more)
                short[placed + more] += sums * exactly << step * more
            full += sums * enough << step * (kept - placed)
    digits = full.to_bytes(full.bit_length() // 8 + 1, "little")
    return {
        kept * low + at // width: int.from_bytes(digits[at : at + width], "little")
        for at in range(0, len(digits), width)
        if any(digits[at : at + width])
    }


def _kept(pool: Pool, faces: Ways, worth: dict[int, int]) -> Ways:
    """However dice explode, they end as `count` that did not and some number that did."""
    quiet = icepool.Die({face: ways for face, ways in faces.items() if face not in pool.explode})
    loud = {face: ways for face, ways in faces.items() if face in pool.explode}
    scoring = None if all(face == value for face, value in worth.items()) else worth
    if not loud:
        places = pool.kept(pool.count)
        return dict(quiet.pool(pool.count)[places.start : places.stop].sum(scoring).items())
    chance = Fraction(sum(loud.values()), sum(faces.values()))
    results, shares = [], []
    for extra in range(extra_dice(pool) + 1):
        dice = [quiet] * pool.count + [icepool.Die(loud)] * extra
        places = pool.kept(len(dice))
        results.append(icepool.Pool(dice)[places.start : places.stop].sum(scoring))
        ways = math.comb(pool.count + extra - 1, extra)
        shares.append(ways * chance**extra * (1 - chance) ** pool.count)
    shares[-1] += 1 - sum(shares)
    scale = math.lcm(*(share.denominator for share in shares))
    return dict(icepool.Die(results, times=[int(share * scale) for share in shares]).items())
