"""A typed line as plain words, and a cursor that takes them one by one."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from calthbot.core.typed import folded
from calthbot.core.words import quoted

T = TypeVar("T")
Name = tuple[str, ...]
"""As plain words."""

STOP, COMMA, AND, THEN, AT, WITH = ";", ",", "and", "then", "at", "with"
NOTE = re.compile("‹[^›]*›?")  # noqa: RUF001
"""What autocomplete adds to a label. Discord sends it back if the line is then edited."""

_GAPS = {
    word: gap
    for gap, words in {
        STOP: "; . \n",
        COMMA: ",",
        AND: "and & + plus",
        THEN: "then next",
        AT: "at on onto in into near",
        WITH: "with using spending",
        "": "the a an please pls his its their my now of for number just unseen",
    }.items()
    for word in words.split(" ")
}
"""Words that only stand between others."""
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TOKEN = re.compile(r"[^\W\d_]+\d*|\d+|[;.,&+\n]|[^\s\w!?:()\[\]\"“”`*#/=·-]")
_RANGE = re.compile(r"(?<![^\W_])(\d\d?) ?- ?(\d\d?)\b")
_SPLIT_SQUARE = re.compile(r"\b(?:(?<=to )|(?<=at )|(?![aenswx] ))([a-z]) +(\d\d?)\b")
"""Such as "F 4". A letter that is also a word is a column only after "to" or "at"."""
_SQUARE = re.compile(r"[a-z]{1,2}\d{1,3}")
_LONGEST_RANGE, _LONGEST_NUMBER = 30, 6


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """In lower case and the singular."""
    typed: str
    gap: frozenset[str] = frozenset()
    """The punctuation and small words before it."""

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit() and len(self.text) <= _LONGEST_NUMBER

    @property
    def is_square(self) -> bool:
        return bool(_SQUARE.fullmatch(self.text))

    @property
    def is_plural(self) -> bool:
        return singular(self.typed) != self.typed

    @property
    def is_apart(self) -> bool:
        """It cannot be part of the same name as the word before."""
        return bool(self.gap & {STOP, COMMA, THEN})

    def __str__(self) -> str:
        return quoted(self.typed.upper() if self.is_square else self.typed)


END = Word("", "", frozenset({STOP}))


def singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and re.search("[^su]s$", word) else word


def split(text: str) -> list[Word]:
    words, gap = list[Word](), set[str]()
    for token in _tokens(text):
        is_an_entrys_id = token == "a" and words and words[-1].text == "entry"
        if token in _GAPS and not is_an_entrys_id:
            gap.add(_GAPS[token])
        elif token in _NUMBERS:
            words.append(Word(str(_NUMBERS.index(token) + 1), token, frozenset(gap)))
            gap = set()
        else:
            words.append(Word(singular(token), token, frozenset(gap)))
            gap = set()
    return words


@lru_cache(maxsize=2048)
def name_of(text: str) -> Name:
    return tuple(word.text for word in split(text))


def _tokens(text: str) -> Iterator[str]:
    line = folded(NOTE.sub(" ", text))
    line = re.sub("[–—−‐]", "-", re.sub("['‘’]", "", line))  # noqa: RUF001
    line = re.sub("[-=]*>|→", " to ", line.replace("×", " x"))
    line = _SPLIT_SQUARE.sub(r"\1\2", _RANGE.sub(_counted_out, line))
    for token in _TOKEN.findall(line):
        name = token.rstrip("0123456789")
        # "entry2" is two words.
        yield from (name, token[len(name) :]) if name[2:] and name != token else (token,)


def _counted_out(found: re.Match[str]) -> str:
    numbers = range(int(found[1]), int(found[2]) + 1)
    return ", ".join(map(str, numbers)) if 0 < len(numbers) <= _LONGEST_RANGE else "~"


class Words:
    def __init__(self, words: Sequence[Word], at: int = 0) -> None:
        self.every, self.at = words, at

    def __bool__(self) -> bool:
        return self.at < len(self.every)

    def fork(self) -> "Words":
        """To look ahead with."""
        return Words(self.every, self.at)

    def peek(self, ahead: int = 0) -> Word:
        return self.every[self.at + ahead] if self.at + ahead < len(self.every) else END

    def pop(self) -> Word:
        word = self.peek()
        self.at += 1
        return word

    @property
    def goes_on(self) -> bool:
        """The next word could belong to the same deed."""
        return not self.peek().gap & {STOP, THEN}

    def join(self) -> None:
        """Takes the gap before the next word, which then begins a deed."""
        word = replace(self.peek(), gap=frozenset())
        self.every = [*self.every[: self.at], word, *self.every[self.at + 1 :]]

    def take(self, texts: Collection[str]) -> str:
        """The next word, if it is one of these and belongs to the same deed."""
        return self.pop().text if self.goes_on and self.peek().text in texts else ""

    def phrase(self, known: Mapping[Name, T]) -> T | None:
        """What the longest of these phrases stands for, if the words begin with one."""
        for length in (3, 2, 1):
            if (run := self._run(length)) in known:
                self.at += length
                return known[run]
        return None

    def named(self, names: Iterable[tuple[Name, T]], weak: Collection[str]) -> list[T]:
        """All that the longest run of words could be short for. `weak` words cannot name alone."""
        names = list(names)
        for length in range(5, 0, -1):
            run = self._run(length)
            if all(word in weak or word.isdigit() for word in run):
                continue
            if found := [thing for name, thing in names if _is_within(run, name)]:
                self.at += length
                return list(dict.fromkeys(found))
        return []

    def since(self, start: int) -> Name:
        return tuple(word.text for word in self.every[start : self.at])

    def quote(self, start: int) -> str:
        return quoted(" ".join(word.typed for word in self.every[start : self.at]))

    def _run(self, length: int) -> Name:
        """Empty if the next so many words do not go together."""
        run = self.every[self.at : self.at + length]
        is_whole = len(run) == length and not any(word.is_apart for word in run[1:])
        return tuple(word.text for word in run) if is_whole else ()


def _is_within(run: Name, name: Name) -> bool:
    rest = iter(name)
    return all(word in rest for word in run)
