"""Reading a typed list, such as "3 Purestrains, Hybrid x2", so that no word of it is lost."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz

from calthbot.core.refusals import Refused
from calthbot.core.typed import one_of, plain
from calthbot.core.words import quoted

_MOST_LISTED = 12
_NEAR_WORD = 70
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {word: n for n, word in enumerate(_NUMBERS.split(), 1)} | {"a": 1, "an": 1}
_BETWEEN = re.compile(r"[,;+&/·\n]|\b(?:and|plus)\b")
_COUNTS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?P<number>\d+) ?(?:[x×*] ?)?(?P<name>[^\W\d].*)",
        r"[x×] ?(?P<number>\d+) (?P<name>.+)",
        rf"(?P<number>{'|'.join(_WORDS)}) (?P<name>.+)",
        r"(?P<name>.+?)(?: x| ?[×*]) ?(?P<number>\d+)",
        r"(?P<name>.+?) (?P<number>\d+) ?[x×]",
        r"(?P<name>.+?) ?\([x×] ?(?P<number>\d+)\)",
    )
)


def counted(text: str, names: Iterable[str]) -> list[tuple[int | None, str]]:
    """Each part's count, if it has one, and the rest. A name may itself begin with a number."""
    numbered = tuple(name for name in map(plain, names) if name.split()[0] in _WORDS)
    starts = tuple(" ".join(name.split()[:2]) for name in numbered)
    parts: list[tuple[int | None, str]] = []
    for part in _BETWEEN.split(unicodedata.normalize("NFKC", text).lower()):
        if not (part := " ".join(part.split())):
            continue
        found = next(filter(None, (pattern.fullmatch(part) for pattern in _COUNTS)), None)
        if found is None or plain(part).startswith(starts):
            parts.append((None, part))
        elif number := _WORDS.get(found["number"]) or int(found["number"][:9]):
            parts.append((number, found["name"]))
        else:
            raise Refused(f"{quoted(part)} counts none. Leave it out.")
    if (total := sum(number or 1 for number, _ in parts)) > _MOST_LISTED:
        raise Refused(f"That lists {total}, and a list takes at most {_MOST_LISTED}.")
    return parts


def one_thing(text: str, known: Mapping[str, str], kind: str, typed: str = "") -> str:
    """Forgives spelling, but not a word too many, which may be a second thing or a count."""
    words = [word for word in plain(text).split() if word != "the"]
    if words[1:] and re.search(r"\d", typed if "x" in words else text):
        raise _unclear(typed or text)
    found = one_of(re.sub(r"(?i)^\s*the\s", "", text), known, kind)
    if not any(_covers(name, words) for name in known if known[name] == found):
        raise _unclear(typed or text)
    return found


def _covers(name: str, words: list[str]) -> bool:
    own = plain(name).split()
    if "".join(own).startswith("".join(words)):
        return True
    return len(words) <= len(own) and all(
        any(part.startswith(word) or fuzz.ratio(part, word) >= _NEAR_WORD for part in own)
        for word in words
    )


def _unclear(text: str) -> Refused:
    return Refused(
        f"I cannot tell what {quoted(text)} means. A count goes in front, a model's own number "
        "behind, and commas between: `3 Purestrains, Flamer Marine 2`."
    )
