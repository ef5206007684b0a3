"""Autocomplete callbacks, made from the functions in `present.suggestions`."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import discord
from discord.app_commands import Choice

from calthbot.chat.replies import Visit
from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, Typed, narrowed
from calthbot.core.words import clip
from calthbot.games.calth.present.screens.panel import Seat
from calthbot.games.calth.rules.procedure import Question
from calthbot.store.database import StorageTrouble
from calthbot.table.table import Table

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


def from_table(find: Callable[[Table, int], Suggestions]) -> Callback:
    async def at_table(visit: Visit, typed: Typed, text: str) -> Suggestions:
        return narrowed(find(await visit.desk.hall.look(visit.channel), visit.user), text)

    return suggesting(at_table)


def building(
    find: Callable[[Seat, Typed, str], Suggestions], question: Question | None
) -> Callback:
    """For the player who is being asked `question`. None is any with listed answers."""

    async def at_seat(visit: Visit, typed: Typed, text: str) -> Suggestions:
        seat = (await visit.desk.hall.look(visit.channel)).seat(visit.user)
        return find(seat, typed, text) if is_asked(seat, question) else {}

    return suggesting(at_seat)


def from_seat(
    find: Callable[[Seat, Typed], Suggestions], question: Question | None = Question.ACTIVATE
) -> Callback:
    return building(lambda seat, typed, text: narrowed(find(seat, typed), text), question)


def is_asked(seat: Seat, question: Question | None) -> bool:
    return seat.decision.question is question if question else bool(seat.decision.options)
