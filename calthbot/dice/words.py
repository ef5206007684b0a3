"""Numbers and rolls that are said in words, put into figures and signs."""

import re

_NAMES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
_VALUES = {name: n for n, name in enumerate(_NAMES.split())} | {
    name: 10 * n for n, name in enumerate(_TENS.split(), 3)
}
NUMBER = re.compile(rf"\b({'|'.join(_VALUES)})(['’]?s|(?<=x)es)?\b")
_PHRASES = (
    (r"\A(\d+) (d\d+)s?", r"\1\2"),
    (r"(?<=\d)s?[- ](?:(?:or|and) (?:more|higher|better|above|over|up)|ups?|plus\Z)\b", "+"),
    (r" (\d+)s? or (?:less|lower|under)\b", r" <=\1"),
    (r" (?:pick|take|use|choose|keep) (?:the )?(?=high|low|best|worst)", " "),
    (r"(?<=\d) (?:highest|higher|best)(?: (\d+))?\b", r"kh\1"),
    (r"(?<=\d) (?:lowest|lower|worst)(?: (\d+))?\b", r"kl\1"),
    (r"(\dk[hl])(?!\d)", r"\g<1>1"),
    (r"(.+) twice\Z", r"2x \1"),
    (r"(.+) thrice\Z", r"3x \1"),
    (r" (?:plus|add) (?=\d|d\d)", "+"),
    (r" (?:minus|subtract) (?=\d|d\d)", "-"),
    (r" (?:at most|no more than) (\d+)", r" <=\1"),
    (r" (?:under|below|less than) (\d+)", r" <\1"),
    (r" (?:over|above|more than) (\d+)", r" >\1"),
    (r"(?<=\d) (?=[<>]=?\d+\Z)", ""),
    (r" at least (\d+)\b\+?", r" \1+"),
    (r" explod\w+ on (\d+)s?\b(?!\+)", r" e\1"),
    (r" explod\w+ on (\d+)\+", r" e>=\1"),
    (
        r"""\b(to \w+|on|need\w*|vs|against|dc)(?: an?)? (\d+)(?:'?s|")?(?=\Z|,| (?![-+]))""",
        r"\1 \2+",
    ),
)
"""In the order that they are applied."""


def in_digits(text: str) -> str:
    """Each word alone: "twenty five" is not joined into one number."""
    return NUMBER.sub(lambda found: f"{_VALUES[found[1]]}{'s' if found[2] else ''}", text)


def in_signs(text: str) -> str:
    """A guess, to be offered and never rolled: "twice" could as well mean doubled."""
    text = in_digits(text)
    for phrase, signs in _PHRASES:
        text = re.sub(phrase, signs, text)
    return text
