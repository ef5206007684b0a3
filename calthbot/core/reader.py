"""Reading a pack's tables as people write them, against the types that they should have."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Any, get_args, get_origin

from calthbot.core.problems import Problems, suggestion
from calthbot.core.words import inert, shown, slug

LONGEST_ID = 24
USUAL_MOST_NUMBER, USUAL_MOST_TEXT = 12, 48
BAD = object()
"""In place of a value that is wrong."""
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True, slots=True)
class Key:
    help: str = ""
    least: int = 0
    most: int = 0
    """Of a number, or of a text's characters. 0 is the usual limit."""
    items: int = 12
    """How many entries a list or table may have."""
    names: str = ""
    """What kind of thing its texts name: "id" for a new one, or "raw" for places and grids."""


class Reader(ABC):
    """A game's subclass says what its tables hold. What is wrong is noted and left out."""

    also: Mapping[str, str] = MappingProxyType({})
    """Other words for keys and choices."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems

    @abstractmethod
    def is_table(self, hint: Any) -> bool: ...

    @abstractmethod
    def keys_of(self, shape: type) -> Mapping[str, Any]:
        """Each key that this kind of table may have, with its type."""

    @abstractmethod
    def key(self, shape: type, name: str) -> Key: ...

    @abstractmethod
    def naming(self, hint: Any, key: Key) -> Key:
        """How to read the keys of a table whose writer chooses them."""

    def read(self, value: Any, hint: Any, key: Key, where: str) -> Any:
        if self.is_table(hint) or get_origin(hint) is dict:
            if not isinstance(value, dict):
                return self.wrong(where, f"this should be a table, such as [{where}]", value)
            return (
                self.table(value, hint, where)
                if self.is_table(hint)
                else self._entries(value, hint, key, where)
            )
        if get_origin(hint):
            return self._list(value, get_args(hint)[0], key, where)
        if hint is bool:
            truth = value if isinstance(value, bool) else _TRUTH.get(str(value).strip().lower())
            return self.wrong(where, "write true or false", value) if truth is None else truth
        if hint is int:
            return self._number(value, key, where)
        if isinstance(value, dict | list | bool):
            return self.wrong(where, "write a text in quotes", value)
        return (
            self._choice(value, hint, where)
            if issubclass(hint, StrEnum)
            else self.text(str(value), key, where)
        )

    def table(self, value: dict[str, Any], shape: type, where: str) -> dict[str, Any]:
        hints, found = self.keys_of(shape), dict[str, Any]()
        for typed, item in value.items():
            name = slug(typed).replace("-", "_")
            name = name if name in hints else self.also.get(name, name)
            at = f"{where}.{name or '?'}".lstrip(".")[:120]
            if name not in hints:
                self.problems.add(at, f"this key is not known.{suggestion(name, hints)}")
            elif name in found and get_origin(hints[name]) is not dict:
                self.problems.add(at, "this key is given twice. Keep one.")
            elif (read := self.read(item, hints[name], self.key(shape, name), at)) is not BAD:
                # [Gear.a] and [weapons.b] are two entries of one table.
                for id in read.keys() & found[name].keys() if name in found else ():
                    self.problems.add(f"{at}.{id}", "this is given twice. Keep one.")
                found[name] = found[name] | read if name in found else read
        return found

    def _entries(self, value: dict[str, Any], hint: Any, key: Key, where: str) -> Any:
        if len(value) > key.items:
            return self.wrong(where, f"at most {key.items} fit here", len(value))
        (kind, inner), found = get_args(hint), {}
        naming = self.naming(hint, key)
        for typed, item in value.items():
            id = self.read(typed, kind, naming, where)
            if id in found:
                self.problems.add(f"{where}.{id}", "this is given twice. Keep one.")
            elif (
                id is not BAD and (read := self.read(item, inner, key, f"{where}.{id}")) is not BAD
            ):
                found[id] = read
        return found

    def _list(self, value: Any, inner: Any, key: Key, where: str) -> Any:
        items = value if isinstance(value, list) else [value]
        if len(items) > key.items:
            return self.wrong(where, f"at most {key.items} fit here", len(items))
        numbered = self.is_table(inner)
        read = [
            self.read(item, inner, key, f"{where}.{number}" if numbered else where)
            for number, item in enumerate(items, 1)
        ]
        return [item for item in read if item is not BAD]

    def _number(self, value: Any, key: Key, where: str) -> Any:
        most = key.most or USUAL_MOST_NUMBER
        digits = re.fullmatch(r"\s*([+-]?[0-9]{1,9})(?:\.0)?\s*", str(value))
        if digits is None or not key.least <= int(digits[1]) <= most:
            return self.wrong(where, f"write a whole number from {key.least} to {most}", value)
        return int(digits[1])

    def _choice(self, value: Any, choices: type[StrEnum], where: str) -> Any:
        known, word = [one.value for one in choices], slug(str(value))
        if word in known or (word := self.also.get(word, word)) in known:
            return word
        self.problems.unknown(where, value, "one of the choices", known)
        return BAD

    def text(self, value: str, key: Key, where: str) -> Any:
        """An id if the key names something, and otherwise inert words."""
        if key.names:
            id, most = slug(value), LONGEST_ID if key.names == "id" else USUAL_MOST_TEXT
            if (value.strip() or key.names == "id") and not 0 < len(id) <= most:
                advice = f"an id has 1 to {LONGEST_ID} letters from A to Z or digits"
                return self.wrong(where, advice, value)
            return id
        text, most = inert(value), key.most or USUAL_MOST_TEXT
        if len(text) > most:
            return self.wrong(where, f"shorten this to {most} characters", len(text))
        if not text and (where.endswith(".name") or key.least):
            return self.wrong(where, "write a name", value)
        return text

    def wrong(self, where: str, advice: str, value: Any) -> Any:
        self.problems.add(where, f"{advice}, not {shown(value)}.")
        return BAD
