"""Looking up a topic of the rules."""

from collections.abc import Sequence

from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions, head, plain
from calthbot.core.words import clip, quoted
from calthbot.present import reference
from ...content.glossary import Topic
from . import symbols

_LONGEST = 3400
_GAME = ("space", "hulk")
_WITH_THE_KEY = "Symbols"


class Book:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self._topics = topics
        self._index = reference.Index(
            (one, _label(one), (one.name, *one.also), one.text) for one in topics
        )

    def suggestions(self, text: str) -> Suggestions:
        found = [topic for topic, _ in self._matches(text)] if text.strip() else self._topics
        return {reference.suggestion(_label(one), one.text): _label(one) for one in found}

    def screen(self, text: str) -> Screen:
        if not (found := self._matches(text)):
            raise Refused(
                f"Nothing in the rules of Space Hulk matches {quoted(text)}. Try a weapon, a "
                "fighter, or a word such as `Overwatch`, and pick from the list as you type."
            )
        best, others = found[0][0], reference.others_note([(one.name, n) for one, n in found])
        lines = [f"## {_label(best)}", clip(best.text, _LONGEST), others and f"-# {others}"]
        said = "\n".join(filter(None, lines))
        if best.name == _WITH_THE_KEY:
            return Screen(said, symbols.key(), symbols.KEY_IN_WORDS)
        return Screen(said)

    def _matches(self, text: str) -> list[tuple[Topic, float]]:
        """The game's name only says where to look, and by itself leads to every topic."""
        words = plain(head(text)).split()
        rest = [word for word in words if word not in _GAME]
        if words and not rest:
            return [(topic, 0) for topic in self._topics]
        exact = [match for match in self._index.matches(text) if match[1] >= reference.EXACT]
        return exact or self._index.matches(" ".join(rest))


def _label(topic: Topic) -> str:
    return f"{topic.name} (Space Hulk)"
