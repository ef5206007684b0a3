"""A game's content as text, so that it keeps the mission and the figures that it began with."""

import json
from dataclasses import dataclass
from functools import lru_cache

from calthbot.core.content import StoredContent
from calthbot.store.codec import from_data, to_text
from ..rules.mission import Content

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Bundle(StoredContent):
    @classmethod
    def of(cls, content: Content) -> "Bundle":
        return cls(to_text(content, format=FORMAT))

    @property
    def content(self) -> Content:
        return _parsed(self.text)


@lru_cache(maxsize=16)
def _parsed(text: str) -> Content:
    data = json.loads(text)
    if data["format"] != FORMAT:
        raise ValueError(f"Content format {data['format']} is not known")
    return from_data(Content, data)
