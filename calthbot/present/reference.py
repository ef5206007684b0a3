"""Finding the topic of a game's rules that someone means, for /rules."""

import re
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from rapidfuzz import fuzz

from calthbot.core.typed import head, nearness, plain
from calthbot.core.words import clip, listed

T = TypeVar("T")

EXACT = 99
"""The least score of a label, a name, or another word for a topic."""
_NAMED, _MISSPELT, _MENTIONED, _ASKED_ABOUT = 86, 78, 50, 30
_RELATED, _LONGEST_TOPIC = 5, 200
_ASKING = re.compile(
    r"^(?:(?:what|whats|who|where|when|why|how|can|does|do|is|are|i|you|we|to|a|an|the|my|about"
    r"|explain|rules? (?:for|on|of)) )+|(?: (?:means?|do|does|works?|for|rules?))+$"
)


class Index(Generic[T]):
    def __init__(self, topics: Iterable[tuple[T, str, Iterable[str], str]]) -> None:
        """Each topic with its label, its names (its own first) and its text."""
        self._topics = [
            (topic, _key(label), [_key(name) for name in names], f" {plain(text)}")
            for topic, label, names, text in topics
        ]

    def matches(self, text: str) -> list[tuple[T, float]]:
        """With a score up to 100, the best first. A question such as "what does pinned mean" is
        also tried as its subject."""
        typed = _key(head(text[:_LONGEST_TOPIC]))
        index = self._topics if typed else []
        if picked := [(topic, 100.0) for topic, label, _, _ in index if typed == label]:
            return picked
        scores = [_score(typed, names, words) for _, _, names, words in index]
        if (subject := _ASKING.sub("", typed)) not in ("", typed) and max(scores) < _NAMED:
            scores = [_score(subject, names, words) for _, _, names, words in index]
        found = [(topic, score) for (topic, *_), score in zip(index, scores, strict=True) if score]
        return sorted(found, key=lambda pair: -pair[1])


def suggestion(label: str, text: str) -> str:
    """With the topic's first words."""
    gist = " ".join(text.split("\n-#")[0].replace("*", "").split())
    return f"{label} · {clip(gist, 70)}"


def others_note(found: Sequence[tuple[str, float]]) -> str:
    """Of labels and their scores, the best first: those that are nearly as good a match."""
    (_, score), *others = found
    close = [label for label, near in others if near >= min(int(score), _NAMED)][:_RELATED]
    return f"Or look up {listed(close, 'or')}." if close else ""


def _key(text: str) -> str:
    """Its words; or for a symbol such as 💥, itself."""
    return plain(text) or text.strip().replace("\N{VARIATION SELECTOR-16}", "")[:1]


def _score(typed: str, names: list[str], words: str) -> float:
    """Its name, another word for it, a misspelling, a mention in its text, or any of its
    names among other words, the longest first: in that order."""
    forms = {typed, f"{typed}s", typed.removesuffix("s"), f"the {typed}"}
    near = max(
        (100 if name in forms else _nearness(typed, name)) - bool(k) for k, name in enumerate(names)
    )
    if near >= _MISSPELT:
        return near
    if f" {typed}" in words:
        return _MENTIONED
    among = f" {typed} "
    asked = [len(n) + (n == names[0]) for n in names if f" {n} " in among or f" {n}s " in among]
    return _ASKED_ABOUT + max(asked) / _LONGEST_TOPIC if asked else 0


def _nearness(typed: str, name: str) -> float:
    """Most names are nothing like it, which is quicker to see than how near they are."""
    begins_alike = all(f" {word[:2]}" in f" {name}" for word in typed.split()[:2])
    is_like = begins_alike or fuzz.partial_ratio(typed, name, score_cutoff=_MISSPELT - 10)
    return nearness(typed, name) if is_like else 0
