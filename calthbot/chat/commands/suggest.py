"""Autocomplete callbacks, made from the functions in `present.suggestions`."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import discord
from discord.app_commands import Choice

from calthbot.chat.replies import Visit
from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, Typed
from calthbot.core.words import clip
from calthbot.store.database import StorageTrouble

Callback = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

_MOST, _LONGEST = 25, 100


def suggesting(find: Callable[[Visit, Typed, str], Awaitable[Suggestions]]) -> Callback:
    async def callback(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        typed = {name: value for name, value in interaction.namespace if isinstance(value, str)}
        visit = Visit.of(interaction)
        try:
            found = {} if visit.desk.gate.is_crowded else await find(visit, typed, text)
        except (Refused, StorageTrouble):
            return []
        fitting = [(label, value) for label, value in found.items() if 0 < len(value) <= _LONGEST]
        return [Choice(name=clip(label, _LONGEST), value=value) for label, value in fitting[:_MOST]]

    return callback
