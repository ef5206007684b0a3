"""Which words in a roll can be its label without a #."""

import re
from itertools import takewhile

from calthbot.dice.words import NUMBER

_DICE_TERM = re.compile(
    r"""[\d()\[\]{}+*<>=×÷≥≤] | \A[-−–/!%] | \Ad%
    | \A(?: [cdekrtx] | [kdp][hl] | r[or] | i[er] | cs | df )\W*\Z
    | \A(?: re-?roll\w* | re | explod\w* | keep\w* | drop\w* | discard\w* | highest | lowest | best
          | worst | (?:dis)?adv(?:antage)? | dis | plus | minus | times | twice | double[ds]? | half
          | halved | each | total | sum | less | lower | under | higher | thrice | triple[ds]?
          | dozen | die | dice | sustained | twin-?linked )\W*\Z""",
    re.VERBOSE,
)
_AN_OPTION = re.compile(r"\d+ ?\+(?! ?[\d(]| ?d\d)|[<>]|re-?roll|r[or]?\d")
"""Not a sum: in "AP -1" the number belongs to the word."""
_REVERSING = re.compile(
    r"\b(?:not?|never|but|except|without|below|miss(?:es|ing)?)\b|\b(?:ignor|fail|crit|lethal)|n't"
)
"""Words that change the sense of an option after them."""


def leading(words: list[str]) -> list[str]:
    """Those of the words that are a label: all of them, those before an option, or none."""
    label = list(takewhile(lambda word: not _is_term(word), words))
    said, rest = " ".join(label).lower(), " ".join(words[len(label) :]).lower()
    if rest and (not _AN_OPTION.match(rest) or _REVERSING.search(said.replace("’", "'"))):
        return []
    return [] if label and doubtful(label) else label


def doubtful(words: list[str]) -> str | None:
    """The first word that may be meant to change the roll, and so must not pass as a label."""
    for word in words:
        if _is_term(word):
            return word
    return None if any(letter.isalpha() for word in words for letter in word) else words[0]


def _is_term(word: str) -> bool:
    word = word.lower()
    return bool(_DICE_TERM.search(word) or NUMBER.search(word)) or any(map(str.isnumeric, word))
