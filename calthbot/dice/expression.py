"""What a dice expression means, once it has been read."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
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


class DiceError(Exception):
    """An expression that cannot be read, rolled or worked out. The message says why."""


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

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(pools_in(self.body))

    @property
    def counts_successes(self) -> bool:
        return self.target is not None and not self.target.on_total


def pools_in(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Bracket):
        yield from pools_in(node.inside)
    elif isinstance(node, Chain):
        for _, part in node.parts:
            yield from pools_in(part)


def operate(sign: str, left: int, right: int) -> int:
    """Division rounds down."""
    if sign == "/" and right == 0:
        raise DiceError("that divides by zero")
    result: int = _OPERATORS[sign](left, right)
    if abs(result) > LARGEST:
        raise DiceError(f"the result would be larger than {LARGEST:,}")
    return result


_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
