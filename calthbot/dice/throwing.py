"""Rolling an expression, and adding up what was rolled."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from calthbot.dice.expression import Bracket, DiceError, Expression, Kind, Node, Pool, operate
from calthbot.dice.stream import Luck

_MOST_THROWS = 20_000
"""Counting every re-roll and explosion."""


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    before: tuple[int, ...] = ()
    """What it showed before it was re-rolled."""


Handful: TypeAlias = tuple[Die, ...]
Throw: TypeAlias = tuple[tuple[Handful, ...], ...]
"""For each repeat, the dice of each pool."""
Spot: TypeAlias = tuple[int, int, int]
"""One die of a throw: its repeat, its pool and its place."""


def throw(expression: Expression, luck: Luck) -> Throw:
    hand = _Hand(luck)
    return tuple(hand.handfuls(expression.pools) for _ in range(expression.repeats))


def rerollable(expression: Expression, thrown: Throw) -> list[Spot]:
    """No die is re-rolled twice, and one that brought other dice has had its effect."""
    return [
        (repeat, pool.number, place)
        for repeat, handfuls in enumerate(thrown)
        for pool in expression.scoring
        for place, die in enumerate(handfuls[pool.number])
        if not die.before and die.face not in pool.explode
    ]


def reroll(expression: Expression, thrown: Throw, chosen: Collection[Spot], luck: Luck) -> Throw:
    hand = _Hand(luck)

    def again(repeat: int, pool: Pool, handful: Handful) -> Iterator[Die]:
        for place, die in enumerate(handful):
            if (repeat, pool.number, place) in chosen:
                yield from hand.chain(pool, hand.die(pool, after=die))
            else:
                yield die

    return tuple(
        tuple(tuple(again(repeat, pool, handfuls[pool.number])) for pool in expression.pools)
        for repeat, handfuls in enumerate(thrown)
    )


def kept(pool: Pool, handful: Handful) -> set[int]:
    """The places of the dice that count."""
    if not pool.keeps:
        return set(range(len(handful)))
    rising = sorted(scores(pool, handful))
    return {place for rank in pool.kept(len(rising)) for place in range(*rising[rank][1:])}


def scores(pool: Pool, handful: Handful) -> list[tuple[int, int, int]]:
    """Each die's score, and the slice of the handful that makes it: longer if it compounded."""
    if not pool.compounds:
        return [(die.face, place, place + 1) for place, die in enumerate(handful)]
    ends = [place + 1 for place, die in enumerate(handful) if die.face not in pool.explode]
    return [(sum(die.face for die in handful[a:b]), a, b) for a, b in pairwise([0, *ends])]


def kept_scores(pool: Pool, handful: Handful) -> list[int]:
    """From low to high."""
    if pool.compounds:
        rising = sorted(score for score, _, _ in scores(pool, handful))
    else:
        rising = sorted([die.face for die in handful])
    ranks = pool.kept(len(rising))
    return rising[ranks.start : ranks.stop]


def result(expression: Expression, handfuls: tuple[Handful, ...]) -> int:
    """The total, the number of successes, or 1 or 0 for a total that is tested."""
    target = expression.target
    if target is None:
        return total(expression.body, handfuls)
    if target.on_total:
        return int(target.met_by(total(expression.body, handfuls)))
    return sum(
        target.met_by(score)
        for pool in expression.scoring
        for score in kept_scores(pool, handfuls[pool.number])
    )


def total(node: Node, handfuls: tuple[Handful, ...]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Bracket):
        return total(node.inside, handfuls)
    if isinstance(node, Pool):
        handful = handfuls[node.number]
        if node.kind is Kind.CALTH:
            return sum(node.worth(die.face) for die in handful)
        return sum(kept_scores(node, handful) if node.keeps else [die.face for die in handful])
    value = 0 if node.is_sum else 1
    for sign, part in node.parts:
        value = operate(sign, value, total(part, handfuls))
    return value


_die = lru_cache(maxsize=1024)(Die)


class _Hand:
    def __init__(self, luck: Luck) -> None:
        self._luck, self._throws = luck, 0

    def handfuls(self, pools: tuple[Pool, ...]) -> tuple[Handful, ...]:
        thrown: tuple[Handful, ...] = ()
        for pool in pools:
            count = total(pool.rolled_count, thrown) if pool.rolled_count else pool.count
            thrown += (self.handful(pool, count),)
        return thrown

    def handful(self, pool: Pool, count: int) -> Handful:
        if not (pool.explode or pool.reroll_once or pool.reroll_always):
            self._count(count)
            indexes = map(self._luck.randrange, [pool.sides] * count)
            return tuple(map(_die, map(pool.face, indexes)))
        dice = (self.die(pool) for _ in range(count))
        return tuple((d for die in dice for d in self.chain(pool, die)) if pool.explode else dice)

    def die(self, pool: Pool, after: Die | None = None) -> Die:
        face = self._face(pool)
        before: tuple[int, ...] = (after.face,) if after else ()
        while face in pool.reroll_always or (face in pool.reroll_once and not before):
            face, before = self._face(pool), (*before, face)
        return _die(face, before)

    def chain(self, pool: Pool, die: Die) -> Iterator[Die]:
        """A die, and each that it explodes into."""
        yield die
        while die.face in pool.explode:
            yield (die := self.die(pool))

    def _face(self, pool: Pool) -> int:
        self._count(1)
        return pool.face(self._luck.randrange(pool.sides))

    def _count(self, throws: int) -> None:
        self._throws += throws
        if self._throws > _MOST_THROWS:
            raise DiceError(f"its re-rolls and explosions ran past {_MOST_THROWS:,} dice", "100d6!")
