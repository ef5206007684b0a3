"""Saying why some text is not dice notation, and what may have been meant."""

import re
from collections.abc import Callable

from lark import UnexpectedInput, UnexpectedToken

from calthbot.dice import labels
from calthbot.dice.expression import DiceError

_DICE = r"\d* ?d\d+"
_WORDS = r"[^\W\d_][^\d]*?"
_MEANT: tuple[tuple[str, str, Callable[[re.Match[str]], list[str]]], ...] = (
    (r"(\d+) ?df", "Fudge dice are d3s, less 2 each", lambda m: [f"{m[1]}d3-{2 * int(m[1])}"]),
    (r"(\d+) di[ec]e?", "say which dice", lambda m: [f"{m[1]}d6", f"{m[1]}c"]),
    (r"(\d+) (\d+d\d+.*)", "a repeat needs its x", lambda m: [f"{m[1]}x {m[2]}"]),
    (r"(.+?) ?>= ?(\d+)\+", "write the target one way", lambda m: [f"{m[1]} {m[2]}+"]),
    (r"(\d*d6)([2-6]\+)", "a target needs a space before it", lambda m: [f"{m[1]} {m[2]}"]),
    (
        r"1?d(\d+)(.*?) (?:with )?(dis)?(?:adv|advantage|(?<=dis))",
        "say which die to keep",
        lambda m: [f"2d{m[1]}{'kl' if m[3] else 'kh'}1{m[2]}"],
    ),
    (
        rf"({_DICE}),? (\d*d(\d+))",
        "say what the second dice are for",
        lambda m: [f"{m[1]}+{m[2]}", *[f"{m[1]}dl{m[3]}"] * (m[2][0] == "d")],
    ),
    (
        rf"({_DICE}\S*) (?:v )?(\d+)s?",
        "for a target number, write it with a +",
        lambda m: [f"{m[1]} {m[2]}+", f"{m[1]}+{m[2]}"],
    ),
    (r"(.+) (\d+) ?-", "for a target to roll under, use <=", lambda m: [f"{m[1]}<={m[2]}"]),
    (
        r"([^<>=]+?) ?([<>=]+) ?(\d+) ?([-+]) ?(\d+)",
        "say whether the last number changes the dice or the target",
        lambda m: [
            f"{m[1]}{m[4]}{m[5]}{m[2]}{m[3]}",
            f"{m[1]}{m[2]}{int(m[3]) + int(m[4] + m[5])}",
        ],
    ),
    (
        rf"({_WORDS}):? (\d*d\d+.*)",
        "the dice go before any words",
        lambda m: [] if labels.doubtful(m[1].split()) else [f"{m[2]} # {m[1]}"],
    ),
)
"""Whole texts, with what is wrong and the forms to offer."""


def place(text: str, error: UnexpectedInput) -> int:
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    return len(text) if at_end else error.pos_in_stream or 0


def explained(text: str, at: int) -> DiceError:
    """`at` is where reading stopped. The forms are guesses, which the caller must check."""
    for pattern, why, forms in _MEANT:
        if found := re.fullmatch(pattern, text):
            return DiceError(why, *forms(found))
    start = len(re.sub(r"[^\W\d_]+\Z", "", text[:at]))
    # Reading can stop inside a word, having taken the "t" of "to" for notation.
    word = re.match(rf"[^\W\d_]{{{2 if at == start + 1 else 3},}}", text[start:])
    before, rest = (text[:start], text[start:]) if word else (text[:at], text[at:])
    before = before.rstrip()
    labelled = f"{before} # {rest}"
    if re.search(r"\bre-? ?roll", text):
        return DiceError("say which dice to re-roll", "10d6 3+ reroll 1s", "10d6 3+ reroll misses")
    if word and before and (doubt := labels.doubtful(rest.split())):
        why = f'"{doubt[:20]}" may be meant to change the roll. If it is a label, put a # first'
        return DiceError(why, labelled)
    last = re.search(r"(?:>=|<=|(?<![a-z])(?:ro|rr|r|e)|[-+*/x(<>=])\Z", before)
    if last and not (rest and re.search(r" \d+ ?\++\Z", before)):
        needed = "a number or dice" if last[0] in "+-*/x(" else "a number"
        return DiceError(f"{needed} should follow the {last[0]}", f"{before}2 {rest}".strip())
    if word:
        return DiceError(f'"{word[0][:20]}" is not dice notation', labelled)
    if text.count("(") > text.count(")") and not rest:
        return DiceError("a ) is missing", text + ")" * (text.count("(") - text.count(")")))
    if not rest:
        return DiceError("that stops short")
    if rest[0] == ")":
        return DiceError("a ) has no ( before it", before + rest[1:])
    if not before:
        return DiceError(f'dice or a number should come before the "{rest[0]}"', rest[1:])
    if rest[0].isalnum() or rest[0] in "+-*/(<>=!%":
        return DiceError(f'"{rest[:20]}" cannot follow "{before[-20:]}"', before, labelled)
    return DiceError(f'"{rest[0]}" is not dice notation', before, labelled)
