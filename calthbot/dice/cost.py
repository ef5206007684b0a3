"""Estimating what exact odds would cost, so that too much can be refused before it starts."""

import math
from dataclasses import dataclass, replace

from calthbot.dice.expression import Bracket, DiceError, Expression, Kind, Node, Pool

_NEGLIGIBLE = 1e-9
_DEEPEST = 40
_MOST_SIDES = 10_000
_MOST_SIDES_TO_KEEP = 300
"""icepool recurses once for each face."""
_MOST_OUTCOMES = 50_000
_BUDGET = 6_000_000
"""In multiplications of small numbers: a few seconds."""
_TOO_COSTLY = "its exact odds would take too long to work out. Use fewer or smaller dice", "100d6"


@dataclass(frozen=True, slots=True)
class _Size:
    """Upper bounds on a distribution, and the work of finding it."""

    outcomes: float
    largest: float
    bits: float
    work: float


def check(expression: Expression) -> None:
    pools = expression.pools
    if sum(pool.sides for pool in pools) > _MOST_SIDES:
        raise DiceError(*_TOO_COSTLY)
    if expression.counts_successes:
        size = _Size(1, 0, 0, 0)
        for pool in expression.scoring:
            size = _combined("+", size, _pool(pool, counting=True))
    else:
        size = _node(expression.body)
    if size.work > _BUDGET or size.outcomes > _MOST_OUTCOMES:
        raise DiceError(*_TOO_COSTLY)


def weights(pool: Pool) -> dict[int, int]:
    """How likely each face is, relatively, once the re-rolls are done."""
    faces = [pool.face(index) for index in range(pool.sides)]
    stay = [face for face in faces if face not in pool.reroll_always]
    if not pool.reroll_once:
        return dict.fromkeys(stay, 1)
    again = len(pool.reroll_once) + len(pool.reroll_always)
    return {face: again + len(stay) * (face not in pool.reroll_once) for face in stay}


def explosion_depth(pool: Pool) -> int:
    """How many times one die is followed as it explodes."""
    if not pool.explode:
        return 0
    return min(_DEEPEST, math.ceil(math.log(_NEGLIGIBLE) / math.log(_explosion_chance(pool))))


def extra_dice(pool: Pool) -> int:
    """How many explosions in all are followed, for a pool that keeps only some dice."""
    chance = _explosion_chance(pool)
    exactly = covered = (1 - chance) ** pool.count
    for extra in range(_DEEPEST * 5):
        if covered > 1 - _NEGLIGIBLE:
            return extra
        exactly *= chance * (pool.count + extra) / (extra + 1)
        covered += exactly
    raise DiceError(*_TOO_COSTLY)


def _explosion_chance(pool: Pool) -> float:
    faces = weights(pool)
    return sum(faces[face] for face in pool.explode) / sum(faces.values())


def _node(node: Node) -> _Size:
    if isinstance(node, int):
        return _Size(1, abs(node), 0, 0)
    if isinstance(node, Bracket):
        return _node(node.inside)
    if isinstance(node, Pool):
        return _pool(node, counting=node.kind is Kind.CALTH)
    size = _Size(1, 0 if node.is_sum else 1, 0, 0)
    for sign, part in node.parts:
        size = _combined(sign, size, _node(part))
    return size


def _combined(sign: str, a: _Size, b: _Size) -> _Size:
    largest = {"*": a.largest * b.largest, "/": a.largest}.get(sign, a.largest + b.largest)
    pairs, bits = a.outcomes * b.outcomes, a.bits + b.bits
    work = a.work + b.work + 2 * pairs * _slowness(a.bits, b.bits)
    if work > _BUDGET:
        raise DiceError(*_TOO_COSTLY)
    largest = min(largest, 1e30)
    return _Size(min(pairs, 2 * largest + 1), largest, bits, work)


def _pool(pool: Pool, counting: bool) -> _Size:
    if pool.rolled_count:
        counts, most = _node(pool.rolled_count), _pool(replace(pool, rolled_count=None), counting)
        bits = counts.bits + most.bits
        each = most.work + 2 * most.outcomes * _slowness(bits, bits)
        work = counts.work + min(counts.outcomes, pool.count + 1) * each
        return _Size(most.outcomes, most.largest, bits, work)
    bits = math.log2(sum(weights(pool).values()) + 1)
    if not pool.compounds:
        return _dice(pool, counting, bits)
    # Compounded, it is a die that does not explode, with a side for each score.
    chain = explosion_depth(pool) + 1
    larger = Pool(pool.number, pool.count, pool.highest * chain, keeps=pool.keeps)
    size = _dice(larger, counting, bits * chain)
    return replace(size, work=size.work + 4 * chain * larger.sides * pool.sides)


def _dice(pool: Pool, counting: bool, bits: float) -> _Size:
    top = 1 if counting else pool.highest
    if pool.keeps and pool.sides > _MOST_SIDES_TO_KEEP:
        raise DiceError(*_TOO_COSTLY)
    if pool.keeps:
        extra = extra_dice(pool)
        dice = pool.count + extra
        counted = len(pool.kept(dice))
        # icepool steps through the faces, with every count of dice left and every sum so far.
        steps = pool.sides * (counted + 1) ** 2 * (counted * top / 4 + 4) + pool.sides * dice * 20
        work = (extra + 1) * steps * _slowness(bits * dice, bits * dice)
        return _Size(counted * top + 1, counted * top, bits * dice, work)
    chain = explosion_depth(pool) + 1
    one, bits = top * chain + 1, bits * chain
    outcomes = pool.count * one
    work = pool.count * outcomes * one / 2 * _slowness(bits * pool.count, bits)
    return _Size(outcomes, outcomes, bits * pool.count, work + 4 * chain * one * pool.sides)


def _slowness(one: float, other: float) -> float:
    """How much longer numbers of this many bits take to multiply than small ones."""
    return 1 + one / 4000 + one * other / 200_000
