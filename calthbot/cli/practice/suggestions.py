"""What could come next in a half-typed command."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from simcord.enums import OptionType

from calthbot.cli.practice import typed
from calthbot.cli.practice.typed import Command, Entities, Option
from calthbot.core.refusals import Refused

Autocomplete = Callable[[str, str, str, dict[str, Any]], Awaitable[list[dict[str, Any]]]]
"""Asks the bot, given the command, the option, its text so far and the other options' values."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    label: str
    note: str
    line: str
    """The whole line, once it is chosen."""


async def suggest(
    line: str, commands: Sequence[Command], entities: Entities, autocomplete: Autocomplete
) -> list[Suggestion]:
    found = typed.find(line, commands)
    if not (found and found[1]):
        return _commands(line, commands)
    command, rest = found
    parts = typed.split(command, rest)
    if not parts and command.options and command.options[0].get("required"):
        parts = [(command.options[0], "")]
    if not parts or (option := parts[-1][0]) is None:
        return _options(line, command, ())
    text, filled = parts[-1][1].lstrip(), {}
    is_labelled = rest.removesuffix(text).strip() != ""
    before = line.removesuffix(text) + ("" if is_labelled else f"{option['name']}:")
    if option.get("autocomplete"):
        for other, its_text in parts[:-1]:
            with suppress(Refused):
                if other and other["type"] != OptionType.ATTACHMENT:
                    filled[other["name"]] = typed.value_of(other, its_text.strip(), entities)
        choices = await autocomplete(command.name, option["name"], text, filled)
        pairs = [(choice["name"], str(choice["value"])) for choice in choices]
    else:
        names = typed.allowed_values(option, entities)
        pairs = [(name, name) for name in names if text.strip().casefold() in name.casefold()]
    values = [
        Suggestion(name, "", f"{before}{value} ") for name, value in pairs if f"{value} " != text
    ]
    if is_labelled and " " not in text:
        return values or [Suggestion(f"{option['name']}:", option["description"], line)]
    # Unlabelled text may be the start of any option's name, the first one's too.
    given = [one for one, _ in parts if one] if is_labelled or " " in text else []
    options = _options(line, command, given)
    return values + options if not text and values else options + values


def _commands(line: str, commands: Sequence[Command]) -> list[Suggestion]:
    wanted = " ".join(line.lower().lstrip("/ ").split())
    fitting = [command for command in commands if wanted in command.name]
    # A game's own subcommands are registered last, which would put the way to begin out of sight.
    fitting.sort(key=lambda one: one.name != "game new")
    fitting.sort(key=lambda one: (not one.name.startswith(wanted), one.name != "play"))
    return [Suggestion(f"/{one.name}", one.description, f"/{one.name} ") for one in fitting]


def _options(line: str, command: Command, given: Sequence[Option]) -> list[Suggestion]:
    before, _, word = line.rpartition(" ")
    return [
        Suggestion(f"{option['name']}:", option["description"], f"{before} {option['name']}:")
        for option in command.options
        if option not in given and option["name"].startswith(word.lower())
    ]
