"""Reading a pack's tables as people write them, into the form that `data/` has."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, get_args, get_origin

from calthbot.core.words import inert
from . import vocabulary as words
from .maps import grid_rows
from .problems import Problems, suggestion
from .text import shown, slug
from .vocabulary import Key

Tables = dict[str, Any]

_BAD = object()
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_ALSO = {"armor": "armour", "defense": "defence", "weapons": "gear", "critical": "crit"}
_NAMED_AS_WRITTEN = ("doors", "presets")


def tidy(tables: Tables, problems: Problems) -> Tables:
    """What is wrong is noted and left out."""
    tidied: Tables = _Reader(problems).read(tables, words.PackFile, Key(), "")
    return tidied


def references(
    value: Any, hint: Any, where: str, kind: str = ""
) -> Iterator[tuple[Any, Any, str, str]]:
    """Each text that names something: what holds it, its place there, the kind named, its key."""
    if words.is_table(hint):
        hints = words.keys_of(hint)
        parts = [
            (k, hints[k], words.key(hint, k).names, f"{where}.{k}") for k in value if k in hints
        ]
    elif get_origin(hint) is dict:
        parts = [(k, get_args(hint)[1], kind, f"{where}.{k}") for k in value]
    elif get_origin(hint):
        inner = get_args(hint)[0]
        parts = [
            (n, inner, kind, f"{where}.{n + 1}" if words.is_table(inner) else where)
            for n in range(len(value))
        ]
    else:
        return
    for place, inner, names, at in parts:
        if inner is not str:
            yield from references(value[place], inner, at, names)
        elif value[place] and names not in ("", "id", "raw"):
            yield value, place, names, at


class _Reader:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems

    def read(self, value: Any, hint: Any, key: Key, where: str) -> Any:
        if words.is_table(hint) or get_origin(hint) is dict:
            if not isinstance(value, dict):
                return self._wrong(where, f"this should be a table, such as [{where}]", value)
            return (
                self._table(value, hint, where)
                if words.is_table(hint)
                else self._entries(value, hint, key, where)
            )
        if get_origin(hint):
            return self._list(value, get_args(hint)[0], key, where)
        if hint is bool:
            truth = value if isinstance(value, bool) else _TRUTH.get(str(value).strip().lower())
            return self._wrong(where, "write true or false", value) if truth is None else truth
        if hint is int:
            return self._number(value, key, where)
        if isinstance(value, dict | list | bool):
            return self._wrong(where, "write a text in quotes", value)
        return (
            self._choice(value, hint, where)
            if issubclass(hint, StrEnum)
            else self._text(str(value), key, where)
        )

    def _table(self, value: Tables, shape: type, where: str) -> Tables:
        hints, found = words.keys_of(shape), Tables()
        for typed, item in value.items():
            name = slug(typed).replace("-", "_")
            name = name if name in hints else _ALSO.get(name, name)
            at = f"{where}.{name or '?'}".lstrip(".")[:120]
            if name not in hints:
                self._problems.add(at, f"this key is not known.{suggestion(name, hints)}")
            elif name in found and get_origin(hints[name]) is not dict:
                self._problems.add(at, "this key is given twice. Keep one.")
            elif (read := self.read(item, hints[name], words.key(shape, name), at)) is not _BAD:
                # [Gear.a] and [weapons.b] are two entries of one table.
                for id in read.keys() & found[name].keys() if name in found else ():
                    self._problems.add(f"{at}.{id}", "this is given twice. Keep one.")
                found[name] = found[name] | read if name in found else read
        return found

    def _entries(self, value: Tables, hint: Any, key: Key, where: str) -> Any:
        if len(value) > key.items:
            return self._wrong(where, f"at most {key.items} fit here", len(value))
        (kind, inner), found = get_args(hint), {}
        # A preset has a name for people to read. Every other entry has an id.
        naming = Key(
            names="" if get_origin(inner) is dict else "id", least=1, most=99 * (kind is int)
        )
        for typed, item in value.items():
            id = self.read(typed, kind, naming, where)
            if id in found:
                self._problems.add(f"{where}.{id}", "this is given twice. Keep one.")
            elif (
                id is not _BAD
                and (read := self.read(item, inner, key, f"{where}.{id}")) is not _BAD
            ):
                found[id] = read
        return found

    def _list(self, value: Any, inner: Any, key: Key, where: str) -> Any:
        if isinstance(value, str) and key.names == "raw":
            value = re.sub(r"\s*/\s*", "/", value).replace(",", " ").split()
        items = value if isinstance(value, list) else [value]
        if len(items) > key.items:
            return self._wrong(where, f"at most {key.items} fit here", len(items))
        numbered = words.is_table(inner)
        read = [
            self.read(item, inner, key, f"{where}.{number}" if numbered else where)
            for number, item in enumerate(items, 1)
        ]
        return [item for item in read if item is not _BAD]

    def _number(self, value: Any, key: Key, where: str) -> Any:
        most = key.most or words.USUAL_MOST_NUMBER
        digits = re.fullmatch(r"\s*([+-]?[0-9]{1,9})(?:\.0)?\s*", str(value))
        if digits is None or not key.least <= int(digits[1]) <= most:
            return self._wrong(where, f"write a whole number from {key.least} to {most}", value)
        return int(digits[1])

    def _choice(self, value: Any, choices: type[StrEnum], where: str) -> Any:
        known, word = [one.value for one in choices], slug(str(value))
        if word in known or (word := _ALSO.get(word, word)) in known:
            return word
        self._problems.unknown(where, value, "one of the choices", known)
        return _BAD

    def _text(self, value: str, key: Key, where: str) -> Any:
        if key.names == "raw":
            if where.endswith("grid"):
                return "".join(" ".join(row) + "\n" for row in grid_rows(value))
            return re.sub(r"^(\w+)-(\w+)$", r"\1/\2", "".join(value.split()).upper())
        if key.names and key.names not in _NAMED_AS_WRITTEN:
            id = slug(value)
            if (value.strip() or key.names == "id") and not 0 < len(id) <= (
                words.LONGEST_ID if key.names == "id" else 48
            ):
                return self._wrong(
                    where, f"an id has 1 to {words.LONGEST_ID} letters from A to Z or digits", value
                )
            return id
        text, most = inert(value), key.most or words.USUAL_MOST_TEXT
        if len(text) > most:
            return self._wrong(where, f"shorten this to {most} characters", len(text))
        return (
            self._wrong(where, "write a name", value)
            if not text and (where.endswith(".name") or key.least)
            else text
        )

    def _wrong(self, where: str, advice: str, value: Any) -> Any:
        self._problems.add(where, f"{advice}, not {shown(value)}.")
        return _BAD
