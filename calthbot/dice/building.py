"""Making an expression from the tree that the grammar in `notation` gives."""

import re
from dataclasses import dataclass, replace
from typing import TypeAlias

from lark import ParseTree, Token, Transformer, v_args
from lark.exceptions import VisitError

from calthbot.dice import expression as e, targets
from calthbot.dice.expression import Bracket, Chain, DiceError, Expression, Keep, Kind, Node, Pool
from calthbot.dice.modifiers import Modifier, OnFaces, modified

_SYNONYMS = {
    "k": "kh",
    "keep": "kh",
    "ph": "dh",
    "pl": "dl",
    "r": "ro",
    "ir": "rr",
    "ie": "e",
    "explode": "e",
    "explode on": "e",
}


@dataclass(frozen=True, slots=True)
class _Aim:
    target: e.Target
    each_die: bool = False


@dataclass(frozen=True, slots=True)
class _Repeat:
    times: int


@dataclass(frozen=True, slots=True)
class _Misses:
    """Re-roll whatever fails the target."""


_Option: TypeAlias = Modifier | _Aim | _Repeat | _Misses | tuple[str, int]


def built(roll: ParseTree, options_first: ParseTree | None = None) -> Expression:
    builder = _Builder()
    try:
        first = builder.transform(options_first)[1] if options_first else []
        body, options = builder.transform(roll)
    except VisitError as error:
        raise error.orig_exc from None
    return _assembled(body, first + options)


@v_args(inline=True)
class _Builder(Transformer[Token, tuple[Node, list[_Option]]]):
    def __init__(self) -> None:
        super().__init__()
        self._pools = 0

    def roll(self, repeat: Token | None, body: Node, *rest: _Option) -> tuple[Node, list[_Option]]:
        return body, [self.repeat(repeat), *rest] if repeat else list(rest)

    def options(self, *options: _Option) -> tuple[Node, list[_Option]]:
        return 0, list(options)

    def repeat(self, typed: Token) -> _Repeat:
        return _Repeat(*self._numbers(typed))

    def target(self, first: Token, number: Token | None = None) -> _Aim:
        compare = str(first) if first.type == "COMPARE" else ">="
        return _Aim(e.Target(compare, self._numbers(number or first)[0]))

    def each_die(self, compare: Token, number: Token) -> _Aim:
        return replace(self.target(compare, number), each_die=True)

    def misses(self, _: Token) -> _Misses:
        return _Misses()

    def shift(self, sign: Token, number: Token) -> tuple[str, int]:
        return str(sign), self.number(number)

    def sum(self, *parts: Node | Token) -> Chain:
        return _chain("+", parts)

    def product(self, *parts: Node | Token) -> Chain:
        return _chain("*", parts)

    def signed(self, sign: Token, node: Node) -> Node:
        if sign == "+":
            return node
        return -node if isinstance(node, int) else Chain((("-", node),))

    def bracket(self, inside: Node) -> Bracket:
        return Bracket(inside)

    def number(self, digits: str) -> int:
        if int(digits) > e.LARGEST:
            raise DiceError(f"numbers go up to {e.LARGEST:,}")
        return int(digits)

    def keep(self, code: Token, number: Token | None) -> Keep:
        words = code.split()
        short = words[0][0] + words[-1][0] if words[1:] else _SYNONYMS.get(code, str(code))
        return Keep(short, self.number(number or "1"))

    def drop(self, _: Token, number: Token) -> Keep:
        return Keep("dl", self.number(number))

    def on_faces(self, code: Token, compare: Token | None, number: Token) -> OnFaces:
        test = e.Target(str(compare or "="), self.number(number))
        return OnFaces(_SYNONYMS.get(code, str(code)), (test,))

    def reroll_faces(self, typed: Token) -> OnFaces:
        return OnFaces("ro", tuple(e.Target("=", face) for face in self._numbers(typed) or [1]))

    def bang(self, typed: Token) -> OnFaces:
        tests = tuple(e.Target("=", face) for face in self._numbers(typed))
        return OnFaces("!!" if typed == "!!" else "e", tests)

    def dice(
        self, count: Token | Bracket | None, _: Token, size: Token | None, *modifiers: Modifier
    ) -> Pool:
        sides = 100 if size == "%" else int(size or 6)
        if not 1 <= sides <= e.MOST_SIDES:
            raise DiceError(f"a die has from 1 to {e.MOST_SIDES:,} sides", "d6", "d100")
        pool = (
            self._pool(count, 36, Kind.TENS_AND_UNITS) if sides == 66 else self._pool(count, sides)
        )
        return modified(pool, modifiers)

    def calth(self, count: Token | Bracket | None, _: Token, *modifiers: Modifier) -> Pool:
        return modified(self._pool(count, 6, Kind.CALTH), modifiers)

    def _pool(self, count: Token | Bracket | None, sides: int, kind: Kind = Kind.NUMBERED) -> Pool:
        node = count if isinstance(count, Bracket) else self.number(count or "1")
        fewest, most = targets.bounds(node)
        if fewest < 0 or most > e.LARGEST:
            raise DiceError("the number of dice must have a limit, and not be negative", "(d6)d6")
        if most == 0:
            raise DiceError("roll at least one die", "d6")
        self._pools += 1
        rolled_count = node if any(e.pools_in(node)) else None
        return Pool(self._pools - 1, int(most), sides, kind, rolled_count=rolled_count)

    def _numbers(self, typed: str) -> list[int]:
        return [self.number(digits) for digits in re.findall(r"\d+", typed)]


