"""Content written back out: as a commented pack, and as a JSON Schema for editors."""

import json
import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, get_args, get_origin

from calthbot.core.reader import USUAL_MOST_NUMBER, USUAL_MOST_TEXT, Key
from . import vocabulary as words
from .tidy import Tables
from .vocabulary import PackFile

_LONGEST_LINE = 96
_PREAMBLE = """\
# Change what you like, and add this file with /pack add.
# {deleting}
# Where your box agrees with a `house` value, write source = "rulebook", so that /pack status knows.
"""


def pack_text(name: str, tables: Tables) -> str:
    """Each key is explained where it first appears."""
    header = {"pack": {"name": name} | tables.get("pack", {})}
    lines = _table(header | {k: v for k, v in tables.items() if k != "pack"}, PackFile, (), set())
    deleting = "You can delete any entry that you leave alone."
    if "scenario" in tables:
        deleting = "This is the whole scenario, so whatever you delete is gone from it."
    elif "replace_decks" in header["pack"]:
        deleting = "This is the whole deck. To keep cards that you delete, delete replace_decks."
    return _PREAMBLE.format(deleting=deleting) + "\n".join(lines) + "\n"


def _table(table: Tables, shape: type, path: tuple[str, ...], told: set[str]) -> Iterator[str]:
    hints, later = words.keys_of(shape), []
    for name, value in table.items():
        help = words.key(shape, name).help
        if _is_section(value, hints[name], path):
            later.append(name)
            continue
        if help and help not in told:
            told.add(help)
            yield f"# {help}"
        yield f"{name} = {_value(value, _LONGEST_LINE - len(name))}"
    for name in later:
        yield from _sections(table[name], hints[name], (*path, name), told)


def _is_section(value: Any, hint: Any, path: tuple[str, ...]) -> bool:
    is_long = len(_value(value)) > _LONGEST_LINE - 12
    return (
        not path
        or (isinstance(value, dict) and is_long)
        or (
            is_long
            and path[0] in words.SHARED
            and isinstance(value, list)
            and isinstance(value[0], dict)
        )
    )


def _sections(value: Any, hint: Any, path: tuple[str, ...], told: set[str]) -> Iterator[str]:
    title = ".".join(_key(part) for part in path)
    if isinstance(value, list):
        for entry in value:
            yield from ("", f"[[{title}]]", *_table(entry, get_args(hint)[0], path, told))
    elif words.is_table(hint):
        yield from ("", f"[{title}]", *_table(value, hint, path, told))
    elif value and all(isinstance(entry, dict) for entry in value.values()):
        for id, entry in value.items():
            yield from _sections(entry, get_args(hint)[1], (*path, str(id)), told)
    else:
        yield from ("", f"[{title}]", *(f"{_key(k)} = {_value(v)}" for k, v in value.items()))


def _key(name: str) -> str:
    return name if re.fullmatch(r"[\w-]+", name, re.ASCII) else json.dumps(name, ensure_ascii=False)


def _value(value: Any, room: int | None = None) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(str(k))} = {_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list):
        items = [_value(item) for item in value]
        fits = room is None or sum(len(item) + 2 for item in items) <= room
        return (
            f"[{', '.join(items)}]" if fits else "[\n" + "".join(f"    {i},\n" for i in items) + "]"
        )
    if isinstance(value, str) and "\n" in value:
        return f'"""\n{value.strip()}\n"""'
    return json.dumps(value, ensure_ascii=False)


def json_schema() -> Mapping[str, Any]:
    """No key is required, since a pack may change one value of an entry that is there already."""
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "calthbot pack",
        **_schema(PackFile, Key()),
    }


def _schema(hint: Any, key: Key) -> dict[str, Any]:
    if words.is_table(hint):
        keys = {name: (inner, words.key(hint, name)) for name, inner in words.keys_of(hint).items()}
        properties = {
            name: ({"description": own.help} if own.help else {}) | _schema(inner, own)
            for name, (inner, own) in keys.items()
        }
        return {"type": "object", "additionalProperties": False, "properties": properties}
    if get_origin(hint) is dict:
        entry = _schema(get_args(hint)[1], key)
        return {"type": "object", "maxProperties": key.items, "additionalProperties": entry}
    if get_origin(hint):
        return {"type": "array", "maxItems": key.items, "items": _schema(get_args(hint)[0], key)}
    if hint is bool:
        return {"type": "boolean"}
    if hint is int:
        return {
            "type": "integer",
            "minimum": key.least,
            "maximum": key.most or USUAL_MOST_NUMBER,
        }
    if issubclass(hint, StrEnum):
        return {"enum": [one.value for one in hint]}
    if key.names == "glyphs":
        return {"enum": list(words.GLYPHS)}
    return {"type": "string"} | ({} if key.names else {"maxLength": key.most or USUAL_MOST_TEXT})
