"""Reading dice as wargamers write them. docs/dice.md has the notation."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError

from calthbot.dice import expression as e
from calthbot.dice.expression import Bracket, Chain, DiceError, Expression, Keep, Kind, Node, Pool

_GRAMMAR = r"""
    start: [REPEAT] sum [target]
    target: NEEDS | COMPARE NUMBER
    ?sum: product (SIGN product)*
    ?product: factor (TIMES factor)*
    ?factor: atom | SIGN atom -> signed
    ?atom: NUMBER -> number
         | [NUMBER] D [NUMBER | PERCENT] modifier* -> dice
         | [NUMBER] C modifier* -> calth
         | "(" sum ")" -> bracket
    modifier: KEEP [NUMBER] | ON_FACE NUMBER | BANG

    REPEAT.3: /\A[0-9]+\s*x/
    // "3+" is a target only at the end, and after a space: "2d6+" is a mistake.
    NEEDS.3: /(?<=\s)[0-9]+\s*\+\Z/
    KEEP.2: "kh" | "kl" | "dh" | "dl"
    ON_FACE: "ro" | "rr" | "e"
    COMPARE: ">=" | "<=" | ">" | "<" | "="
    NUMBER: /[0-9]+/
    SIGN: "+" | "-"
    TIMES: "*" | "x" | "/"
    BANG: "!"
    PERCENT: "%"
    D: "d"
    C: "c"
    %ignore /\s+/
