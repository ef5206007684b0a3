"""The kinds of field in `/pack edit`'s forms: how each shows a value, and reads one back.

Limits come from the pack vocabulary, so a form takes what a file would.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from calthbot.core.form import Field, Filled, Form
from calthbot.core.reader import USUAL_MOST_NUMBER, USUAL_MOST_TEXT
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button
from calthbot.core.typed import ranked
from calthbot.core.words import inert, listed, quoted, sentence
from ....content import vocabulary
from ....content.tidy import Tables

_NOTHING = re.compile(r"[-\u2013\u2014]?|none|nothing|n/a", re.IGNORECASE)
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_ALSO = {"bolter": "boltgun", "melta": "meltagun"}
_JOINTS = re.compile(r"[,;+&\n]|\b(?:and|with)\b", re.IGNORECASE)
_ARTICLE = re.compile(r"^\W*(?:an?|one|the) ", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Input:
    field: Field
    put: Callable[[Tables, str], None]
    """Writes what was typed into the entry. Raises Refused."""


@dataclass(frozen=True, slots=True)
class Editor:
    """One form of an entry."""

    label: str
    inputs: Sequence[Input]
    finish: Callable[[Tables], str | None] = lambda entry: None
    """Makes the changed entry whole, and says if that did more than was asked. Raises Refused."""

    def form(self, subject: str, back: str) -> Form:
        title = f"{subject}: {self.label}" if subject else self.label
        fields = [one.field for one in self.inputs]
        return Form(title if len(title) <= 45 else self.label, fields, back)

    def read(self, entry: Tables, filled: Filled) -> tuple[Tables, str]:
        """The entry as changed, and any remark. Refuses with every field that is wrong."""
        changed, causes = deepcopy(entry), []
        for one in self.inputs:
            try:
                one.put(changed, filled.get(one.field.key, ""))
            except Refused as refusal:
                causes.append(str(one.field.refusal(str(refusal))))
        if causes:
            raise Refused("\n".join(causes))
        return changed, self.finish(changed) or ""


def put(table: Tables, key: str, value: Any) -> None:
    """What is empty is left out, as a file would leave it."""
    if value:
        table[key] = value
    else:
        table.pop(key, None)


def within(key: str, inputs: Sequence[Input]) -> list[Input]:
    """The same fields, writing to a table inside the entry."""

    def inside(one: Input) -> Input:
        def write(entry: Tables, text: str) -> None:
            one.put(table := entry.get(key, {}), text)
            put(entry, key, table)

        return Input(one.field, write)

    return [inside(one) for one in inputs]


def read_number(text: str, least: int, most: int) -> int:
    typed = re.sub(r"[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text)).lower()
    digits = re.fullmatch(r"([+-]?) ?([0-9]{1,9})(?:\.0*)?(?: ?(?:dice|die|hex|hexes|tp))?", typed)
    words = _NUMBERS.split()
    value = int(digits[1] + digits[2]) if digits else words.index(typed) if typed in words else None
    if value is None or not least <= value <= most:
        raise Refused(f"write a whole number from {least} to {most}, not {quoted(text, 20)}.")
    return value


def number(
    shape: type,
    table: Tables,
    key: str,
    label: str,
    hint: str | None = None,
    *,
    required: bool = False,
    limits: tuple[int, int] | None = None,
) -> Input:
    known = vocabulary.key(shape, key)
    least, most = limits or (known.least, known.most or USUAL_MOST_NUMBER)

    def write(entry: Tables, text: str) -> None:
        if required:
            entry[key] = read_number(text, least, most)
        else:
            is_empty = _NOTHING.fullmatch(text) or text == "0"
            put(entry, key, None if is_empty else read_number(text, least, most))

    value = str(table.get(key, "")) if required or table.get(key) else ""
    hint = known.help if hint is None else hint
    return Input(Field(key, label, value, hint, required, most=20), write)


def words(
    shape: type, table: Tables, key: str, label: str, hint: str = "", *, required: bool = True
) -> Input:
    most = vocabulary.key(shape, key).most or USUAL_MOST_TEXT

    def write(entry: Tables, text: str) -> None:
        if not (kept := inert(text)) and required:
            raise Refused("write something here.")
        if len(kept) > most:
            raise Refused(f"shorten this to {most} characters. It has {len(kept)}.")
        entry[key] = kept

    return Input(
        Field(key, label, table.get(key, ""), hint, required, long=most > 100, most=most), write
    )


def choice(
    table: Tables,
    key: str,
    label: str,
    options: Mapping[str, str],
    hint: str = "",
    *,
    required: bool = True,
    many: bool = False,
) -> Input:
    """`options` are the values that a file would give, each with its words."""
    value = " ".join(table.get(key, ())) if many else table.get(key, "")
    buttons = [Button(sentence(said), word) for word, said in options.items()]
    return Input(
        Field(key, label, value, hint, required, options=buttons, many=many),
        lambda entry, text: put(entry, key, text.split() if many else text),
    )


def flags(table: Tables, key: str, label: str, meanings: Mapping[str, str]) -> Input:
    """One menu for several keys that are true or false."""

    def write(entry: Tables, text: str) -> None:
        for flag in meanings:
            put(entry, flag, flag in text.split())

    held = {key: [flag for flag in meanings if table.get(flag)]}
    menu = choice(held, key, label, meanings, "Choose any that apply", required=False, many=True)
    return Input(menu.field, write)


def kit_text(gear: Tables, kit: Sequence[str]) -> str:
    return " + ".join(gear[id]["name"] for id in kit) or "nothing"


def read_kit(gear: Tables, text: str) -> list[str]:
    """A name that is merely like a weapon's is asked about, since a lasgun is no plasma gun."""
    if _NOTHING.fullmatch(text.strip()):
        return []
    names = {one["name"]: id for id, one in gear.items()}
    known = {_letters(name): id for name, id in (_ALSO | {id: id for id in gear} | names).items()}
    kit = []
    for part in re.split(r"\s\+\s", text):
        # A weapon's own name may have "and" or a comma in it.
        pieces = [part] if _letters(part) in known else _JOINTS.split(part)
        for name in filter(_letters, pieces):
            if id := known.get(_letters(name)) or known.get(_letters(_ARTICLE.sub("", name))):
                kit.append(id)
            elif re.search(r"(?i)\bor\b|/", name):
                raise Refused(f"{quoted(name)} is a choice. A squad takes one option a line.")
            else:
                near = listed(ranked(name, list(names))[:3], "or")
                meant = f" Did you mean {near}?" if near else " `/pack edit` lists them all."
                raise Refused(f"{quoted(name)} is not a weapon or wargear that I know.{meant}")
    return kit


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).removesuffix("s")


def kit(gear: Tables, table: Tables, key: str, label: str, hint: str) -> Input:
    def write(entry: Tables, text: str) -> None:
        entry[key] = read_kit(gear, text)

    value = kit_text(gear, table[key]) if table.get(key) else ""
    return Input(Field(key, label, value, hint, required=False, most=400), write)
