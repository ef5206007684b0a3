"""Several actions told in one message: numbered, and shortened until they fit."""

from collections.abc import Sequence
from dataclasses import dataclass

from calthbot.core.words import clip, count

POST_LIMIT = 2000
"""Discord's, for the text above a post's picture."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    """An action, or what happened between two."""

    full: str
    brief: str
    """Without its dice. It may be empty."""
    number: int = 0
    """An action's, which the board shows too."""
    is_grave: bool = False
    """It is left out only after all that are not."""


def length(text: str) -> int:
    """As Discord counts it: most emoji are two."""
    return len(text.encode("utf-16-le")) // 2


def numbered(number: int, text: str) -> str:
    # Discord would take "3." for a list, and number it afresh after each line of dice.
    return f"`{number}` {text}" if number else text


def shortened(paragraphs: Sequence[Paragraph], limit: int) -> str:
    """The earliest lose their dice first. If that is not enough, the earliest are left out."""
    texts = [numbered(one.number, one.full) for one in paragraphs]
    size = sum(length(text) + 1 for text in texts)
    if size <= limit:
        return "\n".join(filter(None, texts))
    room, left_out = limit - length(_note(len(paragraphs))), 0
    for at, one in enumerate(paragraphs):
        if size > room:
            brief = numbered(one.number, one.brief)
            size, texts[at] = size - length(texts[at]) + length(brief), brief
    for at, one in sorted(enumerate(paragraphs[:-1]), key=lambda pair: pair[1].is_grave):
        if size > room:
            size, texts[at] = size - length(texts[at]) - 1, ""
            left_out += bool(one.number)
    story = "\n".join(filter(None, texts))
    return f"{_note(left_out)}\n{story if size <= room else clip(story, max(room // 2, 1))}"


def _note(left_out: int) -> str:
    first = f"the first {count(left_out, 'action')}, and " * bool(left_out)
    return f"-# `/log` has {first}every roll."
