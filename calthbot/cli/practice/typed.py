"""Reading a slash command from one line of text, as the docs print it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from simcord.enums import OptionType

from calthbot.core.refusals import Refused
from calthbot.core.words import listed

Option = dict[str, Any]
"""As it is registered with Discord."""
Entities = Mapping[int, Mapping[str, Any]]
"""For the option types that name people or channels, each of them by name."""
Upload = tuple[str, bytes]

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_LABEL = re.compile(r"(?<!\S)([a-z_]\w*):", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    description: str
    options: Sequence[Option]

    def option(self, name: str) -> Option | None:
        return next((option for option in self.options if option["name"] == name.lower()), None)


def find(line: str, commands: Sequence[Command]) -> tuple[Command, str] | None:
    """The command that the line begins with, and the rest of the line."""
    for command in commands:
        name = r"\s+".join(map(re.escape, command.name.split()))
        if found := re.match(rf"\s*/?{name}(?!\S)", line, re.IGNORECASE):
            return command, line[found.end() :]
    return None


def split(command: Command, rest: str) -> list[tuple[Option | None, str]]:
    """Each option with its text. As in Discord, unlabelled text at the start is the first one's."""
    labels = [label for label in _LABEL.finditer(rest) if command.option(label[1])]
    starts = [label.start() for label in labels] + [len(rest)]
    parts = [
        (command.option(label[1]), rest[label.end() : end])
        for label, end in zip(labels, starts[1:], strict=True)
    ]
    if unlabelled := rest[: starts[0]].lstrip():
        parts.insert(0, (next(iter(command.options), None), unlabelled))
    return parts


def read(
    line: str, commands: Sequence[Command], entities: Entities, upload: Upload | None = None
) -> tuple[str, dict[str, Any]]:
    """The command's name and its options' values. Raises Refused, naming what is wrong."""
    if not (found := find(line, commands)):
        raise Refused(_unknown(line, commands))
    (command, rest), values = found, {}
    _check_labels(command, rest)
    for option, text in split(command, rest):
        if option is None:
            raise Refused(f"/{command.name} takes nothing after its name.")
        if option["name"] in values:
            raise Refused(f"{option['name']}: is given twice.")
        if option["type"] != OptionType.ATTACHMENT:
            values[option["name"]] = value_of(option, text.strip(), entities)
    files = [one["name"] for one in command.options if one["type"] == OptionType.ATTACHMENT]
    if upload and not files:
        raise Refused(f"/{command.name} takes no file. Remove {upload[0]} first.")
    if upload:
        values[files[0]] = upload
    for option in command.options:
        if option.get("required") and (name := option["name"]) not in values:
            wanted = "a file: attach one with the + button" if name in files else f"{name}:"
            raise Refused(f"/{command.name} needs {wanted} ({option['description']})")
    return command.name, values


def value_of(option: Option, text: str, entities: Entities) -> Any:
    name, kind = option["name"], option["type"]
    if not text:
        raise Refused(f"Type a value after {name}: ({option['description']})")
    if allowed := allowed_values(option, entities):
        spellings = {str(choice["value"]): choice["value"] for choice in option.get("choices", ())}
        spellings |= _TRUTHS if kind == OptionType.BOOLEAN else {}
        known = {_plain(word): value for word, value in (spellings | allowed).items()}
        if _plain(text) not in known:
            raise Refused(f"{name}: takes {listed(allowed, 'or')}, not “{text}”.")
        return known[_plain(text)]
    if kind not in (OptionType.INTEGER, OptionType.NUMBER):
        return text
    try:
        return (int if kind == OptionType.INTEGER else float)(text.replace("−", "-"))
    except ValueError:
        wanted = "a whole number" if kind == OptionType.INTEGER else "a number"
        raise Refused(f"{name}: takes {wanted}, not “{text}”.") from None


def allowed_values(option: Option, entities: Entities) -> dict[str, Any]:
    """By the name that Discord would list. Empty where anything may be typed."""
    if option["type"] == OptionType.BOOLEAN:
        return {"True": True, "False": False}
    choices = {choice["name"]: choice["value"] for choice in option.get("choices", ())}
    return choices or dict(entities.get(option["type"], {}))


def _plain(word: str) -> str:
    return " ".join(word.lstrip("@#").casefold().split())


def _check_labels(command: Command, rest: str) -> None:
    """A misspelt option would pass for part of a value. But values have colons too: a card's
    name ends in one, and a space follows it."""
    names = [option["name"] for option in command.options]
    for label in _LABEL.finditer(rest):
        if command.option(label[1]) or not rest[label.end() : label.end() + 1].strip():
            continue
        if like := get_close_matches(label[1].lower(), names, 1, cutoff=0.7):
            raise Refused(f"/{command.name} has no option {label[0]} Did you mean {like[0]}:?")


def _unknown(line: str, commands: Sequence[Command]) -> str:
    words, names = line.lower().lstrip("/ ").split(), [command.name for command in commands]
    if not words:
        return "Type a command, such as /play."
    group = [name for name in names if name.startswith(f"{words[0]} ")]
    if group and len(words) == 1:
        return f"/{words[0]} needs one of: {', '.join(name.split()[1] for name in group)}."
    typed = " ".join(words[: 2 if group else 1])
    like = get_close_matches(" ".join(words[:2]), names, 1) or get_close_matches(typed, names, 1)
    hint = f"Did you mean /{like[0]}?" if like else "The bot reads only commands: try /play."
    return f"There is no /{typed} here. {hint}"
