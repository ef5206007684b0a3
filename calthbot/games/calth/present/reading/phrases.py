"""A typed list of models, cut into phrases: a number, some names, and how each joins the last."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from calthbot.core.refusals import Refused
from calthbot.core.typed import folded, slips
from calthbot.core.words import listed, quoted
from ...rules.scenario import Content
from .typed import NICKNAMES, NUMBERS

_LETTERS_A_SLIP = 4
_LONGEST_NAME = 8
_WORD = re.compile(r"\d+|(?<=\d)x|w/|[^\W\d_]+|[^\s\w'’\"“”`.*:!?-]")


class Mark(Enum):
    COMMA = auto()
    AND = auto()
    WITH = auto()
    EACH = auto()
    ARTICLE = auto()
    TIMES = auto()
    OPEN = auto()
    CLOSE = auto()


_MARKS = {
    word: mark
    for mark, words in {
        Mark.COMMA: ", ;",
        Mark.AND: "and + & / plus",
        Mark.WITH: "with w w/",
        Mark.EACH: "each all both",
        Mark.ARTICLE: "a an the",
        Mark.TIMES: "x ×",
        Mark.OPEN: "( [",
        Mark.CLOSE: ") ]",
    }.items()
    for word in words.split()
}


@dataclass(frozen=True, slots=True)
class Name:
    """Of a profile or a piece of gear."""

    id: str
    typed: str
    plural: bool


@dataclass(slots=True)
class Phrase:
    joint: Mark = Mark.COMMA
    number: int | None = None
    names: list[Name] = field(default_factory=list)
    marks: set[Mark] = field(default_factory=set)
    """An ARTICLE here follows the first name, as in "3 veterans with a flamer"."""


def phrases(content: Content, text: str) -> list[Phrase]:
    found = [Phrase()]
    words = [Mark.COMMA, *_words(content, text), Mark.COMMA]
    for (before, word), after in zip(pairwise(words), words[2:], strict=False):
        phrase = found[-1]
        bracketed = Mark.OPEN in phrase.marks and Mark.CLOSE not in phrase.marks
        if isinstance(word, Name):
            if Mark.CLOSE in phrase.marks:
                found.append(Phrase())
            found[-1].names.append(word)
        elif word in (Mark.COMMA, Mark.AND):
            if not bracketed and (phrase.names or phrase.number is not None):
                found.append(Phrase(Mark.AND if word is Mark.AND else Mark.COMMA))
        elif isinstance(word, Mark):
            phrase.marks |= {word} if phrase.names else set()
        elif bracketed or before is Mark.WITH:
            if word != 1:
                raise _stray(word)
            phrase.marks.add(Mark.ARTICLE)
        elif phrase.names and before is not Mark.TIMES and after not in (Mark.COMMA, Mark.AND):
            found.append(Phrase(number=word))
        elif phrase.number is not None or (phrase.names and isinstance(after, Name)):
            raise _stray(word)
        else:
            phrase.number = word
    return [phrase for phrase in found if phrase.names or phrase.number is not None]


def _stray(number: int) -> Refused:
    return Refused(
        f"It is not clear what the {number} counts. Give each kind of model its own number, with "
        "commas between, such as `2 veterans, 1 flamer`."
    )


def _split(text: str) -> list[str]:
    return _WORD.findall(folded(text))


@lru_cache(maxsize=8)
def _names(content: Content) -> dict[str, tuple[str, bool]]:
    """Each name without its spaces: what it names, and whether it is a plural."""
    things = {
        id: thing.name for kind in (content.profiles, content.gear) for id, thing in kind.items()
    }
    spelt = [(word, id) for id, words in NICKNAMES.items() if id in things for word in words]
    spelt += [(name, id) for id, name in things.items()]
    names = {"".join(_split(name)): id for name, id in spelt}
    plurals = {f"{name}{'es' if name.endswith('s') else 's'}": id for name, id in names.items()}
    return {name: (id, True) for name, id in plurals.items()} | {
        name: (id, False) for name, id in names.items()
    }


def _words(content: Content, text: str) -> Iterator[Name | Mark | int]:
    words = _split(text)
    while words:
        word, length = _first(content, words[:_LONGEST_NAME])
        words = words[length:]
        yield word


def _first(content: Content, words: list[str]) -> tuple[Name | Mark | int, int]:
    """What the words begin with, and how many it takes. A longer name wins, even if misspelt."""
    names = _names(content)
    starts = {length: "".join(words[:length]) for length in range(len(words), 0, -1)}
    exact = next((length for length, start in starts.items() if start in names), 0)
    if not exact and (plain := _plain_word(words[0])) is not None:
        return plain, 1
    near = [(0, exact, starts[exact])] if exact else []
    for length, word in enumerate(words[:3], 1):
        if length <= exact:
            continue
        if _plain_word(word) is not None or (exact and word in names):
            break
        # A whole word is never dropped as a slip.
        most = len(word) - 1
        near += [
            (n, length, name)
            for name, n in slips(starts[length], names).items()
            if n <= min(most, len(name) // _LETTERS_A_SLIP)
        ]
    if not near:
        raise Refused(
            f"{quoted(words[0])} is not a model or a weapon. Pick from the list as you type."
        )
    slips_made, length, name = min(near, key=lambda one: (-one[1], one[0]))
    typed = " ".join(words[:length])
    close = {names[other][0] for n, taken, other in near if (n, taken) == (slips_made, length)}
    if len(close) > 1:
        known = sorted((content.profiles.get(id) or content.gear[id]).name for id in close)
        raise Refused(f"{quoted(typed)} could mean {listed(known, 'or')}. Which?")
    id, plural = names[name]
    return Name(id, typed, plural), length


def _plain_word(word: str) -> Mark | int | None:
    return int(word[:9]) if word.isdecimal() else _MARKS.get(word) or NUMBERS.get(word)
