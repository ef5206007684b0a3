"""Reading dice as wargamers write them. docs/dice.md has the notation."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate

from lark import Lark, ParseTree, UnexpectedInput

from calthbot.dice import expression as e, labels, mistakes
from calthbot.dice.building import built
from calthbot.dice.expression import DiceError, Expression
from calthbot.dice.words import in_signs

_GRAMMAR = r"""
    roll: [REPEAT] sum (_option (_option | shift)*)?
    options: _option+
    _option: modifier | target | each_die | misses | repeat
    target: NEEDS | BARE_NEEDS | COMPARE GOAL | T NUMBER
    each_die: "cs" COMPARE GOAL
    misses: MISSES
    repeat: LATE_REPEAT
    shift: SIGN NUMBER

    ?sum: product (SIGN product)*
    ?product: factor (TIMES factor)*
    ?factor: atom | SIGN atom -> signed
    ?atom: NUMBER -> number
         | [NUMBER | bracket] D [NUMBER | PERCENT] (modifier | drop)* -> dice
         | [NUMBER | bracket] C modifier* -> calth
         | bracket
    bracket: "(" sum ")"
    drop: DROP NUMBER
    ?modifier: KEEP [NUMBER] -> keep
             | ON_FACE [COMPARE] NUMBER -> on_faces
             | REROLL_FACES -> reroll_faces
             | BANG -> bang

    REPEAT.3: /\A[0-9]+ ?[x#]/
    LATE_REPEAT.3: /(?<= )[0-9]+ ?(x|times)\Z/
    // "3+" is a target only after a space: "2d6+" is a mistake. Where a number could stand, as
    // in "2d 3+ 1", it is one only if nothing follows that could be added.
    NEEDS.3: /(?<= )[0-9]+ ?\+{1,3}(?=\Z|,| [^-+0-9(dc]| d[hlr])/
    BARE_NEEDS.-1: /(?<= )[0-9]+ ?\+{1,3}(?= |-)/
    // "10d6>=3+2" may mean a target of 5.
    GOAL: /[0-9]+(?![-+0-9]| [-+] )/
    KEEP.2: /(keep|drop) (the )?(highest|lowest)|keep(?= ?[0-9])|[kdp][hl]|k/
    // "10d6 d8" may mean more dice, but nobody rolls a d1.
    DROP.1: /(?<! )d(?=[0-9])|d(?=1(?![0-9]))/
    MISSES.4: /re-? ?roll(ing)? (misses|fails|failures|failed)/
    REROLL_FACES.4: /re-? ?roll(ing)? ?(ones|[0-9]+('?s)?((,| and| &|, and) [0-9]+'?s)*)/
    ON_FACE: /ro|rr|r|ir|ie|explode( on)?|e/
    BANG: /!!|![0-9]*/
    COMPARE: ">=" | "<=" | ">" | "<" | "="
    NUMBER: /[0-9]+/
    SIGN: "+" | "-"
    TIMES: "*" | "x" | "/"
    PERCENT: "%"
    D: "d"
    C: "c"
    T: "t"
    %ignore / |,(?= |\Z)|(?<=[0-9)])("|'')/
"""

_TYPOGRAPHY = str.maketrans(
    {"×": "x", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<=", "”": '"', "″": '"', "’": "'"}
)
_COMMAND = re.compile(r"\A\s*(?:[/!.]r|[/!.]?roll)\s+", re.IGNORECASE)
_LABEL_MARK = re.compile(r"\A(\s*\d+\s*#\s*\d*d\d[^#]*|[^#]*)#?(.*)", re.DOTALL | re.IGNORECASE)
"""The first #, unless it is the repeat of `3#2d6`."""
_OPTIONS_FIRST = re.compile(
    r"(?:\d+\+ )?(?:(?:r[or]?|e|k[hl]?|d[hl]|t|[<>]=?|re-?roll )\d+s? )+(?:\d+\+ )?(?=\d*d)"
)
_LONGEST_FORM = 60
_MOST_READINGS = 4
"""The text is read again for each piece of a label that is taken out of it."""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", start=["roll", "options"], maybe_placeholders=True)


@lru_cache(maxsize=1024)
def read(text: str) -> Expression:
    """Raises DiceError, pointing at the mistake. Everything typed is used or refused."""
    try:
        return _read(text)
    except DiceError as error:
        typed, mark, label = text[: e.MOST_CHARACTERS].partition(" #")
        if (form := in_signs(tidied(typed))) != tidied(typed) and works(form + mark + label):
            why = "write the roll in figures and signs, and any label after a #"
            raise DiceError(why, form + mark + label) from None
        raise DiceError(error.why, *filter(works, error.forms)) from None


def works(form: str) -> bool:
    """Whether a form is fit to be suggested."""
    try:
        return len(form) <= _LONGEST_FORM and bool(_read(form))
    except DiceError:
        return False


def tidied(notation: str) -> str:
    return " ".join(notation.translate(_TYPOGRAPHY).lower().split())


def _read(text: str) -> Expression:
    if len(text) > e.MOST_CHARACTERS:
        raise DiceError(f"that is {len(text)} characters, and the limit is {e.MOST_CHARACTERS}")
    notation, label = _LABEL_MARK.findall(_COMMAND.sub("", text))[0]
    words = notation.split()
    if not words:
        raise DiceError("type some dice")
    if max(accumulate((c == "(") - (c == ")") for c in notation)) > e.MOST_BRACKETS:
        raise DiceError(f"brackets can be nested at most {e.MOST_BRACKETS} deep")
    trees, words, unmarked = _apart_from_label(words)
    expression = built(*trees)
    dice = expression.repeats * sum(pool.count for pool in expression.pools)
    if dice > e.MOST_DICE:
        raise DiceError(f"that is {dice:,} dice, and the limit is {e.MOST_DICE:,}", "1000d6")
    return replace(expression, label=" ".join(unmarked + label.split()), notation=" ".join(words))


def _apart_from_label(words: list[str]) -> tuple[list[ParseTree], list[str], list[str]]:
    """The roll's trees and its words, and the words that are a label though they have no #."""
    label: list[str] = []
    for _ in range(_MOST_READINGS):
        try:
            return _parsed(words), words, label
        except _Unread as unread:
            cut = len(words) - unread.words_left
            found = labels.leading(words[cut:]) if cut else []
            rest = words[cut + len(found) :]
            # In "2d6 + strength 3+" the word stands for a number.
            if not found or (rest and tidied(words[cut - 1]) in "+-*/x("):
                raise unread.mistake() from None
            words, label = words[:cut] + rest, label + found
    raise DiceError("put the label in one place, after a #", "10d6 3+ # to hit")


class _Unread(Exception):
    def __init__(self, text: str, error: UnexpectedInput) -> None:
        self._text, self._at = text, mistakes.place(text, error)
        self.words_left = text.count(" ", self._at) + 1

    def mistake(self) -> DiceError:
        return mistakes.explained(self._text, self._at)


def _parsed(words: list[str]) -> list[ParseTree]:
    """The roll, and then any options that were typed before it."""
    text = tidied(" ".join(words))
    first = _OPTIONS_FIRST.match(text)
    parts = (
        {"roll": text[first.end() :], "options": f" {first[0]}"[:-1]} if first else {"roll": text}
    )
    trees = []
    for start, part in parts.items():
        try:
            trees.append(_parser().parse(part, start))
        except UnexpectedInput as error:
            raise _Unread(part, error) from None
    return trees