"""

_TYPOGRAPHY = str.maketrans({"×": "x", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<="})
_EXAMPLES = "such as 2d6+2, 10d6 3+ or 6c"


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", maybe_placeholders=True)


@lru_cache(maxsize=1024)
def read(text: str) -> Expression:
    """Raises DiceError, pointing at the mistake. Everything typed is used or refused."""
    if len(text) > e.MOST_CHARACTERS:
        raise DiceError(f"that is {len(text)} characters, and the limit is {e.MOST_CHARACTERS}")
    notation, _, label = text.partition("#")
    notation = notation.translate(_TYPOGRAPHY).lower().strip()
    if not notation:
        raise DiceError(f"type some dice, {_EXAMPLES}")
    if max(accumulate((c == "(") - (c == ")") for c in notation)) > e.MOST_BRACKETS:
        raise DiceError(f"brackets can be nested at most {e.MOST_BRACKETS} deep")
    try:
        expression: Expression = _Builder().transform(_parser().parse(notation))
    except UnexpectedInput as error:
        raise DiceError(_mistake(notation, error)) from None
    except VisitError as error:
        raise error.orig_exc from None
    dice = expression.repeats * sum(pool.count for pool in expression.pools)
    if dice > e.MOST_DICE:
        raise DiceError(f"that is {dice:,} dice, and the limit is {e.MOST_DICE:,}")
    return replace(expression, label=" ".join(label.split()))


def _mistake(text: str, error: UnexpectedInput) -> str:
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    at = len(text) if at_end else error.pos_in_stream or 0
    before, rest = text[:at].rstrip(), text[at:]
    last = re.search(r"(?:>=|<=|ro|rr|[-+*/x(<>=e])\Z", before)
    if word := re.match(r"[^\W\d_]{3,}", text[len(re.sub(r"[^\W\d_]+\Z", "", text[:at])) :]):
        return f'"{word[0][:20]}" is not dice notation. A label goes after a #'
    if last and last[0] in "+-*/x(":
        return f"a number or dice should follow the {last[0]}"
    if last:
        return f"a number should follow the {last[0]}"
    if at_end:
        return "a ) is missing"
    if rest[0] == ")":
        return "a ) has no ( before it"
    if not isinstance(error, UnexpectedToken):
        return f'"{rest[0]}" is not dice notation. Try something {_EXAMPLES}'
    if not before:
        return f'dice or a number should come before the "{error.token}"'
    hint = " For a target number, write it with a +" if rest.isdecimal() else ""
    return f'"{rest[:20]}" cannot follow "{before[-20:]}".{hint}'.rstrip(".")


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    def __init__(self) -> None:
        super().__init__()
        self._pools = 0

    def start(self, repeat: Token | None, body: Node, target: e.Target | None) -> Expression:
        repeats = int(repeat[:-1]) if repeat else 1
        if not 1 <= repeats <= e.MOST_REPEATS:
            raise DiceError(f"a roll can be repeated from 1 to {e.MOST_REPEATS} times")
        if not any(e.pools_in(body)):
            raise DiceError(f"there are no dice in that. Try something {_EXAMPLES}")
        return Expression(body, target and _aimed(target, body), repeats)

    def target(self, first: Token, number: Token | None = None) -> e.Target:
        if number is None:
            return e.Target(">=", self.number(first[:-1]))
        return e.Target(str(first), self.number(number))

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

    def modifier(self, code: Token, number: Token | None = None) -> tuple[str, int | None]:
        return str(code), None if number is None else self.number(number)

    def dice(
        self, count: Token | None, _: Token, size: Token | None, *modifiers: tuple[str, int | None]
    ) -> Pool:
        sides = 100 if size == "%" else int(size or 6)
        if not 1 <= sides <= e.MOST_SIDES:
            raise DiceError(f"a die has from 1 to {e.MOST_SIDES:,} sides")
        pool = (
            self._pool(count, 36, Kind.TENS_AND_UNITS) if sides == 66 else self._pool(count, sides)
        )
        for code, number in modifiers:
            pool = _modified(pool, code, number)
        if len(pool.reroll_always) == pool.sides:
            raise DiceError("every face would be re-rolled, for ever")
        if len(pool.reroll_always | pool.explode) == pool.sides:
            raise DiceError("every die would explode, for ever")
        if clash := pool.reroll_always & (pool.explode | pool.reroll_once):
            raise DiceError(f"a {min(clash)} is always re-rolled, so nothing else can happen to it")
        return pool

    def calth(self, count: Token | None, _: Token, *modifiers: tuple[str, int | None]) -> Pool:
        if modifiers:
            raise DiceError(f"Calth dice have no numbers, so {modifiers[0][0]} cannot apply")
        return self._pool(count, 6, Kind.CALTH)

    def _pool(self, count: Token | None, sides: int, kind: Kind = Kind.NUMBERED) -> Pool:
        if count is not None and int(count) == 0:
            raise DiceError("roll at least one die")
        self._pools += 1
        return Pool(self._pools - 1, self.number(count or "1"), sides, kind)


def _chain(first: str, parts: tuple[Node | Token, ...]) -> Chain:
    signs = [first, *(str(sign).replace("x", "*") for sign in parts[1::2])]
    nodes = [part for part in parts[::2] if not isinstance(part, Token)]
    chain = Chain(tuple(zip(signs, nodes, strict=True)))
    if ("/", 0) in chain.parts:
        raise DiceError("that divides by zero")
    return chain


def _modified(pool: Pool, code: str, number: int | None) -> Pool:
    if code in ("kh", "kl", "dh", "dl"):
        count, there = 1 if number is None else number, len(pool.kept(pool.count))
        if not 1 <= count <= there - code.startswith("d"):
            verb = "drop" if code.startswith("d") else "keep"
            raise DiceError(f"{code}{count} cannot {verb} {count} of {there} dice")
        return replace(pool, keeps=(*pool.keeps, Keep(code, count)))
    face = pool.highest if number is None else number
    if not pool.has(face):
        raise DiceError(f"{code}{face} names a face that the die does not have")
    if code == "ro":
        return replace(pool, reroll_once=pool.reroll_once | {face})
    if code == "rr":
        return replace(pool, reroll_always=pool.reroll_always | {face})
    return replace(pool, explode=pool.explode | {face})


def _aimed(target: e.Target, body: Node) -> e.Target:
    """Brackets around everything test the total. Otherwise plain numbers go on each die."""
    if isinstance(body, Bracket):
        return replace(target, on_total=True)
    modifier = 0
    for sign, part in body.parts if isinstance(body, Chain) and body.is_sum else (("+", body),):
        if isinstance(part, int):
            modifier = e.operate(sign, modifier, part)
        elif not isinstance(part, Pool) or sign == "-":
            raise DiceError(
                "successes are counted on dice with numbers added or taken away. To test the "
                "total instead, put it all in brackets, such as (2d6*2)>=9"
            )
        elif part.kind is Kind.CALTH:
            raise DiceError("Calth dice already count Hits. To test their total, write (6c)>=3")
    return replace(target, modifier=modifier)
