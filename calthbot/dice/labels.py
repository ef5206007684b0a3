"""Which words after a roll can be its label without a #."""

import re

_DICE_TERM = re.compile(
    r"""[\d()\[\]{}+*<>=×÷≥≤] | \A[-−–/!%] | \Ad%
    | \A(?: [cdekrtx] | [kdp][hl] | r[or] | i[er] | cs | df )\W*\Z
    | \A(?: re-?roll\w* | re | explod\w* | keep\w* | drop\w* | discard\w* | highest | lowest | best
          | worst | (?:dis)?adv(?:antage)? | dis | plus | minus | times | twice | double[ds]? | half
          | halved | each | total | sum | less | lower | under | one | two | three | four | five
          | six | die | dice | ones | sixes | sustained | twin-?linked )\W*\Z""",
    re.VERBOSE,
)


def doubtful(words: list[str]) -> str | None:
    """The first word that may be meant to change the roll, and so must not pass as a label."""
    for word in words:
        if _DICE_TERM.search(word.lower()) or any(letter.isnumeric() for letter in word):
            return word
    return None if any(letter.isalpha() for word in words for letter in word) else words[0]
