"""What a dice expression means, once it has been read."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import TypeAlias

from calthbot.dice.faces import DIE, HITS

MOST_CHARACTERS = 500
MOST_DICE = 1000
MOST_SIDES = 1_000_000
MOST_REPEATS = 100
MOST_BRACKETS = 20
LARGEST = 10**15
EXAMPLES = ("2d6+2", "10d6 3+", "6c")


class DiceError(Exception):
    """An expression that cannot be read, rolled or worked out: why, and forms that would work."""

    def __init__(self, why: str = "", *forms: str) -> None:
        super().__init__(why, *forms)
        self.why, self.forms = why, forms or EXAMPLES

    def __str__(self) -> str:
        return f"{self.why}. Try {' or '.join(f'`{form}`' for form in self.forms)}."


class Kind(Enum):
    NUMBERED = auto()
    TENS_AND_UNITS = auto()
    CALTH = auto()


@dataclass(frozen=True, slots=True)
class Keep:
    """`code` is kh, kl, dh or dl."""

    code: str
    count: int


@dataclass(frozen=True, slots=True)
class Pool:
    """Some dice of one kind. Re-rolls come first, then explosions, then keeping and dropping."""

    number: int
    """Which of the expression's pools this is, from 0."""
    count: int
    sides: int
    kind: Kind = Kind.NUMBERED
    reroll_once: frozenset[int] = frozenset()
    reroll_always: frozenset[int] = frozenset()
    explode: frozenset[int] = frozenset()
    keeps: tuple[Keep, ...] = ()
    compounds: bool = False
    """An explosion adds to its die, and is not a die of its own."""
    rolled_count: "Node | None" = None
    """What is rolled for the number of dice. `count` is then the most that there can be."""

    def face(self, index: int) -> int:
        """A Calth die's face is its place on `faces.DIE`."""
        if self.kind is Kind.TENS_AND_UNITS:
            return 10 * (index // 6 + 1) + index % 6 + 1
        return index if self.kind is Kind.CALTH else index + 1

    def has(self, face: int) -> bool:
        if self.kind is Kind.TENS_AND_UNITS:
            return 1 <= face // 10 <= 6 and 1 <= face % 10 <= 6
        return 1 <= face <= self.sides

    @property
    def highest(self) -> int:
        return self.face(self.sides - 1)

    def lasting(self) -> tuple[int, int]:
        """The lowest and highest faces that are not always re-rolled."""
        low, high = (
            next(face for face in map(self.face, order) if face not in self.reroll_always)
            for order in (range(self.sides), reversed(range(self.sides)))
        )
        return low, high

    def worth(self, face: int) -> int:
        return int(DIE[face] in HITS) if self.kind is Kind.CALTH else face

    def kept(self, dice: int) -> range:
        """Which of that many dice count, when they are sorted from low to high."""
        places = range(dice)
        for keep in self.keeps:
            cut = max(0, len(places) - keep.count)
            places = {
                "kh": places[cut:],
                "kl": places[: keep.count],
                "dh": places[:cut],
                "dl": places[keep.count :],
            }[keep.code]
        return places


@dataclass(frozen=True, slots=True)
class Chain:
    """A sum, which starts from 0, or a product, from 1. So each part has an operator."""

    parts: tuple[tuple[str, "Node"], ...]

    @property
    def is_sum(self) -> bool:
        return self.parts[0][0] in "+-"


@dataclass(frozen=True, slots=True)
class Bracket:
    inside: "Node"


Node: TypeAlias = int | Pool | Chain | Bracket

COMPARE: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True, slots=True)
class Target:
    """Each die, with `modifier` added, is a success or not. Or, with `on_total`, the total is."""

    compare: str
    number: int
    modifier: int = 0
    on_total: bool = False

    def met_by(self, value: int) -> bool:
        return COMPARE[self.compare](value + self.modifier, self.number)


@dataclass(frozen=True)
class Expression:
    body: Node
    target: Target | None = None
    repeats: int = 1
    label: str = ""
    notation: str = field(default="", compare=False)
    """What was typed, without the label."""

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(pools_in(self.body))

    @cached_property
    def scoring(self) -> tuple[Pool, ...]:
        """The pools, without those that only say how many dice another has."""
        counts = (pool.rolled_count for pool in self.pools if pool.rolled_count)
        counting = {pool.number for node in counts for pool in pools_in(node)}
        return tuple(pool for pool in self.pools if pool.number not in counting)

    @property
    def counts_successes(self) -> bool:
        return self.target is not None and not self.target.on_total


def pools_in(node: Node) -> Iterator[Pool]:
    """In the order that they are rolled."""
    if isinstance(node, Pool):
        yield from pools_in(node.rolled_count or 0)
        yield node
    elif isinstance(node, Bracket):
        yield from pools_in(node.inside)
    elif isinstance(node, Chain):
        for _, part in node.parts:
            yield from pools_in(part)


def operate(sign: str, left: int, right: int) -> int:
    """Division rounds down."""
    if sign == "/" and right == 0:
        raise DiceError("that divides by zero", "d6/2")
    result: int = _OPERATORS[sign](left, right)
    if abs(result) > LARGEST:
        raise DiceError(f"the result would be larger than {LARGEST:,}", "d6*1000")
    return result


_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
