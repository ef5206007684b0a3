"""Forms: opening one, taking it back filled in, and opening it again if it was refused.

Nothing is held in memory. A form's id has the route that opened it, so it is made afresh when it
comes back, and what a refused one held is kept in the dice tray.
"""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from calthbot.chat.layout import FORM_ID, Address, modal_for
from calthbot.chat.replies import Reply, Visit, apologise, respond, turned_away
from calthbot.core.form import FORM, Filled, Form
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import clip, quoted
from calthbot.store import codec, slips

_AGAIN = "again"
_TO_OPEN = 2.0
"""Seconds. Discord allows three, and a form cannot follow a deferral."""
_ROOM = 3400


@dataclass(frozen=True, slots=True)
class Asking:
    """A form as it would open now, and what to do with it once it is filled in."""

    form: Form
    submit: Callable[[Filled], Awaitable[Reply]]
    """Raises Refused to hand the form back."""


Finder = Callable[[Address, list[str], Visit], Awaitable[Asking]]


@dataclass(frozen=True, slots=True)
class _Unsent:
    form: str
    stamp: int
    filled: dict[str, str]


async def show(
    interaction: discord.Interaction, find: Finder, address: Address, words: list[str]
) -> None:
    """`words` are a route, less its first."""
    visit = Visit.of(interaction)
    if await turned_away(interaction, visit):
        return
    with visit.desk.gate.inside(visit.user):
        try:
            modal = await _in_time(_modal(find, address, words, visit))
            await interaction.response.send_modal(modal)
        except Exception as error:
            await apologise(interaction, error)


async def _in_time(making: Awaitable[discord.ui.Modal]) -> discord.ui.Modal:
    """The work carries on when it is late, so that a second press finds it cached."""
    task = asyncio.ensure_future(making)
    if (await asyncio.wait([task], timeout=_TO_OPEN))[0]:
        return task.result()
    task.add_done_callback(lambda late: late.cancelled() or late.exception())
    raise Refused("That form took too long to open. Press it again.")


async def _modal(
    find: Finder, address: Address, words: list[str], visit: Visit
) -> discord.ui.Modal:
    if words[:1] != [_AGAIN]:
        form = (await find(address, words, visit)).form
        return modal_for(form, address, " ".join(words), form.stamp)
    slip = await slips.find(visit.database, int(words[1]))
    if slip is None or slip.owner != visit.user or FORM not in (data := json.loads(slip.state)):
        raise Refused("What you typed is no longer kept. Open the form afresh.")
    unsent = codec.from_data(_Unsent, data)
    form = (await find(address, unsent.form.split(), visit)).form
    return modal_for(form.holding(unsent.filled), address, unsent.form, unsent.stamp)


async def receive(interaction: discord.Interaction, find: Finder) -> None:
    data: Any = interaction.data
    if not (id := re.fullmatch(FORM_ID, data["custom_id"])):
        return
    address = Address(int(id["game"]), int(id["revision"]))
    unsent = _Unsent(id["route"], int(id["stamp"], 16), dict(_values(data["components"])))
    if Visit.of(interaction).desk.gate.is_crowded:
        await apologise(interaction, _copy_of(unsent, "I cannot take that form just now."))
    else:
        await respond(interaction, partial(_submit, find, address, unsent))


def _values(components: list[Any]) -> Iterator[tuple[str, str]]:
    for label in components:
        part = label["component"]
        yield part["custom_id"], (part.get("value") or " ".join(part.get("values") or ())).strip()


async def _submit(find: Finder, address: Address, unsent: _Unsent, visit: Visit) -> Reply:
    # Forms on one subject take turns, so that nothing changes between the check and the use.
    async with visit.desk.form_lock(visit.owner, unsent.form.partition(" ")[0]):
        try:
            asking = await find(address, unsent.form.split(), visit)
        except Refused as refusal:
            raise _copy_of(unsent, str(refusal)) from None
        form = asking.form
        if form.stamp != unsent.stamp:
            cause = _overtaken(form, unsent.filled)
        else:
            try:
                return await asking.submit(unsent.filled)
            except Refused as refusal:
                cause = str(refusal)
    kept = _Unsent(unsent.form, form.stamp, unsent.filled)
    slip = await visit.desk.tray.add(visit.user, visit.channel, kept)
    screen = Screen(
        f"🚫 {clip(cause, _ROOM)}\n-# Nothing was changed. The form still has what you typed.",
        choices=[Button("Open the form again", f"{FORM} {_AGAIN} {slip.id}", Tone.MAIN)],
        footer=[Button("Back", form.back)] if form.back else [],
    )
    return Reply(screen, address)


def _overtaken(form: Form, filled: Filled) -> str:
    lines = [
        f"- **{now.label}** is {quoted(now.shown() or 'empty', 200)}, and you put "
        f"{quoted(typed.shown() or 'nothing', 200)}."
        for now, typed in zip(form.fields, form.holding(filled).fields, strict=True)
        if now.shown() != typed.shown()
    ]
    ending = "Send it again if yours should stand." if lines else "It already says what you put."
    return "\n".join(["This was changed after you opened the form.", *lines, ending])


def _copy_of(unsent: _Unsent, cause: str) -> Refused:
    """For a form that cannot be opened again."""
    room = _ROOM // max(len(unsent.filled), 1)
    lines = [f"- {quoted(value, room)}" for value in unsent.filled.values() if value]
    return Refused("\n".join([cause, "Here is what you put, to copy:", *lines]))
