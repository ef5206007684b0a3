"""Reading a pack's tables as people write them, into the form that `data/` has."""

import re
from collections.abc import Iterator
from dataclasses import replace
from types import MappingProxyType
from typing import Any, get_args, get_origin

from calthbot.core.problems import Problems
from calthbot.core.reader import Key, Reader
from . import vocabulary as words
from .maps import grid_rows

Tables = dict[str, Any]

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


class _Reader(Reader):
    also = MappingProxyType(
        {"armor": "armour", "defense": "defence", "weapons": "gear", "critical": "crit"}
    )
    is_table = staticmethod(words.is_table)
    key = staticmethod(words.key)

    def keys_of(self, shape: type) -> dict[str, Any]:
        return words.keys_of(shape)

    def naming(self, hint: Any, key: Key) -> Key:
        """A preset has a name for people to read. Every other entry has an id."""
        kind, inner = get_args(hint)
        names = "" if get_origin(inner) is dict else "id"
        return Key(names=names, least=1, most=99 * (kind is int))

    def read(self, value: Any, hint: Any, key: Key, where: str) -> Any:
        if isinstance(value, str) and key.names == "raw" and get_origin(hint) not in (None, dict):
            value = re.sub(r"\s*/\s*", "/", value).replace(",", " ").split()
        return super().read(value, hint, key, where)

    def text(self, value: str, key: Key, where: str) -> Any:
        if key.names == "raw":
            if where.endswith("grid"):
                return "".join(" ".join(row) + "\n" for row in grid_rows(value))
            return re.sub(r"^(\w+)-(\w+)$", r"\1/\2", "".join(value.split()).upper())
        as_written = key.names in _NAMED_AS_WRITTEN
        return super().text(value, replace(key, names="") if as_written else key, where)
