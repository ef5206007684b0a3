"""Autocomplete: legal ways to finish the line, with their cost and odds."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions
from calthbot.core.words import clip
from ..desk import Desk
from ..wording import names
from . import habits, ideas, notes, orders, pieces, spelling, vocabulary
from .line import Line
from .rehearsal import Rehearsal, Searches, actor
from .vocabulary import VERBS, Verb
from .words import NOTE, Name, Words, name_of, split

MOST, LONGEST = 25, 100
"""Discord's limits."""
_MOST_TRIED, _WORDS_REDONE, _PIECES_SHOWN, _SHORTEST_NOTE = 40, 7, 6, 12


def suggest(desk: Desk, text: str) -> Suggestions:
    text = re.sub(r"[^\S\n]+", " ", NOTE.sub(" ", text)).replace("\n", "; ").lstrip()
    found: Suggestions = {}
    if desk.awaited and len(text) <= LONGEST:
        completer = _Completer(desk)
        for value in islice(_different(completer.endings(text)), _MOST_TRIED):
            if len(found) < MOST - 1 and len(value) <= LONGEST and (line := completer.read(value)):
                found[_label(value, notes.note(line))] = value
    if text or not desk.awaited:
        standing = (one for one in habits.examples(desk) if one.startswith(text.lower()))
        found |= {one: one for one in islice(standing, MOST - 1 - len(found))}
    return found | ({"help": "help"} if "help".startswith(text.strip().lower()) else {})


def _label(value: str, note: str) -> str:
    room = LONGEST - len(value) - len(" ‹›")  # noqa: RUF001
    return f"{value} ‹{clip(note, room)}›" if note and room >= _SHORTEST_NOTE else value  # noqa: RUF001


def _different(lines: Iterable[str]) -> Iterator[str]:
    seen = set[Name]()
    for line in lines:
        if (words := tuple(w for w in name_of(line) if w != "to")) not in seen:
            seen.add(words)
            yield line


class _Completer:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.known = desk, vocabulary.lexicon(desk.view.content)
        self.searches: Searches = {}

    def read(self, text: str) -> Line | None:
        try:
            return orders.rehearse(
                self.desk, vocabulary.understood(text, self.known), self.searches
            )
        except Refused:
            return None

    def endings(self, text: str) -> Iterator[str]:
        """The line as it is, and then with its last words redone or added to."""
        yield text.strip(" ;,")
        last_order = text.rfind(";") + 1
        starts = [found.start() for found in re.finditer(r"[^\s,;]+", text)]
        cuts = [start for start in reversed(starts) if start >= last_order][:_WORDS_REDONE]
        for cut in [*cuts, len(text)] if text[-1:].isalnum() else [len(text), *cuts]:
            stem, tail = text[:cut].rstrip(), text[cut:]
            if not split(stem):
                yield from _new_orders(Line(Words([]), Rehearsal(self.desk, self.searches)), tail)
            elif line := self.read(stem):
                yield from _after(line, stem, tail)


def _after(line: Line, stem: str, tail: str) -> Iterator[str]:
    """More for the same piece, or else another order."""
    trial = line.trial
    if trial.decision.options or not trial.is_open or any(leg.reveals for leg in trial.legs):
        return
    piece = line.view.position.pieces.get(actor(trial.legs[-1])) if trial.legs else None
    if piece and not stem.endswith(";") and piece.id not in trial.busy:
        yield from (f"{stem} {deed}" for deed in _fitting(ideas.deeds(trial, piece), tail))
    if stem.endswith((";", ",")) or tail or not piece:
        yield from (f"{stem.rstrip(';,')}; {order}" for order in _new_orders(line, tail))
    else:
        yield from (f"{stem}; {order}" for order in ideas.endings(line))


def _new_orders(line: Line, tail: str) -> Iterator[str]:
    trial, view, able = line.trial, line.view, ideas.actors(line)
    words = Words(split(tail))
    try:
        named = pieces.candidates(words, view, able)
    except Refused:
        named = []
    rest = " ".join(word.typed for word in words.every[words.at :])
    rest += " a" if tail.endswith(" a") else " " * tail.endswith(" ")
    for piece in named if not named[1:] else ():
        who = spelling.subject(view, piece)
        yield from (f"{who} {deed}" for deed in _fitting(ideas.deeds(trial, piece), rest))
    yield from _fitting(chain(_best_attacks(line), ideas.whole_orders(line)), tail)
    begun = [one for one in able if _fits(name_of(names.piece(view, one)), name_of(tail), True)]
    for piece in (named if named[1:] else begun)[:_PIECES_SHOWN]:
        deeds = _fitting(ideas.deeds(trial, piece), rest if named[1:] else "")
        yield from (f"{spelling.subject(view, piece)} {deed}" for deed in islice(deeds, 2))
    yield from _fitting(chain(ideas.endings(line), ideas.rarer_orders(line)), tail)
    if tail[:1].isalpha() and not named:
        for piece in able[:_PIECES_SHOWN]:
            deeds = _fitting(ideas.deeds(trial, piece), tail)
            yield from (f"{spelling.subject(view, piece)} {deed}" for deed in islice(deeds, 3))


def _best_attacks(line: Line) -> Iterator[str]:
    for piece in ideas.actors(line):
        for attack in ideas.best_attack(line.trial, piece):
            yield f"{spelling.subject(line.view, piece)} {attack}"


def _fitting(phrases: Iterable[str], tail: str) -> Iterator[str]:
    """Those that have the typed words in order. The last may be only begun."""
    # By itself "a" is a filler, but here it may begin a word.
    typed = name_of(tail) + ("a",) * f" {tail}".endswith(" a")
    if typed[1:2] == ("to",) and VERBS.get(typed[:1]) is Verb.MOVE:
        typed = typed[1:]
    return (one for one in phrases if _fits(name_of(one), typed, not tail.endswith(" ")))


def _fits(phrase: Name, typed: Name, is_begun: bool) -> bool:
    rest = iter(phrase)
    for number, word in enumerate(typed, 1):
        is_part, verb = is_begun and number == len(typed), _verb(word)
        if not any(
            one == word or (is_part and one.startswith(word)) or (verb and verb is _verb(one))
            for one in rest
        ):
            return False
    return True


def _verb(word: str) -> Verb | None:
    verb = VERBS.get((word,))
    return Verb.SHOOT if verb is Verb.BURN else verb
