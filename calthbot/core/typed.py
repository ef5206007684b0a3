"""Matching what someone typed to what they could have meant."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from calthbot.core.refusals import Refused
from calthbot.core.words import listed, quoted

T = TypeVar("T")
_NEAR = 75
_CLEARLY_NEARER = 6
_MOST_NAMED = 12
_MOST_SLIPS = 2

_MAP_REFERENCE = re.compile(r"[a-z]\d\d?|\d\d?[a-z]")
"""Such as C4, which is no likelier to mean C5 for being near it."""


def plain(text: str) -> str:
    """Lower case letters and digits, in words."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("'", "").replace("’", "")
    return " ".join(re.findall(r"[a-z0-9]+", letters.encode("ascii", "ignore").decode()))


def folded(text: str) -> str:
    """In lower case, without accents or invisible characters. Punctuation stays."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(one for one in letters if unicodedata.category(one) not in ("Mn", "Cf"))


def slips(word: str, known: Iterable[str]) -> dict[str, int]:
    """The nearest few, by how many letters were missed, added, wrong or swapped."""
    found = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=_MOST_SLIPS)
    return {name: number for name, number, _ in found}


def head(text: str) -> str:
    """Discord sends back a suggestion's whole label if it is edited, so drop what we added."""
    return text.split("·")[0].strip()


def nearness(text: str, name: str, whole: bool = False) -> float:
    """100 for the name itself, a little less for its beginning or some of its words.

    With `whole`, only spelling counts.
    """
    typed, known = plain(text), plain(name)
    if not typed:
        return 0
    if typed.replace(" ", "") == known.replace(" ", ""):
        return 100
    if re.findall(r"\d+", typed) not in ([], re.findall(r"\d+", known)):
        return 0
    if whole:
        return fuzz.ratio(typed, known)
    if known.startswith(typed):
        return 93
    if all(any(word.startswith(part) for word in known.split()) for part in typed.split()):
        return 86
    by_word = max((fuzz.ratio(typed, word) for word in known.split()), default=0)
    return min(85, max(fuzz.ratio(typed, known), by_word - 4))


def ranked(text: str, names: Sequence[str]) -> list[str]:
    """For autocomplete: the names that could be meant, best first. All of them if none is typed."""
    if not plain(text):
        return list(names)
    scores = {name: nearness(text, name) for name in names}
    return sorted((name for name in names if scores[name] >= _NEAR - 15), key=lambda n: -scores[n])


def likeliest(text: str, owners: Sequence[tuple[T, Iterable[str]]]) -> T | None:
    """Whoever has the name nearest to the text, if any is near. The first wins a tie."""

    def score(names: Iterable[str]) -> float:
        return max((nearness(typed, n) for n in names for typed in (text, head(text))), default=0)

    scored = [(score(names), owner) for owner, names in owners]
    best, owner = max(scored, key=lambda pair: pair[0], default=(0, None))
    return owner if best >= _NEAR else None


def one_of(text: str, known: Mapping[str, T], kind: str) -> T:
    """`known` may give one thing several names. `kind` completes "is not ..."."""
    scores = {name: max(nearness(text, name), nearness(head(text), name)) for name in known}
    best = max(scores.values(), default=0)
    close = [name for name in known if scores[name] >= max(_NEAR, best - _CLEARLY_NEARER)]
    if close and all(known[name] == known[close[0]] for name in close):
        return known[close[0]]
    if close:
        raise Refused(f"{quoted(text)} could mean {_some(close, known)}. Which?")
    choices = f" Choose {_some(list(known), known)}." if known else ""
    raise Refused(f"{quoted(text)} is not {kind}.{choices}")


def _some(names: Sequence[str], known: Mapping[str, T]) -> str:
    different: list[str] = []
    for name in names:
        if all(known[name] != known[other] for other in different):
            different.append(name)
    shown = different[:_MOST_NAMED]
    return listed(shown if shown == different else [*shown, "another from the list"], "or")


Suggestions = dict[str, str]
"""Labels, and the value that each stands for."""
Typed = Mapping[str, str]
"""The command's other options, so far."""


def narrowed(suggestions: Suggestions, text: str) -> Suggestions:
    """Those whose value starts as typed, and then those whose label is near it."""
    start = plain(text).replace(" ", "")
    exact = [k for k, v in suggestions.items() if plain(v).replace(" ", "").startswith(start)]
    is_place = _MAP_REFERENCE.fullmatch(plain(head(text)).replace(" ", ""))
    near = [] if is_place or len(start) < 2 else ranked(text, list(suggestions))
    return {label: suggestions[label] for label in (*exact, *near)}