def _chain(first: str, parts: tuple[Node | Token, ...]) -> Chain:
    signs = [first, *(str(sign).replace("x", "*") for sign in parts[1::2])]
    nodes = [part for part in parts[::2] if not isinstance(part, Token)]
    chain = Chain(tuple(zip(signs, nodes, strict=True)))
    if ("/", 0) in chain.parts:
        raise DiceError("that divides by zero", "d6/2")
    return chain


def _assembled(body: Node, options: list[_Option]) -> Expression:
    """The options, in whatever order they came, applied to the dice."""
    repeats = [option.times for option in options if isinstance(option, _Repeat)] or [1]
    if repeats[1:] or not 1 <= repeats[0] <= e.MOST_REPEATS:
        raise DiceError(f"a roll can be repeated from 1 to {e.MOST_REPEATS} times", "3x 2d6")
    if not any(e.pools_in(body)):
        forms = [f"{body}d6", f"{body}c", f"d{body}"] if isinstance(body, int) else []
        raise DiceError("there are no dice in that", *forms)
    aims = [option for option in options if isinstance(option, _Aim)]
    if aims[1:]:
        raise DiceError("a roll has one target number. A label goes after a #", "10d6 3+ # T4")
    if modifiers := [option for option in options if isinstance(option, Modifier)]:
        body = _on_the_dice(body, modifiers)
    if shifts := [option for option in options if isinstance(option, tuple)]:
        if isinstance(body, Bracket):
            body = Bracket(_shifted(body.inside, shifts))
        else:
            body = _shifted(body, shifts)
    target = targets.aimed(aims[0].target, body, aims[0].each_die) if aims else None
    if _Misses() in options:
        if target is None or target.on_total:
            raise DiceError("only dice with a target for each can miss", "10d6 3+ reroll misses")
        body = _on_the_dice(body, [OnFaces("ro", (target,), passing=False)])
    return Expression(body, target, repeats[0])


def _shifted(body: Node, shifts: list[tuple[str, int]]) -> Chain:
    parts = body.parts if isinstance(body, Chain) and body.is_sum else (("+", body),)
    return Chain((*parts, *shifts))


def _on_the_dice(node: Node, modifiers: list[Modifier]) -> Node:
    """For modifiers that stand apart from their dice, of which there must be only one kind."""
    if Expression(node).scoring[1:]:
        raise DiceError(
            f"with several kinds of dice, put {modifiers[0].code} straight after its own",
            "2d6ro1+d8 4+",
        )
    if isinstance(node, Pool):
        return modified(node, modifiers)
    if isinstance(node, Bracket):
        return Bracket(_on_the_dice(node.inside, modifiers))
    if isinstance(node, Chain):
        return Chain(tuple((sign, _on_the_dice(part, modifiers)) for sign, part in node.parts))
    return node
